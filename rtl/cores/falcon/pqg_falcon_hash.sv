// SPDX-License-Identifier: Apache-2.0
// Falcon's hash to point: SHAKE256 of the input, read as big-endian 16-bit words. Words below 5Q give the
// coefficients, modulo Q, and the others are dropped. The coefficients never end; clear_i starts the next hash.
// Timing: a word a cycle, and 24 idle cycles after every 68 words while the sponge permutes.
// Stalls: c_ready_i holds all three stages.
module pqg_falcon_hash (
  input  logic                      clk_i,
  input  logic                      clear_i,
  input  logic [63:0]               in_data_i,
  input  logic [3:0]                in_bytes_i,
  input  logic                      in_last_i,
  input  logic                      in_valid_i,
  output logic                      in_ready_o,
  output pqg_mod12289_pkg::residue_t c_data_o,
  output logic                      c_valid_o,
  input  logic                      c_ready_i
);
  logic [15:0] piece, word_q;
  logic [13:0] low_q, multiple, multiple_q;
  logic        piece_valid, word_valid_q, kept_q, advance;

  pqg_falcon_sponge u_sponge (.*, .out_data_o(piece), .out_valid_o(piece_valid), .out_ready_i(advance));

  assign advance = !c_valid_o || c_ready_i;

  // The remainder is below 2^14, so only 14 bits of the word and of the multiple matter.
  always_comb begin
    multiple = '0;
    for (int k = 1; k < 5; k++) if (word_q >= 16'(k * pqg_mod12289_pkg::Q)) multiple = 14'(k * pqg_mod12289_pkg::Q);
  end

  always_ff @(posedge clk_i) begin
    if (advance) begin
      word_q     <= {piece[7:0], piece[15:8]};
      low_q      <= word_q[13:0];
      multiple_q <= multiple;
      c_data_o   <= low_q - multiple_q;
    end
    if (clear_i) begin
      word_valid_q <= 1'b0;
      kept_q       <= 1'b0;
      c_valid_o    <= 1'b0;
    end else if (advance) begin
      word_valid_q <= piece_valid;
      kept_q       <= word_valid_q && word_q < 16'(5 * pqg_mod12289_pkg::Q);
      c_valid_o    <= kept_q;
    end
  end
endmodule
