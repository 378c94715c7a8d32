// SPDX-License-Identifier: Apache-2.0
// ML-KEM's units, wired together. When clear_i falls they carry out the command that mode_i names, each at its own
// pace, held in order only by the queues between them.
//
//   input ->  bus  -> sponge -> parser -> operands (noise, u, v)  -> lanes -> emitter -> output
//              +----> store ------^  +--> sampler -> factors ---------^         +------> store, bus
//
// Secrets: by done_o the RAMs hold only the loaded keys (see pqg_mlkem_eraser), and a cycle of clear_i then wipes the
//          registers. At any other time clear_i takes as long as pqg_xof's, and wipe_i then wipes every RAM.
module pqg_mlkem_engine #(
  parameter int MAX_RANK = 4,
  parameter int LANES    = 8,
  parameter int SLICES   = 64,
  parameter bit USE_DSP  = 1'b1
) (
  input  logic                 clk_i,
  input  logic                 coming_clear_i,  // clear_i, a cycle early, but not after done_o
  input  logic                 clear_i,
  input  pqg_mlkem_pkg::wipe_t wipe_i,
  input  pqg_mlkem_pkg::mode_t coming_mode_i,   // mode_i, a cycle early
  input  pqg_mlkem_pkg::mode_t mode_i,
  input  pqg_mlkem_pkg::rank_t rank_i,
  output logic                 done_o,
  output logic                 bad_key_o,

  input  pqg_mlkem_pkg::word_t input_i,
  input  logic                 input_valid_i,
  output logic                 input_ready_o,
  output pqg_mlkem_pkg::word_t public_o,
  output logic                 public_valid_o,
  input  logic                 public_ready_i,
  output pqg_mlkem_pkg::word_t secret_o,
  output logic                 secret_valid_o,
  input  logic                 secret_ready_i
);
  typedef pqg_mlkem_pkg::coeff_t coeff_t;

  // The queues before the lanes. Eight lanes use a polynomial up about as fast as the sponge makes one, and with rows
  // of four entries the sampler has to run further ahead still. Fewer lanes leave time to refill a single place.
  localparam int FactorPolys  = LANES == 2 ? 1 : LANES == 8 && MAX_RANK == 4 ? 4 : 2;
  localparam int OperandPolys = LANES == 8 ? 2 : 1;

  localparam int RowW    = pqg_mlkem_pkg::row_bits(LANES);
  localparam int BankW   = $clog2(MAX_RANK + 1) + RowW - 1;
  localparam int FactorW = RowW + $clog2(FactorPolys);

  if (1 << pqg_size_pkg::max(BankW, FactorW) > pqg_mlkem_pkg::store_words(3'(MAX_RANK))) begin : gen_bad_depth
    $error("pqg_mlkem_engine: a wipe lasts as long as the store is deep, so no RAM may be deeper");
  end

  // Words
  pqg_mlkem_pkg::word_t bus, hashed, stored, parsed, emitted, remade, received;
  pqg_move_pkg::move_t  move;
  pqg_mlkem_pkg::hash_e hash;
  pqg_mlkem_pkg::job_t  parser_job;
  logic [1:0]           early;
  logic move_take, again, differs, comparing, bad_words, store_valid, message_valid, bus_public, bus_secret;
  logic absorb_last, absorb_valid, absorb_ready, hashed_valid, hashed_ready, hashed_dry, hashed_release;
  logic stored_valid, stored_ready, parsed_valid, parsed_ready, emitted_valid, emitted_ready, message_ready;
  logic emitted_coming, compare_reads, unused_complete;

  // Polynomials
  pqg_mlkem_pkg::piece_t   holds;
  pqg_mlkem_pkg::step_t    step;
  pqg_mlkem_pkg::result_e  claimed_result, result;
  logic [6*LANES-1:0]      piece;
  coeff_t [LANES-1:0]      commons, factors;
  coeff_t [LANES/2-1:0]    sampled;
  coeff_t [1:0][LANES-1:0] operands, result_rows;
  logic [1:0][BankW-1:0]   step_banks;
  logic [RowW-1:0]         step_operand, operand_address;
  logic [FactorW-1:0]      step_factor;
  logic [1:0][RowW-2:0]    result_address;
  logic [1:0]              sampled_valid, result_we;
  logic operand_room, operand_claim, operand_free, factor_room, factor_free, sampler_full;
  logic emitter_busy, emitter_claim, result_next, result_last, operands_arrive, factors_arrive;

  // The end of a command
  pqg_mlkem_pkg::wipe_t scrub, emitter_scrub;
  logic matrix_sampled, flushes_q, flushed, store_read, store_erasing, hashes_read, scheduled, result_whole;
  logic result_read, moved, xof_clear, xof_erased, scrubbed, erased_q, lanes_clear_q;

  assign early  = pqg_mlkem_pkg::early_entries(mode_i, rank_i, LANES);
  assign done_o = moved && erased_q;

  always_ff @(posedge clk_i) begin
    flushes_q <= !clear_i && matrix_sampled;  // the sampler puts out zeros by now
    erased_q  <= mode_i.load_pk || mode_i.load_sk  // they hash nothing secret
                 || (!clear_i && xof_erased && scrubbed && flushed && !store_erasing);
  end

  // The lanes have a quarter of all flip-flops, so their clear has a register of its own that can lie among them.
  (* keep *) always_ff @(posedge clk_i) lanes_clear_q <= coming_clear_i;

  pqg_mlkem_eraser #(.LANES(LANES)) u_eraser (
    .clk_i, .coming_clear_i, .clear_i, .wipe_i, .hashes_read_i(hashes_read), .store_read_i(store_read),
    .lanes_done_i(scheduled && result_whole), .emitter_read_i(result_read), .xof_clear_o(xof_clear),
    .xof_ready_i(absorb_ready), .xof_erased_o(xof_erased), .scrub_o(scrub), .emitter_scrub_o(emitter_scrub),
    .scrubbed_o(scrubbed)
  );

  // The emitter's words go to an output, to the bus if they are the message, and to the store. Which they are is known
  // long before the first. The message waits for the parser's early entries, or `again` could drop its hash.
  logic is_message_q, compares_q, awaits_seeds_q, emits_public, emits_secret_q, ciphertext_done_q;

  always_ff @(posedge clk_i) begin
    is_message_q      <= result == pqg_mlkem_pkg::ResultMessage;
    compares_q        <= mode_i.decaps && result != pqg_mlkem_pkg::ResultMessage;
    awaits_seeds_q    <= parser_job.kind == pqg_mlkem_pkg::JobSeeds;
    emits_secret_q    <= mode_i.exports && result == pqg_mlkem_pkg::ResultSecretKey;
    ciphertext_done_q <= !clear_i && result == pqg_mlkem_pkg::ResultV && !emitter_busy && !comparing;
  end

  assign emits_public  = mode_i.encaps;
  assign emitted_ready = emits_public ? public_ready_i : emits_secret_q ? secret_ready_i
                       : !is_message_q || (message_ready && awaits_seeds_q);

  assign public_o       = emits_public ? emitted : bus;
  assign public_valid_o = bus_public || (emits_public && emitted_valid);
  assign secret_o       = emits_secret_q ? emitted : bus;
  assign secret_valid_o = bus_secret || (emits_secret_q && emitted_valid);
  assign bad_key_o      = bad_words && !mode_i.decaps;

  pqg_mlkem_program u_program (
    .clk_i, .clear_i, .coming_mode_i, .mode_i, .rank_i, .early_i(early), .differs_i(differs), .again_i(again),
    .again_job_i(parser_job), .move_o(move), .take_i(move_take)
  );

  pqg_mlkem_bus #(.MAX_RANK(MAX_RANK)) u_bus (
    .clk_i, .clear_i, .wipe_i, .again_i(again), .move_i(move), .move_take_o(move_take), .done_o(moved),
    .bad_key_o(bad_words), .sampled_i(matrix_sampled), .ciphertext_done_i(ciphertext_done_q),
    .input_i, .input_valid_i, .input_ready_o,
    .parsed_i(parsed), .parsed_valid_i(parsed_valid), .parsed_ready_o(parsed_ready),
    .emitted_i(emitted), .emitted_valid_i(emitted_valid && awaits_seeds_q), .emitted_ready_o(message_ready),
    .bus_o(bus), .store_valid_o(store_valid), .message_valid_o(message_valid),
    .sponge_last_o(absorb_last), .sponge_hash_o(hash), .sponge_valid_o(absorb_valid), .sponge_ready_i(absorb_ready),
    .public_valid_o(bus_public), .public_ready_i, .secret_valid_o(bus_secret), .secret_ready_i
  );

  // A narrow XOF counts for as long as it is cleared, and the core clears it whenever it rests. So a wipe restarts that
  // count, which would otherwise show when the last command ended. It waits until all else has been flushed.
  localparam int XofRestartsAt = 4;

  logic restarts_xof_q;

  always_ff @(posedge clk_i) restarts_xof_q <= SLICES < 64 && wipe_i.on && 32'(wipe_i.address) == XofRestartsAt;

  pqg_xof #(.SLICES(SLICES), .RATES(pqg_mlkem_pkg::Rates), .OUT_WORDS(32'(pqg_xof_pkg::Shake128))) u_xof (
    .clk_i, .clear_i(xof_clear && !restarts_xof_q), .in_data_i(bus), .in_last_i(absorb_last),
    .in_request_i(pqg_mlkem_pkg::request_of(hash)), .in_valid_i(absorb_valid), .in_ready_o(absorb_ready),
    .out_data_o(hashed), .out_valid_o(hashed_valid), .out_ready_i(hashed_ready), .out_dry_o(hashed_dry),
    .release_i(hashed_release), .again_i(again)
  );

  pqg_mlkem_store #(.MAX_RANK(MAX_RANK), .LANES(LANES)) u_store (
    .clk_i, .clear_i, .wipe_i, .scrub_i(scrub), .mode_i, .rank_i, .erasing_o(store_erasing),
    .loaded_valid_i(store_valid), .loaded_i(bus),
    .made_i(emitted), .made_write_i(mode_i.expands && emitted_valid && (!emits_secret_q || secret_ready_i)),
    .made_blank_i(emits_secret_q), .made_o(remade), .complete_o(unused_complete), .check_read_i(compare_reads),
    .check_word_o(received), .word_o(stored), .valid_o(stored_valid), .ready_i(stored_ready)
  );

  // The re-encryption never waits, so the store reads ahead of it, and its words need few registers.
  assign compare_reads = compares_q && emitted_coming;

  pqg_mlkem_compare #(.LATENCY(LANES == 2 ? 1 : 2)) u_compare (
    .clk_i, .clear_i, .valid_i(compare_reads), .word_i(remade), .stored_i(received), .busy_o(comparing),
    .differs_o(differs)
  );

  pqg_mlkem_parser #(.LANES(LANES)) u_parser (
    .clk_i, .clear_i, .mode_i, .rank_i, .early_i(early), .skips_i(1'b0),
    .hashed_i(hashed), .hashed_valid_i(hashed_valid), .hashed_ready_o(hashed_ready), .hashed_dry_i(hashed_dry),
    .hashed_release_o(hashed_release), .again_o(again), .job_o(parser_job),
    .stored_i(stored), .stored_valid_i(stored_valid), .stored_ready_o(stored_ready),
    .word_o(parsed), .word_valid_o(parsed_valid), .word_ready_i(parsed_ready), .piece_o(piece), .holds_o(holds),
    .operand_room_i(operand_room), .operand_claim_o(operand_claim), .factor_room_i(factor_room),
    .sampler_full_i(sampler_full), .sampled_o(matrix_sampled), .store_read_o(store_read), .hashes_read_o(hashes_read)
  );

  pqg_mlkem_operands #(.LANES(LANES), .POLYS(OperandPolys)) u_operands (
    .clk_i, .clear_i, .wipe_i(scrub), .rank_i, .message_valid_i(message_valid), .message_i(bus),
    .room_o(operand_room), .claim_i(operand_claim), .holds_i(holds), .piece_i(piece), .arrives_o(operands_arrive),
    .address_i(operand_address), .rows_o(operands), .free_i(operand_free)
  );

  pqg_mlkem_sampler #(.LANES(LANES)) u_sampler (
    .clk_i, .clear_i(clear_i || matrix_sampled), .valid_i(holds.candidates), .candidates_i(piece), .half_o(sampled),
    .half_valid_o(sampled_valid), .full_o(sampler_full)
  );

  pqg_mlkem_factors #(.LANES(LANES), .POLYS(FactorPolys), .PAUSES(1'b1)) u_factors (
    .clk_i, .clear_i, .wipe_i, .half_i(sampled), .half_valid_i(sampled_valid), .flush_i(flushes_q),
    .flushed_o(flushed), .room_o(factor_room), .arrives_o(factors_arrive), .free_i(factor_free),
    .address_i(step_factor), .commons_o(commons), .row_o(factors)
  );

  pqg_mlkem_schedule #(.LANES(LANES), .MAX_RANK(MAX_RANK), .FACTOR_POLYS(FactorPolys)) u_schedule (
    .clk_i, .clear_i, .mode_i, .rank_i, .operands_arrive_i(operands_arrive),
    .factors_arrive_i(factors_arrive), .emitter_busy_i(emitter_busy), .emitter_claim_o(emitter_claim),
    .result_o(claimed_result), .step_o(step), .bank_address_o(step_banks), .operand_address_o(step_operand),
    .factor_address_o(step_factor), .done_o(scheduled)
  );

  pqg_mlkem_lanes #(.LANES(LANES), .MAX_RANK(MAX_RANK), .USE_DSP(USE_DSP), .RUNS_OUT(1'b1)) u_lanes (
    .clk_i, .clear_i(lanes_clear_q), .wipe_i(scrub), .step_i(step), .bank_address_i(step_banks),
    .operand_address_i(step_operand), .operand_address_o(operand_address), .operands_i(operands),
    .operand_free_o(operand_free), .factor_free_o(factor_free), .commons_i(commons), .factors_i(factors),
    .result_we_o(result_we), .result_address_o(result_address), .result_o(result_rows), .result_next_o(result_next),
    .result_last_o(result_last)
  );

  pqg_mlkem_emitter #(.LANES(LANES)) u_emitter (
    .clk_i, .clear_i, .wipe_i(emitter_scrub), .rank_i, .busy_o(emitter_busy), .has_all_o(result_whole),
    .read_all_o(result_read), .claim_i(emitter_claim), .result_i(claimed_result), .we_i(result_we),
    .address_i(result_address), .rows_i(result_rows), .next_i(result_next), .last_i(result_last), .result_o(result),
    .coming_o(emitted_coming), .word_o(emitted), .valid_o(emitted_valid), .ready_i(emitted_ready)
  );
endmodule
