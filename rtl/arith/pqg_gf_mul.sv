// One product in GF(2^W - 1), in LUTs. Zero has two codes in the operands and the result: all zeros and all ones.
// Timing: one product a cycle, latency 2.
// Secrets: clear_i wipes both stages in one cycle.
module pqg_gf_mul #(
  parameter int W = 7  // 3, 5 or 7
) (
  input  logic         clk_i,
  input  logic         clear_i,
  input  logic [W-1:0] a_i,
  input  logic [W-1:0] b_i,
  output logic [W-1:0] y_o
);
  logic [W+2:0] total, total_q;
  logic [W:0]   folded;

  // Multiplying by a power of two is a rotation.
  always_comb begin
    total = '0;
    for (int i = 0; i < W; i++) total += {3'd0, W'({a_i, a_i} >> (W - i)) & {W{b_i[i]}}};
  end

  assign folded = (W + 1)'(total_q[W-1:0]) + (W + 1)'(total_q[W+2:W]);

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      total_q <= '0;
      y_o     <= '0;
    end else begin
      total_q <= total;
      y_o     <= folded[W-1:0] + W'(folded[W]);
    end
  end
endmodule
