// Packs a public key or a signature from pieces and whole words, which never come at the same time.
// align_i pads with zeros to a byte, and with flush_i also ends the packet; hold them until ready_o.
module pqg_less_writer (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  pqg_less_pkg::piece_t piece_i,
  input  logic [63:0]          word_i,
  input  logic                 word_valid_i,
  input  logic                 align_i,
  input  logic                 flush_i,
  output logic                 ready_o,
  output logic                 empty_o,  // every whole word has gone out
  output logic [63:0]          out_data_o,
  output logic                 out_valid_o,
  input  logic                 out_ready_i
);
  logic [63:0] data_q;
  logic [6:0]  count_q, out_count;
  logic [2:0]  missing_q;  // bits to the next byte boundary
  logic        last_q, valid_q, packer_ready, packed_valid, unused_last;

  assign ready_o     = !valid_q || packer_ready;
  assign empty_o     = !valid_q && !packed_valid;
  assign out_valid_o = packed_valid && out_count != '0;  // a packet of whole words leaves nothing to flush

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {data_q, count_q, missing_q, last_q, valid_q} <= '0;
    end else if (ready_o) begin
      valid_q <= piece_i.valid || word_valid_i || align_i;
      last_q  <= flush_i;
      data_q  <= piece_i.valid ? 64'(piece_i.data) : word_valid_i ? word_i : '0;
      count_q <= piece_i.valid ? 7'(piece_i.bits) : word_valid_i ? 7'd64 : 7'(missing_q);
      if (piece_i.valid) missing_q <= missing_q - piece_i.bits[2:0];
      else if (align_i) missing_q <= '0;
    end
  end

  pqg_packer #(.IN(64), .OUT(64)) u_words (
    .clk_i, .clear_i, .in_data_i(data_q), .in_count_i(count_q), .in_last_i(last_q), .in_valid_i(valid_q),
    .in_ready_o(packer_ready), .out_data_o, .out_count_o(out_count), .out_last_o(unused_last),
    .out_valid_o(packed_valid), .out_ready_i(out_ready_i || out_count == '0)
  );
endmodule
