// SPDX-License-Identifier: Apache-2.0
// Lists the rows of pqg_rref by pivot column. Each row is noted under its column, and one walk over all columns then
// collects them, and leaves the table empty for the next matrix. The places after those name a zero row, and column N.
// Timing: busy_o is high for the N + 1 cycles after collect_i. A read has latency 1, and its result holds.
// Secrets: clear_i wipes the registers at once, and the tables if held while wipe_addr_i counts to max(K, N) - 1.
module pqg_rref_order #(
  parameter  int K      = 8,
  parameter  int N      = 8,
  localparam int RowW   = pqg_size_pkg::index_bits(K),
  localparam int PivotW = $clog2(N + 1),
  localparam int WipeW  = pqg_size_pkg::index_bits(pqg_size_pkg::max(K, N))
) (
  input  logic              clk_i,
  input  logic              clear_i,
  input  logic [WipeW-1:0]  wipe_addr_i,
  input  logic              note_i,
  input  logic [RowW-1:0]   row_i,
  input  logic              found_i,  // otherwise the row is zero
  input  logic [PivotW-1:0] column_i,
  input  logic              collect_i,  // no earlier than the last note_i
  output logic              busy_o,
  output logic              deficient_o,
  input  logic              read_i,
  input  logic [RowW-1:0]   place_i,
  output logic [RowW-1:0]   row_o,
  output logic [PivotW-1:0] pivot_o
);
  localparam int ColumnW = pqg_size_pkg::index_bits(N);

  typedef struct packed {
    logic            taken;
    logic [RowW-1:0] row;
  } note_t;

  typedef struct packed {
    logic [PivotW-1:0] pivot;
    logic [RowW-1:0]   row;
  } entry_t;

  note_t              note, noted;
  entry_t             entry, listed;
  logic [ColumnW-1:0] column_q, visited_q;
  logic [RowW:0]      rank_q;
  logic [RowW-1:0]    zero_row_q;
  logic               walking_q, visits_q, past_rank_q;

  assign note        = '{taken: !visits_q, row: visits_q ? '0 : row_i};
  assign entry       = '{pivot: PivotW'(visited_q), row: noted.row};
  assign busy_o      = walking_q || visits_q;
  assign deficient_o = rank_q != (RowW + 1)'(K);
  assign row_o       = past_rank_q ? zero_row_q : listed.row;
  assign pivot_o     = past_rank_q ? PivotW'(N) : listed.pivot;

  pqg_wiped_ram #(.WIDTH($bits(note_t)), .DEPTH(N), .STYLE("distributed")) u_notes (
    .clk_i, .clear_i, .wipe_addr_i(ColumnW'(wipe_addr_i)), .we_i(visits_q || (note_i && found_i)),
    .waddr_i(visits_q ? visited_q : ColumnW'(column_i)), .wdata_i(note), .re_i(walking_q), .raddr_i(column_q),
    .rdata_o(noted)
  );
  pqg_wiped_ram #(.WIDTH($bits(entry_t)), .DEPTH(K), .STYLE("distributed")) u_list (
    .clk_i, .clear_i, .wipe_addr_i(RowW'(wipe_addr_i)), .we_i(visits_q && noted.taken), .waddr_i(RowW'(rank_q)),
    .wdata_i(entry), .re_i(read_i), .raddr_i(place_i), .rdata_o(listed)
  );

  logic unused_upper_bit;
  assign unused_upper_bit = ^column_i;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {column_q, visited_q, rank_q, zero_row_q, walking_q, visits_q, past_rank_q} <= '0;
    end else begin
      walking_q <= collect_i || (walking_q && column_q != ColumnW'(N - 1));
      column_q  <= walking_q ? column_q + 1'b1 : '0;
      visits_q  <= walking_q;
      visited_q <= column_q;
      if (collect_i) rank_q <= '0;
      else if (visits_q && noted.taken) rank_q <= rank_q + 1'b1;
      if (note_i && !found_i) zero_row_q <= row_i;
      if (read_i) past_rank_q <= {1'b0, place_i} >= rank_q;
    end
  end
endmodule
