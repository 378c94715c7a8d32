// SPDX-License-Identifier: Apache-2.0
// The datapath that Rainbow and UOV share. It runs passes over the key, a line a cycle, on the cells of pqg_gf_array,
// and has the same cells solve the system that the passes built. The running sum is the right-hand side.
// Timing: passes follow each other without a gap. A line is issued, addressed, read, multiplied and summed in five
//         cycles, or seven if DEEP. Nothing depends on the values. Unless TRANSPOSED, all but a Matrix may run in a
//         solve, a line a step.
// Stalls: pass_ready_o comes with a pass's last line; until then pass_i must hold. If pass_valid_i falls, the rest
//         of the pass is dropped.
// Secrets: hold clear_i as pqg_gf_array asks, and for six cycles at least, in which zeros flush the pipeline.
module pqg_mq_engine #(
  parameter  int BITS       = 8,
  parameter  int ENCODING   = 0,
  parameter  int SIZE       = 8,
  parameter  int LANES      = 4,
  parameter  int PAD        = 0,     // see pqg_mq_pkg
  parameter  bit TRANSPOSED = 1'b0,  // a Matrix pass builds the columns of the system, not its rows
  parameter  int BANKS      = 1,     // 2 holds a second system: another matrix, and a parked sum
  parameter  int LINES      = 16,
  parameter  int VARIABLES  = 8,
  parameter  int ROWS       = 8,     // the first so many variables can be a row's factor
  parameter  bit DEEP       = 1'b0,  // see pqg_mq_walker and pqg_gf_array
  localparam int AddrW      = pqg_size_pkg::index_bits(LINES),
  localparam int Groups     = pqg_size_pkg::ceil_div(SIZE, LANES),
  localparam int GroupW     = pqg_size_pkg::index_bits(Groups),
  localparam int WipeW      = pqg_size_pkg::index_bits(BANKS * Groups),
  localparam int RowW       = pqg_mq_pkg::row_bits(ROWS, LANES),
  localparam int UnknownW   = pqg_size_pkg::index_bits(SIZE)
) (
  input  logic                           clk_i,
  input  logic                           clear_i,
  input  logic [WipeW-1:0]               wipe_addr_i,

  output logic                           read_o,
  output logic [AddrW-1:0]               address_o,
  input  logic [BITS-1:0][SIZE-1:0]      line_i[LANES],  // zero unless read

  input  logic [VARIABLES-1:0][BITS-1:0] variables_i,  // read a cycle after their line is issued
  input  logic [VARIABLES-1:0][BITS-1:0] offsets_i,
  input  logic [SIZE-1:0][BITS-1:0]      initial_sum_i,
  input  pqg_mq_pkg::pass_t              pass_i,
  input  logic                           pass_valid_i,
  output logic                           pass_ready_o,
  output logic [SIZE-1:0][BITS-1:0]      sum_o,
  output logic                           row_summed_o,  // one cycle: sum_o has a row of a Linear pass
  output logic [RowW-1:0]                summed_row_o,  // which row, and whether its pass `completes`
  output logic                           completes_o,
  output logic                           settled_o,     // sum_o has every line so far

  input  logic                           solve_valid_i,
  output logic                           solve_ready_o,
  output logic                           solving_o,
  output logic                           solved_o,
  output logic                           singular_o,    // with solved_o
  output logic [SIZE-1:0][BITS-1:0]      solution_o,    // after solved_o, unless TRANSPOSED
  input  logic                           emit_i,        // with solved_o: send the solution, an unknown a cycle
  output logic [UnknownW-1:0]            solution_index_o,
  output logic [BITS-1:0]                solution_value_o,
  output logic                           solution_last_o,
  output logic                           solution_valid_o
);
  pqg_mq_pkg::tag_t           choosing, reading;
  logic [LANES-1:0][BITS-1:0] left, right;
  logic [GroupW-1:0]          group;
  logic [BITS-1:0][SIZE-1:0]  products[LANES];
  logic                       walking, summed, cells_free, rhs_step, unused_tag;

  assign solve_ready_o = !walking && !reading.to_sum && !reading.to_matrix && !solving_o && !solution_valid_o;
  assign settled_o     = summed && !walking;
  assign unused_tag    = ^reading;

  pqg_mq_walker #(
    .BITS(BITS), .LANES(LANES), .PAD(PAD), .GROUPS(Groups), .LINES(LINES), .VARIABLES(VARIABLES), .ROWS(ROWS),
    .DEEP(DEEP)
  ) u_walker (
    .*, .cells_free_i(cells_free), .busy_o(walking), .choosing_o(choosing), .left_o(left), .right_o(right),
    .group_o(group)
  );

  pqg_gf_array #(
    .BITS(BITS), .ENCODING(ENCODING), .SIZE(SIZE), .LANES(LANES), .TRANSPOSED(TRANSPOSED), .BANKS(BANKS), .DEEP(DEEP)
  ) u_array (
    .clk_i, .clear_i, .wipe_addr_i, .line_i, .left_i(left), .right_i(right),
    .add_i(reading.to_matrix), .fresh_i(reading.fresh), .products_o(products),
    .group_i(group), .bank_i(reading.bank), .free_soon_o(cells_free),
    .solve_i(solve_valid_i && solve_ready_o), .rhs_i(sum_o), .rhs_step_o(rhs_step), .solving_o, .solved_o,
    .singular_o, .solution_o, .emit_i, .solution_index_o, .solution_value_o, .solution_last_o, .solution_valid_o,
    .solution_ready_i(1'b1)
  );

  pqg_mq_sum #(.BITS(BITS), .SIZE(SIZE), .LANES(LANES), .BANKS(BANKS), .ROW_W(RowW)) u_sum (
    .*, .choosing_i(choosing), .reading_o(reading), .products_i(products), .rhs_step_i(rhs_step),
    .shift_i(TRANSPOSED && (emit_i || (solution_valid_o && !solution_last_o))), .settled_o(summed)
  );
endmodule
