// SPDX-License-Identifier: Apache-2.0
// A Wishbone B4 slave for pqg_bus_registers, in classic or pipelined mode; a classic master leaves stall open.
// The address counts bytes. A refused access gets err. Reads ignore sel, which some CPUs drive only for writes.
// Timing: one access every two cycles, answered in the second. ack and err fall with stb, as classic mode requires.
// Stalls: a pipelined master is stalled in the first cycle, so that it too holds stb until the answer.
module pqg_wishbone_adapter (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        s_wb_cyc,
  input  logic        s_wb_stb,
  input  logic        s_wb_we,
  input  logic [11:0] s_wb_adr,
  input  logic [31:0] s_wb_dat_w,
  input  logic [3:0]  s_wb_sel,
  output logic [31:0] s_wb_dat_r,
  output logic        s_wb_ack,
  output logic        s_wb_err,
  output logic        s_wb_stall,

  output pqg_bus_pkg::request_t  request_o,
  input  pqg_bus_pkg::response_t response_i
);
  logic asked, answering_q, answers, wrote_q, refused;

  assign asked      = s_wb_cyc && s_wb_stb && !answering_q;
  assign answers    = s_wb_cyc && s_wb_stb && answering_q;
  assign refused    = wrote_q ? response_i.write_refused : response_i.read_refused;
  assign s_wb_dat_r = response_i.read_word;
  assign s_wb_ack   = answers && !refused;
  assign s_wb_err   = answers && refused;
  assign s_wb_stall = asked;

  assign request_o = '{
    write:        asked && s_wb_we,
    write_offset: s_wb_adr,
    write_word:   s_wb_dat_w,
    strobes:      s_wb_sel,
    read:         asked && !s_wb_we,
    read_offset:  s_wb_adr,
    read_ends:    answering_q
  };

  always_ff @(posedge clk_i) begin
    answering_q <= rst_ni && asked;
    wrote_q     <= s_wb_we;
  end
endmodule
