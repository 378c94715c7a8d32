// SPDX-License-Identifier: Apache-2.0
// Joins pieces of varying length into words, first piece in the lowest bits. Lengths count grains of
// GRAIN bits: 1 to pack bit fields, 8 to join byte strings. After a piece marked last, the rest is sent
// in a word marked last, padded with zeros; that word is empty if the piece was and nothing was left.
// Timing: one piece and one word a cycle, latency 1.
// Stalls: out_ready_i reaches in_ready_o combinationally.
// Secrets: a word leaves no trace once taken; clear_i wipes in one cycle.
module pqg_packer #(
  parameter  int GRAIN     = 1,
  parameter  int IN        = 8,   // grains in the longest piece
  parameter  int OUT       = 64,  // grains in a word
  localparam int InCountW  = $clog2(IN + 1),
  localparam int OutCountW = $clog2(OUT + 1)
) (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  logic [GRAIN*IN-1:0]  in_data_i,  // zero beyond in_count_i
  input  logic [InCountW-1:0]  in_count_i,
  input  logic                 in_last_i,
  input  logic                 in_valid_i,
  output logic                 in_ready_o,
  output logic [GRAIN*OUT-1:0] out_data_o,
  output logic [OutCountW-1:0] out_count_o,
  output logic                 out_last_o,
  output logic                 out_valid_o,
  input  logic                 out_ready_i
);
  localparam int Room    = IN + OUT;
  localparam int FillW   = $clog2(Room + 1);
  localparam int OffsetW = pqg_size_pkg::index_bits(OUT);

  logic [GRAIN*Room-1:0] held_q, kept, placed;
  logic [FillW-1:0]      fill_q, rest;
  logic                  ending_q, whole, offers, push, pop;

  assign whole       = fill_q >= FillW'(OUT);
  assign rest        = whole ? fill_q - FillW'(OUT) : fill_q;
  assign out_data_o  = held_q[GRAIN*OUT-1:0];
  assign out_count_o = whole ? OutCountW'(OUT) : OutCountW'(fill_q);
  assign out_last_o  = ending_q && fill_q <= FillW'(OUT);
  assign out_valid_o = whole || ending_q;
  assign in_ready_o  = !ending_q && (!whole || (out_ready_i && (IN <= OUT || rest < FillW'(OUT))));
  assign offers      = IN <= OUT ? in_valid_i && !ending_q : push;  // the same as push whenever anything moves
  assign push        = in_valid_i && in_ready_o;
  assign pop         = out_valid_o && out_ready_i;
  assign kept        = out_valid_o ? held_q >> (GRAIN * OUT) : held_q;

  // One stage for each bit of the offset, so that a GRAIN of 7 needs no multiplier.
  always_comb begin
    placed = offers ? (GRAIN * Room)'(in_data_i) : '0;
    for (int b = 0; b < OffsetW; b++) if (rest[b]) placed = placed << (GRAIN << b);
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || (pop && out_last_o)) begin
      held_q   <= '0;
      fill_q   <= '0;
      ending_q <= 1'b0;
    end else if (push || pop) begin
      held_q <= kept | placed;
      fill_q <= push ? rest + FillW'(in_count_i) : rest;
      if (push) ending_q <= in_last_i;
    end
  end
endmodule
