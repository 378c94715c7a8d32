// SPDX-License-Identifier: Apache-2.0
// The inner loops of step 3: it draws sharings, and fills and judges the tables that tables.py lays out.
#include "words.h"

namespace {

typedef uint16_t Halves __attribute__((vector_size(32)));
constexpr uint32_t kNarrow = 6, kWidest = 16;  // bits of a table
constexpr int64_t kBatchesInAByte = 31;        // so many times eight ones fit

// A table's first cell, whether it counts ones, and its rows after their number. A row is the XOR of two signals.
struct Table {
  uint32_t start, counts_ones, length, rows[][2];

  uint32_t bits() const { return counts_ones ? 32 - __builtin_clz(length) : length; }
  uint32_t size() const { return counts_ones ? length + 1 : 1 << length; }
  const Table* next() const { return reinterpret_cast<const Table*>(rows + length); }
};

// Gives the number of each trace's cell, bit by bit.
struct Reader {
  struct Source {  // as a template's argument, Word would lose its alignment of 8, which NumPy's arrays need
    const Word* batches;
  };
  std::vector<Source> sources;
  std::vector<Word> planes;

  const Word* read(const Table& table, int64_t batch) {
    Word* const words = planes.data();
    for (uint32_t row = 0; row < table.length; row++) {
      words[row] = sources[2 * row].batches[batch] ^ sources[2 * row + 1].batches[batch];
    }
    // Full adders leave one word of each weight, and half as many carries after it.
    Word* column = words;
    for (uint32_t height = table.counts_ones ? table.length : 0; height > 1; height /= 2, column++) {
      Word sum = column[0];
      column[height] = Word{};
      for (uint32_t row = 1; row < height; row += 2) {
        const Word first = column[row], differ = first ^ column[row + 1];
        column[1 + row / 2] = first ^ ((first ^ sum) & differ);
        sum ^= differ;
      }
      column[0] = sum;
    }
    return words;
  }
};

// Counts the traces in each cell of a narrow table, without leaving the sliced form.
template <uint32_t kBits>
void split(const Table& table, Reader& reader, int64_t batches, uint32_t* cells) {
  const uint32_t size = kBits < 4 ? 1 << kBits : table.size();
  for (int64_t batch = 0; batch < batches;) {
    Word sums[1 << kBits] = {};
    for (const int64_t end = std::min(batches, batch + kBatchesInAByte); batch < end; batch++) {
      const Word* planes = reader.read(table, batch);
      Word parts[1 << kBits];
      parts[0] = ~Word{};
      for (uint32_t bit = 0; bit < kBits; bit++) {
        for (uint32_t part = 0; part < 1u << bit; part++) {
          parts[part + (1u << bit)] = parts[part] & planes[bit];
          parts[part] &= ~planes[bit];
        }
      }
      for (uint32_t part = 0; part < size; part++) sums[part] += ones_by_byte(parts[part]);
    }
    for (uint32_t part = 0; part < table.size(); part++) add_by_class(sums[part], cells + 2 * part);
  }
}

// The same for a wide table, trace by trace.
void scatter(const Table& table, Reader& reader, int64_t batches, uint32_t* cells) {
  const uint32_t bits = table.bits();
  for (int64_t batch = 0; batch < batches; batch++) {
    const Word* planes = reader.read(table, batch);
    Halves square[kWidest];
    for (uint32_t bit = 0; bit < kWidest; bit++) square[bit] = bit < bits ? Halves(planes[bit]) : Halves{};
#pragma GCC unroll 4
    for (uint32_t step = 8; step; step /= 2) {  // transposes 16 squares of 16 by 16 bits
      const uint16_t low = 0xFFFF / ((1 << step) + 1);
#pragma GCC unroll 16
      for (uint32_t row = 0; row < kWidest; row++) {
        if (row & step) continue;
        const Halves swapped = ((square[row] >> step) ^ square[row + step]) & low;
        square[row + step] ^= swapped;
        square[row] ^= swapped << step;
      }
    }
    // Loads are faster than extractions from a vector, and wide ones leave more of them for the cells.
    const volatile uint64_t* packed = reinterpret_cast<uint64_t*>(square);
    for (uint32_t row = 0; row < kWidest; row += 2, packed += 8) {
      uint64_t numbers[8];
#pragma GCC unroll 8
      for (uint32_t part = 0; part < 8; part++) numbers[part] = packed[part];
#pragma GCC unroll 32
      for (uint32_t lane = 0; lane < 32; lane++) {
        cells[2 * (numbers[lane / 4] >> 16 * (lane % 4) & 0xFFFF) + lane / 8 % 2]++;
      }
    }
  }
}

struct BitGenerator {  // the start of NumPy's bitgen_t
  void* state;
  uint64_t (*next)(void*);

