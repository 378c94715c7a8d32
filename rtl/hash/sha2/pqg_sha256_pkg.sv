// SPDX-License-Identifier: Apache-2.0
// The constants and functions of SHA-256, as in FIPS 180-4. Lists are in its order, so their first word is the highest.
package pqg_sha256_pkg;
  typedef logic [31:0] word_t;
  typedef word_t [7:0] state_t;

  localparam state_t InitialValue = {
    32'h6a09e667, 32'hbb67ae85, 32'h3c6ef372, 32'ha54ff53a, 32'h510e527f, 32'h9b05688c, 32'h1f83d9ab, 32'h5be0cd19
  };

  localparam word_t [63:0] RoundConstants = {
    32'h428a2f98, 32'h71374491, 32'hb5c0fbcf, 32'he9b5dba5, 32'h3956c25b, 32'h59f111f1, 32'h923f82a4, 32'hab1c5ed5,
    32'hd807aa98, 32'h12835b01, 32'h243185be, 32'h550c7dc3, 32'h72be5d74, 32'h80deb1fe, 32'h9bdc06a7, 32'hc19bf174,
    32'he49b69c1, 32'hefbe4786, 32'h0fc19dc6, 32'h240ca1cc, 32'h2de92c6f, 32'h4a7484aa, 32'h5cb0a9dc, 32'h76f988da,
    32'h983e5152, 32'ha831c66d, 32'hb00327c8, 32'hbf597fc7, 32'hc6e00bf3, 32'hd5a79147, 32'h06ca6351, 32'h14292967,
    32'h27b70a85, 32'h2e1b2138, 32'h4d2c6dfc, 32'h53380d13, 32'h650a7354, 32'h766a0abb, 32'h81c2c92e, 32'h92722c85,
    32'ha2bfe8a1, 32'ha81a664b, 32'hc24b8b70, 32'hc76c51a3, 32'hd192e819, 32'hd6990624, 32'hf40e3585, 32'h106aa070,
    32'h19a4c116, 32'h1e376c08, 32'h2748774c, 32'h34b0bcb5, 32'h391c0cb3, 32'h4ed8aa4a, 32'h5b9cca4f, 32'h682e6ff3,
    32'h748f82ee, 32'h78a5636f, 32'h84c87814, 32'h8cc70208, 32'h90befffa, 32'ha4506ceb, 32'hbef9a3f7, 32'hc67178f2
  };

  function automatic word_t swap_bytes(word_t x);
    return {x[7:0], x[15:8], x[23:16], x[31:24]};
  endfunction

  function automatic word_t rotate(word_t x, int places);
    return (x >> places) | (x << (32 - places));
  endfunction

  // The next word of the schedule, from those 2, 7, 15 and 16 places before it.
  function automatic word_t expand(word_t w2, word_t w7, word_t w15, word_t w16);
    return (rotate(w2, 17) ^ rotate(w2, 19) ^ (w2 >> 10)) + w7 + (rotate(w15, 7) ^ rotate(w15, 18) ^ (w15 >> 3)) + w16;
  endfunction

  // `addend` is h plus the round's constant and its word of the schedule.
  function automatic state_t one_round(word_t [7:1] state, word_t addend);
    word_t a, b, c, d, e, f, g, t1, not_t2;
    {a, b, c, d, e, f, g} = state;
    t1 = addend + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
    // Inverted, or Yosys joins it to the last sum, which puts a row of full adders behind t1.
    not_t2 = ~(rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) - ((a & b) ^ (a & c) ^ (b & c));
    return {t1 + ~not_t2, a, b, c, d + t1, e, f, g};
  endfunction
endpackage
