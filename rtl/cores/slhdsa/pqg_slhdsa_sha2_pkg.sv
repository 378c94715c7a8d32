// SPDX-License-Identifier: Apache-2.0
// How SLH-DSA's SHA2 sets lay out a hash, and what the units of pqg_slhdsa_sha2_pool know of a job.
package pqg_slhdsa_sha2_pkg;
  localparam int         AddressBytes = 22;
  localparam logic [7:0] Mark         = 8'h80;  // starts the padding

  typedef logic [8*AddressBytes-1:0] address_bytes_t;  // the first byte is the highest

  typedef struct packed {
    logic                        fresh;  // it starts from the initial value, and not from the saved state
    logic                        saves;  // its result becomes the saved state, whatever its route says
    pqg_hypertree_pkg::address_t address;
    pqg_hypertree_pkg::route_t   route;
  } tag_t;

  // Where one result goes in pqg_hypertree.
  typedef struct packed {
    logic                      to_digest;
    logic                      stores;
    pqg_hypertree_pkg::place_t store_at;
    logic                      shows;
    pqg_hypertree_pkg::place_t show_at;
  } outcome_t;

  // The bits in a word of the function that hashes several nodes or a message: SHA-256's or SHA-512's.
  function automatic int long_width(int node_words);
    return node_words == 2 ? 32 : 64;
  endfunction

  // Only so many bits of the leaf and the index can be set. Saying so here spares the registers of the others.
  function automatic address_bytes_t address_bytes(
    logic [4:0] layer, logic [63:0] tree, pqg_hypertree_pkg::address_t address, int leaf_bits, int index_bits
  );
    return {
      8'(layer), tree, 8'(address.kind), 32'(address.leaf) & ~(32'hFFFF_FFFF << leaf_bits), 32'(address.middle),
      32'(address.index) & ~(32'hFFFF_FFFF << index_bits)
    };
  endfunction
endpackage
