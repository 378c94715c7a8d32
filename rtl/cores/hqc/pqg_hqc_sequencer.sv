// Runs the steps of a command one after the other, and counts their words onto the bus.
// Timing: a step takes two cycles beside its words, and a skipped one takes one. Each starts on an empty bus,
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

  output logic                        moving_o,   // the step wants words from its source
  input  logic                        offered_i,  // which has one
  output logic                        moves_o,    // and the bus takes it
  input  logic                        sampled_i,  // the sampler needs no more
  output logic                        bus_valid_o,
  output logic                        bus_last_o,
  input  logic                        bus_ready_i
);
  typedef enum logic [1:0] {StIdle, StBegin, StMove, StDrain} state_e;

  state_e                  state_q, state_d;
  pqg_hqc_plan_pkg::step_t next_step;
  logic [4:0]              index_q;
  logic [9:0]              left_q;
  logic                    bus_free, is_last, fetches;

  assign bus_free = !bus_valid_o || bus_ready_i;
  assign moving_o = state_q == StMove;
  assign moves_o  = moving_o && bus_free && offered_i;
  assign is_last  = left_q == 10'd1;
  assign fetches  = state_d == StBegin;

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      StIdle: if (start_i) state_d = StBegin;
      StBegin: if (begins_o) state_d = step_o.action == pqg_hqc_plan_pkg::ActFinish ? StIdle : StMove;
      StMove: if (step_o.sinks.sampler ? sampled_i : moves_o && is_last) state_d = StDrain;
      StDrain: if (bus_free) state_d = StBegin;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q     <= StIdle;
      step_o      <= '0;
      begins_o    <= 1'b0;
      bus_valid_o <= 1'b0;
    end else begin
      state_q  <= state_d;
      begins_o <= fetches && (next_step.commands & command_i) != '0;
      if (fetches) step_o <= next_step;
      if (bus_free) bus_valid_o <= moves_o;
    end

    if (clear_i || (state_q == StBegin && state_d == StIdle)) index_q <= '0;
    else if (fetches) index_q <= index_q + 5'd1;

    if (state_q == StIdle) begin
      left_q     <= '0;
      bus_last_o <= 1'b0;
    end else if (state_q == StBegin) begin
      left_q <= step_o.words;
    end else if (moves_o) begin
      left_q     <= left_q - 10'd1;
      bus_last_o <= is_last;
    end
  end

  pqg_hqc_program #(.LEVEL(LEVEL)) u_program (.kem_i, .index_i(index_q), .step_o(next_step));
endmodule
