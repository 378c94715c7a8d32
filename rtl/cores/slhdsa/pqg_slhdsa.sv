// SPDX-License-Identifier: Apache-2.0
// SLH-DSA (FIPS 205) with SHAKE256: key generation, signing and verification.
// pqg_hypertree runs the commands and walks the trees, and pqg_slhdsa_shake computes their hashes.
// Timing: 24 / STAGES cycles for each permutation, or 25 * 64 / SLICES, and little more. With one stage, key generation
//         and signing take a time that depends on the message's length alone.
// Secrets: the wipe takes a cycle for each word of RAM. A command leaves nothing behind but the loaded key.
module pqg_slhdsa #(
  parameter int NODE_BYTES  = 16,  // n, d, h', k and a of the standard
  parameter int LAYERS      = 22,
  parameter int HEIGHT      = 3,
  parameter int FORS_TREES  = 33,
  parameter int FORS_HEIGHT = 6,
  parameter int STAGES      = 1,    // Keccak rounds in the ring
  parameter bit VERIFY_ONLY = 1'b0,
  parameter int SLICES      = 64    // of each lane of Keccak, computed in a cycle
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
  if (STAGES < 1 || STAGES > 12 || 24 % STAGES != 0) begin : gen_bad_stages
    $error("pqg_slhdsa: STAGES must be 1, 2, 3, 4, 6, 8 or 12");
  end
  if (SLICES != 64 && STAGES != 1) begin : gen_bad_slices
    $error("pqg_slhdsa: with SLICES below 64, STAGES must be 1");
  end

  localparam int NodeWords   = NODE_BYTES / 8;
  localparam int DigestBytes = pqg_hypertree_pkg::digest_bytes(FORS_TREES * FORS_HEIGHT, (LAYERS - 1) * HEIGHT, HEIGHT);

  logic [NodeWords-1:0][63:0] seed, value;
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
    .VERIFY_ONLY(VERIFY_ONLY), .OVERLAP(STAGES > 1)
  ) u_trees (
    .*,
    .hash_clear_o(clear), .hash_busy_i(busy), .hash_seed_o(seed), .hash_layer_o(layer), .hash_tree_o(tree),
    .hash_word_o(word), .hash_first_o(first), .hash_last_o(last), .hash_header_o(header), .hash_valid_o(valid),
    .hash_ready_i(ready), .message_data_o(message_data), .message_bytes_o(message_bytes), .message_last_o(message_last),
    .message_valid_o(message_valid), .message_ready_i(message_ready), .value_i(value), .stores_i(stores),
    .store_at_i(store_at), .shows_i(shows), .show_at_i(show_at), .value_ready_o(value_ready), .digest_i(digest),
    .digest_valid_i(digest_valid)
  );

  pqg_slhdsa_shake #(
    .NODE_WORDS(NodeWords), .DIGEST_WORDS(pqg_size_pkg::ceil_div(DigestBytes, 8)), .LEAF_BITS(HEIGHT),
    .INDEX_BITS(pqg_hypertree_pkg::index_bits(HEIGHT, FORS_TREES, FORS_HEIGHT)), .STAGES(STAGES), .SLICES(SLICES)
  ) u_hash (
    .clk_i, .clear_i(clear), .busy_o(busy), .seed_i(seed), .layer_i(layer), .tree_i(tree),
    .word_i(word), .first_i(first), .last_i(last), .header_i(header), .valid_i(valid), .ready_o(ready),
    .message_data_i(message_data), .message_bytes_i(message_bytes), .message_last_i(message_last),
    .message_valid_i(message_valid), .message_ready_o(message_ready), .value_o(value), .stores_o(stores),
    .store_at_o(store_at), .shows_o(shows), .show_at_o(show_at), .value_ready_i(value_ready), .digest_o(digest),
    .digest_valid_o(digest_valid)
  );
endmodule
