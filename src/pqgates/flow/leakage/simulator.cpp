// SPDX-License-Identifier: Apache-2.0
// The inner loops of the leakage checker. A word holds one net in 256 traces: the first half have the fixed secret,
// and the others random ones. simulator.py describes the program that `run` interprets, so no netlist is compiled.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>

namespace {

typedef uint64_t Word __attribute__((vector_size(32), aligned(8)));
typedef uint16_t Halves __attribute__((vector_size(32)));
constexpr uint32_t kNarrow = 6, kWidest = 16;  // bits of a table
enum Step : uint32_t { kXors, kAnds, kChoices, kGates, kRead, kWrite, kForce, kEnd };

struct Control {
  Word holds, loads, sets;
};

inline bool any(const Word& word) { return word[0] | word[1] | word[2] | word[3]; }
inline uint32_t fixed_ones(const Word& word) { return __builtin_popcountll(word[0]) + __builtin_popcountll(word[1]); }
inline uint32_t random_ones(const Word& word) { return __builtin_popcountll(word[2]) + __builtin_popcountll(word[3]); }

// Calls `visit` for each address that some of the `traces` give, with those traces. Mostly there is just one.
template <class Visit>
void each_address(const Word* nets, const uint32_t* address, uint32_t bits, uint64_t value, const Word& traces,
                  const Visit& visit) {
  while (bits--) {
    const Word high = nets[address[bits]] & traces, low = traces & ~high;
    if (any(high) && any(low)) {
      each_address(nets, address, bits, 2 * value, low, visit);
      return each_address(nets, address, bits, 2 * value + 1, high, visit);
    }
    value = 2 * value + any(high);
  }
  visit(value, traces);
}

const uint32_t* access(bool writes, const uint32_t* code, Word* nets, Word* memories) {
  const uint32_t start = code[0], size = code[1], offset = code[2], bits = code[3], width = code[4];
  const uint32_t *address = code + 5, *data = address + bits, *enables = data + width;
  for (uint32_t bit = 0; !writes && bit < width; bit++) nets[data[bit]] = Word{};
  each_address(nets, address, bits, 0, ~Word{}, [&](uint64_t value, const Word& traces) {
    if (value - offset >= size) return;
    Word* cells = memories + start + (value - offset) * width;
    for (uint32_t bit = 0; bit < width; bit++) {
      if (writes) cells[bit] ^= (cells[bit] ^ nets[data[bit]]) & nets[enables[bit]] & traces;
      else nets[data[bit]] |= cells[bit] & traces;
    }
  });
  return writes ? enables + width : enables;
}

void settle(const uint32_t* code, Word* nets, Word* memories) {
  const auto at = [nets](uint32_t bytes) { return reinterpret_cast<Word*>(reinterpret_cast<char*>(nets) + bytes); };
  for (uint32_t step; (step = *code++) != kEnd;) {
    if (step == kXors) {
      for (uint32_t count = *code++; count--; code += 3) *at(code[0]) = *at(code[1]) ^ *at(code[2]);
    } else if (step == kAnds) {
      for (uint32_t count = *code++; count--; code += 3) *at(code[0]) = *at(code[1]) & *at(code[2]);
    } else if (step == kChoices) {
      for (uint32_t count = *code++; count--; code += 4) {
        *at(code[0]) = ((*at(code[1]) ^ *at(code[2])) & *at(code[3])) ^ *at(code[1]);
      }
    } else if (step == kGates) {
      for (uint32_t count = *code++; count--; code += 5) {
        *at(code[0]) = ((*at(code[1]) ^ *at(code[2])) & *at(code[3])) ^ *at(code[4]);
      }
    } else if (step == kForce) {
      Word& net = nets[*code++];
      net = Word{} - (net[0] & 1);
    } else {
      code = access(step == kWrite, code, nets, memories);
    }
  }
}

// Clocks a run of registers, and adds to their counts if there are any. Returns the counts of the next run.
uint32_t* advance(const Control control, Word* now, Word* data, uint32_t size, uint32_t* counts) {
  const bool idle = !any(~control.holds);
  for (uint32_t index = 0; !idle && index < size; index++) {
    const Word value = (now[index] & control.holds) | (data[index] & control.loads) | control.sets;
    data[index] = value ^ now[index];  // the toggles, which are counted faster from memory
    now[index] = value;
  }
  for (uint32_t index = 0; counts && index < size; index++, counts += 4) {
    counts[0] += fixed_ones(now[index]);
    counts[1] += random_ones(now[index]);
    if (idle) continue;
    counts[2] += fixed_ones(data[index]);
    counts[3] += random_ones(data[index]);
  }
  return counts;
}

// Counts the traces in the first `size` cells of a narrow table, without leaving the sliced form.
void split(const Word* planes, uint32_t bits, uint32_t size, uint32_t* cells) {
  Word parts[1 << kNarrow];
  parts[0] = ~Word{};
  for (uint32_t bit = 0; bit < bits; bit++) {
    for (uint32_t part = 0; part < 1u << bit; part++) {
      parts[part + (1u << bit)] = parts[part] & planes[bit];
      parts[part] &= ~planes[bit];
    }
  }
  for (uint32_t part = 0; part < size; part++) {
    cells[2 * part] += fixed_ones(parts[part]);
    cells[2 * part + 1] += random_ones(parts[part]);
  }
}

// The same for a wide table, trace by trace.
void scatter(const Word* planes, uint32_t bits, uint32_t* cells) {
  for (int shift = 0; shift < 16; shift++) {
    Halves cell{};
    for (uint32_t bit = 0; bit < bits; bit++) cell += cell + (Halves(planes[bits - 1 - bit]) >> shift & 1);
    for (int lane = 0; lane < 16; lane++) cells[2 * cell[lane] + lane / 8]++;
  }
}

}  // namespace

