// SPDX-License-Identifier: Apache-2.0
// Samples a polynomial of s1 or s2 from the XOF's nibbles, as the fields η - s of a secret key.
// Timing: eight nibbles a cycle, latency 5. When a group comes out depends only on which nibbles were dropped.
// Secrets: clear_i wipes it in one cycle.
module pqg_mldsa_small
  import pqg_mldsa_pkg::*;
(
  input  logic        clk_i,
  input  logic        clear_i,  // also between polynomials
  input  set_t        set_i,
  input  logic [63:0] word_i,
  input  logic        word_valid_i,
  output logic        word_ready_o,
  output logic        valid_o,
  output logic [31:0] fields_o  // eight, packed
);
  // For η = 2 a nibble b below 15 gives the field b mod 5. For η = 4 one below 9 is its own field.
  function automatic logic [15:0][3:0] residues(int modulus);
    for (int nibble = 0; nibble < 16; nibble++) residues[nibble] = 4'(nibble % modulus);
  endfunction

  localparam logic [15:0][3:0] Modulo5 = residues(5);

  logic [7:0][3:0] nibbles, fields_q, kept;
  logic [7:0]      keep_q;
  logic            eta_is_2;

  assign eta_is_2 = Eta[set_i] == 2;
  assign nibbles  = word_ready_o ? word_i[63:32] : word_i[31:0];

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      word_ready_o <= 1'b0;
      fields_q     <= '0;
      keep_q       <= '0;
    end else begin
      if (word_valid_i) word_ready_o <= !word_ready_o;
      for (int i = 0; i < 8; i++) begin
        keep_q[i]   <= word_valid_i && (eta_is_2 ? nibbles[i] != 4'd15 : nibbles[i] < 4'd9);
        fields_q[i] <= eta_is_2 ? {1'b0, Modulo5[nibbles[i]][2:0]} : nibbles[i];
      end
    end
  end

  pqg_sieve #(.COUNT(8), .WIDTH(4)) u_sieve (
    .clk_i, .clear_i, .keep_i(keep_q), .items_i(fields_q), .valid_o, .items_o(kept)
  );

  always_comb begin
    fields_o = eta_is_2 ? '0 : kept;
    for (int i = 0; i < 8; i++) if (eta_is_2) fields_o[3*i+:3] = kept[i][2:0];
  end
endmodule
