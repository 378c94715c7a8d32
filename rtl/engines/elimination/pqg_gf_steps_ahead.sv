// SPDX-License-Identifier: Apache-2.0
// The steps of pqg_gf_array where every row has a lane: a cycle to search for the pivot, and one to issue the rows.
// The loop from one pivot to the next sets the clock, so it is kept short in two ways. Every leading entry is inverted
// during the search, and the next leading entries come from a column of multipliers of their own.
// Timing: two cycles a step. In the search's cycle the cells are the caller's.
// Secrets: clear_i wipes it in two cycles.
module pqg_gf_steps_ahead #(
  parameter  int BITS     = 8,
  parameter  int ENCODING = 0,
  parameter  int SIZE     = 4,
  localparam int RowW     = pqg_size_pkg::index_bits(SIZE)
) (
  input  logic                      clk_i,
  input  logic                      clear_i,
  input  logic                      solve_i,
  input  logic                      last_step_i,
  output logic                      solving_o,
  output logic                      solved_o,
  output logic                      sweeping_o,
  output logic                      free_soon_o,

  output logic [SIZE-1:0][BITS-1:0] leads_o,
  input  logic [SIZE-1:0]           eligible_i,
  output logic                      misses_o,
  output logic [RowW-1:0]           pivot_row_o,
  output logic [SIZE-1:0]           chosen_o,  // pivot_row_o, one-hot, while sweeping_o; otherwise zero

  // Each lane's scalar is lead_factors_o * inverse_o. Both are zero unless sweeping_o.
  output logic [SIZE-1:0][BITS-1:0] lead_factors_o,
  output logic [BITS-1:0]           inverse_o,
  input  logic [SIZE-1:0][BITS-1:0] scalars_i,
  input  logic [SIZE-1:0][BITS-1:0] seconds_i,  // column 1
  input  logic                      add_i,
  input  logic [SIZE-1:0][BITS-1:0] new_leads_i  // a cycle after add_i
);
  // The last gate of the inverse's choice stands after the register, where it shares a LUT with the caller's.
  localparam int Parts = 3;

  logic [SIZE-1:0][BITS-1:0]  inverses, searched_q, early_leads;
  logic [SIZE-1:0]            lowest;
  logic [Parts-1:0][BITS-1:0] parts, parts_q;
  logic [Parts-1:0]           empty, empty_q;
  logic [RowW-1:0]            found_row, unused_lane;
  logic [BITS-1:0]            unused_lead;
  logic                       searching_q, adding_q, goes_on, unused_group;

  assign goes_on     = solve_i || (sweeping_o && !last_step_i);
  assign free_soon_o = !sweeping_o;
  assign inverse_o   = parts_q[0] | parts_q[1] | parts_q[2];
  assign misses_o    = &empty_q;

  pqg_gf_pivot_search #(.BITS(BITS), .SIZE(SIZE), .LANES(SIZE)) u_search (
    .eligible_i, .leads_i(leads_o), .row_o(found_row), .group_o(unused_group), .lane_o(unused_lane),
    .lead_o(unused_lead)
  );

  for (genvar i = 0; i < SIZE; i++) begin : gen_row
    pqg_gf_inverse #(.BITS(BITS), .ENCODING(ENCODING)) u_inverse (.element_i(leads_o[i]), .inverse_o(inverses[i]));
    assign lowest[i] = eligible_i[i] && (eligible_i & ~({SIZE{1'b1}} << i)) == '0;
    // The pivot row needs no path of its own: row + (pivot + 1) / pivot * row = row / pivot.
    assign lead_factors_o[i] = searched_q[i] ^ BITS'(chosen_o[i]);
  end

  always_comb begin
    parts = '0;
    empty = '1;
    for (int i = 0; i < SIZE; i++) begin
      parts[i*Parts/SIZE] |= inverses[i] & {BITS{lowest[i]}};
      empty[i*Parts/SIZE] &= !eligible_i[i];
    end
  end

  pqg_gf_look_ahead #(.BITS(BITS), .ENCODING(ENCODING), .SIZE(SIZE)) u_ahead (
    .seconds_i, .chosen_i(chosen_o), .scalars_i, .leads_o(early_leads)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {searching_q, sweeping_o, solving_o, solved_o, pivot_row_o, leads_o} <= '0;
    end else begin
      searching_q <= goes_on;
      sweeping_o  <= searching_q;
      solving_o   <= goes_on || searching_q;
      solved_o    <= searching_q && last_step_i;
      if (searching_q) pivot_row_o <= found_row;
      if (sweeping_o) leads_o <= early_leads;
      else if (adding_q) leads_o <= new_leads_i;
    end

    adding_q   <= add_i;
    searched_q <= searching_q ? leads_o : '0;
    chosen_o   <= searching_q && !clear_i ? lowest : '0;
    parts_q    <= searching_q ? parts : '0;
    empty_q    <= searching_q ? empty : '0;
  end
endmodule
