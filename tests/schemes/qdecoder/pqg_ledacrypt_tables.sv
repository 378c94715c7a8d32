// SPDX-License-Identifier: Apache-2.0
// Shows the tables of pqg_ledacrypt_pkg for any block size, so that one build checks all ten sets.
module pqg_ledacrypt_tables (
  input  int p_i,
  input  int index_i,
  output int level_end_o,
  output int threshold_o,
  output int h_weight_o,
  output int blocks_o,
  output int q_block_weight_o,
  output int errors_o,
  output int iterations_o
);
  assign level_end_o      = pqg_ledacrypt_pkg::level_end(p_i, index_i);
  assign threshold_o      = pqg_ledacrypt_pkg::level_threshold(p_i, index_i);
  assign h_weight_o       = pqg_ledacrypt_pkg::h_weight(p_i);
  assign blocks_o         = pqg_ledacrypt_pkg::blocks(p_i);
  assign q_block_weight_o = pqg_ledacrypt_pkg::q_block_weight(p_i, 0, index_i);
  assign errors_o         = pqg_ledacrypt_pkg::errors(p_i);
  assign iterations_o     = pqg_ledacrypt_pkg::default_iterations(p_i);
endmodule
