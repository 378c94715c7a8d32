// SPDX-License-Identifier: Apache-2.0
// Whether every word of a sequence, in Boolean shares, is the public word beside it. No part of that is ever joined.
// A tree of Ands compares a word, and one more And gathers the words in a loop. The loop has two cycles, and so
// holds two verdicts, which a last And joins.
// Timing: equal_o counts a word from pqg_mask_pkg::equal_latency cycles after it. The verdict then stays, in a new
//         sharing each cycle, so the fresh bits must go on until clear_i.
// Secrets: clear_i wipes it in one cycle, and leaves the verdict "not equal" until start_i.
module pqg_masked_equal #(
  parameter  int WIDTH = 11,
  localparam int Fresh = pqg_mask_pkg::equal_fresh(WIDTH)
) (
  input  logic                                           clk_i,
  input  logic                                           clear_i,
  input  logic                                           start_i,  // forget all words before this cycle's
  input  logic                                           valid_i,
  (* masking = "shares" *) input  logic [1:0][WIDTH-1:0] value_i,
  input  logic [WIDTH-1:0]                               expected_i,
  (* masking = "fresh" *)  input  logic [Fresh-1:0]      fresh_i,
  (* masking = "shares" *) output logic [1:0]            equal_o
);
  localparam int         Levels = $clog2(WIDTH);
  localparam logic [1:0] True   = 2'b01;

  // The bits that are left at a level of the tree.
  function automatic int bits_at(int level);
    return pqg_size_pkg::ceil_div(WIDTH, 1 << level);
  endfunction

  logic [1:0] gathered, earlier_q, earlier;
  logic       restarts;

  for (genvar level = 0; level <= Levels; level++) begin : gen_level
    localparam int Bits = bits_at(level);

    logic [1:0][Bits-1:0] same;

    if (level == 0) begin : gen_leaves
      (* keep *) always_ff @(posedge clk_i) begin
        same <= clear_i || !valid_i ? {{Bits{1'b0}}, {Bits{1'b1}}} : {value_i[1], value_i[0] ^ ~expected_i};
      end
    end else begin : gen_pairs
      localparam int Before = bits_at(level - 1), Pairs = Before / 2;

      logic [1:0][Before-1:0] below;
      logic [1:0][Pairs-1:0]  both;

      assign below = gen_level[level-1].same;

      pqg_masked_and #(.WIDTH(Pairs)) u_pairs (
        .clk_i, .clear_i, .a_i({below[1][0+:Pairs], below[0][0+:Pairs]}),
        .b_i({below[1][Pairs+:Pairs], below[0][Pairs+:Pairs]}), .w_i('0),
        .fresh_i(fresh_i[2*(WIDTH-Before)+:2*Pairs]), .z_o(both)
      );

      for (genvar i = 0; i < 2; i++) begin : gen_share
        assign same[i][Pairs-1:0] = both[i];
        if (Bits > Pairs) begin : gen_odd
          pqg_delay u_odd (.clk_i, .clear_i, .enable_i(1'b1), .data_i(below[i][Before-1]), .data_o(same[i][Pairs]));
        end
      end
    end
  end

  pqg_delay #(.CYCLES(Levels + 1)) u_start (.clk_i, .clear_i, .enable_i(1'b1), .data_i(start_i), .data_o(restarts));

  // A start replaces both verdicts of the loop.
  assign earlier = restarts ? True : earlier_q;

  (* keep *) always_ff @(posedge clk_i) earlier_q <= clear_i ? '0 : restarts ? True : gathered;

  pqg_masked_and u_gather (
    .clk_i, .clear_i, .a_i(gen_level[Levels].same), .b_i(earlier), .w_i('0), .fresh_i(fresh_i[Fresh-4+:2]),
    .z_o(gathered)
  );
  pqg_masked_and u_join (
    .clk_i, .clear_i, .a_i(gathered), .b_i(earlier_q), .w_i('0), .fresh_i(fresh_i[Fresh-2+:2]), .z_o(equal_o)
  );
endmodule
