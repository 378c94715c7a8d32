// SPDX-License-Identifier: Apache-2.0
// Collects a polynomial from the feeder or the challenge sampler, and shows it to the engine's first layer:
// LANES coefficients of each half at once. Further buffers keep the engine busy.
// Timing: halves_o follows word_i by a cycle. Reads may start a cycle after full_o has risen.
// Secrets: wipe_i overwrites the buffers, for which the feeder's values must be zero.
module pqg_mldsa_inbox
  import pqg_mldsa_pkg::*;
#(
  parameter  int LANES   = 8,
  parameter  int BUFFERS = 2,  // 1, 2 or 4
  localparam int Width   = stream_width(LANES),
  localparam int WordW   = 7 - $clog2(LANES)
) (
  input  logic                        clk_i,
  input  logic                        flush_i,
  input  logic                        wipe_i,
  input  logic [5:0]                  wipe_addr_i,

  input  logic [Width-1:0][23:0]      values_i,
  input  logic                        values_valid_i,
  output logic                        values_ready_o,

  input  logic                        challenge_busy_i,
  input  challenge_t                  challenge_i,

  output logic                        full_o,
  input  logic [WordW-1:0]            word_i,
  output logic [1:0][LANES-1:0][23:0] halves_o,
  input  logic                        release_i
);
  localparam int LaneW   = $clog2(LANES);
  localparam int BufferW = pqg_size_pkg::index_bits(BUFFERS);
  localparam int AddrW   = WordW + $clog2(BUFFERS);

  logic [7:0]             index_q, place;
  logic [BUFFERS-1:0]     held_q;  // a bit for each full buffer, from the bottom
  logic [BufferW-1:0]     filling_q;
  logic [AddrW-1:0]       write_at_q;
  logic [Width-1:0][23:0] values_q;
  logic [23:0]            challenge;
  logic                   at_end_q, takes, filled, unused_wipe_addr;

  assign values_ready_o = !held_q[BUFFERS-1] && !challenge_busy_i;
  assign full_o         = held_q[0];
  assign takes          = values_valid_i && values_ready_o;
  assign filled         = (takes && at_end_q) || challenge_i.done;

  // c is scaled by 256, which makes up for its own transform's halving; see pqg_mldsa_engine.
  assign challenge        = {{15{challenge_i.value[1]}}, challenge_i.value[0], 8'd0};
  assign place            = challenge_busy_i ? challenge_i.place : index_q;
  assign unused_wipe_addr = ^wipe_addr_i;

  always_ff @(posedge clk_i) begin
    write_at_q <= wipe_i ? AddrW'(wipe_addr_i) : AddrW'({filling_q, place[6:LaneW]});
    values_q   <= challenge_busy_i ? {Width{challenge}} : values_i;
    if (flush_i) begin
      index_q   <= '0;
      at_end_q  <= 1'b0;
      held_q    <= '0;
      filling_q <= '0;
    end else begin
      if (takes) {index_q, at_end_q} <= {index_q + 8'(Width), index_q == 8'(256 - 2 * Width)};
      if (filled) filling_q <= filling_q + BufferW'(BUFFERS > 1);
      if (filled != release_i) held_q <= filled ? BUFFERS'({held_q, 1'b1}) : held_q >> 1;
    end
  end

  // The buffers are wide and lie far apart, so each pair of lanes has its own copy of the address.
  for (genvar pair = 0; pair < LANES / 2; pair++) begin : gen_pair
    logic [WordW-1:0]   word_q;
    logic [BufferW-1:0] reading_q;
    logic [AddrW-1:0]   read_at;

    assign read_at = AddrW'({reading_q, word_q});

    (* keep *) always_ff @(posedge clk_i) begin
      word_q <= word_i;
      if (flush_i) reading_q <= '0;
      else if (release_i) reading_q <= reading_q + BufferW'(BUFFERS > 1);
    end
  end

  for (genvar half = 0; half < 2; half++) begin : gen_half
    for (genvar lane = 0; lane < LANES; lane++) begin : gen_lane
      logic writes_q;

      always_ff @(posedge clk_i) begin
        if (wipe_i || challenge_i.zeroes) writes_q <= 1'b1;
        else if (place[7] != 1'(half)) writes_q <= 1'b0;
        else if (challenge_busy_i) writes_q <= challenge_i.write && place[LaneW-1:0] == LaneW'(lane);
        else writes_q <= takes && place[LaneW-1:0] == LaneW'(lane - lane % Width);
      end

      pqg_ram #(.WIDTH(24), .DEPTH(1 << AddrW), .STYLE("distributed"), .LATENCY(0)) u_column (
        .clk_i, .clear_i(1'b0), .we_i(writes_q), .waddr_i(write_at_q), .wdata_i(values_q[lane%Width]),
        .re_i(1'b1), .raddr_i(gen_pair[lane/2].read_at), .rdata_o(halves_o[half][lane])
      );
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!flush_i) begin
      if (challenge_busy_i) challenge_has_a_buffer : assert (!held_q[BUFFERS-1] && index_q == '0);
      if (release_i) released_buffer_was_full : assert (full_o);
    end
  end
`endif
endmodule
