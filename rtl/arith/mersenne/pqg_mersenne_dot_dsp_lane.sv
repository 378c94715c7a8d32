// SPDX-License-Identifier: Apache-2.0
// One lane of pqg_mersenne_dot, with a DSP block for each term.
// Timing: term t reads its factor and scalar t cycles after a_i.
module pqg_mersenne_dot_dsp_lane #(
  parameter int W     = 7,
  parameter int TERMS = 2
) (
  input  logic                    clk_i,
  input  logic                    clear_i,
  input  logic                    enable_i,  // of the last stage
  input  logic [W-1:0]            a_i,
  input  logic [TERMS-1:0][W-1:0] b_i,
  input  logic [TERMS-1:0][W-1:0] c_i,
  output logic [W-1:0]            y_o
);
  localparam int SumW  = 2 * W + $clog2(TERMS);
  localparam int Waits = pqg_mersenne_dot_pkg::latency(W, TERMS) - TERMS - 3;

  logic [W-1:0]   a_q;
  logic [3*W-1:0] total;
  logic [W+1:0]   thirds;
  logic [W:0]     folded;

  for (genvar t = 0; t < TERMS + Waits; t++) begin : gen_term
    logic [SumW-1:0] so_far, sum_q;

    if (t == 0) begin : gen_first
      assign so_far = SumW'(a_q);
    end else begin : gen_chained
      assign so_far = gen_term[t-1].sum_q;
    end

    if (t < TERMS) begin : gen_product
      logic [2*W-1:0] product_q;

      always_ff @(posedge clk_i) begin
        product_q <= clear_i ? '0 : b_i[t] * c_i[t];
        sum_q     <= clear_i ? '0 : so_far + SumW'(product_q);
      end
    end else begin : gen_wait
      always_ff @(posedge clk_i) sum_q <= clear_i ? '0 : so_far;
    end
  end

  assign total  = (3 * W)'(gen_term[TERMS+Waits-1].sum_q);
  assign thirds = (W + 2)'(total[0+:W]) + (W + 2)'(total[W+:W]) + (W + 2)'(total[2*W+:W]);
  assign folded = (W + 1)'(thirds[W-1:0]) + (W + 1)'(thirds[W+:2]);

  always_ff @(posedge clk_i) begin
    a_q <= clear_i ? '0 : a_i;
    if (clear_i) y_o <= '0;
    else if (enable_i) y_o <= folded[W-1:0] + W'(folded[W]);
  end
endmodule
