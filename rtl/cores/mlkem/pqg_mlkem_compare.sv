// SPDX-License-Identifier: Apache-2.0
// Decapsulation's check that the re-encryption is the ciphertext, which lies at the start of pqg_mlkem_store.
// Timing: a word takes the store's read port in the cycle after valid_i, and five cycles to its verdict.
// Secrets: clear_i wipes it, differs_o included, in one cycle.
module pqg_mlkem_compare (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic        valid_i,
  input  logic [63:0] word_i,    // a cycle after valid_i
  output logic        reads_o,
  input  logic [63:0] stored_i,  // two cycles after reads_o
  output logic        busy_o,    // differs_o is final from the cycle after this falls
  output logic        differs_o
);
  logic [1:0][63:0] delayed_q;
  logic [2:0]       stages_q;
  logic             unequal, reject_ciphertext;

  assign reads_o = stages_q[0];
  assign busy_o  = stages_q != '0;

  pqg_mlkem_unequal u_unequal (
    .clk_i, .valid_i(!clear_i && stages_q[2]), .one_i(delayed_q[1]), .other_i(stored_i), .unequal_o(unequal)
  );

  assign reject_ciphertext = unequal;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      delayed_q <= '0;
      stages_q  <= '0;
      differs_o <= 1'b0;
    end else begin
      delayed_q <= {delayed_q[0], word_i};
      stages_q  <= {stages_q[1:0], valid_i};
      if (reject_ciphertext) differs_o <= 1'b1;
    end
  end
endmodule
