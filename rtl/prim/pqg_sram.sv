// SPDX-License-Identifier: Apache-2.0
// RAM with synchronous reads: block RAM or LUT RAM in an FPGA, a memory compiler's macro in an ASIC.
// pqg_ram describes the parameters and the callers' duties.
// Timing: a read port's data follows re_i by a cycle and holds until the next read.
// Secrets: clear_i zeroes the read registers, not the contents.
module pqg_sram #(
  parameter  int WIDTH  = 8,
  parameter  int DEPTH  = 16,
  /* verilator lint_off UNUSEDPARAM */  // only an attribute reads it
  parameter      STYLE  = "auto",
  /* verilator lint_on UNUSEDPARAM */
  parameter  int SLICES = 1,
  parameter  int READS  = 1,
  localparam int AddrW  = pqg_size_pkg::index_bits(DEPTH)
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
  localparam int SliceW = WIDTH / SLICES;

  // The last two tell Yosys and Quartus that no word is read as it is written.
  (* ram_style = STYLE, no_rw_check, ramstyle = "no_rw_check" *)
  logic [WIDTH-1:0] words[pqg_size_pkg::max(DEPTH, 2)];

  // Not always_ff, of which IEEE 1800 lets only one write a variable. A loop in one block fails in
  // simulators that do not unroll it.
  for (genvar s = 0; s < SLICES; s++) begin : gen_write
    always @(posedge clk_i) begin
      if (we_i[s]) words[waddr_i][s*SliceW+:SliceW] <= wdata_i[s*SliceW+:SliceW];
    end
  end

  for (genvar r = 0; r < READS; r++) begin : gen_read
    logic [WIDTH-1:0] word_q;
    assign rdata_o[r] = word_q;

    always_ff @(posedge clk_i) begin
      if (clear_i) word_q <= '0;
      else if (re_i[r]) word_q <= words[raddr_i[r]];
    end
  end
endmodule
