// SPDX-License-Identifier: Apache-2.0
// HQC, version 5.1: key generation, encapsulation and decapsulation behind the common interface.
// The units hang on one 64-bit bus, over which pqg_hqc_program moves words. This module is the shell
// and the rules that refuse or reject; pqg_hqc_datapath is the rest.
// A command with a packet of the wrong length runs to its end on whatever it has, and sends nothing.
// Timing: only KEYGEN and LOAD_SK vary, by the draws that the key's sampler drops.
// Secrets: when a status is offered, a loaded secret key is the only one left. The next KEYGEN or load erases that.
module pqg_hqc #(
  parameter int LEVEL = 1,   // 1, 3 or 5
  parameter int LANES = 512  // bit additions a cycle: a power of two from 64 to 1024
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
  if (LEVEL != 1 && LEVEL != 3 && LEVEL != 5) begin : gen_bad_level
    $error("pqg_hqc: LEVEL must be 1, 3 or 5");
  end
  if (LANES < 64 || LANES > 1024 || LANES != 1 << $clog2(LANES)) begin : gen_bad_lanes
    $error("pqg_hqc: LANES must be 64, 128, 256, 512 or 1024");
  end

  localparam int VectorBytes     = pqg_hqc_pkg::vector_bytes(LEVEL);
  localparam int KeyBytes        = pqg_hqc_pkg::SeedBytes + VectorBytes;
  localparam int CiphertextBytes = VectorBytes + 8 * pqg_hqc_pkg::code_words(LEVEL) + pqg_hqc_pkg::SaltBytes;
  localparam int WipeW           = 14;  // a block RAM of single bits, in the sampler, is the deepest

  localparam pqg_pkg::offers_t Offers = pqg_pkg::offer(pqg_pkg::CmdLoadPk, .pdi(1))
      | pqg_pkg::offer(pqg_pkg::CmdLoadSk, .sdi(1)) | pqg_pkg::offer(pqg_pkg::CmdKeygen)
      | pqg_pkg::offer(pqg_pkg::CmdEncaps) | pqg_pkg::offer(pqg_pkg::CmdDecaps, .pdi(1));

  logic                        clear, start, start_q, kem_q, ask, ends, finish, bad_length_q;
  logic [WipeW-1:0]            wipe_addr;
  logic                        unused_last_wipe_cycle;
  pqg_pkg::cmd_e               code;
  pqg_hqc_plan_pkg::commands_t command_q;
  pqg_pkg::length_t            public_length;
  pqg_pkg::status_e            result;
  logic [1:0]                  ask_final_word;

  assign public_length = kem_q ? pqg_pkg::length_of(CiphertextBytes) : pqg_pkg::length_of(KeyBytes);

  always_ff @(posedge clk_i) begin
    start_q   <= start && !clear;
    kem_q     <= code == pqg_pkg::CmdEncaps || code == pqg_pkg::CmdDecaps;
    command_q <= '{
      load_pk: code == pqg_pkg::CmdLoadPk,
      load_sk: code == pqg_pkg::CmdLoadSk,
      keygen: code == pqg_pkg::CmdKeygen,
      encaps: code == pqg_pkg::CmdEncaps,
      decaps: code == pqg_pkg::CmdDecaps,
      drops_key: code == pqg_pkg::CmdKeygen || (code == pqg_pkg::CmdLoadSk && bad_length_q)
    };
  end

  // ---- The rules

  pqg_pkg::beat_t public_beat, secret_beat, random_beat;
  logic           public_valid, secret_valid, random_valid, in_ready;
  logic           has_public, has_secret, unused_missing, no_key_q, bad_key_q, rejected_q, padded, differs;
  logic           reject_no_public_key, reject_no_secret_key;
  logic           reject_public_length, reject_secret_length, reject_random_length;
  logic           reject_key_padding, reject_ciphertext_padding, reject_other_ciphertext;
  logic           unused_beat_fields;

  assign unused_beat_fields = ^{public_beat.bytes, public_beat.last, secret_beat.bytes, secret_beat.last,
                                random_beat.bytes, random_beat.last};

  assign reject_no_public_key = command_q.encaps && !has_public;
  assign reject_no_secret_key = command_q.decaps && !has_secret;
  assign reject_public_length = public_valid && public_beat.bad;
  assign reject_secret_length = secret_valid && secret_beat.bad;
  assign reject_random_length = random_valid && random_beat.bad;
  assign reject_key_padding = command_q.load_pk && padded;
  // These two reject implicitly: the status is DONE, and the secret is the rejection secret.
  assign reject_ciphertext_padding = command_q.decaps && padded;
  assign reject_other_ciphertext = differs;

  assign finish = ends || no_key_q;
  assign result = no_key_q ? pqg_pkg::StatusNoKey : bad_length_q ? pqg_pkg::StatusBadLength
                  : bad_key_q ? pqg_pkg::StatusBadKey : pqg_pkg::StatusDone;

  always_ff @(posedge clk_i) begin
    no_key_q <= !clear && start_q && (reject_no_public_key || reject_no_secret_key);

    if (clear || finish) begin
      bad_length_q <= 1'b0;
      bad_key_q    <= 1'b0;
      rejected_q   <= 1'b0;
    end else begin
      if (reject_public_length || reject_secret_length || reject_random_length) bad_length_q <= 1'b1;
      if (reject_key_padding) bad_key_q <= 1'b1;
      if (reject_ciphertext_padding || reject_other_ciphertext) rejected_q <= 1'b1;
    end
  end

  pqg_loaded_key u_loaded_key (
    .clk_i, .clear_i(clear), .start_i(start), .command_i(code), .finish_i(finish), .result_i(result),
    .has_public_o(has_public), .has_secret_o(has_secret), .missing_o(unused_missing)
  );

  // ---- The work

  logic [63:0] public_word, secret_word;
  logic        public_out_valid, public_out_ready, secret_out_valid, secret_out_ready;

  // A command has one input stream, and the shell shows zeros on the others.
  pqg_hqc_datapath #(.LEVEL(LEVEL), .LANES(LANES), .WIPE_W(WipeW)) u_datapath (
    .clk_i, .clear_i(clear), .wipe_addr_i(wipe_addr),
    .start_i(start_q && !reject_no_public_key && !reject_no_secret_key), .command_i(command_q),
    .ends_o(ends), .ask_o(ask), .ask_final_word_o(ask_final_word),
    .padded_o(padded), .differs_o(differs), .rejected_i(rejected_q),
    .in_data_i(public_beat.data | secret_beat.data | random_beat.data),
    .in_valid_i(public_valid || secret_valid || random_valid || bad_length_q), .in_ready_o(in_ready),
    .public_data_o(public_word), .public_valid_o(public_out_valid), .public_ready_i(public_out_ready || bad_length_q),
    .secret_data_o(secret_word), .secret_valid_o(secret_out_valid), .secret_ready_i(secret_out_ready || bad_length_q)
  );

  pqg_shell #(.OFFERS(Offers), .LONGEST(CiphertextBytes), .WIPE_CYCLES((1 << WipeW) + 1)) u_shell (
    .clear_o(clear), .wipe_addr_o({unused_last_wipe_cycle, wipe_addr}), .start_o(start), .command_o(code),
    .finish_i(finish), .result_i(result),
    .public_length_i(public_length), .public_o(public_beat), .public_valid_o(public_valid), .public_ready_i(in_ready),
    .secret_length_i(pqg_pkg::length_of(pqg_hqc_pkg::SeedBytes)), .secret_o(secret_beat), .secret_valid_o(secret_valid),
    .secret_ready_i(in_ready),
    .ask_i(ask && !bad_length_q), .ask_length_i('{final_beat: 24'(ask_final_word), final_keep: 8'hFF}),
    .random_o(random_beat), .random_valid_o(random_valid), .random_ready_i(in_ready),
    .public_out_length_i(public_length), .public_out_i(public_word),
    .public_out_valid_i(public_out_valid && !bad_length_q), .public_out_ready_o(public_out_ready),
    .secret_out_length_i(pqg_pkg::length_of(pqg_hqc_pkg::SeedBytes)), .secret_out_i(secret_word),
    .secret_out_valid_i(secret_out_valid && !bad_length_q), .secret_out_ready_o(secret_out_ready),
    .*
  );
endmodule
