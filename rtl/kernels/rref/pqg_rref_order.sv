// Keeps the rows of pqg_rref sorted by pivot column, by insertion. Rows 0, 1, 2, ... arrive in that order, and
// row 0 starts a new list. An insertion visits every place so far, carrying along the larger of the two entries.
// Timing: inserting row i takes i + 2 cycles, whatever the keys. A read has latency 1, and its result holds.
// Secrets: clear_i wipes the registers at once, and the list if held while wipe_addr_i visits every place.
module pqg_rref_order #(
  parameter  int K     = 8,
  parameter  int KEY_W = 4,
  localparam int RowW  = pqg_size_pkg::index_bits(K)
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic [RowW-1:0]  wipe_addr_i,
  input  logic             insert_i,
  input  logic [RowW-1:0]  row_i,
  input  logic [KEY_W-1:0] key_i,
  input  logic             read_i,  // only between insertions
  input  logic [RowW-1:0]  place_i,
  output logic [RowW-1:0]  row_o,
  output logic [KEY_W-1:0] key_o
);
  logic [RowW-1:0]  reading_q, comparing_q, end_q, carried_row_q;
  logic [KEY_W-1:0] carried_key_q;
  logic             walking_q, compare_q, at_end_q, swap;

  assign swap = compare_q && (at_end_q || carried_key_q < key_o);

  pqg_wiped_ram #(.WIDTH(KEY_W + RowW), .DEPTH(K), .STYLE("distributed")) u_list (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(swap), .waddr_i(comparing_q), .wdata_i({carried_key_q, carried_row_q}),
    .re_i(walking_q || read_i), .raddr_i(walking_q ? reading_q : place_i), .rdata_o({key_o, row_o})
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {walking_q, compare_q, at_end_q} <= '0;
      {reading_q, comparing_q, end_q}  <= '0;
      {carried_key_q, carried_row_q}   <= '0;
    end else begin
      walking_q   <= insert_i || (walking_q && reading_q != end_q);
      reading_q   <= walking_q ? reading_q + 1'b1 : '0;
      compare_q   <= walking_q;
      comparing_q <= reading_q;
      at_end_q    <= reading_q == end_q;
      if (insert_i) {carried_key_q, carried_row_q, end_q} <= {key_i, row_i, row_i};
      else if (swap) {carried_key_q, carried_row_q} <= {key_o, row_o};
    end
  end
endmodule
