// SPDX-License-Identifier: Apache-2.0
// What the units of the HQC core tell each other: where things are stored, and the moves of a command.
package pqg_hqc_plan_pkg;
  // ---- Dense vectors. Word i of one lies in bank i mod (window + 1), so any window's words are in different banks.

  typedef enum logic [1:0] {SlotH, SlotS, SlotU, SlotV} slot_e;

  // The 64-bit words of a window. More lanes than one window has are served by several.
  function automatic int window_words(int lanes);
    return pqg_size_pkg::min(lanes / 64, 8);
  endfunction

  // SlotV holds the ciphertext as it came, from the word in which u ends.
  function automatic int slot_v_words(int level);
    return pqg_hqc_pkg::code_words(level) + 1 + pqg_hqc_pkg::SaltBytes / 8;
  endfunction

  // Bits that index a word of a slot. A vector is followed by a window of its own first bits.
  function automatic int word_bits(int level);
    return $clog2(pqg_hqc_pkg::vector_words(level) + 8);
  endfunction

  function automatic int row_bits(int level, int window);
    int words = pqg_size_pkg::max(pqg_hqc_pkg::vector_words(level) + window, slot_v_words(level));
    return $clog2(pqg_size_pkg::ceil_div(words, window + 1));
  endfunction

  // Bits that address the product's deepest RAM: a bank of four slots, or two lists shared among the windows.
  function automatic int product_addr_bits(int level, int lanes);
    int windows = lanes / (64 * window_words(lanes));
    int lists = pqg_hqc_pkg::list_bits(level) + 1 - $clog2(windows);
    return pqg_size_pkg::max(row_bits(level, window_words(lanes)) + 2, lists);
  endfunction

  // ---- Sparse vectors are lists of positions: two of factors and two of terms to add.

  typedef struct packed {
    logic term;
    logic second;
  } list_t;

  localparam list_t ListY = '{term: 1'b0, second: 1'b0};
  localparam list_t ListR2 = '{term: 1'b0, second: 1'b1};
  localparam list_t ListXOrR1 = '{term: 1'b1, second: 1'b0};
  localparam list_t ListE = '{term: 1'b1, second: 1'b1};

  typedef enum logic [1:0] {
    JobKey,      // h·y + x
    JobDecrypt,  // u·y + v, cut
    JobU,        // h·r2 + r1
    JobV         // s·r2 + e, cut
  } job_e;

  // ---- The file of short values, in words. Values that one hash gives or takes together are neighbours.

  localparam int ValueWords = pqg_hqc_pkg::SeedBytes / 8;  // none is longer than a seed
  localparam int FileWords  = 8 * ValueWords;

  typedef logic [$clog2(FileWords)-1:0] address_t;

  localparam address_t AtRejection = address_t'(0 * ValueWords);  // sk, while a key is expanded
  localparam address_t AtShared = address_t'(1 * ValueWords);
  localparam address_t AtSparseSeed = address_t'(2 * ValueWords);  // seed_y or θ
  localparam address_t AtDenseSeed = address_t'(3 * ValueWords);  // the root of both seeds, and then seed_h
  localparam address_t AtSigma = address_t'(4 * ValueWords);
  localparam address_t AtDigest = address_t'(5 * ValueWords);  // H(pk)
  localparam address_t AtMessage = address_t'(6 * ValueWords);
  localparam address_t AtSalt = address_t'(7 * ValueWords);

  // ---- The ends of pqg_mover's moves. A move without a source moves zeros.

  typedef struct packed {
    logic packet;   // pdi, sdi or rdi: each command has only one of them
    logic file;
    logic salt;     // the file, moved onto the word grid; the first word only primes that
    logic hash;     // the end of the move ends the hash
    logic decoder;
    logic product;
    logic encoder;  // added to the product
    logic erased;   // no data: the erasing in the background is complete
  } sources_t;

  typedef struct packed {
    logic hash;
    logic store;
    logic file;
    logic sampler;
    logic encoder;
    logic check;  // a word other than zero rejects the ciphertext
    logic pdo;
    logic sdo;
    logic action;
  } sinks_t;

  function automatic pqg_move_pkg::sources_t source(sources_t named);
    return pqg_move_pkg::sources_t'(named);
  endfunction

  function automatic pqg_move_pkg::sinks_t sink(sinks_t named);
    return pqg_move_pkg::sinks_t'(named);
  endfunction

  localparam pqg_move_pkg::sources_t FromPacket = source('{packet: 1'b1, default: 1'b0});
  localparam pqg_move_pkg::sources_t FromFile = source('{file: 1'b1, default: 1'b0});
  localparam pqg_move_pkg::sources_t FromSalt = source('{salt: 1'b1, default: 1'b0});
  localparam pqg_move_pkg::sources_t FromHash = source('{hash: 1'b1, default: 1'b0});
  localparam pqg_move_pkg::sources_t FromDecoder = source('{decoder: 1'b1, default: 1'b0});
  localparam pqg_move_pkg::sources_t FromProduct = source('{product: 1'b1, default: 1'b0});
  localparam pqg_move_pkg::sources_t FromEncoder = source('{encoder: 1'b1, default: 1'b0});
  localparam pqg_move_pkg::sources_t FromErased = source('{erased: 1'b1, default: 1'b0});

  localparam pqg_move_pkg::sinks_t ToHash = sink('{hash: 1'b1, default: 1'b0});
  localparam pqg_move_pkg::sinks_t ToStore = sink('{store: 1'b1, default: 1'b0});
  localparam pqg_move_pkg::sinks_t ToFile = sink('{file: 1'b1, default: 1'b0});
  localparam pqg_move_pkg::sinks_t ToSampler = sink('{sampler: 1'b1, default: 1'b0});
  localparam pqg_move_pkg::sinks_t ToEncoder = sink('{encoder: 1'b1, default: 1'b0});
  localparam pqg_move_pkg::sinks_t ToCheck = sink('{check: 1'b1, default: 1'b0});
  localparam pqg_move_pkg::sinks_t ToPdo = sink('{pdo: 1'b1, default: 1'b0});
  localparam pqg_move_pkg::sinks_t ToSdo = sink('{sdo: 1'b1, default: 1'b0});
  localparam pqg_move_pkg::sinks_t ToAction = sink('{action: 1'b1, default: 1'b0});

  // ---- What else a move says

  typedef enum logic [2:0] {
    ActAsk,       // for random words
    ActSample,    // the sparse vectors that the job needs
    ActMultiply,
    ActForget,    // starts the wipe of the previous key's y
    ActFlush,     // wipes the registers of the product and the encoder
    ActFinish
  } action_e;

  typedef struct packed {
    logic ends_odd;  // the last word is partial, as a vector's is
    logic follows;   // these words go out behind such a partial word
    logic peeks;     // the packet's word stays, for the next move
    logic chooses;   // reads the rejection secret in place of the shared one, if the ciphertext was rejected
  } flags_t;

  typedef struct packed {
    address_t           address;  // in the file; for ActAsk, the number of the last word
    pqg_hqc_pkg::hash_e hash;
    logic               ends_hash;
    slot_e              slot;
    flags_t             flags;
    action_e            action;
    job_e               job;
  } tag_t;

  typedef struct packed {
    logic load_pk;
    logic load_sk;
    logic keygen;
    logic encaps;
    logic decaps;
    logic drops_key;  // beside one of those: the secret key that it expands will not be loaded
  } commands_t;
endpackage
