// SPDX-License-Identifier: Apache-2.0
// pqg_wiped_ram with the address types of the LESS core, whatever its depth.
module pqg_less_table #(
  parameter int WIDTH   = 8,
  parameter int DEPTH   = 16,
  parameter int LATENCY = 0,
  parameter     STYLE   = "auto",
  parameter int SLICES  = 1,
  parameter int READS   = 1,
  parameter int ADDR_W  = $bits(pqg_less_pkg::index_t)
) (
  input  logic                         clk_i,
  input  logic                         clear_i,
  input  pqg_less_pkg::address_t       wipe_addr_i,
  input  logic [SLICES-1:0]            we_i,
  input  logic [ADDR_W-1:0]            waddr_i,
  input  logic [WIDTH-1:0]             wdata_i,
  input  logic [READS-1:0]             re_i,
  input  logic [READS-1:0][ADDR_W-1:0] raddr_i,
  output logic [READS-1:0][WIDTH-1:0]  rdata_o
);
  localparam int AddrW = pqg_size_pkg::index_bits(DEPTH);

  logic [READS-1:0][AddrW-1:0] raddr;
  logic                        unused_upper_bits;

  assign unused_upper_bits = ^{wipe_addr_i, waddr_i, raddr_i};
  for (genvar r = 0; r < READS; r++) begin : gen_read
    assign raddr[r] = AddrW'(raddr_i[r]);
  end

  pqg_wiped_ram #(
    .WIDTH(WIDTH), .DEPTH(DEPTH), .STYLE(STYLE), .LATENCY(LATENCY), .SLICES(SLICES), .READS(READS)
  ) u_ram (
    .clk_i, .clear_i, .wipe_addr_i(AddrW'(wipe_addr_i)), .we_i, .waddr_i(AddrW'(waddr_i)), .wdata_i, .re_i,
    .raddr_i(raddr), .rdata_o
  );
endmodule
