// SPDX-License-Identifier: Apache-2.0
// LESS v1.0.0: key generation, signing and verification behind the common interface. The defaults are LESS-1b.
// It holds one key at a time: loading either kind, or KEYGEN, wipes the other.
// Timing: a round of signing takes about (EXCHANGES / 2 + 1)(N^2 / (2 LANES) + 16) cycles, or its hash if that is slower.
// Secrets: zeroize_i and reset wipe every register and RAM, in a cycle for each word of the deepest RAM and one more.
module pqg_less #(
  parameter int N           = 252,   // the code's length; its dimension is N / 2
  parameter int ROUNDS      = 247,   // t
  parameter int WEIGHT      = 30,    // w
  parameter int MATRICES    = 2,     // s
  parameter int SLOTS       = 132,   // M; more than the longest path
  parameter int SEED_BYTES  = 16,    // L
  parameter int EXCHANGES   = 101,   // a secret round is padded to so many; one that needs more takes longer
  parameter int WINDOW      = 9,     // see pqg_less_responder
  parameter int LANES       = N,     // multipliers: N / 4, N / 2, N or 2 N
  parameter bit USE_DSP     = 1'b0,  // one DSP block for each of them
  parameter bit VERIFY_ONLY = 1'b0,  // only LOAD_PK and VERIFY
  parameter bit FAST_SIM    = 1'b0,  // equal lanes and multiplexers that simulate faster; not for synthesis
  parameter bit ALL_SETS    = 1'b0   // also the other sets of this level; see pqg_less_sets_pkg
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
  localparam int K = N / 2;

  localparam pqg_less_sets_pkg::set_t  Own   = pqg_less_sets_pkg::set_with(ROUNDS, WEIGHT, MATRICES, SLOTS);
  localparam int                       Named = ALL_SETS ? pqg_less_sets_pkg::sets_in_level(N) : 0;
  localparam pqg_less_sets_pkg::sets_t Sets  = pqg_less_sets_pkg::served(Own, N, Named);

  localparam int MostRounds   = pqg_less_sets_pkg::most_rounds(Sets);
  localparam int MostMatrices = pqg_less_sets_pkg::most_matrices(Sets);

  if (N % 4 != 0 || N < 36 || N > 680 || (K & (K - 1)) == 0 || !(LANES inside {K / 2, K, N, 2 * N})) begin : gen_bad_code
    $error("pqg_less: N must be a multiple of 4 from 36 to 680 and no power of two, and LANES N / 4, N / 2, N or 2 N");
  end
  if (MATRICES < 2 || MATRICES > 8 || ROUNDS > 2047 || WEIGHT < 1 || WEIGHT >= ROUNDS || WEIGHT > 127
      || (SEED_BYTES != 16 && SEED_BYTES != 24 && SEED_BYTES != 32) || EXCHANGES < 1 || EXCHANGES > K
      || WINDOW < 1 || WINDOW >= K
      || (MostMatrices + 2) * K * N / LANES > 8192 || (ALL_SETS && Named == 0)) begin : gen_bad_set
    $error("pqg_less: the parameters are not those of a LESS set");
  end

  // A lane does two exchanges at once, so N multipliers take a row a cycle. The rest keeps pace with them.
  localparam int Rows       = LANES > N ? 2 : 1;
  localparam int Parts      = LANES < N ? N / LANES : 1;
  localparam int Gather     = Rows == 2 ? 8 : Parts == 4 ? 2 : 4;
  localparam int Passes     = Parts == 4 ? 16 : 4;
  localparam bit SharedHash = Parts > 1;
  // At two rows a cycle the digest sets the pace, and a longer queue feeds it while the next round is sorted.
  localparam int Queue      = Rows == 2 ? 4 << $clog2(K) : 64;

  localparam int SeedWords      = SEED_BYTES / 8;
  localparam int SignatureBytes = pqg_less_sets_pkg::longest_signature(Sets, N, SEED_BYTES);
  localparam int PkBytes        = pqg_less_sets_pkg::pk_bytes(MostMatrices, N, SEED_BYTES);
  localparam int WordDepth      = pqg_less_pkg::AtSignature * SeedWords + pqg_size_pkg::ceil_div(SignatureBytes, 8);
  // The short wipe covers all but the stored signature and the public key's pivots, which hold no secret.
  localparam int ShortWipe = pqg_size_pkg::max(pqg_size_pkg::max((MostMatrices + 2) * K / Rows * Parts, Queue),
                                               2 << $clog2(pqg_size_pkg::max(K, MostRounds + 1)));
  localparam int RoleDepth = (MostMatrices - 1) << $clog2(N);
  localparam int FullWipe  = 1 + pqg_size_pkg::max(ShortWipe, pqg_size_pkg::max(WordDepth, RoleDepth));

  localparam pqg_pkg::length_t OneSeed  = pqg_pkg::length_of(SEED_BYTES);
  localparam pqg_pkg::length_t TwoSeeds = pqg_pkg::length_of(2 * SEED_BYTES);

  localparam pqg_pkg::offers_t Verifier = pqg_pkg::offer(pqg_pkg::CmdLoadPk, .pdi(1))
                                          | pqg_pkg::offer(pqg_pkg::CmdVerify, .pdi(2), .verdict(1));
  localparam pqg_pkg::offers_t Signer   = pqg_pkg::offer(pqg_pkg::CmdLoadSk, .sdi(1)) | pqg_pkg::offer(pqg_pkg::CmdKeygen)
                                          | pqg_pkg::offer(pqg_pkg::CmdSign, .pdi(1));

  typedef pqg_less_pkg::address_t address_t;
  typedef pqg_less_pkg::index_t index_t;
  typedef pqg_less_pkg::entry_t entry_t;

  pqg_less_pkg::control_t control;
  pqg_less_pkg::events_t  events;

  // ---- The interface and the program

  logic                        shell_clear, short_wipe, clear, start, finish, hashing;
  logic [$clog2(FullWipe)-1:0] shell_wipe_addr;
  address_t                    short_wipe_addr, wipe_addr, round, lookup_node;
  pqg_pkg::cmd_e               command_with_set, command;
  pqg_pkg::length_t            pk_length, signature_length;
  pqg_less_sets_pkg::sizes_t   sizes;
  pqg_pkg::status_e            result;
  pqg_pkg::beat_t              public_in, secret_in, random_in;
  logic                        public_valid, public_ready, secret_valid, random_valid, capture_ready;
  logic [63:0]                 written, emitted;
  logic                        written_valid, written_ready, emitted_valid, secret_out_ready;
  pqg_less_pkg::job_e          job_kind;
  pqg_less_pkg::matrix_t       job_matrix;
  pqg_less_pkg::node_t         node;
  logic [10:0]                 path_words;
  logic [2:0]                  response_skip;

  // These reach every unit, so they come from registers.
  always_ff @(posedge clk_i) begin
    clear     <= shell_clear || short_wipe;
    wipe_addr <= shell_clear ? address_t'(shell_wipe_addr) : short_wipe_addr;
  end

  assign command = pqg_pkg::without_set(command_with_set);

  pqg_shell #(
    .OFFERS(VERIFY_ONLY ? Verifier : Verifier | Signer), .LONGEST(pqg_size_pkg::max(PkBytes, SignatureBytes)),
    .WIPE_CYCLES(FullWipe), .SETS(Named)
  ) u_shell (
    .*, .clear_o(shell_clear), .wipe_addr_o(shell_wipe_addr), .start_o(start), .command_o(command_with_set),
    .finish_i(finish), .result_i(result),
    .public_length_i(command == pqg_pkg::CmdLoadPk ? pk_length : signature_length),
    .public_o(public_in), .public_valid_o(public_valid), .public_ready_i(public_ready),
    .secret_length_i(TwoSeeds), .secret_o(secret_in), .secret_valid_o(secret_valid),
    .secret_ready_i(capture_ready && control.source == pqg_less_pkg::FromSecret),
    .ask_i(!VERIFY_ONLY && control.ask),
    .ask_length_i(control.seeds.words == address_t'(SeedWords) ? OneSeed : TwoSeeds),
    .random_o(random_in), .random_valid_o(random_valid),
    .random_ready_i(capture_ready && control.source == pqg_less_pkg::FromRandom),
    .public_out_length_i(command == pqg_pkg::CmdKeygen ? pk_length : signature_length),
    .public_out_i(written), .public_out_valid_i(written_valid), .public_out_ready_o(written_ready),
    .secret_out_length_i(TwoSeeds), .secret_out_i(emitted),
    .secret_out_valid_i(!VERIFY_ONLY && emitted_valid && control.sink == pqg_less_pkg::ToSecret),
    .secret_out_ready_o(secret_out_ready)
  );
  pqg_less_sets #(.N(N), .SEED_BYTES(SEED_BYTES), .SETS(Sets)) u_sets (
    .clk_i, .clear_i(shell_clear), .start_i(start), .command_i(command_with_set), .sizes_o(sizes),
    .pk_length_o(pk_length), .signature_length_o(signature_length)
  );
  pqg_less_sequencer #(
    .SEED_WORDS(SeedWords), .RESPONSE_BYTES(pqg_less_sets_pkg::response_bytes(N)), .WIPE_CYCLES(ShortWipe),
    .VERIFY_ONLY(VERIFY_ONLY)
  ) u_sequencer (
    .clk_i, .clear_i(shell_clear), .start_i(start), .command_i(command), .finish_o(finish), .result_o(result),
    .sizes_i(sizes),
    .control_o(control), .events_i(events), .wipe_o(short_wipe), .wipe_addr_o(short_wipe_addr), .hashing_o(hashing),
    .job_kind_o(job_kind), .job_matrix_o(job_matrix), .round_o(round), .response_skip_o(response_skip),
    .lookup_node_o(lookup_node), .node_i(node), .path_words_i(path_words)
  );

  // ---- Words: into the seed store, out of it, and the checks on the way

  logic [63:0] captured, digest, xof;
  logic        captured_valid, bad, emitted_ready, digest_valid, digest_ready, xof_valid;
  logic        writer_ready, response_ready, key_ready, hash_ready, response_malformed, sends_word, verifying;
  logic        message_ready, writer_takes_word;
  logic        reject_spare_slot, reject_digest, forged_q, bad_length_q, unused_beat_fields;

  assign unused_beat_fields = ^{secret_in.bytes, secret_in.last, random_in.bytes, random_in.last};
  assign verifying          = VERIFY_ONLY || command == pqg_pkg::CmdVerify;
  assign sends_word         = control.sink == pqg_less_pkg::ToPublic
                              || (control.sink == pqg_less_pkg::ToSpareSlots && !verifying);
  assign public_ready       = (capture_ready && control.source == pqg_less_pkg::FromPublic) || key_ready
                              || (control.take_message && message_ready);
  assign digest_ready       = (capture_ready && control.source == pqg_less_pkg::FromDigest)
                              || (emitted_valid && control.sink == pqg_less_pkg::ToComparison);

  always_comb begin
    unique case (VERIFY_ONLY && control.source != pqg_less_pkg::FromPublic ? pqg_less_pkg::FromNowhere : control.source)
      pqg_less_pkg::FromSecret: {captured, captured_valid, bad} = {secret_in.data, secret_valid, secret_in.bad};
      pqg_less_pkg::FromRandom: {captured, captured_valid, bad} = {random_in.data, random_valid, random_in.bad};
      pqg_less_pkg::FromDigest: {captured, captured_valid, bad} = {digest, digest_valid, 1'b0};
      pqg_less_pkg::FromPublic: {captured, captured_valid, bad} = {public_in.data, public_valid, public_in.bad};
      default:                  {captured, captured_valid, bad} = {public_in.data, 2'b00};
    endcase

    unique case (control.sink)
      pqg_less_pkg::ToSecret:     emitted_ready = secret_out_ready;
      pqg_less_pkg::ToResponse:   emitted_ready = response_ready;
      pqg_less_pkg::ToComparison: emitted_ready = digest_valid;
      default:                    emitted_ready = writer_takes_word || !sends_word;
    endcase
  end

  assign reject_spare_slot = control.sink == pqg_less_pkg::ToSpareSlots && verifying && emitted_valid && emitted != '0;
  assign reject_digest = control.sink == pqg_less_pkg::ToComparison && emitted_valid && digest_valid
                         && emitted != digest;

  assign events.forged     = forged_q || response_malformed;
  assign events.bad_length = bad_length_q;

  always_ff @(posedge clk_i) begin
    if (clear || start) begin
      {forged_q, bad_length_q} <= '0;
    end else begin
      forged_q     <= forged_q || reject_spare_slot || reject_digest;
      bad_length_q <= !bad_length_q && ((captured_valid && capture_ready && bad)
                                        || (public_valid && key_ready && public_in.bad));
    end
  end

  pqg_less_pkg::hash_word_t xof_in, digest_in;
  logic [63:0]              squeezed;
  logic                     draw_wants_xof, challenge_wants_xof, xof_restart, xof_in_ready, digest_in_ready;
  logic                     squeezed_valid, squeezed_ready;

  if (SharedHash) begin : gen_shared_hash
    pqg_less_shared_hash #(.SEED_WORDS(SeedWords)) u_hash (
      .clk_i, .clear_i(clear), .wipe_addr_i(wipe_addr[4:0]), .xof_wanted_i(control.needs_xof),
      .xof_restart_i(xof_restart), .xof_in_i(xof_in), .xof_in_ready_o(xof_in_ready), .xof_data_o(squeezed),
      .xof_valid_o(squeezed_valid), .xof_ready_i(squeezed_ready), .digest_restart_i(start), .digest_in_i(digest_in),
      .digest_in_ready_o(digest_in_ready), .digest_data_o(digest), .digest_valid_o(digest_valid),
      .digest_ready_i(digest_ready)
    );
  end else begin : gen_hashes
    logic unused_need;
    assign unused_need = control.needs_xof;

    pqg_less_hashes #(.SEED_WORDS(SeedWords)) u_hashes (
      .clk_i, .clear_i(clear), .xof_restart_i(xof_restart), .xof_in_i(xof_in), .xof_in_ready_o(xof_in_ready),
      .xof_data_o(squeezed), .xof_valid_o(squeezed_valid), .xof_ready_i(squeezed_ready), .digest_restart_i(start),
      .digest_in_i(digest_in), .digest_in_ready_o(digest_in_ready), .digest_data_o(digest),
      .digest_valid_o(digest_valid), .digest_ready_i(digest_ready)
    );
  end

  pqg_less_seeds #(.SEED_WORDS(SeedWords), .DEPTH(WordDepth)) u_seeds (
    .clk_i, .clear_i(clear), .wipe_addr_i(wipe_addr), .digest_shift_i(sizes.digest_shift),
    .request_i(control.seeds), .cancel_i(bad_length_q),
    .done_o(events.seeds_done), .in_data_i(captured), .in_valid_i(captured_valid), .in_ready_o(capture_ready),
    .out_data_o(emitted), .out_valid_o(emitted_valid), .out_ready_i(emitted_ready),
    .xof_data_o(xof), .xof_valid_o(xof_valid), .xof_ready_i(draw_wants_xof || challenge_wants_xof),
    .restart_o(xof_restart), .absorbed_o(xof_in), .absorb_ready_i(xof_in_ready), .squeezed_i(squeezed),
    .squeezed_valid_i(squeezed_valid), .squeezed_ready_o(squeezed_ready)
  );
  pqg_less_challenge #(.ROUNDS(MostRounds), .MATRICES(MostMatrices), .SEED_WORDS(SeedWords)) u_challenge (
    .clk_i, .clear_i(clear), .wipe_addr_i(wipe_addr), .start_i(control.draw_challenge), .xof_data_i(xof),
    .xof_valid_i(xof_valid), .xof_ready_o(challenge_wants_xof), .done_o(events.challenge_drawn),
    .path_words_o(path_words), .lookup_i(control.lookup), .lookup_node_i(lookup_node), .found_o(events.node_found),
    .node_o(node), .sizes_i(sizes)
  );

  // ---- Monomials

  entry_t [8:0]        drawn;
  logic [3:0]          drawn_count;
  logic                drawn_last, drawn_valid, monomial_ready, load_ready, set_column_valid, set_factor_valid, room_q;
  index_t              set_place, set_column;
  entry_t              set_factor;
  pqg_less_pkg::step_t step, labelling_step;

  pqg_less_draw #(.N(N)) u_draw (
    .clk_i, .clear_i(clear), .start_matrix_i(control.draw_matrix), .start_monomial_i(control.sample),
    .in_data_i(xof), .in_valid_i(xof_valid), .in_ready_o(draw_wants_xof), .out_data_o(drawn),
    .out_count_o(drawn_count), .out_last_o(drawn_last), .out_valid_o(drawn_valid),
    .out_ready_i(control.drawing_matrix ? load_ready : monomial_ready)
  );
  pqg_less_response_reader #(.N(N)) u_response_reader (
    .clk_i, .clear_i(clear), .restart_i(start), .wipe_addr_i(wipe_addr), .start_i(control.read_response),
    .skip_i(response_skip), .in_data_i(emitted), .in_valid_i(emitted_valid), .in_ready_o(response_ready),
    .place_o(set_place), .column_valid_o(set_column_valid), .column_o(set_column),
    .factor_valid_o(set_factor_valid), .factor_o(set_factor), .done_o(events.response_read),
    .malformed_o(response_malformed)
  );
  pqg_less_monomial #(.N(N)) u_monomial (
    .clk_i, .clear_i(clear), .wipe_addr_i(wipe_addr), .sample_i(control.sample), .inverse_i(control.inverse),
    .drawn_i({drawn[1][2:0], drawn[0]}), .drawn_valid_i(drawn_valid), .drawn_ready_o(monomial_ready),
    .sampled_o(events.sampled), .set_place_i(set_place), .set_column_valid_i(set_column_valid),
    .set_column_i(set_column), .set_factor_valid_i(set_factor_valid), .set_factor_i(set_factor),
    .walk_i(control.walk), .room_i(room_q || hashing), .step_o(step)
  );

  // ---- Matrices

  entry_t [3:0]          key_entries;
  logic [3:0]            key_count;
  logic                  key_last, key_valid, role_valid, role_is_row;
  pqg_less_pkg::matrix_t role_matrix;
  index_t                role_column, role_index;
  logic                  engine_idle, labelled, flag, window_valid;
  logic [2*WINDOW-1:0]   window;
  pqg_less_pkg::piece_t  engine_piece, response_piece;

  always_comb begin
    labelling_step       = step;
    labelling_step.valid = step.valid && control.walk_for == pqg_less_pkg::WalkLabels;
  end

  pqg_less_key_reader #(.N(N)) u_key_reader (
    .clk_i, .clear_i(clear), .start_i(control.read_key), .in_data_i(public_in.data), .in_valid_i(public_valid),
    .in_ready_o(key_ready), .role_valid_o(role_valid), .role_matrix_o(role_matrix), .role_column_o(role_column),
    .role_is_row_o(role_is_row), .role_index_o(role_index), .out_entries_o(key_entries), .out_count_o(key_count),
    .out_last_o(key_last), .out_valid_o(key_valid), .out_ready_i(load_ready), .done_o(events.key_read),
    .malformed_o(events.key_malformed), .last_matrix_i(sizes.last_matrix)
  );
  pqg_less_engine #(
    .N(N), .ROWS(Rows), .PARTS(Parts), .GATHER(Gather), .PASSES(Passes), .MATRICES(MostMatrices),
    .EXCHANGES(EXCHANGES), .WINDOW(WINDOW), .USE_DSP(USE_DSP), .FAST_SIM(FAST_SIM)
  ) u_engine (
    .clk_i, .clear_i(clear), .wipe_addr_i(wipe_addr), .idle_o(engine_idle), .load_start_i(control.draw_matrix),
    .load_entries_i(key_valid ? 63'(key_entries) : drawn), .load_count_i(key_valid ? key_count : drawn_count),
    .load_last_i(key_valid ? key_last : drawn_last),
    .load_valid_i(key_valid || (drawn_valid && control.drawing_matrix)),
    .load_ready_o(load_ready), .base_loaded_o(events.matrix_drawn), .role_valid_i(role_valid),
    .role_matrix_i(role_matrix), .role_column_i(role_column), .role_is_row_i(role_is_row), .role_index_i(role_index),
    .step_i(labelling_step), .labelled_o(labelled), .job_kind_i(job_kind), .job_matrix_i(job_matrix),
    .job_padded_i(!verifying), .job_valid_i(control.submit), .job_ready_o(events.job_ready),
    .send_key_i(!VERIFY_ONLY && control.send_key), .flag_place_i(step.place), .flag_o(flag), .window_o(window),
    .window_valid_o(window_valid), .room_i(room_q), .piece_o(engine_piece)
  );

  // ---- Pieces: queued, then hashed or written out

  localparam int PieceW = 7 * Gather;

  pqg_less_pkg::piece_t   made, piece;
  logic [PieceW-1:0]      queued;
  logic [5:0]             queued_bits;
  logic [$clog2(Queue):0] level;
  logic                   queued_valid, queue_ready, responded, unused_upper_bits;

  assign made                 = response_piece.valid ? response_piece : engine_piece;
  assign unused_upper_bits    = ^made.data;
  assign piece                = '{valid: queued_valid, bits: queued_bits, data: 56'(queued)};
  assign events.walked        = labelled || responded;
  assign events.engine_idle   = engine_idle && !queued_valid;
  assign events.message_taken = public_valid && message_ready && public_in.last;
  assign events.aligned       = writer_ready && !queued_valid;

  // The pipelines that fill the queue cannot stall, so they start a piece only while 32 places are free.
  always_ff @(posedge clk_i) room_q <= !clear && 32'(level) < Queue - 32;

  pqg_fifo #(.WIDTH(6 + PieceW), .DEPTH(Queue)) u_pieces (
    .clk_i, .clear_i(clear), .wipe_addr_i(wipe_addr[$clog2(Queue)-1:0]), .in_data_i({made.bits, made.data[PieceW-1:0]}),
    .in_valid_i(made.valid), .in_ready_o(queue_ready), .out_data_o({queued_bits, queued}), .out_valid_o(queued_valid),
    .out_ready_i(hashing ? hash_ready : writer_ready), .level_o(level)
  );
  pqg_less_digest #(.K(K), .GATHER(Gather)) u_digest (
    .clk_i, .clear_i(clear || start), .piece_i(hashing ? piece : '0), .ready_o(hash_ready), .beat_i(public_in),
    .beat_valid_i(public_valid && control.take_message), .beat_ready_o(message_ready), .word_o(digest_in),
    .word_ready_i(digest_in_ready)
  );

  if (VERIFY_ONLY) begin : gen_no_signer
    logic unused_signer;
    assign unused_signer = ^{round, flag, window, window_valid, written_ready,
                             control.recall, control.align, control.flush};
    assign {response_piece, responded, events.irregular, writer_takes_word} = '0;
    assign {written, written_valid, writer_ready, events.output_empty}     = '0;
  end else begin : gen_signer
    pqg_less_pkg::step_t responding_step;

    always_comb begin
      responding_step       = step;
      responding_step.valid = step.valid && !labelling_step.valid;
    end

    pqg_less_responder #(.N(N), .ROUNDS(MostRounds), .WINDOW(WINDOW)) u_responder (
      .clk_i, .clear_i(clear), .wipe_addr_i(wipe_addr), .restart_i(start), .window_i(window),
      .window_valid_i(window_valid), .recall_i(control.recall), .round_i(round), .irregular_o(events.irregular),
      .walk_i(control.walk_for), .step_i(responding_step), .listed_flag_i(flag), .piece_o(response_piece),
      .done_o(responded)
    );
    pqg_less_writer #(.PIECE_W(pqg_size_pkg::max(PieceW, 16))) u_writer (
      .clk_i, .clear_i(clear), .piece_i(hashing ? '0 : piece),
      .word_i(control.sink == pqg_less_pkg::ToPublic ? emitted : '0), .word_valid_i(emitted_valid && sends_word),
      .align_i(control.align && !queued_valid), .flush_i(control.flush && !queued_valid), .ready_o(writer_ready),
      .word_ready_o(writer_takes_word), .empty_o(events.output_empty), .out_data_o(written),
      .out_valid_o(written_valid), .out_ready_i(written_ready)
    );
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear && made.valid) piece_has_room : assert (queue_ready);
  end
`endif
endmodule
