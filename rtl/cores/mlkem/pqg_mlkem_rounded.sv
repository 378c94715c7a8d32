// SPDX-License-Identifier: Apache-2.0
// Decompresses a piece of a ciphertext into half a row of coefficients, which are held as scaled() has it.
// Timing: a piece a cycle, latency 1. half_o is zero while it is not valid.
module pqg_mlkem_rounded #(
  parameter  int LANES = 8,
  localparam int Half  = LANES / 2
) (
  input  logic                             clk_i,
  input  logic                             clear_i,
  input  pqg_mlkem_pkg::rank_t             rank_i,
  input  logic                             valid_i,
  input  logic                             short_form_i,  // the fields are v's, not u's
  input  logic [6*LANES-1:0]               piece_i,
  output pqg_mlkem_pkg::coeff_t [Half-1:0] half_o,
  output logic [1:0]                       half_valid_o   // it is the first, or the second, of its row
);
  logic second_q, unused_piece;

  assign unused_piece = ^piece_i;

  for (genvar i = 0; i < Half; i++) begin : gen_field
    logic [11:0] field;

    always_comb begin
      if (short_form_i && rank_i == 3'd4) field = {piece_i[5*i+:5], 7'd0};
      else if (short_form_i) field = {piece_i[4*i+:4], 8'd0};
      else if (rank_i == 3'd4) field = {piece_i[11*i+:11], 1'b0};
      else field = {piece_i[10*i+:10], 2'd0};
    end

    pqg_mlkem_expand u_expand (.clk_i, .valid_i(valid_i && !clear_i), .field_i(field), .coeff_o(half_o[i]));
  end

  always_ff @(posedge clk_i) begin
    second_q     <= !clear_i && second_q != valid_i;
    half_valid_o <= clear_i || !valid_i ? '0 : {second_q, !second_q};
  end
endmodule
