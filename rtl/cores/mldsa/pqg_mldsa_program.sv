// SPDX-License-Identifier: Apache-2.0
// What each command of pqg_mldsa does with bytes in one parameter set, as a list of moves. The arithmetic runs beside
// it (pqg_mldsa_routines), and the two keep pace through their data alone.
// Timing: combinational.
// Secrets: a word of the store is erased by the last move that reads it, or else by a move of its own.
module pqg_mldsa_program
  import pqg_mldsa_pkg::*;
  import pqg_mldsa_step_pkg::*;
#(
  parameter bit SIGNS   = 1'b1,
  parameter int SET     = 1,
  parameter int HASHES  = 1,
  parameter bit SCREENS = 1'b0
) (
  input  logic       variant_i,  // LOAD_SEED in the place of KEYGEN, or a command that is given μ
  input  logic [6:0] index_i,
  output step_t      step_o
);
  localparam bit     Two     = HASHES == 2;
  localparam sinks_t Sponges = Two ? Hash | Second : Hash;

  // Key generation feeds the engine its first polynomials while the rest are being sampled.
  localparam int SWords     = S1Words[SET] + S2Words[SET];
  localparam int EarlyWords = Two ? S1Words[SET] : 2 * 4 * SBits[SET];

  step_t    verifying, signing;
  sinks_t   pk_sinks;
  sources_t seed_source;

  assign step_o      = SIGNS ? verifying | signing : verifying;
  assign pk_sinks    = variant_i ? Hash : Hash | Pdo;
  assign seed_source = variant_i ? FromSdi : FromRdi;

  always_comb begin
    case (int'(index_i))
      LoadPkStep + 0: verifying = move(FromPdi, Store | Hash, RhoWords, RhoAt) | start(RoutineLoadPk);
      LoadPkStep + 1: verifying = move(FromPdi, Feeder | Hash, T1Words[SET]) | feed(FeedT1);
      LoadPkStep + 2: verifying = close(JobDigest);
      LoadPkStep + 3: verifying = move(FromHash, Store, DigestWords, TrAt) | Settles | Ends;

      VerifyStep + 0: verifying = move(FromPdi, Store | Hash, CommitmentWords[SET], CommitmentAt)
                                  | start(RoutineVerify);
      VerifyStep + 1:  verifying = close(JobChallenge);
      VerifyStep + 2:  verifying = move(FromStore, Sponges, RhoWords, RhoAt);
      VerifyStep + 3:  verifying = close(JobMatrix);
      VerifyStep + 4:  verifying = move(FromPdi, Feeder, ZWords[SET]) | feed(FeedZ);
      VerifyStep + 5:  verifying = move(FromPdi, Hints, HintWords[SET]);
      VerifyStep + 6:  verifying = mu(0, variant_i);
      VerifyStep + 7:  verifying = mu(1, variant_i);
      VerifyStep + 8:  verifying = mu(2, variant_i);
      VerifyStep + 9:  verifying = mu(3, variant_i);
      VerifyStep + 10: verifying = mu(4, variant_i);
      VerifyStep + 11: verifying = absorb(DigestWords, MuAt);
      VerifyStep + 12: verifying = absorb(W1Words[SET], BodyAt) | Follows;
      VerifyStep + 13: verifying = close(JobCommitment);
      VerifyStep + 14: verifying = move(FromStore | FromHash, '0, CommitmentWords[SET], CommitmentAt);
      VerifyStep + 15: verifying = Settles | Ends;
      default:         verifying = Nothing;
    endcase
  end

  always_comb begin
    case (int'(index_i))
      // A signer keeps Â itself, and so has no more need of ρ.
      LoadSkStep + 0: signing = move(FromSdi, Sponges, RhoWords) | start(RoutineLoadSk);
      LoadSkStep + 1: signing = close(JobMatrix);
      LoadSkStep + 2: signing = move(FromSdi, Store, KeyWords + DigestWords, KeyAt);
      LoadSkStep + 3: signing = move(FromSdi, Feeder, S1Words[SET]) | feed(FeedS1);
      LoadSkStep + 4: signing = move(FromSdi, Feeder, S2Words[SET]) | feed(FeedS2);
      LoadSkStep + 5: signing = move(FromSdi, Feeder, T0Words[SET]) | feed(FeedT0) | Settles | Ends;

      // t = Â·s1 + c·s2 with c = 1 is the verifier's sum, so it needs no adder of its own. But two sponges outrun the
      // lanes, and then s2 goes round them.
      KeygenStep + 0:  signing = move(seed_source, Hash, KeyWords) | start(RoutineKeygen) | (Two ? Nothing : CIsOne);
      KeygenStep + 1:  signing = close(JobSeeds);
      KeygenStep + 2:  signing = move(FromHash, Store, RhoWords + SeedWords + KeyWords, RhoAt);
      KeygenStep + 3:  signing = move(FromStore, Hash | Erased, SeedWords, SeedAt);
      KeygenStep + 4:  signing = close(JobSecrets);
      KeygenStep + 5:  signing = Two ? move(FromStore, Second, RhoWords, RhoAt) : Nothing;
      KeygenStep + 6:  signing = move(FromStore, Feeder, EarlyWords, BodyAt) | feed(FeedS) | Follows;
      KeygenStep + 7:  signing = absorb(RhoWords, RhoAt);
      KeygenStep + 8:  signing = close(JobMatrix);
      KeygenStep + 9:  signing = Two ? Nothing : move(FromStore, Feeder, SWords - EarlyWords, BodyAt + EarlyWords)
                                                 | feed(FeedS) | Follows;
      KeygenStep + 10: signing = Two ? move(FromStore, Feeder, S2Words[SET], S2At[SET]) | feed(FeedAddend) | Follows
                                     : Nothing;
      KeygenStep + 11: signing = move(FromStore, pk_sinks, RhoWords, RhoAt);
      KeygenStep + 12: signing = move(FromStore, pk_sinks | Erased, T1Words[SET], T1At[SET]) | Follows;
      KeygenStep + 13: signing = close(JobDigest);
      KeygenStep + 14: signing = move(FromHash, Store, DigestWords, TrAt) | Settles;
      // KEYGEN sends the secret key, and LOAD_SEED loads it.
      KeygenStep + 15: signing = variant_i ? erase(RhoWords, RhoAt) | start(RoutineLoadSk)
                                           : move(FromStore, Sdo | Erased, RhoWords, RhoAt) | Scrubs;
      KeygenStep + 16: signing = variant_i ? move(FromStore, Feeder | Erased, S1Words[SET], BodyAt) | feed(FeedS1)
                                           : move(FromStore, Sdo | Erased, KeyWords + DigestWords, KeyAt);
      KeygenStep + 17: signing = variant_i ? move(FromStore, Feeder | Erased, S2Words[SET], S2At[SET]) | feed(FeedS2)
                                           : move(FromStore, Sdo | Erased, SWords, BodyAt);
      KeygenStep + 18: signing = move(FromStore, (variant_i ? Feeder : Sdo) | Erased, T0Words[SET], T0At[SET])
                                 | feed(FeedT0) | Settles | (variant_i ? Nothing : Ends);
      KeygenStep + 19: signing = Scrubs | Settles | Ends;

      SignStep + 0: signing = mu(0, variant_i);
      SignStep + 1: signing = mu(1, variant_i);
      SignStep + 2: signing = mu(2, variant_i);
      SignStep + 3: signing = mu(3, variant_i);
      SignStep + 4: signing = mu(4, variant_i);
      SignStep + 5: signing = absorb(KeyWords, KeyAt);
      SignStep + 6: signing = move(FromRdi, Hash, KeyWords);
      SignStep + 7: signing = absorb(DigestWords, MuAt);
      SignStep + 8: signing = close(JobDigest);
      SignStep + 9: signing = move(FromHash, Store, SeedWords, SeedAt);

      // A round that breaks a rule starts again here. It cannot get past the step that settles.
      RoundStep + 0: signing = absorb(SeedWords, SeedAt) | start(RoutineSign);
      RoundStep + 1: signing = close(JobMask);
      RoundStep + 2: signing = move(FromHash, Feeder, ZWords[SET]) | feed(FeedY);

      // With a screen the engine goes straight on to the next round, and one that the screen discards comes back here.
      AheadStep + 0: signing = SCREENS ? absorb(SeedWords, SeedAt) | Ahead : Nothing;
      AheadStep + 1: signing = SCREENS ? close(JobMask) | Ahead : Nothing;
      AheadStep + 2: signing = SCREENS ? move(FromHash, Feeder, ZWords[SET]) | feed(FeedY) | Ahead : Nothing;

      CommitStep + 0:  signing = absorb(DigestWords, MuAt);
      CommitStep + 1:  signing = move(FromStore, Hash | Erased, W1Words[SET], BodyAt) | Follows;
      CommitStep + 2:  signing = close(JobCommitment);
      CommitStep + 3:  signing = move(FromHash, Store, CommitmentWords[SET], CommitmentAt);
      CommitStep + 4:  signing = absorb(CommitmentWords[SET], CommitmentAt);
      CommitStep + 5:  signing = close(JobChallenge) | (SCREENS ? Screened : Nothing);
      CommitStep + 6:  signing = absorb(SeedWords, SeedAt) | (SCREENS ? start(RoutineRespond) : Nothing);
      CommitStep + 7:  signing = close(JobMask);
      CommitStep + 8:  signing = move(FromHash, Feeder, ZWords[SET]) | feed(FeedYAgain) | Settles;
      CommitStep + 9:  signing = erase(SeedWords, SeedAt) | Scrubs;
      CommitStep + 10: signing = erase(DigestWords, MuAt);
      CommitStep + 11: signing = move(FromStore, Pdo | Erased, CommitmentWords[SET], CommitmentAt);
      CommitStep + 12: signing = move(FromStore, Pdo | Erased, ZWords[SET], ZAt[SET]);
      CommitStep + 13: signing = move(FromStore, Pdo | Erased, HintWords[SET], HintsAt[SET]) | Follows | Settles | Ends;
      default:         signing = Nothing;
    endcase
  end
endmodule
