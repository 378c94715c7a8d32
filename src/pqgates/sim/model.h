// SPDX-License-Identifier: Apache-2.0
// What the harness needs from a Verilated module. Keeping the module's type out of the harness lets
// the harness be compiled once for all designs.
#pragma once

#include <cstddef>
#include <vector>

class VerilatedContext;

// Where one variable of the design lies, counted from Model::memory.
struct Variable {
  size_t offset, bytes;
};

struct Model {
  virtual ~Model() = default;
  virtual void eval() = 0;
  virtual void open_trace(const char* path) = 0;
  virtual void dump(unsigned long long time) = 0;
  virtual void write_coverage(const char* path) = 0;

  std::vector<void*> ports;  // in the order of ports.json
  unsigned char* memory = nullptr;
  std::vector<Variable> variables;  // in the order of variables.json
};

Model* make_model(VerilatedContext* context);
