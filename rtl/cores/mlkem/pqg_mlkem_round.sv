// One round of Keccak-f[1600], and then an XOR with a block of 17 lanes, combinational.
// A bit of χ fills a 6-input LUT with three bits of the state and three of θ's terms. Where two bits in five get
// their term a LUT earlier, every bit of χ has an input to spare, so the XOR costs 448 LUTs and not 1,088.
module pqg_mlkem_round (
  input  pqg_keccak_pkg::lane_t state_i[25],
  input  logic [6:0]            constant_i,  // an entry of pqg_keccak_pkg::RoundConstants
  input  pqg_keccak_pkg::lane_t block_i[17],
  output pqg_keccak_pkg::lane_t state_o[25]
);
  typedef pqg_keccak_pkg::lane_t lane_t;

  lane_t moved[25], iota;

  for (genvar x = 0; x < 5; x++) begin : gen_column
    (* keep *) lane_t parity;
    assign parity = state_i[x] ^ state_i[x+5] ^ state_i[x+10] ^ state_i[x+15] ^ state_i[x+20];
  end

  for (genvar x = 0; x < 5; x++) begin : gen_theta
    (* keep *) lane_t term;
    assign term = gen_column[(x+4)%5].parity ^ pqg_keccak_pkg::rotate(gen_column[(x+1)%5].parity, 6'd1);

    for (genvar y = 0; y < 5; y++) begin : gen_lane
      localparam int To = y + 5 * ((2 * x + 3 * y) % 5);

      if (To < 18 && (y == 2 || y == 4)) begin : gen_early
        (* keep *) lane_t lane;
        assign lane      = state_i[x+5*y] ^ term;
        assign moved[To] = pqg_keccak_pkg::rotate(lane, pqg_keccak_pkg::RhoOffsets[x+5*y]);
      end else begin : gen_late
        assign moved[To] = pqg_keccak_pkg::rotate(state_i[x+5*y] ^ term, pqg_keccak_pkg::RhoOffsets[x+5*y]);
      end
    end
  end

  for (genvar i = 0; i < 25; i++) begin : gen_chi
    localparam int X = i % 5, Y = i / 5;
    assign state_o[i] = moved[i] ^ (~moved[5*Y+(X+1)%5] & moved[5*Y+(X+2)%5])
                        ^ (i < 17 ? block_i[i%17] : '0) ^ (i == 0 ? iota : '0);
  end

  always_comb begin
    iota = '0;
    for (int j = 0; j < 7; j++) iota[(1<<j)-1] = constant_i[j];
  end
endmodule
