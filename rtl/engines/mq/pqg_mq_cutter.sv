// SPDX-License-Identifier: Apache-2.0
// Cuts a key's official bytes into entries of the lengths that pqg_mq_placer gives. An entry is shifted in from the
// top, in pieces of a word, of which the first may be shorter. So only one word is ever aligned, not the whole entry.
// Timing: a piece a cycle. entry_o has the entry for one cycle, the second after done_o.
// Stalls: word_ready_o comes from registers alone. Bytes after the last entry are dropped.
// Secrets: clear_i wipes in one cycle.
module pqg_mq_cutter #(
  parameter int ENTRY_BYTES = 8,
  parameter int GRAIN       = 1   // bytes; divides 8 and the length of every entry
) (
  input  logic                     clk_i,
  input  logic                     clear_i,
  input  pqg_mq_pkg::cut_t         cut_i,
  output logic                     done_o,  // with cut_i
  input  logic [63:0]              word_i,
  input  logic                     word_valid_i,
  output logic                     word_ready_o,
  output logic [8*ENTRY_BYTES-1:0] entry_o
);
  localparam bit Aligned = GRAIN == 8;
  localparam int SpareW  = pqg_size_pkg::index_bits(8 / GRAIN);
  localparam int PieceW  = pqg_size_pkg::index_bits(pqg_size_pkg::ceil_div(ENTRY_BYTES, 8));
  localparam int WindowW = 128 - 8 * GRAIN;

  logic [WindowW-1:0] window_q, shifted;
  logic [SpareW-1:0]  spare_q, head_end;  // in grains: the newest word's unused ones, and the first piece's last
  logic [PieceW-1:0]  piece_q;
  logic               first_q, stepped_q, unaided_q, needs_word, steps, last_piece;

  assign head_end     = SpareW'(cut_i.last_byte >> $clog2(GRAIN));
  assign last_piece   = piece_q == PieceW'(cut_i.last_byte >> 3);
  assign needs_word   = Aligned || !first_q || head_end >= spare_q;
  assign word_ready_o = cut_i.key_ends || (cut_i.valid && needs_word);
  assign steps        = cut_i.valid && (word_valid_i || unaided_q);
  assign done_o       = steps && last_piece;

  always_comb begin
    shifted = window_q;
    for (int b = SpareW - 1; b >= 0; b--) if (!Aligned && spare_q[b]) shifted = shifted << (8 * GRAIN << b);
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {window_q, spare_q, piece_q, stepped_q, unaided_q, entry_o} <= '0;
      first_q <= 1'b1;
    end else begin
      stepped_q <= steps;
      unaided_q <= cut_i.valid && !needs_word && !steps;  // a cycle late, to keep the comparison out of done_o
      if (steps) begin
        first_q <= last_piece;
        piece_q <= last_piece ? '0 : piece_q + 1'b1;
        if (first_q) spare_q <= spare_q - head_end - 1'b1;
        if (needs_word) window_q <= WindowW'({word_i, window_q} >> 64);
      end
      if (stepped_q) entry_o <= $bits(entry_o)'({shifted[WindowW-1-:64], entry_o} >> 64);
    end
  end
endmodule
