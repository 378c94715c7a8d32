// SPDX-License-Identifier: Apache-2.0
// The constants of SHA-512, as in FIPS 180-4. Those of SHA-256 are their top halves.
package pqg_sha2_pkg;
  // The first 64 bits of the fraction of a square or cube root, found one bit at a time. The root is below 8.
  function automatic logic [63:0] root_fraction(int radicand, int degree);
    logic [200:0] root = '0, trial, scaled = 201'(radicand) << (64 * degree);
    for (int place = 66; place >= 0; place--) begin
      trial = root | (201'd1 << place);
      if ((degree == 3 ? trial * trial * trial : trial * trial) <= scaled) root = trial;
    end
    return root[63:0];
  endfunction

  function automatic int prime_after(int number);
    int candidate = number + 1, divisor = 2;
    while (divisor * divisor <= candidate) begin
      if (candidate % divisor == 0) begin
        candidate++;
        divisor = 2;
      end else begin
        divisor++;
      end
    end
    return candidate;
  endfunction

  // Entry i belongs to the i-th prime.
  function automatic logic [79:0][63:0] prime_roots(int count, int degree);
    logic [79:0][63:0] fractions = '0;
    int prime = 1;
    for (int i = 0; i < count; i++) begin
      prime        = prime_after(prime);
      fractions[i] = root_fraction(prime, degree);
    end
    return fractions;
  endfunction

  // The eight words of `width` bits, the first one highest, in the low bits of the result.
  function automatic logic [511:0] initial_value(int width);
    logic [7:0][63:0] fractions = 512'(prime_roots(8, 2));
    logic [511:0] words = '0;
    for (int i = 0; i < 8; i++) words = (words << width) | (512'(fractions[i]) >> (64 - width));
    return words;
  endfunction
endpackage
