// SPDX-License-Identifier: Apache-2.0
// The sponge for all of ML-KEM's hashes. It has three under way: one being collected, one being permuted, and one
// being read. An input ends in a word that holds its suffix. Only a hash at rate 17 may be longer than a block.
// A block is added in the last round of the permutation before it, or in a round on the zero state.
//
// An entry of the matrix gets three blocks, and the next hash starts before anyone knows that they were enough.
// If they were not, again_i drops everything. The same input is then due once more, and its output goes on from
// the fourth block until release_i.
// Timing: 24 cycles a block, and two more for each hash.
// Stalls: in_ready_o and out_valid_o come from registers alone.
// Secrets: clear_i wipes it in two cycles. No word is due in the cycle after clear_i or again_i.
module pqg_mlkem_sponge (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  pqg_mlkem_pkg::word_t in_data_i,
  input  logic                 in_last_i,
  input  pqg_mlkem_pkg::hash_e in_hash_i,  // with the last word
  input  logic                 in_valid_i,
  output logic                 in_ready_o,
  output pqg_mlkem_pkg::word_t out_data_o,
  output logic                 out_valid_o,
  input  logic                 out_ready_i,
  output logic                 out_dry_o,  // the hash's last word has been taken
  input  logic                 release_i,  // in a hash's last block: no more of it is needed
  input  logic                 again_i
);
  typedef pqg_keccak_pkg::lane_t lane_t;

  typedef struct packed {
    logic                 full;    // the block waits to be fed
    logic [16:0]          lane;    // one-hot, and zero while it is full
    logic                 closes;  // it is the last of its hash
    pqg_mlkem_pkg::hash_e hash;
  } collector_t;

  typedef struct packed {
    logic [4:0] round;      // the one that the next step computes
    logic [6:0] constant;
    logic       hungry;     // round 23 needs a block
    logic       fed;        // it has one now
    logic       running;
    logic       done;       // the state is a block of output
    logic       closed;     // the input has ended
    logic       wide;       // at rate 21
    logic [1:0] blocks;     // of output after the next; while extending, those still to be passed over
    logic       more;
    logic       extending;
    logic       abandons;
  } permuter_t;

  typedef struct packed {
    logic held;
    logic valid;
    logic last;
    logic wide;
  } reader_t;

  // Each of these reaches a thousand flip-flops or more, so it is worked out a cycle ahead.
  typedef struct packed {
    logic feeds;     // the collected block moves up to the round
    logic empties;   // the collector
    logic steps;
    logic copies;    // the state, to be read
    logic restarts;  // from the zero state
  } strobes_t;

  localparam collector_t Empty = '{lane: 17'd1, hash: pqg_mlkem_pkg::HashSeeds, default: '0};

  lane_t      block[17], state[25], rounded[25], copy[21];
  collector_t in_q, in_d;
  permuter_t  core_q, core_d;
  reader_t    out_q, out_d;
  strobes_t   now_q, now_d;
  logic [4:0] index_q;
  logic [2:0] padding_q;  // the last bit of a block of 21, 17 or 9 lanes
  logic       last_round, finishes;

  assign in_ready_o  = !in_q.full;
  assign out_valid_o = out_q.valid;
  assign out_dry_o   = out_q.held && !out_q.valid;
  assign last_round  = core_q.round == 5'd23;

  always_comb begin
    in_d = in_q;
    if (now_q.feeds) begin
      in_d = Empty;
    end else if (in_valid_i && in_ready_o) begin
      in_d.full   = in_last_i || in_q.lane[16];
      in_d.lane   = in_last_i ? '0 : in_q.lane << 1;
      in_d.closes = in_last_i;
      in_d.hash   = in_hash_i;
    end
  end

  always_comb begin
    core_d          = core_q;
    core_d.fed      = now_q.feeds;
    core_d.more     = core_q.blocks != '0 || core_q.extending;
    core_d.abandons = release_i && core_q.extending;
    if (core_q.abandons) core_d.extending = 1'b0;

    if (now_q.restarts) begin
      core_d.round    = 5'd23;
      core_d.constant = '0;
      core_d.hungry   = 1'b1;
      core_d.running  = 1'b0;
      core_d.done     = 1'b0;
    end else if (now_q.steps) begin
      core_d.round    = last_round ? '0 : core_q.round + 5'd1;
      core_d.constant = pqg_keccak_pkg::RoundConstants[core_d.round][6:0];
      core_d.running  = last_round ? core_q.fed : core_q.round != 5'd22 || core_q.closed;
      core_d.done     = last_round && !core_q.fed;
      if (core_q.round == 5'd21 && !core_q.closed) core_d.hungry = 1'b1;
    end

    if (now_q.feeds) begin
      core_d.hungry = 1'b0;
      core_d.closed = in_q.closes;
      core_d.wide   = in_q.hash == pqg_mlkem_pkg::HashMatrix;
      core_d.blocks = core_d.wide ? {1'b1, core_q.extending} : 2'(in_q.hash == pqg_mlkem_pkg::HashTwoBlocks);
    end else if (now_q.copies && core_q.blocks != '0) begin
      core_d.blocks = core_q.blocks - 2'd1;
    end
  end

  always_comb begin
    out_d = out_q;
    if (release_i || core_q.abandons) begin
      out_d = '0;
    end else if (now_q.copies && !(core_q.extending && core_q.blocks != '0)) begin
      out_d = '{held: 1'b1, valid: 1'b1, last: !core_q.more, wide: core_q.wide};
    end else if (out_q.valid && out_ready_i && index_q[4] && (index_q[2] || !out_q.wide)) begin  // lane 16 or 20
      out_d.held  = out_q.last;
      out_d.valid = 1'b0;
    end
  end

  always_comb begin
    now_d.copies   = core_d.done && !out_d.held;
    finishes       = now_d.copies && !core_q.more;
    now_d.feeds    = in_d.full && (core_d.hungry || finishes);
    now_d.empties  = now_d.feeds;
    now_d.steps    = core_d.running || core_d.fed || now_d.copies;
    now_d.restarts = finishes || core_d.abandons;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || again_i) begin
      in_q   <= Empty;
      core_q <= '{extending: !clear_i, default: '0};
      out_q  <= '0;
      now_q  <= '{empties: 1'b1, restarts: 1'b1, default: 1'b0};
    end else begin
      in_q   <= in_d;
      core_q <= core_d;
      out_q  <= out_d;
      now_q  <= now_d;
    end

    if (!out_q.valid) index_q <= '0;
    else if (out_ready_i) index_q <= index_q + 5'd1;

    if (!now_q.feeds || !in_q.closes) padding_q <= '0;
    else if (in_q.hash == pqg_mlkem_pkg::HashMatrix) padding_q <= 3'b100;
    else padding_q <= in_q.hash == pqg_mlkem_pkg::HashSeeds ? 3'b001 : 3'b010;
  end

  for (genvar i = 0; i < 17; i++) begin : gen_block
    lane_t collected_q, block_q;

    assign block[i] = block_q ^ {i == 8 ? padding_q[0] : i == 16 && padding_q[1], 63'd0};

    always_ff @(posedge clk_i) begin
      if (now_q.empties) collected_q <= '0;
      else if (in_q.lane[i]) collected_q <= in_data_i;
      block_q <= now_q.feeds ? collected_q : '0;
    end
  end

  pqg_mlkem_round u_round (.state_i(state), .constant_i(core_q.constant), .block_i(block), .state_o(rounded));

  for (genvar i = 0; i < 25; i++) begin : gen_state
    lane_t state_q;

    assign state[i] = state_q;

    always_ff @(posedge clk_i) begin
      if (now_q.restarts) state_q <= '0;
      else if (now_q.steps) state_q <= rounded[i] ^ {i == 20 && padding_q[2], 63'd0};
    end
  end

  for (genvar i = 0; i < 21; i++) begin : gen_copy
    lane_t copy_q;

    assign copy[i] = copy_q;

    always_ff @(posedge clk_i) begin
      if (clear_i) copy_q <= '0;
      else if (now_q.copies) copy_q <= state[i];
    end
  end

  pqg_keccak_read #(.LANES(21)) u_read (.lanes_i(copy), .index_i(index_q), .lane_o(out_data_o));
endmodule
