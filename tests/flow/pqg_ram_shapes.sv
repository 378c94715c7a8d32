// SPDX-License-Identifier: Apache-2.0
// Memories that map to block RAMs of each width, with byte enables, an output reset, initial contents and two ports.
module pqg_ram_shapes (
  input  logic        clk_i,
  input  logic        read_i,
  input  logic        reset_i,
  input  logic [7:0]  write_i,
  input  logic [14:0] waddr_i,
  input  logic [14:0] raddr_i,
  input  logic [71:0] data_i,
  output logic        bit_o,
  output logic [3:0]  nibble_o,
  output logic [8:0]  own_o,
  output logic [8:0]  other_o,
  output logic [17:0] rom_o,
  output logic [35:0] word_o,
  output logic [71:0] wide_o
);
  (* ram_style = "block", no_rw_check *) logic        bits[32768];
  (* ram_style = "block", no_rw_check *) logic [3:0]  nibbles[4096];
  (* ram_style = "block", no_rw_check *) logic [8:0]  shared[2048];
  (* rom_style = "block" *)              logic [17:0] rom[512];
  (* ram_style = "block", no_rw_check *) logic [35:0] words[512];
  (* ram_style = "block", no_rw_check *) logic [71:0] wide[512];

  initial for (int i = 0; i < 512; i++) rom[i] = 18'(i * 40503 + 77);

  always_ff @(posedge clk_i) begin
    if (write_i[0]) bits[waddr_i] <= data_i[0];
    if (write_i[1]) nibbles[waddr_i[11:0]] <= data_i[3:0];
    if (write_i[2]) shared[waddr_i[10:0]] <= data_i[8:0];
    else own_o <= shared[waddr_i[10:0]];
    for (int i = 0; i < 4; i++) if (write_i[i]) words[waddr_i[8:0]][9*i+:9] <= data_i[9*i+:9];
    for (int i = 0; i < 8; i++) if (write_i[i]) wide[waddr_i[8:0]][9*i+:9] <= data_i[9*i+:9];
    if (read_i) begin
      bit_o    <= bits[raddr_i];
      nibble_o <= nibbles[raddr_i[11:0]];
      other_o  <= shared[raddr_i[10:0]];
      rom_o    <= reset_i ? 18'h2B3C5 : rom[raddr_i[8:0]];
      word_o   <= reset_i ? '0 : words[raddr_i[8:0]];
      wide_o   <= reset_i ? 72'h81_2345_6789_ABCD_EF17 : wide[raddr_i[8:0]];
    end
  end
endmodule
