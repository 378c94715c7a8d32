// SPDX-License-Identifier: Apache-2.0
// offset_i - x in shares modulo MODULUS, from Boolean shares of a field x: ML-DSA's y, and its small coefficients.
// Lift takes 2^BITS - 1 from what it is given, so from the inverse of x it makes -x. A narrower x has zeros on top.
// Timing: latency pqg_mask_pkg::FieldLatency.
module pqg_masked_field #(
  parameter  int BITS    = 20,
  parameter  int MODULUS = 8380417,
  localparam int W       = $clog2(MODULUS)
) (
  input  logic                                                          clk_i,
  input  logic                                                          clear_i,
  input  logic [BITS-1:0]                                               offset_i,
  (* masking = "shares" *)                    input  logic [1:0][BITS-1:0] x_i,
  (* masking = "fresh" *)                     input  logic [2*BITS+1:0] fresh_i,
  (* masking = "fresh", modulus = MODULUS *)  input  logic [W-1:0]      mask_i,
  (* masking = "shares", modulus = MODULUS *) output logic [1:0][W-1:0] y_o
);
  logic [1:0][BITS:0] word;
  logic [1:0][W-1:0]  negative;
  logic [BITS-1:0]    offset;
  logic [W-1:0]       minus_offset_q, moved;

  pqg_masked_word #(.BITS(BITS)) u_word (.clk_i, .clear_i, .x_i({x_i[1], ~x_i[0]}), .fresh_i, .y_o(word));

  pqg_masked_lift #(.BITS(BITS), .MODULUS(MODULUS), .OFFSET(1 - (1 << BITS))) u_lift (
    .clk_i, .clear_i, .scaled_i(1'b0), .x_i(word), .mask_i, .y_o(negative)
  );

  pqg_masked_delay #(.WIDTH(BITS), .CYCLES(pqg_mask_pkg::FieldLatency - 2)) u_offset (
    .clk_i, .clear_i, .data_i(offset_i), .data_o(offset)
  );

  always_ff @(posedge clk_i) minus_offset_q <= clear_i ? '0 : W'(MODULUS) - W'(offset);

  pqg_mod_sub #(.MODULUS(MODULUS)) u_move (.a_i(negative[0]), .b_i(minus_offset_q), .difference_o(moved));

  (* keep *) always_ff @(posedge clk_i) y_o <= clear_i ? '0 : {negative[1], moved};
endmodule
