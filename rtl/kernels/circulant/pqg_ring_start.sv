// SPDX-License-Identifier: Apache-2.0
// Where a rotated window starts in a ring of P elements: (origin - position) mod P, or + position if transposed.
// Timing: one start a cycle, latency 3.
// Secrets: clear_i zeroes the first stage, and the others flush.
module pqg_ring_start #(
  parameter  int P         = 15013,
  localparam int PositionW = $clog2(P)
) (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  logic                 valid_i,
  input  logic [PositionW-1:0] origin_i,    // below P
  input  logic [PositionW-1:0] position_i,  // below P
  input  logic                 transposed_i,
  output logic [PositionW-1:0] start_o
);
  logic [PositionW-1:0] origin_q;
  logic [PositionW:0]   step_q, unreduced_q;

  // The step lies in -P..0 for both directions, so that one correction is enough.
  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      origin_q <= '0;
      step_q   <= '0;
    end else if (valid_i) begin
      origin_q <= origin_i;
      step_q   <= ({1'b0, position_i} ^ {(PositionW + 1){!transposed_i}})
                  + (transposed_i ? (PositionW + 1)'(-P) : (PositionW + 1)'(1));
    end
    unreduced_q <= {1'b0, origin_q} + step_q;
    start_o     <= unreduced_q[PositionW-1:0] + (unreduced_q[PositionW] ? PositionW'(P) : '0);
  end
endmodule
