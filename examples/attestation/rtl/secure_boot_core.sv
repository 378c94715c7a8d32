// SPDX-License-Identifier: Apache-2.0
// The socket of the secure-boot SoC, with that example's own socket at its start and the vault 4 KiB further on.
module secure_boot_core (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        cyc_i,
  input  logic        stb_i,
  input  logic [15:0] addr_i,
  input  logic [3:0]  wstrb_i,
  input  logic [31:0] wdata_i,
  output logic [31:0] rdata_o,

  input  logic [63:0] dma_data_i,
  input  logic [7:0]  dma_keep_i,
  input  logic        dma_last_i,
  input  logic        dma_valid_i,
  output logic        dma_ready_o
);
  logic        in_vault;
  logic [31:0] verifier_word, vault_word;

  assign in_vault = addr_i[15:12] == 4'd1;
  assign rdata_o  = in_vault ? vault_word : verifier_word;

  secure_boot_verifier u_verifier (.*, .rdata_o(verifier_word));
  attestation_vault u_vault (.*, .stb_i(stb_i && in_vault), .addr_i(addr_i[11:0]), .rdata_o(vault_word));
endmodule
