// SPDX-License-Identifier: Apache-2.0
// pqg_delay, for a word that goes on into a carry chain. Its last stage stays a flip-flop, since a shift-register
// cell takes half a cycle to show its output.
module pqg_masked_delay #(
  parameter int WIDTH  = 1,
  parameter int CYCLES = 2   // at least 2
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic [WIDTH-1:0] data_i,
  output logic [WIDTH-1:0] data_o
);
  logic [WIDTH-1:0] nearly;

  pqg_delay #(.WIDTH(WIDTH), .CYCLES(CYCLES - 1)) u_line (.clk_i, .clear_i, .enable_i(1'b1), .data_i, .data_o(nearly));

  (* keep *) always_ff @(posedge clk_i) data_o <= clear_i ? '0 : nearly;
endmodule