extern "C" {

// `nets` starts with the two constants, the inputs, the registers and their data inputs. Each of the `runs` is a count
// of registers with their enable, their reset and its value. A state starts with the registers and the RAMs.
// `counts`, if given, gains for each cycle and register its ones and its toggles, by class.
void run(const uint32_t* code, const uint32_t* runs, int64_t run_count, Word* nets, int64_t inputs, int64_t registers,
         const uint32_t* watch, int64_t watches, Word* states, int64_t state_size, int64_t batches, int64_t cycles,
         const Word* tape, Word* watched, uint32_t* counts) {
  Word* const first = nets + 2 + inputs;
  std::vector<Control> controls(run_count);
  for (Word* state = states; batches--; state += state_size) {
    std::memcpy(first, state, registers * sizeof(Word));
    uint32_t* count = counts;
    for (int64_t cycle = 0; cycle < cycles; cycle++, tape += inputs) {
      std::memcpy(nets + 2, tape, inputs * sizeof(Word));
      settle(code, nets, state + registers);
      for (int64_t index = 0; index < watches; index++) *watched++ = nets[watch[index]];
      for (int64_t index = 0; index < run_count; index++) {  // first, since a control may itself be a register
        const Word enable = nets[runs[4 * index + 1]], reset = nets[runs[4 * index + 2]];
        controls[index] = {~enable & ~reset, enable & ~reset, reset & nets[runs[4 * index + 3]]};
      }
      Word* now = first;
      for (int64_t index = 0; index < run_count; now += runs[4 * index++]) {
        count = advance(controls[index], now, now + registers, runs[4 * index], count);
      }
    }
    std::memcpy(state, first, registers * sizeof(Word));
  }
}

// |t| for pairs of counts of ones, each among `traces` / 2. The variance is that of both classes together.
void score(const uint32_t* counts, int64_t pairs, double traces, float* t) {
  const float all = traces;
  for (int64_t index = 0; index < pairs; index++) {
    const float fixed = int32_t(counts[2 * index]), random = int32_t(counts[2 * index + 1]), ones = fixed + random;
    t[index] = std::fabs(fixed - random) * std::sqrt(all / std::max(ones * (all - ones), 1.0f));
  }
}

// Adds traces to tables. Each is its first cell, whether it counts ones, and a list of rows after its length.
// The rows are the `signals` now, a cycle before, and the XOR of the two. `rows` is room for them.
void tabulate(const uint32_t* tables, int64_t table_count, const Word* now, const Word* before, int64_t signals,
              int64_t batches, Word* rows, uint32_t* counts) {
  for (; batches--; now += signals, before += signals) {
    for (int64_t index = 0; index < signals; index++) {
      rows[index] = now[index];
      rows[signals + index] = before[index];
      rows[2 * signals + index] = now[index] ^ before[index];
    }
    const uint32_t* table = tables;
    for (int64_t left = table_count; left--; table += 3 + table[2]) {
      const uint32_t counts_ones = table[1], length = table[2], *chosen = table + 3;
      Word planes[kWidest];  // the number of each trace's cell
      uint32_t bits = 0;
      for (uint32_t row = 0; row < length; row++) {
        Word carry = rows[chosen[row]];
        for (uint32_t bit = 0; counts_ones && bit < bits; bit++) {
          planes[bit] ^= carry;
          carry &= ~planes[bit];
        }
        if (!counts_ones || (row & (row + 1)) == 0) planes[bits++] = carry;
      }
      uint32_t* cells = counts + 2 * size_t{table[0]};
      if (bits <= kNarrow) split(planes, bits, counts_ones ? length + 1 : 1 << bits, cells);
      else scatter(planes, bits, cells);
    }
  }
}

}  // extern "C"
