// SPDX-License-Identifier: Apache-2.0
// Unrolls a circuit's program over a stretch of cycles, and keeps only the work that differs between traces.
// unroller.py gives the idea. The counts are exactly those of simulator.cpp.
#include <array>
#include <numeric>

#include "words.h"

namespace {

// Twice the number of a value, plus its bit in the first trace. Values 0 and 1 are the constants. Those that a stretch
// inherits are numbered by their slots in a state, and those that it makes follow them.
typedef uint32_t Ref;
constexpr Ref kZero = 0, kOne = 3;
constexpr size_t kMostValues = 6 << 20;  // of a stretch, which bounds its memory
constexpr size_t kBlock = 256;           // gates, whose results are counted while they are still in the nearest cache
constexpr size_t kAhead = 16;            // instructions whose operands are fetched early

// One value in two batches, which fills a cache line.
struct Pair {
  Word first, second;
};

inline bool is_constant(Ref ref) { return ref <= kOne; }

struct Gate {  // ((a ^ b) & c) ^ d
  Ref a, b, c, d;
  bool operator==(const Gate& other) const { return !std::memcmp(this, &other, sizeof other); }
};

struct Value {
  uint32_t uses = 0, slot = 0;
  uint32_t ones = 0, toggles = 0;  // its counters, if it has them yet
  Ref toggles_from = kZero;
};

struct Unroller {
  uint32_t slots, inherited;  // of a state, now and at the start of the stretch
  std::vector<Value> values;
  std::vector<Gate> gates;                    // one for each value that is not inherited
  std::vector<std::array<Ref, 2>> counters;   // each counts the ones of an XOR; the first stands for all constants
  std::vector<uint32_t> places;               // of the counters, in the order in which they run
  std::vector<std::pair<Gate, Ref>> latest;   // what each gate of the circuit last made, and from what
  std::vector<uint32_t> code;                 // for each block: gates and then counters, each after their number
  size_t blocks;

  Ref make(const Gate& gate) {
    gates.push_back(gate);
    values.emplace_back();
    return 2 * (values.size() - 1) + ((((gate.a ^ gate.b) & gate.c) ^ gate.d) & 1);
  }

  // Whether the result is a constant or one of the operands.
  static bool folds(Ref a, Ref b, Ref c, Ref d, Ref& result) {
    if (is_constant(a | b | c | d)) return result = ((a ^ b) & c) ^ d, true;
    if (c == kZero || a == b) return result = d, true;
    if (is_constant(a | b)) a = c, b = kZero, c = kOne;
    if (c != kOne) return false;
    result = a ^ b ^ d;  // right if two of the three are equal
    return a == b || a == d || b == d;
  }

  Ref gate(Ref a, Ref b, Ref c, Ref d) {
    Ref result;
    return folds(a, b, c, d, result) ? result : make({a, b, c, d});
  }

  Ref choose(Ref low, Ref high, Ref select) { return gate(low, high, select, low); }

  // Returns false for an address that differs between traces.
  bool access(bool writes, const Access& port, Ref* nets, Ref* memories) {
    uint64_t address = 0;
    for (uint32_t bit = port.bits; bit--;) {
      if (!is_constant(nets[port.address[bit]])) return false;
      address = 2 * address + (nets[port.address[bit]] & 1);
    }
    Ref* cells = address - port.offset < port.size ? memories + port.start + (address - port.offset) * port.width : 0;
    for (uint32_t bit = 0; bit < port.width; bit++) {
      if (!writes) nets[port.data[bit]] = cells ? cells[bit] : kZero;
      else if (cells) cells[bit] = choose(cells[bit], nets[port.data[bit]], nets[port.enables[bit]]);
    }
    return true;
  }

