// SPDX-License-Identifier: Apache-2.0
// One lane of the engine. With p(a, b) = a·b / 2^26 modulo q, it computes
//   forward   x/2 + p(y, z)  and  x/2 - p(y, z)
//   inverse   p(y - x, z)    and  (x + y)/2, which is the usual pair the other way round
//   product   x + p(y, z)
// The multipliers' own adders make the first result, and the second is twice the halved value less the first.
// Nothing is reduced to 0 … q - 1. Halving modulo q moves a value towards zero, or to within q/2 of it; a product
// moves x by q towards zero; and |p| ≤ 0.501q + |a·b| / 2^26. So with twiddles within q/2, forward results stay within
// 1.15q, sums of products within 1.67q, and inverse results within their inputs' bound: all below 2^24.
// Timing: one butterfly a cycle, latency 9, whatever the operands are. z_i comes one cycle after the other inputs.
// Secrets: zeros at the inputs wipe it in 9 cycles.
module pqg_mldsa_butterfly
  import pqg_mldsa_pkg::*;
#(
  parameter bit USE_DSP = 1'b1
) (
  input  logic         clk_i,
  input  logic         inverse_i,
  input  logic         product_i,
  input  coefficient_t x_i,
  input  coefficient_t y_i,
  input  coefficient_t z_i,
  output coefficient_t x_o,
  output coefficient_t y_o
);
  // Montgomery's step for q = 1023·2^13 + 1: with m the low 13 bits of t, t / 2^13 = (t >> 13) - 1023m.
  // This gives 1024·bias - 1023m, for a bias whose low three bits are zero. Its ones need no gates, as zeros would.
  function automatic logic signed [23:0] folded(logic [12:0] m, logic [13:0] bias);
    return {(bias | 14'(m[12:10])) - 14'(m), m[9:0]};
  endfunction

  // The first step adds q. The second adds 2^12 to t and (q - 1)/2 to its result, which cancel, and centre the result.
  // What the biases lack of that goes into free bits of the two addends.
  localparam logic [13:0] FirstBias  = 14'((Q - 1) >> 10);
  localparam logic [13:0] SecondBias = 14'((Q - 1) >> 14 << 3);
  localparam logic [25:0] FirstRest  = 26'((1 + (1 << 12)) << 13);
  localparam logic [32:0] SecondRest = 33'((Q - 1) / 2 - 1024 * int'(SecondBias)) << 13;

  // A name's number is the cycle in which it holds its value.
  logic [7:1]         inverse_q;
  logic               product_1, inverse_8, unused_bits;
  logic signed [25:0] factor_1, sum_1;
  coefficient_t       nudge, half, addend_2, half_8, upper_7, first_8;
  coefficient_t [7:2] half_q;
  coefficient_t [4:2] z_q;
  logic [4:2][12:0]   high_q;
  logic [4:3][4:0]    addend_top_q;  // what a DSP block's 48 bits have no room for
  logic signed [47:0] low_3;
  logic signed [34:0] upper_4;
  logic signed [38:0] carried_5, high_6;
  logic signed [23:0] folded_7;
  logic [22:0]        folded_4;

  always_comb begin
    if (product_1) nudge = sum_1[25] ? coefficient_t'(Q) : coefficient_t'(-Q);
    else if (sum_1[0]) nudge = sum_1[25] ? coefficient_t'((Q + 1) / 2) : coefficient_t'((1 - Q) / 2);
    else nudge = '0;
  end

  assign half        = sum_1[25:1] + nudge;
  assign unused_bits = high_6[38];

  pqg_mldsa_multiply #(.USE_DSP(USE_DSP), .WIDTH(48)) u_low (
    .clk_i, .a_i(z_i), .b_i({1'b0, factor_1[12:0]}), .addend_i({2'd0, addend_2[19:0], FirstRest}), .sum_o(low_3)
  );
  pqg_mldsa_multiply #(.USE_DSP(USE_DSP)) u_high (
    .clk_i, .a_i(z_q[4]), .b_i(14'(signed'(high_q[4]))), .addend_i(carried_5), .sum_o(high_6)
  );

  always_ff @(posedge clk_i) begin
    inverse_q    <= {inverse_q[6:1], inverse_i};
    product_1    <= product_i;
    factor_1     <= 26'(y_i) - (inverse_i ? 26'(x_i) : 26'sd0);
    sum_1        <= 26'(x_i) + (inverse_i ? 26'(y_i) : product_i ? 26'(x_i) : 26'sd0);
    half_q       <= {half_q[6:2], half};
    addend_2     <= inverse_q[1] ? '0 : half;
    addend_top_q <= {addend_top_q[3], addend_2[24:20]};
    z_q          <= {z_q[3:2], z_i};
    high_q       <= {high_q[3:2], factor_1[25:13]};

    folded_4  <= 23'(folded(low_3[12:0], FirstBias));
    upper_4   <= low_3[47:13];
    carried_5 <= 39'(upper_4) + {1'b0, addend_top_q[4], SecondRest | 33'(folded_4)};

    folded_7 <= folded(high_6[12:0], SecondBias);
    upper_7  <= high_6[37:13];
    first_8  <= upper_7 + coefficient_t'(folded_7);

    x_o <= first_8;
    y_o <= (half_8 << 1) - (inverse_8 ? half_8 : first_8);
  end

  // A shift-register cell would be too slow ahead of a carry chain.
  (* keep *) always_ff @(posedge clk_i) {inverse_8, half_8} <= {inverse_q[7], half_q[7]};
endmodule
