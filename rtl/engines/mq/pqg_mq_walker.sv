// SPDX-License-Identifier: Apache-2.0
// Walks over the lines of a pass, and chooses the two variables by which each lane multiplies its entry.
// Timing: a line in each cycle with cells_free_i. Its address and choosing_o come a cycle later, and its factors after
//         one more, together with the RAM's data. The factors are zero when there is no line.
// Stalls: as pqg_mq_engine describes.
// Secrets: clear_i wipes it in two cycles.
module pqg_mq_walker #(
  parameter  int BITS      = 8,
  parameter  int LANES     = 4,
  parameter  int PAD       = 0,
  parameter  int GROUPS    = 2,  // of the matrix's rows
  parameter  int LINES     = 16,
  parameter  int VARIABLES = 8,
  parameter  int ROWS      = 8,
  localparam int AddrW     = pqg_size_pkg::index_bits(LINES),
  localparam int GroupW    = pqg_size_pkg::index_bits(GROUPS)
) (
  input  logic                           clk_i,
  input  logic                           clear_i,
  input  logic                           cells_free_i,
  input  pqg_mq_pkg::pass_t              pass_i,
  input  logic                           pass_valid_i,
  output logic                           pass_ready_o,
  input  logic [VARIABLES-1:0][BITS-1:0] variables_i,
  input  logic [VARIABLES-1:0][BITS-1:0] offsets_i,
  output logic                           read_o,
  output logic [AddrW-1:0]               address_o,
  output pqg_mq_pkg::tag_t               choosing_o,
  output logic [LANES-1:0][BITS-1:0]     left_o,
  output logic [LANES-1:0][BITS-1:0]     right_o,
  output logic [GroupW-1:0]              group_o
);
  localparam pqg_mq_pkg::grid_t Grid = pqg_mq_pkg::grid_of(LANES, PAD);

  localparam int Chunks = pqg_mq_pkg::chunks(0, VARIABLES, Grid);
  localparam int ChunkW = pqg_size_pkg::index_bits(Chunks);
  localparam int RowW   = pqg_mq_pkg::row_bits(ROWS, LANES);

  typedef logic [Chunks-1:0][LANES-1:0][BITS-1:0] chunked_t;

  // ---- Counting. The registers describe the last line that was issued, and the next follows from them.

  logic [Chunks-1:0][RowW-1:0] rows_ends, diagonal_ends;
  logic [AddrW-1:0]            line_q;  // the one after it
  logic [RowW-1:0]             row_q, row, rows_end, diagonal_end;
  logic [ChunkW-1:0]           chunk_q, chunk;
  logic started_q, row_ended_q, triangle_q, is_linear, is_matrix, row_ends, starts, issues, unused_pass;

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
  assign pass_ready_o = cells_free_i && (started_q ? line_q == AddrW'(pass_i.last_line) : pass_i.single);
  assign issues       = cells_free_i && pass_valid_i;
  assign unused_pass  = ^pass_i;

  always_comb begin
    if (!started_q) {row, chunk} = {RowW'(pass_i.first_row), ChunkW'(pass_i.first_chunk)};
    else if (!triangle_q && row_ended_q) {row, chunk} = {row_q + 1'b1, ChunkW'(pass_i.first_chunk)};
    else if (!triangle_q) {row, chunk} = {row_q, chunk_q + 1'b1};
    else {row, chunk} = row_q == diagonal_end ? {RowW'(0), chunk_q + 1'b1} : {row_q + 1'b1, chunk_q};
  end

  logic linear_q, shifted_q, on_diagonal_q, on_squares_q, squares_follow;

  assign squares_follow = triangle_q && !on_diagonal_q && row_q == rows_end;

  always_ff @(posedge clk_i) begin
    if (clear_i || !pass_valid_i) started_q <= 1'b0;
    else if (cells_free_i) started_q <= !pass_ready_o;

    if (clear_i) begin
      {address_o, line_q, row_q, chunk_q, row_ended_q}               <= '0;
      {triangle_q, linear_q, shifted_q, on_diagonal_q, on_squares_q} <= '0;
    end else if (cells_free_i) begin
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
    choosing_o.to_sum          <= !clear_i && issues && !is_matrix;
    choosing_o.to_matrix       <= !clear_i && issues && is_matrix;
    choosing_o.fresh           <= !clear_i && issues && starts && pass_i.start != pqg_mq_pkg::Continued;
    choosing_o.resumed         <= pass_i.start == pqg_mq_pkg::Resumed;
    choosing_o.bank            <= pass_i.bank;
    choosing_o.ends_linear_row <= !clear_i && issues && is_linear && row_ends;
    choosing_o.completes       <= pass_i.completes;
    choosing_o.row             <= clear_i ? '0 : pqg_mq_pkg::index_t'(row);
  end

  // ---- Choosing: the line's variables are chosen while the RAM is addressed

  chunked_t                     variables, offsets;
  logic [2**RowW-1:0][BITS-1:0] factors;
  logic [LANES-1:0][BITS-1:0]   partners, partners_q;

  assign variables = $bits(chunked_t)'(variables_i) << PAD * BITS;
  assign offsets   = $bits(chunked_t)'(offsets_i) << PAD * BITS;
  assign factors   = $bits(factors)'(variables_i[ROWS-1:0]);
  assign partners  = on_squares_q ? variables[chunk_q] : partners_q;

  always_ff @(posedge clk_i) begin
    if (!read_o) begin
      {left_o, right_o, group_o} <= '0;
    end else begin
      left_o  <= choosing_o.to_matrix ? {LANES{BITS'(1)}} : variables[chunk_q] ^ (shifted_q ? offsets[chunk_q] : '0);
      right_o <= on_diagonal_q ? partners : {LANES{linear_q ? BITS'(1) : factors[row_q]}};
      group_o <= choosing_o.to_matrix ? GroupW'(chunk_q) : '0;
    end

    if (clear_i) partners_q <= '0;
    else if (read_o && on_diagonal_q) partners_q <= $bits(partners)'({partners, partners} >> BITS);
  end
endmodule
