// SPDX-License-Identifier: Apache-2.0
// The clock loop. It moves beats between byte queues and valid/ready ports, stalls them on request and
// checks the handshake. It knows nothing of any design; simulation.py tells it which ports form a stream.
#include <algorithm>
#include <cstdarg>
#include <cstring>
#include <map>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>

#include "model.h"
#include "verilated.h"

#define EXPORT extern "C" __attribute__((visibility("default")))

namespace {

constexpr uint64_t kFnvBasis = 0xCBF29CE484222325, kFnvPrime = 0x100000001B3;

thread_local std::string printed;
thread_local bool stopped;

struct Field {
  uint8_t* port;
  size_t bytes;
  size_t bits;
};

struct Stream {
  bool is_source;
  uint8_t* valid;
  uint8_t* ready;
  std::vector<Field> fields;
  size_t beat_bytes = 0;

  std::vector<uint8_t> queue;  // a source's beats still to send, from `head`; a sink's beats received
  size_t head = 0;
  uint64_t moved = 0, last_cycle = 0, idle_data_cycles = 0, cycle_sum = 0;

  uint32_t stall_threshold = 0;
  bool noisy = false;                   // a source's fields carry noise while it is not valid
  std::map<uint64_t, uint64_t> delays;  // beat number -> cycles to hold it back
  bool waiting = false;                 // a beat was offered and not taken in the last cycle
  std::vector<uint8_t> offered;

  bool delayed() {
    if (delays.empty()) return false;
    auto delay = delays.find(moved);
    if (delay == delays.end()) return false;
    if (--delay->second == 0) delays.erase(delay);
    return true;
  }

  void read_beat(std::vector<uint8_t>& into) const {
    for (const Field& field : fields) into.insert(into.end(), field.port, field.port + field.bytes);
  }

  bool shows_offered() const {
    const uint8_t* beat = offered.data();
    for (const Field& field : fields) {
      if (memcmp(field.port, beat, field.bytes)) return false;
      beat += field.bytes;
    }
    return true;
  }

  bool shows_zero() const {
    uint8_t bits = 0;
    for (const Field& field : fields) {
      for (size_t i = 0; i < field.bytes; ++i) bits |= field.port[i];
    }
    return !bits;
  }

  void count_beat(uint64_t cycle) {
    cycle_sum += cycle;
    last_cycle = cycle;
    ++moved;
  }
};

struct Checkpoint {
  std::vector<uint8_t> state;
  std::vector<Stream> streams;
  std::mt19937 random, noise_source;
  uint64_t cycle;
  std::string error;
};

struct Harness {
  VerilatedContext context;
  std::unique_ptr<Model> model;
  uint8_t no_clock = 0;
  uint8_t* clock = &no_clock;
  std::vector<Stream> streams;
  std::mt19937 random, noise_source;  // apart, so that noise does not change the stalls
  std::vector<Field> watched;
  uint64_t history = 0;  // a hash of what the watched ports showed in every cycle
  uint64_t cycle = 0, trace_from = 0, trace_to = 0;
  bool check_idle_data = false;
  std::string error, coverage_path;
  std::vector<Checkpoint> checkpoints;

  size_t state_bytes() const {
    size_t total = 0;
    for (const Variable& variable : model->variables) total += variable.bytes;
    return total;
  }

  void read_state(uint8_t* into) const {
    for (const Variable& variable : model->variables) {
      into = std::copy_n(model->memory + variable.offset, variable.bytes, into);
    }
  }

  void write_state(const uint8_t* from) {
    for (const Variable& variable : model->variables) {
      std::copy_n(from, variable.bytes, model->memory + variable.offset);
      from += variable.bytes;
    }
  }

  bool stalls(const Stream& stream) { return stream.stall_threshold && random() < stream.stall_threshold; }

  // Noise on an idle input catches a design that reads it without valid.
  void scramble(const Field& field) {
    uint32_t noise = 0;
    for (size_t i = 0; i < field.bytes; ++i) {
      noise = i % 4 ? noise >> 8 : noise_source();
      size_t bits = field.bits > 8 * i ? field.bits - 8 * i : 0;
      field.port[i] = noise & (bits >= 8 ? 0xFF : (1u << bits) - 1);
    }
  }

