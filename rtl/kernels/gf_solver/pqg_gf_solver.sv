// SPDX-License-Identifier: Apache-2.0
// Solves SIZE linear equations over GF(16) or GF(256) by Gauss-Jordan elimination without row swaps.
// Send the equations, one a beat; the unknowns come back in order, one a beat. A singular system gives
// SIZE zeros with solution_singular_o set, whether or not it has solutions.
// Timing: solving_o lasts SIZE steps, whatever the entries are. With LANES = SIZE a step takes one cycle, or two
//         shorter ones if PIPELINED. With fewer lanes it takes ceil(SIZE / LANES) + 2.
// Stalls: equation_ready_o and solution_valid_o come from registers alone.
// Secrets: clear_i starts a wipe of ceil(SIZE / LANES) + 1 cycles. Raise it once after power-up.
module pqg_gf_solver #(
  parameter int BITS      = 8,  // 4 for GF(16), 8 for GF(256)
  parameter int ENCODING  = 0,  // see pqg_gf_pkg
  parameter int SIZE      = 12,
  parameter int LANES     = 0,  // rows updated in a cycle; 0 means all
  parameter bit PIPELINED = 1'b0
) (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  logic [SIZE*BITS-1:0] equation_coefficients_i,  // that of unknown 0 in the lowest bits
  input  logic [BITS-1:0]      equation_constant_i,
  input  logic                 equation_valid_i,
  output logic                 equation_ready_o,
  output logic                 solving_o,
  output logic [BITS-1:0]      solution_value_o,
  output logic                 solution_singular_o,
  output logic                 solution_last_o,
  output logic                 solution_valid_o,
  input  logic                 solution_ready_i
);
  localparam int Lanes  = LANES == 0 ? SIZE : LANES;
  localparam int Groups = pqg_size_pkg::ceil_div(SIZE, Lanes);
  localparam int GroupW = pqg_size_pkg::index_bits(Groups);

  typedef enum logic [2:0] {StWipe, StWiped, StLoad, StStart, StSolve} state_e;

  state_e                    state_q, state_d;
  logic [GroupW-1:0]         group_q;
  logic [Lanes-1:0]          lane_q;  // one-hot
  logic [SIZE-1:0][BITS-1:0] constants_q;
  logic [BITS-1:0][SIZE-1:0] planes;
  logic [BITS-1:0]           value;
  logic                      last_group, last_equation, taken, wipes, singular;

  assign last_group          = group_q == GroupW'(Groups - 1);
  assign last_equation       = last_group && lane_q[(SIZE-1)%Lanes];
  assign equation_ready_o    = state_q == StLoad;
  assign taken               = equation_valid_i && equation_ready_o;
  assign wipes               = clear_i || state_q == StWipe;
  assign solution_singular_o = solution_valid_o && singular;
  assign solution_value_o    = solution_valid_o && !singular ? value : '0;

  always_comb begin
    state_d = state_q;
    case (state_q)
      StWipe:  if (last_group) state_d = StWiped;
      StWiped: state_d = StLoad;
      StLoad:  if (taken && last_equation) state_d = StStart;
      StStart: state_d = StSolve;
      StSolve: if (solution_last_o && solution_ready_i) state_d = StLoad;
      default: state_d = StWipe;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q     <= StWipe;
      group_q     <= '0;
      lane_q      <= Lanes'(1);
      constants_q <= '0;
    end else begin
      state_q <= state_d;
      if (state_q == StWipe) group_q <= last_group ? '0 : group_q + 1'b1;
      if (taken) begin
        constants_q <= {equation_constant_i, constants_q[SIZE-1:1]};
        lane_q      <= last_equation ? Lanes'(1) : lane_q << 1 | lane_q >> (Lanes - 1);
        if (last_equation) group_q <= '0;
        else if (lane_q[Lanes-1]) group_q <= group_q + 1'b1;
      end
    end
  end

  // Every lane sees the equation, and multiplies it by one or by zero.
  pqg_transpose #(.ROWS(SIZE), .COLUMNS(BITS)) u_planes (.bits_i(equation_coefficients_i), .bits_o(planes));

  if (Groups == 1 && !PIPELINED) begin : gen_direct
    pqg_gf_direct_array #(.BITS(BITS), .ENCODING(ENCODING), .SIZE(SIZE)) u_array (
      .*, .clear_i(wipes), .line_i(planes), .row_i(lane_q), .add_i(taken), .fresh_i(lane_q[0]),
      .solve_i(state_q == StStart), .rhs_i(constants_q), .singular_o(singular), .solution_value_o(value)
    );
  end else begin : gen_staged
    logic [BITS-1:0][SIZE-1:0]  line[Lanes], unused_products[Lanes];
    logic [Lanes-1:0][BITS-1:0] chosen;
    logic [SIZE-1:0][BITS-1:0]  unused_solution;
    logic [$clog2(SIZE)-1:0]    unused_index;
    logic                       solved, unused_rhs_step, unused_free;

    for (genvar r = 0; r < Lanes; r++) begin : gen_lane
      assign line[r]   = equation_ready_o ? planes : '0;
      assign chosen[r] = BITS'(lane_q[r] && equation_ready_o);
    end

    pqg_gf_array #(.BITS(BITS), .ENCODING(ENCODING), .SIZE(SIZE), .LANES(Lanes)) u_array (
      .*, .clear_i(wipes), .wipe_addr_i(group_q), .line_i(line), .left_i(chosen),
      .right_i({Lanes{BITS'(equation_ready_o)}}), .add_i(taken), .fresh_i(lane_q[0]), .group_i(group_q), .bank_i(1'b0),
      .products_o(unused_products), .free_soon_o(unused_free), .solve_i(state_q == StStart), .rhs_i(constants_q),
      .rhs_step_o(unused_rhs_step), .solved_o(solved), .singular_o(singular), .solution_o(unused_solution),
      .emit_i(solved), .solution_index_o(unused_index), .solution_value_o(value)
    );
  end
endmodule
