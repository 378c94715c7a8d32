// SPDX-License-Identifier: Apache-2.0
// pqg_stream_adapter holds its output under stall, passes exactly the kept bytes in order, ends each packet where it
// ended, frames it as the cores require, shows nothing while not valid, and holds nothing but the bytes under way.
// In front of a core it takes and holds none of a packet before the core has been ready for it.
module pqg_stream_adapter_proof #(
  parameter int IN_BITS  = 16,
  parameter int OUT_BITS = 32
) (
  input logic                 clk_i,
  input logic                 clear_i,
  input logic [7:0]           pick_i,
  input logic [IN_BITS-1:0]   in_data_i,
  input logic [IN_BITS/8-1:0] in_keep_i,
  input logic                 in_last_i,
  input logic                 in_valid_i,
  input logic                 out_ready_i
);
  localparam int In = IN_BITS / 8, Out = OUT_BITS / 8;

  logic                started_q = 1'b0;
  logic                clear, in_ready_o, out_valid_o, out_last_o, following, ended_q, push, pop, invited_q, open;
  logic [IN_BITS-1:0]  kept;
  logic [OUT_BITS-1:0] out_data_o;
  logic [Out-1:0]      out_keep_o;
  logic [7:0]          kept_count, out_count, held, ahead, grain;

  assign clear = clear_i || !started_q;
  assign open  = OUT_BITS != 64 || invited_q || out_ready_i;
  assign push  = in_valid_i && in_ready_o;
  assign pop   = out_valid_o && out_ready_i;

  // The other way round from the cell: each kept byte goes behind those before it.
  always_comb begin
    {kept, kept_count, out_count} = '0;
    for (int i = 0; i < In; i++) begin
      if (in_keep_i[i]) kept |= IN_BITS'(in_data_i[8*i+:8]) << 8 * kept_count;
      kept_count += 8'(in_keep_i[i]);
    end
    for (int i = 0; i < Out; i++) out_count += 8'(out_keep_o[i]);
  end

  always_ff @(posedge clk_i) begin
    started_q <= 1'b1;
    invited_q <= !clear && !(pop && out_last_o) && (invited_q || out_ready_i);
    ended_q   <= !clear && (ended_q || (push && in_last_i)) && !(pop && out_last_o);
  end

  pqg_stream_adapter #(.IN_BITS(IN_BITS), .OUT_BITS(OUT_BITS)) u_cell (.*, .clear_i(clear));

  pqg_hold_check #(.WIDTH($bits({out_data_o, out_keep_o, out_last_o}))) u_hold (
    .clk_i, .clear_i(clear), .valid_i(out_valid_o), .ready_i(out_ready_i),
    .data_i({out_data_o, out_keep_o, out_last_o})
  );
  pqg_order_check #(.GRAIN(8), .IN(In), .OUT(Out), .ROOM(In + Out - 1)) u_order (
    .clk_i, .clear_i(clear), .pick_i, .in_data_i(kept), .entering_i(push ? kept_count : 8'd0), .out_data_i(out_data_o),
    .leaving_i(pop ? out_count : 8'd0), .inside_o(held), .following_o(following), .ahead_o(ahead), .grain_o(grain)
  );

  always_comb begin
    if (started_q) begin
      assert (out_valid_o == (ended_q || held >= 8'(Out)) && !(ended_q && in_ready_o));
      assert (open ? out_valid_o || in_ready_o : !in_ready_o && held == 8'd0 && !ended_q);
      assert (out_last_o == (ended_q && held == out_count) && (out_valid_o || out_keep_o == '0));
      assert (out_keep_o >> out_count == '0 && out_data_o >> 8 * out_count == '0);
      assert (!out_valid_o || out_last_o || out_keep_o == '1);
      assert (u_cell.u_packer.held_q >> 8 * held == '0);
      // For the induction: where the followed byte is.
      assert (held == 8'(u_cell.u_packer.fill_q) && held < 8'(In + Out) && ended_q == u_cell.u_packer.ending_q);
      if (OUT_BITS == 64) assert (invited_q == u_cell.opened_q && (invited_q || (held == 8'd0 && !ended_q)));
      if (following) assert (ahead < held && grain == 8'(u_cell.u_packer.held_q >> 8 * ahead));
    end
  end
endmodule
