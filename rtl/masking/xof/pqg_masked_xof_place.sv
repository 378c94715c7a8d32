// SPDX-License-Identifier: Apache-2.0
// The progress of the hash in one of the two places of pqg_masked_xof's ring. A lap of the ring is one round of each.
// The outputs describe this place's next lap, and lap_i starts that. A hash's first lap adds its block to a zero state.
module pqg_masked_xof_place #(
  parameter int ROUNDS    = 24,
  parameter int OUT_WORDS = 17
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic                  drop_i,     // forget the hash
  input  logic                  again_i,    // with drop_i: the next hash is the one that ran dry here
  input  logic                  release_i,
  input  logic                  block_i,    // the collector is full, and for this place
  input  logic                  closes_i,
  input  pqg_xof_pkg::request_t request_i,
  input  logic                  room_i,     // for the whole output of another hash
  input  logic                  lap_i,
  output logic                  busy_o,
  output logic                  starts_o,
  output logic                  waits_o,    // for its next block, and so holds up the ring
  output logic                  feeds_o,
  output logic                  gives_o,    // the lap ends in a block of output
  output logic                  ends_o,     // the last one
  output logic [4:0]            words_o,    // of a block of output
  output logic [6:0]            constant_o
);
  localparam int PassW = 4;

  logic [4:0]       round_q, round_d;
  logic [2:0]       planned_q, left_q;    // blocks of output, and those of them still to come
  logic [PassW-1:0] given_q, skipped_q;   // plans that were read to their end, and those still to be passed over
  logic             last_round_q, closed_q, repeats_q, yields, needs_block;

  assign needs_block = last_round_q && !closed_q;
  assign yields      = last_round_q && closed_q;
  assign starts_o    = !busy_o && block_i && room_i;
  assign waits_o     = needs_block && !block_i;
  assign feeds_o     = starts_o || needs_block;
  assign gives_o     = yields && skipped_q == '0;
  assign ends_o      = gives_o && left_q == 3'd1;
  assign round_d     = busy_o && !last_round_q ? round_q + 5'd1 : '0;

  always_ff @(posedge clk_i) begin
    if (clear_i || drop_i) begin
      {busy_o, words_o, constant_o, round_q, last_round_q, closed_q, planned_q, left_q, skipped_q} <= '0;
      repeats_q <= 1'b1;
    end else if (lap_i) begin
      busy_o       <= starts_o || (busy_o && !ends_o);
      round_q      <= round_d;
      last_round_q <= 32'(round_q) == ROUNDS - 2;
      constant_o   <= starts_o || (busy_o && !ends_o) ? pqg_keccak_pkg::RoundConstants[round_d][6:0] : '0;
      if (feeds_o) begin
        closed_q  <= closes_i;
        planned_q <= request_i.blocks;
        left_q    <= request_i.blocks;
        words_o   <= 32'(request_i.rate) < OUT_WORDS ? request_i.rate : 5'(OUT_WORDS);
        skipped_q <= repeats_q ? given_q : '0;
        if (closes_i) repeats_q <= 1'b0;
      end else if (yields) begin
        left_q <= left_q == 3'd1 ? planned_q : left_q - 3'd1;
        if (left_q == 3'd1 && skipped_q != '0) skipped_q <= skipped_q - 1'b1;
      end
    end

    if (clear_i || release_i) given_q <= '0;
    else if (again_i) given_q <= given_q + 1'b1;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (again_i && !clear_i) plans_are_counted : assert (given_q != '1);
    if (lap_i && feeds_o && closes_i && !clear_i) never_endless : assert (request_i.blocks != pqg_xof_pkg::Endless);
  end
`endif
endmodule
