// SPDX-License-Identifier: Apache-2.0
// Adds the lanes' products into the running sum, and carries each line's tag from its address to there.
// Timing: a line's products come two cycles after choosing_i, and are in sum_o two cycles later.
// Secrets: clear_i wipes it in two cycles.
module pqg_mq_sum #(
  parameter int BITS  = 8,
  parameter int SIZE  = 8,
  parameter int LANES = 4,
  parameter int BANKS = 1,
  parameter int ROW_W = 4
) (
  input  logic                      clk_i,
  input  logic                      clear_i,
  input  pqg_mq_pkg::tag_t          choosing_i,
  output pqg_mq_pkg::tag_t          reading_o,  // a cycle later
  input  logic [BITS-1:0][SIZE-1:0] products_i[LANES],
  input  logic                      rhs_step_i,  // see pqg_gf_array
  input  logic                      shift_i,     // the same, without a product
  input  logic [SIZE-1:0][BITS-1:0] initial_sum_i,
  output logic [SIZE-1:0][BITS-1:0] sum_o,  // these five as in pqg_mq_engine
  output logic                      row_summed_o,
  output logic [ROW_W-1:0]          summed_row_o,
  output logic                      completes_o,
  output logic                      settled_o
);
  typedef logic [BITS-1:0][SIZE-1:0] planes_t;

  planes_t partial[LANES], held[LANES], sum_q, parked_q, initial_sum, origin, addend;
  logic    rhs_step_q, unused_tag;

  pqg_mq_pkg::tag_t multiplying_q, summing_q;

  for (genvar r = 0; r < LANES; r++) begin : gen_lane
    planes_t product_q;
    always_ff @(posedge clk_i) begin
      if (!(multiplying_q.to_sum || (r == 0 && rhs_step_i))) product_q <= '0;
      else product_q <= products_i[r];
    end
    assign held[r] = product_q;
  end

  // A tree of six-input gates.
  always_comb begin
    partial = held;
    for (int gap = 1; gap < LANES; gap *= 6) begin
      for (int r = gap; r < LANES; r += gap) if (r % (6 * gap) != 0) partial[r-r%(6*gap)] ^= partial[r];
    end
  end

  assign origin = BANKS > 1 && summing_q.resumed ? parked_q : initial_sum;

  for (genvar k = 0; k < BITS; k++) begin : gen_plane
    assign addend[k] = summing_q.fresh ? origin[k] : rhs_step_q ? sum_q[k] >> 1 : sum_q[k];
  end

  assign settled_o  = !choosing_i.to_sum && !reading_o.to_sum && !multiplying_q.to_sum && !summing_q.to_sum;
  assign unused_tag = ^summing_q;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      reading_o     <= '0;
      multiplying_q <= '0;
      summing_q     <= '0;
      rhs_step_q    <= 1'b0;
      row_summed_o  <= 1'b0;
      summed_row_o  <= '0;
      completes_o   <= 1'b0;
      sum_q         <= '0;
      parked_q      <= '0;
    end else begin
      reading_o     <= choosing_i;
      multiplying_q <= reading_o;
      summing_q     <= multiplying_q;
      rhs_step_q    <= rhs_step_i || shift_i;
      row_summed_o  <= summing_q.ends_linear_row;
      summed_row_o  <= ROW_W'(summing_q.row);
      completes_o   <= summing_q.completes;
      if (summing_q.to_sum || rhs_step_q) sum_q <= addend ^ partial[0];
      if (BANKS > 1 && summing_q.to_sum && summing_q.fresh) parked_q <= sum_q;
    end
  end

  pqg_transpose #(.ROWS(SIZE), .COLUMNS(BITS)) u_initial_sum (.bits_i(initial_sum_i), .bits_o(initial_sum));
  pqg_transpose #(.ROWS(BITS), .COLUMNS(SIZE)) u_sum (.bits_i(sum_q), .bits_o(sum_o));
endmodule
