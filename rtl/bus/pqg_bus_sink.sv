// SPDX-License-Identifier: Apache-2.0
// Holds one of a core's output streams for register reads: beats are cut into a FIFO of 32-bit words.
// It takes one packet between two clears, so only the final word can be partial and a byte count says it all.
// Timing: a beat every two cycles.
// Stalls: ready_o depends on keep_i, but not on read_i. The caller reads only while bytes_o is not zero.
// Secrets: clear_i wipes the FIFO as in pqg_fifo.
module pqg_bus_sink #(
  parameter  int DEPTH = 16,
  localparam int AddrW = $clog2(DEPTH)
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic [AddrW-1:0] wipe_addr_i,
  input  logic [63:0]      data_i,
  input  logic [7:0]       keep_i,
  input  logic             valid_i,
  output logic             ready_o,
  input  logic             read_i,
  output logic [31:0]      word_o,
  output logic [AddrW+2:0] bytes_o
);
  logic           upper_q, has_room, has_word;
  logic [1:0]     padding_q;  // bytes that the newest word lacks
  logic [3:0]     keep;
  logic [AddrW:0] level;

  assign keep    = upper_q ? keep_i[7:4] : keep_i[3:0];
  assign ready_o = has_room && (upper_q || !keep_i[4]);
  assign bytes_o = has_word ? {level, 2'd0} - (AddrW + 3)'(padding_q) : '0;

  pqg_fifo #(.WIDTH(32), .DEPTH(DEPTH)) u_fifo (
    .clk_i, .clear_i, .wipe_addr_i, .in_data_i(upper_q ? data_i[63:32] : data_i[31:0]),
    .in_valid_i(valid_i && keep[0]), .in_ready_o(has_room),
    .out_data_o(word_o), .out_valid_o(has_word), .out_ready_i(read_i), .level_o(level)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      upper_q   <= 1'b0;
      padding_q <= '0;
    end else if (valid_i && has_room) begin
      upper_q   <= !ready_o;
      padding_q <= keep[3] ? 2'd0 : keep[2] ? 2'd1 : keep[1] ? 2'd2 : 2'd3;
    end
  end
endmodule
