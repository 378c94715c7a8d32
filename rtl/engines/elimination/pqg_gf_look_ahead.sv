// SPDX-License-Identifier: Apache-2.0
// The leading entries that a step of pqg_gf_array will leave, a cycle before its cells have them. The search for the
// next pivot then waits for one column of multipliers, and not for the whole matrix.
// Timing: combinational.
module pqg_gf_look_ahead #(
  parameter int BITS     = 8,
  parameter int ENCODING = 0,
  parameter int SIZE     = 4
) (
  input  logic [SIZE-1:0][BITS-1:0] seconds_i,  // column 1
  input  logic [SIZE-1:0]           chosen_i,   // the pivot row, one-hot
  input  logic [SIZE-1:0][BITS-1:0] scalars_i,  // how many times each row adds it
  output logic [SIZE-1:0][BITS-1:0] leads_o
);
  logic [BITS-1:0]           pivots_second;
  logic [BITS-1:0][SIZE-1:0] scalar_planes, product_planes;
  logic [SIZE-1:0][BITS-1:0] products;

  always_comb begin
    pivots_second = '0;
    for (int r = 0; r < SIZE; r++) pivots_second |= seconds_i[r] & {BITS{chosen_i[r]}};
  end

  pqg_transpose #(.ROWS(SIZE), .COLUMNS(BITS)) u_scalars (.bits_i(scalars_i), .bits_o(scalar_planes));
  pqg_gf_scale #(.BITS(BITS), .ENCODING(ENCODING), .LENGTH(SIZE)) u_cells (
    .scalar_i(pivots_second), .vector_i(scalar_planes), .product_o(product_planes)
  );
  pqg_transpose #(.ROWS(BITS), .COLUMNS(SIZE)) u_products (.bits_i(product_planes), .bits_o(products));

  assign leads_o = seconds_i ^ products;
endmodule
