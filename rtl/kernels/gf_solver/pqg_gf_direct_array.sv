// SPDX-License-Identifier: Apache-2.0
// Gauss-Jordan elimination of M x = rhs at a step a cycle, with no register between the search and the cells.
// The method is that of pqg_gf_array, whose ports these are. A row is loaded as 1 times line_i.
// Timing: solving_o lasts the SIZE cycles after solve_i, and the solution follows at once.
// Stalls: only the solution stream can stall.
// Secrets: clear_i wipes it in one cycle.
module pqg_gf_direct_array #(
  parameter int BITS     = 8,
  parameter int ENCODING = 0,
  parameter int SIZE     = 4
) (
  input  logic                      clk_i,
  input  logic                      clear_i,
  input  logic [BITS-1:0][SIZE-1:0] line_i,
  input  logic [SIZE-1:0]           row_i,  // one-hot: the row that line_i is added to
  input  logic                      add_i,
  input  logic                      fresh_i,
  input  logic                      solve_i,
  input  logic [SIZE-1:0][BITS-1:0] rhs_i,
  output logic                      solving_o,
  output logic                      singular_o,
  output logic [BITS-1:0]           solution_value_o,
  output logic                      solution_last_o,
  output logic                      solution_valid_o,
  input  logic                      solution_ready_i
);
  if ((BITS != 4 && BITS != 8) || ENCODING < 0 || ENCODING > 2 || SIZE < 2) begin : gen_bad_parameters
    $error("pqg_gf_direct_array: BITS must be 4 or 8, ENCODING 0, 1 or 2, and SIZE at least 2");
  end

  localparam int RowW = pqg_size_pkg::index_bits(SIZE);

  logic [BITS-1:0][SIZE-1:0] rows[SIZE], operand;
  logic [SIZE-1:0][BITS-1:0] leads;
  logic [SIZE-1:0][RowW-1:0] order;
  logic [SIZE-1:0]           eligible, chosen;
  logic [RowW-1:0]           step, pivot_row, unused_lane;
  logic [BITS-1:0]           pivot_lead, inverse, pivot_entering;
  logic                      last_step, unused_group, unused_order;

  assign chosen           = SIZE'(1) << pivot_row;
  assign pivot_entering   = step == '0 ? rhs_i[pivot_row] : '0;
  assign solution_value_o = leads[order[0]];
  assign unused_order     = ^order[SIZE-1:1];

  always_ff @(posedge clk_i) solving_o <= !clear_i && (solve_i || (solving_o && !last_step));

  pqg_gf_pivot_order #(.BITS(BITS), .SIZE(SIZE)) u_order (
    .*, .start_i(solve_i), .leads_i(leads), .eligible_o(eligible), .misses_i(solving_o && eligible == '0),
    .take_i(solving_o), .row_i(pivot_row), .chosen_i(chosen), .step_ends_i(solving_o), .step_o(step),
    .last_step_o(last_step), .order_o(order), .emit_i(solving_o && last_step)
  );
  pqg_gf_pivot_search #(.BITS(BITS), .SIZE(SIZE), .LANES(SIZE)) u_search (
    .eligible_i(eligible), .leads_i(leads), .row_o(pivot_row), .group_o(unused_group), .lane_o(unused_lane),
    .lead_o(pivot_lead)
  );
  pqg_gf_inverse #(.BITS(BITS), .ENCODING(ENCODING)) u_inverse (.element_i(pivot_lead), .inverse_o(inverse));

  for (genvar k = 0; k < BITS; k++) begin : gen_plane
    assign operand[k] = solving_o ? {pivot_entering[k], rows[pivot_row][k][SIZE-1:1]} : line_i[k];
  end

  for (genvar r = 0; r < SIZE; r++) begin : gen_lane
    logic [BITS-1:0][SIZE-1:0] unused_product;
    logic [BITS-1:0]           scalar, unused_lead;

    always_comb for (int k = 0; k < BITS; k++) leads[r][k] = rows[r][k][0];

    // The factor that all lanes share is the one that is spread over the basis.
    pqg_gf_scale #(.BITS(BITS), .ENCODING(ENCODING), .LENGTH(1)) u_scalar (
      .scalar_i(solving_o ? inverse : BITS'(1)), .vector_i(solving_o ? leads[r] ^ BITS'(chosen[r]) : BITS'(row_i[r])),
      .product_o(scalar)
    );
    pqg_gf_lane #(.BITS(BITS), .ENCODING(ENCODING), .SIZE(SIZE)) u_lane (
      .clk_i, .clear_i, .scalar_i(scalar), .operand_i(operand), .product_o(unused_product), .address_i(1'b0),
      .read_i(1'b0), .next_address_i(1'b0), .write_i(solving_o || add_i), .swap_i(1'b0),
      .base_i(solving_o ? pqg_gf_lane_pkg::ShiftedRow : fresh_i ? pqg_gf_lane_pkg::Zero : pqg_gf_lane_pkg::Row),
      .entering_i(step == '0 ? rhs_i[r] : '0), .row_o(rows[r]), .lead_o(unused_lead)
    );
  end
endmodule
