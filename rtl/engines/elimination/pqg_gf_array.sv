// SPDX-License-Identifier: Apache-2.0
// LANES x SIZE multiply-add cells over GF(2^BITS), with a SIZE x SIZE matrix. Row g * LANES + r lives in lane r, as
// its group g. While idle, lane r multiplies line_i[r] by left_i[r] * right_i[r], and can add that to a row.
// After solve_i the same cells do Gauss-Jordan elimination without row swaps. Each step drops the column that it
// clears and moves the others down, so the pivot column is always column 0 and no cell is spent on it.
//
// Plain:      solves M x = rhs. The right-hand side enters as the last column during the first step.
// TRANSPOSED: solves x M = rhs. The right-hand side is one more row, kept by the parent. The columns that fall free
//             record which pivot rows were added to each row, so it ends as x, in the order of the pivots.
//
// Timing: a step takes 1 cycle; 2 if PIPELINED; Groups + 2 if folded or TRANSPOSED. Nothing depends on the entries.
//         Unless a step takes 1 cycle, products_o and the matrix's update come a cycle after line_i.
//         A plain, PIPELINED array multiplies the caller's operands in one cycle of each step; see free_soon_o.
//         In the other cycles of a solve, and while clear_i is high, line_i, left_i and right_i must be zero,
//         unless a step takes 1 cycle.
// Stalls: only the solution stream can stall.
// Secrets: hold clear_i for BANKS * Groups + 1 cycles, while wipe_addr_i counts from 0.
module pqg_gf_array #(
  parameter  int BITS       = 8,  // 4 or 8
  parameter  int ENCODING   = 0,  // see pqg_gf_pkg
  parameter  int SIZE       = 4,
  parameter  int LANES      = 4,
  parameter  bit PIPELINED  = 1'b0,
  parameter  bit TRANSPOSED = 1'b0,
  parameter  int BANKS      = 1,  // matrices; 2 needs PIPELINED. A solve takes the one that was added to last.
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
  output logic                       rhs_step_o,
  output logic                       solving_o,
  output logic                       solved_o,       // the last cycle of solving_o
  output logic                       singular_o,     // from the cycle after solved_o; with it if a step takes several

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

  localparam int LaneW      = pqg_size_pkg::index_bits(LANES);
  localparam bit Closes     = Groups > 1 || TRANSPOSED;  // a step waits for its last group to be written
  localparam bit Staged     = Closes || PIPELINED;       // registers stand after the search and before the cells
  localparam bit LooksAhead = Staged && !Closes;         // the next search runs while the cells still work
  localparam bit Lends      = PIPELINED && !TRANSPOSED;

  typedef logic [BITS-1:0][SIZE-1:0] planes_t;
  typedef logic [Groups-1:0][LANES-1:0][BITS-1:0] column_t;
  typedef enum logic [2:0] {StIdle, StSearch, StSweep, StClose, StLastProduct, StLastSum, StEmit} state_e;
  typedef struct packed {
    logic                       write;
    logic                       swap;
    pqg_gf_lane_pkg::base_e     base;
    logic                       first_step;
    logic                       rhs_step;
    logic [GroupW-1:0]          inverted_group;  // or Yosys gives the rows' RAM a second port
    logic [LANES-1:0][BITS-1:0] scalars;
  } work_t;

  localparam state_e StStep = Staged ? StSearch : StSweep;

  // ---- Sequence. A step is StSearch, then StSweep for each group, and StClose if it Closes.

  state_e            state_q, state_d;
  logic [RowW-1:0]   step_q;
  logic [GroupW-1:0] group_q;
  logic              sweeping, fetch, last_group, step_ends, last_step, solved_q, emitted, owns_cells;

  assign fetch            = sweeping && (Groups == 1 || group_q == '0);
  assign last_group       = Groups == 1 || group_q == GroupW'(Groups - 1);
  assign step_ends        = Closes ? state_q == StClose : sweeping;
  assign solved_o         = Staged ? solved_q : sweeping && last_step;
  assign solution_valid_o = state_q == StEmit;
  assign solution_last_o  = solution_valid_o && last_step;
  assign emitted          = solution_valid_o && solution_ready_i;
  assign owns_cells       = LooksAhead ? sweeping : solving_o && !(Lends && state_q == StClose);
  assign free_soon_o      = !solving_o || (Lends && (Closes ? sweeping && group_q == GroupW'(Groups - 2)
                                                            : state_q == StSearch));

  always_comb begin
    state_d = state_q;
    case (state_q)
      StIdle:   if (solve_i) state_d = StStep;
      StSearch: state_d = StSweep;
      StSweep, StClose: begin
        if (step_ends && last_step) state_d = TRANSPOSED ? StLastProduct : StIdle;
        else if (step_ends) state_d = StStep;
        else if (last_group) state_d = StClose;
      end
      StLastProduct: state_d = StLastSum;
      StEmit:        if (emitted && last_step) state_d = StIdle;
      default:       state_d = StIdle;
    endcase
    if (emit_i) state_d = StEmit;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q <= StIdle;
      {step_q, last_step, group_q, sweeping, solving_o, solved_q} <= '0;
    end else begin
      state_q   <= state_d;
      sweeping  <= state_d == StSweep;
      solving_o <= state_d != StIdle && state_d != StEmit;
      solved_q  <= TRANSPOSED ? state_d == StLastSum : last_step && state_d == (Closes ? StClose : StSweep);
      if (sweeping) group_q <= last_group ? '0 : group_q + 1'b1;
      if (step_ends || emitted) begin
        step_q    <= last_step ? '0 : step_q + 1'b1;
        last_step <= step_q == RowW'(SIZE - 2);
      end
    end
  end

  // ---- The pivot, from a copy of column 0 that is in registers even when the matrix is in RAM

  logic [SIZE-1:0][BITS-1:0] leads_q, searched_q;
  logic [SIZE-1:0][RowW-1:0] order;
  logic [RowW-1:0]           pivot_row;
  logic [GroupW-1:0]         pivot_group, found_group;
  logic [LaneW-1:0]          pivot_lane;
  logic [SIZE-1:0]           chosen;
  logic [BITS-1:0]           inverse, pivot_entering;
  planes_t                   rows[LANES], fetched, pivot_operand;

  pqg_gf_pivot #(
    .BITS(BITS), .ENCODING(ENCODING), .SIZE(SIZE), .LANES(LANES), .REGISTERED(Staged), .EAGER(LooksAhead)
  ) u_pivot (
    .clk_i, .clear_i, .start_i(solve_i), .leads_i(leads_q), .search_i(state_q == StStep),
    .found_group_o(found_group), .row_o(pivot_row), .group_o(pivot_group), .lane_o(pivot_lane), .chosen_o(chosen),
    .inverse_o(inverse), .take_i(fetch), .singular_o, .replay_i(emitted), .order_o(order)
  );

  always_ff @(posedge clk_i) searched_q <= LooksAhead && state_q == StSearch ? leads_q : '0;

  assign fetched          = rows[pivot_lane];
  assign pivot_entering   = TRANSPOSED ? BITS'(1) : step_q == '0 ? rhs_i[pivot_row] : '0;
  assign solution_index_o = TRANSPOSED ? order[0] : step_q;
  assign solution_value_o = TRANSPOSED ? rhs_i[step_q] : solution_o[0];

  always_comb for (int i = 0; i < SIZE; i++) solution_o[i] = leads_q[order[i]];

  for (genvar k = 0; k < BITS; k++) begin : gen_pivot_plane
    assign pivot_operand[k] = {pivot_entering[k], fetched[k][SIZE-1:1]};
  end

  // ---- The cells' work: the caller's, or row += lead / pivot * pivot row

  work_t                      issued, work;
  column_t                    lead_column, rhs_column;
  planes_t                    operands[LANES];
  logic [LANES-1:0][BITS-1:0] lead_factors, left, right, scalars, new_leads;
  logic [GroupW-1:0]          work_group;
  logic                       bank;

  assign lead_column = LooksAhead ? $bits(column_t)'(searched_q) : $bits(column_t)'(leads_q);
  assign rhs_column  = $bits(column_t)'(rhs_i);
  assign rhs_step_o  = work.rhs_step;
  assign work_group  = ~work.inverted_group;

  // The pivot row needs no path of its own: row + (pivot + 1) / pivot * row = row / pivot.
  always_comb begin
    lead_factors = lead_column[group_q];
    for (int r = 0; r < LANES; r++) begin
      lead_factors[r][0] ^= !TRANSPOSED && (Groups == 1 ? chosen[r] : pivot_group == group_q && pivot_lane == LaneW'(r));
    end
    if (TRANSPOSED && state_q == StClose) lead_factors[0] = rhs_i[0];
  end

  // Looking ahead, no select has time to reach all lanes. Whichever factors are not due are zero.
  assign left  = LooksAhead ? left_i | lead_factors : owns_cells ? lead_factors : left_i;
  assign right = LooksAhead ? right_i | {LANES{inverse}} : owns_cells ? {LANES{inverse}} : right_i;

  always_comb begin
    issued.write      = sweeping || add_i;
    issued.swap       = BANKS > 1 && Groups == 1 && add_i && bank_i != bank;
    issued.base       = solving_o ? pqg_gf_lane_pkg::ShiftedRow : fresh_i ? pqg_gf_lane_pkg::Zero
                        : issued.swap ? pqg_gf_lane_pkg::OtherBank : pqg_gf_lane_pkg::Row;
    issued.first_step = step_q == '0;
    issued.rhs_step   = TRANSPOSED && state_q == StClose;
    issued.scalars    = scalars;

    issued.inverted_group = ~(state_q == StSearch ? found_group : solving_o ? group_q : group_i);
  end

  if (Staged) begin : gen_staged
    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        work                <= '0;
        work.write          <= 1'b1;
        work.swap           <= 1'b1;
        work.inverted_group <= 32'(wipe_addr_i) < BANKS * Groups ? ~GroupW'(32'(wipe_addr_i) / BANKS) : '1;
        bank                <= wipe_addr_i[0];
      end else begin
        work <= issued;
        if (add_i) bank <= bank_i;
      end
    end

    // The pivot row comes in by the flip-flops' set inputs, over a line of zeros. That saves a LUT for every bit.
    planes_t sets;
    assign sets = fetch ? pivot_operand : '0;

    for (genvar r = 0; r < LANES; r++) begin : gen_operand
      planes_t operand_q;
      assign operands[r] = operand_q;

      always_ff @(posedge clk_i) begin
        if (fetch || !owns_cells) operand_q <= line_i[r];
        for (int k = 0; k < BITS; k++) for (int j = 0; j < SIZE; j++) if (sets[k][j]) operand_q[k][j] <= 1'b1;
      end
    end
  end else begin : gen_direct
    logic unused_wipe;
    assign unused_wipe = ^wipe_addr_i;
    assign bank        = bank_i;
    assign work        = issued;

    always_comb for (int r = 0; r < LANES; r++) operands[r] = solving_o ? pivot_operand : line_i[r];
  end

  for (genvar r = 0; r < LANES; r++) begin : gen_lane
    // The first factor is spread over the basis: the one that is ready early, or else the one that all lanes share.
    pqg_gf_scale #(.BITS(BITS), .ENCODING(ENCODING), .LENGTH(1)) u_scalar (
      .scalar_i(Staged ? left[r] : right[r]), .vector_i(Staged ? right[r] : left[r]), .product_o(scalars[r])
    );
    pqg_gf_lane #(.BITS(BITS), .ENCODING(ENCODING), .SIZE(SIZE), .GROUPS(Groups), .BANKS(BANKS)) u_lane (
      .clk_i, .clear_i(clear_i && !Staged), .scalar_i(work.scalars[r]), .operand_i(operands[r]),
      .product_o(products_o[r]), .address_i(BANKS > 1 ? AddrW'({work_group, bank}) : AddrW'(work_group)),
      .write_i(work.write), .swap_i(work.swap), .base_i(work.base),
      .entering_i(!TRANSPOSED && work.first_step ? rhs_column[work_group][r] : '0),
      .row_o(rows[r]), .lead_o(new_leads[r])
    );
  end

  // ---- The next leads

  if (LooksAhead) begin : gen_ahead
    logic [SIZE-1:0][BITS-1:0] seconds, early_leads;
    logic                      adding_q;

    always_comb for (int r = 0; r < SIZE; r++) for (int k = 0; k < BITS; k++) seconds[r][k] = rows[r][k][1];

    pqg_gf_look_ahead #(.BITS(BITS), .ENCODING(ENCODING), .SIZE(SIZE)) u_ahead (
      .seconds_i(seconds), .chosen_i(chosen), .scalars_i(scalars), .leads_o(early_leads)
    );

    always_ff @(posedge clk_i) begin
      adding_q <= add_i;
      if (clear_i) leads_q <= '0;
      else if (sweeping) leads_q <= early_leads;
      else if (adding_q) leads_q <= new_leads;
    end
  end else begin : gen_behind
    logic unused_chosen;
    assign unused_chosen = ^chosen;

    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        leads_q <= '0;
      end else if (work.write) begin
        for (int i = 0; i < SIZE; i++) begin
          if (Groups == 1 || work_group == GroupW'(i / LANES)) leads_q[i] <= new_leads[i%LANES];
        end
      end
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      solves_when_idle : assert (!solve_i || state_q == StIdle);
      keeps_the_matrix_while_busy : assert (!add_i || state_q == StIdle);
    end
  end
`endif
endmodule
