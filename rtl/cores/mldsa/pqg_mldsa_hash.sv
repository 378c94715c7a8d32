// SPDX-License-Identifier: Apache-2.0
// All of ML-DSA's hashing: joins the mover's bytes into a job's input, and hands the job's streams (pqg_mldsa_streams)
// to their reader, which is the mover, the challenge's sampler, or one of the two samplers here. It counts what the
// reader has made of a stream, and ends the stream when that is enough.
// Secrets: clear_i, held for 18 cycles, wipes all but the last seed. wipe_i, with clear_i, overwrites that.
module pqg_mldsa_hash
  import pqg_mldsa_pkg::*;
#(
  parameter bit    SIGNS      = 1'b1,
  parameter int    SLICES     = 64,
  parameter int    CANDIDATES = 4,  // of Â, a cycle
  parameter entries_e PART       = OfAll
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  input  logic                        wipe_i,
  input  logic [3:0]                  wipe_addr_i,
  input  logic                        restart_wipe_i,
  input  set_t                        set_i,
  input  job_e                        job_i,
  input  logic [12:0]                 first_mask_i,
  output logic                        busy_o,

  input  logic [63:0]                 in_data_i,
  input  logic [3:0]                  in_bytes_i,
  input  logic                        in_is_suffix_i,
  input  logic                        in_valid_i,
  output logic                        in_ready_o,

  output logic [63:0]                 word_o,
  output logic                        digest_valid_o,  // also for the words of y
  input  logic                        digest_ready_i,

  output logic                        challenge_start_o,
  output logic                        challenge_valid_o,
  input  logic                        challenge_ready_i,
  input  logic                        challenge_done_i,

  output logic                        matrix_start_o,
  input  logic                        matrix_room_i,
  output logic                        matrix_valid_o,
  output logic [CANDIDATES-1:0][22:0] matrix_o,

  output logic                        secrets_valid_o,
  output logic [31:0]                 secrets_o
);
  localparam by_set_t LastCommitmentWord = CommitmentWords - One;
  localparam by_set_t LastMaskWord       = 4 * ZBits - One;

  typedef struct packed {
    logic mover;
    logic challenge;
    logic matrix;
    logic secrets;
  } reader_t;

  reader_t     reader_q;
  logic [63:0] joined;
  logic [6:0]  left_q, last_item, last_item_q;  // a stream has so many words, or groups of coefficients
  logic        joined_last, joined_valid, joined_ready, starts, word_valid, word_ready;
  logic        uniform_rests_q, uniform_ready, uniform_valid, small_ready, small_valid;
  logic        item, next_q, is_last_stream;

  assign starts            = joined_valid && joined_last && joined_ready;
  assign busy_o            = joined_valid || reader_q != '0;
  assign challenge_start_o = starts && job_i == JobChallenge;
  assign matrix_start_o    = starts && job_i == JobMatrix;

  assign digest_valid_o    = word_valid && reader_q.mover && !next_q;
  assign challenge_valid_o = word_valid && reader_q.challenge;
  assign matrix_valid_o    = uniform_valid && !next_q;
  assign secrets_valid_o   = small_valid && !next_q;
  assign word_ready        = (reader_q.mover && digest_ready_i) || (reader_q.challenge && challenge_ready_i)
                             || (reader_q.matrix && uniform_ready) || (reader_q.secrets && small_ready);
  assign item              = (digest_valid_o && digest_ready_i) || matrix_valid_o || secrets_valid_o;

  always_comb begin
    case (job_i)
      JobCommitment: last_item = 7'(LastCommitmentWord[set_i]);
      JobMatrix:     last_item = 7'(256 / CANDIDATES - 1);
      JobSeeds:      last_item = 7'(RhoWords + SeedWords + KeyWords - 1);
      JobSecrets:    last_item = 7'(256 / SecretsInGroup - 1);
      JobMask:       last_item = 7'(LastMaskWord[set_i]);
      default:       last_item = 7'(DigestWords - 1);
    endcase
  end

  always_ff @(posedge clk_i) begin
    next_q <= !clear_i && ((item && left_q == '0) || (reader_q.challenge && challenge_done_i));

    if (clear_i || (next_q && is_last_stream)) begin
      reader_q    <= '0;
      left_q      <= '0;
      last_item_q <= '0;
    end else if (starts) begin
      reader_q <= '{
        mover: !(job_i inside {JobChallenge, JobMatrix, JobSecrets}),
        challenge: job_i == JobChallenge,
        matrix: job_i == JobMatrix,
        secrets: SIGNS && job_i == JobSecrets
      };
      left_q      <= last_item;
      last_item_q <= last_item;
    end else if (next_q) begin
      left_q <= last_item_q;
    end else if (item) begin
      left_q <= left_q - 1'b1;
    end
  end

  pqg_joiner u_joiner (
    .clk_i, .clear_i, .in_data_i, .in_bytes_i, .in_last_i(in_is_suffix_i), .in_valid_i, .in_ready_o,
    .out_data_o(joined), .out_last_o(joined_last), .out_valid_o(joined_valid), .out_ready_i(joined_ready)
  );

  pqg_mldsa_streams #(.SIGNS(SIGNS), .SLICES(SLICES), .PART(PART)) u_streams (
    .clk_i, .clear_i, .wipe_i, .wipe_addr_i, .restart_wipe_i, .set_i, .job_i, .first_mask_i,
    .in_data_i(joined), .in_last_i(joined_last), .in_valid_i(joined_valid), .in_ready_o(joined_ready),
    .out_data_o(word_o), .out_valid_o(word_valid), .out_ready_i(word_ready),
    .waits_i(reader_q.secrets || (reader_q.matrix && uniform_ready)), .next_i(next_q), .is_last_o(is_last_stream)
  );

  // A sampler is cleared with next_q, and while it is not the reader.
  always_ff @(posedge clk_i) uniform_rests_q <= clear_i || !reader_q.matrix || (matrix_valid_o && left_q == '0);

  pqg_mldsa_uniform #(.COUNT(CANDIDATES)) u_uniform (
    .clk_i, .clear_i(uniform_rests_q), .word_i(word_o), .word_valid_i(word_valid),
    .word_ready_o(uniform_ready), .room_i(matrix_room_i), .valid_o(uniform_valid), .values_o(matrix_o)
  );

  if (SIGNS) begin : gen_secrets
    logic rests_q;

    always_ff @(posedge clk_i) rests_q <= clear_i || !reader_q.secrets || (secrets_valid_o && left_q == '0);

    pqg_mldsa_small u_small (
      .clk_i, .clear_i(rests_q), .set_i, .word_i(word_o), .word_valid_i(word_valid),
      .word_ready_o(small_ready), .valid_o(small_valid), .fields_o(secrets_o)
    );
  end else begin : gen_no_secrets
    assign small_ready = 1'b0;
    assign small_valid = 1'b0;
    assign secrets_o   = '0;
  end
endmodule
