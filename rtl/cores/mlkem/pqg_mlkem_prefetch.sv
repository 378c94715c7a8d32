// SPDX-License-Identifier: Apache-2.0
// Reads up to two words ahead of the parser. The sponge is wide and far, so its word goes straight into a register,
// and its ready comes from one. Unlike pqg_skid it has its multiplexer at the output, where it joins the parser's.
// Timing: one word a cycle, latency 1.
// Secrets: clear_i wipes it in one cycle.
module pqg_mlkem_prefetch (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic        drop_i,  // what it holds, and the word that it takes in this cycle
  input  logic [63:0] in_data_i,
  input  logic        in_valid_i,
  output logic        in_ready_o,
  output logic [63:0] out_data_o,
  output logic        out_valid_o,
  input  logic        out_ready_i
);
  logic [63:0] newer_q, older_q;
  logic        has_newer_q;

  assign out_data_o  = in_ready_o ? newer_q : older_q;
  assign out_valid_o = has_newer_q || !in_ready_o;

  always_ff @(posedge clk_i) begin
    if (clear_i) newer_q <= '0;
    else if (in_ready_o) newer_q <= in_data_i;

    // With in_ready_o alone this would be the output's multiplexer, which Yosys would then keep apart for it.
    if (clear_i) older_q <= '0;
    else if (in_ready_o && has_newer_q) older_q <= newer_q;

    if (clear_i || drop_i) has_newer_q <= 1'b0;
    else if (in_ready_o) has_newer_q <= in_valid_i;
    in_ready_o <= clear_i || drop_i || !out_valid_o || out_ready_i;
  end
endmodule
