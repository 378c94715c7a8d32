// SPDX-License-Identifier: Apache-2.0
// The multiples of the two pivot rows that a sweep adds to each row.
// With M the pivot rows' entries in the visited slots, a row with the entries e there takes -e / M. A pivot row first
// takes 1 off its own pivot, and the operands have 1 added to theirs: one formula then serves every entry of the table.
// If M is singular or there is no second row, only the first exchange is made; without a first row, none.
// Timing: found_i and its entries hold from settled_i for 3 cycles, after which paired_o is known. A row may come from the
//         cycle after settled_i on, and its scales follow it by 6 cycles.
module pqg_less_scales #(
  parameter int ROWS = 1
) (
  input  logic                                 clk_i,
  input  logic                                 clear_i,
  input  logic                                 settled_i,
  input  logic [1:0]                           found_i,
  input  pqg_less_pkg::entry_t [1:0][1:0]      found_entries_i,
  input  pqg_less_pkg::entry_t [1:0][1:0]      pivots_i,  // the same, held through the sweep
  output logic                                 paired_o,
  input  pqg_less_pkg::entry_t [ROWS-1:0][1:0] entries_i,
  input  logic [ROWS-1:0][1:0]                 own_i,  // the row is this pivot row
  output pqg_less_pkg::entry_t [ROWS-1:0][1:0] scales_o
);
  typedef pqg_less_pkg::entry_t entry_t;

  // In gates, since the entry comes straight from a LUT RAM and has no time for pqg_mersenne_sum's two carry chains.
  function automatic entry_t less_one(entry_t x);
    less_one[0] = x[0] ^ (x != '0);
    for (int i = 1; i < $bits(x); i++) less_one[i] = x[i] ^ ((x & ~({$bits(x){1'b1}} << i)) == '0);
  endfunction

  entry_t [1:0] diagonals, minus_inverses;
  entry_t       determinant, divisor_q, inverse, inverse_q;
  logic [3:1]   settled_q;
  logic         pairs;

  for (genvar v = 0; v < 2; v++) begin : gen_diagonal
    pqg_mersenne_mul u_product (.clk_i, .clear_i, .a_i(found_entries_i[0][v]), .b_i(found_entries_i[1][1-v]), .y_o(diagonals[v]));
  end
  pqg_mersenne_sum u_determinant (.clk_i, .clear_i, .a_i(diagonals[0]), .b_i(~diagonals[1]), .y_o(determinant));
  pqg_mersenne_reciprocal u_inverse (.x_i(divisor_q), .y_o(inverse));

  assign minus_inverses = {paired_o ? ~inverse_q : 7'd0, ~inverse_q};
  assign pairs          = found_i == 2'b11 && !pqg_less_pkg::is_zero(determinant);

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {settled_q, paired_o, divisor_q, inverse_q} <= '0;
    end else begin
      settled_q <= {settled_q[2:1], settled_i};
      inverse_q <= inverse;  // with no gate between, or Yosys moves the table in front of divisor_q
      if (settled_q[3]) begin
        paired_o  <= pairs;
        divisor_q <= pairs ? determinant : found_entries_i[0][0];  // which is zero without a first row
      end
    end
  end

  for (genvar b = 0; b < ROWS; b++) begin : gen_bank
    entry_t [1:0] entries;
    entry_t [1:0] first_entry_q;

    always_ff @(posedge clk_i) first_entry_q <= clear_i ? '0 : {first_entry_q[0], entries[0]};

    for (genvar v = 0; v < 2; v++) begin : gen_term
      entry_t along, across, adjugated;
      logic   alone;

      assign alone = v == 0 && !paired_o;

      always_ff @(posedge clk_i) entries[v] <= clear_i ? '0 : own_i[b][v] ? less_one(entries_i[b][v]) : entries_i[b][v];

      pqg_mersenne_mul u_along (.clk_i, .clear_i, .a_i(entries[v]), .b_i(pivots_i[1-v][1-v]), .y_o(along));
      pqg_mersenne_mul u_across (.clk_i, .clear_i, .a_i(entries[1-v]), .b_i(pivots_i[1-v][v]), .y_o(across));
      pqg_mersenne_sum u_adjugated (
        .clk_i, .clear_i, .a_i(alone ? first_entry_q[1] : along), .b_i(alone ? '0 : ~across), .y_o(adjugated)
      );
      pqg_mersenne_mul u_scale (.clk_i, .clear_i, .a_i(adjugated), .b_i(minus_inverses[v]), .y_o(scales_o[b][v]));
    end
  end
endmodule
