// SPDX-License-Identifier: Apache-2.0
// Connects pqg_mover to ML-DSA's sources and sinks, and checks what passes: the packets' lengths, and c̃ against the
// verifier's own. A move is launched only when the one before it has left the bus, so job_i holds throughout.
// Timing: one word a cycle, latency 1.
// Stalls: without SPARE, the sinks' ready reaches the sources' ready combinationally.
// Secrets: clear_i wipes it in one cycle.
module pqg_mldsa_bus
  import pqg_mldsa_pkg::*;
#(
  parameter bit SIGNS = 1'b1,
  parameter bit SPARE = 1'b0   // see pqg_mover
) (
  input  logic                clk_i,
  input  logic                clear_i,
  input  set_t                set_i,

  input  logic                launch_i,
  input  pqg_move_pkg::move_t move_i,
  input  job_e                job_i,  // from the cycle after launch_i
  output logic                busy_o,
  output logic                ask_o,
  output logic                wrong_length_o,
  output logic                differs_o,

  output logic                reads_store_o,
  input  logic [63:0]         stored_i,  // zero unless the move reads it
  input  logic [63:0]         hashed_i,
  input  pqg_pkg::beat_t      public_i,
  input  pqg_pkg::beat_t      secret_i,
  input  pqg_pkg::beat_t      random_i,
  input  sources_t            source_valid_i,
  output sources_t            source_ready_o,

  output logic [63:0]         word_o,
  output logic [3:0]          bytes_o,
  output logic                is_suffix_o,
  output sinks_t              sink_valid_o,
  input  sinks_t              sink_ready_i
);
  localparam int Longest = pqg_size_pkg::max(ZAt[3] + ZWords[3], T0At[3] + T0Words[3]);

  localparam sources_t Compared = '{store: 1'b1, hash: 1'b1, default: 1'b0};

  pqg_move_pkg::move_t move;
  pqg_move_pkg::tag_t  unused_tag;
  sources_t            from, launched_from, bad;
  logic [63:0]         word, suffix;
  logic                moving_q, compares_q, ends, reject_commitment;
  logic                unused_moves, unused_last, unused_free, unused_fields;

  assign from          = move.sources[$bits(sources_t)-1:0];
  assign launched_from = move_i.sources[$bits(sources_t)-1:0];
  assign reads_store_o = from.store;
  assign busy_o        = moving_q || sink_valid_o != '0 || compares_q;
  assign unused_fields = ^{move, launched_from, secret_i.bytes, secret_i.last, random_i.bytes, random_i.last};

  // A message has no wrong length.
  assign bad = '{pdi: public_i.bad && !move.endless, sdi: secret_i.bad, rdi: random_i.bad, default: 1'b0};

  always_comb begin
    case (job_i)
      JobDigest, JobCommitment, JobChallenge: suffix = 64'(pqg_xof_pkg::ShakeSuffix);
      JobSeeds: suffix = 64'({pqg_xof_pkg::ShakeSuffix, 8'(Columns[set_i]), 8'(Rows[set_i])});
      default:  suffix = NonceSuffix;
    endcase
  end

  // An XOR, so that a move from the store and the hash at once gives their difference.
  assign word = stored_i ^ (from.hash ? hashed_i : '0) ^ (from.suffix ? suffix : '0) ^ (from.pdi ? public_i.data : '0)
                ^ (SIGNS && from.sdi ? secret_i.data : '0) ^ (SIGNS && from.rdi ? random_i.data : '0);

  assign reject_commitment = compares_q && word_o != '0;  // V6

  always_ff @(posedge clk_i) begin
    if (clear_i) moving_q <= 1'b0;
    else if (ends) moving_q <= launch_i;

    compares_q     <= !clear_i && (source_valid_i & source_ready_o & Compared) == Compared;
    differs_o      <= !clear_i && reject_commitment;
    ask_o          <= !clear_i && launch_i && launched_from.rdi;
    wrong_length_o <= !clear_i && (source_valid_i & source_ready_o & bad) != '0;
  end

  pqg_mover #(
    .SOURCES($bits(sources_t)), .SINKS($bits(sinks_t)), .LONGEST(Longest), .JOINED(pqg_move_pkg::sources_t'(Compared)),
    .WIDTH(1 + 4 + 64), .SPARE(SPARE)
  ) u_mover (
    .clk_i, .clear_i, .drop_i(1'b0), .next_i(launch_i ? move_i : '0), .next_ready_o(ends), .move_o(move),
    .moves_o(unused_moves), .word_i({from.suffix, move.endless ? public_i.bytes : 4'd8, word}), .last_i(public_i.last),
    .source_valid_i, .source_ready_o, .bus_o({is_suffix_o, bytes_o, word_o}), .bus_tag_o(unused_tag),
    .bus_last_o(unused_last), .bus_free_o(unused_free), .sink_valid_o, .sink_ready_i
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (launch_i && !clear_i) bus_is_empty : assert (!busy_o);
`endif
endmodule
