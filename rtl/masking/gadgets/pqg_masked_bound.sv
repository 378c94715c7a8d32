// SPDX-License-Identifier: Apache-2.0
// Whether every x of a sequence, in shares modulo MODULUS, has |x| < limit_i. The verdict is in Boolean shares, and
// neither a single x's nor the side on which it failed is ever joined.
// x is within the limit L just when x + L - 1 and x - L lie on different sides of a multiple of MODULUS. Each of the
// two passes one either in share 0, which that share can tell alone, or when the shares are added, which is a Wrap.
// Timing: within_o counts an x from pqg_mask_pkg::bound_latency cycles after it, and then stays as in pqg_masked_equal.
// Secrets: clear_i wipes it in one cycle, and leaves the verdict "not within" until start_i.
module pqg_masked_bound #(
  parameter  int MODULUS = 8380417,
  localparam int W       = $clog2(MODULUS),
  localparam int Fresh   = pqg_mask_pkg::bound_fresh(MODULUS)
) (
  input  logic                                                         clk_i,
  input  logic                                                         clear_i,
  input  logic                                                         start_i,  // forget all before this cycle's
  input  logic                                                         valid_i,
  input  logic [W-2:0]                                                 limit_i,  // from 1 to MODULUS / 2
  (* masking = "shares", modulus = MODULUS *) input logic [1:0][W-1:0] x_i,
  (* masking = "fresh" *)  input  logic [Fresh-1:0]                    fresh_i,
  (* masking = "shares" *) output logic [1:0]                          within_o
);
  localparam int WrapFresh = pqg_mask_pkg::wrap_fresh(MODULUS), WrapLatency = pqg_mask_pkg::wrap_latency(MODULUS);

  logic [1:0][W-1:0] step_q, moved, moved_q;  // by side: what share 0 loses, and what it becomes
  logic [2:1][W-1:0] x1_q;                    // by stage
  logic [W-1:0]      x0_q;
  logic [1:0][1:0]   wraps;
  logic              passes, starts, counts;

  always_ff @(posedge clk_i) step_q <= clear_i ? '0 : {W'(MODULUS + 1) - W'(limit_i), W'(limit_i)};

  (* keep *) always_ff @(posedge clk_i) begin
    x0_q    <= clear_i ? '0 : x_i[0];
    moved_q <= clear_i ? '0 : moved;
    x1_q    <= clear_i ? '0 : {x1_q[1], x_i[1]};
  end

  for (genvar side = 0; side < 2; side++) begin : gen_side
    pqg_mod_sub #(.MODULUS(MODULUS)) u_move (.a_i(x0_q), .b_i(step_q[side]), .difference_o(moved[side]));

    pqg_masked_wrap #(.MODULUS(MODULUS)) u_wrap (
      .clk_i, .clear_i, .x_i({x1_q[2], moved_q[side]}), .fresh_i(fresh_i[side*WrapFresh+:WrapFresh]),
      .wrap_o(wraps[side])
    );
  end

  pqg_delay #(.CYCLES(WrapLatency)) u_passes (
    .clk_i, .clear_i, .enable_i(1'b1), .data_i(moved_q[1] < moved_q[0]), .data_o(passes)
  );
  pqg_delay #(.WIDTH(2), .CYCLES(2 + WrapLatency)) u_control (
    .clk_i, .clear_i, .enable_i(1'b1), .data_i({start_i, valid_i}), .data_o({starts, counts})
  );

  pqg_masked_equal #(.WIDTH(1)) u_gather (
    .clk_i, .clear_i, .start_i(starts), .valid_i(counts), .value_i(wraps[0] ^ wraps[1] ^ {1'b0, passes}),
    .expected_i(1'b1), .fresh_i(fresh_i[Fresh-1:2*WrapFresh]), .equal_o(within_o)
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (valid_i && !clear_i) limit_fits : assert (32'(limit_i) inside {[1:MODULUS/2]});
`endif
endmodule
