// SPDX-License-Identifier: Apache-2.0
// What the units of the HQC core tell each other: where things are stored, and the steps of a command.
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

  // ---- A step moves words from one source, over the bus, to some sinks.

  typedef enum logic [2:0] {
    FromZero,
    FromPacket,   // pdi, sdi or rdi: each command has only one of them
    FromFile,
    FromSalt,     // the file, moved onto the word grid
    FromSponge,
    FromProduct,
    FromDecoder,
    FromBus       // the word before, again
  } source_e;

  typedef struct packed {
    logic               sponge;
    logic               ends_hash;
    pqg_hqc_pkg::hash_e hash;
    logic               store;
    slot_e              slot;
    logic               file;
    logic               sampler;     // takes words until it has its vectors, whatever the step's count
    logic               encoder;
    logic               check;       // a word other than zero rejects the ciphertext
    logic               pdo;
    logic               keeps_last;  // the last word is partial, and waits for the next step's bytes
    logic               follows;     // these words come after such a partial word
    logic               sdo;
  } sinks_t;

  // What a step does before it moves anything.
  typedef enum logic [2:0] {
    ActNone,
    ActForget,    // starts the wipe of what the previous key left
    ActAsk,       // for as many random words as the step moves
    ActSample,    // the sparse vectors that the step's job needs
    ActMultiply,
    ActChoose,    // reads the rejection secret in place of the shared one, if the ciphertext was rejected
    ActFinish
  } action_e;

  typedef struct packed {
    logic load_pk;
    logic load_sk;
    logic keygen;
    logic encaps;
    logic decaps;
  } commands_t;

  typedef struct packed {
    commands_t  commands;  // the others skip this step
    source_e    source;
    logic [9:0] words;
    sinks_t     sinks;
    logic [4:0] address;   // in the file
    action_e    action;
    job_e       job;
  } step_t;

  // ---- The file of short values, in words. Values that one hash gives or takes together are neighbours.

  localparam logic [4:0] AtRejection = 5'd0;  // sk, while a key is expanded
  localparam logic [4:0] AtShared = 5'd4;
  localparam logic [4:0] AtSparseSeed = 5'd8;  // seed_y or θ
  localparam logic [4:0] AtDenseSeed = 5'd12;  // the root of both seeds, and then seed_h
  localparam logic [4:0] AtSigma = 5'd16;
  localparam logic [4:0] AtDigest = 5'd20;  // H(pk)
  localparam logic [4:0] AtMessage = 5'd24;
  localparam logic [4:0] AtSalt = 5'd28;
  localparam int FileWords = 32;
endpackage
