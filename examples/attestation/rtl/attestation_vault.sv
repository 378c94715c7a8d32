// SPDX-License-Identifier: Apache-2.0
// A vault on Wishbone, exported under the name `vault`, with what stands beside it in a chip: the fuses that hold the
// device secret, and a noise source. Both are stand-ins for simulation, and protect nothing: the secret is the bytes
// 0 to 63, and the noise is the simulator's. No cipher takes sdo here, so a secret that is sent there is dropped.
module attestation_vault (
  input  logic        clk_i,
  input  logic        rst_ni,  // must restart the boot ROM too, since it unlocks the vault
  input  logic        cyc_i,
  input  logic        stb_i,
  input  logic [11:0] addr_i,
  input  logic [3:0]  wstrb_i,
  input  logic [31:0] wdata_i,
  output logic [31:0] rdata_o
);
  localparam logic [7:0] Provision = 8'd14;

  logic [63:0] secret, noise_q;
  logic [31:0] wanted, left_q;
  logic [7:0]  command;
  logic [3:0]  beat_q;
  logic        flush, secret_valid, secret_ready, asks, noise_ready;

  assign secret_valid = command == Provision && beat_q < 4'd8;
  for (genvar i = 0; i < 8; i++) begin : gen_fuse
    assign secret[8*i+:8] = secret_valid ? {2'd0, beat_q[2:0], 3'(i)} : '0;
  end

  // The vault asks only for whole words of noise.
  always_ff @(posedge clk_i) begin
    beat_q <= command == '0 ? '0 : beat_q + 4'(secret_valid && secret_ready);
    if (!rst_ni || flush) left_q <= '0;
    else if (asks) left_q <= wanted;
    else if (left_q != '0 && noise_ready) left_q <= left_q - 8;
    if (asks || (left_q != '0 && noise_ready)) noise_q <= {$urandom, $urandom};
  end

  /* verilator lint_off PINMISSING */  // the outputs that nothing here needs
  vault_wishbone u_vault (
    .clk_i, .rst_ni, .zeroize_i(1'b0), .flush_o(flush), .command_o(command),
    .s_wb_cyc(cyc_i), .s_wb_stb(stb_i), .s_wb_we(wstrb_i != '0), .s_wb_adr(addr_i), .s_wb_dat_w(wdata_i),
    .s_wb_sel(wstrb_i), .s_wb_dat_r(rdata_o),
    .s_axis_pdi_tdata('0), .s_axis_pdi_tkeep('0), .s_axis_pdi_tlast(1'b0), .s_axis_pdi_tvalid(1'b0),
    .s_axis_sdi_tdata(secret), .s_axis_sdi_tkeep('1), .s_axis_sdi_tlast(beat_q == 4'd7),
    .s_axis_sdi_tvalid(secret_valid), .s_axis_sdi_tready(secret_ready),
    .m_axis_rdi_req_tdata(wanted), .m_axis_rdi_req_tvalid(asks), .m_axis_rdi_req_tready(1'b1),
    .s_axis_rdi_tdata(noise_q), .s_axis_rdi_tkeep('1), .s_axis_rdi_tlast(left_q == 32'd8),
    .s_axis_rdi_tvalid(left_q != '0), .s_axis_rdi_tready(noise_ready),
    .m_axis_pdo_tready(1'b0), .m_axis_sdo_tready(1'b1)
  );
  /* verilator lint_on PINMISSING */
endmodule
