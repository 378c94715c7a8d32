// SPDX-License-Identifier: Apache-2.0
// Both of HQC's samplers: from a hash's output, the positions of y and x, or those of r2, e and r1.
// A key's draws are dropped if they are out of range or were seen before, and each drop earns one more draw.
// An encryption's are stored first, and then checked from the last to the first: one that was seen before is
// replaced by its index. Either way, the vector's positions are then erased from the set of those seen.
// Timing: an encryption's vectors always take the same time. A key's depend only on which draws were dropped.
//         The last erasure follows done_o, and takes a cycle a position; idle_o says that it is over.
// Stalls: while done_o is high it takes and drops any word.
// Secrets: clear_i wipes the registers in three cycles, and the RAMs if held while wipe_addr_i visits every address.
//          While idle_o is high the set is empty, so the first 4 * 2^IndexW addresses are then enough.
module pqg_hqc_sampler #(
  parameter  int LEVEL     = 1,
  parameter  int WIPE_W    = 14,
  localparam int PositionW = pqg_hqc_pkg::position_bits(LEVEL),
  localparam int IndexW    = pqg_hqc_pkg::list_bits(LEVEL)
) (
  input  logic                    clk_i,
  input  logic                    clear_i,
  input  logic [WIPE_W-1:0]       wipe_addr_i,
  input  logic                    start_i,
  input  logic                    for_key_i,
  output logic                    done_o,  // low from a start until its last position
  output logic                    idle_o,

  input  logic [63:0]             in_data_i,
  input  logic                    in_valid_i,
  output logic                    in_ready_o,

  output logic                    put_o,
  output pqg_hqc_plan_pkg::list_t put_list_o,
  output logic [IndexW-1:0]       put_index_o,
  output logic [PositionW-1:0]    put_position_o
);
  localparam int KeyWeight   = pqg_hqc_pkg::key_weight(LEVEL);
  localparam int NoiseWeight = pqg_hqc_pkg::noise_weight(LEVEL);
  localparam int CreditW     = $clog2(3 * NoiseWeight) + 1;

  typedef enum logic [2:0] {StIdle, StStart, StAllow, StCollect, StAwait, StResolve, StErase} state_e;

  state_e            state_q, state_d;
  logic              exact_q;
  logic [1:0]        vector_q, last_vector;
  logic [IndexW-1:0] last_index;

  assign last_vector = exact_q ? 2'd1 : 2'd2;
  assign last_index  = IndexW'(exact_q ? KeyWeight - 1 : NoiseWeight - 1);

  // ---- Draws. No more are made than are sure to be needed, since x starts with the draw after y's last.

  logic [CreditW-1:0]   credit_q;  // the draws that may still be made, less one
  logic                 may_draw, draws, starting, has_room, drawn, in_range;
  logic                 refund_q;
  logic [IndexW-1:0]    drawn_index;
  logic [PositionW-1:0] drawn_position;

  assign may_draw   = !credit_q[CreditW-1];
  assign starting   = state_q == StStart;
  assign in_ready_o = done_o || (has_room && !starting);

  pqg_hqc_draws #(.LEVEL(LEVEL)) u_draws (
    .clk_i, .clear_i(clear_i || starting), .exact_i(exact_q), .in_data_i, .in_valid_i, .in_ready_o(has_room),
    .wanted_i(may_draw), .draws_o(draws),
    .valid_o(drawn), .in_range_o(in_range), .index_o(drawn_index), .position_o(drawn_position)
  );

  // ---- The stored positions: an encryption's as drawn, and a key's as accepted.

  logic [1:0]           stored_vectors_q;
  logic [IndexW-1:0]    read_index_q;
  logic                 reads, pass_ends_q;
  logic [2:1]           read_q, resolves_q;
  logic [PositionW-1:0] stored, stored_q;

  assign reads = state_q == StResolve || state_q == StErase;

  pqg_wiped_ram #(.WIDTH(PositionW), .DEPTH(3 << IndexW), .STYLE("block")) u_stored (
    .clk_i, .clear_i, .wipe_addr_i(wipe_addr_i[IndexW+1:0]),
    .we_i(exact_q ? put_o : drawn), .waddr_i(exact_q ? {vector_q, put_index_o} : {stored_vectors_q, drawn_index}),
    .wdata_i(exact_q ? put_position_o : drawn_position),
    .re_i(reads), .raddr_i({vector_q, read_index_q}), .rdata_o(stored)
  );

  // ---- Collisions. A replaced position is not marked as seen; a flag for its index stands in for the mark.

  logic                 probe_q, probed_q, probe_marks_q, answered, seen, was_replaced, collides, accepts;
  logic [PositionW-1:0] probe_position_q, position;
  logic [IndexW-1:0]    index_q;
  logic [1:0]           put_vector_q;
  logic [3:1]           out_of_range_q;  // as late as an answer, so that there is at most one refund a cycle

  pqg_hqc_seen #(.POSITIONS(pqg_hqc_pkg::vector_bits(LEVEL)), .PIECE_W(WIPE_W)) u_seen (
    .clk_i, .clear_i, .wipe_addr_i, .valid_i(probe_q), .mark_i(probe_marks_q), .position_i(probe_position_q),
    .valid_o(answered), .position_o(position), .seen_o(seen)
  );

  // Position p is at least its index. A flag left from an earlier vector can only turn p into the same p.
  pqg_wiped_ram #(.WIDTH(1), .DEPTH(1 << IndexW), .STYLE("distributed"), .LATENCY(0)) u_replaced (
    .clk_i, .clear_i, .wipe_addr_i(wipe_addr_i[IndexW-1:0]),
    .we_i(answered && !exact_q), .waddr_i(index_q), .wdata_i(collides),
    .re_i(answered), .raddr_i(position[IndexW-1:0]), .rdata_o(was_replaced)
  );

  assign collides = seen || (!exact_q && position[PositionW-1:IndexW] == '0 && was_replaced);
  assign accepts  = answered && !(exact_q && seen);
  assign idle_o   = state_q == StIdle && read_q == '0 && !probe_q && !probed_q;

  always_comb begin
    state_d = state_q;
    case (state_q)
      StIdle: if (start_i) state_d = StStart;
      StStart: state_d = StAllow;
      StAllow: state_d = exact_q ? StCollect : StAwait;
      StCollect: if (put_o && put_index_o == '0) state_d = StErase;
      StAwait: if (stored_vectors_q > vector_q) state_d = StResolve;
      StResolve: if (pass_ends_q) state_d = StErase;
      StErase: if (pass_ends_q) state_d = vector_q == last_vector ? StIdle : exact_q ? StAllow : StAwait;
      default: state_d = StIdle;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q          <= StIdle;
      exact_q          <= 1'b0;
      read_q           <= '0;
      resolves_q       <= '0;
      stored_q         <= '0;
      probe_q          <= 1'b0;
      probed_q         <= 1'b0;
      probe_marks_q    <= 1'b0;
      probe_position_q <= '0;
      out_of_range_q   <= '0;
      refund_q         <= 1'b0;
      put_o            <= 1'b0;
      put_list_o       <= pqg_hqc_plan_pkg::ListY;
      put_index_o      <= '0;
      put_position_o   <= '0;
    end else begin
      state_q <= state_d;
      if (start_i) exact_q <= for_key_i;
      read_q           <= {read_q[1], reads};
      resolves_q       <= {resolves_q[1], state_q == StResolve};
      stored_q         <= stored;
      probe_q          <= read_q[2] || (exact_q && drawn && in_range);
      probed_q         <= probe_q;
      probe_marks_q    <= !read_q[2] || resolves_q[2];
      probe_position_q <= read_q[2] ? stored_q : drawn_position;
      out_of_range_q   <= {out_of_range_q[2:1], exact_q && drawn && !in_range};
      refund_q         <= out_of_range_q[3] || (answered && !accepts);
      put_o            <= accepts;
      put_index_o      <= index_q;
      put_position_o   <= collides ? PositionW'(index_q) : position;
      if (put_vector_q == last_vector) put_list_o <= pqg_hqc_plan_pkg::ListXOrR1;
      else if (exact_q) put_list_o <= pqg_hqc_plan_pkg::ListY;
      else put_list_o <= put_vector_q == 2'd0 ? pqg_hqc_plan_pkg::ListR2 : pqg_hqc_plan_pkg::ListE;
    end

    if (clear_i) credit_q <= '1;
    else if (state_q == StAllow) credit_q <= CreditW'(exact_q ? KeyWeight - 1 : 3 * NoiseWeight - 1);
    else if (draws != refund_q) credit_q <= credit_q + {{(CreditW - 1){!refund_q}}, 1'b1};

    if (!reads || pass_ends_q) read_index_q <= last_index;
    else read_index_q <= read_index_q - 1'b1;
    pass_ends_q <= reads && read_index_q == IndexW'(1);

    if (state_q == StIdle || state_q == StStart || (accepts && index_q == '0)) index_q <= last_index;
    else if (accepts) index_q <= index_q - 1'b1;

    if (clear_i || start_i) begin
      vector_q         <= '0;
      stored_vectors_q <= '0;
      put_vector_q     <= '0;
      done_o           <= clear_i;
    end else begin
      if (state_q == StErase && pass_ends_q) vector_q <= vector_q + 2'd1;
      if (drawn && drawn_index == IndexW'(NoiseWeight - 1)) stored_vectors_q <= stored_vectors_q + 2'd1;
      if (accepts && index_q == '0) begin
        put_vector_q <= put_vector_q + 2'd1;
        done_o       <= put_vector_q == last_vector;
      end
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && start_i) starts_when_idle : assert (state_q == StIdle);
  end
`endif
endmodule
