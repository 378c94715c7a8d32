// SPDX-License-Identifier: Apache-2.0
// RBLWE-ENC, encryption from Ring-LWE with binary errors, in Z_256[x]/(x^N + 1). For research only.
// Commands: KEYGEN, LOAD_PK, LOAD_SK, ENCRYPT, DECRYPT. Every product is one run of pqg_lamp:
//   p = (-a) r2 + r1      c1 = a e1 + e2      c2 = p e1 + (e3 + 128 m)      m = bit 7 of c1 r2 + (c2 + offset)
// A public key is a and p, a secret key is r2, and a ciphertext is c1 and c2. One key is loaded at a time.
// With MASKED, pqg_rblwe_masked_lamp keeps the loaded key in two shares, and there is the command SEED_MASKS.
// Timing: no cycle count depends on a key, a message or the random bytes.
// Secrets: reset and zeroize_i wipe every RAM and register in 2N + 2 cycles. Any command after which no secret
//          key is loaded also wipes the secrets that it used or evicted.
module pqg_rblwe #(
  parameter int N      = 256,  // 256 or 512
  parameter int LANES  = 16,   // a power of two, 1 to 64; with MASKED, 1 to 16 for each share
  parameter bit MASKED = 1'b0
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
  if (N != 256 && N != 512) begin : gen_bad_n
    $error("pqg_rblwe: N must be 256 or 512");
  end

  localparam int IndexW     = $clog2(N);
  localparam int WipeCycles = 2 * N + 2;

  localparam pqg_pkg::length_t BinaryLength = pqg_pkg::length_of(N / 8);
  localparam pqg_pkg::length_t SingleLength = pqg_pkg::length_of(N);
  localparam pqg_pkg::length_t PairLength   = pqg_pkg::length_of(2 * N);

  // ---- What the current step does

  pqg_rblwe_pkg::step_e step_q;
  logic                 restart_q;  // the first cycle of a step
  logic                 takes_public, takes_secret, draws, loads_b, loads_g, multiplies, copies, sends_secret;

  assign takes_public = step_q == pqg_rblwe_pkg::StTakePair;
  assign takes_secret = step_q inside {pqg_rblwe_pkg::StTakeSk, pqg_rblwe_pkg::StTakeMessage};
  assign draws        = step_q inside {[pqg_rblwe_pkg::StDrawA : pqg_rblwe_pkg::StDrawE3]};
  assign loads_b      = step_q inside {pqg_rblwe_pkg::StLoadX, pqg_rblwe_pkg::StScrub};
  assign loads_g      = step_q inside {pqg_rblwe_pkg::StLoadFirst, pqg_rblwe_pkg::StLoadSecond};
  assign multiplies   = step_q inside {[pqg_rblwe_pkg::StSendP : pqg_rblwe_pkg::StSendMessage]};
  assign copies       = step_q inside {pqg_rblwe_pkg::StSendA, pqg_rblwe_pkg::StSendSk};
  assign sends_secret = step_q inside {pqg_rblwe_pkg::StSendSk, pqg_rblwe_pkg::StSendMessage};

  // ---- The common interface

  pqg_pkg::cmd_e     command;
  pqg_pkg::status_e  result;
  pqg_pkg::beat_t    public_beat, secret_beat, random_beat, beat;
  logic [IndexW+1:0] wipe_addr;
  logic [63:0]       word;
  logic              clear, start, finish, public_valid, secret_valid, random_valid, beat_valid, beat_ready;
  logic              word_secret, word_valid, public_word_ready, secret_word_ready, unused_bytes;
  logic              seeds, seed_ready, seeding_ends, seeded;
  pqg_pkg::length_t  seed_length, draw_length;
  pqg_pkg::status_e  seeding_result;

  assign seeds       = MASKED && command == pqg_pkg::CmdSeedMasks;
  assign draw_length = seeds ? seed_length : step_q == pqg_rblwe_pkg::StDrawA ? SingleLength : BinaryLength;

  pqg_shell #(
    .OFFERS(pqg_pkg::offer(pqg_pkg::CmdLoadPk, .pdi(1))
            | pqg_pkg::offer(pqg_pkg::CmdLoadSk, .sdi(1))
            | pqg_pkg::offer(pqg_pkg::CmdKeygen)
            | pqg_pkg::offer(pqg_pkg::CmdEncrypt, .sdi(1))
            | pqg_pkg::offer(pqg_pkg::CmdDecrypt, .pdi(1))
            | (MASKED ? pqg_pkg::offer(pqg_pkg::CmdSeedMasks) : '0)),
    .LONGEST(2 * N), .WIPE_CYCLES(WipeCycles)
  ) u_shell (
    .*, .clear_o(clear), .wipe_addr_o(wipe_addr), .start_o(start), .command_o(command), .finish_i(finish),
    .result_i(result),
    .public_length_i(PairLength), .public_o(public_beat), .public_valid_o(public_valid),
    .public_ready_i(takes_public && beat_ready),
    .secret_length_i(BinaryLength), .secret_o(secret_beat), .secret_valid_o(secret_valid),
    .secret_ready_i(takes_secret && beat_ready),
    .ask_i((draws && restart_q) || (seeds && start)), .ask_length_i(draw_length),
    .random_o(random_beat), .random_valid_o(random_valid), .random_ready_i((draws && beat_ready) || seed_ready),
    .public_out_length_i(PairLength), .public_out_i(word), .public_out_valid_i(word_valid && !word_secret),
    .public_out_ready_o(public_word_ready),
    .secret_out_length_i(BinaryLength), .secret_out_i(word), .secret_out_valid_i(word_valid && word_secret),
    .secret_out_ready_o(secret_word_ready)
  );

  assign beat         = takes_public ? public_beat : takes_secret ? secret_beat : random_beat;
  assign beat_valid   = takes_public ? public_valid : takes_secret ? secret_valid : draws && random_valid;
  assign unused_bytes = ^beat.bytes;  // every packet is whole beats, which `bad` checks

  // ---- Store, multiplier and output

  logic [7:0] operand, w;
  logic       operand_last, operand_valid, operand_ready, b_ready, g_ready, d_ready, w_valid, w_last, output_ready;
  logic       multiplier_busy, clear_multiplier, wipe_b_q, wipe_g_q, b_valid, g_valid, d_valid;
  logic       bad_length_q;

  pqg_rblwe_store #(.N(N)) u_store (
    .clk_i, .clear_i(clear), .wipe_addr_i(wipe_addr[IndexW:0]), .step_i(step_q), .restart_i(restart_q),
    .negate_i(command == pqg_pkg::CmdKeygen), .in_data_i(beat.data), .in_valid_i(beat_valid), .in_ready_o(beat_ready),
    .fetch_i(loads_b || loads_g || multiplies || copies), .out_data_o(operand), .out_last_o(operand_last),
    .out_valid_o(operand_valid), .out_ready_i(operand_ready)
  );

  assign operand_ready = loads_b ? b_ready : loads_g ? g_ready : multiplies ? d_ready : output_ready;

  // A wipe loads the multiplier with the zeros that the store then shows, between two clears.
  assign clear_multiplier = clear ? 32'(wipe_addr) inside {0, WipeCycles - 1} : step_q == pqg_rblwe_pkg::StIdle;

  always_ff @(posedge clk_i) begin
    wipe_b_q <= clear && wipe_addr[IndexW+:2] == 2'd0;
    wipe_g_q <= clear && wipe_addr[IndexW+:2] == 2'd1;
  end

  assign b_valid = wipe_b_q || (loads_b && operand_valid);
  assign g_valid = wipe_g_q || (loads_g && operand_valid);
  assign d_valid = multiplies && operand_valid;

  if (MASKED) begin : gen_masked
    logic [63:0] fresh;
    logic        scrubs, keeps_key, unused_fresh;

    assign scrubs       = step_q == pqg_rblwe_pkg::StScrub;
    assign keeps_key    = command == pqg_pkg::CmdDecrypt
                          || (scrubs && command == pqg_pkg::CmdLoadSk && seeded && !bad_length_q);
    assign unused_fresh = ^fresh[63:pqg_rblwe_pkg::Fresh];

    pqg_mask_source u_masks (
      .clk_i, .clear_i(clear), .start_i(seeds && start), .length_o(seed_length), .seed_beat_i(random_beat),
      .seed_valid_i(random_valid), .seed_ready_o(seed_ready), .finish_o(seeding_ends), .result_o(seeding_result),
      .seeded_o(seeded), .run_i(step_q != pqg_rblwe_pkg::StIdle), .fresh_o(fresh)
    );

    pqg_rblwe_masked_lamp #(.N(N), .LANES(LANES)) u_multiplier (
      .clk_i, .clear_i(clear_multiplier), .wipe_i(clear), .busy_o(multiplier_busy),
      .fresh_i(fresh[pqg_rblwe_pkg::Fresh-1:0]), .keeps_b_i(keeps_key), .drops_b_i(scrubs && !keeps_key),
      .decodes_i(step_q == pqg_rblwe_pkg::StSendMessage),
      .b_valid_i(b_valid), .b_ready_o(b_ready), .b_data_i(operand[7]),
      .g_valid_i(g_valid), .g_ready_o(g_ready), .g_data_i(operand),
      .d_valid_i(d_valid), .d_ready_o(d_ready), .d_data_i(operand),
      .w_valid_o(w_valid), .w_ready_i(output_ready), .w_data_o(w), .w_last_o(w_last)
    );
  end else begin : gen_plain
    assign {seed_length, seed_ready, seeding_ends} = '0;
    assign seeding_result = pqg_pkg::StatusDone;
    assign seeded         = 1'b1;

    pqg_lamp #(.N(N), .Q(256), .LANES(LANES)) u_multiplier (
      .clk_i, .clear_i(clear_multiplier), .busy_o(multiplier_busy),
      .b_valid_i(b_valid), .b_ready_o(b_ready), .b_data_i(operand[7]),
      .g_valid_i(g_valid), .g_ready_o(g_ready), .g_data_i(operand),
      .d_valid_i(d_valid), .d_ready_o(d_ready), .d_data_i(operand),
      .w_valid_o(w_valid), .w_ready_i(output_ready), .w_data_o(w), .w_last_o(w_last)
    );
  end

  pqg_rblwe_output u_output (
    .clk_i, .clear_i(clear), .in_data_i(copies ? operand : w), .in_secret_i(sends_secret),
    .in_valid_i(copies ? operand_valid : w_valid), .in_ready_o(output_ready), .out_data_o(word),
    .out_secret_o(word_secret), .out_valid_o(word_valid),
    .out_ready_i(word_secret ? secret_word_ready : public_word_ready)
  );

  // ---- The sequence

  logic step_ends, key_missing, reject_no_masks, reject_no_key, reject_length, unused_public, unused_secret;

  pqg_loaded_key u_key (
    .clk_i, .clear_i(clear), .start_i(start), .command_i(command), .finish_i(finish), .result_i(result),
    .has_public_o(unused_public), .has_secret_o(unused_secret), .missing_o(key_missing)
  );

  assign reject_no_masks = !seeded && !seeds && command != pqg_pkg::CmdLoadPk;
  assign reject_no_key   = start && key_missing;
  assign reject_length   = beat_valid && beat.bad;

  assign step_ends = (beat_valid && beat_ready && beat.last) || (w_valid && output_ready && w_last)
                     || (!multiplies && operand_valid && operand_ready && operand_last);
  assign finish    = reject_no_key || seeding_ends
                     || (step_q == pqg_rblwe_pkg::StFinish && !word_valid && !multiplier_busy);
  assign result    = seeds           ? seeding_result
                   : reject_no_masks ? pqg_pkg::StatusNoMasks
                   : reject_no_key   ? pqg_pkg::StatusNoKey
                   : bad_length_q    ? pqg_pkg::StatusBadLength : pqg_pkg::StatusDone;

  always_ff @(posedge clk_i) begin
    if (clear || finish || seeds) begin
      step_q       <= pqg_rblwe_pkg::StIdle;
      restart_q    <= 1'b0;
      bad_length_q <= 1'b0;
    end else begin
      restart_q <= start || reject_length || step_ends;
      if (start && reject_no_masks) begin
        step_q <= pqg_pkg::chooses_set(command) ? pqg_rblwe_pkg::StScrub : pqg_rblwe_pkg::StFinish;  // if it evicts
      end else if (start) begin
        step_q <= pqg_rblwe_pkg::first_step(command);
      end else if (reject_length) begin
        step_q       <= command == pqg_pkg::CmdDecrypt ? pqg_rblwe_pkg::StFinish : pqg_rblwe_pkg::StScrub;
        bad_length_q <= 1'b1;
      end else if (step_ends) begin
        step_q <= pqg_rblwe_pkg::next_step(command, step_q, MASKED);
      end
    end
  end
endmodule
