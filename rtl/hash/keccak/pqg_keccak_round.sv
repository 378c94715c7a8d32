// SPDX-License-Identifier: Apache-2.0
// One round of Keccak-f[1600], combinational.
// A bit of χ reads three lanes after θ. Each costs χ's LUT one input if θ's sum has a LUT of its own, and otherwise
// two: the lane and its column's term. SPARE says how many inputs the caller wants left for its own logic:
//   0  for a round that goes straight to a register: 2,240 LUTs.
//   1  for an XOR with a block. Two or three lanes of each row get a LUT of their own.
//   3  for a multiplexer. All lanes do: 3,520 LUTs.
// A mapper that aims at the least depth copies θ's shared terms into their users, so `keep` marks where LUTs end.
// With SPARE = 3, rows_i is free in those LUTs, and it keeps the mapper from going round them. With four-input LUTs
// that takes a register for each column, or the mapper finds that χ need not gate all three of its lanes.
module pqg_keccak_round #(
  parameter int SPARE = 3  // changes only the mapping
) (
  input  pqg_keccak_pkg::lane_t state_i[25],
  input  logic [6:0]            constant_i,  // an entry of pqg_keccak_pkg::RoundConstants
  input  logic [4:0][4:0]       rows_i,      // five copies: the rows of χ's result that are not to be zero but for ι
  output pqg_keccak_pkg::lane_t state_o[25]
);
  if (!(SPARE inside {0, 1, 3})) begin : gen_bad_spare
    $error("pqg_keccak_round: SPARE must be 0, 1 or 3");
  end

  localparam int BlockRows = 3;  // the rows of χ's result that a block of 17 lanes fills

  typedef pqg_keccak_pkg::lane_t lane_t;

  // Where π puts lane (x, y).
  function automatic int row_after_pi(int x, int y);
    return (2 * x + 3 * y) % 5;
  endfunction

`ifdef PQG_LUT4
  localparam bit Lut4 = 1'b1;  // a parity then leaves out the second row, which the terms of θ add
`else
  localparam bit Lut4 = 1'b0;
`endif

  lane_t parity[5], rest[5], mixed[25], moved[25], iota;

  for (genvar x = 0; x < 5; x++) begin : gen_parity
    lane_t sum;
    assign sum     = state_i[x] ^ (Lut4 ? '0 : state_i[x+5]) ^ state_i[x+10] ^ state_i[x+15] ^ state_i[x+20];
    assign rest[x] = Lut4 ? state_i[x+5] : '0;

    if (SPARE == 0 && !Lut4) begin : gen_merged
      assign parity[x] = sum;
    end else begin : gen_kept
      (* keep *) lane_t column;
      assign column    = sum;
      assign parity[x] = column;
    end
  end

  for (genvar x = 0; x < 5; x++) begin : gen_theta
    lane_t rests, left, right;
    assign rests = rest[(x+4)%5] ^ pqg_keccak_pkg::rotate(rest[(x+1)%5], 6'd1);
    assign left  = parity[(x+4)%5];
    assign right = pqg_keccak_pkg::rotate(parity[(x+1)%5], 6'd1);

    if (!Lut4 && (SPARE == 3 || (SPARE == 1 && (x == 0 || x == 2)))) begin : gen_by_lane
      for (genvar i = x; i < 25; i += 5) begin : gen_lane
        (* keep *) lane_t lane;
        assign lane     = rows_i[x][row_after_pi(x, i / 5)] ? state_i[i] ^ left ^ right ^ rests : '0;
        assign mixed[i] = lane;
      end
    end else begin : gen_by_term
      (* keep *) lane_t term;
      assign term = rests ^ (left ^ right);
      for (genvar i = x; i < 25; i += 5) begin : gen_lane
        localparam int Row = row_after_pi(x, i / 5);

        if (Lut4 || (SPARE == 1 && x == 4 && Row < BlockRows)) begin : gen_own_lut
          (* keep *) lane_t lane;
          assign lane     = rows_i[x][Row] ? state_i[i] ^ term : '0;
          assign mixed[i] = lane;
        end else begin : gen_in_chi
          assign mixed[i] = rows_i[x][Row] ? state_i[i] ^ term : '0;
        end
      end
    end
  end

  for (genvar i = 0; i < 25; i++) begin : gen_rho_pi_chi
    localparam int X = i % 5, Y = i / 5;
    assign moved[Y+5*row_after_pi(X, Y)] = pqg_keccak_pkg::rotate(mixed[i], pqg_keccak_pkg::RhoOffsets[i]);
    assign state_o[i] = moved[i] ^ (~moved[5*Y+(X+1)%5] & moved[5*Y+(X+2)%5]) ^ (i == 0 ? iota : '0);
  end

  always_comb begin
    iota = '0;
    for (int j = 0; j < 7; j++) iota[(1<<j)-1] = constant_i[j];
  end
endmodule
