// SPDX-License-Identifier: Apache-2.0
// Sizes that pqg_spm shares with the core built on it.
package pqg_spm_pkg;
  // A lane of the filter costs about a quarter of a sparse term's, so a setting keeps roughly its logic.
  function automatic int filter_lanes(int n, int positions, int coeffs);
    return pqg_size_pkg::min(4 * positions * coeffs, n / 2);
  endfunction
endpackage
