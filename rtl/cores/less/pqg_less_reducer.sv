// Reduces a generator matrix under a monomial by pivot exchanges on its non-pivot table.
//
// It visits the slots by rising place. Each visit is one sweep over the table, which carries out the exchange
// that the previous sweep chose and, from the results, chooses the next: of the rows with a non-zero entry t in
// the visited slot and a later place, the one with the latest. An evicted column can then never return. Without
// such a row the slot stays a non-pivot, and the next sweep is a dummy that adds zero times a row.
//
// With the pivot row as the lanes' operand, t replaced by t + 1, one formula serves every entry: row i adds the
// operand times -T[i]/t, where T[i] is its entry in the slot, and the pivot row does so with t - 1 for T[i].
//
// Timing: a sweep takes K/ROWS + 10 cycles, plus those in which blocked_i is high. A job ends when no row has a
// later place than the next slot; a padded one not before EXCHANGES + 1 sweeps.
module pqg_less_reducer #(
  parameter int K         = 26,
  parameter int ROWS      = 2,
  parameter int MATRICES  = 2,
  parameter int EXCHANGES = 20
) (
  input  logic                            clk_i,
  input  logic                            clear_i,
  input  pqg_less_pkg::address_t          wipe_addr_i,

  input  pqg_less_pkg::job_e              job_kind_i,
  input  pqg_less_pkg::matrix_t           job_matrix_i,
  input  logic                            job_padded_i,
  input  logic                            job_valid_i,
  output logic                            job_ready_o,
  output pqg_less_pkg::job_e              done_kind_o,
  output logic                            done_half_o,  // which of the two working tables holds the result
  output logic                            done_valid_o,
  input  logic                            done_ready_i,

  // The job's labels, from pqg_less_labels
  output pqg_less_pkg::index_t            word_o,
  input  pqg_less_pkg::label_t [ROWS-1:0] first_labels_i,
  output pqg_less_pkg::index_t            visit_o,
  input  pqg_less_pkg::column_t           column_i,
  output logic                            evict_o,  // replace the column before visit_o with evicted_o
  output pqg_less_pkg::column_t           evicted_o,

  // The rows' labels after a job, combinationally
  input  logic                            label_half_i,
  input  pqg_less_pkg::index_t            label_row_i,
  output pqg_less_pkg::label_t            label_o,

  // pqg_less_matrix
  input  logic                            blocked_i,
  output pqg_less_pkg::access_t           access_o,
  output pqg_less_pkg::entry_t [ROWS-1:0] scale_o,
  output pqg_less_pkg::patch_t            patch_o,
  output logic [$clog2(K)-1:0]            slot_o,
  input  pqg_less_pkg::entry_t [ROWS-1:0] entries_i
);
  localparam int Words = K / ROWS;
  localparam int WordW = $clog2(Words);

  typedef pqg_less_pkg::entry_t entry_t;
  typedef pqg_less_pkg::index_t index_t;
  typedef pqg_less_pkg::label_t label_t;
  typedef enum logic [2:0] {StIdle, StFirstColumn, StSweep, StSearch, StPivot, StDone} state_e;

  typedef struct packed {
    logic             valid;
    logic             last;
    logic [WordW-1:0] word;
  } token_t;

  typedef struct packed {
    logic             found;
    logic [WordW-1:0] word;
    logic             bank;
    entry_t           entry;
    label_t           label;
  } candidate_t;

  state_e                state_q;
  logic                  padding_q, first_sweep_q, rows_later_q, any_later_q;
  pqg_less_pkg::word_t   read_base_q, work_base_q;
  logic [WordW-1:0]      word_q;
  token_t [9:1]          token_q;  // by cycles since the access
  pqg_less_pkg::column_t visited_q;
  candidate_t            candidate, candidate_q, best_q;
  logic                  sweeps, finished, exchanges;
  logic [1:0]            pivot_read_q;
  entry_t                inverse, minus_inverse_q;

  // The exchange that the current sweep carries out
  logic [ROWS-1:0]  pivot_banks_q;
  logic [WordW-1:0] pivot_word_q;
  entry_t           pivot_minus_one_q, pivot_plus_one_q;
  index_t           pivot_slot_q;
  label_t           pivot_label_q;

  label_t [ROWS-1:0] labels_q, final_labels;

  assign job_ready_o  = state_q == StIdle;
  assign done_valid_o = state_q == StDone;
  assign sweeps       = state_q == StSweep && !blocked_i;
  assign finished     = !any_later_q && !padding_q;
  assign exchanges    = state_q == StPivot && !finished && !blocked_i;
  assign slot_o       = $clog2(K)'(visited_q.slot);
  assign word_o       = index_t'(token_q[7].word);
  assign label_o      = final_labels[ROWS==2&&label_row_i[0]];
  assign evict_o      = exchanges && best_q.found && done_kind_o == pqg_less_pkg::JobKey;
  assign evicted_o    = {visited_q.slot, best_q.label};

  assign access_o.kind  = sweeps ? pqg_less_pkg::AccessSweep
                                 : exchanges ? pqg_less_pkg::AccessPivot : pqg_less_pkg::AccessNone;
  assign access_o.read  = state_q == StPivot ? work_base_q + 11'(best_q.word) : read_base_q + 11'(word_q);
  assign access_o.write = work_base_q + 11'(word_q);
  assign access_o.bank  = best_q.bank;
  assign patch_o        = {8'(pivot_read_q[1]) << pivot_slot_q[2:0], pivot_slot_q[9:3], {8{pivot_plus_one_q}}};

  pqg_gf_reciprocal u_inverse (.x_i(best_q.entry), .y_o(inverse));

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q     <= StIdle;
      done_kind_o <= pqg_less_pkg::JobRound;
      {done_half_o, padding_q, first_sweep_q, read_base_q, work_base_q, word_q, visit_o, visited_q} <= '0;
      {pivot_banks_q, pivot_word_q, pivot_minus_one_q, pivot_plus_one_q, pivot_slot_q, pivot_label_q} <= '0;
      {minus_inverse_q, pivot_read_q} <= '0;
    end else begin
      pivot_read_q <= {pivot_read_q[0], exchanges};

      if (state_q == StFirstColumn || exchanges) begin
        visited_q <= column_i;
        visit_o   <= visit_o + 10'd1;
        if (visit_o == index_t'(K)) visited_q.label.place <= '1;  // no slot is left, so no row is later
        if (visit_o == index_t'(EXCHANGES)) padding_q <= 1'b0;
      end

      unique case (state_q)
        StIdle: begin
          if (job_valid_i) begin
            state_q         <= StFirstColumn;
            done_kind_o     <= job_kind_i;
            done_half_o     <= !done_half_o;
            padding_q       <= job_padded_i;
            first_sweep_q   <= 1'b1;
            read_base_q     <= pqg_less_pkg::region_base({1'b0, job_matrix_i}, Words);
            work_base_q     <= 11'(done_half_o ? MATRICES * Words : (MATRICES + 1) * Words);
            visit_o         <= '0;
            pivot_banks_q   <= '0;
            minus_inverse_q <= '0;
          end
        end
        StFirstColumn: state_q <= StSweep;
        StSweep: begin
          if (sweeps) word_q <= word_q == WordW'(Words - 1) ? '0 : word_q + 1'b1;
          if (sweeps && word_q == WordW'(Words - 1)) state_q <= StSearch;
        end
        StSearch: if (token_q[9].last) state_q <= StPivot;
        StPivot: begin
          if (finished) state_q <= StDone;
          if (exchanges) begin
            state_q           <= StSweep;
            first_sweep_q     <= 1'b0;
            read_base_q       <= work_base_q;
            pivot_banks_q     <= ROWS'(best_q.found) << best_q.bank;
            pivot_word_q      <= best_q.word;
            pivot_minus_one_q <= best_q.entry - 7'd1;
            pivot_plus_one_q  <= best_q.entry + 7'd1;
            pivot_slot_q      <= visited_q.slot;
            pivot_label_q     <= visited_q.label;
            minus_inverse_q   <= best_q.found ? ~inverse : '0;
          end
        end
        default: if (done_ready_i) state_q <= StIdle;
      endcase
    end
  end

  for (genvar b = 0; b < ROWS; b++) begin : gen_bank
    entry_t kept, operand_q;
    label_t working;

    // The visited slot's entries, kept from the sweep that computed them for the one that eliminates them.
    pqg_less_table #(.WIDTH(7), .DEPTH(Words), .ADDR_W(WordW)) u_entries (
      .clk_i, .clear_i, .wipe_addr_i, .we_i(token_q[8].valid), .waddr_i(token_q[8].word), .wdata_i(entries_i[b]),
      .re_i(sweeps), .raddr_i(word_q), .rdata_o(kept)
    );
    pqg_gf_mul u_scale (.clk_i, .clear_i, .a_i(operand_q), .b_i(minus_inverse_q), .y_o(scale_o[b]));

    pqg_less_table #(.WIDTH($bits(label_t)), .DEPTH(2 << WordW), .READS(2), .ADDR_W(WordW + 1)) u_labels (
      .clk_i, .clear_i, .wipe_addr_i, .we_i(token_q[8].valid), .waddr_i({done_half_o, token_q[8].word}),
      .wdata_i(labels_q[b]), .re_i(2'b11),
      .raddr_i({label_half_i, WordW'(label_row_i >> (ROWS - 1)), done_half_o, token_q[7].word}),
      .rdata_o({final_labels[b], working})
    );

    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        operand_q   <= '0;
        labels_q[b] <= '0;
      end else begin
        operand_q <= pivot_banks_q[b] && word_q == pivot_word_q ? pivot_minus_one_q : kept;
        if (first_sweep_q) labels_q[b] <= first_labels_i[b];
        else labels_q[b] <= pivot_banks_q[b] && token_q[7].word == pivot_word_q ? pivot_label_q : working;
      end
    end
  end

  // The search: first the better row of a word, then the best so far.
  logic [ROWS-1:0] later, usable;
  logic            second;

  for (genvar b = 0; b < ROWS; b++) begin : gen_search
    assign later[b]  = token_q[8].valid && labels_q[b].place > visited_q.label.place;
    assign usable[b] = later[b] && !pqg_less_pkg::is_zero(entries_i[b]);
  end
  assign second    = ROWS == 2 && usable[ROWS-1] && (!usable[0] || labels_q[ROWS-1].place > labels_q[0].place);
  assign candidate = {|usable, token_q[8].word, second, entries_i[second], labels_q[second]};

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {token_q, candidate_q, rows_later_q} <= '0;
    end else begin
      token_q      <= {token_q[8:1], sweeps, sweeps && word_q == WordW'(Words - 1), word_q};
      candidate_q  <= candidate;
      rows_later_q <= |later;
    end

    if (clear_i || state_q == StFirstColumn || exchanges) begin
      best_q      <= '0;
      any_later_q <= 1'b0;
    end else if (token_q[9].valid) begin
      if (candidate_q.found && candidate_q.label.place > best_q.label.place) best_q <= candidate_q;
      if (rows_later_q) any_later_q <= 1'b1;
    end
  end
endmodule
