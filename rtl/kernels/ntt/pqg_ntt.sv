// SPDX-License-Identifier: Apache-2.0
// W = G * B in Z_12289[x]/(x^N + 1) by number-theoretic transform, with LANES butterflies.
// Every stream carries BEAT coefficients a beat, the lowest in the lowest bits and the constant term
// first. B is transformed once it is loaded, and stays for any number of products. The last beat of G starts one.
// Timing: a transform takes N * log2(N) / (2 * LANES) cycles. A product takes two of them, N / LANES cycles for
//         the pointwise pass, and one cycle for each beat of W. Nothing depends on the operands.
// Stalls: w_ready_i holds back the unloading. b_valid_i reaches g_ready_o combinationally.
// Secrets: clear_i abandons a product or a load and keeps a B that was whole and transformed. It wipes nothing; a
//          product of two zero operands overwrites every RAM word and data register.
module pqg_ntt #(
  parameter int N       = 512,  // 256, 512 or 1024
  parameter int LANES   = 8,    // 1, 2, 4, 8 or 16
  parameter bit USE_DSP = 1'b1,
  parameter int BEAT    = pqg_ntt_pkg::beat_length(LANES)  // a power of two, up to LANES
) (
  input  logic                  clk_i,
  input  logic                  clear_i,  // synchronous; raise it once after power-up
  output logic                  busy_o,   // a beat is being stored, B is being transformed or a product is under way
  input  logic                  b_valid_i,
  output logic                  b_ready_o,
  input  logic [BEAT-1:0][13:0] b_data_i,
  input  logic                  g_valid_i,
  output logic                  g_ready_o,
  input  logic [BEAT-1:0][13:0] g_data_i,
  output logic                  w_valid_o,
  input  logic                  w_ready_i,
  output logic [BEAT-1:0][13:0] w_data_o,
  output logic                  w_last_o
);
  if (!(N == 256 || N == 512 || N == 1024)) begin : gen_bad_n
    $error("pqg_ntt: N must be 256, 512 or 1024");
  end
  if (LANES < 1 || LANES > 16 || (LANES & (LANES - 1)) != 0) begin : gen_bad_lanes
    $error("pqg_ntt: LANES must be 1, 2, 4, 8 or 16");
  end
  if (BEAT < 1 || LANES % BEAT != 0) begin : gen_bad_beat
    $error("pqg_ntt: BEAT must divide LANES");
  end

  localparam int Slices = LANES / BEAT;  // beats in a word
  localparam int SliceW = pqg_size_pkg::index_bits(Slices);
  localparam int IndexW = $clog2(N / BEAT);
  localparam int AddrW  = $clog2(N / LANES);
  // The cycles of a step: 0 addresses the banks, 1 has their words, 2 the butterflies' operands.
  localparam int Results = 2 + pqg_ntt_pkg::butterfly_latency(USE_DSP);
  localparam int Write   = Results + 1;

  typedef logic [LANES-1:0][13:0] word_t;
  typedef logic [2*LANES-1:0][13:0] pair_t;

  typedef struct packed {
    logic              load, forward, inverse;
    logic              inverse_or_load;  // with from_table_q it picks the twiddle, in one LUT a bit
    logic              swap;
    logic [SliceW-1:0] slice;
  } step_t;

  // ---- Control

  logic                  loading, put_b, put_g, put_last, issued, swap, unloads, advance;
  logic [IndexW-1:0]     put_index, index;
  logic [3:0]            stage;
  logic [1:0][AddrW-1:0] read_addr, write_addr;
  pqg_ntt_pkg::pass_e    pass;
  step_t                 step;
  step_t [Results:1]     step_q;
  logic [Write:1]        writes_q;

  assign unloads = issued && pass == pqg_ntt_pkg::PassUnload;
  assign advance = !w_valid_o || w_ready_i;
  assign busy_o  = !loading || issued || writes_q != '0 || w_valid_o;

  pqg_operand_loader #(.BEATS(N / BEAT)) u_loader (
    .clk_i, .clear_i, .open_i(loading && !w_valid_o), .b_valid_i, .b_ready_o, .g_valid_i, .g_ready_o,
    .put_b_o(put_b), .put_g_o(put_g), .index_o(put_index), .last_o(put_last)
  );
  pqg_ntt_schedule #(.N(N), .LANES(LANES), .BEAT(BEAT), .DEPTH(Write + 1)) u_schedule (
    .clk_i, .clear_i, .advance_i(advance), .loading_o(loading), .put_b_i(put_b), .put_g_i(put_g),
    .put_index_i(put_index), .put_last_i(put_last), .valid_o(issued), .pass_o(pass), .stage_o(stage),
    .index_o(index), .swap_o(swap), .addr_o(read_addr)
  );
  pqg_delay #(.WIDTH(2 * AddrW), .CYCLES(Write)) u_write_addr (
    .clk_i, .clear_i(1'b0), .enable_i(1'b1), .data_i(read_addr), .data_o(write_addr)
  );

  assign step.load            = pass == pqg_ntt_pkg::PassLoad;
  assign step.forward         = pass == pqg_ntt_pkg::PassForward;
  assign step.inverse         = pass == pqg_ntt_pkg::PassInverse;
  assign step.inverse_or_load = pass inside {pqg_ntt_pkg::PassInverse, pqg_ntt_pkg::PassLoad};
  assign step.swap            = swap;
  assign step.slice           = SliceW'(index & IndexW'(Slices - 1));

  always_ff @(posedge clk_i) begin
    step_q   <= {step_q[Results-1:1], step};
    writes_q <= clear_i ? '0 : {writes_q[Write-1:1], issued && !unloads};
  end

  // ---- The two banks

  word_t [1:0]             read_words, write_words_q;
  logic  [1:0][Slices-1:0] write_enables_q;

  for (genvar k = 0; k < 2; k++) begin : gen_bank
    logic reads, is_second, both_written;

    assign reads        = issued && advance && !step.load && (!unloads || swap == (k == 0));
    assign is_second    = step_q[Results].swap == (k == 0);
    assign both_written = step_q[Results].forward || step_q[Results].inverse;

    always_ff @(posedge clk_i) begin
      if (clear_i || !writes_q[Results] || !(is_second || both_written)) write_enables_q[k] <= '0;
      else write_enables_q[k] <= step_q[Results].load ? Slices'(1) << step_q[Results].slice : '1;
    end

    for (genvar s = 0; s < Slices; s++) begin : gen_slice
      pqg_ram #(.WIDTH(14 * BEAT), .DEPTH(N / LANES), .STYLE(LANES < 4 ? "auto" : "distributed")) u_ram (
        .clk_i, .clear_i(1'b0), .we_i(write_enables_q[k][s]), .waddr_i(write_addr[k]),
        .wdata_i(write_words_q[k][BEAT*s+:BEAT]), .re_i(reads && !clear_i), .raddr_i(read_addr[k]),
        .rdata_o(read_words[k][BEAT*s+:BEAT])
      );
    end
  end

  // ---- The butterflies. A loaded beat goes through them as the twiddle, to be scaled, and so does B's transform.

  word_t                 twiddles;
  pair_t                 read_pair, side_by_side, interleaved, results;
  logic [BEAT-1:0][13:0] loaded;
  logic                  from_table_q;

  pqg_delay #(.WIDTH(14 * BEAT), .CYCLES(4)) u_loaded (
    .clk_i, .clear_i(1'b0), .enable_i(1'b1), .data_i(put_b ? b_data_i : g_data_i), .data_o(loaded)
  );

  // The inverse of a stage's twiddle j is minus its twiddle ~j. So the inverse pass reads the same table with
  // steps and lanes reversed, and exchanges u and v for the sign.
  pqg_ntt_twiddles #(.N(N), .LANES(LANES)) u_twiddles (
    .clk_i, .stage_i(stage), .step_i(index[AddrW-2:0] ^ {(AddrW - 1){step.inverse}}), .twiddles_o(twiddles)
  );

  always_ff @(posedge clk_i) from_table_q <= step_q[2].forward || step_q[2].inverse;

  assign read_pair = step_q[1].swap ? {read_words[0], read_words[1]} : read_words;

  for (genvar l = 0; l < LANES; l++) begin : gen_lane
    localparam logic [13:0] LoadScale = 14'(pqg_ntt_pkg::load_scale(N));

    logic [13:0] u_q, v_q, late_u, twiddle, top, bottom;

    assign twiddle = from_table_q ? (step_q[3].inverse_or_load ? twiddles[LANES-1-l] : twiddles[l])
                                  : (step_q[3].inverse_or_load ? loaded[l%BEAT] : late_u);

    always_ff @(posedge clk_i) begin
      u_q <= step_q[1].inverse ? read_pair[2*l+1] : read_pair[l];
      if (step_q[1].load) v_q <= LoadScale;
      else v_q <= step_q[1].inverse ? read_pair[2*l] : read_pair[LANES+l];
    end

    pqg_ntt_butterfly #(.USE_DSP(USE_DSP)) u_butterfly (
      .clk_i, .clear_i, .u_i(u_q), .v_i(v_q), .inverse_i(step_q[2].inverse), .late_u_o(late_u),
      .twiddle_i(twiddle), .forward_i(step_q[Results-3].forward), .top_o(top), .bottom_o(bottom)
    );

    assign {side_by_side[LANES+l], side_by_side[l]} = {bottom, top};
    assign {interleaved[2*l+1], interleaved[2*l]}   = {bottom, top};
  end

  assign results = step_q[Results].forward ? interleaved : side_by_side;

  always_ff @(posedge clk_i) begin
    write_words_q <= step_q[Results].swap ? {results[LANES-1:0], results[2*LANES-1:LANES]} : results;
  end

  // ---- Unloading, straight from the banks' read registers

  word_t             w_word;
  logic              w_bank_q;
  logic [SliceW-1:0] w_slice_q;

  always_ff @(posedge clk_i) begin
    if (clear_i) w_valid_o <= 1'b0;
    else if (advance) w_valid_o <= unloads;
    if (advance) begin
      w_bank_q  <= !swap;
      w_slice_q <= step.slice;
      w_last_o  <= index == '1;
    end
  end

  assign w_word = w_bank_q ? read_words[1] : read_words[0];

  always_comb begin
    w_data_o = w_word[BEAT-1:0];
    for (int s = 1; s < Slices; s++) if (w_slice_q == SliceW'(s)) w_data_o = w_word[BEAT*s+:BEAT];
  end
endmodule
