// SPDX-License-Identifier: Apache-2.0
// pqg_less_engine with plain streams, so that a test can give it any matrix and any monomial.
module pqg_less_engine_bench #(
  parameter int N         = 52,
  parameter int EXCHANGES = 20,
  parameter int ROWS      = 1,
  parameter int PARTS     = 1
) (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic [12:0] wipe_addr_i,
  output logic        idle_o,
  input  logic [6:0]  load_entry_i,
  input  logic        load_last_i,
  input  logic        load_valid_i,
  output logic        load_ready_o,
  input  logic [9:0]  step_place_i,
  input  logic [9:0]  step_column_i,
  input  logic [6:0]  step_factor_i,
  input  logic        step_valid_i,
  output logic        step_ready_o,
  input  logic        job_padded_i,
  input  logic        job_valid_i,
  output logic        job_ready_o,
  output logic        reducing_o,
  output logic [55:0] piece_data_o,
  output logic [5:0]  piece_bits_o,
  output logic        piece_valid_o,
  input  logic        piece_ready_i  // always high
);
  assign step_ready_o = 1'b1;
  assign reducing_o   = !job_ready_o;

  pqg_less_engine #(
    .N(N), .EXCHANGES(EXCHANGES), .ROWS(ROWS), .PARTS(PARTS), .GATHER(PARTS == 4 ? 2 : 4 * ROWS),
    .PASSES(PARTS == 4 ? 16 : 4), .FAST_SIM(1'b1)
  ) u_engine (
    .clk_i, .clear_i, .wipe_addr_i, .idle_o, .load_start_i(1'b0), .load_entries_i(63'(load_entry_i)),
    .load_count_i(4'd1), .load_last_i, .load_valid_i, .load_ready_o, .base_loaded_o(), .role_valid_i(1'b0),
    .role_matrix_i('0), .role_column_i('0), .role_is_row_i(1'b0), .role_index_i('0),
    .step_i({step_valid_i, step_place_i == 10'(N - 1), step_place_i, step_column_i, step_factor_i}), .labelled_o(),
    .job_kind_i(pqg_less_pkg::JobRound), .job_matrix_i('0), .job_padded_i, .job_valid_i, .job_ready_o,
    .send_key_i(1'b0), .flag_place_i('0), .flag_o(), .window_o(), .window_valid_o(), .room_i(1'b1),
    .piece_o({piece_valid_o, piece_bits_o, piece_data_o})
  );
endmodule
