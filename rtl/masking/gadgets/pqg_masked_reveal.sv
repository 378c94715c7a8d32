// SPDX-License-Identifier: Apache-2.0
// The one place where shares join. Each goes to a register of its own, which is zero unless it is opened, and the two
// are combined behind those registers. So nothing that passes x_i at other times reaches value_o, even as a glitch.
// Both shares show, so they must be reduced, and their sharing must not depend on any other secret.
// Timing: latency 1.
// Secrets: with open_i low it is zero after a cycle.
(* masking = "reveal" *)
module pqg_masked_reveal #(
  parameter int WIDTH   = 12,
  parameter int MODULUS = 0    // 0 for Boolean shares
) (
  input  logic       clk_i,
  input  logic [1:0] open_i,  // by share; against faults, from two copies of the control
  (* masking = "shares", modulus = MODULUS *) input logic [1:0][WIDTH-1:0] x_i,
  (* masking = "opened" *)   output logic             valid_o,
  (* masking = "revealed" *) output logic [WIDTH-1:0] value_o
);
  if (MODULUS != 0 && $clog2(MODULUS) != WIDTH) begin : gen_bad_modulus
    $error("pqg_masked_reveal: WIDTH must be that of a value modulo MODULUS");
  end

  logic [1:0][WIDTH-1:0] x_q;

  (* keep *) always_ff @(posedge clk_i) begin
    for (int i = 0; i < 2; i++) x_q[i] <= open_i[i] ? x_i[i] : '0;
    valid_o <= &open_i;
  end

  if (MODULUS == 0) begin : gen_boolean
    assign value_o = x_q[0] ^ x_q[1];
  end else begin : gen_arithmetic
    pqg_mod_add #(.MODULUS(MODULUS)) u_sum (.a_i(x_q[0]), .b_i(x_q[1]), .sum_o(value_o));
  end
endmodule
