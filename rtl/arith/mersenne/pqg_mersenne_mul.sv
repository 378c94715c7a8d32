// SPDX-License-Identifier: Apache-2.0
// One product in GF(2^W - 1), in LUTs. Zero has two codes in the operands and the result: all zeros and all ones.
// Booth's digits of b pick 0, ±a or ±2a. Doubling is a rotation and negating an inversion, so a digit costs W LUTs.
// Timing: one product a cycle, latency 2.
// Secrets: clear_i wipes both stages in one cycle.
module pqg_mersenne_mul #(
  parameter int W = 7  // 3, 5 or 7
) (
  input  logic         clk_i,
  input  logic         clear_i,
  input  logic [W-1:0] a_i,
  input  logic [W-1:0] b_i,
  output logic [W-1:0] y_o
);
  localparam int Digits = W / 2 + 1;

  logic [W+1:0]      bits;
  logic [3:0][W-1:0] terms;
  logic [1:0][W:0]   pairs, pairs_q;
  logic [W:0]        total, folded;

  function automatic logic [W-1:0] times(logic [W-1:0] a, logic [2:0] digit, int place);
    logic [W-1:0] once = W'({a, a} >> (W - 2 * place)), twice = {once[W-2:0], once[W-1]};
    return (digit[1] != digit[0] ? once : digit[2] != digit[1] ? twice : '0) ^ {W{digit[2]}};
  endfunction

  assign bits = {1'b0, b_i, 1'b0};

  for (genvar d = 0; d < 4; d++) begin : gen_digit
    if (d < Digits) begin : gen_term
      assign terms[d] = times(a_i, bits[2*d+:3], d);
    end else begin : gen_none
      assign terms[d] = '0;
    end
  end

  for (genvar p = 0; p < 2; p++) begin : gen_pair
    pqg_mersenne_add_step #(.W(W)) u_add (.so_far_i({1'b0, terms[2*p]}), .term_i(terms[2*p+1]), .sum_o(pairs[p]));
  end

  pqg_mersenne_add_step #(.W(W)) u_total (.so_far_i(pairs_q[0]), .term_i(pairs_q[1][W-1:0]), .sum_o(total));
  pqg_mersenne_add_step #(.W(W)) u_fold (.so_far_i(total), .term_i(W'(pairs_q[1][W])), .sum_o(folded));

  always_ff @(posedge clk_i) begin
    pairs_q <= clear_i ? '0 : pairs;
    y_o     <= clear_i ? '0 : folded[W-1:0] | W'(folded[W]);  // it carries only when all its other bits are zero
  end
endmodule
