// SPDX-License-Identifier: Apache-2.0
// The steps of HQC's five commands, in two lists: one for the commands that make or load a key, and one for
// the two that use it. A command skips the steps that do not name it.
// Timing: combinational.
module pqg_hqc_program #(
  parameter int LEVEL = 1
) (
  input  logic                    kem_i,  // the steps of ENCAPS and DECAPS
  input  logic [4:0]              index_i,
  output pqg_hqc_plan_pkg::step_t step_o
);
  import pqg_hqc_pkg::*;
  import pqg_hqc_plan_pkg::*;

  // In words.
  localparam logic [9:0] Seed    = 10'(SeedBytes / 8);
  localparam logic [9:0] Salt    = 10'(SaltBytes / 8);
  localparam logic [9:0] Message = 10'(message_bytes(LEVEL) / 8);
  localparam logic [9:0] Vector  = 10'(vector_words(LEVEL));
  localparam logic [9:0] Code    = 10'(code_words(LEVEL));

  localparam commands_t LoadPk = '{load_pk: 1'b1, default: 1'b0};
  localparam commands_t LoadSk = '{load_sk: 1'b1, default: 1'b0};
  localparam commands_t Keygen = '{keygen: 1'b1, default: 1'b0};
  localparam commands_t Encaps = '{encaps: 1'b1, default: 1'b0};
  localparam commands_t Decaps = '{decaps: 1'b1, default: 1'b0};
  localparam commands_t Expand = LoadSk | Keygen;
  localparam commands_t All    = '1;

  localparam sinks_t Nowhere   = '{hash: HashXof, slot: SlotH, default: 1'b0};
  localparam sinks_t File      = '{file: 1'b1, hash: HashXof, slot: SlotH, default: 1'b0};
  localparam sinks_t Sampler   = '{sampler: 1'b1, hash: HashXof, slot: SlotH, default: 1'b0};
  localparam sinks_t Encoder   = '{encoder: 1'b1, hash: HashXof, slot: SlotH, default: 1'b0};
  localparam sinks_t Check     = '{check: 1'b1, hash: HashXof, slot: SlotH, default: 1'b0};
  localparam sinks_t Sdo       = '{sdo: 1'b1, hash: HashXof, slot: SlotH, default: 1'b0};
  localparam sinks_t Pdo       = '{pdo: 1'b1, hash: HashXof, slot: SlotH, default: 1'b0};
  localparam sinks_t PdoU      = '{pdo: 1'b1, keeps_last: 1'b1, hash: HashXof, slot: SlotH, default: 1'b0};
  localparam sinks_t PdoAfterU = '{pdo: 1'b1, follows: 1'b1, hash: HashXof, slot: SlotH, default: 1'b0};

  function automatic sinks_t into(hash_e which);
    return '{sponge: 1'b1, hash: which, slot: SlotH, default: 1'b0};
  endfunction

  function automatic sinks_t ending(hash_e which);
    return '{sponge: 1'b1, ends_hash: 1'b1, hash: which, slot: SlotH, default: 1'b0};
  endfunction

  function automatic sinks_t stored(slot_e which);
    return '{store: 1'b1, hash: HashXof, slot: which, default: 1'b0};
  endfunction

  function automatic step_t move(commands_t in, source_e from, logic [9:0] count, sinks_t to, logic [4:0] at = '0,
                                 action_e first = ActNone, job_e of = JobKey);
    return '{commands: in, source: from, words: count, sinks: to, address: at, action: first, job: of};
  endfunction

  function automatic step_t key_step(int index);
    case (index)
      0: return move(All, FromZero, 10'(FileWords), File, .first(ActForget));

      // The seeds, from sk or from pk.
      1: return move(Keygen, FromPacket, Seed, File, AtRejection, ActAsk);
      2: return move(LoadSk, FromPacket, Seed, File, AtRejection);
      3: return move(Expand, FromFile, Seed, ending(HashSeed), AtRejection);
      4: return move(Expand, FromSponge, Seed + Message, File, AtDenseSeed);
      5: return move(Expand, FromFile, Seed, ending(HashI), AtDenseSeed);
      6: return move(Expand, FromSponge, 2 * Seed, File, AtSparseSeed);
      7: return move(LoadPk, FromPacket, Seed, into(HashH) | File, AtDenseSeed);
      8: return move(LoadPk, FromPacket, Vector, ending(HashH) | stored(SlotS));
      9: return move(LoadPk, FromSponge, Seed, File, AtDigest);

      // h, y and x.
      10: return move(All, FromFile, Seed, ending(HashXof), AtDenseSeed);
      11: return move(All, FromSponge, Vector, stored(SlotH));
      12: return move(Expand, FromFile, Seed, ending(HashXof), AtSparseSeed);
      13: return move(Expand, FromSponge, 0, Sampler, .first(ActSample), .of(JobKey));

      // s, to send or to keep.
      14: return move(Keygen, FromFile, Seed, Pdo, AtDenseSeed, ActMultiply, JobKey);
      15: return move(Keygen, FromProduct, Vector, Pdo);
      16: return move(Keygen, FromFile, Seed, Sdo, AtRejection);
      17: return move(LoadSk, FromFile, Seed, into(HashH), AtDenseSeed, ActMultiply, JobKey);
      18: return move(LoadSk, FromProduct, Vector, ending(HashH) | stored(SlotS));
      19: return move(LoadSk, FromSponge, Seed, File, AtDigest);
      default: return move(All, FromZero, 0, Nowhere, .first(ActFinish));
    endcase
  endfunction

  function automatic step_t kem_step(int index);
    case (index)
      // The message and the salt. Decryption runs while v arrives, and J takes the ciphertext on its way in.
      0: return move(Decaps, FromFile, Seed, into(HashJ), AtDigest);
      1: return move(Decaps, FromFile, Message, into(HashJ), AtSigma);
      2: return move(Decaps, FromPacket, Vector, into(HashJ) | stored(SlotU));
      3: return move(Decaps, FromBus, 1, stored(SlotV), .first(ActMultiply), .of(JobDecrypt));
      4: return move(Decaps, FromPacket, Code - 1, into(HashJ) | stored(SlotV));
      5: return move(Decaps, FromPacket, Salt + 1, ending(HashJ) | stored(SlotV) | File, AtSalt);
      6: return move(Decaps, FromSponge, Seed, File, AtRejection);
      7: return move(Decaps, FromDecoder, Message, File, AtMessage);
      8: return move(Encaps, FromPacket, Message, File, AtMessage, ActAsk);
      9: return move(Encaps, FromPacket, Salt, File, AtSalt, ActAsk);

      // The shared secret and θ.
      10: return move(All, FromFile, Seed + Message, into(HashG), AtDigest);
      11: return move(Encaps, FromFile, Salt, ending(HashG), AtSalt);
      12: return move(Decaps, FromFile, 1, Nowhere, AtSalt);
      13: return move(Decaps, FromSalt, Salt, ending(HashG), AtSalt + 5'd1);
      14: return move(All, FromSponge, 2 * Seed, File, AtShared);

      // Encryption. In DECAPS the products also add the ciphertext, which leaves zero if it is the same.
      15: return move(All, FromFile, Seed, ending(HashXof), AtSparseSeed);
      16: return move(All, FromFile, Message, Encoder, AtMessage);
      17: return move(All, FromSponge, 0, Sampler, .first(ActSample), .of(JobU));
      18: return move(Decaps, FromProduct, Vector, Check, .first(ActMultiply), .of(JobU));
      19: return move(Decaps, FromProduct, Code, Check, .first(ActMultiply), .of(JobV));
      20: return move(Encaps, FromProduct, Vector, PdoU, .first(ActMultiply), .of(JobU));
      21: return move(Encaps, FromProduct, Code, PdoAfterU, .first(ActMultiply), .of(JobV));
      22: return move(Encaps, FromFile, Salt, PdoAfterU, AtSalt);
      23: return move(Encaps, FromZero, 1, PdoAfterU);
      24: return move(All, FromFile, Seed, Sdo, AtShared, ActChoose);
      default: return move(All, FromZero, 0, Nowhere, .first(ActFinish));
    endcase
  endfunction

  // A table of constants. Yosys would turn a case on index_i into a ROM, and move the caller's counter behind it.
  step_t steps[63:0];

  for (genvar i = 0; i < 64; i++) begin : gen_step
    localparam step_t Step = i < 32 ? key_step(i) : kem_step(i - 32);
    assign steps[i] = Step;
  end

  assign step_o = steps[{kem_i, index_i}];
endmodule
