// SPDX-License-Identifier: Apache-2.0
// The stream rule: a beat that is offered and not taken is offered again, unchanged, unless there is a clear.
module pqg_hold_check #(
  parameter int WIDTH = 1
) (
  input logic             clk_i,
  input logic             clear_i,
  input logic             valid_i,
  input logic             ready_i,
  input logic [WIDTH-1:0] data_i
);
  logic             waiting_q = 1'b0;
  logic [WIDTH-1:0] offered_q;

  always_ff @(posedge clk_i) begin
    waiting_q <= !clear_i && valid_i && !ready_i;
    offered_q <= data_i;
  end

  always_comb if (waiting_q) assert (valid_i && data_i == offered_q);
endmodule
