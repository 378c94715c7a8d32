// SPDX-License-Identifier: Apache-2.0
// Reduces a generator matrix under a monomial by pivot exchanges on its non-pivot table, two in each sweep.
//
// It visits the slots by rising place. A sweep carries out the exchanges that the one before it chose, while
// pqg_less_search chooses the next two from its results. A slot takes the latest row that it can, so an evicted column
// never returns. If the two exchanges do not go together, about once in 127 sweeps, the second slot waits for the next
// sweep. A first slot without a row stays a non-pivot, and its sweep is a dummy that adds zero times two rows.
//
// Timing: a sweep takes (K / ROWS + 2) PARTS + ROWS + 12 cycles, plus those in which blocked_i is high. A job ends when no
// row has a later place than the next slot; a padded one not before ceil(EXCHANGES / 2) + 1 sweeps.
module pqg_less_reducer #(
  parameter int K         = 26,
  parameter int ROWS      = 1,
  parameter int PARTS     = 1,
  parameter int MATRICES  = 2,
  parameter int EXCHANGES = 20
) (
  input  logic                                 clk_i,
  input  logic                                 clear_i,
  input  pqg_less_pkg::address_t               wipe_addr_i,

  input  pqg_less_pkg::job_e                   job_kind_i,
  input  pqg_less_pkg::matrix_t                job_matrix_i,
  input  logic                                 job_padded_i,
  input  logic                                 job_valid_i,
  output logic                                 job_ready_o,
  output pqg_less_pkg::job_e                   done_kind_o,
  output logic                                 done_half_o,  // which of the two working tables holds the result
  output logic                                 done_valid_o,
  input  logic                                 done_ready_i,

  // The job's labels, from pqg_less_labels
  output pqg_less_pkg::index_t                 word_o,
  input  pqg_less_pkg::label_t [ROWS-1:0]      first_labels_i,
  output pqg_less_pkg::index_t                 next_visit_o,
  input  pqg_less_pkg::column_t                column_i,  // a cycle later
  output logic                                 evict_o,   // replace the column two before that one with evicted_o
  output pqg_less_pkg::column_t                evicted_o,

  // The rows' labels after a job, combinationally
  input  logic                                 label_half_i,
  input  pqg_less_pkg::index_t                 label_row_i,
  output pqg_less_pkg::label_t                 label_o,

  // pqg_less_matrix
  input  logic                                 blocked_i,  // access_o is to be empty pqg_less_pkg::Notice cycles from now
  output pqg_less_pkg::access_t                access_o,
  output pqg_less_pkg::entry_t [ROWS-1:0][1:0] scales_o,
  output pqg_less_pkg::patch_t                 patch_o,
  output logic [1:0][$clog2(K)-1:0]            slots_o,
  input  pqg_less_pkg::entry_t [ROWS-1:0][1:0] entries_i
);
  localparam int Words  = K / ROWS;
  localparam int WordW  = $clog2(Words);
  localparam int Sweeps = pqg_size_pkg::ceil_div(EXCHANGES, 2);

  // A token's stages, in cycles from its issue. The scales take 6, and are due 3 after the access.
  localparam int AtAccess = pqg_less_pkg::Notice, AtPatch = AtAccess + 2, AtEntries = AtAccess + 10;

  typedef pqg_less_pkg::entry_t entry_t;
  typedef pqg_less_pkg::index_t index_t;
  typedef pqg_less_pkg::label_t label_t;
  typedef pqg_less_pkg::word_t word_t;
  typedef enum logic [2:0] {StIdle, StSweep, StSearch, StDecide, StPivots, StDone} state_e;

  typedef struct packed {
    logic             sweeps;
    logic             pivots;
    logic             first;  // of a sweep
    logic             last;
    logic             term;
    logic             bank;
    logic [WordW-1:0] word;
    logic [1:0]       part;
  } token_t;

  state_e                         state_q, state_d;
  token_t                         token;
  token_t [AtEntries:1]           token_q;
  logic [WordW-1:0]               word_q;
  logic [1:0]                     part_q, steps_q;
  logic [ROWS:0]                  searched_q;  // by cycles since the last results, from 1
  logic [$clog2(Sweeps+1)-1:0]    padding_q;  // sweeps still owed
  word_t                          source_base_q, work_base_q;
  logic                           term_q, copying_q, exhausted_q, any_later, paired, finished;
  logic                           row_ends, results_end, searched;
  pqg_less_pkg::column_t [1:0]    visited_q;
  pqg_less_pkg::candidate_t [1:0] found, pivots_q;  // for the next sweep, and of this one
  label_t [1:0]                   entering_q;       // the labels that this sweep gives its pivot rows
  label_t [ROWS-1:0]              labels_q, final_labels;

  // ---- The schedule

  assign job_ready_o  = state_q == StIdle;
  assign done_valid_o = state_q == StDone;
  assign finished     = state_q == StDecide && !any_later && padding_q == '0;
  assign row_ends     = part_q == 2'(PARTS - 1);
  assign results_end  = token_q[AtEntries].last;
  assign searched     = ROWS == 1 ? results_end : searched_q[0];

  always_comb begin
    token.sweeps = state_q == StSweep && !blocked_i;
    token.pivots = (state_q == StDecide || state_q == StPivots) && !finished && !blocked_i;
    token.first  = token.sweeps && word_q == '0 && part_q == '0;
    token.last   = token.sweeps && word_q == WordW'(Words - 1) && row_ends;
    token.term   = term_q;
    token.bank   = found[term_q].bank;
    token.word   = state_q == StSweep ? word_q : WordW'(found[term_q].word);
    token.part   = part_q;
  end

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      StIdle:   if (job_valid_i) state_d = StSweep;
      StSweep:  if (token.last) state_d = StSearch;
      StSearch: if (searched) state_d = StDecide;
      StDecide: state_d = finished ? StDone : StPivots;
      StPivots: if (token.pivots && term_q && row_ends) state_d = StSweep;
      default:  if (done_ready_i) state_d = StIdle;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q     <= StIdle;
      done_kind_o <= pqg_less_pkg::JobRound;
      {token_q, word_q, part_q, term_q, searched_q, padding_q, copying_q, done_half_o, source_base_q, work_base_q} <= '0;
    end else begin
      state_q    <= state_d;
      token_q    <= {token_q[AtEntries-1:1], token};
      searched_q <= {searched_q[ROWS-1:0], results_end};
      if (token.sweeps || token.pivots) part_q <= row_ends ? '0 : part_q + 2'd1;
      if (token.sweeps && row_ends) word_q <= token.last ? '0 : word_q + 1'b1;
      if (token.pivots && row_ends) term_q <= !term_q;

      if (job_valid_i && job_ready_o) begin
        done_kind_o   <= job_kind_i;
        done_half_o   <= !done_half_o;
        padding_q     <= job_padded_i ? $bits(padding_q)'(Sweeps) : '0;
        copying_q     <= 1'b1;  // the first sweep copies the matrix to a working table
        source_base_q <= pqg_less_pkg::region_base(job_matrix_i, Words * PARTS);
        work_base_q   <= word_t'((done_half_o ? MATRICES : MATRICES + 1) * Words * PARTS);
      end else if (state_q == StDecide) begin
        copying_q <= 1'b0;
        if (padding_q != '0) padding_q <= padding_q - 1'b1;
      end
    end
  end

  // ---- Accesses, and the 1 that is added to each operand's pivot

  word_t  offset;
  entry_t patched;
  index_t patched_slot;

  assign offset       = word_t'(32'(token_q[AtAccess-1].word) * PARTS + 32'(token_q[AtAccess-1].part));
  assign patched_slot = visited_q[token_q[AtPatch].term].slot;
  assign patch_o      = '{loads: 1'b0, lanes: 8'(token_q[AtPatch].pivots) << patched_slot[2:0], group: patched_slot[9:3],
                          entries: {8{patched}}};

  pqg_mersenne_sum u_patched (
    .clk_i, .clear_i, .a_i(token_q[AtPatch-1].term ? pivots_q[1].entries[1] : pivots_q[0].entries[0]), .b_i(7'd1),
    .y_o(patched)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      access_o <= '0;
    end else begin
      access_o.kind  <= token_q[AtAccess-1].sweeps ? pqg_less_pkg::AccessSweep
                        : token_q[AtAccess-1].pivots ? pqg_less_pkg::AccessPivot : pqg_less_pkg::AccessNone;
      access_o.read  <= (copying_q ? source_base_q : work_base_q) + offset;
      access_o.write <= work_base_q + offset;
      access_o.bank  <= token_q[AtAccess-1].bank;
      access_o.term  <= token_q[AtAccess-1].term;
    end
  end

  // ---- The visited slots. They move on, by one or two, once a sweep's operands are patched.

  index_t visit_q;
  logic   steps;

  assign steps        = steps_q[0] || (steps_q[1] && (paired || copying_q));
  assign next_visit_o = job_ready_o ? '0 : steps ? visit_q + 10'd1 : visit_q;
  assign evict_o      = steps && pivots_q[0].found && done_kind_o == pqg_less_pkg::JobKey;
  assign evicted_o    = '{slot: visited_q[0].slot, label: pivots_q[steps_q[1]].label};
  assign slots_o      = {$clog2(K)'(visited_q[1].slot), $clog2(K)'(visited_q[0].slot)};

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {steps_q, visit_q, exhausted_q, visited_q, pivots_q, entering_q} <= '0;
    end else begin
      steps_q <= {steps_q[0], token_q[AtPatch-1].first};
      visit_q <= next_visit_o;
      if (job_ready_o) begin
        exhausted_q <= 1'b0;
      end else if (steps) begin
        visited_q <= {column_i, visited_q[1]};
        if (visit_q == index_t'(K - 1)) exhausted_q <= 1'b1;
        if (exhausted_q) visited_q[1].label.place <= '1;  // no slot is left, so no row is later
      end

      if (searched_q[ROWS]) begin
        pivots_q   <= found;
        entering_q <= {visited_q[1].label, visited_q[0].label};
      end
    end
  end

  // ---- Each row's entries in the visited slots, and its label

  entry_t [ROWS-1:0][1:0] kept;
  logic [ROWS-1:0][1:0]   own;
  logic [WordW-1:0]       labelled, resulting;  // words
  logic                   row_results, second_is_later_q;

  assign labelled    = token_q[AtEntries-1].word;
  assign resulting   = token_q[AtEntries].word;
  assign row_results = token_q[AtEntries].sweeps && token_q[AtEntries].part == 2'(PARTS - 1);
  assign word_o      = index_t'(labelled);
  assign label_o     = final_labels[ROWS==2&&label_row_i[0]];

  always_ff @(posedge clk_i) second_is_later_q <= !clear_i && found[1].label.place > visited_q[1].label.place;

  pqg_less_search #(.ROWS(ROWS)) u_search (
    .clk_i, .clear_i(clear_i || steps_q[1]), .place_i(visited_q[0].label.place), .valid_i(row_results),
    .word_i(index_t'(resulting)), .entries_i, .labels_i(labels_q), .first_o(found[0]), .second_o(found[1]),
    .any_later_o(any_later)
  );
  pqg_less_scales #(.ROWS(ROWS)) u_scales (
    .clk_i, .clear_i, .settled_i(searched_q[ROWS]), .found_i({second_is_later_q, found[0].found}),
    .found_entries_i({found[1].entries, found[0].entries}), .pivots_i({pivots_q[1].entries, pivots_q[0].entries}),
    .paired_o(paired), .entries_i(kept), .own_i(own), .scales_o
  );

  for (genvar b = 0; b < ROWS; b++) begin : gen_bank
    label_t     working, working_q;
    logic [1:0] relabels;

    for (genvar v = 0; v < 2; v++) begin : gen_pivot
      logic here;
      assign here        = pivots_q[v].found && pivots_q[v].bank == 1'(b);
      assign own[b][v]   = here && WordW'(pivots_q[v].word) == word_q;
      assign relabels[v] = here && WordW'(pivots_q[v].word) == labelled && (v == 0 || paired);
    end

    // Kept from the sweep that computed them for the one that eliminates them.
    pqg_less_table #(.WIDTH(14), .DEPTH(Words), .STYLE("distributed"), .ADDR_W(WordW)) u_entries (
      .clk_i, .clear_i, .wipe_addr_i, .we_i(row_results), .waddr_i(resulting), .wdata_i(entries_i[b]),
      .re_i(token.sweeps), .raddr_i(word_q), .rdata_o(kept[b])
    );
    pqg_less_table #(
      .WIDTH($bits(label_t)), .DEPTH(2 << WordW), .STYLE("distributed"), .READS(2), .ADDR_W(WordW + 1)
    ) u_labels (
      .clk_i, .clear_i, .wipe_addr_i, .we_i(row_results), .waddr_i({done_half_o, resulting}),
      .wdata_i(labels_q[b]), .re_i(2'b11),
      .raddr_i({label_half_i, WordW'(label_row_i >> (ROWS - 1)), done_half_o, token_q[AtEntries-2].word}),
      .rdata_o({final_labels[b], working})
    );

    always_ff @(posedge clk_i) begin
      working_q <= clear_i ? '0 : working;
      if (clear_i) labels_q[b] <= '0;
      else if (copying_q) labels_q[b] <= first_labels_i[b];
      else labels_q[b] <= relabels[0] ? entering_q[0] : relabels[1] ? entering_q[1] : working_q;
    end
  end
endmodule
