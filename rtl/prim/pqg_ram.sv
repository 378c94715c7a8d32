// SPDX-License-Identifier: Apache-2.0
// Every RAM of the library: a pqg_sram with LATENCY 1, a pqg_regfile with LATENCY 0. To use a memory
// compiler's macros, replace pqg_sram, or this module.
// One write port, with an enable for each of SLICES equal parts of the word, and READS read ports.
// Timing: with LATENCY 1 a read port's data follows re_i by a cycle and holds until the next read.
//         With LATENCY 0 it is combinational and shows the old word during a write (LUT RAM only).
// Callers raise re_i only for reads whose result they use, and never read a word, with LATENCY 1,
// in the cycle that writes it. Nothing may depend on the initial contents.
// Secrets: clear_i zeroes the read registers. The contents are the caller's to wipe; see pqg_wiped_ram.
module pqg_ram #(
  parameter  int WIDTH       = 8,
  parameter  int DEPTH       = 16,
  parameter      STYLE       = "auto",  // "auto", "block" or "distributed"
  parameter  int LATENCY     = 1,
  parameter  int SLICES      = 1,
  parameter  int READS       = 1,
  // Read port 0 and the write port never work in the same cycle and share one address, so that a
  // dual-port block RAM can serve two reads.
  parameter  bit SHARED_PORT = 1'b0,
  localparam int AddrW       = pqg_size_pkg::index_bits(DEPTH)
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  input  logic [SLICES-1:0]           we_i,
  input  logic [AddrW-1:0]            waddr_i,
  input  logic [WIDTH-1:0]            wdata_i,
  input  logic [READS-1:0]            re_i,
  input  logic [READS-1:0][AddrW-1:0] raddr_i,
  output logic [READS-1:0][WIDTH-1:0] rdata_o
);
  if (WIDTH % SLICES != 0 || LATENCY < 0 || LATENCY > 1) begin : gen_bad_parameters
    $error("pqg_ram: SLICES must divide WIDTH, and LATENCY must be 0 or 1");
  end

  logic [AddrW-1:0]            write_addr;
  logic [READS-1:0][AddrW-1:0] read_addr;

  assign write_addr = SHARED_PORT && we_i == '0 ? raddr_i[0] : waddr_i;

  for (genvar r = 0; r < READS; r++) begin : gen_read
    assign read_addr[r] = SHARED_PORT && r == 0 ? write_addr : raddr_i[r];
  end

  if (LATENCY == 0) begin : gen_regfile
    logic unused_controls;
    assign unused_controls = ^{clear_i, re_i};

    pqg_regfile #(.WIDTH(WIDTH), .DEPTH(DEPTH), .STYLE(STYLE), .SLICES(SLICES), .READS(READS)) u_regfile (
      .clk_i, .we_i, .waddr_i(write_addr), .wdata_i, .raddr_i(read_addr), .rdata_o
    );
  end else begin : gen_sram
    pqg_sram #(.WIDTH(WIDTH), .DEPTH(DEPTH), .STYLE(STYLE), .SLICES(SLICES), .READS(READS)) u_sram (
      .clk_i, .clear_i, .we_i, .waddr_i(write_addr), .wdata_i, .re_i, .raddr_i(read_addr), .rdata_o
    );
  end

`ifndef SYNTHESIS
  // Until a reset the addresses may be anything. So reads are checked from the first write, and writes from the first
  // clear_i. With LATENCY 0, which has no use for clear_i, writes are always checked.
  bit was_cleared, was_written;

  initial {was_cleared, was_written} = {LATENCY == 0, 1'b0};

  always @(posedge clk_i) begin
    if (clear_i) was_cleared <= 1'b1;
    if (we_i != '0) begin
      write_in_range : assert (!was_cleared || 32'(waddr_i) < DEPTH);
      was_written <= 1'b1;
    end
    for (int r = 0; r < READS; r++) begin
      if (re_i[r] && !clear_i) begin
        assert (!was_written || 32'(raddr_i[r]) < DEPTH) else $error("read out of range");
        assert (LATENCY == 0 || we_i == '0 || raddr_i[r] != waddr_i) else $error("read collides with a write");
        assert (!SHARED_PORT || r != 0 || we_i == '0) else $error("shared port reads and writes at once");
      end
    end
  end
`endif
endmodule
