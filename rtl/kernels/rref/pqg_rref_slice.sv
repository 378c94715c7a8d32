// SPDX-License-Identifier: Apache-2.0
// COUNT lanes of pqg_rref, with the two sources of their words: the row that is being loaded, and a ring buffer in
// which a word waits while its factors are worked out. Each slice has its own copy of the registers that steer it.
// Yosys rebuilds a RAM's read address register without its `keep`, so each of those follows another copy.
// Timing: the inputs named next_ come a cycle early. The ring gives a word WAIT cycles after put_i, while time_i
//         counts. The lanes are a pqg_mersenne_dot.
// Secrets: next_clear_i wipes the registers. The ring and the pivot rows are the caller's to overwrite.
module pqg_rref_slice #(
  parameter  int W        = 7,
  parameter  int COUNT    = 12,
  parameter  int PIVOTS   = 2,
  parameter  int WORDS    = 1,
  parameter  int WAIT     = 8,
  parameter  bit USE_DSP  = 1'b0,
  parameter  bit FAST_SIM = 1'b0,
  localparam int SourceW  = $clog2(WORDS + 1),
  localparam int StoreW   = pqg_size_pkg::index_bits(WORDS) + 1  // a block and a word
) (
  input  logic                               clk_i,
  input  logic                               next_clear_i,
  input  logic                               in_ready_i,  // the later words of in_words_i are kept
  input  logic [WORDS-1:0][COUNT-1:0][W-1:0] in_words_i,
  input  logic [4:0]                         time_i,
  input  logic                               put_i,
  input  logic [COUNT-1:0][W-1:0]            read_i,
  input  logic [SourceW-1:0]                 next_source_i,  // an input word, or WORDS for the ring
  input  logic                               next_runs_i,
  input  logic [StoreW-1:0]                  next_word_i,
  input  logic [PIVOTS-1:0][W-1:0]           factors_i,
  input  logic [PIVOTS-1:0]                  next_store_i,  // result_o, as a word of these pivot rows
  input  logic [StoreW-1:0]                  next_store_word_i,
  output logic [COUNT-1:0][W-1:0]            result_o
);
  localparam int RingDepth = 2 ** $bits(time_i);

  if (WAIT < 1 || WAIT > RingDepth) begin : gen_bad_wait
    $error("pqg_rref_slice: WAIT must be from 1 to 32");
  end

  logic [COUNT-1:0][W-1:0] sources[WORDS+1];
  logic [SourceW-1:0]      source_q;
  logic [StoreW-1:0]       row_word_q, store_word_q;
  logic [PIVOTS-1:0]       store_q;
  logic [4:0]              time_q, due_q;
  logic                    clear_q, runs_q;

  (* keep *) always_ff @(posedge clk_i) begin
    clear_q      <= next_clear_i;
    runs_q       <= next_runs_i;
    time_q       <= time_i;
    store_q      <= next_store_i;
    store_word_q <= next_store_word_i;
    source_q     <= clear_q ? '0 : next_source_i;
    row_word_q   <= clear_q ? '0 : next_word_i;
    due_q        <= clear_q ? '0 : time_q + 5'(1 - WAIT);
  end

  assign sources[0] = in_words_i[0];
  for (genvar w = 1; w < WORDS; w++) begin : gen_in_word
    logic [COUNT-1:0][W-1:0] word_q;
    assign sources[w] = word_q;

    always_ff @(posedge clk_i) begin
      if (clear_q) word_q <= '0;
      else if (in_ready_i) word_q <= in_words_i[w];
    end
  end

  if (WORDS == 1) begin : gen_one_word
    logic unused_ready;
    assign unused_ready = in_ready_i;
  end

  pqg_ram #(.WIDTH(COUNT * W), .DEPTH(RingDepth), .STYLE("distributed"), .LATENCY(0)) u_ring (
    .clk_i, .clear_i(clear_q), .we_i(put_i), .waddr_i(time_q), .wdata_i(read_i), .re_i(1'b1), .raddr_i(due_q),
    .rdata_o(sources[WORDS])
  );

  pqg_mersenne_dot #(
    .W(W), .COUNT(COUNT), .TERMS(PIVOTS), .WORDS(2 ** StoreW), .USE_DSP(USE_DSP), .FAST_SIM(FAST_SIM)
  ) u_lanes (
    .clk_i, .clear_i(clear_q), .store_i(store_q), .store_word_i(store_word_q), .store_row_i(result_o),
    .valid_i(runs_q), .a_i(sources[source_q]), .word_i(row_word_q), .c_i(factors_i), .y_o(result_o)
  );
endmodule
