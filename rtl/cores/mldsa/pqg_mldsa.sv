// SPDX-License-Identifier: Apache-2.0
// ML-DSA (FIPS 204): key generation, signing with its whole rejection loop, and verification.
// Two programs run side by side and wait only for each other's data. One moves bytes between the ports, the store,
// the XOF and the feeder (pqg_mldsa_program); the other transforms and multiplies (pqg_mldsa_routines).
// Timing: depends on the bytes that the samplers drop, the number of rounds, and where a discarded round fails.
// Stalls: any stream may stall for any time. A message waits while a verification samples its matrix.
// Secrets: nothing of a round leaves the store before it has passed every rule. When a status is offered, the loaded
//          key is the only secret left; see pqg_mldsa_eraser. Reset and zeroize_i overwrite every memory.
module pqg_mldsa
  import pqg_mldsa_pkg::*;
#(
  parameter int SET         = 65,    // 44, 65 or 87
  parameter int LANES       = 8,     // butterflies: 2, 4 or 8
  parameter bit USE_DSP     = 1'b1,
  parameter bit ALL_SETS    = 1'b0,  // the command that makes or loads a key chooses the set
  parameter bit VERIFY_ONLY = 1'b0,
  parameter int SLICES      = 64,    // of Keccak's state, computed in a cycle: 8, 16 or 64
  parameter int HASHES      = 1      // 2 adds a sponge for the matrix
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
  if (!(SET inside {44, 65, 87}) || !(LANES inside {2, 4, 8})) begin : gen_bad_parameters
    $error("pqg_mldsa: SET must be 44, 65 or 87, and LANES 2, 4 or 8");
  end
  if (HASHES != 1 && !(HASHES == 2 && LANES == 8 && SLICES == 64)) begin : gen_bad_hashes
    $error("pqg_mldsa: HASHES must be 1, or 2 with LANES=8 and SLICES=64");
  end

  localparam bit Signs       = !VERIFY_ONLY;
  localparam bit Screens     = screens(Signs, LANES, SLICES, HASHES);
  localparam bit AddsS2      = Signs && HASHES == 2;
  localparam int OwnSet      = SET == 44 ? 1 : SET == 65 ? 2 : 3;
  localparam int Largest     = ALL_SETS ? 3 : OwnSet;
  localparam int K           = Rows[Largest];
  localparam int L           = Columns[Largest];
  localparam int Width       = stream_width(LANES);
  localparam int Candidates  = pqg_size_pkg::min(LANES, 4);
  localparam int MatrixWords = Signs ? K * L * 256 / LANES : 64 * HASHES;
  localparam int StoreAddrW  = $clog2(Signs ? T0At[Largest] + T0Words[Largest] : HintsAt[Largest]);
  localparam int WipeCycles  = Signs ? pqg_size_pkg::max(MatrixWords, 1 << StoreAddrW) : 16;  // the XOF's own
  localparam int ClearCycles = WipeCycles + 2;  // the last write of a wipe comes that late

  function automatic pqg_pkg::length_t [3:0] lengths(by_set_t bytes);
    for (int each = 0; each < 4; each++) lengths[each] = pqg_pkg::length_of(bytes[each]);
  endfunction

  localparam pqg_pkg::length_t [3:0] PkLength        = lengths(PkBytes);
  localparam pqg_pkg::length_t [3:0] SkLength        = lengths(SkBytes);
  localparam pqg_pkg::length_t [3:0] SignatureLength = lengths(SignatureBytes);
  localparam pqg_pkg::length_t       SeedLength      = pqg_pkg::length_of(8 * KeyWords);
  localparam pqg_pkg::length_t       MuLength        = pqg_pkg::length_of(8 * DigestWords);

  // ---- The outside

  pqg_pkg::cmd_e                  command;
  pqg_pkg::status_e               result;
  pqg_pkg::beat_t                 public_beat, secret_beat, random_beat;
  set_t                           set;
  logic [$clog2(ClearCycles)-1:0] clear_addr;
  logic [63:0]                    word;
  sources_t                       source_ready;
  sinks_t                         sink_valid;
  logic                           clear, start, finish, ask, is_mu, of_pk_q, of_seed_q;
  logic                           public_valid, secret_valid, random_valid, pdo_ready, sdo_ready;

  always_ff @(posedge clk_i) begin
    of_pk_q   <= pqg_pkg::without_set(command) inside {pqg_pkg::CmdLoadPk, pqg_pkg::CmdKeygen};
    of_seed_q <= pqg_pkg::without_set(command) == pqg_pkg::CmdLoadSeed;
  end

  pqg_shell #(
    .OFFERS(Signs ? VerifierOffers | SignerOffers : VerifierOffers), .SETS(ALL_SETS ? 3 : 0),
    .LONGEST(Signs ? SkBytes[Largest] : SignatureBytes[Largest]), .WIPE_CYCLES(ClearCycles)
  ) u_shell (
    .*,
    .clear_o(clear), .wipe_addr_o(clear_addr), .start_o(start), .command_o(command),
    .finish_i(finish), .result_i(result),
    .public_length_i(is_mu ? MuLength : of_pk_q ? PkLength[set] : SignatureLength[set]),
    .public_o(public_beat), .public_valid_o(public_valid), .public_ready_i(source_ready.pdi),
    .secret_length_i(of_seed_q ? SeedLength : SkLength[set]),
    .secret_o(secret_beat), .secret_valid_o(secret_valid), .secret_ready_i(source_ready.sdi),
    .ask_i(ask), .ask_length_i(SeedLength),
    .random_o(random_beat), .random_valid_o(random_valid), .random_ready_i(source_ready.rdi),
    .public_out_length_i(of_pk_q ? PkLength[set] : SignatureLength[set]),
    .public_out_i(word), .public_out_valid_i(Signs && sink_valid.pdo), .public_out_ready_o(pdo_ready),
    .secret_out_length_i(SkLength[set]),
    .secret_out_i(word), .secret_out_valid_i(Signs && sink_valid.sdo), .secret_out_ready_o(sdo_ready)
  );

  // ---- Bytes

  pqg_move_pkg::move_t         move;
  address_t                    at;
  erase_t                      erase;
  job_e                        job;
  feed_e                       feed;
  routine_e                    routine;
  sources_t                    source_valid;
  sinks_t                      sink_ready;
  logic [12:0]                 first_mask;
  logic [63:0]                 stored, hashed, packed_word;
  logic [StoreAddrW-1:0]       packed_at, packed_to, unused_apart_to;
  challenge_t                  challenge;
  logic [31:0]                 secrets;
  logic [3:0]                  bytes;
  logic                        will_flush, flush, hash_flush_q, rounding_flush_q, halt;
  logic                        launch, launched, follows, c_is_one, is_suffix, reads_store;
  logic                        moving, feeding, computing, rounding, spelling, unused_bits;
  logic                        wrong_length, bad_key, wrong_commitment, large_z, bad_hints, bad_round, many_hints;
  logic                        stored_valid, store_ready, digest_valid, hash_ready, feeder_ready, packed_valid;
  logic                        secrets_valid, second_ready;
  logic                        screen_pending, screen_will_pass, screen_passes, screen_discards;
  logic                        challenge_start, challenge_valid, challenge_ready;

  logic [HASHES-1:0][Candidates-1:0][22:0] matrix;  // by sponge
  logic [HASHES-1:0]                       hashing, matrix_start, matrix_valid, matrix_room;

  assign source_valid = '{
    rdi: random_valid, sdi: secret_valid, pdi: public_valid, suffix: 1'b1, hash: digest_valid, store: stored_valid
  };
  assign sink_ready = '{
    sdo: !Signs || sdo_ready, pdo: !Signs || pdo_ready, eraser: store_ready, hints: 1'b1, feeder: feeder_ready,
    store: store_ready, hash: hash_ready, second: second_ready, witness: 1'b1
  };
  assign unused_bits = ^{at, source_ready.suffix, sink_valid.second, sink_valid.witness, matrix_start};

  pqg_mldsa_sequencer #(
    .SET(OwnSet), .ALL_SETS(ALL_SETS), .SIGNS(Signs), .LANES(LANES), .STORE_WORDS(1 << StoreAddrW),
    .WIPE_CYCLES(WipeCycles), .HASHES(HASHES), .SCREENS(Screens)
  ) u_sequencer (
    .clk_i, .clear_i(clear), .clear_addr_i(13'(clear_addr)), .start_i(start), .command_i(command),
    .finish_o(finish), .result_o(result), .set_o(set), .halt_o(halt), .will_flush_o(will_flush), .flush_o(flush),
    .erase_o(erase), .launch_o(launch), .move_o(move), .at_o(at), .follows_o(follows), .is_mu_o(is_mu), .job_o(job),
    .feed_o(feed), .launched_o(launched), .routine_o(routine), .c_is_one_o(c_is_one), .first_mask_o(first_mask),
    .moving_i(moving || feeding), .working_i(|hashing || computing || rounding), .spelling_i(spelling),
    .wrong_length_i(wrong_length), .bad_key_i(bad_key), .refuse_i(wrong_commitment || large_z || bad_hints),
    .discard_i(bad_round || many_hints), .screen_passes_i(screen_passes), .screen_discards_i(screen_discards)
  );

  // Copies, since these two units have many loads behind a gate.
  (* keep *) always_ff @(posedge clk_i) hash_flush_q <= will_flush;
  (* keep *) always_ff @(posedge clk_i) rounding_flush_q <= will_flush;

  // With eight lanes, the bus's sources and sinks lie too far apart for one cycle.
  pqg_mldsa_bus #(.SIGNS(Signs), .SPARE(LANES == 8)) u_bus (
    .clk_i, .clear_i(halt), .set_i(set), .launch_i(launch), .move_i(move), .job_i(job),
    .busy_o(moving), .ask_o(ask), .wrong_length_o(wrong_length), .differs_o(wrong_commitment),
    .reads_store_o(reads_store), .stored_i(stored), .hashed_i(hashed), .public_i(public_beat), .secret_i(secret_beat),
    .random_i(random_beat), .source_valid_i(source_valid), .source_ready_o(source_ready),
    .word_o(word), .bytes_o(bytes), .is_suffix_o(is_suffix), .sink_valid_o(sink_valid), .sink_ready_i(sink_ready)
  );

  pqg_mldsa_store #(.ADDR_W(StoreAddrW)) u_store (
    .clk_i, .clear_i(halt), .wipe_i(erase.store), .wipe_addr_i(erase.at[StoreAddrW-1:0]),
    .launch_i(launch), .at_i(at[StoreAddrW-1:0]), .reading_i(reads_store), .follows_i(follows),
    .out_data_o(stored), .out_valid_o(stored_valid), .out_ready_i(source_ready.store),
    .in_data_i(word), .in_valid_i(sink_valid.store), .erase_valid_i(Signs && sink_valid.eraser),
    .in_ready_o(store_ready),
    .packed_valid_i(packed_valid), .packed_at_i(packed_at), .packed_i(packed_word), .written_to_i(packed_to)
  );

  pqg_mldsa_hash #(
    .SIGNS(Signs), .SLICES(SLICES), .CANDIDATES(Candidates), .PART(HASHES == 2 ? OfFirst : OfAll)
  ) u_hash (
    .clk_i, .clear_i(hash_flush_q), .wipe_i(erase.work), .wipe_addr_i(erase.at[3:0]), .restart_wipe_i(erase.xof),
    .set_i(set), .job_i(job), .first_mask_i(first_mask), .busy_o(hashing[0]),
    .in_data_i(word), .in_bytes_i(bytes), .in_is_suffix_i(is_suffix), .in_valid_i(sink_valid.hash),
    .in_ready_o(hash_ready), .word_o(hashed), .digest_valid_o(digest_valid), .digest_ready_i(source_ready.hash),
    .challenge_start_o(challenge_start), .challenge_valid_o(challenge_valid), .challenge_ready_i(challenge_ready),
    .challenge_done_i(challenge.done), .matrix_start_o(matrix_start[0]), .matrix_room_i(matrix_room[0]),
    .matrix_valid_o(matrix_valid[0]), .matrix_o(matrix[0]), .secrets_valid_o(secrets_valid), .secrets_o(secrets)
  );

  if (HASHES == 2) begin : gen_two_hashes
    pqg_mldsa_second_hash #(.CANDIDATES(Candidates)) u_second_hash (
      .clk_i, .clear_i(flush), .erase_i(erase), .set_i(set), .busy_o(hashing[1]),
      .rho_i(word), .rho_valid_i(sink_valid.second), .rho_ready_o(second_ready), .matrix_start_o(matrix_start[1]),
      .matrix_room_i(matrix_room[1]), .matrix_valid_o(matrix_valid[1]), .matrix_o(matrix[1])
    );
  end else begin : gen_one_hash
    assign second_ready = 1'b1;
  end

  // ---- Coefficients

  result_e                  values_of, fields_of;
  coefficient_t [Width-1:0] values;
  logic [Width-1:0][23:0]   fed;
  logic [Width-1:0][19:0]   fed_fields, y, fields;
  logic [Width-1:0][20:0]   passing;
  logic [Width-1:0][18:0]   lows;
  logic [Width-1:0]         given_hints, hints;
  logic [7:0]               hint_byte;
  logic                     fed_valid, fed_ready, fed_fields_valid, fed_fields_ready, y_valid, y_ready, advance;
  logic                     s_passes, y_passes, lows_valid;
  logic                     given_hints_valid, given_hints_ready, hints_valid, hint_byte_valid;

  pqg_mldsa_feeder #(.SIGNS(Signs), .WIDTH(Width), .COLUMNS(L)) u_feeder (
    .clk_i, .clear_i(flush), .wipe_i(erase.key), .wipe_addr_i(erase.at[10:0]), .set_i(set),
    .start_i(launched), .feed_i(feed), .busy_o(feeding), .bad_key_o(bad_key), .refuse_o(large_z),
    .valid_i(sink_valid.feeder), .word_i(word), .ready_o(feeder_ready),
    .values_o(fed), .values_valid_o(fed_valid), .values_ready_i(fed_ready),
    .y_o(fed_fields), .y_valid_o(fed_fields_valid), .y_ready_i(fed_fields_ready),
    .passing_o(passing), .s_passes_o(s_passes), .y_passes_o(y_passes)
  );

  if (AddsS2) begin : gen_addend
    logic [Width-1:0][3:0] s2_in, s2;
    logic                  s2_valid, s2_ready, is_s2_q;

    always_ff @(posedge clk_i) is_s2_q <= feed == FeedAddend;

    assign fed_fields_ready = is_s2_q ? s2_ready : y_ready;
    assign y_valid          = s2_valid || (fed_fields_valid && !is_s2_q);

    for (genvar i = 0; i < Width; i++) begin : gen_lane
      assign s2_in[i] = fed_fields[i][3:0];
      assign y[i]     = {fed_fields[i][19:4], s2_valid ? s2[i] : s2_in[i]};
    end

    pqg_mldsa_addend #(.WIDTH(Width)) u_addend (
      .clk_i, .clear_i(flush), .wipe_i(erase.work), .wipe_addr_i(erase.at[6:0]),
      .in_data_i(s2_in), .in_valid_i(fed_fields_valid && is_s2_q), .in_ready_o(s2_ready),
      .out_data_o(s2), .out_valid_o(s2_valid), .out_ready_i(y_ready)
    );
  end else begin : gen_no_addend
    assign {y, y_valid, fed_fields_ready} = {fed_fields, fed_fields_valid, y_ready};
  end

  if (Screens) begin : gen_screen
    pqg_mldsa_screen #(.POLYNOMIALS(K + L), .S_BITS(SBits[ALL_SETS ? 2 : OwnSet])) u_screen (
      .clk_i, .clear_i(flush), .erase_i(erase), .set_i(set), .s_valid_i(s_passes), .y_valid_i(y_passes),
      .fed_i(passing), .lows_valid_i(lows_valid), .lows_i(lows), .challenge_i(challenge),
      .pending_o(screen_pending), .will_pass_o(screen_will_pass), .passes_o(screen_passes), .discards_o(screen_discards)
    );
  end else begin : gen_no_screen
    logic unused_by_screen;

    assign unused_by_screen = ^{passing, s_passes, y_passes, lows, lows_valid, challenge};
    assign {screen_pending, screen_will_pass, screen_passes, screen_discards} = '0;
  end

  pqg_mldsa_arithmetic #(
    .SIGNS(Signs), .LANES(LANES), .USE_DSP(USE_DSP), .CANDIDATES(Candidates), .SLOTS(Signs ? L + 2 * K : L + K),
    .MATRIX_WORDS(MatrixWords), .HASHES(HASHES), .SCREENS(Screens)
  ) u_arithmetic (
    .clk_i, .will_flush_i(will_flush), .flush_i(flush), .erase_i(erase), .set_i(set), .routine_i(routine),
    .busy_o(computing), .fed_i(fed), .fed_valid_i(fed_valid), .fed_ready_o(fed_ready),
    .c_is_one_i(c_is_one), .challenge_start_i(challenge_start), .challenge_word_i(hashed),
    .challenge_valid_i(challenge_valid), .challenge_ready_o(challenge_ready), .challenge_o(challenge),
    .screen_pending_i(screen_pending), .screen_will_pass_i(screen_will_pass), .screen_passes_i(screen_passes),
    .matrix_start_i(matrix_start[HASHES-1]), .matrix_valid_i(matrix_valid), .matrix_i(matrix),
    .matrix_room_o(matrix_room), .advance_i(advance), .result_o(values_of), .values_o(values)
  );

  pqg_mldsa_rounding #(.SIGNS(Signs), .WIDTH(Width), .ROWS(K), .ADDS_S2(AddsS2)) u_rounding (
    .clk_i, .flush_i(rounding_flush_q), .wipe_i(erase.work), .wipe_addr_i(erase.at[10:0]), .set_i(set),
    .busy_o(rounding), .discard_o(bad_round), .result_i(values_of), .values_i(values), .advance_o(advance),
    .y_i(y), .y_valid_i(y_valid), .y_ready_o(y_ready), .lows_o(lows), .lows_valid_o(lows_valid),
    .given_hints_i(given_hints), .given_hints_valid_i(given_hints_valid), .given_hints_ready_o(given_hints_ready),
    .hints_o(hints), .hints_valid_o(hints_valid), .fields_of_o(fields_of), .fields_o(fields)
  );

  pqg_mldsa_hint_reader #(.WIDTH(Width)) u_hint_reader (
    .clk_i, .clear_i(flush), .wipe_i(1'b0), .wipe_addr_i('0), .set_i(set),
    .push_i(sink_valid.hints), .word_i(word), .refuse_o(bad_hints),
    .hints_o(given_hints), .valid_o(given_hints_valid), .ready_i(given_hints_ready)
  );

  if (Signs) begin : gen_signer
    pqg_mldsa_hint_writer #(.WIDTH(Width)) u_hint_writer (
      .clk_i, .clear_i(flush), .wipe_i(erase.work), .wipe_addr_i(erase.at[6:0]), .set_i(set),
      .valid_i(hints_valid), .hints_i(hints), .discard_o(many_hints), .busy_o(spelling),
      .valid_o(hint_byte_valid), .byte_o(hint_byte)
    );
  end else begin : gen_verifier
    logic unused_hints;
    assign unused_hints                                       = ^{hints, hints_valid};
    assign {many_hints, spelling, hint_byte_valid, hint_byte} = '0;
  end

  pqg_mldsa_packer #(.SIGNS(Signs), .WIDTH(Width), .ADDR_W(StoreAddrW)) u_packer (
    .clk_i, .clear_i(flush || screen_discards), .set_i(set), .routine_i(routine),
    .fields_of_i(fields_of), .fields_i(fields),
    .secrets_valid_i(secrets_valid), .secrets_i(secrets), .hint_byte_valid_i(hint_byte_valid), .hint_byte_i(hint_byte),
    .valid_o(packed_valid), .at_o(packed_at), .word_o(packed_word), .run_ends_o(packed_to),
    .apart_ends_o(unused_apart_to)
  );
endmodule
