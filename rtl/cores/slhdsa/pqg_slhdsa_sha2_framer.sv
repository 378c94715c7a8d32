// SPDX-License-Identifier: Apache-2.0
// Turns each job of pqg_hypertree into whole blocks of SHA-256 or SHA-512, in big-endian words of 64 bits.
//
//   SinkOne, SinkPair, SinkMany   address, nodes                                  behind the saved midstate
//   SinkMidstate                  PK.seed and zeros, with no padding              saved
//   SinkRandomiser                SK.prf ^ 36 36 ..., random bytes, message       saved: HMAC's inner hash
//   SinkOuter                     SK.prf ^ 5c 5c ..., the saved hash
//   SinkDigest                    R, the public key, message                      saved
//   SinkMask                      R, PK.seed, the saved hash, a counter           MGF1
//
// It pads by itself, because a pqg_sha2_padder serves one function only, and would need a packer for the joiner.
// Timing: a word a cycle. A job's first word leaves four cycles after it is offered, or three without an address.
// Stalls: out_ready_i reaches ready_o and message_ready_o combinationally.
// Secrets: clear_i wipes it in one cycle.
module pqg_slhdsa_sha2_framer #(
  parameter  int NODE_WORDS  = 2,
  parameter  int LEAF_BITS   = 3,  // how many bits of these two fields of an address can be set
  parameter  int INDEX_BITS  = 12,
  parameter  bit VERIFY_ONLY = 1'b0,
  localparam int InnerWords  = pqg_slhdsa_sha2_pkg::long_width(NODE_WORDS) / 8
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  output logic                        busy_o,
  input  logic [4:0]                  layer_i,
  input  logic [63:0]                 tree_i,
  input  logic [InnerWords-1:0][63:0] inner_i,  // the saved hash, its first word highest

  input  logic [63:0]                 word_i,
  input  logic                        first_i,
  input  logic                        last_i,
  input  pqg_hypertree_pkg::header_t  header_i,
  input  logic                        valid_i,
  output logic                        ready_o,

  input  logic [63:0]                 message_data_i,
  input  logic [3:0]                  message_bytes_i,
  input  logic                        message_last_i,
  input  logic                        message_valid_i,
  output logic                        message_ready_o,

  output logic [63:0]                 out_word_o,
  output pqg_slhdsa_sha2_pkg::tag_t   out_tag_o,     // these two, with a job's first word
  output logic                        out_wide_o,    // the job is SHA-512's
  output logic                        out_closes_o,  // its last word
  output logic                        out_valid_o,
  input  logic                        out_ready_i
);
  localparam bit HasWide = InnerWords == 8;
  localparam int InnerW  = $clog2(InnerWords);

  // The address's odd bytes come first, so that the cycle in which the joiner gives no word lies before the block.
  localparam int AddressWords = pqg_size_pkg::ceil_div(pqg_slhdsa_sha2_pkg::AddressBytes, 8);
  localparam int OddBytes     = pqg_slhdsa_sha2_pkg::AddressBytes % 8;

  localparam logic [7:0] InnerPad = 8'h36, OuterPad = 8'h5c;

  typedef enum logic [3:0] {
    StIdle, StAddress, StNodes, StFill, StPrefix, StMessage, StInner, StCounter, StMark, StZeros, StLength
  } state_e;

  state_e                              state_q, state_d;
  pqg_hypertree_pkg::sink_e            sink_q;
  pqg_slhdsa_sha2_pkg::address_bytes_t address;
  logic [3:0]                          at_q, at_d;  // counts the words of a part, or of the block
  logic [60:0]                         length_q;    // in bytes
  logic [63:0]                         piece, piece_q, joined;
  logic [3:0]                          bytes, bytes_q;
  logic [7:0]                          pad;
  logic                                fills_q;     // the next node is filled up to a block
  logic                                offers, offered_q, closes, closes_q, marks_q, advance, moves, unused_last;
  logic                                starts, is_addressed, is_wide, is_midstate, is_mask, block_ends, zeros_end;

  assign starts       = state_q == StIdle && valid_i && first_i;
  assign is_addressed = header_i.sink inside {
    pqg_hypertree_pkg::SinkOne, pqg_hypertree_pkg::SinkPair, pqg_hypertree_pkg::SinkMany
  };
  assign is_wide      = HasWide && (header_i.sink == pqg_hypertree_pkg::SinkMidstate
                                    ? header_i.address.middle[0] : header_i.sink != pqg_hypertree_pkg::SinkOne);

  assign is_midstate = sink_q == pqg_hypertree_pkg::SinkMidstate;
  assign is_mask     = sink_q == pqg_hypertree_pkg::SinkMask;
  assign block_ends  = at_q[2:0] == 3'd7 && (at_q[3] || !out_wide_o);
  assign zeros_end   = at_q[2:0] == 3'd6 && (at_q[3] || !out_wide_o);
  assign address     = pqg_slhdsa_sha2_pkg::address_bytes(layer_i, tree_i, out_tag_o.address, LEAF_BITS, INDEX_BITS);
  assign pad         = VERIFY_ONLY || !fills_q || is_midstate ? '0
                     : sink_q == pqg_hypertree_pkg::SinkOuter ? OuterPad : InnerPad;

  assign moves           = offers && advance;
  assign ready_o         = state_q == StNodes && advance;
  assign message_ready_o = (state_q == StPrefix || state_q == StMessage) && advance;
  assign busy_o          = state_q != StIdle || offered_q || out_valid_o;
  assign out_word_o      = pqg_hypertree_pkg::swap_bytes(joined);

  // The piece of this state, and the state that follows once it has moved.
  always_comb begin
    state_d = state_q;
    at_d    = at_q + 4'd1;
    piece   = '0;
    bytes   = 4'd8;
    offers  = 1'b1;
    closes  = 1'b0;

    unique case (state_q)
      StAddress: begin
        piece = pqg_hypertree_pkg::swap_bytes(
            at_q[1] ? address[63:0] : at_q[0] ? address[127:64] : address[$bits(address)-1-:64]);
        if (at_q[1:0] == '0) bytes = 4'(OddBytes);
        if (at_q[1:0] == 2'(AddressWords - 1)) state_d = StNodes;
      end
      StNodes: begin
        piece  = word_i ^ {8{pad}};
        offers = valid_i;
        if (fills_q) begin
          if (at_q[1:0] == 2'(NODE_WORDS - 1)) state_d = StFill;
        end else if (last_i) begin
          at_d    = '0;
          state_d = pqg_hypertree_pkg::takes_message(sink_q) ? StPrefix : is_mask ? StInner : StMark;
        end
      end
      StFill: begin
        piece  = {8{pad}};
        closes = block_ends && is_midstate;
        if (closes) state_d = StIdle;
        else if (block_ends) state_d = sink_q == pqg_hypertree_pkg::SinkOuter ? StInner : StNodes;
      end
      StPrefix, StMessage: begin
        piece  = message_data_i;
        bytes  = message_bytes_i;
        offers = message_valid_i;
        if (message_last_i) state_d = state_q == StPrefix ? StMessage : StMark;
      end
      StInner: begin
        piece = pqg_hypertree_pkg::swap_bytes(inner_i[InnerW'(~at_q)]);
        if (at_q[InnerW-1:0] == '1) state_d = is_mask ? StCounter : StMark;
      end
      StCounter: begin
        piece   = pqg_hypertree_pkg::swap_bytes({32'(out_tag_o.address.middle[0]), 32'd0});
        bytes   = 4'd4;
        state_d = StMark;
      end
      StMark: begin  // SHA-512's length has two words, of which the first is zero
        piece   = 64'(pqg_slhdsa_sha2_pkg::Mark);
        at_d    = length_q[6:3] + 4'd1;
        state_d = !out_wide_o && length_q[5:3] == 3'd6 ? StLength : StZeros;
      end
      StZeros: if (zeros_end) state_d = StLength;
      StLength: begin
        piece   = pqg_hypertree_pkg::swap_bytes({length_q, 3'd0});
        closes  = 1'b1;
        state_d = StIdle;
      end
      default: offers = 1'b0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q    <= StIdle;
      sink_q     <= pqg_hypertree_pkg::SinkOne;
      out_tag_o  <= '0;
      out_wide_o <= 1'b0;
      fills_q    <= 1'b0;
    end else if (starts) begin
      state_q           <= is_addressed ? StAddress : StNodes;
      sink_q            <= header_i.sink;
      out_tag_o.fresh   <= !is_addressed;
      out_tag_o.saves   <= header_i.sink == pqg_hypertree_pkg::SinkMidstate
                           || pqg_hypertree_pkg::takes_message(header_i.sink);
      out_tag_o.address <= header_i.address;
      out_tag_o.route   <= header_i.route;
      out_wide_o        <= is_wide;
      fills_q           <= header_i.sink inside {
        pqg_hypertree_pkg::SinkMidstate, pqg_hypertree_pkg::SinkRandomiser, pqg_hypertree_pkg::SinkOuter
      };
    end else if (moves) begin
      state_q <= state_d;
      if (state_q == StFill && block_ends) fills_q <= 1'b0;
    end

    if (clear_i || state_q == StIdle) at_q <= '0;
    else if (moves) at_q <= at_d;

    // The length counts the block that the midstate holds.
    if (clear_i || state_q == StIdle) length_q <= clear_i || !starts || !is_addressed ? '0 : is_wide ? 61'd128 : 61'd64;
    else if (moves && state_q != StMark && state_q != StZeros) length_q <= length_q + 61'(bytes);

    if (clear_i) begin
      piece_q      <= '0;
      bytes_q      <= '0;
      offered_q    <= 1'b0;
      marks_q      <= 1'b0;
      closes_q     <= 1'b0;
      out_closes_o <= 1'b0;
    end else if (advance) begin
      piece_q      <= piece;
      bytes_q      <= bytes;
      offered_q    <= offers;
      marks_q      <= state_q == StMark;
      closes_q     <= closes;
      out_closes_o <= closes_q;
    end
  end

  pqg_joiner u_joiner (
    .clk_i, .clear_i, .in_data_i(piece_q), .in_bytes_i(bytes_q), .in_last_i(marks_q), .in_valid_i(offered_q),
    .in_ready_o(advance), .out_data_o(joined), .out_last_o(unused_last), .out_valid_o, .out_ready_i
  );
endmodule
