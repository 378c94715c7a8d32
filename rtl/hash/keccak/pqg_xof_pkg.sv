// SPDX-License-Identifier: Apache-2.0
// What a core asks of pqg_xof: FIPS 202's functions by their rates and suffixes, and how much output a hash needs.
package pqg_xof_pkg;
  typedef logic [4:0]  rate_t;   // 64-bit words in a block
  typedef logic [31:0] rates_t;  // bit r is set if rate r is offered

  typedef struct packed {
    rate_t      rate;
    logic [2:0] blocks;  // of output that the hash is planned to need, or Endless
  } request_t;

  /* verilator lint_off UNUSEDPARAM */  // no core uses every function
  // A rate is the state's 25 words less twice the security strength.
  localparam rate_t Shake128 = rate_t'(25 - 2 * 128 / 64);
  localparam rate_t Shake256 = rate_t'(25 - 2 * 256 / 64);  // also SHA3-256
  localparam rate_t Sha3_512 = rate_t'(25 - 2 * 512 / 64);

  // The byte that follows the input: the function's domain bits, and the first bit of the padding.
  localparam logic [7:0] ShakeSuffix = 8'b1_1111;
  localparam logic [7:0] Sha3Suffix  = 8'b1_10;

  localparam logic [2:0] Endless = 3'd0;
  /* verilator lint_on UNUSEDPARAM */

  // OR these together for RATES.
  function automatic rates_t offer(rate_t rate);
    return rates_t'(1) << rate;
  endfunction
endpackage