  void drive(Stream& stream) {
    if (!stream.is_source) {
      bool held_back = !stream.delays.empty() && stream.delays.count(stream.moved);
      if (held_back && stream.waiting) held_back = stream.delayed();
      *stream.ready = !held_back && !stalls(stream);
    } else if (!stream.waiting) {
      *stream.valid = stream.head < stream.queue.size() && !stream.delayed() && !stalls(stream);
      if (*stream.valid) {
        const uint8_t* beat = &stream.queue[stream.head];
        for (const Field& field : stream.fields) {
          memcpy(field.port, beat, field.bytes);
          beat += field.bytes;
        }
      } else if (stream.noisy) {
        for (const Field& field : stream.fields) scramble(field);
      }
    }
  }

  void check_sink(Stream& stream, size_t index) {
    if (stream.waiting && (!*stream.valid || !stream.shows_offered())) {
      error = "stream " + std::to_string(index) + " withdrew or changed a beat before it was taken";
    }
    if (check_idle_data && !*stream.valid && !stream.shows_zero()) ++stream.idle_data_cycles;
  }

  void sample(Stream& stream, size_t index) {
    if (!stream.is_source) check_sink(stream, index);
    bool moves = *stream.valid && *stream.ready;
    stream.waiting = *stream.valid && !moves;
    if (moves) stream.count_beat(cycle + 1);
    if (stream.is_source) {
      if (moves) stream.head += std::max<size_t>(stream.beat_bytes, 1);
    } else if (moves) {
      stream.read_beat(stream.queue);
    } else if (stream.waiting) {
      stream.offered.clear();
      stream.read_beat(stream.offered);
    }
  }

  void settle(uint8_t level) {
    *clock = level;
    model->eval();
    if (cycle >= trace_from && cycle < trace_to) model->dump(2 * cycle + level);
  }

  void tick() {
    for (Stream& stream : streams) drive(stream);
    settle(0);
    for (size_t i = 0; i < streams.size(); ++i) sample(streams[i], i);
    for (const Field& field : watched) {
      for (size_t i = 0; i < field.bytes; ++i) history = (history ^ field.port[i]) * kFnvPrime;
    }
    settle(1);
    ++cycle;
  }

  template <typename Action>
  void guarded(Action action) {
    Verilated::threadContextp(&context);
    printed.clear();
    stopped = false;
    try {
      action();
      if (stopped) error = printed;
    } catch (const std::runtime_error& fatal) {
      error = printed + fatal.what();
    }
  }
};

}  // namespace

int harness_printf(const char* format, ...) {
  char line[1024];
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  static const bool echo = getenv("PQGATES_DISPLAY");
  if (echo) fputs(line, stderr);
  if (printed.size() < 4096) printed += line;
  return length;
}

// Verilator's own handlers would end the Python process.
void vl_stop(const char*, int, const char*) { stopped = true; }
void vl_fatal(const char*, int, const char*, const char* message) { throw std::runtime_error(message); }

// Every register and RAM starts with random contents drawn from `seed`, or with zeros if that is 0.
EXPORT Harness* sim_open(int seed, int clock_port, const char* trace, uint64_t trace_from, uint64_t trace_to) {
  auto* harness = new Harness;
  harness->random.seed(seed);
  harness->noise_source.seed(~seed);
  harness->guarded([&] {
    harness->context.randReset(seed ? 2 : 0);
    harness->context.randSeed(seed);
    harness->context.traceEverOn(trace != nullptr);
    harness->model.reset(make_model(&harness->context));
    if (clock_port >= 0) harness->clock = static_cast<uint8_t*>(harness->model->ports[clock_port]);
    if (trace) {
      harness->model->open_trace(trace);
      harness->trace_from = trace_from;
      harness->trace_to = trace_to;
    }
  });
  return harness;
}

EXPORT void sim_close(Harness* harness) {
  harness->guarded([&] {
    if (!harness->coverage_path.empty()) harness->model->write_coverage(harness->coverage_path.c_str());
  });
  delete harness;
}

EXPORT void sim_coverage_to(Harness* harness, const char* path) { harness->coverage_path = path; }
EXPORT uint64_t sim_variable_bytes(Harness* harness, int index) { return harness->model->variables[index].bytes; }
EXPORT void sim_read_state(Harness* harness, uint8_t* into) { harness->read_state(into); }

// Checkpoints form a stack. Each holds the design and the streams around it.
EXPORT void sim_push(Harness* harness) {
  std::vector<uint8_t> state(harness->state_bytes());
  harness->read_state(state.data());
  harness->checkpoints.push_back(
      {std::move(state), harness->streams, harness->random, harness->noise_source, harness->cycle, harness->error});
}