  bool settle(const uint32_t* code, Ref* nets, Ref* memories) {
    const auto at = [&](int operand) -> Ref& { return nets[code[operand] / sizeof(Word)]; };
    auto* last = latest.data();
    const auto each = [&](int length, const auto& operands) {
      for (uint32_t count = *code++; count--; code += length, last++) {
        const Gate now = operands();
        if (folds(now.a, now.b, now.c, now.d, at(0))) continue;
        if (!(last->first == now)) *last = {now, make(now)};
        at(0) = last->second;
      }
    };
    for (uint32_t step; (step = *code++) != kEnd;) {
      if (step == kXors) {
        each(3, [&] { return Gate{at(1), at(2), kOne, kZero}; });
      } else if (step == kAnds) {
        each(3, [&] { return Gate{at(1), kZero, at(2), kZero}; });
      } else if (step == kChoices) {
        each(4, [&] { return Gate{at(1), at(2), at(3), at(1)}; });
      } else if (step == kGates) {
        each(5, [&] { return Gate{at(1), at(2), at(3), at(4)}; });
      } else if (step == kForce) {
        Ref& net = nets[*code++];
        net = net & 1 ? kOne : kZero;
      } else {
        const Access port(code);
        if (!access(step == kWrite, port, nets, memories)) return false;
        code = port.end(step == kWrite);
      }
    }
    return true;
  }

  uint32_t new_counter(Ref first, Ref second) {
    counters.push_back({first, second});
    return counters.size() - 1;
  }

  uint32_t ones(Ref ref) {
    if (is_constant(ref)) return 0;
    Value& value = values[ref / 2];
    return value.ones ? value.ones : value.ones = new_counter(ref, kZero);
  }

  // A step to or from a constant shows the other value or its inverse, and both have the same |t|.
  uint32_t toggles(Ref from, Ref to) {
    if (from == to) return 0;
    if (is_constant(from) || is_constant(to)) return ones(std::max(from, to));
    Value& value = values[to / 2];
    if (value.toggles_from != from) value.toggles_from = from, value.toggles = new_counter(from, to);
    return value.toggles;
  }

  // Orders the counters by the block after which each can run. Returns where each block's end.
  std::vector<uint32_t> sort_counters() {
    const auto block_of = [&](const auto& counter) {
      return (std::max({counter[0] / 2, counter[1] / 2, inherited}) - inherited) / kBlock;
    };
    std::vector<uint32_t> starts(blocks + 1);
    for (const auto& counter : counters) starts[block_of(counter) + 1]++;
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::array<Ref, 2>> sorted(counters.size());
    places.clear();
    for (const auto& counter : counters) sorted[places.emplace_back(starts[block_of(counter)]++)] = counter;
    counters.swap(sorted);
    return starts;
  }

  // Drops the gates that nothing needs, and gives the others slots, each of which is used again once it is dead.
  void assemble(Ref* state, int64_t state_size, uint32_t pinned) {
    for (uint32_t index = 0; index < pinned; index++) values[index].uses++;
    for (int64_t index = 0; index < state_size; index++) values[state[index] / 2].uses++;
    for (const auto& counter : counters) values[counter[0] / 2].uses++, values[counter[1] / 2].uses++;
    for (size_t index = gates.size(); index--;) {
      const Gate& gate = gates[index];
      if (!values[inherited + index].uses) continue;
      for (Ref ref : {gate.a, gate.b, gate.c, gate.d}) values[ref / 2].uses++;
    }
    std::vector<uint32_t> free;
    for (uint32_t slot = inherited; slot--;) {
      values[slot].slot = slot;
      if (!values[slot].uses) free.push_back(slot);
    }
    const auto use = [&](Ref ref) {
      Value& value = values[ref / 2];
      code.push_back(value.slot * sizeof(Pair));
      if (!--value.uses) free.push_back(value.slot);
    };
    blocks = gates.size() / kBlock + 1;
    const std::vector<uint32_t> ends = sort_counters();
    code.clear();
    for (size_t block = 0, next_gate = 0, next_counter = 0; block < blocks; block++) {
      const size_t header = code.size();
      for (code.push_back(0); next_gate < std::min(gates.size(), (block + 1) * kBlock); next_gate++) {
        const Gate& gate = gates[next_gate];
        Value& value = values[inherited + next_gate];
        if (!value.uses) continue;
        for (Ref ref : {gate.a, gate.b, gate.c, gate.d}) use(ref);
        if (free.empty()) free.push_back(slots++);
        value.slot = free.back();
        free.pop_back();
        code.push_back(value.slot * sizeof(Pair));
        code[header]++;
      }
      for (code.push_back(ends[block] - next_counter); next_counter < ends[block]; next_counter++) {
        for (Ref ref : counters[next_counter]) use(ref);
      }
    }
    code.resize(code.size() + 5 * (kAhead + 1));
    for (Ref* ref = state; ref < state + state_size; ref++) *ref = 2 * values[*ref / 2].slot + (*ref & 1);
  }
};

}  // namespace

