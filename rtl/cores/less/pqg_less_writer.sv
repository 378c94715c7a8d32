// SPDX-License-Identifier: Apache-2.0
// Packs a public key or a signature from pieces and whole words, which never come at the same time.
// align_i pads with zeros to a byte, and with flush_i also ends the packet; hold them until ready_o.
// Timing: a piece a cycle. A word takes four, which keeps the shifter narrow.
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

  logic [PIECE_W-1:0] data_q;
  logic [CountW-1:0]  count_q;
  logic [6:0]         out_count;
  logic [2:0]         missing_q;  // bits to the next byte boundary
  logic [1:0]         quarter_q;
  logic               last_q, valid_q, drops_q, packer_ready, packed_valid, unused_last, unused_upper_bits;

  assign ready_o           = !valid_q || packer_ready;
  assign word_ready_o      = ready_o && quarter_q == 2'd3;
  assign empty_o           = !valid_q && !packed_valid;
  assign out_valid_o       = packed_valid && out_count != '0;  // a packet of whole words leaves nothing to flush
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

  always_ff @(posedge clk_i) drops_q <= !clear_i && packed_valid && out_count == '0;

  pqg_packer #(.IN(PIECE_W), .OUT(64)) u_words (
    .clk_i, .clear_i, .in_data_i(data_q), .in_count_i(count_q), .in_last_i(last_q), .in_valid_i(valid_q),
    .in_ready_o(packer_ready), .out_data_o, .out_count_o(out_count), .out_last_o(unused_last),
    .out_valid_o(packed_valid), .out_ready_i(out_ready_i || drops_q)
  );
endmodule
