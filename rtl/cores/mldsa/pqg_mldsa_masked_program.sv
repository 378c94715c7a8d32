// SPDX-License-Identifier: Apache-2.0
// What each command of pqg_mldsa_masked does with public bytes, as pqg_mldsa_program says it for the plain core.
// No secret passes the bus, but for those that LOAD_SK and KEYGEN carry in the clear, and rnd.
// Timing: combinational.
module pqg_mldsa_masked_program
  import pqg_mldsa_pkg::*;
  import pqg_mldsa_step_pkg::*;
  import pqg_mldsa_masked_pkg::*;
#(
  parameter int SET = 1
) (
  input  logic       variant_i,  // LOAD_SEED in the place of KEYGEN, or a command that is given μ
  input  logic       shared_i,
  input  logic [6:0] index_i,
  output step_t      step_o,
  output extra_t     extra_o
);
  localparam int SWords = S1Words[SET] + S2Words[SET];

  localparam sinks_t Witness = '{witness: 1'b1, default: 1'b0};

  localparam extra_t Secret    = '{secret: 1'b1, reveal: RevealNothing, default: 1'b0};
  localparam extra_t ToSeeds   = '{to_seeds: 1'b1, reveal: RevealNothing, default: 1'b0};
  localparam extra_t SendsSeed = '{sends_seed: 1'b1, reveal: RevealNothing, default: 1'b0};
  localparam extra_t Decides   = '{decides: 1'b1, reveal: RevealNothing, default: 1'b0};

  function automatic extra_t reveal(reveal_e what, logic forgets);
    return '{reveal: what, forgets: forgets, default: 1'b0};
  endfunction

  // The three steps that end a load, from t0 in the store and t in shares.
  function automatic step_t load(int part);
    case (part)
      0:       return move(FromStore, Feeder, T0Words[SET], T0At[SET]) | feed(FeedT0) | start(RoutineLoadSk);
      1:       return move(FromStore, Feeder | Erased, T0Words[SET], T0At[SET]) | feed(FeedT0) | Settles;
      default: return Scrubs | Settles | Ends;
    endcase
  endfunction

  step_t    verifying, send_t1;
  sources_t seed_source;
  sinks_t   pk_sinks;
  logic     sends_sk, sends_seed;

  assign sends_sk    = !variant_i && !shared_i;
  assign sends_seed  = !variant_i && shared_i;
  assign seed_source = variant_i ? FromSdi : FromRdi;
  assign pk_sinks    = variant_i ? Hash : shared_i ? Pdo : Hash | Pdo;
  assign send_t1     = move(FromStore, pk_sinks | Erased, T1Words[SET], sends_sk ? T1At[SET] : BodyAt) | Follows;

  pqg_mldsa_program #(.SIGNS(1'b0), .SET(SET)) u_verifier (.variant_i, .index_i, .step_o(verifying));

  always_comb begin
    case (int'(index_i))
      VerifyStep + 2: step_o = move(FromStore, Second, RhoWords, RhoAt);
      VerifyStep + 3: step_o = Nothing;

      // Signatures are checked under t, so a load computes that as KEYGEN does.
      LoadSkStep + 0: step_o = move(FromSdi, Second, RhoWords) | start(RoutineKeygen) | CIsOne;
      LoadSkStep + 1: step_o = move(FromSdi, '0, KeyWords);
      LoadSkStep + 2: step_o = move(FromSdi, Store, DigestWords, TrAt);
      LoadSkStep + 3: step_o = move(FromSdi, Feeder, SWords) | feed(FeedS);
      LoadSkStep + 4: step_o = move(FromSdi, Store, T0Words[SET], T0At[SET]) | Settles;
      LoadSkStep + 5: step_o = load(0);
      LoadSkStep + 6: step_o = load(1);
      LoadSkStep + 7: step_o = load(2);

      // s1 and s2 are sampled as soon as ρ′ is there.
      MaskedKeygenStep + 0: step_o = (shared_i ? move(seed_source, '0, 2 * KeyWords) : move(seed_source, '0, KeyWords))
                                     | start(RoutineKeygen) | CIsOne;
      MaskedKeygenStep + 1: step_o = move('0, Hash, KeyWords);
      MaskedKeygenStep + 2: step_o = close(JobSeeds);
      MaskedKeygenStep + 3: step_o = move(FromHash, Store | Second, RhoWords, RhoAt);
      MaskedKeygenStep + 4: step_o = sends_sk ? move(FromHash, Store, KeyWords, KeyAt) : Nothing;
      MaskedKeygenStep + 5: step_o = move(FromStore, sends_sk ? pk_sinks : pk_sinks | Erased, RhoWords, RhoAt);
      MaskedKeygenStep + 6: step_o = send_t1;
      MaskedKeygenStep + 7: step_o = sends_seed ? Settles : close(JobDigest);
      MaskedKeygenStep + 8: step_o = sends_seed ? load(2) : move(FromHash, Store, DigestWords, TrAt) | Settles;
      MaskedKeygenStep + 9: step_o = variant_i ? load(0) : move(FromStore, Sdo | Erased, RhoWords, RhoAt) | Scrubs;
      MaskedKeygenStep + 10:
        step_o = variant_i ? load(1) : move(FromStore, Sdo | Erased, KeyWords + DigestWords, KeyAt);
      MaskedKeygenStep + 11: step_o = variant_i ? load(2) : move(FromStore, Sdo | Erased, SWords, BodyAt);
      MaskedKeygenStep + 12: step_o = move(FromStore, Sdo | Erased, T0Words[SET], T0At[SET]) | Settles | Ends;

      SignStep + 0: step_o = mu(0, variant_i);
      SignStep + 1: step_o = mu(1, variant_i);
      SignStep + 2: step_o = mu(2, variant_i);
      SignStep + 3: step_o = mu(3, variant_i);
      SignStep + 4: step_o = variant_i ? Nothing : move(FromHash, Store | Witness, DigestWords, MuAt);
      SignStep + 5: step_o = move('0, Hash, KeyWords);
      SignStep + 6: step_o = move(FromRdi, Hash, KeyWords);
      SignStep + 7: step_o = absorb(DigestWords, MuAt);
      SignStep + 8: step_o = close(JobDigest);

      // The first step lasts until y has been sampled, and the one that is Screened until every bound has held.
      RoundStep + 0: step_o = start(RoutineSign);
      RoundStep + 1: step_o = absorb(DigestWords, MuAt);
      RoundStep + 2: step_o = move(FromStore, Hash | Erased, W1Words[SET], BodyAt) | Follows;
      RoundStep + 3: step_o = close(JobCommitment);
      RoundStep + 4: step_o = move(FromHash, Store, CommitmentWords[SET], CommitmentAt);
      RoundStep + 5: step_o = move(FromStore, Hash | Witness, CommitmentWords[SET], CommitmentAt);
      RoundStep + 6: step_o = close(JobChallenge) | Screened;

      // The hints are made while the signature's own bytes are verified, c included.
      RoundStep + 7:  step_o = move(FromStore, Feeder | Witness, ZWords[SET], ZAt[SET]) | feed(FeedZ) | Follows;
      RoundStep + 8:  step_o = absorb(CommitmentWords[SET], CommitmentAt);
      RoundStep + 9:  step_o = close(JobChallenge);
      RoundStep + 10: step_o = move(FromStore, Hints | Witness, HintWords[SET], HintsAt[SET]) | Follows;
      RoundStep + 11: step_o = move(FromStore, Hash | Witness, DigestWords, MuAt);
      RoundStep + 12: step_o = move(FromStore, Hash | Erased, W1Words[SET], BodyAt) | Follows;
      RoundStep + 13: step_o = close(JobCommitment);
      RoundStep + 14: step_o = move(FromStore | FromHash, '0, CommitmentWords[SET], CommitmentAt) | Settles;
      RoundStep + 15: step_o = erase(DigestWords, MuAt) | Scrubs;
      RoundStep + 16: step_o = move(FromStore, Pdo | Erased, CommitmentWords[SET], CommitmentAt);
      RoundStep + 17: step_o = move(FromStore, Pdo | Erased, ZWords[SET], ZAt[SET]);
      RoundStep + 18: step_o = move(FromStore, Pdo | Erased, HintWords[SET], HintsAt[SET]) | Settles | Ends;
      default:        step_o = verifying;
    endcase
  end

  always_comb begin
    case (int'(index_i))
      LoadSkStep + 1, MaskedKeygenStep + 0:                   extra_o = ToSeeds;
      MaskedKeygenStep + 1, MaskedKeygenStep + 2:             extra_o = Secret;
      MaskedKeygenStep + 5:                                   extra_o = reveal(RevealT1, sends_seed);
      MaskedKeygenStep + 7:                                   extra_o = sends_seed ? SendsSeed : '0;
      MaskedKeygenStep + 8:                                   extra_o = sends_seed ? '0 : reveal(RevealT0, sends_sk);
      MaskedKeygenStep + 9:                                   extra_o = variant_i ? reveal(RevealT, 1'b1) : '0;
      LoadSkStep + 5:                                         extra_o = reveal(RevealT, 1'b1);
      SignStep + 5, SignStep + 6, SignStep + 7, SignStep + 8: extra_o = Secret;
      RoundStep + 7:                                          extra_o = reveal(RevealZ, 1'b1);
      RoundStep + 8:                                          extra_o = reveal(RevealR0, 1'b1);
      RoundStep + 10:                                         extra_o = Decides;
      default:                                                extra_o = '0;
    endcase
  end
endmodule
