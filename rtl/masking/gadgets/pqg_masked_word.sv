// SPDX-License-Identifier: Apache-2.0
// From Boolean shares of BITS bits to shares modulo 2^(BITS + 1), which pqg_masked_lift takes. After Goubin:
// (u ^ g) - g is affine in g, so its value at share 1 follows from those at a fresh γ and at share 1 ^ γ.
// The input is refreshed first, by f, since share 1 of the result would otherwise be that of the input.
// Timing: latency pqg_mask_pkg::WordLatency.
(* masking = "gadget" *)
module pqg_masked_word #(
  parameter  int BITS = 4,
  localparam int W    = BITS + 1
) (
  input  logic                                                               clk_i,
  input  logic                                                               clear_i,
  (* masking = "shares" *)                   input  logic [1:0][BITS-1:0] x_i,
  (* masking = "fresh" *)                    input  logic [2*W-1:0]       fresh_i,
  (* masking = "shares", modulus = 2 ** W *) output logic [1:0][W-1:0]    y_o
);
  logic [W-1:0]      f, gamma, u_q, gamma_q, blinded_q, at_gamma_q, at_blinded_q;
  logic [2:1][W-1:0] x1_q;  // by stage

  assign {gamma, f} = fresh_i;

  (* keep *) always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {u_q, gamma_q, blinded_q, x1_q, at_gamma_q, at_blinded_q, y_o} <= '0;
    end else begin
      u_q          <= W'(x_i[0]) ^ f;
      gamma_q      <= gamma;
      blinded_q    <= W'(x_i[1]) ^ f ^ gamma;
      x1_q         <= {x1_q[1], W'(x_i[1]) ^ f};
      at_gamma_q   <= u_q ^ ((u_q ^ gamma_q) - gamma_q);
      at_blinded_q <= (u_q ^ blinded_q) - blinded_q;
      y_o          <= {x1_q[2], at_gamma_q ^ at_blinded_q};
    end
  end
endmodule
