// SPDX-License-Identifier: Apache-2.0
// Keeps the secret vector's transform in arithmetic shares, a RAM for each. DECAPS reads it once, and every beat that
// is read goes back in a new sharing. A key that comes in the clear is shared on its way in.
// Timing: a beat a cycle. The masks are this unit's while needs_masks_o is high.
// Stalls: a beat comes two cycles after room_i.
// Secrets: clear_i wipes the registers in one cycle, and leaves each beat in its old sharing or its new one.
//          wipe_i then wipes the RAMs.
module pqg_mlkem_masked_key
  import pqg_mlkem_masked_pkg::*;
#(
  parameter int K = 3
) (
  input  logic                                 clk_i,
  input  logic                                 clear_i,
  input  pqg_mlkem_pkg::wipe_t                 wipe_i,
  input  logic [1:0]                           uses_i,   // the command is DECAPS
  input  logic                                 loads_i,  // or LOAD_SK
  output logic                                 needs_masks_o,
  input  beat_t                                masks_i,  // zero at other times
  output logic                                 mismatch_o,

  input  beat_t                                clear_beat_i,  // each of these is zero while it is not valid
  input  logic                                 clear_valid_i,
  (* masking = "shares" *) input beat_t [1:0]  made_i,
  input  logic [1:0]                           made_valid_i,

  input  logic [1:0]                           room_i,
  (* masking = "shares" *) output beat_t [1:0] beat_o,
  output logic [1:0]                           valid_o,
  output logic                                 read_all_o  // or it is not read at all
);
  localparam int Depth  = K * Beats;
  localparam int AddrW  = $clog2(Depth);
  localparam int WarmUp = 6;  // cycles, until the generator's bits have passed pqg_mask_uniform

  (* masking = "shares" *) beat_t [1:0] old_q, renewed;

  logic [1:0][AddrW:0] read_q, write_q;
  logic                warm;

  assign read_all_o = !uses_i[0] || write_q[0] == (AddrW + 1)'(Depth);

  pqg_delay #(.CYCLES(WarmUp)) u_warm (.clk_i, .clear_i, .enable_i(1'b1), .data_i(1'b1), .data_o(warm));

  for (genvar i = 0; i < 2; i++) begin : gen_share
    beat_t fetched;
    logic  reads, fetches_q, renews_q, writes_q;

    assign reads = uses_i[i] && needs_masks_o && room_i[i] && read_q[i] != (AddrW + 1)'(Depth);

    pqg_ram #(.WIDTH($bits(beat_t)), .DEPTH(Depth), .STYLE("block")) u_beats (
      .clk_i, .clear_i, .we_i(wipe_i.on ? 32'(wipe_i.address) < Depth : writes_q),
      .waddr_i(wipe_i.on ? AddrW'(wipe_i.address) : AddrW'(write_q[i])), .wdata_i(renewed[i]),
      .re_i(reads && !clear_i), .raddr_i(AddrW'(read_q[i])), .rdata_o(fetched)
    );

    always_ff @(posedge clk_i) begin
      beat_o[i] <= clear_i || !fetches_q ? '0 : fetched;
      if (clear_i) begin
        {old_q[i], fetches_q, valid_o[i], renews_q, writes_q, read_q[i], write_q[i]} <= '0;
      end else begin
        old_q[i]   <= beat_o[i] | (made_valid_i[i] ? made_i[i] : '0) | (i == 0 ? clear_beat_i : '0);
        fetches_q  <= reads;
        valid_o[i] <= fetches_q;
        renews_q   <= valid_o[i] || made_valid_i[i] || clear_valid_i;
        writes_q   <= renews_q;
        if (reads) read_q[i] <= read_q[i] + 1'b1;
        if (writes_q) write_q[i] <= write_q[i] + 1'b1;
      end
    end
  end

  for (genvar c = 0; c < 2; c++) begin : gen_coefficient
    pqg_masked_refresh_mod #(.MODULUS(pqg_mlkem_pkg::Q)) u_refresh (
      .clk_i, .clear_i, .x_i({old_q[1][c], old_q[0][c]}), .mask_i(masks_i[c]), .y_o({renewed[1][c], renewed[0][c]})
    );
  end

  always_ff @(posedge clk_i) begin
    needs_masks_o <= !clear_i && warm && (loads_i || !read_all_o);
    mismatch_o    <= !clear_i && {read_q[0], write_q[0]} != {read_q[1], write_q[1]};
  end
endmodule
