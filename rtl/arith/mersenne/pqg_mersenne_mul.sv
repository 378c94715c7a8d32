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
  localparam int Early = W / 2;  // digits of the first stage: all but the last

  logic [W:0]   early_q, total;
  logic [W-1:0] bits, a_q;
  logic [1:0]   last_digit_q;

  function automatic logic [W-1:0] times(logic [W-1:0] a, logic [2:0] digit, int place);
    logic [W-1:0] once = W'({a, a} >> (W - 2 * place)), twice = {once[W-2:0], once[W-1]};
    return (digit[1] != digit[0] ? once : digit[2] != digit[1] ? twice : '0) ^ {W{digit[2]}};
  endfunction

  assign bits = {b_i[W-2:0], 1'b0};

  for (genvar d = 0; d < Early; d++) begin : gen_digit
    logic [W:0] sum;
    if (d == 0) begin : gen_first
      assign sum = {1'b0, times(a_i, bits[2:0], 0)};
    end else begin : gen_chained
      pqg_mersenne_add_step #(.W(W)) u_add (.so_far_i(gen_digit[d-1].sum), .term_i(times(a_i, bits[2*d+:3], d)), .sum_o(sum));
    end
  end

  pqg_mersenne_add_step #(.W(W)) u_last (.so_far_i(early_q), .term_i(times(a_q, {1'b0, last_digit_q}, Early)), .sum_o(total));

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      early_q      <= '0;
      a_q          <= '0;
      last_digit_q <= '0;
      y_o          <= '0;
    end else begin
      early_q      <= gen_digit[Early-1].sum;
      a_q          <= a_i;
      last_digit_q <= b_i[W-1-:2];
      y_o          <= total[W-1:0] + W'(total[W]);
    end
  end
endmodule
