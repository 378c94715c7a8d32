// SPDX-License-Identifier: Apache-2.0
// The hash unit of pqg_lms_verifier for SHAKE256 at a round a cycle. Given a chain's first step it runs the whole
// chain, and only the end is a result. It is not a pqg_xof, because each step starts in the last round of the one
// before, from that round's output. Meanwhile the next block is collected.
// Timing: 24 cycles a step or a block. Collecting takes a cycle a word, so a long input takes 35 cycles a block.
module pqg_lms_shake_wide (
  input  logic                clk_i,
  input  logic                clear_i,
  input  logic                long_nodes_i,
  input  logic [1:0]          log_w_i,
  input  pqg_lms_pkg::input_t in_i,
  input  logic                in_valid_i,
  output logic                in_ready_o,
  output pqg_lms_pkg::node_t  result_o,
  output logic                done_o  // result_o is new in the next cycle
);
  localparam int Rounds = 24, Words = 2 * int'(pqg_xof_pkg::Shake256), BlockBits = 32 * Words;
  localparam int HeadBits = 8 * 22;  // the identifier, q and the chain's number
  localparam int BodyBits = BlockBits - HeadBits;
  localparam int ShortBits = 32 * pqg_lms_pkg::ShortNode, LongBits = 32 * pqg_lms_pkg::LongNode;

  // Each of these reaches hundreds of flip-flops, so it is worked out a cycle ahead.
  typedef struct packed {
    logic steps;
    logic keeps;    // the round's output; otherwise a hash starts
    logic feeds;    // the collected block moves up to the round
    logic empties;  // the collector
    logic absorbs;  // that block
    logic heads;    // its head is added, with the block or to a later step
    logic loops;    // to the chain's next step
    logic ends;     // a hash or a chain
  } strobes_t;

  pqg_keccak_pkg::lane_t state[25], rounded[25];
  strobes_t              now_q, now_d;
  logic [BlockBits-1:0]  collected, next_step, block;
  logic [LongBits-1:0]   node;
  logic [HeadBits-1:0]   head_q;
  logic [BodyBits-1:0]   body_q;   // zero but for one cycle, so that adding it needs no gate
  logic [Words-1:0]      place_q;  // one-hot, and zero while the collector is full
  logic [7:0]            step_q;
  logic [6:0]            constant_q;
  logic [4:0]            round_q, round_d;
  logic                  full_q, closes_q, is_step_q, fills, unused_bytes;
  logic                  at_joint_q, at_joint_d, before_last_q, needs_block_q, open_q, in_chain_q, more_steps_q;

  // ---- The collector

  assign unused_bytes = ^in_i.bytes;
  assign in_ready_o   = !full_q;
  assign fills        = in_valid_i && (in_i.last || place_q[Words-1]);

  always_ff @(posedge clk_i) begin
    if (now_q.empties) begin
      place_q <= Words'(1);
      full_q  <= 1'b0;
    end else if (in_valid_i && in_ready_o) begin
      place_q   <= in_i.last ? '0 : place_q << 1;
      full_q    <= fills;
      closes_q  <= in_i.last;
      is_step_q <= in_i.is_step;
    end
  end

  for (genvar i = 0; i < Words; i++) begin : gen_word
    pqg_lms_pkg::word_t word_q;
    assign collected[32*i+:32] = word_q;

    always_ff @(posedge clk_i) begin
      if (now_q.empties) word_q <= '0;
      else if (place_q[i]) word_q <= in_i.data;
    end
  end

  // ---- The rounds. A joint is a permutation's last round, and the wait there for a block.

  assign at_joint_d = before_last_q || (at_joint_q && !now_q.steps);
  assign round_d    = at_joint_q ? '0 : round_q + 1'b1;
  assign done_o     = now_q.ends;

  always_comb begin
    now_d.loops   = before_last_q && more_steps_q;
    now_d.feeds   = needs_block_q && (full_q || fills);
    now_d.empties = now_d.feeds;
    now_d.absorbs = now_q.feeds;
    now_d.heads   = now_d.absorbs || now_d.loops;
    now_d.steps   = !at_joint_d || now_d.heads;
    now_d.keeps   = !at_joint_d || open_q;
    now_d.ends    = before_last_q && !open_q && !more_steps_q;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      now_q         <= '{empties: 1'b1, default: 1'b0};
      at_joint_q    <= 1'b1;
      before_last_q <= 1'b0;
      needs_block_q <= 1'b1;
      open_q        <= 1'b0;
    end else begin
      now_q         <= now_d;
      at_joint_q    <= at_joint_d;
      before_last_q <= !at_joint_q && round_q == 5'(Rounds - 3);
      needs_block_q <= needs_block_q ? !now_d.feeds : round_q == 5'(Rounds - 4) && !more_steps_q;
      if (now_q.absorbs) open_q <= !closes_q;
    end

    round_q <= round_d;
    if (now_q.steps) constant_q <= pqg_keccak_pkg::RoundConstants[round_d][6:0];

    body_q <= now_q.feeds ? collected[BlockBits-1:HeadBits] : '0;
    if (now_q.feeds) {in_chain_q, step_q, head_q} <= {is_step_q, collected[HeadBits+7:0]};
    else if (round_q == '0 && !at_joint_q) step_q <= step_q + 1'b1;
    more_steps_q <= in_chain_q && step_q != pqg_lms_pkg::chain_end(log_w_i);
    if (now_q.ends) result_o <= node;
  end

  always_comb begin
    node      = {rounded[3], rounded[2], rounded[1], rounded[0]};
    next_step = BlockBits'({pqg_xof_pkg::ShakeSuffix, node, step_q, HeadBits'(0)});
    if (!long_nodes_i) next_step = BlockBits'({pqg_xof_pkg::ShakeSuffix, node[ShortBits-1:0], step_q, HeadBits'(0)});
    block = {body_q, now_q.heads ? head_q : '0} | (now_q.loops ? next_step : '0);
    block[BlockBits-1] ^= now_q.loops || (now_q.absorbs && closes_q);
  end

  for (genvar i = 0; i < 25; i++) begin : gen_lane
    pqg_keccak_pkg::lane_t state_q, added;
    assign state[i] = state_q;

    if (2 * i < Words) begin : gen_rate
      assign added = block[64*i+:64];
    end else begin : gen_capacity
      assign added = '0;
    end

    always_ff @(posedge clk_i) if (now_q.steps) state_q <= (now_q.keeps ? rounded[i] : '0) ^ added;
  end

  pqg_keccak_round #(.SPARE(3)) u_round (.state_i(state), .constant_i(constant_q), .rows_i('1), .state_o(rounded));
endmodule
