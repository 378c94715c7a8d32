// SPDX-License-Identifier: Apache-2.0
// Unpacks the matrices of a public key: for each, N pivot flags and K rows of entries, both padded to a byte.
// It always reads to the end, and says with done_o whether the key was malformed.
// Timing: a flag or four entries a cycle.
module pqg_less_key_reader #(
  parameter int N = 52
) (
  input  logic                       clk_i,
  input  logic                       clear_i,
  input  logic                       start_i,  // once after each clear_i
  input  pqg_less_pkg::matrix_t      last_matrix_i,
  input  logic [63:0]                in_data_i,
  input  logic                       in_valid_i,
  output logic                       in_ready_o,

  output logic                       role_valid_o,  // as in pqg_less_labels
  output pqg_less_pkg::matrix_t      role_matrix_o,
  output pqg_less_pkg::index_t       role_column_o,
  output logic                       role_is_row_o,
  output pqg_less_pkg::index_t       role_index_o,

  output pqg_less_pkg::entry_t [3:0] out_entries_o,  // past the end of a row, other bits may follow the count
  output logic [3:0]                 out_count_o,
  output logic                       out_last_o,     // of a row
  output logic                       out_valid_o,
  input  logic                       out_ready_i,

  output logic                       done_o,
  output logic                       malformed_o
);
  localparam int K            = N / 2;
  localparam int Groups       = pqg_size_pkg::ceil_div(K, 4);
  localparam int LastCount    = K + 4 - 4 * Groups;
  localparam int FlagPadding  = -N & 7;
  localparam int EntryPadding = -(7 * K * K) & 7;

  typedef pqg_less_pkg::index_t index_t;
  typedef enum logic [2:0] {StIdle, StFlags, StFlagPadding, StEntries, StEntryPadding} state_e;

  state_e                state_q, piece_of_q;  // piece_of_q is StIdle if out_entries_o holds nothing
  index_t                count_q, row_q, pivots_q, others_q;
  pqg_less_pkg::matrix_t matrix_q;
  logic [4:0]            take_q;
  logic [63:0]           word_q;
  logic [27:0]           window;
  logic [6:0]            padding_mask;
  logic                  word_held_q, word_ready, piece_valid, advances, cuts, has_127;
  logic                  reject_pivot_count, reject_entry, reject_flag_padding, reject_entry_padding;

  assign advances      = !out_valid_o || out_ready_i;
  assign cuts          = state_q != StIdle && piece_valid && advances;
  assign in_ready_o    = state_q != StIdle && !word_held_q;
  assign out_valid_o   = piece_of_q == StEntries;
  assign out_count_o   = out_last_o ? 4'(LastCount) : 4'd4;
  assign role_valid_o  = piece_of_q == StFlags;
  assign role_matrix_o = matrix_q;
  assign role_is_row_o = out_entries_o[0][0];
  assign role_index_o  = role_is_row_o ? pivots_q : others_q;
  assign role_column_o = count_q - 10'd1;
  assign padding_mask  = ~(7'h7F << (piece_of_q == StFlagPadding ? FlagPadding : EntryPadding));

  always_comb begin
    has_127 = 1'b0;
    for (int i = 0; i < 4; i++) if (out_entries_o[i] == '1 && (i < LastCount || !out_last_o)) has_127 = 1'b1;
  end

  assign reject_pivot_count = piece_of_q == StFlagPadding && pivots_q != index_t'(K);
  assign reject_entry = piece_of_q == StEntries && has_127;
  assign reject_flag_padding = piece_of_q == StFlagPadding && (out_entries_o[0] & padding_mask) != '0;
  assign reject_entry_padding = piece_of_q == StEntryPadding && (out_entries_o[0] & padding_mask) != '0;

  // A word lasts more than two cycles, so one register is enough to keep word_ready from in_ready_o.
  always_ff @(posedge clk_i) begin
    if (clear_i) {word_q, word_held_q} <= '0;
    else if (in_ready_o) {word_q, word_held_q} <= {in_data_i, in_valid_i};
    else if (word_ready) word_held_q <= 1'b0;
  end

  pqg_unpacker #(.OUT(28)) u_pieces (
    .clk_i, .clear_i, .in_data_i(word_q), .in_valid_i(word_held_q), .in_ready_o(word_ready),
    .take_i(take_q), .out_data_o(window), .out_valid_o(piece_valid), .out_ready_i(state_q != StIdle && advances)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {state_q, piece_of_q} <= {StIdle, StIdle};
      {count_q, row_q, pivots_q, others_q, matrix_q, take_q, out_entries_o, out_last_o, done_o, malformed_o} <= '0;
    end else begin
      if (advances) begin
        piece_of_q    <= cuts ? state_q : StIdle;
        out_entries_o <= window;
        out_last_o    <= count_q == index_t'(Groups - 1);
      end
      if (role_valid_o && role_is_row_o) pivots_q <= pivots_q + 10'd1;
      if (role_valid_o && !role_is_row_o) others_q <= others_q + 10'd1;
      if (piece_of_q == StEntryPadding) {pivots_q, others_q} <= '0;
      if (reject_pivot_count || reject_entry || reject_flag_padding || reject_entry_padding) malformed_o <= 1'b1;
      done_o <= piece_of_q == StEntryPadding && state_q == StIdle;

      if (start_i) {state_q, matrix_q, take_q} <= {StFlags, 3'd1, 5'd1};
      if (cuts) begin
        count_q <= count_q + 10'd1;
        unique case (state_q)
          StFlags:       if (count_q == index_t'(N - 1)) {state_q, take_q} <= {StFlagPadding, 5'(FlagPadding)};
          StFlagPadding: {state_q, count_q, row_q, take_q} <= {StEntries, 10'd0, 10'd0, 5'd28};
          StEntries: begin
            if (count_q == index_t'(Groups - 2)) take_q <= 5'(7 * LastCount);
            if (count_q == index_t'(Groups - 1)) begin
              {count_q, row_q, take_q} <= {10'd0, row_q + 10'd1, 5'd28};
              if (row_q == index_t'(K - 1)) {state_q, take_q} <= {StEntryPadding, 5'(EntryPadding)};
            end
          end
          default: begin
            state_q <= matrix_q == last_matrix_i ? StIdle : StFlags;
            {count_q, matrix_q, take_q} <= {10'd0, matrix_q + 3'd1, 5'd1};
          end
        endcase
      end
    end
  end
endmodule
