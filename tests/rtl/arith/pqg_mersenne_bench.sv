// SPDX-License-Identifier: Apache-2.0
// Runs every a, b and c of GF(2^W - 1) through each form of the lanes and through the lone multiplier, and counts the
// results that are wrong. The second term's operands are mixed from the first's. The
// lanes of a row take different operands, so that a carry between neighbours in the fast form would show.
module pqg_mersenne_bench #(
  parameter int W = 7
) (
  input  logic        clk_i,
  input  logic        clear_i,
  output logic [31:0] checked_o,
  output logic [31:0] wrong_o,
  output logic        done_o
);
  localparam int Q = (1 << W) - 1, Count = 9;

  logic [3*W+3:0]               step_q;  // an operand triple lasts eight cycles
  logic [Count-1:0][W-1:0]      a;
  logic [1:0][Count-1:0][W-1:0] b;
  logic [1:0][W-1:0]            c;
  logic [W-1:0]                 product, inverse;
  logic [2:0][Count-1:0][W-1:0] y;

  assign c      = {step_q[3+:W] ^ step_q[W+3+:W], step_q[2*W+3+:W]};
  assign done_o = step_q[3*W+3];
  for (genvar j = 0; j < Count; j++) begin : gen_operand
    assign a[j]    = step_q[3+:W] + W'(j);
    assign b[0][j] = step_q[W+3+:W] - W'(j);
    assign b[1][j] = step_q[3+:W] + step_q[2*W+3+:W] * W'(j);
  end

  for (genvar form = 0; form < 3; form++) begin : gen_form
    pqg_mersenne_dot #(.W(W), .COUNT(Count), .USE_DSP(form == 1), .FAST_SIM(form == 2)) u_lanes (
      .clk_i, .clear_i, .store_i({step_q[2:0] == 3'd1, step_q[2:0] == 3'd0}), .store_word_i(1'b0),
      .store_row_i(b[step_q[0]]), .valid_i(step_q[2:0] == 3'd2), .a_i(a), .word_i(1'b0), .c_i(c), .y_o(y[form])
    );
  end
  pqg_mersenne_mul #(.W(W)) u_mul (.clk_i, .clear_i, .a_i(b[0][0]), .b_i(c[0]), .y_o(product));
  pqg_mersenne_reciprocal #(.W(W)) u_inverse (.x_i(c[0]), .y_o(inverse));

  always_ff @(posedge clk_i) begin
    step_q <= clear_i ? '0 : step_q + 1'b1;
    if (clear_i) begin
      checked_o <= '0;
      wrong_o   <= '0;
    end else if (step_q[2:0] == 3'd7) begin : check
      logic good;
      good = int'(product) % Q == int'(b[0][0]) * int'(c[0]) % Q;
      good &= int'(c[0]) % Q == 0 ? inverse == '0 : int'(c[0]) * int'(inverse) % Q == 1;
      for (int j = 0; j < Count; j++) begin : check_lane
        int expected;
        expected = (int'(a[j]) + int'(b[0][j]) * int'(c[0]) + int'(b[1][j]) * int'(c[1])) % Q;
        for (int form = 0; form < 3; form++) good &= int'(y[form][j]) % Q == expected;
      end
      checked_o <= checked_o + 1;
      wrong_o   <= wrong_o + 32'(!good);
    end
  end
endmodule
