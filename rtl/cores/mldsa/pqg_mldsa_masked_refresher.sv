// SPDX-License-Identifier: Apache-2.0
// Gives ŝ2 and then ŝ1 a new sharing, word by word, in the cycles in which the engines leave the vectors' ports free.
// A word's two shares are written in the same cycle, so it may be stopped at any time.
// Timing: a word in 13 cycles at best. slot_o is the first slot that is not yet new.
// Secrets: clear_i wipes it in one cycle.
module pqg_mldsa_masked_refresher
  import pqg_mldsa_pkg::*;
  import pqg_mldsa_masked_pkg::*;
#(
  parameter int SET = 1
) (
  input  logic                          clk_i,
  input  logic                          clear_i,
  input  logic [MaskFresh-1:0]          fresh_i,
  input  logic                          start_i,
  output logic                          busy_o,
  output slot_t                         slot_o,

  input  logic                          may_read_i,
  output logic                          read_o,
  output vector_at_t                    read_at_o,
  input  coefficient_t [1:0][Lanes-1:0] words_i,  // a cycle after the read
  input  logic                          may_write_i,
  output logic                          write_o,
  output vector_at_t                    write_at_o,
  output logic [1:0][Lanes-1:0][22:0]   words_o
);
  localparam vector_at_t First = vector_at_t'(S2Slot[SET] * SlotWords);
  localparam vector_at_t Last  = vector_at_t'(T1Slot[SET] * SlotWords - 1);

  (* masking = "shares" *) logic [1:0][22:0] reduced_q;

  logic [1:0][22:0]        refreshed;
  logic [22:0]             mask;
  logic [$clog2(Lanes)-1:0] lane_q;
  logic [4:1]              passing_q;
  logic                    wants_q, reading_q, holds_q, issuing_q, claimed_q, full_q, issues, ends_word;

  assign read_o    = wants_q && may_read_i;
  assign write_o   = full_q && may_write_i && !clear_i;
  assign issues    = issuing_q || (holds_q && !claimed_q);
  assign ends_word = &lane_q;
  assign slot_o    = write_at_o[$bits(vector_at_t)-1-:$bits(slot_t)];

  always_ff @(posedge clk_i) begin
    if (clear_i || start_i) begin
      {busy_o, wants_q}                                                    <= {2{!clear_i}};
      {read_at_o, write_at_o}                                              <= {2{First}};
      {lane_q, passing_q, reading_q, holds_q, issuing_q, claimed_q, full_q} <= '0;
    end else begin
      reading_q <= read_o;
      passing_q <= {passing_q[3:1], issues};
      lane_q    <= lane_q + $bits(lane_q)'(issues);
      issuing_q <= issues && !ends_word;
      wants_q   <= (wants_q && !may_read_i) || (ends_word && read_at_o != Last + 1'b1);
      holds_q   <= reading_q || (holds_q && !ends_word);
      claimed_q <= issues || (claimed_q && !write_o);
      full_q    <= passing_q[4:3] == 2'b10 || (full_q && !write_o);
      if (read_o) read_at_o <= read_at_o + 1'b1;
      if (write_o) {busy_o, write_at_o} <= {write_at_o != Last, write_at_o + 1'b1};
    end
  end

  // The engine leaves a coefficient within 1.15q of zero.
  for (genvar i = 0; i < 2; i++) begin : gen_share
    coefficient_t [Lanes-1:0] word_q;
    coefficient_t             value_q;
    logic [23:0]              near_q;  // from -q to q - 1

    (* keep *) always_ff @(posedge clk_i) begin
      if (clear_i) begin
        {word_q, value_q, near_q, reduced_q[i], words_o[i]} <= '0;
      end else begin
        if (reading_q) word_q <= words_i[i];
        value_q      <= word_q[lane_q];
        near_q       <= value_q[23:0] + (value_q < 0 ? 24'(Q) : 24'(-Q));
        reduced_q[i] <= near_q[22:0] + (near_q[23] ? 23'(Q) : '0);
        if (passing_q[4]) words_o[i] <= {refreshed[i], words_o[i][Lanes-1:1]};
      end
    end
  end

  pqg_mask_uniform #(.MODULUS(Q)) u_mask (.clk_i, .clear_i, .fresh_i, .mask_o(mask));

  pqg_masked_refresh_mod #(.MODULUS(Q)) u_refresh (.clk_i, .clear_i, .x_i(reduced_q), .mask_i(mask), .y_o(refreshed));
endmodule
