// SPDX-License-Identifier: Apache-2.0
// Compression to bits_i bits, which come out at the top of 12. With 12 bits the coefficient passes unchanged.
// Otherwise it comes in as r = -2^12 x mod Q. Then 2^12 x + r is Q times the ceiling of 2^12 x / Q, so that
// ceiling is r / Q modulo 2^12, and 1 / Q is 3 * 2^8 + 1 there. One less is the floor, or for x = 0 rounds like it.
// Timing: combinational.
module pqg_mlkem_compress (
  input  logic [3:0]            bits_i,  // 1, 4, 5, 10, 11 or 12
  input  pqg_mlkem_pkg::coeff_t coeff_i,
  output logic [11:0]           field_o
);
  // By the coefficient's low four bits: the negative of 3 * 2^8 r, and of one less than half the last place kept.
  // It is subtracted for the reason that pqg_mlkem_reduce gives.
  function automatic logic [15:0][15:0] offsets(int bits);
    logic [15:0][15:0] entries;
    for (int r = 0; r < 16; r++) entries[r] = 16'(1 - 768 * r - (1 << (11 - bits)));
    return entries;
  endfunction

  // In two steps, since Yosys takes a longer table for a ROM and moves that in front of the register of coeff_i.
  localparam logic [3:0][3:0][15:0] For1 = offsets(1), For4 = offsets(4), For5 = offsets(5);
  localparam logic [3:0][3:0][15:0] For10 = offsets(10), For11 = offsets(11);

  logic [11:0] offset;
  logic [1:0]  upper, lower;

  assign {upper, lower} = coeff_i[3:0];

  always_comb begin
    case (bits_i)
      4'd1:    offset = For1[upper][lower][11:0];
      4'd4:    offset = For4[upper][lower][11:0];
      4'd5:    offset = For5[upper][lower][11:0];
      4'd10:   offset = For10[upper][lower][11:0];
      4'd11:   offset = For11[upper][lower][11:0];
      default: offset = '0;
    endcase
  end

  assign field_o = coeff_i - offset;
endmodule
