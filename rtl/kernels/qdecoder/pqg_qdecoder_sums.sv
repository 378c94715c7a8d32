// SPDX-License-Identifier: Apache-2.0
// Adds up the Q-decoder's windows, and gives the results a word of LANES at a time, the highest word first.
//   Over counts:         LANES sums, each compared with the threshold. They make one word.
//   Over binary vectors: 4 * LANES counts, whose lowest bits are the product over GF(2). They make four words.
// Timing: the first word follows the last window by a cycle. The others follow a cycle apart, or 4 with slow_i, and
//         must have left before the next last window. The modes hold meanwhile.
// Secrets: clear_i wipes it in one cycle.
module pqg_qdecoder_sums #(
  parameter int LANES   = 64,
  parameter int COUNT_W = 4,
  parameter int SUM_W   = 7
) (
  input  logic                          clk_i,
  input  logic                          clear_i,
  input  logic                          binary_i,
  input  logic                          slow_i,
  input  logic [SUM_W-1:0]              threshold_i,

  input  logic                          window_valid_i,  // without a gap up to the last
  input  logic                          window_last_i,
  input  logic [4*LANES-1:0]            window_i,
  input  logic [LANES-1:0]              fifth_bits_i,

  output logic                          word_o,
  output logic [LANES-1:0]              bits_o,   // a sum is above the threshold, or a count is odd
  output logic [COUNT_W-1:1][LANES-1:0] upper_o   // the counts' other bits, two cycles later
);
  logic [COUNT_W-1:0][4*LANES-1:0] counts;
  logic [SUM_W-1:0][LANES-1:0]     sums;
  logic                            restart;

  // The accumulators restart by their synchronous reset, which leaves the adders without a multiplexer.
  assign restart = clear_i || !window_valid_i || window_last_i;

  // Every fourth accumulator is wide enough for a sum.
  for (genvar i = 0; i < 4 * LANES; i++) begin : gen_accumulator
    localparam int Width = i % 4 == 0 ? SUM_W : COUNT_W;

    logic [Width-1:0] term, total, total_q, held_q;

    if (i % 4 == 0) begin : gen_sum
      assign term = Width'({fifth_bits_i[i/4], binary_i ? 3'b000 : window_i[i+1+:3], window_i[i]});
      for (genvar b = 0; b < SUM_W; b++) begin : gen_bit
        assign sums[b][i/4] = held_q[b];
      end
    end else begin : gen_count
      assign term = Width'(window_i[i]);
    end
    for (genvar b = 0; b < COUNT_W; b++) begin : gen_bit
      assign counts[b][i] = held_q[b];
    end

    // total_q + term. As a subtraction it keeps its operand order, so that the carry chain's second input is the
    // register, and the window's last choice needs no LUT of its own.
    assign total = Width'(({total_q, 1'b0} - {~term, 1'b1}) >> 1);

    always_ff @(posedge clk_i) begin
      total_q <= restart ? '0 : total;
      if (clear_i) held_q <= '0;
      else if (window_last_i) held_q <= total;
    end
  end

  // ---- The words leave.

  logic [1:0]       quarter_q, pause_q;
  logic [1:0][1:0]  late_quarter_q;
  logic             more_q, next;
  logic [LANES-1:0] above;

  assign next = more_q && (!slow_i || pause_q == '1);

  always_ff @(posedge clk_i) begin
    if (clear_i || window_last_i) begin
      word_o    <= !clear_i;
      more_q    <= !clear_i && binary_i;
      quarter_q <= '1;
      pause_q   <= '0;
    end else begin
      word_o  <= next;
      pause_q <= pause_q + 2'(more_q);
      if (next) quarter_q <= quarter_q - 1'b1;
      if (next && quarter_q == 2'd1) more_q <= 1'b0;
    end
    late_quarter_q <= {late_quarter_q[0], quarter_q};
  end

  always_comb begin
    above = '0;
    for (int b = 0; b < SUM_W; b++) above = threshold_i[b] ? above & sums[b] : above | sums[b];
  end

  for (genvar b = 0; b < COUNT_W; b++) begin : gen_plane
    logic [3:0][LANES-1:0] quarters;

    assign quarters = counts[b];
    if (b == 0) begin : gen_lowest
      assign bits_o = binary_i ? quarters[quarter_q] : above;
    end else begin : gen_upper
      assign upper_o[b] = quarters[late_quarter_q[1]];
    end
  end
endmodule
