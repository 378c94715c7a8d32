// SPDX-License-Identifier: Apache-2.0
// All the hashing of pqg_mldsa_masked, on one pqg_masked_xof. Three senders take turns at its input, a whole hash each:
// the secret streams (s1 and s2, or y), the entries of Â, and the mover's bytes. Secret and public hashes then run side
// by side. The secret streams start by themselves once their seed has been made, and Â once ρ has come.
// If a stream's planned blocks prove too few, the other kind is first read to its end, since the XOF drops both.
// The challenge gets two blocks, more than FIPS 204's least bound. Should they not do, upset_o ends the command.
// Timing: that of pqg_masked_xof. It depends on what the samplers drop, and never on the words.
// Secrets: clear_i wipes the registers, and with wipe_i the RAMs, as wipe_addr_i visits every address.
module pqg_mldsa_masked_hash
  import pqg_mldsa_pkg::*;
  import pqg_mldsa_masked_pkg::*;
#(
  parameter int SET = 1
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic             wipe_i,
  input  logic [7:0]       wipe_addr_i,
  input  logic [63:0]      fresh_i,
  input  logic [1:0]       signs_i,  // two copies, and so is the next
  input  logic [1:0]       sends_sk_i,
  input  job_e             job_i,
  input  logic             secret_i,
  output logic             closing_o,  // job_i and secret_i must hold
  output logic             reading_o,  // the mover or the challenge's sampler has a hash to read
  output logic             busy_o,
  output logic             upset_o,

  input  logic [63:0]      in_data_i,
  input  logic [3:0]       in_bytes_i,
  input  logic             in_is_suffix_i,
  input  logic             in_valid_i,
  output logic             in_ready_o,
  input  logic             rho_valid_i,

  output logic             seed_read_o,
  output logic [3:0]       seed_read_at_o,
  input  logic [1:0][63:0] seed_i,
  output logic             seed_write_o,  // of secret_o
  output logic [3:0]       seed_write_at_o,

  output logic [63:0]      word_o,
  output logic             digest_valid_o,
  input  logic             digest_ready_i,
  input  logic             inbox_ready_i,
  output logic             challenge_start_o,
  output logic             challenge_valid_o,
  input  logic             challenge_ready_i,
  input  logic             challenge_done_i,
  output logic             matrix_start_o,
  output logic             matrix_valid_o,
  output logic [3:0][22:0] matrix_o,

  output logic             secrets_start_o,
  output logic [1:0][63:0] secret_o,
  output logic             secret_valid_o,
  input  logic             secret_ready_i,
  input  logic             starves_i,  // the sampler needs more of its stream
  input  logic             enough_i    // it has had enough
);
  localparam int MatrixBlocks = pqg_size_pkg::ceil_div(3 * 256, 8 * int'(pqg_xof_pkg::Shake128));
  localparam int MaskBlocks   = pqg_size_pkg::ceil_div(4 * ZBits[SET], int'(pqg_xof_pkg::Shake256));
  localparam int SecretBlocks = 2, ChallengeBlocks = 2;
  localparam int ReaderCycles = 7;  // that the matrix's sampler may need after it has taken a word
  localparam int NoSeedWord   = KeyAt + KeyWords;

  // ---- The input

  typedef struct packed {
    logic secrets;
    logic matrix;
    logic mover;
  } sender_t;

  sender_t               sender_q;
  pqg_xof_pkg::request_t request;
  logic [1:0][63:0]      input_word;
  logic [63:0]           joined, rho;
  logic [15:0]           secret_nonce, matrix_nonce, nonce_q;
  logic [3:0]            left_q;
  logic [1:0]            rho_at_q;
  logic [3:0]            upsets;
  logic                  joined_last, joined_valid, from_seeds_q, from_rho_q, suffix_q, is_last;
  logic                  xof_ready, takes, closes;
  logic                  secrets_active, secrets_want, secrets_await, matrix_active, matrix_wants, matrix_awaits;
  logic                  secret_dry_q, public_dry_q, again_q, seeds_end_q, seeds_read_q, next_q, mover_may;
  logic                  seeds_made_q;

  assign is_last        = sender_q.mover ? joined_last : suffix_q;
  assign takes          = xof_ready && (sender_q.mover ? joined_valid : sender_q != '0);
  assign closes         = takes && sender_q.mover && joined_last;
  assign closing_o      = joined_valid && joined_last;
  assign seed_read_o    = takes && from_seeds_q;
  assign matrix_start_o = rho_valid_i && &rho_at_q;
  assign busy_o         = joined_valid || reading_o || matrix_active;

  // A y from less than the whole seed, or from the zeros before it, would be known, and its signature valid.
  assign upsets[3] = (secrets_active && !seeds_made_q)
                     || (sender_q.secrets && suffix_q && seed_read_at_o != 4'(SeedAt + SeedWords));

  // A hash that waits for its next block stops the XOF, so the mover's must not come before streams that it needs.
  assign mover_may = !reading_o && !matrix_active && !(secrets_active && !signs_i[0]);

  assign input_word[1] = from_seeds_q ? seed_i[1] : '0;
  assign input_word[0] = (from_seeds_q ? seed_i[0] : '0) | (sender_q.mover ? joined : '0) | (from_rho_q ? rho : '0)
                         | (suffix_q ? NonceSuffix | 64'(nonce_q) : '0);

  always_comb begin
    request.rate = sender_q.matrix && suffix_q ? pqg_xof_pkg::Shake128 : pqg_xof_pkg::Shake256;
    if (sender_q.matrix) request.blocks = 3'(MatrixBlocks);
    else if (sender_q.secrets) request.blocks = signs_i[0] ? 3'(MaskBlocks) : 3'(SecretBlocks);
    else request.blocks = job_i == JobChallenge ? 3'(ChallengeBlocks) : 3'd1;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || (takes && is_last)) begin
      {sender_q, from_seeds_q, from_rho_q, suffix_q, left_q, seed_read_at_o, nonce_q} <= '0;
    end else if (takes) begin
      left_q         <= left_q - 1'b1;
      seed_read_at_o <= seed_read_at_o + 4'(from_seeds_q);
      if (left_q == '0) {from_seeds_q, from_rho_q, suffix_q} <= {2'b00, !sender_q.mover};
    end else if (sender_q == '0 && !secret_dry_q && !public_dry_q && !again_q) begin
      if (secrets_want) begin
        {sender_q.secrets, from_seeds_q}  <= '1;
        {left_q, seed_read_at_o, nonce_q} <= {4'(SeedWords - 1), 4'(SeedAt), secret_nonce};
      end else if (matrix_wants && !reading_o) begin
        {sender_q.matrix, from_rho_q} <= '1;
        {left_q, nonce_q}             <= {4'(RhoWords - 1), matrix_nonce};
      end else if (joined_valid && mover_may) begin
        {sender_q.mover, from_seeds_q} <= {1'b1, secret_i};
        {left_q, seed_read_at_o}       <= {4'(KeyWords - 1), signs_i[0] ? 4'(KeyAt) : 4'(XiAt)};
      end
    end

    if (clear_i) rho_at_q <= '0;
    else if (rho_valid_i) rho_at_q <= rho_at_q + 1'b1;
  end

  pqg_joiner u_joiner (
    .clk_i, .clear_i, .in_data_i, .in_bytes_i, .in_last_i(in_is_suffix_i), .in_valid_i, .in_ready_o,
    .out_data_o(joined), .out_last_o(joined_last), .out_valid_o(joined_valid), .out_ready_i(xof_ready && sender_q.mover)
  );

  pqg_wiped_ram #(.WIDTH(64), .DEPTH(RhoWords), .STYLE("distributed"), .LATENCY(0)) u_rho (
    .clk_i, .clear_i(wipe_i), .wipe_addr_i(wipe_addr_i[1:0]), .we_i(rho_valid_i), .waddr_i(rho_at_q),
    .wdata_i(in_data_i), .re_i(from_rho_q), .raddr_i(~left_q[1:0]), .rdata_o(rho)
  );

  pqg_mldsa_masked_nonces #(.LAST(16'(Rows[SET] + Columns[SET] - 1))) u_secrets (
    .clk_i, .clear_i, .start_i(seeds_end_q), .endless_i(signs_i[0]), .active_o(secrets_active), .upset_o(upsets[0]),
    .wants_o(secrets_want), .nonce_o(secret_nonce), .sent_i(takes && suffix_q && sender_q.secrets),
    .awaits_o(secrets_await), .read_i(enough_i), .again_i(again_q)
  );
  pqg_mldsa_masked_nonces #(.LAST({8'(LastRow[SET]), 8'(LastColumn[SET])}), .COLUMNS(Columns[SET])) u_entries (
    .clk_i, .clear_i, .start_i(matrix_start_o), .endless_i(1'b0), .active_o(matrix_active), .upset_o(upsets[1]),
    .wants_o(matrix_wants), .nonce_o(matrix_nonce), .sent_i(takes && suffix_q && sender_q.matrix),
    .awaits_o(matrix_awaits), .read_i(next_q && !reading_o), .again_i(again_q)
  );

  // ---- The XOF

  logic [1:0][63:0] secret_word;
  logic [63:0]      public_word, skid_word, revealed, revealed_q;
  logic             secret_word_valid, secret_dry, public_word_valid, public_word_ready, public_dry, has_secret_q;

  pqg_masked_xof #(
    .RATES(pqg_xof_pkg::offer(pqg_xof_pkg::Shake128) | pqg_xof_pkg::offer(pqg_xof_pkg::Shake256)),
    .SECRET_OUT_WORDS(int'(pqg_xof_pkg::Shake256)), .SECRET_BLOCKS(MaskBlocks), .PUBLIC_BLOCKS(MatrixBlocks)
  ) u_xof (
    .clk_i, .clear_i, .wipe_addr_i, .fresh_i, .in_data_i(input_word),
    .in_secret_i(sender_q.secrets || (sender_q.mover && secret_i)), .in_last_i(is_last), .in_request_i(request),
    .in_valid_i(sender_q.mover ? joined_valid : sender_q != '0), .in_ready_o(xof_ready),
    .secret_data_o(secret_word), .secret_valid_o(secret_word_valid), .secret_ready_i(!has_secret_q),
    .secret_dry_o(secret_dry), .release_secret_i(seeds_end_q || enough_i), .again_secret_i(again_q && secret_dry_q),
    .public_data_o(public_word), .public_valid_o(public_word_valid), .public_ready_i(public_word_ready),
    .public_dry_o(public_dry), .release_public_i(next_q), .again_public_i(again_q && public_dry_q)
  );

  // ---- Secret output. Of H(ξ), ρ is revealed, and K for KEYGEN's secret key. Each half opens by its own count.

  logic [1:0][4:0] seed_words;  // NoSeedWord, unless a seed is being read
  logic [4:0]      seed_word_d;
  logic [1:0]      opens;
  logic            reads_seeds, takes_seed, seeds_end, opened, has_revealed_q;

  assign reads_seeds     = !seed_words[0][4];
  assign takes_seed      = reads_seeds && has_secret_q && !opened && !has_revealed_q;
  assign seeds_end       = takes_seed && seed_words[0] == (signs_i[0] ? 5'(KeyAt - 1) : 5'(NoSeedWord - 1));
  assign seed_write_o    = takes_seed && seed_words[0] >= 5'(SeedAt);
  assign seed_write_at_o = seed_words[0][3:0];
  assign secret_valid_o  = has_secret_q && seeds_read_q;
  assign secrets_start_o = seeds_end_q && !signs_i[0];

  always_comb begin
    for (int i = 0; i < 2; i++) begin
      opens[i] = takes_seed && !clear_i && !signs_i[i]
                 && (seed_words[i] < 5'(SeedAt) || (sends_sk_i[i] && seed_words[i][4:2] == 3'(KeyAt / KeyWords)));
    end
    if (clear_i || seeds_end) seed_word_d = 5'(NoSeedWord);
    else if (closes && secret_i) seed_word_d = signs_i[0] ? 5'(SeedAt) : '0;
    else seed_word_d = seed_words[0] + 5'(takes_seed);
  end

  pqg_mldsa_twin #(.WIDTH(5)) u_seed_word (.clk_i, .next_i(seed_word_d), .copies_o(seed_words), .differs_o(upsets[2]));

  (* keep *) always_ff @(posedge clk_i) begin
    if (clear_i) secret_o <= '0;
    else if (!has_secret_q && secret_word_valid) secret_o <= secret_word;
  end

  always_ff @(posedge clk_i) begin
    seeds_end_q  <= !clear_i && seeds_end;
    seeds_made_q <= !clear_i && (seeds_made_q || seeds_end);
    seeds_read_q <= !clear_i && (seeds_read_q || seeds_end_q);
    if (clear_i || seeds_end_q || enough_i) has_secret_q <= 1'b0;
    else if (!has_secret_q) has_secret_q <= secret_word_valid;
    else if (takes_seed || (secret_valid_o && secret_ready_i)) has_secret_q <= 1'b0;

    if (clear_i || (has_revealed_q && digest_ready_i)) {has_revealed_q, revealed_q} <= '0;
    else if (opened) {has_revealed_q, revealed_q} <= {1'b1, revealed};
  end

  pqg_masked_reveal #(.WIDTH(64)) u_seed (.clk_i, .open_i(opens), .x_i(secret_o), .valid_o(opened), .value_o(revealed));

  // ---- Public output

  logic [5:0] items_q, last_item_q;
  logic [2:0] dry_cycles_q;
  logic       for_challenge_q, challenge_due_q, word_valid, word_ready, reads_matrix, uniform_valid;
  logic       offers_digest, item, unused_uniform_ready;

  assign reads_matrix      = matrix_active && !reading_o;
  assign offers_digest     = word_valid && reading_o && !for_challenge_q && !next_q;
  assign word_o            = has_revealed_q ? revealed_q : skid_word;
  assign digest_valid_o    = offers_digest || has_revealed_q;
  assign challenge_start_o = challenge_due_q && inbox_ready_i;
  assign challenge_valid_o = word_valid && for_challenge_q;
  assign matrix_valid_o    = uniform_valid && !next_q;
  assign word_ready        = !reading_o || (for_challenge_q ? challenge_ready_i : digest_ready_i);
  assign item              = matrix_valid_o || (offers_digest && digest_ready_i);

  always_ff @(posedge clk_i) begin
    next_q          <= !clear_i && ((item && items_q == last_item_q) || (for_challenge_q && challenge_done_i));
    challenge_due_q <= !clear_i && ((closes && job_i == JobChallenge) || (challenge_due_q && !inbox_ready_i));
    items_q         <= clear_i || next_q ? '0 : items_q + 6'(item);
    if (clear_i || next_q) begin
      {reading_o, for_challenge_q} <= '0;
      last_item_q                  <= 6'(256 / 4 - 1);
    end else if (closes && !secret_i) begin
      {reading_o, for_challenge_q} <= {1'b1, job_i == JobChallenge};
      last_item_q                  <= job_i == JobCommitment ? 6'(CommitmentWords[SET] - 1) : 6'(DigestWords - 1);
    end

    dry_cycles_q <= !clear_i && public_dry && !word_valid && !next_q && !again_q ? dry_cycles_q + 1'b1 : '0;
    public_dry_q <= !clear_i && !again_q && (public_dry_q || (dry_cycles_q == 3'(ReaderCycles) && !next_q));
    secret_dry_q <= !clear_i && !again_q && (secret_dry_q || (secret_dry && !has_secret_q && starves_i));
    again_q      <= !clear_i && !again_q && sender_q == '0 && (secret_dry_q || public_dry_q)
                    && (secret_dry_q || !secrets_await) && (public_dry_q || !matrix_awaits);
    upset_o      <= !clear_i && (upsets != '0 || (public_dry_q && reading_o));
  end

  pqg_skid #(.WIDTH(64)) u_words (
    .clk_i, .clear_i(clear_i || next_q), .in_data_i(public_word), .in_valid_i(public_word_valid),
    .in_ready_o(public_word_ready), .out_data_o(skid_word), .out_valid_o(word_valid), .out_ready_i(word_ready)
  );

  pqg_mldsa_uniform #(.COUNT(4)) u_uniform (
    .clk_i, .clear_i(clear_i || next_q || !reads_matrix), .word_i(skid_word), .word_valid_i(word_valid),
    .word_ready_o(unused_uniform_ready), .room_i(1'b1), .valid_o(uniform_valid), .values_o(matrix_o)
  );
endmodule
