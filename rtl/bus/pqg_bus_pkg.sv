// SPDX-License-Identifier: Apache-2.0
// What passes between a bus adapter and pqg_bus_registers. An access lasts one cycle and is never stalled.
package pqg_bus_pkg;
  typedef struct packed {
    logic        write;
    logic [11:0] write_offset;
    logic [31:0] write_word;
    logic [3:0]  strobes;
    logic        read;
    logic [11:0] read_offset;
    logic        read_ends;  // the bus has taken read_word, which may now be forgotten
  } request_t;

  // From registers: each member follows its access by a cycle, and holds until the next of its kind.
  typedef struct packed {
    logic        write_refused;
    logic        read_refused;
    logic [31:0] read_word;  // zero after read_ends
  } response_t;
endpackage
