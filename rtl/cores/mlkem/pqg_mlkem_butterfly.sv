// SPDX-License-Identifier: Apache-2.0
// One lane, modulo 3329. Forward it gives x + w y and x - w y, which also serves to accumulate products.
// Inverse it gives a + (x + y) / 2 and b + w (x - y), so that the last layer can add a polynomial on the way.
// For products it also gives w (x + y) unreduced, as product_o, and adds such a common term to w y.
// The sum must not be negative, so inverse the common term must be pqg_mlkem_pkg::InverseBias.
// Timing: one butterfly a cycle. With x, y and w in cycle 0, common_i is due in cycle 2 and a and b in cycle 6.
//         product_o shows in cycle 3, and the results in cycle 8, behind an adder. Bit n of inverse_i belongs to the
//         butterfly in its cycle n.
// Secrets: clear_i wipes it in one cycle.
module pqg_mlkem_butterfly #(
  parameter bit USE_DSP = 1'b1
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic [7:0]            inverse_i,
  input  pqg_mlkem_pkg::coeff_t x_i,
  input  pqg_mlkem_pkg::coeff_t y_i,
  input  pqg_mlkem_pkg::coeff_t w_i,
  input  logic                  sums_i,  // in cycle 0: the product is w (x + y)
  input  logic [24:0]           common_i,
  output logic [24:0]           product_o,
  input  logic                  adds_i,  // with a and b, which otherwise count as zero
  input  pqg_mlkem_pkg::coeff_t a_i,
  input  pqg_mlkem_pkg::coeff_t b_i,
  input  logic                  erases_i,  // in cycle 7: bottom_o is to be zero
  output pqg_mlkem_pkg::coeff_t top_o,
  output pqg_mlkem_pkg::coeff_t bottom_o
);
  typedef pqg_mlkem_pkg::coeff_t coeff_t;

  localparam logic [13:0] MinusQ = 14'(-pqg_mlkem_pkg::Q);

  logic signed [13:0] difference_q;
  logic signed [25:0] product_q, common;  // below 3 Q^2, and so below 2^25
  logic [14:0]        subtrahend;  // with a borrow below it, since y - ~x - 1 is y + x
  logic [12:0]        sum_q;
  logic [4:0][12:0]   mean_q;  // x itself when forward; otherwise above -Q / 2 and below Q
  logic [11:0]        lowered_q;  // the same residue as a negative number, without its sign
  logic [12:0]        top_q, bottom_q;  // from -Q to Q - 1
  coeff_t             w_q, a_q, minuend_q, term;
  logic               unused_stages;

  assign unused_stages = ^{inverse_i[5:1], product_q[25]};
  assign subtrahend    = sums_i ? ~15'({x_i, 1'b0}) : inverse_i[0] ? 15'({x_i, 1'b0}) : '0;
  assign common        = {1'b0, common_i};
  assign product_o     = product_q[24:0];
  assign top_o         = pqg_mlkem_pkg::lifted(top_q);
  assign bottom_o      = pqg_mlkem_pkg::lifted(bottom_q);

  if (USE_DSP) begin : gen_dsp
    logic signed [25:0] early_q;

    always_ff @(posedge clk_i) begin
      early_q   <= clear_i ? '0 : 26'(difference_q * $signed({1'b0, w_q}));
      product_q <= clear_i ? 26'sd0 : early_q + common;
    end
  end else begin : gen_luts
    logic signed [25:0] parts[3];  // one for each four bits of w

    for (genvar p = 0; p < 3; p++) begin : gen_part
      logic signed [17:0] rows[4], part_q;
      for (genvar b = 0; b < 4; b++) begin : gen_row
        assign rows[b] = w_q[4*p+b] ? 18'(difference_q) <<< b : '0;
      end
      assign parts[p] = 26'(part_q) <<< 4 * p;
      always_ff @(posedge clk_i) part_q <= clear_i ? '0 : rows[0] + rows[1] + rows[2] + rows[3];
    end

    always_ff @(posedge clk_i) product_q <= clear_i ? '0 : parts[0] + parts[1] + parts[2] + common;
  end

  pqg_mlkem_reduce u_reduce (.clk_i, .clear_i, .value_i(product_o), .residue_o(term));

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      difference_q <= '0;
      w_q          <= '0;
      sum_q        <= '0;
      mean_q       <= '0;
      lowered_q    <= '0;
      top_q        <= '0;
    end else begin
      difference_q <= 14'((15'({y_i, 1'b0}) - subtrahend) >> 1);
      w_q          <= w_i;
      sum_q        <= 13'(x_i) + {1'b0, inverse_i[0] ? y_i : x_i};
      mean_q       <= {mean_q[3:0], 13'(sum_q[12:1]) + (sum_q[0] ? MinusQ[13:1] + 13'd1 : '0)};
      lowered_q    <= mean_q[4][11:0] + (mean_q[4][12] ? '0 : MinusQ[11:0]);
      top_q        <= 13'(lowered_q) + {1'b1, inverse_i[7] ? a_q : term};
    end

    if (clear_i || erases_i) bottom_q <= '0;
    else bottom_q <= 13'(minuend_q) - 13'(term);
    if (clear_i || !adds_i) a_q <= '0;
    else a_q <= a_i;
    if (clear_i || (inverse_i[6] && !adds_i)) minuend_q <= '0;
    else minuend_q <= inverse_i[6] ? b_i : mean_q[4][11:0];
  end

`ifndef SYNTHESIS
  function automatic logic within_q(logic [12:0] value);
    return int'($signed(value)) >= -pqg_mlkem_pkg::Q && int'($signed(value)) < pqg_mlkem_pkg::Q;
  endfunction

  logic [1:0] cleared_q;  // zero is no value of lowered_q, so a clear leaves one meaningless result

  always @(posedge clk_i) begin
    cleared_q <= {cleared_q[0], clear_i};
    if (!clear_i && cleared_q == '0) begin
      inputs_reduced : assert (pqg_mlkem_pkg::is_reduced(x_i) && pqg_mlkem_pkg::is_reduced(y_i));
      product_fits : assert (!product_q[25]);
      mean_bounded : assert (within_q(mean_q[0]) && 2 * int'($signed(mean_q[0])) > -pqg_mlkem_pkg::Q);
      results_bounded : assert (within_q(top_q) && within_q(bottom_q));
    end
  end
`endif
endmodule
