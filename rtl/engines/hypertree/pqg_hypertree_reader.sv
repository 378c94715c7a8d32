// SPDX-License-Identifier: Apache-2.0
// Starts the jobs of pqg_hypertree in order, and moves each one's nodes from RAM to its sink, a word a cycle.
// Timing: a job's first word reaches the sink three cycles after its start at best. With OVERLAP the job is accepted
//         in that cycle, and otherwise in the next, from a register. The next job can start in the cycle after
//         that, or with the last read of this one.
// Stalls: the three stages (address, RAM, word) hold together.
module pqg_hypertree_reader #(
  parameter int NODE_WORDS = 2,
  parameter int ADDR_W     = 10,
  parameter bit OVERLAP    = 1'b0
) (
  input  logic                       clk_i,
  input  logic                       clear_i,
  input  pqg_hypertree_pkg::job_t    job_i,
  input  logic                       job_valid_i,
  output logic                       job_accepted_o,
  input  logic                       hashing_i,  // the hash holds a job
  output logic                       quiet_o,    // every accepted job has ended, and its result may be read

  output logic                       advance_o,  // the read port of pqg_hypertree_store
  output logic                       re_o,
  output logic [ADDR_W-1:0]          raddr_o,

  output logic                       hash_first_o,  // every sink takes its word from the store
  output logic                       hash_last_o,
  output pqg_hypertree_pkg::header_t header_o,
  output logic                       hash_valid_o,
  input  logic                       hash_ready_i,

  output logic                       seed_valid_o,
  output logic                       public_valid_o,
  input  logic                       public_ready_i,
  output logic                       secret_valid_o,
  input  logic                       secret_ready_i
);
  localparam int WordW = $clog2(NODE_WORDS);

  // What travels beside a word. All of it is zero where there is none.
  typedef struct packed {
    pqg_hypertree_pkg::sink_e sink;
    logic                     opens;
    logic                     hashed;
    logic                     closes;
    logic                     to_seed;
    logic                     to_public;
    logic                     to_secret;
  } marks_t;

  marks_t                   marks, reading_q, word_q;
  pqg_hypertree_pkg::sink_e sink_q;
  logic [ADDR_W-1:0]        second_q;
  logic [8:0]               nodes_left_q;
  logic [WordW-1:0]         in_node_q;
  logic [18:0]              under_q;  // these two keep the shifter out of the controllers' cycle
  logic [3:0]               height_q;
  logic                     started_q, opens_q, jumps_q, last_read_q, accepted_q;
  logic                     starts, node_ends, accepts, offered;

  pqg_hypertree_pkg::place_t first, second;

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

  assign advance_o  = word_q.hashed ? hash_ready_i
                    : !(word_q.to_public && !public_ready_i) && !(word_q.to_secret && !secret_ready_i);
  assign starts    = offered && !started_q && (quiet_o || !job_i.waits) && (!re_o || last_read_q);
  assign accepts   = advance_o && word_q.opens;
  assign node_ends = in_node_q == WordW'(NODE_WORDS - 1);

  assign job_accepted_o = OVERLAP ? accepts : accepted_q;
  assign seed_valid_o   = word_q.to_seed;
  assign public_valid_o = word_q.to_public;
  assign secret_valid_o = word_q.to_secret;
  assign hash_valid_o   = word_q.hashed;
  assign hash_first_o   = word_q.opens;
  assign hash_last_o    = word_q.closes;

  always_ff @(posedge clk_i) begin
    under_q  <= job_i.under;
    height_q <= job_i.height;
  end

  always_comb begin
    header_o.sink           = word_q.sink;  // from a register, and with every word
    header_o.address.kind   = job_i.kind;
    header_o.address.leaf   = job_i.leaf;
    header_o.address.middle = job_i.chain | 7'(job_i.height);
    header_o.address.index  = under_q >> height_q;
    header_o.route          = job_i.route;
  end

  always_comb begin
    marks = '0;
    if (re_o) begin
      marks.sink  = sink_q;
      marks.opens = opens_q;
      unique case (sink_q)
        pqg_hypertree_pkg::SinkSeed:   marks.to_seed = 1'b1;
        pqg_hypertree_pkg::SinkPublic: marks.to_public = 1'b1;
        pqg_hypertree_pkg::SinkSecret: marks.to_secret = 1'b1;
        default: begin
          marks.hashed = 1'b1;
          marks.closes = last_read_q;
        end
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      reading_q    <= '0;
      word_q       <= '0;
      sink_q       <= pqg_hypertree_pkg::SinkOne;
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
      quiet_o    <= !re_o && reading_q == '0 && word_q == '0 && !hashing_i;

      if (advance_o) begin
        reading_q <= marks;
        word_q    <= reading_q;
        opens_q   <= starts;

        if (!re_o || last_read_q) begin
          re_o         <= starts;
          raddr_o      <= ADDR_W'(pqg_hypertree_pkg::first_word(first, NODE_WORDS));
          second_q     <= ADDR_W'(pqg_hypertree_pkg::first_word(second, NODE_WORDS));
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

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && starts) job_has_nodes : assert (job_i.count != '0);
  end
`endif
endmodule
