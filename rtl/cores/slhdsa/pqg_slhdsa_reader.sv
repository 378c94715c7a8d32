// SPDX-License-Identifier: Apache-2.0
// Starts the jobs of the SLH-DSA core in order, and moves each one's nodes from RAM to its sink, a word a cycle.
// Behind the nodes of a long hash it puts the padding or, for a message, the joiner's words.
// Timing: a job's first word reaches the sink three cycles after its start at best. With OVERLAP the job is accepted
//         in that cycle, and otherwise in the next, from a register. The next job can start in the cycle after
//         that, or with the last read of this one.
// Stalls: the three stages (address, RAM, word) hold together.
module pqg_slhdsa_reader #(
  parameter int NODE_WORDS = 2,
  parameter int ADDR_W     = 10,
  parameter bit OVERLAP    = 1'b0
) (
  input  logic                    clk_i,
  input  logic                    clear_i,
  input  pqg_slhdsa_pkg::job_t    job_i,
  input  logic                    job_valid_i,
  output logic                    job_accepted_o,
  input  logic                    hashing_i,  // the block buffer or the ring holds a job
  output logic                    quiet_o,    // every accepted job has ended, and its result may be read

  output logic                    advance_o,  // the read port of pqg_slhdsa_store
  output logic                    re_o,
  output logic [ADDR_W-1:0]       raddr_o,
  input  logic [63:0]             rdata_i,

  output logic                    joining_o,  // pqg_slhdsa_joiner
  input  logic [63:0]             joined_i,
  input  logic                    joined_last_i,
  input  logic                    joined_valid_i,

  output logic [63:0]             hash_word_o,
  output logic                    hash_opens_o,   // the first word of a job, which comes with header_o
  output logic                    hash_closes_o,  // its last word
  output pqg_slhdsa_pkg::header_t header_o,
  output logic                    hash_valid_o,
  input  logic                    hash_ready_i,

  output logic                    seed_valid_o,  // these three sinks take rdata_i
  output logic                    public_valid_o,
  input  logic                    public_ready_i,
  output logic                    secret_valid_o,
  input  logic                    secret_ready_i
);
  localparam int WordW = $clog2(NODE_WORDS);

  typedef enum logic [1:0] {StNodes, StPadding, StMessage} state_e;

  // What travels beside a word. All of it is zero where there is none.
  typedef struct packed {
    pqg_slhdsa_pkg::sink_e sink;
    logic                  opens;
    logic                  hashed;
    logic                  closes;
    logic                  before_padding;
    logic                  before_message;
    logic                  to_seed;
    logic                  to_public;
    logic                  to_secret;
  } marks_t;

  state_e                state_q;
  marks_t                marks, reading_q, word_q;
  pqg_slhdsa_pkg::sink_e sink_q;
  logic [ADDR_W-1:0]     second_q;
  logic [8:0]            nodes_left_q;
  logic [WordW-1:0]      in_node_q;
  logic [18:0]           under_q;  // these two keep the shifter out of the controllers' cycle
  logic [3:0]            height_q;
  logic                  started_q, opens_q, jumps_q, last_read_q, accepted_q;
  logic                  starts, node_ends, hashed_now, accepts, offered;

  pqg_slhdsa_pkg::place_t first, second;

  // With three words to a node, finding a place's first word takes an adder, which gets a cycle of its own.
  if (NODE_WORDS == 3) begin : gen_registered
    always_ff @(posedge clk_i) begin
      offered <= job_valid_i && !started_q;
      first   <= job_i.first;
      second  <= job_i.second;
    end
  end else begin : gen_direct
    assign offered = job_valid_i;
    assign first   = job_i.first;
    assign second  = job_i.second;
  end

  assign hashed_now = word_q.hashed && state_q == StNodes;
  assign advance_o  = word_q.hashed ? hashed_now && hash_ready_i
                    : !(word_q.to_public && !public_ready_i) && !(word_q.to_secret && !secret_ready_i);
  assign starts     = offered && !started_q && (quiet_o || !job_i.waits) && (!re_o || last_read_q);
  assign accepts    = advance_o && word_q.opens;
  assign node_ends  = in_node_q == WordW'(NODE_WORDS - 1);

  assign job_accepted_o = OVERLAP ? accepts : accepted_q;
  assign joining_o      = state_q == StMessage;
  assign seed_valid_o   = word_q.to_seed;
  assign public_valid_o = word_q.to_public;
  assign secret_valid_o = word_q.to_secret;

  assign hash_valid_o  = hashed_now || state_q == StPadding || joined_valid_i;
  assign hash_opens_o  = hashed_now && word_q.opens;
  assign hash_closes_o = (hashed_now && word_q.closes) || state_q == StPadding || joined_last_i;
  assign hash_word_o   = state_q == StNodes ? rdata_i : joined_i | (state_q == StPadding ? 64'h1F : 64'd0);

  always_ff @(posedge clk_i) begin
    under_q  <= job_i.under;
    height_q <= job_i.height;
  end

  always_comb begin
    header_o.sink           = word_q.sink;  // it chooses the word's lane, so it must come from a register
    header_o.address.kind   = job_i.kind;
    header_o.address.leaf   = job_i.leaf;
    header_o.address.middle = job_i.chain | 7'(job_i.height);
    header_o.address.index  = under_q >> height_q;
    header_o.fate           = job_i.fate;
  end

  always_comb begin
    marks = '0;
    if (re_o) begin
      marks.sink  = sink_q;
      marks.opens = opens_q;
      unique case (sink_q)
        pqg_slhdsa_pkg::SinkSeed:   marks.to_seed = 1'b1;
        pqg_slhdsa_pkg::SinkPublic: marks.to_public = 1'b1;
        pqg_slhdsa_pkg::SinkSecret: marks.to_secret = 1'b1;
        default: begin
          marks.hashed         = 1'b1;
          marks.before_padding = last_read_q && sink_q == pqg_slhdsa_pkg::SinkMany;
          marks.before_message = last_read_q && sink_q == pqg_slhdsa_pkg::SinkMessage;
          marks.closes         = last_read_q && !marks.before_padding && !marks.before_message;
        end
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q      <= StNodes;
      reading_q    <= '0;
      word_q       <= '0;
      sink_q       <= pqg_slhdsa_pkg::SinkOne;
      second_q     <= '0;
      nodes_left_q <= '0;
      in_node_q    <= '0;
      started_q    <= 1'b0;
      accepted_q   <= 1'b0;
      opens_q      <= 1'b0;
      jumps_q      <= 1'b0;
      last_read_q  <= 1'b0;
      re_o         <= 1'b0;
      raddr_o      <= '0;
      quiet_o      <= 1'b1;
    end else begin
      accepted_q <= accepts;
      started_q  <= started_q ? !job_accepted_o : starts && advance_o;
      quiet_o    <= !re_o && reading_q == '0 && word_q == '0 && state_q == StNodes && !hashing_i;

      if (hash_valid_o && hash_ready_i && hash_closes_o) state_q <= StNodes;
      if (advance_o) begin
        if (word_q.before_padding) state_q <= StPadding;
        if (word_q.before_message) state_q <= StMessage;
        reading_q <= marks;
        word_q    <= reading_q;
        opens_q   <= starts;

        if (!re_o || last_read_q) begin
          re_o         <= starts;
          raddr_o      <= ADDR_W'(pqg_slhdsa_pkg::first_word(first, NODE_WORDS));
          second_q     <= ADDR_W'(pqg_slhdsa_pkg::first_word(second, NODE_WORDS));
          sink_q       <= job_i.sink;
          jumps_q      <= job_i.jumps;
          nodes_left_q <= job_i.count;
          in_node_q    <= '0;
          last_read_q  <= 1'b0;
        end else begin
          raddr_o     <= node_ends && jumps_q ? second_q : raddr_o + 1'b1;
          in_node_q   <= node_ends ? '0 : in_node_q + 1'b1;
          last_read_q <= nodes_left_q == 9'd1 && in_node_q == WordW'(NODE_WORDS - 2);
          if (node_ends) begin
            jumps_q      <= 1'b0;
            nodes_left_q <= nodes_left_q - 9'd1;
          end
        end
      end
    end
  end
endmodule
