// SPDX-License-Identifier: Apache-2.0
// The permutation Keccak-f[1600] and its state, one round a cycle. Data comes in by one of two ways; tie the other off.
//   - write_i replaces lanes with those of lanes_i while the permutation rests, and start_i then starts it.
//   - absorb_i XORs all of lanes_i into the result of the last round, or into a cleared state, and starts it again.
//     Hold finish_i low to make the last round wait for that.
// Timing: the 24 rounds take the 24 cycles after start_i or absorb_i. start_i may come with the last round.
// Secrets: clear_i wipes the state and stops the rounds in one cycle.
module pqg_keccak_f #(
  parameter int LANES = 17  // that data can reach
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic                  stop_i,  // abandons the rounds at once, so that lanes can be written in this cycle
  input  pqg_keccak_pkg::lane_t lanes_i[LANES],
  input  logic [LANES-1:0]      write_i,
  input  logic [LANES-1:0]      flip_i,  // at rest, inverts bit 63 of a lane, written or not: the end of the padding
  input  logic                  start_i,
  input  logic                  absorb_i,
  input  logic                  finish_i,
  output logic                  busy_o,
  output logic                  ending_o,  // the round that is due is the last
  output pqg_keccak_pkg::lane_t state_o[25]
);
  typedef pqg_keccak_pkg::lane_t lane_t;

  logic [4:0] next_round_q;  // one ahead, so that the constant comes from a register
  logic [6:0] constant_q;
  logic       step;
  lane_t      rounded[25];

  assign step = absorb_i || (busy_o && !stop_i && (!ending_o || finish_i));

  always_ff @(posedge clk_i) begin
    if (clear_i || stop_i) begin
      busy_o       <= 1'b0;
      ending_o     <= 1'b0;
      next_round_q <= '0;
      constant_q   <= '0;  // a round then leaves a zero state zero, which absorb_i relies on
    end else if (start_i || absorb_i) begin
      busy_o       <= 1'b1;
      ending_o     <= 1'b0;
      next_round_q <= 5'd1;
      constant_q   <= pqg_keccak_pkg::RoundConstants[0][6:0];
    end else if (step) begin
      busy_o       <= !ending_o;
      ending_o     <= next_round_q == 5'd23;
      next_round_q <= next_round_q + 5'd1;
      constant_q   <= pqg_keccak_pkg::RoundConstants[next_round_q][6:0];
    end
  end

  pqg_keccak_round u_round (.state_i(state_o), .constant_i(constant_q), .state_o(rounded));

  for (genvar i = 0; i < 25; i++) begin : gen_lane
    lane_t lane_q;
    assign state_o[i] = lane_q;

    if (i < LANES) begin : gen_written
      always_ff @(posedge clk_i) begin
        if (clear_i) begin
          lane_q <= '0;
        end else if (step) begin
          lane_q <= rounded[i] ^ (absorb_i ? lanes_i[i] : '0);
        end else begin
          if (write_i[i]) lane_q <= lanes_i[i];
          if (flip_i[i]) lane_q[63] <= !(write_i[i] ? lanes_i[i][63] : lane_q[63]);
        end
      end
    end else begin : gen_capacity
      always_ff @(posedge clk_i) begin
        if (clear_i) lane_q <= '0;
        else if (step) lane_q <= rounded[i];
      end
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && !stop_i && busy_o) begin
      rests_while_written : assert (write_i == '0 && flip_i == '0);
      restarts_at_the_end : assert (ending_o || !(start_i || absorb_i));
    end
  end
`endif
endmodule
