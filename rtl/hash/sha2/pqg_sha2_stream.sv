// SPDX-License-Identifier: Apache-2.0
// SHA-256 (WIDTH = 32) or SHA-512 (WIDTH = 64) of a stream. It takes 64-bit words up to one marked last, pads, and then
// shows the digest until clear_i starts the next hash. Byte 0 of a word, and of the digest, is in bits 7:0.
// Timing: a block takes 65 or 81 cycles, and the digest follows the last block after 2 more.
// Stalls: in_ready_o comes from registers alone.
// Secrets: clear_i wipes in one cycle.
module pqg_sha2_stream #(
  parameter int WIDTH = 32
) (
  input  logic               clk_i,
  input  logic               clear_i,
  input  logic [63:0]        in_data_i,   // zero beyond in_bytes_i
  input  logic [3:0]         in_bytes_i,  // 8, or 0 to 8 in the last word
  input  logic               in_last_i,
  input  logic               in_valid_i,
  output logic               in_ready_o,
  output logic [8*WIDTH-1:0] digest_o,
  output logic               digest_valid_o
);
  localparam logic [8*WIDTH-1:0] InitialValue = (8 * WIDTH)'(pqg_sha2_pkg::initial_value(WIDTH));

  logic [8*WIDTH-1:0] chained, unused_digest;
  logic [WIDTH-1:0]   word;
  logic [3:0]         index;
  logic               start, valid, ready, closed, compressed;

  pqg_sha2_padder #(.WIDTH(WIDTH)) u_padder (
    .clk_i, .clear_i, .prefixed_i(1'b0), .in_data_i, .in_bytes_i, .in_last_i, .in_valid_i, .in_ready_o,
    .out_data_o(word), .out_start_o(start), .out_valid_o(valid), .out_ready_i(ready), .index_i(index), .closed_o(closed)
  );

  pqg_sha2_compress #(.WIDTH(WIDTH)) u_compress (
    .clk_i, .clear_i, .in_data_i(word), .in_start_i(start), .in_valid_i(valid), .in_ready_o(ready), .index_o(index),
    .state_i(InitialValue), .digest_o(unused_digest), .chained_o(chained), .digest_valid_o(compressed)
  );

  assign digest_valid_o = closed && compressed;

  for (genvar i = 0; i < WIDTH; i++) begin : gen_digest_byte
    assign digest_o[8*i+:8] = chained[8*(WIDTH-1-i)+:8];
  end
endmodule
