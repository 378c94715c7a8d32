// SPDX-License-Identifier: Apache-2.0
// The matrix side of LESS, a pipeline of three jobs: while the reducer works on one, the next is labelled and the
// previous one is normalised. They share the matrix RAM, whose regions are the MATRICES generator matrices and
// then two working tables.
module pqg_less_engine #(
  parameter int N         = 52,
  parameter int ROWS      = 1,  // that the lanes take in a cycle
  parameter int PARTS     = 1,  // or the cycles that they take for a row
  parameter int GATHER    = 4,  // entries of a result that go out in a cycle
  parameter int PASSES    = 4,  // of the sorter
  parameter int MATRICES  = 2,
  parameter int EXCHANGES = 20,
  parameter int WINDOW    = 9,
  parameter bit USE_DSP   = 1'b0,
  parameter bit FAST_SIM  = 1'b0
) (
  input  logic                       clk_i,
  input  logic                       clear_i,
  input  pqg_less_pkg::address_t     wipe_addr_i,
  output logic                       idle_o,

  // Loading, only while idle; see pqg_less_loader and pqg_less_labels
  input  logic                       load_start_i,
  input  pqg_less_pkg::entry_t [8:0] load_entries_i,
  input  logic [3:0]                 load_count_i,
  input  logic                       load_last_i,
  input  logic                       load_valid_i,
  output logic                       load_ready_o,
  output logic                       base_loaded_o,
  input  logic                       role_valid_i,
  input  pqg_less_pkg::matrix_t      role_matrix_i,
  input  pqg_less_pkg::index_t       role_column_i,
  input  logic                       role_is_row_i,
  input  pqg_less_pkg::index_t       role_index_i,

  // A job is a walk over its monomial, then labelled_o, then the handshake. Its kind and matrix hold throughout.
  input  pqg_less_pkg::step_t        step_i,
  output logic                       labelled_o,
  input  pqg_less_pkg::job_e         job_kind_i,
  input  pqg_less_pkg::matrix_t      job_matrix_i,
  input  logic                       job_padded_i,
  input  logic                       job_valid_i,
  output logic                       job_ready_o,

  // Results; see pqg_less_normaliser
  input  logic                       send_key_i,
  input  pqg_less_pkg::index_t       flag_place_i,
  output logic                       flag_o,
  output logic [2*WINDOW-1:0]        window_o,
  output logic                       window_valid_o,
  input  logic                       room_i,
  output pqg_less_pkg::piece_t       piece_o
);
  localparam int K = N / 2;

  pqg_less_pkg::access_t                store, sweep, fetch, access;
  pqg_less_pkg::patch_t                 load_patch, pivot_patch;
  pqg_less_pkg::entry_t [ROWS-1:0][1:0] scales, entries;
  pqg_less_pkg::entry_t [K-1:0]         fetched;
  pqg_less_pkg::label_t [ROWS-1:0]      first_labels;
  pqg_less_pkg::label_t                 label;
  pqg_less_pkg::column_t                column, evicted;
  pqg_less_pkg::index_t                 word, visit, ask;
  pqg_less_pkg::job_e                   done_kind;
  logic [1:0][$clog2(K)-1:0]            slots;
  logic                                 done_half, done_valid, done_ready, evict, label_half, listing_key, borrows;

  assign idle_o = job_ready_o && done_ready;
  assign access = fetch.kind != pqg_less_pkg::AccessNone ? fetch : store.kind != pqg_less_pkg::AccessNone ? store : sweep;

  pqg_less_matrix #(
    .K(K), .ROWS(ROWS), .PARTS(PARTS), .DEPTH((MATRICES + 2) * K / ROWS * PARTS), .USE_DSP(USE_DSP), .FAST_SIM(FAST_SIM)
  ) u_matrix (
    .clk_i, .clear_i, .wipe_addr_i, .access_i(access), .scales_i(scales),
    .patch_i(job_ready_o ? load_patch : pivot_patch), .slots_i(slots), .entries_o(entries), .row_o(fetched)
  );
  pqg_less_loader #(.K(K), .ROWS(ROWS), .PARTS(PARTS)) u_loader (
    .clk_i, .clear_i(clear_i || load_start_i), .in_entries_i(load_entries_i), .in_count_i(load_count_i),
    .in_last_i(load_last_i), .in_valid_i(load_valid_i), .in_ready_o(load_ready_o), .patch_o(load_patch),
    .access_o(store), .first_done_o(base_loaded_o)
  );
  pqg_less_labels #(.N(N), .ROWS(ROWS), .MATRICES(MATRICES)) u_labels (
    .clk_i, .clear_i, .wipe_addr_i, .role_valid_i, .role_matrix_i, .role_column_i, .role_is_row_i, .role_index_i,
    .step_i, .matrix_i(job_matrix_i), .dividing_i(job_kind_i == pqg_less_pkg::JobKey), .done_o(labelled_o),
    .swap_i(job_valid_i && job_ready_o), .word_i(word), .rows_o(first_labels), .visit_i(listing_key ? ask : visit),
    .column_o(column), .evict_i(evict), .evicted_i(evicted)
  );
  pqg_less_reducer #(.K(K), .ROWS(ROWS), .PARTS(PARTS), .MATRICES(MATRICES), .EXCHANGES(EXCHANGES)) u_reducer (
    .clk_i, .clear_i, .wipe_addr_i, .job_kind_i, .job_matrix_i, .job_padded_i, .job_valid_i, .job_ready_o,
    .done_kind_o(done_kind), .done_half_o(done_half), .done_valid_o(done_valid), .done_ready_i(done_ready),
    .word_o(word), .first_labels_i(first_labels), .next_visit_o(visit), .column_i(column), .evict_o(evict),
    .evicted_o(evicted), .label_half_i(label_half), .label_row_i(ask), .label_o(label), .blocked_i(borrows),
    .access_o(sweep), .scales_o(scales), .patch_o(pivot_patch), .slots_o(slots), .entries_i(entries)
  );
  pqg_less_normaliser #(
    .N(N), .ROWS(ROWS), .PARTS(PARTS), .GATHER(GATHER), .PASSES(PASSES), .MATRICES(MATRICES), .WINDOW(WINDOW),
    .FAST_SIM(FAST_SIM)
  ) u_normaliser (
    .clk_i, .clear_i, .wipe_addr_i, .job_kind_i(done_kind), .job_half_i(done_half), .job_valid_i(done_valid),
    .job_ready_o(done_ready), .send_key_i, .half_o(label_half), .listing_key_o(listing_key), .ask_o(ask),
    .label_i(label), .column_i(column), .borrows_o(borrows), .access_o(fetch), .fetched_i(fetched), .flag_place_i,
    .flag_o, .window_o, .window_valid_o, .room_i, .piece_o
  );
endmodule
