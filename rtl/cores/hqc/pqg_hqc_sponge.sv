// SPDX-License-Identifier: Apache-2.0
// The one sponge of all HQC's hashes. Its first 17 lanes turn as a ring: a word leaves at lane 0, and comes back
// at lane 16 with the input added. So no lane is ever selected, for reading or for writing.
// It adds the domain byte and the padding. Offering input while it squeezes starts the next hash.
// The input of H and J ends in a partial word, as a vector does; the other inputs end in a full one.
// G and I give at most 9 words.
// Timing: 41 cycles a block, at either rate.
// Stalls: in_ready_o and out_valid_o come from registers alone.
// Secrets: clear_i, and the start of the next hash, wipe the state within two cycles.
module pqg_hqc_sponge #(
  parameter int LEVEL = 1
) (
  input  logic               clk_i,
  input  logic               clear_i,
  input  logic [63:0]        in_data_i,  // zero beyond the input's end
  input  pqg_hqc_pkg::hash_e in_hash_i,
  input  logic               in_last_i,
  input  logic               in_valid_i,
  output logic               in_ready_o,
  output logic [63:0]        out_data_o,
  output logic               out_valid_o,
  input  logic               out_ready_i
);
  localparam int Ring      = 17;
  localparam int ShortRate = 9;  // of SHA3-512

  typedef pqg_keccak_pkg::lane_t lane_t;
  typedef enum logic [1:0] {StAbsorb, StTrailer, StFill, StSqueeze} phase_e;

  phase_e             phase_q, phase_d;
  pqg_hqc_pkg::hash_e hash_q;
  logic [4:0]         word_q, next_round_q;
  logic [6:0]         constant_q;
  logic               restart_q, permuting_q, past_rate_q, past_rate_d, unprompted_q;
  logic               is_short, at_ring_end, at_rate_end, shares_word, own_word, pads, turns, last_round;
  lane_t              added, state[25], rounded[25];

  assign is_short    = hash_q == pqg_hqc_pkg::HashG || hash_q == pqg_hqc_pkg::HashI;
  assign at_ring_end = word_q == 5'(Ring - 1);
  assign at_rate_end = is_short ? word_q == 5'(ShortRate - 1) : at_ring_end;
  assign past_rate_d = !at_ring_end && (past_rate_q || at_rate_end);
  assign last_round  = next_round_q == 5'd24;
  assign turns       = unprompted_q || (in_valid_i && in_ready_o) || (out_valid_o && out_ready_i);
  assign out_data_o  = state[0];

  // What a turn does. The trailer shares the input's last word, or has one of its own.
  assign shares_word = in_ready_o && in_last_i && (in_hash_i == pqg_hqc_pkg::HashH || in_hash_i == pqg_hqc_pkg::HashJ);
  assign own_word    = phase_q == StTrailer && !past_rate_q;
  assign pads        = shares_word || own_word || phase_q == StFill;

  always_comb begin
    added = in_ready_o ? in_data_i : '0;
    if (shares_word) added |= 64'(pqg_hqc_pkg::trailer(LEVEL, in_hash_i)) << 8 * pqg_hqc_pkg::odd_bytes(LEVEL);
    if (own_word) added |= 64'(pqg_hqc_pkg::trailer(LEVEL, hash_q));
    if (at_rate_end && pads) added[63] = 1'b1;

    phase_d = phase_q;
    if (pads) phase_d = at_ring_end ? StSqueeze : StFill;
    else if (in_ready_o && in_last_i) phase_d = StTrailer;
  end

  // The ring waits for input, waits for its output to be taken, or turns unprompted; while it permutes, none of them.
  always_ff @(posedge clk_i) begin
    restart_q <= clear_i || (phase_q == StSqueeze && in_valid_i && !restart_q);

    if (restart_q) begin
      phase_q      <= StAbsorb;
      hash_q       <= pqg_hqc_pkg::HashXof;
      word_q       <= '0;
      past_rate_q  <= 1'b0;
      permuting_q  <= 1'b0;
      in_ready_o   <= 1'b1;
      out_valid_o  <= 1'b0;
      unprompted_q <= 1'b0;
    end else if (turns) begin
      phase_q      <= phase_d;
      word_q       <= at_ring_end ? '0 : word_q + 5'd1;
      past_rate_q  <= past_rate_d;
      permuting_q  <= at_ring_end;
      in_ready_o   <= !at_ring_end && phase_d == StAbsorb && !past_rate_d;
      out_valid_o  <= !at_ring_end && out_valid_o;
      unprompted_q <= !at_ring_end && !out_valid_o && (phase_d != StAbsorb || past_rate_d);
      if (in_ready_o) hash_q <= in_hash_i;
    end else if (permuting_q && last_round) begin
      permuting_q  <= 1'b0;
      in_ready_o   <= phase_q == StAbsorb;
      out_valid_o  <= phase_q == StSqueeze;
      unprompted_q <= phase_q == StTrailer;
    end

    // One round ahead, so that the constant comes from a register.
    next_round_q <= permuting_q ? next_round_q + 5'd1 : 5'd1;
    constant_q   <= pqg_keccak_pkg::RoundConstants[permuting_q ? next_round_q : 5'd0][6:0];
  end

  pqg_keccak_round u_round (.state_i(state), .constant_i(constant_q), .state_o(rounded));

  for (genvar i = 0; i < 25; i++) begin : gen_lane
    lane_t lane_q;
    assign state[i] = lane_q;

    if (i < Ring) begin : gen_ring
      lane_t turned;
      assign turned = i == Ring - 1 ? state[0] ^ added : state[i+1];

      always_ff @(posedge clk_i) begin
        if (restart_q) lane_q <= '0;
        else if (permuting_q || turns) lane_q <= permuting_q ? rounded[i] : turned;
      end
    end else begin : gen_capacity
      always_ff @(posedge clk_i) begin
        if (restart_q) lane_q <= '0;
        else if (permuting_q) lane_q <= rounded[i];
      end
    end
  end
endmodule
