// SPDX-License-Identifier: Apache-2.0
// y = x + weight * b, for x in shares modulo MODULUS and a bit b in Boolean shares. The weight is WEIGHT, times SCALE
// while scaled_i is high. The sharing of x must be uniform, and one fresh mask serves a whole chain of these.
// Share 0 gains weight * b[0] between two reflections that b[1] asks for, which turn the gain into a loss, and
// share 1 gains weight * b[1]. Together that is weight * (b[0] ^ b[1]).
// Timing: latency pqg_mask_pkg::BitLatency.
(* masking = "gadget" *)
module pqg_masked_bit #(
  parameter  int MODULUS = 3329,
  parameter  int WEIGHT  = 1,
  parameter  int SCALE   = 1,
  localparam int W       = $clog2(MODULUS)
) (
  input  logic                                                                     clk_i,
  input  logic                                                                     clear_i,
  input  logic                                                                     scaled_i,
  (* masking = "shares", modulus = MODULUS, uniform *) input  logic [1:0][W-1:0] x_i,
  (* masking = "shares" *)                             input  logic [1:0]        b_i,
  (* masking = "shares", modulus = MODULUS *)          output logic [1:0][W-1:0] y_o
);
  localparam logic [1:0][W-1:0] MinusWeight = {
    W'(pqg_mask_pkg::residue(-longint'(WEIGHT) * longint'(SCALE), MODULUS)),
    W'(pqg_mask_pkg::residue(-longint'(WEIGHT), MODULUS))
  };

  // MODULUS - 1 - value, if asked for.
  function automatic logic [W-1:0] reflected(logic [W-1:0] value, logic reflect);
    return (value ^ {W{reflect}}) + (reflect ? W'(MODULUS) : '0);
  endfunction

  logic [2:1][W-1:0] x0_q, x1_q;  // by stage
  logic [2:1]        b1_q, scaled_q;
  logic              b0_q;
  logic [1:0][W-1:0] gained;

  pqg_mod_sub #(.MODULUS(MODULUS)) u_gain0 (
    .a_i(x0_q[1]), .b_i(b0_q ? MinusWeight[scaled_q[1]] : '0), .difference_o(gained[0])
  );
  pqg_mod_sub #(.MODULUS(MODULUS)) u_gain1 (
    .a_i(x1_q[2]), .b_i(b1_q[2] ? MinusWeight[scaled_q[2]] : '0), .difference_o(gained[1])
  );

  always_ff @(posedge clk_i) scaled_q <= clear_i ? '0 : {scaled_q[1], scaled_i};

  (* keep *) always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {x0_q, x1_q, b0_q, b1_q, y_o} <= '0;
    end else begin
      x0_q <= {gained[0], reflected(x_i[0], b_i[1])};
      x1_q <= {x1_q[1], x_i[1]};
      b0_q <= b_i[0];
      b1_q <= {b1_q[1], b_i[1]};
      y_o  <= {gained[1], reflected(x0_q[2], b1_q[2])};
    end
  end
endmodule
