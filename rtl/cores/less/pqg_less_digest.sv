// SPDX-License-Identifier: Apache-2.0
// The input of the one long SHA-3 hash: every round's commitment, a byte for each entry, and then the message.
// Timing: a piece of commitments a cycle. A beat of the message takes two, so that its ready comes from a register.
module pqg_less_digest #(
  parameter int K      = 26,
  parameter int GATHER = 4
) (
  input  logic                     clk_i,
  input  logic                     clear_i,
  input  pqg_less_pkg::piece_t     piece_i,  // GATHER entries, or the end of a row
  output logic                     ready_o,
  input  pqg_pkg::beat_t           beat_i,
  input  logic                     beat_valid_i,  // never with a piece
  output logic                     beat_ready_o,
  output pqg_less_pkg::hash_word_t word_o,
  input  logic                     word_ready_i
);
  logic [63:0] entries, data_q;
  logic [3:0]  count_q;
  logic        last_q, valid_q, packer_ready, unused_bad;

  assign ready_o      = !valid_q || packer_ready;
  assign beat_ready_o = !valid_q;
  assign unused_bad   = beat_i.bad;  // a message has any length

  always_comb for (int i = 0; i < 8; i++) entries[8*i+:8] = {1'b0, piece_i.data[7*i+:7]};

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {data_q, count_q, last_q, valid_q} <= '0;
    end else if (ready_o) begin
      data_q  <= piece_i.valid ? entries : beat_i.data;
      count_q <= !piece_i.valid ? beat_i.bytes : piece_i.bits == 6'(7 * GATHER) ? 4'(GATHER) : 4'(K % GATHER);
      last_q  <= !piece_i.valid && beat_i.last;
      valid_q <= piece_i.valid || (beat_valid_i && beat_ready_o);
    end
  end

  pqg_packer #(.GRAIN(8), .IN(8), .OUT(8)) u_words (
    .clk_i, .clear_i, .in_data_i(data_q), .in_count_i(count_q), .in_last_i(last_q), .in_valid_i(valid_q),
    .in_ready_o(packer_ready), .out_data_o(word_o.data), .out_count_o(word_o.bytes), .out_last_o(word_o.last),
    .out_valid_o(word_o.valid), .out_ready_i(word_ready_i)
  );
endmodule
