// SPDX-License-Identifier: Apache-2.0
// Arithmetic on sizes, for parameters and port widths.
package pqg_size_pkg;
  // Bits that index `count` things; at least one, so that a port never vanishes.
  function automatic int index_bits(int count);
    return count > 1 ? $clog2(count) : 1;
  endfunction

  function automatic int ceil_div(int dividend, int divisor);
    return (dividend + divisor - 1) / divisor;
  endfunction

  function automatic int max(int a, int b);
    return a > b ? a : b;
  endfunction

  function automatic int min(int a, int b);
    return a < b ? a : b;
  endfunction
endpackage
