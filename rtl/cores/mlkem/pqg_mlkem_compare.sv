// SPDX-License-Identifier: Apache-2.0
// Decapsulation's check that the re-encryption is the ciphertext, which lies at the start of pqg_mlkem_store.
// Timing: valid_i is the store's cue to read a word. It takes four cycles to its verdict.
// Secrets: clear_i wipes it, differs_o included, in one cycle.
module pqg_mlkem_compare #(
  parameter int LATENCY = 2  // of word_i: 1 or 2
) (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic        valid_i,
  input  logic [63:0] word_i,
  input  logic [63:0] stored_i,  // two cycles after valid_i
  output logic        busy_o,    // differs_o is final from the cycle after this falls
  output logic        differs_o
);
  logic [63:0] word;
  logic [1:0]  stages_q;
  logic        unequal, reject_ciphertext;

  assign busy_o = stages_q != '0;

  if (LATENCY == 1) begin : gen_early
    always_ff @(posedge clk_i) word <= clear_i ? '0 : word_i;
  end else begin : gen_in_time
    assign word = word_i;
  end

  pqg_mlkem_unequal u_unequal (
    .clk_i, .valid_i(!clear_i && stages_q[1]), .one_i(word), .other_i(stored_i), .unequal_o(unequal)
  );

  assign reject_ciphertext = unequal;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      stages_q  <= '0;
      differs_o <= 1'b0;
    end else begin
      stages_q <= {stages_q[0], valid_i};
      if (reject_ciphertext) differs_o <= 1'b1;
    end
  end
endmodule
