// SPDX-License-Identifier: Apache-2.0
// What pqg_mq_engine does, on twice SIZE lanes. Half of them build and solve the system, while the other half run the
// passes into the sum. It has one bank, and no transposed form.
// Timing: a Matrix pass is taken at once, and runs beside the passes that follow it. A solve waits for them all.
// Stalls and secrets: as for pqg_mq_engine and pqg_mq_system, which also describe the ports.
module pqg_mq_twin_engine #(
  parameter  int BITS        = 8,
  parameter  int ENCODING    = 0,
  parameter  int SIZE        = 4,
  parameter  int PAD         = 0,
  parameter  int LINES       = 16,
  parameter  int VARIABLES   = 8,
  parameter  int ROWS        = 8,
  parameter  int MATRIX_AT   = 2,  // the lines of all Matrix passes, up to but not including MATRIX_STOP
  parameter  int MATRIX_STOP = 10,
  localparam int AddrW       = pqg_size_pkg::index_bits(LINES),
  localparam int RowW        = pqg_mq_pkg::row_bits(ROWS, SIZE)
) (
  input  logic                           clk_i,
  input  logic                           clear_i,
  input  logic                           stop_i,

  output logic                           read_o,
  output logic [AddrW-1:0]               address_o,
  input  logic [BITS-1:0][SIZE-1:0]      line_i[SIZE],
  input  logic [SIZE-1:0]                write_i,
  input  logic [AddrW-1:0]               written_line_i,
  input  logic [BITS-1:0][SIZE-1:0]      written_i,

  input  logic [VARIABLES-1:0][BITS-1:0] variables_i,
  input  logic [VARIABLES-1:0][BITS-1:0] offsets_i,
  input  logic [SIZE-1:0][BITS-1:0]      initial_sum_i,
  input  pqg_mq_pkg::pass_t              pass_i,
  input  logic                           pass_valid_i,
  output logic                           pass_ready_o,
  output logic [SIZE-1:0][BITS-1:0]      sum_o,
  output logic                           row_summed_o,
  output logic [RowW-1:0]                summed_row_o,
  output logic                           completes_o,
  output logic                           settled_o,

  input  logic                           solve_valid_i,
  output logic                           solve_ready_o,
  output logic                           solving_o,
  output logic                           solved_o,
  output logic                           singular_o,
  output logic [SIZE-1:0][BITS-1:0]      solution_o
);
  pqg_mq_pkg::tag_t          choosing, reading;
  logic [SIZE-1:0][BITS-1:0] left, right;
  logic [BITS-1:0][SIZE-1:0] products[SIZE];
  logic                      is_matrix, walking, walked, takes_matrix, built, unused_group, unused_tag;

  assign is_matrix     = pass_i.shape == pqg_mq_pkg::Matrix;
  assign pass_ready_o  = is_matrix ? takes_matrix : walked;
  assign solve_ready_o = !walking && !reading.to_sum && built;
  assign unused_tag    = ^reading;

  pqg_mq_system #(
    .BITS(BITS), .ENCODING(ENCODING), .SIZE(SIZE), .ROWS(ROWS), .LINES(LINES), .FIRST_LINE(MATRIX_AT),
    .STOP_LINE(MATRIX_STOP)
  ) u_system (
    .*, .variables_i(variables_i[ROWS-1:0]), .pass_valid_i(pass_valid_i && is_matrix), .pass_ready_o(takes_matrix),
    .solve_i(solve_valid_i && solve_ready_o), .solve_ready_o(built), .rhs_i(sum_o)
  );

  pqg_mq_walker #(
    .BITS(BITS), .LANES(SIZE), .PAD(PAD), .GROUPS(1), .LINES(LINES), .VARIABLES(VARIABLES), .ROWS(ROWS)
  ) u_walker (
    .*, .cells_free_i(1'b1), .pass_valid_i(pass_valid_i && !is_matrix), .pass_ready_o(walked), .busy_o(walking),
    .choosing_o(choosing), .left_o(left), .right_o(right), .group_o(unused_group)
  );

  for (genvar r = 0; r < SIZE; r++) begin : gen_lane
    logic [BITS-1:0]           scalar, scalar_q;
    logic [BITS-1:0][SIZE-1:0] operand_q;

    always_ff @(posedge clk_i) {scalar_q, operand_q} <= {scalar, line_i[r]};

    pqg_gf_scale #(.BITS(BITS), .ENCODING(ENCODING), .LENGTH(1)) u_scalar (
      .scalar_i(left[r]), .vector_i(right[r]), .product_o(scalar)
    );
    pqg_gf_scale #(.BITS(BITS), .ENCODING(ENCODING), .LENGTH(SIZE)) u_cells (
      .scalar_i(scalar_q), .vector_i(operand_q), .product_o(products[r])
    );
  end

  pqg_mq_sum #(.BITS(BITS), .SIZE(SIZE), .LANES(SIZE), .ROW_W(RowW)) u_sum (
    .*, .choosing_i(choosing), .reading_o(reading), .products_i(products), .rhs_step_i(1'b0), .shift_i(1'b0)
  );
endmodule
