// SPDX-License-Identifier: Apache-2.0
// pqg_ram for secrets: while clear_i is high it writes zero at wipe_addr_i and ignores the write port.
// The wipe has to last DEPTH cycles. It costs a gate for each bit of the word, so a very wide RAM whose
// write data is zero during a wipe anyway does better with pqg_ram itself.
module pqg_wiped_ram #(
  parameter  int WIDTH       = 8,
  parameter  int DEPTH       = 16,
  parameter      STYLE       = "auto",
  parameter  int LATENCY     = 1,
  parameter  int SLICES      = 1,
  parameter  int READS       = 1,
  parameter  bit SHARED_PORT = 1'b0,
  localparam int AddrW       = pqg_size_pkg::index_bits(DEPTH)
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  input  logic [AddrW-1:0]            wipe_addr_i,  // the low bits of pqg_shell's counter
  input  logic [SLICES-1:0]           we_i,
  input  logic [AddrW-1:0]            waddr_i,
  input  logic [WIDTH-1:0]            wdata_i,
  input  logic [READS-1:0]            re_i,
  input  logic [READS-1:0][AddrW-1:0] raddr_i,
  output logic [READS-1:0][WIDTH-1:0] rdata_o
);
  pqg_ram #(
    .WIDTH(WIDTH), .DEPTH(DEPTH), .STYLE(STYLE), .LATENCY(LATENCY), .SLICES(SLICES), .READS(READS),
    .SHARED_PORT(SHARED_PORT)
  ) u_ram (
    .clk_i, .clear_i, .re_i, .raddr_i, .rdata_o,
    .we_i   (clear_i ? {SLICES{32'(wipe_addr_i) < DEPTH}} : we_i),
    .waddr_i(clear_i ? wipe_addr_i : waddr_i),
    .wdata_i(clear_i ? '0 : wdata_i)
  );
endmodule
