// SPDX-License-Identifier: Apache-2.0
// Checks the fields of keys and signatures as the moves bring them, with all 32 bits of each, and keeps what a key
// says. pqg_lms_intake checks the lengths. SP 800-208 wants one hash function and one n at every level.
// Timing: failed_o follows the word by a cycle.
module pqg_lms_checks #(
  parameter int FIRST_TREE_TYPE  = 5,
  parameter int FIRST_CHAIN_TYPE = 1
) (
  input  logic                clk_i,
  input  logic                clear_i,
  input  logic                loads_i,
  input  logic                long_key_i,  // the public key's length says that n = 32
  input  pqg_lms_pkg::sink_e  sink_i,
  input  pqg_lms_pkg::word_t  word_i,
  output pqg_lms_pkg::types_t types_o,     // of the last key that came by
  output pqg_lms_pkg::level_t last_level_o,
  output logic                failed_o
);
  typedef struct packed {
    logic       known;
    logic       long_nodes;
    logic [2:0] index;  // of its height or its digit width
  } type_t;

  function automatic type_t decode(logic [31:0] code, int first, int count);
    type_t found = '0;
    for (int i = 0; i < 2 * count; i++) begin
      if (code[4:0] == 5'(first + i)) found = '{known: code[31:5] == '0, long_nodes: i < count, index: 3'(i % count)};
    end
    return found;
  endfunction

  type_t       tree, chain;
  logic [31:0] field, beyond_leaves;
  logic [2:0]  height_q;
  logic [1:0]  log_w_q;
  logic        at_key_tree, at_key_chain, tree_fits, chain_fits;
  logic        reject_levels, reject_key_tree_type, reject_key_chain_type, reject_mixed_sizes, reject_count;
  logic        reject_leaf, reject_signature_chain_type, reject_signature_tree_type, reject_lower_tree_type;
  logic        reject_lower_chain_type, reject_root;
  logic [10:0] rejections_q;

  assign types_o       = '{long_nodes: long_key_i, height: height_q, log_w: log_w_q};
  assign field         = pqg_lms_pkg::swap_bytes(word_i);
  assign tree          = decode(field, FIRST_TREE_TYPE, pqg_lms_pkg::Heights);
  assign chain         = decode(field, FIRST_CHAIN_TYPE, pqg_lms_pkg::DigitWidths);
  assign tree_fits     = tree.known && tree.long_nodes == long_key_i;
  assign chain_fits    = chain.known && chain.long_nodes == long_key_i;
  assign at_key_tree   = sink_i == pqg_lms_pkg::ToKeyTreeType;
  assign at_key_chain  = sink_i == pqg_lms_pkg::ToKeyChainType;
  assign failed_o      = rejections_q != '0;

  always_comb begin
    for (int i = 0; i < 32; i++) begin
      beyond_leaves[i] = i >= pqg_lms_pkg::TallestTree || i / pqg_lms_pkg::HeightStep > int'(height_q);
    end
  end

  assign reject_levels         = sink_i == pqg_lms_pkg::ToLevels
                                 && (field[31:4] != '0 || !(field[3:0] inside {[1:4'(pqg_lms_pkg::MostLevels)]}));
  assign reject_key_tree_type  = loads_i && at_key_tree && !tree.known;
  assign reject_key_chain_type = loads_i && at_key_chain && !chain.known;
  assign reject_mixed_sizes    = loads_i && ((at_key_tree && tree.long_nodes != long_key_i)
                                             || (at_key_chain && chain.long_nodes != long_key_i));

  assign reject_count                = sink_i == pqg_lms_pkg::ToCount && field != 32'(last_level_o);
  assign reject_leaf                 = sink_i == pqg_lms_pkg::ToLeaf && (field & beyond_leaves) != '0;
  assign reject_signature_chain_type = sink_i == pqg_lms_pkg::ToChainType
                                       && !(chain_fits && chain.index == 3'(log_w_q));
  assign reject_signature_tree_type  = sink_i == pqg_lms_pkg::ToTreeType && !(tree_fits && tree.index == height_q);
  assign reject_lower_tree_type      = !loads_i && at_key_tree && !tree_fits;
  assign reject_lower_chain_type     = !loads_i && at_key_chain && !chain_fits;
  assign reject_root                 = sink_i == pqg_lms_pkg::ToRoot && word_i != '0;  // the XOR of both roots

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {rejections_q, height_q, log_w_q} <= '0;
    end else begin
      rejections_q <= {reject_levels, reject_key_tree_type, reject_key_chain_type, reject_mixed_sizes, reject_count,
                       reject_leaf, reject_signature_chain_type, reject_signature_tree_type, reject_lower_tree_type,
                       reject_lower_chain_type, reject_root};
      if (at_key_tree) height_q <= tree.index;
      if (at_key_chain) log_w_q <= chain.index[1:0];
      if (sink_i == pqg_lms_pkg::ToLevels) last_level_o <= field[2:0] - 1'b1;
    end
  end
endmodule
