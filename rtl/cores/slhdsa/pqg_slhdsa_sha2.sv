// SPDX-License-Identifier: Apache-2.0
// SLH-DSA (FIPS 205) with SHA-256 and SHA-512: key generation, signing and verification.
// pqg_hypertree runs the commands and walks the trees, and pqg_slhdsa_sha2_pool computes their hashes.
// Timing: 65 / STAGES cycles for each block of SHA-256, 81 for each of SHA-512, and little more. With one stage, key
//         generation and signing take a time that depends on the message's length alone.
// Secrets: the wipe takes a cycle for each word of RAM. A command leaves nothing behind but the loaded key.
module pqg_slhdsa_sha2 #(
  parameter int NODE_BYTES  = 16,  // n, d, h', k and a of the standard
  parameter int LAYERS      = 22,
  parameter int HEIGHT      = 3,
  parameter int FORS_TREES  = 33,
  parameter int FORS_HEIGHT = 6,
  parameter int STAGES      = 1,   // units of SHA-256
  parameter bit VERIFY_ONLY = 1'b0
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        zeroize_i,
  output logic        idle_o,

  input  logic [7:0]  cmd_data_i,
  input  logic        cmd_valid_i,
  output logic        cmd_ready_o,
  output logic [7:0]  status_data_o,
  output logic        status_valid_o,
  input  logic        status_ready_i,

  input  logic [63:0] pdi_data_i,
  input  logic [7:0]  pdi_keep_i,
  input  logic        pdi_last_i,
  input  logic        pdi_valid_i,
  output logic        pdi_ready_o,
  input  logic [63:0] sdi_data_i,
  input  logic [7:0]  sdi_keep_i,
  input  logic        sdi_last_i,
  input  logic        sdi_valid_i,
  output logic        sdi_ready_o,

  output logic [31:0] rdi_req_data_o,
  output logic        rdi_req_valid_o,
  input  logic        rdi_req_ready_i,
  input  logic [63:0] rdi_data_i,
  input  logic [7:0]  rdi_keep_i,
  input  logic        rdi_last_i,
  input  logic        rdi_valid_i,
  output logic        rdi_ready_o,

  output logic [63:0] pdo_data_o,
  output logic [7:0]  pdo_keep_o,
  output logic        pdo_last_o,
  output logic        pdo_valid_o,
  input  logic        pdo_ready_i,
  output logic [63:0] sdo_data_o,
  output logic [7:0]  sdo_keep_o,
  output logic        sdo_last_o,
  output logic        sdo_valid_o,
  input  logic        sdo_ready_i
);
  if (STAGES < 1 || STAGES > 8 || 8 % STAGES != 0) begin : gen_bad_stages
    $error("pqg_slhdsa_sha2: STAGES must be 1, 2, 4 or 8");
  end

  localparam int NodeWords   = NODE_BYTES / 8;
  localparam int DigestBytes = pqg_hypertree_pkg::digest_bytes(FORS_TREES * FORS_HEIGHT, (LAYERS - 1) * HEIGHT, HEIGHT);
  localparam int ResultBytes = pqg_slhdsa_sha2_pkg::long_width(NodeWords);  // of a message's hash: eight words

  if (DigestBytes > ResultBytes + 8) begin : gen_bad_digest
    $error("pqg_slhdsa_sha2: the digest is longer than any of FIPS 205 with such nodes");
  end

  logic [NodeWords-1:0][63:0] unused_seed, value;
  logic [4:0]                 layer;
  logic [63:0]                tree, word, message_data;
  logic [3:0]                 message_bytes;
  pqg_hypertree_pkg::header_t header;
  pqg_hypertree_pkg::place_t  store_at, show_at;
  pqg_hypertree_pkg::digest_t digest;
  logic                       clear, busy, first, last, valid, ready, message_last, message_valid, message_ready;
  logic                       stores, shows, value_ready, digest_valid;

  pqg_hypertree #(
    .NODE_BYTES(NODE_BYTES), .LAYERS(LAYERS), .HEIGHT(HEIGHT), .FORS_TREES(FORS_TREES), .FORS_HEIGHT(FORS_HEIGHT),
    .VERIFY_ONLY(VERIFY_ONLY), .MIDSTATES(ResultBytes == 32 ? 1 : 2),
    .MASK_BLOCKS(pqg_size_pkg::ceil_div(DigestBytes, ResultBytes))
  ) u_trees (
    .*,
    .hash_clear_o(clear), .hash_busy_i(busy), .hash_seed_o(unused_seed), .hash_layer_o(layer), .hash_tree_o(tree),
    .hash_word_o(word), .hash_first_o(first), .hash_last_o(last), .hash_header_o(header), .hash_valid_o(valid),
    .hash_ready_i(ready), .message_data_o(message_data), .message_bytes_o(message_bytes), .message_last_o(message_last),
    .message_valid_o(message_valid), .message_ready_i(message_ready), .value_i(value), .stores_i(stores),
    .store_at_i(store_at), .shows_i(shows), .show_at_i(show_at), .value_ready_o(value_ready), .digest_i(digest),
    .digest_valid_i(digest_valid)
  );

  pqg_slhdsa_sha2_pool #(
    .NODE_WORDS(NodeWords), .LEAF_BITS(HEIGHT),
    .INDEX_BITS(pqg_hypertree_pkg::index_bits(HEIGHT, FORS_TREES, FORS_HEIGHT)), .STAGES(STAGES),
    .VERIFY_ONLY(VERIFY_ONLY)
  ) u_hash (
    .clk_i, .clear_i(clear), .busy_o(busy), .layer_i(layer), .tree_i(tree),
    .word_i(word), .first_i(first), .last_i(last), .header_i(header), .valid_i(valid), .ready_o(ready),
    .message_data_i(message_data), .message_bytes_i(message_bytes), .message_last_i(message_last),
    .message_valid_i(message_valid), .message_ready_o(message_ready), .value_o(value), .stores_o(stores),
    .store_at_o(store_at), .shows_o(shows), .show_at_o(show_at), .value_ready_i(value_ready), .digest_o(digest),
    .digest_valid_o(digest_valid)
  );
endmodule
