// SPDX-License-Identifier: Apache-2.0
// The square of a 13-bit number, in about half the LUTs of a multiplier: with x = 64 high + low, the squares of
// the two parts come from tables and do not overlap, which leaves one 7 by 6 bit product to add.
// Timing: one square a cycle, latency 4.
module pqg_falcon_square (
  input  logic        clk_i,
  input  logic [12:0] value_i,
  output logic [25:0] square_o
);
  function automatic logic [127:0][15:0] squares();
    logic [127:0][15:0] entries = '0;
    for (int x = 0; x < 128; x++) entries[x] = 16'(x * x);
    return entries;
  endfunction

  localparam logic [127:0][15:0] Squares = squares();

  logic [12:0] value, mixed;
  logic [25:0] outer_q;

  pqg_int_mul #(.A_W(7), .B_W(6), .USE_DSP(1'b0)) u_mixed (
    .clk_i, .clear_i(1'b0), .enable_i(1'b1), .a_i(value_i[12:6]), .b_i(value_i[5:0]), .product_o(mixed)
  );
  pqg_delay #(.WIDTH(13), .CYCLES(2)) u_value (
    .clk_i, .clear_i(1'b0), .enable_i(1'b1), .data_i(value_i), .data_o(value)
  );

  always_ff @(posedge clk_i) begin
    outer_q  <= {Squares[value[12:6]][13:0], Squares[7'(value[5:0])][11:0]};
    square_o <= outer_q + 26'({mixed, 7'd0});
  end
endmodule
