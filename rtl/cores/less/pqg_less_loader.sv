// SPDX-License-Identifier: Apache-2.0
// Writes generator matrices into the matrix RAM, one after another from address 0, eight entries a cycle.
// A piece marked last ends a row. Each row then costs PARTS + 5 more cycles, while the lanes read it.
module pqg_less_loader #(
  parameter int K     = 26,
  parameter int ROWS  = 1,
  parameter int PARTS = 1
) (
  input  logic                       clk_i,
  input  logic                       clear_i,  // also to start again at address 0
  input  pqg_less_pkg::entry_t [8:0] in_entries_i,
  input  logic [3:0]                 in_count_i,
  input  logic                       in_last_i,
  input  logic                       in_valid_i,
  output logic                       in_ready_o,
  output pqg_less_pkg::patch_t       patch_o,
  output pqg_less_pkg::access_t      access_o,
  output logic                       first_done_o  // G0 is complete
);
  logic [PARTS+3:0]    storing_q;
  logic [3:0]          unused_count;
  logic [6:0]          group_q;
  pqg_less_pkg::word_t word_q;
  logic                bank_q, free_q, valid, last, taken, stores;
  logic [55:0]         entries;
  logic [62:0]         piece;
  logic [3:0]          piece_count;
  logic                piece_last, piece_valid, piece_ready;

  pqg_skid #(.WIDTH(63 + 4 + 1)) u_pieces (
    .clk_i, .clear_i, .in_data_i({in_entries_i, in_count_i, in_last_i}), .in_valid_i, .in_ready_o,
    .out_data_o({piece, piece_count, piece_last}), .out_valid_o(piece_valid), .out_ready_i(piece_ready)
  );
  pqg_packer #(.GRAIN(7), .IN(9), .OUT(8)) u_groups (
    .clk_i, .clear_i, .in_data_i(piece), .in_count_i(piece_count), .in_last_i(piece_last), .in_valid_i(piece_valid),
    .in_ready_o(piece_ready), .out_data_o(entries), .out_count_o(unused_count), .out_last_o(last), .out_valid_o(valid),
    .out_ready_i(free_q)
  );

  assign taken    = valid && free_q;
  assign stores   = storing_q[PARTS-1:0] != '0;
  assign patch_o  = '{loads: taken, lanes: {8{taken}}, group: group_q, entries: entries};
  assign access_o = '{kind: stores ? pqg_less_pkg::AccessStore : pqg_less_pkg::AccessNone, read: '0, write: word_q,
                      bank: bank_q, term: 1'b0};

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      storing_q    <= '0;
      free_q       <= 1'b1;
      group_q      <= '0;
      word_q       <= '0;
      bank_q       <= 1'b0;
      first_done_o <= 1'b0;
    end else begin
      storing_q    <= {storing_q[PARTS+2:0], taken && last};
      free_q       <= storing_q == '0 && !(taken && last);
      first_done_o <= storing_q[PARTS] && word_q == 13'(K / ROWS * PARTS) && !bank_q;
      if (taken) group_q <= last ? '0 : group_q + 7'd1;
      if (stores) begin
        bank_q <= ROWS == 2 && !bank_q;
        if (ROWS == 1 || bank_q) word_q <= word_q + 13'd1;
      end
    end
  end
endmodule
