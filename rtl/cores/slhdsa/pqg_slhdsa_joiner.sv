// SPDX-License-Identifier: Apache-2.0
// Joins two packets of any lengths, the prefix and the message, into whole words. The last word holds what is left
// over, which may be nothing, and then SHAKE's first byte of padding.
// Timing: a beat a cycle, latency 1.
// Stalls: out_ready_i reaches in_ready_o combinationally. The output is zero while open_i is low.
module pqg_slhdsa_joiner (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic        open_i,  // high until the last word is taken
  input  logic [63:0] in_data_i,
  input  logic [3:0]  in_bytes_i,
  input  logic        in_last_i,
  input  logic        in_valid_i,
  output logic        in_ready_o,
  output logic [63:0] out_data_o,
  output logic        out_last_o,
  output logic        out_valid_o,
  input  logic        out_ready_i
);
  typedef enum logic [1:0] {StPrefix, StMessage, StPad, StEnd} state_e;

  state_e          state_q;
  logic [2:0]      fill_q;      // bytes so far, modulo 8
  logic [7:0][7:0] turned_q;    // a beat, rotated so that each byte has its place in a word
  logic [6:0][7:0] held_q;      // the bytes that wait for their word to fill
  logic [6:0]      from_held_q;
  logic            present_q;
  logic [3:0]      total;
  logic [63:0]     half_turned, turned, padding;
  logic            moves, takes, pads;

  assign moves      = open_i && out_ready_i;
  assign in_ready_o = moves && (state_q == StPrefix || state_q == StMessage);
  assign takes      = in_valid_i && in_ready_o;
  assign pads       = moves && state_q == StPad;
  assign out_last_o = state_q == StEnd;
  assign total      = 4'(fill_q) + in_bytes_i;

  assign turned  = fill_q[2] ? {half_turned[31:0], half_turned[63:32]} : half_turned;
  assign padding = 64'h1F << {fill_q, 3'd0};

  always_comb begin
    unique case (fill_q[1:0])
      2'd0: half_turned = in_data_i;
      2'd1: half_turned = {in_data_i[55:0], in_data_i[63:56]};
      2'd2: half_turned = {in_data_i[47:0], in_data_i[63:48]};
      2'd3: half_turned = {in_data_i[39:0], in_data_i[63:40]};
    endcase
  end

  for (genvar i = 0; i < 7; i++) begin : gen_byte
    assign out_data_o[8*i+:8] = from_held_q[i] ? held_q[i] : turned_q[i];

    // When a word leaves, the bytes that were rotated past its end start the next one.
    always_ff @(posedge clk_i) begin
      if (clear_i) held_q[i] <= '0;
      else if (moves && present_q && (out_valid_o || !from_held_q[i])) held_q[i] <= turned_q[i];
    end
  end
  assign out_data_o[63:56] = turned_q[7];

  always_ff @(posedge clk_i) begin
    if (clear_i || (moves && out_last_o)) begin
      state_q     <= StPrefix;
      fill_q      <= '0;
      turned_q    <= '0;
      from_held_q <= '0;
      present_q   <= 1'b0;
      out_valid_o <= 1'b0;
    end else if (moves) begin
      turned_q    <= state_q == StPad ? padding : turned;
      from_held_q <= ~(7'h7F << fill_q);
      present_q   <= takes;
      out_valid_o <= pads || (takes && total[3]);
      if (takes) fill_q <= total[2:0];
      if (takes && in_last_i) state_q <= state_q == StPrefix ? StMessage : StPad;
      if (pads) state_q <= StEnd;
    end
  end
endmodule
