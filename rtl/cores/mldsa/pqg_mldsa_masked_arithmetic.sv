// SPDX-License-Identifier: Apache-2.0
// The polynomial side of pqg_mldsa_masked: two shares in step, and what they have in common.
//
//   sampler ─► share 0 ─► judge ─► w1, verdicts          Â and c are public, and go to both shares.
//          └─► share 1 ─► results ─► t, z, r0            Public polynomials go through share 0, to public_o.
//
// Secrets: erase_i overwrites the memories that it names, but the key only with wipes_key_i. flush_i must be high too.
module pqg_mldsa_masked_arithmetic
  import pqg_mldsa_pkg::*;
  import pqg_mldsa_masked_pkg::*;
#(
  parameter int SET     = 1,
  parameter bit USE_DSP = 1'b1
) (
  input  logic                  clk_i,
  input  logic                  flush_i,
  input  erase_t                erase_i,
  input  logic                  wipes_key_i,
  input  judge_fresh_t          judge_fresh_i,
  input  logic                  sampling_i,
  output logic                  has_w1_o,
  input  logic [MaskFresh-1:0]  key_fresh_i,
  input  logic [1:0]            signs_i,
  input  routine_e              routine_i,
  input  reveal_e               reveal_i,
  input  logic                  forgets_i,
  output logic                  busy_o,
  output logic                  upset_o,
  output logic                  bounds_hold_o,
  output logic                  discard_o,
  output logic                  r0_is_large_o,

  input  logic [1:0][23:0]      fed_i,
  input  logic                  fed_valid_i,
  input  logic [1:0][1:0][22:0] sampled_i,  // by share
  input  logic                  sampled_valid_i,
  output logic                  inbox_ready_o,
  input  logic                  challenge_busy_i,
  input  challenge_t            challenge_i,
  input  logic                  matrix_start_i,
  input  logic                  matrix_valid_i,
  input  logic [3:0][22:0]      matrix_i,

  input  logic                  advance_i,
  output result_e               public_o,  // ResultVector stands for none, here and below
  output coefficient_t [1:0]    public_values_o,
  output result_e               fields_of_o,
  output logic [1:0][19:0]      fields_o,
  output logic [1:0][23:0]      queued_o,
  output logic                  queued_valid_o,
  input  logic                  queued_ready_i
);
  localparam int MatrixWords = Rows[SET] * Columns[SET] * SlotWords;

  // What each share says. That of share 0 counts. Their passes are compared here, and their results by the judge.
  typedef struct packed {
    logic     listing;
    logic     pass_valid;
    pass_t    pass;
    logic     busy;
    logic     fed_ready;
    logic     pass_ready;
    logic     wants_ones;
    logic     matrix_read;
    logic     may_read;
    logic     may_write;
    logic     keeping;
    logic     wants_w1;
    result_e  is_public;
    kept_at_t kept_at;
  } says_t;

  (* masking = "shares" *) coefficient_t [1:0][Lanes-1:0] keys;
  (* masking = "shares" *) coefficient_t [1:0][1:0]       streamed;
  (* masking = "shares" *) logic [1:0][1:0][22:0]         kept;

  says_t [1:0]                 says;
  result_e [1:0]               results;
  result_e                     revealed_of;
  slot_t                       refreshed_to;
  vector_at_t                  key_read_at, key_write_at;
  kept_at_t                    read_at, forget_at;
  logic [1:0][Lanes-1:0][22:0] refreshed;
  logic [Lanes-1:0][22:0]      matrix;
  logic [1:0][22:0]            values;
  logic [1:0][19:0]            w1, revealed;
  logic [1:0][11:0]            places;
  logic [1:0][3:0]             passed;
  logic [22:0]                 high_part;
  logic [1:0]                  w1_is_zero;
  logic                        judge_upset, refreshing, revealing, key_read, key_write, read, forget, w1_valid;
  logic                        matrix_available, passes_differ, rewinds_q, ones_q;
  logic                        unused_bits, unused_room, unused_valid;

  assign busy_o        = says[0].listing || refreshing || revealing || says[0].busy || public_o != ResultVector;
  assign inbox_ready_o = says[0].fed_ready;
  assign fields_of_o   = w1_valid ? ResultW : revealed_of;
  assign fields_o      = w1_valid ? w1 : revealed;
  assign passes_differ = {says[0].pass_valid, says[0].pass} != {says[1].pass_valid, says[1].pass};
  assign unused_bits   = ^{says[1], streamed[1]};

  always_ff @(posedge clk_i) begin
    rewinds_q     <= says[0].pass_valid && says[0].pass_ready && says[0].pass.op == OpForward;
    ones_q        <= says[0].wants_ones;
    upset_o       <= !flush_i && (judge_upset || passes_differ || (routine_i != RoutineNone && says[0].listing));
    bounds_hold_o <= !flush_i && passed[0] == 4'(Rows[SET] + Columns[SET]);
  end

  pqg_mldsa_matrix #(.LANES(Lanes), .WORDS(MatrixWords)) u_matrix (
    .clk_i, .wipe_i(erase_i.key), .wipe_addr_i(erase_i.at[$clog2(MatrixWords)-1:0]), .flush_i, .rewind_i(rewinds_q),
    .start_i(matrix_start_i), .valid_i(matrix_valid_i), .values_i(matrix_i), .room_o(unused_room),
    .available_o(matrix_available), .read_i(says[0].matrix_read && !says[0].wants_ones), .ones_i(ones_q),
    .values_o(matrix)
  );

  for (genvar i = 0; i < 2; i++) begin : gen_share
    logic [1:0][23:0] fed;

    assign fed = i == 1 || sampled_valid_i ? {24'(sampled_i[i][1]), 24'(sampled_i[i][0])} : fed_i;

    pqg_mldsa_masked_routines #(.SET(SET), .INVERTED(i == 1)) u_routines (
      .clk_i, .clear_i(flush_i), .start_i(routine_i), .refreshing_i(refreshing), .refreshed_to_i(refreshed_to),
      .busy_o(says[i].listing), .pass_o(says[i].pass), .valid_o(says[i].pass_valid), .ready_i(says[i].pass_ready)
    );

    pqg_mldsa_masked_share #(
      .SET(SET), .SLOTS(i == 0 ? T0Slot[SET] + Rows[SET] : T1Slot[SET]), .USE_DSP(USE_DSP)
    ) u_share (
      .clk_i, .flush_i, .erase_i, .wipes_key_i, .busy_o(says[i].busy),
      .fed_i(fed), .fed_valid_i(fed_valid_i || sampled_valid_i), .fed_ready_o(says[i].fed_ready),
      .challenge_busy_i, .challenge_i,
      .pass_i(says[i].pass), .pass_valid_i(says[i].pass_valid), .pass_ready_o(says[i].pass_ready),
      .wants_ones_o(says[i].wants_ones), .matrix_available_i(matrix_available || says[i].wants_ones),
      .matrix_read_o(says[i].matrix_read), .matrix_i(matrix),
      .may_read_o(says[i].may_read), .key_read_i(key_read), .key_read_at_i(key_read_at), .key_o(keys[i]),
      .may_write_o(says[i].may_write), .key_write_i(key_write), .key_write_at_i(key_write_at), .key_i(refreshed[i]),
      .advance_i, .public_o(says[i].is_public), .public_values_o(streamed[i]),
      .keeping_o(says[i].keeping), .wants_w1_o(says[i].wants_w1), .kept_at_o(says[i].kept_at),
      .high_part_i(i == 0 ? high_part : '0), .result_o(results[i]), .place_o(places[i]), .value_o(values[i]),
      .read_i(read), .read_at_i(read_at), .forget_i(forget), .forget_at_i(forget_at), .kept_o(kept[i])
    );
  end

  pqg_mldsa_masked_refresher #(.SET(SET)) u_refresher (
    .clk_i, .clear_i(flush_i), .fresh_i(key_fresh_i), .start_i(routine_i inside {RoutineSign, RoutineLoadSk}),
    .busy_o(refreshing), .slot_o(refreshed_to),
    .may_read_i(says[0].may_read), .read_o(key_read), .read_at_o(key_read_at), .words_i(keys),
    .may_write_i(says[0].may_write), .write_o(key_write), .write_at_o(key_write_at), .words_o(refreshed)
  );

  pqg_mldsa_masked_judge #(.SET(SET)) u_judge (
    .clk_i, .clear_i(flush_i), .wipe_i(erase_i.work), .wipe_addr_i(erase_i.at[10:0]), .fresh_i(judge_fresh_i),
    .sampling_i, .has_w1_o, .signs_i, .results_i(results), .places_i(places), .values_i(values),
    .passed_o(passed), .discard_o, .upset_o(judge_upset),
    .w1_valid_o(w1_valid), .w1_o(w1), .wants_w1_i(says[0].wants_w1), .kept_at_i(says[0].kept_at),
    .high_part_o(high_part), .read_i(read), .read_at_i(read_at), .forget_i(forget), .forget_at_i(forget_at),
    .w1_is_zero_o(w1_is_zero)
  );

  pqg_mldsa_masked_results #(.SET(SET)) u_results (
    .clk_i, .clear_i(flush_i), .wipe_addr_i(erase_i.at[3:0]), .signs_i, .passed_i(passed), .start_i(reveal_i),
    .forgets_i, .keeping_i(says[0].keeping), .busy_o(revealing), .r0_is_large_o,
    .read_o(read), .read_at_o(read_at), .forget_o(forget), .forget_at_o(forget_at), .kept_i(kept),
    .w1_is_zero_i(w1_is_zero), .fields_of_o(revealed_of), .fields_o(revealed), .queued_o, .queued_valid_o,
    .queued_ready_i
  );

  // Share 1 never comes here, so not even a fault can make this show a secret. During a stall it holds its own value.
  result_e public_d;

  assign public_d = flush_i ? ResultVector : advance_i ? says[0].is_public : public_o;

  always_ff @(posedge clk_i) public_o <= public_d;

  pqg_masked_reveal #(.WIDTH(2 * CoefficientW)) u_public (
    .clk_i, .open_i({2{public_d != ResultVector}}),
    .x_i({(2 * CoefficientW)'(0), advance_i ? streamed[0] : public_values_o}), .valid_o(unused_valid),
    .value_o(public_values_o)
  );
endmodule
