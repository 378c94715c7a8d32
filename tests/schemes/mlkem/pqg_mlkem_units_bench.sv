// SPDX-License-Identifier: Apache-2.0
// ML-KEM's small units side by side. Each beat in is one cycle of all their inputs, and the beat out shows their
// outputs in that cycle. There are samplers for 2, 4 and 8 lanes, and butterflies without and with a DSP block.
module pqg_mlkem_units_bench (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic             in_valid_i,
  output logic             in_ready_o,
  input  logic [3:0]       in_bits_i,
  input  logic [11:0]      in_field_i,
  input  logic [11:0]      in_x_i,
  input  logic [11:0]      in_y_i,
  input  logic [11:0]      in_w_i,
  input  logic [11:0]      in_a_i,
  input  logic [11:0]      in_b_i,
  input  logic             in_inverse_i,
  input  logic             in_adds_i,
  input  logic             in_sums_i,
  input  logic [24:0]      in_common_i,
  input  logic [6:0]       in_pair_i,
  input  logic [2:0]       in_samples_i,
  input  logic [47:0]      in_candidates_i,
  output logic             out_valid_o,
  input  logic             out_ready_i,
  output logic [11:0]      out_compressed_o,
  output logic [11:0]      out_expanded_o,
  output logic [11:0]      out_twisted_o,
  output logic [1:0][11:0] out_both_twisted_o,  // by the roots of the pair and its neighbour, the even one lowest
  output logic [1:0][24:0] out_product_o,
  output logic [1:0][11:0] out_top_o,
  output logic [1:0][11:0] out_bottom_o,
  output logic [2:0][47:0] out_kept_o,  // the half of a row that has just been completed
  output logic [2:0]       out_keeps_o,
  output logic [2:0]       out_full_o
);
  logic [7:1] inverse_q;

  assign out_valid_o = in_valid_i;
  assign in_ready_o  = out_ready_i;

  always_ff @(posedge clk_i) inverse_q <= {inverse_q[6:1], in_inverse_i};

  pqg_mlkem_compress u_compress (.bits_i(in_bits_i), .coeff_i(in_x_i), .field_o(out_compressed_o));
  pqg_mlkem_expand u_expand (.clk_i, .valid_i(in_valid_i), .field_i(in_field_i), .coeff_o(out_expanded_o));
  pqg_mlkem_twist u_twist (
    .clk_i, .clear_i, .index_i(in_pair_i), .even_i(in_y_i), .odd_i(in_x_i), .product_o(out_twisted_o)
  );

  pqg_mlkem_twist #(.PAIRS(2)) u_twists (
    .clk_i, .clear_i, .index_i(in_pair_i[6:1]), .even_i({2{in_y_i}}), .odd_i({2{in_x_i}}),
    .product_o(out_both_twisted_o)
  );

  for (genvar d = 0; d < 2; d++) begin : gen_butterfly
    pqg_mlkem_butterfly #(.USE_DSP(d == 1)) u_butterfly (
      .clk_i, .clear_i, .inverse_i({inverse_q, in_inverse_i}), .x_i(in_x_i), .y_i(in_y_i), .w_i(in_w_i),
      .sums_i(in_sums_i), .common_i(in_common_i), .product_o(out_product_o[d]),
      .adds_i(in_adds_i), .a_i(in_a_i), .b_i(in_b_i), .erases_i(1'b0), .top_o(out_top_o[d]),
      .bottom_o(out_bottom_o[d])
    );
  end

  for (genvar s = 0; s < 3; s++) begin : gen_sampler
    logic [(12<<s)-1:0] half;
    logic [1:0]         half_valid;

    assign out_keeps_o[s] = half_valid != '0;
    assign out_kept_o[s]  = 48'(half);

    pqg_mlkem_sampler #(.LANES(2 << s)) u_sampler (
      .clk_i, .clear_i, .valid_i(in_valid_i && in_samples_i[s]), .candidates_i(in_candidates_i[(12<<s)-1:0]),
      .half_o(half), .half_valid_o(half_valid), .full_o(out_full_o[s])
    );
  end
endmodule
