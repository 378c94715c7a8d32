// SPDX-License-Identifier: Apache-2.0
// UOV's two hashes: the vinegar from SHAKE256(message || salt || seed || ctr), when signing, and then the target from
// SHAKE256(message || salt). The message streams once. The sponge is saved before the message's last word, which is
// kept here and sent again, so that the salt can follow it at any byte.
// Timing: it starts on the message as soon as clear_i falls. Each hash takes about 45 cycles and one for each word
//         of its output.
// Stalls: vinegar words do not wait.
// Secrets: clear_i wipes in two cycles.
module pqg_uov_hash #(
  parameter int VINEGAR_BYTES = 8,
  parameter int TARGET_BYTES  = 8
) (
  input  logic                      clk_i,
  input  logic                      clear_i,
  input  logic                      signing_i,
  input  pqg_pkg::beat_t            message_i,
  input  logic                      message_valid_i,
  output logic                      message_ready_o,
  input  logic [127:0]              salt_i,
  input  logic                      salt_valid_i,
  input  logic [255:0]              seed_i,
  input  logic                      retry_i,  // while target_valid_o: both hashes again, with the next ctr
  output logic [7:0]                ctr_o,
  output logic [63:0]               vinegar_o,
  output logic                      vinegar_last_o,
  output logic                      vinegar_valid_o,
  output logic [8*TARGET_BYTES-1:0] target_o,
  output logic                      target_valid_o
);
  localparam int VinegarWords = pqg_size_pkg::ceil_div(VINEGAR_BYTES, 8);
  localparam int TargetWords  = pqg_size_pkg::ceil_div(TARGET_BYTES, 8);

  // What follows the saved point, piece by piece. The target's hash skips from the salt to the suffix.
  localparam int AtTail   = 0;
  localparam int AtSalt   = AtTail + 1;
  localparam int AtSeed   = AtSalt + $bits(salt_i) / 64;
  localparam int AtCtr    = AtSeed + $bits(seed_i) / 64;
  localparam int AtSuffix = AtCtr + 1;
  localparam int WordW    = $clog2(pqg_size_pkg::max(pqg_size_pkg::max(VinegarWords, TargetWords), AtSuffix + 1));

  localparam pqg_xof_pkg::request_t Request = '{rate: pqg_xof_pkg::Shake256, blocks: pqg_xof_pkg::Endless};

  typedef enum logic [2:0] {StMessage, StSave, StEnding, StSqueeze, StRestore, StDone} state_e;

  state_e                    state_q, state_d;
  logic [WordW-1:0]          word_q, word_d;
  logic                      for_vinegar_q, for_vinegar_d, message_ends;
  logic [63:0]               tail_q, piece_q, joined, squeezed;
  logic [3:0]                tail_bytes_q, piece_bytes_q;
  logic [AtCtr:0][63:0]      following;  // each piece
  logic [64*TargetWords-1:0] target_q;
  logic                      in_message, piece_last_q, piece_valid, piece_ready, suffix_follows;
  logic                      joined_last, joined_valid, joined_ready, saves, save_q, restore_q;
  logic                      squeezed_valid, squeezed_last, unused_bits;

  assign in_message      = state_q == StMessage;
  assign following       = {64'(pqg_xof_pkg::ShakeSuffix), 64'(ctr_o), seed_i, salt_i};
  assign suffix_follows  = word_q == (for_vinegar_q ? WordW'(AtCtr) : WordW'(AtSeed - 1));
  assign piece_valid     = in_message ? message_valid_i && !message_i.last : state_q == StEnding && salt_valid_i;
  assign message_ready_o = in_message && piece_ready;
  assign message_ends    = message_valid_i && message_ready_o && message_i.last;
  assign saves           = state_q == StSave && !joined_valid && joined_ready;
  assign squeezed_last   = word_q == (for_vinegar_q ? WordW'(VinegarWords - 1) : WordW'(TargetWords - 1));
  assign vinegar_o       = squeezed;
  assign vinegar_last_o  = squeezed_last;
  assign vinegar_valid_o = state_q == StSqueeze && squeezed_valid && for_vinegar_q;
  assign target_o        = target_q[8*TARGET_BYTES-1:0];
  assign target_valid_o  = state_q == StDone;
  assign unused_bits     = message_i.bad;

  // Each piece of the ending is chosen as the one before it leaves, which keeps that choice out of the joiner's path.
  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {piece_q, piece_bytes_q, piece_last_q} <= '0;
    end else if (state_q != StEnding) begin
      {piece_q, piece_bytes_q, piece_last_q} <= {tail_q, tail_bytes_q, 1'b0};
    end else if (salt_valid_i && piece_ready) begin
      piece_q       <= suffix_follows ? following[AtCtr] : following[word_q[$clog2(AtSuffix)-1:0]];
      piece_bytes_q <= word_q == WordW'(AtCtr - 1) ? 4'd1 : 4'd8;
      piece_last_q  <= suffix_follows;
    end
  end

  pqg_joiner u_joiner (
    .clk_i, .clear_i, .in_data_i(in_message ? message_i.data : piece_q), .in_bytes_i(in_message ? 4'd8 : piece_bytes_q),
    .in_last_i(piece_last_q), .in_valid_i(piece_valid), .in_ready_o(piece_ready), .out_data_o(joined),
    .out_last_o(joined_last), .out_valid_o(joined_valid), .out_ready_i(joined_ready)
  );
  pqg_xof_snapshot u_xof (
    .clk_i, .clear_i, .save_i(save_q), .restore_i(restore_q),
    .in_data_i(joined), .in_last_i(joined_last), .in_request_i(Request), .in_valid_i(joined_valid),
    .in_ready_o(joined_ready), .out_data_o(squeezed), .out_valid_o(squeezed_valid), .out_ready_i(state_q == StSqueeze)
  );

  always_comb begin
    state_d       = state_q;
    word_d        = word_q;
    for_vinegar_d = for_vinegar_q;

    case (state_q)
      StMessage: begin
        if (message_ends) begin
          state_d       = StSave;
          for_vinegar_d = signing_i;
        end
      end
      StSave: if (saves) state_d = StEnding;
      StEnding: begin
        if (piece_valid && piece_ready) begin
          word_d = piece_last_q ? '0 : word_q + 1'b1;
          if (piece_last_q) state_d = StSqueeze;
        end
      end
      StSqueeze: begin
        if (squeezed_valid) word_d = squeezed_last ? '0 : word_q + 1'b1;
        if (squeezed_valid && squeezed_last) begin
          state_d       = for_vinegar_q ? StRestore : StDone;
          for_vinegar_d = 1'b0;
        end
      end
      StRestore: state_d = StEnding;
      StDone: begin
        if (retry_i) begin
          state_d       = StRestore;
          for_vinegar_d = 1'b1;
        end
      end
      default: state_d = StMessage;
    endcase
  end

  // These two reach the whole sponge. The joiner takes a cycle, so the sponge is still unchanged at save_q.
  always_ff @(posedge clk_i) begin
    save_q    <= saves || clear_i;
    restore_q <= state_d == StRestore && !clear_i;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q       <= StMessage;
      word_q        <= '0;
      for_vinegar_q <= 1'b0;
      ctr_o         <= '0;
      tail_q        <= '0;
      tail_bytes_q  <= '0;
      target_q      <= '0;
    end else begin
      state_q       <= state_d;
      word_q        <= word_d;
      for_vinegar_q <= for_vinegar_d;
      if (retry_i) ctr_o <= ctr_o + 1'b1;
      if (message_ends) begin
        tail_q       <= message_i.data;
        tail_bytes_q <= message_i.bytes;
      end
      if (state_q == StSqueeze && squeezed_valid && !for_vinegar_q) begin
        target_q <= (64 * TargetWords)'({squeezed, target_q} >> 64);
      end
    end
  end
endmodule
