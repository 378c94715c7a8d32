// SPDX-License-Identifier: Apache-2.0
// Weighs the syndrome and the error as the Q-decoder writes them: the threshold, the stop test and the weight test.
// Timing: a word is counted a quarter at a time, so it must hold for 4 cycles; the decoder sees to that.
//         converged_o is final a cycle after busy_o falls. The threshold is searched during Sigma, for use in Rho.
//         It is zero during Spread.
// Secrets: clear_i wipes the verdicts; the rest flushes in the first 5 cycles of the decoder's wipe.
module pqg_qdecoder_weigher #(
  parameter  int P     = 15013,
  parameter  int LANES = 64,
  parameter  int SUM_W = 7,
  localparam int Words = pqg_ledacrypt_pkg::words(P, LANES),
  localparam int WordW = $clog2(Words)
) (
  input  logic                      clk_i,
  input  logic                      clear_i,
  input  pqg_ledacrypt_pkg::phase_e phase_i,
  input  logic                      start_i,  // in the first cycle of a pass

  input  logic                      count_i,  // the word comes in the next cycle
  input  logic [WordW-1:0]          word_i,
  input  logic [LANES-1:0]          data_i,
  output logic                      busy_o,

  output logic [SUM_W-1:0]          threshold_o,
  output logic                      converged_o,
  output logic                      weight_ok_o
);
  localparam int Quarter = LANES / 4;
  localparam int Groups  = pqg_size_pkg::ceil_div(Quarter, 6);
  localparam int CountW  = $clog2(Quarter + 1);
  localparam int WeightW = $clog2(pqg_ledacrypt_pkg::blocks(P) * P + 1);
  localparam int Levels  = pqg_ledacrypt_pkg::levels(P);
  localparam int LevelW  = $clog2(Levels);
  localparam int Tail    = P % LANES;  // elements in the highest word; its other lanes repeat word 0
  localparam int Ignored = 64;         // as in the reference software, the stop test skips so many coefficients

  // In gates rather than adders, so that each bit of the count is one LUT.
  function automatic logic [2:0] ones(logic [5:0] bits);
    logic [2:0] count = '0;
    for (int i = 0; i < 6; i++) count ^= {&count[1:0], count[0], 1'b1} & {3{bits[i]}};
    return count;
  endfunction

  logic                   wiping, times_q, times_h, sigma, rho;
  logic                   counting_q, of_syndrome_q, tested_q;
  logic [1:0]             which_q;
  logic [Quarter-1:0]     quarter_q, in_range;
  logic [6*Groups-1:0]    padded;
  logic [Groups-1:0][2:0] groups_q;
  logic [CountW-1:0]      count, count_q;
  logic [WeightW-1:0]     weight_q;

  assign wiping  = phase_i == pqg_ledacrypt_pkg::PhaseWipe;
  assign times_q = phase_i == pqg_ledacrypt_pkg::PhaseTimesQ;
  assign times_h = phase_i == pqg_ledacrypt_pkg::PhaseTimesH;
  assign sigma   = phase_i == pqg_ledacrypt_pkg::PhaseSigma;
  assign rho     = phase_i == pqg_ledacrypt_pkg::PhaseRho;
  assign busy_o  = counting_q;
  assign padded  = (6 * Groups)'(quarter_q);

  always_comb begin
    in_range = {Quarter{counting_q}};
    if (word_i == WordW'(P / LANES)) begin
      if (which_q == 2'(Tail / Quarter)) in_range &= ~({Quarter{1'b1}} << (Tail % Quarter));
      else if (3'(which_q) >= 3'(Tail / Quarter + 1)) in_range = '0;
    end
    count = '0;
    for (int g = 0; g < Groups; g++) count += CountW'(groups_q[g]);
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      counting_q    <= 1'b0;
      of_syndrome_q <= 1'b0;
      tested_q      <= 1'b0;
      which_q       <= '0;
    end else begin
      counting_q <= count_i || (counting_q && which_q != 2'd3);
      which_q    <= which_q + 2'(counting_q);
      tested_q   <= of_syndrome_q && {word_i, which_q} >= (WordW + 2)'(Ignored / Quarter);
      if (count_i) of_syndrome_q <= times_h;
    end
    for (int i = 0; i < Quarter; i++) quarter_q[i] <= in_range[i] ? data_i[Quarter*which_q+i] : 1'b0;
    for (int g = 0; g < Groups; g++) groups_q[g] <= ones(padded[6*g+:6]);
    count_q <= count;

    if (clear_i || times_q) converged_o <= 1'b1;
    else if (tested_q && quarter_q != '0) converged_o <= 1'b0;

    // The error's weight stands during TimesQ, and the syndrome's during Sigma.
    if (wiping || (start_i && (times_h || rho))) weight_q <= '0;
    else weight_q <= weight_q + WeightW'(count_q);

    if (clear_i) weight_ok_o <= 1'b0;
    else if (times_q) weight_ok_o <= weight_q == WeightW'(pqg_ledacrypt_pkg::errors(P));
  end

  // ---- The threshold: climb one level a cycle while the weight reaches the next.

  logic [WeightW-1:0] level_ends[2**LevelW];
  logic [SUM_W-1:0]   thresholds[2**LevelW];
  logic [LevelW-1:0]  level_q;

  for (genvar level = 0; level < 2 ** LevelW; level++) begin : gen_levels
    localparam int End       = level < Levels - 1 ? pqg_ledacrypt_pkg::level_end(P, level) : P + 1;
    localparam int Threshold = pqg_ledacrypt_pkg::level_threshold(P, level < Levels ? level : Levels - 1);
    assign level_ends[level] = WeightW'(End);
    assign thresholds[level] = SUM_W'(Threshold);
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || times_h) level_q <= '0;
    else if (sigma && weight_q >= level_ends[level_q]) level_q <= level_q + 1'b1;
    threshold_o <= phase_i == pqg_ledacrypt_pkg::PhaseSpread ? '0 : thresholds[level_q];
  end
endmodule
