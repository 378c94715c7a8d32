// SPDX-License-Identifier: Apache-2.0
// root * odd - even for pair i, in LUTs. The root is what X^2 is reduced to there, 17^(2 rev(i) + 1).
// It serves the pairs FIRST, FIRST + STRIDE, and so on; index_i counts them.
// Timing: one product a cycle, latency 11.
// Secrets: clear_i wipes it in one cycle.
module pqg_mlkem_twist #(
  parameter  int FIRST  = 0,
  parameter  int STRIDE = 1,
  localparam int Pairs  = 128 / STRIDE
) (
  input  logic                     clk_i,
  input  logic                     clear_i,
  input  logic [$clog2(Pairs)-1:0] index_i,
  input  pqg_mlkem_pkg::coeff_t    even_i,
  input  pqg_mlkem_pkg::coeff_t    odd_i,
  output pqg_mlkem_pkg::coeff_t    product_o
);
  function automatic logic [Pairs-1:0][15:0] roots();
    logic [Pairs-1:0][15:0] entries;
    for (int i = 0; i < Pairs; i++) begin
      entries[i] = 16'(pqg_mlkem_pkg::root_power(2 * pqg_mlkem_pkg::reversed(FIRST + STRIDE * i) + 1));
    end
    return entries;
  endfunction

  localparam logic [Pairs-1:0][15:0] Roots = roots();

  // Each stage adds the multiple that two bits of the root pick, which is one LUT for each bit of the sum.
  logic [5:0][11:0] single_q, root_q;
  logic [5:0][13:0] triple_q;
  logic [6:0][23:0] sum;
  logic [11:0]      start_q;
  logic [5:0]       unused_digits;

  assign sum[0] = 24'(start_q);

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      start_q  <= '0;
      single_q <= '0;
      triple_q <= '0;
      root_q   <= '0;
    end else begin
      start_q  <= 12'(pqg_mlkem_pkg::Q) - even_i;
      single_q <= {single_q[4:0], odd_i};
      triple_q <= {triple_q[4:0], 14'(odd_i) + 14'({odd_i, 1'b0})};
      root_q   <= {root_q[4:0], Roots[index_i][11:0]};
    end
  end

  for (genvar s = 0; s < 6; s++) begin : gen_stage
    logic [3:0][13:0] multiples;
    logic [23:0]      sum_d, sum_q;

    assign multiples        = {triple_q[s], 14'({single_q[s], 1'b0}), 14'(single_q[s]), 14'd0};
    assign sum[s+1]         = sum_q;
    assign unused_digits[s] = ^root_q[s];

    always_comb begin
      sum_d          = sum[s];
      sum_d[2*s+:14] = 14'(sum[s][2*s+:12]) + multiples[root_q[s][2*s+:2]];
    end

    always_ff @(posedge clk_i) sum_q <= clear_i ? '0 : sum_d;
  end

  pqg_mlkem_reduce u_reduce (.clk_i, .clear_i, .value_i(26'(sum[6])), .residue_o(product_o));
endmodule
