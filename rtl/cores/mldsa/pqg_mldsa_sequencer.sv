// SPDX-License-Identifier: Apache-2.0
// Runs a command of pqg_mldsa: steps through pqg_mldsa_program, starts a discarded round again, and gives the status.
// It also knows which key is loaded, and wipes a secret key that a command evicts or fails to load.
// Timing: a step starts in the cycle after the one before it has ended, and takes at least two.
// Secrets: the three kinds of clearing each include the next.
//   wipe_o   overwrites everything, while wipe_addr_o counts.
//   scrub_o  overwrites all but the store and the mover, so that KEYGEN can clean up while it sends the key.
//   flush_o  stops every unit and zeroes its registers, between commands and between rounds.
module pqg_mldsa_sequencer
  import pqg_mldsa_pkg::*;
#(
  parameter int SET         = 1,
  parameter bit ALL_SETS    = 1'b0,
  parameter bit SIGNS       = 1'b1,
  parameter int LANES       = 8,
  parameter int WIPE_CYCLES = 512
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic [12:0]      clear_addr_i,
  input  logic             start_i,
  input  pqg_pkg::cmd_e    command_i,
  output logic             finish_o,
  output pqg_pkg::status_e result_o,

  output set_t             set_o,
  output logic             wipe_o,
  output logic             scrub_o,
  output logic             flush_o,
  output logic             halt_o,  // as flush_o, but not for a scrub
  output logic [12:0]      wipe_addr_o,

  output logic             launch_o,  // next_o is taken
  output move_t            next_o,
  output logic             follows_o,
  output logic             is_mu_o,
  output job_e             job_o,
  output feed_e            feed_o,
  output logic             launched_o,  // the step's first cycle
  output routine_e         routine_o,   // for one cycle
  output logic             c_is_one_o,  // for one cycle
  output logic [12:0]      first_mask_o,

  input  logic             moving_i,
  input  logic             working_i,
  input  logic             wrong_length_i,
  input  logic             bad_key_i,
  input  logic             refuse_i,  // the signature is not valid
  input  logic             discard_i  // the round breaks a rule
);
  localparam int      MostRounds = 821;  // the fewest that FIPS 204 allows
  localparam by_set_t LastMask   = 128'(MostRounds) * Columns - Columns;
  localparam by_set_t LastScrub  = (SSlot << (8 - $clog2(LANES))) - One;  // key generation uses the slots below SSlot

  typedef enum logic [2:0] {StIdle, StEvict, StRun, StRetry, StCleanUp} state_e;

  state_e        state_q;
  pqg_pkg::cmd_e command;
  step_t         step, step_q;
  set_t          set_q;
  logic [6:0]    index_q, first_step;
  logic [12:0]   count_q;
  logic          has_pk_q, has_sk_q, holds_secret_q, bad_key_q;
  logic          wiping_q, scrubbing_q, halted_q, variant_q, fetched_q, settles_q, ends_q, settled_q;
  logic          verifies, signs, loads_pk, makes_key, takes_secret, step_done, wiped;
  logic          reject_length, reject_signature_length;

  assign command      = pqg_pkg::without_set(command_i);
  assign loads_pk     = command == pqg_pkg::CmdLoadPk;
  assign verifies     = command == pqg_pkg::CmdVerify || command == pqg_pkg::CmdVerifyMu;
  assign signs        = SIGNS && (command == pqg_pkg::CmdSign || command == pqg_pkg::CmdSignMu);
  assign makes_key    = SIGNS && command == pqg_pkg::CmdKeygen;
  assign takes_secret = SIGNS && !loads_pk && !verifies && !signs;

  always_comb begin
    if (verifies) first_step = 7'(VerifyStep);
    else if (signs) first_step = 7'(SignStep);
    else if (!takes_secret) first_step = 7'(LoadPkStep);
    else first_step = command == pqg_pkg::CmdLoadSk ? 7'(LoadSkStep) : 7'(KeygenStep);
  end

  assign set_o  = ALL_SETS ? set_q : set_t'(SET);
  assign halt_o = clear_i || halted_q;
  assign wiped  = count_q == 13'(WIPE_CYCLES - 1);

  // These reach all over the core, so they come from registers, a cycle behind halt_o.
  always_ff @(posedge clk_i) begin
    wipe_o      <= SIGNS && (clear_i || wiping_q);
    scrub_o     <= SIGNS && (clear_i || wiping_q || scrubbing_q);
    flush_o     <= halt_o || (SIGNS && scrubbing_q);
    wipe_addr_o <= clear_i ? clear_addr_i : count_q;
  end

  assign step_done = !moving_i && !(settles_q && (launched_o || !settled_q));
  assign launch_o  = !halted_q && fetched_q && step_done && !ends_q;
  assign next_o    = step_q.move;

  assign reject_signature_length = wrong_length_i && verifies;  // V1
  assign reject_length           = wrong_length_i && !verifies;

  pqg_mldsa_program #(.SIGNS(SIGNS)) u_program (
    .set_i(set_o), .variant_i(variant_q), .index_i(SIGNS ? index_q : 7'(index_q[4:0])), .step_o(step)
  );

  always_ff @(posedge clk_i) begin
    finish_o  <= 1'b0;
    variant_q <= command inside {pqg_pkg::CmdLoadSeed, pqg_pkg::CmdSignMu, pqg_pkg::CmdVerifyMu};
    count_q   <= wiping_q || scrubbing_q ? count_q + 1'b1 : '0;
    if (launch_o) index_q <= index_q + 1'b1;
    if (launch_o && step_q.flags.scrubs) scrubbing_q <= 1'b1;
    else if (count_q == 13'(LastScrub[set_o])) scrubbing_q <= 1'b0;
    if (bad_key_i) bad_key_q <= 1'b1;

    unique case (state_q)
      StIdle: begin
        index_q      <= first_step;
        first_mask_o <= '0;
        bad_key_q    <= 1'b0;
        result_o     <= pqg_pkg::StatusNoKey;
        if (start_i && (verifies || signs)) begin
          if (verifies ? has_pk_q : has_sk_q) {state_q, halted_q} <= {StRun, 1'b0};
          else finish_o <= 1'b1;
        end else if (start_i) begin
          has_pk_q       <= 1'b0;
          has_sk_q       <= 1'b0;
          holds_secret_q <= takes_secret;
          set_q          <= pqg_pkg::set_of(command_i) == '0 ? set_t'(SET) : set_t'(pqg_pkg::set_of(command_i));
          if (SIGNS && holds_secret_q) {state_q, wiping_q} <= {StEvict, 1'b1};
          else {state_q, halted_q} <= {StRun, 1'b0};
        end
      end

      StEvict: if (wiped) {state_q, wiping_q, halted_q} <= {StRun, 1'b0, 1'b0};

      StRun: begin
        if (reject_length || reject_signature_length || refuse_i || (step_done && ends_q && bad_key_q)) begin
          if (verifies) result_o <= pqg_pkg::StatusRejected;
          else result_o <= reject_length ? pqg_pkg::StatusBadLength : pqg_pkg::StatusBadKey;
          halted_q <= 1'b1;
          if (takes_secret) {state_q, wiping_q} <= {StCleanUp, 1'b1};
          else {state_q, finish_o} <= {StIdle, 1'b1};
        end else if (SIGNS && discard_i && !flush_o) begin
          {state_q, halted_q} <= {StRetry, 1'b1};
        end else if (step_done && ends_q) begin
          result_o <= verifies ? pqg_pkg::StatusAccepted : pqg_pkg::StatusDone;
          if (loads_pk) has_pk_q <= 1'b1;
          if (makes_key) holds_secret_q <= 1'b0;
          else if (takes_secret) has_sk_q <= 1'b1;
          {state_q, halted_q, finish_o} <= {StIdle, 1'b1, 1'b1};
        end
      end

      StRetry: begin
        index_q      <= 7'(RoundStep);
        first_mask_o <= first_mask_o + 13'(Columns[set_o]);
        result_o     <= pqg_pkg::StatusFailed;
        if (first_mask_o == 13'(LastMask[set_o])) {state_q, finish_o} <= {StIdle, 1'b1};
        else {state_q, halted_q} <= {StRun, 1'b0};
      end

      StCleanUp: begin
        holds_secret_q <= 1'b0;
        if (wiped) {state_q, wiping_q, finish_o} <= {StIdle, 1'b0, 1'b1};
      end

      default: state_q <= StIdle;
    endcase

    if (clear_i || !SIGNS) begin
      has_sk_q       <= 1'b0;
      holds_secret_q <= 1'b0;
      wiping_q       <= 1'b0;
      scrubbing_q    <= 1'b0;
      count_q        <= '0;
      first_mask_o   <= '0;
      bad_key_q      <= 1'b0;
    end
    if (clear_i) begin
      state_q  <= StIdle;
      halted_q <= 1'b1;
      has_pk_q <= 1'b0;
      finish_o <= 1'b0;
      set_q    <= set_t'(SET);
    end
  end

  always_ff @(posedge clk_i) begin
    step_q     <= step;
    fetched_q  <= !halted_q && !launch_o;
    launched_o <= launch_o;
    routine_o  <= launch_o ? step_q.routine : RoutineNone;
    c_is_one_o <= launch_o && step_q.flags.c_is_one;
    settled_q  <= !working_i && !scrubbing_q;
    if (halt_o) begin
      follows_o <= 1'b0;
      is_mu_o   <= 1'b0;
      settles_q <= 1'b0;
      ends_q    <= 1'b0;
      job_o     <= JobDigest;
      feed_o    <= FeedT1;
    end else if (launch_o) begin
      follows_o <= step_q.flags.follows;
      is_mu_o   <= step_q.flags.is_mu;
      settles_q <= step_q.flags.settles;
      ends_q    <= step_q.flags.ends;
      feed_o    <= step_q.feed;
      if (step_q.move.source == FromSuffix) job_o <= step_q.job;  // the sponge may take the suffix a step later
    end
  end
endmodule
