// SPDX-License-Identifier: Apache-2.0
// How SLH-DSA's SHAKE sets lay out a hash: PK.seed, an address of four words, the nodes, and SHAKE256's suffix.
package pqg_slhdsa_pkg;
  localparam int Rate         = int'(pqg_xof_pkg::Shake256);
  localparam int AddressWords = 4;

  typedef logic [AddressWords-1:0][63:0] address_words_t;
  typedef logic [pqg_hypertree_pkg::DigestWords-1:0][63:0] digest_lanes_t;

  // Only so many bits of the leaf and the index can be set. Saying so here spares the registers of the others.
  function automatic address_words_t address_words(
    logic [4:0] layer, logic [63:0] tree, pqg_hypertree_pkg::address_t address, int leaf_bits, int index_bits
  );
    address_words_t words;
    address_words_t number = {
      32'(layer), 96'(tree), 32'(address.kind), 32'(address.leaf) & ~(32'hFFFF_FFFF << leaf_bits),
      32'(address.middle), 32'(address.index) & ~(32'hFFFF_FFFF << index_bits)
    };
    for (int i = 0; i < AddressWords; i++) words[i] = pqg_hypertree_pkg::swap_bytes(number[AddressWords-1-i]);
    return words;
  endfunction
endpackage
