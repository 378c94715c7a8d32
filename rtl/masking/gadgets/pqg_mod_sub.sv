// SPDX-License-Identifier: Apache-2.0
// a - b modulo MODULUS, for one share. Requires a < MODULUS and b <= MODULUS.
// The gadgets add by subtracting the negative, since a difference is corrected by its sign alone.
// Timing: combinational.
module pqg_mod_sub #(
  parameter  int MODULUS = 3329,
  localparam int W       = $clog2(MODULUS)
) (
  input  logic [W-1:0] a_i,
  input  logic [W-1:0] b_i,
  output logic [W-1:0] difference_o
);
  logic [W:0] raw;

  assign raw          = {1'b0, a_i} - {1'b0, b_i};
  assign difference_o = raw[W-1:0] + (raw[W] ? W'(MODULUS) : '0);
endmodule
