// SPDX-License-Identifier: Apache-2.0
// SLH-DSA (FIPS 205): the jobs that pqg_hypertree hands to its hash, and the map of its RAM.
// A *node* is a hash value of n bytes. Fields are as wide as the largest set needs; synthesis drops the rest.
package pqg_hypertree_pkg;
  localparam int DigitBits      = 4;  // the standard's lg w
  localparam int ChainSteps     = (1 << DigitBits) - 1;
  localparam int ChecksumDigits = 3;
  localparam int DigestWords    = 7;  // hold the longest digest of a message, the 49 bytes of the 256f sets

  typedef logic [64*DigestWords-1:0] digest_t;  // the first byte is the highest

  // The number of a node's place in RAM.
  typedef logic [10:0] place_t;

  // The keys lie in the order of the secret key's bytes, and a signature lies from AtRandomiser on.
  localparam place_t AtSecretSeed = 11'd0;
  localparam place_t AtPrfKey     = 11'd1;
  localparam place_t AtPublicSeed = 11'd2;
  localparam place_t AtRoot       = 11'd3;
  localparam place_t AtRandomiser = 11'd4;  // the signer's random bytes, until R replaces them
  localparam place_t AtParts      = 11'd5;

  // The type field of an address.
  typedef enum logic [2:0] {
    KindChainStep   = 3'd0,
    KindLeaf        = 3'd1,
    KindXmssNode    = 3'd2,
    KindForsNode    = 3'd3,
    KindForsKey     = 3'd4,
    KindChainSecret = 3'd5,
    KindForsSecret  = 3'd6
  } kind_e;

  // Where a job's nodes go. F, PRF, H and T also hash PK.seed and an address; PRF_msg and H_msg, a message.
  // The last three are for the SHA2 sets alone.
  typedef enum logic [3:0] {
    SinkOne,         // F or PRF; the hash goes on to the end of its chain, or from a FORS secret to its leaf
    SinkPair,        // H of two children
    SinkMany,        // T of the ends of a leaf's chains, or of the FORS roots
    SinkSeed,        // the register that holds PK.seed
    SinkRandomiser,  // PRF_msg of SK.prf and the random bytes
    SinkDigest,      // H_msg of R and the public key
    SinkPublic,      // pdo
    SinkSecret,      // sdo
    SinkMidstate,    // PK.seed, for the function that `chain` numbers
    SinkOuter,       // SK.prf again, for the outer hash of PRF_msg
    SinkMask         // R and PK.seed again, for the block of H_msg's outer hash that `chain` numbers
  } sink_e;

  // Where the words come from that enter RAM from outside: one stream or none.
  typedef struct packed {
    logic pdi;
    logic sdi;
    logic rdi;
  } source_t;

  // What becomes of a job's hash values.
  typedef struct packed {
    logic       to_digest;    // the last value goes to the digest register, and not to RAM
    place_t     to;           // for the last value
    logic [4:0] shown_after;  // how many values precede the one that the signature shows, or NotShown
    place_t     shown_at;
  } route_t;

  localparam logic [4:0] NotShown = 5'd31;  // no job makes so many values

  // A job holds from its first valid cycle, but its route may take three cycles more.
  typedef struct packed {
    sink_e       sink;
    logic        waits;   // it reads a result that may still be under way, so all jobs before it must end first
    place_t      first;
    logic        jumps;   // the nodes after the first lie from `second` on, and not behind it
    place_t      second;
    logic [8:0]  count;
    kind_e       kind;
    logic [8:0]  leaf;
    logic [6:0]  chain;   // zero unless this is a chain, or its sink says otherwise
    logic [3:0]  height;  // zero unless this is a node of a tree
    logic [18:0] under;   // any leaf under that node, or the chain's first step
    route_t      route;
  } job_t;

  // The part of an address that changes within a layer.
  typedef struct packed {
    kind_e       kind;
    logic [8:0]  leaf;
    logic [6:0]  middle;  // the chain or the height
    logic [18:0] index;   // the step, or the node's number at its height
  } address_t;

  typedef struct packed {
    sink_e    sink;
    address_t address;
    route_t   route;
  } header_t;

  // What a signer's RAM holds that is no longer needed. Each includes those before it.
  typedef enum logic [2:0] {SpentNothing, SpentFors, SpentEvenEnds, SpentTrees, SpentAll} spent_e;

  // A job on `count` nodes in a row, whose other fields are the caller's to fill in.
  function automatic job_t job_on(sink_e sink, place_t first, logic [8:0] count);
    job_t job = '0;
    job.sink              = sink;
    job.first             = first;
    job.count             = count;
    job.route.shown_after = NotShown;
    return job;
  endfunction

  function automatic logic takes_message(sink_e sink);
    return sink == SinkRandomiser || sink == SinkDigest;
  endfunction

  /* verilator lint_off UNUSEDSIGNAL */  // it reads two fields
  // Whether the hash at this address is followed by another, of its result.
  function automatic logic goes_on(address_t address);
    return address.kind == KindChainStep ? address.index[DigitBits-1:0] != DigitBits'(ChainSteps - 1)
                                         : address.kind inside {KindChainSecret, KindForsSecret};
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  // The address of that other hash.
  function automatic address_t next_address(address_t address);
    address_t next = address;
    case (address.kind)
      KindForsSecret:  next.kind = KindForsNode;
      KindChainSecret: next.kind = KindChainStep;
      default:         next.index[DigitBits-1:0] = address.index[DigitBits-1:0] + 1'b1;
    endcase
    return next;
  endfunction

  // The number of chains of a WOTS+ key: one for each digit of a node, and of their checksum.
  function automatic int chains(int node_words);
    return 64 * node_words / DigitBits + ChecksumDigits;
  endfunction

  // The bits of an address's index that can be set.
  function automatic int index_bits(int height, int fors_trees, int fors_height);
    return pqg_size_pkg::max($clog2(fors_trees) + fors_height, pqg_size_pkg::max(height, DigitBits));
  endfunction

  // A message's digest has three fields of whole bytes: the FORS leaves, the tree and the leaf.
  function automatic int digest_bytes(int fors_bits, int tree_bits, int leaf_bits);
    return (fors_bits + 7) / 8 + (tree_bits + 7) / 8 + (leaf_bits + 7) / 8;
  endfunction

  // The word of RAM where a node starts. A node has 2 to 4 words, so this takes one adder at most.
  function automatic logic [12:0] first_word(place_t place, int node_words);
    return (node_words == 4 ? {place, 2'b00} : {1'b0, place, 1'b0}) + (node_words == 3 ? 13'(place) : 13'd0);
  endfunction

  // SLH-DSA's numbers are big-endian, and the words of a stream little-endian.
  function automatic logic [63:0] swap_bytes(logic [63:0] word);
    return {word[7:0], word[15:8], word[23:16], word[31:24], word[39:32], word[47:40], word[55:48], word[63:56]};
  endfunction
endpackage
