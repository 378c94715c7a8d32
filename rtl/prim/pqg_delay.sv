// SPDX-License-Identifier: Apache-2.0
// Delays a word by CYCLES enabled cycles, at least one.
// Secrets: clear_i wipes it in one cycle. Tied low, it lets synthesis use shift-register cells.
module pqg_delay #(
  parameter int WIDTH  = 1,
  parameter int CYCLES = 1
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic             enable_i,
  input  logic [WIDTH-1:0] data_i,
  output logic [WIDTH-1:0] data_o
);
  logic [CYCLES-1:0][WIDTH-1:0] line_q;

  assign data_o = line_q[CYCLES-1];

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      line_q <= '0;
    end else if (enable_i) begin
      line_q[0] <= data_i;
      for (int i = 1; i < CYCLES; i++) line_q[i] <= line_q[i-1];
    end
  end
endmodule
