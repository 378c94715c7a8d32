// SPDX-License-Identifier: Apache-2.0
// A sponge without buffers, at a round a cycle. Its users are pqg_xof_ring and the sponges that set a hash aside.
//
// The first lanes, as many as the highest rate has, turn as a ring: a word leaves at lane 0, and comes back at the
// ring's last lane with the input added. So no lane is ever selected, for reading or for writing, which saves a tenth
// of the LUTs. In return each block takes a whole lap, even if it is short or its rate is lower.
//
// The words are those of pqg_xof, and the output has no end. While in_ready_o is high, state_o and place_o are all
// there is to the hash. load_i puts such a pair back at any time, and the input goes on from there.
// Timing: a block takes 24 cycles, and one for each lane of the ring.
// Stalls: in_ready_o and out_valid_o are registers. in_valid_i and out_ready_i reach the enables of the whole ring.
// Secrets: clear_i wipes it in one cycle, and starts the next hash. A word taken with clear_i or load_i is lost.
module pqg_keccak_ring #(
  parameter pqg_xof_pkg::rates_t RATES = pqg_xof_pkg::offer(pqg_xof_pkg::Shake256)
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic [63:0]           in_data_i,
  input  logic                  in_last_i,
  input  pqg_xof_pkg::rate_t    in_rate_i,
  input  logic                  in_valid_i,
  output logic                  in_ready_o,
  output logic [63:0]           out_data_o,
  output logic                  out_valid_o,
  input  logic                  out_ready_i,

  output pqg_keccak_pkg::lane_t state_o[25],
  output logic [4:0]            place_o,  // turns since the lap began
  input  logic                  load_i,
  input  pqg_keccak_pkg::lane_t state_i[25],
  input  logic [4:0]            place_i
);
  localparam int Ring   = $clog2(RATES + 1) - 1;
  localparam int Rounds = 24;

  if (Ring < 2 || Ring > 24 || RATES[0]) begin : gen_bad_rates
    $error("pqg_keccak_ring: the highest rate must be 2 to 24, and none may be 0");
  end

  typedef pqg_keccak_pkg::lane_t lane_t;
  typedef enum logic [1:0] {StAbsorb, StPad, StSqueeze} phase_e;

  phase_e             phase_q, phase_d;
  pqg_xof_pkg::rate_t rate_q, rate;
  logic [4:0]         next_round_q;
  logic [6:0]         constant_q;
  logic               past_rate_q, past_rate_d;  // the rest of the lap passes over lanes of the capacity
  logic               permuting_q, coasting_q;   // it turns with no word going in or out
  logic               at_lap_end, at_lower_rate_end, at_rate_end, pads, turns, computes;
  lane_t              added, rounded[25];

  assign rate        = in_ready_o ? in_rate_i : rate_q;
  assign at_lap_end  = place_o == 5'(Ring - 1);
  assign at_rate_end = at_lower_rate_end || (at_lap_end && !past_rate_q);
  assign past_rate_d = RATES[Ring-1:0] != '0 && !at_lap_end && (past_rate_q || at_lower_rate_end);
  assign pads        = phase_q == StPad || (in_ready_o && in_last_i);
  assign turns       = coasting_q || (in_valid_i && in_ready_o) || (out_valid_o && out_ready_i);
  assign computes    = permuting_q && !load_i;
  assign added       = (in_ready_o ? in_data_i : '0) ^ {pads && at_rate_end, 63'd0};
  assign out_data_o  = state_o[0];
  assign phase_d     = !pads ? phase_q : at_lap_end ? StSqueeze : StPad;

  always_comb begin
    at_lower_rate_end = 1'b0;
    for (int r = 1; r < Ring; r++) if (RATES[r] && rate == 5'(r) && place_o == 5'(r - 1)) at_lower_rate_end = 1'b1;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || load_i) begin
      phase_q     <= StAbsorb;
      rate_q      <= '0;
      place_o     <= clear_i ? '0 : place_i;
      past_rate_q <= 1'b0;
      permuting_q <= 1'b0;
      coasting_q  <= 1'b0;
      in_ready_o  <= 1'b1;
      out_valid_o <= 1'b0;
    end else if (turns) begin
      phase_q     <= phase_d;
      rate_q      <= rate;
      place_o     <= at_lap_end ? '0 : place_o + 5'd1;
      past_rate_q <= past_rate_d;
      permuting_q <= at_lap_end;
      coasting_q  <= !at_lap_end && (past_rate_d || pads);
      in_ready_o  <= !at_lap_end && !past_rate_d && phase_d == StAbsorb;
      out_valid_o <= !at_lap_end && !past_rate_d && phase_q == StSqueeze;
    end else if (permuting_q && next_round_q == 5'(Rounds)) begin
      permuting_q <= 1'b0;
      in_ready_o  <= phase_q == StAbsorb;
      out_valid_o <= phase_q == StSqueeze;
    end

    // One round ahead, so that the constant comes from a register.
    if (clear_i || !permuting_q) begin
      next_round_q <= 5'd1;
      constant_q   <= pqg_keccak_pkg::RoundConstants[0][6:0];
    end else begin
      next_round_q <= next_round_q + 5'd1;
      constant_q   <= pqg_keccak_pkg::RoundConstants[next_round_q][6:0];
    end
  end

  pqg_keccak_round u_round (.state_i(state_o), .constant_i(constant_q), .rows_i('1), .state_o(rounded));

  for (genvar i = 0; i < 25; i++) begin : gen_lane
    lane_t lane_q;
    assign state_o[i] = lane_q;

    if (i < Ring) begin : gen_ring
      lane_t turned, moved;
      assign turned = i == Ring - 1 ? state_o[0] ^ added : state_o[i+1];
      assign moved  = load_i ? state_i[i] : turned;

      always_ff @(posedge clk_i) begin
        if (clear_i) lane_q <= '0;
        else if (load_i || permuting_q || turns) lane_q <= computes ? rounded[i] : moved;
      end
    end else begin : gen_capacity
      always_ff @(posedge clk_i) begin
        if (clear_i) lane_q <= '0;
        else if (load_i || permuting_q) lane_q <= load_i ? state_i[i] : rounded[i];
      end
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && in_valid_i && in_ready_o) rate_is_offered : assert (RATES[in_rate_i]);
  end
`endif
endmodule
