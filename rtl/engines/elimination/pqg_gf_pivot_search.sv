// SPDX-License-Identifier: Apache-2.0
// Finds the lowest eligible row and its leading entry, combinationally. Row g * LANES + r is group g of lane r.
module pqg_gf_pivot_search #(
  parameter  int BITS   = 8,
  parameter  int SIZE   = 4,
  parameter  int LANES  = 4,
  localparam int RowW   = pqg_size_pkg::index_bits(SIZE),
  localparam int LaneW  = pqg_size_pkg::index_bits(LANES),
  localparam int GroupW = pqg_size_pkg::index_bits(pqg_size_pkg::ceil_div(SIZE, LANES))
) (
  input  logic [SIZE-1:0]           eligible_i,
  input  logic [SIZE-1:0][BITS-1:0] leads_i,
  output logic [RowW-1:0]           row_o,  // the last row, if none is eligible
  output logic [GroupW-1:0]         group_o,
  output logic [LaneW-1:0]          lane_o,
  output logic [BITS-1:0]           lead_o
);
  typedef struct packed {
    logic              found;
    logic [RowW-1:0]   row;
    logic [GroupW-1:0] group;
    logic [LaneW-1:0]  lane;
    logic [BITS-1:0]   lead;
  } candidate_t;

  candidate_t candidates[SIZE];

  // A knockout in which the lower row wins, so that the depth is logarithmic.
  always_comb begin
    for (int i = 0; i < SIZE; i++) begin
      candidates[i].found = eligible_i[i];
      candidates[i].row   = RowW'(i);
      candidates[i].group = GroupW'(i / LANES);
      candidates[i].lane  = LaneW'(i % LANES);
      candidates[i].lead  = leads_i[i];
    end
    for (int gap = 1; gap < SIZE; gap *= 2) begin
      for (int i = 0; i + gap < SIZE; i += 2 * gap) if (!candidates[i].found) candidates[i] = candidates[i+gap];
    end
  end

  assign row_o   = candidates[0].row;
  assign group_o = candidates[0].group;
  assign lane_o  = candidates[0].lane;
  assign lead_o  = candidates[0].lead;
endmodule
