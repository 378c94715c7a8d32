// SPDX-License-Identifier: Apache-2.0
// LOAD_PK and VERIFY of HSS (RFC 8554, SP 800-208), between a shell and a hash unit.
//
//   shell --> intake --> mover, with the store --> hash unit
//                          ^       |    ^             |
//                   sequencer   checks  +-------------+
//
// A hash unit takes pqg_lms_pkg::input_t, and holds each result until the next hash ends.
// Timing: depends on the signature, and ends at the first check that fails.
// Secrets: there are none.
module pqg_lms_verifier #(
  parameter int         FIRST_TREE_TYPE  = 5,
  parameter int         FIRST_CHAIN_TYPE = 1,
  parameter logic [7:0] PADDING          = 8'h80,  // the byte that follows a hash's input
  parameter bit         WHOLE_CHAINS     = 1'b0    // the hash unit runs a chain from its first step to its end
) (
  input  logic                clk_i,
  input  logic                clear_i,
  input  logic                start_i,
  input  pqg_pkg::cmd_e       command_i,
  output logic                finish_o,
  output pqg_pkg::status_e    status_o,
  input  logic [7:0]          reported_i,  // the shell's status_data_o
  input  pqg_pkg::beat_t      beat_i,
  input  logic                beat_valid_i,
  output logic                beat_ready_o,

  output logic                rests_o,  // between commands; it clears the hash unit
  output pqg_lms_pkg::types_t types_o,
  output pqg_lms_pkg::input_t hash_o,
  output logic                hash_valid_o,
  input  logic                hash_ready_i,
  input  pqg_lms_pkg::node_t  result_i,
  input  logic                result_done_i
);
  pqg_lms_pkg::move_t    move;
  pqg_lms_pkg::address_t source, lower_key_at;
  pqg_lms_pkg::head_t    head;
  pqg_lms_pkg::sink_e    sink;
  pqg_lms_pkg::word_t    word;
  pqg_lms_pkg::input_t   message;
  pqg_lms_pkg::level_t   last_level;
  logic [10:0]           beat_at;
  logic [2:0]            target;
  logic                  loads_q, no_key, is_last_level, intake, intake_done, bad_length, long_key, failed, advance;
  logic                  odd_level, beat_write, message_valid, message_ready, ends, unused_public, unused_secret;

  // The verdict's move comes last, so every check has had its say by the cycle in which it arrives.
  assign ends = !rests_o && (bad_length || failed || sink == pqg_lms_pkg::ToVerdict);

  always_ff @(posedge clk_i) begin
    loads_q  <= command_i == pqg_pkg::CmdLoadPk;
    rests_o  <= clear_i || ends || (rests_o && !(start_i && !no_key));
    finish_o <= !clear_i && (ends || (start_i && no_key));
    if (rests_o) status_o <= pqg_pkg::StatusNoKey;
    else if (!loads_q) status_o <= bad_length || failed ? pqg_pkg::StatusRejected : pqg_pkg::StatusAccepted;
    else status_o <= bad_length ? pqg_pkg::StatusBadLength : failed ? pqg_pkg::StatusBadKey : pqg_pkg::StatusDone;
  end

  // A key counts only once the shell has said so, since the shell alone looks at a packet's framing.
  pqg_loaded_key u_key (
    .clk_i, .clear_i, .start_i, .command_i, .finish_i(reported_i == pqg_pkg::StatusDone),
    .result_i(pqg_pkg::StatusDone), .has_public_o(unused_public), .has_secret_o(unused_secret), .missing_o(no_key)
  );

  pqg_lms_intake #(.PADDING(PADDING)) u_intake (
    .clk_i, .clear_i(rests_o), .loads_i(loads_q), .odd_level_i(odd_level), .is_last_level_i(is_last_level),
    .types_i(types_o), .open_i(intake), .done_o(intake_done), .bad_length_o(bad_length), .long_key_o(long_key),
    .lower_key_at_o(lower_key_at), .beat_i, .beat_valid_i, .beat_ready_o, .write_o(beat_write), .write_at_o(beat_at),
    .message_o(message), .message_valid_o(message_valid), .message_ready_i(message_ready)
  );

  pqg_lms_sequencer #(.WHOLE_CHAINS(WHOLE_CHAINS)) u_sequencer (
    .clk_i, .clear_i(rests_o), .loads_i(loads_q), .types_i(types_o), .last_level_i(last_level),
    .odd_level_o(odd_level), .is_last_level_o(is_last_level), .intake_o(intake), .intake_done_i(intake_done),
    .lower_key_at_i(lower_key_at), .advance_i(advance), .move_o(move), .source_o(source), .head_o(head),
    .sink_i(sink), .word_i(word), .target_i(target)
  );

  pqg_lms_mover #(.PADDING(PADDING)) u_mover (
    .clk_i, .clear_i(rests_o), .long_nodes_i(long_key), .beat_write_i(beat_write), .beat_at_i(beat_at),
    .beat_i(beat_i.data), .message_i(message), .message_valid_i(message_valid), .message_ready_o(message_ready),
    .move_i(move), .source_i(source), .head_i(head), .advance_o(advance), .sink_o(sink), .word_o(word),
    .target_o(target), .hash_o, .hash_valid_o, .hash_ready_i, .result_i, .result_done_i
  );

  pqg_lms_checks #(.FIRST_TREE_TYPE(FIRST_TREE_TYPE), .FIRST_CHAIN_TYPE(FIRST_CHAIN_TYPE)) u_checks (
    .clk_i, .clear_i(rests_o), .loads_i(loads_q), .long_key_i(long_key), .sink_i(sink), .word_i(word), .types_o,
    .last_level_o(last_level), .failed_o(failed)
  );
endmodule
