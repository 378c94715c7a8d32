// SPDX-License-Identifier: Apache-2.0
// SHAKE256 with 16 bits of output a cycle. The 17 lanes of the rate turn as a ring, one place for each word that goes
// in or out, so that nothing selects a lane: pqg_sponge spends a tenth of its LUTs on that.
// Timing: a block takes 24 cycles, and before them 17 to absorb it, however short it is, or 68 to read it.
// Stalls: in_ready_o and out_valid_o come from registers alone. clear_i starts the next hash.
module pqg_falcon_sponge (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic [63:0] in_data_i,   // zero beyond in_bytes_i
  input  logic [3:0]  in_bytes_i,  // 8, or 0 to 8 in the last word
  input  logic        in_last_i,
  input  logic        in_valid_i,
  output logic        in_ready_o,
  output logic [15:0] out_data_o,
  output logic        out_valid_o,
  input  logic        out_ready_i
);
  localparam int          Rate   = 17;
  localparam logic [63:0] Suffix = 64'h1F;

  typedef pqg_keccak_pkg::lane_t lane_t;
  typedef enum logic [1:0] {StAbsorb, StSuffix, StZeros, StSqueeze} state_e;

  state_e      state_q, state_d;
  lane_t       word, word_q, lanes[25], turned[Rate];
  logic [4:0]  count_q;
  logic [1:0]  piece_q;
  logic [15:0] last_piece_q;
  logic        word_valid_q, ends_block_q, permuting, turns, has_room, at_end, put, padded, taken, unused_ending;

  // Each turn is decided a cycle early, because it fans out to the enables of the whole rate. Reading turns the ring
  // with a word of zeros, and that is why a lane's last piece has a register.
  assign turns       = word_valid_q && !permuting;
  assign has_room    = !word_valid_q || !permuting;
  assign at_end      = count_q == 5'(Rate - 1);
  assign in_ready_o  = state_q == StAbsorb && has_room;
  assign out_valid_o = state_q == StSqueeze && (piece_q == 2'd3 || !(word_valid_q || permuting));
  assign out_data_o  = piece_q == 2'd3 ? last_piece_q : lanes[0][16*piece_q+:16];
  assign taken       = out_valid_o && out_ready_i;

  always_comb begin
    state_d = state_q;
    put     = has_room;
    padded  = 1'b0;
    word    = '0;
    unique case (state_q)
      StAbsorb: begin
        put    = has_room && in_valid_i;
        padded = !in_bytes_i[3];
        word   = in_data_i | (padded ? Suffix << {in_bytes_i[2:0], 3'd0} : '0);
        if (put && in_last_i) state_d = StSuffix;
      end
      StSuffix: begin
        padded = 1'b1;
        word   = Suffix;
      end
      StZeros: padded = 1'b1;
      default: put = taken && piece_q == 2'd2;
    endcase
    if (padded && at_end) word[63] = 1'b1;
    if (padded && put) state_d = at_end ? StSqueeze : StZeros;
  end

  always_ff @(posedge clk_i) begin
    if (has_room) word_q <= word;
    if (has_room) ends_block_q <= at_end;
    if (piece_q == 2'd2) last_piece_q <= lanes[0][63:48];

    if (clear_i) begin
      state_q      <= StAbsorb;
      count_q      <= '0;
      piece_q      <= '0;
      word_valid_q <= 1'b0;
    end else begin
      state_q <= state_d;
      if (put) count_q <= at_end ? '0 : count_q + 1'b1;
      if (taken) piece_q <= piece_q + 1'b1;
      if (has_room) word_valid_q <= put;
    end
  end

  for (genvar i = 0; i < Rate; i++) begin : gen_turn
    assign turned[i] = i == Rate - 1 ? lanes[0] ^ word_q : lanes[i+1];
  end

  pqg_keccak_f #(.LANES(Rate)) u_keccak (
    .clk_i, .clear_i, .stop_i(1'b0), .lanes_i(turned), .write_i({Rate{turns}}), .flip_i('0),
    .start_i(turns && ends_block_q), .absorb_i(1'b0), .finish_i(1'b1), .busy_o(permuting), .ending_o(unused_ending),
    .state_o(lanes)
  );
endmodule
