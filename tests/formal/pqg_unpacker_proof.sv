// SPDX-License-Identifier: Apache-2.0
// pqg_unpacker keeps every grain in order, offers a piece exactly when it has enough grains, and otherwise takes a
// word. While the reader keeps its request, the piece holds still.
module pqg_unpacker_proof #(
  parameter int GRAIN = 1,
  parameter int IN    = 8,
  parameter int OUT   = 8
) (
  input logic                       clk_i,
  input logic                       clear_i,
  input logic [7:0]                 pick_i,
  input logic [GRAIN*IN-1:0]        in_data_i,
  input logic                       in_valid_i,
  input logic [$clog2(OUT + 1)-1:0] take_i,
  input logic                       out_ready_i
);
  logic                 started_q = 1'b0;
  logic                 clear, in_ready_o, out_valid_o, following, waiting_q;
  logic [GRAIN*OUT-1:0] out_data_o;
  logic [GRAIN-1:0]     grain;
  logic [7:0]           held, ahead, asked_q;

  assign clear = clear_i || !started_q;

  always_ff @(posedge clk_i) begin
    started_q <= 1'b1;
    waiting_q <= !clear && out_valid_o && !out_ready_i;
    asked_q   <= 8'(take_i);
  end

  pqg_unpacker #(.GRAIN(GRAIN), .IN(IN), .OUT(OUT)) u_cell (.*, .clear_i(clear));

  pqg_hold_check #(.WIDTH(GRAIN * OUT)) u_hold (
    .clk_i, .clear_i(clear), .valid_i(out_valid_o), .ready_i(out_ready_i),
    .data_i(out_data_o & ~({(GRAIN * OUT) {1'b1}} << (GRAIN * take_i)))
  );
  pqg_order_check #(.GRAIN(GRAIN), .IN(IN), .OUT(OUT), .ROOM(IN + OUT)) u_order (
    .clk_i, .clear_i(clear), .pick_i, .in_data_i, .entering_i(in_valid_i && in_ready_o ? 8'(IN) : 8'd0),
    .out_data_i(out_data_o), .leaving_i(out_valid_o && out_ready_i ? 8'(take_i) : 8'd0),
    .inside_o(held), .following_o(following), .ahead_o(ahead), .grain_o(grain)
  );

  always_comb begin
    assume (32'(take_i) <= OUT);
    if (started_q) begin
      if (waiting_q) assume (8'(take_i) == asked_q);
      assert (out_valid_o == (8'(take_i) <= held) && (out_valid_o || in_ready_o));
      // For the induction: where the followed grain is.
      assert (held <= 8'(IN + OUT) && held + 8'(u_cell.used_q) == 8'(IN + OUT));
      if (following) assert (ahead < held && grain == GRAIN'(u_cell.held_q >> (GRAIN * 32'(8'(ahead + 8'(u_cell.used_q))))));
    end
  end
endmodule
