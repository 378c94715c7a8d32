// SPDX-License-Identifier: Apache-2.0
// The masked core's units, wired together. When clear_i falls they carry out the command that mode_i names.
//
//   public:     input -> bus -> sponge -> parser -> sampler (matrix, t), rounded (u, v) --+
//                         +---> store ------^                                             v
//   in shares:  input -> bus -> sponge -> noise ---------------------------------> share 0, share 1 -> emitter
//                         ^                                                 key ----^     |   |           |
//                         |                                                  ^------------+   |           v
//                         +------------ message, verdict <------------------------------------+   output, store
//
// Secrets: clear_i wipes the registers in two cycles. If it is held while address_i counts, all RAMs but the keys'
//          are wiped, and with wipe_i those too.
module pqg_mlkem_masked_engine
  import pqg_mlkem_masked_pkg::*;
#(
  parameter int K       = 3,
  parameter int LANES   = 8,
  parameter bit USE_DSP = 1'b1
) (
  input  logic                            clk_i,
  input  logic                            clear_i,
  input  logic                            wipe_i,
  input  logic [pqg_mlkem_pkg::WipeW-1:0] address_i,
  input  mode_t [1:0]                     mode_i,
  input  fresh_t                          fresh_i,
  output logic                            done_o,
  output logic                            bad_key_o,
  output logic                            mismatch_o,  // the two copies of the control differ

  input  logic [63:0]                     input_i,
  input  logic                            input_valid_i,
  output logic                            input_ready_o,
  output logic [63:0]                     public_o,
  output logic                            public_valid_o,
  input  logic                            public_ready_i,
  output logic [63:0]                     secret_o,
  output logic                            secret_valid_o,
  input  logic                            secret_ready_i
);
  typedef pqg_mlkem_pkg::coeff_t coeff_t;

  localparam int Half   = LANES / 2;
  localparam int FieldW = pqg_mlkem_pkg::u_bits(3'(K));

  // Noise of η = 3 takes two blocks, and any other all but a word of one.
  localparam int NoiseBlocks = K == 2 ? 2 : 1;
  localparam int NoiseWords  = K == 2 ? 32'(pqg_xof_pkg::Shake256)
                                      : pqg_mlkem_pkg::polynomial_words(pqg_mlkem_pkg::NoiseBits);

  pqg_mlkem_pkg::wipe_t scrub, wipe;
  pqg_mlkem_pkg::mode_t mode;

  assign scrub = '{on: clear_i, address: address_i};
  assign wipe  = '{on: wipe_i, address: address_i};
  assign mode  = mode_i[0].plain;

  // Words
  (* masking = "shares" *) logic [1:0][63:0] shares, hashed;
  (* masking = "shares" *) logic [1:0][1:0]  slot_bits, chosen, gathered;

  pqg_move_pkg::move_t [1:0] move;
  tag_t                      tag;
  sinks_t                    sinks;
  pqg_mlkem_pkg::job_t       job;
  nonce_t [1:0]              noise_asked, noise_read;
  logic [63:0]               word, drawn, stored, received, parsed, emitted, sent, spare_fresh, unused_made;
  logic [BeatW-1:0]          message_beat, chosen_beat;
  logic [1:0]                move_take, decided;
  logic absorb_ready, hashed_valid, bus_reads, bus_releases, noise_reads, noise_releases, noise_idle, unused_dry;
  logic drawn_valid, drawn_ready, drawn_dry, drawn_release, stored_valid, stored_ready, store_complete, check_reads;
  logic parsed_valid, parsed_ready, emitted_valid, emitted_ready, sent_valid, key_ready, bad_words;
  logic gathers, chooses, chosen_valid, runs_dry, wants_again_q, again_q, was_again_q, matrix_sampled;

  // Polynomials
  (* masking = "shares" *) beat_t [1:0]                 noise, key, results;
  (* masking = "shares" *) logic [1:0][1:0][FieldW-1:0] fields;

  pqg_mlkem_pkg::piece_t        holds;
  pqg_mlkem_pkg::result_e [1:0] result;
  logic [6*LANES-1:0]           piece;
  coeff_t [Half-1:0]            sampled, expanded;
  beat_t                        masks, key_masks_q, noise_masks_q, given_key;
  logic [1:0][FieldW-1:0]       expected;
  logic [1:0][7:0]              trace;
  logic [1:0] sampled_valid, expanded_valid, noise_valid, noise_claim, key_valid, operand_room, factor_room;
  logic [1:0] busy, offers, result_valid, fields_valid, is_message, is_secret_key, compares, encrypts, decrypts;
  logic rounded_claim, expands_v_q, sampler_full, key_needs_masks, key_read, given_valid, has_expected;
  logic emitter_room, drained, takes;

  logic [3:0] mismatches;
  logic       traces_differ_q, unused_store, unused_progress, unused_hashes, unused_fields;

  assign mismatch_o    = mismatches != '0 || traces_differ_q;
  assign bad_key_o     = bad_words && !mode.decaps;
  assign unused_fields = ^{tag, sinks, holds, offers};

  // ---- The outputs. What does not send is zero.

  logic emits_public, emits_secret;

  assign emits_public  = mode.encaps;
  assign emits_secret  = mode.exports && is_secret_key[0];
  assign emitted_ready = emits_public ? public_ready_i : !emits_secret || secret_ready_i;

  assign public_o       = emits_public ? emitted : word;
  assign public_valid_o = sinks.pdo || (emits_public && emitted_valid);
  assign secret_o       = (emits_secret ? emitted : word) | sent;
  assign secret_valid_o = sinks.sdo || (emits_secret && emitted_valid) || sent_valid;

  // ---- Words and hashes

  // An entry that needs more blocks drops the secret hashes too. So that waits for a gap in the noise, and until the
  // program has its coins.
  always_ff @(posedge clk_i) begin
    wants_again_q   <= !clear_i && !again_q && !was_again_q && (wants_again_q || runs_dry);
    again_q         <= !clear_i && !again_q && wants_again_q && noise_idle && noise_asked[0] != '0;
    was_again_q     <= !clear_i && again_q;
    expands_v_q     <= !clear_i && holds.short_form;
    traces_differ_q <= !clear_i && trace[0] != trace[1];
    key_masks_q     <= key_needs_masks && !clear_i ? masks : '0;
    noise_masks_q   <= key_needs_masks || clear_i ? '0 : masks;
  end

  pqg_mlkem_masked_bus #(.K(K)) u_bus (
    .clk_i, .clear_i, .scrub_i(scrub), .wipe_i, .again_i(again_q), .long_shares_i(mode.expands), .fresh_i(spare_fresh),
    .move_i(move), .move_take_o(move_take), .done_o, .bad_key_o(bad_words), .mismatch_o(mismatches[0]),
    .input_i, .input_valid_i, .input_ready_o,
    .parsed_i(parsed), .parsed_valid_i(parsed_valid), .parsed_ready_o(parsed_ready),
    .hashed_i(hashed), .hashed_valid_i(hashed_valid), .hashed_ready_o(bus_reads), .hashed_release_o(bus_releases),
    .gathers_o(gathers), .chooses_o(chooses), .bits_i(gathered),
    .bits_valid_i(chosen_valid || (fields_valid[0] && is_message[0])), .beat_i(message_beat | chosen_beat),
    .bits_o(slot_bits), .public_o(word), .shares_o(shares), .tag_o(tag), .valid_o(sinks), .sponge_ready_i(absorb_ready),
    .key_ready_i(key_ready), .pdo_ready_i(public_ready_i), .sdo_ready_i(secret_ready_i), .sent_o(sent),
    .sent_valid_o(sent_valid)
  );

  pqg_masked_xof #(.RATES(pqg_mlkem_pkg::Rates), .SECRET_OUT_WORDS(NoiseWords), .SECRET_BLOCKS(NoiseBlocks)) u_xof (
    .clk_i, .clear_i, .wipe_addr_i(address_i[6:0]), .fresh_i(fresh_i.sponge), .in_data_i({shares[1], shares[0] | word}),
    .in_secret_i(tag.secret), .in_last_i(tag.closes), .in_request_i(pqg_mlkem_pkg::request_of(tag.hash)),
    .in_valid_i(sinks.sponge), .in_ready_o(absorb_ready),
    .secret_data_o(hashed), .secret_valid_o(hashed_valid), .secret_ready_i(bus_reads || noise_reads),
    .secret_dry_o(unused_dry), .release_secret_i(bus_releases || noise_releases), .again_secret_i(1'b0),
    .public_data_o(drawn), .public_valid_o(drawn_valid), .public_ready_i(drawn_ready), .public_dry_o(drawn_dry),
    .release_public_i(drawn_release), .again_public_i(again_q)
  );

  // ---- The public side

  pqg_mlkem_store #(.MAX_RANK(K), .LANES(LANES), .HOLDS_S(1'b0)) u_store (
    .clk_i, .clear_i, .wipe_i(wipe), .scrub_i(scrub), .mode_i(mode), .rank_i(3'(K)), .erasing_o(unused_store),
    .loaded_valid_i(sinks.store), .loaded_i(word),
    .made_write_i(mode.expands && !is_secret_key[0] && emitted_valid), .made_blank_i(1'b0), .made_i(emitted),
    .made_o(unused_made), .complete_o(store_complete), .check_read_i(check_reads), .check_word_o(received),
    .word_o(stored), .valid_o(stored_valid), .ready_i(stored_ready)
  );

  // The matrix's entries follow s into the lanes' queues.
  pqg_mlkem_parser #(.LANES(LANES)) u_parser (
    .clk_i, .clear_i, .mode_i(mode), .rank_i(3'(K)), .early_i('0),
    .skips_i(!(job.kind inside {pqg_mlkem_pkg::JobMatrix, pqg_mlkem_pkg::JobPublicKey, pqg_mlkem_pkg::JobExport,
                                pqg_mlkem_pkg::JobU, pqg_mlkem_pkg::JobV}
               || (job.kind == pqg_mlkem_pkg::JobDigest && !mode.decaps))),
    .hashed_i(drawn), .hashed_valid_i(drawn_valid), .hashed_ready_o(drawn_ready), .hashed_dry_i(drawn_dry),
    .hashed_release_o(drawn_release), .again_o(runs_dry), .job_o(job),
    .stored_i(stored), .stored_valid_i(stored_valid), .stored_ready_o(stored_ready),
    .word_o(parsed), .word_valid_o(parsed_valid), .word_ready_i(parsed_ready), .piece_o(piece), .holds_o(holds),
    .operand_room_i(operand_room[0]), .operand_claim_o(rounded_claim), .factor_room_i(factor_room[0] && key_read),
    .sampler_full_i(sampler_full), .sampled_o(matrix_sampled), .store_read_o(unused_progress),
    .hashes_read_o(unused_hashes)
  );

  pqg_mlkem_sampler #(.LANES(LANES)) u_sampler (
    .clk_i, .clear_i, .valid_i(holds.candidates), .candidates_i(piece), .half_o(sampled), .half_valid_o(sampled_valid),
    .full_o(sampler_full)
  );

  pqg_mlkem_rounded #(.LANES(LANES)) u_rounded (
    .clk_i, .clear_i, .rank_i(3'(K)), .valid_i(holds.rounded), .short_form_i(holds.short_form), .piece_i(piece),
    .half_o(expanded), .half_valid_o(expanded_valid)
  );

  pqg_mlkem_given #(.K(K)) u_given (
    .clk_i, .clear_i, .loads_i(mode.load_sk), .cuts_key_i(mode.load_sk && key_needs_masks), .key_i(word),
    .key_valid_i(sinks.key), .key_ready_o(key_ready), .beat_o(given_key), .beat_valid_o(given_valid),
    .compares_i(mode.decaps && store_complete), .reads_o(check_reads), .stored_i(received),
    .short_form_i(result[0] == pqg_mlkem_pkg::ResultV), .has_fields_o(has_expected),
    .take_i(compares[0] && takes && offers[0]), .fields_o(expected)
  );

  // ---- The shares

  assign takes = is_message[0] ? gathers : compares[0] ? has_expected : emitter_room;

  for (genvar i = 0; i < 2; i++) begin : gen_share
    coeff_t [Half-1:0] noise_half, key_half;
    logic [1:0]        noise_halves, key_halves;
    progress_t         progress;

    assign decrypts[i]      = mode_i[i].plain.decaps;
    assign encrypts[i]      = !mode_i[i].plain.expands;
    assign is_message[i]    = result[i] == pqg_mlkem_pkg::ResultMessage;
    assign is_secret_key[i] = result[i] == pqg_mlkem_pkg::ResultSecretKey;
    assign compares[i]      = decrypts[i] && !is_message[i];
    assign gathered[i]      = chosen_valid ? chosen[i] : {fields[i][1][FieldW-1], fields[i][0][FieldW-1]};

    assign progress = '{
      noise_read: noise_read[i], entry_read: drawn_release, row: job.row, column: job.column, sampled: matrix_sampled,
      finished: decrypts[i] ? decided[i] : result[i] == pqg_mlkem_pkg::ResultV && !busy[i]
    };

    pqg_mlkem_masked_program #(.K(K), .INVERTED(i == 1)) u_program (
      .clk_i, .clear_i, .mode_i(mode_i[i]), .progress_i(progress), .again_i(again_q), .nonce_o(noise_asked[i]),
      .move_o(move[i]), .take_i(move_take[i])
    );

    pqg_mlkem_halves #(.LANES(LANES)) u_noise_halves (
      .clk_i, .clear_i, .beat_i(noise[i]), .valid_i(noise_valid[i]), .half_o(noise_half), .half_valid_o(noise_halves)
    );
    pqg_mlkem_halves #(.LANES(LANES)) u_key_halves (
      .clk_i, .clear_i, .beat_i(key[i]), .valid_i(key_valid[i]), .half_o(key_half), .half_valid_o(key_halves)
    );

    // Both shares are multiplied by u and by the matrix, but v is added to only one.
    pqg_mlkem_share #(.K(K), .LANES(LANES), .USE_DSP(USE_DSP)) u_share (
      .clk_i, .clear_i, .scrub_i(scrub), .mode_i(mode_i[i].plain),
      .operand_room_o(operand_room[i]), .operand_claim_i(rounded_claim || noise_claim[i]),
      .operand_i(noise_half | (i == 1 && expands_v_q ? '0 : expanded)), .operand_valid_i(noise_halves | expanded_valid),
      .factor_room_o(factor_room[i]), .factor_i(key_read ? sampled : key_half),
      .factor_valid_i(key_halves | sampled_valid), .busy_o(busy[i]), .result_o(result[i]), .offers_o(offers[i]),
      .take_i(takes), .beat_o(results[i]), .beat_valid_o(result_valid[i]), .drained_i(drained), .trace_o(trace[i])
    );
  end

  // ---- The gadgets

  for (genvar c = 0; c < 2; c++) begin : gen_mask
    pqg_mask_uniform #(.MODULUS(pqg_mlkem_pkg::Q)) u_uniform (
      .clk_i, .clear_i, .fresh_i(fresh_i.masks[c]), .mask_o(masks[c])
    );
  end

  pqg_mlkem_masked_noise #(.K(K)) u_noise (
    .clk_i, .clear_i, .encrypts_i(encrypts), .asked_i(noise_asked), .read_o(noise_read), .hold_i(wants_again_q),
    .idle_o(noise_idle), .mismatch_o(mismatches[1]), .fresh_i(fresh_i.noise), .masks_i(noise_masks_q),
    .hashed_i(hashed), .hashed_valid_i(hashed_valid), .hashed_ready_o(noise_reads), .hashed_release_o(noise_releases),
    .message_beat_o(message_beat), .message_i(slot_bits), .room_i(operand_room), .claim_o(noise_claim), .beat_o(noise),
    .valid_o(noise_valid)
  );

  pqg_mlkem_masked_key #(.K(K)) u_key (
    .clk_i, .clear_i, .wipe_i(wipe), .uses_i(decrypts), .loads_i(mode.load_sk), .needs_masks_o(key_needs_masks),
    .masks_i(key_masks_q), .mismatch_o(mismatches[2]), .clear_beat_i(given_key), .clear_valid_i(given_valid),
    .made_i(results), .made_valid_i(result_valid & is_secret_key), .room_i(factor_room), .beat_o(key),
    .valid_o(key_valid), .read_all_o(key_read)
  );

  pqg_mlkem_masked_emitter #(.K(K)) u_emitter (
    .clk_i, .clear_i, .scrub_address_i(address_i[5:0]), .mode_i, .fresh_i(fresh_i.compress), .result_i(result),
    .room_o(emitter_room), .beat_i(results), .valid_i(result_valid), .drained_o(drained), .fields_o(fields),
    .fields_valid_o(fields_valid), .word_o(emitted), .word_valid_o(emitted_valid), .word_ready_i(emitted_ready)
  );

  pqg_mlkem_masked_verdict #(.K(K)) u_verdict (
    .clk_i, .clear_i, .fresh_i(fresh_i.check), .spare_fresh_o(spare_fresh), .mismatch_o(mismatches[3]),
    .begins_i(compares[0] && result_valid[0]), .fields_i(fields), .expected_i(expected),
    .valid_i(fields_valid & compares), .decided_o(decided), .chooses_i(chooses), .beat_o(chosen_beat),
    .bits_i(slot_bits), .chosen_o(chosen), .chosen_valid_o(chosen_valid)
  );
endmodule
