// SPDX-License-Identifier: Apache-2.0
// The same secret in a new Boolean sharing. With share 1 tied to zero, it shares a plain value.
// Timing: latency 1.
(* masking = "gadget" *)
module pqg_masked_refresh #(
  parameter int WIDTH = 64
) (
  input  logic                                           clk_i,
  input  logic                                           clear_i,
  (* masking = "shares" *) input  logic [1:0][WIDTH-1:0] x_i,
  (* masking = "fresh" *)  input  logic [WIDTH-1:0]      fresh_i,
  (* masking = "shares" *) output logic [1:0][WIDTH-1:0] y_o
);
  (* keep *) always_ff @(posedge clk_i) y_o <= clear_i ? '0 : x_i ^ {2{fresh_i}};
endmodule
