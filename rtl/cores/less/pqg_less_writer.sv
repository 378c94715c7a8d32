// SPDX-License-Identifier: Apache-2.0
// Packs a public key or a signature from pieces and whole words, which never come at the same time.
// align_i pads with zeros to a byte, and with flush_i also ends the packet; hold them until ready_o.
// Timing: a piece a cycle. A word takes four, and the output is packed in slices no wider than a piece needs, which
//         both keep the shifter narrow.
module pqg_less_writer #(
  parameter int PIECE_W = 28  // the longest piece, at least 16
) (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  pqg_less_pkg::piece_t piece_i,
  input  logic [63:0]          word_i,
  input  logic                 word_valid_i,
  output logic                 word_ready_o,
  input  logic                 align_i,
  input  logic                 flush_i,
  output logic                 ready_o,
  output logic                 empty_o,  // every whole word has gone out
  output logic [63:0]          out_data_o,
  output logic                 out_valid_o,
  input  logic                 out_ready_i
);
  localparam int CountW = $clog2(PIECE_W + 1);
  localparam int SliceW = 1 << $clog2(PIECE_W), Slices = 64 / SliceW;

  logic [PIECE_W-1:0]      data_q;
  logic [CountW-1:0]       count_q;
  logic [SliceW-1:0]       slice;
  logic [$clog2(SliceW):0] slice_bits;
  logic [2:0]              missing_q;  // bits to the next byte boundary
  logic [1:0]              quarter_q, slices_q;
  logic                    last_q, valid_q, packer_ready, slice_valid, slice_last, has_room, word_ends;
  logic                    unused_upper_bits;

  assign ready_o           = !valid_q || packer_ready;
  assign word_ready_o      = ready_o && quarter_q == 2'd3;
  assign empty_o           = !valid_q && !slice_valid && !out_valid_o;
  assign has_room          = !out_valid_o || out_ready_i;
  assign word_ends         = slice_last || Slices == 1 || slices_q == 2'(Slices - 1);
  assign unused_upper_bits = ^{piece_i.bits, piece_i.data};

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {data_q, count_q, missing_q, quarter_q, last_q, valid_q} <= '0;
    end else if (ready_o) begin
      valid_q <= piece_i.valid || word_valid_i || align_i;
      last_q  <= flush_i;
      data_q  <= piece_i.valid ? PIECE_W'(piece_i.data) : word_valid_i ? PIECE_W'(word_i[16*quarter_q+:16]) : '0;
      count_q <= piece_i.valid ? CountW'(piece_i.bits) : word_valid_i ? CountW'(16) : CountW'(missing_q);
      if (word_valid_i) quarter_q <= quarter_q + 2'd1;
      if (piece_i.valid) missing_q <= missing_q - piece_i.bits[2:0];
      else if (align_i) missing_q <= '0;
    end
  end

  pqg_packer #(.IN(PIECE_W), .OUT(SliceW)) u_slices (
    .clk_i, .clear_i, .in_data_i(data_q), .in_count_i(count_q), .in_last_i(last_q), .in_valid_i(valid_q),
    .in_ready_o(packer_ready), .out_data_o(slice), .out_count_o(slice_bits), .out_last_o(slice_last),
    .out_valid_o(slice_valid), .out_ready_i(has_room)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {slices_q, out_valid_o} <= '0;
    end else if (has_room) begin
      if (slice_valid) slices_q <= word_ends ? '0 : slices_q + 2'd1;
      // A packet of whole words leaves nothing to flush.
      out_valid_o <= slice_valid && word_ends && (slices_q != '0 || slice_bits != '0);
    end

    for (int s = 0; s < Slices; s++) begin
      if (clear_i || (s > 0 && has_room && slices_q == '0)) out_data_o[s*SliceW+:SliceW] <= '0;
      else if (has_room && slices_q == 2'(s)) out_data_o[s*SliceW+:SliceW] <= slice;
    end
  end
endmodule
