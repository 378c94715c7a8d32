// SPDX-License-Identifier: Apache-2.0
// The key RAM of a multivariate core, which holds the public or the secret key. It takes the official bytes and
// lays them out so that each line feeds all lanes; see pqg_mq_pkg. It sees every command first: it runs the two loads
// itself, refuses SIGN or VERIFY without their key, and otherwise tells the core to begin.
// Timing: a load wipes the RAM first, in LINES + 1 cycles, which also zeroes the places that get no entry.
//         line_o follows read_i by a cycle, or three if DEEP, and is otherwise zero.
// Secrets: hold clear_i for LINES + 1 cycles, while wipe_addr_i counts from 0. A failed load wipes again.
//          wipe_o covers all three cases, so that the rest of the core forgets what it derived from the key.
module pqg_mq_key #(
  parameter  int BITS      = 8,
  parameter  int SIZE      = 8,  // elements in an entry
  parameter  int LANES     = 4,
  parameter  int PAD       = 0,  // see pqg_mq_pkg
  parameter  int LINES     = 16,
  parameter  int VARIABLES = 8,
  parameter  int EXTRAS    = 1,  // entries kept in registers
  parameter  int GRAIN     = 1,  // see pqg_mq_cutter
  parameter  bit LUT_RAM   = 1'b0,  // in place of block RAM
  parameter  bit DEEP      = 1'b0,  // block RAM with registers on both sides
  localparam int AddrW     = pqg_size_pkg::index_bits(LINES),
  localparam int WipeW     = pqg_size_pkg::index_bits(LINES + 1)
) (
  input  logic                             clk_i,
  input  logic                             clear_i,
  input  logic [WipeW-1:0]                 wipe_addr_i,
  output logic                             wipe_o,
  output logic [WipeW-1:0]                 wipe_addr_o,

  input  logic                             start_i,
  input  pqg_pkg::cmd_e                    command_i,
  output logic                             finish_o,
  output pqg_pkg::status_e                 result_o,
  output logic                             sign_o,  // with start_i
  output logic                             verify_o,

  output logic [4:0]                       section_index_o,  // from 0 in the public key, and from 16 in the secret key
  input  pqg_mq_pkg::section_t             section_i,
  input  pqg_pkg::beat_t                   public_i,
  input  pqg_pkg::beat_t                   secret_i,
  input  logic                             beat_valid_i,
  output logic                             beat_ready_o,

  input  logic                             read_i,
  input  logic [AddrW-1:0]                 address_i,
  output logic [BITS-1:0][SIZE-1:0]        line_o[LANES],  // bit planes
  output logic [EXTRAS*SIZE-1:0][BITS-1:0] extras_o,

  output logic [LANES-1:0]                 write_o,  // the RAM's write port, for a copy of some lines
  output logic [AddrW-1:0]                 written_line_o,
  output logic [BITS-1:0][SIZE-1:0]        written_o
);
  if (LINES >= 2 ** $bits(pqg_mq_pkg::line_t) || VARIABLES > 2 ** $bits(pqg_mq_pkg::index_t)) begin : gen_too_large
    $error("pqg_mq_key: at most 65535 lines and 512 variables; use more LANES");
  end

  localparam int LaneW = pqg_size_pkg::index_bits(LANES);
  localparam     Style = LUT_RAM ? "distributed" : "block";

  typedef enum logic [2:0] {StIdle, StEvict, StLoad, StFlush, StDiscard} state_e;

  state_e           state_q, state_d;
  logic [WipeW-1:0] count_q;
  pqg_pkg::beat_t   offered, beat;
  logic [3:0]       section_index;
  logic             has_public, has_secret, key_missing, loads_secret, load, loaded, refused;
  logic             wiping_q, resting_q, wiped, has_room, beat_valid, word_ready, taken, placed;
  logic             reject_key_length, unused_bytes;

  assign loads_secret    = command_i == pqg_pkg::CmdLoadSk;
  assign load            = start_i && (loads_secret || command_i == pqg_pkg::CmdLoadPk);
  assign sign_o          = start_i && command_i == pqg_pkg::CmdSign && has_secret;
  assign verify_o        = start_i && command_i == pqg_pkg::CmdVerify && has_public;
  assign finish_o        = loaded || refused || (start_i && key_missing);
  assign result_o        = loaded ? pqg_pkg::StatusDone : refused ? pqg_pkg::StatusBadLength : pqg_pkg::StatusNoKey;
  assign section_index_o = {loads_secret, section_index};

  assign offered           = loads_secret ? secret_i : public_i;
  assign wiped             = count_q == WipeW'(LINES);
  assign wipe_o            = clear_i || wiping_q;
  assign wipe_addr_o       = clear_i ? wipe_addr_i : count_q;
  assign beat_ready_o      = state_q == StLoad && !resting_q && has_room;
  assign taken             = beat_valid && word_ready;
  assign loaded            = state_q == StFlush && placed;
  assign refused           = state_q == StDiscard && wiped;
  assign unused_bytes      = ^beat.bytes;
  assign reject_key_length = beat.bad;

  pqg_loaded_key u_loaded (
    .clk_i, .clear_i, .start_i, .command_i, .finish_i(finish_o), .result_i(result_o), .has_public_o(has_public),
    .has_secret_o(has_secret), .missing_o(key_missing)
  );

  always_comb begin
    state_d = state_q;
    case (state_q)
      StIdle:  if (load) state_d = StEvict;
      StEvict: if (wiped) state_d = StLoad;
      StLoad: begin
        if (taken && reject_key_length) state_d = StDiscard;
        else if (taken && beat.last) state_d = StFlush;
      end
      StFlush:   if (placed) state_d = StIdle;
      StDiscard: if (wiped) state_d = StIdle;
      default:   state_d = StIdle;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q   <= StIdle;
      count_q   <= '0;
      wiping_q  <= 1'b0;
      resting_q <= 1'b1;
    end else begin
      state_q   <= state_d;
      wiping_q  <= state_d == StEvict || state_d == StDiscard;
      resting_q <= state_q != StLoad && state_q != StFlush;
      if (wiping_q) count_q <= wiped ? '0 : count_q + 1'b1;
    end
  end

  logic [SIZE*BITS-1:0]      entry;
  logic [BITS-1:0][SIZE-1:0] planes;
  pqg_mq_pkg::cut_t          cut;
  pqg_mq_pkg::line_t         origin, line;
  logic [LaneW-1:0]          lane, cut_lane_q;
  logic [AddrW-1:0]          cut_origin_q, cut_line_q, line_q;
  logic [LANES-1:0]          write_q;
  logic                      is_extra, is_cut, cut_entry_q, cut_extra_q, write_extra_q, unused_line;

  assign placed      = cut.key_ends;
  assign unused_line = ^{origin, line};

  assign {write_o, written_line_o, written_o} = {write_q, line_q, planes};

  pqg_skid #(.WIDTH($bits(beat))) u_beats (
    .clk_i, .clear_i(resting_q), .in_data_i(offered), .in_valid_i(beat_valid_i && state_q == StLoad),
    .in_ready_o(has_room), .out_data_o(beat), .out_valid_o(beat_valid), .out_ready_i(word_ready)
  );

  pqg_mq_placer #(.SIZE(SIZE), .BITS(BITS), .LANES(LANES), .PAD(PAD), .VARIABLES(VARIABLES)) u_placer (
    .clk_i, .clear_i(resting_q), .section_index_o(section_index), .section_i,
    .cut_o(cut), .origin_o(origin), .line_o(line), .lane_o(lane), .is_extra_o(is_extra), .next_i(is_cut)
  );

  pqg_mq_cutter #(.ENTRY_BYTES(SIZE * BITS / 8), .GRAIN(GRAIN)) u_cutter (
    .clk_i, .clear_i(wipe_o), .cut_i(cut), .done_o(is_cut), .word_i(beat.data), .word_valid_i(beat_valid),
    .word_ready_o(word_ready), .entry_o(entry)
  );

  // A wipe is a write like any other, so the wide word needs no gate of its own.
  always_ff @(posedge clk_i) begin
    if (wipe_o) begin
      {cut_origin_q, cut_line_q, cut_lane_q, cut_entry_q, cut_extra_q} <= '0;
      line_q        <= AddrW'(wipe_addr_o);
      write_q       <= {LANES{wipe_addr_o < WipeW'(LINES)}};
      write_extra_q <= 1'b0;
      extras_o      <= '0;
    end else begin
      cut_origin_q  <= AddrW'(origin);
      cut_line_q    <= AddrW'(line);
      cut_lane_q    <= lane;
      cut_entry_q   <= is_cut && !is_extra;
      cut_extra_q   <= is_cut && is_extra;
      line_q        <= cut_origin_q + cut_line_q;
      write_q       <= LANES'(cut_entry_q) << cut_lane_q;
      write_extra_q <= cut_extra_q;
      for (int i = 0; i < EXTRAS; i++) if (write_extra_q && line_q == AddrW'(i)) extras_o[i*SIZE+:SIZE] <= entry;
    end
  end

  pqg_transpose #(.ROWS(SIZE), .COLUMNS(BITS)) u_planes (.bits_i(entry), .bits_o(planes));

  for (genvar r = 0; r < LANES; r++) begin : gen_lane
    if (DEEP) begin : gen_deep
      pqg_mq_banks #(.WIDTH(BITS * SIZE), .DEPTH(LINES)) u_entries (
        .clk_i, .clear_i, .we_i(write_q[r]), .waddr_i(line_q), .wdata_i(planes),
        .re_i(read_i), .raddr_i(address_i), .rdata_o(line_o[r])
      );
    end else begin : gen_shallow
      pqg_ram #(.WIDTH(BITS * SIZE), .DEPTH(LINES), .STYLE(Style), .SHARED_PORT(LUT_RAM)) u_entries (
        .clk_i, .clear_i(!read_i), .we_i(write_q[r]), .waddr_i(line_q), .wdata_i(planes),
        .re_i(read_i), .raddr_i(address_i), .rdata_o(line_o[r])
      );
    end
  end
endmodule
