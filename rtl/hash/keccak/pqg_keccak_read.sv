// SPDX-License-Identifier: Apache-2.0
// Reads one lane of a block by its index, combinationally. Requires index_i < LANES.
// A 6-input LUT chooses among four, so the tree is cut after each four: 6 LUTs a bit for 17 lanes, 7 for 21.
module pqg_keccak_read #(
  parameter int LANES = 17,
  parameter int WIDTH = 64   // of a lane, or of the piece of it that is at hand
) (
  input  logic [WIDTH-1:0] lanes_i[LANES],
  input  logic [4:0]       index_i,
  output logic [WIDTH-1:0] lane_o
);
  typedef logic [WIDTH-1:0] lane_t;

  lane_t            groups[8];
  (* keep *) lane_t lower;

  for (genvar g = 0; g < 8; g++) begin : gen_group
    lane_t members[4];
    for (genvar m = 0; m < 4; m++) begin : gen_member
      assign members[m] = lanes_i[pqg_size_pkg::min(4*g+m, LANES-1)];
    end

    if (4 * g + 1 < LANES) begin : gen_choice
      (* keep *) lane_t chosen;
      assign chosen    = members[index_i[1:0]];
      assign groups[g] = chosen;
    end else begin : gen_single
      assign groups[g] = members[0];
    end
  end

  assign lower  = groups[{1'b0, LANES > 8 && index_i[3], LANES > 4 && index_i[2]}];
  assign lane_o = LANES > 16 && index_i[4] ? groups[{1'b1, LANES > 24 && index_i[3], index_i[2]}] : lower;
endmodule
