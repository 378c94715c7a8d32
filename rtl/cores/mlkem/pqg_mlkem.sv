// SPDX-License-Identifier: Apache-2.0
// ML-KEM (FIPS 203) behind the common interface: KEYGEN, LOAD_PK, LOAD_SK, LOAD_SEED, ENCAPS and DECAPS.
// It holds a public key and a secret key side by side. This module keeps track of them, and runs pqg_mlkem_engine.
// Timing: depends on the public seed of the matrix, and on nothing else but stalls.
// Stalls: KEYGEN sends on pdo and sdo at the same time, so both must be read as they come.
// Secrets: when a status is offered, the loaded secret key is the only one left. A change of set wipes everything,
//          and so does a failure of KEYGEN, LOAD_SK or LOAD_SEED.
module pqg_mlkem #(
  parameter int K        = 3,     // 2, 3 or 4, for ML-KEM-512, -768 or -1024
  parameter int LANES    = 8,     // butterflies: 2, 4 or 8
  parameter bit USE_DSP  = 1'b1,
  parameter bit ALL_SETS = 1'b0,  // a command may choose another K
  parameter int SLICES   = 64     // of Keccak's lanes, in a cycle: 8, 16 or 64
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
  if (K < 2 || K > 4 || (LANES != 2 && LANES != 4 && LANES != 8)) begin : gen_bad_parameters
    $error("pqg_mlkem: K must be 2, 3 or 4, and LANES 2, 4 or 8");
  end

  localparam int MaxRank    = ALL_SETS ? 4 : K;
  localparam int StoreWords = pqg_mlkem_pkg::store_words(3'(MaxRank));
  localparam int WipeCycles = StoreWords + 2;
  localparam int WipeW      = pqg_mlkem_pkg::WipeW;

  localparam pqg_pkg::length_t Secret  = pqg_pkg::length_of(8 * pqg_mlkem_pkg::SlotWords);      // m, or a shared one
  localparam pqg_pkg::length_t KeySeed = pqg_pkg::length_of(8 * 2 * pqg_mlkem_pkg::SlotWords);  // d and z

  // ENCAPS and DECAPS fail only while their input arrives, when no RAM but the sponge's has a new secret yet.
  localparam int AbandonCycles = 16;  // of clear_i, which wipe any form of pqg_xof

  typedef enum logic [1:0] {StIdle, StEvict, StRun, StAbandon} state_e;

  state_e                        state_q, state_d;
  pqg_pkg::cmd_e                 chosen, command;
  pqg_mlkem_pkg::mode_t          mode_d, mode_q;
  pqg_mlkem_pkg::rank_t          rank_q, rank, wanted_rank;
  pqg_pkg::beat_t                public_beat, secret_beat, random_beat;
  pqg_pkg::length_t              public_key, secret_key, ciphertext;
  pqg_pkg::status_e              failure_q;
  pqg_mlkem_pkg::word_t          public_word, secret_word;
  logic [$clog2(WipeCycles)-1:0] shell_address;
  logic [WipeW-1:0]              address_q;
  logic clear, start, finish, halted_q, wiping_q, has_public, has_secret, key_missing, changes_set, evicts;
  logic public_offered, secret_offered, random_offered, input_ready, done, bad_key, wiped_q, begins, ends, fails, rests;
  logic public_valid, public_ready, secret_valid, secret_ready, reject_length, reject_no_key, unused_outputs;

  assign command     = pqg_pkg::without_set(chosen);
  assign rank        = ALL_SETS ? rank_q : 3'(K);
  assign wanted_rank = pqg_pkg::set_of(chosen) == '0 ? 3'(K) : pqg_pkg::set_of(chosen) + 3'd1;
  assign changes_set = ALL_SETS && pqg_pkg::chooses_set(command) && wanted_rank != rank_q;
  assign evicts      = changes_set && has_secret;
  assign mode_d      = pqg_mlkem_pkg::mode_of(command);

  always_comb begin
    {public_key, secret_key, ciphertext} = '0;
    for (int k = 2; k <= 4; k++) begin
      if (rank == 3'(k)) begin
        public_key = pqg_pkg::length_of(8 * pqg_mlkem_pkg::public_key_words(3'(k)));
        secret_key = pqg_pkg::length_of(8 * pqg_mlkem_pkg::secret_key_words(3'(k)));
        ciphertext = pqg_pkg::length_of(8 * pqg_mlkem_pkg::ciphertext_words(3'(k)));
      end
    end
  end

  assign reject_no_key = key_missing;
  assign reject_length = (public_offered && public_beat.bad) || (secret_offered && secret_beat.bad)
                         || (random_offered && random_beat.bad);

  // A wrong length outranks a bad key, which is why that is only looked at in the end.
  assign fails  = failure_q != pqg_pkg::StatusDone;
  assign ends   = fails || (done && !bad_key);
  assign begins = state_q == StIdle ? start && !evicts : state_q == StEvict && wiped_q;
  assign rests  = clear || fails || !(state_q == StRun || begins);

  assign unused_outputs = ^{public_beat.bytes, public_beat.last, secret_beat.bytes, secret_beat.last,
                            random_beat.bytes, random_beat.last, has_public};

  always_comb begin
    state_d = state_q;
    finish  = 1'b0;
    unique case (state_q)
      StIdle:  if (start) state_d = evicts ? StEvict : StRun;
      StEvict: if (wiped_q) state_d = StRun;
      StRun: begin
        if (ends) begin
          state_d = fails ? StAbandon : StIdle;
          finish  = !fails;
        end
      end
      StAbandon: begin
        if (wiped_q) state_d = StIdle;
        finish = wiped_q;
      end
    endcase
    if (clear) state_d = StIdle;
  end

  always_ff @(posedge clk_i) begin
    state_q  <= state_d;
    mode_q   <= mode_d;
    halted_q <= state_d != StRun;
    wiping_q <= clear || state_d == StEvict || (state_d == StAbandon && (mode_q.load_sk || mode_q.expands));
    wiped_q  <= state_q inside {StEvict, StAbandon}
                && address_q == (wiping_q ? WipeW'(StoreWords - 2) : WipeW'(AbandonCycles - 2));

    // A wipe begins one address before the first, while the registers that feed the RAMs are being cleared.
    if (clear ? shell_address == '0 : state_q == StIdle || (state_q == StRun && ends)) address_q <= '1;
    else address_q <= address_q + 1'b1;

    if (clear || finish) failure_q <= pqg_pkg::StatusDone;
    else if (start && reject_no_key) failure_q <= pqg_pkg::StatusNoKey;
    else if (state_q == StRun && !fails && reject_length) failure_q <= pqg_pkg::StatusBadLength;
    else if (state_q == StRun && !fails && done && bad_key) failure_q <= pqg_pkg::StatusBadKey;

    if (clear) rank_q <= 3'(K);
    else if (start && changes_set) rank_q <= wanted_rank;
  end

  pqg_loaded_key #(.HOLDS_BOTH(1'b1)) u_loaded (
    .clk_i, .clear_i(wiping_q || (start && changes_set)), .start_i(start), .command_i(chosen), .finish_i(finish),
    .result_i(failure_q), .has_public_o(has_public), .has_secret_o(has_secret), .missing_o(key_missing)
  );

  // Only one input stream is open at a time, and the shell shows zeros on the others.
  pqg_mlkem_engine #(.MAX_RANK(MaxRank), .LANES(LANES), .SLICES(SLICES), .USE_DSP(USE_DSP)) u_engine (
    .clk_i, .coming_clear_i(rests), .clear_i(halted_q), .wipe_i({wiping_q, address_q}),
    .coming_mode_i(mode_d), .mode_i(mode_q), .rank_i(rank), .done_o(done), .bad_key_o(bad_key),
    .input_i(public_beat.data | secret_beat.data | random_beat.data),
    .input_valid_i(public_offered || secret_offered || random_offered), .input_ready_o(input_ready),
    .public_o(public_word), .public_valid_o(public_valid), .public_ready_i(public_ready),
    .secret_o(secret_word), .secret_valid_o(secret_valid), .secret_ready_i(secret_ready)
  );

  pqg_shell #(
    .COMMANDS(pqg_mlkem_pkg::Commands),
    .SETS(ALL_SETS ? 3 : 0), .LONGEST(8 * pqg_mlkem_pkg::secret_key_words(3'(MaxRank))), .WIPE_CYCLES(WipeCycles)
  ) u_shell (
    .clear_o(clear), .wipe_addr_o(shell_address), .start_o(start), .command_o(chosen), .finish_i(finish),
    .result_i(failure_q),
    .public_length_i(mode_q.decaps ? ciphertext : public_key), .public_o(public_beat), .public_valid_o(public_offered),
    .public_ready_i(input_ready),
    .secret_length_i(mode_q.load_sk ? secret_key : KeySeed), .secret_o(secret_beat),
    .secret_valid_o(secret_offered), .secret_ready_i(input_ready),
    .ask_i(start && (mode_d.exports || mode_d.encaps) && !reject_no_key),
    .ask_length_i(mode_d.exports ? KeySeed : Secret), .random_o(random_beat),
    .random_valid_o(random_offered), .random_ready_i(input_ready),
    .public_out_length_i(mode_q.encaps ? ciphertext : public_key), .public_out_i(public_word),
    .public_out_valid_i(public_valid), .public_out_ready_o(public_ready),
    .secret_out_length_i(mode_q.exports ? secret_key : Secret), .secret_out_i(secret_word),
    .secret_out_valid_i(secret_valid), .secret_out_ready_o(secret_ready),
    .*
  );
endmodule