EXPORT void sim_pop(Harness* harness) {
  Checkpoint& saved = harness->checkpoints.back();
  harness->write_state(saved.state.data());
  harness->streams = std::move(saved.streams);
  harness->random = saved.random;
  harness->noise_source = saved.noise_source;
  harness->cycle = saved.cycle;
  harness->error = saved.error;
  harness->checkpoints.pop_back();
}

EXPORT void* sim_port(Harness* harness, int port) { return harness->model->ports[port]; }
EXPORT uint64_t sim_cycle(Harness* harness) { return harness->cycle; }
EXPORT const char* sim_error(Harness* harness) { return harness->error.c_str(); }
EXPORT void sim_assertions(Harness* harness, int on) { harness->context.assertOn(on); }
EXPORT void sim_check_idle_data(Harness* harness, int on) { harness->check_idle_data = on; }
EXPORT void sim_watch(Harness* harness, uint8_t* port, int bytes) {
  harness->watched.push_back({port, size_t(bytes), 0});
  harness->history = kFnvBasis;
}
EXPORT uint64_t sim_end_watch(Harness* harness) {
  harness->watched.clear();
  return harness->history;
}
EXPORT void sim_settle(Harness* harness) {
  harness->guarded([&] { harness->model->eval(); });
}

// Runs until `limit` cycles have passed, some stream has moved as many beats as `targets` gives for
// it, or the one-bit port `flag` equals `level`. Returns 0 for the limit, and 1 for the others.
EXPORT int sim_run(Harness* harness, uint64_t limit, const uint64_t* targets, const uint8_t* flag, int level) {
  bool reached = false;
  harness->guarded([&] {
    for (uint64_t done = 0;; ++done) {
      reached = flag && *flag == level;
      for (size_t i = 0; i < harness->streams.size(); ++i) reached |= harness->streams[i].moved >= targets[i];
      if (reached || done == limit || stopped || !harness->error.empty()) return;
      harness->tick();
    }
  });
  return reached;
}

EXPORT void stream_add(Harness* harness, int is_source, uint8_t* valid, uint8_t* ready) {
  Stream& stream = harness->streams.emplace_back();
  stream.is_source = is_source;
  stream.valid = valid;
  stream.ready = ready;
}

EXPORT void stream_add_field(Harness* harness, uint8_t* port, int bytes, int bits) {
  harness->streams.back().fields.push_back({port, size_t(bytes), size_t(bits)});
  harness->streams.back().beat_bytes += bytes;
}

EXPORT void stream_stall(Harness* harness, int index, uint32_t threshold) {
  harness->streams[index].stall_threshold = threshold;
}

EXPORT void stream_noise(Harness* harness, int index, int on) { harness->streams[index].noisy = on; }

EXPORT void stream_delay(Harness* harness, int index, uint64_t beat, uint64_t cycles) {
  if (cycles) harness->streams[index].delays[beat] = cycles;
}

// A beat without fields is queued as one byte.
EXPORT void stream_send(Harness* harness, int index, const uint8_t* beats, uint64_t bytes) {
  Stream& stream = harness->streams[index];
  stream.queue.erase(stream.queue.begin(), stream.queue.begin() + stream.head);
  stream.head = 0;
  stream.queue.insert(stream.queue.end(), beats, beats + bytes);
}

EXPORT uint64_t stream_queued_bytes(Harness* harness, int index) {
  return harness->streams[index].queue.size() - harness->streams[index].head;
}

EXPORT void stream_receive(Harness* harness, int index, uint8_t* into) {
  Stream& stream = harness->streams[index];
  std::copy(stream.queue.begin(), stream.queue.end(), into);
  stream.queue.clear();
}

// Forgets the beat on offer, and with `drop` a source's whole queue, as an integrator does after a zeroise.
EXPORT void stream_flush(Harness* harness, int index, int drop) {
  Stream& stream = harness->streams[index];
  stream.waiting = false;
  if (drop && stream.is_source) {
    stream.queue.clear();
    stream.head = 0;
  }
}

EXPORT void stream_counters(Harness* harness, int index, uint64_t* into) {
  const Stream& stream = harness->streams[index];
  into[0] = stream.moved;
  into[1] = stream.last_cycle;
  into[2] = stream.idle_data_cycles;
  into[3] = stream.cycle_sum;
}
