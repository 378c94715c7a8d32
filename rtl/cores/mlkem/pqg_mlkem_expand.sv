// SPDX-License-Identifier: Apache-2.0
// Decompression: -2^12 times the coefficient that a field of d bits stands for, whatever d is.
// With the field at the top of 12 bits as Y, that coefficient is (Y Q + 2^11 - r) / 2^12, r being the remainder.
// Times -2^12 it is r - 2^11 modulo Q, and that is the low 12 bits of Y Q read as a signed number.
// Timing: one field a cycle; the result follows a register by one addition. It is zero after a cycle without valid_i.
module pqg_mlkem_expand (
  input  logic                  clk_i,
  input  logic                  valid_i,
  input  logic [11:0]           field_i,
  output pqg_mlkem_pkg::coeff_t coeff_o
);
  logic [11:0] product_q;

  assign coeff_o = pqg_mlkem_pkg::lifted({product_q[11], product_q});

  // Q is 13 * 2^8 + 1.
  function automatic logic [15:0][3:0] times_13();
    logic [15:0][3:0] entries;
    for (int i = 0; i < 16; i++) entries[i] = 4'(13 * i);
    return entries;
  endfunction

  localparam logic [15:0][3:0] Times13 = times_13();

  always_ff @(posedge clk_i) begin
    if (!valid_i) product_q <= '0;
    else product_q <= {field_i[11:8] + Times13[field_i[3:0]], field_i[7:0]};
  end
endmodule
