// SPDX-License-Identifier: Apache-2.0
// Makes the polynomials that the lanes transform or add, from noise bits or a ciphertext's fields, and queues POLYS
// of them. It also holds the message, which it adds to the last noise.
// Timing: a piece makes a row of noise, or half a row of a ciphertext, which written_o counts two cycles later.
// Stalls: none. The parser claims room for a whole polynomial before its first piece.
// Secrets: clear_i wipes the registers in one cycle. After that, or after the last piece, wipe_i wipes the RAMs.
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
  output logic [RowW+1:0]                        written_o,  // rows
  input  logic [RowW-1:0]                        address_i,  // the polynomial, and a row of its first half
  output pqg_mlkem_pkg::coeff_t [1:0][LANES-1:0] rows_o,     // that row of each half
  input  logic                                   free_i      // the oldest polynomial is no longer needed
);
  typedef pqg_mlkem_pkg::coeff_t coeff_t;

  localparam int Half  = LANES / 2;
  localparam int AddrW = RowW - 1 + $clog2(POLYS);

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
  logic [1:0]                     halves_q, held_q;
  logic                           scaled_q, second_q, unused_bits;

  assign message_rows = message_q[0];
  assign room_o       = !held_q[POLYS-1];
  assign unused_bits  = ^{holds_i.candidates, address_i};

  for (genvar i = 0; i < Half; i++) begin : gen_field
    logic [11:0] field;

    always_comb begin
      if (holds_i.short_form && rank_i == 3'd4) field = {piece_i[5*i+:5], 7'd0};
      else if (holds_i.short_form) field = {piece_i[4*i+:4], 8'd0};
      else if (rank_i == 3'd4) field = {piece_i[11*i+:11], 1'b0};
      else field = {piece_i[10*i+:10], 2'd0};
    end

    pqg_mlkem_expand u_expand (.clk_i, .valid_i(holds_i.rounded && !clear_i), .field_i(field), .coeff_o(expanded[i]));
  end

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
    if (clear_i || !holds_i.message) message_bits_q <= '0;
    else message_bits_q <= message_rows[message_row_q];

    if (clear_i) begin
      message_q     <= '0;
      message_row_q <= '0;
      scaled_q      <= 1'b0;
      second_q      <= 1'b0;
      halves_q      <= '0;
      held_q        <= '0;
      written_o     <= '0;
    end else begin
      if (message_valid_i || (holds_i.message && &message_row_q)) message_q <= {message_i, message_q[3:1]};
      if (holds_i.message) message_row_q <= message_row_q + 1'b1;
      if (holds_i.rounded) second_q <= !second_q;
      if (claim_i != free_i) held_q <= held_q + {free_i, 1'b1};
      if (halves_q[1]) written_o <= written_o + 1'b1;
      scaled_q <= holds_i.scaled;
      halves_q <= {2{holds_i.noise}} | {holds_i.rounded && second_q, holds_i.rounded && !second_q};
    end
  end

  for (genvar h = 0; h < 2; h++) begin : gen_half
    pqg_mlkem_scratch #(.WIDTH(12 * LANES), .DEPTH(1 << AddrW), .SLICES(2)) u_rows (
      .clk_i, .wipe_i, .we_i(written_o[RowW-1] == 1'(h) ? halves_q : '0),
      .waddr_i(AddrW'({written_o[RowW], written_o[RowW-2:0]})), .wdata_i(row), .raddr_i(AddrW'(address_i)),
      .rdata_o(rows_o[h])
    );
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) no_overflow : assert (32'(held_q) <= POLYS);
`endif
endmodule
