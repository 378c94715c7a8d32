// SPDX-License-Identifier: Apache-2.0
// All of SLH-DSA (FIPS 205) but its hash functions: the commands, the trees and the RAM.
// Three controllers take turns to make jobs: the sequencer for a command's first and last steps, the builder for the
// trees of a signer, and the climber for those of a verifier.
//
// A job reaches the hash port as a header and whole nodes. The hash adds PK.seed, the address or the message, and its
// own padding. While pqg_hypertree_pkg::goes_on(), it hashes its own result at next_address(). It may take any time,
// but a chain must have ended when the last chain of the next leaf starts.
//
// SHA-2 hashes a message's hash again, and starts the trees' hashes from a midstate of PK.seed. With MIDSTATES and
// MASK_BLOCKS set, the nodes that this takes come as jobs too, so that the hash needs no register for them.
// Timing: if the hash's does not, that of key generation and signing depends on the message's length alone.
// Secrets: the wipe takes a cycle for each word of RAM. A command leaves nothing behind but the loaded key.
module pqg_hypertree #(
  parameter  int NODE_BYTES  = 16,  // n, d, h', k and a of the standard
  parameter  int LAYERS      = 22,
  parameter  int HEIGHT      = 3,
  parameter  int FORS_TREES  = 33,
  parameter  int FORS_HEIGHT = 6,
  parameter  bit VERIFY_ONLY = 1'b0,
  parameter  bit OVERLAP     = 1'b0,  // for a hash that can take a job every few cycles; see pqg_hypertree_reader
  parameter  int MIDSTATES   = 0,     // jobs for SinkMidstate, and
  parameter  int MASK_BLOCKS = 0,     // for SinkMask: both 0, or each 1 or 2
  localparam int NodeWords   = NODE_BYTES / 8
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        zeroize_i,
  output logic        idle_o,

  input  logic [7:0]  cmd_data_i,
  input  logic        cmd_valid_i,
  output logic        cmd_ready_o,
  output logic [7:0]  status_data_o,
  output logic        status_valid_o,
  input  logic        status_ready_i,

  input  logic [63:0] pdi_data_i,
  input  logic [7:0]  pdi_keep_i,
  input  logic        pdi_last_i,
  input  logic        pdi_valid_i,
  output logic        pdi_ready_o,
  input  logic [63:0] sdi_data_i,
  input  logic [7:0]  sdi_keep_i,
  input  logic        sdi_last_i,
  input  logic        sdi_valid_i,
  output logic        sdi_ready_o,

  output logic [31:0] rdi_req_data_o,
  output logic        rdi_req_valid_o,
  input  logic        rdi_req_ready_i,
  input  logic [63:0] rdi_data_i,
  input  logic [7:0]  rdi_keep_i,
  input  logic        rdi_last_i,
  input  logic        rdi_valid_i,
  output logic        rdi_ready_o,

  output logic [63:0] pdo_data_o,
  output logic [7:0]  pdo_keep_o,
  output logic        pdo_last_o,
  output logic        pdo_valid_o,
  input  logic        pdo_ready_i,
  output logic [63:0] sdo_data_o,
  output logic [7:0]  sdo_keep_o,
  output logic        sdo_last_o,
  output logic        sdo_valid_o,
  input  logic        sdo_ready_i,

  // The hash port
  output logic                       hash_clear_o,  // wipes the hash, which is busy until that is done
  input  logic                       hash_busy_i,   // from the cycle after a job's first word to its last result
  output logic [NodeWords-1:0][63:0] hash_seed_o,   // PK.seed, unless MIDSTATES is set; all three hold during a job
  output logic [4:0]                 hash_layer_o,
  output logic [63:0]                hash_tree_o,

  output logic [63:0]                hash_word_o,    // a job's nodes
  output logic                       hash_first_o,
  output logic                       hash_last_o,
  output pqg_hypertree_pkg::header_t hash_header_o,  // with the first word; its sink, with all
  output logic                       hash_valid_o,
  input  logic                       hash_ready_i,

  output logic [63:0]                message_data_o,  // two packets behind the nodes of a job that takes_message()
  output logic [3:0]                 message_bytes_o,
  output logic                       message_last_o,
  output logic                       message_valid_o,
  input  logic                       message_ready_i,

  input  logic [NodeWords-1:0][63:0] value_i,        // a result that is stored, shown or both, as its route says
  input  logic                       stores_i,
  input  pqg_hypertree_pkg::place_t  store_at_i,
  input  logic                       shows_i,
  input  pqg_hypertree_pkg::place_t  show_at_i,
  output logic                       value_ready_o,  // low for at most 2 * NodeWords cycles after a result
  input  pqg_hypertree_pkg::digest_t digest_i,       // a result with to_digest; it may come a cycle after hash_busy_i
  input  logic                       digest_valid_i
);
  if (NODE_BYTES != 16 && NODE_BYTES != 24 && NODE_BYTES != 32) begin : gen_bad_node
    $error("pqg_hypertree: NODE_BYTES must be 16, 24 or 32");
  end
  // The fields of a job are as wide as the largest of each in FIPS 205 needs.
  if (LAYERS < 2 || LAYERS > 22 || HEIGHT < 1 || HEIGHT > 9 || (LAYERS - 1) * HEIGHT > $bits(hash_tree_o)
      || FORS_TREES < 2 || FORS_TREES > 64 || FORS_HEIGHT < 1 || FORS_HEIGHT > 14
      || $clog2(FORS_TREES) + FORS_HEIGHT > 19 || FORS_TREES * (FORS_HEIGHT + 1) > 350) begin : gen_bad_trees
    $error("pqg_hypertree: the trees are larger than any of FIPS 205");
  end

  localparam int Chains         = pqg_hypertree_pkg::chains(NodeWords);
  localparam int ForsNodes      = FORS_TREES * (FORS_HEIGHT + 1);
  localparam int ForsTreeW      = $clog2(FORS_TREES);
  localparam int LayerNodes     = Chains + HEIGHT;
  localparam int SignatureBytes = NODE_BYTES * (1 + ForsNodes + LAYERS * LayerNodes);

  // The RAM holds a key and a signature. A signer keeps one part of the signature at a time, and works in the rest.
  localparam int AtParts     = int'(pqg_hypertree_pkg::AtParts);
  localparam int Filled      = AtParts + ForsNodes + LAYERS * LayerNodes;
  localparam int AtXmssStack = AtParts + LayerNodes;
  localparam int AtForsStack = pqg_size_pkg::max(AtParts + ForsNodes, AtXmssStack + 2 * Chains);
  localparam int Unbatched   = AtForsStack + pqg_size_pkg::max(FORS_TREES + FORS_HEIGHT, HEIGHT);
  localparam int BatchBits   = $clog2(pqg_size_pkg::max(Filled - Unbatched, 2) + 1) - 1;  // the most that fit
  localparam int AtEnds      = AtXmssStack + pqg_size_pkg::min(1 << HEIGHT, (1 << BatchBits) + HEIGHT);
  localparam int WorkEnd     = Unbatched + (1 << BatchBits);
  localparam int Words       = NodeWords * pqg_size_pkg::max(Filled, WorkEnd);
  localparam int AddrW       = pqg_size_pkg::max($clog2(Words), 9);

  localparam pqg_pkg::offers_t Verifying =
      pqg_pkg::offer(pqg_pkg::CmdLoadPk, .pdi(1)) | pqg_pkg::offer(pqg_pkg::CmdVerify, .pdi(3), .verdict(1));
  localparam pqg_pkg::offers_t Signing =
      pqg_pkg::offer(pqg_pkg::CmdKeygen) | pqg_pkg::offer(pqg_pkg::CmdLoadSk, .sdi(1))
      | pqg_pkg::offer(pqg_pkg::CmdSign, .pdi(4));

  localparam pqg_pkg::length_t NodeLength      = pqg_pkg::length_of(NODE_BYTES);
  localparam pqg_pkg::length_t PkLength        = pqg_pkg::length_of(2 * NODE_BYTES);
  localparam pqg_pkg::length_t SeedsLength     = pqg_pkg::length_of(3 * NODE_BYTES);
  localparam pqg_pkg::length_t SkLength        = pqg_pkg::length_of(4 * NODE_BYTES);
  localparam pqg_pkg::length_t SignatureLength = pqg_pkg::length_of(SignatureBytes);

  logic                       clear, start, finish, ask, signs, loads_pk, fors, build, climb, building, climbing;
  logic [$clog2(Words+1)-1:0] wipe_addr;
  pqg_pkg::cmd_e              command;
  pqg_pkg::status_e           result;
  pqg_pkg::beat_t             public_beat, secret_beat, random_beat, beat;
  logic                       public_valid, secret_valid, random_valid, beat_valid;
  logic                       public_out_valid, public_out_ready, secret_out_valid, secret_out_ready;
  pqg_hypertree_pkg::source_t source;
  pqg_hypertree_pkg::place_t  seek_at;
  logic                       seek, put;
  pqg_hypertree_pkg::job_t    job, own_job, builder_job, climber_job;
  logic                       own_job_valid, climber_job_valid, job_accepted, quiet;
  logic [AddrW-1:0]           erase_addr;
  pqg_hypertree_pkg::spent_e  spent;
  logic                       scrub, erase, erases, key_missing, has_public, has_secret;
  logic [8:0]                 leaf;
  logic [ForsTreeW-1:0]       builder_tree, climber_tree;
  logic [FORS_HEIGHT-1:0]     fors_leaf;
  logic [6:0]                 chain;
  logic [3:0]                 digit;
  logic                       last_chain, last_leaf, builder_next_chain, climber_next_chain;
  logic                       of_message, next_layer;
  logic [NodeWords-1:0]       words_differ_q;
  logic [NodeWords-1:0][63:0] signed_node;
  logic                       unused;

  // The writer runs a cycle behind the wipe's address.
  pqg_shell #(
    .OFFERS(VERIFY_ONLY ? Verifying : Verifying | Signing), .LONGEST(SignatureBytes), .WIPE_CYCLES(Words + 1)
  ) u_shell (
    .*,
    .clear_o(clear), .wipe_addr_o(wipe_addr), .start_o(start), .command_o(command), .finish_i(finish),
    .result_i(result),
    .public_length_i(loads_pk ? PkLength : SignatureLength), .public_o(public_beat),
    .public_valid_o(public_valid), .public_ready_i(source.pdi || message_ready_i),
    .secret_length_i(SkLength), .secret_o(secret_beat), .secret_valid_o(secret_valid), .secret_ready_i(source.sdi),
    .ask_i(ask), .ask_length_i(command == pqg_pkg::CmdSign ? NodeLength : SeedsLength), .random_o(random_beat),
    .random_valid_o(random_valid), .random_ready_i(source.rdi),
    .public_out_length_i(signs ? SignatureLength : PkLength), .public_out_i(hash_word_o),
    .public_out_valid_i(!VERIFY_ONLY && public_out_valid), .public_out_ready_o(public_out_ready),
    .secret_out_length_i(SkLength), .secret_out_i(hash_word_o),
    .secret_out_valid_i(!VERIFY_ONLY && secret_out_valid), .secret_out_ready_o(secret_out_ready)
  );

  pqg_loaded_key u_key (
    .clk_i, .clear_i(clear), .start_i(start), .command_i(command), .finish_i(finish), .result_i(result),
    .has_public_o(has_public), .has_secret_o(has_secret), .missing_o(key_missing)
  );

  assign beat       = source.pdi ? public_beat : source.sdi ? secret_beat : source.rdi ? random_beat : '0;
  assign beat_valid = (source.pdi && public_valid) || (source.sdi && secret_valid) || (source.rdi && random_valid);

  assign job             = building ? builder_job : climbing ? climber_job : own_job;
  assign hash_clear_o    = clear || scrub;
  assign message_data_o  = public_beat.data;
  assign message_bytes_o = public_beat.bytes;
  assign message_last_o  = public_beat.last;
  assign message_valid_o = public_valid;
  assign unused          = ^{beat.bytes, wipe_addr, build, has_public, has_secret, spent, erases};

  for (genvar i = 0; i < NodeWords; i++) begin : gen_compare
    always_ff @(posedge clk_i) words_differ_q[i] <= signed_node[i] != hash_seed_o[i];
  end

  pqg_hypertree_sequencer #(
    .LAYERS(LAYERS), .FORS_NODES(ForsNodes), .LAYER_NODES(LayerNodes), .VERIFY_ONLY(VERIFY_ONLY),
    .MIDSTATES(MIDSTATES), .MASK_BLOCKS(MASK_BLOCKS)
  ) u_sequencer (
    .clk_i, .clear_i(clear), .start_i(start), .command_i(command), .finish_o(finish), .result_o(result), .ask_o(ask),
    .key_missing_i(key_missing), .scrub_o(scrub), .hashing_i(hash_busy_i), .spent_o(spent), .erasing_i(erase),
    .seek_o(seek), .seek_at_o(seek_at), .put_o(put), .source_o(source), .beat_valid_i(beat_valid),
    .beat_last_i(beat.last), .beat_bad_i(beat.bad),
    .job_o(own_job), .job_valid_o(own_job_valid), .job_accepted_i(job_accepted), .quiet_i(quiet),
    .build_o(build), .climb_o(climb), .fors_o(fors), .signs_o(signs), .loads_pk_o(loads_pk),
    .in_trees_i(building || climbing), .last_leaf_i(last_leaf), .layer_o(hash_layer_o), .of_message_o(of_message),
    .next_layer_o(next_layer), .roots_differ_i(words_differ_q != '0)
  );

  if (VERIFY_ONLY) begin : gen_no_signer
    assign {building, last_leaf, builder_job, builder_tree, builder_next_chain, erase, erase_addr} = '0;
  end else begin : gen_signer
    pqg_hypertree_builder #(
      .NODE_WORDS(NodeWords), .HEIGHT(HEIGHT), .FORS_TREES(FORS_TREES), .FORS_HEIGHT(FORS_HEIGHT),
      .BATCH_BITS(BatchBits), .AT_XMSS_STACK(AtXmssStack), .AT_ENDS(AtEnds), .AT_FORS_STACK(AtForsStack),
      .FORS_END(WorkEnd)
    ) u_builder (
      .clk_i, .clear_i(clear), .start_i(build), .fors_i(fors), .signs_i(signs), .busy_o(building),
      .last_leaf_o(last_leaf), .leaf_i(leaf), .fors_tree_o(builder_tree), .fors_leaf_i(fors_leaf),
      .next_chain_o(builder_next_chain), .chain_i(chain), .last_chain_i(last_chain), .digit_i(digit),
      .job_o(builder_job), .job_accepted_i(job_accepted)
    );

    pqg_hypertree_eraser #(
      .NODE_WORDS(NodeWords), .ADDR_W(AddrW), .AT_XMSS_STACK(AtXmssStack), .AT_ENDS(AtEnds), .WORK_END(WorkEnd)
    ) u_eraser (
      .clk_i, .signs_i(signs), .loads_pk_i(loads_pk), .spent_i(spent), .scrub_i(scrub),
      .erase_o(erase), .erase_addr_o(erase_addr), .erases_i(erases)
    );
  end

  pqg_hypertree_climber #(
    .NODE_WORDS(NodeWords), .HEIGHT(HEIGHT), .FORS_TREES(FORS_TREES), .FORS_HEIGHT(FORS_HEIGHT)
  ) u_climber (
    .clk_i, .clear_i(clear), .start_i(climb), .fors_i(fors), .busy_o(climbing),
    .leaf_i(leaf), .fors_tree_o(climber_tree), .fors_leaf_i(fors_leaf), .next_chain_o(climber_next_chain),
    .chain_i(chain), .last_chain_i(last_chain), .digit_i(digit),
    .job_o(climber_job), .job_valid_o(climber_job_valid), .job_accepted_i(job_accepted)
  );

  pqg_hypertree_digest #(
    .NODE_WORDS(NodeWords), .LAYERS(LAYERS), .HEIGHT(HEIGHT), .FORS_TREES(FORS_TREES), .FORS_HEIGHT(FORS_HEIGHT)
  ) u_digest (
    .clk_i, .clear_i(hash_clear_o), .hash_i(digest_i), .load_i(digest_valid_i), .of_message_i(of_message),
    .node_o(signed_node), .to_start_i(start), .next_layer_i(next_layer), .tree_o(hash_tree_o), .leaf_o(leaf),
    .fors_tree_i(builder_tree | climber_tree), .fors_leaf_o(fors_leaf),
    .next_chain_i(builder_next_chain || climber_next_chain), .chain_o(chain), .last_chain_o(last_chain),
    .digit_o(digit)
  );

  pqg_hypertree_memory #(.NODE_WORDS(NodeWords), .WORDS(Words), .OVERLAP(OVERLAP)) u_memory (
    .clk_i, .clear_i(clear), .wipe_addr_i(AddrW'(wipe_addr)), .scrub_i(scrub),
    .seek_i(seek), .seek_at_i(seek_at), .put_i(put), .put_word_i(beat.data),
    .erase_i(erase), .erase_addr_i(erase_addr), .erases_o(erases),
    .value_i, .stores_i, .store_at_i, .shows_i, .show_at_i, .value_ready_o,
    .job_i(job), .job_valid_i(building || climber_job_valid || own_job_valid), .job_accepted_o(job_accepted),
    .hashing_i(hash_busy_i), .quiet_o(quiet), .seed_o(hash_seed_o), .word_o(hash_word_o), .header_o(hash_header_o),
    .hash_first_o, .hash_last_o, .hash_valid_o, .hash_ready_i,
    .public_valid_o(public_out_valid), .public_ready_i(VERIFY_ONLY || public_out_ready),
    .secret_valid_o(secret_out_valid), .secret_ready_i(VERIFY_ONLY || secret_out_ready)
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear && building) idle_climber_is_at_tree_zero : assert (climber_tree == '0);
    if (!clear && climbing) idle_builder_is_at_tree_zero : assert (builder_tree == '0);
    if (!clear && next_layer) tree_holds_for_the_hash : assert (!hash_busy_i);
  end
`endif
endmodule
