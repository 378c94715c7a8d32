// SPDX-License-Identifier: Apache-2.0
// The moves of HQC's five commands, for pqg_mover. There are two lists: one for the commands that make or load a key,
// and one for the two that use it. In place of a step that does not name it, a command gets the empty move.
// Timing: a move each time that next_ready_i is high, from the cycle after start_i on.
module pqg_hqc_program #(
  parameter int LEVEL = 1
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  input  logic                        start_i,
  input  pqg_hqc_plan_pkg::commands_t command_i,  // held until the command ends
  output pqg_move_pkg::move_t         next_o,
  input  logic                        next_ready_i
);
  import pqg_move_pkg::move_t, pqg_move_pkg::move, pqg_move_pkg::endless_move, pqg_move_pkg::with_tag;
  import pqg_hqc_pkg::*;
  import pqg_hqc_plan_pkg::*;

  // In words.
  localparam int Seed    = SeedBytes / 8;
  localparam int Salt    = SaltBytes / 8;
  localparam int Message = message_bytes(LEVEL) / 8;
  localparam int Vector  = vector_words(LEVEL);
  localparam int Code    = code_words(LEVEL);

  localparam commands_t LoadPk   = '{load_pk: 1'b1, default: 1'b0};
  localparam commands_t LoadSk   = '{load_sk: 1'b1, default: 1'b0};
  localparam commands_t Keygen   = '{keygen: 1'b1, default: 1'b0};
  localparam commands_t Encaps   = '{encaps: 1'b1, default: 1'b0};
  localparam commands_t Decaps   = '{decaps: 1'b1, default: 1'b0};
  localparam commands_t DropsKey = '{drops_key: 1'b1, default: 1'b0};
  localparam commands_t Expand   = LoadSk | Keygen;
  localparam commands_t All      = '1;

  // ---- The parts of a move, to be ORed together

  function automatic move_t tagged_as(tag_t tag);
    return with_tag(pqg_move_pkg::tag_t'(tag));
  endfunction

  function automatic move_t at(address_t address);
    tag_t tag = '0;
    tag.address = address;
    return tagged_as(tag);
  endfunction

  function automatic move_t into(hash_e hash);
    tag_t tag = '0;
    tag.hash = hash;
    return move('0, ToHash, 1) | tagged_as(tag);
  endfunction

  function automatic move_t ending(hash_e hash);
    tag_t tag = '0;
    tag.ends_hash = 1'b1;
    return into(hash) | tagged_as(tag);
  endfunction

  function automatic move_t stored(slot_e slot);
    tag_t tag = '0;
    tag.slot = slot;
    return move('0, ToStore, 1) | tagged_as(tag);
  endfunction

  function automatic move_t flagged(flags_t flags);
    tag_t tag = '0;
    tag.flags = flags;
    return tagged_as(tag);
  endfunction

  function automatic move_t act(action_e action, job_e job = JobKey);
    tag_t tag = '0;
    tag.action = action;
    tag.job    = job;
    return move('0, ToAction, 1) | tagged_as(tag);
  endfunction

  function automatic move_t ask(int words);
    return act(ActAsk) | at(address_t'(words - 1));
  endfunction

  // Up to the word before `to`, round the file's end if need be.
  function automatic move_t erase(address_t from, address_t to);
    return move('0, ToFile, (int'(to) - int'(from) + FileWords) % FileWords) | at(from);
  endfunction

  localparam move_t EndsOdd = flagged('{ends_odd: 1'b1, default: 1'b0});
  localparam move_t Follows = flagged('{follows: 1'b1, default: 1'b0});
  localparam move_t Peeks   = flagged('{peeks: 1'b1, default: 1'b0});
  localparam move_t Chooses = flagged('{chooses: 1'b1, default: 1'b0});
  localparam move_t Finish  = move(FromErased, '0, 1) | act(ActFinish);

  // ---- The lists

  typedef struct packed {
    commands_t commands;
    move_t     move;
  } step_t;

  function automatic step_t step(commands_t commands, move_t what);
    return '{commands: commands, move: what};
  endfunction

  function automatic step_t key_step(int index);
    case (index)
      // The seeds, from sk or from pk. A new secret key overwrites the one before, and a public key has to erase it.
      0: return step(Keygen, ask(Seed));
      1: return step(Expand, move(FromPacket, ToFile, Seed) | at(AtRejection));
      2: return step(Expand, move(FromFile, '0, Seed) | at(AtRejection) | ending(HashSeed));
      3: return step(Expand, move(FromHash, ToFile, Seed + Message) | at(AtDenseSeed));
      4: return step(Expand, move(FromFile, '0, Seed) | at(AtDenseSeed) | ending(HashI));
      5: return step(Expand, move(FromHash, ToFile, 2 * Seed) | at(AtSparseSeed));
      6: return step(LoadPk, act(ActForget));
      7: return step(LoadPk, move(FromPacket, ToFile, Seed) | at(AtDenseSeed) | into(HashH));
      8: return step(LoadPk, move(FromPacket, '0, Vector) | EndsOdd | ending(HashH) | stored(SlotS));
      9: return step(LoadPk, move(FromHash, ToFile, Seed) | at(AtDigest));

      // h, y and x.
      10: return step(All, move(FromFile, '0, Seed) | at(AtDenseSeed) | ending(HashXof));
      11: return step(All, move(FromHash, '0, Vector) | stored(SlotH));
      12: return step(Expand, act(ActSample, JobKey));
      13: return step(Expand, move(FromFile, '0, Seed) | at(AtSparseSeed) | ending(HashXof));
      14: return step(Expand, endless_move(FromHash, ToSampler));

      // s, to send or to keep.
      15: return step(Expand, act(ActMultiply, JobKey));
      16: return step(Keygen, move(FromFile, ToPdo, Seed) | at(AtDenseSeed));
      17: return step(Keygen, move(FromProduct, ToPdo, Vector));
      18: return step(Keygen, move(FromFile, ToSdo, Seed) | at(AtRejection));
      19: return step(LoadSk, move(FromFile, '0, Seed) | at(AtDenseSeed) | into(HashH));
      20: return step(LoadSk, move(FromProduct, '0, Vector) | EndsOdd | ending(HashH) | stored(SlotS));
      21: return step(LoadSk, move(FromHash, ToFile, Seed) | at(AtDigest));

      // Of the file, a loaded key needs only σ and H(pk).
      22: return step(Expand, act(ActFlush));
      23: return step(Expand, erase(AtMessage, AtSigma));
      24: return step(DropsKey, erase(AtSigma, AtMessage));
      25: return step(LoadPk, erase(AtSigma, AtDigest));
      default: return step(All, Finish);
    endcase
  endfunction

  function automatic step_t kem_step(int index);
    case (index)
      // The message and the salt. Decryption runs while v arrives, and J takes the ciphertext on its way in.
      // The word in which u ends and v begins is stored with both.
      0: return step(Decaps, move(FromFile, '0, Seed) | at(AtDigest) | into(HashJ));
      1: return step(Decaps, move(FromFile, '0, Message) | at(AtSigma) | into(HashJ));
      2: return step(Decaps, move(FromPacket, '0, Vector - 1) | into(HashJ) | stored(SlotU));
      3: return step(Decaps, move(FromPacket, '0, 1) | Peeks | EndsOdd | stored(SlotU));
      4: return step(Decaps, act(ActMultiply, JobDecrypt));
      5: return step(Decaps, move(FromPacket, '0, Code) | into(HashJ) | stored(SlotV));
      6: return step(Decaps, move(FromPacket, ToFile, Salt + 1) | at(AtSalt) | EndsOdd | ending(HashJ) | stored(SlotV));
      7: return step(Decaps, move(FromHash, ToFile, Seed) | at(AtRejection));
      8: return step(Decaps, move(FromDecoder, ToFile, Message) | at(AtMessage));
      9: return step(Encaps, ask(Message));
      10: return step(Encaps, move(FromPacket, ToFile, Message) | at(AtMessage));
      11: return step(Encaps, ask(Salt));
      12: return step(Encaps, move(FromPacket, ToFile, Salt) | at(AtSalt));

      // The shared secret and θ.
      13: return step(All, move(FromFile, '0, Seed + Message) | at(AtDigest) | into(HashG));
      14: return step(Encaps, move(FromFile, '0, Salt) | at(AtSalt) | ending(HashG));
      15: return step(Decaps, move(FromSalt, '0, 1) | at(AtSalt));
      16: return step(Decaps, move(FromSalt, '0, Salt) | at(AtSalt + 1'b1) | ending(HashG));
      17: return step(All, move(FromHash, ToFile, 2 * Seed) | at(AtShared));

      // Encryption. In DECAPS the products also add the ciphertext, which leaves zero if it is the same.
      18: return step(All, act(ActSample, JobU));
      19: return step(All, move(FromFile, '0, Seed) | at(AtSparseSeed) | ending(HashXof));
      20: return step(All, move(FromFile, ToEncoder, Message) | at(AtMessage));
      21: return step(All, endless_move(FromHash, ToSampler));
      22: return step(All, act(ActMultiply, JobU));
      23: return step(Decaps, move(FromProduct, ToCheck, Vector));
      24: return step(Encaps, move(FromProduct, ToPdo, Vector) | EndsOdd);
      25: return step(All, act(ActMultiply, JobV));
      26: return step(Decaps, move(FromProduct | FromEncoder, ToCheck, Code));
      27: return step(Encaps, move(FromProduct | FromEncoder, ToPdo, Code) | Follows);
      28: return step(Encaps, move(FromFile, ToPdo, Salt) | at(AtSalt) | Follows);
      29: return step(Encaps, move('0, ToPdo, 1) | Follows);

      // The first erasure also gives the check's verdict time to arrive.
      30: return step(All, erase(AtSparseSeed, AtDenseSeed));
      31: return step(All, move(FromFile, ToSdo, Seed) | at(AtShared) | Chooses);
      32: return step(All, act(ActFlush));
      33: return step(All, erase(AtMessage, AtSparseSeed));
      default: return step(All, Finish);
    endcase
  endfunction

  localparam int KeySteps = 27;
  localparam int KemSteps = 35;
  localparam int IndexW   = $clog2(KeySteps + KemSteps + 1);
  localparam int AtRest   = (1 << IndexW) - 1;

  // A table of constants. Yosys would turn a case on index_q into a ROM, and move the counter behind it.
  step_t             steps[AtRest+1];
  logic [AtRest:0]   finishes;
  logic [IndexW-1:0] index_q;

  for (genvar i = 0; i <= AtRest; i++) begin : gen_step
    localparam step_t Step = i < KeySteps ? key_step(i) : i < AtRest ? kem_step(i - KeySteps) : '0;
    assign steps[i]    = Step;
    assign finishes[i] = Step.move == Finish || i == AtRest;
  end

  assign next_o = (steps[index_q].commands & command_i) != '0 ? steps[index_q].move : '0;

  always_ff @(posedge clk_i) begin
    if (clear_i) index_q <= IndexW'(AtRest);
    else if (start_i) index_q <= command_i.encaps || command_i.decaps ? IndexW'(KeySteps) : '0;
    else if (next_ready_i) index_q <= finishes[index_q] ? IndexW'(AtRest) : index_q + 1'b1;
  end

  if (key_step(KeySteps - 1) != step(All, Finish) || kem_step(KemSteps - 1) != step(All, Finish)) begin : gen_bad_lists
    $error("pqg_hqc_program: a list is longer than its count");
  end
endmodule
