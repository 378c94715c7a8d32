// SPDX-License-Identifier: Apache-2.0
// Watches the words of packed polynomials go by, and finds a 12-bit coefficient that is 3329 or more.
// Timing: one word a cycle; too_large_o follows by a cycle, whatever the word.
// Secrets: clear_i wipes it in one cycle, and starts a polynomial.
module pqg_mlkem_range (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  logic                 valid_i,
  input  pqg_mlkem_pkg::word_t word_i,
  output logic                 too_large_o
);
  // Three words hold 16 coefficients. Each is checked with the word in which it ends.
  logic [2:0]  phase_q, found, found_q;
  logic [7:0]  before_q;
  logic [71:0] window;

  assign window      = {word_i, before_q};
  assign too_large_o = found_q != '0;

  always_comb begin
    found = '0;
    for (int i = 0; i < 16; i++) begin
      if (!pqg_mlkem_pkg::is_reduced(window[(12*i+11)%64+8-:12])) found[(12*i+11)/64] = 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    found_q <= clear_i || !valid_i ? '0 : found & phase_q;

    if (clear_i) begin
      phase_q  <= 3'b001;
      before_q <= '0;
    end else if (valid_i) begin
      phase_q  <= {phase_q[1:0], phase_q[2]};
      before_q <= word_i[63:56];
    end
  end
endmodule
