// SPDX-License-Identifier: Apache-2.0
// The residue modulo 3329 of any 25-bit value. Tables replace its high bits by their residues; a table of
// five bits fits into the LUTs of the adder that takes its output, if the carry chain is fed the other operand.
// Subtracting the table's negative makes sure of that.
// Timing: one value a cycle, latency 4.
// Secrets: clear_i wipes it in one cycle.
module pqg_mlkem_reduce #(
  parameter bit SIGNED = 1'b0
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic [24:0]           value_i,
  output pqg_mlkem_pkg::coeff_t residue_o
);
  // Entry i is the residue of -i * 2^place, plus the offset.
  function automatic logic [31:0][15:0] negatives(int place, int offset, logic is_signed = 1'b0);
    logic [31:0][15:0] entries;
    for (int i = 0; i < 32; i++) begin
      entries[i] = 16'(pqg_mlkem_pkg::residue(-(is_signed && i >= 16 ? i - 32 : i) * (1 << place)) + offset);
    end
    return entries;
  endfunction

  localparam logic [31:0][15:0] Top    = negatives(20, -pqg_mlkem_pkg::Q, SIGNED);
  localparam logic [31:0][15:0] Middle = negatives(15, -pqg_mlkem_pkg::Q);
  localparam logic [31:0][15:0] Last   = negatives(11, 0);

  // In steps, since Yosys takes a longer table for a ROM and moves that in front of the register of its index.
  function automatic logic [11:0] entry(logic [1:0][3:0][3:0][15:0] entries, logic [4:0] index);
    return entries[index[4]][index[3:2]][index[1:0]][11:0];
  endfunction

  logic [4:0]  top_q;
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
      top_q     <= value_i[24:20];
      low_q     <= 16'(value_i[14:0]) - {4'b1111, entry(Middle, value_i[19:15])};
      sum_q     <= low_q - {4'b1111, entry(Top, top_q)};
      near_q    <= 13'(sum_q[10:0]) - 13'(entry(Last, sum_q[15:11]));
      residue_o <= pqg_mlkem_pkg::lifted(near_q);
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      sum_fits : assert (int'(sum_q) < (1 << 15) + 2 * pqg_mlkem_pkg::Q);
      near_bounded : assert (int'($signed(near_q)) > -pqg_mlkem_pkg::Q && int'($signed(near_q)) < 1 << 11);
    end
  end
`endif
endmodule
