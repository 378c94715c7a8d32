// SPDX-License-Identifier: Apache-2.0
// Holds one monomial as the column that moves to each place, with the factors. It is sampled from the values of
// pqg_less_draw or written by pqg_less_response_reader, and read by walking over the places.
// Timing: sampling takes 4N cycles plus any wait for values. A walk takes a step each cycle while room_i is high.
module pqg_less_monomial #(
  parameter int N = 52
) (
  input  logic                   clk_i,
  input  logic                   clear_i,
  input  pqg_less_pkg::address_t wipe_addr_i,

  input  logic                   sample_i,
  input  logic                   inverse_i,  // with sample_i: hold the inverse, with the factors still to divide by
  input  pqg_less_pkg::index_t   drawn_i,
  input  logic                   drawn_valid_i,
  output logic                   drawn_ready_o,
  output logic                   sampled_o,

  input  pqg_less_pkg::index_t   set_place_i,
  input  logic                   set_column_valid_i,
  input  pqg_less_pkg::index_t   set_column_i,
  input  logic                   set_factor_valid_i,
  input  pqg_less_pkg::entry_t   set_factor_i,

  input  logic                   walk_i,
  input  logic                   room_i,
  output pqg_less_pkg::step_t    step_o
);
  localparam int IndexW = $clog2(N);

  typedef pqg_less_pkg::index_t index_t;
  typedef enum logic [2:0] {StIdle, StFactors, StSwapDown, StSwapBack, StTurn, StWalk} state_e;

  state_e               state_q;
  index_t               at_q, last_at_q;
  logic [IndexW-1:0]    shuffled, held_q, column;
  logic                 by_place_q;  // the factors are stored by place, not by column
  logic                 turned_q, ends, advances;
  pqg_less_pkg::step_t  step_q;
  pqg_less_pkg::entry_t factor;

  assign drawn_ready_o = state_q == StFactors || state_q == StSwapDown;
  assign ends          = at_q == index_t'(N - 1);
  assign advances      = drawn_ready_o ? drawn_valid_i : state_q == StTurn || (state_q == StWalk && room_i);

  // In swap i, held_q changes places with the drawn entry, and is then written to entry i while entry i + 1 is read.
  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q <= StIdle;
      {at_q, last_at_q, held_q, by_place_q, turned_q, sampled_o, step_q, step_o} <= '0;
    end else begin
      if (advances) at_q <= ends ? '0 : at_q + 10'd1;
      turned_q  <= state_q == StTurn;
      last_at_q <= at_q;
      sampled_o <= turned_q && state_q != StTurn;
      if (set_column_valid_i) by_place_q <= 1'b1;

      unique case (state_q)
        StIdle: begin
          held_q <= '0;
          if (sample_i) {state_q, by_place_q} <= {StFactors, inverse_i};
          else if (walk_i) state_q <= StWalk;
        end
        StFactors: if (advances && ends) state_q <= StSwapDown;
        StSwapDown: if (advances) {state_q, held_q} <= {StSwapBack, shuffled};
        StSwapBack: begin
          held_q  <= shuffled;
          state_q <= at_q == '0 ? StTurn : StSwapDown;
        end
        StTurn: begin
          held_q <= shuffled;
          if (ends) state_q <= StIdle;
        end
        default: if (advances && ends) state_q <= StIdle;
      endcase

      step_q        <= {state_q == StWalk && room_i, ends, at_q, index_t'(column), 7'd0};
      step_o        <= step_q;
      step_o.factor <= factor;
    end
  end

  pqg_less_table #(.WIDTH(IndexW), .DEPTH(N)) u_shuffled (
    .clk_i, .clear_i, .wipe_addr_i, .we_i((drawn_ready_o && drawn_valid_i) || state_q == StSwapBack),
    .waddr_i(state_q == StSwapDown ? drawn_i : state_q == StSwapBack ? last_at_q : at_q),
    .wdata_i(state_q == StFactors ? IndexW'(at_q) : held_q),
    .re_i(state_q != StSwapDown || drawn_valid_i), .raddr_i(state_q == StSwapDown ? drawn_i : at_q), .rdata_o(shuffled)
  );
  pqg_less_table #(.WIDTH(IndexW), .DEPTH(N)) u_columns (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(turned_q || set_column_valid_i),
    .waddr_i(!turned_q ? set_place_i : by_place_q ? last_at_q : index_t'(held_q)),
    .wdata_i(IndexW'(!turned_q ? set_column_i : by_place_q ? index_t'(held_q) : last_at_q)),
    .re_i(state_q == StWalk), .raddr_i(at_q), .rdata_o(column)
  );
  pqg_less_table #(.WIDTH(7), .DEPTH(N)) u_factors (
    .clk_i, .clear_i, .wipe_addr_i, .we_i((state_q == StFactors && drawn_valid_i) || set_factor_valid_i),
    .waddr_i(state_q == StFactors ? at_q : set_place_i),
    .wdata_i(state_q == StFactors ? drawn_i[6:0] + 7'd1 : set_factor_i),
    .re_i(step_q.valid), .raddr_i(by_place_q ? step_q.place : step_q.column), .rdata_o(factor)
  );
endmodule
