// SPDX-License-Identifier: Apache-2.0
// Counts through the streams of one job of pqg_mldsa_masked_hash: Â, s1 and s2, or the y of all rounds.
// At most two are sent and not yet read, since the XOF has room for no more, and would hold up the other job.
// The nonce is kept twice, and upset_o says that the copies differ.
module pqg_mldsa_masked_nonces #(
  parameter logic [15:0] LAST    = 16'd7,
  parameter int          COLUMNS = 0  // of Â, whose rows are the high byte
) (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic        start_i,
  input  logic        endless_i,
  output logic        active_o,
  output logic        upset_o,

  output logic        wants_o,
  output logic [15:0] nonce_o,
  input  logic        sent_i,
  output logic        awaits_o,  // a stream has been sent and not yet read
  input  logic        read_i,
  input  logic        again_i    // the XOF has dropped those
);
  /* verilator lint_off UNUSEDSIGNAL */  // no nonce fills its two bytes
  function automatic logic [15:0] following(logic [15:0] nonce);
    if (COLUMNS == 0) return {3'd0, nonce[12:0] + 1'b1};
    if (nonce[2:0] == 3'(COLUMNS - 1)) return {5'd0, nonce[10:8] + 1'b1, 8'd0};
    return {5'd0, nonce[10:8], 5'd0, nonce[2:0] + 1'b1};
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  logic [1:0][15:0] nonces;
  logic [15:0]      nonce_d, oldest_q;
  logic [1:0]       open_q;
  logic             all_sent_q, unused_copy;

  assign nonce_o     = nonces[0];
  assign unused_copy = ^nonces[1];
  assign wants_o     = active_o && !all_sent_q && !open_q[1];
  assign awaits_o    = open_q != '0;
  assign nonce_d     = clear_i ? '0 : again_i ? oldest_q : sent_i ? following(nonce_o) : nonce_o;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {active_o, oldest_q, open_q, all_sent_q} <= '0;
    end else begin
      active_o   <= start_i || (active_o && !(read_i && all_sent_q && open_q == 2'd1));
      open_q     <= again_i ? '0 : open_q + 2'(sent_i) - 2'(read_i);
      all_sent_q <= !again_i && (all_sent_q || (sent_i && !endless_i && nonce_o == LAST));
      if (read_i) oldest_q <= following(oldest_q);
    end
  end

  pqg_mldsa_twin #(.WIDTH(16)) u_nonce (.clk_i, .next_i(nonce_d), .copies_o(nonces), .differs_o(upset_o));
endmodule
