// SPDX-License-Identifier: Apache-2.0
// The behaviour that Xilinx's RAMB18E1 and RAMB36E1 and Lattice's DP16KD share, which Yosys's libraries leave out.
// Words are whole bytes of 9 bits, the parity bit on top, or else 1, 2 or 4 of the low 8 bits of a byte.
// An address counts those low bits, and its part below the port's width is ignored. Index 0 is port A.
// A bit that one port reads while the other writes it comes out inverted, since the devices leave it undefined.
module block_ram #(
  parameter logic [36863:0]    CONTENTS    = 36864'h0,
  parameter logic [1:0][31:0]  READ_WIDTH  = '0,
  parameter logic [1:0][31:0]  WRITE_WIDTH = '0,
  parameter logic [1:0]        HOLDS       = '0,  // a write leaves the port's output as it is
  parameter logic [1:0]        SHOWS_NEW   = '0,  // a write shows its data, not the old word
  parameter logic [1:0]        SHARES_OLD  = '0,  // the other port reads the old word during this one's write
  parameter logic [1:0][71:0]  FIRST       = '0,  // the outputs at power-up
  parameter logic [1:0][71:0]  RESET_TO    = '0,
  parameter bit                FREE_RESET  = 1'b0  // reset needs no enable, and blocks a write
) (
  input  logic             clk_i,
  input  logic [1:0]       enable_i,
  input  logic [1:0]       reset_i,
  input  logic [1:0][14:0] address_i,
  input  logic [1:0][7:0]  write_i,
  input  logic [1:0][71:0] data_i,
  output logic [1:0][71:0] data_o
);
  logic cells[36864];

  function automatic int start(logic [14:0] address, int width);
    int aligned = int'(address) & ~((width < 9 ? width : width / 9 * 8) - 1);
    return aligned / 8 * 9 + aligned % 8;
  endfunction

  function automatic logic writes(int port, int place);
    int offset = place - start(address_i[port], WRITE_WIDTH[port]);
    return enable_i[port] && !(FREE_RESET && reset_i[port]) && offset >= 0 && offset < int'(WRITE_WIDTH[port])
           && write_i[port][offset/9];
  endfunction

  initial begin
    automatic logic [36863:0] contents = CONTENTS;
    for (int i = 0; i < 36864; i++) cells[i] = contents[i];
    data_o = FIRST;
  end

  /* verilator lint_off BLKSEQ */  // nothing outside this block reads the cells
  always @(posedge clk_i) begin
    automatic logic [1:0][71:0] read = data_o;
    for (int port = 0; port < 2; port++) begin
      if (reset_i[port] && (FREE_RESET || enable_i[port])) begin
        read[port] = RESET_TO[port];
      end else if (enable_i[port] && !(HOLDS[port] && WRITE_WIDTH[port] != 0 && write_i[port] != '0)) begin
        for (int i = 0; i < int'(READ_WIDTH[port]); i++) begin
          automatic int place = start(address_i[port], READ_WIDTH[port]) + i;
          read[port][i] = cells[place] ^ (writes(1 - port, place) && !SHARES_OLD[1-port]);
          if (SHOWS_NEW[port] && writes(port, place)) begin
            read[port][i] = data_i[port][place-start(address_i[port], WRITE_WIDTH[port])];
          end
        end
      end
    end
    data_o <= read;
    for (int port = 0; port < 2; port++) begin
      for (int i = 0; i < int'(WRITE_WIDTH[port]); i++) begin
        automatic int place = start(address_i[port], WRITE_WIDTH[port]) + i;
        if (writes(port, place)) cells[place] = data_i[port][i];
      end
    end
  end
  /* verilator lint_on BLKSEQ */
endmodule