extern "C" {

Unroller* new_unroller(int64_t slots) { return new Unroller{uint32_t(slots)}; }
void free_unroller(Unroller* unroller) { delete unroller; }
int64_t slots_needed(Unroller* unroller) { return unroller->slots; }
int64_t counters_needed(Unroller* unroller) { return unroller->counters.size(); }
void counter_places(Unroller* unroller, uint32_t* into) {
  std::copy(unroller->places.begin(), unroller->places.end(), into);
}

// The program is that of `run` in simulator.cpp, with a Ref for each Word. The first `pinned` slots keep their values.
// `watched` gets each net's bit in the first trace, and its counter.
// `chosen`, if given, gets for each cycle and register the counters of its ones and its toggles.
// Returns the cycles that it took, which may be fewer, or zero if an address differs between traces.
int64_t unroll(const uint32_t* code, const uint32_t* runs, int64_t run_count, Ref* nets, int64_t inputs,
               int64_t registers, const uint32_t* watch, int64_t watches, Unroller* unroller, int64_t gate_count,
               int64_t pinned, Ref* state, int64_t state_size, int64_t cycles, const Ref* tape,
               uint32_t* watched, uint32_t* chosen) {
  Unroller& self = *unroller;
  self.values.assign(self.inherited = self.slots, {});
  self.latest.assign(gate_count, {});
  self.counters.assign(1, {kZero, kZero});
  self.gates.clear();
  Ref* const first = nets + 2 + inputs;
  std::vector<std::array<Ref, 3>> controls(run_count);
  nets[0] = kZero, nets[1] = kOne;
  std::copy_n(state, registers, first);
  int64_t cycle = 0;
  for (; cycle < cycles && self.gates.size() < kMostValues; cycle++, tape += inputs) {
    std::copy_n(tape, inputs, nets + 2);
    if (!self.settle(code, nets, state + registers)) return 0;
    for (int64_t index = 0; index < watches; index++) {
      *watched++ = nets[watch[index]] & 1;
      *watched++ = self.ones(nets[watch[index]]);
    }
    for (int64_t index = 0; index < run_count; index++) {  // first, since a control may itself be a register
      controls[index] = {nets[runs[4 * index + 1]], nets[runs[4 * index + 2]], nets[runs[4 * index + 3]]};
    }
    Ref* now = first;
    for (int64_t index = 0; index < run_count; index++) {
      const auto [enable, reset, reset_to] = controls[index];
      const bool is_steered = !is_constant(enable | reset);
      for (uint32_t left = runs[4 * index]; left--; now++) {
        Ref next = reset ? reset_to : enable ? now[registers] : *now;
        if (is_steered) next = self.choose(self.choose(*now, now[registers], enable), reset_to, reset);
        if (chosen) *chosen++ = self.ones(next), *chosen++ = self.toggles(*now, next);
        *now = next;
      }
    }
  }
  std::copy_n(first, registers, state);
  self.assemble(state, state_size, pinned);
  return cycle;
}

// Runs the latest stretch on two batches, of which the second counts only if `both`. Each counter, in its place, gains
// its ones by class.
void replay(Unroller* unroller, char* slots, int64_t both, uint32_t* counts) {
  const uint32_t* code = unroller->code.data();
  const auto at = [&](int operand) { return reinterpret_cast<Pair*>(slots + code[operand]); };
  const Word counted = Word{} - uint64_t(both);
  for (size_t blocks = unroller->blocks; blocks--;) {
    for (uint32_t count = *code++; count--; code += 5) {
      __builtin_prefetch(code + 512);
      for (int operand : {0, 1, 3}) __builtin_prefetch(at(5 * kAhead + operand));
      const Pair *a = at(0), *b = at(1), *c = at(2), *d = at(3);
      const Word first = ((a->first ^ b->first) & c->first) ^ d->first;
      const Word second = ((a->second ^ b->second) & c->second) ^ d->second;
      Pair* const result = at(4);
      result->first = first, result->second = second;
    }
    for (uint32_t count = *code++; count--; code += 2, counts += 2) {
      __builtin_prefetch(code + 512);
      __builtin_prefetch(counts + 512);
      __builtin_prefetch(at(2 * kAhead));
      const Pair *a = at(0), *b = at(1);
      add_by_class(ones_by_byte(a->first ^ b->first) + ones_by_byte((a->second ^ b->second) & counted), counts);
    }
  }
}

}  // extern "C"
