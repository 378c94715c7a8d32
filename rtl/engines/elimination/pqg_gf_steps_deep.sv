// SPDX-License-Identifier: Apache-2.0
// The steps of a transposed pqg_gf_array with many groups. A search of the whole column would set the clock, so the
// next pivot is picked as the groups are written, and then has a cycle to be inverted. A copy of column 0 lies in a
// small RAM, which is read a cycle before the rows.
// The first pivot is picked from the caller's last additions, which must cover all groups in order.
// Timing: Groups + 3 cycles a step, and two after the last.
// Secrets: clear_i wipes the registers. The copy follows the rows, so their wipe covers it a cycle later.
module pqg_gf_steps_deep #(
  parameter  int BITS     = 8,
  parameter  int ENCODING = 0,
  parameter  int SIZE     = 8,
  parameter  int LANES    = 1,
  localparam int Groups   = pqg_size_pkg::ceil_div(SIZE, LANES),
  localparam int GroupW   = pqg_size_pkg::index_bits(Groups),
  localparam int LaneW    = pqg_size_pkg::index_bits(LANES),
  localparam int RowW     = pqg_size_pkg::index_bits(SIZE)
) (
  input  logic                       clk_i,
  input  logic                       clear_i,
  input  logic                       solve_i,
  input  logic                       last_step_i,
  output logic                       solving_o,
  output logic                       solved_o,
  output logic                       sweeping_o,
  output logic                       fetches_o,    // the pivot row, with a sweep's first group
  output logic                       step_ends_o,  // the right-hand side's turn
  output logic [GroupW-1:0]          group_o,      // that the lanes must show in the next cycle

  input  logic [SIZE-1:0]            untaken_i,    // the rows that have not been a pivot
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
  typedef enum logic [2:0] {StIdle, StPick, StInvert, StSweep, StClose, StLastProduct, StLastSum} state_e;
  typedef struct packed {
    logic              found;
    logic [GroupW-1:0] group;
    logic [LaneW-1:0]  lane;
    logic [BITS-1:0]   lead;
  } pivot_t;

  // ---- Picking: the lowest row that is not yet taken and starts with a non-zero entry

  logic [Groups-1:0][LANES-1:0] untaken;
  logic [LANES-1:0][BITS-1:0]   new_leads_q;
  logic [LANES-1:0]             untaken_q, eligible;
  logic [GroupW-1:0]            written_group_q;
  pivot_t                       candidate, pivot_q, pivot_d;
  logic [LaneW-1:0]             unused_row;
  logic                         written_q, replaces, unused_group;

  assign untaken         = (Groups * LANES)'(untaken_i);
  assign candidate.found = eligible != '0;
  assign candidate.group = written_group_q;
  assign replaces        = written_q && (written_group_q == '0 || (candidate.found && !pivot_q.found));
  assign pivot_d         = replaces ? candidate : pivot_q;

  always_comb for (int r = 0; r < LANES; r++) eligible[r] = untaken_q[r] && new_leads_q[r] != '0;

  pqg_gf_pivot_search #(.BITS(BITS), .SIZE(LANES), .LANES(LANES)) u_search (
    .eligible_i(eligible), .leads_i(new_leads_q), .row_o(unused_row), .group_o(unused_group), .lane_o(candidate.lane),
    .lead_o(candidate.lead)
  );

  always_ff @(posedge clk_i) begin
    written_q       <= write_i;
    written_group_q <= written_group_i;
    new_leads_q     <= clear_i ? '0 : new_leads_i;
    untaken_q       <= solving_o ? untaken[written_group_i] : '1;
    pivot_q         <= clear_i ? '0 : pivot_d;
  end

  // ---- Stepping

  state_e                     state_q, state_d;
  logic [LANES-1:0][BITS-1:0] leads;
  logic [GroupW-1:0]          ahead_q;  // the group whose leads are read
  logic [BITS-1:0]            inverse;
  logic                       inverting, last_group;

  assign inverting  = state_q == StInvert;
  assign last_group = ahead_q == '0;
  assign misses_o   = inverting && !pivot_q.found;

  always_comb begin
    lead_factors_o = leads;
    if (step_ends_o) lead_factors_o[0] = rhs_lead_i;
  end

  pqg_gf_inverse #(.BITS(BITS), .ENCODING(ENCODING)) u_inverse (.element_i(pivot_q.lead), .inverse_o(inverse));

  pqg_ram #(.WIDTH(LANES * BITS), .DEPTH(Groups), .STYLE("distributed")) u_leads (
    .clk_i, .clear_i, .we_i(written_q), .waddr_i(written_group_q), .wdata_i(new_leads_q),
    .re_i(state_d == StSweep), .raddr_i(ahead_q), .rdata_o(leads)
  );

  always_comb begin
    state_d = state_q;
    case (state_q)
      StIdle:        if (solve_i) state_d = StPick;
      StPick:        state_d = StInvert;
      StInvert:      state_d = StSweep;
      StSweep:       if (last_group) state_d = StClose;
      StClose:       state_d = last_step_i ? StLastProduct : StPick;
      StLastProduct: state_d = StLastSum;
      default:       state_d = StIdle;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q <= StIdle;
      {solving_o, solved_o, sweeping_o, fetches_o, step_ends_o} <= '0;
      {ahead_q, group_o, pivot_row_o, pivot_lane_o, inverse_o}  <= '0;
    end else begin
      state_q     <= state_d;
      solving_o   <= state_d != StIdle;
      solved_o    <= state_d == StLastSum;
      sweeping_o  <= state_d == StSweep;
      fetches_o   <= inverting;
      step_ends_o <= state_d == StClose;
      group_o     <= state_q == StPick ? pivot_d.group : ahead_q;
      if (state_d == StSweep) ahead_q <= ahead_q == GroupW'(Groups - 1) ? '0 : ahead_q + 1'b1;
      if (inverting) begin
        pivot_row_o  <= RowW'(32'(pivot_q.group) * LANES + 32'(pivot_q.lane));
        pivot_lane_o <= pivot_q.lane;
        inverse_o    <= inverse;
      end
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && write_i && written_q && written_group_i != '0) begin
      groups_come_in_order : assert (written_group_i == written_group_q + 1'b1);
    end
  end
`endif
endmodule
