// SPDX-License-Identifier: Apache-2.0
// The same secret in a new sharing modulo MODULUS. mask_i comes from pqg_mask_uniform, or for a power of two straight
// from pqg_mask_source.
// Timing: latency 1.
(* masking = "gadget" *)
module pqg_masked_refresh_mod #(
  parameter  int MODULUS = 3329,
  localparam int W       = $clog2(MODULUS)
) (
  input  logic                                                          clk_i,
  input  logic                                                          clear_i,
  (* masking = "shares", modulus = MODULUS *) input  logic [1:0][W-1:0] x_i,
  (* masking = "fresh", modulus = MODULUS *)  input  logic [W-1:0]      mask_i,
  (* masking = "shares", modulus = MODULUS *) output logic [1:0][W-1:0] y_o
);
  logic [1:0][W-1:0] moved;

  pqg_mod_add #(.MODULUS(MODULUS)) u_gain (.a_i(x_i[0]), .b_i(mask_i), .sum_o(moved[0]));
  pqg_mod_sub #(.MODULUS(MODULUS)) u_loss (.a_i(x_i[1]), .b_i(mask_i), .difference_o(moved[1]));

  (* keep *) always_ff @(posedge clk_i) y_o <= clear_i ? '0 : moved;
endmodule
