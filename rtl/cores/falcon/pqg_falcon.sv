// SPDX-License-Identifier: Apache-2.0
// Falcon signature verification (NIST round 3), for unpadded, padded and CT signatures. Commands: LOAD_PK, VERIFY.
//
// LOAD_PK decodes h into the multiplier, which keeps it. VERIFY decodes s2 into the multiplier and starts
// s2 * h, hashes the nonce and the message meanwhile, and streams c - s2 * h into the norm.
// Timing: it depends on the signature's length, the message and the hash, all of which are public. A malformed
//         signature ends the command early. A command that follows LOAD_PK closely may wait for the key's transform.
// Secrets: there are none. Reset and zeroize_i drop the key, and leave public data in the RAMs.
module pqg_falcon #(
  parameter int N       = 512,   // 512 or 1024
  parameter bit USE_NTT = 1'b1,  // 0 multiplies with pqg_lamp
  parameter int LANES   = 8,     // multipliers: a power of two, up to 16 with USE_NTT and up to 64 without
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
  if (N != 512 && N != 1024) begin : gen_bad_n
    $error("pqg_falcon: N must be 512 or 1024");
  end

  localparam int KeyBytes    = 1 + 14 * N / 8;
  localparam int PaddedBytes = N == 512 ? 666 : 1280;
  localparam int Beat        = USE_NTT ? pqg_ntt_pkg::beat_length(LANES) : 1;  // coefficients a cycle
  localparam int BodyBytes   = Beat > 1 ? 2 : 1;                                // signature bytes a cycle

  typedef logic [Beat-1:0][13:0] coefficients_t;
  typedef enum logic [1:0] {StRest = 2'b00, StLoadKey = 2'b01, StVerify = 2'b10} state_e;

  // ---- Commands

  state_e           state_q, state_d;
  pqg_pkg::cmd_e    command;
  pqg_pkg::status_e result;
  pqg_pkg::beat_t   beat;
  logic             clear, start, finish, beat_valid, beat_ready, loading, verifying, missing_key;
  logic             resting_q;  // holds every unit in its initial state between commands
  logic             key_ready, key_ended, key_malformed, key_wrong_length, key_stored;
  logic             signature_ready, frame_rejected, body_done, body_rejected, norm_ended, norm_rejected;
  logic             hash_ready, no_key_q;

  /* verilator lint_off PINCONNECTEMPTY */  // a verifier has no secrets, randomness or output packets
  pqg_shell #(
    .OFFERS(pqg_pkg::offer(pqg_pkg::CmdLoadPk, .pdi(1))
            | pqg_pkg::offer(pqg_pkg::CmdVerify, .pdi(2), .verdict(1))),
    .LONGEST(KeyBytes)
  ) u_shell (
    .*, .clear_o(clear), .wipe_addr_o(), .start_o(start), .command_o(command), .finish_i(finish), .result_i(result),
    .public_length_i(loading ? pqg_pkg::length_of(KeyBytes) : pqg_pkg::length_of(PaddedBytes)),
    .public_o(beat), .public_valid_o(beat_valid), .public_ready_i(beat_ready),
    .secret_length_i('0), .secret_o(), .secret_valid_o(), .secret_ready_i(1'b0),
    .ask_i(1'b0), .ask_length_i('0), .random_o(), .random_valid_o(), .random_ready_i(1'b0),
    .public_out_length_i('0), .public_out_i('0), .public_out_valid_i(1'b0), .public_out_ready_o(),
    .secret_out_length_i('0), .secret_out_i('0), .secret_out_valid_i(1'b0), .secret_out_ready_o()
  );
  pqg_loaded_key u_loaded_key (
    .clk_i, .clear_i(clear), .start_i(start), .command_i(command), .finish_i(finish), .result_i(result),
    .has_public_o(), .has_secret_o(), .missing_o(missing_key)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  assign loading   = state_q == StLoadKey;
  assign verifying = state_q == StVerify;

  // The message is let in only after a whole signature, so no norm can end without one.
  assign beat_ready = loading ? key_ready : verifying && (body_done ? hash_ready : signature_ready);

  always_comb begin
    state_d = state_q;
    finish  = 1'b0;
    result  = pqg_pkg::StatusRejected;
    case (state_q)
      StLoadKey: begin
        finish = key_wrong_length || (key_ended && key_stored);
        if (key_wrong_length) result = pqg_pkg::StatusBadLength;
        else result = key_malformed ? pqg_pkg::StatusBadKey : pqg_pkg::StatusDone;
      end
      StVerify: begin
        finish = no_key_q || frame_rejected || body_rejected || norm_ended;
        if (no_key_q) result = pqg_pkg::StatusNoKey;
        else if (!(frame_rejected || body_rejected || norm_rejected) && norm_ended) result = pqg_pkg::StatusAccepted;
      end
      default: if (start) state_d = command == pqg_pkg::CmdLoadPk ? StLoadKey : StVerify;
    endcase
    if (finish) state_d = StRest;
  end

  always_ff @(posedge clk_i) begin
    state_q   <= clear ? StRest : state_d;
    resting_q <= clear || state_d == StRest;
    no_key_q  <= missing_key;
  end

  // ---- Decoding. Only one of the two decoders sees a body, and the other's outputs stay zero.

  typedef struct packed {
    logic [BodyBytes-1:0]       negative, valid;
    logic [BodyBytes-1:0][10:0] magnitude;
    logic                       done, rejected;
  } decoded_t;

  coefficients_t              h;
  decoded_t                   from_compressed, from_fixed, decoded;
  logic [63:0]                nonce;
  logic [BodyBytes-1:0][7:0]  body;
  logic [BodyBytes-1:0][13:0] s2;
  logic [BodyBytes-1:0]       body_valid;
  logic                       h_valid, nonce_valid, fixed, body_ended, unpadded, s2_valid;

  assign decoded       = from_compressed | from_fixed;
  assign body_done     = decoded.done;
  assign body_rejected = decoded.rejected;

  pqg_falcon_key #(.N(N), .BEAT(Beat)) u_key (
    .clk_i, .clear_i(resting_q), .in_beat_i(beat), .in_valid_i(beat_valid && loading), .in_ready_o(key_ready),
    .h_o(h), .h_valid_o(h_valid), .ended_o(key_ended), .malformed_o(key_malformed), .wrong_length_o(key_wrong_length)
  );
  pqg_falcon_signature #(.N(N), .BYTES(BodyBytes)) u_signature (
    .clk_i, .clear_i(resting_q), .in_beat_i(beat), .in_valid_i(beat_valid && verifying), .in_ready_o(signature_ready),
    .nonce_o(nonce), .nonce_valid_o(nonce_valid), .nonce_ready_i(hash_ready),
    .body_o(body), .body_valid_o(body_valid), .fixed_o(fixed),
    .ended_o(body_ended), .unpadded_o(unpadded), .rejected_o(frame_rejected)
  );
  pqg_falcon_decompress #(.N(N), .BYTES(BodyBytes)) u_decompress (
    .clk_i, .clear_i(resting_q || fixed), .body_i(body), .body_valid_i(body_valid), .ended_i(body_ended),
    .unpadded_i(unpadded), .s2_negative_o(from_compressed.negative), .s2_magnitude_o(from_compressed.magnitude),
    .s2_valid_o(from_compressed.valid), .done_o(from_compressed.done), .rejected_o(from_compressed.rejected)
  );
  pqg_falcon_fixed #(.N(N), .BYTES(BodyBytes)) u_fixed (
    .clk_i, .clear_i(resting_q || !fixed), .body_i(body), .body_valid_i(body_valid), .ended_i(body_ended),
    .s2_negative_o(from_fixed.negative), .s2_magnitude_o(from_fixed.magnitude), .s2_valid_o(from_fixed.valid),
    .done_o(from_fixed.done), .rejected_o(from_fixed.rejected)
  );
  pqg_falcon_s2 #(.PLACES(BodyBytes)) u_s2 (
    .clk_i, .clear_i(resting_q), .negative_i(decoded.negative), .magnitude_i(decoded.magnitude),
    .valid_i(decoded.valid), .residues_o(s2), .valid_o(s2_valid)
  );

  // ---- The hashed point c, the product w = s2 * h, and the norm

  coefficients_t c, w;
  logic [13:0]   hashed;
  logic          hashed_valid, hashed_ready, s1_valid, s1_last;

  pqg_falcon_hash u_hash (
    .clk_i, .clear_i(resting_q), .in_data_i(body_done ? beat.data : nonce),
    .in_bytes_i(body_done ? beat.bytes : 4'd8), .in_last_i(body_done && beat.last),
    .in_valid_i(body_done ? beat_valid : nonce_valid), .in_ready_o(hash_ready),
    .c_data_o(hashed), .c_valid_o(hashed_valid), .c_ready_i(hashed_ready)
  );

  if (USE_NTT) begin : gen_ntt
    pqg_falcon_transform #(.N(N), .LANES(LANES), .USE_DSP(USE_DSP), .PLACES(BodyBytes)) u_multiplier (
      .clk_i, .clear_i(clear), .rest_i(resting_q), .loading_i(loading), .h_i(h), .h_valid_i(h_valid),
      .key_stored_o(key_stored), .s2_i(s2), .s2_valid_i(s2_valid),
      .hashed_i(hashed), .hashed_valid_i(hashed_valid), .hashed_ready_o(hashed_ready),
      .c_o(c), .w_o(w), .valid_o(s1_valid), .last_o(s1_last)
    );
  end else begin : gen_lamp
    // LAMP delivers w in the order of the hash and more slowly, so c is never stored.
    logic busy, h_ready, s2_ready, unused_d_ready;

    pqg_lamp #(.N(N), .Q(pqg_mod12289_pkg::Q), .LANES(LANES), .USE_DSP(USE_DSP)) u_multiplier (
      .clk_i, .clear_i(resting_q), .busy_o(busy), .b_valid_i(h_valid), .b_ready_o(h_ready), .b_data_i(h),
      .g_valid_i(s2_valid), .g_ready_o(s2_ready), .g_data_i(s2), .d_valid_i(1'b0), .d_ready_o(unused_d_ready),
      .d_data_i('0), .w_valid_o(hashed_ready), .w_ready_i(hashed_valid), .w_data_o(w), .w_last_o(s1_last)
    );

    assign key_stored = !busy;
    assign c          = hashed;
    assign s1_valid   = hashed_valid && hashed_ready;

`ifndef SYNTHESIS
    always @(posedge clk_i) begin
      if (!resting_q && !clear) multiplier_keeps_up : assert ((!h_valid || h_ready) && (!s2_valid || s2_ready));
    end
`endif
  end

  pqg_falcon_norm #(.N(N), .BEAT(Beat), .PLACES(BodyBytes)) u_norm (
    .clk_i, .clear_i(resting_q), .s2_magnitude_i(decoded.magnitude), .s2_valid_i(decoded.valid != '0), .c_i(c), .w_i(w),
    .s1_valid_i(s1_valid), .s1_last_i(s1_last), .ended_o(norm_ended), .rejected_o(norm_rejected)
  );
endmodule
