// SPDX-License-Identifier: Apache-2.0
// Counts the beats of the two operand streams of pqg_lamp and pqg_ntt, and lets one operand in at a time.
// An operand that has begun goes on to its end. When both are offered together, B goes first.
// Stalls: b_valid_i reaches g_ready_o combinationally.
module pqg_operand_loader #(
  parameter  int BEATS  = 256,  // a power of two
  localparam int IndexW = $clog2(BEATS)
) (
  input  logic              clk_i,
  input  logic              clear_i,
  input  logic              open_i,  // the multiplier can take operands
  input  logic              b_valid_i,
  output logic              b_ready_o,
  input  logic              g_valid_i,
  output logic              g_ready_o,
  output logic              put_b_o,
  output logic              put_g_o,
  output logic [IndexW-1:0] index_o,
  output logic              last_o
);
  logic within_b_q, within_g_q;

  assign b_ready_o = open_i && !within_g_q;
  assign g_ready_o = open_i && !within_b_q && (within_g_q || !b_valid_i);
  assign put_b_o   = b_valid_i && b_ready_o;
  assign put_g_o   = g_valid_i && g_ready_o;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      index_o    <= '0;
      last_o     <= 1'b0;
      within_b_q <= 1'b0;
      within_g_q <= 1'b0;
    end else if (put_b_o || put_g_o) begin
      index_o    <= index_o + 1'b1;
      last_o     <= index_o == IndexW'(BEATS - 2);
      within_b_q <= put_b_o && !last_o;
      within_g_q <= put_g_o && !last_o;
    end
  end
endmodule
