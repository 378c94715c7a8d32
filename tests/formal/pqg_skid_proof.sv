// SPDX-License-Identifier: Apache-2.0
// pqg_skid holds its output under stall, keeps every word in order, and offers a word whenever it has one.
module pqg_skid_proof #(
  parameter int WIDTH = 8
) (
  input logic             clk_i,
  input logic             clear_i,
  input logic [7:0]       pick_i,
  input logic [WIDTH-1:0] in_data_i,
  input logic             in_valid_i,
  input logic             out_ready_i
);
  logic             started_q = 1'b0;
  logic             clear, in_ready_o, out_valid_o, following;
  logic [WIDTH-1:0] out_data_o, word;
  logic [7:0]       held, ahead;

  always_ff @(posedge clk_i) started_q <= 1'b1;
  assign clear = clear_i || !started_q;

  pqg_skid #(.WIDTH(WIDTH)) u_cell (.*, .clear_i(clear));

  pqg_hold_check #(.WIDTH(WIDTH)) u_hold (
    .clk_i, .clear_i(clear), .valid_i(out_valid_o), .ready_i(out_ready_i), .data_i(out_data_o)
  );
  pqg_order_check #(.GRAIN(WIDTH), .ROOM(2)) u_order (
    .clk_i, .clear_i(clear), .pick_i, .in_data_i, .entering_i(8'(in_valid_i && in_ready_o)), .out_data_i(out_data_o),
    .leaving_i(8'(out_valid_o && out_ready_i)), .inside_o(held), .following_o(following),
    .ahead_o(ahead), .grain_o(word)
  );

  always_comb begin
    if (started_q) begin
      assert (held <= 8'd2 && out_valid_o == (held != 8'd0) && in_ready_o == (held != 8'd2));
      // For the induction: where the followed word is.
      if (following) assert (ahead < held && word == (ahead == 8'd0 ? out_data_o : u_cell.spare_q));
    end
  end
endmodule
