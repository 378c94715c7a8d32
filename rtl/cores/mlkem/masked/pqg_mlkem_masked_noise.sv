// SPDX-License-Identifier: Apache-2.0
// Turns each secret hash that the program has asked for into a polynomial of noise in arithmetic shares. The last one
// of an encryption also gets the message.
// Timing: a beat a cycle, and three cycles between polynomials.
// Stalls: it begins a polynomial only with room for all of it, and not while hold_i is high.
// Secrets: the gadgets get zeros between beats. clear_i wipes it in one cycle.
module pqg_mlkem_masked_noise
  import pqg_mlkem_masked_pkg::*;
#(
  parameter int K = 3
) (
  input  logic                                     clk_i,
  input  logic                                     clear_i,
  input  logic [1:0]                               encrypts_i,
  input  nonce_t [1:0]                             asked_i,
  output nonce_t [1:0]                             read_o,
  input  logic                                     hold_i,
  output logic                                     idle_o,
  output logic                                     mismatch_o,
  input  logic [1:0][pqg_mask_pkg::NoiseFresh-1:0] fresh_i,
  input  beat_t                                    masks_i,

  (* masking = "shares" *) input logic [1:0][63:0] hashed_i,
  input  logic                                     hashed_valid_i,
  output logic                                     hashed_ready_o,
  output logic                                     hashed_release_o,
  output logic [BeatW-1:0]                         message_beat_o,
  (* masking = "shares" *) input logic [1:0][1:0]  message_i,

  input  logic [1:0]                               room_i,
  output logic [1:0]                               claim_o,
  (* masking = "shares" *) output beat_t [1:0]     beat_o,
  output logic [1:0]                               valid_o
);
  localparam int Eta    = K == 2 ? 3 : 2;
  localparam int GrainW = 4;  // a beat takes η grains

  (* masking = "shares" *) logic [1:0][1:0][2*Eta-1:0] bits_q;  // by share, and then by coefficient
  (* masking = "shares" *) logic [1:0][1:0]            message_q;

  logic [1:0][BeatW-1:0] beat_q;
  logic [1:0]            active_q, release_q, cut_q, cutter_ready;
  logic                  unused_ready;

  assign idle_o           = !active_q[0] && !release_q[0];
  assign hashed_ready_o   = active_q[0] && cutter_ready[0];
  assign hashed_release_o = release_q[0];
  assign message_beat_o   = beat_q[0];
  assign unused_ready     = cutter_ready[1];

  for (genvar i = 0; i < 2; i++) begin : gen_share
    logic [GrainW*Eta-1:0] piece;
    logic                  is_wide, begins, has_piece, cuts, ends;

    assign is_wide = Eta == 3 && (!encrypts_i[i] || read_o[i] < nonce_t'(K));
    assign begins  = !active_q[i] && !release_q[i] && asked_i[i] != read_o[i] && room_i[i] && !hold_i;
    assign cuts    = active_q[i] && has_piece && !clear_i;
    assign ends    = cuts && &beat_q[i];

    pqg_unpacker #(.GRAIN(GrainW), .IN(64 / GrainW), .OUT(Eta)) u_cutter (
      .clk_i, .clear_i(clear_i || !active_q[i]), .in_data_i(hashed_i[i]), .in_valid_i(hashed_valid_i),
      .in_ready_o(cutter_ready[i]), .take_i(is_wide ? 2'd3 : 2'd2), .out_data_o(piece), .out_valid_o(has_piece),
      .out_ready_i(1'b1)
    );

    pqg_delay #(.CYCLES(pqg_mask_pkg::noise_latency(Eta))) u_valid (
      .clk_i, .clear_i, .enable_i(1'b1), .data_i(cut_q[i]), .data_o(valid_o[i])
    );

    always_ff @(posedge clk_i) begin
      for (int c = 0; c < 2; c++) begin
        if (!cuts) bits_q[i][c] <= '0;
        else bits_q[i][c] <= is_wide ? piece[2*Eta*c+:2*Eta] : {Eta'(piece[4*c+2+:2]), Eta'(piece[4*c+:2])};
      end
      message_q[i] <= cuts && read_o[i] == nonce_t'(2 * K) ? message_i[i] : '0;
      cut_q[i]     <= cuts;
      release_q[i] <= ends;
      claim_o[i]   <= begins && !clear_i;
      active_q[i]  <= !clear_i && (begins || (active_q[i] && !ends));
      beat_q[i]    <= clear_i ? '0 : beat_q[i] + BeatW'(cuts);
      read_o[i]    <= clear_i ? '0 : read_o[i] + nonce_t'(ends);
    end
  end

  for (genvar c = 0; c < 2; c++) begin : gen_coefficient
    pqg_masked_noise #(.ETA(Eta), .Q(pqg_mlkem_pkg::Q), .SCALE(pqg_mlkem_pkg::scaled(1))) u_noise (
      .clk_i, .clear_i, .scaled_i(encrypts_i[c]), .bits_i({bits_q[1][c], bits_q[0][c]}),
      .message_i({message_q[1][c], message_q[0][c]}), .fresh_i(fresh_i[c]), .mask_i(masks_i[c]),
      .noise_o({beat_o[1][c], beat_o[0][c]})
    );
  end

  always_ff @(posedge clk_i) begin
    mismatch_o <= !clear_i && {active_q[0], cut_q[0], valid_o[0], beat_q[0], read_o[0]}
                              != {active_q[1], cut_q[1], valid_o[1], beat_q[1], read_o[1]};
  end
endmodule
