// SPDX-License-Identifier: Apache-2.0
// An APB4 completer for pqg_bus_registers. An APB3 requester ties pstrb high. A refused access gets pslverr.
// Timing: no wait states. The access is made in the setup cycle, so its answer is there in the next.
module pqg_apb_adapter (
  input  logic        s_apb_psel,
  input  logic        s_apb_penable,
  input  logic        s_apb_pwrite,
  input  logic [11:0] s_apb_paddr,
  input  logic [31:0] s_apb_pwdata,
  input  logic [3:0]  s_apb_pstrb,
  output logic [31:0] s_apb_prdata,
  output logic        s_apb_pready,
  output logic        s_apb_pslverr,

  output pqg_bus_pkg::request_t  request_o,
  input  pqg_bus_pkg::response_t response_i
);
  logic setup, access;

  assign setup         = s_apb_psel && !s_apb_penable;
  assign access        = s_apb_psel && s_apb_penable;
  assign s_apb_prdata  = response_i.read_word;
  assign s_apb_pready  = 1'b1;
  assign s_apb_pslverr = access && (s_apb_pwrite ? response_i.write_refused : response_i.read_refused);

  assign request_o = '{
    write:        setup && s_apb_pwrite,
    write_offset: s_apb_paddr,
    write_word:   s_apb_pwdata,
    strobes:      s_apb_pstrb,
    read:         setup && !s_apb_pwrite,
    read_offset:  s_apb_paddr,
    read_ends:    !setup
  };
endmodule
