// SPDX-License-Identifier: Apache-2.0
// The compression function of SHA-256 (WIDTH = 32) or SHA-512 (WIDTH = 64), as in FIPS 180-4, one round a cycle.
// A block is 16 words, and there is no buffer: each goes into its round as it arrives. A block whose word 0 has
// in_start_i starts from state_i, which is pqg_sha2_pkg::initial_value(WIDTH) or a saved digest_o. Any other block
// continues the one before. Words and states are big-endian: the first byte is the highest.
// Timing: 65 or 81 cycles a block, with no gap between blocks, whether they start or continue. The result comes
//         2 cycles after in_ready_o returns, so words 2 to 15 of the next block may be made from it.
// Stalls: any word may be late. Every output is a register.
// Secrets: clear_i wipes in one cycle. Until then the last block can be worked out from what remains.
module pqg_sha2_compress #(
  parameter int WIDTH = 32
) (
  input  logic               clk_i,
  input  logic               clear_i,
  input  logic [WIDTH-1:0]   in_data_i,
  input  logic               in_start_i,     // counts only with word 0
  input  logic               in_valid_i,
  output logic               in_ready_o,
  output logic [3:0]         index_o,        // of the word that is wanted, while in_ready_o is high
  input  logic [8*WIDTH-1:0] state_i,        // read in the cycle after a starting word 0 is taken
  output logic [8*WIDTH-1:0] digest_o,       // the last result, until the next one replaces it
  output logic [8*WIDTH-1:0] chained_o,      // the same, until a start replaces it: using only this saves a register
  output logic               digest_valid_o  // falls when word 15 is taken, and rises with that block's result
);
  if (WIDTH != 32 && WIDTH != 64) begin : gen_bad_width
    $error("pqg_sha2_compress: WIDTH must be 32 or 64");
  end

  localparam bit Wide      = WIDTH == 64;
  localparam int Rounds    = Wide ? 80 : 64;
  localparam int RoundBits = $clog2(Rounds);

  typedef logic [WIDTH-1:0] word_t;
  typedef word_t [2**RoundBits-1:0] table_t;

  function automatic table_t round_constants();
    logic [79:0][63:0] fractions = pqg_sha2_pkg::prime_roots(Rounds, 3);
    table_t constants = '0;
    for (int round = 0; round < Rounds; round++) constants[round] = fractions[round][63-:WIDTH];
    return constants;
  endfunction

  localparam table_t RoundConstants = round_constants();

  function automatic word_t rotate(word_t x, int places);
    return (x >> places) | (x << (WIDTH - places));
  endfunction

  function automatic word_t sigma0(word_t w);
    return Wide ? rotate(w, 1) ^ rotate(w, 8) ^ (w >> 7) : rotate(w, 7) ^ rotate(w, 18) ^ (w >> 3);
  endfunction

  function automatic word_t sigma1(word_t w);
    return Wide ? rotate(w, 19) ^ rotate(w, 61) ^ (w >> 6) : rotate(w, 17) ^ rotate(w, 19) ^ (w >> 10);
  endfunction

  // A sum in one LUT a bit, which also computes `mixed`. That takes `plain` on the carry chain's direct input, and
  // Yosys keeps the operands' order only in a difference. Bit 0 of that difference passes on bit 0's carry.
  function automatic word_t add(word_t plain, word_t mixed);
    word_t sum = {plain[WIDTH-1:1], plain[0] && mixed[0]} - {~mixed[WIDTH-1:1], 1'b1};
    sum[0] = plain[0] ^ mixed[0];
    return sum;
  endfunction

  // Given a carry chain here, Yosys builds the table of constants from its outputs, in five times the LUTs.
  function automatic logic [RoundBits-1:0] next_round(logic [RoundBits-1:0] round);
    logic carry = 1'b1;
    for (int i = 0; i < RoundBits; i++) {carry, round[i]} = {carry && round[i], carry ^ round[i]};
    return round;
  endfunction

  // ---- Message schedule. A new word is the sum of four, from 16, 15, 7 and 2 places back. The first of them collects
  // the next two in its last two moves, so each sum has only two terms.
  // Here and below each word is a register of its own, which simulates much faster than a slice of a wide one.

  logic [RoundBits-1:0] round_q;
  word_t                constant_q;
  logic                 pausing_q;  // one cycle between blocks, for the final additions
  logic                 takes, advances, last_round, scheduled_q, starting_q;

  assign takes      = in_ready_o && in_valid_i;
  assign advances   = in_ready_o ? in_valid_i : !pausing_q;
  assign last_round = round_q == RoundBits'(Rounds - 1);
  assign index_o    = round_q[3:0];

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      round_q     <= '0;
      in_ready_o  <= 1'b1;
      pausing_q   <= 1'b0;
      scheduled_q <= 1'b0;
      starting_q  <= 1'b0;
      constant_q  <= '0;
    end else begin
      in_ready_o  <= in_ready_o ? !(in_valid_i && index_o == '1) : pausing_q;
      pausing_q   <= last_round;
      scheduled_q <= advances;
      starting_q  <= takes && in_start_i && index_o == '0;
      if (advances) begin
        round_q    <= Wide && last_round ? '0 : next_round(round_q);
        constant_q <= RoundConstants[round_q];
      end
    end
  end

  for (genvar i = 0; i < 16; i++) begin : gen_schedule  // the newest word is word 0
    word_t word_q, word_d;

    case (i)
      0: begin : gen_newest
        assign word_d = in_ready_o ? in_data_i : add(gen_schedule[15].word_q, sigma1(gen_schedule[1].word_q));
      end
      14: begin : gen_first_sum
        assign word_d = add(gen_schedule[13].word_q, sigma0(gen_schedule[12].word_q));
      end
      15: begin : gen_second_sum
        assign word_d = gen_schedule[14].word_q + gen_schedule[5].word_q;
      end
      default: begin : gen_moved
        assign word_d = gen_schedule[i-1].word_q;
      end
    endcase

    always_ff @(posedge clk_i) begin
      if (clear_i) word_q <= '0;
      else if (advances) word_q <= word_d;
    end
  end

  // ---- Rounds. The longest path runs through t1 into a and e, so both its ends are kept short. The constant, the
  // schedule's word and h are added a cycle ahead. And t1 is zero outside a round, so that a and e are loaded through
  // their adders, and no multiplexer follows those.

  localparam int A = 7, B = 6, C = 5, D = 4, E = 3, F = 2, G = 1, H = 0;

  word_t a, b, c, e, f, g, sum0, sum1, choice, t1, t2, next_h, addend_q;
  logic  stepping_q, resting_q, last_step_q, adding_q, changes;

  assign a = gen_state[A].working_q;
  assign b = gen_state[B].working_q;
  assign c = gen_state[C].working_q;
  assign e = gen_state[E].working_q;
  assign f = gen_state[F].working_q;
  assign g = gen_state[G].working_q;

  assign sum0    = Wide ? rotate(a, 28) ^ rotate(a, 34) ^ rotate(a, 39) : rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22);
  assign sum1    = Wide ? rotate(e, 14) ^ rotate(e, 18) ^ rotate(e, 41) : rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25);
  assign choice  = (e & f) ^ (~e & g);
  assign t1      = addend_q + (resting_q ? '0 : sum1) + (resting_q ? '0 : choice);
  assign t2      = sum0 + ((a & b) ^ (a & c) ^ (b & c));
  assign changes = starting_q || adding_q || stepping_q;

  for (genvar i = H; i <= A; i++) begin : gen_state
    word_t working_q, working_d, chained_q, sum, loaded;

    assign sum    = chained_q + working_q;
    assign loaded = starting_q ? state_i[WIDTH*i+:WIDTH] : sum;

    assign chained_o[WIDTH*i+:WIDTH] = chained_q;

    case (i)
      A: begin : gen_a
        assign working_d = add(t1, stepping_q ? t2 : loaded);
      end
      E: begin : gen_e
        assign working_d = add(t1, stepping_q ? gen_state[D].working_q : loaded);
      end
      default: begin : gen_moved
        assign working_d = stepping_q ? gen_state[i+1].working_q : loaded;
      end
    endcase

    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        working_q                <= '0;
        chained_q                <= '0;
        digest_o[WIDTH*i+:WIDTH] <= '0;
      end else begin
        if (changes) working_q <= working_d;
        if (starting_q || adding_q) chained_q <= working_d;
        if (adding_q) digest_o[WIDTH*i+:WIDTH] <= sum;
      end
    end
  end

  // Not a multiplexer, which Yosys would share with h's enable and then build twice.
  assign next_h = (gen_state[H].working_d & {WIDTH{changes}}) | (gen_state[H].working_q & {WIDTH{!changes}});

  always_ff @(posedge clk_i) begin
    addend_q <= clear_i || !scheduled_q ? '0 : add(gen_schedule[0].word_q + constant_q, next_h);

    if (clear_i) begin
      stepping_q     <= 1'b0;
      resting_q      <= 1'b1;
      last_step_q    <= 1'b0;
      adding_q       <= 1'b0;
      digest_valid_o <= 1'b0;
    end else begin
      stepping_q     <= scheduled_q;
      resting_q      <= !scheduled_q;  // t1's own copy, since stepping_q reaches the whole state
      last_step_q    <= pausing_q;
      adding_q       <= last_step_q;
      digest_valid_o <= adding_q || (digest_valid_o && !(takes && index_o == '1));
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && stepping_q) loads_between_rounds : assert (!starting_q && !adding_q);
  end
`endif
endmodule
