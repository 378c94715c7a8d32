// SPDX-License-Identifier: Apache-2.0
// Reads bytes from memory, eight a cycle, and sends them as one AXI4-Stream packet. With `copy` it also writes each
// beat to the start of RAM in the cycle in which the stream takes it. So the copy is exactly what was sent, whatever
// the source does meanwhile. The source is aligned to 8 bytes, and answers an address in the next cycle.
module secure_boot_dma (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        start_i,
  input  logic [31:3] source_i,
  input  logic [23:0] bytes_i,
  input  logic        copy_i,
  output logic        busy_o,

  output logic [31:3] read_addr_o,
  input  logic [63:0] read_data_i,
  output logic [23:3] write_addr_o,
  output logic [7:0]  write_strobes_o,  // of data_o

  output logic [63:0] data_o,
  output logic [7:0]  keep_o,
  output logic        last_o,
  output logic        valid_o,
  input  logic        ready_i
);
  logic [31:3] addr_q;
  logic [23:0] left_q;
  logic        copy_q, taken;

  assign taken           = valid_o && ready_i;
  assign read_addr_o     = taken ? addr_q + 1'b1 : addr_q;
  assign data_o          = read_data_i;
  assign last_o          = left_q <= 24'd8;
  assign keep_o          = last_o ? ~(8'hFF << left_q[3:0]) : 8'hFF;
  assign write_strobes_o = taken && copy_q ? keep_o : '0;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || (taken && last_o)) begin
      busy_o  <= 1'b0;
      valid_o <= 1'b0;
    end else begin
      busy_o  <= busy_o || start_i;
      valid_o <= busy_o;
    end

    if (!busy_o) begin
      addr_q       <= source_i;
      left_q       <= bytes_i;
      copy_q       <= copy_i;
      write_addr_o <= '0;
    end else if (taken) begin
      addr_q       <= read_addr_o;
      left_q       <= left_q - 24'd8;
      write_addr_o <= write_addr_o + 1'b1;
    end
  end
endmodule
