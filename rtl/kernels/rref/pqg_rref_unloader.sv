// SPDX-License-Identifier: Apache-2.0
// Sends the rows of pqg_rref in the order of their pivots, with all zeros as the only code for zero. The list, the RAM,
// its output register and out_row_o move together whenever the output is empty, so out_ready_i reaches no wide
// register.
// Timing: read_i shows a word two such cycles after read_o.
// Secrets: as pqg_rref_order.
module pqg_rref_unloader #(
  parameter  int K      = 8,
  parameter  int N      = 8,
  parameter  int W      = 7,
  parameter  int WORDS  = 1,
  localparam int Lanes  = pqg_size_pkg::ceil_div(N, WORDS),
  localparam int RowW   = pqg_size_pkg::index_bits(K),
  localparam int AddrW  = pqg_size_pkg::index_bits(K * WORDS),
  localparam int PivotW = $clog2(N + 1),
  localparam int WipeW  = pqg_size_pkg::index_bits(pqg_size_pkg::max(K, N))
) (
  input  logic                    clk_i,
  input  logic                    clear_i,
  input  logic                    wipe_row_i,  // does for out_row_o what clear_i does for the rest
  input  logic [WipeW-1:0]        wipe_addr_i,
  input  logic                    note_i,  // a row's pivot
  input  logic [RowW-1:0]         note_row_i,
  input  logic                    note_found_i,
  input  logic [PivotW-1:0]       note_column_i,
  input  logic                    note_last_i,
  output logic                    ordering_o,
  input  logic                    start_i,
  output logic                    read_o,
  output logic [AddrW-1:0]        address_o,
  input  logic [Lanes-1:0][W-1:0] read_i,
  output logic                    out_valid_o,
  input  logic                    out_ready_i,
  output logic [N-1:0][W-1:0]     out_row_o,
  output logic [PivotW-1:0]       out_pivot_o,
  output logic                    out_deficient_o,
  output logic                    out_last_o
);
  typedef struct packed {
    logic       valid;
    logic       last;
    logic [1:0] word;
  } token_t;

  token_t                             token;
  token_t [4:1]                       token_q;  // by moves since the list was read
  logic [4:2][PivotW-1:0]             pivots_q;
  logic [PivotW-1:0]                  pivot;
  logic [RowW-1:0]                    place_q, row;
  logic [1:0]                         word_q;
  logic [WORDS-1:0][Lanes-1:0][W-1:0] words_q;
  logic                               listing_q, row_ends, completes, shifts_q, unused_padding;

  assign row_ends       = word_q == 2'(WORDS - 1);
  assign token          = '{valid: listing_q, last: place_q == RowW'(K - 1), word: word_q};
  assign read_o         = token_q[2].valid && !out_valid_o;
  assign completes      = token_q[4].valid && token_q[4].word == 2'(WORDS - 1);
  assign out_row_o      = (N * W)'(words_q);
  assign unused_padding = ^words_q[WORDS-1];

  pqg_rref_order #(.K(K), .N(N)) u_order (
    .clk_i, .clear_i, .wipe_addr_i, .note_i, .row_i(note_row_i), .found_i(note_found_i), .column_i(note_column_i),
    .collect_i(note_i && note_last_i), .busy_o(ordering_o), .deficient_o(out_deficient_o),
    .read_i(listing_q && !out_valid_o), .place_i(place_q), .row_o(row), .pivot_o(pivot)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {token_q, pivots_q, place_q, word_q, listing_q, address_o, shifts_q, out_valid_o, out_last_o, out_pivot_o} <= '0;
    end else if (out_valid_o) begin
      out_valid_o <= !out_ready_i;
      shifts_q    <= out_ready_i && token_q[4].valid;
    end else begin
      listing_q <= listing_q ? !(token.last && row_ends) : start_i;
      if (listing_q) word_q <= row_ends ? '0 : word_q + 2'd1;
      if (listing_q && row_ends) place_q <= token.last ? '0 : place_q + 1'b1;
      token_q     <= {token_q[3:1], token};
      pivots_q    <= {pivots_q[3:2], pivot};
      address_o   <= AddrW'(32'(row) * WORDS + 32'(token_q[1].word));
      shifts_q    <= !completes && token_q[3].valid;
      out_valid_o <= completes;
      out_last_o  <= token_q[4].last;
      out_pivot_o <= pivots_q[4];
    end
  end

  // The words shift in from the top, so that only one of them has to drop the other code for zero.
  always_ff @(posedge clk_i) begin
    for (int j = 0; j < Lanes; j++) begin
      if (wipe_row_i || (shifts_q && &read_i[j])) words_q[WORDS-1][j] <= '0;
      else if (shifts_q) words_q[WORDS-1][j] <= read_i[j];
    end
    for (int w = 0; w < WORDS - 1; w++) begin
      if (wipe_row_i) words_q[w] <= '0;
      else if (shifts_q) words_q[w] <= words_q[w+1];
    end
  end
endmodule
