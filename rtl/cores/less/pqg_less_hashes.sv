// SPDX-License-Identifier: Apache-2.0
// The two hashes of LESS, each with a sponge of its own. The XOF's has no buffers, since its work hides behind the
// row reduction. The digest's SHA-3 must keep pace with the commitments, and so has them.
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

  localparam pqg_xof_pkg::request_t XofRequest = '{
    rate: 5'(pqg_less_pkg::xof_rate(SEED_WORDS)), blocks: pqg_xof_pkg::Endless
  };
  localparam pqg_xof_pkg::request_t DigestRequest = '{rate: 5'(DigestRate), blocks: 3'd1};

  typedef struct packed {
    logic [63:0]           data;
    logic                  last;
    pqg_xof_pkg::request_t request;
    logic                  valid;
  } padded_t;

  padded_t xof_word, digest_word;
  logic    xof_clear, digest_clear, xof_word_ready, digest_word_ready, unused_xof_dry, unused_digest_dry;

  assign xof_clear    = clear_i || xof_restart_i;
  assign digest_clear = clear_i || digest_restart_i;

  pqg_xof_padder u_xof_padder (
    .clk_i, .clear_i(xof_clear), .in_data_i(xof_in_i.data), .in_bytes_i(xof_in_i.bytes), .in_last_i(xof_in_i.last),
    .in_suffix_i(pqg_xof_pkg::ShakeSuffix), .in_request_i(XofRequest), .in_valid_i(xof_in_i.valid),
    .in_ready_o(xof_in_ready_o), .out_data_o(xof_word.data), .out_last_o(xof_word.last),
    .out_request_o(xof_word.request), .out_valid_o(xof_word.valid), .out_ready_i(xof_word_ready)
  );
  pqg_xof_ring #(.RATES(pqg_xof_pkg::offer(XofRequest.rate))) u_xof (
    .clk_i, .clear_i(xof_clear), .in_data_i(xof_word.data), .in_last_i(xof_word.last), .in_request_i(xof_word.request),
    .in_valid_i(xof_word.valid), .in_ready_o(xof_word_ready), .out_data_o(xof_data_o), .out_valid_o(xof_valid_o),
    .out_ready_i(xof_ready_i), .out_dry_o(unused_xof_dry), .release_i(1'b0), .again_i(1'b0)
  );

  pqg_xof_padder u_digest_padder (
    .clk_i, .clear_i(digest_clear), .in_data_i(digest_in_i.data), .in_bytes_i(digest_in_i.bytes),
    .in_last_i(digest_in_i.last), .in_suffix_i(pqg_xof_pkg::Sha3Suffix), .in_request_i(DigestRequest),
    .in_valid_i(digest_in_i.valid), .in_ready_o(digest_in_ready_o), .out_data_o(digest_word.data),
    .out_last_o(digest_word.last), .out_request_o(digest_word.request), .out_valid_o(digest_word.valid),
    .out_ready_i(digest_word_ready)
  );
  pqg_xof #(.RATES(pqg_xof_pkg::offer(DigestRequest.rate)), .IN_WORDS(DigestRate), .OUT_WORDS(2 * SEED_WORDS)) u_digest (
    .clk_i, .clear_i(digest_clear), .in_data_i(digest_word.data), .in_last_i(digest_word.last),
    .in_request_i(digest_word.request), .in_valid_i(digest_word.valid), .in_ready_o(digest_word_ready),
    .out_data_o(digest_data_o), .out_valid_o(digest_valid_o), .out_ready_i(digest_ready_i),
    .out_dry_o(unused_digest_dry), .release_i(1'b0), .again_i(1'b0)
  );
endmodule
