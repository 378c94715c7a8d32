// SPDX-License-Identifier: Apache-2.0
// Takes the packets. A public key, or one level of a signature, goes to the store beat by beat, and its length is
// checked. Where a level ends in the middle of a beat, that beat stays in the shell and is stored again with the next.
// After the last level it offers the message as words, the last of which holds the padding's first byte.
// Timing: a beat or a word a cycle. types_i may settle after open_i has risen, since no level is under 90 beats.
module pqg_lms_intake #(
  parameter logic [7:0] PADDING = 8'h80
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic                  loads_i,
  input  logic                  odd_level_i,
  input  logic                  is_last_level_i,
  input  pqg_lms_pkg::types_t   types_i,
  input  logic                  open_i,  // until done_o
  output logic                  done_o,
  output logic                  bad_length_o,
  output logic                  long_key_o,  // n = 32, by the length of the last public key
  output pqg_lms_pkg::address_t lower_key_at_o,

  input  pqg_pkg::beat_t        beat_i,
  input  logic                  beat_valid_i,
  output logic                  beat_ready_o,

  output logic                  write_o,
  output logic [10:0]           write_at_o,  // in beats

  output pqg_lms_pkg::input_t   message_o,
  output logic                  message_valid_o,
  input  logic                  message_ready_i
);
  typedef pqg_lms_pkg::address_t address_t;

  localparam int ShortKeyEnd = (pqg_lms_pkg::RootAt + pqg_lms_pkg::ShortNode) / 2;  // the beat of its last word
  localparam int LongKeyEnd  = (pqg_lms_pkg::RootAt + pqg_lms_pkg::LongNode) / 2;

  // ---- Keys and signatures

  address_t    signature_words[2**$bits(types_i)], signature_words_q, key_words_q, level_end_q;
  logic [10:0] before_final_q;
  logic [3:0]  final_bytes;
  logic        at_final_q, in_message_q, storing, ends_signature, key_may_end;
  logic        reject_key_length, reject_short_signature, reject_long_signature;

  for (genvar i = 0; i < 2 ** $bits(types_i); i++) begin : gen_signature_words
    localparam pqg_lms_pkg::types_t Types = $bits(types_i)'(i);
    localparam int H = pqg_size_pkg::min(pqg_lms_pkg::HeightStep * (int'(Types.height) + 1), pqg_lms_pkg::TallestTree);
    assign signature_words[i] = address_t'(pqg_lms_pkg::signature_words(Types.long_nodes, int'(Types.log_w), H));
  end

  assign storing        = open_i && !done_o && !clear_i;
  assign write_o        = storing && beat_valid_i;
  assign ends_signature = at_final_q && is_last_level_i;
  assign final_bytes    = odd_level_i ? 4'd4 : 4'd8;
  assign key_may_end    = write_at_o[2:0] inside {3'(ShortKeyEnd), 3'(LongKeyEnd)};

  assign reject_key_length      = beat_i.last ? !key_may_end || beat_i.bytes != 4'd4 : at_final_q;
  assign reject_short_signature = beat_i.last && (!ends_signature || beat_i.bytes < final_bytes);
  assign reject_long_signature  = ends_signature && (!beat_i.last || beat_i.bytes > final_bytes);

  always_ff @(posedge clk_i) begin
    signature_words_q <= signature_words[types_i];
    lower_key_at_o    <= signature_words_q + (odd_level_i ? address_t'(2) : address_t'(1));
    key_words_q       <= is_last_level_i ? '0 : address_t'(pqg_lms_pkg::lower_key_words(types_i.long_nodes));
    level_end_q       <= lower_key_at_o + key_words_q;
    before_final_q    <= 11'((level_end_q - address_t'(3)) >> 1);

    if (!open_i) begin
      write_at_o <= loads_i ? 11'(pqg_lms_pkg::KeysAt / 2) : 11'(odd_level_i);
      at_final_q <= 1'b0;
      done_o     <= 1'b0;
    end else if (write_o) begin
      write_at_o <= write_at_o + 1'b1;
      at_final_q <= loads_i ? write_at_o[2:0] == 3'(LongKeyEnd - 1) : write_at_o == before_final_q;
      done_o     <= at_final_q || beat_i.last;
    end

    if (write_o && loads_i) long_key_o <= at_final_q;
    bad_length_o <= write_o && (loads_i ? reject_key_length : reject_short_signature || reject_long_signature);
    in_message_q <= !clear_i && (in_message_q || (done_o && is_last_level_i && !loads_i));
  end

  // ---- The message. If its last beat is full, the padding has a word of its own.

  pqg_lms_pkg::word_t half;
  logic               upper_half_q, padding_is_due_q, has_room, is_partial;

  assign has_room     = in_message_q && (!message_valid_o || message_ready_i);
  assign half         = upper_half_q ? beat_i.data[63:32] : beat_i.data[31:0];
  assign is_partial   = !beat_i.bytes[3] && (upper_half_q || !beat_i.bytes[2]);
  assign beat_ready_o = storing ? !(at_final_q && odd_level_i && !is_last_level_i) : has_room && upper_half_q;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      message_valid_o  <= 1'b0;
      upper_half_q     <= 1'b0;
      padding_is_due_q <= 1'b0;
    end else if (has_room) begin
      message_valid_o <= beat_valid_i || padding_is_due_q;
      if (beat_valid_i) upper_half_q <= !upper_half_q;
      if (beat_valid_i && upper_half_q && beat_i.last) padding_is_due_q <= 1'b1;
    end

    // The shell's beat is all zeros once the packet has ended. Nobody reads what follows the first last word.
    if (has_room) begin
      message_o <= '{data: half | (is_partial ? 32'(PADDING) << {beat_i.bytes[1:0], 3'd0} : '0), last: is_partial,
                     bytes: beat_i.bytes[1:0], is_step: 1'b0};
    end
  end

  logic unused_bad;
  assign unused_bad = beat_i.bad;
endmodule
