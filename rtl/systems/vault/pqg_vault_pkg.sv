// SPDX-License-Identifier: Apache-2.0
// What the units of the vault share: the places that hold bytes, and the steps of the programs that move them.
package pqg_vault_pkg;
  localparam int PageBytes     = 64;    // a digest, an HMAC key, a seed or a label
  localparam int SharedBytes   = 32;    // a shared secret, a hedge, or the seed of an ML-DSA key
  localparam int LongestNoise  = 384;   // the bits of entropy that instantiate the generator, at one bit a byte
  localparam int LongestKey    = 2592;  // of ML-DSA-87
  localparam int LongestResult = 4627;  // its signature
  localparam int LongestRandom = 1 << 16;
  localparam int ScratchBytes  = 2 * PageBytes + LongestNoise;
  localparam int LengthW       = $clog2(LongestResult + 1);

  typedef logic [LengthW-1:0] length_t;

  // The scratch pages, the device secret and the generator, the self-test's copies of those three, and the slots.
  function automatic int secret_bytes(int slots);
    return ScratchBytes + (3 + 3 + slots) * PageBytes;
  endfunction

  typedef enum logic [4:0] {
    Nowhere,
    Pdi, PdiPrefix, Sdi, Rdi, Pdo, Sdo,  // the vault's own streams
    CorePublic, CoreSecret, CoreRandom,  // those of the core in use; all that comes from CoreSecret is a shared secret
    Hash,                                // takes a message, and gives its digest
    Request,                             // takes the request, and gives the key's kind and rules
    Zeros, Ramp, QuotePrefix, Expected,  // constants
    Measurement, NextMeasurement, Label, PublicKey, Result,  // the public RAM
    Argument,                            // stands for the place that the last call named
    Inner, Seed, Noise, Scratch,         // the secret RAM: what no command leaves behind, and all three at once
    DeviceSecret, DrbgKey, DrbgValue, Slot, AllSecrets
  } place_e;

  function automatic logic in_public_ram(place_e place);
    return place >= Measurement && place <= Result;
  endfunction

  function automatic logic in_secret_ram(place_e place);
    return place >= Inner;
  endfunction

  typedef struct packed {
    place_e     from;
    place_e     to;
    logic [6:0] bytes;     // 0 for all that the place holds
    logic [7:0] mask;      // is XORed into each byte
    logic       ends;      // the packet, or the hash's message
    logic       compares;  // with `to`, in the secret RAM, and leaves that as it is
  } move_t;

  // ---- Keys

  typedef logic [2:0] kind_t;
  localparam kind_t FirstKem = 3'd1, FirstSigner = 3'd4, LastSigner = 3'd6;

  typedef struct packed {
    logic to_host;
    logic bound;
    logic quote_only;
  } rules_t;

  typedef struct packed {
    logic [7:0] rules;
    logic [7:0] kind;
    logic [7:0] slot;
  } request_t;

  // ---- Programs

  typedef enum logic [3:0] {
    OpShut,  // also whatever lies beyond a routine's last step
    OpMove, OpCall, OpJump, OpReturn, OpAdmit, OpStart, OpAwait, OpAct, OpFinish, OpReport
  } op_e;

  typedef enum logic [3:0] {
    Always, IfShut, IfUntested, IfTesting, IfRequest, IfBound, IfSigner, IfToHost, IfToCipher, IfUnseeded, IfStale,
    IfCold, IfWarm, IfUnsent
  } condition_e;

  typedef enum logic [2:0] {
    ActNone,
    ActCommit,      // the command's change to the slots, the lock or the measurement
    ActTestKem,     // begins the self-test
    ActTestSigner,
    ActPassTests,
    ActSeeded,
    ActCountRequest,
    ActWipeCores
  } action_e;

  typedef enum logic [5:0] {
    DoBegin, DoCleanUp, DoShut,
    DoProvision, DoExtend, DoDigest, DoLock, DoErase, DoDerive, DoGenerate, DoPublicKey, DoSign, DoQuote, DoVerify,
    DoEncaps, DoDecaps, DoRandom, DoNothing,
    DoKeep, DoSignMessage, DoShare, DoRandomBlocks,
    DoMakePair, DoLoadSeed, DoLoadOwn, DoLoadPeer, DoPairwise, DoPairwiseSigner, DoOfferSignature,
    DoBeginMac, DoEndMac, DoDeriveSeed,
    DoGather, DoInstantiate, DoReseed, DoUpdate, DoRefresh, DoNextValue, DoPrepare, DoDraw,
    DoSelfTest, DoTestKem, DoTestSigner
  } routine_e;

  localparam int Routines = int'(DoTestSigner) + 1;

  // Only a move has a mask, so that field holds every other step's routine, command, status or action.
  typedef struct packed {
    op_e        op;
    condition_e condition;
    move_t      move;
  } step_t;

  // ---- Constants, with their first byte highest

  localparam int QuotePrefixBytes = 15;
  localparam logic [8*QuotePrefixBytes-1:0] QuotePrefixText = {8'd0, 8'(QuotePrefixBytes - 2), "pqgates quote"};

  // What DoSelfTest hashes to. tests/schemes/vault/test_self_test.py derives it from the models.
  localparam logic [8*PageBytes-1:0] ExpectedDigest = {
    256'h36d97d7a75b9129011c72d101a91d3753f4f3095280e6f1e6897b8aa7d79a1aa,
    256'h1b088393ed5270957567d87b2a4eb459abcefafcb7c12c767937f6078d479388
  };
endpackage
