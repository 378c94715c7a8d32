// SPDX-License-Identifier: Apache-2.0
// Turns one message, in 64-bit words with byte 0 in bits 7:0, into the padded blocks that pqg_sha2_compress takes.
// It then rests, with closed_o high, until clear_i. That may come while the last block's rounds still run.
// Timing: no latency. With WIDTH = 32, a word is read for two cycles and taken in the second.
// Stalls: out_ready_i reaches in_ready_o, and in_valid_i reaches out_valid_o, combinationally.
// Secrets: it holds only the length.
module pqg_sha2_padder #(
  parameter int WIDTH = 32
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic             prefixed_i,   // read with clear_i: the length also counts one block that a midstate holds
  input  logic [63:0]      in_data_i,    // zero beyond in_bytes_i
  input  logic [3:0]       in_bytes_i,   // 8, or 0 to 8 in the last word
  input  logic             in_last_i,
  input  logic             in_valid_i,
  output logic             in_ready_o,
  output logic [WIDTH-1:0] out_data_o,
  output logic             out_start_o,  // the message's first word
  output logic             out_valid_o,
  input  logic             out_ready_i,
  input  logic [3:0]       index_i,      // the compression unit's index_o
  output logic             closed_o
);
  localparam int BlockBytes = 2 * WIDTH;

  typedef enum logic [2:0] {StMessage, StMarkAlone, StZeros, StLength, StClosed} phase_e;

  phase_e             phase_q, phase_d;
  logic [60:0]        length_q;
  logic [2*WIDTH-1:0] length_field;
  logic [63:0]        padded;
  logic [WIDTH-1:0]   piece;
  logic               moves, ends_word, marks, starts_length;

  assign moves         = out_valid_o && out_ready_i;
  assign ends_word     = WIDTH == 64 || index_i[0];
  assign marks         = in_last_i && !in_bytes_i[3];
  assign starts_length = phase_q == StZeros && index_i == 4'd14;
  assign length_field  = (2 * WIDTH)'({length_q, 3'd0});
  assign closed_o      = phase_q == StClosed;
  assign out_valid_o   = phase_q == StMessage ? in_valid_i : !closed_o;
  assign in_ready_o    = phase_q == StMessage && out_ready_i && ends_word;

  always_comb begin
    if (phase_q == StMessage) padded = in_data_i | (marks ? 64'h80 << {in_bytes_i[2:0], 3'd0} : 64'd0);
    else padded = phase_q == StMarkAlone ? 64'h80 : 64'd0;
    piece = ends_word ? padded[63-:WIDTH] : padded[WIDTH-1:0];
    for (int i = 0; i < WIDTH; i += 8) out_data_o[i+:8] = piece[WIDTH-8-i+:8];
    if (starts_length) out_data_o = length_field[WIDTH+:WIDTH];
    if (phase_q == StLength) out_data_o = length_field[0+:WIDTH];
  end

  always_comb begin
    phase_d = phase_q;
    unique case (phase_q)
      StMessage:   if (ends_word && in_last_i) phase_d = marks ? StZeros : StMarkAlone;
      StMarkAlone: if (ends_word) phase_d = StZeros;
      StZeros:     if (starts_length) phase_d = StLength;
      default:     phase_d = StClosed;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      phase_q     <= StMessage;
      length_q    <= prefixed_i ? 61'(BlockBytes) : '0;
      out_start_o <= 1'b1;
    end else if (moves) begin
      phase_q     <= phase_d;
      out_start_o <= 1'b0;
      if (in_ready_o) length_q <= length_q + {57'd0, in_last_i ? in_bytes_i : 4'd8};
    end
  end
endmodule
