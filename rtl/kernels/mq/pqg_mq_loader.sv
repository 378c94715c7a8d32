// SPDX-License-Identifier: Apache-2.0
// Cuts a key's official bytes into entries, and works out the line and lane of each; see pqg_mq_pkg.
// The parent describes the sections, one for each value of section_index_o.
// Timing: one word a cycle, with a pause between sections and after entries shorter than a word.
// Stalls: word_ready_o comes from registers alone. Bytes after the last section are dropped.
// Secrets: clear_i wipes in one cycle, and starts over.
module pqg_mq_loader #(
  parameter  int ENTRY_BYTES = 8,
  parameter  int GRAIN       = 1,  // bytes; divides 8 and the length of every part
  parameter  int LANES       = 4,
  parameter  int GROUPS      = 1,  // lines in a row of a Matrix
  parameter  int VARIABLES   = 8,  // bounds every row and spread index
  localparam int LaneW       = pqg_size_pkg::index_bits(LANES)
) (
  input  logic                     clk_i,
  input  logic                     clear_i,
  output logic [3:0]               section_index_o,
  input  pqg_mq_pkg::section_t     section_i,
  input  logic [63:0]              word_i,
  input  logic                     word_valid_i,
  output logic                     word_ready_o,
  output logic [8*ENTRY_BYTES-1:0] entry_o,
  output pqg_mq_pkg::line_t        line_o,
  output logic [LaneW-1:0]         lane_o,
  output logic                     is_extra_o,
  output logic                     entry_valid_o,
  output logic                     done_o
);
  localparam int WordGrains  = 8 / GRAIN;
  localparam int EntryGrains = ENTRY_BYTES / GRAIN;
  localparam int FillW       = $clog2(EntryGrains + 2 * WordGrains);
  localparam int SpareW      = pqg_size_pkg::index_bits(WordGrains);
  localparam int HeldW       = 8 * (ENTRY_BYTES + 8 - GRAIN);
  localparam int IndexW      = pqg_size_pkg::index_bits(VARIABLES);

  typedef logic [IndexW-1:0] index_t;

  pqg_mq_pkg::section_t section_q;
  pqg_mq_pkg::line_t    origin_q;
  pqg_mq_pkg::index_t   part_q;
  index_t               outer_q, inner_q, row, spread;
  logic                 open_q, last_part, last_inner, last_entry, by_row, taken;

  assign last_part  = part_q == section_q.last_part;
  assign last_inner = inner_q == (section_q.order == pqg_mq_pkg::ByRowToDiagonal ? outer_q
                                                                                 : index_t'(section_q.inner_last));
  assign last_entry = last_part && last_inner && outer_q == index_t'(section_q.outer_last);
  assign done_o     = section_q.shape == pqg_mq_pkg::EndOfKey;
  assign is_extra_o = section_q.shape == pqg_mq_pkg::Extra;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      section_index_o <= '0;
      section_q       <= '0;
      open_q          <= 1'b0;
      origin_q        <= '0;
      part_q          <= '0;
      outer_q         <= '0;
      inner_q         <= '0;
    end else if (!open_q) begin
      section_q <= section_i;
      open_q    <= 1'b1;
      origin_q  <= section_i.base;
      outer_q   <= index_t'(section_i.outer_first);
      inner_q   <= index_t'(section_i.inner_first);
    end else if (entry_valid_o) begin
      part_q   <= last_part ? '0 : part_q + 1'b1;
      origin_q <= last_part ? section_q.base : origin_q + section_q.stride;
      if (last_entry) begin
        section_index_o <= section_index_o + 1'b1;
        open_q          <= 1'b0;
      end else if (last_part && last_inner) begin
        outer_q <= outer_q + 1'b1;
        inner_q <= section_q.order == pqg_mq_pkg::BySpreadFromDiagonal ? outer_q + 1'b1
                                                                       : index_t'(section_q.inner_first);
      end else if (last_part) begin
        inner_q <= inner_q + 1'b1;
      end
    end
  end

  // ---- Placing. Small tables stand for the divisions.

  pqg_mq_pkg::line_t [2**IndexW-1:0]  triangle_start, matrix_start, chunk_of;
  logic [2**IndexW-1:0][LaneW-1:0]    lane_of;
  logic                               unused_section;

  for (genvar i = 0; i < 2 ** IndexW; i++) begin : gen_tables
    localparam int TriangleStart = pqg_mq_pkg::triangle_lines(i, LANES);
    assign triangle_start[i] = 16'(TriangleStart);
    assign matrix_start[i]   = 16'(i * GROUPS);
    assign chunk_of[i]       = 16'(i / LANES);
    assign lane_of[i]        = LaneW'(i % LANES);
  end

  assign by_row         = section_q.order == pqg_mq_pkg::ByRow || section_q.order == pqg_mq_pkg::ByRowToDiagonal;
  assign row            = by_row ? outer_q : inner_q;
  assign spread         = by_row ? inner_q : outer_q;
  assign lane_o         = lane_of[spread];
  assign line_o         = origin_q + chunk_of[spread]
                          + (section_q.shape == pqg_mq_pkg::Triangle ? triangle_start[row] : matrix_start[row]);
  assign unused_section = ^section_q;

  // ---- Cutting. An entry is complete with less than a word to spare, and is read from the top down.
  // That needs a shifter of one word's range, where pqg_unpacker's would span the entry.

  logic [HeldW-1:0] held_q, window;
  logic [FillW-1:0] fill_q, wanted, spare;

  assign wanted        = last_part ? FillW'(section_q.last_part_bytes >> $clog2(GRAIN)) : FillW'(EntryGrains);
  assign spare         = fill_q - wanted;
  assign entry_valid_o = open_q && !done_o && fill_q >= wanted;
  assign word_ready_o  = open_q && (!entry_valid_o || (section_q.last_part_bytes >= 9'd8 && !last_entry));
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
