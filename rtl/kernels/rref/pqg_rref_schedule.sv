// SPDX-License-Identifier: Apache-2.0
// The order in which pqg_rref reads its rows. The entries decide only which word of a row a probe reads.
// A pass sweeps all rows with one block of PIVOTS pivot rows, beginning with the rows of the next block. As soon as the
// first of those is back, that block is prepared, in turns taken from the sweep: each row is reduced by the ones before
// it, its pivot is found, and that column is probed in it and in them.
// Timing: a row takes WORDS consecutive cycles, and a probe one; tag_o and row_o come from registers.
module pqg_rref_schedule #(
  parameter  int K       = 8,
  parameter  int PIVOTS  = 2,
  parameter  int WORDS   = 1,
  parameter  int LATENCY = 16,  // from a word's address to the cycle after its write
  localparam int RowW    = pqg_size_pkg::index_bits(K),
  localparam int IndexW  = $clog2(PIVOTS)
) (
  input  logic               clk_i,
  input  logic               clear_i,
  input  logic               start_i,       // the matrix is loaded
  input  logic               first_back_i,  // the first row of a pass has been written
  input  logic               led_i,         // the leading entry of an OpPivot row is known
  input  logic [1:0]         lead_word_i,
  output pqg_rref_pkg::tag_t tag_o,
  output logic [RowW-1:0]    row_o,
  output logic               preparing_o,   // a block is begun, so its earlier pivots are to be forgotten
  output logic               block_o,       // the pivot that is being prepared
  output logic [IndexW-1:0]  index_o,
  output logic [RowW-1:0]    pivot_row_o,
  output logic               final_pivot_o  // a cycle behind pivot_row_o
);
  // Only a pass over few rows could come round to a row that the pass before has not yet written.
  localparam int Pause = pqg_size_pkg::max(LATENCY - pqg_size_pkg::max(K - PIVOTS, 0) * WORDS, 1);
  // A probe is read 5 cycles after it is issued, and takes 3 more.
  localparam int Settle = 8;
  localparam int WaitW  = $clog2(pqg_size_pkg::max(Pause, Settle) + 1);

  typedef enum logic [2:0] {StIdle, StReduce, StLead, StProbe, StSettle, StReady, StPause} state_e;

  state_e            state_q, state_d;  // of the next block
  logic [1:0]        word_q;
  logic [WaitW-1:0]  waited_q;
  logic [RowW-1:0]   base_q, probe_row_q, sweep_row_q, sweep_left_q, own_base_q;
  logic [IndexW-1:0] probe_q, own_index_q;
  logic              sweeping_q, first_q, final_pass_q, sweep_block_q, owning_q, settled_q, begins_pass_q;
  logic              turn, reduces, probes, sweeps, block_ends, owns;

  assign turn        = word_q == '0;
  assign reduces     = turn && state_q == StReduce;
  assign probes      = turn && state_q == StProbe;
  assign sweeps      = turn && sweeping_q && !reduces && !probes;
  assign block_ends  = final_pivot_o || index_o == IndexW'(PIVOTS - 1);
  assign preparing_o = state_q == StIdle && (start_i || (first_back_i && !final_pass_q));
  assign owns        = owning_q || sweep_row_q == own_base_q;  // a block's own rows end its pass

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      StIdle:   if (preparing_o) state_d = StReduce;
      StReduce: if (turn) state_d = StLead;
      StLead:   if (led_i) state_d = StProbe;
      StProbe:  if (turn && probe_q == index_o) state_d = StSettle;
      StSettle: if (settled_q) state_d = block_ends ? StReady : StReduce;
      StReady:  if (!sweeping_q) state_d = StPause;
      default:  if (begins_pass_q) state_d = StIdle;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q <= StIdle;
      tag_o   <= '0;
      {word_q, waited_q, base_q, probe_row_q, sweep_row_q, sweep_left_q, own_base_q, probe_q, own_index_q} <= '0;
      {sweeping_q, first_q, final_pass_q, sweep_block_q, owning_q, row_o, block_o, index_o, pivot_row_o} <= '0;
      {settled_q, begins_pass_q, final_pivot_o} <= '0;
    end else begin
      state_q <= state_d;
      if (reduces || sweeps || !turn) word_q <= word_q == 2'(WORDS - 1) ? '0 : word_q + 2'd1;

      waited_q      <= state_q inside {StPause, StSettle} ? waited_q + 1'b1 : '0;
      settled_q     <= state_q == StSettle && waited_q == WaitW'(Settle - 1);
      begins_pass_q <= Pause == 1 ? state_q == StReady && !sweeping_q
                                  : state_q == StPause && waited_q == WaitW'(Pause - 2);
      final_pivot_o <= pivot_row_o == RowW'(K - 1);

      if (start_i) {base_q, pivot_row_o, block_o} <= '0;
      if (preparing_o) index_o <= '0;
      if (reduces) {probe_q, probe_row_q} <= {IndexW'(0), base_q};
      if (probes) {probe_q, probe_row_q} <= {probe_q + 1'b1, probe_row_q + 1'b1};
      if (settled_q && !block_ends) {index_o, pivot_row_o} <= {index_o + 1'b1, pivot_row_o + 1'b1};

      if (begins_pass_q) begin
        {sweeping_q, first_q, owning_q} <= 3'b110;
        final_pass_q  <= final_pivot_o;
        sweep_block_q <= block_o;
        block_o       <= !block_o;
        own_base_q    <= base_q;
        own_index_q   <= '0;
        sweep_left_q  <= RowW'(K - 1);
        {sweep_row_q, base_q, pivot_row_o} <= {3{final_pivot_o ? RowW'(0) : pivot_row_o + 1'b1}};
      end else if (sweeps) begin
        sweeping_q   <= sweep_left_q != '0;
        sweep_left_q <= sweep_left_q - 1'b1;
        sweep_row_q  <= sweep_row_q == RowW'(K - 1) ? '0 : sweep_row_q + 1'b1;
        first_q      <= 1'b0;
        owning_q     <= owns;
        if (owns) own_index_q <= own_index_q + 1'b1;
      end

      if (turn) begin
        row_o       <= reduces ? pivot_row_o : probes ? probe_row_q : sweep_row_q;
        tag_o.op    <= reduces ? pqg_rref_pkg::OpPivot : probes ? pqg_rref_pkg::OpProbe
                       : sweeps ? pqg_rref_pkg::OpSweep : pqg_rref_pkg::OpNone;
        tag_o.block <= sweeps ? sweep_block_q : block_o;
        tag_o.own   <= sweeps && owns;
        tag_o.index <= sweeps ? 3'(own_index_q) : probes ? 3'(probe_q) : 3'(index_o);
        tag_o.first <= sweeps && first_q;
        tag_o.last  <= sweeps && final_pass_q && sweep_left_q == '0;
      end
      tag_o.word <= probes ? lead_word_i : word_q;
    end
  end
endmodule
