// SPDX-License-Identifier: Apache-2.0
// The datapath that Rainbow and UOV share. It runs passes over the key, a line a cycle, on the cells of pqg_gf_array,
// and has the same cells solve the system that the passes built. The running sum is the right-hand side.
// Timing: passes follow each other without a gap. A line is addressed, read, multiplied and summed in four cycles.
//         Nothing depends on the values. Unless TRANSPOSED, a Triangle may run during a solve, a line for each step.
// Stalls: pass_ready_o comes with a pass's last line; until then pass_i must hold.
// Secrets: hold clear_i as pqg_gf_array asks.
module pqg_mq_engine #(
  parameter  int BITS       = 8,
  parameter  int ENCODING   = 0,
  parameter  int SIZE       = 8,
  parameter  int LANES      = 4,
  parameter  bit TRANSPOSED = 1'b0,  // a Matrix pass builds the columns of the system, not its rows
  parameter  int BANKS      = 1,     // 2 holds a second system: another matrix, and a parked sum
  parameter  int LINES      = 16,
  parameter  int VARIABLES  = 8,
  parameter  int ROWS       = 8,     // the first so many variables can be a row's factor
  localparam int AddrW      = pqg_size_pkg::index_bits(LINES),
  localparam int Groups     = pqg_size_pkg::ceil_div(SIZE, LANES),
  localparam int GroupW     = pqg_size_pkg::index_bits(Groups),
  localparam int WipeW      = pqg_size_pkg::index_bits(BANKS * Groups),
  localparam int UnknownW   = pqg_size_pkg::index_bits(SIZE)
) (
  input  logic                           clk_i,
  input  logic                           clear_i,
  input  logic [WipeW-1:0]               wipe_addr_i,

  output logic                           read_o,
  output logic [AddrW-1:0]               address_o,
  input  logic [BITS-1:0][SIZE-1:0]      line_i[LANES],

  input  logic [VARIABLES-1:0][BITS-1:0] variables_i,  // read a cycle after their line is addressed
  input  logic [VARIABLES-1:0][BITS-1:0] offsets_i,
  input  logic [SIZE-1:0][BITS-1:0]      initial_sum_i,
  input  pqg_mq_pkg::pass_t              pass_i,
  input  logic                           pass_valid_i,
  output logic                           pass_ready_o,
  output logic [SIZE-1:0][BITS-1:0]      sum_o,
  output logic                           row_summed_o,  // one cycle: sum_o has a row of a Linear pass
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
  localparam int Chunks = pqg_size_pkg::ceil_div(VARIABLES, LANES);
  localparam int ChunkW = pqg_size_pkg::index_bits(Chunks);
  localparam int RowW   = pqg_size_pkg::index_bits(ROWS);
  localparam int LaneW  = pqg_size_pkg::index_bits(LANES);

  typedef logic [BITS-1:0][SIZE-1:0] planes_t;
  typedef logic [Chunks-1:0][LANES-1:0][BITS-1:0] chunked_t;
  typedef struct packed {
    logic to_sum;
    logic to_matrix;
    logic fresh;
    logic resumed;
    logic bank;
    logic ends_linear_row;
  } tag_t;

  // ---- Addressing

  logic [AddrW-1:0]  line_q;
  logic [RowW-1:0]   row_q, row;
  logic [ChunkW-1:0] chunk_q, last_chunk_q, last_chunk;
  logic [LaneW-1:0]  diagonal_lane_q, diagonal_lane;
  logic              later_row_q, is_linear, is_matrix, row_ends, row_grows, starts, cells_free, unused_pass;

  assign is_linear     = pass_i.shape == pqg_mq_pkg::Linear;
  assign is_matrix     = pass_i.shape == pqg_mq_pkg::Matrix;
  assign row           = later_row_q ? row_q : RowW'(pass_i.first_row);
  assign last_chunk    = later_row_q ? last_chunk_q : ChunkW'(pass_i.chunks_less_one);
  assign diagonal_lane = later_row_q ? diagonal_lane_q : LaneW'(pass_i.diagonal_lane);
  assign row_ends      = chunk_q == last_chunk;
  assign row_grows     = pass_i.shape == pqg_mq_pkg::Triangle && diagonal_lane == LaneW'(LANES - 1);
  assign starts        = (is_linear || !later_row_q) && (is_matrix || chunk_q == '0);
  assign pass_ready_o  = cells_free && row_ends && row == RowW'(pass_i.last_row);
  assign read_o        = cells_free && pass_valid_i;
  assign address_o     = AddrW'(pass_i.base) + line_q;
  assign unused_pass   = ^pass_i;

  always_ff @(posedge clk_i) begin
    if (clear_i || (pass_valid_i && pass_ready_o)) begin
      line_q          <= '0;
      chunk_q         <= '0;
      later_row_q     <= 1'b0;
      row_q           <= '0;
      last_chunk_q    <= '0;
      diagonal_lane_q <= '0;
    end else if (read_o) begin
      line_q  <= line_q + 1'b1;
      chunk_q <= row_ends ? '0 : chunk_q + 1'b1;
      if (row_ends) begin
        later_row_q     <= 1'b1;
        row_q           <= row + 1'b1;
        last_chunk_q    <= last_chunk + ChunkW'(row_grows);
        diagonal_lane_q <= row_grows ? '0 : diagonal_lane + 1'b1;
      end
    end
  end

  // ---- Reading: the line's variables are chosen while the RAM answers

  tag_t                       reading_q, multiplying_q, summing_q;
  logic [RowW-1:0]            read_row_q;
  logic [ChunkW-1:0]          read_chunk_q;
  logic                       read_linear_q, read_shifted_q;
  chunked_t                   variables, offsets;
  logic [ROWS-1:0][BITS-1:0]  factors;
  logic [LANES-1:0][BITS-1:0] left;

  always_ff @(posedge clk_i) begin
    if (clear_i || !read_o) begin
      reading_q      <= '0;
      read_row_q     <= '0;
      read_chunk_q   <= '0;
      read_linear_q  <= 1'b0;
      read_shifted_q <= 1'b0;
    end else begin
      reading_q.to_sum          <= !is_matrix;
      reading_q.to_matrix       <= is_matrix;
      reading_q.fresh           <= starts && pass_i.start != pqg_mq_pkg::Continued;
      reading_q.resumed         <= pass_i.start == pqg_mq_pkg::Resumed;
      reading_q.bank            <= pass_i.bank;
      reading_q.ends_linear_row <= is_linear && row_ends;
      read_row_q                <= row;
      read_chunk_q              <= ChunkW'(pass_i.first_chunk) + chunk_q;
      read_linear_q             <= is_linear;
      read_shifted_q            <= pass_i.shifted;
    end
  end

  assign variables = $bits(chunked_t)'(variables_i);
  assign offsets   = $bits(chunked_t)'(offsets_i);
  assign factors   = variables_i[ROWS-1:0];
  assign left      = reading_q.to_matrix ? {LANES{BITS'(1)}}
                                         : variables[read_chunk_q] ^ (read_shifted_q ? offsets[read_chunk_q] : '0);

  // ---- Multiplying

  planes_t products[LANES];
  logic    rhs_step;

  assign solve_ready_o = reading_q == '0 && !multiplying_q.to_sum && !solving_o && !solution_valid_o;
  assign settled_o     = !reading_q.to_sum && !multiplying_q.to_sum && !summing_q.to_sum;

  pqg_gf_array #(
    .BITS(BITS), .ENCODING(ENCODING), .SIZE(SIZE), .LANES(LANES), .PIPELINED(1'b1), .TRANSPOSED(TRANSPOSED),
    .BANKS(BANKS)
  ) u_array (
    .clk_i, .clear_i, .wipe_addr_i, .line_i, .left_i(left), .right_i(read_linear_q ? BITS'(1) : factors[read_row_q]),
    .add_i(reading_q.to_matrix), .fresh_i(reading_q.fresh), .products_o(products),
    .group_i(reading_q.to_matrix ? GroupW'(read_chunk_q) : '0), .bank_i(reading_q.bank), .free_next_o(cells_free),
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
      if (clear_i || !(multiplying_q.to_sum || (r == 0 && rhs_step))) product_q <= '0;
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
      multiplying_q <= '0;
      summing_q     <= '0;
      rhs_step_q    <= 1'b0;
      row_summed_o  <= 1'b0;
      sum_q         <= '0;
      parked_q      <= '0;
    end else begin
      multiplying_q <= reading_q;
      summing_q     <= multiplying_q;
      rhs_step_q    <= rhs_step;
      row_summed_o  <= summing_q.ends_linear_row;
      if (summing_q.to_sum || rhs_step_q) sum_q <= addend ^ partial[0];
      if (BANKS > 1 && summing_q.to_sum && summing_q.fresh) parked_q <= sum_q;
    end
  end

  pqg_gf_transpose #(.ROWS(SIZE), .COLUMNS(BITS)) u_initial_sum (.bits_i(initial_sum_i), .bits_o(initial_sum));
  pqg_gf_transpose #(.ROWS(BITS), .COLUMNS(SIZE)) u_sum (.bits_i(sum_q), .bits_o(sum_o));
endmodule
