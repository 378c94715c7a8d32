// SPDX-License-Identifier: Apache-2.0
// The parameter sets that one LESS core serves, and the sizes that follow from each.
// The sets of a level share the code and the seeds, so they differ only in counts and in where a signature's parts lie.
package pqg_less_sets_pkg;
  typedef struct packed {
    int rounds;
    int weight;
    int matrices;
    int slots;
  } set_t;

  // By set number. Number 0, and any that the core does not have, is the set that it was built as.
  typedef set_t [3:0] sets_t;

  // What the units read of the set in use.
  typedef struct packed {
    pqg_less_pkg::address_t rounds;
    pqg_less_pkg::address_t leaves;           // of the seed tree
    logic [6:0]             last_challenge;
    pqg_less_pkg::matrix_t  last_matrix;
    logic [1:0]             value_bits;       // a draw of the challenge has a value, and above it a round
    pqg_less_pkg::address_t round_mask;
    pqg_less_pkg::address_t slot_words;
    logic [15:0]            responses_at;     // in bytes, in the word RAM
    pqg_less_pkg::address_t digest_at;        // in words
    logic [2:0]             digest_shift;     // and the bytes beyond those
    pqg_less_pkg::address_t signature_words;
  } sizes_t;

  function automatic set_t set_with(int rounds, int weight, int matrices, int slots);
    return '{rounds: rounds, weight: weight, matrices: matrices, slots: slots};
  endfunction

  // From the smallest public key, with zeros where a level has no further set.
  function automatic set_t set_of_level(int n, int number);
    case (10 * n + number)
      2521:    return '{rounds: 247, weight: 30, matrices: 2, slots: 132};
      2522:    return '{rounds: 244, weight: 20, matrices: 4, slots: 92};
      2523:    return '{rounds: 198, weight: 17, matrices: 8, slots: 83};
      4001:    return '{rounds: 759, weight: 33, matrices: 2, slots: 196};
      4002:    return '{rounds: 895, weight: 26, matrices: 3, slots: 162};
      5481:    return '{rounds: 1352, weight: 40, matrices: 2, slots: 264};
      5482:    return '{rounds: 907, weight: 37, matrices: 3, slots: 212};
      521:     return '{rounds: 17, weight: 2, matrices: 2, slots: 9};  // a toy level, for tests
      522:     return '{rounds: 11, weight: 3, matrices: 3, slots: 10};
      default: return '0;
    endcase
  endfunction

  function automatic int sets_in_level(int n);
    int count = 0;
    for (int number = 1; number < 4; number++) if (set_of_level(n, number) != '0) count = number;
    return count;
  endfunction

  function automatic sets_t served(set_t own, int n, int count);
    sets_t sets = {4{own}};
    for (int number = 1; number <= count; number++) sets[number] = set_of_level(n, number);
    return sets;
  endfunction

  function automatic int most_rounds(sets_t sets);
    int most = 0;
    for (int s = 0; s < 4; s++) most = pqg_size_pkg::max(most, sets[s].rounds);
    return most;
  endfunction

  function automatic int most_matrices(sets_t sets);
    int most = 0;
    for (int s = 0; s < 4; s++) most = pqg_size_pkg::max(most, sets[s].matrices);
    return most;
  endfunction

  // A column's number and a factor for each of the n / 2 pivots.
  function automatic int response_bytes(int n);
    return pqg_size_pkg::ceil_div(n / 2 * ($clog2(n + 1) + 7), 8);
  endfunction

  function automatic int pk_bytes(int matrices, int n, int seed_bytes);
    return seed_bytes + (matrices - 1) * (pqg_size_pkg::ceil_div(n, 8) + pqg_size_pkg::ceil_div(7 * n * n / 4, 8));
  endfunction

  // The salt, the path, the responses and the digest.
  function automatic int signature_bytes(int slots, int weight, int n, int seed_bytes);
    return (4 + slots) * seed_bytes + weight * response_bytes(n);
  endfunction

  function automatic int longest_signature(sets_t sets, int n, int seed_bytes);
    int most = 0;
    for (int s = 0; s < 4; s++) begin
      most = pqg_size_pkg::max(most, signature_bytes(sets[s].slots, sets[s].weight, n, seed_bytes));
    end
    return most;
  endfunction

  function automatic sizes_t sizes_of(set_t set, int n, int seed_bytes);
    int     responses_at = (pqg_less_pkg::AtPath + set.slots) * seed_bytes;
    int     digest_at    = responses_at + set.weight * response_bytes(n);
    sizes_t sizes;
    sizes.rounds          = 13'(set.rounds);
    sizes.leaves          = 13'(1 << $clog2(set.rounds + 1));
    sizes.last_challenge  = 7'(set.weight - 1);
    sizes.last_matrix     = 3'(set.matrices - 1);
    sizes.value_bits      = 2'($clog2(set.matrices));
    sizes.round_mask      = 13'((1 << $clog2(set.rounds)) - 1);
    sizes.slot_words      = 13'(set.slots * seed_bytes / 8);
    sizes.responses_at    = 16'(responses_at);
    sizes.digest_at       = 13'(digest_at / 8);
    sizes.digest_shift    = 3'(digest_at % 8);
    sizes.signature_words = 13'(pqg_size_pkg::ceil_div(signature_bytes(set.slots, set.weight, n, seed_bytes), 8));
    return sizes;
  endfunction
endpackage
