// SPDX-License-Identifier: Apache-2.0
// The bookkeeping of an elimination without row swaps. It counts the steps, knows which rows may still be a pivot,
// and records the order in which they were taken. It then plays that order back, to send the solution sorted.
// Timing: eligible_o follows leads_i combinationally. No timing depends on the entries.
// Secrets: clear_i wipes it in one cycle.
module pqg_gf_pivot_order #(
  parameter  int BITS = 8,
  parameter  int SIZE = 4,
  localparam int RowW = pqg_size_pkg::index_bits(SIZE)
) (
  input  logic                      clk_i,
  input  logic                      clear_i,
  input  logic                      start_i,  // a new matrix
  input  logic [SIZE-1:0][BITS-1:0] leads_i,
  output logic [SIZE-1:0]           eligible_o,  // the unused rows whose leading entry is not zero
  input  logic                      misses_i,    // a search found none
  output logic                      singular_o,  // that has happened since start_i

  input  logic                      take_i,
  input  logic [RowW-1:0]           row_i,
  input  logic [SIZE-1:0]           chosen_i,  // row_i, one-hot
  input  logic                      step_ends_i,
  output logic [RowW-1:0]           step_o,    // also counts the beats of the solution
  output logic                      last_step_o,
  output logic [SIZE-1:0][RowW-1:0] order_o,   // after SIZE takes; each beat moves it down by one

  input  logic                      emit_i,
  output logic                      solution_last_o,
  output logic                      solution_valid_o,
  input  logic                      solution_ready_i
);
  logic [SIZE-1:0] used_q;
  logic            emitted;

  assign emitted         = solution_valid_o && solution_ready_i;
  assign solution_last_o = solution_valid_o && last_step_o;

  always_comb for (int i = 0; i < SIZE; i++) eligible_o[i] = !used_q[i] && leads_i[i] != '0;

  always_ff @(posedge clk_i) begin
    if (clear_i || start_i) begin
      used_q     <= '0;
      singular_o <= 1'b0;
    end else begin
      if (take_i) used_q <= used_q | chosen_i;
      if (misses_i) singular_o <= 1'b1;
    end

    if (clear_i) begin
      {order_o, step_o, last_step_o, solution_valid_o} <= '0;
    end else begin
      solution_valid_o <= emit_i || (solution_valid_o && !(emitted && last_step_o));
      if (take_i || emitted) order_o <= {row_i, order_o[SIZE-1:1]};
      if (step_ends_i || emitted) begin
        step_o      <= last_step_o ? '0 : step_o + 1'b1;
        last_step_o <= step_o == RowW'(SIZE - 2);
      end
    end
  end
endmodule
