// SPDX-License-Identifier: Apache-2.0
// Compares the re-encryption with the ciphertext, and then lets the bits of a secret through only if they were equal.
// The verdict stays in shares, and is never an address or an enable.
//
// Against faults there are two comparisons, each with its own count and fresh bits, and the bits pass both verdicts
// in series. A verdict is "rejected" until its count is full. The two are not compared with each other, since that
// would show whether a fault had mattered.
// Timing: a beat a cycle. The choice reads a beat a cycle while chooses_i is high, and gives it three cycles later.
// Secrets: clear_i wipes it in one cycle.
module pqg_mlkem_masked_verdict
  import pqg_mlkem_masked_pkg::*;
#(
  parameter  int K     = 3,
  localparam int Width = 2 * pqg_mlkem_pkg::u_bits(3'(K))
) (
  input  logic                                          clk_i,
  input  logic                                          clear_i,
  input  logic [CheckBits-1:0]                          fresh_i,
  output logic [63:0]                                   spare_fresh_o,  // zero during the comparison
  output logic                                          mismatch_o,

  input  logic                                          begins_i,       // some cycles before the first beat
  (* masking = "shares" *) input logic [1:0][Width-1:0] fields_i,
  input  logic [Width-1:0]                              expected_i,
  input  logic [1:0]                                    valid_i,
  output logic [1:0]                                    decided_o,

  input  logic                                          chooses_i,
  output logic [BeatW-1:0]                              beat_o,
  (* masking = "shares" *) input  logic [1:0][1:0]      bits_i,
  (* masking = "shares" *) output logic [1:0][1:0]      chosen_o,
  output logic                                          chosen_valid_o
);
  localparam int Total  = (K + 1) * Beats;
  localparam int CountW = $clog2(Total + 1);
  localparam int Fresh  = pqg_mask_pkg::equal_fresh(Width);

  logic [1:0][CountW-1:0] count_q;
  logic [1:0][3:0]        choice_fresh_q;
  logic [1:0][Fresh-1:0]  equal_fresh_q;
  logic [BeatW:0]         beat_q;
  logic [1:0]             verdicts[2], defence_second_verdict;
  logic                   comparing_q, reads, unused_fresh;

  (* masking = "shares" *) logic [1:0][1:0] offered_q, halfway;

  // Each user of the fresh bits has a register that is zero out of turn, which takes no gate for each bit.
  always_ff @(posedge clk_i) begin
    {choice_fresh_q, spare_fresh_o} <= clear_i || comparing_q ? '0 : fresh_i[0+:$bits(choice_fresh_q)+64];
    equal_fresh_q                   <= clear_i || !comparing_q ? '0 : fresh_i[0+:2*Fresh];
  end

  assign reads        = chooses_i && !beat_q[BeatW] && !clear_i;
  assign beat_o       = beat_q[BeatW-1:0];
  assign unused_fresh = ^fresh_i;

  for (genvar n = 0; n < 2; n++) begin : gen_comparison
    (* masking = "shares" *) logic [1:0] equal, verdict_q;

    logic settled;

    assign verdicts[n] = verdict_q;

    pqg_masked_equal #(.WIDTH(Width)) u_equal (
      .clk_i, .clear_i(clear_i || !comparing_q), .start_i(valid_i[n] && count_q[n] == '0), .valid_i(valid_i[n]),
      .value_i(fields_i), .expected_i, .fresh_i(equal_fresh_q[n]), .equal_o(equal)
    );

    pqg_delay #(.CYCLES(pqg_mask_pkg::equal_latency(Width))) u_settled (
      .clk_i, .clear_i, .enable_i(1'b1), .data_i(count_q[n] == CountW'(Total)), .data_o(settled)
    );

    (* keep *) always_ff @(posedge clk_i) begin
      if (clear_i) verdict_q <= '0;
      else if (settled && !decided_o[n]) verdict_q <= equal;
    end

    always_ff @(posedge clk_i) begin
      count_q[n]   <= clear_i ? '0 : count_q[n] + CountW'(valid_i[n]);
      decided_o[n] <= !clear_i && settled;
    end
  end

  assign defence_second_verdict = verdicts[1];  // without: 2'b01

  pqg_masked_and #(.WIDTH(2)) u_first (
    .clk_i, .clear_i, .a_i({{2{verdicts[0][1]}}, {2{verdicts[0][0]}}}), .b_i(offered_q), .w_i('0),
    .fresh_i(choice_fresh_q[0]), .z_o(halfway)
  );
  pqg_masked_and #(.WIDTH(2)) u_second (
    .clk_i, .clear_i, .a_i({{2{defence_second_verdict[1]}}, {2{defence_second_verdict[0]}}}), .b_i(halfway), .w_i('0),
    .fresh_i(choice_fresh_q[1]), .z_o(chosen_o)
  );

  pqg_delay #(.CYCLES(3)) u_chosen (.clk_i, .clear_i, .enable_i(1'b1), .data_i(reads), .data_o(chosen_valid_o));

  always_ff @(posedge clk_i) begin
    offered_q   <= reads ? bits_i : '0;
    beat_q      <= clear_i ? '0 : beat_q + (BeatW + 1)'(reads);
    comparing_q <= !clear_i && !decided_o[0] && (comparing_q || begins_i);
    mismatch_o  <= !clear_i && {count_q[0], decided_o[0]} != {count_q[1], decided_o[1]};
  end
endmodule
