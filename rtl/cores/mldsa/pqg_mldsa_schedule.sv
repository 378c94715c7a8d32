// SPDX-License-Identifier: Apache-2.0
// Counts through a pass of the engine: eight layers of 128 / LANES words for a transform, or 256 / LANES half words
// for a product. It holds a word back until its operands are there and its result has a place.
// Timing: no cycle is lost between passes. With 8 lanes a transform pauses once, for results still in the pipeline.
module pqg_mldsa_schedule
  import pqg_mldsa_pkg::*;
#(
  parameter  int LANES   = 8,
  parameter  int LATENCY = 11,  // from reading a word to being able to read its result
  localparam int WordW   = 7 - $clog2(LANES)
) (
  input  logic           clk_i,
  input  logic           clear_i,
  input  pass_t          pass_i,
  input  logic           pass_valid_i,
  output logic           pass_ready_o,

  input  logic           inbox_full_i,
  input  logic           matrix_available_i,
  input  logic           outbox_free_i,
  output logic           outbox_claim_o,

  output logic           busy_o,
  output logic           issue_o,
  output pass_t          pass_o,
  output logic [2:0]     bit_o,   // of the index, in which the layer's pairs differ
  output logic [WordW:0] count_o
);
  localparam int Words = 1 << WordW;
  // Around the layer of bit 7, a word needs a result that was started only half a layer earlier.
  localparam int Pause = pqg_size_pkg::max(LATENCY - Words / 2, 0);

  if (Pause > 3) begin : gen_bad_latency
    $error("pqg_mldsa_schedule: LATENCY needs a longer pause than pause_q can count");
  end

  logic [2:0] pause_q;  // a bit for each cycle
  logic       is_product, inverse, is_last_layer, layer_ends_q, pass_ends_q, last_word_follows, next_layer;
  logic       needs_inbox_q, needs_matrix_q, needs_outbox_q;

  assign is_product    = pass_o.op inside {OpTimesChallenge, OpTimesMatrix};
  assign inverse       = pass_o.op == OpInverse;
  assign is_last_layer = is_product || bit_o == (inverse ? 3'd7 : 3'd0);

  assign issue_o = busy_o && !pause_q[0] && !(needs_inbox_q && !inbox_full_i)
                   && !(needs_matrix_q && !matrix_available_i) && !(needs_outbox_q && !outbox_free_i);
  assign outbox_claim_o = needs_outbox_q && outbox_free_i && !pause_q[0];

  // A layer's last word can wait only for the matrix.
  assign pass_ready_o = !busy_o || (pass_ends_q && !(needs_matrix_q && !matrix_available_i));
  assign next_layer   = layer_ends_q && !pass_ends_q;

  assign last_word_follows = count_o == {is_product, WordW'(Words - 2)};

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      busy_o  <= 1'b0;
      pass_o  <= '0;
      bit_o   <= '0;
      count_o <= '0;
      {layer_ends_q, pass_ends_q, needs_inbox_q, needs_matrix_q, needs_outbox_q} <= '0;
    end else if (pass_ready_o) begin
      busy_o         <= pass_valid_i;
      pass_o         <= pass_i;
      bit_o          <= pass_i.op == OpInverse ? 3'd0 : 3'd7;
      count_o        <= '0;
      layer_ends_q   <= 1'b0;
      pass_ends_q    <= 1'b0;
      needs_inbox_q  <= pass_i.op inside {OpForward, OpForwardChallenge};
      needs_matrix_q <= pass_i.op == OpTimesMatrix;
    end else if (next_layer) begin
      bit_o          <= inverse ? bit_o + 1'b1 : bit_o - 1'b1;
      count_o        <= '0;
      layer_ends_q   <= 1'b0;
      needs_inbox_q  <= 1'b0;
      needs_outbox_q <= inverse ? bit_o == 3'd6 : bit_o == 3'd1 && pass_o.op == OpForward;
    end else if (issue_o) begin
      count_o        <= count_o + 1'b1;
      layer_ends_q   <= last_word_follows;
      pass_ends_q    <= last_word_follows && is_last_layer;
      needs_outbox_q <= 1'b0;
    end

    if (clear_i) pause_q <= '0;
    else pause_q <= next_layer && bit_o == (inverse ? 3'd6 : 3'd7) ? 3'((1 << Pause) - 1) : pause_q >> 1;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i)
    if (!clear_i && busy_o && (next_layer || pass_ready_o)) last_word_is_issued : assert (issue_o);
`endif
endmodule
