// SPDX-License-Identifier: Apache-2.0
// One adder of a chain modulo 2^W - 1, combinational. A carry out has weight 2^W = 1, so it becomes the next adder's
// carry in. A chain that starts without a carry never holds all ones and a carry, so adding the last cannot overflow.
module pqg_mersenne_add_step #(
  parameter int W = 7
) (
  input  logic [W:0]   so_far_i,  // a carry above W bits
  input  logic [W-1:0] term_i,
  output logic [W:0]   sum_o
);
  logic unused_bit;

  // A subtraction, because its operands cannot be swapped: the carry chain then reads so_far_i, which exists as a
  // wire, and the choice of the term, from up to five inputs, shares the adder's LUT.
  assign {sum_o, unused_bit} = {1'b1, so_far_i[W-1:0], so_far_i[W]} - {1'b0, ~term_i, 1'b1};
endmodule
