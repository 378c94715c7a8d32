// SPDX-License-Identifier: Apache-2.0
// a - b modulo MODULUS, for one share. Requires a < MODULUS and b <= MODULUS.
// The gadgets add a constant by subtracting its negative, since a difference is corrected by its sign alone.
// Two carry chains in a row fit a cycle up to 12 bits. With FAST they lie side by side, as in pqg_mod_add.
// Timing: combinational.
module pqg_mod_sub #(
  parameter  int MODULUS = 3329,
  parameter  bit FAST    = $clog2(MODULUS) > 12,  // changes only the mapping
  localparam int W       = $clog2(MODULUS)
) (
  input  logic [W-1:0] a_i,
  input  logic [W-1:0] b_i,
  output logic [W-1:0] difference_o
);
  logic [W:0] raw;

  assign raw = {1'b0, a_i} - {1'b0, b_i};

  if (FAST) begin : gen_side_by_side
    localparam logic [W-1:0] Lift = W'(MODULUS + 1);  // -b is ~b + 1

    logic [W-1:0] carries;

    assign carries      = ((a_i & ~b_i) | ((a_i | ~b_i) & Lift)) << 1;
    assign difference_o = raw[W] ? (a_i ^ ~b_i ^ Lift) + carries : raw[W-1:0];
  end else begin : gen_in_a_row
    assign difference_o = raw[W-1:0] + (raw[W] ? W'(MODULUS) : '0);
  end
endmodule
