// SPDX-License-Identifier: Apache-2.0
// A row of lanes that add multiples of TERMS stored rows: y[j] = a[j] + sum of b[t][j] * c[t], in GF(2^W - 1).
// Zero has two codes, all zeros and all ones, in operands and results alike; which one a result has depends on the
// form. To subtract, pass ~c.
// Each term stores WORDS rows, of which word_i chooses one. They are written in slices of SLICE lanes.
// Synthesis keeps each instance's own copy of the registers that reach all its lanes. For a faster clock, cut a long
// row into several instances.
// Timing: one row a cycle, after pqg_mersenne_dot_pkg::latency(W, TERMS) cycles; y_o holds until the next. a_i is
//         registered at once, so it may come straight from a block RAM. A stored row may not change while a row that
//         uses it is under way.
// Secrets: clear_i wipes every stage in one cycle. The stored rows are the caller's to overwrite.
module pqg_mersenne_dot #(
  parameter  int W        = 7,  // 3, 5 or 7
  parameter  int COUNT    = 8,
  parameter  int TERMS    = 2,  // even, at most 8
  parameter  int WORDS    = 1,
  parameter  int SLICE    = COUNT,  // divides COUNT, unless WORDS is 1
  parameter  bit USE_DSP  = 1'b0,
  parameter  bit FAST_SIM = 1'b0,  // the same results and timing, in a form meant for simulators only
  localparam int Slices   = pqg_size_pkg::ceil_div(COUNT, SLICE),
  localparam int WordW    = pqg_size_pkg::index_bits(WORDS)
) (
  input  logic                         clk_i,
  input  logic                         clear_i,
  input  logic [TERMS-1:0][Slices-1:0] store_i,
  input  logic [WordW-1:0]             store_word_i,
  input  logic [COUNT-1:0][W-1:0]      store_row_i,
  input  logic                         valid_i,
  input  logic [COUNT-1:0][W-1:0]      a_i,
  input  logic [WordW-1:0]             word_i,
  input  logic [TERMS-1:0][W-1:0]      c_i,
  output logic [COUNT-1:0][W-1:0]      y_o
);
  if (!(W inside {3, 5, 7}) || !(TERMS inside {2, 4, 6, 8})) begin : gen_bad_parameters
    $error("pqg_mersenne_dot: W must be 3, 5 or 7, and TERMS 2, 4, 6 or 8");
  end

  localparam int Latency = pqg_mersenne_dot_pkg::latency(W, TERMS);
  localparam bit InLuts  = !USE_DSP && !FAST_SIM;

  typedef logic [COUNT-1:0][W-1:0] row_t;

  // By cycles since valid_i. Each form reads only the stages that it needs.
  /* verilator lint_off UNUSEDSIGNAL */
  logic [Latency-1:1]                   valid_q;
  logic [Latency-1:1][WordW-1:0]        word_q;
  logic [Latency-1:1][TERMS-1:0][W-1:0] c_q;
  /* verilator lint_on UNUSEDSIGNAL */
  row_t                                 a_q;
  row_t                                 b[TERMS];

  (* keep *) always_ff @(posedge clk_i) begin
    valid_q <= clear_i ? '0 : {valid_q[Latency-2:1], valid_i};
    word_q  <= clear_i ? '0 : {word_q[Latency-2:1], word_i};
  end

  always_ff @(posedge clk_i) begin
    c_q <= clear_i ? '0 : {c_q[Latency-2:1], c_i};
    if (clear_i) a_q <= '0;
    else if (valid_i) a_q <= a_i;
  end

  // ---- The stored rows. Each bit of b is read in the stage that uses it.

  for (genvar t = 0; t < TERMS; t++) begin : gen_term
    if (WORDS == 1) begin : gen_register
      row_t row_q;
      logic unused_word;
      assign b[t]        = row_q;
      assign unused_word = ^store_word_i;

      always_ff @(posedge clk_i) begin
        if (store_i[t] != '0) for (int j = 0; j < COUNT; j++) if (store_i[t][j/SLICE]) row_q[j] <= store_row_i[j];
      end
    end else if (!InLuts) begin : gen_whole
      localparam int Stage = FAST_SIM ? 1 : t + 1;

      pqg_ram #(.WIDTH(COUNT * W), .DEPTH(WORDS), .STYLE("distributed"), .LATENCY(0), .SLICES(Slices)) u_rows (
        .clk_i, .clear_i, .we_i(store_i[t]), .waddr_i(store_word_i), .wdata_i(store_row_i), .re_i(valid_q[Stage]),
        .raddr_i(word_q[Stage]), .rdata_o(b[t])
      );
    end else begin : gen_planes
      logic [W-1:0][COUNT-1:0] written, read;
      row_t                    row;
      assign b[t] = row;

      always_comb for (int j = 0; j < COUNT; j++) for (int k = 0; k < W; k++) written[k][j] = store_row_i[j][k];
      always_comb for (int j = 0; j < COUNT; j++) for (int k = 0; k < W; k++) row[j][k] = read[k][j];

      for (genvar k = 0; k < W; k++) begin : gen_plane
        localparam int Stage = 1 + (t / 2 * W + k) / 2;

        pqg_ram #(.WIDTH(COUNT), .DEPTH(WORDS), .STYLE("distributed"), .LATENCY(0), .SLICES(Slices)) u_bits (
          .clk_i, .clear_i, .we_i(store_i[t]), .waddr_i(store_word_i), .wdata_i(written[k]), .re_i(valid_q[Stage]),
          .raddr_i(word_q[Stage]), .rdata_o(read[k])
        );
      end
    end
  end

  // ---- The lanes

  if (FAST_SIM) begin : gen_fast
    // Eight lanes at once: the even ones in one machine word and the odd ones in another, 2W bits each.
    localparam int Chunks = pqg_size_pkg::ceil_div(COUNT, 8);
    localparam logic [8*W-1:0] Even = {4{{W{1'b0}}, {W{1'b1}}}};

    typedef logic [Chunks-1:0][8*W-1:0] chunks_t;

    function automatic logic [8*W-1:0] four_lanes(logic [8*W-1:0] addend, logic [8*W-1:0] factor, logic [W-1:0] c);
      logic [8*W-1:0] x = (addend & Even) + (factor & Even) * (8 * W)'(c);
      x = (x & Even) + ((x >> W) & Even);
      return (x & Even) + ((x >> W) & Even);
    endfunction

    for (genvar s = 2; s <= Latency; s++) begin : gen_stage
      row_t row_q;
      if (s == 2) begin : gen_sum
        always_ff @(posedge clk_i) begin
          if (clear_i) begin
            row_q <= '0;
          end else if (valid_q[1]) begin : all_terms
            chunks_t sum, factor;
            sum = chunks_t'(a_q);
            for (int t = 0; t < TERMS; t++) begin
              factor = chunks_t'(b[t]);
              for (int i = 0; i < Chunks; i++) begin
                sum[i] = four_lanes(sum[i], factor[i], c_q[1][t])
                         | (four_lanes(sum[i] >> W, factor[i] >> W, c_q[1][t]) << W);
              end
            end
            row_q <= row_t'(sum);
          end
        end
      end else begin : gen_wait
        always_ff @(posedge clk_i) begin
          if (clear_i) row_q <= '0;
          else if (valid_q[s-1]) row_q <= gen_stage[s-1].row_q;
        end
      end
    end
    assign y_o = gen_stage[Latency].row_q;

  end else if (USE_DSP) begin : gen_dsp
    logic [TERMS-1:0][W-1:0] c;
    for (genvar t = 0; t < TERMS; t++) begin : gen_scalar
      assign c[t] = c_q[t+1][t];
    end

    for (genvar j = 0; j < COUNT; j++) begin : gen_lane
      logic [TERMS-1:0][W-1:0] factors;
      always_comb for (int t = 0; t < TERMS; t++) factors[t] = b[t][j];

      pqg_mersenne_dot_dsp_lane #(.W(W), .TERMS(TERMS)) u_lane (
        .clk_i, .clear_i, .enable_i(valid_q[Latency-1]), .a_i(a_q[j]), .b_i(factors), .c_i(c), .y_o(y_o[j])
      );
    end

  end else begin : gen_lut
    localparam int Adders = W * TERMS / 2;

    logic [Adders-1:0][1:0][W-1:0] choices;

    function automatic logic [W-1:0] plus(logic [W-1:0] x, logic [W-1:0] y);
      logic [W:0] sum = {1'b0, x} + {1'b0, y};
      return sum[W-1:0] + W'(sum[W]);
    endfunction

    for (genvar p = 0; p < TERMS / 2; p++) begin : gen_pair
      localparam int First = 1 + p * W / 2, Last = 1 + (p * W + W - 1) / 2;

      for (genvar s = 1; s <= Last; s++) begin : gen_stage
        logic [1:0][W-1:0] choice_d, choice_q;

        if (s == 1) begin : gen_sums
          assign choice_d = {plus(c_i[2*p], ~c_i[2*p+1]), plus(c_i[2*p], c_i[2*p+1])};
        end else begin : gen_later
          assign choice_d = gen_stage[s-1].choice_q;
        end

        if (s < First) begin : gen_waiting
          always_ff @(posedge clk_i) choice_q <= clear_i ? '0 : choice_d;
        end else begin : gen_in_use
          (* keep *) always_ff @(posedge clk_i) choice_q <= clear_i ? '0 : choice_d;
        end
      end

      for (genvar k = 0; k < W; k++) begin : gen_bit
        localparam int Stage = 1 + (p * W + k) / 2;
        assign choices[p*W+k] = gen_stage[Stage].choice_q;
      end
    end

    for (genvar j = 0; j < COUNT; j++) begin : gen_lane
      logic [TERMS-1:0][W-1:0] factors;
      always_comb for (int t = 0; t < TERMS; t++) factors[t] = b[t][j];

      pqg_mersenne_dot_lane #(.W(W), .TERMS(TERMS)) u_lane (
        .clk_i, .clear_i, .enable_i(valid_q), .a_i(a_q[j]), .b_i(factors), .choices_i(choices), .y_o(y_o[j])
      );
    end
  end
endmodule
