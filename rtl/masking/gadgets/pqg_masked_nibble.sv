// SPDX-License-Identifier: Apache-2.0
// ML-DSA's test of four bits b for a small coefficient, in Boolean shares. With η = 2 it keeps b < 15 and gives
// b mod 5; with η = 4 it keeps b < 9 and gives b. A b that is dropped gives zero.
// Eleven Ands make every product of the bits, and any function of them is a sum of such products.
// Timing: latency pqg_mask_pkg::NibbleLatency.
module pqg_masked_nibble (
  input  logic                                                         clk_i,
  input  logic                                                         clear_i,
  input  logic                                                         wide_i,  // η is 4
  (* masking = "shares" *) input  logic [1:0][3:0]                     bits_i,
  (* masking = "fresh" *)  input  logic [pqg_mask_pkg::NibbleFresh-1:0] fresh_i,
  (* masking = "shares" *) output logic [1:0]                          kept_o,
  (* masking = "shares" *) output logic [1:0][3:0]                     value_o
);
  // Bit s says whether the product of the bits in the set s is a term of one bit of {kept, value}.
  function automatic logic [15:0] terms_of(bit wide, int place);
    logic [15:0] terms = '0;
    for (int b = 0; b < (wide ? 9 : 15); b++) begin
      int result = 16 + (wide ? b : b % 5);
      for (int s = 0; s < 16; s++) if ((s & b) == b) terms[s] ^= 1'(result >> place);
    end
    return terms;
  endfunction

  // A product is that of its lowest bits and that of the others, each of two bits at most.
  function automatic int lower_factor(int set);
    return set == 15 ? 3 : set & -set;
  endfunction

  // The Ands for the sets before this one.
  function automatic int ands_before(int set);
    return set - 1 - $clog2(set);
  endfunction

  logic [1:0][15:0] products;  // by set
  logic             wide;

  assign {products[1][0], products[0][0]} = 2'b01;

  for (genvar s = 1; s < 16; s++) begin : gen_set
    localparam int Size = $countones(s), Lower = lower_factor(s), Upper = s - Lower;

    logic [1:0] second;  // the product after two cycles

    assign {products[1][s], products[0][s]} = second;

    if (Size <= 2) begin : gen_early
      logic [1:0] first;

      if (Size == 1) begin : gen_bit
        (* keep *) always_ff @(posedge clk_i) first <= clear_i ? '0 : {bits_i[1][$clog2(s)], bits_i[0][$clog2(s)]};
      end else begin : gen_pair
        pqg_masked_and u_and (
          .clk_i, .clear_i, .a_i({bits_i[1][$clog2(Lower)], bits_i[0][$clog2(Lower)]}),
          .b_i({bits_i[1][$clog2(Upper)], bits_i[0][$clog2(Upper)]}), .w_i('0), .fresh_i(fresh_i[2*ands_before(s)+:2]),
          .z_o(first)
        );
      end

      (* keep *) always_ff @(posedge clk_i) second <= clear_i ? '0 : first;
    end else begin : gen_late
      pqg_masked_and u_and (
        .clk_i, .clear_i, .a_i(gen_set[Lower].gen_early.first), .b_i(gen_set[Upper].gen_early.first),
        .w_i('0), .fresh_i(fresh_i[2*ands_before(s)+:2]), .z_o(second)
      );
    end
  end

  pqg_delay #(.CYCLES(2)) u_wide (.clk_i, .clear_i, .enable_i(1'b1), .data_i(wide_i), .data_o(wide));

  for (genvar i = 0; i < 2; i++) begin : gen_share
    logic [4:0] result;

    for (genvar place = 0; place < 5; place++) begin : gen_place
      localparam logic [1:0][15:0] Terms = {terms_of(1'b1, place), terms_of(1'b0, place)};

      assign result[place] = ^(products[i] & (wide ? Terms[1] : Terms[0]));
    end

    (* keep *) always_ff @(posedge clk_i) {kept_o[i], value_o[i]} <= clear_i ? '0 : result;
  end
endmodule
