// SPDX-License-Identifier: Apache-2.0
// Keys that software can use but never see: slots, key derivation, a boot measurement, a random generator and
// self-tests around the ML-KEM and ML-DSA cores. docs/cores/vault.md has the commands.
// A program moves bytes between the ports, two RAMs, SHA-512 and the cores. pqg_vault_rules checks each move.
// Timing: the first command after reset also runs the self-test. A slot holds a seed, which each use expands.
// Stalls: any stream may stall for any time.
// Secrets: when a status is offered, only the device secret, the slots and the generator are left. zeroize_i erases
//          those too, but not the measurement or the lock. Nothing here resists power analysis.
module pqg_vault
  import pqg_vault_pkg::*;
#(
  parameter int SLOTS   = 8,  // 1 to 32
  parameter int ENTROPY = 1,  // bits of min-entropy in each byte on rdi: 1, 2, 4 or 8
  parameter int LANES   = 2,  // of both cores
  parameter int SLICES  = 16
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
  if (SLOTS < 1 || SLOTS > 32 || !(ENTROPY inside {1, 2, 4, 8})) begin : gen_bad_parameters
    $error("pqg_vault: SLOTS must be 1 to 32, and ENTROPY 1, 2, 4 or 8");
  end

  localparam pqg_pkg::offers_t Offers =
      pqg_pkg::offer(pqg_pkg::CmdProvision, .sdi(1)) | pqg_pkg::offer(pqg_pkg::CmdExtend, .pdi(1))
      | pqg_pkg::offer(pqg_pkg::CmdDerive, .pdi(2)) | pqg_pkg::offer(pqg_pkg::CmdGenerate, .pdi(1))
      | pqg_pkg::offer(pqg_pkg::CmdLock) | pqg_pkg::offer(pqg_pkg::CmdPublicKey, .pdi(1))
      | pqg_pkg::offer(pqg_pkg::CmdErase, .pdi(1)) | pqg_pkg::offer(pqg_pkg::CmdSign, .pdi(3))
      | pqg_pkg::offer(pqg_pkg::CmdQuote, .pdi(2)) | pqg_pkg::offer(pqg_pkg::CmdDecaps, .pdi(2))
      | pqg_pkg::offer(pqg_pkg::CmdEncaps, .pdi(2)) | pqg_pkg::offer(pqg_pkg::CmdVerify, .pdi(5), .verdict(1))
      | pqg_pkg::offer(pqg_pkg::CmdDigest, .pdi(1)) | pqg_pkg::offer(pqg_pkg::CmdRandom, .pdi(1))
      | pqg_pkg::offer(pqg_pkg::CmdSelfTest);

  localparam int FromPdi = 0, FromSdi = 1, FromRdi = 2, FromCore = 3, FromShared = 4;

  logic [$clog2(secret_bytes(SLOTS))-1:0]     wipe_addr;
  logic [pqg_size_pkg::index_bits(SLOTS)-1:0] slot;

  pqg_pkg::cmd_e    command, core_command;
  pqg_pkg::status_e result, refusal, move_failure, core_status;
  pqg_pkg::beat_t   pdi, sdi, rdi, core_public, shared;
  pqg_pkg::length_t noise_length, pdo_length_q;
  move_t            move;
  action_e          action;
  kind_t            kind;
  rules_t           rules;
  length_t          length, index;
  logic [511:0]     digest;
  logic [63:0]      word;
  logic [31:0]      request_q;
  logic [15:0]      conditions;
  logic [7:0]       moved_byte, stored, compared;
  logic [4:0]       beat_valid, beat_ready;
  logic [3:0]       word_bytes;

  logic clear, start, finish, admit, allowed, shuts, shut, testing, tested, extended, side, has_request, is_random;
  logic move_start, abandon, moved, move_fails, reads, is_end, item_valid, item_ready, has_byte, digest_valid;
  logic word_last, word_valid, word_ready, sends, pdo_ready, sdo_ready, hash_ready, core_ready;
  logic core_start, core_busy, cores_idle, seeded, stale, warm, noise_failed, reads_noise;
  logic recovering_q, pdi_malformed_q, sent_q;

  assign is_random   = command == pqg_pkg::CmdRandom;
  assign reads_noise = move.from == Rdi;
  assign has_byte    = item_valid && item_ready && !is_end;

  // ---- The outside

  // The shell knows each packet's length, so it needs no empty last word, and none beyond what RANDOM was asked for.
  assign sends = word_valid && word_bytes != '0 && !sent_q;

  always_ff @(posedge clk_i) begin
    recovering_q <= !rst_ni || zeroize_i || (recovering_q && !cores_idle);  // the cores' wipe is the longest
    sent_q       <= !clear && !start && (sent_q || (is_random && pdo_last_o && pdo_ready_i));

    // The shell would report this only in the status, when a measurement had already changed.
    if (clear) pdi_malformed_q <= 1'b0;
    else if (pdi_valid_i && pdi_ready_o) begin
      pdi_malformed_q <= pdi_last_i ? (pdi_keep_i & (pdi_keep_i + 1'b1)) != '0 : pdi_keep_i != '1;
    end

    if (clear) request_q <= '0;
    else if (has_byte && move.to == Request) request_q <= {moved_byte, request_q[31:8]};

    if (clear) pdo_length_q <= '0;
    else if (move_start) pdo_length_q <= pqg_pkg::length_of(is_random ? int'(request_q[16:0]) : int'(length));
  end

  pqg_shell #(.OFFERS(Offers), .LONGEST(LongestRandom), .WIPE_CYCLES(secret_bytes(SLOTS))) u_shell (
    .*, .zeroize_i(zeroize_i || (rst_ni && recovering_q)),
    .clear_o(clear), .wipe_addr_o(wipe_addr), .start_o(start), .command_o(command), .finish_i(finish),
    .result_i(result),
    .public_length_i(is_random ? pqg_pkg::length_of(4) : pqg_pkg::length_of($bits(request_t) / 8)),
    .public_o(pdi), .public_valid_o(beat_valid[FromPdi]), .public_ready_i(beat_ready[FromPdi]),
    .secret_length_i(pqg_pkg::length_of(PageBytes)),
    .secret_o(sdi), .secret_valid_o(beat_valid[FromSdi]), .secret_ready_i(beat_ready[FromSdi]),
    .ask_i(move_start && reads_noise), .ask_length_i(noise_length),
    .random_o(rdi), .random_valid_o(beat_valid[FromRdi]), .random_ready_i(beat_ready[FromRdi]),
    .public_out_length_i(pdo_length_q), .public_out_i(word), .public_out_valid_i(sends && move.to == Pdo),
    .public_out_ready_o(pdo_ready),
    .secret_out_length_i(pqg_pkg::length_of(SharedBytes)), .secret_out_i(word),
    .secret_out_valid_i(sends && move.to == Sdo), .secret_out_ready_o(sdo_ready)
  );

  // ---- Control

  always_comb begin
    conditions             = '0;
    conditions[Always]     = 1'b1;
    conditions[IfShut]     = shut;
    conditions[IfUntested] = !tested || command == pqg_pkg::CmdSelfTest;
    conditions[IfTesting]  = testing;
    conditions[IfRequest]  = has_request;
    conditions[IfBound]    = rules.bound;
    conditions[IfSigner]   = kind >= FirstSigner;
    conditions[IfToHost]   = rules.to_host;
    conditions[IfToCipher] = !rules.to_host;
    conditions[IfUnseeded] = !testing && !seeded;
    conditions[IfStale]    = !testing && (stale || command == pqg_pkg::CmdGenerate);
    conditions[IfCold]     = !warm;
    conditions[IfWarm]     = warm;
    conditions[IfUnsent]   = !sent_q;
  end

  pqg_vault_sequencer u_sequencer (
    .clk_i, .clear_i(clear), .start_i(start), .command_i(command), .conditions_i(conditions), .finish_o(finish),
    .result_o(result), .action_o(action), .shut_o(shuts), .admit_o(admit), .refusal_i(refusal), .allowed_i(allowed),
    .move_o(move), .move_start_o(move_start), .move_abandon_o(abandon), .moved_i(moved), .move_fails_i(move_fails),
    .move_failure_i(move_failure), .core_command_o(core_command), .core_start_o(core_start), .core_busy_i(core_busy),
    .core_status_i(core_status)
  );

  pqg_vault_rules #(.SLOTS(SLOTS)) u_rules (
    .clk_i, .rst_ni, .clear_i(clear), .start_i(start), .shut_i(shuts || noise_failed), .action_i(action),
    .command_i(command), .request_i(request_q), .admit_i(admit), .has_request_o(has_request), .refusal_o(refusal),
    .from_i(move.from), .to_i(move.to), .allowed_o(allowed), .slot_o(slot), .kind_o(kind), .rules_o(rules),
    .shut_o(shut), .testing_o(testing), .tested_o(tested), .extended_o(extended), .side_o(side)
  );

  pqg_vault_noise #(.ENTROPY(ENTROPY)) u_noise (
    .clk_i, .rst_ni, .clear_i(clear || shut), .action_i(testing ? ActNone : action), .seeded_o(seeded), .stale_o(stale),
    .warm_o(warm), .failed_o(noise_failed), .length_o(noise_length), .ask_i(move_start && reads_noise),
    .byte_i(moved_byte), .byte_valid_i(has_byte && reads_noise), .ended_i(moved && reads_noise),
    .cut_short_i(move_fails && reads_noise)
  );

  // ---- Bytes

  always_comb begin
    case (move.to)
      Pdo:     word_ready = pdo_ready || !sends;
      Sdo:     word_ready = sdo_ready || !sends;
      Hash:    word_ready = hash_ready;
      default: word_ready = core_ready;
    endcase
  end

  pqg_vault_reader u_reader (
    .clk_i, .clear_i(clear || abandon), .move_i(move), .start_i(move_start), .length_i(length), .fails_o(move_fails),
    .failure_o(move_failure), .gives_verdict_i(command == pqg_pkg::CmdVerify), .pdi_i(pdi),
    .pdi_malformed_i(pdi_malformed_q), .sdi_i(sdi), .rdi_i(rdi), .core_i(core_public), .shared_i(shared),
    .beat_valid_i(beat_valid), .beat_ready_o(beat_ready), .digest_i(digest), .digest_valid_i(digest_valid),
    .kind_i(kind), .rules_i(rules), .read_o(reads), .index_o(index), .stored_i(stored), .compared_i(compared),
    .byte_o(moved_byte), .end_o(is_end), .valid_o(item_valid), .ready_i(item_ready)
  );

  pqg_vault_writer u_writer (
    .clk_i, .clear_i(clear || abandon), .packs_i(move.to inside {Pdo, Sdo, Hash, CorePublic, CoreSecret, CoreRandom}),
    .ends_i(move.ends), .byte_i(moved_byte), .end_i(is_end), .valid_i(item_valid), .ready_o(item_ready), .done_o(moved),
    .word_o(word), .bytes_o(word_bytes), .last_o(word_last), .valid_o(word_valid), .ready_i(word_ready)
  );

  pqg_vault_store #(.SLOTS(SLOTS)) u_store (
    .clk_i, .clear_i(clear), .wipe_addr_i(wipe_addr), .slot_i(slot), .is_signer_i(conditions[IfSigner]),
    .testing_i(testing), .extended_i(extended), .side_i(side), .move_i(move), .start_i(move_start), .ended_i(moved),
    .length_o(length), .read_i(reads), .index_i(index), .byte_o(stored), .compared_o(compared), .write_i(has_byte),
    .byte_i(moved_byte)
  );

  // Reading the digest starts the next hash.
  pqg_sha2_stream #(.WIDTH(64)) u_hash (
    .clk_i, .clear_i(clear || abandon || (moved && move.from == Hash)), .in_data_i(word), .in_bytes_i(word_bytes),
    .in_last_i(word_last), .in_valid_i(word_valid && move.to == Hash), .in_ready_o(hash_ready), .digest_o(digest),
    .digest_valid_o(digest_valid)
  );

  pqg_vault_cores #(.LANES(LANES), .SLICES(SLICES)) u_cores (
    .clk_i, .rst_ni, .zeroize_i, .wipe_i(!clear && action == ActWipeCores), .idle_o(cores_idle), .kind_i(kind),
    .command_i(core_command), .start_i(!clear && core_start), .busy_o(core_busy), .status_o(core_status),
    .to_i(move.to), .word_i(word), .bytes_i(word_bytes), .last_i(word_last), .valid_i(word_valid), .ready_o(core_ready),
    .public_o(core_public), .public_valid_o(beat_valid[FromCore]), .public_ready_i(beat_ready[FromCore]),
    .shared_o(shared), .shared_valid_o(beat_valid[FromShared]), .shared_ready_i(beat_ready[FromShared])
  );
endmodule
