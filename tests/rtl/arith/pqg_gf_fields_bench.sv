// SPDX-License-Identifier: Apache-2.0
// The multiplier and the inverse table of every field. Output 3 * (BITS == 8) + ENCODING has one byte for each.
module pqg_gf_fields_bench (
  input  logic        clk_i,
  input  logic [7:0]  in_a_i,
  input  logic [7:0]  in_b_i,
  input  logic        in_valid_i,
  output logic        in_ready_o,
  output logic [47:0] out_products_o,
  output logic [47:0] out_inverses_o,
  output logic        out_valid_o,
  input  logic        out_ready_i
);
  assign in_ready_o  = out_ready_i;
  assign out_valid_o = in_valid_i;

  for (genvar f = 0; f < 6; f++) begin : gen_field
    localparam int Bits = f < 3 ? 4 : 8;
    logic [Bits-1:0] product, inverse;
    pqg_gf_scale #(.BITS(Bits), .ENCODING(f % 3)) u_scale (
      .scalar_i(in_a_i[Bits-1:0]), .vector_i(in_b_i[Bits-1:0]), .product_o(product)
    );
    pqg_gf_inverse #(.BITS(Bits), .ENCODING(f % 3)) u_inverse (.element_i(in_a_i[Bits-1:0]), .inverse_o(inverse));
    assign out_products_o[8*f+:8] = 8'(product);
    assign out_inverses_o[8*f+:8] = 8'(inverse);
  end
endmodule
