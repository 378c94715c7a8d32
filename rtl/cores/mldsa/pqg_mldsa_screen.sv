// SPDX-License-Identifier: Apache-2.0
// Finds out whether a round breaks R1 or R2 without the engine, which meanwhile starts on the next round.
// Since |c·s| ≤ β, only a coefficient of y or of the low part of w within β of its bound can break it, and a round has
// about three such suspects. The screen lists them, and computes just their coefficients of c·s.
//
// It tries Tried suspects, real or not. A round that it lets through still meets every rule in pqg_mldsa_rounding, so
// a suspect too many costs time and nothing else. That takes Tried suspects that all pass, or 16 in one list, and each
// passes with a chance of one half, whatever the key is: less than once in 2^60 rounds.
// Timing: the verdict comes 8·Tried + 10 cycles after c, whatever the values are.
// Secrets: clear_i zeroes the registers. With it, erase_i overwrites c and the lists, and as part of the key, s.
module pqg_mldsa_screen
  import pqg_mldsa_pkg::*;
#(
  parameter int POLYNOMIALS = 8,  // of s1 and s2, in the largest set
  parameter int S_BITS      = 3
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  erase_t           erase_i,
  input  set_t             set_i,

  input  logic             s_valid_i,  // s1, and then s2
  input  logic             y_valid_i,
  input  logic [1:0][20:0] fed_i,
  input  logic             lows_valid_i,
  input  logic [1:0][18:0] lows_i,
  input  challenge_t       challenge_i,

  output logic             pending_o,  // from the end of a round's w to its verdict
  output logic             will_pass_o,  // passes_o, a cycle early
  output logic             passes_o,   // each for one cycle
  output logic             discards_o
);
  localparam int      Tried    = 22;
  localparam int      LastTick = 8 * (Tried + 1);
  localparam int      AddrW    = $clog2(8 * POLYNOMIALS);
  localparam by_set_t ZBound   = Gamma1 - Beta;
  localparam by_set_t LowBound = Gamma2 - Beta;

  localparam logic signed [MarginW-1:0] FarMargin = MarginW'(-(1 << (MarginW - 2)));  // that no c·s makes up

  // ---- The suspects

  suspect_t of_y, of_w, suspect_q;
  logic     any_of_y, any_of_w, w_ended, unused_y_ended, takes, ends_q, is_real_q, is_of_w_q;

  pqg_mldsa_suspects #(.POLYNOMIALS(Columns), .BOUND(ZBound), .WIDTH(21)) u_of_y (
    .clk_i, .clear_i, .wipe_i(erase_i.work), .wipe_addr_i(erase_i.at[4:0]), .set_i, .valid_i(y_valid_i),
    .values_i(fed_i), .ended_o(unused_y_ended), .any_o(any_of_y), .suspect_o(of_y), .take_i(takes && !any_of_w),
    .next_round_i(discards_o)
  );
  pqg_mldsa_suspects #(.POLYNOMIALS(Rows), .BOUND(LowBound), .WIDTH(19)) u_of_w (
    .clk_i, .clear_i, .wipe_i(erase_i.work), .wipe_addr_i(erase_i.at[4:0]), .set_i, .valid_i(lows_valid_i),
    .values_i(lows_i), .ended_o(w_ended), .any_o(any_of_w), .suspect_o(of_w), .take_i(takes),
    .next_round_i(discards_o)
  );

  // ---- c and s

  logic [1:0][S_BITS-1:0] s_q;
  logic [15:0]            c_writes_q, s_writes_q;
  logic [AddrW+3:0]       pair_q;  // of s
  logic [AddrW-1:0]       s_at_q, wipe_at;
  logic [3:0]             c_at_q;
  logic [1:0]             c_q;
  logic                   unused_erase;

  assign wipe_at      = erase_i.at[AddrW-1:0];
  assign unused_erase = ^erase_i;

  always_ff @(posedge clk_i) begin
    c_writes_q <= erase_i.work || challenge_i.zeroes ? '1 : 16'(challenge_i.write) << challenge_i.place[7:4];
    c_at_q     <= erase_i.work ? erase_i.at[3:0] : challenge_i.zeroes ? challenge_i.place[6:3] : challenge_i.place[3:0];
    c_q        <= clear_i ? '0 : challenge_i.value;

    s_writes_q <= erase_i.key ? {16{32'(wipe_at) < 8 * POLYNOMIALS}} : 16'(s_valid_i) << pair_q[6:3];
    s_at_q     <= erase_i.key ? wipe_at : {pair_q[AddrW+3:7], pair_q[2:0]};
    for (int lane = 0; lane < 2; lane++) s_q[lane] <= clear_i ? '0 : fed_i[lane][S_BITS-1:0];
    if (clear_i) pair_q <= '0;
    else if (s_valid_i) pair_q <= pair_q + 1'b1;
  end

  // ---- A suspect every eight cycles. It is taken in cycle 0, and its sum is whole in cycle 16.

  logic [$clog2(LastTick+1)-1:0] tick_q;
  logic [AddrW-4:0]              polynomial_q;
  logic [1:0][S_BITS+3:0]        sums;
  logic signed [MarginW-1:0]     size_q, margin_q, both_q, total_q;
  logic [2:0]                    phase, row;
  logic                          running_q, broken_q, ended_q;

  assign phase = tick_q[2:0];
  assign row   = phase + 3'd3;  // of s, which is read three cycles later
  assign takes = running_q && phase == '0;

  assign will_pass_o = ended_q && !broken_q;

  for (genvar lane = 0; lane < 2; lane++) begin : gen_half
    logic [8:0] distance_q;
    logic [2:0] phase_q;  // a copy for the many RAMs of s, which counts for itself or Yosys would merge the two

    (* keep *) always_ff @(posedge clk_i) phase_q <= !clear_i && running_q && !ends_q ? phase_q + 3'd1 : '0;

    // The bound is on |y + c·s1| or |low - c·s2|. The top bit turns the product to the side of the suspect's sign.
    always_ff @(posedge clk_i) distance_q <= {suspect_q.negative ^ is_of_w_q, suspect_q.place} - 9'({row, 1'(lane)});

    pqg_mldsa_convolve #(.POLYNOMIALS(POLYNOMIALS), .S_BITS(S_BITS)) u_convolve (
      .clk_i, .c_write_i(c_writes_q), .c_at_i(c_at_q), .c_i(c_q), .s_write_i(s_writes_q), .s_at_i(s_at_q),
      .s_i(s_q[lane]), .distance_i(distance_q), .read_at_i({polynomial_q, phase_q}), .sum_o(sums[lane])
    );
  end

  always_ff @(posedge clk_i) begin
    size_q   <= suspect_q.negative ? -suspect_q.value : suspect_q.value;
    margin_q <= !is_real_q ? FarMargin : size_q - MarginW'(is_of_w_q ? LowBound[set_i] : ZBound[set_i]);
    both_q   <= MarginW'(signed'(sums[0])) + MarginW'(signed'(sums[1]));
    total_q  <= (phase == '0 ? margin_q : total_q) + both_q;

    if (clear_i) begin
      {suspect_q, is_real_q, is_of_w_q, polynomial_q} <= '0;
      {tick_q, running_q, broken_q, ends_q, ended_q}  <= '0;
      {pending_o, passes_o, discards_o}               <= '0;
    end else begin
      if (takes) {suspect_q, is_real_q, is_of_w_q} <= {any_of_w ? of_w : of_y, any_of_w || any_of_y, any_of_w};
      if (phase == 3'd3) begin
        polynomial_q <= (AddrW - 3)'(suspect_q.polynomial) + (is_of_w_q ? (AddrW - 3)'(Columns[set_i]) : '0);
      end

      running_q  <= (pending_o && challenge_i.done) || (running_q && !ends_q);
      tick_q     <= running_q && !ends_q ? tick_q + 1'b1 : '0;
      broken_q   <= running_q && (broken_q || (takes && tick_q >= 16 && total_q >= 0));
      ends_q     <= 32'(tick_q) == LastTick - 1;
      ended_q    <= ends_q;
      passes_o   <= will_pass_o;
      discards_o <= ended_q && broken_q;
      pending_o  <= w_ended || (pending_o && !passes_o && !discards_o);
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && takes && is_real_q) suspect_is_near : assert (is_within(int'(margin_q), Beta[set_i]));
    if (!clear_i && pending_o) w_waits_for_the_verdict : assert (!lows_valid_i);
  end
`endif
endmodule
