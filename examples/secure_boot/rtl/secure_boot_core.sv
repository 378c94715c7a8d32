// SPDX-License-Identifier: Apache-2.0
// The SoC's socket for a core, with any signature core in it that is exported for Wishbone under the name `verifier`.
// For other cores, build the SoC with another module of this name.
// Timing: an access is asked for one cycle, and rdata_o answers in the next. The driver sees a refused one in STATUS.
module secure_boot_core (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        cyc_i,
  input  logic        stb_i,
  input  logic [15:0] addr_i,
  input  logic [3:0]  wstrb_i,  // zero for a load
  input  logic [31:0] wdata_i,
  output logic [31:0] rdata_o,

  input  logic [63:0] dma_data_i,
  input  logic [7:0]  dma_keep_i,
  input  logic        dma_last_i,
  input  logic        dma_valid_i,
  output logic        dma_ready_o
);
  logic        selected;
  logic [31:0] verifier_word;

  assign selected = addr_i[15:12] == '0;
  assign rdata_o  = selected ? verifier_word : '0;

  // Verification has no secrets and needs no randomness. Bringing those streams out and tying them off saves
  // their FIFOs.
  verifier_wishbone #(.PUBLIC_STREAMS(1'b1), .SECRET_STREAMS(1'b1), .RANDOM_STREAMS(1'b1)) u_verifier (
    .clk_i, .rst_ni, .zeroize_i(1'b0), .flush_o(), .irq_o(),
    .s_wb_cyc(cyc_i), .s_wb_stb(stb_i && selected), .s_wb_we(wstrb_i != '0), .s_wb_adr(addr_i[11:0]),
    .s_wb_dat_w(wdata_i), .s_wb_sel(wstrb_i), .s_wb_dat_r(verifier_word), .s_wb_ack(), .s_wb_err(), .s_wb_stall(),
    .s_axis_pdi_tdata(dma_data_i), .s_axis_pdi_tkeep(dma_keep_i), .s_axis_pdi_tlast(dma_last_i),
    .s_axis_pdi_tvalid(dma_valid_i), .s_axis_pdi_tready(dma_ready_o),
    .s_axis_sdi_tdata('0), .s_axis_sdi_tkeep('0), .s_axis_sdi_tlast(1'b0), .s_axis_sdi_tvalid(1'b0),
    .s_axis_rdi_tdata('0), .s_axis_rdi_tkeep('0), .s_axis_rdi_tlast(1'b0), .s_axis_rdi_tvalid(1'b0),
    .m_axis_pdo_tready(1'b0), .m_axis_sdo_tready(1'b0), .m_axis_rdi_req_tready(1'b0)
  );
endmodule
