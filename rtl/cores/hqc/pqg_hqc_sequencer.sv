// SPDX-License-Identifier: Apache-2.0
// Runs the steps of a command one after the other, and counts their words onto the bus.
// Timing: a step takes three cycles beside its words, and a skipped one takes one. Each starts on an empty bus,
//         so step_o describes the word on the bus too.
module pqg_hqc_sequencer #(
  parameter int LEVEL = 1
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  input  logic                        start_i,
  input  pqg_hqc_plan_pkg::commands_t command_i,  // one of them, held until the command ends
  input  logic                        kem_i,      // it is ENCAPS or DECAPS
  output pqg_hqc_plan_pkg::step_t     step_o,
  output logic                        begins_o,   // the cycle of the step's action

  output logic                        wanted_o,   // the bus would take a word from the step's source
  input  logic                        offered_i,  // which has one
  input  logic                        sampled_i,  // the sampler needs no more
  output logic                        bus_valid_o,
  output logic                        bus_last_o,
  input  logic                        bus_ready_i  // high while the bus is empty
);
  typedef enum logic [1:0] {StIdle, StBegin, StMove, StDrain} state_e;

  state_e                  state_q, state_d;
  pqg_hqc_plan_pkg::step_t next_step;
  logic [4:0]              index_q;
  logic [9:0]              left_q;
  logic                    moves, is_last, fetches, finishes;

  assign wanted_o = state_q == StMove && bus_ready_i;
  assign moves    = wanted_o && offered_i;
  assign is_last  = left_q == 10'd1;
  assign finishes = begins_o && step_o.action == pqg_hqc_plan_pkg::ActFinish;

  always_comb begin
    state_d = state_q;
    fetches = 1'b0;
    unique case (state_q)
      StIdle: fetches = start_i;
      StBegin: begin
        fetches = !begins_o;
        state_d = finishes ? StIdle : StMove;
      end
      StMove: if (step_o.sinks.sampler ? sampled_i : moves && is_last) state_d = StDrain;
      StDrain: fetches = !bus_valid_o;
    endcase
    if (fetches) state_d = StBegin;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q     <= StIdle;
      step_o      <= '0;
      begins_o    <= 1'b0;
      bus_valid_o <= 1'b0;
    end else begin
      state_q     <= state_d;
      begins_o    <= fetches && (next_step.commands & command_i) != '0;
      bus_valid_o <= moves || !bus_ready_i;
      if (fetches) step_o <= next_step;
    end

    if (clear_i || finishes) index_q <= '0;
    else if (fetches) index_q <= index_q + 5'd1;

    if (state_q == StIdle) begin
      left_q     <= '0;
      bus_last_o <= 1'b0;
    end else if (state_q == StBegin) begin
      left_q <= step_o.words;
    end else if (moves) begin
      left_q     <= left_q - 10'd1;
      bus_last_o <= is_last;
    end
  end

  pqg_hqc_program #(.LEVEL(LEVEL)) u_program (.kem_i, .index_i(index_q), .step_o(next_step));
endmodule
