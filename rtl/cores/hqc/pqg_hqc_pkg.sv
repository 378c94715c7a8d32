// SPDX-License-Identifier: Apache-2.0
// HQC, version 5.1: all that a later version may change. `level` is 1, 3 or 5.
package pqg_hqc_pkg;
  function automatic int by_level(int level, int first, int third, int fifth);
    return level == 1 ? first : level == 3 ? third : fifth;
  endfunction

  // ---- The parameter sets

  // n, the bits of a vector.
  function automatic int vector_bits(int level);
    return by_level(level, 17669, 35851, 57637);
  endfunction

  // w, of the key's x and y.
  function automatic int key_weight(int level);
    return by_level(level, 67, 101, 132);
  endfunction

  // wr, of an encryption's r1, r2 and e.
  function automatic int noise_weight(int level);
    return by_level(level, 76, 114, 150);
  endfunction

  // k.
  function automatic int message_bytes(int level);
    return by_level(level, 16, 24, 32);
  endfunction

  // δ, the wrong bytes that the Reed-Solomon code corrects.
  function automatic int correctable(int level);
    return by_level(level, 15, 16, 29);
  endfunction

  // How often a Reed-Muller codeword is repeated.
  function automatic int copies(int level);
    return by_level(level, 3, 5, 5);
  endfunction

  localparam int SeedBytes = 32;  // also of a digest and a shared secret
  localparam int SaltBytes = 16;

  // ---- What follows from them

  // n1, the bytes of a Reed-Solomon codeword.
  function automatic int symbols(int level);
    return message_bytes(level) + 2 * correctable(level);
  endfunction

  function automatic int position_bits(int level);
    return $clog2(vector_bits(level));
  endfunction

  // Bits that index the positions of one sparse vector.
  function automatic int list_bits(int level);
    return $clog2(noise_weight(level) + 1);
  endfunction

  function automatic int vector_bytes(int level);
    return pqg_size_pkg::ceil_div(vector_bits(level), 8);
  endfunction

  // 64-bit words of a vector, and of one that is cut to the length of the code.
  function automatic int vector_words(int level);
    return pqg_size_pkg::ceil_div(vector_bits(level), 64);
  endfunction

  function automatic int code_words(int level);
    return symbols(level) * copies(level) * 2;
  endfunction

  // Bytes in a vector's last word. In a ciphertext, v and the salt are off the word grid by as many.
  function automatic int odd_bytes(int level);
    return vector_bytes(level) % 8;
  endfunction

  // ---- The hashes

  typedef enum logic [2:0] {HashXof, HashSeed, HashG, HashI, HashH, HashJ} hash_e;

  // What follows a hash's input: its domain byte, if it has one, and the suffix of FIPS 202.
  function automatic logic [15:0] trailer(int level, hash_e hash);
    case (hash)
      HashSeed: return {pqg_xof_pkg::ShakeSuffix, 8'(message_bytes(level))};
      HashG: return {pqg_xof_pkg::Sha3Suffix, 8'd0};
      HashH: return {pqg_xof_pkg::Sha3Suffix, 8'd1};
      HashI: return {pqg_xof_pkg::Sha3Suffix, 8'd2};
      HashJ: return {pqg_xof_pkg::Sha3Suffix, 8'd3};
      default: return 16'(pqg_xof_pkg::ShakeSuffix);
    endcase
  endfunction

  // ---- The codes

  localparam int         Field = pqg_gf_pkg::Aes;
  localparam logic [7:0] Alpha = 8'h03;

  // Bit j of a Reed-Muller codeword belongs to the point j XOR this.
  localparam int BitOrder = 7;

  function automatic logic [7:0] times(logic [7:0] a, logic [7:0] b);
    return pqg_gf_pkg::multiply(8, Field, a, b);
  endfunction

  function automatic logic [7:0] alpha_to(int exponent);
    logic [7:0] power = 8'd1;
    for (int i = 0; i < exponent; i++) power = times(power, Alpha);
    return power;
  endfunction

  // Squaring is linear, so these are all of it.
  function automatic logic [7:0][7:0] basis_squares();
    logic [7:0][7:0] squares;
    for (int i = 0; i < 8; i++) squares[i] = times(8'd1 << i, 8'd1 << i);
    return squares;
  endfunction

  // The Reed-Solomon generator (x + α)(x + α²)...(x + α^2δ), from its constant term.
  function automatic logic [63:0][7:0] generator(int level);
    logic [63:0][7:0] g = 512'd1;
    logic [7:0] root = 8'd1;
    for (int degree = 1; degree <= 2 * correctable(level); degree++) begin
      root = times(root, Alpha);
      for (int j = degree; j > 0; j--) g[j] = times(g[j], root) ^ g[j-1];
      g[0] = times(g[0], root);
    end
    return g;
  endfunction
endpackage
