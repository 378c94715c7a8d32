// SPDX-License-Identifier: Apache-2.0
// Makes a product modulo x^N + 1 out of a transposed filter that has too few taps: its schedule, and its loop of sums.
//
// The filter is a chain of STAGES adders, which all see one coefficient of a streamed operand. In pass p, adder l has
// tap STAGES * (p + 1) - 1 - l of the other operand. The N partial sums circle through the chain and a RAM, once in a
// pass, and change sign each time round. All taps change in the same step and the stream jumps to match, so the chain
// never drains between passes. The sums leave in the last pass, the constant term first.
//
// A complement stands for the change of sign. It is off by a constant, which cancels because PASSES is even.
// Timing: PASSES * N + LEAD + STAGES + LAG steps from start_i to the last sum. A step is a cycle with advance_i.
//         Start only when the chain and the RAM are zero: after a whole product, or after N idle steps.
// Secrets: clear_i wipes the registers in one cycle, and the N steps after it the RAM.
module pqg_filter_loop #(
  parameter  int N      = 256,  // N and PASSES are powers of two
  parameter  int PASSES = 4,
  parameter  int STAGES = 32,
  parameter  int LEAD   = 3,    // steps from index_o and pass_o to the adders; at least 2
  parameter  int LAG    = 0,    // steps from the chain's last register to sum_i
  parameter  int SHORT  = N,    // sums that leave with short_i
  localparam int IndexW = $clog2(N),
  localparam int PassW  = $clog2(PASSES)
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic             advance_i,
  input  logic             start_i,
  input  logic             short_i,  // held throughout a product
  output logic [PassW-1:0] pass_o,
  output logic [IndexW:0]  index_o,  // of the streamed operand, modulo 2N: in the upper half it is negated
  output logic             live_o,   // a step before the adders: the coefficient counts, and is otherwise to be zero
  output logic [7:0]       entry_o,  // into the first adder
  input  logic [7:0]       sum_i,
  output logic             valid_o,  // sum_i is a coefficient of the product
  output logic             last_o
);
  localparam int Fill  = LEAD + STAGES + LAG;
  localparam int Depth = N - STAGES - LAG - 2;
  localparam int AddrW = $clog2(Depth);
  localparam int StepW = PassW + IndexW + 1;

  if (PASSES < 2 || LEAD < 2 || Depth < 2 || SHORT < 2 || SHORT > N) begin : gen_bad_sizes
    $error("pqg_filter_loop: PASSES and LEAD must be at least 2, the chain shorter than N, and SHORT from 2 to N");
  end

  localparam int FirstOut = (PASSES - 1) * N + Fill;

  logic [StepW-1:0] step_q;
  logic [LEAD-1:1]  live_q;
  logic [AddrW-1:0] addr_q;
  logic [7:0]       leaving_q, returning;
  logic             running_q, pass_ends_q, stops;

  assign pass_o = step_q[IndexW+:PassW];
  assign live_o = live_q[LEAD-1];
  assign stops  = clear_i || (advance_i && last_o);

  always_ff @(posedge clk_i) begin
    if (stops) begin
      running_q   <= 1'b0;
      step_q      <= '0;
      pass_ends_q <= 1'b0;
      index_o     <= (IndexW + 1)'(N + 1 - STAGES);
      live_q      <= '0;
      valid_o     <= 1'b0;
      last_o      <= 1'b0;
    end else if (!running_q) begin
      running_q <= start_i;
    end else if (advance_i) begin
      step_q      <= step_q + 1'b1;
      pass_ends_q <= step_q[IndexW-1:0] == IndexW'(N - 2);
      index_o     <= index_o + (pass_ends_q ? (IndexW + 1)'(1 - STAGES) : (IndexW + 1)'(1));
      live_q      <= (LEAD - 1)'({live_q, !step_q[StepW-1]});
      last_o      <= step_q == (short_i ? StepW'(FirstOut + SHORT - 2) : StepW'(FirstOut + N - 2));
      if (step_q == StepW'(FirstOut - 1)) valid_o <= 1'b1;
    end

    // A finished sum leaves a zero behind, and so does every idle step.
    if (clear_i || (advance_i && (!running_q || valid_o))) leaving_q <= '0;
    else if (advance_i) leaving_q <= sum_i;

    if (clear_i || (advance_i && !live_o)) entry_o <= '0;
    else if (advance_i) entry_o <= ~returning;

    if (clear_i || (advance_i && addr_q == AddrW'(Depth - 1))) addr_q <= '0;
    else if (advance_i) addr_q <= addr_q + 1'b1;
  end

  pqg_ram #(.WIDTH(8), .DEPTH(Depth), .STYLE("distributed"), .LATENCY(0)) u_sums (
    .clk_i, .clear_i, .we_i(advance_i && !clear_i), .waddr_i(addr_q), .wdata_i(leaving_q),
    .re_i(live_o), .raddr_i(addr_q), .rdata_o(returning)
  );
endmodule
