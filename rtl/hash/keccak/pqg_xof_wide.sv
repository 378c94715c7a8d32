// SPDX-License-Identifier: Apache-2.0
// The form of pqg_xof that computes a round a cycle, with a buffer on each side of the state.
// A block is added in the last round of the permutation before it, or in a round on the zero state.
// Timing: 24 cycles a block, and two more for each hash.
// Secrets: clear_i wipes it in two cycles.
module pqg_xof_wide #(
  parameter pqg_xof_pkg::rates_t RATES     = pqg_xof_pkg::offer(pqg_xof_pkg::Shake256),
  parameter int                  IN_WORDS  = 17,
  parameter int                  OUT_WORDS = 17
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic [63:0]           in_data_i,
  input  logic                  in_last_i,
  input  pqg_xof_pkg::request_t in_request_i,
  input  logic                  in_valid_i,
  output logic                  in_ready_o,
  output logic [63:0]           out_data_o,
  output logic                  out_valid_o,
  input  logic                  out_ready_i,
  output logic                  out_dry_o,
  input  logic                  release_i,
  input  logic                  again_i
);
  localparam logic [4:0] LastRound = 5'd23;

  typedef pqg_keccak_pkg::lane_t lane_t;

  typedef struct packed {
    logic                  full;    // the block waits to be fed
    logic [IN_WORDS-1:0]   lane;    // one-hot, and zero while it is full
    logic                  closes;  // it is the last of its hash
    pqg_xof_pkg::request_t request;
  } collector_t;

  typedef struct packed {
    logic [4:0]         round;        // the one that the next step computes
    logic [6:0]         constant;
    logic               needs_block;  // in its last round
    logic               fed;          // it has one now
    logic               running;
    logic               done;         // the state is a block of output
    logic               closed;       // the input has ended
    pqg_xof_pkg::rate_t rate;
    logic [2:0]         blocks;       // of output after the next; if endless, those still to be passed over
    logic               more;         // another block follows the next
    logic               endless;
    logic               repeats;      // the next input is the one that again_i asked for
    logic               abandons;
  } permuter_t;

  typedef struct packed {
    logic               held;  // the buffer is not free for the next block
    logic               valid;
    logic               last;  // of the planned blocks
    pqg_xof_pkg::rate_t rate;
  } reader_t;

  // Each of these reaches a thousand flip-flops or more, so it is worked out a cycle ahead.
  typedef struct packed {
    logic feeds;     // the collected block moves up to the round
    logic empties;   // the collector
    logic steps;
    logic copies;    // the state, to be read
    logic restarts;  // from the zero state
  } strobes_t;

  lane_t       block[25], state[25], rounded[25], copy[OUT_WORDS];
  collector_t  in_q, in_d;
  permuter_t   core_q, core_d;
  reader_t     out_q, out_d;
  strobes_t    now_q, now_d;
  logic [4:0]  index_q;
  logic [24:0] fills_block, ends_output;  // by the lane that ends each rate
  logic        at_block_end_q, last_round, finishes;

  assign in_ready_o  = !in_q.full;
  assign out_valid_o = out_q.valid;
  assign out_dry_o   = out_q.held && !out_q.valid;
  assign last_round  = core_q.round == LastRound;

  always_comb begin
    in_d = in_q;
    if (now_q.empties) begin
      in_d.full = 1'b0;
      in_d.lane = IN_WORDS'(1);
    end else if (in_valid_i && in_ready_o) begin
      in_d.full    = in_last_i || fills_block != '0;
      in_d.lane    = in_d.full ? '0 : in_q.lane << 1;
      in_d.closes  = in_last_i;
      in_d.request = in_request_i;
    end
  end

  always_comb begin
    core_d          = core_q;
    core_d.fed      = now_q.feeds;
    core_d.more     = core_q.blocks != '0 || core_q.endless;
    core_d.abandons = release_i && !out_q.last && !now_q.restarts;  // the permuter is still at the reader's hash

    if (now_q.restarts) begin
      core_d.round       = LastRound;
      core_d.constant    = '0;
      core_d.needs_block = 1'b1;
      core_d.running     = 1'b0;
      core_d.done        = 1'b0;
    end else if (now_q.steps) begin
      core_d.round    = last_round ? '0 : core_q.round + 5'd1;
      core_d.constant = pqg_keccak_pkg::RoundConstants[core_d.round][6:0];
      core_d.running  = last_round ? core_q.fed : core_q.round != LastRound - 5'd1 || core_q.closed;
      core_d.done     = last_round && !core_q.fed;
      if (core_q.round == LastRound - 5'd2 && !core_q.closed) core_d.needs_block = 1'b1;
    end

    if (now_q.feeds) begin
      core_d.needs_block = 1'b0;
      core_d.closed      = in_q.closes;
      core_d.rate        = in_q.request.rate;
      core_d.endless     = core_q.repeats || in_q.request.blocks == pqg_xof_pkg::Endless;
      core_d.blocks      = in_q.request.blocks - 3'(!core_d.endless);
      if (in_q.closes) core_d.repeats = 1'b0;
    end else if (now_q.copies && core_q.blocks != '0) begin
      core_d.blocks = core_q.blocks - 3'd1;
    end
  end

  always_comb begin
    out_d = out_q;
    if (release_i || core_q.abandons) begin
      {out_d.held, out_d.valid, out_d.last} = '0;
    end else if (now_q.copies && !(core_q.endless && core_q.blocks != '0)) begin
      out_d = '{held: 1'b1, valid: 1'b1, last: !core_q.more, rate: core_q.rate};
    end else if (out_q.valid && out_ready_i && at_block_end_q) begin
      out_d.held  = out_q.last;
      out_d.valid = 1'b0;
    end
  end

  always_comb begin
    now_d.copies   = core_d.done && !out_d.held;
    finishes       = now_d.copies && !core_q.more;
    now_d.feeds    = in_d.full && (core_d.needs_block || finishes);
    now_d.empties  = now_d.feeds;
    now_d.steps    = core_d.running || core_d.fed || now_d.copies;
    now_d.restarts = finishes || core_d.abandons;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || again_i) begin
      in_q   <= '{full: 1'b1, default: '0};  // until it has been emptied
      core_q <= '{repeats: !clear_i, default: '0};
      out_q  <= '0;
      now_q  <= '{empties: 1'b1, restarts: 1'b1, default: 1'b0};
    end else begin
      in_q   <= in_d;
      core_q <= core_d;
      out_q  <= out_d;
      now_q  <= now_d;
    end

    if (!out_q.valid) begin
      index_q        <= '0;
      at_block_end_q <= 1'b0;
    end else if (out_ready_i) begin
      index_q        <= index_q + 5'd1;
      at_block_end_q <= ends_output != '0;
    end
  end

  for (genvar i = 0; i < 25; i++) begin : gen_lane
    localparam pqg_xof_pkg::rate_t Rate = 5'(i + 1);  // whose last lane this is

    lane_t state_q, input_lane;
    logic  pads_q;

    assign state[i]       = state_q;
    assign block[i]       = input_lane ^ {pads_q, 63'd0};
    assign fills_block[i] = RATES[Rate] && i < IN_WORDS && in_q.lane[i%IN_WORDS] && in_request_i.rate == Rate;
    assign ends_output[i] = RATES[Rate] && out_q.rate == Rate && index_q == 5'(i - 1);

    always_ff @(posedge clk_i) begin
      pads_q <= RATES[Rate] && now_q.feeds && in_q.closes && in_q.request.rate == Rate;
      if (now_q.restarts) state_q <= '0;
      else if (now_q.steps) state_q <= rounded[i] ^ block[i];
    end

    if (i < IN_WORDS) begin : gen_input
      lane_t collected_q, fed_q;  // fed_q is zero but for one cycle, so that adding it needs no gate
      assign input_lane = fed_q;

      always_ff @(posedge clk_i) begin
        if (now_q.empties) collected_q <= '0;
        else if (in_q.lane[i]) collected_q <= in_data_i;
        fed_q <= now_q.feeds ? collected_q : '0;
      end
    end else begin : gen_no_input
      assign input_lane = '0;
    end

    if (i < OUT_WORDS) begin : gen_output
      lane_t copy_q;
      assign copy[i] = copy_q;

      always_ff @(posedge clk_i) begin
        if (clear_i) copy_q <= '0;
        else if (now_q.copies) copy_q <= state_q;
      end
    end
  end

  pqg_keccak_round #(.SPARE(1)) u_round (.state_i(state), .constant_i(core_q.constant), .rows_i('1), .state_o(rounded));

  pqg_keccak_read #(.LANES(OUT_WORDS)) u_read (.lanes_i(copy), .index_i(index_q), .lane_o(out_data_o));
endmodule
