// SPDX-License-Identifier: Apache-2.0
// LEDAcrypt's Q-decoder, in constant time. The scheme is broken: this is for research only.
//
// `key` takes the positions of h_0 to h_(n0-1) and then of each q_ij, row by row. A key serves any number of words.
// `word` takes a received word: n0 blocks of ceil(P / LANES) beats, each block from its highest beat down, with
// lanes beyond P ignored. word_last_i on the final beat of the first block ends the word there, and makes that
// block the last of a word whose others are zero (a KEM ciphertext). Decoding starts by itself.
// `error` gives the n0 blocks of the error in the same order, with the verdicts on every beat.
//
// Every step is a pass that adds up rotations of stored vectors:
//   Spread, TimesQ, TimesH, and then ITERATIONS times Sigma, Rho, TimesQ, TimesH.
// Each syndrome is the first one plus H Q e for the whole error e, so that flips need no list and no memory.
//
// Timing: Spread and Rho take a cycle for each tap and word, and the binary passes a quarter of that. Each ends in a
//         fixed drain, whatever the key and the word are. Loading takes a cycle a beat and 3 more a block;
//         unloading a cycle a beat and up to 7 more a block.
// Stalls: both ready outputs come from registers alone. error_data_o shows secrets while it is not valid, too.
// Secrets: one cycle of clear_i, which is also the reset, drops the key and starts a wipe of every register and RAM.
//          It lasts pqg_ledacrypt_pkg::wipe_cycles(P, LANES) cycles.
module pqg_qdecoder #(
  parameter  int P          = 15013,
  parameter  int LANES      = 64,
  parameter  int ITERATIONS = pqg_ledacrypt_pkg::default_iterations(P),
  localparam int PositionW  = $clog2(P)
) (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  logic                 cancel_i,  // forgets a partly loaded word; keep word_valid_i low meanwhile
  output logic [2:0]           phase_o,   // pqg_ledacrypt_pkg::phase_e, with Spread shown as TimesQ

  input  logic                 key_valid_i,
  output logic                 key_ready_o,
  input  logic [PositionW-1:0] key_position_i,  // below P

  input  logic                 word_valid_i,
  output logic                 word_ready_o,
  input  logic [LANES-1:0]     word_data_i,
  input  logic                 word_last_i,

  output logic                 error_valid_o,
  input  logic                 error_ready_i,
  output logic [LANES-1:0]     error_data_o,
  output logic                 error_last_o,
  output logic                 error_converged_o,  // the stop test passed
  output logic                 error_weight_ok_o   // the error has weight t
);
  if (!pqg_ledacrypt_pkg::is_block_size(P)) begin : gen_bad_p
    $error("pqg_qdecoder: P must be the block size of a LEDAcrypt parameter set");
  end
  if (LANES < 8 || LANES > 256 || LANES != 1 << $clog2(LANES)) begin : gen_bad_lanes
    $error("pqg_qdecoder: LANES must be a power of two from 8 to 256");
  end
  if (ITERATIONS < 1 || ITERATIONS > 15) begin : gen_bad_iterations
    $error("pqg_qdecoder: ITERATIONS must be from 1 to 15");
  end

  localparam int Blocks     = pqg_ledacrypt_pkg::blocks(P);
  localparam int SigmaW     = pqg_ledacrypt_pkg::sigma_bits(P);
  localparam int RhoW       = $clog2(pqg_ledacrypt_pkg::h_weight(P) * pqg_ledacrypt_pkg::q_weight(P) + 1);
  localparam int Words      = pqg_ledacrypt_pkg::words(P, LANES);
  localparam int Top        = P / LANES;  // the word that holds element P - 1; the spare words above it repeat others
  localparam int Tail       = P % LANES;  // elements in the top word
  localparam int WordW      = $clog2(Words);
  localparam int SlotW      = $clog2(Blocks);
  localparam int KeyW       = $clog2(pqg_ledacrypt_pkg::key_positions(P));
  localparam int IterationW = $clog2(ITERATIONS + 1);
  localparam int KeptWords  = (Blocks + 1) * Words;
  localparam int KeptW      = $clog2(KeptWords);

  // ---- Control. Every phase steps through the words of its vectors, from the spare words down.

  pqg_ledacrypt_pkg::phase_e phase_q, phase_d;
  logic                      wiping, loading, spread, times_q, times_h, sigma, rho, unloading, binary;
  logic [IterationW-1:0]     iteration_q;  // Rho passes so far
  logic [SlotW-1:0]          slot_q;
  logic [WordW-1:0]          word_q;
  logic                      at_spare_q, at_top_q, at_zero_q;
  logic [1:0]                seam_q;  // after word 0 of a loaded block: recalling its top word, then rewriting it
  logic                      pass_ended_q, one_block_q, half_wiped_q, all_read_q;
  logic                      fresh, start, step, ends_vector, ends_pass, cancelled, last_slot, reaches_top;
  logic                      result_q, advance, weighing;

  assign phase_o   = spread ? pqg_ledacrypt_pkg::PhaseTimesQ : phase_q;
  assign wiping    = phase_q == pqg_ledacrypt_pkg::PhaseWipe;
  assign loading   = phase_q == pqg_ledacrypt_pkg::PhaseLoad;
  assign spread    = phase_q == pqg_ledacrypt_pkg::PhaseSpread;
  assign times_q   = phase_q == pqg_ledacrypt_pkg::PhaseTimesQ;
  assign times_h   = phase_q == pqg_ledacrypt_pkg::PhaseTimesH;
  assign sigma     = phase_q == pqg_ledacrypt_pkg::PhaseSigma;
  assign rho       = phase_q == pqg_ledacrypt_pkg::PhaseRho;
  assign unloading = phase_q == pqg_ledacrypt_pkg::PhaseUnload;
  assign binary    = times_q || times_h || sigma;

  // Word 0 stays on offer, as a stream's data must, until the seam has been made from it.
  assign word_ready_o = loading && !at_spare_q && !at_zero_q;
  assign key_ready_o  = loading;
  assign cancelled    = loading && cancel_i;
  assign advance      = !error_valid_o || error_ready_i;
  assign fresh        = iteration_q == '0;
  assign last_slot    = slot_q == SlotW'(Blocks - 1);
  assign start        = pass_ended_q && (spread || binary || rho);

  assign step = wiping || result_q || (loading && (at_spare_q || word_valid_i))
                || (unloading && advance && !all_read_q && !weighing);
  assign reaches_top = at_spare_q && (loading || word_q == WordW'(Top + 1));  // loading skips the spare words
  assign ends_vector = step && (loading ? seam_q[1] : at_zero_q);
  assign ends_pass   = ends_vector && (last_slot || times_h || (loading && slot_q == '0 && word_last_i));

  always_comb begin
    phase_d = phase_q;
    unique case (phase_q)
      pqg_ledacrypt_pkg::PhaseWipe:   if (ends_pass && half_wiped_q) phase_d = pqg_ledacrypt_pkg::PhaseLoad;
      pqg_ledacrypt_pkg::PhaseLoad:   if (ends_pass) phase_d = pqg_ledacrypt_pkg::PhaseSpread;
      pqg_ledacrypt_pkg::PhaseSpread: if (ends_pass) phase_d = pqg_ledacrypt_pkg::PhaseTimesQ;
      pqg_ledacrypt_pkg::PhaseTimesQ: if (ends_pass) phase_d = pqg_ledacrypt_pkg::PhaseTimesH;
      pqg_ledacrypt_pkg::PhaseTimesH: begin
        if (ends_pass && iteration_q == IterationW'(ITERATIONS)) phase_d = pqg_ledacrypt_pkg::PhaseUnload;
        else if (ends_pass) phase_d = pqg_ledacrypt_pkg::PhaseSigma;
      end
      pqg_ledacrypt_pkg::PhaseSigma:  if (ends_pass) phase_d = pqg_ledacrypt_pkg::PhaseRho;
      pqg_ledacrypt_pkg::PhaseRho:    if (ends_pass) phase_d = pqg_ledacrypt_pkg::PhaseTimesQ;
      pqg_ledacrypt_pkg::PhaseUnload: if (error_last_o && error_ready_i) phase_d = pqg_ledacrypt_pkg::PhaseLoad;
      default:                        phase_d = pqg_ledacrypt_pkg::PhaseWipe;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      phase_q      <= pqg_ledacrypt_pkg::PhaseWipe;
      pass_ended_q <= 1'b0;
      one_block_q  <= 1'b0;
      half_wiped_q <= 1'b0;
      all_read_q   <= 1'b0;
    end else begin
      phase_q      <= phase_d;
      pass_ended_q <= ends_pass;
      one_block_q  <= loading ? slot_q == '0 : one_block_q && spread;
      half_wiped_q <= wiping && (half_wiped_q || ends_pass);
      all_read_q   <= unloading && (all_read_q || ends_pass);
    end

    if (clear_i || loading) iteration_q <= '0;
    else if (rho && ends_pass) iteration_q <= iteration_q + 1'b1;

    if (clear_i || cancelled || ends_pass) slot_q <= '0;
    else if (ends_vector) slot_q <= slot_q + 1'b1;

    if (clear_i || cancelled || (step && (at_zero_q || seam_q[1]))) begin
      word_q     <= WordW'(Words - 1);
      at_spare_q <= 1'b1;
      at_top_q   <= 1'b0;
      at_zero_q  <= 1'b0;
    end else if (step) begin
      word_q     <= reaches_top ? WordW'(Top) : word_q - 1'b1;
      at_spare_q <= at_spare_q && !reaches_top;
      at_top_q   <= reaches_top;
      at_zero_q  <= word_q == WordW'(1);
    end

    if (clear_i) seam_q <= '0;
    else seam_q <= {seam_q[0], loading && step && at_zero_q};
  end

  // ---- The products

  pqg_ledacrypt_pkg::form_e     read_form_q, write_form;
  logic                         tap, tap_last, window_valid, window_last, sum, write, binary_q;
  logic [SlotW-1:0]             tap_slot;
  logic [WordW-1:0]             tap_word, write_word_q;
  logic [PositionW-1:0]         tap_position;
  logic [4*LANES-1:0]           window;
  logic [LANES-1:0]             fifth_bits, bits, bits_q, write_data_q;
  logic [SigmaW-1:1][LANES-1:0] upper_bits;
  logic [RhoW-1:0]              threshold;
  logic [KeptW-1:0]             kept_addr_q;

  always_comb begin
    if (spread || times_h || rho || half_wiped_q) write_form = pqg_ledacrypt_pkg::FormSide;
    else if (times_q) write_form = pqg_ledacrypt_pkg::FormBinary;
    else write_form = pqg_ledacrypt_pkg::FormCounts;
  end

  always_ff @(posedge clk_i) begin
    binary_q <= binary;
    if (times_q || sigma) read_form_q <= pqg_ledacrypt_pkg::FormSide;
    else if (times_h) read_form_q <= pqg_ledacrypt_pkg::FormBinary;
    else read_form_q <= pqg_ledacrypt_pkg::FormCounts;
  end

  pqg_qdecoder_taps #(.P(P), .LANES(LANES)) u_taps (
    .clk_i, .clear_i, .wipe_i(wiping), .wipe_addr_i(kept_addr_q[KeyW-1:0]),
    .key_i(key_valid_i && key_ready_o), .key_position_i,
    .start_i(start), .phase_i(phase_q), .binary_i(binary), .one_block_i(one_block_q),
    .tap_o(tap), .tap_slot_o(tap_slot), .tap_word_o(tap_word), .tap_position_o(tap_position), .tap_last_o(tap_last)
  );
  pqg_qdecoder_vectors #(.P(P), .LANES(LANES)) u_vectors (
    .clk_i, .clear_i,
    .write_i(write), .write_form_i(write_form), .write_slot_i(slot_q), .write_word_i(word_q),
    .write_data_i({upper_bits, write_data_q}),
    .tap_i(tap), .tap_form_i(read_form_q), .tap_slot_i(tap_slot), .tap_word_i(tap_word),
    .tap_position_i(tap_position), .tap_transposed_i(sigma || rho), .tap_last_i(tap_last),
    .window_valid_o(window_valid), .window_last_o(window_last), .window_o(window), .fifth_bits_o(fifth_bits)
  );

  // A word is loaded with its upper bits zero, so that Spread finds its ones above a threshold of zero.
  // The syndrome leaves slowly, for the weigher.
  pqg_qdecoder_sums #(.LANES(LANES), .COUNT_W(SigmaW), .SUM_W(RhoW)) u_sums (
    .clk_i, .clear_i(clear_i || unloading), .binary_i(binary_q), .slow_i(times_h), .threshold_i(threshold),
    .window_valid_i(window_valid), .window_last_i(window_last), .window_i(window), .fifth_bits_i(fifth_bits),
    .word_o(sum), .bits_o(bits), .upper_o(upper_bits)
  );

  // Nothing flips once the stop test has passed.
  always_ff @(posedge clk_i) begin
    result_q <= sum && !clear_i;
    bits_q   <= clear_i || !sum || (rho && !fresh && error_converged_o) ? '0 : bits;
  end

  pqg_qdecoder_weigher #(.P(P), .LANES(LANES), .SUM_W(RhoW)) u_weigher (
    .clk_i, .clear_i, .phase_i(phase_q), .start_i(start),
    .count_i(result_q && !at_spare_q && (times_h || rho)), .word_i(write_word_q), .data_i(write_data_q),
    .busy_o(weighing), .threshold_o(threshold), .converged_o(error_converged_o), .weight_ok_o(error_weight_ok_o)
  );

  // ---- What is kept between passes: the error's blocks and then the first syndrome, in the order of their use,
  // so that one counter addresses them. While a block loads, its top word waits here for the seam.

  logic [KeptW-1:0] keep_addr_q;
  logic             keep_q, read_q, read_top_q, read_last_q, keeps, recall;
  logic [LANES-1:0] kept, kept_q;

  assign keeps        = wiping || times_h || rho || unloading;
  assign recall       = ((times_h || rho) && !fresh) || unloading;
  assign error_data_o = kept_q;

  pqg_ram #(.WIDTH(LANES), .DEPTH(KeptWords), .STYLE("block")) u_kept (
    .clk_i, .clear_i(wiping), .we_i(keep_q), .waddr_i(keep_addr_q), .wdata_i(write_data_q),
    .re_i(advance && !keep_q), .raddr_i(kept_addr_q), .rdata_o(kept)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i || loading) kept_addr_q <= KeptW'(Blocks * Words);
    else if (step && keeps) kept_addr_q <= kept_addr_q == KeptW'(KeptWords - 1) ? '0 : kept_addr_q + 1'b1;

    if (clear_i) begin
      read_q        <= 1'b0;
      read_top_q    <= 1'b0;
      read_last_q   <= 1'b0;
      error_valid_o <= 1'b0;
      error_last_o  <= 1'b0;
    end else if (advance) begin
      read_q        <= unloading && step && !at_spare_q;
      read_top_q    <= unloading && step && at_top_q;
      read_last_q   <= unloading && ends_pass;
      error_valid_o <= read_q;
      error_last_o  <= read_last_q;
    end

    if (clear_i || !(recall || seam_q[0])) kept_q[Tail-1:0] <= '0;
    else if (advance) kept_q[Tail-1:0] <= kept[Tail-1:0];

    if (clear_i || !recall || (advance && read_top_q)) kept_q[LANES-1:Tail] <= '0;
    else if (advance) kept_q[LANES-1:Tail] <= kept[LANES-1:Tail];
  end

  // ---- The write stage. Its three sources are zero unless in use, so they need no multiplexer. At the seam, word 0
  // gives the top word its high lanes. A one-block word is spread as the last block of a word whose others are zero.

  logic             straight_q;  // loading, and not at the seam
  logic [LANES-1:0] loaded;

  assign write  = step && !unloading && !(loading && at_spare_q);
  assign loaded = word_data_i & {LANES{straight_q}} | word_data_i << Tail & {LANES{seam_q[1]}};

  always_ff @(posedge clk_i) begin
    straight_q  <= loading && !clear_i && !seam_q[0] && !seam_q[1] && !(step && at_zero_q);
    keep_q      <= write && !clear_i && (wiping || rho || (times_h && fresh) || (loading && at_top_q));
    keep_addr_q <= kept_addr_q;

    if (clear_i) write_word_q <= '0;
    else if (write) write_word_q <= word_q;

    if (clear_i || (spread && one_block_q && !last_slot)) write_data_q <= '0;
    else if (write) write_data_q <= loaded ^ bits_q ^ kept_q;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && seam_q != '0) word_held_at_seam : assert (word_valid_i);
    if (!clear_i && cancelled) no_word_while_cancelled : assert (!word_valid_i);
  end
`endif
endmodule
