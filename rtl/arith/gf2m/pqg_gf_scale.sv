// SPDX-License-Identifier: Apache-2.0
// A vector times a scalar over GF(2^BITS). The scalar's products with the basis are formed once, which leaves
// each bit of the result BITS AND terms and no reduction, in any encoding.
// Vectors are bit planes: vector_i[k][j] is bit k of element j. A simulator then works on whole words.
// Timing: combinational.
module pqg_gf_scale #(
  parameter int BITS     = 8,
  parameter int ENCODING = 0,  // see pqg_gf_pkg
  parameter int LENGTH   = 1
) (
  input  logic [BITS-1:0]             scalar_i,
  input  logic [BITS-1:0][LENGTH-1:0] vector_i,
  output logic [BITS-1:0][LENGTH-1:0] product_o
);
  localparam logic [7:0][63:0] Basis = pqg_gf_pkg::basis_products(BITS, ENCODING);

  logic [BITS-1:0][BITS-1:0] multiples;

  always_comb begin
    multiples = '0;
    for (int i = 0; i < BITS; i++) multiples ^= Basis[i][BITS*BITS-1:0] & {(BITS * BITS){scalar_i[i]}};
  end

  for (genvar b = 0; b < BITS; b++) begin : gen_plane
    logic [LENGTH-1:0] term[BITS];
    for (genvar k = 0; k < BITS; k++) begin : gen_term
      assign term[k] = vector_i[k] & {LENGTH{multiples[k][b]}};
    end

`ifdef PQG_LUT4
    // Two terms fill a four-input LUT.
    (* keep *) logic [BITS/2-1:0][LENGTH-1:0] pairs;
    for (genvar k = 0; k < BITS / 2; k++) begin : gen_pair
      assign pairs[k] = term[2*k] ^ term[2*k+1];
    end
    always_comb begin
      product_o[b] = '0;
      for (int k = 0; k < BITS / 2; k++) product_o[b] ^= pairs[k];
    end
`else
    // Three terms fill a six-input LUT. Left to itself, Yosys regroups them and needs a third more LUTs.
    (* keep *) logic [LENGTH-1:0] low, plane;
    assign low          = term[0] ^ term[1] ^ term[2];
    assign product_o[b] = plane;
    if (BITS == 4) begin : gen_four
      assign plane = low ^ term[3];
    end else begin : gen_eight
      (* keep *) logic [LENGTH-1:0] middle;
      assign middle = term[3] ^ term[4] ^ term[5];
      assign plane  = (low ^ middle) ^ (term[6] ^ term[7]);
    end
`endif
  end
endmodule
