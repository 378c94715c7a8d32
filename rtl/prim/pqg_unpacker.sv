// SPDX-License-Identifier: Apache-2.0
// Cuts a stream of words into pieces of varying length, lowest bits first. Lengths count grains of
// GRAIN bits. The reader names a length in take_i, and out_valid_o says that so much is at hand.
// It takes the next word as soon as no more than OUT grains are left, so it reads ahead of need.
// Timing: one word and one piece a cycle, latency 1.
// Stalls: out_ready_i and take_i reach in_ready_o combinationally.
// Secrets: clear_i drops and wipes what is held in one cycle.
module pqg_unpacker #(
  parameter  int GRAIN = 1,
  parameter  int IN    = 64,  // grains in a word
  parameter  int OUT   = 8,   // grains in the longest piece
  localparam int TakeW = $clog2(OUT + 1)
) (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  logic [GRAIN*IN-1:0]  in_data_i,
  input  logic                 in_valid_i,
  output logic                 in_ready_o,
  input  logic [TakeW-1:0]     take_i,
  output logic [GRAIN*OUT-1:0] out_data_o,  // beyond take_i it shows what follows, if that has arrived
  output logic                 out_valid_o,
  input  logic                 out_ready_i
);
  localparam int Room  = IN + OUT;
  localparam int UsedW = $clog2(Room + OUT + 1);

  logic [GRAIN*Room-1:0] held_q, window;
  logic [UsedW-1:0]      used_q, after_take, used;

  assign after_take  = used_q + UsedW'(take_i);
  assign out_valid_o = after_take <= UsedW'(Room);
  assign used        = out_valid_o && out_ready_i ? after_take : used_q;
  assign in_ready_o  = out_ready_i ? after_take >= UsedW'(IN) : used_q >= UsedW'(IN);  // true without a piece
  assign out_data_o  = window[GRAIN*OUT-1:0];

  always_comb begin
    window = held_q;
    for (int b = $clog2(Room) - 1; b >= 0; b--) if (used_q[b]) window = window >> (GRAIN << b);
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      held_q <= '0;
      used_q <= UsedW'(Room);
    end else if (in_valid_i && in_ready_o) begin
      held_q <= {in_data_i, held_q[GRAIN*IN+:GRAIN*OUT]};
      used_q <= used - UsedW'(IN);
    end else begin
      used_q <= used;
    end
  end
endmodule
