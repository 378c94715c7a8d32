// SPDX-License-Identifier: Apache-2.0
// Builds a linear system from a Matrix pass and solves it, on SIZE lanes that do nothing else.
// It keeps a copy of the key's matrix lines, so that it leaves the key RAM's port to other passes.
// Timing: it takes a pass at once, and then a line a cycle. A variable is read in the cycle after its line is issued.
// Stalls: pass_ready_o and solve_ready_o are low until the pass is done. stop_i drops it. No pass may come in a solve.
// Secrets: the key RAM's wipe covers the copy. Hold clear_i as pqg_gf_array asks, and for four cycles at least.
module pqg_mq_system #(
  parameter  int BITS       = 8,
  parameter  int ENCODING   = 0,
  parameter  int SIZE       = 4,
  parameter  int ROWS       = 8,   // variables that can be a row's factor
  parameter  int LINES      = 16,  // of the whole key
  parameter  int FIRST_LINE = 2,   // the lines that are copied, up to but not including STOP_LINE
  parameter  int STOP_LINE  = 10,
  localparam int AddrW      = pqg_size_pkg::index_bits(LINES)
) (
  input  logic                      clk_i,
  input  logic                      clear_i,
  input  logic                      stop_i,

  input  logic [SIZE-1:0]           write_i,  // the key RAM's write port
  input  logic [AddrW-1:0]          written_line_i,
  input  logic [BITS-1:0][SIZE-1:0] written_i,

  input  logic [ROWS-1:0][BITS-1:0] variables_i,
  input  pqg_mq_pkg::pass_t         pass_i,
  input  logic                      pass_valid_i,
  output logic                      pass_ready_o,

  input  logic                      solve_i,
  output logic                      solve_ready_o,
  input  logic [SIZE-1:0][BITS-1:0] rhs_i,
  output logic                      solving_o,
  output logic                      solved_o,
  output logic                      singular_o,
  output logic [SIZE-1:0][BITS-1:0] solution_o
);
  // The copied lines are consecutive, so their low bits tell them apart.
  localparam int CopyW = pqg_size_pkg::index_bits(STOP_LINE - FIRST_LINE);
  localparam int RowW  = pqg_size_pkg::index_bits(ROWS);

  logic [BITS-1:0][SIZE-1:0]    line[SIZE], unused_products[SIZE];
  logic [2**RowW-1:0][BITS-1:0] factors;
  logic [CopyW-1:0]             address_q, last_q;
  logic [RowW-1:0]              row_q;
  logic [BITS-1:0]              factor_q, unused_value;
  logic [$clog2(SIZE)-1:0]      unused_index;
  logic                         copies, read_q, first_q, add_q, fresh_q;
  logic                         unused_pass, unused_free, unused_step, unused_last, unused_valid;

  assign copies        = 32'(written_line_i) >= FIRST_LINE && 32'(written_line_i) < STOP_LINE;
  assign factors       = $bits(factors)'(variables_i);
  assign pass_ready_o  = !read_q;
  assign solve_ready_o = !read_q && !add_q && !solving_o;
  assign unused_pass   = ^pass_i;

  always_ff @(posedge clk_i) begin
    if (clear_i || stop_i) begin
      {read_q, first_q, address_q, last_q, row_q} <= '0;
    end else if (read_q) begin
      read_q    <= address_q != last_q;
      first_q   <= 1'b0;
      address_q <= address_q + 1'b1;
      row_q     <= row_q + 1'b1;
    end else if (pass_valid_i) begin
      read_q    <= 1'b1;
      first_q   <= pass_i.start == pqg_mq_pkg::Fresh;
      address_q <= CopyW'(pass_i.first_line);
      last_q    <= CopyW'(pass_i.last_line);
      row_q     <= RowW'(pass_i.first_row);
    end

    add_q    <= read_q;
    fresh_q  <= first_q;
    factor_q <= read_q ? factors[row_q] : '0;
  end

  for (genvar r = 0; r < SIZE; r++) begin : gen_lane
    pqg_ram #(.WIDTH(BITS * SIZE), .DEPTH(2 ** CopyW), .STYLE("distributed"), .SHARED_PORT(1'b1)) u_copy (
      .clk_i, .clear_i(!read_q), .we_i(write_i[r] && copies), .waddr_i(CopyW'(written_line_i)), .wdata_i(written_i),
      .re_i(read_q), .raddr_i(address_q), .rdata_o(line[r])
    );
  end

  pqg_gf_array #(.BITS(BITS), .ENCODING(ENCODING), .SIZE(SIZE), .LANES(SIZE)) u_array (
    .clk_i, .clear_i, .wipe_addr_i(1'b0), .line_i(line), .left_i({SIZE{BITS'(add_q)}}), .right_i({SIZE{factor_q}}),
    .add_i(add_q), .fresh_i(fresh_q), .group_i(1'b0), .bank_i(1'b0), .products_o(unused_products),
    .free_soon_o(unused_free), .solve_i, .rhs_i, .rhs_step_o(unused_step), .solving_o, .solved_o, .singular_o,
    .solution_o, .emit_i(1'b0), .solution_index_o(unused_index), .solution_value_o(unused_value),
    .solution_last_o(unused_last), .solution_valid_o(unused_valid), .solution_ready_i(1'b1)
  );
endmodule
