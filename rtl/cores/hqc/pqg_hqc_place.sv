// SPDX-License-Identifier: Apache-2.0
// The row and the bank of a word: its index divided by BANKS, and the remainder.
// It is a long division by two bits at a time, so that each step is one table of six inputs.
// Timing: one word each time that advance_i is high, latency 2.
// Secrets: clear_i wipes both stages in one cycle.
module pqg_hqc_place #(
  parameter int BANKS  = 9,  // at most 16
  parameter int WORD_W = 10,  // 9 or 10
  parameter int ROW_W  = 7
) (
  input  logic              clk_i,
  input  logic              clear_i,
  input  logic              advance_i,
  input  logic [WORD_W-1:0] word_i,
  output logic [ROW_W-1:0]  row_o,
  output logic [3:0]        bank_o
);
  localparam int Digits = pqg_size_pkg::ceil_div(WORD_W, 2);

  typedef struct packed {
    logic [Digits-1:0][1:0] digits;  // the dividend's, which the quotient's replace from the top
    logic [3:0]             rest;
  } division_t;

  function automatic logic [63:0][7:0] steps();
    logic [63:0][7:0] entries = '0;
    for (int value = 0; value < 4 * BANKS; value++) entries[value] = {4'(value / BANKS), 4'(value % BANKS)};
    return entries;
  endfunction

  localparam logic [63:0][7:0] Steps = steps();

  function automatic division_t divided(division_t division, int from, int down_to);
    division_t result = division;
    for (int d = from; d >= down_to; d--) {result.digits[d], result.rest} = Steps[{result.rest, result.digits[d]}][5:0];
    return result;
  endfunction

  division_t half_q;
  /* verilator lint_off UNUSEDSIGNAL */  // the quotient's top bits are always zero
  division_t whole_q;
  /* verilator lint_on UNUSEDSIGNAL */

  assign row_o  = ROW_W'(whole_q.digits);
  assign bank_o = whole_q.rest;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      half_q  <= '0;
      whole_q <= '0;
    end else if (advance_i) begin
      half_q  <= divided({(2 * Digits)'(word_i), 4'd0}, Digits - 1, 2);
      whole_q <= divided(half_q, 1, 0);
    end
  end
endmodule
