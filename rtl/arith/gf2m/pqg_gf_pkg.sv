// SPDX-License-Identifier: Apache-2.0
// GF(16) and GF(256) in each encoding that the multivariate schemes use. These functions make constants;
// pqg_gf_scale and pqg_gf_inverse are the hardware.
//   ENCODING 0  x^4+x+1, or x^8+x^6+x^3+x^2+1 (Ferozpuri and Gaj)
//   ENCODING 1  Rainbow's tower of quadratic extensions
//   ENCODING 2  x^4+x+1, or x^8+x^4+x^3+x+1 (UOV and AES)
package pqg_gf_pkg;
  typedef enum int {Paper = 0, Tower = 1, Aes = 2} encoding_e;

  function automatic logic [1:0] tower_2(logic [1:0] a, logic [1:0] b);
    return {(a[1] & b[0]) ^ (a[0] & b[1]) ^ (a[1] & b[1]), (a[0] & b[0]) ^ (a[1] & b[1])};
  endfunction

  function automatic logic [3:0] tower_4(logic [3:0] a, logic [3:0] b);
    logic [1:0] low = tower_2(a[1:0], b[1:0]);
    return {tower_2(a[3:2] ^ a[1:0], b[3:2] ^ b[1:0]) ^ low, tower_2(tower_2(a[3:2], b[3:2]), 2'h2) ^ low};
  endfunction

  // GF(16) is the subfield of the bytes below 0x10, so this serves both sizes.
  function automatic logic [7:0] tower_8(logic [7:0] a, logic [7:0] b);
    logic [3:0] low = tower_4(a[3:0], b[3:0]);
    return {tower_4(a[7:4] ^ a[3:0], b[7:4] ^ b[3:0]) ^ low, tower_4(tower_4(a[7:4], b[7:4]), 4'h8) ^ low};
  endfunction

  function automatic logic [7:0] multiply(int bits, int encoding, logic [7:0] a, logic [7:0] b);
    logic [7:0] modulus = bits == 4 ? 8'h13 : encoding == Paper ? 8'h4D : 8'h1B;
    logic [7:0] product = '0;
    if (encoding == Tower) return tower_8(a, b);
    for (int k = bits - 1; k >= 0; k--) begin
      product = (product << 1) ^ (product[bits-1] ? modulus : 8'd0) ^ (b[k] ? a : 8'd0);
    end
    return product;
  endfunction

  // a^(2^bits - 2), which takes zero to zero.
  function automatic logic [7:0] invert(int bits, int encoding, logic [7:0] a);
    logic [7:0] square = a, power = 8'd1;
    for (int k = 1; k < bits; k++) begin
      square = multiply(bits, encoding, square, square);
      power  = multiply(bits, encoding, power, square);
    end
    return power;
  endfunction

  // Entry i holds basis element i times each basis element, `bits` apart.
  function automatic logic [7:0][63:0] basis_products(int bits, int encoding);
    logic [7:0][63:0] products = '0;
    for (int i = 0; i < bits; i++) begin
      for (int k = 0; k < bits; k++) begin
        products[i] = products[i] | 64'(multiply(bits, encoding, 8'd1 << i, 8'd1 << k)) << (bits * k);
      end
    end
    return products;
  endfunction
endpackage
