// SPDX-License-Identifier: Apache-2.0
// SHA-256 as in FIPS 180-4, one round a cycle. It takes 64-bit words up to one marked last, pads, and then
// shows the digest until clear_i starts the next hash. Byte 0 of a word, and of the digest, is in bits 7:0.
// Timing: there is no block buffer: each half of a word goes into its round as it arrives. A block takes 65 cycles,
//         and the digest follows the last block after 2 more.
// Stalls: in_ready_o comes from registers alone. A word is read for two cycles and taken in the second.
// Secrets: clear_i wipes in one cycle.
module pqg_sha256 (
  input  logic         clk_i,
  input  logic         clear_i,
  input  logic [63:0]  in_data_i,   // zero beyond in_bytes_i
  input  logic [3:0]   in_bytes_i,  // 8, or 0 to 8 in the last word
  input  logic         in_last_i,
  input  logic         in_valid_i,
  output logic         in_ready_o,
  output logic [255:0] digest_o,
  output logic         digest_valid_o
);
  typedef pqg_sha256_pkg::word_t word_t;
  typedef enum logic [1:0] {StMessage, StMarkAlone, StZeros, StClosed} phase_e;

  // ---- Padding and message schedule

  phase_e       phase_q;
  logic [5:0]   round_q;
  logic         pausing_q;  // between blocks, while the chaining value is added; for good after the last
  logic [60:0]  length_q;
  word_t [15:0] schedule_q;  // the newest word is word 0
  word_t        constant_q, block_word;
  logic [63:0]  padded;
  logic         in_block_q;  // rounds 0 to 15
  logic         advances, pair_ends, marks, gives_length, scheduled_q;

  assign advances     = !pausing_q && (!in_block_q || phase_q != StMessage || in_valid_i);
  assign pair_ends    = advances && in_block_q && round_q[0];
  assign marks        = in_last_i && !in_bytes_i[3];
  assign gives_length = phase_q == StZeros && round_q[3:1] == 3'd7;

  always_comb begin
    if (phase_q == StMessage) padded = in_data_i | (marks ? 64'h80 << {in_bytes_i[2:0], 3'd0} : 64'd0);
    else padded = phase_q == StMarkAlone ? 64'h80 : 64'd0;
    if (gives_length) block_word = round_q[0] ? {length_q[28:0], 3'd0} : length_q[60:29];
    else block_word = pqg_sha256_pkg::swap_bytes(round_q[0] ? padded[63:32] : padded[31:0]);
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      phase_q     <= StMessage;
      round_q     <= '0;
      in_block_q  <= 1'b1;
      in_ready_o  <= 1'b0;
      pausing_q   <= 1'b0;
      length_q    <= '0;
      schedule_q  <= '0;
      constant_q  <= '0;
      scheduled_q <= 1'b0;
    end else begin
      scheduled_q <= advances;
      pausing_q   <= pausing_q ? phase_q == StClosed : round_q == 6'd63;
      if (advances) begin
        round_q    <= round_q + 1'b1;
        in_block_q <= in_block_q ? round_q[3:0] != '1 : round_q == '1;
        in_ready_o <= in_block_q && !round_q[0] && phase_q == StMessage;
        constant_q <= pqg_sha256_pkg::RoundConstants[~round_q];
        schedule_q <= {schedule_q[14:0], in_block_q ? block_word : pqg_sha256_pkg::expand(
                       schedule_q[1], schedule_q[6], schedule_q[14], schedule_q[15])};
      end
      if (pair_ends) begin
        if (phase_q == StMessage) begin
          length_q <= length_q + {57'd0, in_last_i ? in_bytes_i : 4'd8};
          if (in_last_i) phase_q <= marks ? StZeros : StMarkAlone;
        end else begin
          phase_q <= gives_length ? StClosed : StZeros;
        end
      end
    end
  end

  // ---- Rounds. The constant, the schedule's word and h are added a cycle ahead, which shortens the longest sum.

  word_t [7:0] working_q, working_d, chained_q, sums;  // a is word 7
  word_t       input_q;
  logic        stepping_q, last_round_q, chaining_q;

  always_comb begin
    for (int i = 0; i < 8; i++) sums[i] = chained_q[i] + working_q[i];
    working_d = chaining_q ? sums : stepping_q ? pqg_sha256_pkg::one_round(working_q[7:1], input_q) : working_q;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      working_q      <= pqg_sha256_pkg::InitialValue;
      chained_q      <= pqg_sha256_pkg::InitialValue;
      input_q        <= '0;
      stepping_q     <= 1'b0;
      last_round_q   <= 1'b0;
      chaining_q     <= 1'b0;
      digest_valid_o <= 1'b0;
    end else begin
      working_q    <= working_d;
      input_q      <= schedule_q[0] + constant_q + working_d[0];
      stepping_q   <= scheduled_q;
      last_round_q <= scheduled_q && pausing_q;
      chaining_q   <= last_round_q;
      if (chaining_q) begin
        chained_q      <= sums;
        digest_valid_o <= pausing_q;
      end
    end
  end

  for (genvar i = 0; i < 8; i++) begin : gen_digest
    assign digest_o[32*i+:32] = pqg_sha256_pkg::swap_bytes(chained_q[7-i]);
  end
endmodule
