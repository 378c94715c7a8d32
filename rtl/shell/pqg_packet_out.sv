// SPDX-License-Identifier: Apache-2.0
// Frames a core's 64-bit words as one AXI4-Stream packet of a known length.
// Timing: combinational, apart from the count of beats.
// Secrets: bytes outside `keep` are zero, and so is everything while the beat is not valid.
module pqg_packet_out #(
  parameter int BEAT_W = 8  // bits that count the beats of the longest packet
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  pqg_pkg::length_t length_i,
  input  logic [63:0]      word_i,
  input  logic             valid_i,
  input  logic             ready_i,
  output logic [63:0]      data_o,
  output logic [7:0]       keep_o,
  output logic             last_o
);
  logic [BEAT_W-1:0] index_q;

  assign last_o = valid_i && 24'(index_q) == length_i.final_beat;
  assign keep_o = last_o ? length_i.final_keep : {8{valid_i}};

  for (genvar i = 0; i < 8; i++) begin : gen_byte
    assign data_o[8*i+:8] = keep_o[i] ? word_i[8*i+:8] : 8'd0;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || (last_o && ready_i)) index_q <= '0;
    else if (valid_i && ready_i) index_q <= index_q + 1'b1;
  end
endmodule
