// What the harness needs from a Verilated module. Keeping the module's type out of the harness lets
// the harness be compiled once for all designs.
#pragma once

#include <vector>

class VerilatedContext;

struct Model {
  virtual ~Model() = default;
  virtual void eval() = 0;
  virtual void open_trace(const char* path) = 0;
  virtual void dump(unsigned long long time) = 0;

  std::vector<void*> ports;  // in the order of ports.json
};

Model* make_model(VerilatedContext* context);
