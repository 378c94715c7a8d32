// SPDX-License-Identifier: Apache-2.0
// Unsigned multiplier, shaped for a DSP block with its two registers or, without USE_DSP, for LUTs.
// Timing: one product a cycle, latency pqg_int_pkg::mul_latency enabled cycles. Feed it from registers.
// Secrets: clear_i wipes it in one cycle.
// With USE_DSP, drive clear_i: for iCE40, Yosys drops a multiplier whose two registers have no reset and no enable.
module pqg_int_mul #(
  parameter  int A_W      = 14,
  parameter  int B_W      = 14,
  parameter  bit USE_DSP  = 1'b1,
  localparam int ProductW = A_W + B_W
) (
  input  logic                clk_i,
  input  logic                clear_i,
  input  logic                enable_i,
  input  logic [A_W-1:0]      a_i,
  input  logic [B_W-1:0]      b_i,
  output logic [ProductW-1:0] product_o
);
  if (USE_DSP) begin : gen_dsp
    logic [ProductW-1:0] product_q;

    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        product_q <= '0;
        product_o <= '0;
      end else if (enable_i) begin
        product_q <= ProductW'(a_i) * ProductW'(b_i);
        product_o <= product_q;
      end
    end
  end else begin : gen_luts
    // Radix 4: each two bits of b pick 0, a, 2a or 3a, which is one LUT a bit and halves the adders.
    localparam int Rows = (B_W + 1) / 2;
    localparam int RowW = A_W + 2;

    logic [A_W-1:0]            single_q;
    logic [RowW-1:0]           triple_q;
    logic [Rows-1:0][1:0]      digits_q;
    logic [Rows-1:0][RowW-1:0] rows;

    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        single_q <= '0;
        triple_q <= '0;
        digits_q <= '0;
      end else if (enable_i) begin
        single_q <= a_i;
        triple_q <= RowW'(a_i) + RowW'({a_i, 1'b0});
        digits_q <= (2 * Rows)'(b_i);
      end
    end

    for (genvar r = 0; r < Rows; r++) begin : gen_row
      assign rows[r] = digits_q[r][1] ? (digits_q[r][0] ? triple_q : RowW'({single_q, 1'b0}))
                                      : (digits_q[r][0] ? RowW'(single_q) : '0);
    end

    pqg_int_tree #(.COUNT(Rows), .IN_W(RowW), .OUT_W(ProductW), .SHIFT(2)) u_rows (
      .clk_i, .clear_i, .enable_i, .terms_i(rows), .sum_o(product_o)
    );
  end
endmodule
