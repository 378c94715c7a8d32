// SPDX-License-Identifier: Apache-2.0
// What the parts of pqg_ntt share.
package pqg_ntt_pkg;
  // The passes over a polynomial, in the order of a product.
  typedef enum logic [2:0] {PassLoad, PassForward, PassPointwise, PassInverse, PassUnload} pass_e;

  // Coefficients in one beat of pqg_ntt's streams.
  function automatic int beat_length(int lanes);
    return pqg_size_pkg::min(lanes, 4);
  endfunction

  // pqg_ntt_butterfly's reducer multiplies by -9. Twiddles are stored divided by it.
  function automatic int reducer_factor();
    return pqg_mod12289_pkg::Q - 9;
  endfunction

  // Cycles from a butterfly's operands to its results.
  function automatic int butterfly_latency(bit use_dsp);
    return 7 + pqg_int_pkg::mul_latency(14, use_dsp);
  endfunction

  // Both operands are multiplied by this K as they are loaded. The two loads and the pointwise pass each bring
  // a factor 9 and the inverse transform a factor n, so the product is exact if K^2 = 1 / (9^3 n).
  function automatic int load_scale(int n);
    int root_of_2 = pqg_mod12289_pkg::root(4) + pqg_mod12289_pkg::inverse(pqg_mod12289_pkg::root(4));
    return pqg_mod12289_pkg::inverse(27 * pqg_mod12289_pkg::power(root_of_2 % pqg_mod12289_pkg::Q, $clog2(n)));
  endfunction
endpackage
