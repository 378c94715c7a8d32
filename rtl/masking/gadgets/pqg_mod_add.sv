// SPDX-License-Identifier: Apache-2.0
// a + b modulo MODULUS, for one share. Requires a, b < MODULUS.
// The sum and the sum less MODULUS are formed side by side. The constant joins in a carry-save step, so that no path
// crosses two carry chains.
// Timing: combinational.
module pqg_mod_add #(
  parameter  int MODULUS = 3329,
  localparam int W       = $clog2(MODULUS)
) (
  input  logic [W-1:0] a_i,
  input  logic [W-1:0] b_i,
  output logic [W-1:0] sum_o
);
  localparam logic [W-1:0] Gap = W'(-MODULUS);

  if (Gap == '0) begin : gen_power_of_two
    assign sum_o = a_i + b_i;
  end else begin : gen_reduce
    logic [W:0] less;

    assign less  = {1'b0, a_i ^ b_i ^ Gap} + {(a_i & b_i) | ((a_i | b_i) & Gap), 1'b0};
    assign sum_o = less[W] ? less[W-1:0] : a_i + b_i;
  end
endmodule
