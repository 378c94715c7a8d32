// SPDX-License-Identifier: Apache-2.0
// Takes the last layer of a transform at the engine's pace, and hands it on at the pace of its reader: LANES
// coefficients a cycle to the vectors, or a stream in natural order to pqg_mldsa_rounding. It streams t twice.
// Timing: reading starts with the first word that is written, since it never overtakes the writing.
// Stalls: every stage holds while advance_i is low.
// Secrets: flush_i zeroes the registers. The engine's wipe writes zeros to every word.
module pqg_mldsa_outbox
  import pqg_mldsa_pkg::*;
#(
  parameter  int LANES = 8,
  localparam int Width = stream_width(LANES),
  localparam int WordW = 7 - $clog2(LANES)
) (
  input  logic                       clk_i,
  input  logic                       flush_i,
  output logic                       busy_o,

  output logic                       free_o,
  input  logic                       claim_i,
  input  slot_t                      slot_i,
  input  result_e                    result_i,
  input  logic                       write_i,
  input  logic [WordW-1:0]           word_i,
  input  coefficient_t [2*LANES-1:0] values_i,

  output logic                       vector_write_o,
  output slot_t                      vector_slot_o,
  output logic [WordW:0]             vector_half_o,
  output coefficient_t [LANES-1:0]   vector_o,

  input  logic                       advance_i,
  output result_e                    result_o,  // ResultVector stands for no value
  output coefficient_t [Width-1:0]   values_o
);
  localparam int LaneW = $clog2(LANES);

  coefficient_t [LANES/Width-1:0][Width-1:0] groups;

  coefficient_t [1:0][LANES-1:0] halves;
  result_e                       result_q, streamed_q;
  slot_t                         slot_q;
  logic [7:0]                    place_q;
  logic [WordW-1:0]              read_at;
  logic [LaneW-Width:0]          group_q;
  logic                          reading_q, to_vectors, half, wraps;

  assign groups     = vector_o;
  assign to_vectors = result_q == ResultVector;
  assign half       = to_vectors ? place_q[LaneW] : !place_q[7];  // an inverse butterfly swaps its results
  assign read_at    = to_vectors ? place_q[7:LaneW+1] : place_q[6:LaneW];
  assign wraps      = &place_q[7:LaneW] && (to_vectors || place_q[LaneW-1:0] == LaneW'(LANES - Width));
  assign busy_o     = !free_o || vector_write_o || streamed_q != ResultVector || result_o != ResultVector;

  always_ff @(posedge clk_i) begin
    if (flush_i) begin
      free_o    <= 1'b1;
      reading_q <= 1'b0;
      result_q  <= ResultVector;
      slot_q    <= '0;
      place_q   <= '0;
    end else if (claim_i) begin
      free_o   <= 1'b0;
      result_q <= result_i;
      slot_q   <= slot_i;
    end else if (!reading_q) begin
      reading_q <= write_i && !free_o;
    end else if (advance_i) begin
      place_q <= place_q + (to_vectors ? 8'(LANES) : 8'(Width));
      if (wraps && result_q == ResultT1) result_q <= ResultT0;
      else if (wraps) {free_o, reading_q} <= 2'b10;
    end

    if (flush_i) begin
      {vector_write_o, vector_slot_o, vector_half_o, group_q} <= '0;
      {vector_o, values_o}                                   <= '0;
      {streamed_q, result_o}                                 <= {ResultVector, ResultVector};
    end else if (advance_i) begin
      vector_write_o <= reading_q && to_vectors;
      vector_slot_o  <= slot_q;
      vector_half_o  <= place_q[7:LaneW];
      vector_o       <= halves[half];
      group_q        <= place_q[LaneW-1:Width-1];
      streamed_q     <= reading_q ? result_q : ResultVector;
      result_o       <= streamed_q;
      values_o       <= groups[group_q];
    end
  end

  pqg_ram #(.WIDTH(2 * LANES * CoefficientW), .DEPTH(1 << WordW), .STYLE("distributed"), .LATENCY(0)) u_words (
    .clk_i, .clear_i(1'b0), .we_i(write_i), .waddr_i(word_i), .wdata_i(values_i),
    .re_i(1'b1), .raddr_i(read_at), .rdata_o(halves)
  );

`ifndef SYNTHESIS
  logic [WordW:0] written_q;

  always @(posedge clk_i) begin
    if (flush_i || claim_i) written_q <= '0;
    else if (write_i) written_q <= written_q + 1'b1;
    if (!flush_i && claim_i) claim_finds_it_free : assert (free_o);
    if (!flush_i && reading_q) reading_follows_writing : assert ({1'b0, read_at} < written_q);
  end
`endif
endmodule
