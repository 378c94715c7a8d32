// SPDX-License-Identifier: Apache-2.0
// The residue modulo 3329 of any signed 26-bit value. Tables replace its high bits by their residues; a table of
// five bits fits into the LUTs of the adder that takes its output, if the carry chain is fed the other operand.
// Subtracting the table's negative makes sure of that.
// Timing: one value a cycle, latency 4.
// Secrets: clear_i wipes it in one cycle.
module pqg_mlkem_reduce (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic [25:0]           value_i,
  output pqg_mlkem_pkg::coeff_t residue_o
);
  // Entry i is the residue of i * weight, plus the offset. The entries from 32 on stand for negative numbers.
  function automatic logic [63:0][15:0] residues(int weight, int offset);
    logic [63:0][15:0] entries;
    for (int i = 0; i < 64; i++) entries[i] = 16'(pqg_mlkem_pkg::residue((i < 32 ? i : i - 64) * weight) + offset);
    return entries;
  endfunction

  localparam logic [63:0][15:0] Top = residues(1 << 20, 0);
  localparam logic [63:0][15:0] Middle = residues(-(1 << 15), -pqg_mlkem_pkg::Q);
  localparam logic [63:0][15:0] Last = residues(-(1 << 11), 0);

  logic [11:0] top_q;
  logic [15:0] low_q, sum_q;  // below 2^15 + 2Q
  logic [12:0] near_q;        // above -Q, and below 2^11

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      top_q     <= '0;
      low_q     <= '0;
      sum_q     <= '0;
      near_q    <= '0;
      residue_o <= '0;
    end else begin
      top_q     <= Top[value_i[25:20]][11:0];
      low_q     <= 16'(value_i[14:0]) - {4'b1111, Middle[{1'b0, value_i[19:15]}][11:0]};
      sum_q     <= low_q + 16'(top_q);
      near_q    <= 13'(sum_q[10:0]) - 13'(Last[{1'b0, sum_q[15:11]}][11:0]);
      residue_o <= pqg_mlkem_pkg::lifted(near_q);
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      sum_fits : assert (int'(low_q) + int'(top_q) < (1 << 15) + 2 * pqg_mlkem_pkg::Q);
      near_bounded : assert (int'($signed(near_q)) > -pqg_mlkem_pkg::Q && int'($signed(near_q)) < 1 << 11);
    end
  end
`endif
endmodule
