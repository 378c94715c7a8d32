// SPDX-License-Identifier: Apache-2.0
// The Hadamard transform of 128 votes, POINTS of them a cycle, in their natural order in and out.
// With f = 2 * votes - COPIES, it gives half of the transform of f, negated in the groups whose number has odd parity.
// The first butterflies pair the lanes. Each later one pairs a value with the one that came a fixed time before it.
// Timing: it moves when advance_i is high, and time_i counts the groups. The result for group g comes
//         128 / POINTS + 7 moves after the votes of group g.
// Secrets: clear_i wipes it if held for 128 / POINTS cycles.
module pqg_hqc_hadamard #(
  parameter  int COPIES = 3,
  parameter  int POINTS = 2,  // 2 or 4
  localparam int VoteW  = $clog2(COPIES + 1),
  localparam int TimeW  = $clog2(128 / POINTS),
  localparam int ValueW = $clog2(64 * COPIES + 1) + 1
) (
  input  logic                          clk_i,
  input  logic                          clear_i,
  input  logic                          advance_i,
  input  logic [TimeW-1:0]              time_i,
  input  logic [POINTS-1:0][VoteW-1:0]  votes_i,
  output logic [POINTS-1:0][ValueW-1:0] values_o  // signed
);
  localparam int LaneW = $clog2(POINTS);

  // The first butterfly's sum or difference, for each two votes. A table is cheaper than adders this narrow.
  function automatic logic [63:0][3:0] first_butterfly(logic subtracts);
    logic [63:0][3:0] entries = '0;
    for (int a = 0; a <= COPIES; a++) begin
      for (int b = 0; b <= COPIES; b++) entries[8*a+b] = 4'(subtracts ? a - b : a + b - COPIES);
    end
    return entries;
  endfunction

  logic [POINTS-1:0][VoteW-1:0] votes_q;

  always_ff @(posedge clk_i) begin
    if (clear_i) votes_q <= '0;
    else if (advance_i) votes_q <= votes_i;
  end

  for (genvar s = 0; s < 7; s++) begin : gen_stage
    localparam int Width = ValueW - 6 + s;

    logic [POINTS-1:0][Width-1:0] value, value_q;

    always_ff @(posedge clk_i) begin
      if (clear_i) value_q <= '0;
      else if (advance_i) value_q <= value;
    end

    if (s == 0) begin : gen_votes
      for (genvar lane = 0; lane < POINTS; lane++) begin : gen_lane
        localparam logic [63:0][3:0] Results = first_butterfly(lane % 2 == 1);
        assign value[lane] = Results[{3'(votes_q[lane&~1]), 3'(votes_q[lane|1])}][Width-1:0];
      end
    end else if (s < LaneW) begin : gen_across
      for (genvar lane = 0; lane < POINTS; lane++) begin : gen_lane
        logic [Width-1:0] low, high;
        assign low         = Width'($signed(gen_stage[s-1].value_q[lane&~(1<<s)]));
        assign high        = Width'($signed(gen_stage[s-1].value_q[lane|(1<<s)]));
        assign value[lane] = lane[s] ? low - high : low + high;
      end
    end else begin : gen_along
      localparam int Delay = 1 << (6 - s);

      // In the first half of 2 * Delay moves the inputs are stored and the previous differences leave.
      // In the second the sums leave and the differences are stored.
      logic second_half_q;

      always_ff @(posedge clk_i) begin
        if (clear_i) second_half_q <= 1'b0;
        else if (advance_i) second_half_q <= 1'((time_i - TimeW'(s)) >> (6 - s));
      end

      for (genvar lane = 0; lane < POINTS; lane++) begin : gen_lane
        logic [Width-1:0] now, stored, due, earlier_q;

        assign now         = Width'($signed(gen_stage[s-1].value_q[lane]));
        assign stored      = now - (second_half_q ? earlier_q : '0);
        assign value[lane] = earlier_q + (second_half_q ? now : '0);

        // The line has no reset, so that it fits shift-register LUTs. They are slow, so a flip-flop ends it.
        if (Delay == 1) begin : gen_direct
          assign due = stored;
        end else begin : gen_line
          logic [Delay-1:1][Width-1:0] line_q;
          assign due = line_q[Delay-1];
          always_ff @(posedge clk_i) if (advance_i || clear_i) line_q <= ((Delay - 1) * Width)'({line_q, stored});
        end

        always_ff @(posedge clk_i) begin
          if (clear_i) earlier_q <= '0;
          else if (advance_i) earlier_q <= due;
        end
      end
    end
  end

  assign values_o = gen_stage[6].value_q;
endmodule
