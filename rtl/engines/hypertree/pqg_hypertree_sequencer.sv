// SPDX-License-Identifier: Apache-2.0
// The commands of SLH-DSA, step by step. It takes the input packets into RAM, makes the jobs that are not
// part of a tree, and has the builder or the climber go through the FORS trees and then through each layer.
// Secrets: before its status, a command that handles secrets has the registers scrubbed and its part of the RAM erased.
//          One that ends without a secret key has the key erased too.
module pqg_hypertree_sequencer #(
  parameter int LAYERS      = 22,
  parameter int FORS_NODES  = 231,  // in the signature
  parameter int LAYER_NODES = 38,
  parameter bit VERIFY_ONLY = 1'b0,
  parameter int MIDSTATES   = 0,    // see pqg_hypertree
  parameter int MASK_BLOCKS = 0
) (
  input  logic                       clk_i,
  input  logic                       clear_i,
  input  logic                       start_i,        // pqg_shell
  input  pqg_pkg::cmd_e              command_i,
  output logic                       finish_o,
  output pqg_pkg::status_e           result_o,
  output logic                       ask_o,
  input  logic                       key_missing_i,  // pqg_loaded_key

  output logic                       scrub_o,  // one cycle, from a register
  input  logic                       hashing_i,
  output pqg_hypertree_pkg::spent_e  spent_o,  // pqg_hypertree_eraser
  input  logic                       erasing_i,

  output logic                       seek_o,        // pqg_hypertree_writer
  output pqg_hypertree_pkg::place_t  seek_at_o,
  output logic                       put_o,
  output pqg_hypertree_pkg::source_t source_o,      // that stream's beats are taken at once
  input  logic                       beat_valid_i,  // low without a source
  input  logic                       beat_last_i,
  input  logic                       beat_bad_i,

  output pqg_hypertree_pkg::job_t    job_o,  // pqg_hypertree_reader
  output logic                       job_valid_o,
  input  logic                       job_accepted_i,
  input  logic                       quiet_i,

  output logic                       build_o,
  output logic                       climb_o,
  output logic                       fors_o,
  output logic                       signs_o,
  output logic                       loads_pk_o,
  input  logic                       in_trees_i,     // the builder or the climber is busy
  input  logic                       last_leaf_i,
  output logic [4:0]                 layer_o,
  output logic                       of_message_o,   // pqg_hypertree_digest
  output logic                       next_layer_o,
  input  logic                       roots_differ_i  // the digest register and the seed register, a cycle ago
);
  if (MIDSTATES > 2 || MASK_BLOCKS > 2 || (MIDSTATES > 0) != (MASK_BLOCKS > 0)) begin : gen_bad_passes
    $error("pqg_hypertree_sequencer: MIDSTATES and MASK_BLOCKS must both be 0, or each 1 or 2");
  end

  // A nested hash keeps a message's inner hash where it later keeps the midstate, so it gets PK.seed last.
  localparam bit Nested = MASK_BLOCKS > 0;

  typedef enum logic [4:0] {
    StIdle, StReceive, StReceived, StSeed, StRandomise, StDigest, StAwaitDigest, StStartTrees, StTrees, StShow,
    StEndTrees, StRoot, StJudge, StPublicKey, StSecretKey, StAwaitEnd, StScrub, StErase, StFinish
  } state_e;

  state_e           state_q, state_d, first_of_message;
  pqg_pkg::status_e result_d;
  logic [1:0]       pass_q, last_pass;  // for a nested hash, StSeed, StRandomise and StDigest make several jobs
  logic             bad_length_q, packet_ends, passes_end, work_ends;
  logic             started_q, key_missing_q, loads_sk_q, makes_keys_q, verifies_q, top_layer;
  logic             reject_length, reject_root, reject_own_root;

  // The command is decoded in a cycle of its own, since it steers the input's ready and most of the controllers.
  always_ff @(posedge clk_i) begin
    started_q     <= start_i;
    key_missing_q <= key_missing_i;
    loads_pk_o    <= command_i == pqg_pkg::CmdLoadPk;
    verifies_q    <= VERIFY_ONLY ? command_i != pqg_pkg::CmdLoadPk : command_i == pqg_pkg::CmdVerify;
    loads_sk_q    <= !VERIFY_ONLY && command_i == pqg_pkg::CmdLoadSk;
    makes_keys_q  <= !VERIFY_ONLY && command_i == pqg_pkg::CmdKeygen;
    signs_o       <= !VERIFY_ONLY && command_i == pqg_pkg::CmdSign;
  end

  assign top_layer        = !fors_o && layer_o == 5'(LAYERS - 1);
  assign first_of_message = signs_o ? StRandomise : StDigest;
  assign last_pass        = state_q == StSeed ? 2'(MIDSTATES - 1) : state_q == StDigest ? 2'(MASK_BLOCKS) : 2'd1;
  assign passes_end       = job_accepted_i && (!Nested || pass_q == last_pass);
  assign packet_ends      = bad_length_q || (beat_valid_i && beat_last_i);
  assign work_ends        = state_q == StAwaitEnd && quiet_i && !erasing_i;

  assign reject_length   = beat_valid_i && beat_bad_i;
  assign reject_root     = roots_differ_i;
  assign reject_own_root = roots_differ_i;

  assign finish_o     = state_q == StFinish;
  assign ask_o        = !VERIFY_ONLY && start_i && !key_missing_i
                        && command_i inside {pqg_pkg::CmdKeygen, pqg_pkg::CmdSign};
  assign seek_o       = state_q == StIdle;
  assign put_o        = beat_valid_i && !bad_length_q;
  assign of_message_o = state_q == StAwaitDigest;
  assign next_layer_o = state_q == StEndTrees && quiet_i && !fors_o;
  assign build_o      = state_q == StStartTrees && !verifies_q;
  assign climb_o      = state_q == StStartTrees && verifies_q;

  always_comb begin
    if (loads_sk_q || makes_keys_q) seek_at_o = pqg_hypertree_pkg::AtSecretSeed;
    else seek_at_o = loads_pk_o ? pqg_hypertree_pkg::AtPublicSeed : pqg_hypertree_pkg::AtRandomiser;
  end

  always_comb begin
    state_d     = state_q;
    result_d    = result_o;
    job_o       = pqg_hypertree_pkg::job_on(pqg_hypertree_pkg::SinkSeed, pqg_hypertree_pkg::AtPublicSeed, 1);
    job_o.kind  = pqg_hypertree_pkg::KindLeaf;  // a message's hash has no address, and this kind has no next step
    job_valid_o = 1'b0;

    unique case (state_q)
      StIdle: begin
        result_d = verifies_q ? pqg_pkg::StatusRejected : pqg_pkg::StatusBadLength;
        if (key_missing_q) result_d = pqg_pkg::StatusNoKey;
        if (started_q) state_d = key_missing_q ? StFinish : StReceive;
      end
      StReceive: if (packet_ends) state_d = StReceived;
      StReceived: begin
        if (bad_length_q) begin
          state_d = verifies_q ? StFinish : StAwaitEnd;
        end else begin
          if (!verifies_q) result_d = pqg_pkg::StatusDone;
          if (loads_sk_q) state_d = StFinish;
          else if (loads_pk_o) state_d = StAwaitEnd;
          else state_d = Nested && !makes_keys_q ? first_of_message : StSeed;
        end
      end
      StSeed: begin
        job_valid_o = 1'b1;
        if (Nested) begin
          job_o.sink  = pqg_hypertree_pkg::SinkMidstate;
          job_o.chain = 7'(pass_q);
        end
        if (passes_end) state_d = Nested ? StAwaitDigest : makes_keys_q ? StStartTrees : first_of_message;
      end
      StRandomise: begin
        job_valid_o    = 1'b1;
        job_o.sink     = pqg_hypertree_pkg::SinkRandomiser;
        job_o.first    = pqg_hypertree_pkg::AtPrfKey;
        job_o.jumps    = 1'b1;
        job_o.second   = pqg_hypertree_pkg::AtRandomiser;
        job_o.count    = 9'd2;
        job_o.route.to = pqg_hypertree_pkg::AtRandomiser;
        if (pass_q != '0) begin
          job_o.sink  = pqg_hypertree_pkg::SinkOuter;
          job_o.waits = 1'b1;
          job_o.count = 9'd1;
        end
        if (passes_end) state_d = StDigest;
      end
      StDigest: begin
        job_valid_o           = 1'b1;
        job_o.sink            = pqg_hypertree_pkg::SinkDigest;
        job_o.waits           = 1'b1;
        job_o.first           = pqg_hypertree_pkg::AtRandomiser;
        job_o.jumps           = 1'b1;
        job_o.second          = pqg_hypertree_pkg::AtPublicSeed;
        job_o.count           = 9'd3;
        job_o.route.to_digest = 1'b1;
        if (pass_q != '0) begin  // the last block first
          job_o.sink  = pqg_hypertree_pkg::SinkMask;
          job_o.chain = 7'(pass_q != 2'(MASK_BLOCKS));
          job_o.count = 9'd2;
        end
        if (passes_end) state_d = Nested ? StSeed : StAwaitDigest;
      end
      StAwaitDigest: if (quiet_i) state_d = StStartTrees;
      StStartTrees: state_d = StTrees;
      StTrees: if (!in_trees_i) state_d = signs_o ? StShow : makes_keys_q ? StPublicKey : StEndTrees;
      StShow: begin  // while the root is hashed, which waited for every value that is shown
        job_valid_o = 1'b1;
        job_o.sink  = pqg_hypertree_pkg::SinkPublic;
        job_o.first = fors_o ? pqg_hypertree_pkg::AtRandomiser : pqg_hypertree_pkg::AtParts;
        job_o.count = 9'(fors_o ? 1 + FORS_NODES : LAYER_NODES);
        if (job_accepted_i) state_d = StEndTrees;
      end
      StEndTrees: if (quiet_i) state_d = top_layer ? StRoot : StStartTrees;
      StRoot: begin  // no hash needs the seed register any more, so it holds the key's root for the comparison
        job_valid_o = 1'b1;
        job_o.first = pqg_hypertree_pkg::AtRoot;
        if (job_accepted_i) state_d = StJudge;
      end
      StJudge: begin
        if (quiet_i) begin
          if (verifies_q) result_d = reject_root ? pqg_pkg::StatusRejected : pqg_pkg::StatusAccepted;
          else if (reject_own_root) result_d = pqg_pkg::StatusBadKey;
          state_d = verifies_q ? StFinish : StAwaitEnd;
        end
      end
      StPublicKey: begin
        job_valid_o = 1'b1;
        job_o.sink  = pqg_hypertree_pkg::SinkPublic;
        job_o.waits = 1'b1;
        job_o.count = 9'd2;
        if (job_accepted_i) state_d = StSecretKey;
      end
      StSecretKey: begin
        job_valid_o = 1'b1;
        job_o.sink  = pqg_hypertree_pkg::SinkSecret;
        job_o.first = pqg_hypertree_pkg::AtSecretSeed;
        job_o.count = 9'd4;
        if (job_accepted_i) state_d = StAwaitEnd;
      end
      StAwaitEnd: if (work_ends) state_d = VERIFY_ONLY ? StFinish : StScrub;
      StScrub: state_d = StErase;
      StErase: if (!erasing_i && !hashing_i) state_d = StFinish;
      default: state_d = StIdle;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (!Nested || clear_i || !job_valid_o || passes_end) pass_q <= '0;
    else if (job_accepted_i) pass_q <= pass_q + 2'd1;

    if (clear_i || packet_ends) begin
      source_o <= '0;
    end else if (started_q && !key_missing_q) begin
      source_o <= '{pdi: loads_pk_o || verifies_q, sdi: loads_sk_q, rdi: makes_keys_q || signs_o};
    end

    if (clear_i) begin
      state_q      <= StIdle;
      result_o     <= pqg_pkg::StatusRejected;
      bad_length_q <= 1'b0;
      scrub_o      <= 1'b0;
      spent_o      <= pqg_hypertree_pkg::SpentNothing;
      fors_o       <= 1'b0;
      layer_o      <= '0;
    end else begin
      state_q      <= state_d;
      result_o     <= result_d;
      bad_length_q <= state_q == StReceive && (bad_length_q || reject_length);
      scrub_o      <= !VERIFY_ONLY && work_ends;

      // StSecretKey and StEndTrees follow the job after a tree's root, so every node of that tree has been read.
      if (VERIFY_ONLY || verifies_q || finish_o) spent_o <= pqg_hypertree_pkg::SpentNothing;
      else if (scrub_o || state_q == StRoot) spent_o <= pqg_hypertree_pkg::SpentAll;
      else if (state_q == StSecretKey || (state_q == StEndTrees && top_layer)) spent_o <= pqg_hypertree_pkg::SpentTrees;
      else if (last_leaf_i && top_layer) spent_o <= pqg_hypertree_pkg::SpentEvenEnds;
      else if (state_q == StStartTrees && !fors_o) spent_o <= pqg_hypertree_pkg::SpentFors;

      if (started_q) begin
        fors_o  <= !makes_keys_q;
        layer_o <= makes_keys_q ? 5'(LAYERS - 1) : '0;
      end else if (state_q == StEndTrees && quiet_i) begin
        fors_o <= 1'b0;
        if (next_layer_o) layer_o <= layer_o + 5'd1;
      end
    end
  end
endmodule
