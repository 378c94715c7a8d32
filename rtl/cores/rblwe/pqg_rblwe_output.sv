// SPDX-License-Identifier: Apache-2.0
// Collects bytes, or single bits, into the 64-bit words of a packet, the first in the lowest bits.
// Timing: an item a cycle, and one cycle more for each word. A packet is a whole number of words.
// Secrets: a word leaves no trace once taken; clear_i wipes in one cycle.
module pqg_rblwe_output (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic [7:0]  in_data_i,
  input  logic        in_secret_i,  // a secret item is one bit, in bit 7; a public one is a byte
  input  logic        in_valid_i,
  output logic        in_ready_o,
  output logic [63:0] out_data_o,
  output logic        out_secret_o,
  output logic        out_valid_o,
  input  logic        out_ready_i
);
  logic [6:0] bits_q;
  logic [2:0] bit_count_q, byte_count_q;

  assign in_ready_o = !out_valid_o;

  always_ff @(posedge clk_i) begin
    if (clear_i || (out_valid_o && out_ready_i)) begin
      {bits_q, bit_count_q, byte_count_q, out_data_o, out_secret_o, out_valid_o} <= '0;
    end else if (in_valid_i && in_ready_o) begin
      out_secret_o <= in_secret_i;
      if (in_secret_i) begin
        bits_q      <= {in_data_i[7], bits_q[6:1]};
        bit_count_q <= bit_count_q + 3'd1;
      end
      if (!in_secret_i || bit_count_q == '1) begin
        out_data_o   <= {in_data_i[7], in_secret_i ? bits_q : in_data_i[6:0], out_data_o[63:8]};
        byte_count_q <= byte_count_q + 3'd1;
        out_valid_o  <= byte_count_q == '1;
      end
    end
  end
endmodule
