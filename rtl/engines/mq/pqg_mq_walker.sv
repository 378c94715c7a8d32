// SPDX-License-Identifier: Apache-2.0
// Walks over the lines of a pass, and chooses the two variables by which each lane multiplies its entry.
// Timing: a line in each cycle with cells_free_i. Its address and choosing_o come a cycle later, and its factors after
//         one more, together with the RAM's data. The factors are zero when there is no line.
//         DEEP delays all but the address by pqg_mq_pkg::DeepLag, which it spends on choosing among many chunks.
// Stalls: as pqg_mq_engine describes.
// Secrets: clear_i wipes it in two cycles, or four if DEEP.
module pqg_mq_walker #(
  parameter  int BITS      = 8,
  parameter  int LANES     = 4,
  parameter  int PAD       = 0,
  parameter  int GROUPS    = 2,  // of the matrix's rows
  parameter  int LINES     = 16,
  parameter  int VARIABLES = 8,
  parameter  int ROWS      = 8,
  parameter  bit DEEP      = 1'b0,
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
  output logic                           busy_o,  // a line is between read_o and choosing_o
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

  logic [AddrW-1:0]  line_q;  // the one after it
  logic [RowW-1:0]   row_q, row, rows_end_q, chunk_end_q;
  logic [ChunkW-1:0] chunk_q, chunk;
  pqg_mq_pkg::tag_t  tag_q;
  logic              started_q, row_ended_q, triangle_q, linear_q, shifted_q, on_diagonal_q, on_squares_q;
  logic              is_linear, is_matrix, row_ends, chunk_ends, squares_follow, starts, issues, unused_pass;

  assign is_linear    = pass_i.shape == pqg_mq_pkg::Linear;
  assign is_matrix    = pass_i.shape == pqg_mq_pkg::Matrix;
  assign chunk_ends   = row_q == chunk_end_q;
  assign starts       = !started_q || (is_linear ? row_ended_q : is_matrix && row_q == '0 && !row_ended_q);
  assign pass_ready_o = cells_free_i && (started_q ? line_q == AddrW'(pass_i.last_line) : pass_i.single);
  assign issues       = cells_free_i && pass_valid_i;
  assign unused_pass  = ^pass_i;

  // The first means nothing in a Triangle, and the second nothing outside one.
  assign row_ends       = (!started_q || row_ended_q ? ChunkW'(pass_i.first_chunk) : chunk_q + 1'b1)
                          == ChunkW'(pass_i.last_chunk);
  assign squares_follow = triangle_q && !on_diagonal_q && row_q == rows_end_q;

  always_comb begin
    if (!started_q) {row, chunk} = {RowW'(pass_i.first_row), ChunkW'(pass_i.first_chunk)};
    else if (!triangle_q && row_ended_q) {row, chunk} = {row_q + 1'b1, ChunkW'(pass_i.first_chunk)};
    else if (!triangle_q) {row, chunk} = {row_q, chunk_q + 1'b1};
    else {row, chunk} = chunk_ends ? {RowW'(0), chunk_q + 1'b1} : {row_q + 1'b1, chunk_q};
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || !pass_valid_i) started_q <= 1'b0;
    else if (cells_free_i) started_q <= !pass_ready_o;

    if (clear_i) begin
      {address_o, line_q, row_q, chunk_q, rows_end_q, chunk_end_q}                <= '0;
      {row_ended_q, triangle_q, linear_q, shifted_q, on_diagonal_q, on_squares_q} <= '0;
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
      on_diagonal_q <= started_q ? squares_follow || (on_diagonal_q && !chunk_ends) : pass_i.on_diagonal;

      if (!started_q) begin
        rows_end_q  <= RowW'(pass_i.rows_end);
        chunk_end_q <= RowW'(pass_i.chunk_end);
      end else if (chunk_ends) begin
        rows_end_q  <= rows_end_q + RowW'(LANES);
        chunk_end_q <= rows_end_q + RowW'(LANES + LANES / 2 + 1);
      end
    end

    read_o                <= !clear_i && issues;
    tag_q.to_sum          <= !clear_i && issues && !is_matrix;
    tag_q.to_matrix       <= !clear_i && issues && is_matrix;
    tag_q.fresh           <= !clear_i && issues && starts && pass_i.start != pqg_mq_pkg::Continued;
    tag_q.resumed         <= pass_i.start == pqg_mq_pkg::Resumed;
    tag_q.bank            <= pass_i.bank;
    tag_q.ends_linear_row <= !clear_i && issues && is_linear && row_ends;
    tag_q.completes       <= pass_i.completes;
    tag_q.row             <= clear_i ? '0 : pqg_mq_pkg::index_t'(row);
  end

  // ---- Choosing: the line's variables are chosen while the RAM is addressed

  typedef struct packed {
    pqg_mq_pkg::tag_t  tag;
    logic              read;
    logic              linear;
    logic              shifted;
    logic              on_diagonal;
    logic              on_squares;
    logic [GroupW-1:0] group;
  } step_t;

  step_t                        counted, step;
  chunked_t                     variables, offsets;
  logic [2**RowW-1:0][BITS-1:0] factors;
  logic [LANES-1:0][BITS-1:0]   own_variables, own_offsets, partners, partners_q;
  logic [BITS-1:0]              factor;

  assign variables  = $bits(chunked_t)'(variables_i) << PAD * BITS;
  assign offsets    = $bits(chunked_t)'(offsets_i) << PAD * BITS;
  assign factors    = $bits(factors)'(variables_i[ROWS-1:0]);
  assign counted    = {tag_q, read_o, linear_q, shifted_q, on_diagonal_q, on_squares_q, GroupW'(chunk_q)};
  assign partners   = step.on_squares ? own_variables : partners_q;
  assign choosing_o = step.tag;

  if (DEEP) begin : gen_deep
    step_t [pqg_mq_pkg::DeepLag:1] steps_q;

    always_ff @(posedge clk_i) steps_q <= clear_i ? '0 : {steps_q[1], counted};

    assign step   = steps_q[2];
    assign busy_o = read_o || steps_q[1].read || step.read;

    pqg_select #(.WIDTH(LANES * BITS), .COUNT(Chunks)) u_variables (
      .clk_i, .clear_i, .valid_i(1'b1), .items_i(variables), .index_i(chunk_q), .item_o(own_variables)
    );
    pqg_select #(.WIDTH(LANES * BITS), .COUNT(Chunks)) u_offsets (
      .clk_i, .clear_i, .valid_i(1'b1), .items_i(offsets), .index_i(chunk_q), .item_o(own_offsets)
    );
    pqg_select #(.WIDTH(BITS), .COUNT(2 ** RowW)) u_factor (
      .clk_i, .clear_i, .valid_i(1'b1), .items_i(factors), .index_i(row_q), .item_o(factor)
    );
  end else begin : gen_shallow
    assign step          = counted;
    assign busy_o        = read_o;
    assign own_variables = variables[chunk_q];
    assign own_offsets   = offsets[chunk_q];
    assign factor        = factors[row_q];
  end

  always_ff @(posedge clk_i) begin
    if (!step.read) begin
      {left_o, right_o, group_o} <= '0;
    end else begin
      left_o  <= step.tag.to_matrix ? {LANES{BITS'(1)}} : own_variables ^ (step.shifted ? own_offsets : '0);
      right_o <= step.on_diagonal ? partners : {LANES{step.linear ? BITS'(1) : factor}};
      group_o <= step.tag.to_matrix ? step.group : '0;
    end

    if (clear_i) partners_q <= '0;
    else if (step.read && step.on_diagonal) partners_q <= $bits(partners)'({partners, partners} >> BITS);
  end
endmodule
