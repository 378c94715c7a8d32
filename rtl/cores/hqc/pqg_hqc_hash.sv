// SPDX-License-Identifier: Apache-2.0
// All of HQC's hashes, one after the other on one XOF. It adds each one's domain byte and suffix.
// The output has no end: clear_i ends it, and starts the next hash.
// Stalls: in_ready_o and out_valid_o come from registers alone.
// Secrets: a cycle of clear_i starts the wipe, which is complete when in_ready_o is high again.
module pqg_hqc_hash #(
  parameter int LEVEL = 1
) (
  input  logic               clk_i,
  input  logic               clear_i,
  input  logic [63:0]        in_data_i,  // zero beyond the input's end
  input  pqg_hqc_pkg::hash_e in_hash_i,
  input  logic               in_last_i,
  input  logic               in_odd_i,   // the last word is partial, as a vector's is
  input  logic               in_valid_i,
  output logic               in_ready_o,
  output logic [63:0]        out_data_o,
  output logic               out_valid_o,
  input  logic               out_ready_i
);
  import pqg_xof_pkg::*;

  request_t    request;
  rate_t       rate;
  logic [63:0] word;
  logic        last, valid, ready, unused_dry;

  assign rate = in_hash_i == pqg_hqc_pkg::HashG || in_hash_i == pqg_hqc_pkg::HashI ? Sha3_512 : Shake256;

  pqg_xof_padder #(.SUFFIX_BYTES(2)) u_padder (
    .clk_i, .clear_i, .in_data_i, .in_bytes_i(in_last_i && in_odd_i ? 4'(pqg_hqc_pkg::odd_bytes(LEVEL)) : 4'd8),
    .in_last_i, .in_suffix_i(pqg_hqc_pkg::trailer(LEVEL, in_hash_i)), .in_request_i('{rate: rate, blocks: Endless}),
    .in_valid_i, .in_ready_o,
    .out_data_o(word), .out_last_o(last), .out_request_o(request), .out_valid_o(valid), .out_ready_i(ready)
  );
  pqg_xof_ring #(.RATES(offer(Shake256) | offer(Sha3_512))) u_xof (
    .clk_i, .clear_i, .in_data_i(word), .in_last_i(last), .in_request_i(request), .in_valid_i(valid),
    .in_ready_o(ready), .out_data_o, .out_valid_o, .out_ready_i, .out_dry_o(unused_dry), .release_i(1'b0),
    .again_i(1'b0)
  );
endmodule
