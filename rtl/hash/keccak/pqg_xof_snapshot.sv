// SPDX-License-Identifier: Apache-2.0
// Hashes that begin alike: a sponge without buffers that can remember a point of its input, and go back there.
// The two streams are those of pqg_xof. The output is endless, and restore_i or clear_i ends it.
// Timing: that of pqg_keccak_ring. Saving and restoring take no time.
// Stalls: in_ready_o and out_valid_o are registers. A word taken with restore_i is lost.
// Secrets: clear_i wipes the state in one cycle. The snapshot outlasts that, until save_i overwrites it.
module pqg_xof_snapshot #(
  parameter pqg_xof_pkg::rates_t RATES = pqg_xof_pkg::offer(pqg_xof_pkg::Shake256)
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic                  save_i,  // while in_ready_o is high: remember all that was absorbed before this cycle
  input  logic                  restore_i,
  input  logic [63:0]           in_data_i,
  input  logic                  in_last_i,
  input  pqg_xof_pkg::request_t in_request_i,
  input  logic                  in_valid_i,
  output logic                  in_ready_o,
  output logic [63:0]           out_data_o,
  output logic                  out_valid_o,
  input  logic                  out_ready_i
);
  pqg_keccak_pkg::lane_t state[25], saved[25];
  logic [4:0]            place, saved_place_q;
  logic                  unused_plan;

  assign unused_plan = ^in_request_i.blocks;

  always_ff @(posedge clk_i) if (save_i) saved_place_q <= place;

  for (genvar i = 0; i < 25; i++) begin : gen_lane
    pqg_keccak_pkg::lane_t saved_q;
    assign saved[i] = saved_q;
    always_ff @(posedge clk_i) if (save_i) saved_q <= state[i];
  end

  pqg_keccak_ring #(.RATES(RATES)) u_ring (
    .*, .in_rate_i(in_request_i.rate),
    .state_o(state), .place_o(place), .load_i(restore_i), .state_i(saved), .place_i(saved_place_q)
  );
endmodule
