// SPDX-License-Identifier: Apache-2.0
// SHAKE256 for SLH-DSA on the narrow form of pqg_xof.
// A chain's next step cannot start until the last has been read out and fed in again, a word at a time. So two jobs
// take turns: while the younger hash is permuted, the older one's result is read, and fed back if it goes on.
// Timing: 25 * 64 / SLICES cycles for a hash of one block, as long as there are two jobs.
// Secrets: clear_i starts the wipe, and busy_o is high until it is complete.
module pqg_slhdsa_narrow #(
  parameter int NODE_WORDS   = 2,
  parameter int DIGEST_WORDS = 5,
  parameter int LEAF_BITS    = 3,  // how many bits of these two fields of an address can be set
  parameter int INDEX_BITS   = 12,
  parameter int SLICES       = 16
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  output logic                        busy_o,
  input  logic [NODE_WORDS-1:0][63:0] seed_i,
  input  logic [4:0]                  layer_i,
  input  logic [63:0]                 tree_i,

  input  logic [63:0]                 word_i,  // pqg_slhdsa_suffix
  input  logic                        opens_i,
  input  logic                        closes_i,
  input  pqg_hypertree_pkg::header_t  header_i,
  input  logic                        valid_i,
  output logic                        ready_o,

  output logic [NODE_WORDS-1:0][63:0] value_o,
  output logic                        stores_o,
  output pqg_hypertree_pkg::place_t   store_at_o,
  output logic                        shows_o,
  output pqg_hypertree_pkg::place_t   show_at_o,
  input  logic                        value_ready_i,

  output pqg_slhdsa_pkg::digest_lanes_t digest_o,
  output logic                          digest_valid_o
);
  localparam int ResultWords = pqg_size_pkg::max(NODE_WORDS, DIGEST_WORDS);
  localparam int FeedW       = $clog2(pqg_slhdsa_pkg::AddressWords);  // no node is longer than an address
  localparam int ReadW       = $clog2(ResultWords);

  typedef enum logic [2:0] {FeedNothing, FeedSeed, FeedAddress, FeedJob, FeedResult, FeedSuffix} feed_e;
  typedef enum logic [1:0] {OlderNone, OlderRead, OlderYield, OlderGoOn} older_e;

  feed_e                          feed_q, feed_d;
  older_e                         older_state_q;
  pqg_hypertree_pkg::header_t     younger_q;
  pqg_hypertree_pkg::address_t    older_address_q;
  pqg_hypertree_pkg::route_t      older_route_q;
  pqg_slhdsa_pkg::address_words_t address;
  logic [ResultWords-1:0][63:0]   result_q;                // words enter at the top, and are fed back from the bottom
  logic [FeedW-1:0]               fed_q;                   // words of the seed, the address or the result
  logic [ReadW-1:0]               read_q;
  logic [63:0]                    in_data, out_data;
  logic                           has_younger_q, steps_q;  // there is a younger hash; its input is result_q
  logic                           in_last, in_valid, in_ready, out_valid, out_ready, unused_dry;
  logic                           admits, turns, feeds, node_ends, is_short, reads, read_ends, yields, goes_on;

  // ---- The younger hash is fed ----
  assign turns     = feed_q == FeedNothing
                     && (older_state_q == OlderGoOn || (older_state_q == OlderNone && has_younger_q));
  assign admits    = valid_i && opens_i && !has_younger_q && older_state_q != OlderGoOn;
  assign feeds     = in_valid && in_ready;
  assign node_ends = fed_q == FeedW'(NODE_WORDS - 1);
  assign is_short  = younger_q.sink == pqg_hypertree_pkg::SinkOne || younger_q.sink == pqg_hypertree_pkg::SinkPair;
  assign address   = pqg_slhdsa_pkg::address_words(layer_i, tree_i, younger_q.address, LEAF_BITS, INDEX_BITS);

  assign ready_o  = feed_q == FeedJob && in_ready;
  assign in_valid = feed_q == FeedJob ? valid_i : feed_q != FeedNothing;
  assign in_last  = feed_q == FeedSuffix || (feed_q == FeedJob && closes_i && !is_short);
  assign busy_o   = has_younger_q || older_state_q != OlderNone || !in_ready;

  always_comb begin
    feed_d  = feed_q;
    in_data = 64'(pqg_xof_pkg::ShakeSuffix);
    case (feed_q)
      FeedSeed: begin
        in_data = seed_i[fed_q[$clog2(NODE_WORDS)-1:0]];
        if (in_ready && node_ends) feed_d = FeedAddress;
      end
      FeedAddress: begin
        in_data = address[fed_q];
        if (in_ready && fed_q == '1) feed_d = steps_q ? FeedResult : FeedJob;
      end
      FeedJob: begin
        in_data = word_i;
        if (feeds && closes_i) feed_d = is_short ? FeedSuffix : FeedNothing;
      end
      FeedResult: begin
        in_data = result_q[0];
        if (in_ready && node_ends) feed_d = FeedSuffix;
      end
      FeedSuffix: if (in_ready) feed_d = FeedNothing;
      default: begin
        if (older_state_q == OlderGoOn) feed_d = FeedSeed;
        else if (admits) feed_d = pqg_hypertree_pkg::takes_message(header_i.sink) ? FeedJob : FeedSeed;
      end
    endcase
  end

  always_ff @(posedge clk_i) begin
    feed_q <= clear_i ? FeedNothing : feed_d;

    if (clear_i || feed_d != feed_q) fed_q <= '0;
    else if (feeds) fed_q <= fed_q + 1'b1;

    if (clear_i) begin
      younger_q     <= '0;
      has_younger_q <= 1'b0;
      steps_q       <= 1'b0;
    end else if (admits) begin
      younger_q     <= header_i;
      has_younger_q <= 1'b1;
    end else if (turns) begin
      younger_q.address           <= pqg_hypertree_pkg::next_address(older_address_q);
      younger_q.route             <= older_route_q;
      younger_q.route.shown_after <= older_route_q.shown_after - 5'd1;
      has_younger_q               <= older_state_q == OlderGoOn;
      steps_q                     <= older_state_q == OlderGoOn;
    end else if (feed_q == FeedSuffix) begin
      steps_q <= 1'b0;
    end
  end

  pqg_xof #(.SLICES(SLICES), .OUT_WORDS(ResultWords)) u_xof (
    .clk_i, .clear_i, .in_data_i(in_data), .in_last_i(in_last), .in_request_i({pqg_xof_pkg::Shake256, 3'd1}),
    .in_valid_i(in_valid), .in_ready_o(in_ready), .out_data_o(out_data), .out_valid_o(out_valid),
    .out_ready_i(out_ready), .out_dry_o(unused_dry), .release_i(read_ends), .again_i(1'b0)
  );

  // ---- The older hash is read ----
  assign out_ready = older_state_q == OlderRead && !steps_q;
  assign reads     = out_valid && out_ready;
  assign read_ends = reads && read_q == ReadW'(ResultWords - 1);
  assign yields    = older_state_q == OlderYield;
  assign goes_on   = pqg_hypertree_pkg::goes_on(older_address_q);

  assign value_o        = result_q[NODE_WORDS-1:0];
  assign stores_o       = yields && !goes_on && !older_route_q.to_digest;
  assign store_at_o     = older_route_q.to;
  assign shows_o        = yields && older_route_q.shown_after == '0;
  assign show_at_o      = older_route_q.shown_at;
  assign digest_o       = pqg_slhdsa_pkg::digest_lanes_t'(result_q);
  assign digest_valid_o = yields && older_route_q.to_digest;

  always_ff @(posedge clk_i) begin
    if (clear_i) older_state_q <= OlderNone;
    else if (turns) older_state_q <= has_younger_q ? OlderRead : OlderNone;
    else if (read_ends) older_state_q <= OlderYield;
    else if (yields && value_ready_i) older_state_q <= goes_on ? OlderGoOn : OlderNone;

    if (clear_i) begin
      older_address_q <= '0;
      older_route_q   <= '0;
    end else if (turns) begin
      older_address_q <= younger_q.address;
      older_route_q   <= younger_q.route;
    end

    if (older_state_q != OlderRead) read_q <= '0;
    else if (reads) read_q <= read_q + 1'b1;

    if (clear_i) result_q <= '0;
    else if (reads || (feed_q == FeedResult && in_ready)) result_q <= {out_data, result_q[ResultWords-1:1]};
  end
endmodule
