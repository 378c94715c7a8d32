// The one long SHA-3 hash: every round's commitment, a byte for each entry, and then the message.
// Timing: four bytes of commitments or eight of the message a cycle, and at best 25 cycles a block.
module pqg_less_digest #(
  parameter int K          = 26,
  parameter int SEED_WORDS = 2
) (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  pqg_less_pkg::piece_t piece_i,  // four entries, or the end of a row
  output logic                 ready_o,  // for a piece, or for a beat when there is no piece
  input  pqg_pkg::beat_t       beat_i,
  input  logic                 beat_valid_i,
  output logic [63:0]          out_data_o,
  output logic                 out_valid_o,
  input  logic                 out_ready_i
);
  logic [63:0] entries, word;
  logic [3:0]  bytes;
  logic        last, valid, ready, unused_bad;

  assign unused_bad = beat_i.bad;  // a message has any length

  always_comb begin
    entries = '0;
    for (int i = 0; i < 4; i++) entries[8*i+:7] = piece_i.data[7*i+:7];
  end

  pqg_packer #(.GRAIN(8), .IN(8), .OUT(8)) u_words (
    .clk_i, .clear_i, .in_data_i(piece_i.valid ? entries : beat_i.data),
    .in_count_i(!piece_i.valid ? beat_i.bytes : piece_i.bits == 5'd28 ? 4'd4 : 4'(K % 4)),
    .in_last_i(!piece_i.valid && beat_i.last), .in_valid_i(piece_i.valid || beat_valid_i), .in_ready_o(ready_o),
    .out_data_o(word), .out_count_o(bytes), .out_last_o(last), .out_valid_o(valid), .out_ready_i(ready)
  );
  pqg_sponge #(.RATE(25 - 4 * SEED_WORDS), .SUFFIX(8'h06), .BUFFERED(1'b1)) u_hash (
    .clk_i, .clear_i, .save_i(1'b0), .restore_i(1'b0), .in_data_i(word), .in_bytes_i(bytes), .in_last_i(last),
    .in_valid_i(valid), .in_ready_o(ready), .out_data_o, .out_valid_o, .out_ready_i
  );
endmodule
