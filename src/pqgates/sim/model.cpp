// SPDX-License-Identifier: Apache-2.0
// Binds one Verilated module to the harness. The build writes ports.inc and variables.inc from its headers.
#include "model.h"

#include <iterator>

#include "Vtop.h"
#include "Vtop__Syms.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

namespace {

#define VARIABLE(path) {offsetof(Vtop__Syms, path), sizeof(static_cast<Vtop__Syms*>(nullptr)->path)},
const Variable kVariables[] = {
#include "variables.inc"
};

struct TopModel final : Model {
  explicit TopModel(VerilatedContext* context) : top(context) {
#define PORT(name) ports.push_back(&top.name);
#include "ports.inc"
    memory = reinterpret_cast<unsigned char*>(top.rootp->vlSymsp);
    variables.assign(std::begin(kVariables), std::end(kVariables));
  }
  void eval() override { top.eval(); }

#if VM_TRACE
  void open_trace(const char* path) override {
    top.trace(&waveform, 99);
    waveform.open(path);
  }
  void dump(unsigned long long time) override { waveform.dump(static_cast<uint64_t>(time)); }
#else
  void open_trace(const char*) override {}
  void dump(unsigned long long) override {}
#endif

#if VM_COVERAGE
  void write_coverage(const char* path) override { top.contextp()->coveragep()->write(path); }
#else
  void write_coverage(const char*) override {}
#endif

  Vtop top;
#if VM_TRACE
  VerilatedVcdC waveform;
#endif
};

}  // namespace

Model* make_model(VerilatedContext* context) { return new TopModel(context); }
