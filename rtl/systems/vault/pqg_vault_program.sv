// SPDX-License-Identifier: Apache-2.0
// Everything that the vault does, as routines of at most 16 steps. pqg_vault_steps_pkg explains the words.
// A command changes what lasts only after it has read all its packets, so a wrong packet changes nothing.
// Timing: combinational.
module pqg_vault_program
  import pqg_vault_pkg::*, pqg_vault_steps_pkg::*;
(
  input  routine_e   routine_i,
  input  logic [3:0] index_i,
  output step_t      step_o
);
  localparam logic [7:0] InnerPad = 8'h36, OuterPad = 8'h5C;
  localparam int         Shared   = SharedBytes;

  function automatic routine_t steps_of(routine_e routine);
    case (routine)
      DoBegin: return steps(
        when(IfShut, jump(DoShut)), when(IfUntested, call(DoSelfTest)), when(IfRequest, move(Pdi, Request)), Admit);
      DoCleanUp: return steps(act(ActWipeCores), fill(Scratch, 0), Report);
      DoShut:    return steps(fill(AllSecrets, 0), finish(pqg_pkg::StatusFault));

      // ---- Commands

      DoProvision: return steps(move(Sdi, Seed), move(Seed, DeviceSecret, PageBytes), act(ActCommit), finish());
      DoExtend: return steps(
        append(Measurement, Hash), move(Pdi, Hash), move(Hash, NextMeasurement), act(ActCommit),
        move(Measurement, Pdo), finish());
      DoDigest:    return steps(move(Pdi, Hash), move(Hash, Result), move(Result, Pdo), finish());
      DoLock:      return steps(act(ActCommit), fill(DeviceSecret, 0), finish());
      DoErase:     return steps(act(ActCommit), fill(Slot, 0), finish());
      DoDerive:    return steps(move(Pdi, Label), call(DoDeriveSeed), jump(DoKeep));
      DoGenerate:  return steps(call(DoDraw), jump(DoKeep));
      DoPublicKey: return steps(call(DoMakePair, Slot), move(PublicKey, Pdo), finish());
      DoSign: return steps(
        call(DoLoadSeed, Slot), start(pqg_pkg::CmdSign), move(PdiPrefix, CorePublic), jump(DoSignMessage));
      DoQuote: return steps(
        call(DoLoadSeed, Slot), start(pqg_pkg::CmdSign), move(QuotePrefix, CorePublic), append(Measurement, CorePublic),
        jump(DoSignMessage));
      DoVerify: return steps(
        call(DoLoadPeer), start(pqg_pkg::CmdVerify), move(Pdi, CorePublic), move(PdiPrefix, CorePublic),
        move(Pdi, CorePublic), await(pqg_pkg::StatusAccepted), finish(pqg_pkg::StatusAccepted));
      DoEncaps: return steps(
        call(DoLoadPeer), call(DoDraw), start(pqg_pkg::CmdEncaps), move(Seed, CoreRandom, Shared),
        move(CorePublic, Result), await(), move(Result, Pdo), jump(DoShare));
      DoDecaps: return steps(
        call(DoLoadSeed, Slot), start(pqg_pkg::CmdDecaps), move(Pdi, CorePublic), await(), jump(DoShare));
      DoRandom:  return steps(call(DoPrepare), jump(DoRandomBlocks));
      DoNothing: return steps(finish());

      // ---- Their ends

      DoKeep: return steps(
        call(DoPairwise), move(Seed, Slot, PageBytes), act(ActCommit), move(PublicKey, Pdo), finish());
      DoSignMessage: return steps(
        move(Pdi, CorePublic), call(DoDraw), move(Seed, CoreRandom, Shared), move(CorePublic, Result), await(),
        move(Result, Pdo), finish());
      DoShare: return steps(when(IfToHost, move(CoreSecret, Pdo)), when(IfToCipher, move(CoreSecret, Sdo)), finish());
      DoRandomBlocks: return steps(
        call(DoNextValue), append(DrbgValue, Pdo), when(IfUnsent, jump(DoRandomBlocks)), call(DoRefresh), finish());

      // ---- Keys in the cores

      DoMakePair: return steps(
        start(pqg_pkg::CmdKeygen), move(Argument, CoreRandom), move(CorePublic, PublicKey), await(), Return);
      DoLoadSeed: return steps(start(pqg_pkg::CmdLoadSeed), move(Argument, CoreSecret), await(), Return);
      DoLoadOwn:  return steps(start(pqg_pkg::CmdLoadPk), move(PublicKey, CorePublic), await(), Return);
      DoLoadPeer: return steps(start(pqg_pkg::CmdLoadPk), move(Pdi, CorePublic), await(), Return);

      // The ciphertext or the signature never leaves, so its randomness may be fixed, and DERIVE needs no noise.
      DoPairwise: return steps(
        call(DoMakePair, Seed), when(IfSigner, jump(DoPairwiseSigner)),
        call(DoLoadOwn), start(pqg_pkg::CmdEncaps), move(Ramp, CoreRandom, Shared), move(CorePublic, Result), await(),
        move(CoreSecret, Inner),
        call(DoLoadSeed, Seed), start(pqg_pkg::CmdDecaps), move(Result, CorePublic), await(),
        compare(CoreSecret, Inner), Return);
      DoPairwiseSigner: return steps(
        call(DoLoadSeed, Seed), start(pqg_pkg::CmdSign), move(Zeros, CorePublic, 2), move(Ramp, CorePublic),
        move(Ramp, CoreRandom, Shared), move(CorePublic, Result), await(),
        call(DoLoadOwn), call(DoOfferSignature), move(Ramp, CorePublic), await(pqg_pkg::StatusAccepted), Return);
      DoOfferSignature: return steps(
        start(pqg_pkg::CmdVerify), move(Result, CorePublic), move(Zeros, CorePublic, 2), Return);

      // ---- HMAC under the argument. The data goes to Hash between these two, and the result then comes from it.

      DoBeginMac: return steps(append(Argument, Hash, 0, InnerPad), fill(Hash, InnerPad, PageBytes), Return);
      DoEndMac: return steps(
        move(Zeros, Hash), move(Hash, Inner),
        append(Argument, Hash, 0, OuterPad), fill(Hash, OuterPad, PageBytes), move(Inner, Hash), Return);

      // SP 800-108: u32(1), the label, 00, the kind and the rules, the measurement if bound, and u32(512).
      DoDeriveSeed: return steps(
        call(DoBeginMac, DeviceSecret), fill(Hash, 0, 3), fill(Hash, 1, 1), append(Label, Hash), fill(Hash, 0, 1),
        append(Request, Hash), when(IfBound, append(Measurement, Hash)),
        fill(Hash, 0, 2), fill(Hash, 8'(512 >> 8), 1), fill(Hash, 0, 1), call(DoEndMac), move(Hash, Seed), Return);

      // ---- HMAC_DRBG of SP 800-90A. DoUpdate mixes in the noise, and DoRefresh is the update without data.

      DoGather: return steps(
        when(IfTesting, Return), when(IfCold, move(Rdi, Nowhere)), when(IfWarm, move(Rdi, Noise)),
        when(IfShut, jump(DoShut)), when(IfCold, jump(DoGather)), Return);
      DoInstantiate: return steps(call(DoGather), fill(DrbgKey, 0), fill(DrbgValue, 1), jump(DoUpdate));
      DoReseed:      return steps(call(DoGather), jump(DoUpdate));
      DoUpdate: return steps(
        call(DoBeginMac, DrbgKey), append(DrbgValue, Hash), fill(Hash, 0, 1), append(Noise, Hash), call(DoEndMac),
        move(Hash, DrbgKey), call(DoNextValue),
        call(DoBeginMac, DrbgKey), append(DrbgValue, Hash), fill(Hash, 1, 1), append(Noise, Hash), call(DoEndMac),
        move(Hash, DrbgKey), act(ActSeeded), jump(DoNextValue));
      DoRefresh: return steps(
        call(DoBeginMac, DrbgKey), append(DrbgValue, Hash), fill(Hash, 0, 1), call(DoEndMac), move(Hash, DrbgKey),
        jump(DoNextValue));
      DoNextValue: return steps(
        call(DoBeginMac, DrbgKey), append(DrbgValue, Hash), call(DoEndMac), move(Hash, DrbgValue), Return);
      DoPrepare: return steps(
        when(IfUnseeded, call(DoInstantiate)), when(IfStale, call(DoReseed)), act(ActCountRequest), Return);
      DoDraw: return steps(call(DoPrepare), call(DoNextValue), move(DrbgValue, Seed), jump(DoRefresh));

      // ---- The self-test runs the routines above on pages of its own. The generator's output is the label of a
      // derivation, whose seed makes both keys. Every result goes into one hash.

      DoSelfTest: return steps(
        act(ActTestKem), move(Ramp, DeviceSecret), move(Ramp, Noise, 48, 8'h40), call(DoInstantiate),
        move(Ramp, Noise, 32, 8'h80), call(DoReseed), call(DoDraw), move(Seed, Label), call(DoDeriveSeed),
        append(Label, Hash), append(DrbgKey, Hash), append(DrbgValue, Hash), append(Seed, Hash), jump(DoTestKem));
      DoTestKem: return steps(
        call(DoPairwise), append(PublicKey, Hash), append(Result, Hash), append(Inner, Hash, Shared),
        start(pqg_pkg::CmdDecaps), move(Result, CorePublic, 0, 1), await(), append(CoreSecret, Hash),
        jump(DoTestSigner));
      DoTestSigner: return steps(
        act(ActTestSigner), call(DoPairwise),
        call(DoOfferSignature), move(Ramp, CorePublic, 0, 1), await(pqg_pkg::StatusRejected),
        append(PublicKey, Hash), move(Result, Hash), move(Hash, Inner), compare(Expected, Inner), act(ActPassTests),
        Return);
      default: return '0;
    endcase
  endfunction

  // Each step lies at a multiple of a power of two, so that finding it takes no multiplier.
  localparam int Stride = 1 << $clog2($bits(step_t));
  typedef logic [Routines*LongestRoutine-1:0][Stride-1:0] listing_t;

  function automatic listing_t listing();
    for (int routine = 0; routine < Routines; routine++) begin
      routine_t all = steps_of(routine_e'(routine));
      for (int i = 0; i < LongestRoutine; i++) listing[LongestRoutine*routine+i] = Stride'(all[i]);
    end
  endfunction

  localparam listing_t Listing = listing();

  assign step_o = step_t'(Listing[{routine_i, index_i}]);
endmodule