  Word word() { return Word{next(state), next(state), next(state), next(state)}; }
};

inline Word bit_of(uint64_t number, int64_t bit) { return Word{} - (number >> bit & 1); }

// A uniform value below the modulus in each trace, by rejection.
void draw_one(BitGenerator& random, uint64_t modulus, int64_t width, Word* value) {
  const uint64_t largest = modulus - 1;
  std::memset(value, 0, width * sizeof(Word));
  for (Word due = ~Word{}; any(due);) {
    Word above{};
    for (int64_t bit = 0; largest >> bit; bit++) {
      const Word drawn = random.word();
      value[bit] ^= (value[bit] ^ drawn) & due;
      above = largest >> bit & 1 ? above & drawn : above | drawn;
    }
    due &= above;
  }
}

}  // namespace

extern "C" {

// `values` gets `count` of them, each of `width` words.
void draw(BitGenerator* random, int64_t modulus, int64_t width, int64_t count, Word* values) {
  for (; count--; values += width) draw_one(*random, modulus, width, values);
}

// Each batch gets share 0 of `count` secrets, and then share 1. The secrets are `fixed` in one class.
void share(BitGenerator* random, int64_t modulus, int64_t width, const int64_t* fixed, int64_t count, int64_t batches,
           Word* shares) {
  const Word is_fixed{~0ull, ~0ull, 0, 0};
  for (; batches--; shares += 2 * count * width) {
    draw(random, modulus, width, 2 * count, shares);
    for (int64_t index = 0; index < count; index++) {
      Word *const mask = shares + index * width, *const rest = mask + count * width;
      Word borrow{}, carry{};
      for (int64_t bit = 0; bit < width; bit++) {
        const Word secret = rest[bit] ^ ((rest[bit] ^ bit_of(fixed[index], bit)) & is_fixed);
        rest[bit] = secret ^ mask[bit] ^ borrow;
        borrow ^= (borrow ^ mask[bit]) & (secret ^ mask[bit]);
      }
      for (int64_t bit = 0; bit < width; bit++) {
        const Word term = bit_of(modulus, bit) & borrow, differ = rest[bit] ^ term;
        rest[bit] = differ ^ carry;
        carry = term ^ ((term ^ carry) & differ);
      }
    }
  }
}

// Adds some batches to the tables. The first `signals` are those of `now`, and the others those of a cycle `before`.
// Each of the `gates` is a register, its enable, and two spare signals. These get the register's values in both
// cycles, but only in the traces in which its enable is not high in both.
void tabulate(const Table* table, int64_t tables, const uint32_t* gates, int64_t gate_count, Word* now,
              const Word* before, int64_t signals, int64_t batches, uint32_t* counts) {
  for (const uint32_t* gate = gates; gate < gates + 4 * gate_count; gate += 4) {
    for (int64_t batch = 0; batch < batches; batch++) {
      const auto at = [&](int operand) { return gate[operand] * batches + batch; };
      const Word shows = ~(now[at(1)] & before[at(1)]);
      now[at(2)] = now[at(0)] & shows;
      now[at(3)] = before[at(0)] & shows;
    }
  }
  constexpr decltype(&scatter) kCounters[] = {split<0>, split<1>, split<2>, split<3>, split<4>, split<5>, split<6>};
  for (Reader reader; tables--; table = table->next()) {
    reader.sources.clear();
    for (const uint32_t* signal = table->rows[0]; signal < table->rows[table->length]; signal++) {
      reader.sources.push_back({(*signal < signals ? now : before) + *signal % signals * batches});
    }
    reader.planes.resize(table->length + 1);
    const auto count = table->bits() <= kNarrow ? kCounters[table->bits()] : scatter;
    count(*table, reader, batches, counts + 2 * size_t{table->start});
  }
}

// G, and the number of cells behind it, for each view of a table. The two classes are equally large.
// A view is the table's first cell and its size, its own size, and then what each bit of the table's cell adds to its
// own by XOR, after their number. Cells with fewer than `smallest` traces are pooled.
void judge(const uint32_t* view, int64_t views, const uint32_t* counts, int64_t smallest, double* results) {
  std::vector<uint32_t> own, places;
  for (; views--; view += 4 + view[3], results += 2) {
    const uint32_t* cells = counts + 2 * size_t{view[0]};
    own.assign(2 * view[2], 0);
    places.assign(1, 0);
    for (uint32_t bit = 0; bit < view[3]; bit++) {
      for (uint32_t cell = 0; cell < 1u << bit; cell++) places.push_back(places[cell] ^ view[4 + bit]);
    }
    for (uint32_t cell = 0; cell < view[1]; cell++) {
      own[2 * places[cell]] += cells[2 * cell];
      own[2 * places[cell] + 1] += cells[2 * cell + 1];
    }
    results[0] = results[1] = 0;
    const auto count = [&](double fixed, double random) {
      if (fixed + random < smallest) return false;
      for (double ones : {fixed, random}) results[0] += ones ? 2 * ones * std::log(2 * ones / (fixed + random)) : 0;
      results[1]++;
      return true;
    };
    double pooled[2] = {};
    for (uint32_t cell = 0; cell < 2 * view[2]; cell += 2) {
      if (!count(own[cell], own[cell + 1])) pooled[0] += own[cell], pooled[1] += own[cell + 1];
    }
    count(pooled[0], pooled[1]);
  }
}

}  // extern "C"
