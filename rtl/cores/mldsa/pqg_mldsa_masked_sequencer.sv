// SPDX-License-Identifier: Apache-2.0
// Runs a command of pqg_mldsa_masked, as pqg_mldsa_sequencer does for the plain core. It refuses secrets without masks.
// A round is discarded only where no public hash is under way, since the XOF goes on with the next round's y.
// Its states lie three bits apart, and it keeps the step and the command twice. upset_o says that they disagree,
// or that a memory is erased, or the command ends, in the middle of its work.
// Secrets: halt_o stops the bus and the store, between commands and between rounds. flush_o does that for the
//          arithmetic, a cycle later and from a scrub on, and rest_o likewise for the hashes, but not between rounds.
module pqg_mldsa_masked_sequencer
  import pqg_mldsa_pkg::*;
  import pqg_mldsa_masked_pkg::*;
#(
  parameter int SET         = 1,
  parameter int STORE_WORDS = 512,
  parameter int WIPE_CYCLES = 1024
) (
  input  logic                clk_i,
  input  logic                clear_i,
  input  logic [12:0]         clear_addr_i,
  input  logic                start_i,
  input  logic [1:0][7:0]     commands_i,  // two copies, and so are the next two
  output logic [1:0]          signs_o,
  output logic [1:0]          sends_sk_o,
  output logic                makes_key_o,
  output logic                finish_o,
  output pqg_pkg::status_e    result_o,
  output logic                upset_o,

  output logic                seed_o,
  input  logic                seeded_i,
  input  logic                seed_finish_i,
  input  pqg_pkg::status_e    seed_result_i,

  output logic                halt_o,
  output logic                flush_o,
  output logic                rest_o,
  output erase_t              erase_o,

  output logic                launch_o,  // move_o and at_o are taken
  output pqg_move_pkg::move_t move_o,
  output address_t            at_o,
  output flags_t              flags_o,
  output extra_t              extra_o,
  output job_e                job_o,
  output feed_e               feed_o,
  output logic                launched_o,  // the step's first cycle
  output routine_e            routine_o,   // for one cycle
  output logic                kept_o,      // for one cycle: the round has passed every rule
  output logic                discarded_o,

  input  logic                moving_i,
  input  logic                working_i,
  input  logic                reading_i,  // a public hash other than Â
  input  logic                bounds_hold_i,
  input  logic                wrong_length_i,
  input  logic                bad_key_i,
  input  logic                refuse_i,
  input  logic                discard_i
);
  localparam int MostRounds = 821;  // the fewest that FIPS 204 allows
  localparam int XofWords   = 256;  // of the deeper RAM of pqg_masked_xof

  function automatic logic is_signature(logic [7:0] code);
    return code == pqg_pkg::CmdSign || code == pqg_pkg::CmdSignMu;
  endfunction

  // ---- The command

  pqg_pkg::cmd_e given, command;
  logic [6:0]    first_step;
  logic          verifies, signs, is_public, has_secret_key, key_is_missing, unused_has_public, variant_q, shared_q;

  assign given     = pqg_pkg::cmd_e'(commands_i[0]);
  assign command   = pqg_pkg::plain_twin(given);
  assign verifies  = command == pqg_pkg::CmdVerify || command == pqg_pkg::CmdVerifyMu;
  assign signs     = is_signature(command);
  assign is_public = verifies || command == pqg_pkg::CmdLoadPk;
  assign seed_o    = start_i && command == pqg_pkg::CmdSeedMasks;

  always_comb begin
    if (is_public) first_step = verifies ? 7'(VerifyStep) : 7'(LoadPkStep);
    else if (signs) first_step = 7'(SignStep);
    else first_step = command == pqg_pkg::CmdLoadSk ? 7'(LoadSkStep) : 7'(MaskedKeygenStep);
  end

  (* keep *) always_ff @(posedge clk_i) begin
    for (int i = 0; i < 2; i++) begin
      signs_o[i]    <= is_signature(commands_i[i]);
      sends_sk_o[i] <= commands_i[i] == pqg_pkg::CmdKeygen;
    end
  end

  always_ff @(posedge clk_i) begin
    variant_q   <= command inside {pqg_pkg::CmdLoadSeed, pqg_pkg::CmdSignMu, pqg_pkg::CmdVerifyMu};
    shared_q    <= pqg_pkg::in_shares(given);
    makes_key_o <= command == pqg_pkg::CmdKeygen;
  end

  pqg_loaded_key u_loaded_key (
    .clk_i, .clear_i, .start_i, .command_i(given), .finish_i(finish_o), .result_i(result_o),
    .has_public_o(unused_has_public), .has_secret_o(has_secret_key), .missing_o(key_is_missing)
  );

  // ---- Its course

  typedef enum logic [5:0] {
    StIdle    = 6'b000000,
    StSeed    = 6'b001011,
    StEvict   = 6'b010101,
    StRun     = 6'b100110,
    StRetry   = 6'b101101,
    StCleanUp = 6'b110011
  } state_e;

  (* fsm_encoding = "none" *) state_e state_q;

  state_e           state_d;
  pqg_pkg::status_e result_d;
  logic [9:0]       round_q;
  logic             halted_q, bad_key_q, scrubbed_q, settled_q, wipe_q, has_secrets_q, verifies_q;
  logic             fetched_q, disagrees, out_of_turn;
  logic             finish_d, wipe_d, fails, lost, waits, step_done, erasing, scrubbing, index_differs;

  assign halt_o      = clear_i || halted_q;
  assign disagrees   = commands_i[0] != commands_i[1] || ^signs_o || ^sends_sk_o || (has_secrets_q && !seeded_i);
  assign out_of_turn = ((erase_o.work || erase_o.vectors) && !flush_o) || ((erase_o.key || finish_o) && !halted_q);
  assign waits       = (flags_o.screened && !bounds_hold_i) || (extra_o.decides && (reading_i || discarded_o));
  assign step_done   = !moving_i && !waits && !(flags_o.settles && (launched_o || !settled_q));

  always_comb begin
    state_d  = state_q;
    result_d = result_o;
    {finish_d, wipe_d, fails, lost} = '0;

    case (state_q)
      StIdle: begin
        result_d = seeded_i || is_public ? pqg_pkg::StatusNoKey : pqg_pkg::StatusNoMasks;
        wipe_d   = start_i && has_secret_key && pqg_pkg::chooses_set(command);
        if (seed_o) state_d = StSeed;
        else if (start_i && (key_is_missing || !(seeded_i || is_public))) state_d = StCleanUp;
        else if (start_i) state_d = wipe_d ? StEvict : StRun;
      end

      StSeed: begin
        result_d = seed_result_i;
        finish_d = seed_finish_i;
        if (finish_d) state_d = StIdle;
      end

      StEvict: if (!wipe_q && !erasing) state_d = StRun;

      StRun: begin
        if (wrong_length_i || (verifies_q && refuse_i) || (step_done && flags_o.ends && bad_key_q)) begin
          fails = 1'b1;
          if (verifies_q) result_d = pqg_pkg::StatusRejected;
          else result_d = wrong_length_i ? pqg_pkg::StatusBadLength : pqg_pkg::StatusBadKey;
        end else if (discarded_o && !moving_i && !reading_i && (flags_o.screened || extra_o.decides)) begin
          state_d = StRetry;
        end else if (step_done && flags_o.ends) begin
          result_d = verifies_q ? pqg_pkg::StatusAccepted : pqg_pkg::StatusDone;
          finish_d = 1'b1;
          state_d  = StIdle;
        end
      end

      StRetry: begin
        result_d = pqg_pkg::StatusFailed;
        fails    = round_q == 10'(MostRounds - 1);
        state_d  = StRun;
      end

      StCleanUp: begin
        finish_d = !wipe_q && !erasing;
        if (finish_d) state_d = StIdle;
      end

      default: lost = 1'b1;
    endcase

    if (fails) {wipe_d, state_d} = {has_secrets_q, StCleanUp};
  end

  always_ff @(posedge clk_i) begin
    state_q       <= clear_i ? StIdle : state_d;
    result_o      <= result_d;
    has_secrets_q <= !is_public;
    verifies_q    <= verifies;
    halted_q      <= clear_i || state_d != StRun;
    finish_o      <= !clear_i && finish_d;
    wipe_q        <= !clear_i && wipe_d;
    bad_key_q     <= !halt_o && (bad_key_q || bad_key_i);
    discarded_o   <= !halt_o && !flush_o && (discarded_o || discard_i);
    scrubbed_q    <= !halt_o && (scrubbed_q || scrubbing);
    flush_o       <= halt_o || scrubbing || scrubbed_q;
    rest_o        <= (halt_o && (clear_i || state_q != StRetry)) || scrubbing || scrubbed_q;
    upset_o       <= !clear_i && (lost || index_differs || out_of_turn || (fetched_q && !halted_q && disagrees));

    if (clear_i || !(state_q inside {StRun, StRetry})) round_q <= '0;
    else if (state_q == StRetry) round_q <= round_q + 1'b1;
  end

  // ---- Its steps

  step_t          step, step_q;
  extra_t         extra, extra_q;
  sources_t       sources;
  logic [1:0][6:0] indices;
  logic [6:0]     index_d;
  logic           unused_bits;

  assign launch_o    = !halted_q && fetched_q && step_done && !flags_o.ends;
  assign move_o      = step_q.move;
  assign at_o        = step_q.at;
  assign sources     = step_q.move.sources[$bits(sources_t)-1:0];
  assign unused_bits = ^{sources, indices[1]};

  always_comb begin
    if (state_q == StIdle) index_d = first_step;
    else if (state_q == StRetry) index_d = 7'(RoundStep);
    else index_d = launch_o ? indices[0] + 1'b1 : indices[0];
  end

  pqg_mldsa_twin #(.WIDTH(7)) u_index (.clk_i, .next_i(index_d), .copies_o(indices), .differs_o(index_differs));

  pqg_mldsa_masked_program #(.SET(SET)) u_program (
    .variant_i(variant_q), .shared_i(shared_q), .index_i(indices[0]), .step_o(step), .extra_o(extra)
  );

  always_ff @(posedge clk_i) begin
    step_q     <= step;
    extra_q    <= extra;
    fetched_q  <= !halted_q && !launch_o;
    launched_o <= launch_o;
    kept_o     <= launch_o && extra_o.decides;
    routine_o  <= launch_o ? step_q.routine : RoutineNone;
    settled_q  <= !working_i && !erasing;
    if (halt_o) begin
      {flags_o, extra_o} <= '0;
      job_o              <= JobDigest;
      feed_o             <= FeedT1;
    end else if (launch_o) begin
      {flags_o, extra_o} <= {step_q.flags, extra_q};
      feed_o             <= step_q.feed;
      if (sources.suffix) job_o <= step_q.job;
    end
  end

  pqg_mldsa_eraser #(
    .STORE_WORDS(STORE_WORDS), .WIPE_CYCLES(WIPE_CYCLES), .SCRUB_CYCLES(128'(XofWords) * One),
    .KEY_SCRUB_CYCLES(128'(SlotWords) * T1Slot)
  ) u_eraser (
    .clk_i, .clear_i, .clear_addr_i, .set_i(set_t'(SET)), .makes_key_i(makes_key_o), .keeps_key_i(signs_o[0]),
    .scrub_i(launch_o && step_q.flags.scrubs), .spelling_i(1'b0), .wipe_i(wipe_q), .busy_o(erasing),
    .scrubbing_o(scrubbing), .erase_o
  );
endmodule
