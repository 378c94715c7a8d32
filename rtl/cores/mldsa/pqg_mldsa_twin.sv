// SPDX-License-Identifier: Apache-2.0
// A register that is kept twice, once inverted, so that a flipped bit shows.
// Timing: latency 1. differs_o is high in the cycle of the flip.
module pqg_mldsa_twin #(
  parameter int WIDTH = 8
) (
  input  logic                  clk_i,
  input  logic [WIDTH-1:0]      next_i,
  output logic [1:0][WIDTH-1:0] copies_o,
  output logic                  differs_o
);
  logic [WIDTH-1:0] value_q, inverse_q;

  assign copies_o  = {~inverse_q, value_q};
  assign differs_o = copies_o[0] != copies_o[1];

  (* keep *) always_ff @(posedge clk_i) {value_q, inverse_q} <= {next_i, ~next_i};
endmodule
