// SPDX-License-Identifier: Apache-2.0
// Gives the true value of a coefficient from the engine: 2^34 ≡ 14334 times it, modulo q, by shifts and additions.
// The result is from 0 to q - 1. With keep_sign_i it is within 2^22 + 2^18 of zero, and so exact for a product with c.
// Timing: latency 7 enabled cycles, whatever the value is. keep_sign_i comes six cycles after its value.
// Secrets: a zero at the input wipes it in 7 cycles.
module pqg_mldsa_rescale
  import pqg_mldsa_pkg::*;
(
  input  logic               clk_i,
  input  logic               enable_i,
  input  coefficient_t       value_i,
  input  logic               keep_sign_i,
  output logic signed [23:0] value_o
);
  // A name's number is the cycle in which it holds its value.
  coefficient_t       once_1, low_3;
  logic signed [27:0] seven_1;
  logic signed [37:0] half_2;  // 7167 times the value
  logic signed [15:0] high_3;
  logic signed [28:0] biased_4;
  logic signed [5:0]  high_5;
  logic signed [23:0] low_5, centred_6;

  // Twice, the bits from 2^23 up are folded down by 2^23 ≡ 2^13 - 1. The first fold adds 2^22 and the second takes it
  // off again, which centres the result.
  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      once_1    <= value_i;
      seven_1   <= {value_i, 3'd0} - 28'(value_i);
      half_2    <= {seven_1, 10'd0} - 38'(once_1);
      low_3     <= signed'({1'b0, half_2[21], !half_2[21], half_2[20:0], 1'b0}) - 25'(signed'(half_2[37:22]));
      high_3    <= half_2[37:22];
      biased_4  <= {16'(signed'(low_3[24:13])) + high_3, low_3[12:0]};
      low_5     <= signed'({{2{!biased_4[22]}}, biased_4[21:0]}) - 24'(signed'(biased_4[28:23]));
      high_5    <= biased_4[28:23];
      centred_6 <= {low_5[23:13] + 11'(high_5), low_5[12:0]};
      value_o   <= centred_6 + (centred_6[23] && !keep_sign_i ? 24'(Q) : '0);
    end
  end
endmodule
