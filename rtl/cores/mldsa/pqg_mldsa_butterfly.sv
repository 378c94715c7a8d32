// SPDX-License-Identifier: Apache-2.0
// One lane of the engine. With p(a, b) = a·b / 2^26 modulo q, it computes
//   forward   x/2 + p(y, z)  and  x/2 - p(y, z)
//   inverse   (x + y)/2      and  p(y - x, z)
//   product   x + p(y, z)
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
  // A name's number is the cycle in which it holds its value.
  logic [8:1]         inverse_q;
  logic               product_1;
  logic signed [25:0] factor_1, sum_1, carried_5;
  coefficient_t       nudge;
  coefficient_t [8:2] half_q;
  coefficient_t       minuend_8, p_8, upper_4, upper_7;
  coefficient_t [4:2] z_q;
  logic [4:2][12:0]   high_q;
  logic signed [38:0] low_3, high_6;
  logic signed [23:0] folded_4, folded_7;
  logic signed [25:0] p_twice, y_twice;  // the extra bit at the bottom brings a carry in
  logic               round_7, unused_bits;

  // Montgomery's step for q = 2^23 - 2^13 + 1: with m the low 13 bits of t, t / 2^13 = (t >> 13) + m - 1024m.
  function automatic logic signed [23:0] folded(logic signed [13:0] m);
    return {14'(m >>> 10) - m, m[9:0]};
  endfunction

  always_comb begin
    if (product_1) nudge = sum_1[25] ? coefficient_t'(Q) : coefficient_t'(-Q);
    else if (sum_1[0]) nudge = sum_1[25] ? coefficient_t'((Q + 1) / 2) : coefficient_t'((1 - Q) / 2);
    else nudge = '0;
  end

  pqg_mldsa_multiply #(.USE_DSP(USE_DSP)) u_low (
    .clk_i, .a_i(z_i), .b_i({1'b0, factor_1[12:0]}), .addend_i('0), .sum_o(low_3)
  );
  pqg_mldsa_multiply #(.USE_DSP(USE_DSP)) u_high (
    .clk_i, .a_i(z_q[4]), .b_i(14'(signed'(high_q[4]))), .addend_i(39'(carried_5)), .sum_o(high_6)
  );

  assign p_twice     = {upper_7, round_7} + {25'(folded_7), round_7};
  assign y_twice     = {minuend_8, 1'b1} + {inverse_q[8] ? p_8 : ~p_8, !inverse_q[8]};
  assign unused_bits = ^{low_3[38], high_6[38], p_twice[0], y_twice[0]};

  always_ff @(posedge clk_i) begin
    inverse_q <= {inverse_q[7:1], inverse_i};
    product_1 <= product_i;
    factor_1  <= 26'(y_i) - (inverse_i ? 26'(x_i) : 26'sd0);
    sum_1     <= 26'(x_i) + (inverse_i ? 26'(y_i) : product_i ? 26'(x_i) : 26'sd0);
    half_q    <= {half_q[7:2], sum_1[25:1] + nudge};
    z_q       <= {z_q[3:2], z_i};
    high_q    <= {high_q[3:2], factor_1[25:13]};

    folded_4  <= folded({1'b0, low_3[12:0]});
    upper_4   <= low_3[37:13];
    carried_5 <= 26'(upper_4) + 26'(folded_4);  // down to -|z| - q

    // The second step takes m as signed, which centres the result.
    folded_7 <= folded(14'(signed'(high_6[12:0])));
    upper_7  <= high_6[37:13];
    round_7  <= high_6[12];
    p_8      <= p_twice[25:1];

    minuend_8 <= inverse_q[7] ? '0 : half_q[7];
    x_o       <= half_q[8] + (inverse_q[8] ? '0 : p_8);
    y_o       <= y_twice[25:1];
  end
endmodule
