// SPDX-License-Identifier: Apache-2.0
// LANES x SIZE multiply-add cells over GF(2^BITS), with a SIZE x SIZE matrix. Row g * LANES + r lives in lane r, as
// its group g. While idle, lane r multiplies line_i[r] by left_i[r] * right_i[r], and can add that to a row.
// After solve_i the same cells do Gauss-Jordan elimination without row swaps. Each step drops the column that it
// clears and moves the others down, so the pivot column is always column 0 and no cell is spent on it.
//
// Plain:      solves M x = rhs. The right-hand side enters as the last column during the first step.
// TRANSPOSED: solves x M = rhs. The right-hand side is one more row, kept by the parent. The columns that fall free
//             record which pivot rows were added to each row, so it ends as x, in the order of the pivots.
// DEEP:       the same with shorter paths, for many groups; see pqg_gf_steps_deep.
//
// Timing: a step takes 2 cycles if a plain array has a lane for each row, and otherwise Groups + 2, or one more
//         if DEEP. Nothing depends on the entries. products_o and the matrix's update come a cycle after line_i.
//         A plain array multiplies the caller's operands in one cycle of each step; see free_soon_o.
//         In the other cycles of a solve, and while clear_i is high, line_i, left_i and right_i must be zero.
// Stalls: only the solution stream can stall.
// Secrets: hold clear_i for BANKS * Groups + 1 cycles, or 3 more if DEEP, while wipe_addr_i counts from 0.
module pqg_gf_array #(
  parameter  int BITS       = 8,  // 4 or 8
  parameter  int ENCODING   = 0,  // see pqg_gf_pkg
  parameter  int SIZE       = 4,
  parameter  int LANES      = 4,
  parameter  bit TRANSPOSED = 1'b0,
  parameter  int BANKS      = 1,  // matrices, 1 or 2. A solve takes the one that was added to last.
  parameter  bit DEEP       = 1'b0,
  localparam int Groups     = pqg_size_pkg::ceil_div(SIZE, LANES),
  localparam int GroupW     = pqg_size_pkg::index_bits(Groups),
  localparam int AddrW      = pqg_size_pkg::index_bits(BANKS * Groups),
  localparam int RowW       = pqg_size_pkg::index_bits(SIZE)
) (
  input  logic                       clk_i,
  input  logic                       clear_i,
  input  logic [AddrW-1:0]           wipe_addr_i,

  input  logic [BITS-1:0][SIZE-1:0]  line_i[LANES],  // bit planes, as in pqg_gf_scale
  input  logic [LANES-1:0][BITS-1:0] left_i,
  input  logic [LANES-1:0][BITS-1:0] right_i,
  input  logic                       add_i,          // add the products to the rows of group_i
  input  logic                       fresh_i,        // in place of what those rows held
  input  logic [GroupW-1:0]          group_i,
  input  logic                       bank_i,
  output logic [BITS-1:0][SIZE-1:0]  products_o[LANES],
  output logic                       free_soon_o,    // line_i will be multiplied two cycles from now, unless solve_i

  input  logic                       solve_i,        // no sooner than the cycle after the last add_i
  input  logic [SIZE-1:0][BITS-1:0]  rhs_i,
  // TRANSPOSED: two cycles later, rhs_i must have moved down one column and gained this cycle's products_o[0].
  // It must also move down with each beat of the solution.
  output logic                       rhs_step_o,
  output logic                       solving_o,
  output logic                       solved_o,       // the last cycle of solving_o
  output logic                       singular_o,     // from solved_o on

  output logic [SIZE-1:0][BITS-1:0]  solution_o,     // unless TRANSPOSED: from after solved_o until emit_i or add_i
  input  logic                       emit_i,         // with solved_o or later: send the solution
  output logic [RowW-1:0]            solution_index_o,  // in order, unless TRANSPOSED
  output logic [BITS-1:0]            solution_value_o,
  output logic                       solution_last_o,
  output logic                       solution_valid_o,
  input  logic                       solution_ready_i
);
  if ((BITS != 4 && BITS != 8) || ENCODING < 0 || ENCODING > 2) begin : gen_bad_field
    $error("pqg_gf_array: BITS must be 4 or 8, and ENCODING 0, 1 or 2");
  end
  if (SIZE < 2 || LANES < 1 || LANES > SIZE) begin : gen_bad_shape
    $error("pqg_gf_array: SIZE must be at least 2, and LANES 1 to SIZE");
  end
  if (DEEP && (!TRANSPOSED || BANKS != 1 || Groups < 4)) begin : gen_bad_depth
    $error("pqg_gf_array: DEEP needs a transposed system, one bank and at least four groups");
  end

  localparam int LaneW = pqg_size_pkg::index_bits(LANES);
  localparam bit Ahead = Groups == 1 && !TRANSPOSED;

  typedef logic [BITS-1:0][SIZE-1:0] planes_t;
  typedef logic [Groups-1:0][LANES-1:0][BITS-1:0] column_t;
  typedef struct packed {
    logic                       write;
    logic                       swap;
    pqg_gf_lane_pkg::base_e     base;
    logic                       first_step;
    logic                       rhs_step;
    logic [GroupW-1:0]          inverted_group;  // or Yosys gives the rows' RAM a second port
    logic [LANES-1:0][BITS-1:0] scalars;
  } work_t;

  work_t                      issued, work_q;
  planes_t                    rows[LANES], pivot_planes, pivot_operand;
  column_t                    rhs_column;
  logic [SIZE-1:0][BITS-1:0]  leads;
  logic [SIZE-1:0][RowW-1:0]  order;
  logic [SIZE-1:0]            eligible, chosen;
  logic [LANES-1:0][BITS-1:0] lead_factors, left, right, scalars, new_leads;
  logic [BITS-1:0]            inverse, pivot_rhs;
  logic [RowW-1:0]            step, pivot_row;
  logic [LaneW-1:0]           pivot_lane;
  logic [GroupW-1:0]          step_group, issued_group, work_group;
  logic                       sweeping, fetches, step_ends, last_step, owns_cells, misses, missed, bank_q;

  // ---- The steps: row += lead / pivot * pivot row

  pqg_gf_pivot_order #(.BITS(BITS), .SIZE(SIZE)) u_order (
    .*, .start_i(solve_i), .leads_i(leads), .eligible_o(eligible), .misses_i(misses), .singular_o(missed),
    .take_i(fetches), .row_i(pivot_row), .chosen_i(chosen), .step_ends_i(step_ends), .step_o(step),
    .last_step_o(last_step), .order_o(order)
  );

  if (Ahead) begin : gen_ahead
    logic [SIZE-1:0][BITS-1:0] seconds;

    always_comb for (int r = 0; r < SIZE; r++) for (int k = 0; k < BITS; k++) seconds[r][k] = rows[r][k][1];

    pqg_gf_steps_ahead #(.BITS(BITS), .ENCODING(ENCODING), .SIZE(SIZE)) u_steps (
      .*, .last_step_i(last_step), .sweeping_o(sweeping), .leads_o(leads), .eligible_i(eligible), .misses_o(misses),
      .pivot_row_o(pivot_row), .chosen_o(chosen), .lead_factors_o(lead_factors), .inverse_o(inverse),
      .scalars_i(scalars), .seconds_i(seconds), .new_leads_i(new_leads)
    );

    assign {fetches, step_ends, owns_cells} = {3{sweeping}};
    assign step_group = '0;
    assign pivot_lane = pivot_row;
    assign singular_o = missed || misses;
    // No select has time to reach all lanes. Whichever factors are not due are zero.
    assign left       = left_i | lead_factors;
    assign right      = right_i | {LANES{inverse}};
  end else if (DEEP) begin : gen_deep
    pqg_gf_steps_deep #(.BITS(BITS), .ENCODING(ENCODING), .SIZE(SIZE), .LANES(LANES)) u_steps (
      .*, .last_step_i(last_step), .sweeping_o(sweeping), .fetches_o(fetches), .step_ends_o(step_ends),
      .group_o(step_group), .untaken_i(eligible), .misses_o(misses), .pivot_row_o(pivot_row), .pivot_lane_o(pivot_lane),
      .lead_factors_o(lead_factors), .inverse_o(inverse), .rhs_lead_i(rhs_i[0]), .write_i(work_q.write),
      .written_group_i(work_group), .new_leads_i(new_leads)
    );

    assign leads       = '1;  // the steps test them for zero, so a row is eligible until it is taken
    assign owns_cells  = solving_o;
    assign free_soon_o = !solving_o;
    assign chosen      = SIZE'(1) << pivot_row;
    assign singular_o  = missed;
    assign left        = owns_cells ? lead_factors : left_i;
    assign right       = owns_cells ? {LANES{inverse}} : right_i;
  end else begin : gen_swept
    pqg_gf_steps_swept #(
      .BITS(BITS), .ENCODING(ENCODING), .SIZE(SIZE), .LANES(LANES), .TRANSPOSED(TRANSPOSED)
    ) u_steps (
      .*, .last_step_i(last_step), .sweeping_o(sweeping), .fetches_o(fetches), .step_ends_o(step_ends),
      .owns_cells_o(owns_cells), .group_o(step_group), .leads_o(leads), .eligible_i(eligible), .misses_o(misses),
      .pivot_row_o(pivot_row), .pivot_lane_o(pivot_lane), .lead_factors_o(lead_factors), .inverse_o(inverse),
      .rhs_lead_i(rhs_i[0]), .write_i(work_q.write), .written_group_i(work_group), .new_leads_i(new_leads)
    );

    assign chosen     = SIZE'(1) << pivot_row;
    assign singular_o = missed;
    assign left       = owns_cells ? lead_factors : left_i;
    assign right      = owns_cells ? {LANES{inverse}} : right_i;
  end

  assign solution_index_o = TRANSPOSED ? order[0] : step;
  assign solution_value_o = TRANSPOSED ? rhs_i[0] : solution_o[0];

  always_comb for (int i = 0; i < SIZE; i++) solution_o[i] = leads[order[i]];

  // The pivot row, moved down a column, and zero unless it is fetched. Where a lane is a row, each has a select of its
  // own, since the bits of one number would each have to reach the whole matrix.
  always_comb begin
    pivot_planes = '0;
    pivot_rhs    = '0;
    if (Ahead) begin
      for (int r = 0; r < LANES; r++) begin
        pivot_planes |= rows[r] & {$bits(planes_t){chosen[r]}};
        pivot_rhs    |= rhs_i[r] & {BITS{chosen[r]}};
      end
    end else if (fetches) begin
      pivot_planes = rows[pivot_lane];
      pivot_rhs    = TRANSPOSED ? BITS'(1) : rhs_i[pivot_row];
    end
  end

  for (genvar k = 0; k < BITS; k++) begin : gen_pivot_plane
    assign pivot_operand[k] = {pivot_rhs[k] && (TRANSPOSED || step == '0), pivot_planes[k][SIZE-1:1]};
  end

  // ---- The cells, and their work: the caller's, or a step's

  assign rhs_column   = $bits(column_t)'(rhs_i);
  assign rhs_step_o   = work_q.rhs_step;
  assign issued_group = solving_o ? step_group : group_i;
  assign work_group   = ~work_q.inverted_group;

  always_comb begin
    issued.write      = sweeping || add_i;
    issued.swap       = BANKS > 1 && Groups == 1 && add_i && bank_i != bank_q;
    issued.base       = solving_o ? pqg_gf_lane_pkg::ShiftedRow : fresh_i ? pqg_gf_lane_pkg::Zero
                        : issued.swap ? pqg_gf_lane_pkg::OtherBank : pqg_gf_lane_pkg::Row;
    issued.first_step = step == '0;
    issued.rhs_step   = TRANSPOSED && step_ends;
    issued.scalars    = scalars;

    issued.inverted_group = ~issued_group;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      work_q                <= '0;
      work_q.write          <= 1'b1;
      work_q.swap           <= 1'b1;
      work_q.inverted_group <= 32'(wipe_addr_i) < BANKS * Groups ? ~GroupW'(32'(wipe_addr_i) / BANKS) : '1;
      bank_q                <= wipe_addr_i[0];
    end else begin
      work_q <= issued;
      if (add_i) bank_q <= bank_i;
    end
  end

  for (genvar r = 0; r < LANES; r++) begin : gen_lane
    planes_t operand_q;

    // The pivot row comes in by the flip-flops' set inputs, over a line of zeros. That saves a LUT for every bit.
    always_ff @(posedge clk_i) begin
      if (fetches || !owns_cells) operand_q <= line_i[r];
      for (int k = 0; k < BITS; k++) for (int j = 0; j < SIZE; j++) if (pivot_operand[k][j]) operand_q[k][j] <= 1'b1;
    end

    // The factor that is ready early is the one that is spread over the basis.
    pqg_gf_scale #(.BITS(BITS), .ENCODING(ENCODING), .LENGTH(1)) u_scalar (
      .scalar_i(left[r]), .vector_i(right[r]), .product_o(scalars[r])
    );
    pqg_gf_lane #(
      .BITS(BITS), .ENCODING(ENCODING), .SIZE(SIZE), .GROUPS(Groups), .BANKS(BANKS), .READ_AHEAD(DEEP)
    ) u_lane (
      .clk_i, .clear_i(DEEP && clear_i), .scalar_i(work_q.scalars[r]), .operand_i(operand_q), .product_o(products_o[r]),
      .read_i(issued.write || (solving_o && !work_q.write)), .next_address_i(AddrW'(issued_group)),
      .address_i(BANKS > 1 ? AddrW'({work_group, bank_q}) : AddrW'(work_group)), .write_i(work_q.write),
      .swap_i(work_q.swap), .base_i(work_q.base),
      .entering_i(!TRANSPOSED && work_q.first_step ? rhs_column[work_group][r] : '0), .row_o(rows[r]),
      .lead_o(new_leads[r])
    );
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && (solving_o || solution_valid_o)) begin
      solves_when_idle : assert (!solve_i);
      keeps_the_matrix_while_busy : assert (!add_i);
    end
  end
`endif
endmodule
