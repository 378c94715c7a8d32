// Keccak sponge for SHAKE and SHA-3, one round a cycle. It absorbs 64-bit words up to one marked last,
// pads, and then offers output words without end, until clear_i starts the next hash.
// Timing: a block takes 24 cycles plus one for each of its words. With BUFFERED the next block is
//         collected during the permutation, and absorbing takes 25 cycles a block.
//         The next block of output is computed as soon as the last word of this one is taken.
// Stalls: in_ready_o and out_valid_o come from registers alone.
// Secrets: clear_i wipes the state in one cycle; the snapshot is overwritten by save_i after that.
module pqg_sponge #(
  parameter int         RATE     = 17,     // words in a block: 21 for SHAKE128, 17 for SHAKE256 and SHA3-256
  parameter logic [7:0] SUFFIX   = 8'h1F,  // domain bits and the first padding bit: 1F for SHAKE, 06 for SHA-3
  parameter bit         BUFFERED = 1'b0,
  parameter bit         SNAPSHOT = 1'b0    // enables save_i and restore_i; excludes BUFFERED
) (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic        save_i,      // while in_ready_o is high: remember all that was absorbed before this cycle
  input  logic        restore_i,   // go back to that point, for inputs with a common prefix
  input  logic [63:0] in_data_i,   // zero beyond in_bytes_i
  input  logic [3:0]  in_bytes_i,  // 8, or 0 to 8 in the last word
  input  logic        in_last_i,
  input  logic        in_valid_i,
  output logic        in_ready_o,
  output logic [63:0] out_data_o,
  output logic        out_valid_o,
  input  logic        out_ready_i
);
  if (RATE < 2 || RATE > 21 || (BUFFERED && SNAPSHOT)) begin : gen_bad_parameters
    $error("pqg_sponge: RATE must be 2 to 21, and BUFFERED excludes SNAPSHOT");
  end

  typedef pqg_keccak_pkg::lane_t lane_t;
  typedef pqg_keccak_pkg::state_t state_t;
  typedef enum logic [1:0] {StAbsorb, StPadAlone, StSqueeze} phase_e;

  state_t           state_q, saved_q;
  lane_t [RATE-1:0] block_q;
  phase_e           phase_q;
  logic [4:0]       word_q, saved_word_q, round_q;
  logic             permuting_q, block_full_q, closed_q;
  logic [6:0]       constant_q;
  logic             has_room, put, closes, at_end, starts;
  lane_t            word;

  // `closes` marks the word that holds the suffix. A full last word leaves it to a word of its own.
  assign has_room    = BUFFERED ? !block_full_q : !permuting_q;
  assign in_ready_o  = phase_q == StAbsorb && has_room;
  assign put         = has_room && (phase_q == StPadAlone || (phase_q == StAbsorb && in_valid_i));
  assign closes      = phase_q == StPadAlone || (in_last_i && !in_bytes_i[3]);
  assign at_end      = word_q == 5'(RATE - 1);
  assign out_valid_o = phase_q == StSqueeze && !permuting_q && !block_full_q;
  assign out_data_o  = state_q[word_q];
  assign starts      = (out_valid_o && out_ready_i && at_end)
                       || (BUFFERED ? block_full_q && !permuting_q : put && (at_end || closes));

  always_comb begin
    if (phase_q == StPadAlone) word = 64'(SUFFIX);
    else word = in_data_i | (closes ? 64'(SUFFIX) << {in_bytes_i[2:0], 3'd0} : 64'd0);
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || (SNAPSHOT && restore_i)) begin
      phase_q      <= StAbsorb;
      word_q       <= clear_i ? '0 : saved_word_q;
      round_q      <= '0;
      constant_q   <= '0;
      permuting_q  <= 1'b0;
      block_full_q <= 1'b0;
      closed_q     <= 1'b0;
    end else begin
      if (put) begin
        word_q <= at_end || closes ? '0 : word_q + 5'd1;
        if (closes) phase_q <= StSqueeze;
        else if (in_last_i) phase_q <= StPadAlone;
        block_full_q <= BUFFERED && (at_end || closes);
        closed_q     <= BUFFERED && closes;
      end
      if (out_valid_o && out_ready_i) word_q <= at_end ? '0 : word_q + 5'd1;
      if (starts) begin
        permuting_q <= 1'b1;
        round_q     <= 5'd1;
        constant_q  <= pqg_keccak_pkg::RoundConstants[0][6:0];
        if (BUFFERED) block_full_q <= 1'b0;
      end else if (permuting_q) begin
        permuting_q <= round_q != 5'd24;
        round_q     <= round_q + 5'd1;  // one ahead, so that the constant comes from a register
        constant_q  <= pqg_keccak_pkg::RoundConstants[round_q][6:0];
      end
    end
  end

  // The round is written inside the clocked block, so that a simulator skips it while the sponge waits.
  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q <= '0;
    end else if (SNAPSHOT && restore_i) begin
      state_q <= saved_q;
    end else if (permuting_q) begin : one_round
      lane_t parity[5], effect[5], moved[25], iota;
      for (int x = 0; x < 5; x++) begin
        parity[x] = state_q[x] ^ state_q[x+5] ^ state_q[x+10] ^ state_q[x+15] ^ state_q[x+20];
      end
      for (int x = 0; x < 5; x++) effect[x] = parity[(x+4)%5] ^ pqg_keccak_pkg::rotate(parity[(x+1)%5], 6'd1);
      for (int i = 0; i < 25; i++) begin
        moved[i/5+5*((2*(i%5)+3*(i/5))%5)] =
            pqg_keccak_pkg::rotate(state_q[i] ^ effect[i%5], pqg_keccak_pkg::RhoOffsets[i]);
      end
      iota = '0;
      for (int j = 0; j < 7; j++) iota[(1<<j)-1] = constant_q[j];
      for (int i = 0; i < 25; i++) begin
        state_q[i] <= moved[i] ^ (~moved[i/5*5+(i+1)%5] & moved[i/5*5+(i+2)%5]) ^ (i == 0 ? iota : '0);
      end
    end else if (BUFFERED ? block_full_q : put) begin
      for (int i = 0; i < RATE; i++) begin
        if (i == RATE - 1) begin
          state_q[i] <= state_q[i] ^ (BUFFERED ? block_q[i] : at_end ? word : '0)
                        ^ {BUFFERED ? closed_q : closes, 63'd0};
        end else if (BUFFERED || word_q == 5'(i)) begin
          state_q[i] <= state_q[i] ^ (BUFFERED ? block_q[i] : word);
        end
      end
    end
  end

  if (BUFFERED) begin : gen_buffer
    always_ff @(posedge clk_i) begin
      if (clear_i || starts) block_q <= '0;
      else if (put) for (int i = 0; i < RATE; i++) if (word_q == 5'(i)) block_q[i] <= word;
    end
  end else begin : gen_no_buffer
    assign block_q = '0;
  end

  if (SNAPSHOT) begin : gen_snapshot
    always_ff @(posedge clk_i) begin
      if (save_i) begin
        saved_q      <= state_q;
        saved_word_q <= word_q;
      end
    end
  end else begin : gen_no_snapshot
    logic unused_save;
    assign unused_save  = save_i;
    assign saved_q      = '0;
    assign saved_word_q = '0;
  end
endmodule
