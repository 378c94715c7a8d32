// SPDX-License-Identifier: Apache-2.0
// a - b modulo q, for a and b from 0 to q - 1.
// Timing: latency 2, whatever the values are.
// Secrets: clear_i wipes it in one cycle.
module pqg_mldsa_difference (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic [22:0] a_i,
  input  logic [22:0] b_i,
  output logic [22:0] difference_o
);
  logic [23:0] raw_q;

  always_ff @(posedge clk_i) begin
    raw_q        <= clear_i ? '0 : 24'(a_i) - 24'(b_i);
    difference_o <= clear_i ? '0 : raw_q[22:0] + (raw_q[23] ? 23'(pqg_mldsa_pkg::Q) : '0);
  end
endmodule
