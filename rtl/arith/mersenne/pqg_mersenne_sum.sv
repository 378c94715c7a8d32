// SPDX-License-Identifier: Apache-2.0
// A sum in GF(2^W - 1). Zero has two codes; only 0 + 0 gives all zeros. To subtract, pass ~b.
// Timing: latency 1.
// Secrets: clear_i wipes it.
module pqg_mersenne_sum #(
  parameter int W = 7
) (
  input  logic         clk_i,
  input  logic         clear_i,
  input  logic [W-1:0] a_i,
  input  logic [W-1:0] b_i,
  output logic [W-1:0] y_o
);
  logic [W:0] sum;

  assign sum = {1'b0, a_i} + {1'b0, b_i};

  always_ff @(posedge clk_i) y_o <= clear_i ? '0 : sum[W-1:0] + W'(sum[W]);
endmodule
