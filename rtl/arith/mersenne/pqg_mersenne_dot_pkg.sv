// SPDX-License-Identifier: Apache-2.0
// What the callers of pqg_mersenne_dot need to know of its timing.
package pqg_mersenne_dot_pkg;
  // A register for the inputs, a stage for every two of the adders, and the last carry. DSP blocks need a stage a term.
  function automatic int latency(int w, int terms);
    return pqg_size_pkg::max(w * terms / 4 + 2, terms + 3);
  endfunction
endpackage
