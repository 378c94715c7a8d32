// SPDX-License-Identifier: Apache-2.0
// SLH-DSA (FIPS 205) with SHAKE256: key generation, signing and verification.
// Three controllers take turns to hand jobs to pqg_slhdsa_engine: the sequencer for a command's first and last steps,
// the builder for the trees of a signer, and the climber for those of a verifier.
// Timing: 24 / STAGES cycles for each permutation, and little more. With one stage, key generation and signing take
//         a time that depends on the message's length alone.
// Secrets: the wipe takes a cycle for each word of RAM.
module pqg_slhdsa #(
  parameter int NODE_BYTES  = 16,  // n, d, h', k and a of the standard
  parameter int LAYERS      = 22,
  parameter int HEIGHT      = 3,
  parameter int FORS_TREES  = 33,
  parameter int FORS_HEIGHT = 6,
  parameter int STAGES      = 1,    // Keccak rounds in the ring
  parameter bit VERIFY_ONLY = 1'b0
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
  input  logic        sdo_ready_i
);
  if (STAGES < 1 || STAGES > 12 || 24 % STAGES != 0) begin : gen_bad_stages
    $error("pqg_slhdsa: STAGES must be 1, 2, 3, 4, 6, 8 or 12");
  end
  if (NODE_BYTES != 16 && NODE_BYTES != 24 && NODE_BYTES != 32) begin : gen_bad_node
    $error("pqg_slhdsa: NODE_BYTES must be 16, 24 or 32");
  end
  if (LAYERS < 2 || LAYERS > 22 || HEIGHT < 1 || HEIGHT > 9 || (LAYERS - 1) * HEIGHT > 64 || FORS_TREES < 2
      || FORS_TREES > 64 || FORS_HEIGHT < 1 || FORS_HEIGHT > 14 || $clog2(FORS_TREES) + FORS_HEIGHT > 19
      || FORS_TREES * (FORS_HEIGHT + 1) > 350) begin : gen_bad_trees
    $error("pqg_slhdsa: the trees are larger than any of FIPS 205");
  end

  localparam int NodeWords      = NODE_BYTES / 8;
  localparam int Chains         = pqg_slhdsa_pkg::chains(NodeWords);
  localparam int ForsNodes      = FORS_TREES * (FORS_HEIGHT + 1);
  localparam int ForsTreeW      = $clog2(FORS_TREES);
  localparam int LayerNodes     = Chains + HEIGHT;
  localparam int SignatureBytes = NODE_BYTES * (1 + ForsNodes + LAYERS * LayerNodes);

  // The RAM holds a key and a signature. A signer keeps one part of the signature at a time, and works in the rest.
  localparam int AtParts   = int'(pqg_slhdsa_pkg::AtParts);
  localparam int Filled    = AtParts + ForsNodes + LAYERS * LayerNodes;
  localparam int AtEnds    = AtParts + LayerNodes;
  localparam int AtStack   = pqg_size_pkg::max(AtParts + ForsNodes, AtEnds + 2 * Chains);
  localparam int Unbatched = AtStack + pqg_size_pkg::max(FORS_TREES + FORS_HEIGHT, HEIGHT);
  localparam int BatchBits = $clog2(pqg_size_pkg::max(Filled - Unbatched, 2) + 1) - 1;  // the most that fit
  localparam int Words     = NodeWords * pqg_size_pkg::max(Filled, Unbatched + (1 << BatchBits));
  localparam int AddrW     = pqg_size_pkg::max($clog2(Words), 9);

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

  logic                        clear, start, finish, ask, signs, fors, build, climb, building, climbing;
  logic [$clog2(Words+1)-1:0]  wipe_addr;
  pqg_pkg::cmd_e               command;
  pqg_pkg::status_e            result;
  pqg_pkg::beat_t              public_beat, secret_beat, random_beat, beat;
  logic                        public_valid, secret_valid, random_valid, beat_valid, joiner_ready;
  logic                        public_out_valid, public_out_ready, secret_out_valid, secret_out_ready;
  pqg_slhdsa_pkg::source_e     source;
  pqg_slhdsa_pkg::place_t      aim_at;
  logic                        aim, put;
  pqg_slhdsa_pkg::job_t        job, own_job, builder_job, climber_job;
  logic                        own_job_valid, climber_job_valid, job_accepted, quiet;
  logic [63:0]                 word;
  logic [4:0]                  layer;
  logic [63:0]                 tree;
  logic [8:0]                  leaf;
  logic [ForsTreeW-1:0]        builder_tree, climber_tree;
  logic [FORS_HEIGHT-1:0]      fors_leaf;
  logic [6:0]                  chain;
  logic [3:0]                  digit;
  logic                        last_chain, builder_next_chain, climber_next_chain, of_message, next_layer;
  logic [6:0][63:0]            digest;
  logic                        digest_valid, roots_differ_q;
  logic [NodeWords-1:0][63:0]  seed, signed_node;
  logic                        unused;

  // The writer runs a cycle behind the wipe's address.
  pqg_shell #(
    .OFFERS(VERIFY_ONLY ? Verifying : Verifying | Signing), .LONGEST(SignatureBytes), .WIPE_CYCLES(Words + 1)
  ) u_shell (
    .*,
    .clear_o(clear), .wipe_addr_o(wipe_addr), .start_o(start), .command_o(command), .finish_i(finish),
    .result_i(result),
    .public_length_i(command == pqg_pkg::CmdLoadPk ? PkLength : SignatureLength), .public_o(public_beat),
    .public_valid_o(public_valid), .public_ready_i(source == pqg_slhdsa_pkg::SourcePublic || joiner_ready),
    .secret_length_i(SkLength), .secret_o(secret_beat), .secret_valid_o(secret_valid),
    .secret_ready_i(source == pqg_slhdsa_pkg::SourceSecret),
    .ask_i(ask), .ask_length_i(signs ? NodeLength : SeedsLength), .random_o(random_beat),
    .random_valid_o(random_valid), .random_ready_i(source == pqg_slhdsa_pkg::SourceRandom),
    .public_out_length_i(signs ? SignatureLength : PkLength), .public_out_i(word),
    .public_out_valid_i(!VERIFY_ONLY && public_out_valid), .public_out_ready_o(public_out_ready),
    .secret_out_length_i(SkLength), .secret_out_i(word), .secret_out_valid_i(!VERIFY_ONLY && secret_out_valid),
    .secret_out_ready_o(secret_out_ready)
  );

  always_comb begin
    unique case (source)
      pqg_slhdsa_pkg::SourcePublic: {beat, beat_valid} = {public_beat, public_valid};
      pqg_slhdsa_pkg::SourceSecret: {beat, beat_valid} = {secret_beat, secret_valid};
      pqg_slhdsa_pkg::SourceRandom: {beat, beat_valid} = {random_beat, random_valid};
      pqg_slhdsa_pkg::SourceZeros:  {beat, beat_valid} = '0;
    endcase
  end

  assign job    = building ? builder_job : climbing ? climber_job : own_job;
  assign unused = ^{beat.bytes, wipe_addr, build};

  always_ff @(posedge clk_i) roots_differ_q <= signed_node != seed;

  pqg_slhdsa_sequencer #(
    .NODE_WORDS(NodeWords), .LAYERS(LAYERS), .FORS_NODES(ForsNodes), .LAYER_NODES(LayerNodes),
    .VERIFY_ONLY(VERIFY_ONLY)
  ) u_sequencer (
    .clk_i, .clear_i(clear), .start_i(start), .command_i(command), .finish_o(finish), .result_o(result), .ask_o(ask),
    .aim_o(aim), .aim_at_o(aim_at), .put_o(put), .source_o(source), .beat_valid_i(beat_valid),
    .beat_last_i(beat.last), .beat_bad_i(beat.bad),
    .job_o(own_job), .job_valid_o(own_job_valid), .job_accepted_i(job_accepted), .quiet_i(quiet),
    .build_o(build), .climb_o(climb), .fors_o(fors), .signs_o(signs), .in_trees_i(building || climbing),
    .layer_o(layer), .of_message_o(of_message), .next_layer_o(next_layer), .roots_differ_i(roots_differ_q)
  );

  if (VERIFY_ONLY) begin : gen_no_builder
    assign {building, builder_job, builder_tree, builder_next_chain} = '0;
  end else begin : gen_builder
    pqg_slhdsa_builder #(
      .NODE_WORDS(NodeWords), .HEIGHT(HEIGHT), .FORS_TREES(FORS_TREES), .FORS_HEIGHT(FORS_HEIGHT),
      .BATCH_BITS(BatchBits), .AT_ENDS(AtEnds), .AT_STACK(AtStack)
    ) u_builder (
      .clk_i, .clear_i(clear), .start_i(build), .fors_i(fors), .signs_i(signs), .busy_o(building),
      .leaf_i(leaf), .fors_tree_o(builder_tree), .fors_leaf_i(fors_leaf), .next_chain_o(builder_next_chain),
      .chain_i(chain), .last_chain_i(last_chain), .digit_i(digit), .job_o(builder_job), .job_accepted_i(job_accepted)
    );
  end

  pqg_slhdsa_climber #(
    .NODE_WORDS(NodeWords), .HEIGHT(HEIGHT), .FORS_TREES(FORS_TREES), .FORS_HEIGHT(FORS_HEIGHT)
  ) u_climber (
    .clk_i, .clear_i(clear), .start_i(climb), .fors_i(fors), .busy_o(climbing),
    .leaf_i(leaf), .fors_tree_o(climber_tree), .fors_leaf_i(fors_leaf), .next_chain_o(climber_next_chain),
    .chain_i(chain), .last_chain_i(last_chain), .digit_i(digit),
    .job_o(climber_job), .job_valid_o(climber_job_valid), .job_accepted_i(job_accepted)
  );

  pqg_slhdsa_digest #(
    .NODE_WORDS(NodeWords), .LAYERS(LAYERS), .HEIGHT(HEIGHT), .FORS_TREES(FORS_TREES), .FORS_HEIGHT(FORS_HEIGHT)
  ) u_digest (
    .clk_i, .clear_i(clear), .hash_i(digest), .load_i(digest_valid), .of_message_i(of_message), .node_o(signed_node),
    .to_start_i(start), .next_layer_i(next_layer), .tree_o(tree), .leaf_o(leaf),
    .fors_tree_i(building ? builder_tree : climber_tree), .fors_leaf_o(fors_leaf),
    .next_chain_i(builder_next_chain || climber_next_chain), .chain_o(chain), .last_chain_o(last_chain),
    .digit_o(digit)
  );

  pqg_slhdsa_engine #(
    .NODE_WORDS(NodeWords), .WORDS(Words), .LEAF_BITS(HEIGHT), .STAGES(STAGES),
    .INDEX_BITS(pqg_size_pkg::max(ForsTreeW + FORS_HEIGHT, pqg_size_pkg::max(HEIGHT, 4)))
  ) u_engine (
    .clk_i, .clear_i(clear), .wipe_addr_i(AddrW'(wipe_addr)),
    .aim_i(aim), .aim_at_i(aim_at), .put_i(put), .put_word_i(beat.data),
    .job_i(job), .job_valid_i(building || climber_job_valid || own_job_valid), .job_accepted_o(job_accepted),
    .quiet_o(quiet), .layer_i(layer), .tree_i(tree),
    .message_data_i(public_beat.data), .message_bytes_i(public_beat.bytes), .message_last_i(public_beat.last),
    .message_valid_i(public_valid), .message_ready_o(joiner_ready),
    .seed_o(seed), .digest_o(digest), .digest_valid_o(digest_valid), .word_o(word),
    .public_valid_o(public_out_valid), .public_ready_i(VERIFY_ONLY || public_out_ready),
    .secret_valid_o(secret_out_valid), .secret_ready_i(VERIFY_ONLY || secret_out_ready)
  );
endmodule
