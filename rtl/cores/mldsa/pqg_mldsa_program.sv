// SPDX-License-Identifier: Apache-2.0
// What each command of pqg_mldsa does with bytes, as a list of moves. The arithmetic runs beside it
// (pqg_mldsa_routines), and the two keep pace through their data alone.
// Timing: combinational.
module pqg_mldsa_program
  import pqg_mldsa_pkg::*;
#(
  parameter bit SIGNS = 1'b1
) (
  input  set_t       set_i,
  input  logic       variant_i,  // LOAD_SEED in the place of KEYGEN, or a command that is given μ
  input  logic [6:0] index_i,
  output step_t      step_o
);
  localparam sinks_t Nowhere = '0;
  localparam sinks_t Hash    = '{hash: 1'b1, default: 1'b0};
  localparam sinks_t Store   = '{store: 1'b1, default: 1'b0};
  localparam sinks_t Erased  = Store;
  localparam sinks_t Feeder  = '{feeder: 1'b1, default: 1'b0};
  localparam sinks_t Hints   = '{hints: 1'b1, default: 1'b0};
  localparam sinks_t Pdo     = '{pdo: 1'b1, default: 1'b0};
  localparam sinks_t Sdo     = '{sdo: 1'b1, default: 1'b0};

  function automatic step_t flagged(flags_t flags);
    flagged       = '0;
    flagged.flags = flags;
  endfunction

  // Steps are ORed together from the functions and the flags below.
  localparam step_t Nothing = '0;
  localparam step_t Follows = flagged('{follows: 1'b1, default: 1'b0});
  localparam step_t IsMu    = flagged('{is_mu: 1'b1, default: 1'b0});
  localparam step_t CIsOne  = flagged('{c_is_one: 1'b1, default: 1'b0});
  localparam step_t Scrubs  = flagged('{scrubs: 1'b1, default: 1'b0});
  localparam step_t Settles = flagged('{settles: 1'b1, default: 1'b0});
  localparam step_t Ends    = flagged('{ends: 1'b1, default: 1'b0});

  // Key generation feeds the engine this much while the sponge is still sampling, and the rest after.
  localparam by_set_t EarlyWords = 8 * SBits;
  localparam by_set_t LateAt     = BodyAt * One + EarlyWords;
  localparam by_set_t LateWords  = S1Words + S2Words - EarlyWords;
  localparam by_set_t SWords     = S1Words + S2Words;

  /* verilator lint_off UNUSEDSIGNAL */  // sizes come as integers, of which ten bits matter
  function automatic step_t move(source_e source, sinks_t sinks, int words, int at = 0);
    move             = Nothing;
    move.move.source = source;
    move.move.sinks  = sinks;
    move.move.words  = address_t'(words);
    move.move.at     = address_t'(at);
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  function automatic step_t absorb(int words, int at);
    return move(FromStore, Hash, words, at);
  endfunction

  function automatic step_t close(job_e job);
    close     = move(FromSuffix, Hash, 1);
    close.job = job;
  endfunction

  function automatic step_t feed(feed_e kind);
    feed      = Nothing;
    feed.feed = kind;
  endfunction

  function automatic step_t start(routine_e routine);
    start         = Nothing;
    start.routine = routine;
  endfunction

  // The five steps that leave μ in the store.
  function automatic step_t mu(int part, logic given);
    if (given) return part == 0 ? move(FromPublic, Store, 8, MuAt) | IsMu : Nothing;
    case (part)
      0:       return absorb(8, TrAt);
      1, 2:    return move(FromMessage, Hash, 1);
      3:       return close(JobDigest);
      default: return move(FromHash, Store, 8, MuAt);
    endcase
  endfunction

  step_t   verifying, signing;
  sinks_t  pk_sinks;
  source_e seed_source;

  assign step_o      = SIGNS ? verifying | signing : verifying;
  assign pk_sinks    = variant_i ? Hash : Hash | Pdo;
  assign seed_source = variant_i ? FromSecret : FromRandom;

  always_comb begin
    case (int'(index_i))
      LoadPkStep + 0: verifying = move(FromPublic, Store | Hash, 4, RhoAt) | start(RoutineLoadPk);
      LoadPkStep + 1: verifying = move(FromPublic, Feeder | Hash, T1Words[set_i]) | feed(FeedT1);
      LoadPkStep + 2: verifying = close(JobDigest);
      LoadPkStep + 3: verifying = move(FromHash, Store, 8, TrAt) | Settles | Ends;

      VerifyStep + 0: verifying = move(FromPublic, Store | Hash, CommitmentWords[set_i], CommitmentAt)
                                  | start(RoutineVerify);
      VerifyStep + 1:  verifying = close(JobChallenge);
      VerifyStep + 2:  verifying = absorb(4, RhoAt);
      VerifyStep + 3:  verifying = close(JobMatrix);
      VerifyStep + 4:  verifying = move(FromPublic, Feeder, ZWords[set_i]) | feed(FeedZ);
      VerifyStep + 5:  verifying = move(FromPublic, Hints, HintWords[set_i]);
      VerifyStep + 6:  verifying = mu(0, variant_i);
      VerifyStep + 7:  verifying = mu(1, variant_i);
      VerifyStep + 8:  verifying = mu(2, variant_i);
      VerifyStep + 9:  verifying = mu(3, variant_i);
      VerifyStep + 10: verifying = mu(4, variant_i);
      VerifyStep + 11: verifying = absorb(8, MuAt);
      VerifyStep + 12: verifying = absorb(W1Words[set_i], BodyAt) | Follows;
      VerifyStep + 13: verifying = close(JobCommitment);
      VerifyStep + 14: verifying = move(FromDifference, Nowhere, CommitmentWords[set_i], CommitmentAt);
      VerifyStep + 15: verifying = Settles | Ends;
      default:         verifying = Nothing;
    endcase
  end

  always_comb begin
    case (int'(index_i))
      LoadSkStep + 0: signing = move(FromSecret, Store | Hash, 4, RhoAt) | start(RoutineLoadSk);
      LoadSkStep + 1: signing = close(JobMatrix);
      LoadSkStep + 2: signing = move(FromSecret, Store, 12, KeyAt);
      LoadSkStep + 3: signing = move(FromSecret, Feeder, S1Words[set_i]) | feed(FeedS1);
      LoadSkStep + 4: signing = move(FromSecret, Feeder, S2Words[set_i]) | feed(FeedS2);
      LoadSkStep + 5: signing = move(FromSecret, Feeder, T0Words[set_i]) | feed(FeedT0) | Settles | Ends;

      // t = A·s1 + c·s2 with c = 1 is the verifier's sum, so it needs no adder of its own.
      KeygenStep + 0:  signing = move(seed_source, Hash, 4) | start(RoutineKeygen) | CIsOne;
      KeygenStep + 1:  signing = close(JobSeeds);
      KeygenStep + 2:  signing = move(FromHash, Store, 16, RhoAt);
      KeygenStep + 3:  signing = absorb(8, SeedAt);
      KeygenStep + 4:  signing = close(JobSecrets);
      KeygenStep + 5:  signing = move(FromStore, Feeder, EarlyWords[set_i], BodyAt) | feed(FeedS) | Follows;
      KeygenStep + 6:  signing = absorb(4, RhoAt);
      KeygenStep + 7:  signing = close(JobMatrix);
      KeygenStep + 8:  signing = move(FromStore, Feeder, LateWords[set_i], LateAt[set_i]) | feed(FeedS) | Follows;
      KeygenStep + 9:  signing = move(FromStore, pk_sinks, 4, RhoAt);
      KeygenStep + 10: signing = move(FromStore, pk_sinks, T1Words[set_i], T1At[set_i]) | Follows;
      KeygenStep + 11: signing = close(JobDigest);
      KeygenStep + 12: signing = move(FromHash, Store, 8, TrAt) | Settles;
      // KEYGEN sends the secret key and leaves none of it behind. LOAD_SEED loads it.
      KeygenStep + 13: signing = variant_i ? start(RoutineLoadSk) : move(FromStore, Sdo, 4, RhoAt) | Scrubs;
      KeygenStep + 14: signing = move(FromStore, Erased, 8, SeedAt);
      KeygenStep + 15: signing = variant_i ? move(FromStore, Feeder, S1Words[set_i], BodyAt) | feed(FeedS1)
                                           : move(FromStore, Sdo | Erased, 12, KeyAt);
      KeygenStep + 16: signing = variant_i ? move(FromStore, Feeder, S2Words[set_i], S2At[set_i]) | feed(FeedS2)
                                           : move(FromStore, Sdo | Erased, SWords[set_i], BodyAt);
      KeygenStep + 17: signing = move(FromStore, variant_i ? Feeder : Sdo | Erased, T0Words[set_i], T0At[set_i])
                                 | feed(FeedT0) | Settles | Ends;

      SignStep + 0: signing = mu(0, variant_i);
      SignStep + 1: signing = mu(1, variant_i);
      SignStep + 2: signing = mu(2, variant_i);
      SignStep + 3: signing = mu(3, variant_i);
      SignStep + 4: signing = mu(4, variant_i);
      SignStep + 5: signing = absorb(4, KeyAt);
      SignStep + 6: signing = move(FromRandom, Hash, 4);
      SignStep + 7: signing = absorb(8, MuAt);
      SignStep + 8: signing = close(JobDigest);
      SignStep + 9: signing = move(FromHash, Store, 8, SeedAt);

      // A round that breaks a rule starts again here. It cannot get past the step that settles.
      RoundStep + 0:  signing = absorb(8, SeedAt) | start(RoutineSign);
      RoundStep + 1:  signing = close(JobMask);
      RoundStep + 2:  signing = move(FromHash, Feeder, ZWords[set_i]) | feed(FeedY);
      RoundStep + 3:  signing = absorb(8, MuAt);
      RoundStep + 4:  signing = absorb(W1Words[set_i], BodyAt) | Follows;
      RoundStep + 5:  signing = close(JobCommitment);
      RoundStep + 6:  signing = move(FromHash, Store, CommitmentWords[set_i], CommitmentAt);
      RoundStep + 7:  signing = absorb(CommitmentWords[set_i], CommitmentAt);
      RoundStep + 8:  signing = close(JobChallenge);
      RoundStep + 9:  signing = absorb(8, SeedAt);
      RoundStep + 10: signing = close(JobMask);
      RoundStep + 11: signing = move(FromHash, Feeder, ZWords[set_i]) | feed(FeedYAgain) | Settles;
      RoundStep + 12: signing = move(FromStore, Pdo, CommitmentWords[set_i], CommitmentAt);
      RoundStep + 13: signing = move(FromStore, Pdo, ZWords[set_i], ZAt[set_i]);
      RoundStep + 14: signing = move(FromStore, Pdo, HintWords[set_i], HintsAt[set_i]) | Follows | Ends;
      default:        signing = Nothing;
    endcase
  end
endmodule
