// SPDX-License-Identifier: Apache-2.0
// The latencies of the masked gadgets, and the fresh bits that each takes in a cycle.
//
// A secret is two shares, [1:0][WIDTH-1:0], whose XOR it is, or their sum where a modulus is named. A public constant
// is added to share 0. These rules hold for every gadget, and `pqgates leakage` reads the `masking` attributes:
//   - It takes one input a cycle and never stalls. Feed it constants when idle, and reserve room for each result.
//   - Each fresh bit comes from pqg_mask_source, and has one user in one cycle.
//   - A loop through pqg_masked_and takes at least two cycles. With one, transitions leak.
//   - clear_i wipes it in one cycle. Tied low, it lets synthesis use shift-register cells, and constants flush it.
//   - `keep` on a procedure stops Yosys from merging its registers with others. Nothing may retime them.
package pqg_mask_pkg;
  /* verilator lint_off UNUSEDPARAM */  // no core uses every gadget
  localparam int BitLatency  = 3;
  localparam int LiftLatency = 1 + BitLatency;
  localparam int WordLatency = 3;

  localparam int CompressWidth   = 24;  // of its sum
  localparam int CompressLatency = CompressWidth;
  localparam int CompressFresh   = 2 * (CompressWidth - 1);

  localparam int NoiseFresh = 4;  // besides a value modulo Q

  localparam int NibbleLatency = 3;
  localparam int NibbleFresh   = 2 * (2 ** 4 - 1 - 4);  // an And for each set of two bits or more
  localparam int FieldLatency  = WordLatency + LiftLatency + 1;

  localparam int HighBitsLatency = 4 + 24 + BitLatency;  // the division, a Wrap of 23 bits, and a Bit

  localparam int SeedWords = 3;  // of 64 bits, for each generator of pqg_mask_source
  /* verilator lint_on UNUSEDPARAM */

  function automatic int residue(longint value, int modulus);
    return int'((value % longint'(modulus) + longint'(modulus)) % longint'(modulus));
  endfunction

  function automatic int add_fresh(int width);
    return 2 * (width - 1);
  endfunction

  function automatic int equal_fresh(int width);
    return 2 * (width + 1);
  endfunction

  // An input register, the tree, the loop and the last And.
  function automatic int equal_latency(int width);
    return 1 + $clog2(width) + 2;
  endfunction

  function automatic int noise_latency(int eta);
    return 2 * eta * BitLatency + LiftLatency + BitLatency;
  endfunction

  function automatic int wrap_fresh(int modulus);
    return add_fresh($clog2(modulus) + 1);
  endfunction

  function automatic int wrap_latency(int modulus);
    return $clog2(modulus) + 1;
  endfunction

  function automatic int bound_fresh(int modulus);
    return 2 * wrap_fresh(modulus) + equal_fresh(1);
  endfunction

  function automatic int bound_latency(int modulus);
    return 2 + wrap_latency(modulus) + equal_latency(1);
  endfunction

  // Of pqg_mask_uniform. Twenty bits more than the value has put the bias below 2^-20.
  function automatic int uniform_fresh(int modulus);
    return $clog2(modulus) + ((modulus & (modulus - 1)) == 0 ? 0 : 20);
  endfunction
endpackage
