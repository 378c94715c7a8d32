// SPDX-License-Identifier: Apache-2.0
// Picks one of COUNT items, in two pipeline stages: first within groups of 16, then among the groups.
// Timing: latency 2; item_o holds until the next result. An index past the end gives zero.
// Secrets: clear_i wipes both stages in one cycle.
module pqg_select #(
  parameter  int WIDTH    = 7,
  parameter  int COUNT    = 32,
  parameter  bit FAST_SIM = 1'b0,  // the same results and timing, in a form meant for simulators only
  localparam int IndexW   = pqg_size_pkg::index_bits(COUNT)
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  input  logic                        valid_i,
  input  logic [COUNT-1:0][WIDTH-1:0] items_i,
  input  logic [IndexW-1:0]           index_i,
  output logic [WIDTH-1:0]            item_o
);
  if (FAST_SIM) begin : gen_fast
    logic [WIDTH-1:0] chosen_q;

    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        item_o   <= '0;
        chosen_q <= '0;
      end else begin
        item_o <= chosen_q;
        if (valid_i) chosen_q <= 32'(index_i) < COUNT ? items_i[index_i] : '0;
      end
    end

  end else begin : gen_tree
    localparam int GroupW = pqg_size_pkg::max(IndexW - 4, 1);
    localparam int Groups = 1 << GroupW;

    logic [Groups-1:0][3:0][3:0][WIDTH-1:0] padded;
    logic [Groups-1:0][WIDTH-1:0]           chosen_q;
    logic [GroupW-1:0]                      group_q;
    logic [3:0]                             place;
    // Four items fill one LUT exactly. Unless told to keep these, Yosys spends 70% more.
    (* keep *) logic [Groups-1:0][3:0][WIDTH-1:0] quads;

    assign padded = (16 * Groups * WIDTH)'(items_i);
    assign place  = 4'(index_i);

    for (genvar q = 0; q < 4 * Groups; q++) begin : gen_quad
      assign quads[q/4][q%4] = padded[q/4][q%4][place[1:0]];
    end

    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        chosen_q <= '0;
        group_q  <= '0;
        item_o   <= '0;
      end else begin
        item_o <= chosen_q[group_q];
        if (valid_i) begin
          group_q <= GroupW'(index_i >> 4);
          for (int g = 0; g < Groups; g++) chosen_q[g] <= quads[g][place[3:2]];
        end
      end
    end
  end
endmodule
