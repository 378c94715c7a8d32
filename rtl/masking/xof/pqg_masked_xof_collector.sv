// SPDX-License-Identifier: Apache-2.0
// Collects a block for pqg_masked_xof. A public block is its words, in share 0. A secret block becomes a fresh sharing
// of a whole state: each word is refreshed, and each lane after the last word gets a sharing of zero.
// Timing: a word a cycle, so 25 cycles for a secret block. block_o is whole from the cycle after full_o rises.
// Secrets: empty_i wipes the block, and clear_i the rest. The caller raises empty_i in the cycle after clear_i.
module pqg_masked_xof_collector #(
  parameter int                  LANE     = 64,
  parameter pqg_xof_pkg::rates_t RATES    = pqg_xof_pkg::offer(pqg_xof_pkg::Shake256),
  parameter int                  IN_WORDS = 17
) (
  input  logic                       clk_i,
  input  logic                       clear_i,
  input  logic [1:0][LANE-1:0]       in_data_i,
  input  logic                       in_secret_i,
  input  logic                       in_last_i,
  input  pqg_xof_pkg::request_t      in_request_i,
  input  logic                       in_valid_i,
  output logic                       in_ready_o,
  input  logic                       pause_i,  // this cycle's fresh bits have another user
  input  logic [LANE-1:0]            fresh_i,
  output logic                       full_o,
  output logic                       secret_o,
  output logic                       closes_o,  // it is the last block of its hash
  output pqg_xof_pkg::request_t      request_o,
  output logic [1:0][24:0][LANE-1:0] block_o,
  input  logic                       empty_i
);
  typedef logic [LANE-1:0] lane_t;

  lane_t [1:0] word;
  lane_t       mask_q;
  logic [24:0] lane_q, fills_block;  // one-hot: the lane that is filled next
  logic [24:0] writes_q;
  logic        open_q, padding_q, takes, pads, masks, ends_words;

  assign in_ready_o = open_q && !pause_i;
  assign takes      = in_valid_i && in_ready_o;
  assign pads       = padding_q && !pause_i;
  assign masks      = pads || (takes && in_secret_i);
  assign ends_words = takes && (in_last_i || fills_block != '0);

  pqg_masked_refresh #(.WIDTH(LANE)) u_refresh (
    .clk_i, .clear_i(clear_i || !(takes || pads)), .x_i(open_q ? in_data_i : '0), .fresh_i(masks ? fresh_i : '0),
    .y_o(word)
  );

  (* keep *) always_ff @(posedge clk_i) mask_q <= pads && !clear_i ? fresh_i : '0;

  always_ff @(posedge clk_i) begin
    writes_q <= (takes || pads) && !clear_i ? lane_q : '0;
    if (clear_i || empty_i) begin
      lane_q <= 25'd1;
      open_q <= !clear_i;
      {padding_q, full_o, secret_o, closes_o, request_o} <= '0;
    end else if (takes) begin
      lane_q    <= lane_q << 1;
      open_q    <= !ends_words;
      padding_q <= ends_words && in_secret_i;
      full_o    <= ends_words && !in_secret_i;
      secret_o  <= in_secret_i;
      closes_o  <= in_last_i;
      request_o <= in_request_i;
    end else if (pads) begin
      lane_q    <= lane_q << 1;
      padding_q <= !lane_q[24];
      full_o    <= lane_q[24];
    end
  end

  for (genvar n = 0; n < 25; n++) begin : gen_lane
    localparam pqg_xof_pkg::rate_t Rate = 5'(n + 1);  // whose last lane this is

    lane_t [1:0] shares;
    logic        ends_input_q;  // the last bit of the padding

    assign fills_block[n] = RATES[Rate] && n < IN_WORDS && lane_q[n] && in_request_i.rate == Rate;
    assign block_o[0][n]  = shares[0] ^ {ends_input_q, {LANE - 1{1'b0}}};
    assign block_o[1][n]  = shares[1];

    always_ff @(posedge clk_i) ends_input_q <= RATES[Rate] && closes_o && request_o.rate == Rate;

    if (n < IN_WORDS) begin : gen_word
      (* keep *) always_ff @(posedge clk_i) begin
        if (empty_i) shares <= '0;
        else if (writes_q[n]) shares <= word;
      end
    end else begin : gen_zero
      lane_t zero_q;  // both shares of zero are the mask

      assign shares = {2{zero_q}};

      (* keep *) always_ff @(posedge clk_i) begin
        if (empty_i) zero_q <= '0;
        else if (writes_q[n]) zero_q <= mask_q;
      end
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (takes && !clear_i) begin
      word_has_a_lane : assert (lane_q[IN_WORDS-1:0] != '0);
      public_is_in_share_0 : assert (in_secret_i || in_data_i[1] == '0);
    end
  end
`endif
endmodule
