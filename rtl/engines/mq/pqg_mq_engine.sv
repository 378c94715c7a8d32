// SPDX-License-Identifier: Apache-2.0
// The datapath that Rainbow and UOV share. It runs passes over the key, a line a cycle, on the cells of pqg_gf_array,
// and has the same cells solve the system that the passes built. The running sum is the right-hand side.
// Timing: passes follow each other without a gap. A line is issued, addressed, read, multiplied and summed in five cycles.
//         Nothing depends on the values. Unless TRANSPOSED, all but a Matrix may run in a solve, a line a step.
// Stalls: pass_ready_o comes with a pass's last line; until then pass_i must hold. If pass_valid_i falls, the rest
//         of the pass is dropped.
// Secrets: hold clear_i as pqg_gf_array asks, and for four cycles at least, in which zeros flush the pipeline.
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
  localparam pqg_mq_pkg::grid_t Grid = pqg_mq_pkg::grid_of(LANES, PAD);

  localparam int Chunks = pqg_mq_pkg::chunks(0, VARIABLES, Grid);
  localparam int ChunkW = pqg_size_pkg::index_bits(Chunks);

  typedef logic [BITS-1:0][SIZE-1:0] planes_t;
  typedef logic [Chunks-1:0][LANES-1:0][BITS-1:0] chunked_t;
  typedef struct packed {
    logic            to_sum;
    logic            to_matrix;
    logic            fresh;
    logic            resumed;
    logic            bank;
    logic            ends_linear_row;
    logic            completes;
    logic [RowW-1:0] row;
  } tag_t;

  // ---- Counting. The registers describe the last line that was issued, and the next follows from them.

  logic [Chunks-1:0][RowW-1:0] rows_ends, diagonal_ends;
  logic [AddrW-1:0]            line_q;  // the one after it
  logic [RowW-1:0]             row_q, row, rows_end, diagonal_end;
  logic [ChunkW-1:0]           chunk_q, chunk;
  logic started_q, row_ended_q, triangle_q, is_linear, is_matrix, row_ends, starts, cells_free, issues, unused_pass;

  for (genvar c = 0; c < Chunks; c++) begin : gen_diagonals
    localparam int Rows = pqg_mq_pkg::variables_before(c, Grid), Lines = pqg_mq_pkg::chunk_lines(c, Grid);
    assign rows_ends[c]     = chunk_q == ChunkW'(c) ? RowW'(Rows - 1) : '0;
    assign diagonal_ends[c] = chunk_q == ChunkW'(c) ? RowW'(Lines - 1) : '0;
  end

  // Not indexed tables, which Yosys would make ROMs and move in front of chunk_q.
  always_comb begin
    {rows_end, diagonal_end} = '0;
    for (int c = 0; c < Chunks; c++) {rows_end, diagonal_end} |= {rows_ends[c], diagonal_ends[c]};
  end

  assign is_linear    = pass_i.shape == pqg_mq_pkg::Linear;
  assign is_matrix    = pass_i.shape == pqg_mq_pkg::Matrix;
  assign row_ends     = chunk == ChunkW'(pass_i.last_chunk);
  assign starts       = !started_q || (is_linear ? row_ended_q : is_matrix && row_q == '0 && !row_ended_q);
  assign pass_ready_o = cells_free && (started_q ? line_q == AddrW'(pass_i.last_line) : pass_i.single);
  assign issues       = cells_free && pass_valid_i;
  assign unused_pass  = ^pass_i;

  always_comb begin
    if (!started_q) {row, chunk} = {RowW'(pass_i.first_row), ChunkW'(pass_i.first_chunk)};
    else if (!triangle_q) {row, chunk} = row_ended_q ? {row_q + 1'b1, ChunkW'(pass_i.first_chunk)} : {row_q, chunk_q + 1'b1};
    else {row, chunk} = row_q == diagonal_end ? {RowW'(0), chunk_q + 1'b1} : {row_q + 1'b1, chunk_q};
  end

  tag_t choosing_q, reading_q, multiplying_q, summing_q;
  logic linear_q, shifted_q, on_diagonal_q, on_squares_q, squares_follow;

  assign squares_follow = triangle_q && !on_diagonal_q && row_q == rows_end;

  always_ff @(posedge clk_i) begin
    if (clear_i || !pass_valid_i) started_q <= 1'b0;
    else if (cells_free) started_q <= !pass_ready_o;

    if (clear_i) begin
      {address_o, line_q, row_q, chunk_q, row_ended_q, triangle_q, linear_q, shifted_q, on_diagonal_q, on_squares_q} <= '0;
    end else if (cells_free) begin
      address_o   <= started_q ? line_q : AddrW'(pass_i.first_line);
      line_q      <= (started_q ? line_q : AddrW'(pass_i.first_line)) + 1'b1;
      row_q       <= row;
      chunk_q     <= chunk;
      row_ended_q <= row_ends;
      triangle_q  <= pass_i.shape == pqg_mq_pkg::Triangle;
      linear_q    <= is_linear;
      shifted_q   <= pass_i.shifted;

      on_squares_q  <= started_q ? squares_follow : pass_i.on_squares;
      on_diagonal_q <= started_q ? squares_follow || (on_diagonal_q && row_q != diagonal_end) : pass_i.on_diagonal;
    end

    read_o                     <= !clear_i && issues;
    choosing_q.to_sum          <= !clear_i && issues && !is_matrix;
    choosing_q.to_matrix       <= !clear_i && issues && is_matrix;
    choosing_q.fresh           <= !clear_i && issues && starts && pass_i.start != pqg_mq_pkg::Continued;
    choosing_q.resumed         <= pass_i.start == pqg_mq_pkg::Resumed;
    choosing_q.bank            <= pass_i.bank;
    choosing_q.ends_linear_row <= !clear_i && issues && is_linear && row_ends;
    choosing_q.completes       <= pass_i.completes;
    choosing_q.row             <= clear_i ? '0 : row;
  end

  // ---- Choosing: the line's variables are chosen while the RAM is addressed

  chunked_t                     variables, offsets;
  logic [2**RowW-1:0][BITS-1:0] factors;
  logic [LANES-1:0][BITS-1:0]   left_q, right_q, partners, partners_q;
  logic [GroupW-1:0]            group_q;

  assign variables = $bits(chunked_t)'(variables_i) << PAD * BITS;
  assign offsets   = $bits(chunked_t)'(offsets_i) << PAD * BITS;
  assign factors   = $bits(factors)'(variables_i[ROWS-1:0]);
  assign partners  = on_squares_q ? variables[chunk_q] : partners_q;

  always_ff @(posedge clk_i) begin
    if (!read_o) begin
      {left_q, right_q, group_q} <= '0;
    end else begin
      left_q  <= choosing_q.to_matrix ? {LANES{BITS'(1)}} : variables[chunk_q] ^ (shifted_q ? offsets[chunk_q] : '0);
      right_q <= on_diagonal_q ? partners : {LANES{linear_q ? BITS'(1) : factors[row_q]}};
      group_q <= choosing_q.to_matrix ? GroupW'(chunk_q) : '0;
    end

    if (clear_i) partners_q <= '0;
    else if (read_o && on_diagonal_q) partners_q <= $bits(partners)'({partners, partners} >> BITS);
  end

  // ---- Reading and multiplying

  planes_t products[LANES];
  logic    rhs_step;

  assign solve_ready_o = !read_o && !reading_q.to_sum && !reading_q.to_matrix && !solving_o && !solution_valid_o;
  assign settled_o     = !choosing_q.to_sum && !reading_q.to_sum && !multiplying_q.to_sum && !summing_q.to_sum;

  pqg_gf_array #(
    .BITS(BITS), .ENCODING(ENCODING), .SIZE(SIZE), .LANES(LANES), .TRANSPOSED(TRANSPOSED), .BANKS(BANKS)
  ) u_array (
    .clk_i, .clear_i, .wipe_addr_i, .line_i, .left_i(left_q), .right_i(right_q),
    .add_i(reading_q.to_matrix), .fresh_i(reading_q.fresh), .products_o(products),
    .group_i(group_q), .bank_i(reading_q.bank), .free_soon_o(cells_free),
    .solve_i(solve_valid_i && solve_ready_o), .rhs_i(sum_o), .rhs_step_o(rhs_step), .solving_o, .solved_o,
    .singular_o, .solution_o, .emit_i, .solution_index_o, .solution_value_o, .solution_last_o, .solution_valid_o,
    .solution_ready_i(1'b1)
  );

  // ---- Summing

  planes_t partial[LANES], held[LANES], sum_q, parked_q, initial_sum, origin, addend;
  logic    rhs_step_q, unused_tag;

  for (genvar r = 0; r < LANES; r++) begin : gen_lane
    planes_t product_q;
    always_ff @(posedge clk_i) begin
      if (!(multiplying_q.to_sum || (r == 0 && rhs_step))) product_q <= '0;
      else product_q <= products[r];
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

  assign unused_tag = summing_q.to_matrix ^ summing_q.bank;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      reading_q     <= '0;
      multiplying_q <= '0;
      summing_q     <= '0;
      rhs_step_q    <= 1'b0;
      row_summed_o  <= 1'b0;
      summed_row_o  <= '0;
      completes_o   <= 1'b0;
      sum_q         <= '0;
      parked_q      <= '0;
    end else begin
      reading_q     <= choosing_q;
      multiplying_q <= reading_q;
      summing_q     <= multiplying_q;
      rhs_step_q    <= rhs_step;
      row_summed_o  <= summing_q.ends_linear_row;
      summed_row_o  <= summing_q.row;
      completes_o   <= summing_q.completes;
      if (summing_q.to_sum || rhs_step_q) sum_q <= addend ^ partial[0];
      if (BANKS > 1 && summing_q.to_sum && summing_q.fresh) parked_q <= sum_q;
    end
  end

  pqg_transpose #(.ROWS(SIZE), .COLUMNS(BITS)) u_initial_sum (.bits_i(initial_sum_i), .bits_o(initial_sum));
  pqg_transpose #(.ROWS(BITS), .COLUMNS(SIZE)) u_sum (.bits_i(sum_q), .bits_o(sum_o));
endmodule
