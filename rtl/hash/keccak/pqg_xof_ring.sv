// SPDX-License-Identifier: Apache-2.0
// The form of pqg_xof without buffers, for a core that hashes one thing at a time and wants the least area at a
// round a cycle. It has pqg_xof's ports. The next input waits for release_i, and so no hash needs a plan: every
// output is endless, out_dry_o stays low, and again_i is never due.
// Timing: a block takes 24 cycles, and one for each word of the highest rate. A new hash takes one more.
// Secrets: clear_i wipes it in two cycles, and so does release_i.
module pqg_xof_ring #(
  parameter pqg_xof_pkg::rates_t RATES = pqg_xof_pkg::offer(pqg_xof_pkg::Shake256)
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic [63:0]           in_data_i,
  input  logic                  in_last_i,
  input  pqg_xof_pkg::request_t in_request_i,
  input  logic                  in_valid_i,
  output logic                  in_ready_o,
  output logic [63:0]           out_data_o,
  output logic                  out_valid_o,
  input  logic                  out_ready_i,
  output logic                  out_dry_o,
  input  logic                  release_i,
  input  logic                  again_i
);
  pqg_keccak_pkg::lane_t state[25];
  logic [4:0]            place;
  logic                  restart_q;  // it reaches the whole state
  logic                  ready, valid, unused_plan;

  assign in_ready_o  = ready && !restart_q;
  assign out_valid_o = valid && !restart_q;
  assign out_dry_o   = 1'b0;
  assign unused_plan = ^{in_request_i.blocks, again_i};

  always_ff @(posedge clk_i) restart_q <= clear_i || release_i;

  pqg_keccak_ring #(.RATES(RATES)) u_ring (
    .clk_i, .clear_i(restart_q), .in_data_i, .in_last_i, .in_rate_i(in_request_i.rate), .in_valid_i, .in_ready_o(ready),
    .out_data_o, .out_valid_o(valid), .out_ready_i,
    .state_o(state), .place_o(place), .load_i(1'b0), .state_i(state), .place_i(place)
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) again_only_when_dry : assert (!again_i);
`endif
endmodule
