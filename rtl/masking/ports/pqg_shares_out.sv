// SPDX-License-Identifier: Apache-2.0
// Sends a packet in shares: all words of share 0, and then all of share 1. Each share leaves through a register of its
// own that is zero out of turn. The caller shows both shares of the word at index_o, in the same cycle.
// Timing: the first word is offered two cycles after start_i, and then a word a cycle.
// Stalls: out_ready_i reaches reads_o combinationally.
// Secrets: a word leaves no trace once taken; clear_i wipes it in one cycle.
(* masking = "port" *)
module pqg_shares_out #(
  parameter  int WIDTH  = 64,
  parameter  int WORDS  = 8,   // of the longest share
  localparam int IndexW = pqg_size_pkg::index_bits(WORDS)
) (
  input  logic                                          clk_i,
  input  logic                                          clear_i,
  input  logic                                          start_i,       // while it is not busy
  input  logic [IndexW-1:0]                             last_index_i,  // a share's words, less one
  output logic                                          busy_o,
  output logic [IndexW-1:0]                             index_o,
  output logic [1:0]                                    reads_o,       // by share
  (* masking = "shares" *) input logic [1:0][WIDTH-1:0] words_i,
  output logic [WIDTH-1:0]                              out_data_o,
  output logic                                          out_valid_o,
  input  logic                                          out_ready_i
);
  logic [1:0][WIDTH-1:0] words_q;
  logic [1:0]            turn_q;  // one-hot, or zero when all is read
  logic                  advance, ends_share;

  assign advance    = !out_valid_o || out_ready_i;
  assign reads_o    = advance ? turn_q : '0;
  assign ends_share = index_o == last_index_i;
  assign busy_o     = turn_q != '0 || out_valid_o;
  assign out_data_o = words_q[0] | words_q[1];

  (* keep *) always_ff @(posedge clk_i) begin
    for (int i = 0; i < 2; i++) begin
      if (clear_i || (advance && !turn_q[i])) words_q[i] <= '0;
      else if (advance) words_q[i] <= words_i[i];
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || start_i) begin
      turn_q      <= 2'(!clear_i);
      index_o     <= '0;
      out_valid_o <= 1'b0;
    end else if (advance) begin
      out_valid_o <= turn_q != '0;
      if (turn_q != '0) index_o <= ends_share ? '0 : index_o + 1'b1;
      if (ends_share) turn_q <= turn_q << 1;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (start_i && !clear_i) shares_lie_apart : assert (32'(last_index_i) >= 2 && !busy_o);
`endif
endmodule
