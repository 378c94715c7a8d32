// SPDX-License-Identifier: Apache-2.0
// The hash port of pqg_hypertree, served by SHAKE256.
//
//   nodes, message --> suffix --+--> block buffer --> ring    with SLICES = 64
//                               +--> narrow                   with fewer
//
// The ring is not a pqg_xof, because it starts a chain's next step in the cycle that ends the last. A word at a time,
// out and in again, would take two hashes under way and the registers of two more blocks for each round.
module pqg_slhdsa_shake #(
  parameter int NODE_WORDS   = 2,
  parameter int DIGEST_WORDS = 5,
  parameter int LEAF_BITS    = 3,  // how many bits of these two fields of an address can be set
  parameter int INDEX_BITS   = 12,
  parameter int STAGES       = 1,
  parameter int SLICES       = 64
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  output logic                        busy_o,
  input  logic [NODE_WORDS-1:0][63:0] seed_i,
  input  logic [4:0]                  layer_i,
  input  logic [63:0]                 tree_i,

  input  logic [63:0]                 word_i,
  input  logic                        first_i,
  input  logic                        last_i,
  input  pqg_hypertree_pkg::header_t  header_i,
  input  logic                        valid_i,
  output logic                        ready_o,

  input  logic [63:0]                 message_data_i,
  input  logic [3:0]                  message_bytes_i,
  input  logic                        message_last_i,
  input  logic                        message_valid_i,
  output logic                        message_ready_o,

  output logic [NODE_WORDS-1:0][63:0] value_o,
  output logic                        stores_o,
  output pqg_hypertree_pkg::place_t   store_at_o,
  output logic                        shows_o,
  output pqg_hypertree_pkg::place_t   show_at_o,
  input  logic                        value_ready_i,
  output pqg_hypertree_pkg::digest_t  digest_o,
  output logic                        digest_valid_o
);
  pqg_slhdsa_pkg::digest_lanes_t lanes;
  logic [63:0]                   word;
  logic                          opens, closes, valid, ready, appending, hashing;

  assign busy_o = appending || hashing;

  for (genvar i = 0; i < pqg_hypertree_pkg::DigestWords; i++) begin : gen_digest
    assign digest_o[$bits(digest_o)-1-64*i-:64] = pqg_hypertree_pkg::swap_bytes(lanes[i]);
  end

  pqg_slhdsa_suffix u_suffix (
    .*, .sink_i(header_i.sink), .busy_o(appending), .out_word_o(word), .out_opens_o(opens), .out_closes_o(closes),
    .out_valid_o(valid), .out_ready_i(ready)
  );

  if (SLICES == 64) begin : gen_ring
    // One stage leaves 24 cycles for each block and each result, so nothing need overlap or wait there.
    localparam bit Overlap = STAGES > 1;

    pqg_keccak_pkg::lane_t      block[pqg_slhdsa_pkg::Rate];
    pqg_hypertree_pkg::header_t header;
    logic                       block_opens, block_closes, fills, full, take, turning;

    assign hashing = full || turning;

    pqg_slhdsa_block #(.NODE_WORDS(NODE_WORDS), .OVERLAP(Overlap)) u_block (
      .clk_i, .clear_i, .in_word_i(word), .in_opens_i(opens), .in_closes_i(closes), .in_header_i(header_i),
      .in_valid_i(valid), .in_ready_o(ready), .block_o(block), .header_o(header), .opens_o(block_opens),
      .closes_o(block_closes), .fills_o(fills), .full_o(full), .take_i(take)
    );

    pqg_slhdsa_ring #(
      .NODE_WORDS(NODE_WORDS), .LEAF_BITS(LEAF_BITS), .INDEX_BITS(INDEX_BITS), .STAGES(STAGES)
    ) u_ring (
      .*, .busy_o(turning), .block_i(block), .header_i(header), .opens_i(block_opens), .closes_i(block_closes),
      .fills_i(fills), .full_i(full), .take_o(take), .digest_o(lanes), .value_ready_i(!Overlap || value_ready_i)
    );

`ifndef SYNTHESIS
    bit was_cleared;  // before its reset, the ring may turn by itself

    initial was_cleared = 1'b0;

    always @(posedge clk_i) begin
      if (clear_i) was_cleared <= 1'b1;
      else if (was_cleared && !Overlap && (stores_o || shows_o)) no_result_waits : assert (value_ready_i);
    end
`endif
  end else begin : gen_narrow
    pqg_slhdsa_narrow #(
      .NODE_WORDS(NODE_WORDS), .DIGEST_WORDS(DIGEST_WORDS), .LEAF_BITS(LEAF_BITS), .INDEX_BITS(INDEX_BITS),
      .SLICES(SLICES)
    ) u_narrow (
      .*, .busy_o(hashing), .word_i(word), .opens_i(opens), .closes_i(closes), .valid_i(valid), .ready_o(ready),
      .digest_o(lanes)
    );
  end
endmodule
