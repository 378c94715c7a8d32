// SPDX-License-Identifier: Apache-2.0
// Cuts a key's official bytes into entries of the lengths that pqg_mq_placer gives. An entry is complete with less than
// a word to spare, and is read from the top down. That needs a shifter of one word's range, where pqg_unpacker's would
// span the entry.
// Timing: one word a cycle, with a pause between sections and after entries shorter than a word.
// Stalls: word_ready_o comes from registers alone. Bytes after the last entry are dropped.
// Secrets: clear_i wipes in one cycle.
module pqg_mq_cutter #(
  parameter int ENTRY_BYTES = 8,
  parameter int GRAIN       = 1   // bytes; divides 8 and the length of every entry
) (
  input  logic                     clk_i,
  input  logic                     clear_i,
  input  pqg_mq_pkg::cut_t         cut_i,
  input  logic [63:0]              word_i,
  input  logic                     word_valid_i,
  output logic                     word_ready_o,
  output logic [8*ENTRY_BYTES-1:0] entry_o,
  output logic                     entry_valid_o
);
  localparam int WordGrains = 8 / GRAIN;
  localparam int FillW      = $clog2(ENTRY_BYTES / GRAIN + 2 * WordGrains);
  localparam int SpareW     = pqg_size_pkg::index_bits(WordGrains);
  localparam int HeldW      = 8 * (ENTRY_BYTES + 8 - GRAIN);

  logic [HeldW-1:0] held_q, window;
  logic [FillW-1:0] fill_q, wanted, spare;
  logic             taken;

  assign wanted        = FillW'(cut_i.bytes >> $clog2(GRAIN));
  assign spare         = fill_q - wanted;
  assign entry_valid_o = cut_i.valid && fill_q >= wanted;
  assign word_ready_o  = cut_i.key_ends || (cut_i.valid && (!entry_valid_o || cut_i.long_follows));
  assign taken         = word_valid_i && word_ready_o;
  assign entry_o       = window[HeldW-1-:8*ENTRY_BYTES];

  always_comb begin
    window = held_q;
    for (int b = SpareW - 1; b >= 0; b--) if (WordGrains > 1 && spare[b]) window = window << (8 * GRAIN << b);
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      held_q <= '0;
      fill_q <= '0;
    end else begin
      if (taken) held_q <= HeldW'({word_i, held_q} >> 64);
      fill_q <= (entry_valid_o ? spare : fill_q) + (taken ? FillW'(WordGrains) : '0);
    end
  end
endmodule
