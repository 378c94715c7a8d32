// SPDX-License-Identifier: Apache-2.0
// SHA-256 as in FIPS 180-4, one round a cycle. It takes 64-bit words up to one marked last, pads, and then
// shows the digest until clear_i starts the next hash. Byte 0 of a word, and of the digest, is in bits 7:0.
// Timing: there is no block buffer: each half of a word goes into its round as it arrives. A block takes 65 cycles,
//         and the digest follows the last block after 2 more.
// Stalls: in_ready_o comes from registers alone. A word is read for two cycles and taken in the second.
// Secrets: clear_i wipes in one cycle.
module pqg_sha256 (
  input  logic         clk_i,
  input  logic         clear_i,
  input  logic [63:0]  in_data_i,   // zero beyond in_bytes_i
  input  logic [3:0]   in_bytes_i,  // 8, or 0 to 8 in the last word
  input  logic         in_last_i,
  input  logic         in_valid_i,
  output logic         in_ready_o,
  output logic [255:0] digest_o,
  output logic         digest_valid_o
);
  pqg_sha2_stream #(.WIDTH(32)) u_stream (.*);
endmodule
