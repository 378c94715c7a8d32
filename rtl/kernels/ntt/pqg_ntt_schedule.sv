// SPDX-License-Identifier: Apache-2.0
// The order of pqg_ntt's work. In each cycle it names one step: a pass, and the two words that it touches.
//
// The transform has constant geometry: step w of every forward stage reads words w and w + Words / 2 and makes
// words 2w and 2w + 1, and an inverse stage does the opposite. Results go back to the places that were read, so
// a stage only turns the bits of every word's number by one. That keeps their parity, which is the bank.
// A stage needs no word sooner than Words / 4 steps after it was begun, so the pipeline drains between passes
// only when it is longer than that.
module pqg_ntt_schedule #(
  parameter  int N      = 512,
  parameter  int LANES  = 8,
  parameter  int BEAT   = 4,
  parameter  int DEPTH  = 13,  // cycles from a step until a later one can read its results
  localparam int Beats  = N / BEAT,
  localparam int IndexW = $clog2(Beats),
  localparam int AddrW  = $clog2(N / LANES)
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic                  advance_i,  // low only to hold back an unloading step
  output logic                  loading_o,
  input  logic                  put_b_i,
  input  logic                  put_g_i,
  input  logic [IndexW-1:0]     put_index_i,
  input  logic                  put_last_i,

  output logic                  valid_o,
  output pqg_ntt_pkg::pass_e    pass_o,
  output logic [3:0]            stage_o,
  output logic [IndexW-1:0]     index_o,  // the step, the word or the beat, as the pass counts
  output logic                  swap_o,   // the second word, the only one that some passes write, is in bank 0
  output logic [1:0][AddrW-1:0] addr_o    // by bank
);
  localparam int Stages = $clog2(N);
  localparam int Words  = N / LANES;
  localparam int Pause  = pqg_size_pkg::max(DEPTH - Words / 4, 0);
  localparam int PauseW = pqg_size_pkg::index_bits(Pause + 1);

  typedef logic [AddrW-1:0] word_t;

  pqg_ntt_pkg::pass_e pass_q, next_pass;
  logic [3:0]         stage_q;  // the forward stages done, or the inverse stage under way
  logic [IndexW-1:0]  count_q, index;
  logic [PauseW-1:0]  pause_q;
  logic               on_b_q, steps, ends, in_stage, streams, first_on_b, second_on_b, swap;
  word_t              first, streamed, first_place, second_place, first_addr, second_addr;

  // A word's number, turned back to where it was loaded.
  function automatic word_t place(word_t word, logic [3:0] stage);
    place = word;
    for (int s = 1; s <= Stages; s++) if (stage == 4'(s)) place = AddrW'({word, word} >> (s % AddrW));
  endfunction

  assign loading_o = pass_q == pqg_ntt_pkg::PassLoad;
  assign in_stage  = pass_q == pqg_ntt_pkg::PassForward || pass_q == pqg_ntt_pkg::PassInverse;
  assign streams   = !in_stage && pass_q != pqg_ntt_pkg::PassPointwise;
  assign index     = loading_o ? put_index_i : count_q;
  assign steps     = loading_o ? put_b_i || put_g_i : Pause == 0 || pause_q == '0;

  always_comb begin
    ends      = count_q[AddrW-2:0] == '1;
    next_pass = pass_q;
    unique case (pass_q)
      pqg_ntt_pkg::PassLoad: begin
        ends      = put_last_i;
        next_pass = pqg_ntt_pkg::PassForward;
      end
      pqg_ntt_pkg::PassForward: begin
        if (stage_q == 4'(Stages - 1)) next_pass = on_b_q ? pqg_ntt_pkg::PassLoad : pqg_ntt_pkg::PassPointwise;
      end
      pqg_ntt_pkg::PassPointwise: begin
        ends      = first == '1;
        next_pass = pqg_ntt_pkg::PassInverse;
      end
      pqg_ntt_pkg::PassInverse: if (stage_q == '0) next_pass = pqg_ntt_pkg::PassUnload;
      default: begin
        ends      = count_q == '1;
        next_pass = pqg_ntt_pkg::PassLoad;
      end
    endcase
  end

  // Only the count is turned, straight from its register: words are loaded and unloaded where no stage has turned them.
  assign first        = count_q[AddrW-1:0];
  assign streamed     = index[IndexW-1-:AddrW];
  assign first_place  = place(first, stage_q);
  assign second_place = streams ? streamed : in_stage ? first_place | place(AddrW'(Words / 2), stage_q) : first_place;

  // B's words lie in the opposite banks to G's, so that the pointwise pass reads both in one cycle.
  assign second_on_b = loading_o ? put_b_i : on_b_q;
  assign first_on_b  = on_b_q || !in_stage;
  assign swap        = (streams ? ^streamed : ^first ^ in_stage) == second_on_b;
  assign first_addr  = AddrW'({first_on_b, first_place} >> 1);
  assign second_addr = AddrW'({second_on_b, second_place} >> 1);

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      pass_q  <= pqg_ntt_pkg::PassLoad;
      stage_q <= '0;
      count_q <= '0;
      pause_q <= '0;
      on_b_q  <= 1'b0;
      valid_o <= 1'b0;
    end else if (advance_i) begin
      valid_o <= steps;
      if (pause_q != '0) pause_q <= pause_q - 1'b1;
      if (steps && !loading_o) count_q <= count_q + 1'b1;
      if (steps && ends) begin
        pass_q  <= next_pass;
        count_q <= '0;
        pause_q <= PauseW'(Pause);
        if (loading_o) on_b_q <= put_b_i;
        if (next_pass == pqg_ntt_pkg::PassLoad) stage_q <= '0;
        else if (pass_q == pqg_ntt_pkg::PassForward) stage_q <= stage_q + 4'd1;
        else if (next_pass == pqg_ntt_pkg::PassInverse) stage_q <= stage_q - 4'd1;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      pass_o  <= pass_q;
      stage_o <= stage_q;
      index_o <= index;
      swap_o  <= swap;
      addr_o  <= swap ? {first_addr, second_addr} : {second_addr, first_addr};
    end
  end
endmodule
