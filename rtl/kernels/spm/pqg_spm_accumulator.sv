// SPDX-License-Identifier: Apache-2.0
// The end of pqg_spm's chain: totals H terms for each of COEFFS coefficients, then reduces the totals one by one.
// open_i is high throughout a multiplication, and close_i with the last sums of each group of coefficients.
// Timing: a group's first coefficient comes 5 cycles after close_i. Groups are more than COEFFS cycles apart.
// Stalls: everything holds while advance_i is low.
// Secrets: clear_i wipes in one cycle.
module pqg_spm_accumulator #(
  parameter int H      = 256,
  parameter int EXCESS = 0,  // a constant to take off each total
  parameter int COEFFS = 2,
  parameter int WIDTH  = 12
) (
  input  logic                         clk_i,
  input  logic                         clear_i,
  input  logic                         advance_i,
  input  logic                         open_i,
  input  logic                         close_i,
  input  logic [COEFFS-1:0][WIDTH-1:0] sums_i,
  output logic                         valid_o,
  output logic                         last_o,
  output logic [7:0]                   coeff_o
);
  localparam int Initial = (251 - EXCESS % 251) % 251;
  localparam int TotalW  = $clog2(Initial + 256 * H);

  logic [COEFFS-1:0][TotalW-1:0] totals, totals_q, closed_q;
  logic [TotalW-1:0]             picked_q;
  logic [$clog2(COEFFS)-1:0]     pick_q;
  logic                          picking_q;
  logic [3:0]                    valid_q, last_q;

  for (genvar c = 0; c < COEFFS; c++) begin : gen_total
    assign totals[c] = totals_q[c] + TotalW'(sums_i[c]);
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || !open_i || (advance_i && close_i)) totals_q <= {COEFFS{TotalW'(Initial)}};
    else if (advance_i) totals_q <= totals;

    if (clear_i) begin
      closed_q  <= '0;
      picked_q  <= '0;
      pick_q    <= '0;
      picking_q <= 1'b0;
      valid_q   <= '0;
      last_q    <= '0;
    end else if (advance_i) begin
      if (close_i) closed_q <= totals;
      picked_q  <= closed_q[pick_q];
      pick_q    <= picking_q ? pick_q + 1'b1 : '0;
      picking_q <= close_i || (picking_q && !(&pick_q));
      valid_q   <= {valid_q[2:0], picking_q};
      last_q    <= {last_q[2:0], &pick_q && !open_i};
    end
  end

  assign valid_o = valid_q[3];
  assign last_o  = last_q[3];

  pqg_spm_reduce u_reduce (.clk_i, .clear_i, .advance_i, .value_i(17'(picked_q)), .residue_o(coeff_o));
endmodule
