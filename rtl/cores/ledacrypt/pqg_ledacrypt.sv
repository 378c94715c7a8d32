// SPDX-License-Identifier: Apache-2.0
// LEDAkem and LEDApkc decoding behind the common interface. The scheme is broken: this is for research only.
//
// LOAD_SK takes the positions of H and then of Q, 32 bits each, in pqg_qdecoder's order.
// DECODE takes a ciphertext of either scheme, and tells them apart by length: one block is LEDAkem's, n0 blocks are
// LEDApkc's. It gives the packed error vector and DONE, or as many zeros and FAILED.
//
// Timing: DECODE takes the same time for every key and every ciphertext of one length, whether or not it fails.
// Stalls: pdi and sdo reach the decoder combinationally.
// Secrets: reset, zeroise and LOAD_SK wipe the decoder, and a failed LOAD_SK wipes it again.
module pqg_ledacrypt #(
  parameter int P          = 15013,
  parameter int LANES      = 64,
  parameter int ITERATIONS = pqg_ledacrypt_pkg::default_iterations(P)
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
  localparam int Blocks     = pqg_ledacrypt_pkg::blocks(P);
  localparam int BlockBeats = pqg_size_pkg::ceil_div(P, 64);
  localparam int BeatW      = $clog2(Blocks * BlockBeats);
  localparam int SpareW     = 64 * BlockBeats - P;
  localparam int WipeCycles = pqg_ledacrypt_pkg::wipe_cycles(P, LANES) + 3;

  // dv and m are both odd in every set, so a key fills whole beats.
  localparam pqg_pkg::length_t KeyLength  = pqg_pkg::length_of(4 * pqg_ledacrypt_pkg::key_positions(P));
  localparam pqg_pkg::length_t WordLength = pqg_pkg::length_of(8 * BlockBeats * Blocks);

  typedef enum logic [2:0] {StIdle, StLoadKey, StCheckKey, StDiscardKey, StDecode} state_e;

  state_e           state_q, state_d;
  pqg_pkg::cmd_e    command;
  pqg_pkg::status_e result;
  logic [$clog2(WipeCycles)-1:0] wipe_addr;
  logic             clear, start, finish, wipe, wipe_q, key_missing, bad_key_q, bad_length_q, upper_q;

  /* verilator lint_off UNUSEDSIGNAL */  // a key's beats need no byte count
  pqg_pkg::beat_t   ciphertext, key;
  /* verilator lint_on UNUSEDSIGNAL */
  logic             ciphertext_valid, ciphertext_ready, key_valid;
  logic [31:0]      position;
  logic             position_ready, position_taken, decoder_ready;

  logic [BeatW-1:0]  beat_q;
  logic [SpareW-1:0] spare_q;
  logic              decoding, one_block, beat_ready;
  logic [LANES-1:0]  word, error;
  logic              word_valid, word_ready, error_valid, error_ready, error_last, converged, weight_ok, failed;
  logic [63:0]       packed_error;
  logic              packed_valid, packed_ready;
  logic              unused_public, unused_secret;

  pqg_loaded_key u_key (
    .clk_i, .clear_i(clear), .start_i(start), .command_i(command), .finish_i(finish), .result_i(result),
    .has_public_o(unused_public), .has_secret_o(unused_secret), .missing_o(key_missing)
  );

  logic reject_no_key, reject_key_length, reject_position, reject_ciphertext_length, reject_residue, reject_weight;

  assign reject_no_key            = key_missing;
  assign reject_key_length        = key.bad;
  assign reject_position          = position >= 32'(P);
  assign reject_ciphertext_length = one_block ? !ciphertext.bytes[3] : ciphertext.bad;
  assign reject_residue           = !converged;
  assign reject_weight            = !weight_ok;

  assign failed         = reject_residue || reject_weight;
  assign decoding       = state_q == StDecode;
  assign position       = upper_q ? key.data[63:32] : key.data[31:0];
  assign decoder_ready  = position_ready && !wipe_q;
  assign position_taken = state_q == StLoadKey && key_valid && decoder_ready;

  always_comb begin
    state_d = state_q;
    finish  = 1'b0;
    wipe    = 1'b0;
    result  = pqg_pkg::StatusDone;
    unique case (state_q)
      StIdle: begin
        if (start && command == pqg_pkg::CmdLoadSk) begin
          state_d = StLoadKey;
          wipe    = 1'b1;  // the last syndrome would give the old key away
        end else if (start && reject_no_key) begin
          finish = 1'b1;
          result = pqg_pkg::StatusNoKey;
        end else if (start) begin
          state_d = StDecode;
        end
      end
      StLoadKey: if (position_taken && upper_q && (key.last || reject_key_length)) state_d = StCheckKey;
      StCheckKey: begin
        wipe   = bad_key_q || bad_length_q;
        finish = !wipe;
        if (wipe) state_d = StDiscardKey;
      end
      StDiscardKey: begin
        finish = decoder_ready;
        result = bad_length_q ? pqg_pkg::StatusBadLength : pqg_pkg::StatusBadKey;
      end
      StDecode: begin
        finish = bad_length_q || (error_valid && error_ready && error_last);
        if (bad_length_q) result = pqg_pkg::StatusBadLength;
        else if (failed) result = pqg_pkg::StatusFailed;
      end
      default: state_d = StIdle;
    endcase
    if (finish) state_d = StIdle;
  end

  always_ff @(posedge clk_i) begin
    // The decoder wipes itself once its clear_i falls, so it gets a pulse in each lap of the shell's wipe.
    wipe_q  <= (!rst_ni && !zeroize_i) || (clear ? wipe_addr == '0 : wipe);
    state_q <= clear ? StIdle : state_d;

    if (clear || state_q == StIdle) begin
      {bad_key_q, bad_length_q, upper_q} <= '0;
    end else if (position_taken) begin
      upper_q      <= !upper_q;
      bad_key_q    <= bad_key_q || reject_position;
      bad_length_q <= reject_key_length;
    end else if (decoding && ciphertext_valid && reject_ciphertext_length) begin
      bad_length_q <= 1'b1;
    end
  end

  // ---- LEDAkem folds the spare bits of the first beat into the lowest coefficients, which come in the last beat.

  assign one_block        = ciphertext.last && beat_q == BeatW'(BlockBeats - 1);
  assign ciphertext_ready = decoding && beat_ready && !reject_ciphertext_length;

  always_ff @(posedge clk_i) begin
    if (clear || !decoding) begin
      beat_q  <= '0;
      spare_q <= '0;
    end else if (ciphertext_valid && ciphertext_ready) begin
      beat_q <= beat_q + 1'b1;
      if (beat_q == '0) spare_q <= ciphertext.data[63-:SpareW];
    end
  end

  pqg_ledacrypt_gearbox #(.P(P), .IN(64), .OUT(LANES)) u_in (
    .clk_i, .clear_i(clear || !decoding),
    .in_valid_i(decoding && ciphertext_valid && !reject_ciphertext_length), .in_ready_o(beat_ready),
    .in_data_i(ciphertext.data ^ (one_block ? 64'(spare_q) : '0)),
    .out_valid_o(word_valid), .out_ready_i(word_ready), .out_data_o(word)
  );

  /* verilator lint_off PINCONNECTEMPTY */
  pqg_qdecoder #(.P(P), .LANES(LANES), .ITERATIONS(ITERATIONS)) u_decoder (
    .clk_i, .clear_i(wipe_q), .cancel_i(bad_length_q), .phase_o(),
    .key_valid_i(position_taken), .key_ready_o(position_ready), .key_position_i(position[$clog2(P)-1:0]),
    .word_valid_i(word_valid), .word_ready_o(word_ready), .word_data_i(word), .word_last_i(one_block),
    .error_valid_o(error_valid), .error_ready_i(error_ready), .error_data_o(error), .error_last_o(error_last),
    .error_converged_o(converged), .error_weight_ok_o(weight_ok)
  );

  pqg_ledacrypt_gearbox #(.P(P), .IN(LANES), .OUT(64)) u_out (
    .clk_i, .clear_i(clear), .in_valid_i(error_valid), .in_ready_o(error_ready), .in_data_i(error),
    .out_valid_o(packed_valid), .out_ready_i(packed_ready), .out_data_o(packed_error)
  );

  pqg_shell #(
    .OFFERS(pqg_pkg::offer(pqg_pkg::CmdLoadSk, .sdi(1))
            | pqg_pkg::offer(pqg_pkg::CmdDecode, .pdi(1))),
    .LONGEST(8 * BlockBeats * Blocks), .WIPE_CYCLES(WipeCycles)
  ) u_shell (
    .*,
    .clear_o(clear), .wipe_addr_o(wipe_addr), .start_o(start), .command_o(command), .finish_i(finish), .result_i(result),
    .public_length_i(WordLength), .public_o(ciphertext),
    .public_valid_o(ciphertext_valid), .public_ready_i(ciphertext_ready),
    .secret_length_i(KeyLength), .secret_o(key), .secret_valid_o(key_valid),
    .secret_ready_i(state_q == StLoadKey && decoder_ready && upper_q),
    .ask_i(1'b0), .ask_length_i('0), .random_o(), .random_valid_o(), .random_ready_i(1'b0),
    .public_out_length_i('0), .public_out_i('0), .public_out_valid_i(1'b0), .public_out_ready_o(),
    .secret_out_length_i(WordLength), .secret_out_i(failed ? '0 : packed_error),
    .secret_out_valid_i(packed_valid), .secret_out_ready_o(packed_ready)
  );
  /* verilator lint_on PINCONNECTEMPTY */
endmodule
