// SPDX-License-Identifier: Apache-2.0
// What the units of pqg_mldsa_masked say to each other, beyond pqg_mldsa_pkg.
package pqg_mldsa_masked_pkg;
  import pqg_mldsa_pkg::*;

  localparam int Lanes     = 8;  // of each share
  localparam int SlotWords = 256 / Lanes;

  // The slots of the vectors: ŷ or ẑ from 0, then the key in the order of its use. Only share 0 has the public ones.
  localparam by_set_t S2Slot = Columns;
  localparam by_set_t S1Slot = S2Slot + Rows;
  localparam by_set_t T1Slot = S1Slot + Columns;  // t0 - t, which is -8192·t1 in a key that is not made up
  localparam by_set_t T0Slot = T1Slot + Rows;

  typedef logic [$bits(slot_t)+$clog2(SlotWords)-1:0] vector_at_t;

  // A pair of coefficients among those that a share keeps: k polynomials of w, r0 or t, and then l of z.
  typedef struct packed {
    logic [3:0] polynomial;
    logic [6:0] pair;
  } kept_at_t;

  // The seeds that are kept in shares, in words. ρ′ and K lie where they are in H(ξ), and ρ″ takes the place of ρ′.
  localparam int XiAt = 0;

  // What each gadget gets of the fresh bits. Those that never work at once take turns: in a round the bounds come last,
  // and before them the seeds work beside the sampler, and then beside HighBits.
  localparam int MaskFresh = pqg_mask_pkg::uniform_fresh(Q);

  typedef logic [1:0][pqg_mask_pkg::bound_fresh(Q)-1:0] judge_fresh_t;  // as much as the two bounds need

  typedef struct packed {
    logic [pqg_mask_pkg::wrap_fresh(Q)-1:0]           wrap;
    logic [pqg_mask_pkg::uniform_fresh(Highs[1])-1:0] mask;
  } high_bits_fresh_t;

  typedef struct packed {
    logic [pqg_mask_pkg::NibbleFresh-1:0] nibble;
    logic [2*ZBits[3]+1:0]                field;
    logic [MaskFresh-1:0]                 field_mask;
  } sampler_fresh_t;

  typedef struct packed {
    logic [63:0]    seeds;
    sampler_fresh_t sampler;  // or HighBits
  } early_fresh_t;

  typedef struct packed {
    judge_fresh_t         in_turn;
    logic [MaskFresh-1:0] key;
    logic [63:0]          xof;
  } fresh_t;

  // What pqg_mldsa_masked_results reveals.
  typedef enum logic [2:0] {
    RevealNothing,
    RevealZ,   // to the packer
    RevealT1,
    RevealT0,
    RevealR0,  // to pqg_mldsa_rounding, for the hints
    RevealT    // to be taken from t0
  } reveal_e;

  localparam int MaskedKeygenStep = LoadSkStep + 8;

  // What a step does beyond step_t.
  typedef struct packed {
    logic    secret;      // its hash begins with ξ or K, which is added to the first words
    logic    to_seeds;    // its packet goes past the bus, to pqg_mldsa_masked_seeds
    logic    sends_seed;
    logic    decides;     // when it ends, R3 and R4 have been applied
    logic    forgets;     // what it reveals is erased
    reveal_e reveal;      // starts with this step
  } extra_t;
endpackage
