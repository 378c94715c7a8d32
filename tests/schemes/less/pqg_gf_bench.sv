// Runs every a, b and c of GF(2^W - 1) through each form of the lanes and through the lone multiplier,
// and counts the results that are wrong or that differ between the forms. The lanes of a row take
// different operands, so that a carry between neighbours in the fast form would show.
module pqg_gf_bench #(
  parameter int W = 7
) (
  input  logic        clk_i,
  input  logic        clear_i,
  output logic [31:0] checked_o,
  output logic [31:0] wrong_o,
  output logic        done_o
);
  localparam int Q = (1 << W) - 1, Count = 9;

  logic [3*W+2:0]               step_q;  // an operand triple lasts four cycles
  logic [Count-1:0][W-1:0]      a, b;
  logic [W-1:0]                 c, product, inverse;
  logic [2:0][Count-1:0][W-1:0] y;

  assign c      = step_q[2*W+2+:W];
  assign done_o = step_q[3*W+2];
  for (genvar j = 0; j < Count; j++) begin : gen_operand
    assign a[j] = step_q[2+:W] + W'(j);
    assign b[j] = step_q[W+2+:W] - W'(j);
  end

  for (genvar form = 0; form < 3; form++) begin : gen_form
    pqg_gf_axpy #(.W(W), .COUNT(Count), .USE_DSP(form == 1), .FAST_SIM(form == 2)) u_lanes (
      .clk_i, .clear_i, .valid_i(step_q[1:0] == 2'd0), .a_i(a), .b_i(b), .c_i(c), .y_o(y[form])
    );
  end
  pqg_gf_mul #(.W(W)) u_mul (.clk_i, .clear_i, .a_i(b[0]), .b_i(c), .y_o(product));
  pqg_gf_reciprocal #(.W(W)) u_inverse (.x_i(c), .y_o(inverse));

  always_ff @(posedge clk_i) begin
    step_q <= clear_i ? '0 : step_q + 1'b1;
    if (clear_i) begin
      checked_o <= '0;
      wrong_o   <= '0;
    end else if (step_q[1:0] == 2'd3) begin : check
      logic good;
      good = y[0] == y[1] && y[0] == y[2] && int'(product) % Q == int'(b[0]) * int'(c) % Q;
      good &= int'(c) % Q == 0 ? inverse == '0 : int'(c) * int'(inverse) % Q == 1;
      for (int j = 0; j < Count; j++) good &= int'(y[0][j]) % Q == (int'(a[j]) + int'(b[j]) * int'(c)) % Q;
      checked_o <= checked_o + 1;
      wrong_o   <= wrong_o + 32'(!good);
    end
  end
endmodule
