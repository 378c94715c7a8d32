// SPDX-License-Identifier: Apache-2.0
// The program of the LESS core. Each state gives one order in its second cycle, waits for the answer, and is left a
// cycle later. So the orders and the choice of the next state come from registers.
//
// The seed tree is not stored. A node's seed is derived when needed, by climbing from the node to the root, or
// in verification to the revealed ancestor, and hashing back down. That costs a few hundred cycles a round,
// which pass while the engine reduces the round before.
module pqg_less_sequencer #(
  parameter int SEED_WORDS     = 2,
  parameter int RESPONSE_BYTES = 43,
  parameter int WIPE_CYCLES    = 64,
  parameter bit VERIFY_ONLY    = 1'b0
) (
  input  logic                      clk_i,
  input  logic                      clear_i,
  input  logic                      start_i,
  input  pqg_pkg::cmd_e             command_i,
  input  pqg_less_sets_pkg::sizes_t sizes_i,  // from the cycle after start_i
  output logic                      finish_o,
  output pqg_pkg::status_e          result_o,

  output pqg_less_pkg::control_t    control_o,
  input  pqg_less_pkg::events_t     events_i,
  output logic                      wipe_o,  // of all the other units, when a secret key may be dropped
  output pqg_less_pkg::address_t    wipe_addr_o,
  output logic                      hashing_o,  // pieces go to the digest, not to the output
  output pqg_less_pkg::job_e        job_kind_o,
  output pqg_less_pkg::matrix_t     job_matrix_o,
  output pqg_less_pkg::address_t    round_o,
  output logic [2:0]                response_skip_o,
  output pqg_less_pkg::address_t    lookup_node_o,
  input  pqg_less_pkg::node_t       node_i,
  input  logic [10:0]               path_words_i
);
  typedef pqg_less_pkg::address_t address_t;

  localparam int PathAt = pqg_less_pkg::AtPath * SEED_WORDS;

  typedef enum logic [5:0] {
    StIdle, StFinish, StEvict, StWipe,
    // Keys
    StTakeKey, StRandomFirst, StRandomSecond, StExpandBase, StDrawBase, StReadKey, StSendBaseSeed, StKeySeed,
    StKeyExpand, StKeySample, StKeyTable, StFlags, StAlignFlags, StSendKey, StAwaitKey, StSendSecret,
    // One node of the tree, or one round
    StVisit, StClimb, StDescend, StExpandSeed, StSample, StReadResponse, StLabel, StSubmit, StAwait, StNext,
    // The digest and the signature
    StTakeSignature, StMessage, StKeepDigest, StCompare, StVerdict, StExpandDigest, StChallenge, StSendSalt,
    StSendSeed, StSpareSlots, StColumns, StFactors, StAlign, StSendDigest, StFlush, StAwaitOutput
  } state_e;
  typedef enum logic [1:0] {PhaseRounds, PhasePath, PhaseResponses} phase_e;

  pqg_less_pkg::control_t control;

  state_e                state_q, next_q, state_d;
  phase_e                phase_q;
  logic                  entered_q, done, leaving_q, bad_length_q;
  logic                  loads_pk_q, makes_keys_q, signs_q, verifies_q, missing_key;
  address_t              node_q, ancestor_q, turns_q, seed_at_q;
  logic                  arrived_q, last_node_q;
  logic [15:0]           response_at_q;
  pqg_less_pkg::matrix_t key_q;  // whose monomial was sampled last

  function automatic pqg_less_pkg::seeds_request_t on_words(pqg_less_pkg::seeds_op_e op, address_t at, address_t words);
    return '{op: op, at: at, words: words, shifted: 1'b0, salted: 1'b0, node: '0, skip: '0};
  endfunction

  function automatic pqg_less_pkg::seeds_request_t on_seeds(pqg_less_pkg::seeds_op_e op, int area, int seeds);
    return on_words(op, address_t'(area * SEED_WORDS), address_t'(seeds * SEED_WORDS));
  endfunction

  assign finish_o        = state_q == StFinish && entered_q;
  assign round_o         = node_q & (sizes_i.leaves - 13'd1);
  assign response_skip_o = response_at_q[2:0];
  assign lookup_node_o   = state_q == StVisit ? node_q : ancestor_q;
  assign job_kind_o      = makes_keys_q ? pqg_less_pkg::JobKey
                                        : hashing_o ? pqg_less_pkg::JobRound : pqg_less_pkg::JobPivots;

  address_t last_leaf, last_round;
  logic     unused_has_public, unused_has_secret, unused_sizes;

  assign last_leaf    = (sizes_i.leaves << 1) - 13'd1;
  assign last_round   = sizes_i.leaves | (sizes_i.rounds - 13'd1);
  assign unused_sizes = ^sizes_i;

  pqg_loaded_key u_loaded_key (
    .clk_i, .clear_i, .start_i, .command_i, .finish_i(finish_o), .result_i(result_o),
    .has_public_o(unused_has_public), .has_secret_o(unused_has_secret), .missing_o(missing_key)
  );

  // ---- The order that each state gives

  always_comb begin
    pqg_less_pkg::seeds_request_t seeds, digest;

    digest         = on_words(pqg_less_pkg::SeedsEmit, sizes_i.digest_at, address_t'(2 * SEED_WORDS));
    digest.shifted = 1'b1;
    seeds          = '0;
    control        = '0;

    unique case (state_q)
      StTakeKey: begin
        if (loads_pk_q) seeds = on_seeds(pqg_less_pkg::SeedsCapture, pqg_less_pkg::AtMatrixSeed, 1);
        else seeds = on_seeds(pqg_less_pkg::SeedsCapture, pqg_less_pkg::AtSecretSeed, 2);
        control.source = loads_pk_q ? pqg_less_pkg::FromPublic : pqg_less_pkg::FromSecret;
      end
      StRandomFirst, StRandomSecond: begin
        unique case ({signs_q, state_q == StRandomSecond})
          2'b00: seeds = on_seeds(pqg_less_pkg::SeedsCapture, pqg_less_pkg::AtSecretSeed, 1);
          2'b01: seeds = on_seeds(pqg_less_pkg::SeedsCapture, pqg_less_pkg::AtMatrixSeed, 1);
          2'b10: seeds = on_seeds(pqg_less_pkg::SeedsCapture, pqg_less_pkg::AtRoot, 1);
          2'b11: seeds = on_seeds(pqg_less_pkg::SeedsCapture, pqg_less_pkg::AtSignature, 2);
        endcase
        control.ask    = entered_q;
        control.source = pqg_less_pkg::FromRandom;
      end
      StExpandBase: seeds = on_seeds(pqg_less_pkg::SeedsExpand, pqg_less_pkg::AtMatrixSeed, 1);
      StDrawBase:   {control.draw_matrix, control.drawing_matrix} = {entered_q, 1'b1};
      StReadKey:    control.read_key = entered_q;
      StSendBaseSeed: begin
        seeds          = on_seeds(pqg_less_pkg::SeedsEmit, pqg_less_pkg::AtMatrixSeed, 1);
        control.sink = pqg_less_pkg::ToPublic;
      end
      StKeySeed: begin
        seeds      = on_seeds(pqg_less_pkg::SeedsDerive, pqg_less_pkg::AtSecretSeed, 1);
        seeds.skip = key_q - 3'd1;
      end
      StKeyExpand: seeds = on_seeds(pqg_less_pkg::SeedsExpand, pqg_less_pkg::AtDerived, 1);
      StKeySample, StSample: {control.sample, control.inverse} = {entered_q, state_q == StKeySample};
      StLabel, StKeyTable, StFlags, StColumns, StFactors: begin
        control.walk = entered_q;
        unique case (state_q)
          StKeyTable: control.walk_for = pqg_less_pkg::WalkKeyTable;
          StFlags:    control.walk_for = pqg_less_pkg::WalkFlags;
          StColumns:  control.walk_for = pqg_less_pkg::WalkColumns;
          StFactors:  control.walk_for = pqg_less_pkg::WalkFactors;
          default:    control.walk_for = pqg_less_pkg::WalkLabels;
        endcase
      end
      StAlignFlags, StAlign, StFlush: begin
        control.align = entered_q || (control_o.align && !events_i.aligned);
        control.flush = control.align && state_q == StFlush;
      end
      StSendKey: control.send_key = entered_q;
      StSendSecret: begin
        seeds          = on_seeds(pqg_less_pkg::SeedsEmit, pqg_less_pkg::AtSecretSeed, 2);
        control.sink = pqg_less_pkg::ToSecret;
      end

      StVisit: {control.lookup, control.recall} = {entered_q, entered_q && phase_q == PhaseResponses};
      StClimb: control.lookup = entered_q && verifies_q;
      StDescend: begin
        seeds = on_words(pqg_less_pkg::SeedsDerive, seed_at_q, address_t'(SEED_WORDS));
        {seeds.salted, seeds.node, seeds.skip} = {1'b1, ancestor_q, 2'b00, turns_q[0]};
      end
      StExpandSeed: seeds = on_words(pqg_less_pkg::SeedsExpand, seed_at_q, address_t'(SEED_WORDS));
      StReadResponse: begin
        seeds = on_words(pqg_less_pkg::SeedsEmit, response_at_q[15:3], address_t'((RESPONSE_BYTES + 14) / 8));
        {control.read_response, control.sink} = {entered_q, pqg_less_pkg::ToResponse};
      end
      StSubmit: control.submit = entered_q || (control_o.submit && !events_i.job_ready);

      StTakeSignature: begin
        seeds = on_words(pqg_less_pkg::SeedsCapture, address_t'(pqg_less_pkg::AtSignature * SEED_WORDS),
                         sizes_i.signature_words);
        control.source = pqg_less_pkg::FromPublic;
      end
      StMessage: control.take_message = entered_q || (control_o.take_message && !events_i.message_taken);
      StKeepDigest: begin
        seeds            = on_seeds(pqg_less_pkg::SeedsCapture, pqg_less_pkg::AtDigest, 2);
        control.source = pqg_less_pkg::FromDigest;
      end
      StCompare: {seeds, control.sink} = {digest, pqg_less_pkg::ToComparison};
      StExpandDigest: begin
        seeds    = verifies_q ? digest : on_seeds(pqg_less_pkg::SeedsEmit, pqg_less_pkg::AtDigest, 2);
        seeds.op = pqg_less_pkg::SeedsExpand;
      end
      StChallenge: control.draw_challenge = entered_q;
      StSendSalt, StSendSeed, StSendDigest: begin
        unique case (state_q)
          StSendSalt: seeds = on_seeds(pqg_less_pkg::SeedsEmit, pqg_less_pkg::AtSignature, 2);
          StSendSeed: seeds = on_seeds(pqg_less_pkg::SeedsEmit, pqg_less_pkg::AtDerived, 1);
          default:    seeds = on_seeds(pqg_less_pkg::SeedsEmit, pqg_less_pkg::AtDigest, 2);
        endcase
        control.sink = pqg_less_pkg::ToPublic;
      end
      StSpareSlots: begin
        // There is always one: the slots exceed the longest path.
        seeds = on_words(pqg_less_pkg::SeedsEmit, address_t'(PathAt) + 13'(path_words_i),
                         sizes_i.slot_words - 13'(path_words_i));
        control.sink = pqg_less_pkg::ToSpareSlots;
      end
      default: ;
    endcase

    control.needs_xof = state_q inside {StExpandBase, StDrawBase, StKeySeed, StKeyExpand, StKeySample, StDescend,
                                          StExpandSeed, StSample, StExpandDigest, StChallenge};
    control.seeds     = seeds;
    if (!entered_q) control.seeds.op = pqg_less_pkg::SeedsNone;
  end

  // ---- The event that ends each state

  always_comb begin
    unique case (state_q)
      StIdle:                         done = start_i;
      StEvict, StWipe:                done = wipe_addr_o == address_t'(WIPE_CYCLES - 2);
      StDrawBase:                     done = events_i.matrix_drawn;
      StReadKey:                      done = events_i.key_read;
      StKeySample, StSample:          done = events_i.sampled;
      StLabel, StKeyTable, StFlags,
      StColumns, StFactors:           done = events_i.walked;
      StAlignFlags, StAlign, StFlush: done = events_i.aligned;
      StAwait, StAwaitKey:            done = events_i.engine_idle;
      StAwaitOutput:                  done = events_i.output_empty;
      StVisit:                        done = events_i.node_found;
      StClimb:                        done = events_i.node_found || !verifies_q;
      StReadResponse:                 done = events_i.response_read;
      StSubmit:                       done = events_i.job_ready;
      StMessage:                      done = events_i.message_taken;
      StChallenge:                    done = events_i.challenge_drawn;
      StSendKey, StNext,
      StVerdict, StFinish:            done = 1'b1;
      default:                        done = events_i.seeds_done;
    endcase
  end

  // ---- What follows each state

  state_e after_tree, after_bad_length;
  logic   climbs;

  assign after_tree       = phase_q == PhasePath ? StSendSeed : StExpandSeed;
  assign after_bad_length = signs_q || verifies_q ? StFinish : StWipe;
  assign climbs           = verifies_q ? !node_i.revealed : ancestor_q != 13'd1;

  always_comb begin
    unique case (state_q)
      StIdle: begin
        unique case (command_i)
          pqg_pkg::CmdKeygen: state_d = StRandomFirst;
          pqg_pkg::CmdSign:   state_d = missing_key ? StFinish : StRandomFirst;
          pqg_pkg::CmdVerify: state_d = missing_key ? StFinish : StTakeSignature;
          default:            state_d = StEvict;
        endcase
      end
      StEvict:        state_d = StTakeKey;
      StTakeKey:      state_d = StExpandBase;
      StRandomFirst:  state_d = StRandomSecond;
      StRandomSecond: state_d = signs_q ? StVisit : StExpandBase;
      StExpandBase:   state_d = StDrawBase;
      StDrawBase:     state_d = makes_keys_q ? StSendBaseSeed : loads_pk_q ? StReadKey : StFinish;
      StSendBaseSeed: state_d = StKeySeed;
      StKeySeed:      state_d = StKeyExpand;
      StKeyExpand:    state_d = StKeySample;
      StKeySample:    state_d = makes_keys_q ? StLabel : StKeyTable;
      StKeyTable:     state_d = StClimb;
      StFlags:        state_d = StAlignFlags;
      StAlignFlags:   state_d = StSendKey;
      StSendKey:      state_d = StAwaitKey;
      StAwaitKey:     state_d = key_q == sizes_i.last_matrix ? StFlush : StAlign;
      StSendSecret:   state_d = StWipe;

      StVisit: begin
        if (verifies_q) state_d = events_i.forged ? StAwait : node_i.hidden ? StReadResponse : StClimb;
        else if (phase_q == PhaseRounds) state_d = StClimb;
        else if (phase_q == PhasePath) state_d = node_i.revealed ? StClimb : StNext;
        else state_d = !node_i.hidden ? StNext : node_i.detail[2:0] == key_q ? StClimb : StKeySeed;
      end
      StClimb:        state_d = climbs ? StClimb : ancestor_q == node_q ? after_tree : StDescend;
      StDescend:      state_d = arrived_q ? after_tree : StDescend;
      StExpandSeed:   state_d = StSample;
      StSample:       state_d = phase_q == PhaseRounds || events_i.irregular ? StLabel : StColumns;
      StReadResponse: state_d = events_i.forged ? StAwait : StLabel;
      StLabel:        state_d = StSubmit;
      StSubmit:       state_d = hashing_o ? StNext : StAwait;
      StAwait: begin
        if (hashing_o) state_d = events_i.forged ? StFinish : StMessage;
        else state_d = makes_keys_q ? StFlags : StColumns;
      end
      StNext: begin
        if (!last_node_q) state_d = StVisit;
        else state_d = phase_q == PhaseRounds ? StAwait : phase_q == PhasePath ? StSpareSlots : StSendDigest;
      end

      StTakeSignature, StKeepDigest: state_d = StExpandDigest;
      StMessage:      state_d = verifies_q ? StCompare : StKeepDigest;
      StCompare:      state_d = StVerdict;
      StExpandDigest: state_d = StChallenge;
      StChallenge:    state_d = verifies_q ? StSpareSlots : StSendSalt;
      StSendSalt, StSpareSlots: state_d = StVisit;
      StSendSeed:     state_d = StNext;
      StColumns:      state_d = StFactors;
      StFactors:      state_d = StAlign;
      StAlign:        state_d = makes_keys_q ? StKeySeed : StNext;
      StSendDigest:   state_d = StFlush;
      StFlush:        state_d = StAwaitOutput;
      StAwaitOutput:  state_d = makes_keys_q ? StSendSecret : StFinish;
      StFinish:       state_d = StIdle;
      default:        state_d = StFinish;
    endcase
  end

  // ---- What each state leaves behind

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {state_q, next_q, phase_q, hashing_o, result_o} <= {StIdle, StIdle, PhaseRounds, 1'b1, pqg_pkg::StatusRejected};
      {control_o, entered_q, leaving_q, bad_length_q, wipe_o, wipe_addr_o} <= '0;
      {loads_pk_q, makes_keys_q, signs_q, verifies_q} <= '0;
      {node_q, ancestor_q, turns_q, seed_at_q, arrived_q, last_node_q, response_at_q, key_q, job_matrix_o} <= '0;
    end else begin
      leaving_q    <= !leaving_q && ((done && !entered_q) || events_i.bad_length);
      next_q       <= events_i.bad_length ? after_bad_length : state_d;
      control_o    <= control;
      hashing_o    <= VERIFY_ONLY || (phase_q == PhaseRounds && !makes_keys_q);
      bad_length_q <= events_i.bad_length;
      entered_q    <= leaving_q;
      wipe_addr_o  <= wipe_o && !leaving_q ? wipe_addr_o + 13'd1 : '0;
      arrived_q    <= {ancestor_q[11:0], turns_q[0]} == node_q;
      last_node_q  <= node_q == (phase_q == PhasePath ? last_leaf : last_round);
      if (leaving_q) begin
        state_q <= next_q;
        wipe_o  <= next_q == StEvict || next_q == StWipe;
      end

      if (leaving_q && bad_length_q) begin
        result_o <= verifies_q ? pqg_pkg::StatusRejected : pqg_pkg::StatusBadLength;
      end else if (leaving_q) begin
        unique case (state_q)
          StIdle: begin
            loads_pk_q   <= VERIFY_ONLY || command_i == pqg_pkg::CmdLoadPk;
            makes_keys_q <= !VERIFY_ONLY && command_i == pqg_pkg::CmdKeygen;
            signs_q      <= !VERIFY_ONLY && command_i == pqg_pkg::CmdSign;
            verifies_q   <= command_i == pqg_pkg::CmdVerify;
            if (next_q == StFinish) result_o <= pqg_pkg::StatusNoKey;
            else result_o <= command_i == pqg_pkg::CmdVerify ? pqg_pkg::StatusRejected : pqg_pkg::StatusDone;
            {phase_q, key_q, job_matrix_o} <= {PhaseRounds, 6'd0};
            {node_q, response_at_q}        <= {sizes_i.leaves, sizes_i.responses_at};
          end
          StReadKey: if (events_i.key_malformed) result_o <= pqg_pkg::StatusBadKey;
          StSendBaseSeed, StAlign: if (makes_keys_q) key_q <= key_q + 3'd1;
          StVisit: begin
            ancestor_q   <= node_q;
            job_matrix_o <= verifies_q && node_i.hidden ? node_i.detail[2:0] : '0;
            if (phase_q == PhaseResponses && node_i.hidden) key_q <= node_i.detail[2:0];
          end
          StClimb: begin
            if (climbs) {ancestor_q, turns_q} <= {ancestor_q >> 1, turns_q[11:0], ancestor_q[0]};
            if (verifies_q) seed_at_q <= address_t'(PathAt) + 13'(node_i.detail);
            else seed_at_q <= address_t'(pqg_less_pkg::AtRoot * SEED_WORDS);
          end
          StDescend: begin
            {ancestor_q, turns_q} <= {ancestor_q[11:0], turns_q[0], turns_q >> 1};
            seed_at_q             <= address_t'(pqg_less_pkg::AtDerived * SEED_WORDS);
          end
          StReadResponse: response_at_q <= response_at_q + 16'(RESPONSE_BYTES);
          StNext:         node_q <= node_q + 13'd1;
          StSendSalt:     {phase_q, node_q} <= {PhasePath, 13'd2};
          StSpareSlots:   if (signs_q) {phase_q, node_q} <= {PhaseResponses, sizes_i.leaves};
          StVerdict:      if (!events_i.forged) result_o <= pqg_pkg::StatusAccepted;
          default: ;
        endcase
      end
    end
  end
endmodule
