// SPDX-License-Identifier: Apache-2.0
// Joins pieces of up to 12 grains into 64-bit words, first piece lowest. A piece is rotated to its place in a ring of
// 16 grains, so unlike pqg_packer this needs no zeros beyond its end, and no stall reaches the rotator.
// Timing: one piece in each cycle of enable_i, latency 2. All of it holds while enable_i is low.
// Secrets: clear_i wipes it in one cycle.
module pqg_mlkem_pack #(
  parameter int GRAIN = 4  // bits: 1, 2 or 4
) (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  logic                 enable_i,  // also takes the word, if there is one
  input  logic                 valid_i,
  input  logic [12*GRAIN-1:0]  piece_i,
  input  logic [3:0]           grains_i,
  output pqg_mlkem_pkg::word_t word_o,
  output logic                 valid_o,
  output logic                 empty_o    // no piece is on its way to word_o
);
  localparam int RingW = 16 * GRAIN;
  localparam int Parts = 64 / RingW;

  logic [15:0][GRAIN-1:0] rotated, rotated_q, ring_q, merged;
  logic [15:0]            fresh_q;  // the grains from the rotated piece's start to the top
  logic [3:0]             place_q;
  logic [4:0]             after;
  logic [Parts-1:0]       parts_q, parts;  // which parts of word_o are filled
  logic                   valid_q, wraps_q;

  assign after   = 5'(place_q) + 5'(grains_i);
  assign valid_o = parts_q[0];
  assign empty_o = !valid_q;
  assign parts   = valid_o ? '0 : parts_q;

  always_comb begin
    rotated = RingW'(piece_i);
    for (int b = 0; b < 4; b++) if (place_q[b]) rotated = RingW'({rotated, rotated} >> (RingW - (GRAIN << b)));
  end

  for (genvar g = 0; g < 16; g++) begin : gen_grain
    assign merged[g] = fresh_q[g] ? rotated_q[g] : ring_q[g];

    // What is written beyond a piece's end is overwritten by the next.
    always_ff @(posedge clk_i) begin
      if (clear_i) ring_q[g] <= '0;
      else if (enable_i && (fresh_q[g] || wraps_q)) ring_q[g] <= rotated_q[g];
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      rotated_q <= '0;
      fresh_q   <= '0;
      place_q   <= '0;
      parts_q   <= '0;
      valid_q   <= 1'b0;
      wraps_q   <= 1'b0;
      word_o    <= '0;
    end else if (enable_i) begin
      rotated_q <= rotated;
      fresh_q   <= '1 << place_q;
      valid_q   <= valid_i;
      wraps_q   <= valid_i && after[4];
      parts_q   <= wraps_q ? Parts'({1'b1, parts} >> 1) : parts;
      if (valid_i) place_q <= after[3:0];
      if (wraps_q) word_o <= 64'({merged, word_o} >> RingW);
    end
  end
endmodule
