// SPDX-License-Identifier: Apache-2.0
// What the inner loops of the leakage checker share. A word holds one net in 256 traces: the first half have the fixed
// secret, and the others random ones.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>
#ifdef __AVX2__
#include <immintrin.h>
#endif

typedef uint64_t Word __attribute__((vector_size(32), aligned(8)));

// The instructions of a circuit's program, which simulator.py writes.
enum Step : uint32_t { kXors, kAnds, kChoices, kGates, kRead, kWrite, kForce, kEnd };

// The operands of kRead and kWrite. A read has no enables.
struct Access {
  explicit Access(const uint32_t* code)
      : start(code[0]), size(code[1]), offset(code[2]), bits(code[3]), width(code[4]), address(code + 5),
        data(address + bits), enables(data + width) {}
  const uint32_t* end(bool writes) const { return writes ? enables + width : enables; }

  const uint32_t start, size, offset, bits, width, *address, *data, *enables;
};

inline bool any(const Word& word) { return word[0] | word[1] | word[2] | word[3]; }
inline uint32_t fixed_ones(const Word& word) { return __builtin_popcountll(word[0]) + __builtin_popcountll(word[1]); }
inline uint32_t random_ones(const Word& word) { return __builtin_popcountll(word[2]) + __builtin_popcountll(word[3]); }

// A faster way to count several words: add up their `ones_by_byte`, and then `add_by_class` to a pair of counts.
#ifdef __AVX2__
inline Word ones_by_byte(const Word& word) {
  const __m256i table = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  const auto of = [&](const Word& low) { return Word(_mm256_shuffle_epi8(table, __m256i(low & 0x0F0F0F0F0F0F0F0F))); };
  return of(word) + of(word >> 4);
}
inline Word sum_of_bytes(const Word& bytes) { return Word(_mm256_sad_epu8(__m256i(bytes), __m256i{})); }
#else
inline Word add_halves(const Word& word, int bits) {
  const uint64_t low = ~0ull / ((1ull << bits) + 1);
  return (word & low) + (word >> bits & low);
}
inline Word ones_by_byte(const Word& word) { return add_halves(add_halves(add_halves(word, 1), 2), 4); }
inline Word sum_of_bytes(const Word& bytes) { return add_halves(add_halves(add_halves(bytes, 8), 16), 32); }
#endif

inline void add_by_class(const Word& bytes, uint32_t* counts) {
  typedef uint64_t Half __attribute__((vector_size(16)));
  const Word sums = sum_of_bytes(bytes);
  const Half both = Half{sums[0], sums[1]} + (Half{sums[2], sums[3]} << 32);
  *reinterpret_cast<uint64_t*>(counts) += both[0] + both[1];
}
