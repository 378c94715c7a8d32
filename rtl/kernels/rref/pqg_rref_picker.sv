// SPDX-License-Identifier: Apache-2.0
// Picks one entry from a word of pqg_rref. The word spans much of a chip, so unlike pqg_select this takes its index a
// cycle early, and gives each group of 16 entries a copy.
// Timing: entries_i is due a cycle after valid_i and lane_i. entry_o follows two cycles later, and then holds.
// Secrets: clear_i wipes in one cycle.
module pqg_rref_picker #(
  parameter  int W     = 7,
  parameter  int COUNT = 32,
  localparam int LaneW = pqg_size_pkg::index_bits(COUNT)
) (
  input  logic                    clk_i,
  input  logic                    clear_i,
  input  logic                    valid_i,
  input  logic [LaneW-1:0]        lane_i,
  input  logic [COUNT-1:0][W-1:0] entries_i,
  output logic [W-1:0]            entry_o
);
  localparam int Groups = pqg_size_pkg::ceil_div(COUNT, 16);
  localparam int GroupW = pqg_size_pkg::index_bits(Groups);

  logic [Groups-1:0][3:0][3:0][W-1:0] groups;
  logic [Groups-1:0][W-1:0]           picked;
  logic [2**GroupW-1:0][W-1:0]        padded;
  logic [2:1][GroupW-1:0]             group_q;
  logic                               valid_q;

  assign groups = (16 * Groups * W)'(entries_i);
  assign padded = (2 ** GroupW * W)'(picked);

  for (genvar g = 0; g < Groups; g++) begin : gen_group
    logic [3:0]   place_q;
    logic [W-1:0] picked_q;
    (* keep *) logic [3:0][W-1:0] quads;  // as in pqg_select

    assign picked[g] = picked_q;
    always_comb for (int q = 0; q < 4; q++) quads[q] = groups[g][q][place_q[1:0]];

    (* keep *) always_ff @(posedge clk_i) place_q <= clear_i ? '0 : 4'(lane_i);

    always_ff @(posedge clk_i) begin
      if (clear_i) picked_q <= '0;
      else if (valid_q) picked_q <= quads[place_q[3:2]];
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {valid_q, group_q, entry_o} <= '0;
    end else begin
      valid_q    <= valid_i;
      group_q[1] <= GroupW'(lane_i >> 4);
      if (valid_q) group_q[2] <= group_q[1];
      entry_o <= padded[group_q[2]];
    end
  end
endmodule
