// SPDX-License-Identifier: Apache-2.0
// Nothing is lost, invented, changed or reordered between two streams that carry grains of GRAIN bits.
// The solver picks any one grain on its way in. It must come out, unchanged, after exactly those that were ahead of it.
module pqg_order_check #(
  parameter int GRAIN = 1,
  parameter int IN    = 1,  // the most grains that enter in a cycle
  parameter int OUT   = 1,  // and that leave
  parameter int ROOM  = 1   // and that are inside
) (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  logic [7:0]           pick_i,  // free: the grain of this cycle's input to follow
  input  logic [GRAIN*IN-1:0]  in_data_i,
  input  logic [7:0]           entering_i,
  input  logic [GRAIN*OUT-1:0] out_data_i,
  input  logic [7:0]           leaving_i,
  output logic [7:0]           inside_o,
  output logic                 following_o,
  output logic [7:0]           ahead_o,
  output logic [GRAIN-1:0]     grain_o
);
  always_ff @(posedge clk_i) begin
    inside_o <= inside_o + entering_i - leaving_i;
    if (following_o) begin
      following_o <= ahead_o >= leaving_i;
      ahead_o     <= ahead_o - leaving_i;
    end else begin
      following_o <= pick_i < entering_i;
      ahead_o     <= inside_o - leaving_i + pick_i;
      grain_o     <= GRAIN'(in_data_i >> (GRAIN * pick_i));
    end
    if (clear_i) begin
      inside_o    <= '0;
      following_o <= 1'b0;
    end
  end

  always_comb begin
    if (!clear_i) begin
      assert (leaving_i <= inside_o && inside_o <= 8'(ROOM));
      if (following_o) assert (ahead_o < inside_o);
      if (following_o && ahead_o < leaving_i) assert (GRAIN'(out_data_i >> (GRAIN * ahead_o)) == grain_o);
    end
  end
endmodule
