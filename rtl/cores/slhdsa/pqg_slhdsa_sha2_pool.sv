// SPDX-License-Identifier: Apache-2.0
// The hash port of pqg_hypertree, served by STAGES units of SHA-256 and, for nodes above 16 bytes, one of SHA-512.
//
//   nodes, message --> framer --+--> SHA-256 units --+--> values, digest
//                        ^      +--> SHA-512 unit ---+
//                        +------- saved states <-----+
//
// A job goes to the first vacant unit of its function. Each function has one saved state. It holds the inner hash of a
// message until the outer one has read it, and then the midstate: the state after the block of PK.seed.
// Timing: the framer feeds one unit at a time, so SHA-256 starts a job every 18 cycles at best.
// Secrets: clear_i wipes it in one cycle.
module pqg_slhdsa_sha2_pool #(
  parameter int NODE_WORDS  = 2,
  parameter int LEAF_BITS   = 3,  // how many bits of these two fields of an address can be set
  parameter int INDEX_BITS  = 12,
  parameter int STAGES      = 1,
  parameter bit VERIFY_ONLY = 1'b0
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  output logic                        busy_o,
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
  localparam int LongWidth = pqg_slhdsa_sha2_pkg::long_width(NODE_WORDS);
  localparam bit HasWide   = LongWidth == 64;
  localparam int Units     = STAGES + int'(HasWide);  // SHA-512's is the last
  localparam int UnitW     = pqg_size_pkg::index_bits(Units);
  localparam int NarrowW   = pqg_size_pkg::index_bits(STAGES);

  pqg_slhdsa_sha2_pkg::tag_t     tag;
  pqg_slhdsa_sha2_pkg::outcome_t outcomes[Units], outcome;
  logic [3:0][63:0]              results[STAGES], midstate_q;  // the first word is the highest
  logic [NODE_WORDS-1:0][63:0]   narrow_result, result;
  logic [8*LongWidth-1:0]        inner;
  logic [63:0]                   word;
  logic [Units-1:0]              busy, vacant, opens, fed, ready, saves, result_valid, taken;
  logic [UnitW-1:0]              first_valid, picked_q;
  logic [NarrowW-1:0]            picked_narrow;
  logic                          framing, wide, closes, valid, opening, wide_ready, second_half_q, offers_q;

  assign busy_o  = framing || busy != '0;
  assign opening = valid && fed == '0;

  pqg_slhdsa_sha2_framer #(
    .NODE_WORDS(NODE_WORDS), .LEAF_BITS(LEAF_BITS), .INDEX_BITS(INDEX_BITS), .VERIFY_ONLY(VERIFY_ONLY)
  ) u_framer (
    .*, .busy_o(framing), .inner_i(inner), .out_word_o(word), .out_tag_o(tag), .out_wide_o(wide), .out_closes_o(closes),
    .out_valid_o(valid), .out_ready_i(wide_ready || (second_half_q && ready[STAGES-1:0] != '0))
  );

  // ---- SHA-256. Only unit 0 takes the jobs that are no part of a tree.

  for (genvar u = 0; u < STAGES; u++) begin : gen_narrow
    pqg_slhdsa_sha2_pkg::tag_t own_tag;

    always_comb begin
      own_tag = tag;
      if (u > 0) {own_tag.fresh, own_tag.saves} = '0;
    end

    assign opens[u] = opening && !wide && vacant[u] && (u == 0 || (!tag.fresh && (vacant & Units'(2 ** u - 1)) == '0));

    pqg_slhdsa_sha2_unit #(.WIDTH(32), .NODE_WORDS(NODE_WORDS), .LEAF_BITS(LEAF_BITS), .INDEX_BITS(INDEX_BITS)) u_unit (
      .clk_i, .clear_i, .busy_o(busy[u]), .layer_i, .tree_i, .saved_i(midstate_q), .vacant_o(vacant[u]),
      .opens_i(opens[u]), .tag_i(own_tag), .fed_o(fed[u]), .word_i(second_half_q ? word[31:0] : word[63:32]),
      .closes_i(closes), .valid_i(valid), .ready_o(ready[u]), .result_o(results[u]), .outcome_o(outcomes[u]),
      .saves_o(saves[u]), .result_valid_o(result_valid[u]), .result_taken_i(taken[u])
    );
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) second_half_q <= 1'b0;
    else if (valid && (opens[STAGES-1:0] | ready[STAGES-1:0]) != '0) second_half_q <= !second_half_q;

    if (clear_i) midstate_q <= '0;
    else if (saves[STAGES-1:0] != '0) midstate_q <= results[0];
  end

  // ---- The function for several nodes and for messages

  if (HasWide) begin : gen_wide
    logic [7:0][63:0] wide_result, saved_q;

    assign opens[STAGES] = opening && wide && vacant[STAGES];
    assign wide_ready    = opens[STAGES] || ready[STAGES];
    assign inner         = saved_q;
    assign digest_o      = wide_result[7-:pqg_hypertree_pkg::DigestWords];
    assign result        = picked_q[UnitW-1] ? wide_result[7-:NODE_WORDS] : narrow_result;

    pqg_slhdsa_sha2_unit #(.WIDTH(64), .NODE_WORDS(NODE_WORDS), .LEAF_BITS(LEAF_BITS), .INDEX_BITS(INDEX_BITS)) u_unit (
      .clk_i, .clear_i, .busy_o(busy[STAGES]), .layer_i, .tree_i, .saved_i(saved_q), .vacant_o(vacant[STAGES]),
      .opens_i(opens[STAGES]), .tag_i(tag), .fed_o(fed[STAGES]), .word_i(word), .closes_i(closes), .valid_i(valid),
      .ready_o(ready[STAGES]), .result_o(wide_result), .outcome_o(outcomes[STAGES]),
      .saves_o(saves[STAGES]), .result_valid_o(result_valid[STAGES]), .result_taken_i(taken[STAGES])
    );

    always_ff @(posedge clk_i) begin
      if (clear_i) saved_q <= '0;
      else if (saves[STAGES]) saved_q <= wide_result;
    end
  end else begin : gen_narrow_only
    logic [63:0] tail_q;  // MGF1's second block, which is made before its first

    assign wide_ready = 1'b0;
    assign inner      = midstate_q;
    assign result     = narrow_result;
    assign digest_o   = {result, results[0][1:0], tail_q, (64 * pqg_hypertree_pkg::DigestWords - 320)'(0)};

    always_ff @(posedge clk_i) begin
      if (clear_i) tail_q <= '0;
      else if (digest_valid_o) tail_q <= result[NODE_WORDS-1];
    end
  end

  // ---- The results leave one at a time

  assign picked_narrow  = STAGES == 1 ? '0 : NarrowW'(picked_q);
  assign narrow_result  = results[picked_narrow][3-:NODE_WORDS];
  assign outcome        = outcomes[picked_q];
  assign taken          = Units'(offers_q && value_ready_i) << picked_q;
  assign stores_o       = offers_q && outcome.stores;
  assign store_at_o     = outcome.store_at;
  assign shows_o        = offers_q && outcome.shows;
  assign show_at_o      = outcome.show_at;
  assign digest_valid_o = offers_q && outcome.to_digest && value_ready_i;

  for (genvar i = 0; i < NODE_WORDS; i++) begin : gen_value
    assign value_o[i] = pqg_hypertree_pkg::swap_bytes(result[NODE_WORDS-1-i]);
  end

  always_comb begin
    first_valid = '0;
    for (int u = Units - 1; u >= 0; u--) if (result_valid[u]) first_valid = UnitW'(u);
  end

  always_ff @(posedge clk_i) begin
    offers_q <= !clear_i && (offers_q ? !value_ready_i : result_valid != '0);
    if (clear_i) picked_q <= '0;
    else if (!offers_q) picked_q <= first_valid;
  end
endmodule
