// SPDX-License-Identifier: Apache-2.0
// Takes LANES consecutive bits, from any offset, out of each of PLANES rings of 2 * LANES bits.
// The first stage keeps, of each two opposite bits, the one inside the window. What is left is a rotation of
// LANES bits, which is narrower than a funnel shifter. Each stage is a four-way choice: one 6-input LUT a bit.
// Timing: one window a cycle. The offset comes 2 cycles before its ring, and the window
//         1 + floor((log2(LANES) - 1) / 2) cycles after the ring. A two-way choice that is left over follows
//         the last register, where it can share the LUTs of an adder.
// Secrets: clear_i zeroes the offsets. The data stages flush.
module pqg_ring_window #(
  parameter  int LANES  = 64,  // a power of two, at least 8
  parameter  int PLANES = 1,
  localparam int LaneW  = $clog2(LANES)
) (
  input  logic                           clk_i,
  input  logic                           clear_i,
  input  logic [LaneW:0]                 offset_i,
  input  logic [PLANES-1:0][2*LANES-1:0] ring_i,
  output logic [PLANES-1:0][LANES-1:0]   window_o
);
  if (LANES < 8 || LANES != 1 << LaneW) begin : gen_bad_lanes
    $error("pqg_ring_window: LANES must be a power of two, at least 8");
  end

  localparam int Half   = LANES / 2;
  localparam int FineW  = LaneW - 1;  // bits of the offset that the rotation serves
  localparam int Stages = FineW / 2;

  // By steps * distance. Written as two two-way choices, neighbours would share the first, and take 1.5 LUTs a bit.
  function automatic logic [LANES-1:0] rotated(logic [LANES-1:0] bits, logic [1:0] steps, int distance);
    logic [LANES-1:0] chosen = '0;
    for (int k = 0; k < 4; k++) begin
      chosen |= (bits >> (k * distance) | bits << (LANES - k * distance)) & {LANES{steps == 2'(k)}};
    end
    return chosen;
  endfunction

  logic [LaneW:0]   offset_q;
  logic             half_turn_q;
  logic [LANES-1:0] far_q;  // lanes that take their bit from the far side of the ring
  /* verilator lint_off UNUSEDSIGNAL */  // later stages need fewer bits
  logic [Stages+1:0][FineW-1:0] fine_q;
  /* verilator lint_on UNUSEDSIGNAL */

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      offset_q <= '0;
      fine_q   <= '0;
    end else begin
      offset_q <= offset_i;
      fine_q   <= {fine_q[Stages:0], offset_q[FineW-1:0]};
    end
    half_turn_q <= offset_q[FineW];
    far_q       <= {{Half{1'b0}}, ~({Half{1'b1}} << offset_q[FineW-1:0])} ^ {LANES{offset_q[LaneW]}};
  end

  for (genvar b = 0; b < PLANES; b++) begin : gen_plane
    logic [LANES-1:0]           near, far;
    logic [Stages:0][LANES-1:0] stage_q;

    assign {far, near} = half_turn_q ? {ring_i[b][Half-1:0], ring_i[b][2*LANES-1:Half]} : ring_i[b];

    always_ff @(posedge clk_i) begin
      stage_q[0] <= far & far_q | near & ~far_q;
      for (int s = 1; s <= Stages; s++) begin
        stage_q[s] <= rotated(stage_q[s-1], fine_q[s][FineW-2*s+:2], 1 << (FineW - 2 * s));
      end
    end

    assign window_o[b] = rotated(stage_q[Stages], {1'b0, FineW % 2 == 1 && fine_q[Stages+1][0]}, 1);
  end
endmodule
