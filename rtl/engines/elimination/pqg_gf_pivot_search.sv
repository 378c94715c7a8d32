// SPDX-License-Identifier: Apache-2.0
// Pivoting without row swaps. Of the rows not used yet, it offers the lowest whose leading entry is not zero, and
// that entry's inverse. EAGER inverts every entry during the search, so that the inverse comes from a register.
// It records the order in which rows were taken, and plays it back to sort the solution.
// Timing: the offer is combinational, or with REGISTERED a cycle behind search_i. No timing depends on the entries.
// Secrets: clear_i wipes in one cycle, but EAGER's offer only once search_i is low.
module pqg_gf_pivot #(
  parameter  int BITS       = 8,
  parameter  int ENCODING   = 0,
  parameter  int SIZE       = 4,
  parameter  int LANES      = 4,
  parameter  bit REGISTERED = 1'b0,
  parameter  bit EAGER      = 1'b0,  // needs REGISTERED; chosen_o and inverse_o then last one cycle, between zeros
  localparam int RowW       = pqg_size_pkg::index_bits(SIZE),
  localparam int LaneW      = pqg_size_pkg::index_bits(LANES),
  localparam int GroupW     = pqg_size_pkg::index_bits(pqg_size_pkg::ceil_div(SIZE, LANES))
) (
  input  logic                      clk_i,
  input  logic                      clear_i,
  input  logic                      start_i,  // a new matrix
  input  logic [SIZE-1:0][BITS-1:0] leads_i,
  input  logic                      search_i,
  output logic [GroupW-1:0]         found_group_o,  // never registered, so that it can address a RAM a cycle ahead
  output logic [RowW-1:0]           row_o,          // row_o = group_o * LANES + lane_o
  output logic [GroupW-1:0]         group_o,
  output logic [LaneW-1:0]          lane_o,
  output logic [SIZE-1:0]           chosen_o,       // row_o, one-hot
  output logic [BITS-1:0]           inverse_o,
  input  logic                      take_i,
  output logic                      singular_o,     // a search since start_i found no row
  input  logic                      replay_i,       // after SIZE takes: move order_o down by one
  output logic [SIZE-1:0][RowW-1:0] order_o
);
  typedef struct packed {
    logic              found;
    logic [RowW-1:0]   row;
    logic [GroupW-1:0] group;
    logic [LaneW-1:0]  lane;
    logic [BITS-1:0]   value;
  } candidate_t;

  candidate_t                candidates[SIZE], best, pivot;
  logic [SIZE-1:0]           used_q, eligible;
  logic [SIZE-1:0][RowW-1:0] order_q;
  logic                      singular_q, misses, unused_found;

  always_comb for (int i = 0; i < SIZE; i++) eligible[i] = !used_q[i] && leads_i[i] != '0;

  // A knockout in which the lower row wins, so that the depth is logarithmic.
  always_comb begin
    for (int i = 0; i < SIZE; i++) begin
      candidates[i].found = eligible[i];
      candidates[i].row   = RowW'(i);
      candidates[i].group = GroupW'(i / LANES);
      candidates[i].lane  = LaneW'(i % LANES);
      candidates[i].value = leads_i[i];
    end
    for (int gap = 1; gap < SIZE; gap *= 2) begin
      for (int i = 0; i + gap < SIZE; i += 2 * gap) if (!candidates[i].found) candidates[i] = candidates[i+gap];
    end
    best = candidates[0];
  end

  if (REGISTERED) begin : gen_registered
    always_ff @(posedge clk_i) begin
      if (clear_i) pivot <= '0;
      else if (search_i) pivot <= best;
    end
  end else begin : gen_combinational
    assign pivot = best;
  end

  if (EAGER) begin : gen_eager
    // The last gate of the choice stands after the register, where it shares a LUT with the caller's.
    localparam int Shares = 3;

    logic [SIZE-1:0][BITS-1:0]   inverses;
    logic [SIZE-1:0]             lowest;
    logic [Shares-1:0][BITS-1:0] shares, shares_q;
    logic [Shares-1:0]           empty, empty_q;
    logic                        unused_value;

    for (genvar i = 0; i < SIZE; i++) begin : gen_row
      pqg_gf_inverse #(.BITS(BITS), .ENCODING(ENCODING)) u_inverse (.element_i(leads_i[i]), .inverse_o(inverses[i]));
      assign lowest[i] = eligible[i] && (eligible & ~({SIZE{1'b1}} << i)) == '0;
    end

    always_comb begin
      shares = '0;
      empty  = '1;
      for (int i = 0; i < SIZE; i++) begin
        shares[i*Shares/SIZE] |= inverses[i] & {BITS{lowest[i]}};
        empty[i*Shares/SIZE] &= !eligible[i];
      end
    end

    assign inverse_o    = shares_q[0] | shares_q[1] | shares_q[2];
    assign misses       = &empty_q;
    assign unused_value = ^pivot.value;

    always_ff @(posedge clk_i) begin
      chosen_o <= search_i ? lowest : '0;
      shares_q <= search_i ? shares : '0;
      empty_q  <= search_i ? empty : '0;
    end
  end else begin : gen_lazy
    assign chosen_o = SIZE'(1) << pivot.row;
    assign misses   = 1'b0;
    pqg_gf_inverse #(.BITS(BITS), .ENCODING(ENCODING)) u_inverse (.element_i(pivot.value), .inverse_o);
  end

  assign found_group_o = best.group;
  assign row_o         = pivot.row;
  assign group_o       = pivot.group;
  assign lane_o        = pivot.lane;
  assign order_o       = order_q;
  assign singular_o    = singular_q || misses;
  assign unused_found  = pivot.found;

  always_ff @(posedge clk_i) begin
    if (clear_i || start_i) begin
      used_q     <= '0;
      singular_q <= 1'b0;
    end else begin
      if (take_i) used_q <= used_q | chosen_o;
      if (EAGER ? misses : search_i && eligible == '0) singular_q <= 1'b1;
    end
    if (clear_i) order_q <= '0;
    else if (take_i || replay_i) order_q <= {pivot.row, order_q[SIZE-1:1]};
  end
endmodule
