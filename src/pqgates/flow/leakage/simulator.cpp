// SPDX-License-Identifier: Apache-2.0
// Interprets the program that simulator.py makes of a circuit, so no netlist is compiled.
#include "words.h"

namespace {

struct Control {
  Word holds, loads, sets;
};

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

void access(bool writes, const Access& port, Word* nets, Word* memories) {
  for (uint32_t bit = 0; !writes && bit < port.width; bit++) nets[port.data[bit]] = Word{};
  Word traces = writes ? Word{} : ~Word{};
  for (uint32_t bit = 0; writes && bit < port.width; bit++) traces |= nets[port.enables[bit]];
  if (!any(traces)) return;
  each_address(nets, port.address, port.bits, 0, traces, [&](uint64_t value, const Word& some) {
    if (value - port.offset >= port.size) return;
    Word* cells = memories + port.start + (value - port.offset) * port.width;
    for (uint32_t bit = 0; bit < port.width; bit++) {
      if (writes) cells[bit] ^= (cells[bit] ^ nets[port.data[bit]]) & nets[port.enables[bit]] & some;
      else nets[port.data[bit]] |= cells[bit] & some;
    }
  });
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
      const Access port(code);
      access(step == kWrite, port, nets, memories);
      code = port.end(step == kWrite);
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

}  // namespace

extern "C" {

// `nets` starts with the two constants, the inputs, the registers and their data inputs. Each of the `runs` is a count
// of registers with their enable, their reset and its value. A state starts with the registers and the RAMs.
// `counts`, if given, gains for each cycle and register its ones and its toggles, by class.
void run(const uint32_t* code, const uint32_t* runs, int64_t run_count, Word* nets, int64_t inputs, int64_t registers,
         const uint32_t* watch, int64_t watches, Word* states, int64_t state_size, int64_t batches, int64_t cycles,
         const Word* tape, Word* watched, int64_t cycle_stride, int64_t net_stride, uint32_t* counts) {
  Word* const first = nets + 2 + inputs;
  std::vector<Control> controls(run_count);
  for (int64_t batch = 0; batch < batches; batch++) {
    Word* const state = states + batch * state_size;
    std::memcpy(first, state, registers * sizeof(Word));
    uint32_t* count = counts;
    for (int64_t cycle = 0; cycle < cycles; cycle++, tape += inputs) {
      std::memcpy(nets + 2, tape, inputs * sizeof(Word));
      settle(code, nets, state + registers);
      Word* const row = watched + (batch * cycles + cycle) * cycle_stride;
      for (int64_t index = 0; index < watches; index++) row[index * net_stride] = nets[watch[index]];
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

}  // extern "C"
