// SPDX-License-Identifier: Apache-2.0
// The sizes of LMS (SP 800-208), the layout of the store, and the moves that the sequencer issues.
package pqg_lms_pkg;
  // A hash function's type codes count up through the heights or the digit widths, first for n = 32 and then for 24.
  localparam int Heights = 5, HeightStep = 5, DigitWidths = 4, MostLevels = 8;
  localparam int TallestTree = Heights * HeightStep;

  typedef logic [31:0] word_t;  // byte 0 is in bits 7:0
  typedef logic [2:0]  level_t;
  typedef logic [11:0] address_t;  // of a word in the store

  localparam int LongNode = 8, ShortNode = 6;  // in words, as are all sizes here
  typedef word_t [LongNode-1:0] node_t;

  // One tree's types, decoded.
  typedef struct packed {
    logic       long_nodes;  // n = 32
    logic [2:0] height;      // h = 5 (height + 1)
    logic [1:0] log_w;
  } types_t;

  function automatic int node_words(logic long_nodes);
    return long_nodes ? LongNode : ShortNode;
  endfunction

  // The bits of the checksum, in whole digits.
  function automatic int checksum_bits(logic long_nodes, int log_w);
    int w = 1 << log_w;
    return w * pqg_size_pkg::ceil_div($clog2(32 * node_words(long_nodes) / w * ((1 << w) - 1) + 1), w);
  endfunction

  // q, both types, the randomiser, the chains and the path.
  function automatic int signature_words(logic long_nodes, int log_w, int h);
    int chains = (32 * node_words(long_nodes) + checksum_bits(long_nodes, log_w)) >> log_w;
    return 3 + node_words(long_nodes) * (1 + chains + h);
  endfunction

  // A public key is the number of levels, the tree type, the chain type, the identifier and the root.
  localparam int TypesAt = 1, IdentifierAt = 3, RootAt = 7, KeyPlace = 16;

  function automatic int lower_key_words(logic long_nodes);
    return RootAt - TypesAt + node_words(long_nodes);
  endfunction

  // The store holds the beats of one level as they came: its signature, and the key that this signs. A level has an
  // odd number of words, so the signature starts at word 1 and word 2 by turns. Above it, each level has a place for
  // its key, laid out as the public key is. The places start at a multiple of their size, to need no adder.
  localparam int Keys       = MostLevels * KeyPlace;
  localparam int LevelWords = 2 + signature_words(1'b1, 0, TallestTree) + lower_key_words(1'b1);
  localparam int KeysAt     = Keys * pqg_size_pkg::ceil_div(LevelWords, Keys);

  function automatic address_t key_address(level_t level, logic [3:0] word);
    return address_t'(KeysAt) | address_t'({level, word});
  endfunction

  // A move's word is the XOR of its sources.
  typedef struct packed {
    logic store;
    logic result;   // the next word of the oldest hash that has not been read
    logic message;  // all its words in turn, and the padding's first byte
    logic padding;  // that byte alone
  } sources_t;

  typedef enum logic [3:0] {
    ToNothing,
    ToHashIdentifier,
    ToHashNumber,  // ignores the word, and takes head_t
    ToHashBody,
    ToHashEnd,
    ToDigits,
    ToLevels,
    ToKeyTreeType,
    ToKeyChainType,
    ToCount,
    ToLeaf,
    ToChainType,
    ToTreeType,
    ToRoot,
    ToVerdict
  } sink_e;

  typedef struct packed {
    sources_t from;
    sink_e    sink;
    logic     is_step;  // of a chain
    logic     writes;   // the word also goes to the store
    address_t target;
  } move_t;

  // What follows the identifier in a hash.
  typedef struct packed {
    logic [TallestTree:0] number;
    logic [15:0]          tag;
    logic [7:0]           step;
  } head_t;

  // A word of a hash's input. The last one holds the padding's first byte, and zeros after it.
  typedef struct packed {
    word_t      data;
    logic       last;
    logic [1:0] bytes;    // before the padding, in the last word
    logic       is_step;  // the hash is a step of a chain
  } input_t;

  // 2^w - 1: the largest digit, and the number of a chain's end.
  function automatic logic [7:0] chain_end(logic [1:0] log_w);
    return {{4{log_w == 2'd3}}, {2{log_w >= 2'd2}}, log_w >= 2'd1, 1'b1};
  endfunction

  function automatic word_t swap_bytes(word_t x);
    return {x[7:0], x[15:8], x[23:16], x[31:24]};
  endfunction
endpackage
