// SPDX-License-Identifier: Apache-2.0
// For the leakage checker: three words in shares go out as a packet, through a shell's register, and into a store.
module pqg_ports_loop_bench (
  input  logic                                     clk_i,
  input  logic                                     clear_i,
  input  logic                                     go_i,
  input  logic [1:0]                               last_index_i,
  (* masking = "shares" *) input  logic [1:0][3:0] words_i,
  (* masking = "shares" *) output logic [1:0][3:0] words_o
);
  logic [1:0] read_index, write_index, writes, entering;
  logic       busy, sent, valid, ready, beat_q, beat_valid_q;

  assign ready = go_i || !beat_valid_q;

  pqg_shares_out #(.WIDTH(1), .WORDS(4)) u_out (
    .*, .start_i(!busy), .busy_o(busy), .index_o(read_index), .reads_o(),
    .words_i({words_i[1][read_index], words_i[0][read_index]}), .out_data_o(sent), .out_valid_o(valid),
    .out_ready_i(ready)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) {beat_valid_q, beat_q} <= '0;
    else if (ready) {beat_valid_q, beat_q} <= {valid, sent};
  end

  pqg_shares_in #(.WIDTH(1), .WORDS(4)) u_in (
    .*, .word_i(beat_q), .take_i(beat_valid_q && go_i), .words_o(entering), .valid_o(writes), .index_o(write_index),
    .last_o()
  );

  always_ff @(posedge clk_i) for (int i = 0; i < 2; i++) if (writes[i]) words_o[i][write_index] <= entering[i];
endmodule
