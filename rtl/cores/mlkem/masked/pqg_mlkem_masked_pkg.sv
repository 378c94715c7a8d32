// SPDX-License-Identifier: Apache-2.0
// What the units of the masked ML-KEM core tell each other.
//
// Against faults, control exists twice: copy i steers share i, and an array [1:0] of a control signal holds both.
// A flipped bit then spoils one share, where it would otherwise show a wrong secret, and the copies' mismatch ends
// the command. The gadgets take a polynomial in beats of two coefficients.
package pqg_mlkem_masked_pkg;
  typedef pqg_mlkem_pkg::coeff_t [1:0] beat_t;

  localparam int Beats = 256 / 2;  // of a polynomial
  localparam int BeatW = $clog2(Beats);

  typedef logic [3:0] nonce_t;  // also counts the polynomials of noise

  typedef struct packed {
    pqg_mlkem_pkg::mode_t plain;
    logic                 in_shares;
  } mode_t;

  // The fresh bits of a cycle, by their users. The bus and the comparison work in turns.
  localparam int MaskBits  = pqg_mask_pkg::uniform_fresh(pqg_mlkem_pkg::Q);
  localparam int CheckBits = 2 * pqg_mask_pkg::equal_fresh(2 * pqg_mlkem_pkg::u_bits(3'd4));

  typedef struct packed {
    logic [63:0]                                 sponge;
    logic [1:0][MaskBits-1:0]                    masks;
    logic [1:0][pqg_mask_pkg::NoiseFresh-1:0]    noise;
    logic [1:0][pqg_mask_pkg::CompressFresh-1:0] compress;
    logic [CheckBits-1:0]                        check;
  } fresh_t;

  // The 32-byte values in shares, and those in the clear. A move of eight words covers d and then z.
  typedef logic [2:0] slot_t;

  localparam slot_t SlotZ = 0, SlotSeed = 1, SlotCoins = 2, SlotMessage = 3, SlotShared = 4, SlotRejection = 5;
  localparam slot_t SlotZero = 6;  // this and the next are never written, so reading them saves a gate for each bit
  localparam slot_t SlotOwnRho = 0, SlotOwnHash = 1, SlotPeerRho = 2, SlotPeerHash = 3, SlotOpened = 4;

  // The sources, the sinks and the tag of a move; see pqg_move_pkg. A word in shares is the XOR of its sources.
  typedef struct packed {
    logic packet;  // these three are public
    logic parser;
    logic public_slot;
    logic port;    // these four are in shares
    logic hashed;
    logic gathered;
    logic slot;
    logic sent;    // no data: sends read_slot in shares, and waits for that
  } sources_t;

  typedef struct packed {
    logic sponge;       // takes either kind
    logic slot;         // in a new sharing
    logic opened;       // joined, into a public slot. The next move must not be a public one
    logic public_slot;  // these five take public words
    logic store;
    logic key;
    logic pdo;
    logic sdo;
  } sinks_t;

  typedef struct packed {
    slot_t                read_slot;
    slot_t                write_slot;
    logic [23:0]          suffix;
    logic                 secret;       // the hash that the word belongs to
    logic                 closes;       // the word ends the input of `hash`
    pqg_mlkem_pkg::hash_e hash;
    logic                 releases;     // the move takes the last that is needed of a secret hash
    logic                 chooses;      // what is gathered is write_slot, or zero if the ciphertext is rejected
    logic                 checks_hash;  // against read_slot
    logic                 stops;        // the command is over
  } tag_t;

  // How far the other units have come, for the program.
  typedef struct packed {
    nonce_t     noise_read;
    logic       entry_read;  // for a cycle
    logic [1:0] row;         // of the entry that is being read
    logic [1:0] column;
    logic       sampled;     // the whole matrix
    logic       finished;    // the ciphertext is out, or its verdict is in
  } progress_t;
endpackage
