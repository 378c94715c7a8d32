// SPDX-License-Identifier: Apache-2.0
// The standard's Decompose and UseHint, for a value from 0 to q - 1.
// Its top six bits give the high part or one less, since 2^17 < 2·γ2, and a comparison decides which.
// Timing: low_o has latency 3 and high_o latency 4, whatever the value is. hint_i comes three cycles after its value.
// Secrets: a zero at the input wipes it in 4 cycles.
module pqg_mldsa_decompose
  import pqg_mldsa_pkg::*;
(
  input  logic               clk_i,
  input  set_t               set_i,
  input  logic [22:0]        value_i,
  input  logic               hint_i,
  output logic signed [18:0] low_o,
  output logic               high_is_zero_o,  // with low_o, and before the hint
  output logic [5:0]         high_o
);
  localparam by_set_t LastHigh  = Highs - One;
  localparam by_set_t MinusStep = by_set(-2 * Gamma2[1], -2 * Gamma2[2], -2 * Gamma2[3]);
  localparam by_set_t MinusMore = MinusStep - One;

  // An entry fills 32 bits, so that looking it up needs no multiplier.
  typedef struct packed {
    logic [5:0]         high;
    logic signed [25:0] low;
  } guess_t;

  function automatic guess_t [63:0] guesses(int gamma2);
    for (int top = 0; top < 64; top++) begin
      int high = ((top << 17) + gamma2 - 1) / (2 * gamma2);
      guesses[top] = {6'(high), 26'((top << 17) - 2 * gamma2 * high)};
    end
  endfunction

  // In steps, since Yosys takes a longer table for a ROM and moves that in front of the register of value_i.
  localparam guess_t [3:0][3:0][3:0] NarrowGuesses = guesses(Gamma2[1]), WideGuesses = guesses(Gamma2[2]);

  // A name's number is the cycle in which it holds its value.
  guess_t             guess;
  logic signed [19:0] low_1;
  logic signed [18:0] low_2, correction;
  logic [5:0]         high_1, high_2, high_3, last;
  logic [2:0][1:0]    top;
  logic               over_2, is_last_2, is_past_2, wraps, unused_guess;

  assign top          = value_i[22:17];
  assign guess        = Gamma2[set_i] == Gamma2[1] ? NarrowGuesses[top[2]][top[1]][top[0]]
                                                  : WideGuesses[top[2]][top[1]][top[0]];
  assign unused_guess = ^guess.low[25:20];
  assign last         = 6'(LastHigh[set_i]);
  assign wraps        = is_past_2 || (is_last_2 && over_2);

  // Past the last high part comes 0 again, and q is one more than a multiple of 2·γ2.
  always_comb begin
    if (over_2) correction = is_last_2 ? 19'(MinusMore[set_i]) : 19'(MinusStep[set_i]);
    else correction = is_past_2 ? '1 : '0;
  end

  assign high_is_zero_o = high_3 == '0;

  always_ff @(posedge clk_i) begin
    low_1  <= 20'(value_i[16:0]) + guess.low[19:0];
    high_1 <= guess.high;

    over_2    <= low_1 > signed'(20'(Gamma2[set_i]));
    is_last_2 <= high_1 == last;
    is_past_2 <= high_1 == 6'(Highs[set_i]);
    low_2     <= low_1[18:0];
    high_2    <= high_1;

    low_o  <= low_2 + correction;
    high_3 <= wraps ? '0 : high_2 + 6'(over_2);

    if (!hint_i) high_o <= high_3;
    else if (!low_o[18] && low_o != '0) high_o <= high_3 == last ? '0 : high_3 + 1'b1;
    else high_o <= high_is_zero_o ? last : high_3 - 1'b1;
  end
endmodule
