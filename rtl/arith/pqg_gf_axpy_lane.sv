// SPDX-License-Identifier: Apache-2.0
// One multiply-add lane in LUTs: y = a + b * c modulo 2^W - 1, for pqg_gf_axpy.
// Each 2-bit digit of b picks 0, c, 2c or 3c, and since doubling is a rotation, that choice and one bit
// of an adder share a LUT. A carry out has weight 2^W = 1, so it becomes the next adder's carry in.
// Timing: latency 2. The upper digits of b are read in the second cycle, with the late_ copies of c.
module pqg_gf_axpy_lane #(
  parameter int W = 7
) (
  input  logic         clk_i,
  input  logic         clear_i,
  input  logic [1:0]   enable_i,  // for each stage
  input  logic [W-1:0] a_i,
  input  logic [W-1:0] b_i,
  input  logic [W-1:0] c_i,
  input  logic [W-1:0] triple_i,
  input  logic [W-1:0] late_c_i,
  input  logic [W-1:0] late_triple_i,
  output logic [W-1:0] y_o
);
  localparam int Digits = (W + 1) / 2;
  localparam int Early  = (Digits + 1) / 2;

  logic [2*Digits-1:0] digits;
  logic [W:0]          half_q;

  // W is odd, so one digit has a single bit. Its faster LUT starts the second stage, which is the longer one.
  assign digits = (2 * Digits)'({b_i >> (2 * Early + 1), 1'b0, b_i[2*Early:0]});

  for (genvar d = 0; d < Digits; d++) begin : gen_digit
    logic [W-1:0] once, thrice, multiple, term;
    logic [W:0]   so_far, sum;  // a carry above W bits
    logic         unused_bit;

    if (d == 0) begin : gen_first
      assign so_far = {1'b0, a_i};
    end else if (d == Early) begin : gen_registered
      assign so_far = half_q;
    end else begin : gen_chained
      assign so_far = gen_digit[d-1].sum;
    end

    assign once   = d < Early ? c_i : late_c_i;
    assign thrice = d < Early ? triple_i : late_triple_i;
    always_comb begin
      unique case (digits[2*d+:2])
        2'd0: multiple = '0;
        2'd1: multiple = once;
        2'd2: multiple = {once[W-2:0], once[W-1]};
        2'd3: multiple = thrice;
      endcase
    end
    assign term = W'({multiple, multiple} >> (W - (d > Early ? 2 * d - 1 : 2 * d)));

    // A subtraction, because its operands cannot be swapped: the carry chain then reads so_far, which
    // exists as a wire, and not term, which would need LUTs of its own.
    assign {sum, unused_bit} = {1'b1, so_far[W-1:0], so_far[W]} - {1'b0, ~term, 1'b1};
  end

  // No sum is ever all ones with a carry as well, so adding the last carry cannot overflow.
  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      half_q <= '0;
      y_o    <= '0;
    end else begin
      if (enable_i[0]) half_q <= gen_digit[Early-1].sum;
      if (enable_i[1]) y_o <= gen_digit[Digits-1].sum[W-1:0] + W'(gen_digit[Digits-1].sum[W]);
    end
  end
endmodule
