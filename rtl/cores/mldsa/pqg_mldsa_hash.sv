// SPDX-License-Identifier: Apache-2.0
// The sponge and what reads it. A job starts with the last word of its input, and runs through all its streams:
// one for a digest or the challenge, and one for each polynomial of Â, of s1 and s2, or of y.
// Input for the next job waits until then.
// Secrets: clear_i wipes it in two cycles, and a job leaves nothing in the sponge.
module pqg_mldsa_hash
  import pqg_mldsa_pkg::*;
#(
  parameter bit SIGNS      = 1'b1,
  parameter int CANDIDATES = 4  // of Â, a cycle
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  input  set_t                        set_i,
  input  job_e                        job_i,
  input  logic [12:0]                 first_mask_i,
  output logic                        busy_o,

  input  logic                        push_i,
  input  logic [63:0]                 data_i,
  input  logic [3:0]                  bytes_i,
  input  logic                        is_suffix_i,
  output logic                        ready_o,

  output logic [63:0]                 digest_o,  // also the words of y
  output logic                        digest_valid_o,
  input  logic                        digest_ready_i,

  output logic                        challenge_start_o,
  output logic [63:0]                 challenge_o,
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
  localparam by_set_t LastSecret         = Rows + Columns - One;

  typedef struct packed {
    logic words;
    logic challenge;
    logic matrix;
    logic secrets;
    logic mask;
  } reader_t;

  reader_t     reader_q;
  logic [63:0] joined, word;
  logic [15:0] nonce_q;
  logic [6:0]  left_q, last_item, last_item_q;  // a stream has so many words, or groups of coefficients
  logic [3:0]  stream_q, due;                   // the one that is read, and the one that is computed; for Â, columns
  logic [2:0]  row_q, planned;
  logic        joined_last, joined_valid, sponge_ready, starts, ahead, word_valid, word_ready;
  logic        digest_valid, digest_ready, uniform_ready, uniform_valid, small_ready, small_valid;
  logic        item, stream_ends, next_q, ends_q, rests_q, row_ends, is_last_q;

  assign starts            = joined_valid && joined_last && sponge_ready;
  assign busy_o            = joined_valid || reader_q != '0 || digest_valid_o;
  assign challenge_start_o = starts && job_i == JobChallenge;
  assign matrix_start_o    = starts && job_i == JobMatrix;

  assign challenge_o       = word;
  assign digest_valid      = word_valid && reader_q.words && !next_q;
  assign challenge_valid_o = word_valid && reader_q.challenge;
  assign matrix_valid_o    = uniform_valid && !next_q;
  assign secrets_valid_o   = small_valid && !next_q;
  assign word_ready        = (reader_q.words && digest_ready) || (reader_q.challenge && challenge_ready_i)
                             || (reader_q.matrix && uniform_ready) || (reader_q.secrets && small_ready);

  assign item        = (digest_valid && digest_ready) || matrix_valid_o || secrets_valid_o;
  assign stream_ends = (item && left_q == '0) || (reader_q.challenge && challenge_done_i);
  assign due         = stream_q + 4'(ahead);
  assign row_ends    = stream_q == 4'(LastColumn[set_i]);
  assign planned     = reader_q.matrix || reader_q.mask ? 3'd5 : reader_q.secrets ? 3'd2 : 3'd1;

  always_comb begin
    case (job_i)
      JobCommitment: last_item = 7'(LastCommitmentWord[set_i]);
      JobMatrix:     last_item = 7'(256 / CANDIDATES - 1);
      JobSeeds:      last_item = 7'd15;
      JobSecrets:    last_item = 7'd31;
      JobMask:       last_item = 7'(LastMaskWord[set_i]);
      default:       last_item = 7'd7;
    endcase
  end

  always_ff @(posedge clk_i) begin
    next_q  <= !clear_i && stream_ends;
    ends_q  <= !clear_i && stream_ends && is_last_q;
    rests_q <= clear_i || (stream_ends && is_last_q);

    if (reader_q.matrix) is_last_q <= row_ends && row_q == 3'(LastRow[set_i]);
    else if (reader_q.secrets) is_last_q <= stream_q == 4'(LastSecret[set_i]);
    else is_last_q <= row_ends || !reader_q.mask;

    if (reader_q.matrix) nonce_q <= ahead && row_ends ? {5'd0, row_q + 3'd1, 8'd0} : {5'd0, row_q, 5'd0, due[2:0]};
    else if (reader_q.mask || reader_q.secrets) nonce_q <= {3'd0, first_mask_i + 13'(due)};
    else nonce_q <= '0;

    if (clear_i || ends_q) begin
      reader_q    <= '0;
      stream_q    <= '0;
      row_q       <= '0;
      left_q      <= '0;
      last_item_q <= '0;
    end else if (starts) begin
      reader_q <= '{
        words: !(job_i inside {JobChallenge, JobMatrix, JobSecrets}),
        challenge: job_i == JobChallenge,
        matrix: job_i == JobMatrix,
        secrets: SIGNS && job_i == JobSecrets,
        mask: SIGNS && job_i == JobMask
      };
      left_q      <= last_item;
      last_item_q <= last_item;
    end else if (next_q) begin
      left_q   <= last_item_q;
      stream_q <= reader_q.matrix && row_ends ? '0 : stream_q + 1'b1;
      if (row_ends) row_q <= row_q + 1'b1;
    end else if (item) begin
      left_q <= left_q - 1'b1;
    end
  end

  pqg_joiner u_joiner (
    .clk_i, .clear_i, .in_data_i(data_i), .in_bytes_i(bytes_i), .in_last_i(is_suffix_i), .in_valid_i(push_i),
    .in_ready_o(ready_o),
    .out_data_o(joined), .out_last_o(joined_last), .out_valid_o(joined_valid), .out_ready_i(sponge_ready)
  );

  pqg_mldsa_sponge u_sponge (
    .clk_i, .clear_i(rests_q),
    .in_data_i(joined), .in_last_i(joined_last), .in_valid_i(joined_valid), .in_ready_o(sponge_ready),
    .shake128_i(reader_q.matrix), .planned_i(planned), .nonce_i(nonce_q), .ahead_o(ahead), .next_i(next_q),
    .out_data_o(word), .out_valid_o(word_valid), .out_ready_i(word_ready)
  );

  pqg_skid #(.WIDTH(64)) u_digest (
    .clk_i, .clear_i, .in_data_i(word), .in_valid_i(digest_valid), .in_ready_o(digest_ready), .out_data_o(digest_o),
    .out_valid_o(digest_valid_o), .out_ready_i(digest_ready_i)
  );

  pqg_mldsa_uniform #(.COUNT(CANDIDATES)) u_uniform (
    .clk_i, .clear_i(clear_i || next_q || !reader_q.matrix), .word_i(word), .word_valid_i(word_valid),
    .word_ready_o(uniform_ready), .room_i(matrix_room_i), .valid_o(uniform_valid), .values_o(matrix_o)
  );

  if (SIGNS) begin : gen_secrets
    pqg_mldsa_small u_small (
      .clk_i, .clear_i(clear_i || next_q || !reader_q.secrets), .set_i, .word_i(word), .word_valid_i(word_valid),
      .word_ready_o(small_ready), .valid_o(small_valid), .fields_o(secrets_o)
    );
  end else begin : gen_no_secrets
    assign small_ready = 1'b0;
    assign small_valid = 1'b0;
    assign secrets_o   = '0;
  end
endmodule
