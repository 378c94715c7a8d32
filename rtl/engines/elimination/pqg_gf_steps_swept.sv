// SPDX-License-Identifier: Apache-2.0
// The steps of pqg_gf_array where the rows pass the lanes a group at a time. A step searches for the pivot, sweeps
// over the groups, and waits a cycle for the last to be written. That cycle is lent to the caller or, if TRANSPOSED,
// updates the right-hand side. The search reads a copy of column 0, which is in registers though the matrix is in RAM.
// Timing: Groups + 2 cycles a step. TRANSPOSED adds two after the last.
// Secrets: clear_i wipes it in one cycle.
module pqg_gf_steps_swept #(
  parameter  int BITS       = 8,
  parameter  int ENCODING   = 0,
  parameter  int SIZE       = 4,
  parameter  int LANES      = 2,
  parameter  bit TRANSPOSED = 1'b0,
  localparam int Groups     = pqg_size_pkg::ceil_div(SIZE, LANES),
  localparam int GroupW     = pqg_size_pkg::index_bits(Groups),
  localparam int LaneW      = pqg_size_pkg::index_bits(LANES),
  localparam int RowW       = pqg_size_pkg::index_bits(SIZE)
) (
  input  logic                       clk_i,
  input  logic                       clear_i,
  input  logic                       solve_i,
  input  logic                       last_step_i,
  output logic                       solving_o,
  output logic                       solved_o,
  output logic                       sweeping_o,
  output logic                       fetches_o,     // the pivot row, with a sweep's first group
  output logic                       step_ends_o,
  output logic                       owns_cells_o,
  output logic                       free_soon_o,
  output logic [GroupW-1:0]          group_o,       // that the lanes must show in the next cycle

  output logic [SIZE-1:0][BITS-1:0]  leads_o,
  input  logic [SIZE-1:0]            eligible_i,
  output logic                       misses_o,
  output logic [RowW-1:0]            pivot_row_o,
  output logic [LaneW-1:0]           pivot_lane_o,

  // Each lane's scalar is lead_factors_o * inverse_o.
  output logic [LANES-1:0][BITS-1:0] lead_factors_o,
  output logic [BITS-1:0]            inverse_o,
  input  logic [BITS-1:0]            rhs_lead_i,
  input  logic                       write_i,
  input  logic [GroupW-1:0]          written_group_i,
  input  logic [LANES-1:0][BITS-1:0] new_leads_i
);
  typedef logic [Groups-1:0][LANES-1:0][BITS-1:0] column_t;
  typedef enum logic [2:0] {StIdle, StSearch, StSweep, StClose, StLastProduct, StLastSum} state_e;
  typedef struct packed {
    logic [RowW-1:0]   row;
    logic [GroupW-1:0] group;
    logic [LaneW-1:0]  lane;
    logic [BITS-1:0]   lead;
  } pivot_t;

  state_e            state_q, state_d;
  pivot_t            found, pivot_q;
  column_t           lead_column;
  logic [GroupW-1:0] group_q;
  logic              last_group;

  assign last_group   = Groups == 1 || group_q == GroupW'(Groups - 1);
  assign fetches_o    = sweeping_o && (Groups == 1 || group_q == '0);
  assign step_ends_o  = state_q == StClose;
  assign owns_cells_o = solving_o && (TRANSPOSED || !step_ends_o);
  assign free_soon_o  = !solving_o || (!TRANSPOSED && sweeping_o && group_q == GroupW'(Groups - 2));
  assign group_o      = state_q == StSearch ? found.group : group_q;
  assign misses_o     = state_q == StSearch && eligible_i == '0;
  assign pivot_row_o  = pivot_q.row;
  assign pivot_lane_o = pivot_q.lane;
  assign lead_column  = $bits(column_t)'(leads_o);

  pqg_gf_pivot_search #(.BITS(BITS), .SIZE(SIZE), .LANES(LANES)) u_search (
    .eligible_i, .leads_i(leads_o), .row_o(found.row), .group_o(found.group), .lane_o(found.lane), .lead_o(found.lead)
  );
  pqg_gf_inverse #(.BITS(BITS), .ENCODING(ENCODING)) u_inverse (.element_i(pivot_q.lead), .inverse_o);

  // The pivot row needs no path of its own: row + (pivot + 1) / pivot * row = row / pivot.
  always_comb begin
    lead_factors_o = lead_column[group_q];
    for (int r = 0; r < LANES; r++) begin
      lead_factors_o[r][0] ^= !TRANSPOSED && pivot_q.group == group_q && pivot_q.lane == LaneW'(r);
    end
    if (TRANSPOSED && step_ends_o) lead_factors_o[0] = rhs_lead_i;
  end

  always_comb begin
    state_d = state_q;
    case (state_q)
      StIdle:        if (solve_i) state_d = StSearch;
      StSearch:      state_d = StSweep;
      StSweep:       if (last_group) state_d = StClose;
      StClose:       state_d = !last_step_i ? StSearch : TRANSPOSED ? StLastProduct : StIdle;
      StLastProduct: state_d = StLastSum;
      default:       state_d = StIdle;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q <= StIdle;
      {group_q, sweeping_o, solving_o, solved_o, pivot_q, leads_o} <= '0;
    end else begin
      state_q    <= state_d;
      sweeping_o <= state_d == StSweep;
      solving_o  <= state_d != StIdle;
      solved_o   <= TRANSPOSED ? state_d == StLastSum : last_step_i && state_d == StClose;
      if (sweeping_o) group_q <= last_group ? '0 : group_q + 1'b1;
      if (state_q == StSearch) pivot_q <= found;
      for (int i = 0; i < SIZE; i++) begin
        if (write_i && (Groups == 1 || written_group_i == GroupW'(i / LANES))) leads_o[i] <= new_leads_i[i%LANES];
      end
    end
  end
endmodule
