// SPDX-License-Identifier: Apache-2.0
// The reduced row echelon form of any K x N matrix over GF(Q).
// `in` takes K rows, column 0 in the lowest bits; an entry of Q counts as 0. `out` gives the K rows of the result,
// fully reduced, each with its pivot column. Zero rows come last, with pivot N.
//
// Row i's pivot is its leftmost non-zero entry, wherever that is, once the earlier pivots' columns are cleared. That
// leaves the right rows in some order, which pqg_rref_order puts right as they leave. So no row is searched for or
// swapped, and a zero row adds zero. One pass over the matrix clears the columns of PIVOTS pivots, which lets the RAM be
// narrow and full: a row is WORDS words. There are PIVOTS * N / WORDS multipliers.
//
// Timing: a row every WORDS cycles in; about (K + PIVOTS) WORDS + PIVOTS^2 / 2 cycles a pass, whatever the matrix;
//         then a row every WORDS + 1 cycles out.
// Stalls: in_ready_o and out_valid_o come from registers, and out_ready_i reaches no wide register.
// Secrets: one cycle of clear_i, which is also the reset, starts a wipe of all registers and RAM. It runs once clear_i
//          has fallen, for about max(K WORDS, N, 32) cycles, and then in_ready_o rises.
module pqg_rref #(
  parameter  int K        = 126,
  parameter  int N        = 252,
  parameter  int Q        = 127,   // 7, 31 or 127
  parameter  bit USE_DSP  = 1'b0,
  parameter  bit FAST_SIM = 1'b0,  // the same results and timing, in a form meant for simulators only
  parameter  int PIVOTS   = 6,     // 2, 4, 6 or 8
  parameter  int WORDS    = 3,     // 1 to 4
  localparam int W        = $clog2(Q),
  localparam int PivotW   = $clog2(N + 1)
) (
  input  logic                clk_i,
  input  logic                clear_i,
  input  logic                in_valid_i,
  output logic                in_ready_o,
  input  logic [N-1:0][W-1:0] in_row_i,
  output logic                out_valid_o,
  input  logic                out_ready_i,
  output logic [N-1:0][W-1:0] out_row_o,
  output logic [PivotW-1:0]   out_pivot_o,
  output logic                out_deficient_o,  // the rank is below K; the same on every row
  output logic                out_last_o
);
  if (!(Q inside {7, 31, 127}) || K < 1 || N < 1 || N > 1024 || WORDS < 1 || WORDS > 4) begin : gen_bad_parameters
    $error("pqg_rref: Q must be 7, 31 or 127, K at least 1, N from 1 to 1024, and WORDS from 1 to 4");
  end

  localparam int Lanes  = pqg_size_pkg::ceil_div(N, WORDS);
  localparam int LaneW  = pqg_size_pkg::index_bits(Lanes);
  localparam int RowW   = pqg_size_pkg::index_bits(K);
  localparam int WordW  = pqg_size_pkg::index_bits(WORDS);
  localparam int AddrW  = pqg_size_pkg::index_bits(K * WORDS);
  localparam int IndexW = $clog2(PIVOTS);

  // A word's stages, in cycles from its address. A row's first word meets the factors that its last word completed.
  localparam int AtPick   = 2, AtEntries = 4;
  localparam int AtLanes  = AtEntries + 3 * PIVOTS + WORDS - 1;
  localparam int AtResult = AtLanes + pqg_mersenne_dot_pkg::latency(W, PIVOTS);

  localparam int WipeCycles = pqg_size_pkg::max(pqg_size_pkg::max(K * WORDS, N), 32);
  localparam int WipeW      = $clog2(WipeCycles);

  typedef logic [Lanes-1:0][W-1:0] word_t;
  typedef pqg_rref_pkg::tag_t tag_t;
  typedef enum logic [2:0] {StQuiet, StWipe, StLoad, StSettle, StReduce, StOrder, StUnload} state_e;

  typedef struct packed {
    logic [WordW-1:0] word;
    logic [LaneW-1:0] lane;
  } column_t;

  function automatic logic [AddrW-1:0] address(logic [RowW-1:0] row, logic [1:0] word);
    return AddrW'(32'(row) * WORDS + 32'(word));
  endfunction

  function automatic logic writes(pqg_rref_pkg::op_e op);
    return op == pqg_rref_pkg::OpSweep || op == pqg_rref_pkg::OpPivot;
  endfunction

  function automatic logic ends_row(logic [1:0] word);
    return word == 2'(WORDS - 1);
  endfunction

  // ---- Control

  state_e                         state_q, state_d;
  tag_t [AtResult:0]              tags_q;
  logic [AtResult:0][AddrW-1:0]   addresses_q;
  tag_t                           issued, loaded, written;
  logic [WipeW-1:0]               count_q;  // addresses of the wipe, of the load, and then of the row buffer
  logic [RowW-1:0]                issued_row, pivot_row, unloaded_row;
  column_t                        lead;
  logic [IndexW-1:0]              index;
  logic [1:0]                     load_word_q, unloaded_word;
  logic                           flush_q, loads, settled_q, preparing, block, final_pivot, led, ordering;
  logic                           unused_own;

  assign in_ready_o = state_q == StLoad && load_word_q == '0;
  assign loads      = state_q == StLoad && (in_valid_i || load_word_q != '0);
  assign loaded     = '{op: loads ? pqg_rref_pkg::OpSweep : pqg_rref_pkg::OpNone, word: load_word_q, block: 1'b0, own: 1'b0,
                        index: 3'd0, first: 1'b0, last: loads && count_q == WipeW'(K * WORDS - 1)};
  assign written    = tags_q[AtResult];
  assign unused_own = written.own;

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      StQuiet:  state_d = StWipe;  // a cycle in which the data that the wipe writes becomes zero
      StWipe:   if (count_q == WipeW'(WipeCycles - 1)) state_d = StLoad;
      StLoad:   if (loaded.last) state_d = StSettle;
      StSettle: if (settled_q) state_d = StReduce;
      StReduce: if (settled_q) state_d = StOrder;
      StOrder:  if (!ordering) state_d = StUnload;
      default:  if (out_valid_o && out_ready_i && out_last_o) state_d = StLoad;
    endcase
  end

  always_ff @(posedge clk_i) begin
    state_q <= clear_i ? StQuiet : state_d;
    flush_q <= clear_i || state_d == StWipe;

    if (clear_i || state_d != state_q) count_q <= '0;
    else if (state_q != StLoad || loads) count_q <= count_q + 1'b1;

    if (clear_i || flush_q) begin
      {tags_q, addresses_q, load_word_q, settled_q} <= '0;
    end else begin
      settled_q   <= written.last && ends_row(written.word);
      tags_q      <= {tags_q[AtResult-1:0], issued};
      addresses_q <= {addresses_q[AtResult-1:0], address(issued_row, issued.word)};
      if (loads) begin
        load_word_q            <= ends_row(loaded.word) ? '0 : load_word_q + 2'd1;
        tags_q[AtLanes+1]      <= loaded;
        addresses_q[AtLanes+1] <= AddrW'(count_q);
      end
    end
  end

  pqg_rref_schedule #(.K(K), .PIVOTS(PIVOTS), .WORDS(WORDS), .LATENCY(AtResult + 1)) u_schedule (
    .clk_i, .clear_i(clear_i || flush_q), .start_i(state_q == StSettle && settled_q),
    .first_back_i(written.first && ends_row(written.word)), .led_i(led), .lead_word_i(2'(lead.word)), .tag_o(issued),
    .row_o(issued_row), .preparing_o(preparing), .block_o(block), .index_o(index), .pivot_row_o(pivot_row), .final_pivot_o(final_pivot)
  );

  // ---- The matrix. A row waits in a ring buffer while its factors are worked out.

  word_t                        stored, read_q, result;
  word_t                        sources[WORDS+1];  // of the lanes: the words of an input row, and the ring
  logic [$clog2(WORDS+1)-1:0]   source_q;
  logic                         unload_read;

  pqg_ram #(.WIDTH($bits(word_t)), .DEPTH(K * WORDS)) u_matrix (
    .clk_i, .clear_i(flush_q), .we_i(!clear_i && (flush_q ? 32'(count_q) < K * WORDS : writes(written.op))),
    .waddr_i(flush_q ? AddrW'(count_q) : addresses_q[AtResult]), .wdata_i(result),
    .re_i(!clear_i && (unload_read || tags_q[0].op != pqg_rref_pkg::OpNone)),
    .raddr_i(state_q == StUnload ? address(unloaded_row, unloaded_word) : addresses_q[0]), .rdata_o(stored)
  );

  // It also feeds the output, so it drops the lanes' other code for zero.
  always_ff @(posedge clk_i) begin
    for (int j = 0; j < Lanes; j++) begin
      if (flush_q || (!out_valid_o && &stored[j])) read_q[j] <= '0;
      else if (!out_valid_o) read_q[j] <= stored[j];
    end
  end

  logic [4:0] ring_read_q;
  always_ff @(posedge clk_i) ring_read_q <= flush_q ? '0 : 5'(count_q) + 5'(1 + AtPick - AtLanes);

  pqg_ram #(.WIDTH($bits(word_t)), .DEPTH(32), .STYLE("distributed"), .LATENCY(0)) u_ring (
    .clk_i, .clear_i(flush_q), .we_i(flush_q || writes(tags_q[AtPick].op)), .waddr_i(5'(count_q)), .wdata_i(read_q),
    .re_i(1'b1), .raddr_i(ring_read_q), .rdata_o(sources[WORDS])
  );

  always_ff @(posedge clk_i) begin
    if (flush_q || state_q == StUnload) source_q <= '0;
    else if (loaded.last) source_q <= $bits(source_q)'(WORDS);
    else if (loads) source_q <= ends_row(load_word_q) ? '0 : source_q + 1'b1;
  end

  assign sources[0] = word_t'(in_row_i);
  for (genvar w = 1; w < WORDS; w++) begin : gen_in_word
    word_t word_q;
    assign sources[w] = word_q;

    always_ff @(posedge clk_i) begin
      if (flush_q) word_q <= '0;
      else if (in_ready_o) word_q <= word_t'((WORDS * Lanes * W)'(in_row_i) >> (w * Lanes * W));
    end
  end

  // ---- The pivots, and each row's factors

  logic [PIVOTS-1:0][W-1:0] entries, factors, held_factors_q, row_factors;
  logic                     found;

  pqg_rref_lead #(.W(W), .COUNT(Lanes), .WORDS(WORDS)) u_lead (
    .clk_i, .clear_i(flush_q), .valid_i(written.op == pqg_rref_pkg::OpPivot), .word_i(WordW'(written.word)),
    .entries_i(result), .done_o(led), .found_o(found), .word_o(lead.word), .lane_o(lead.lane)
  );

  for (genvar p = 0; p < PIVOTS; p++) begin : gen_pivot
    column_t [1:0] columns_q;
    column_t       column_q;

    always_ff @(posedge clk_i) begin
      column_q <= flush_q ? '0 : columns_q[tags_q[AtPick-1].block];
      for (int b = 0; b < 2; b++) begin
        if (flush_q) columns_q[b] <= '0;
        else if (led && block == 1'(b) && index == IndexW'(p)) columns_q[b] <= lead;
      end
    end

    pqg_select #(.WIDTH(W), .COUNT(Lanes), .FAST_SIM(FAST_SIM)) u_entry (
      .clk_i, .clear_i(flush_q), .valid_i(WordW'(tags_q[AtPick].word) == column_q.word), .items_i(read_q),
      .index_i(column_q.lane), .item_o(entries[p])
    );
  end

  // Outside the reduction no pivot is known, so the lanes pass rows unchanged, which is how they are loaded.
  pqg_rref_factors #(.W(W), .PIVOTS(PIVOTS)) u_factors (
    .clk_i, .clear_i(flush_q || state_q == StOrder), .forget_i(2'(preparing) << block), .entries_i(entries),
    .block_i(tags_q[AtEntries].block), .own_i(PIVOTS'(tags_q[AtEntries].own) << tags_q[AtEntries].index),
    .probe_i(tags_q[AtEntries].op == pqg_rref_pkg::OpProbe),
    .probe_row_i(IndexW'(tags_q[AtEntries].index)), .probe_column_i(index), .probe_block_i(block), .factors_o(factors)
  );

  assign row_factors = tags_q[AtLanes].word == '0 ? factors : held_factors_q;
  always_ff @(posedge clk_i) held_factors_q <= flush_q ? '0 : row_factors;

  localparam int StoreW = WordW + 1;

  pqg_mersenne_dot #(
    .W(W), .COUNT(Lanes), .TERMS(PIVOTS), .WORDS(1 << StoreW), .USE_DSP(USE_DSP), .FAST_SIM(FAST_SIM)
  ) u_lanes (
    .clk_i, .clear_i(flush_q), .store_i(flush_q ? '1 : PIVOTS'(written.op == pqg_rref_pkg::OpPivot) << written.index),
    .store_word_i(flush_q ? StoreW'(count_q) : {written.block, WordW'(written.word)}), .store_row_i(result),
    .valid_i(loads || writes(tags_q[AtLanes].op)), .a_i(sources[source_q]),
    .word_i({tags_q[AtLanes].block, WordW'(tags_q[AtLanes].word)}), .c_i(row_factors), .y_o(result)
  );

  // ---- Unloading

  localparam int OrderW = pqg_size_pkg::index_bits(pqg_size_pkg::max(K, N));

  pqg_rref_unloader #(.K(K), .N(N), .W(W), .WORDS(WORDS)) u_unloader (
    .clk_i, .clear_i(clear_i || flush_q), .wipe_addr_i(OrderW'(count_q)), .note_i(led), .note_row_i(pivot_row),
    .note_found_i(found), .note_column_i(PivotW'(32'(lead.word) * Lanes + 32'(lead.lane))), .note_last_i(final_pivot),
    .ordering_o(ordering), .start_i(state_q == StOrder && !ordering), .read_o(unload_read), .row_o(unloaded_row),
    .word_o(unloaded_word), .read_i(read_q), .out_valid_o, .out_ready_i, .out_row_o, .out_pivot_o, .out_deficient_o,
    .out_last_o
  );
endmodule
