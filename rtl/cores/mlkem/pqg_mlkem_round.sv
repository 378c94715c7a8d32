// SPDX-License-Identifier: Apache-2.0
// One round of Keccak-f[1600], and then an XOR with a block of 17 lanes, combinational.
// A bit of χ reads three bits of the state and three of θ's terms. Two lanes of each row get a LUT of their own
// for θ, and three where the block is added. That brings χ down to the five inputs that the mapper prefers, and
// saves about 450 LUTs over pqg_keccak_round with the XOR behind it. `keep` marks where LUTs end.
module pqg_mlkem_round (
  input  pqg_keccak_pkg::lane_t state_i[25],
  input  logic [6:0]            constant_i,  // an entry of pqg_keccak_pkg::RoundConstants
  input  pqg_keccak_pkg::lane_t block_i[17],
  output pqg_keccak_pkg::lane_t state_o[25]
);
  typedef pqg_keccak_pkg::lane_t lane_t;

  lane_t parity[5], mixed[25], moved[25], iota;

  for (genvar x = 0; x < 5; x++) begin : gen_parity
    (* keep *) lane_t column;
    assign column    = state_i[x] ^ state_i[x+5] ^ state_i[x+10] ^ state_i[x+15] ^ state_i[x+20];
    assign parity[x] = column;
  end

  for (genvar x = 0; x < 5; x++) begin : gen_theta
    lane_t left, right;
    assign left  = parity[(x+4)%5];
    assign right = pqg_keccak_pkg::rotate(parity[(x+1)%5], 6'd1);

    if (x == 0 || x == 2) begin : gen_by_lane
      for (genvar i = x; i < 25; i += 5) begin : gen_lane
        (* keep *) lane_t lane;
        assign lane     = state_i[i] ^ left ^ right;
        assign mixed[i] = lane;
      end
    end else begin : gen_by_term
      (* keep *) lane_t term;
      assign term = left ^ right;
      for (genvar i = x; i < 25; i += 5) begin : gen_lane
        if (x == 4 && (2 * x + 3 * (i / 5)) % 5 < 3) begin : gen_early
          (* keep *) lane_t lane;
          assign lane     = state_i[i] ^ term;
          assign mixed[i] = lane;
        end else begin : gen_late
          assign mixed[i] = state_i[i] ^ term;
        end
      end
    end
  end

  for (genvar i = 0; i < 25; i++) begin : gen_chi
    localparam int X = i % 5, Y = i / 5;
    assign moved[Y+5*((2*X+3*Y)%5)] = pqg_keccak_pkg::rotate(mixed[i], pqg_keccak_pkg::RhoOffsets[i]);
    assign state_o[i] = moved[i] ^ (~moved[5*Y+(X+1)%5] & moved[5*Y+(X+2)%5])
                        ^ (i < 17 ? block_i[i%17] : '0) ^ (i == 0 ? iota : '0);
  end

  always_comb begin
    iota = '0;
    for (int j = 0; j < 7; j++) iota[(1<<j)-1] = constant_i[j];
  end
endmodule
