// SPDX-License-Identifier: Apache-2.0
// One butterfly modulo 12289. With z = -9 * twiddle, the pass decides what it computes:
//   PassForward    top = u + v z    bottom = u - v z
//   PassInverse    top = u + v      bottom = (u - v) z
//   any other                       bottom = -v z
// An adder pair on either side of the multiplier, each bypassed by a zero operand, gives all passes the same
// latency, so that one can follow another without a pause.
// Timing: one butterfly a cycle, latency pqg_ntt_pkg::butterfly_latency. Each control is due in the cycle it names.
module pqg_ntt_butterfly #(
  parameter bit USE_DSP = 1'b1
) (
  input  logic                      clk_i,
  input  logic                      clear_i,    // spoils the products under way; see pqg_int_mul for why it is here
  input  pqg_mod12289_pkg::residue_t u_i,
  input  pqg_mod12289_pkg::residue_t v_i,
  input  logic                      inverse_i,  // with the operands
  output pqg_mod12289_pkg::residue_t late_u_o,   // u one cycle later, except in the inverse pass
  input  logic [13:0]               twiddle_i,  // one cycle after the operands
  input  logic                      forward_i,  // three cycles before the results
  output pqg_mod12289_pkg::residue_t top_o,
  output pqg_mod12289_pkg::residue_t bottom_o
);
  localparam logic [14:0] MinusQ = 15'(-pqg_mod12289_pkg::Q);

  logic [14:0] sum_q, difference_q, nearly_passed, passed_q, nearly_q, addend_q, top_q, bottom_q;
  logic [13:0] twiddle_q, scaled_q, minuend_q;
  logic [27:0] product;
  logic [16:0] folded_q;

  // Without `keep`, Yosys moves the addition before it into a DSP's pre-adder, which does not drop the carry.
  (* keep *) logic [13:0] factor_q;

  pqg_int_mul #(.USE_DSP(USE_DSP)) u_mul (
    .clk_i, .clear_i, .enable_i(1'b1), .a_i(factor_q), .b_i(twiddle_q), .product_o(product)
  );
  pqg_delay #(.WIDTH(15), .CYCLES(pqg_ntt_pkg::butterfly_latency(USE_DSP) - 4)) u_passed (
    .clk_i, .clear_i(1'b0), .enable_i(1'b1), .data_i(sum_q), .data_o(nearly_passed)
  );

  assign late_u_o = sum_q[13:0];

  function automatic logic [13:0] tripled(logic [11:0] value);
    return 14'(value) + 14'({value, 1'b0});
  endfunction

  always_ff @(posedge clk_i) begin
    sum_q        <= 15'(u_i) + (inverse_i ? 15'(v_i) : '0);
    difference_q <= 15'(v_i) - (inverse_i ? 15'(u_i) : '0);
    factor_q     <= pqg_mod12289_pkg::from_signed(difference_q);
    twiddle_q    <= twiddle_i;

    // 3 * 2^12 = -1, so high - 3 * low is -3 times a value split at bit 12. The first fold lies in
    // -12285..49152, whose high part is -3..12, and that puts the second, of the opposite sign, in -12..12288.
    folded_q <= 17'(product[27:12]) - 17'(tripled(product[11:0]));
    nearly_q <= 15'(tripled(folded_q[11:0])) - {{10{folded_q[16]}}, folded_q[16:12]};
    scaled_q <= pqg_mod12289_pkg::from_signed(nearly_q);

    // A constant operand is a register's set and reset, which cost no logic. The addend is the product less Q.
    passed_q  <= nearly_passed;
    addend_q  <= forward_i ? nearly_q + (nearly_q[14] ? '0 : MinusQ) : MinusQ;
    minuend_q <= forward_i ? nearly_passed[13:0] : '0;

    // passed_q is below Q in the forward pass and below 2Q in the inverse, so top_q is in -Q..Q-1 in both.
    top_q    <= passed_q + addend_q;
    bottom_q <= 15'(minuend_q) - 15'(scaled_q);
    top_o    <= pqg_mod12289_pkg::from_signed(top_q);
    bottom_o <= pqg_mod12289_pkg::from_signed(bottom_q);
  end
endmodule
