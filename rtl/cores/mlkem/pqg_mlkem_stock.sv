// SPDX-License-Identifier: Apache-2.0
// Counts the items in a queue, so that a register tells its reader whether there is one.
// Timing: an item can be taken from the cycle after it was added.
module pqg_mlkem_stock #(
  parameter int MOST = 32,
  parameter bit FULL = 1'b0  // after clear_i, as for a count of free places
) (
  input  logic clk_i,
  input  logic clear_i,
  input  logic add_i,
  input  logic take_i,
  output logic any_o
);
  localparam int W = $clog2(MOST) + 1;

  logic [W-1:0] more_q;  // than one: -1 while there is none

  assign any_o = !more_q[W-1];

  always_ff @(posedge clk_i) begin
    if (clear_i) more_q <= FULL ? W'(MOST - 1) : '1;
    else if (add_i != take_i) more_q <= add_i ? more_q + 1'b1 : more_q - 1'b1;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) in_stock : assert (any_o || (&more_q && !take_i));
`endif
endmodule
