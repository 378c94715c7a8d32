// SPDX-License-Identifier: Apache-2.0
// Keccak sponge for one SHAKE or SHA-3 function, one round a cycle. It absorbs 64-bit words up to one marked
// last, pads, and then offers output words without end, until clear_i starts the next hash.
// Timing: a block takes 24 cycles plus one for each of its words. With BUFFERED the next block is
//         collected during the permutation, and absorbing takes 24 cycles a block.
//         The next block of output is computed as soon as the last word of this one is taken.
// Stalls: in_ready_o and out_valid_o come from registers alone.
// Secrets: clear_i wipes the state in one cycle; the snapshot is overwritten by save_i after that.
module pqg_sponge #(
  parameter int         RATE     = 17,     // words in a block: 21 for SHAKE128, 17 for SHAKE256 and SHA3-256
  parameter logic [7:0] SUFFIX   = 8'h1F,  // domain bits and the first padding bit: 1F for SHAKE, 06 for SHA-3
  parameter bit         BUFFERED = 1'b0,
  parameter bit         SNAPSHOT = 1'b0    // enables save_i and restore_i; excludes BUFFERED
) (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic        save_i,      // while in_ready_o is high: remember all that was absorbed before this cycle
  input  logic        restore_i,   // go back to that point, for inputs with a common prefix
  input  logic [63:0] in_data_i,   // zero beyond in_bytes_i
  input  logic [3:0]  in_bytes_i,  // 8, or 0 to 8 in the last word
  input  logic        in_last_i,
  input  logic        in_valid_i,
  output logic        in_ready_o,
  output logic [63:0] out_data_o,
  output logic        out_valid_o,
  input  logic        out_ready_i
);
  if (RATE < 2 || RATE > 21 || (BUFFERED && SNAPSHOT)) begin : gen_bad_parameters
    $error("pqg_sponge: RATE must be 2 to 21, and BUFFERED excludes SNAPSHOT");
  end

  logic unused_handed, unused_last;

  pqg_multi_sponge #(.MAX_RATE(RATE), .IN_BUFFER(BUFFERED), .SNAPSHOT(SNAPSHOT)) u_sponge (
    .*, .restart_i(1'b0), .flush_i(1'b0), .rate_i(5'(RATE)), .suffix_i(SUFFIX), .handed_o(unused_handed),
    .out_last_o(unused_last)
  );
endmodule
