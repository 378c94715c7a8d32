// SPDX-License-Identifier: Apache-2.0
// What the units of the LESS core say to each other.
// A "place" is the position to which a monomial moves a column. A "slot" is a column of the stored
// k x k table, which holds only the non-pivot part of a reduced matrix.
package pqg_less_pkg;
  typedef logic [6:0] entry_t;     // in GF(127); 0 and 127 both mean zero inside the datapath
  typedef logic [9:0] index_t;     // a place, row, column or slot
  typedef logic [12:0] word_t;     // an address of the matrix RAM
  typedef logic [12:0] address_t;  // of any RAM, or a node of the seed tree with the root at 1
  typedef logic [2:0] matrix_t;    // which generator matrix

  // Which column of the code a row or a slot stands for. The table ignores the monomial's factors, so the true
  // entry is the stored one times the row's `factor`, divided by the slot's.
  typedef struct packed {
    index_t place;
    entry_t factor;
  } label_t;

  typedef struct packed {
    index_t slot;
    label_t label;
  } column_t;

  // A row that may become a pivot row.
  typedef struct packed {
    logic         found;
    index_t       word;
    logic         bank;
    entry_t [1:0] entries;  // in the two visited slots
    label_t       label;
  } candidate_t;

  // One step of a walk over a monomial by rising place.
  typedef struct packed {
    logic   valid;
    logic   last;
    index_t place;
    index_t column;  // the one that moves there
    entry_t factor;
  } step_t;

  typedef enum logic [1:0] {
    JobRound,  // reduce, and hash the normal form
    JobKey,    // reduce, and keep the result for the public key
    JobPivots  // reduce, only to learn the pivots
  } job_e;

  // One use of the matrix RAM's read port; see pqg_less_matrix.
  typedef enum logic [2:0] {AccessNone, AccessSweep, AccessPivot, AccessFetch, AccessStore} access_e;
  typedef struct packed {
    access_e kind;
    word_t   read;
    word_t   write;
    logic    bank;
    logic    term;
  } access_t;

  // The cycles by which the reducer and the normaliser announce an access.
  localparam int Notice = 3;

  // Replaces some of eight neighbouring entries: of the pivot row that is being read, or with `loads` of operand 0.
  typedef struct packed {
    logic         loads;
    logic [7:0]   lanes;
    logic [6:0]   group;
    entry_t [7:0] entries;
  } patch_t;

  // Says that a slot stands at this position of the output.
  typedef struct packed {
    logic   valid;
    index_t position;
    index_t slot;
  } order_t;

  // Up to eight entries, or other bits, on their way to the hash or to the output packet.
  typedef struct packed {
    logic        valid;
    logic [5:0]  bits;
    logic [55:0] data;  // zero beyond `bits`
  } piece_t;

  // A word for a sponge.
  typedef struct packed {
    logic        valid;
    logic        last;
    logic [3:0]  bytes;
    logic [63:0] data;
  } hash_word_t;

  typedef enum logic [2:0] {SeedsNone, SeedsCapture, SeedsEmit, SeedsExpand, SeedsDerive} seeds_op_e;
  typedef struct packed {
    seeds_op_e op;
    address_t  at;
    address_t  words;
    logic      shifted;  // the words are the signature's digest, which is not aligned
    logic      salted;   // derive a child of `node`, rather than a key seed
    address_t  node;
    matrix_t   skip;     // seeds to pass over in the XOF's output
  } seeds_request_t;

  // Where captured words come from, and where emitted ones go.
  typedef enum logic [2:0] {FromNowhere, FromPublic, FromSecret, FromRandom, FromDigest} source_e;
  typedef enum logic [2:0] {ToNowhere, ToPublic, ToSpareSlots, ToSecret, ToResponse, ToComparison} sink_e;

  typedef enum logic [2:0] {WalkLabels, WalkKeyTable, WalkColumns, WalkFactors, WalkFlags} walk_e;

  // A node of the seed tree under a challenge.
  typedef struct packed {
    logic        hidden;    // a challenged round lies below it
    logic        revealed;  // its seed is in the path
    logic [10:0] detail;    // a hidden leaf's challenge, or a revealed seed's word offset in the path
  } node_t;

  // The word RAM of pqg_less_seeds, in units of one seed. The secret key is the first two.
  typedef enum int {
    AtSecretSeed = 0,
    AtMatrixSeed = 1,
    AtRoot       = 2,
    AtDerived    = 3,
    AtDigest     = 4,
    AtSignature  = 6,  // it starts with the salt
    AtPath       = 8
  } area_e;

  // What the sequencer asks of the units. The first group are pulses; the rest hold for the whole step.
  typedef struct packed {
    seeds_request_t seeds;
    logic           ask;  // for seeds.words words of randomness
    logic           draw_matrix;
    logic           read_key;
    logic           sample;
    logic           walk;
    logic           read_response;
    logic           draw_challenge;
    logic           lookup;
    logic           recall;
    logic           send_key;

    source_e        source;
    sink_e          sink;
    logic           inverse;
    walk_e          walk_for;
    logic           drawing_matrix;
    logic           submit;
    logic           take_message;
    logic           align;
    logic           flush;
    logic           needs_xof;
  } control_t;

  // What the units answer.
  typedef struct packed {
    logic seeds_done;
    logic matrix_drawn;
    logic key_read;
    logic key_malformed;
    logic sampled;
    logic walked;
    logic response_read;
    logic challenge_drawn;
    logic node_found;
    logic irregular;
    logic job_ready;
    logic engine_idle;  // and no piece is queued
    logic message_taken;
    logic aligned;
    logic output_empty;
    logic bad_length;
    logic forged;       // some rule has rejected the signature
  } events_t;

  function automatic logic is_zero(entry_t x);
    return x == '0 || x == '1;
  endfunction

  // The first word of a generator matrix in the matrix RAM, without a multiplier.
  function automatic word_t region_base(matrix_t matrix, int words);
    word_t base = '0;
    for (int m = 1; m < 8; m++) if (matrix == 3'(m)) base = word_t'(m * words);
    return base;
  endfunction

  // In words: SHAKE128 or SHAKE256, and the SHA-3 whose digest is two seeds long.
  function automatic int xof_rate(int seed_words);
    return seed_words == 2 ? 21 : 17;
  endfunction

  function automatic int digest_rate(int seed_words);
    return 25 - 4 * seed_words;
  endfunction
endpackage
