// Turns AXI4-Stream beats into pqg_pkg::beat_t, and checks the packet against an expected length.
// Timing: combinational, apart from the count of beats.
// A packet of the wrong length has `bad` set on a beat no later than the expected last one.
module pqg_packet_in #(
  parameter int BEAT_W = 8  // bits that count the beats of the longest checked packet
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  pqg_pkg::length_t length_i,
  input  logic [63:0]      data_i,
  input  logic [7:0]       keep_i,
  input  logic             last_i,
  input  logic             taken_i,  // valid and ready
  output pqg_pkg::beat_t   beat_o
);
  logic [BEAT_W-1:0] index_q;
  logic              is_final;

  assign is_final = 24'(index_q) == length_i.final_beat;

  always_comb begin
    for (int i = 0; i < 8; i++) beat_o.data[8*i+:8] = keep_i[i] ? data_i[8*i+:8] : 8'd0;
    beat_o.bytes = pqg_pkg::kept(keep_i);
    beat_o.last  = last_i;
    beat_o.bad   = last_i != is_final || keep_i != (is_final ? length_i.final_keep : 8'hFF);
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || (taken_i && last_i)) index_q <= '0;
    else if (taken_i) index_q <= index_q + 1'b1;
  end
endmodule
