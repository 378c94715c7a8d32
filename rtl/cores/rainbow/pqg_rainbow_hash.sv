// SPDX-License-Identifier: Apache-2.0
// Rainbow's target: with d = SHA-256(message) and h = SHA-256(d || salt), the first BYTES of h || SHA-256(h).
// It starts on the message as soon as clear_i falls, and hashes d again for each new salt.
// Timing: 68 cycles for each hash, and 65 for each further block of the message.
// Stalls: message_ready_o comes from registers alone. salt_valid_i may fall only while target_valid_o is high.
// Secrets: clear_i wipes in one cycle.
module pqg_rainbow_hash #(
  parameter int BYTES = 32  // at most 64
) (
  input  logic               clk_i,
  input  logic               clear_i,
  input  pqg_pkg::beat_t     message_i,
  input  logic               message_valid_i,
  output logic               message_ready_o,
  input  logic [127:0]       salt_i,
  input  logic               salt_valid_i,
  output logic [8*BYTES-1:0] target_o,
  output logic               target_valid_o
);
  localparam bit Extended = BYTES > 32;

  typedef enum logic [1:0] {StMessage, StSalted, StExtension, StDone} state_e;

  state_e           state_q, state_d;
  logic [2:0]       word_q;
  logic [255:0]     digest, message_digest_q, first_q, second_q;
  logic [7:0][63:0] words;
  logic             in_message, in_extension, valid, ready, digest_valid, unused_bits;

  assign in_message      = state_q == StMessage;
  assign in_extension    = Extended && state_q == StExtension;
  assign words           = {128'd0, salt_i, in_extension ? first_q : message_digest_q};
  assign valid           = in_message ? message_valid_i : !word_q[2] || salt_valid_i;
  assign message_ready_o = in_message && ready;
  assign target_o        = (8 * BYTES)'({second_q, first_q});
  assign target_valid_o  = state_q == StDone;
  assign unused_bits     = ^{message_i.bad, second_q};

  pqg_sha256 u_sha256 (
    .clk_i, .clear_i(clear_i || digest_valid || target_valid_o),
    .in_data_i (in_message ? message_i.data : words[word_q]),
    .in_bytes_i(in_message ? message_i.bytes : 4'd8),
    .in_last_i (in_message ? message_i.last : word_q == (in_extension ? 3'd3 : 3'd5)),
    .in_valid_i(valid), .in_ready_o(ready), .digest_o(digest), .digest_valid_o(digest_valid)
  );

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      StMessage:   if (digest_valid) state_d = StSalted;
      StSalted:    if (digest_valid) state_d = Extended ? StExtension : StDone;
      StExtension: if (digest_valid) state_d = StDone;
      StDone:      if (!salt_valid_i) state_d = StSalted;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q          <= StMessage;
      word_q           <= '0;
      message_digest_q <= '0;
      first_q          <= '0;
      second_q         <= '0;
    end else begin
      state_q <= state_d;
      if (digest_valid) begin
        word_q <= '0;
        if (in_message) message_digest_q <= digest;
        else if (in_extension) second_q <= digest;
        else first_q <= digest;
      end else if (valid && ready && !in_message) begin
        word_q <= word_q + 1'b1;
      end
    end
  end
endmodule
