// SPDX-License-Identifier: Apache-2.0
// Samples an entry of Â from the XOF's words: 23 bits of every three bytes, if they are below q.
// Timing: a word a cycle for COUNT 4, three in four cycles for COUNT 2; latency 5.
// Stalls: while room_i is low it takes no word, but up to six groups still come out.
module pqg_mldsa_uniform #(
  parameter int COUNT = 4  // candidates a cycle: 2 or 4
) (
  input  logic                   clk_i,
  input  logic                   clear_i,  // also between entries
  input  logic [63:0]            word_i,
  input  logic                   word_valid_i,
  output logic                   word_ready_o,
  input  logic                   room_i,
  output logic                   valid_o,
  output logic [COUNT-1:0][22:0] values_o
);
  logic [63:0]            previous_q;
  logic [COUNT-1:0][23:0] group;
  logic [COUNT-1:0][22:0] candidates_q;
  logic [COUNT-1:0]       keep;
  logic [1:0]             phase_q;
  logic                   valid_q, steps, yields, unused_top_bits;

  // Three words are eight candidates, and a block is seven times that.
  if (COUNT == 4) begin : gen_two_groups
    assign word_ready_o = room_i;
    assign steps        = room_i && word_valid_i;
    assign yields       = phase_q != 2'd0;
    assign group        = phase_q[0] ? {word_i[31:0], previous_q} : {word_i, previous_q[63:32]};
  end else begin : gen_four_groups
    logic [3:0][47:0] groups;
    logic             unused_previous;

    assign word_ready_o    = room_i && phase_q != 2'd3;
    assign steps           = room_i && (word_valid_i || phase_q == 2'd3);
    assign yields          = 1'b1;
    assign groups          = {previous_q[63:16], word_i[15:0], previous_q[63:32], word_i[31:0], previous_q[63:48],
                              word_i[47:0]};
    assign group           = groups[phase_q];
    assign unused_previous = ^previous_q[15:0];
  end

  always_comb begin
    unused_top_bits = 1'b0;
    for (int i = 0; i < COUNT; i++) begin
      keep[i] = valid_q && !(&candidates_q[i][22:13] && |candidates_q[i][12:0]);  // q - 1 is ten ones, then zeros
      unused_top_bits ^= group[i][23];
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      previous_q   <= '0;
      candidates_q <= '0;
      phase_q      <= '0;
      valid_q      <= 1'b0;
    end else begin
      valid_q <= steps && yields;
      for (int i = 0; i < COUNT; i++) candidates_q[i] <= group[i][22:0];
      if (steps) begin
        previous_q <= word_i;
        phase_q    <= COUNT == 4 && phase_q == 2'd2 ? '0 : phase_q + 1'b1;
      end
    end
  end

  pqg_sieve #(.COUNT(COUNT), .WIDTH(23)) u_sieve (
    .clk_i, .clear_i, .keep_i(keep), .items_i(candidates_q), .valid_o, .items_o(values_o)
  );
endmodule
