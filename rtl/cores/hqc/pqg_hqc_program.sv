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

  step_t key_step, kem_step;

  assign step_o = kem_i ? kem_step : key_step;

  always_comb begin
    case (index_i)
      5'd0: key_step = move(All, FromZero, 10'(FileWords), File, .first(ActForget));

      // The seeds, from sk or from pk.
      5'd1: key_step = move(Keygen, FromPacket, Seed, File, AtRejection, ActAsk);
      5'd2: key_step = move(LoadSk, FromPacket, Seed, File, AtRejection);
      5'd3: key_step = move(Expand, FromFile, Seed, ending(HashSeed), AtRejection);
      5'd4: key_step = move(Expand, FromSponge, Seed + Message, File, AtDenseSeed);
      5'd5: key_step = move(Expand, FromFile, Seed, ending(HashI), AtDenseSeed);
      5'd6: key_step = move(Expand, FromSponge, 2 * Seed, File, AtSparseSeed);
      5'd7: key_step = move(LoadPk, FromPacket, Seed, into(HashH) | File, AtDenseSeed);
      5'd8: key_step = move(LoadPk, FromPacket, Vector, ending(HashH) | stored(SlotS));
      5'd9: key_step = move(LoadPk, FromSponge, Seed, File, AtDigest);

      // h, y and x.
      5'd10: key_step = move(All, FromFile, Seed, ending(HashXof), AtDenseSeed);
      5'd11: key_step = move(All, FromSponge, Vector, stored(SlotH));
      5'd12: key_step = move(Expand, FromFile, Seed, ending(HashXof), AtSparseSeed);
      5'd13: key_step = move(Expand, FromSponge, 0, Sampler, .first(ActSample), .of(JobKey));

      // s, to send or to keep.
      5'd14: key_step = move(Keygen, FromFile, Seed, Pdo, AtDenseSeed, ActMultiply, JobKey);
      5'd15: key_step = move(Keygen, FromProduct, Vector, Pdo);
      5'd16: key_step = move(Keygen, FromFile, Seed, Sdo, AtRejection);
      5'd17: key_step = move(LoadSk, FromFile, Seed, into(HashH), AtDenseSeed, ActMultiply, JobKey);
      5'd18: key_step = move(LoadSk, FromProduct, Vector, ending(HashH) | stored(SlotS));
      5'd19: key_step = move(LoadSk, FromSponge, Seed, File, AtDigest);
      default: key_step = move(All, FromZero, 0, Nowhere, .first(ActFinish));
    endcase

    case (index_i)
      // The message and the salt. Decryption runs while v arrives, and J takes the ciphertext on its way in.
      5'd0: kem_step = move(Decaps, FromFile, Seed, into(HashJ), AtDigest);
      5'd1: kem_step = move(Decaps, FromFile, Message, into(HashJ), AtSigma);
      5'd2: kem_step = move(Decaps, FromPacket, Vector, into(HashJ) | stored(SlotU));
      5'd3: kem_step = move(Decaps, FromBus, 1, stored(SlotV), .first(ActMultiply), .of(JobDecrypt));
      5'd4: kem_step = move(Decaps, FromPacket, Code - 1, into(HashJ) | stored(SlotV));
      5'd5: kem_step = move(Decaps, FromPacket, Salt + 1, ending(HashJ) | stored(SlotV) | File, AtSalt);
      5'd6: kem_step = move(Decaps, FromSponge, Seed, File, AtRejection);
      5'd7: kem_step = move(Decaps, FromDecoder, Message, File, AtMessage);
      5'd8: kem_step = move(Encaps, FromPacket, Message, File, AtMessage, ActAsk);
      5'd9: kem_step = move(Encaps, FromPacket, Salt, File, AtSalt, ActAsk);

      // The shared secret and θ.
      5'd10: kem_step = move(All, FromFile, Seed + Message, into(HashG), AtDigest);
      5'd11: kem_step = move(Encaps, FromFile, Salt, ending(HashG), AtSalt);
      5'd12: kem_step = move(Decaps, FromFile, 1, Nowhere, AtSalt);
      5'd13: kem_step = move(Decaps, FromSalt, Salt, ending(HashG), AtSalt + 5'd1);
      5'd14: kem_step = move(All, FromSponge, 2 * Seed, File, AtShared);

      // Encryption. In DECAPS the products also add the ciphertext, which leaves zero if it is the same.
      5'd15: kem_step = move(All, FromFile, Seed, ending(HashXof), AtSparseSeed);
      5'd16: kem_step = move(All, FromFile, Message, Encoder, AtMessage);
      5'd17: kem_step = move(All, FromSponge, 0, Sampler, .first(ActSample), .of(JobU));
      5'd18: kem_step = move(Decaps, FromProduct, Vector, Check, .first(ActMultiply), .of(JobU));
      5'd19: kem_step = move(Decaps, FromProduct, Code, Check, .first(ActMultiply), .of(JobV));
      5'd20: kem_step = move(Encaps, FromProduct, Vector, PdoU, .first(ActMultiply), .of(JobU));
      5'd21: kem_step = move(Encaps, FromProduct, Code, PdoAfterU, .first(ActMultiply), .of(JobV));
      5'd22: kem_step = move(Encaps, FromFile, Salt, PdoAfterU, AtSalt);
      5'd23: kem_step = move(Encaps, FromZero, 1, PdoAfterU);
      5'd24: kem_step = move(All, FromFile, Seed, Sdo, AtShared, ActChoose);
      default: kem_step = move(All, FromZero, 0, Nowhere, .first(ActFinish));
    endcase
  end
endmodule
