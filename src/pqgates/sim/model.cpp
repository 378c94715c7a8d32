// Binds one Verilated module to the harness. The build writes ports.inc from the module's header.
#include "model.h"

#include "Vtop.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

namespace {

struct TopModel final : Model {
  explicit TopModel(VerilatedContext* context) : top(context) {
#define PORT(name) ports.push_back(&top.name);
#include "ports.inc"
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

  Vtop top;
#if VM_TRACE
  VerilatedVcdC waveform;
#endif
};

}  // namespace

Model* make_model(VerilatedContext* context) { return new TopModel(context); }
