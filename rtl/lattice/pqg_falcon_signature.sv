// Splits a detached Falcon signature: checks the header byte, passes on the 40-byte nonce as five words, and
// passes on the body a byte at a time. It takes nothing after the packet's last beat.
// Timing: a beat a cycle up to the end of the nonce, then a byte a cycle. Neither output can be stalled.
module pqg_falcon_signature #(
  parameter int N = 512
) (
  input  logic           clk_i,
  input  logic           clear_i,
  input  pqg_pkg::beat_t  in_beat_i,  // checked against the padded length
  input  logic           in_valid_i,
  output logic           in_ready_o,
  output logic [63:0]    nonce_o,
  output logic           nonce_valid_o,
  output logic [7:0]     body_o,
  output logic           body_valid_o,
  output logic           ended_o,     // from the cycle after the last byte; this and the next two hold until clear_i
  output logic           unpadded_o,  // the length is not the padded one
  output logic           rejected_o
);
  localparam logic [2:0] BodyBeat = 3'd5;  // the nonce ends in its byte 0

  logic [7:0][7:0] held_q;
  logic [3:0]      bytes_q, next_q;  // the body bytes of held_q run from next_q to bytes_q - 1
  logic [2:0]      beats_q;          // stops counting after BodyBeat
  logic            closed_q, taken, in_body, has_byte;
  logic            reject_s1, reject_s2;

  assign in_body       = beats_q > BodyBeat;
  assign has_byte      = in_body && next_q < bytes_q;
  assign in_ready_o    = !closed_q && (!has_byte || next_q == 4'd7);
  assign taken         = in_valid_i && in_ready_o;
  assign nonce_o       = {in_beat_i.data[7:0], held_q[7:1]};
  assign nonce_valid_o = taken && beats_q != 3'd0 && !in_body;

  // A signature of 41 bytes reaches its body beat, and is then refused for the empty body.
  assign reject_s1 = closed_q && !in_body;
  assign reject_s2 = beats_q == 3'd1 && held_q[0] != 8'h30 + 8'($clog2(N));

  always_ff @(posedge clk_i) begin
    body_o <= held_q[next_q[2:0]];
    if (taken) {held_q, bytes_q} <= {in_beat_i.data, in_beat_i.bytes};
    if (clear_i) begin
      {next_q, beats_q, closed_q, body_valid_o, ended_o, unpadded_o, rejected_o} <= '0;
    end else begin
      body_valid_o <= has_byte;
      ended_o      <= closed_q && in_body && !has_byte;
      if (has_byte) next_q <= next_q + 4'd1;
      if (taken) begin
        next_q   <= in_body ? 4'd0 : 4'd1;
        closed_q <= in_beat_i.last;
        if (!in_body) beats_q <= beats_q + 3'd1;
        if (in_beat_i.bad) unpadded_o <= 1'b1;
      end
      if (reject_s1 || reject_s2) rejected_o <= 1'b1;
    end
  end
endmodule
