// SPDX-License-Identifier: Apache-2.0
// A small RAM with a combinational read, for data that comes from registers which are zero during a wipe.
// Secrets: while wipe_i.on, it writes that zero at the low bits of wipe_i.address, at no cost for each bit.
module pqg_mlkem_scratch #(
  parameter  int WIDTH  = 12,
  parameter  int DEPTH  = 32,
  parameter  int SLICES = 1,
  localparam int AddrW  = $clog2(DEPTH)
) (
  input  logic                 clk_i,
  input  pqg_mlkem_pkg::wipe_t wipe_i,
  input  logic [SLICES-1:0]    we_i,
  input  logic [AddrW-1:0]     waddr_i,
  input  logic [WIDTH-1:0]     wdata_i,
  input  logic [AddrW-1:0]     raddr_i,
  output logic [WIDTH-1:0]     rdata_o
);
  logic [AddrW-1:0] wipe_address;

  assign wipe_address = AddrW'(wipe_i.address);

  pqg_ram #(.WIDTH(WIDTH), .DEPTH(DEPTH), .STYLE("distributed"), .LATENCY(0), .SLICES(SLICES)) u_ram (
    .clk_i, .clear_i(1'b0), .wdata_i, .re_i(1'b0), .raddr_i, .rdata_o,
    .we_i   (wipe_i.on ? {SLICES{32'(wipe_address) < DEPTH}} : we_i),
    .waddr_i(wipe_i.on ? wipe_address : waddr_i)
  );
endmodule
