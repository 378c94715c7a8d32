// SPDX-License-Identifier: Apache-2.0
// Carries out a program's moves (pqg_move_pkg) on a bus of one 64-bit register.
//
// The mover holds the move under way, counts its words, and does the handshakes with its sources and sinks. The core
// makes word_i from the sources that move_o names, since the cheapest multiplexer differs from core to core. A source
// that is always valid serves for a constant or a register file, and one without data makes a move wait for an event.
//
// Timing: one word a cycle, with no gap between moves, whatever the words are. A word is on the bus a cycle later.
// Stalls: a word stays on the bus until each of its sinks has taken it, in any order. The sinks' valid comes from
//         registers. Their ready reaches the sources' ready and next_ready_o combinationally, except for SLOW_SINKS,
//         or with SPARE, where a second register takes the word that finds the bus full.
// Secrets: clear_i wipes it in one cycle. A free bus always loads word_i, so it erases itself when that is zero.
module pqg_mover #(
  parameter int                     SOURCES    = 2,
  parameter int                     SINKS      = 2,
  parameter int                     LONGEST    = 256,  // words in a move that is not endless
  parameter pqg_move_pkg::sources_t JOINED     = '0,   // sources that can stall, of which a move may name several
  parameter int                     WIDTH      = 64,   // with any bits that travel beside a word
  parameter bit                     SPARE      = 1'b0,
  parameter pqg_move_pkg::sinks_t   SLOW_SINKS = '0    // free the bus a cycle after they take a word
) (
  input  logic                clk_i,
  input  logic                clear_i,
  input  logic                drop_i,        // ends the move and empties the bus; a next move taken with it is lost

  input  pqg_move_pkg::move_t next_i,        // the empty move, while the program has none
  output logic                next_ready_o,  // the move under way ends, and next_i takes its place
  output pqg_move_pkg::move_t move_o,        // the move under way; `left` counts down, and `more` falls with it
  output logic                moves_o,       // one of its words goes onto the bus

  input  logic [WIDTH-1:0]    word_i,
  input  logic                last_i,        // word_i ends an endless move
  input  logic [SOURCES-1:0]  source_valid_i,
  output logic [SOURCES-1:0]  source_ready_o,

  output logic [WIDTH-1:0]    bus_o,
  output pqg_move_pkg::tag_t  bus_tag_o,     // of the move that the word belongs to
  output logic                bus_last_o,    // it is that move's last
  output logic                bus_free_o,    // the bus is empty, or is being emptied
  output logic [SINKS-1:0]    sink_valid_o,
  input  logic [SINKS-1:0]    sink_ready_i
);
  localparam int LeftW = pqg_size_pkg::index_bits(LONGEST);

  if (SOURCES > pqg_move_pkg::MaxSources || SINKS > pqg_move_pkg::MaxSinks || LeftW > pqg_move_pkg::CountW)
  begin : gen_bad_parameters
    $error("pqg_mover: SOURCES, SINKS or LONGEST is more than a move can hold");
  end

  logic [SOURCES-1:0] sources, awaited;
  logic [LeftW-1:0]   left, next_left;
  logic               is_last, room;

  typedef struct packed {
    logic [WIDTH-1:0]   word;
    pqg_move_pkg::tag_t tag;
    logic               last;
    logic [SINKS-1:0]   sinks;
  } parcel_t;

  parcel_t made, loaded;

  assign sources = move_o.sources[SOURCES-1:0];
  assign left    = move_o.left[LeftW-1:0];
  assign awaited = sources & ~source_valid_i;
  assign is_last = !move_o.more || (move_o.endless && last_i);

  assign next_left    = is_last ? next_i.left[LeftW-1:0] : left - 1'b1;
  assign bus_free_o   = (sink_valid_o & ~(sink_ready_i & ~SLOW_SINKS[SINKS-1:0])) == '0;
  assign moves_o      = room && awaited == '0;
  assign next_ready_o = moves_o && is_last;

  for (genvar s = 0; s < SOURCES; s++) begin : gen_source
    localparam logic [SOURCES-1:0] Partners = JOINED[s] ? JOINED[SOURCES-1:0] & ~(SOURCES'(1) << s) : '0;
    assign source_ready_o[s] = room && sources[s] && (awaited & Partners) == '0;
  end

  assign made = '{word: word_i, tag: move_o.tag, last: is_last, sinks: awaited == '0 ? move_o.sinks[SINKS-1:0] : '0};

  if (SPARE) begin : gen_spare
    parcel_t spare_q;

    assign loaded = room ? made : spare_q;

    always_ff @(posedge clk_i) begin
      room <= clear_i || drop_i || bus_free_o || (room && awaited != '0);
      if (clear_i) spare_q <= '0;
      else if (room) spare_q <= made;
    end
  end else begin : gen_direct
    assign {room, loaded} = {bus_free_o, made};
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || drop_i) begin
      move_o       <= '0;
      sink_valid_o <= '0;
    end else begin
      // moves_o comes late, so it only enables.
      if (next_ready_o) move_o <= next_i;
      if (moves_o) begin
        move_o.left <= pqg_move_pkg::CountW'(next_left);
        move_o.more <= is_last ? next_i.more : move_o.endless || left != LeftW'(1);
      end
      sink_valid_o <= bus_free_o ? loaded.sinks : sink_valid_o & ~sink_ready_i;
    end

    if (clear_i) begin
      bus_o      <= '0;
      bus_tag_o  <= '0;
      bus_last_o <= 1'b0;
    end else if (bus_free_o) begin
      bus_o      <= loaded.word;
      bus_tag_o  <= loaded.tag;
      bus_last_o <= loaded.last;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && !drop_i) begin
      no_word_is_lost : assert (moves_o || (source_valid_i & source_ready_o) == '0);  // see JOINED
      if (next_ready_o) begin
        count_fits : assert (32'(next_i.left) < LONGEST);
        ends_exist : assert (next_i.sources >> SOURCES == '0 && next_i.sinks >> SINKS == '0);
      end
    end
  end
`endif
endmodule
