// SPDX-License-Identifier: Apache-2.0
// Parts a packet in shares, which is all words of share 0 and then all of share 1. Each share enters through a register
// of its own that is zero out of turn. Otherwise the enable of share 0's store would see share 1 on the bus.
// Timing: a word a cycle, latency 1. It cannot be stalled, so the caller takes a word only when it has room.
// Secrets: a word is gone a cycle after it was shown. clear_i starts a packet.
(* masking = "port" *)
module pqg_shares_in #(
  parameter  int WIDTH  = 64,
  parameter  int WORDS  = 8,   // of the longest share
  localparam int IndexW = pqg_size_pkg::index_bits(WORDS)
) (
  input  logic                                           clk_i,
  input  logic                                           clear_i,
  input  logic [IndexW-1:0]                              last_index_i,  // a share's words, less one
  input  logic [WIDTH-1:0]                               word_i,
  input  logic                                           take_i,
  (* masking = "shares" *) output logic [1:0][WIDTH-1:0] words_o,
  output logic [1:0]                                     valid_o,  // by share
  output logic [IndexW-1:0]                              index_o,
  output logic                                           last_o    // with the last word of share 1
);
  logic [IndexW-1:0] index_q;
  logic [1:0]        enters;
  logic              turn_q, ends_share;

  assign enters     = 2'(take_i && !clear_i) << turn_q;
  assign ends_share = index_q == last_index_i;

  (* keep *) always_ff @(posedge clk_i) for (int i = 0; i < 2; i++) words_o[i] <= enters[i] ? word_i : '0;

  always_ff @(posedge clk_i) begin
    valid_o <= enters;
    last_o  <= enters[1] && ends_share;
    index_o <= clear_i ? '0 : index_q;
    if (clear_i) {turn_q, index_q} <= '0;
    else if (take_i) {turn_q, index_q} <= ends_share ? {!turn_q, IndexW'(0)} : {turn_q, index_q + 1'b1};
  end

`ifndef SYNTHESIS
  // pqg_shell's register sees three beats in two cycles, which must not hold both shares of a word.
  always @(posedge clk_i) if (take_i && !clear_i) shares_lie_apart : assert (32'(last_index_i) >= 2);
`endif
endmodule
