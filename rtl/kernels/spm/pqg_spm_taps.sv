// SPDX-License-Identifier: Apache-2.0
// Turns H exponents into the taps of pqg_spm_dense. Each marks a table, which is then moved, four taps a cycle, into
// rows of LANES taps. That leaves the table empty for the next operand.
// Timing: an exponent a cycle, and N / 4 + 1 cycles after the last. taps_o follows row_i by an enabled cycle.
// Secrets: only the marking has a secret address. clear_i wipes the registers, and N cycles of wipe_i the RAMs.
module pqg_spm_taps #(
  parameter  int N      = 512,
  parameter  int H      = 256,
  parameter  int LANES  = 128,
  localparam int IndexW = $clog2(N),
  localparam int RowW   = $clog2(N / LANES)
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic                  wipe_i,
  input  logic                  put_i,
  input  logic [IndexW-1:0]     position_i,
  output logic                  ready_o,
  output logic                  whole_o,     // no operand is partly loaded
  output logic                  repeated_o,  // an exponent came twice with one sign; holds until clear_i
  input  logic                  read_i,
  input  logic [RowW-1:0]       row_i,
  output logic [LANES-1:0][1:0] taps_o       // bit 0: add; bit 1: subtract
);
  localparam int AddrW  = IndexW - 2;
  localparam int CountW = pqg_size_pkg::max($clog2(H), AddrW);

  logic [CountW-1:0] count_q;  // exponents taken, or words moved
  logic [AddrW-1:0]  addr_q;
  logic [RowW-1:0]   row_q;
  logic [2:0]        place_q;  // in the word: the exponent's low bits, and the sign
  logic [7:0]        word;
  logic              negative_q, emptying_q, moves, marking_q, moving_q, ends;

  assign moves   = emptying_q || wipe_i;
  assign ready_o = !moves && !moving_q;
  assign whole_o = ready_o && count_q == '0;
  assign ends    = moves ? &count_q[AddrW-1:0] : put_i && count_q == CountW'(H - 1);

  always_ff @(posedge clk_i) begin
    if (clear_i || ends) begin
      count_q    <= '0;
      negative_q <= 1'b0;
      emptying_q <= !clear_i && !moves;
    end else if (moves || put_i) begin
      count_q <= count_q + 1'b1;
      if (count_q == CountW'(H / 2 - 1)) negative_q <= 1'b1;
    end

    if (clear_i) begin
      addr_q     <= '0;
      row_q      <= '0;
      place_q    <= '0;
      marking_q  <= 1'b0;
      moving_q   <= 1'b0;
      repeated_o <= 1'b0;
    end else begin
      if (moves || put_i) addr_q <= moves ? count_q[AddrW-1:0] : position_i[IndexW-1:2];
      if (moves || read_i) row_q <= moves ? count_q[AddrW-1-:RowW] : row_i;
      if (put_i) place_q <= {position_i[1:0], negative_q};
      marking_q <= put_i;
      moving_q  <= moves;
      if (marking_q && word[place_q]) repeated_o <= 1'b1;
    end
  end

  pqg_ram #(.WIDTH(8), .DEPTH(N / 4), .STYLE("distributed"), .LATENCY(0), .SLICES(8)) u_table (
    .clk_i, .clear_i, .we_i({8{moving_q}} | 8'(marking_q) << place_q), .waddr_i(addr_q), .wdata_i({8{marking_q}}),
    .re_i(marking_q || moving_q), .raddr_i(addr_q), .rdata_o(word)
  );

  // A row is filled by shifting, so that its taps need no write enables of their own.
  pqg_ram #(.WIDTH(2 * LANES), .DEPTH(N / LANES), .STYLE("distributed"), .LATENCY(0)) u_rows (
    .clk_i, .clear_i, .we_i(moving_q), .waddr_i(row_q), .wdata_i({word, taps_o[LANES-1:4]}),
    .re_i(read_i), .raddr_i(row_q), .rdata_o(taps_o)
  );
endmodule
