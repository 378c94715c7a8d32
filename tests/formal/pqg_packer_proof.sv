// SPDX-License-Identifier: Apache-2.0
// pqg_packer holds its output under stall and keeps every grain in order. Only the word marked last is short, it is
// padded with zeros, and it comes exactly when all grains up to the piece marked last have left.
module pqg_packer_proof #(
  parameter int GRAIN = 1,
  parameter int IN    = 8,
  parameter int OUT   = 8
) (
  input logic                      clk_i,
  input logic                      clear_i,
  input logic [7:0]                pick_i,
  input logic [GRAIN*IN-1:0]       in_data_i,
  input logic [$clog2(IN + 1)-1:0] in_count_i,
  input logic                      in_last_i,
  input logic                      in_valid_i,
  input logic                      out_ready_i
);
  logic                       started_q = 1'b0;
  logic                       clear, in_ready_o, out_valid_o, out_last_o, following, ended_q, push, pop;
  logic [GRAIN*OUT-1:0]       out_data_o;
  logic [$clog2(OUT + 1)-1:0] out_count_o;
  logic [GRAIN-1:0]           grain;
  logic [7:0]                 held, ahead;

  assign clear = clear_i || !started_q;
  assign push  = in_valid_i && in_ready_o;
  assign pop   = out_valid_o && out_ready_i;

  always_ff @(posedge clk_i) begin
    started_q <= 1'b1;
    ended_q   <= !clear && (ended_q || (push && in_last_i)) && !(pop && out_last_o);
  end

  pqg_packer #(.GRAIN(GRAIN), .IN(IN), .OUT(OUT)) u_cell (.*, .clear_i(clear));

  pqg_hold_check #(.WIDTH($bits({out_data_o, out_count_o, out_last_o}))) u_hold (
    .clk_i, .clear_i(clear), .valid_i(out_valid_o), .ready_i(out_ready_i),
    .data_i({out_data_o, out_count_o, out_last_o})
  );
  pqg_order_check #(.GRAIN(GRAIN), .IN(IN), .OUT(OUT), .ROOM(IN + OUT - 1)) u_order (
    .clk_i, .clear_i(clear), .pick_i, .in_data_i, .entering_i(push ? 8'(in_count_i) : 8'd0), .out_data_i(out_data_o),
    .leaving_i(pop ? 8'(out_count_o) : 8'd0), .inside_o(held), .following_o(following), .ahead_o(ahead), .grain_o(grain)
  );

  always_comb begin
    if (in_valid_i) assume (32'(in_count_i) <= IN && in_data_i >> (GRAIN * in_count_i) == '0);
    if (started_q) begin
      assert (out_valid_o == (ended_q || held >= 8'(OUT)) && !(ended_q && in_ready_o) && (out_valid_o || in_ready_o));
      if (out_valid_o) begin
        assert (out_last_o == (ended_q && held == 8'(out_count_o)));
        assert (out_last_o ? out_data_o >> (GRAIN * out_count_o) == '0 : 32'(out_count_o) == OUT);
      end
      // For the induction: where the followed grain is.
      assert (held == 8'(u_cell.fill_q) && held < 8'(IN + OUT) && ended_q == u_cell.ending_q);
      assert (u_cell.held_q >> (GRAIN * held) == '0);
      if (following) assert (ahead < held && grain == GRAIN'(u_cell.held_q >> (GRAIN * ahead)));
    end
  end
endmodule
