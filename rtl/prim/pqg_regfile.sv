// SPDX-License-Identifier: Apache-2.0
// Register file with combinational reads: LUT RAM in an FPGA, flip-flops or latches in an ASIC.
// pqg_ram describes the parameters and the callers' duties.
// Timing: a read shows the old word during a write.
module pqg_regfile #(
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
  input  logic [SLICES-1:0]           we_i,
  input  logic [AddrW-1:0]            waddr_i,
  input  logic [WIDTH-1:0]            wdata_i,
  input  logic [READS-1:0][AddrW-1:0] raddr_i,
  output logic [READS-1:0][WIDTH-1:0] rdata_o
);
  localparam int SliceW = WIDTH / SLICES;

  // The last two tell Yosys and Quartus that no word is read as it is written.
  (* ram_style = STYLE, no_rw_check, ramstyle = "no_rw_check" *)
  logic [WIDTH-1:0] words[pqg_size_pkg::max(DEPTH, 2)];

  for (genvar s = 0; s < SLICES; s++) begin : gen_write
    always @(posedge clk_i) begin  // not always_ff, as in pqg_sram
      if (we_i[s]) words[waddr_i][s*SliceW+:SliceW] <= wdata_i[s*SliceW+:SliceW];
    end
  end

  for (genvar r = 0; r < READS; r++) begin : gen_read
    assign rdata_o[r] = words[raddr_i[r]];
  end
endmodule
