// SPDX-License-Identifier: Apache-2.0
// Turns AXI4-Stream beats into pqg_pkg::beat_t, and checks the packet against an expected length.
// A packet may end in a beat without bytes. The core does not see that one: a full beat waits here until the next
// is offered, and becomes the last if the next is empty.
// A packet of the wrong length has `bad` set on a beat no later than the expected last one, and so has a malformed
// beat. Every beat but the last counts 8 bytes, even then.
// Timing: one beat a cycle, latency 1.
// Stalls: beat_ready_i reaches ready_o combinationally, and valid_i reaches beat_valid_o.
// Secrets: a beat leaves no trace once taken.
module pqg_packet_in #(
  parameter int BEAT_W = 8  // bits that count the beats of the longest checked packet
) (
  input  logic             clk_i,
  input  logic             discard_i,  // drop what is held and what comes
  input  logic             open_i,     // a packet is due
  input  pqg_pkg::length_t length_i,
  input  logic [63:0]      data_i,
  input  logic [7:0]       keep_i,
  input  logic             last_i,
  input  logic             valid_i,
  output logic             ready_o,
  output logic             ended_o,      // a packet's last beat is being taken
  output logic             malformed_o,  // a beat is being taken that has a gap, or is partial and not the last
  output pqg_pkg::beat_t   beat_o,
  output logic             beat_valid_o,
  input  logic             beat_ready_i
);
  logic [BEAT_W-1:0] index_q;
  logic [63:0]       data_q;
  logic [7:0]        keep_q;
  logic [3:0]        bytes_q;
  logic              held_q, last_q, waits_q;
  logic              taken, passed, advance, empty_end, is_final;

  assign ready_o     = open_i && (discard_i || !held_q || beat_ready_i);
  assign taken       = valid_i && ready_o;
  assign ended_o     = taken && last_i;
  assign malformed_o = taken && ((keep_i[7:1] & ~keep_i[6:0]) != '0 || !(last_i || keep_i[7]));

  assign beat_valid_o = held_q && !discard_i && (!waits_q || valid_i);
  assign passed       = beat_valid_o && beat_ready_i;
  assign advance      = !held_q || passed;
  assign empty_end    = waits_q && valid_i && last_i && keep_i == '0;
  assign is_final     = 24'(index_q) == length_i.final_beat;

  assign beat_o.data  = data_q;
  assign beat_o.bytes = bytes_q;
  assign beat_o.last  = last_q || empty_end;
  assign beat_o.bad   = (last_q || empty_end) != is_final || keep_q != (is_final ? length_i.final_keep : 8'hFF);

  always_ff @(posedge clk_i) begin
    if (discard_i || (advance && (!taken || empty_end))) begin
      held_q  <= 1'b0;
      waits_q <= 1'b0;
      last_q  <= 1'b0;
      keep_q  <= '0;
      bytes_q <= '0;
    end else if (advance) begin
      held_q  <= 1'b1;
      waits_q <= !last_i && keep_i == 8'hFF;
      last_q  <= last_i;
      keep_q  <= keep_i;
      bytes_q <= last_i ? pqg_pkg::kept(keep_i) : 4'd8;
    end

    // Written as a reset, so that masking costs no gate for each bit.
    for (int i = 0; i < 8; i++) begin
      if (discard_i || (advance && !(taken && keep_i[i]))) data_q[8*i+:8] <= '0;
      else if (advance) data_q[8*i+:8] <= data_i[8*i+:8];
    end

    if (discard_i || (passed && beat_o.last)) index_q <= '0;
    else if (passed) index_q <= index_q + 1'b1;
  end
endmodule
