// SPDX-License-Identifier: Apache-2.0
// Makes the polynomials that the lanes transform or add, from noise bits or a ciphertext's fields, and queues POLYS
// of them. It also holds the message, which it adds to the last noise.
// Timing: a piece makes a row of noise, or half a row of a ciphertext, which is queued a cycle later.
// Stalls: none. The parser claims room for a whole polynomial before its first piece.
// Secrets: clear_i wipes the registers in one cycle. After that, or after the last piece, wipe_i wipes the RAMs.
//          The message is in shift-register cells. Four zero words erase it, with message_valid_i or with clear_i.
module pqg_mlkem_operands #(
  parameter  int LANES = 8,
  parameter  int POLYS = 2,  // 1 or 2
  localparam int RowW  = pqg_mlkem_pkg::row_bits(LANES)
) (
  input  logic                                   clk_i,
  input  logic                                   clear_i,
  input  pqg_mlkem_pkg::wipe_t                   wipe_i,
  input  pqg_mlkem_pkg::rank_t                   rank_i,
  input  logic                                   message_valid_i,
  input  pqg_mlkem_pkg::word_t                   message_i,
  output logic                                   room_o,
  input  logic                                   claim_i,
  input  pqg_mlkem_pkg::piece_t                  holds_i,
  input  logic [6*LANES-1:0]                     piece_i,
  output logic                                   arrives_o,  // one more row of each half
  input  logic [RowW-1:0]                        address_i,  // the polynomial, and a row of its first half
  output pqg_mlkem_pkg::coeff_t [1:0][LANES-1:0] rows_o,     // that row of each half
  input  logic                                   free_i      // the oldest polynomial is no longer needed
);
  typedef pqg_mlkem_pkg::coeff_t coeff_t;

  localparam int Half = LANES / 2;

  // By whether it is scaled, the message's bit, and the noise as a signed number.
  function automatic logic [31:0][15:0] noise_values();
    logic [31:0][15:0] entries;
    for (int i = 0; i < 32; i++) begin
      int value = i % 4 - (i & 4) + (i[3] ? (pqg_mlkem_pkg::Q + 1) / 2 : 0);
      entries[i] = 16'(i[4] ? pqg_mlkem_pkg::scaled(value) : pqg_mlkem_pkg::residue(value));
    end
    return entries;
  endfunction

  // The ones in the low three bits less those in the high three.
  function automatic logic [63:0][3:0] differences();
    logic [63:0][3:0] entries;
    for (int i = 0; i < 64; i++) entries[i] = 4'(i % 2 + i / 2 % 2 + i / 4 % 2 - i / 8 % 2 - i / 16 % 2 - i / 32);
    return entries;
  endfunction

  localparam logic [31:0][15:0] NoiseValues = noise_values();
  localparam logic [63:0][3:0] Differences = differences();

  pqg_mlkem_pkg::word_t [3:0]     message_q;
  logic [64/LANES-1:0][LANES-1:0] message_rows;
  logic [RowW-3:0]                message_row_q;
  logic [LANES-1:0]               message_bits_q;
  coeff_t [Half-1:0]              expanded;
  coeff_t [LANES-1:0]             row;
  logic [1:0]                     expanded_valid;
  logic                           scaled_q, noise_valid_q, unused_bits;

  assign message_rows = message_q[0];
  assign unused_bits  = holds_i.candidates;

  pqg_mlkem_rounded #(.LANES(LANES)) u_rounded (
    .clk_i, .clear_i, .rank_i, .valid_i(holds_i.rounded), .short_form_i(holds_i.short_form), .piece_i,
    .half_o(expanded), .half_valid_o(expanded_valid)
  );

  for (genvar i = 0; i < LANES; i++) begin : gen_noise
    logic [3:0] narrow;
    logic [2:0] noise_q;

    assign narrow = piece_i[4*i+:4];
    assign row[i] = NoiseValues[{scaled_q, message_bits_q[i], noise_q}][11:0] | expanded[i%Half];

    always_ff @(posedge clk_i) begin
      if (clear_i || !holds_i.noise) noise_q <= '0;
      else if (holds_i.wide_noise && rank_i == 3'd2) noise_q <= Differences[piece_i[6*i+:6]][2:0];
      else noise_q <= Differences[{1'b0, narrow[3:2], 1'b0, narrow[1:0]}][2:0];
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || message_valid_i || (holds_i.message && &message_row_q)) message_q <= {message_i, message_q[3:1]};

    if (clear_i || !holds_i.message) message_bits_q <= '0;
    else message_bits_q <= message_rows[message_row_q];

    if (clear_i) begin
      message_row_q <= '0;
      scaled_q      <= 1'b0;
      noise_valid_q <= 1'b0;
    end else begin
      if (holds_i.message) message_row_q <= message_row_q + 1'b1;
      scaled_q      <= holds_i.scaled;
      noise_valid_q <= holds_i.noise;
    end
  end

  pqg_mlkem_operand_queue #(.LANES(LANES), .POLYS(POLYS)) u_queue (
    .clk_i, .clear_i, .wipe_i, .room_o, .claim_i, .halves_i(expanded_valid | {2{noise_valid_q}}), .row_i(row),
    .arrives_o, .address_i, .rows_o, .free_i
  );
endmodule
