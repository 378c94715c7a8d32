// SPDX-License-Identifier: Apache-2.0
// Adder tree: the sum of terms_i[i] * 2^(SHIFT * i), modulo 2^OUT_W.
// Timing: one sum a cycle, latency clog2(COUNT) enabled cycles.
// Secrets: clear_i wipes it in one cycle.
module pqg_int_tree #(
  parameter int COUNT = 4,
  parameter int IN_W  = 8,
  parameter int OUT_W = 10,  // at least IN_W
  parameter int SHIFT = 0
) (
  input  logic                       clk_i,
  input  logic                       clear_i,
  input  logic                       enable_i,
  input  logic [COUNT-1:0][IN_W-1:0] terms_i,
  output logic [OUT_W-1:0]           sum_o
);
  localparam int Levels = $clog2(COUNT);

  for (genvar level = 0; level <= Levels; level++) begin : gen_level
    localparam int Nodes = pqg_size_pkg::ceil_div(COUNT, 1 << level);
    localparam int FullW = IN_W + level + SHIFT * ((1 << level) - 1);
    localparam int NodeW = FullW < OUT_W ? FullW : OUT_W;

    for (genvar i = 0; i < Nodes; i++) begin : gen_node
      logic [NodeW-1:0] sum;

      if (level == 0) begin : gen_leaf
        assign sum = terms_i[i];
      end else begin : gen_adder
        logic [NodeW-1:0] right;

        if ((2 * i + 1) << (level - 1) < COUNT) begin : gen_pair
          assign right = NodeW'(gen_level[level-1].gen_node[2*i+1].sum) << (SHIFT << (level - 1));
        end else begin : gen_alone
          assign right = '0;
        end

        always_ff @(posedge clk_i) begin
          if (clear_i) sum <= '0;
          else if (enable_i) sum <= NodeW'(gen_level[level-1].gen_node[2*i].sum) + right;
        end
      end
    end
  end

  assign sum_o = OUT_W'(gen_level[Levels].gen_node[0].sum);

  if (COUNT == 1) begin : gen_no_adder
    logic unused_controls;
    assign unused_controls = ^{clk_i, clear_i, enable_i};
  end
endmodule
