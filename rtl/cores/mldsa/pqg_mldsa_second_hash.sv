// SPDX-License-Identifier: Apache-2.0
// The second sponge of HASHES=2. It takes ρ, and samples its part of Â; see entries_e.
// Secrets: it holds none, and is wiped as pqg_mldsa_hash is.
module pqg_mldsa_second_hash
  import pqg_mldsa_pkg::*;
#(
  parameter int CANDIDATES = 4
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  input  erase_t                      erase_i,
  input  set_t                        set_i,
  output logic                        busy_o,

  input  logic [63:0]                 rho_i,
  input  logic                        rho_valid_i,
  output logic                        rho_ready_o,

  output logic                        matrix_start_o,
  input  logic                        matrix_room_i,
  output logic                        matrix_valid_o,
  output logic [CANDIDATES-1:0][22:0] matrix_o
);
  logic [2:0]  words_q;
  logic [63:0] unused_word;
  logic [31:0] unused_secrets;
  logic [3:0]  unused_valid;
  logic        closes, ready, unused_erase;

  assign closes       = words_q == 3'(RhoWords);
  assign rho_ready_o  = ready && !closes;
  assign unused_erase = ^erase_i;

  always_ff @(posedge clk_i) begin
    if (clear_i || (closes && ready)) words_q <= '0;
    else if (rho_valid_i && ready) words_q <= words_q + 1'b1;
  end

  pqg_mldsa_hash #(.SIGNS(1'b0), .CANDIDATES(CANDIDATES), .PART(OfSecond)) u_hash (
    .clk_i, .clear_i, .wipe_i(erase_i.work), .wipe_addr_i(erase_i.at[3:0]), .restart_wipe_i(erase_i.xof),
    .set_i, .job_i(JobMatrix), .first_mask_i('0), .busy_o,
    .in_data_i(closes ? NonceSuffix : rho_valid_i ? rho_i : '0), .in_bytes_i(4'd8), .in_is_suffix_i(closes),
    .in_valid_i(rho_valid_i || closes), .in_ready_o(ready),
    .word_o(unused_word), .digest_valid_o(unused_valid[0]), .digest_ready_i(1'b0),
    .challenge_start_o(unused_valid[1]), .challenge_valid_o(unused_valid[2]), .challenge_ready_i(1'b0),
    .challenge_done_i(1'b0), .matrix_start_o, .matrix_room_i, .matrix_valid_o, .matrix_o,
    .secrets_valid_o(unused_valid[3]), .secrets_o(unused_secrets)
  );
endmodule
