// SPDX-License-Identifier: Apache-2.0
// ML-KEM (FIPS 203) with every secret in two shares: the commands of pqg_mlkem, their twins in shares, and SEED_MASKS.
// This module keeps track of the keys and the masks, and runs pqg_mlkem_masked_engine.
// Faults: when the two copies of the control differ, or the state is none of the four, it zeroises itself, and the
//         command ends in FAULT. The second copy of the command is taken from the pins.
// Timing: depends on the public seed of the matrix, and on nothing else but stalls.
// Stalls: KEYGEN sends on pdo and sdo at the same time, so both must be read as they come.
// Secrets: each command ends with a scrub, which leaves only the loaded keys. KEYGEN wipes those too, and so does a
//          failure of LOAD_SK or LOAD_SEED.
module pqg_mlkem_masked #(
  parameter int K       = 3,    // 2, 3 or 4, for ML-KEM-512, -768 or -1024
  parameter int LANES   = 8,    // butterflies for each share: 4 or 8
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
  if (K < 2 || K > 4 || (LANES != 4 && LANES != 8)) begin : gen_bad_parameters
    $error("pqg_mlkem_masked: K must be 2, 3 or 4, and LANES 4 or 8");
  end

  typedef pqg_mlkem_masked_pkg::mode_t mode_t;

  // A wipe lasts as long as the store is deep. A scrub covers the lanes' banks and the sponge's output.
  localparam int WipeW      = pqg_mlkem_pkg::WipeW;
  localparam int WipeWords  = pqg_mlkem_pkg::store_words(3'(K), 1'b0);
  localparam int ScrubWords = pqg_size_pkg::max((K + 1) * 128 / LANES, 128);
  localparam int WipeCycles = WipeWords + 2;
  localparam int FreshW     = $bits(pqg_mlkem_masked_pkg::fresh_t);

  localparam int SecretBytes = 8 * pqg_mlkem_pkg::SlotWords;  // of m, d, z or a shared secret

  localparam pqg_pkg::length_t PublicKey  = pqg_pkg::length_of(8 * pqg_mlkem_pkg::public_key_words(3'(K)));
  localparam pqg_pkg::length_t SecretKey  = pqg_pkg::length_of(8 * pqg_mlkem_pkg::secret_key_words(3'(K)));
  localparam pqg_pkg::length_t Ciphertext = pqg_pkg::length_of(8 * pqg_mlkem_pkg::ciphertext_words(3'(K)));

  // Any two are at least three bit flips apart.
  typedef enum logic [4:0] {StIdle = 5'b00000, StSeed = 5'b01011, StRun = 5'b10101, StScrub = 5'b11110} state_e;

  function automatic mode_t mode_of(pqg_pkg::cmd_e command);
    return '{plain: pqg_mlkem_pkg::mode_of(pqg_pkg::plain_twin(command)), in_shares: pqg_pkg::in_shares(command)};
  endfunction

  // The short packet of a command: a key's seed, m or the shared secret.
  function automatic pqg_pkg::length_t short_length(logic expands, logic in_shares);
    return expands && in_shares ? pqg_pkg::length_of(4 * SecretBytes)
         : expands || in_shares ? pqg_pkg::length_of(2 * SecretBytes) : pqg_pkg::length_of(SecretBytes);
  endfunction

  (* fsm_encoding = "none" *) logic [$bits(state_e)-1:0] state_q;

  state_e                        state_d;
  pqg_pkg::cmd_e                 command;
  mode_t                         coming;
  mode_t [1:0]                   mode_q;
  pqg_mlkem_pkg::mode_t          mode;
  pqg_pkg::beat_t                public_beat, secret_beat, random_beat;
  pqg_pkg::length_t              seed_length, short_packet;
  pqg_pkg::status_e              failure_q, seeding_result;
  logic [63:0]                   public_word, secret_word;
  logic [FreshW-1:0]             fresh;
  logic [7:0]                    inverse_command_q, shell_status;
  logic [$clog2(WipeCycles)-1:0] shell_address;
  logic [WipeW-1:0]              address_q;
  logic clear, cleared_q, start, finish, halted_q, wiping_q, has_public, has_secret, key_missing, seeds, seeded;
  logic seeding_ends, seed_ready, public_offered, secret_offered, random_offered, input_ready, done, bad_key;
  logic public_valid, public_ready, secret_valid, secret_ready, fails, ends, scrubbed, drops_keys, unused_outputs;
  logic reject_length, reject_no_key, reject_no_masks, mismatch, defence_mismatch, defence_state, fault_q, faulted_q;

  assign coming       = mode_of(command);
  assign mode         = mode_q[0].plain;
  assign seeds        = command == pqg_pkg::CmdSeedMasks;
  assign short_packet = short_length(coming.plain.expands, coming.in_shares);

  assign reject_no_masks = !seeded && !seeds && !coming.plain.load_pk;
  assign reject_no_key = key_missing;
  assign reject_length = (public_offered && public_beat.bad) || (secret_offered && secret_beat.bad)
                         || (random_offered && random_beat.bad);

  // A wrong length outranks a bad key, which is why that is only looked at in the end.
  assign fails      = failure_q != pqg_pkg::StatusDone;
  assign ends       = fails || (done && !bad_key);
  assign drops_keys = mode.exports || (fails && (mode.load_sk || mode.expands));
  assign scrubbed   = address_q == (wiping_q ? WipeW'(WipeWords - 1) : WipeW'(ScrubWords - 1));

  assign defence_mismatch = mismatch || (state_q == StRun && mode_q[0] != mode_q[1]);
  assign defence_state = !(state_q inside {StIdle, StSeed, StRun, StScrub}) || halted_q == (state_q == StRun);
  assign status_data_o = faulted_q && shell_status == pqg_pkg::StatusAborted ? pqg_pkg::StatusFault : shell_status;

  assign unused_outputs = ^{public_beat.bytes, public_beat.last, secret_beat.bytes, secret_beat.last, has_public,
                            has_secret, mode};

  always_comb begin
    state_d = state_e'(state_q);
    finish  = 1'b0;
    case (state_q)
      StIdle: if (start) state_d = seeds ? StSeed : StRun;
      StRun:  if (ends) state_d = StScrub;
      StSeed, StScrub: begin
        finish = state_q == StSeed ? seeding_ends : scrubbed;
        if (finish) state_d = StIdle;
      end
      default: ;
    endcase
    if (clear) state_d = StIdle;
  end

  always_ff @(posedge clk_i) begin
    state_q   <= state_d;
    mode_q    <= {mode_of(pqg_pkg::cmd_e'(~inverse_command_q)), coming};
    halted_q  <= state_d != StRun;
    cleared_q <= clear;
    wiping_q  <= clear || (state_d == StScrub && drops_keys);
    fault_q   <= rst_ni && !clear && (defence_mismatch || defence_state);
    faulted_q <= rst_ni && !idle_o && (faulted_q || fault_q);

    if (clear) inverse_command_q <= '0;
    else if (cmd_valid_i && cmd_ready_o) inverse_command_q <= ~cmd_data_i;

    // A wipe begins one address before the first, while the registers that feed the RAMs are being cleared.
    if (clear ? shell_address == '0 : state_q != StScrub) address_q <= '1;
    else address_q <= address_q + 1'b1;

    if (clear || finish) failure_q <= pqg_pkg::StatusDone;
    else if (start && reject_no_masks) failure_q <= pqg_pkg::StatusNoMasks;
    else if (start && reject_no_key) failure_q <= pqg_pkg::StatusNoKey;
    else if (state_q == StRun && !fails && reject_length) failure_q <= pqg_pkg::StatusBadLength;
    else if (state_q == StRun && !fails && done && bad_key) failure_q <= pqg_pkg::StatusBadKey;
  end

  pqg_loaded_key #(.HOLDS_BOTH(1'b1)) u_loaded (
    .clk_i, .clear_i(wiping_q), .start_i(start), .command_i(command), .finish_i(finish), .result_i(failure_q),
    .has_public_o(has_public), .has_secret_o(has_secret), .missing_o(key_missing)
  );

  // It stops no sooner than the engine, so no gadget is ever without its fresh bits.
  pqg_mask_source #(.GENERATORS(FreshW / 64)) u_masks (
    .clk_i, .clear_i(cleared_q), .start_i(start && seeds), .length_o(seed_length), .seed_beat_i(random_beat),
    .seed_valid_i(random_offered), .seed_ready_o(seed_ready), .finish_o(seeding_ends), .result_o(seeding_result),
    .seeded_o(seeded), .run_i(!halted_q), .fresh_o(fresh)
  );

  // Only one input stream is open at a time, and the shell shows zeros on the others.
  pqg_mlkem_masked_engine #(.K(K), .LANES(LANES), .USE_DSP(USE_DSP)) u_engine (
    .clk_i, .clear_i(halted_q), .wipe_i(wiping_q), .address_i(address_q), .mode_i(mode_q), .fresh_i(fresh),
    .done_o(done), .bad_key_o(bad_key), .mismatch_o(mismatch),
    .input_i(public_beat.data | secret_beat.data | random_beat.data),
    .input_valid_i(public_offered || secret_offered || random_offered), .input_ready_o(input_ready),
    .public_o(public_word), .public_valid_o(public_valid), .public_ready_i(public_ready),
    .secret_o(secret_word), .secret_valid_o(secret_valid), .secret_ready_i(secret_ready)
  );

  pqg_shell #(
    .COMMANDS(pqg_mlkem_pkg::Commands | pqg_pkg::supports(pqg_pkg::CmdSeedMasks)
              | pqg_pkg::supports(pqg_pkg::CmdKeygenShared) | pqg_pkg::supports(pqg_pkg::CmdLoadSeedShared)
              | pqg_pkg::supports(pqg_pkg::CmdEncapsShared) | pqg_pkg::supports(pqg_pkg::CmdDecapsShared)),
    .LONGEST(8 * pqg_mlkem_pkg::secret_key_words(3'(K))), .WIPE_CYCLES(WipeCycles)
  ) u_shell (
    .zeroize_i(zeroize_i || (fault_q && rst_ni)), .status_data_o(shell_status),
    .clear_o(clear), .wipe_addr_o(shell_address), .start_o(start), .command_o(command), .finish_i(finish),
    .result_i(state_q == StSeed ? seeding_result : failure_q),
    .public_length_i(mode.decaps ? Ciphertext : PublicKey), .public_o(public_beat), .public_valid_o(public_offered),
    .public_ready_i(input_ready),
    .secret_length_i(mode.load_sk ? SecretKey : short_length(1'b1, mode_q[0].in_shares)), .secret_o(secret_beat),
    .secret_valid_o(secret_offered), .secret_ready_i(input_ready),
    .ask_i(start && (seeds || coming.plain.exports || coming.plain.encaps) && !reject_no_key && !reject_no_masks),
    .ask_length_i(seeds ? seed_length : short_packet), .random_o(random_beat), .random_valid_o(random_offered),
    .random_ready_i(input_ready || seed_ready),
    .public_out_length_i(mode.encaps ? Ciphertext : PublicKey), .public_out_i(public_word),
    .public_out_valid_i(public_valid), .public_out_ready_o(public_ready),
    .secret_out_length_i(mode.exports && !mode_q[0].in_shares ? SecretKey
                                                              : short_length(mode.exports, mode_q[0].in_shares)),
    .secret_out_i(secret_word), .secret_out_valid_i(secret_valid), .secret_out_ready_o(secret_ready),
    .*
  );
endmodule
