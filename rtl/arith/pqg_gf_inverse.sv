// SPDX-License-Identifier: Apache-2.0
// The inverse of an element of GF(2^BITS), from a table in logic. Zero gives zero.
// Timing: combinational.
module pqg_gf_inverse #(
  parameter int BITS     = 8,
  parameter int ENCODING = 0  // see pqg_gf_pkg
) (
  input  logic [BITS-1:0] element_i,
  output logic [BITS-1:0] inverse_o
);
  logic [2**BITS-1:0][BITS-1:0] inverses;

  for (genvar a = 0; a < 2 ** BITS; a++) begin : gen_entry
    localparam logic [BITS-1:0] Inverse = BITS'(pqg_gf_pkg::invert(BITS, ENCODING, 8'(a)));
    assign inverses[a] = Inverse;
  end

  assign inverse_o = inverses[element_i];
endmodule
