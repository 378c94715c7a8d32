// SPDX-License-Identifier: Apache-2.0
// The reduced row echelon form of any K x N matrix over GF(Q).
// `in` takes K rows, column 0 in the lowest bits; an entry of Q counts as 0. `out` gives the K rows of the result,
// fully reduced, each with its pivot column. Zero rows come last, with pivot N.
//
// Row i's pivot is its leftmost non-zero entry, wherever that is, once the earlier pivots' columns are cleared. That
// leaves the right rows in some order, which pqg_rref_order puts right as they leave. So no row is searched for or
// swapped, and a zero row adds zero. One pass over the matrix clears the columns of PIVOTS pivots, which lets the RAM
// be narrow and full: a row is WORDS words. There are PIVOTS * N / WORDS multipliers.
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

  // The lanes fill much of a chip, so they stand in up to eight slices. Twelve lanes fill LUT RAMs 4 or 6 bits wide.
  localparam int SliceLanes = FAST_SIM ? Lanes : 12 * pqg_size_pkg::ceil_div(Lanes, 12 * 8);

  // A word's stages, in cycles from its address. A row's first word meets the factors that its last word completed.
  localparam int AtPick   = 2, AtEntries = 4;
  localparam int AtLanes  = AtEntries + 3 * PIVOTS + WORDS;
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

  function automatic logic writes(pqg_rref_pkg::op_e op);
    return op == pqg_rref_pkg::OpSweep || op == pqg_rref_pkg::OpPivot;
  endfunction

  function automatic logic ends_row(logic [1:0] word);
    return word == 2'(WORDS - 1);
  endfunction

  // ---- Control. What reaches all lanes comes straight from a register, or through one gate.

  state_e                       state_q, state_d;
  tag_t [AtResult:0]            tags_q;
  logic [AtResult:0][AddrW-1:0] addresses_q;
  tag_t                         issued, loaded, writing, written;
  logic [WipeW-1:0]             count_q;  // addresses of the wipe, of the load, and then of the ring buffer
  logic [RowW-1:0]              issued_row, pivot_row;
  column_t                      lead;
  logic [IndexW-1:0]            index;
  logic [1:0]                   load_word_q, load_word_d;
  logic                         flush_d, flush_q, flush_words_q, flush_factors_q, wipes_matrix_q;
  logic                         loads, unloads_q, settled_q, preparing, block, final_pivot, led, ordering;
  logic                         wipe_ends_q, last_word_q, unused_tags;

  assign flush_d     = clear_i || state_q == StQuiet || (state_q == StWipe && !wipe_ends_q);
  assign loads       = state_q == StLoad && (in_valid_i || load_word_q != '0);
  assign load_word_d = !loads || ends_row(load_word_q) ? '0 : load_word_q + 2'd1;
  assign writing     = tags_q[AtResult-1];
  assign written     = tags_q[AtResult];
  assign unused_tags = ^{writing, written};

  always_comb begin
    loaded      = '0;
    loaded.op   = pqg_rref_pkg::OpSweep;
    loaded.word = load_word_q;
    loaded.last = loads && last_word_q;
  end

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      StQuiet:  state_d = StWipe;  // a cycle in which the data that the wipe writes becomes zero
      StWipe:   if (wipe_ends_q) state_d = StLoad;
      StLoad:   if (loaded.last) state_d = StSettle;
      StSettle: if (settled_q) state_d = StReduce;
      StReduce: if (settled_q) state_d = StOrder;
      StOrder:  if (!ordering) state_d = StUnload;
      default:  if (out_valid_o && out_ready_i && out_last_o) state_d = StLoad;
    endcase
  end

  // A copy, since it has thousands of loads
  (* keep *) always_ff @(posedge clk_i) flush_q <= flush_d;
  (* keep *) always_ff @(posedge clk_i) flush_words_q <= flush_d;

  always_ff @(posedge clk_i) begin
    state_q         <= clear_i ? StQuiet : state_d;
    flush_factors_q <= flush_d || state_d == StOrder;
    wipes_matrix_q  <= !clear_i && (state_q == StQuiet || (wipes_matrix_q && count_q != WipeW'(K * WORDS - 1)));
    wipe_ends_q     <= !clear_i && state_q == StWipe && count_q == WipeW'(WipeCycles - 2);
    in_ready_o      <= !clear_i && state_d == StLoad && load_word_d == '0;
    unloads_q       <= !clear_i && state_d == StUnload;

    if (state_q != StLoad) last_word_q <= K * WORDS == 1;
    else if (loads) last_word_q <= count_q == WipeW'(K * WORDS - 2);

    if (clear_i || wipe_ends_q || state_q inside {StQuiet, StUnload}) count_q <= '0;
    else if (state_q != StLoad || loads) count_q <= count_q + 1'b1;

    if (clear_i || flush_q) begin
      {tags_q, addresses_q, load_word_q, settled_q} <= '0;
    end else begin
      load_word_q <= load_word_d;
      settled_q   <= written.last && ends_row(written.word);
      tags_q      <= {tags_q[AtResult-1:0], issued};
      addresses_q <= {addresses_q[AtResult-1:0], AddrW'(32'(issued_row) * WORDS + 32'(issued.word))};
      if (loads) begin
        tags_q[AtLanes+1]      <= loaded;
        addresses_q[AtLanes+1] <= AddrW'(count_q);
      end
    end
  end

  pqg_rref_schedule #(.K(K), .PIVOTS(PIVOTS), .WORDS(WORDS), .LATENCY(AtResult + 1)) u_schedule (
    .clk_i, .clear_i(clear_i || flush_q), .start_i(state_q == StSettle && settled_q),
    .first_back_i(written.first && ends_row(written.word)), .led_i(led), .lead_word_i(2'(lead.word)), .tag_o(issued),
    .row_o(issued_row), .preparing_o(preparing), .block_o(block), .index_o(index), .pivot_row_o(pivot_row),
    .final_pivot_o(final_pivot)
  );

  // ---- The matrix

  word_t            stored, read_q, result;
  logic [AddrW-1:0] unload_address;
  logic             unload_read;

  pqg_ram #(.WIDTH($bits(word_t)), .DEPTH(K * WORDS)) u_matrix (
    .clk_i, .clear_i(flush_words_q), .we_i(!clear_i && (wipes_matrix_q || writes(written.op))),
    .waddr_i(wipes_matrix_q ? AddrW'(count_q) : addresses_q[AtResult]), .wdata_i(result),
    .re_i(!clear_i && (unload_read || tags_q[0].op != pqg_rref_pkg::OpNone)),
    .raddr_i(unloads_q ? unload_address : addresses_q[0]), .rdata_o(stored)
  );

  always_ff @(posedge clk_i) begin
    if (flush_words_q) read_q <= '0;
    else if (!out_valid_o) read_q <= stored;
  end

  // ---- The pivots, and each row's factors

  logic [PIVOTS-1:0][W-1:0] entries, factors, row_factors_q;
  logic [PIVOTS-1:0]        own_q;
  logic                     found;

  pqg_rref_lead #(.W(W), .COUNT(Lanes), .WORDS(WORDS)) u_lead (
    .clk_i, .clear_i(flush_words_q), .valid_i(written.op == pqg_rref_pkg::OpPivot), .word_i(WordW'(written.word)),
    .entries_i(result), .done_o(led), .found_o(found), .word_o(lead.word), .lane_o(lead.lane)
  );

  for (genvar p = 0; p < PIVOTS; p++) begin : gen_pivot
    column_t [1:0] columns_q;
    column_t       column;

    assign column = columns_q[tags_q[AtPick-1].block];

    always_ff @(posedge clk_i) begin
      for (int b = 0; b < 2; b++) begin
        if (flush_q) columns_q[b] <= '0;
        else if (led && block == 1'(b) && index == IndexW'(p)) columns_q[b] <= lead;
      end
    end

    pqg_rref_picker #(.W(W), .COUNT(Lanes)) u_entry (
      .clk_i, .clear_i(flush_words_q), .valid_i(WordW'(tags_q[AtPick-1].word) == column.word), .lane_i(column.lane),
      .entries_i(read_q), .entry_o(entries[p])
    );
  end

  // Outside the reduction no pivot is known, so the lanes pass rows unchanged, which is how they are loaded.
  pqg_rref_factors #(.W(W), .PIVOTS(PIVOTS)) u_factors (
    .clk_i, .clear_i(flush_factors_q), .forget_i(2'(preparing) << block), .entries_i(entries),
    .block_i(tags_q[AtEntries].block), .own_i(own_q),
    .probe_i(tags_q[AtEntries].op == pqg_rref_pkg::OpProbe), .probe_row_i(IndexW'(tags_q[AtEntries].index)),
    .probe_column_i(index), .probe_block_i(block), .factors_o(factors)
  );

  always_ff @(posedge clk_i) begin
    own_q <= flush_q ? '0 : PIVOTS'(tags_q[AtEntries-1].own) << tags_q[AtEntries-1].index;
    if (flush_factors_q) row_factors_q <= '0;
    else if (tags_q[AtLanes-1].word == '0) row_factors_q <= factors;
  end

  // ---- The lanes

  word_t [WORDS-1:0]          in_words;
  logic [$clog2(WORDS+1)-1:0] source;
  logic [PIVOTS-1:0]          store;
  logic [WordW:0]             store_word;
  logic [4:0]                 ring_time;
  logic                       takes_input, runs_q;

  assign in_words    = (WORDS * Lanes * W)'(in_row_i);
  assign takes_input = state_q inside {StWipe, StUnload} || (state_q == StLoad && !loaded.last);
  assign source      = $bits(source)'(takes_input ? 32'(load_word_d) : WORDS);
  assign ring_time   = state_q == StQuiet ? '1 : 5'(count_q);  // the rings lag by one, so their wipe starts at -1
  assign store       = flush_q ? '1 : PIVOTS'(writing.op == pqg_rref_pkg::OpPivot) << writing.index;
  assign store_word  = flush_q ? count_q[WordW:0] : {writing.block, WordW'(writing.word)};

  // The lanes need not wait for in_valid_i, so outside the reduction they always run.
  always_ff @(posedge clk_i) runs_q <= !(state_q inside {StSettle, StReduce, StOrder}) || writes(tags_q[AtLanes-2].op);

  for (genvar first = 0; first < Lanes; first += SliceLanes) begin : gen_slice
    localparam int Count = pqg_size_pkg::min(SliceLanes, Lanes - first);

    logic [WORDS-1:0][Count-1:0][W-1:0] own_words;
    always_comb for (int w = 0; w < WORDS; w++) own_words[w] = in_words[w][first+:Count];

    pqg_rref_slice #(
      .W(W), .COUNT(Count), .PIVOTS(PIVOTS), .WORDS(WORDS), .WAIT(AtLanes - AtPick), .USE_DSP(USE_DSP),
      .FAST_SIM(FAST_SIM)
    ) u_slice (
      .clk_i, .next_clear_i(flush_d), .in_ready_i(in_ready_o), .in_words_i(own_words), .time_i(ring_time),
      .put_i(flush_q || writes(tags_q[AtPick].op)), .read_i(read_q[first+:Count]), .next_source_i(source),
      .next_runs_i(runs_q), .next_word_i({tags_q[AtLanes-1].block, WordW'(tags_q[AtLanes-1].word)}),
      .factors_i(row_factors_q), .next_store_i(store), .next_store_word_i(store_word), .result_o(result[first+:Count])
    );
  end

  // ---- Unloading

  localparam int OrderW = pqg_size_pkg::index_bits(pqg_size_pkg::max(K, N));

  logic [PivotW-1:0] lead_column_q;
  logic              led_q;

  always_ff @(posedge clk_i) begin
    led_q         <= !flush_q && led;
    lead_column_q <= flush_q ? '0 : PivotW'(32'(lead.word) * Lanes + 32'(lead.lane));
  end

  pqg_rref_unloader #(.K(K), .N(N), .W(W), .WORDS(WORDS)) u_unloader (
    .clk_i, .clear_i(clear_i || flush_q), .wipe_row_i(flush_words_q), .wipe_addr_i(OrderW'(count_q)), .note_i(led_q),
    .note_row_i(pivot_row), .note_found_i(found), .note_column_i(lead_column_q), .note_last_i(final_pivot),
    .ordering_o(ordering), .start_i(state_q == StOrder && !ordering), .read_o(unload_read),
    .address_o(unload_address), .read_i(read_q), .out_valid_o, .out_ready_i, .out_row_o, .out_pivot_o,
    .out_deficient_o, .out_last_o
  );
endmodule
