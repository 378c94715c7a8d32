// SPDX-License-Identifier: Apache-2.0
// Runs every a, b and c of GF(2^W - 1) through each form of pqg_gf_axpy, and counts the results that are right
// in all of them. The lanes take different operands, so that a carry between neighbours would show.
module pqg_gf_axpy_bench #(
  parameter int W = 5
) (
  input  logic        clk_i,
  input  logic        clear_i,
  output logic [31:0] right_o,
  output logic        done_o
);
  localparam int Q = (1 << W) - 1, Count = 9;

  logic [3*W+2:0]               step_q;  // an operand triple lasts four cycles
  logic [Count-1:0][W-1:0]      a, b;
  logic [Count-1:0]             exact;
  logic [W-1:0]                 c;
  logic [2:0][Count-1:0][W-1:0] y;

  assign {done_o, c} = step_q[2*W+2+:W+1];
  for (genvar j = 0; j < Count; j++) begin : gen_lane
    assign a[j]     = step_q[2+:W] + W'(j);
    assign b[j]     = step_q[W+2+:W] - W'(j);
    assign exact[j] = int'(y[0][j]) % Q == (int'(a[j]) + int'(b[j]) * int'(c)) % Q;
  end

  for (genvar form = 0; form < 3; form++) begin : gen_form
    pqg_gf_axpy #(.W(W), .COUNT(Count), .USE_DSP(form == 1), .FAST_SIM(form == 2)) u_lanes (
      .clk_i, .clear_i, .valid_i(step_q[1:0] == 2'd0), .a_i(a), .b_i(b), .c_i(c), .y_o(y[form])
    );
  end

  always_ff @(posedge clk_i) begin
    step_q  <= clear_i ? '0 : step_q + 1'b1;
    right_o <= clear_i ? '0 : right_o + 32'(step_q[1:0] == 2'd3 && &exact && y[0] == y[1] && y[0] == y[2]);
  end
endmodule
