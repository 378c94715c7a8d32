// SPDX-License-Identifier: Apache-2.0
// SHAKE and SHA-3 for a queue of hashes. This is the interface; SLICES chooses the form behind it.
//
// A hash's input is 64-bit words, and its last word holds the suffix. Its output is words too, in the order of the
// inputs. The caller ends each output with release_i, at any word.
//
// Three hashes can be under way: one being collected, one being permuted, and one being read. For that, a request
// plans how many blocks of output it needs, and the next hash starts before anyone knows that they were enough.
// out_dry_o says that they were not. again_i then drops all three hashes. The same input and request are due once
// more, and their output goes on from the first unplanned block, without end. An Endless request is never dry, but
// keeps the next hash from the permutation until its release.
//
// Timing: depends on the form and the lengths, never on the data. A caller must assume none of it.
// Stalls: in_ready_o, out_valid_o and out_dry_o come from registers alone. A word taken with again_i is lost.
// Secrets: a cycle of clear_i starts the wipe, which is complete when in_ready_o is high again. While clear_i is
//          held the wipe runs too, and is complete after 16 cycles. Nothing else erases a hash.
module pqg_xof #(
  parameter int                  SLICES    = 64,  // of each lane, computed in a cycle
  parameter pqg_xof_pkg::rates_t RATES     = pqg_xof_pkg::offer(pqg_xof_pkg::Shake256),
  parameter int                  IN_WORDS  = 17,  // of a block; at a higher rate, the input must end by then
  parameter int                  OUT_WORDS = 17   // that can be read of a block
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic [63:0]           in_data_i,     // zero beyond the suffix
  input  logic                  in_last_i,
  input  pqg_xof_pkg::request_t in_request_i,  // counts with the last word; before it, only the rate that ends a block
  input  logic                  in_valid_i,
  output logic                  in_ready_o,
  output logic [63:0]           out_data_o,
  output logic                  out_valid_o,
  input  logic                  out_ready_i,
  output logic                  out_dry_o,     // the last planned word has been taken
  input  logic                  release_i,     // for one cycle, once a word of the hash has been offered
  input  logic                  again_i
);
  if (RATES == '0 || RATES[2:0] != '0 || RATES[31:25] != '0) begin : gen_bad_rates
    $error("pqg_xof: RATES must offer a rate, and only rates of 3 to 24 words");
  end
  if (!(IN_WORDS inside {[1:24]} && OUT_WORDS inside {[1:24]})) begin : gen_bad_words
    $error("pqg_xof: IN_WORDS and OUT_WORDS must be from 1 to 24");
  end

  if (SLICES == 64) begin : gen_wide
    pqg_xof_wide #(.RATES(RATES), .IN_WORDS(IN_WORDS), .OUT_WORDS(OUT_WORDS)) u_form (.*);
  end else if (SLICES inside {8, 16}) begin : gen_narrow
    pqg_xof_narrow #(.SLICES(SLICES), .RATES(RATES), .IN_WORDS(IN_WORDS), .OUT_WORDS(OUT_WORDS)) u_form (.*);
  end else begin : gen_bad_slices
    $error("pqg_xof: SLICES must be 8, 16 or 64");
  end
endmodule
