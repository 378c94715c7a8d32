// SPDX-License-Identifier: Apache-2.0
// pqg_gf_solver with all rows at once, and a view of its matrix and of its next pivot.
module pqg_gf_solver_probe #(
  parameter int SIZE = 5
) (
  input  logic                   clk_i,
  input  logic                   clear_i,
  input  logic [SIZE*8-1:0]      equation_coefficients_i,
  input  logic [7:0]             equation_constant_i,
  input  logic                   equation_valid_i,
  output logic                   equation_ready_o,
  output logic                   solving_o,
  output logic [7:0]             solution_value_o,
  output logic                   solution_singular_o,
  output logic                   solution_last_o,
  output logic                   solution_valid_o,
  input  logic                   solution_ready_i,

  output logic [SIZE*SIZE*8-1:0] matrix_o,
  output logic [SIZE-1:0]        used_o,
  output logic [7:0]             pivot_row_o,
  output logic [7:0]             pivot_o,
  output logic [7:0]             inverse_o
);
  pqg_gf_solver #(.SIZE(SIZE)) u_solver (.*);

  assign used_o      = u_solver.gen_direct.u_array.u_order.used_q;
  assign pivot_row_o = 8'(u_solver.gen_direct.u_array.pivot_row);
  assign pivot_o     = u_solver.gen_direct.u_array.pivot_lead;
  assign inverse_o   = u_solver.gen_direct.u_array.inverse;

  for (genvar r = 0; r < SIZE; r++) begin : gen_row
    pqg_transpose #(.ROWS(8), .COLUMNS(SIZE)) u_elements (
      .bits_i(u_solver.gen_direct.u_array.rows[r]), .bits_o(matrix_o[r*SIZE*8+:SIZE*8])
    );
  end
endmodule
