// SPDX-License-Identifier: Apache-2.0
// Splits a detached Falcon signature: checks the header byte, passes on the 40-byte nonce as five words, and
// passes on the body BYTES bytes at a time. It takes nothing after the packet's last beat.
// It cuts the body itself, because pqg_unpacker cannot tell where in a word a packet ends.
// Timing: a beat a cycle up to the end of the nonce, then BYTES bytes a cycle. The body cannot be stalled.
module pqg_falcon_signature #(
  parameter int N     = 512,
  parameter int BYTES = 2  // 1 or 2
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  pqg_pkg::beat_t        in_beat_i,  // checked against the padded length
  input  logic                  in_valid_i,
  output logic                  in_ready_o,
  output logic [63:0]           nonce_o,
  output logic                  nonce_valid_o,
  input  logic                  nonce_ready_i,
  output logic [BYTES-1:0][7:0] body_o,
  output logic [BYTES-1:0]      body_valid_o,
  output logic                  fixed_o,     // the header is that of the CT format; holds from before the body
  output logic                  ended_o,     // after the last byte; this and the next two hold until clear_i
  output logic                  unpadded_o,  // the length is not the padded one
  output logic                  rejected_o
);
  localparam logic [2:0] BodyBeat = 3'd5;  // the nonce ends in its byte 0
  localparam int         Parts    = 8 / BYTES;

  logic [Parts-1:0][8*BYTES-1:0] held_q;
  logic [Parts-1:0][BYTES-1:0]   is_body_q;  // which bytes of held_q belong to the body
  logic [$clog2(Parts)-1:0]      part_q;
  logic [2:0]                    beats_q;    // stops counting after BodyBeat
  logic                          sending_q, closed_q, taken, in_body, at_header;
  logic                          reject_s1, reject_s2;

  assign in_body       = beats_q > BodyBeat;
  assign at_header     = beats_q == 3'd1;
  assign in_ready_o    = !closed_q && (in_body ? !sending_q || part_q == '1 : nonce_ready_i);
  assign taken         = in_valid_i && in_ready_o;
  assign nonce_o       = 64'({in_beat_i.data[7:0], held_q} >> 8);
  assign nonce_valid_o = in_valid_i && !closed_q && beats_q != 3'd0 && !in_body;

  // A signature of 41 bytes reaches its body beat, and is then refused for the empty body.
  assign reject_s1 = closed_q && !in_body;
  assign reject_s2 = at_header && !(held_q[0][7:0] inside {8'h30 + 8'($clog2(N)), 8'h50 + 8'($clog2(N))});

  always_ff @(posedge clk_i) begin
    body_o <= held_q[part_q];
    if (taken) begin
      held_q    <= in_beat_i.data;
      is_body_q <= ~(8'hFF << in_beat_i.bytes) & {7'h7F, in_body};
    end
    if (clear_i) begin
      part_q       <= '0;
      beats_q      <= '0;
      sending_q    <= 1'b0;
      closed_q     <= 1'b0;
      body_valid_o <= '0;
      fixed_o      <= 1'b0;
      ended_o      <= 1'b0;
      unpadded_o   <= 1'b0;
      rejected_o   <= 1'b0;
    end else begin
      body_valid_o <= sending_q ? is_body_q[part_q] : '0;
      ended_o      <= closed_q && in_body && !sending_q;
      if (at_header) fixed_o <= held_q[0][6];
      if (sending_q) part_q <= part_q + 1'b1;
      if (part_q == '1) sending_q <= 1'b0;
      if (taken) begin
        sending_q <= beats_q >= BodyBeat;
        closed_q  <= in_beat_i.last;
        if (!in_body) beats_q <= beats_q + 3'd1;
        if (in_beat_i.bad) unpadded_o <= 1'b1;
      end
      if (reject_s1 || reject_s2) rejected_o <= 1'b1;
    end
  end
endmodule
