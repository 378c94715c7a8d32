// SPDX-License-Identifier: Apache-2.0
// One coefficient of a round's response, in two visits. It rounds only once, since the low part of w is enough:
//   - with c·s1 + 2048·c·s2, it gives z = y + c·s1 and e = low(w) - c·s2, which takes low(w)'s place;
//   - with c·t0, the hint is set if f = e + c·t0 is beyond ±γ2, or is -γ2 while w1 is not zero.
// Timing: z_o and e_o have latency 3 and the other outputs latency 4, whatever the values are.
//         low_i and w1_is_zero_i come two cycles after the other inputs.
// Secrets: zeros at the inputs wipe it in 4 cycles.
module pqg_mldsa_response
  import pqg_mldsa_pkg::*;
(
  input  logic               clk_i,
  input  set_t               set_i,
  input  logic               is_ct0_i,
  input  logic signed [19:0] product_i,
  input  logic [19:0]        y_i,  // as a field, γ1 - y
  input  logic signed [18:0] low_i,
  input  logic               w1_is_zero_i,
  output logic [19:0]        z_o,  // as a field
  output logic signed [18:0] e_o,
  output logic               w1_is_zero_o,
  output logic               z_is_large_o,
  output logic               e_is_large_o,
  output logic               ct0_is_large_o,
  output logic               hint_o
);
  localparam by_set_t ZCeiling    = 2 * Gamma1 - Beta;
  localparam by_set_t EBound      = Gamma2 - Beta;
  localparam by_set_t MinusEBound = by_set(-EBound[1], -EBound[2], -EBound[3]);
  localparam by_set_t MinusGamma2 = by_set(-Gamma2[1], -Gamma2[2], -Gamma2[3]);

  // |c·t0| ≤ 4096·τ, which reaches γ2 only in the first set.
  function automatic logic [3:0] ct0_can_be_large();
    for (int set = 0; set < 4; set++) ct0_can_be_large[set] = Tau[set] << (T0Bits - 1) >= Gamma2[set];
  endfunction

  localparam logic [3:0] Ct0CanBeLarge = ct0_can_be_large();

  // A name's number is the cycle in which it holds its value.
  logic [19:0]        y_1;
  logic signed [19:0] product_1, addend_2, sum_3, gamma2, minus_gamma2;
  logic signed [21:0] z_2;
  logic signed [8:0]  minus_cs2;
  logic               is_ct0_1, z_is_large_3, can_be_large;
  logic [3:2]         ct0_is_large_q;

  assign can_be_large = Ct0CanBeLarge[set_i];
  assign gamma2       = 20'(Gamma2[set_i]);
  assign minus_gamma2 = 20'(MinusGamma2[set_i]);
  assign minus_cs2    = ~product_1[19:11] + 9'(!product_1[10]);  // a negative c·s1 has borrowed one
  assign e_o          = sum_3[18:0];

  always_ff @(posedge clk_i) begin
    is_ct0_1  <= is_ct0_i;
    product_1 <= product_i;
    y_1       <= y_i;

    z_2      <= signed'(22'(y_1)) - 22'(signed'(product_1[10:0]));
    addend_2 <= is_ct0_1 ? product_1 : 20'(minus_cs2);
    ct0_is_large_q <= {ct0_is_large_q[2], can_be_large && (product_1 >= gamma2 || product_1 <= minus_gamma2)};

    z_o          <= z_2[19:0];
    z_is_large_3 <= z_2 <= signed'(22'(Beta[set_i])) || z_2 >= signed'(22'(ZCeiling[set_i]));
    sum_3        <= 20'(low_i) + addend_2;
    w1_is_zero_o <= w1_is_zero_i;

    z_is_large_o   <= z_is_large_3;
    ct0_is_large_o <= ct0_is_large_q[3];
    e_is_large_o   <= sum_3 >= signed'(20'(EBound[set_i])) || sum_3 <= signed'(20'(MinusEBound[set_i]));
    hint_o         <= sum_3 > gamma2 || signed'({sum_3, w1_is_zero_o}) <= signed'({minus_gamma2, 1'b0});
  end
endmodule
