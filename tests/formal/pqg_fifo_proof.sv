// SPDX-License-Identifier: Apache-2.0
// pqg_fifo holds its output under stall, keeps every word in order, and counts them in level_o.
module pqg_fifo_proof #(
  parameter  int WIDTH = 8,
  parameter  int DEPTH = 4,
  localparam int AddrW = $clog2(DEPTH)
) (
  input logic             clk_i,
  input logic             clear_i,
  input logic [7:0]       pick_i,
  input logic [AddrW-1:0] wipe_addr_i,
  input logic [WIDTH-1:0] in_data_i,
  input logic             in_valid_i,
  input logic             out_ready_i
);
  logic             started_q = 1'b0;
  logic             clear, in_ready_o, out_valid_o, following;
  logic [WIDTH-1:0] out_data_o, word;
  logic [AddrW:0]   level_o;
  logic [7:0]       held, ahead;

  always_ff @(posedge clk_i) started_q <= 1'b1;
  assign clear = clear_i || !started_q;

  pqg_fifo #(.WIDTH(WIDTH), .DEPTH(DEPTH)) u_cell (.*, .clear_i(clear));

  pqg_hold_check #(.WIDTH(WIDTH)) u_hold (
    .clk_i, .clear_i(clear), .valid_i(out_valid_o), .ready_i(out_ready_i), .data_i(out_data_o)
  );
  pqg_order_check #(.GRAIN(WIDTH), .ROOM(DEPTH)) u_order (
    .clk_i, .clear_i(clear), .pick_i, .in_data_i, .entering_i(8'(in_valid_i && in_ready_o)), .out_data_i(out_data_o),
    .leaving_i(8'(out_valid_o && out_ready_i)), .inside_o(held), .following_o(following),
    .ahead_o(ahead), .grain_o(word)
  );

  always_comb begin
    if (started_q) begin
      assert (held == 8'(level_o) && held <= 8'(DEPTH));
      assert (out_valid_o == (held != 8'd0) && in_ready_o == (held != 8'(DEPTH)));
      // For the induction: where the followed word is.
      assert (u_cell.tail_q == u_cell.head_q + AddrW'(held));
      if (following) assert (ahead < held && word == u_cell.u_words.u_ram.gen_regfile.u_regfile.words[u_cell.head_q+AddrW'(ahead)]);
    end
  end
endmodule
