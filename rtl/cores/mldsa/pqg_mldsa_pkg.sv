// SPDX-License-Identifier: Apache-2.0
// The parameter sets of ML-DSA (FIPS 204), and what the units of pqg_mldsa say to each other.
package pqg_mldsa_pkg;
  // ---- Parameter sets

  typedef logic [1:0] set_t;  // 1, 2, 3 for ML-DSA-44, -65, -87

  // A number for each set. Such tables add, subtract and scale as plain vectors, since no entry overflows, so
  // all arithmetic on sizes happens at elaboration even where the set is chosen at run time.
  typedef logic [3:0][31:0] by_set_t;

  function automatic by_set_t by_set(int in_44, int in_65, int in_87);
    return {in_87, in_65, in_44, in_44};
  endfunction

  function automatic by_set_t times(by_set_t a, by_set_t b);
    return {a[3] * b[3], a[2] * b[2], a[1] * b[1], a[0] * b[0]};
  endfunction

  function automatic by_set_t over(by_set_t a, by_set_t b);
    return {a[3] / b[3], a[2] / b[2], a[1] / b[1], a[0] / b[0]};
  endfunction

  function automatic by_set_t bits_for(by_set_t values);
    for (int set = 0; set < 4; set++) bits_for[set] = $clog2(values[set]);
  endfunction

  localparam int Q      = (1 << 23) - (1 << 13) + 1;
  localparam int T0Bits = 13;  // d
  localparam int T1Bits = $clog2(Q) - T0Bits;

  localparam by_set_t One             = by_set(1, 1, 1);
  localparam by_set_t Rows            = by_set(4, 6, 8);  // k
  localparam by_set_t Columns         = by_set(4, 5, 7);  // l
  localparam by_set_t Eta             = by_set(2, 4, 2);
  localparam by_set_t Tau             = by_set(39, 49, 60);
  localparam by_set_t Gamma1          = by_set(1 << 17, 1 << 19, 1 << 19);
  localparam by_set_t Highs           = by_set(44, 16, 16);  // the values of a coefficient of w1
  localparam by_set_t Omega           = by_set(80, 55, 75);
  localparam by_set_t CommitmentWords = by_set(4, 6, 8);
  localparam by_set_t Gamma2          = over(by_set((Q - 1) / 2, (Q - 1) / 2, (Q - 1) / 2), Highs);
  localparam by_set_t Beta            = times(Tau, Eta);
  localparam by_set_t SBits           = bits_for(2 * Eta + One);
  localparam by_set_t ZBits           = bits_for(2 * Gamma1);
  localparam by_set_t W1Bits          = bits_for(Highs);
  localparam by_set_t HintWords       = over(Omega + Rows + 7 * One, 8 * One);  // ω + k bytes, rounded up
  localparam by_set_t LastRow         = Rows - One;
  localparam by_set_t LastColumn      = Columns - One;

  // ---- The store, in 64-bit words. A polynomial of d-bit fields takes 4d.

  localparam by_set_t S1Words = 4 * times(Columns, SBits);
  localparam by_set_t S2Words = 4 * times(Rows, SBits);
  localparam by_set_t T1Words = 128'(4 * T1Bits) * Rows;
  localparam by_set_t T0Words = 128'(4 * T0Bits) * Rows;
  localparam by_set_t ZWords  = 4 * times(Columns, ZBits);
  localparam by_set_t W1Words = 4 * times(Rows, W1Bits);

  localparam int RhoWords    = 4;
  localparam int SeedWords   = 8;
  localparam int KeyWords    = 4;  // K, and also ξ and rnd
  localparam int DigestWords = 8;  // tr and μ

  localparam int RhoAt        = 0;
  localparam int SeedAt       = RhoAt + RhoWords;  // ρ′ in key generation, ρ″ in signing
  localparam int KeyAt        = SeedAt + SeedWords;
  localparam int TrAt         = KeyAt + KeyWords;
  localparam int MuAt         = TrAt + DigestWords;
  localparam int CommitmentAt = MuAt + DigestWords;
  localparam int BodyAt       = CommitmentAt + CommitmentWords[3];  // s1, s2, t1, t0 of a new key; or w1, the hints, z

  localparam by_set_t S2At    = BodyAt * One + S1Words;
  localparam by_set_t T1At    = S2At + S2Words;
  localparam by_set_t T0At    = T1At + T1Words;
  localparam by_set_t HintsAt = BodyAt * One + W1Words;
  localparam by_set_t ZAt     = HintsAt + HintWords;

  typedef logic [9:0] address_t;

  // ---- Commands and their packets

  /* verilator lint_save */
  /* verilator lint_off UNUSEDPARAM */  // a unit on its own has no commands
  localparam int      SkHeadWords    = RhoWords + KeyWords + DigestWords;
  localparam by_set_t SecretWords    = S1Words + S2Words + T0Words;
  localparam by_set_t PkBytes        = 8 * (RhoWords * One + T1Words);
  localparam by_set_t SkBytes        = 8 * (128'(SkHeadWords) * One + SecretWords);
  localparam by_set_t SignatureBytes = 8 * (CommitmentWords + ZWords) + Omega + Rows;

  localparam pqg_pkg::offers_t VerifierOffers =
      pqg_pkg::offer(pqg_pkg::CmdLoadPk, .pdi(1))
      | pqg_pkg::offer(pqg_pkg::CmdVerify, .pdi(3), .verdict(1))
      | pqg_pkg::offer(pqg_pkg::CmdVerifyMu, .pdi(2), .verdict(1));
  localparam pqg_pkg::offers_t SignerOffers =
      pqg_pkg::offer(pqg_pkg::CmdKeygen)
      | pqg_pkg::offer(pqg_pkg::CmdLoadSk, .sdi(1))
      | pqg_pkg::offer(pqg_pkg::CmdLoadSeed, .sdi(1))
      | pqg_pkg::offer(pqg_pkg::CmdSign, .pdi(2))
      | pqg_pkg::offer(pqg_pkg::CmdSignMu, .pdi(1));
  /* verilator lint_restore */

  // ---- Coefficients

  // Any residue within ±2q; see pqg_mldsa_butterfly.
  localparam int CoefficientW = 25;
  typedef logic signed [CoefficientW-1:0] coefficient_t;

`ifndef SYNTHESIS
  // For assertions: |value| ≤ bound.
  function automatic logic is_within(int value, int bound);
    return value >= -bound && value <= bound;
  endfunction
`endif

  localparam int SecretsInGroup = 8;  // coefficients of s1 or s2 that their sampler gives at once

  // Coefficients a cycle that go into and come out of the engine, so that neither holds it up.
  function automatic int stream_width(int lanes);
    return lanes == 8 ? 2 : 1;
  endfunction

  // Where the lanes are fast enough for it to pay, pqg_mldsa_screen discards rounds while they start on the next.
  // A second sponge is for keys and verification, to which the screen would only add area.
  function automatic bit screens(bit signs, int lanes, int slices, int hashes);
    return signs && lanes == 8 && slices == 64 && hashes == 1;
  endfunction

  // A coefficient near its bound, by the low bits of its value.
  localparam int MarginW = $clog2(2 * Beta[2]) + 1;

  typedef struct packed {
    logic                      negative;
    logic signed [MarginW-1:0] value;
    logic [2:0]                polynomial;
    logic [7:0]                place;
  } suspect_t;

  // How pqg_mldsa_challenge writes c.
  typedef struct packed {
    logic       done;
    logic       zeroes;  // the write goes to every lane of both halves
    logic       write;
    logic [7:0] place;
    logic [1:0] value;   // {negative, not zero}
  } challenge_t;

  // The entries of Â, counted along its rows, that a sponge samples. Of two sponges, the second takes entry 0 and the
  // odd ones, since the first has other work to do.
  typedef enum logic [1:0] {OfAll, OfFirst, OfSecond} entries_e;

  // Two bytes come before SHAKE's suffix where a job has a nonce, which pqg_mldsa_streams fills in.
  localparam logic [63:0] NonceSuffix = 64'({pqg_xof_pkg::ShakeSuffix, 16'd0});

  // ---- Orders. In each list, those that a verifier needs come first.

  // What the XOF's output is for.
  typedef enum logic [2:0] {
    JobDigest,      // 64 bytes: tr, μ, ρ″
    JobCommitment,  // c̃
    JobChallenge,
    JobMatrix,
    JobSeeds,       // ρ, ρ′, K
    JobSecrets,     // s1, s2
    JobMask         // y
  } job_e;

  // What the feeder finds in its words.
  typedef enum logic [3:0] {
    FeedT1,
    FeedZ,
    FeedY,
    FeedYAgain,  // to be added to c·s1
    FeedT0,
    FeedS,       // s1 or s2 on its own
    FeedS1,      // set aside until the polynomial of s2 with the same index comes
    FeedS2,      // as s1 + 2048·s2
    FeedAddend   // s2, to be added to Â·s1
  } feed_e;

  // The engine's share of a command.
  typedef enum logic [2:0] {
    RoutineNone,
    RoutineLoadPk,
    RoutineVerify,
    RoutineLoadSk,
    RoutineKeygen,
    RoutineSign,
    RoutineRespond  // the rest of a round that has passed the screen
  } routine_e;

  typedef enum logic [2:0] {
    OpForward,           // transform the inbox into a slot of the vectors
    OpForwardChallenge,  // the same, but keep the result in the engine as ĉ
    OpTimesChallenge,    // sum = ĉ ∘ slot
    OpTimesMatrix,       // sum = the next entry of Â ∘ slot, plus the sum so far
    OpInverse            // transform the sum back, for pqg_mldsa_rounding
  } op_e;

  // What becomes of a polynomial that leaves the engine.
  typedef enum logic [2:0] {
    ResultVector,   // kept as it is
    ResultWApprox,  // corrected by the hints into w1
    ResultW,        // split into w1 and its low part
    ResultCs,       // c·s1 + 2048·c·s2, which gives z and the rules R1 and R2
    ResultCt0,      // gives the hints and R3
    ResultT1,
    ResultT0,       // the same polynomial t, read a second time; in a masked core, t in shares
    ResultZ         // in a masked core, whose ResultCs is c·s2 alone
  } result_e;

  typedef logic [5:0] slot_t;

  // One pass of the engine over a polynomial.
  typedef struct packed {
    op_e     op;
    logic    accumulates;
    slot_t   slot;
    result_e result;
  } pass_t;

  // The slots of the vectors: ŷ, ẑ or ŝ1 from 0, then t̂0, t̂1 or ŝ2, then the pairs of s1 and s2.
  localparam by_set_t TSlot = Columns;
  localparam by_set_t SSlot = Columns + Rows;

  // Which memories are being overwritten, and where; see pqg_mldsa_eraser.
  typedef struct packed {
    logic        work;     // those that hold no part of a key
    logic        vectors;  // their first sixteen slots
    logic        store;
    logic        key;      // the other slots, Â, and the feeder's s1
    logic        xof;      // for one cycle: the XOF's wipe starts afresh
    logic [12:0] at;
  } erase_t;

  // ---- The program

  // The ends of pqg_mover's moves.
  typedef struct packed {
    logic rdi;
    logic sdi;
    logic pdi;
    logic suffix;  // the word that ends a hash's input and starts a job
    logic hash;
    logic store;
  } sources_t;

  typedef struct packed {
    logic witness;  // of a masked core
    logic second;   // takes ρ, and starts Â by itself
    logic sdo;
    logic pdo;
    logic eraser;   // zeroes the word's place in the store
    logic hints;
    logic feeder;
    logic store;
    logic hash;
  } sinks_t;

  typedef struct packed {
    logic follows;   // the store's words are still being written: wait for each
    logic is_mu;     // pdi's packet is μ
    logic c_is_one;  // give the engine c = 1
    logic ahead;     // y is that of the next round
    logic screened;  // wait for the screen's verdict
    logic scrubs;    // start to overwrite the working memories
    logic settles;   // go on only when every unit has finished
    logic ends;
  } flags_t;

  typedef struct packed {
    pqg_move_pkg::move_t move;
    address_t            at;  // in the store
    job_e                job;
    feed_e               feed;
    routine_e            routine;  // starts with this step
    flags_t              flags;
  } step_t;

  // Where each command's steps begin in pqg_mldsa_program.
  localparam int LoadPkStep = 0;
  localparam int VerifyStep = LoadPkStep + 4;
  localparam int LoadSkStep = VerifyStep + 16;
  localparam int KeygenStep = LoadSkStep + 6;
  localparam int SignStep   = KeygenStep + 20;
  localparam int RoundStep  = SignStep + 10;
  localparam int AheadStep  = RoundStep + 3;
  localparam int CommitStep = AheadStep + 3;
endpackage
