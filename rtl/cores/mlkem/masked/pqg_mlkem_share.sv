// SPDX-License-Identifier: Apache-2.0
// All the linear work on one arithmetic share: the plain core's lanes, with their queues and a schedule of their own.
// Timing: the plain core's. A result leaves in beats, each a cycle after take_i.
// Stalls: a result keeps the next one waiting until its last beat is gone and drained_i is high.
// Secrets: beat_o is zero between beats. clear_i wipes the registers in one cycle, and scrub_i then the RAMs.
module pqg_mlkem_share #(
  parameter  int K       = 3,
  parameter  int LANES   = 8,
  parameter  bit USE_DSP = 1'b1,
  localparam int Half    = LANES / 2,
  localparam int TraceW  = 8
) (
  input  logic                             clk_i,
  input  logic                             clear_i,
  input  pqg_mlkem_pkg::wipe_t             scrub_i,
  input  pqg_mlkem_pkg::mode_t             mode_i,

  output logic                             operand_room_o,
  input  logic                             operand_claim_i,
  input  pqg_mlkem_pkg::coeff_t [Half-1:0] operand_i,
  input  logic [1:0]                       operand_valid_i,  // it is the first, or the second, half of its row
  output logic                             factor_room_o,
  input  pqg_mlkem_pkg::coeff_t [Half-1:0] factor_i,
  input  logic [1:0]                       factor_valid_i,

  output logic                             busy_o,           // with a result
  output pqg_mlkem_pkg::result_e           result_o,
  output logic                             offers_o,
  input  logic                             take_i,
  output pqg_mlkem_masked_pkg::beat_t      beat_o,
  output logic                             beat_valid_o,
  input  logic                             drained_i,
  output logic [TraceW-1:0]                trace_o           // a checksum of its control, for comparison
);
  typedef pqg_mlkem_pkg::coeff_t coeff_t;

  // The queues. The sponge holds two more of each kind, and rows of four entries outrun it by still more.
  localparam int OperandPolys = 2;
  localparam int FactorPolys  = LANES == 8 && K == 4 ? 4 : 2;

  localparam int RowW    = pqg_mlkem_pkg::row_bits(LANES);
  localparam int BankW   = $clog2(K + 1) + RowW - 1;
  localparam int FactorW = RowW + $clog2(FactorPolys);
  localparam int Watched = $bits(pqg_mlkem_pkg::step_t) + 2 * BankW + $bits(pqg_mlkem_pkg::result_e) + 3;

  pqg_mlkem_pkg::step_t                   step;
  pqg_mlkem_pkg::result_e                 claimed_result;
  coeff_t [LANES-1:0]                     commons, factors;
  coeff_t [1:0][LANES-1:0]                operands, result_rows;
  pqg_mlkem_masked_pkg::beat_t [Half-1:0] beats;
  logic [1:0][BankW-1:0]                  step_banks;
  logic [RowW-1:0]                        step_operand, operand_address;
  logic [FactorW-1:0]                     step_factor;
  logic [1:0][RowW-2:0]                   result_address;
  logic [1:0]                             result_we;
  logic [$clog2(Half)-1:0]                part_q;
  logic [Watched-1:0]                     watched;
  logic [TraceW-1:0]                      trace;
  logic operands_arrive, factors_arrive, operand_free, factor_free, claim, result_next, result_last, read_all, takes;
  logic unused_flushed, unused_done, unused_has_all;

  assign takes   = take_i && offers_o;
  assign watched = {step, step_banks, result_o, busy_o, offers_o, beat_valid_o};

  always_comb begin
    trace = '0;
    for (int b = 0; b < Watched; b++) trace[b%TraceW] ^= watched[b];
  end

  always_ff @(posedge clk_i) begin
    beat_o <= clear_i || !takes ? '0 : beats[part_q];
    if (clear_i) begin
      {busy_o, beat_valid_o, part_q, trace_o} <= '0;
    end else begin
      busy_o       <= claim || (busy_o && !(read_all && !beat_valid_o && drained_i));
      beat_valid_o <= takes;
      trace_o      <= trace;
      if (takes) part_q <= part_q + 1'b1;
    end
  end

  pqg_mlkem_operand_queue #(.LANES(LANES), .POLYS(OperandPolys)) u_operands (
    .clk_i, .clear_i, .wipe_i(scrub_i), .room_o(operand_room_o), .claim_i(operand_claim_i), .halves_i(operand_valid_i),
    .row_i({2{operand_i}}), .arrives_o(operands_arrive), .address_i(operand_address), .rows_o(operands),
    .free_i(operand_free)
  );

  pqg_mlkem_factors #(.LANES(LANES), .POLYS(FactorPolys)) u_factors (
    .clk_i, .clear_i, .wipe_i(scrub_i), .half_i(factor_i), .half_valid_i(factor_valid_i), .flush_i(1'b0),
    .flushed_o(unused_flushed), .room_o(factor_room_o), .arrives_o(factors_arrive), .free_i(factor_free),
    .address_i(step_factor), .commons_o(commons), .row_o(factors)
  );

  pqg_mlkem_schedule #(.LANES(LANES), .MAX_RANK(K), .FACTOR_POLYS(FactorPolys)) u_schedule (
    .clk_i, .clear_i, .mode_i, .rank_i(3'(K)), .operands_arrive_i(operands_arrive),
    .factors_arrive_i(factors_arrive), .emitter_busy_i(busy_o), .emitter_claim_o(claim), .result_o(claimed_result),
    .step_o(step), .bank_address_o(step_banks), .operand_address_o(step_operand), .factor_address_o(step_factor),
    .done_o(unused_done)
  );

  pqg_mlkem_lanes #(.LANES(LANES), .MAX_RANK(K), .USE_DSP(USE_DSP)) u_lanes (
    .clk_i, .clear_i, .wipe_i(scrub_i), .step_i(step), .bank_address_i(step_banks), .operand_address_i(step_operand),
    .operand_address_o(operand_address), .operands_i(operands), .operand_free_o(operand_free),
    .factor_free_o(factor_free), .commons_i(commons), .factors_i(factors), .result_we_o(result_we),
    .result_address_o(result_address), .result_o(result_rows), .result_next_o(result_next), .result_last_o(result_last)
  );

  pqg_mlkem_result #(.LANES(LANES)) u_result (
    .clk_i, .clear_i, .wipe_i(scrub_i), .claim_i(claim), .result_i(claimed_result), .we_i(result_we),
    .address_i(result_address), .rows_i(result_rows), .next_i(result_next), .last_i(result_last), .result_o,
    .has_all_o(unused_has_all), .read_all_o(read_all), .row_o(beats), .valid_o(offers_o),
    .ready_i(take_i && &part_q)
  );
endmodule
