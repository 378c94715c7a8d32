// SPDX-License-Identifier: Apache-2.0
// ML-DSA (FIPS 204) with first-order masking and fault checks: pqg_mldsa's bytes, from a core that holds every secret
// in two shares. It reveals ρ, t, which nibbles were dropped, w1, a verdict for each polynomial of r0 and z, and those
// two once all have passed. The key is refreshed before each use, and each signature is verified before it leaves.
// Each of its words is then offered only if it equals a second copy, so a fault can at most cut a signature short.
// LOAD_SK, LOAD_SEED and KEYGEN carry secrets in the clear, and so are outside the claim.
// Timing: depends on the bytes that the samplers drop, the number of rounds, and the polynomial or rule that ends each.
// Stalls: any stream may stall for any time.
// Secrets: as for pqg_mldsa. A detected fault acts as zeroize_i does, masks included, and its status is FAULT.
module pqg_mldsa_masked
  import pqg_mldsa_pkg::*;
  import pqg_mldsa_masked_pkg::*;
#(
  parameter int SET     = 65,  // 44, 65 or 87
  parameter bit USE_DSP = 1'b1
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
  if (!(SET inside {44, 65, 87})) begin : gen_bad_set
    $error("pqg_mldsa_masked: SET must be 44, 65 or 87");
  end

  localparam int   Set        = SET == 44 ? 1 : SET == 65 ? 2 : 3;
  localparam set_t OwnSet     = set_t'(Set);
  localparam int   K          = Rows[Set];
  localparam int   L          = Columns[Set];
  localparam int   Generators = pqg_size_pkg::ceil_div($bits(fresh_t), 64);
  localparam int   StoreAddrW = $clog2(T0At[Set] + T0Words[Set]);
  localparam int   WipeCycles = pqg_size_pkg::max(128 * (K + L), 1 << StoreAddrW);  // the shares' results are deepest
  localparam int   ClearCycles = WipeCycles + 2;  // the last write of a wipe comes that late
  localparam int   MasksLast   = 4;  // cycles of a wipe, until every gadget is empty

  if (K * L * SlotWords > WipeCycles || (T0Slot[Set] + K) * SlotWords > WipeCycles) begin : gen_bad_wipe
    $error("pqg_mldsa_masked: the wipe must visit every word of Â and of the vectors");
  end

  localparam pqg_pkg::offers_t Offers =
      VerifierOffers | SignerOffers | pqg_pkg::offer(pqg_pkg::CmdSeedMasks) | pqg_pkg::offer(pqg_pkg::CmdKeygenShared)
      | pqg_pkg::offer(pqg_pkg::CmdLoadSeedShared, .sdi(1));

  localparam pqg_pkg::length_t PkLength        = pqg_pkg::length_of(PkBytes[Set]);
  localparam pqg_pkg::length_t SkLength        = pqg_pkg::length_of(SkBytes[Set]);
  localparam pqg_pkg::length_t SignatureLength = pqg_pkg::length_of(SignatureBytes[Set]);
  localparam pqg_pkg::length_t SeedLength      = pqg_pkg::length_of(8 * KeyWords);
  localparam pqg_pkg::length_t SharedLength    = pqg_pkg::length_of(2 * 8 * KeyWords);
  localparam pqg_pkg::length_t MuLength        = pqg_pkg::length_of(8 * DigestWords);

  // ---- The outside

  pqg_pkg::cmd_e                  command;
  pqg_pkg::status_e               result, seed_result;
  pqg_pkg::beat_t                 public_beat, secret_beat, random_beat;
  pqg_pkg::length_t               masks_length, seed_length;
  flags_t                         flags;
  extra_t                         extra;
  fresh_t                         fresh;
  early_fresh_t                   early_fresh;
  sources_t                       source_ready;
  sinks_t                         sink_valid;
  logic [64*Generators-1:0]       fresh_bits;
  logic [$clog2(ClearCycles)-1:0] clear_addr;
  logic [63:0]                    word, seed_out;
  logic [7:0]                     status, inverse_command_q;
  logic                           clear, start, finish, ask, of_pk_q, of_sk_q, shared_q, fault_q, faulted_q;
  logic                           public_valid, secret_valid, random_valid, pdo_ready, sdo_ready, seed_out_valid;
  logic                           seeds_masks, takes_masks, seed_finish, seeded, clears_masks_q;
  logic                           sdo_valid, defence_ports, defence_witness, offers, offer_is_last, withholds;
  logic [63:0]                    offered;
  logic [7:0]                     offered_keep;

  assign seed_length   = shared_q ? SharedLength : SeedLength;
  assign sdo_valid     = sink_valid.sdo || seed_out_valid;
  assign fresh         = fresh_bits[$bits(fresh_t)-1:0];
  assign early_fresh   = early_fresh_t'(fresh.in_turn);
  assign status_data_o = faulted_q && status_valid_o ? pqg_pkg::StatusFault : status;

  assign {pdo_valid_o, pdo_last_o, pdo_keep_o, pdo_data_o} =
      withholds ? '0 : {offers, offer_is_last, offered_keep, offered};

  always_ff @(posedge clk_i) begin
    of_pk_q        <= pqg_pkg::plain_twin(command) inside {pqg_pkg::CmdLoadPk, pqg_pkg::CmdKeygen};
    of_sk_q        <= command == pqg_pkg::CmdLoadSk;
    shared_q       <= pqg_pkg::in_shares(command);
    faulted_q      <= rst_ni && (fault_q || (faulted_q && !idle_o));
    clears_masks_q <= clear && 32'(clear_addr) >= MasksLast && 32'(clear_addr) < 2 * MasksLast;
    if (clear) inverse_command_q <= '0;
    else if (cmd_valid_i && cmd_ready_o) inverse_command_q <= ~cmd_data_i;
  end

  pqg_shell #(.OFFERS(Offers), .LONGEST(SkBytes[Set]), .WIPE_CYCLES(ClearCycles)) u_shell (
    .*, .zeroize_i(zeroize_i || fault_q), .status_data_o(status),
    .pdo_data_o(offered), .pdo_keep_o(offered_keep), .pdo_last_o(offer_is_last), .pdo_valid_o(offers),
    .clear_o(clear), .wipe_addr_o(clear_addr), .start_o(start), .command_o(command),
    .finish_i(finish), .result_i(result),
    .public_length_i(flags.is_mu ? MuLength : of_pk_q ? PkLength : SignatureLength),
    .public_o(public_beat), .public_valid_o(public_valid), .public_ready_i(source_ready.pdi),
    .secret_length_i(of_sk_q ? SkLength : seed_length),
    .secret_o(secret_beat), .secret_valid_o(secret_valid), .secret_ready_i(source_ready.sdi),
    .ask_i(ask || seeds_masks), .ask_length_i(seeds_masks ? masks_length : seed_length),
    .random_o(random_beat), .random_valid_o(random_valid), .random_ready_i(source_ready.rdi || takes_masks),
    .public_out_length_i(of_pk_q ? PkLength : SignatureLength),
    .public_out_i(word), .public_out_valid_i(sink_valid.pdo && !defence_ports), .public_out_ready_o(pdo_ready),
    .secret_out_length_i(shared_q ? SharedLength : SkLength),
    .secret_out_i(shared_q ? seed_out : word), .secret_out_valid_i(sdo_valid && !defence_ports),
    .secret_out_ready_o(sdo_ready)
  );

  pqg_mask_source #(.GENERATORS(Generators)) u_masks (
    .clk_i, .clear_i(clears_masks_q), .start_i(seeds_masks), .length_o(masks_length), .seed_beat_i(random_beat),
    .seed_valid_i(random_valid), .seed_ready_o(takes_masks), .finish_o(seed_finish), .result_o(seed_result),
    .seeded_o(seeded), .run_i(!idle_o), .fresh_o(fresh_bits)
  );

  // ---- Bytes

  pqg_move_pkg::move_t   move;
  pqg_pkg::beat_t        secret_for_bus, random_for_bus;
  address_t              at;
  erase_t                erase;
  job_e                  job;
  feed_e                 feed;
  routine_e              routine;
  sources_t              source_valid;
  sinks_t                sink_ready;
  challenge_t            challenge;
  logic [1:0][63:0]      seed, secret_word;
  logic [63:0]           stored, hashed, packed_word;
  logic [StoreAddrW-1:0] packed_at, packed_to, apart_to;
  logic [3:0][22:0]      matrix;
  logic [3:0]            bytes, seed_read_at, seed_write_at;
  logic [2:0]            upsets;
  logic [1:0]            signs, sends_sk;
  logic                  halt, flush, rest, launch, launched, kept, discarded, makes_key, wipes_key, unused_bits;
  logic                  moving, feeding, seeding, closing, sampling, reading, hashing, computing, rounding;
  logic                  wrong_length, bad_key, wrong_commitment, large_z, large_r0, bad_hints, bounds_hold;
  logic                  out_of_bounds, bad_ct0, many_hints, is_suffix, reads_store, stored_valid, store_ready;
  logic                  digest_valid, hash_ready, feeder_ready, packed_valid, seed_read, seed_write, inbox_ready;
  logic                  matrix_start, matrix_valid, challenge_start, challenge_valid, challenge_ready;
  logic                  secrets_start, secret_word_valid, secret_word_ready, starves, enough, fed_valid_q, has_w1;

  assign source_valid = '{
    rdi: random_valid, sdi: secret_valid, pdi: public_valid, suffix: 1'b1, hash: digest_valid, store: stored_valid
  };
  assign sink_ready = '{
    sdo: sdo_ready, pdo: pdo_ready, eraser: store_ready, hints: 1'b1, feeder: feeder_ready, store: store_ready,
    hash: hash_ready, second: 1'b1, witness: 1'b1
  };
  assign wipes_key   = erase.key || makes_key;
  assign unused_bits = ^{at, source_ready.suffix, fresh_bits, flags, extra};

  // The bus counts a seed's words, and sees none of them.
  always_comb begin
    {secret_for_bus, random_for_bus} = {secret_beat, random_beat};
    if (extra.to_seeds) {secret_for_bus.data, random_for_bus.data} = '0;
  end

  pqg_mldsa_masked_sequencer #(.SET(Set), .STORE_WORDS(1 << StoreAddrW), .WIPE_CYCLES(WipeCycles)) u_sequencer (
    .clk_i, .clear_i(clear), .clear_addr_i(13'(clear_addr)), .start_i(start),
    .commands_i({~inverse_command_q, command}),
    .signs_o(signs), .sends_sk_o(sends_sk), .makes_key_o(makes_key), .finish_o(finish), .result_o(result),
    .upset_o(upsets[0]), .seed_o(seeds_masks), .seeded_i(seeded), .seed_finish_i(seed_finish),
    .seed_result_i(seed_result), .halt_o(halt), .flush_o(flush), .rest_o(rest), .erase_o(erase),
    .launch_o(launch), .move_o(move), .at_o(at), .flags_o(flags), .extra_o(extra), .job_o(job), .feed_o(feed),
    .launched_o(launched), .routine_o(routine), .kept_o(kept), .discarded_o(discarded),
    .moving_i(moving || feeding || fed_valid_q || seeding || closing || sampling),
    .working_i(hashing || computing || rounding), .reading_i(reading), .bounds_hold_i(bounds_hold),
    .wrong_length_i(wrong_length), .bad_key_i(bad_key), .refuse_i(wrong_commitment || large_z || bad_hints),
    .discard_i(out_of_bounds || bad_ct0 || many_hints)
  );

  pqg_mldsa_bus u_bus (
    .clk_i, .clear_i(halt), .set_i(OwnSet), .launch_i(launch), .move_i(move), .job_i(job),
    .busy_o(moving), .ask_o(ask), .wrong_length_o(wrong_length), .differs_o(wrong_commitment),
    .reads_store_o(reads_store), .stored_i(stored), .hashed_i(hashed), .public_i(public_beat),
    .secret_i(secret_for_bus), .random_i(random_for_bus), .source_valid_i(source_valid), .source_ready_o(source_ready),
    .word_o(word), .bytes_o(bytes), .is_suffix_o(is_suffix), .sink_valid_o(sink_valid), .sink_ready_i(sink_ready)
  );

  pqg_mldsa_store #(.ADDR_W(StoreAddrW)) u_store (
    .clk_i, .clear_i(halt), .wipe_i(erase.store), .wipe_addr_i(erase.at[StoreAddrW-1:0]),
    .launch_i(launch), .at_i(at[StoreAddrW-1:0]), .reading_i(reads_store), .follows_i(flags.follows),
    .out_data_o(stored), .out_valid_o(stored_valid), .out_ready_i(source_ready.store),
    .in_data_i(word), .in_valid_i(sink_valid.store), .erase_valid_i(sink_valid.eraser), .in_ready_o(store_ready),
    .packed_valid_i(packed_valid), .packed_at_i(packed_at), .packed_i(packed_word),
    .written_to_i(extra.reveal == RevealZ ? apart_to : packed_to)
  );

  pqg_mldsa_masked_seeds u_seeds (
    .clk_i, .clear_i(rest), .wipe_i(erase.work), .wipes_key_i(wipes_key), .wipe_addr_i(erase.at[3:0]),
    .fresh_i(early_fresh.seeds), .has_turn_i(!has_w1), .busy_o(seeding), .shared_i(shared_q), .loads_key_i(of_sk_q),
    .word_i(secret_beat.data | random_beat.data),
    .take_i(extra.to_seeds && ((secret_valid && source_ready.sdi) || (random_valid && source_ready.rdi))),
    .send_i(launched && extra.sends_seed), .out_data_o(seed_out), .out_valid_o(seed_out_valid), .out_ready_i(sdo_ready),
    .read_i(seed_read), .read_at_i(seed_read_at), .words_o(seed),
    .write_i(seed_write), .write_at_i(seed_write_at), .words_i(secret_word)
  );

  pqg_mldsa_masked_hash #(.SET(Set)) u_hash (
    .clk_i, .clear_i(rest), .wipe_i(erase.work), .wipe_addr_i(erase.at[7:0]), .fresh_i(fresh.xof), .signs_i(signs),
    .sends_sk_i(sends_sk), .job_i(job), .secret_i(extra.secret), .closing_o(closing), .reading_o(reading),
    .busy_o(hashing), .upset_o(upsets[1]), .in_data_i(word), .in_bytes_i(bytes), .in_is_suffix_i(is_suffix),
    .in_valid_i(sink_valid.hash), .in_ready_o(hash_ready), .rho_valid_i(sink_valid.second),
    .seed_read_o(seed_read), .seed_read_at_o(seed_read_at), .seed_i(seed), .seed_write_o(seed_write),
    .seed_write_at_o(seed_write_at), .word_o(hashed), .digest_valid_o(digest_valid), .digest_ready_i(source_ready.hash),
    .inbox_ready_i(inbox_ready), .challenge_start_o(challenge_start), .challenge_valid_o(challenge_valid),
    .challenge_ready_i(challenge_ready), .challenge_done_i(challenge.done),
    .matrix_start_o(matrix_start), .matrix_valid_o(matrix_valid), .matrix_o(matrix),
    .secrets_start_o(secrets_start), .secret_o(secret_word), .secret_valid_o(secret_word_valid),
    .secret_ready_i(secret_word_ready), .starves_i(starves), .enough_i(enough)
  );

  // ---- Coefficients

  result_e               values_of, revealed_of, recovered_of;
  coefficient_t [1:0]    values;
  logic [1:0][1:0][22:0] sampled;
  logic [1:0][23:0]      unpacked, fed_q, queued;
  logic [1:0][20:0]      unused_passing;
  logic [1:0][19:0]      revealed, recovered, unused_y;
  logic [1:0][18:0]      unused_lows;
  logic [31:0]           secrets;
  logic [7:0]            hint_byte;
  logic [5:0]            unused_strobes;
  logic [1:0]            given_hints, hints;
  logic                  sampled_valid, secrets_valid, unpacked_valid, unpacked_ready, takes_t, challenge_busy;
  logic                  queued_valid, takes_r0, advance, given_hints_valid, given_hints_ready, hints_valid;
  logic                  hint_byte_valid;

  pqg_mldsa_masked_sampler #(.SET(Set)) u_sampler (
    .clk_i, .clear_i(flush), .fresh_i(early_fresh.sampler), .signs_i(signs), .sends_sk_i(sends_sk),
    .start_i(secrets_start || routine == RoutineSign), .busy_o(sampling),
    .words_i(secret_word), .words_valid_i(secret_word_valid), .words_ready_o(secret_word_ready), .starves_o(starves),
    .enough_o(enough), .inbox_ready_i(inbox_ready), .pairs_valid_o(sampled_valid), .pairs_o(sampled),
    .secrets_valid_o(secrets_valid), .secrets_o(secrets)
  );

  pqg_mldsa_feeder #(.COLUMNS(L)) u_feeder (
    .clk_i, .clear_i(flush), .wipe_i(erase.key), .wipe_addr_i(erase.at[10:0]), .set_i(OwnSet),
    .start_i(launched), .feed_i(feed), .busy_o(feeding), .bad_key_o(bad_key), .refuse_o(large_z),
    .valid_i(sink_valid.feeder), .word_i(word), .ready_o(feeder_ready),
    .values_o(unpacked), .values_valid_o(unpacked_valid), .values_ready_i(unpacked_ready),
    .y_o(unused_y), .y_valid_o(unused_strobes[0]), .y_ready_i(1'b1),
    .passing_o(unused_passing), .s_passes_o(unused_strobes[1]), .y_passes_o(unused_strobes[2])
  );

  // A load takes t from t0 on its way to the inbox.
  assign takes_t        = extra.reveal == RevealT;
  assign unpacked_ready = (!fed_valid_q || inbox_ready) && (!takes_t || queued_valid);

  always_ff @(posedge clk_i) begin
    if (flush) begin
      {fed_valid_q, fed_q} <= '0;
    end else if (!fed_valid_q || inbox_ready) begin
      fed_valid_q <= unpacked_valid && unpacked_ready;
      for (int i = 0; i < 2; i++) fed_q[i] <= unpacked[i] + (takes_t ? queued[i] : '0);
    end
  end

  pqg_mldsa_challenge #(.LANES(Lanes)) u_challenge (
    .clk_i, .clear_i(flush), .wipe_i(erase.work), .wipe_addr_i(erase.at[5:0]), .set_i(OwnSet),
    .start_i(challenge_start), .start_one_i(launched && flags.c_is_one), .busy_o(challenge_busy),
    .word_i(hashed), .word_valid_i(challenge_valid), .word_ready_o(challenge_ready), .challenge_o(challenge)
  );

  pqg_mldsa_masked_arithmetic #(.SET(Set), .USE_DSP(USE_DSP)) u_arithmetic (
    .clk_i, .flush_i(flush), .erase_i(erase), .wipes_key_i(wipes_key), .judge_fresh_i(fresh.in_turn),
    .sampling_i(sampling), .has_w1_o(has_w1), .key_fresh_i(fresh.key), .signs_i(signs),
    .routine_i(routine), .reveal_i(launched ? extra.reveal : RevealNothing),
    .forgets_i(extra.forgets), .busy_o(computing), .upset_o(upsets[2]), .bounds_hold_o(bounds_hold),
    .discard_o(out_of_bounds), .r0_is_large_o(large_r0), .fed_i(fed_q), .fed_valid_i(fed_valid_q),
    .sampled_i(sampled), .sampled_valid_i(sampled_valid), .inbox_ready_o(inbox_ready),
    .challenge_busy_i(challenge_busy), .challenge_i(challenge),
    .matrix_start_i(matrix_start), .matrix_valid_i(matrix_valid), .matrix_i(matrix),
    .advance_i(advance), .public_o(values_of), .public_values_o(values), .fields_of_o(revealed_of), .fields_o(revealed),
    .queued_o(queued), .queued_valid_o(queued_valid),
    .queued_ready_i(takes_t ? unpacked_valid && unpacked_ready : takes_r0)
  );

  pqg_mldsa_rounding #(.ROWS(K), .KEEPS_E(1'b0)) u_rounding (
    .clk_i, .flush_i(flush), .wipe_i(erase.work), .wipe_addr_i(erase.at[10:0]), .set_i(OwnSet),
    .busy_o(rounding), .discard_o(bad_ct0), .result_i(values_of), .values_i(values), .advance_o(advance),
    .y_i({queued[1][19:0], queued[0][19:0]}), .y_valid_i(queued_valid), .y_ready_o(takes_r0),
    .lows_o(unused_lows), .lows_valid_o(unused_strobes[3]),
    .given_hints_i(given_hints), .given_hints_valid_i(given_hints_valid), .given_hints_ready_o(given_hints_ready),
    .hints_o(hints), .hints_valid_o(hints_valid), .fields_of_o(recovered_of), .fields_o(recovered)
  );

  pqg_mldsa_hint_reader u_hint_reader (
    .clk_i, .clear_i(flush), .wipe_i(erase.work), .wipe_addr_i(erase.at[7:0]), .set_i(OwnSet),
    .push_i(sink_valid.hints), .word_i(word), .refuse_o(bad_hints),
    .hints_o(given_hints), .valid_o(given_hints_valid), .ready_i(given_hints_ready)
  );

  pqg_mldsa_hint_writer u_hint_writer (
    .clk_i, .clear_i(flush), .wipe_i(erase.work), .wipe_addr_i(erase.at[6:0]), .set_i(OwnSet),
    .valid_i(hints_valid), .hints_i(hints), .discard_o(many_hints), .busy_o(unused_strobes[4]),
    .valid_o(hint_byte_valid), .byte_o(hint_byte)
  );

  // Once the round is kept, the w1 that its verification recovers starts a new run.
  pqg_mldsa_packer #(.ADDR_W(StoreAddrW)) u_packer (
    .clk_i, .clear_i(flush || kept), .set_i(OwnSet), .routine_i(routine),
    .fields_of_i(recovered_of == ResultWApprox ? ResultWApprox : revealed_of),
    .fields_i(recovered_of == ResultWApprox ? {20'(recovered[1][5:0]), 20'(recovered[0][5:0])} : revealed),
    .secrets_valid_i(secrets_valid), .secrets_i(secrets), .hint_byte_valid_i(hint_byte_valid), .hint_byte_i(hint_byte),
    .valid_o(packed_valid), .at_o(packed_at), .word_o(packed_word), .run_ends_o(packed_to), .apart_ends_o(apart_to)
  );

  assign unused_strobes[5] = ^recovered;

  // ---- Faults. The hints of a round that R4 discards are not well formed, and need not be. A signature's scrub, and
  // so its flush, begins only once it has been verified.

  logic expects, agrees, in_signature, is_last, is_sent, defence_copies, defence_bounds, defence_verification;
  logic wrong_mu, wrong_offer, ends_early;

  pqg_mldsa_masked_witness #(.SET(Set)) u_witness (
    .clk_i, .clear_i(clear || idle_o), .wipe_i(erase.work && halt), .wipe_addr_i(erase.at),
    .round_i(routine == RoutineSign), .kept_i(kept),
    .given_i(pdi_data_i), .given_valid_i(command == pqg_pkg::CmdSignMu && pdi_valid_i && pdi_ready_o),
    .word_i(word), .word_valid_i(sink_valid.witness || (expects && sink_valid.pdo && pdo_ready)),
    .expects_o(expects), .agrees_o(agrees), .in_signature_o(in_signature), .is_last_o(is_last), .is_sent_o(is_sent)
  );

  assign wrong_mu    = expects && sink_valid.witness && !agrees;
  assign wrong_offer = offers && !makes_key && !(agrees && in_signature && offer_is_last == is_last);
  assign ends_early  = signs != '0 && finish && result == pqg_pkg::StatusDone && !is_sent;
  assign withholds   = defence_witness || fault_q;

  assign defence_copies       = upsets != '0 || (idle_o && !halt);
  assign defence_ports        = (sdo_valid && !makes_key) || (sink_valid.pdo && !makes_key && !flush);
  assign defence_bounds       = signs != '0 && (large_z || large_r0);
  assign defence_verification = signs != '0 && (wrong_commitment || (bad_hints && !discarded && !flush));
  assign defence_witness      = wrong_mu || wrong_offer || ends_early;

  always_ff @(posedge clk_i) begin
    fault_q <= rst_ni && !clear
               && (defence_copies || defence_ports || defence_bounds || defence_verification || defence_witness);
  end
endmodule
