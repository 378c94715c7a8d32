// SPDX-License-Identifier: Apache-2.0
// Puts the rows of a reduced table in the order of their places, and finds the pivots on the way. For a key it
// orders the slots too. It scatters the labels by place and then walks over all places.
// Timing: K + N + 5 cycles, and K more for a key. listed_o rises as the walk goes.
module pqg_less_lister #(
  parameter int N      = 52,
  parameter int WINDOW = 9
) (
  input  logic                   clk_i,
  input  logic                   clear_i,
  input  pqg_less_pkg::address_t wipe_addr_i,
  input  logic                   start_i,
  input  logic                   with_slots_i,  // holds while busy
  output logic                   busy_o,

  output pqg_less_pkg::index_t   ask_o,         // a row, or a visit
  input  pqg_less_pkg::label_t   label_i,       // of that row, at once
  input  pqg_less_pkg::column_t  column_i,      // of that visit, a cycle later

  output pqg_less_pkg::index_t   listed_o,      // rows so far
  input  logic                   row_read_i,
  input  pqg_less_pkg::index_t   row_rank_i,
  output pqg_less_pkg::index_t   row_o,         // one cycle later
  output pqg_less_pkg::entry_t   row_factor_o,
  output pqg_less_pkg::order_t   order_o,
  output pqg_less_pkg::entry_t   slot_factor_o,

  input  pqg_less_pkg::index_t   flag_place_i,
  output logic                   flag_o,        // whether that place is a pivot
  // The flags of the places K - WINDOW to K + WINDOW - 1 if those before are all pivots and those after
  // are not, and otherwise zero.
  output logic [2*WINDOW-1:0]    window_o,
  output logic                   window_valid_o
);
  localparam int K    = N / 2;
  localparam int RowW = $clog2(K);

  typedef pqg_less_pkg::index_t index_t;
  typedef enum logic [2:0] {StIdle, StRows, StSlots, StSettle, StWalk} state_e;
  typedef struct packed {
    logic                 is_row;
    logic [RowW-1:0]      index;
    pqg_less_pkg::entry_t factor;
  } occupant_t;

  state_e               state_q;
  occupant_t            occupant_q, read, found_q;
  pqg_less_pkg::label_t label_q;
  index_t               target_q, slots_q;
  index_t [2:1]         place_q;
  logic [2:1]           walking_q;
  logic                 asked_row_q, asked_slot_q, scatter_q, ends, outside_window, irregular_q;
  logic [2*WINDOW-1:0]  window_q;
  logic [RowW-1:0]      row;
  logic                 unused_slot_bits;

  assign ends             = ask_o == index_t'(state_q == StWalk ? N - 1 : K - 1);
  assign busy_o           = state_q != StIdle || walking_q != '0 || window_valid_o;
  assign row_o            = index_t'(row);
  assign order_o          = {walking_q[2] && with_slots_i && !found_q.is_row, slots_q, index_t'(found_q.index)};
  assign slot_factor_o    = found_q.factor;
  assign outside_window   = found_q.is_row ? place_q[2] >= index_t'(K + WINDOW) : place_q[2] < index_t'(K - WINDOW);
  assign window_o         = irregular_q ? '0 : window_q;
  assign unused_slot_bits = ^column_i.slot;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q <= StIdle;
      {ask_o, label_q, occupant_q, target_q, asked_row_q, asked_slot_q, scatter_q, found_q, place_q, walking_q} <= '0;
      {listed_o, slots_q, irregular_q, window_q, window_valid_o} <= '0;
    end else begin
      if (state_q != StIdle && state_q != StSettle) ask_o <= ends ? '0 : ask_o + 10'd1;
      unique case (state_q)
        StIdle:   if (start_i) state_q <= StRows;
        StRows:   if (ends) state_q <= with_slots_i ? StSlots : StSettle;
        StSlots:  if (ends) state_q <= StSettle;
        StSettle: if (!asked_row_q && !asked_slot_q) state_q <= StWalk;
        default:  if (ends) state_q <= StIdle;
      endcase

      label_q      <= label_i;
      asked_row_q  <= state_q == StRows;
      asked_slot_q <= state_q == StSlots;

      // The walk erases each place behind itself, which leaves the table empty for the next job.
      scatter_q <= asked_row_q || asked_slot_q || state_q == StWalk;
      if (asked_row_q) {target_q, occupant_q} <= {label_q.place, 1'b1, RowW'(place_q[1]), label_q.factor};
      else if (!asked_slot_q) {target_q, occupant_q} <= {ask_o, occupant_t'(0)};
      else {target_q, occupant_q} <= {column_i.label.place, 1'b0, RowW'(column_i.slot), column_i.label.factor};

      walking_q      <= {walking_q[1], state_q == StWalk};
      place_q        <= {place_q[1], ask_o};
      found_q        <= read;
      window_valid_o <= walking_q == 2'b10;
      if (start_i) begin
        {listed_o, slots_q, irregular_q} <= '0;
      end else if (walking_q[2]) begin
        if (found_q.is_row) listed_o <= listed_o + 10'd1;
        else slots_q <= slots_q + 10'd1;
        if (place_q[2] < index_t'(K + WINDOW)) window_q <= {found_q.is_row, window_q[2*WINDOW-1:1]};
        if (outside_window) irregular_q <= 1'b1;
      end
    end
  end

  pqg_less_table #(.WIDTH($bits(occupant_t)), .DEPTH(N), .LATENCY(1)) u_places (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(scatter_q), .waddr_i(target_q), .wdata_i(occupant_q),
    .re_i(state_q == StWalk), .raddr_i(ask_o), .rdata_o(read)
  );
  pqg_less_table #(.WIDTH(RowW + 7), .DEPTH(K), .LATENCY(1)) u_rows (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(walking_q[2] && found_q.is_row), .waddr_i(listed_o),
    .wdata_i({found_q.index, found_q.factor}), .re_i(row_read_i), .raddr_i(row_rank_i), .rdata_o({row, row_factor_o})
  );
  pqg_less_table #(.WIDTH(1), .DEPTH(N)) u_flags (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(walking_q[2]), .waddr_i(place_q[2]), .wdata_i(found_q.is_row),
    .re_i(1'b1), .raddr_i(flag_place_i), .rdata_o(flag_o)
  );
endmodule
