// SPDX-License-Identifier: Apache-2.0
// The queue of polynomials that the lanes multiply by: entries of the matrix, and those of a key. It keeps a pair
// (a0, a1) as the three factors of its product: the common one a0, and the row's root a1 - a0 and a1 - a0.
// Timing: a row is written 11 cycles after it came. A read is combinational. The lanes need the second of two rows no
//         sooner than six cycles after arrives_o, which therefore comes five cycles before that row is written.
// Stalls: room_o falls early enough for all that the parser and the sampler have under way. With PAUSES it stays
//         high while the rest of the polynomial fits.
// Secrets: clear_i wipes the registers in one cycle, and wipe_i then the RAMs. After the last polynomial, flush_i
//          queues zeros behind it, so that each row is erased as soon as it has been read.
module pqg_mlkem_factors #(
  parameter  int LANES  = 8,
  parameter  int POLYS  = 2,     // a power of two
  parameter  bit PAUSES = 1'b0,  // nothing of a polynomial is under way until the one before it is whole
  localparam int Half   = LANES / 2,
  localparam int RowW   = pqg_mlkem_pkg::row_bits(LANES),
  localparam int AddrW  = RowW + $clog2(POLYS)
) (
  input  logic                              clk_i,
  input  logic                              clear_i,
  input  pqg_mlkem_pkg::wipe_t              wipe_i,
  input  pqg_mlkem_pkg::coeff_t [Half-1:0]  half_i,
  input  logic [1:0]                        half_valid_i,
  input  logic                              flush_i,    // half_i is zero
  output logic                              flushed_o,  // once no row is left to read: the RAMs hold only zeros
  output logic                              room_o,
  output logic                              arrives_o,  // two more rows
  input  logic                              free_i,     // the oldest row is being read
  input  logic [AddrW-1:0]                  address_i,
  output pqg_mlkem_pkg::coeff_t [LANES-1:0] commons_o,  // of an even row's pairs, and then of the next row's
  output pqg_mlkem_pkg::coeff_t [LANES-1:0] row_o
);
  typedef pqg_mlkem_pkg::coeff_t coeff_t;

  localparam int Depth        = 1 << AddrW;
  localparam int Twists       = pqg_size_pkg::max(LANES / 4, 1);
  localparam int Turns        = Half / Twists;  // for each row; with two lanes, only its second half ends a pair
  localparam int TwistLatency = 11, Early = 5;

  coeff_t [Twists-1:0] evens, odds, slopes, twists;
  coeff_t [Half-1:0]   row_slopes, row_twists;
  logic [AddrW:0]      level_q;
  logic [AddrW-1:0]    queued_q, slope_address_q, written_q;
  logic [Turns-1:0]    turns, slope_turns_q, near_turns, twist_turns;
  logic [1:0]          halves;
  logic                full, rest_fits, odd_row_q;

  assign full      = level_q[AddrW];
  assign rest_fits = &queued_q[RowW-1:2] && level_q[1:0] <= queued_q[1:0] && !(halves[1] && &queued_q[1:0]);
  assign halves    = half_valid_i | {2{flush_i && !full}};
  assign turns     = halves[1-:Turns];
  assign arrives_o = near_turns[Turns-1] && odd_row_q;
  assign flushed_o = full && queued_q == written_q;

  for (genvar t = 0; t < Twists; t++) begin : gen_pair
    logic [12:0] slope_q;

    assign odds[t]   = half_i[(2*t+1)%Half];
    assign slopes[t] = pqg_mlkem_pkg::lifted(slope_q);

    always_ff @(posedge clk_i) slope_q <= clear_i ? '0 : 13'(odds[t]) - 13'(evens[t]);

    if (LANES == 2) begin : gen_held
      always_ff @(posedge clk_i) begin
        if (clear_i || halves[1]) evens[t] <= '0;
        else if (halves[0]) evens[t] <= half_i[0];
      end
    end else begin : gen_beside
      assign evens[t] = half_i[2*t];
    end
  end

  pqg_mlkem_twist #(.PAIRS(Twists)) u_twist (
    .clk_i, .clear_i, .index_i((RowW + Turns - 1)'({queued_q[RowW-1:0], half_valid_i[1]} >> (2 - Turns))),
    .even_i(evens), .odd_i(odds), .product_o(twists)
  );

  for (genvar p = 0; p < Half; p++) begin : gen_row
    assign row_o[2*p+:2] = {row_slopes[p], row_twists[p]};
  end

  pqg_delay #(.WIDTH(Turns), .CYCLES(TwistLatency - 1 - Early)) u_near_turns (
    .clk_i, .clear_i, .enable_i(1'b1), .data_i(slope_turns_q), .data_o(near_turns)
  );
  pqg_delay #(.WIDTH(Turns), .CYCLES(Early)) u_twist_turns (
    .clk_i, .clear_i, .enable_i(1'b1), .data_i(near_turns), .data_o(twist_turns)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      queued_q        <= '0;
      slope_address_q <= '0;
      slope_turns_q   <= '0;
      written_q       <= '0;
      odd_row_q       <= 1'b0;
      level_q         <= '0;
      room_o          <= 1'b0;
    end else begin
      slope_address_q <= queued_q;
      slope_turns_q   <= turns;
      if (halves[1]) queued_q <= queued_q + 1'b1;
      if (near_turns[Turns-1]) odd_row_q <= !odd_row_q;
      if (twist_turns[Turns-1]) written_q <= written_q + 1'b1;
      if (halves[1] != free_i) level_q <= level_q + {{AddrW{free_i}}, 1'b1};
      room_o <= !full && (!(&level_q[AddrW-1:2]) || (PAUSES && rest_fits));  // four rows, for six halves under way
    end
  end

  // What feeds the RAMs is zero during a wipe.
  pqg_mlkem_scratch #(.WIDTH(12 * LANES), .DEPTH(Depth / 2), .SLICES(2 * Turns)) u_commons (
    .clk_i, .wipe_i, .we_i(queued_q[0] ? {turns, Turns'(0)} : {Turns'(0), turns}), .waddr_i(queued_q[AddrW-1:1]),
    .wdata_i({2 * Turns{evens}}), .raddr_i(address_i[AddrW-1:1]), .rdata_o(commons_o)
  );
  pqg_mlkem_scratch #(.WIDTH(12 * Half), .DEPTH(Depth), .SLICES(Turns)) u_slopes (
    .clk_i, .wipe_i, .we_i(slope_turns_q), .waddr_i(slope_address_q), .wdata_i({Turns{slopes}}), .raddr_i(address_i),
    .rdata_o(row_slopes)
  );
  pqg_mlkem_scratch #(.WIDTH(12 * Half), .DEPTH(Depth), .SLICES(Turns)) u_twists (
    .clk_i, .wipe_i, .we_i(twist_turns), .waddr_i(written_q), .wdata_i({Turns{twists}}),
    .raddr_i(address_i), .rdata_o(row_twists)
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i && halves != '0) no_overflow : assert (!full);
`endif
endmodule
