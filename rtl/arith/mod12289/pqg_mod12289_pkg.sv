// SPDX-License-Identifier: Apache-2.0
// Arithmetic modulo Falcon's q.
package pqg_mod12289_pkg;
  localparam int Q = 12289;  // 3 * 2^12 + 1

  typedef logic [13:0] residue_t;

  // For constants: base^exponent mod Q, with 0 <= base < Q and 0 <= exponent < 2^14.
  function automatic int power(int base, int exponent);
    int result = 1;
    for (int b = 13; b >= 0; b--) begin
      result = result * result % Q;
      if (exponent[b]) result = result * base % Q;
    end
    return result;
  endfunction

  function automatic int inverse(int value);
    return power(value % Q, Q - 2);
  endfunction

  // A root of x^n + 1, for n a power of two up to 1024. The order of 7 is 2048.
  function automatic int root(int n);
    return power(7, 1024 / n);
  endfunction

  // The residue of a two's-complement value in -Q..Q-1. Q has three set bits, so this is just a carry chain.
  function automatic residue_t from_signed(logic [14:0] value);
    return value[13:0] + (value[14] ? 14'(Q) : 14'd0);
  endfunction
endpackage
