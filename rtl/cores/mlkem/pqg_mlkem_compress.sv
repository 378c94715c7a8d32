// SPDX-License-Identifier: Apache-2.0
// Compression to bits_i bits, which come out at the top of 12.
// The coefficient comes in as r = -2^12 x mod Q. Then 2^12 x + r is Q times the ceiling of 2^12 x / Q, so that
// ceiling is r / Q modulo 2^12, and 1 / Q is 3 * 2^8 + 1 there. One less is the floor, or for x = 0 rounds like it.
// Timing: combinational.
module pqg_mlkem_compress (
  input  logic [3:0]            bits_i,  // 1, 4, 5, 10 or 11
  input  pqg_mlkem_pkg::coeff_t coeff_i,
  output logic [11:0]           field_o
);
  function automatic logic [15:0][3:0] triples(int more);
    for (int r = 0; r < 16; r++) triples[r] = 4'(3 * r + more);
  endfunction

  // In two steps, since Yosys takes a longer table for a ROM and moves that in front of the register of coeff_i.
  localparam logic [3:0][3:0][3:0] Triples = triples(0), ForOneBit = triples(3);

  logic [11:0] offset;  // 3 * 2^8 r, and one less than half the last place kept
  logic [1:0]  upper, lower;
  logic        unused_borrow;

  assign {upper, lower} = coeff_i[3:0];
  assign offset[11:8]   = bits_i == 4'd1 ? ForOneBit[upper][lower] : Triples[upper][lower];
  assign offset[7:0]    = 8'(11'h7FF >> bits_i);

  // A subtraction, for the reason that pqg_mlkem_reduce gives.
  assign {field_o, unused_borrow} = {coeff_i, 1'b0} - {~offset, 1'b1};
endmodule
