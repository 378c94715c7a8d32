// SPDX-License-Identifier: Apache-2.0
// One round of Keccak-f[1600], combinational.
// A mapper that aims at the least depth copies θ's shared terms into their users, so `keep` marks where LUTs end.
//   - By default: 320 column parities, 1,600 bits after θ and 1,600 of χ, whose LUTs have three inputs to spare
//     for a multiplexer or an XOR that the caller puts behind them.
//   - BARE, for a round that goes straight to a register: 640 LUTs for θ's column terms, and one 6-input LUT
//     for each bit of χ.
module pqg_keccak_round #(
  parameter bit BARE = 1'b0  // changes only the mapping
) (
  input  pqg_keccak_pkg::lane_t state_i[25],
  input  logic [6:0]            constant_i,  // an entry of pqg_keccak_pkg::RoundConstants
  output pqg_keccak_pkg::lane_t state_o[25]
);
  typedef pqg_keccak_pkg::lane_t lane_t;

  lane_t parity[5], mixed[25], moved[25], iota;

  for (genvar x = 0; x < 5; x++) begin : gen_parity
    assign parity[x] = state_i[x] ^ state_i[x+5] ^ state_i[x+10] ^ state_i[x+15] ^ state_i[x+20];
  end

  for (genvar x = 0; x < 5; x++) begin : gen_theta
    if (BARE) begin : gen_by_term
      (* keep *) lane_t term;
      assign term = parity[(x+4)%5] ^ pqg_keccak_pkg::rotate(parity[(x+1)%5], 6'd1);
      for (genvar i = x; i < 25; i += 5) begin : gen_lane
        assign mixed[i] = state_i[i] ^ term;
      end
    end else begin : gen_by_lane
      (* keep *) lane_t left;
      assign left = parity[(x+4)%5];
      for (genvar i = x; i < 25; i += 5) begin : gen_lane
        (* keep *) lane_t lane;
        assign lane     = state_i[i] ^ left ^ pqg_keccak_pkg::rotate(parity[(x+1)%5], 6'd1);
        assign mixed[i] = lane;
      end
    end
  end

  for (genvar i = 0; i < 25; i++) begin : gen_rho_pi_chi
    localparam int X = i % 5, Y = i / 5;
    assign moved[Y+5*((2*X+3*Y)%5)] = pqg_keccak_pkg::rotate(mixed[i], pqg_keccak_pkg::RhoOffsets[i]);
    assign state_o[i] = moved[i] ^ (~moved[5*Y+(X+1)%5] & moved[5*Y+(X+2)%5]) ^ (i == 0 ? iota : '0);
  end

  always_comb begin
    iota = '0;
    for (int j = 0; j < 7; j++) iota[(1<<j)-1] = constant_i[j];
  end
endmodule
