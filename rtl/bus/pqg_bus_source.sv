// SPDX-License-Identifier: Apache-2.0
// Turns register writes into one of a core's input streams: a FIFO of 32-bit words, joined into beats.
// A word with end_i closes the packet and carries its last 0 to 3 bytes. A full beat waits for the word
// after it, which tells whether it is the last, so software need not know a length in advance.
// Timing: a beat every four cycles at best, which matches two writes on any of the buses.
// Stalls: the stream's outputs come from registers alone. The caller writes only while room_o is not zero.
// Secrets: a beat leaves no trace outside the FIFO; clear_i wipes that as in pqg_fifo.
module pqg_bus_source #(
  parameter  int DEPTH = 16,
  localparam int AddrW = $clog2(DEPTH)
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic [AddrW-1:0] wipe_addr_i,
  input  logic             write_i,
  input  logic             end_i,
  input  logic [31:0]      word_i,
  output logic [AddrW:0]   room_o,
  output logic [63:0]      data_o,
  output logic [7:0]       keep_o,
  output logic             last_o,
  output logic             valid_o,
  input  logic             ready_i
);
  logic [AddrW:0]         level;
  logic [31:0]            head;
  logic                   head_ends, head_valid, pop, full, unused_ready;
  pqg_axil_pkg::pdi_end_t ending;
  logic [3:0]             head_keep;

  pqg_fifo #(.WIDTH(33), .DEPTH(DEPTH)) u_fifo (
    .clk_i, .clear_i, .wipe_addr_i, .in_data_i({end_i, word_i}), .in_valid_i(write_i), .in_ready_o(unused_ready),
    .out_data_o({head_ends, head}), .out_valid_o(head_valid), .out_ready_i(pop), .level_o(level)
  );

  assign room_o    = (AddrW + 1)'(DEPTH) - level;
  assign ending    = head[$bits(ending)-1:0];
  assign head_keep = head_ends ? ~(4'hF << ending.count) : 4'hF;
  assign full      = keep_o[7];
  assign pop       = head_valid && !valid_o && (!full || head_keep == '0);

  logic unused_tail;
  assign unused_tail = ^ending.tail;  // it is in place already; bytes outside `keep` mean nothing

  always_ff @(posedge clk_i) begin
    if (clear_i || (valid_o && ready_i)) begin
      data_o  <= '0;
      keep_o  <= '0;
      last_o  <= 1'b0;
      valid_o <= 1'b0;
    end else if (head_valid && !valid_o) begin
      if (!keep_o[3]) {keep_o[3:0], data_o[31:0]} <= {head_keep, head};
      else if (!full) {keep_o[7:4], data_o[63:32]} <= {head_keep, head};
      last_o  <= pop && head_ends;
      valid_o <= full || head_ends;
    end
  end
endmodule
