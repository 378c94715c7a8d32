// SPDX-License-Identifier: Apache-2.0
// Whether reduced shares modulo MODULUS add up to MODULUS or more, as a bit in Boolean shares.
// That is the carry out of their sum, once share 0 has gained 2^W - MODULUS.
// Timing: latency pqg_mask_pkg::wrap_latency.
module pqg_masked_wrap #(
  parameter  int MODULUS = 8380417,
  localparam int W       = $clog2(MODULUS),
  localparam int Fresh   = pqg_mask_pkg::wrap_fresh(MODULUS)
) (
  input  logic                                                         clk_i,
  input  logic                                                         clear_i,
  (* masking = "shares", modulus = MODULUS *) input logic [1:0][W-1:0] x_i,
  (* masking = "fresh" *)  input  logic [Fresh-1:0]                    fresh_i,
  (* masking = "shares" *) output logic [1:0]                          wrap_o
);
  pqg_masked_add #(.WIDTH(W + 1), .KEPT(1)) u_add (
    .clk_i, .clear_i, .x_i({1'b0, x_i[1], 1'b0, x_i[0] - W'(MODULUS)}), .fresh_i, .sum_o(wrap_o)
  );
endmodule
