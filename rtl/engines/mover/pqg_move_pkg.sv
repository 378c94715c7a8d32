// SPDX-License-Identifier: Apache-2.0
// How a core's program says what pqg_mover is to do. A move is a run of 64-bit words from sources to sinks, which the
// core numbers as it likes, with a tag for whatever else its units need to know: an address, a hash, a flag.
//
//   move(Input, Sponge | Store, 96) | with_tag(tag)
//
// Moves are ORed together from their parts, and zero is the empty move, which only takes a cycle. The fields are
// wide enough for any core, and synthesis removes the bits that are zero in all of a program's moves.
package pqg_move_pkg;
  localparam int MaxSources = 8;
  localparam int MaxSinks   = 12;
  localparam int CountW     = 12;
  localparam int TagW       = 48;

  typedef logic [MaxSources-1:0] sources_t;  // a bit for each
  typedef logic [MaxSinks-1:0]   sinks_t;
  typedef logic [TagW-1:0]       tag_t;

  typedef struct packed {
    sources_t          sources;  // a word moves when all of them have one
    sinks_t            sinks;    // each of them gets every word
    logic [CountW-1:0] left;     // words after the first
    logic              more;     // left is not zero, or the move is endless
    logic              endless;  // its source says which word is the last
    tag_t              tag;
  } move_t;

  // `words` is at least 1. Give a constant, and choose between whole moves, so that no subtractor is built.
  function automatic move_t move(sources_t sources, sinks_t sinks, int words);
    return '{sources: sources, sinks: sinks, left: CountW'(words - 1), more: words > 1, default: '0};
  endfunction

  function automatic move_t endless_move(sources_t sources, sinks_t sinks);
    return '{sources: sources, sinks: sinks, more: 1'b1, endless: 1'b1, default: '0};
  endfunction

  function automatic move_t with_tag(tag_t tag);
    return '{tag: tag, default: '0};
  endfunction
endpackage
