// SPDX-License-Identifier: Apache-2.0
// The two hashes of LESS, each with a sponge of its own: the XOF, and the SHA-3 of the digest, 24 cycles a block.
module pqg_less_hashes #(
  parameter int SEED_WORDS = 2
) (
  input  logic                     clk_i,
  input  logic                     clear_i,
  input  logic                     xof_restart_i,
  input  pqg_less_pkg::hash_word_t xof_in_i,
  output logic                     xof_in_ready_o,
  output logic [63:0]              xof_data_o,
  output logic                     xof_valid_o,
  input  logic                     xof_ready_i,
  input  logic                     digest_restart_i,
  input  pqg_less_pkg::hash_word_t digest_in_i,
  output logic                     digest_in_ready_o,
  output logic [63:0]              digest_data_o,
  output logic                     digest_valid_o,
  input  logic                     digest_ready_i
);
  localparam int DigestRate = pqg_less_pkg::digest_rate(SEED_WORDS);

  logic unused_handed, unused_last;

  pqg_sponge #(.RATE(pqg_less_pkg::xof_rate(SEED_WORDS))) u_xof (
    .clk_i, .clear_i(clear_i || xof_restart_i), .save_i(1'b0), .restore_i(1'b0), .in_data_i(xof_in_i.data),
    .in_bytes_i(xof_in_i.bytes), .in_last_i(xof_in_i.last), .in_valid_i(xof_in_i.valid), .in_ready_o(xof_in_ready_o),
    .out_data_o(xof_data_o), .out_valid_o(xof_valid_o), .out_ready_i(xof_ready_i)
  );
  pqg_multi_sponge #(.MAX_RATE(DigestRate), .OUT_WORDS(2 * SEED_WORDS), .IN_BUFFER(1'b1)) u_digest (
    .clk_i, .clear_i, .restart_i(digest_restart_i), .flush_i(1'b0), .save_i(1'b0), .restore_i(1'b0),
    .rate_i(5'(DigestRate)), .suffix_i(8'h06), .in_data_i(digest_in_i.data), .in_bytes_i(digest_in_i.bytes),
    .in_last_i(digest_in_i.last), .in_valid_i(digest_in_i.valid), .in_ready_o(digest_in_ready_o),
    .handed_o(unused_handed), .out_data_o(digest_data_o), .out_last_o(unused_last), .out_valid_o(digest_valid_o),
    .out_ready_i(digest_ready_i)
  );
endmodule
