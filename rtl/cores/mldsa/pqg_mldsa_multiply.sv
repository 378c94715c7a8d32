// SPDX-License-Identifier: Apache-2.0
// Signed multiply and add, the size of one DSP block: sum = a·b + addend.
// Define PQG_NARROW_DSP for a part whose blocks multiply 18 x 18 bits. The two halves of the product are then added a
// cycle later than a tool would add them, which shortens the path and changes no result.
// Timing: latency 2. The addend comes one cycle after its factors.
module pqg_mldsa_multiply #(
  parameter bit USE_DSP = 1'b1,
  parameter int WIDTH   = 39  // from 39 to 48
) (
  input  logic                    clk_i,
  input  logic signed [24:0]      a_i,
  input  logic signed [13:0]      b_i,
  input  logic signed [WIDTH-1:0] addend_i,
  output logic signed [WIDTH-1:0] sum_o
);
`ifdef PQG_NARROW_DSP
  localparam bit Narrow = 1'b1;
`else
  localparam bit Narrow = 1'b0;
`endif

  if (USE_DSP && Narrow) begin : gen_narrow_dsp
    logic signed [31:0] low_q;
    logic signed [21:0] high_q;

    always_ff @(posedge clk_i) begin
      low_q  <= 32'(signed'({1'b0, a_i[16:0]})) * 32'(b_i);
      high_q <= 22'(signed'(a_i[24:17])) * 22'(b_i);
      sum_o  <= WIDTH'(low_q) + (WIDTH'(high_q) <<< 17) + addend_i;
    end
  end else if (USE_DSP) begin : gen_dsp
    logic signed [38:0] product_q;

    always_ff @(posedge clk_i) begin
      product_q <= 39'(a_i) * 39'(b_i);
      sum_o     <= WIDTH'(product_q) + addend_i;
    end
  end else begin : gen_luts
    // Three narrow products, so that both cycles do a share of the additions.
    logic signed [29:0] low_q, middle_q;
    logic signed [28:0] high_q;

    always_ff @(posedge clk_i) begin
      low_q    <= 30'(a_i) * 30'(signed'({1'b0, b_i[4:0]}));
      middle_q <= 30'(a_i) * 30'(signed'({1'b0, b_i[9:5]}));
      high_q   <= 29'(a_i) * 29'(signed'(b_i[13:10]));
      sum_o    <= WIDTH'(low_q) + (WIDTH'(middle_q) <<< 5) + (WIDTH'(high_q) <<< 10) + addend_i;
    end
  end
endmodule
