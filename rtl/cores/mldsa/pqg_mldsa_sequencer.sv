// SPDX-License-Identifier: Apache-2.0
// Runs a command of pqg_mldsa: steps through pqg_mldsa_program, starts a discarded round again, and gives the status.
// It has a secret key wiped before a command evicts it, and cleans up after a command with secrets that fails.
// Timing: a step starts in the cycle after the one before it has ended, and takes at least two.
// Secrets: halt_o stops the bus and the store and zeroes their registers, between commands and between rounds.
//          flush_o does that for every other unit, a cycle later, and also from a scrub to the command's end.
module pqg_mldsa_sequencer
  import pqg_mldsa_pkg::*;
#(
  parameter int SET         = 1,
  parameter bit ALL_SETS    = 1'b0,
  parameter bit SIGNS       = 1'b1,
  parameter int LANES       = 8,
  parameter int HASHES      = 1,
  parameter bit SCREENS     = 1'b0,
  parameter int STORE_WORDS = 512,
  parameter int WIPE_CYCLES = 512
) (
  input  logic                clk_i,
  input  logic                clear_i,
  input  logic [12:0]         clear_addr_i,
  input  logic                start_i,
  input  pqg_pkg::cmd_e       command_i,
  output logic                finish_o,
  output pqg_pkg::status_e    result_o,

  output set_t                set_o,
  output logic                halt_o,
  output logic                will_flush_o,  // flush_o, a cycle early
  output logic                flush_o,
  output erase_t              erase_o,

  output logic                launch_o,  // move_o and at_o are taken
  output pqg_move_pkg::move_t move_o,
  output address_t            at_o,
  output logic                follows_o,
  output logic                is_mu_o,
  output job_e                job_o,
  output feed_e               feed_o,
  output logic                launched_o,  // the step's first cycle
  output routine_e            routine_o,   // for one cycle
  output logic                c_is_one_o,  // for one cycle
  output logic [12:0]         first_mask_o,

  input  logic                moving_i,
  input  logic                working_i,
  input  logic                spelling_i,
  input  logic                wrong_length_i,
  input  logic                bad_key_i,
  input  logic                refuse_i,   // the signature is not valid
  input  logic                discard_i,  // the round breaks a rule
  input  logic                screen_passes_i,
  input  logic                screen_discards_i
);
  localparam int      MostRounds = 821;  // the fewest that FIPS 204 allows
  localparam by_set_t LastMask   = 128'(MostRounds) * Columns - Columns;

  // ---- The command

  pqg_pkg::cmd_e command;
  set_t          set_q;
  logic [6:0]    first_step;
  logic          verifies, signs, takes_secret, has_secret_key, key_is_missing, unused_has_public;
  logic          variant_q, signs_q, makes_key_q;

  assign command      = pqg_pkg::without_set(command_i);
  assign verifies     = command == pqg_pkg::CmdVerify || command == pqg_pkg::CmdVerifyMu;
  assign signs        = SIGNS && (command == pqg_pkg::CmdSign || command == pqg_pkg::CmdSignMu);
  assign takes_secret = SIGNS && command != pqg_pkg::CmdLoadPk && !verifies && !signs;
  assign set_o        = ALL_SETS ? set_q : set_t'(SET);

  always_comb begin
    if (verifies) first_step = 7'(VerifyStep);
    else if (signs) first_step = 7'(SignStep);
    else if (!takes_secret) first_step = 7'(LoadPkStep);
    else first_step = command == pqg_pkg::CmdLoadSk ? 7'(LoadSkStep) : 7'(KeygenStep);
  end

  always_ff @(posedge clk_i) begin
    variant_q   <= command inside {pqg_pkg::CmdLoadSeed, pqg_pkg::CmdSignMu, pqg_pkg::CmdVerifyMu};
    signs_q     <= signs;
    makes_key_q <= command == pqg_pkg::CmdKeygen;
    if (clear_i) set_q <= set_t'(SET);
    else if (start_i && !verifies && !signs) begin
      set_q <= pqg_pkg::set_of(command_i) == '0 ? set_t'(SET) : set_t'(pqg_pkg::set_of(command_i));
    end
  end

  pqg_loaded_key u_loaded_key (
    .clk_i, .clear_i, .start_i, .command_i, .finish_i(finish_o), .result_i(result_o),
    .has_public_o(unused_has_public), .has_secret_o(has_secret_key), .missing_o(key_is_missing)
  );

  // ---- Its course

  typedef enum logic [2:0] {StIdle, StEvict, StRun, StRetry, StCleanUp} state_e;

  state_e           state_q, state_d;
  pqg_pkg::status_e result_d;
  logic [12:0]      round_mask_q;
  logic             is_last_round_q, awaits_screen_q, ahead_q, goes_back;
  logic             halted_q, bad_key_q, scrubbed_q, settles_q, ends_q, settled_q, wipe_q;
  logic             finish_d, wipe_d, fails, step_done, erasing, scrubbing;
  logic             rejects, reject_length, reject_signature_length;

  assign halt_o                  = clear_i || halted_q;
  assign will_flush_o            = halt_o || scrubbing || scrubbed_q;
  assign step_done               = !moving_i && !awaits_screen_q && !(settles_q && (launched_o || !settled_q));
  assign goes_back               = SCREENS && screen_discards_i && !is_last_round_q;
  assign reject_signature_length = wrong_length_i && verifies;  // V1
  assign reject_length           = wrong_length_i && !verifies;
  assign rejects                 = reject_length || reject_signature_length || refuse_i;

  always_comb begin
    state_d  = state_q;
    result_d = result_o;
    finish_d = 1'b0;
    wipe_d   = 1'b0;
    fails    = 1'b0;

    unique case (state_q)
      StIdle: begin
        result_d = pqg_pkg::StatusNoKey;
        if (start_i) begin
          finish_d = key_is_missing;
          wipe_d   = SIGNS && has_secret_key && !verifies && !signs;
          if (!key_is_missing) state_d = wipe_d ? StEvict : StRun;
        end
      end

      StEvict: if (!wipe_q && !erasing) state_d = StRun;

      StRun: begin
        // It counts only with finish_o, so it need not wait for step_done.
        if (rejects) result_d = verifies ? pqg_pkg::StatusRejected : pqg_pkg::StatusBadLength;
        else if (ends_q && bad_key_q) result_d = pqg_pkg::StatusBadKey;
        else if (ends_q) result_d = verifies ? pqg_pkg::StatusAccepted : pqg_pkg::StatusDone;

        if (rejects || (step_done && ends_q && bad_key_q)) begin
          fails = 1'b1;
        end else if (SIGNS && (discard_i || (screen_discards_i && is_last_round_q)) && !flush_o) begin
          state_d = StRetry;
        end else if (step_done && ends_q) begin
          finish_d = 1'b1;
          state_d  = StIdle;
        end
      end

      StRetry: begin
        result_d = pqg_pkg::StatusFailed;
        fails    = is_last_round_q;
        state_d  = StRun;
      end

      StCleanUp: begin
        finish_d = !wipe_q && !erasing;
        if (finish_d) state_d = StIdle;
      end

      default: state_d = StIdle;
    endcase

    if (fails) begin
      wipe_d   = takes_secret || signs;
      finish_d = !wipe_d;
      state_d  = wipe_d ? StCleanUp : StIdle;
    end
  end

  always_ff @(posedge clk_i) begin
    state_q    <= clear_i ? StIdle : state_d;
    result_o   <= result_d;
    halted_q   <= clear_i || state_d != StRun;
    finish_o   <= !clear_i && finish_d;
    wipe_q     <= !clear_i && wipe_d;
    bad_key_q  <= SIGNS && !halt_o && (bad_key_q || bad_key_i);
    scrubbed_q <= !halt_o && (scrubbed_q || scrubbing);

    if (!SIGNS || clear_i || !(state_q inside {StRun, StRetry})) round_mask_q <= '0;
    else if (state_q == StRetry || goes_back) round_mask_q <= round_mask_q + 13'(Columns[set_o]);
    is_last_round_q <= round_mask_q == 13'(LastMask[set_o]);
  end

  (* keep *) always_ff @(posedge clk_i) flush_o <= will_flush_o;  // apart from the copies that others make

  if (SCREENS) begin : gen_ahead
    always_ff @(posedge clk_i) first_mask_o <= flush_o ? '0 : round_mask_q + (ahead_q ? 13'(Columns[set_o]) : '0);
  end else begin : gen_in_step
    logic unused_ahead;
    assign {first_mask_o, unused_ahead} = {round_mask_q, ahead_q};
  end

  // ---- Its steps

  step_t      steps[4], step_q;
  sources_t   sources;
  logic [6:0] index_q;
  logic       fetched_q, unused_sources;

  assign launch_o       = !halted_q && fetched_q && step_done && !ends_q;
  assign move_o         = step_q.move;
  assign at_o           = step_q.at;
  assign sources        = step_q.move.sources[$bits(sources_t)-1:0];
  assign unused_sources = ^sources;

  // A program for each set, so that all its sizes are constants.
  for (genvar set = 0; set < 4; set++) begin : gen_set
    if (set == SET || (ALL_SETS && set != 0)) begin : gen_offered
      pqg_mldsa_program #(.SIGNS(SIGNS), .SET(set), .HASHES(HASHES), .SCREENS(SCREENS)) u_program (
        .variant_i(variant_q), .index_i(SIGNS ? index_q : 7'(index_q[$clog2(LoadSkStep)-1:0])), .step_o(steps[set])
      );
    end else begin : gen_absent
      assign steps[set] = '0;
    end
  end

  always_ff @(posedge clk_i) begin
    if (state_q == StIdle) index_q <= first_step;
    else if (state_q == StRetry) index_q <= 7'(RoundStep);
    else if (goes_back) index_q <= 7'(AheadStep);
    else if (launch_o) index_q <= index_q + 1'b1;

    step_q     <= steps[set_o];
    fetched_q  <= !halted_q && !launch_o && !goes_back;
    launched_o <= launch_o;
    routine_o  <= launch_o ? step_q.routine : RoutineNone;
    c_is_one_o <= launch_o && step_q.flags.c_is_one;
    settled_q  <= !working_i && !erasing;

    if (!SCREENS || halt_o || screen_passes_i || goes_back) awaits_screen_q <= 1'b0;
    else if (launch_o) awaits_screen_q <= step_q.flags.screened;

    if (halt_o) begin
      ahead_q   <= 1'b0;
      follows_o <= 1'b0;
      is_mu_o   <= 1'b0;
      settles_q <= 1'b0;
      ends_q    <= 1'b0;
      job_o     <= JobDigest;
      feed_o    <= FeedT1;
    end else if (launch_o) begin
      ahead_q   <= step_q.flags.ahead;
      follows_o <= step_q.flags.follows;
      is_mu_o   <= step_q.flags.is_mu;
      settles_q <= step_q.flags.settles;
      ends_q    <= step_q.flags.ends;
      feed_o    <= step_q.feed;
      if (sources.suffix) job_o <= step_q.job;  // the XOF may take the suffix a step later
    end
  end

  if (SIGNS) begin : gen_eraser
    localparam int SlotWords = 256 / LANES;

    pqg_mldsa_eraser #(
      .STORE_WORDS(STORE_WORDS), .WIPE_CYCLES(WIPE_CYCLES), .SCRUB_CYCLES(128'(SlotWords) * TSlot),
      .KEY_SCRUB_CYCLES(128'(SlotWords) * SSlot)
    ) u_eraser (
      .clk_i, .clear_i, .clear_addr_i, .set_i(set_o), .makes_key_i(makes_key_q), .keeps_key_i(signs_q),
      .scrub_i(launch_o && step_q.flags.scrubs), .spelling_i, .wipe_i(wipe_q), .busy_o(erasing),
      .scrubbing_o(scrubbing), .erase_o
    );
  end else begin : gen_no_secrets
    logic unused_by_verifier;

    assign {erasing, scrubbing, erase_o} = '0;
    assign unused_by_verifier            = ^{clear_addr_i, spelling_i, makes_key_q, signs_q, step_q.flags.scrubs};
  end
endmodule
