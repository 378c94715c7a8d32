// SPDX-License-Identifier: Apache-2.0
// The polynomial side of pqg_mldsa: the engine, its program, and the memories around it.
//
//   feeder, challenge ─► inbox ─► engine ─► outbox ─► rounding
//               sampler ─► matrix ─┘  ▲       │
//                                     └ vectors ◄┘
//
// Secrets: erase_i overwrites the memories that it names, slots in rising order. flush_i must be high too.
module pqg_mldsa_arithmetic
  import pqg_mldsa_pkg::*;
#(
  parameter  bit SIGNS        = 1'b1,
  parameter  int LANES        = 8,
  parameter  bit USE_DSP      = 1'b1,
  parameter  int CANDIDATES   = 4,
  parameter  int SLOTS        = 12,
  parameter  int MATRIX_WORDS = 512,
  parameter  int HASHES       = 1,
  parameter  bit SCREENS      = 1'b0,
  localparam int Width        = stream_width(LANES)
) (
  input  logic                        clk_i,
  input  logic                        will_flush_i,  // each `will` comes a cycle early
  input  logic                        flush_i,
  input  erase_t                      erase_i,
  input  set_t                        set_i,
  input  routine_e                    routine_i,
  output logic                        busy_o,

  input  logic [Width-1:0][23:0]      fed_i,
  input  logic                        fed_valid_i,
  output logic                        fed_ready_o,

  input  logic                        c_is_one_i,
  input  logic                        challenge_start_i,
  input  logic [63:0]                 challenge_word_i,
  input  logic                        challenge_valid_i,
  output logic                        challenge_ready_o,
  output challenge_t                  challenge_o,

  input  logic                        screen_pending_i,
  input  logic                        screen_will_pass_i,
  input  logic                        screen_passes_i,

  // By sponge
  input  logic                                    matrix_start_i,
  input  logic [HASHES-1:0]                       matrix_valid_i,
  input  logic [HASHES-1:0][CANDIDATES-1:0][22:0] matrix_i,
  output logic [HASHES-1:0]                       matrix_room_o,

  input  logic                        advance_i,
  output result_e                     result_o,
  output coefficient_t [Width-1:0]    values_o
);
  localparam int WordW = 7 - $clog2(LANES);

  pass_t                       pass;
  result_e                     result;
  slot_t                       slot, vector_slot, drained_slot;
  logic [1:0][LANES-1:0][23:0] inbox;
  logic [LANES-1:0][22:0]      matrix;
  coefficient_t [LANES-1:0]    vector, drained;
  coefficient_t [2*LANES-1:0]  transformed;
  logic [WordW-1:0]            inbox_word, outbox_word;
  logic [WordW:0]              vector_half, drained_half;
  challenge_t                  for_inbox;
  logic                        pass_valid, pass_ready, engine_busy, outbox_busy, c_busy;
  logic                        inbox_full, inbox_release, matrix_available, matrix_read, vector_read, drains;
  logic                        outbox_free, outbox_claim, outbox_write, unused_erase;
  logic                        abandons_q, holds_q, rewinds_q;

  assign busy_o       = pass_valid || engine_busy || outbox_busy;
  assign unused_erase = ^erase_i;

  // While the screen tries a round, the engine starts on the next, as far as the first row of w, which would overwrite
  // what this round needs if it passes. In that case the engine drops its work, and c is let in.
  (* keep *) always_ff @(posedge clk_i) abandons_q <= will_flush_i || screen_will_pass_i;

  always_ff @(posedge clk_i) begin
    holds_q   <= SCREENS && screen_pending_i && result == ResultW;
    rewinds_q <= SCREENS && pass_valid && pass_ready && pass.op == OpForward;
  end

  always_comb begin
    for_inbox = challenge_o;
    if (SCREENS && screen_pending_i) for_inbox.done = screen_passes_i;
  end

  pqg_mldsa_routines #(.SIGNS(SIGNS), .SCREENS(SCREENS), .ADDS_S2(HASHES == 2)) u_routines (
    .clk_i, .clear_i(abandons_q), .set_i, .start_i(routine_i), .pass_o(pass), .valid_o(pass_valid), .ready_i(pass_ready)
  );

  pqg_mldsa_challenge #(.LANES(LANES)) u_challenge (
    .clk_i, .clear_i(flush_i), .wipe_i(erase_i.work), .wipe_addr_i(erase_i.at[5:0]), .set_i,
    .start_i(challenge_start_i), .start_one_i(c_is_one_i), .busy_o(c_busy),
    .word_i(challenge_word_i), .word_valid_i(challenge_valid_i), .word_ready_o(challenge_ready_o), .challenge_o
  );

  // With 8 lanes a second buffer costs nothing. Two more take the next y sooner, and so free the XOF for w1.
  pqg_mldsa_inbox #(.LANES(LANES), .BUFFERS(SCREENS ? 4 : LANES == 8 ? 2 : 1)) u_inbox (
    .clk_i, .flush_i, .wipe_i(erase_i.work), .wipe_addr_i(erase_i.at[5:0]),
    .values_i(fed_i), .values_valid_i(fed_valid_i), .values_ready_o(fed_ready_o),
    .challenge_busy_i(c_busy), .challenge_i(for_inbox),
    .full_o(inbox_full), .word_i(inbox_word), .halves_o(inbox), .release_i(inbox_release)
  );

  pqg_mldsa_matrix #(
    .LANES(LANES), .CANDIDATES(CANDIDATES), .WHOLE(SIGNS), .WORDS(MATRIX_WORDS), .HASHES(HASHES)
  ) u_matrix (
    .clk_i, .wipe_i(erase_i.key), .wipe_addr_i(erase_i.at[$clog2(MATRIX_WORDS)-1:0]), .flush_i, .rewind_i(rewinds_q),
    .start_i(matrix_start_i), .valid_i(matrix_valid_i), .values_i(matrix_i), .room_o(matrix_room_o),
    .available_o(matrix_available), .read_i(matrix_read), .ones_i(1'b0), .values_o(matrix)
  );

  pqg_mldsa_vectors #(.LANES(LANES), .SLOTS(SLOTS)) u_vectors (
    .clk_i, .flush_i, .wipe_i(erase_i.vectors), .wipe_all_i(erase_i.key), .wipe_addr_i(erase_i.at[WordW+4:0]),
    .write_i(drains), .write_slot_i(drained_slot), .write_half_i(drained_half), .values_i(drained),
    .read_i(vector_read), .read_slot_i(vector_slot), .read_half_i(vector_half), .values_o(vector)
  );

  pqg_mldsa_engine #(.LANES(LANES), .USE_DSP(USE_DSP)) u_engine (
    .clk_i, .flush_i(abandons_q), .wipe_i(erase_i.work), .wipe_addr_i(erase_i.at[WordW:0]), .busy_o(engine_busy),
    .pass_i(pass), .pass_valid_i(pass_valid), .pass_ready_o(pass_ready),
    .inbox_full_i(inbox_full), .inbox_word_o(inbox_word), .inbox_i(inbox), .inbox_release_o(inbox_release),
    .matrix_available_i(matrix_available), .matrix_read_o(matrix_read), .matrix_i(matrix),
    .vector_read_o(vector_read), .vector_slot_o(vector_slot), .vector_half_o(vector_half), .vector_i(vector),
    .outbox_free_i(outbox_free && !holds_q), .outbox_claim_o(outbox_claim), .slot_o(slot), .result_o(result),
    .outbox_write_o(outbox_write), .outbox_word_o(outbox_word), .outbox_o(transformed)
  );

  pqg_mldsa_outbox #(.LANES(LANES)) u_outbox (
    .clk_i, .flush_i(abandons_q), .busy_o(outbox_busy), .free_o(outbox_free), .claim_i(outbox_claim), .slot_i(slot),
    .result_i(result), .write_i(outbox_write), .word_i(outbox_word), .values_i(transformed),
    .vector_write_o(drains), .vector_slot_o(drained_slot), .vector_half_o(drained_half), .vector_o(drained),
    .advance_i, .result_o, .values_o
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!flush_i && screen_passes_i) next_y_has_left_the_inbox : assert (!inbox_full);
`endif
endmodule
