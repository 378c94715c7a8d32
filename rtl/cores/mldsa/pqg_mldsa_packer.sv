// SPDX-License-Identifier: Apache-2.0
// Gives pqg_packer the fields for the store. Its three sources take turns, and each ends on a whole word.
// z and t0 go to places of their own. All else is written in one run from BodyAt, which the mover can follow.
// Timing: one piece a cycle, latency 2. It cannot be stalled.
// Secrets: clear_i wipes it in one cycle.
module pqg_mldsa_packer
  import pqg_mldsa_pkg::*;
#(
  parameter bit SIGNS  = 1'b1,
  parameter int WIDTH  = 2,
  parameter int ADDR_W = 9
) (
  input  logic                   clk_i,
  input  logic                   clear_i,
  input  set_t                   set_i,
  input  routine_e               routine_i,

  input  result_e                fields_of_i,
  input  logic [WIDTH-1:0][19:0] fields_i,
  input  logic                   secrets_valid_i,
  input  logic [31:0]            secrets_i,
  input  logic                   hint_byte_valid_i,
  input  logic [7:0]             hint_byte_i,

  output logic                   valid_o,
  output logic [ADDR_W-1:0]      at_o,
  output logic [63:0]            word_o,
  output logic [ADDR_W-1:0]      run_ends_o,
  output logic [ADDR_W-1:0]      apart_ends_o
);
  localparam int PieceW = SIGNS ? pqg_size_pkg::max(20 * WIDTH, 32) : 6 * WIDTH;
  localparam int Grain  = SIGNS && WIDTH == 1 ? 1 : 2;  // only a lone field of t0 has an odd length
  localparam int CountW = $clog2(PieceW / Grain + 1);

  logic [PieceW-1:0]             piece, piece_q;
  logic [5:0]                    bits;
  logic [CountW-1:0]             grains_q;
  logic [$clog2(64/Grain+1)-1:0] count;
  logic                          piece_apart_q, word_apart_q, unused_bits, unused_ready, unused_last;

  function automatic logic [PieceW-1:0] joined(logic [WIDTH-1:0][19:0] fields, int width);
    joined = '0;
    for (int i = 0; i < WIDTH; i++) joined |= (PieceW'(fields[i]) & ~({PieceW{1'b1}} << width)) << (i * width);
  endfunction

  always_comb begin
    {bits, piece} = '0;
    if (fields_of_i inside {ResultW, ResultWApprox}) begin
      {bits, piece} = W1Bits[set_i] == 6 ? {6'(6 * WIDTH), joined(fields_i, 6)} : {6'(4 * WIDTH), joined(fields_i, 4)};
    end else if (SIGNS) begin
      if (fields_of_i == ResultCs && ZBits[set_i] == 18) {bits, piece} = {6'(18 * WIDTH), joined(fields_i, 18)};
      else if (fields_of_i == ResultCs) {bits, piece} = {6'(20 * WIDTH), joined(fields_i, 20)};
      else if (fields_of_i == ResultT1) {bits, piece} = {6'(T1Bits * WIDTH), joined(fields_i, T1Bits)};
      else if (fields_of_i == ResultT0) {bits, piece} = {6'(T0Bits * WIDTH), joined(fields_i, T0Bits)};
      else if (secrets_valid_i) {bits, piece} = {3'(SBits[set_i]), 3'd0, PieceW'(secrets_i)};
      else if (hint_byte_valid_i) {bits, piece} = {6'd8, PieceW'(hint_byte_i)};
    end
  end

  assign unused_bits = ^{secrets_i, hint_byte_i, count};
  assign at_o        = word_apart_q ? apart_ends_o : run_ends_o;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      piece_q       <= '0;
      grains_q      <= '0;
      piece_apart_q <= 1'b0;
      word_apart_q  <= 1'b0;
      apart_ends_o  <= ADDR_W'(ZAt[set_i]);
      run_ends_o    <= ADDR_W'(BodyAt);
    end else begin
      piece_q       <= piece;
      grains_q      <= CountW'(bits / 6'(Grain));
      piece_apart_q <= SIGNS && fields_of_i inside {ResultCs, ResultT0};
      word_apart_q  <= piece_apart_q;
      if (routine_i == RoutineKeygen) apart_ends_o <= ADDR_W'(T0At[set_i]);
      else if (valid_o && word_apart_q) apart_ends_o <= apart_ends_o + 1'b1;
      if (valid_o && !word_apart_q) run_ends_o <= run_ends_o + 1'b1;
    end
  end

  pqg_packer #(.GRAIN(Grain), .IN(PieceW / Grain), .OUT(64 / Grain)) u_words (
    .clk_i, .clear_i, .in_data_i(piece_q), .in_count_i(grains_q), .in_last_i(1'b0), .in_valid_i(1'b1),
    .in_ready_o(unused_ready), .out_data_o(word_o), .out_count_o(count), .out_last_o(unused_last),
    .out_valid_o(valid_o), .out_ready_i(1'b1)
  );

`ifndef SYNTHESIS
  logic was_apart_q;

  always @(posedge clk_i) begin
    if (!clear_i) begin
      sources_take_turns : assert ($onehot0({fields_of_i != ResultVector, secrets_valid_i, hint_byte_valid_i}));
      if (grains_q != '0 && piece_apart_q != was_apart_q) begin
        runs_end_on_words : assert (count == '0 || valid_o);
      end
    end
    if (clear_i || grains_q != '0) was_apart_q <= !clear_i && piece_apart_q;
  end
`endif
endmodule
