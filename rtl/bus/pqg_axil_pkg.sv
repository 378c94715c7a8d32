// SPDX-License-Identifier: Apache-2.0
// The register map of pqg_bus_registers, which is the same on every bus.
// Written by `python -m pqgates.flow.export.register_files`; change pqg_registers.rdl instead.
package pqg_axil_pkg;
  localparam logic [31:0] Magic = 32'h50514754;
  localparam logic [15:0] Major = 16'd1;
  localparam logic [15:0] Minor = 16'd2;

  typedef enum logic [11:0] {
    RegId         = 12'h000,
    RegVersion    = 12'h004,
    RegDesign     = 12'h008,
    RegConfig     = 12'h00C,
    RegCommand    = 12'h010,
    RegStatus     = 12'h014,
    RegIrqEnable  = 12'h018,
    RegIrqPending = 12'h01C,
    RegCycles     = 12'h020,
    RegZeroize    = 12'h024,
    RegStarted    = 12'h028,
    RegPdiData    = 12'h040,
    RegPdiEnd     = 12'h044,
    RegPdiRoom    = 12'h048,
    RegSdiData    = 12'h050,
    RegSdiEnd     = 12'h054,
    RegSdiRoom    = 12'h058,
    RegRdiData    = 12'h060,
    RegRdiEnd     = 12'h064,
    RegRdiRoom    = 12'h068,
    RegRdiRequest = 12'h06C,
    RegPdoData    = 12'h070,
    RegPdoLevel   = 12'h074,
    RegSdoData    = 12'h080,
    RegSdoLevel   = 12'h084
  } offset_e;

  typedef struct packed {
    logic [15:0] major;
    logic [15:0] minor;
  } version_t;

  typedef struct packed {
    logic [15:0] fifo_words;
    logic [8:0]  zero_7;
    logic        masked;
    logic        draws_pk_seed;
    logic        signs_twice;
    logic        prefixed;
    logic        random_streams;
    logic        secret_streams;
    logic        public_streams;
  } config_t;

  typedef struct packed {
    logic [7:0]  code;
  } command_t;

  typedef struct packed {
    logic        fault;
    logic        result;
    logic        random;
    logic        ready;
    logic        busy;
    logic [7:0]  code;
  } status_t;

  typedef struct packed {
    logic        rdi_room;
    logic        sdi_room;
    logic        pdi_room;
    logic        result;
    logic        random;
    logic        done;
  } irq_enable_t;

  typedef struct packed {
    logic [7:0]  zeroizes;
    logic [7:0]  commands;
    logic [7:0]  code;
  } started_t;

  typedef struct packed {
    logic [1:0]  count;
    logic [23:0] tail;
  } pdi_end_t;
endpackage
