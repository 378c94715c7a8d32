// SPDX-License-Identifier: Apache-2.0
// The pipeline that carries out the sequencer's moves, in order.
//
//   read the store --> register its word --> choose the sources --> sink --> align for the hash
//
// A hash's body starts at byte 22, or at byte 23 in a step, so two fixed shifts align every input.
// Timing: a move a cycle. A result's first word is offered to the hash three cycles after result_done_i.
// Stalls: a move that waits for a result or for the message lets those before it go on. A move may rest at its sink.
module pqg_lms_mover #(
  parameter logic [7:0] PADDING = 8'h80
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic                  long_nodes_i,

  input  logic                  beat_write_i,  // while no move writes
  input  logic [10:0]           beat_at_i,
  input  logic [63:0]           beat_i,
  input  pqg_lms_pkg::input_t   message_i,
  input  logic                  message_valid_i,
  output logic                  message_ready_o,

  input  pqg_lms_pkg::move_t    move_i,
  input  pqg_lms_pkg::address_t source_i,
  input  pqg_lms_pkg::head_t    head_i,
  output logic                  advance_o,
  output pqg_lms_pkg::sink_e    sink_o,
  output pqg_lms_pkg::word_t    word_o,
  output logic [2:0]            target_o,

  output pqg_lms_pkg::input_t   hash_o,
  output logic                  hash_valid_o,
  input  logic                  hash_ready_i,
  input  pqg_lms_pkg::node_t    result_i,
  input  logic                  result_done_i  // result_i is new in the next cycle
);
  pqg_lms_pkg::move_t reading_q, choosing_q, arrived_q;
  pqg_lms_pkg::word_t stored;
  logic [2:0]         result_word_q;
  logic [1:0]         message_bytes_q, writes;
  logic               has_result_q, ends_message_q, flows, has_sources, takes_result, ends_result;

  assign flows           = !hash_valid_o || hash_ready_i;
  assign has_sources     = choosing_q.from.message ? message_valid_i : !choosing_q.from.result || has_result_q;
  assign advance_o       = flows && has_sources && (!choosing_q.from.message || message_i.last);
  assign message_ready_o = flows && choosing_q.from.message;
  assign takes_result    = flows && choosing_q.from.result && has_result_q;
  assign ends_result     = result_word_q == 3'(pqg_lms_pkg::node_words(long_nodes_i) - 1);
  assign sink_o          = arrived_q.sink;
  assign target_o        = arrived_q.target[2:0];
  assign writes          = {2{beat_write_i}} | (2'(arrived_q.writes && !clear_i) << arrived_q.target[0]);

  pqg_lms_store u_store (
    .clk_i, .write_i(writes), .write_at_i(arrived_q.writes ? arrived_q.target[11:1] : beat_at_i),
    .beat_i(arrived_q.writes ? {2{word_o}} : beat_i), .advance_i(advance_o), .read_i(move_i.from.store && !clear_i),
    .read_at_i(source_i), .word_o(stored)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      reading_q     <= '0;
      choosing_q    <= '0;
      arrived_q     <= '0;
      has_result_q  <= 1'b0;
      result_word_q <= '0;
    end else begin
      if (advance_o) {reading_q, choosing_q} <= {move_i, reading_q};
      if (flows) arrived_q <= choosing_q;
      if (flows && !has_sources) {arrived_q.sink, arrived_q.writes} <= {pqg_lms_pkg::ToNothing, 1'b0};
      if (takes_result) result_word_q <= ends_result ? '0 : result_word_q + 1'b1;
      has_result_q <= result_done_i || (has_result_q && !(takes_result && ends_result));
    end

    if (flows) begin
      word_o <= stored ^ (choosing_q.from.result ? result_i[result_word_q] : '0)
                ^ (choosing_q.from.message ? message_i.data : '0) ^ (choosing_q.from.padding ? 32'(PADDING) : '0);
      ends_message_q <= choosing_q.from.message && message_i.last;
      if (choosing_q.from.message) message_bytes_q <= message_i.bytes;
    end
  end

  // ---- Alignment. The message's padding falls into its last word, or spills into the word that ToHashEnd adds.

  logic [23:0] carried_q;
  logic        ends_early, ends_now;

  assign ends_early = ends_message_q && !message_bytes_q[1];
  assign ends_now   = sink_o == pqg_lms_pkg::ToHashEnd && (arrived_q.from.padding || message_bytes_q[1]);

  always_ff @(posedge clk_i) begin
    if (clear_i) hash_valid_o <= 1'b0;
    else if (flows) hash_valid_o <= ends_now || sink_o inside {[pqg_lms_pkg::ToHashIdentifier:pqg_lms_pkg::ToHashBody]};

    if (flows) begin
      hash_o.last    <= ends_early || ends_now;
      hash_o.bytes   <= arrived_q.from.padding ? {1'b1, arrived_q.is_step} : message_bytes_q ^ 2'd2;
      hash_o.is_step <= arrived_q.is_step;
      if (sink_o == pqg_lms_pkg::ToHashIdentifier) hash_o.data <= word_o;
      else if (sink_o == pqg_lms_pkg::ToHashNumber) hash_o.data <= pqg_lms_pkg::swap_bytes(32'(head_i.number));
      else hash_o.data <= arrived_q.is_step ? {word_o[7:0], carried_q} : {word_o[15:0], carried_q[23:8]};

      if (sink_o == pqg_lms_pkg::ToHashBody) carried_q <= word_o[31:8];
      if (sink_o == pqg_lms_pkg::ToHashNumber) begin
        carried_q <= {head_i.step, head_i.tag[7:0], head_i.tag[15:8]};
        if (!arrived_q.is_step) carried_q[23:8] <= {head_i.tag[7:0], head_i.tag[15:8]};
      end
    end
  end

  logic unused_fields;
  assign unused_fields = ^{message_i.is_step, arrived_q.from};

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && result_done_i) no_result_is_lost : assert (!has_result_q);
    if (!clear_i && beat_write_i) one_writer : assert (!arrived_q.writes);
  end
`endif
endmodule
