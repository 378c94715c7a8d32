// SPDX-License-Identifier: Apache-2.0
// Takes the place of pqg_rainbow_hash when the host hashes: the message packet is the target itself.
// Timing: a word a cycle, from when clear_i falls.
// Secrets: clear_i wipes in one cycle.
module pqg_rainbow_target #(
  parameter int BYTES = 32
) (
  input  logic               clk_i,
  input  logic               clear_i,
  input  pqg_pkg::beat_t     message_i,  // checked against BYTES
  input  logic               message_valid_i,
  output logic               message_ready_o,
  output logic [8*BYTES-1:0] target_o,
  output logic               target_valid_o,
  output logic               target_bad_o  // with target_valid_o
);
  localparam int Width = 64 * pqg_size_pkg::ceil_div(BYTES, 8);

  logic [Width-1:0] words_q;
  logic             unused_bits;

  assign message_ready_o = !target_valid_o;
  assign target_o        = words_q[8*BYTES-1:0];
  assign unused_bits     = ^{message_i.bytes, words_q};

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      words_q        <= '0;
      target_valid_o <= 1'b0;
      target_bad_o   <= 1'b0;
    end else if (message_valid_i && message_ready_o) begin
      words_q        <= Width'({message_i.data, words_q} >> 64);
      target_valid_o <= message_i.last || message_i.bad;
      target_bad_o   <= message_i.bad;
    end
  end
endmodule
