// SPDX-License-Identifier: Apache-2.0
// Finds the leftmost non-zero entry of a row over GF(2^W - 1), where all zeros and all ones both mean zero.
// The row comes in consecutive words of COUNT entries, numbered from 0.
// Timing: done_o comes 4 cycles after the last word, for any row. The result holds until the next row's.
// Secrets: clear_i wipes in one cycle.
module pqg_rref_lead #(
  parameter  int W     = 7,
  parameter  int COUNT = 32,  // at most 1024
  parameter  int WORDS = 1,
  localparam int LaneW = pqg_size_pkg::index_bits(COUNT),
  localparam int WordW = pqg_size_pkg::index_bits(WORDS)
) (
  input  logic                    clk_i,
  input  logic                    clear_i,
  input  logic                    valid_i,
  input  logic [WordW-1:0]        word_i,
  input  logic [COUNT-1:0][W-1:0] entries_i,
  output logic                    done_o,
  output logic                    found_o,
  output logic [WordW-1:0]        word_o,
  output logic [LaneW-1:0]        lane_o  // below COUNT even if none is found
);
  localparam int Groups = pqg_size_pkg::ceil_div(COUNT, 16);
  localparam int GroupW = pqg_size_pkg::index_bits(Groups);

  logic [2:0]              valid_q;
  logic [2:0][WordW-1:0]   word_q;
  logic [COUNT-1:0]        nonzero_q;
  logic [Groups-1:0][15:0] groups;
  logic [Groups-1:0]       any_q;
  logic [Groups-1:0][3:0]  first_q, late_first_q;
  logic [GroupW-1:0]       group_q;
  logic                    in_word_q;

  // The index of the lowest set bit, or 0
  function automatic logic [1:0] lowest_of_4(logic [3:0] bits);
    return bits[0] ? 2'd0 : bits[1] ? 2'd1 : bits[2] ? 2'd2 : {2{bits[3]}};
  endfunction

  function automatic logic [3:0] lowest_of_16(logic [3:0][3:0] bits);
    logic [1:0] part = lowest_of_4({|bits[3], |bits[2], |bits[1], |bits[0]});
    return {part, lowest_of_4(bits[part])};
  endfunction

  function automatic logic [5:0] lowest_of_64(logic [3:0][15:0] bits);
    logic [1:0]      part = lowest_of_4({|bits[3], |bits[2], |bits[1], |bits[0]});
    logic [3:0][3:0] places;
    for (int i = 0; i < 4; i++) places[i] = lowest_of_16(bits[i]);
    return {part, places[part]};
  endfunction

  assign groups = (16 * Groups)'(nonzero_q);

  always_ff @(posedge clk_i) begin
    if (clear_i) nonzero_q <= '0;
    else if (valid_i) for (int j = 0; j < COUNT; j++) nonzero_q[j] <= |entries_i[j] && !(&entries_i[j]);
  end

  for (genvar g = 0; g < Groups; g++) begin : gen_group
    always_ff @(posedge clk_i) begin
      if (clear_i) {any_q[g], first_q[g]} <= '0;
      else if (valid_q[0]) {any_q[g], first_q[g]} <= {|groups[g], lowest_of_16(groups[g])};
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {valid_q, word_q, late_first_q, group_q, in_word_q, done_o, found_o, word_o, lane_o} <= '0;
    end else begin
      valid_q <= {valid_q[1:0], valid_i};
      word_q  <= {word_q[1:0], word_i};
      done_o  <= valid_q[2] && word_q[2] == WordW'(WORDS - 1);
      if (valid_q[1]) begin
        group_q      <= GroupW'(lowest_of_64(64'(any_q)));
        in_word_q    <= |any_q;
        late_first_q <= first_q;
      end
      if (valid_q[2] && (word_q[2] == '0 || !found_o)) begin
        found_o <= in_word_q;
        word_o  <= word_q[2];
        lane_o  <= LaneW'({group_q, late_first_q[group_q]});
      end
    end
  end
endmodule
