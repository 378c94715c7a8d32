// SPDX-License-Identifier: Apache-2.0
// A fresh value modulo MODULUS: the floor of MODULUS * U / 2^BITS, for BITS fresh bits U. Each value is given by the
// floor or the ceiling of 2^BITS / MODULUS of the U, so by default its chance is within 2^-20 of its due, relatively.
// The product takes one adder for each digit of MODULUS after the first, in non-adjacent form: three for 3329.
// Timing: one value a cycle. It is fresh once the bits have been so for as many cycles as there are digits.
// Secrets: clear_i wipes it in one cycle.
module pqg_mask_uniform #(
  parameter  int MODULUS = 3329,
  parameter  int BITS    = pqg_mask_pkg::uniform_fresh(MODULUS),
  localparam int W       = $clog2(MODULUS)
) (
  input  logic                                                     clk_i,
  input  logic                                                     clear_i,
  (* masking = "fresh" *)                    input  logic [BITS-1:0] fresh_i,
  (* masking = "fresh", modulus = MODULUS *) output logic [W-1:0]    mask_o
);
  if (MODULUS < 2 || MODULUS > 1 << 29 || BITS < W) begin : gen_bad_parameters
    $error("pqg_mask_uniform: MODULUS must be from 2 to 2^29, and BITS enough for a value");
  end

  // The places of the digits +1 and -1.
  localparam logic [31:0] Plus = (3 * MODULUS & ~MODULUS) >> 1, Minus = (MODULUS & ~(3 * MODULUS)) >> 1;
  localparam int Digits = $countones(Plus | Minus);

  function automatic int place_of(int digit);
    int found = 0, place = 0;
    for (int p = 0; p < 32; p++) begin
      if (Plus[p] || Minus[p]) begin
        if (found == digit) place = p;
        found++;
      end
    end
    return place;
  endfunction

  // Horner's rule from the lowest digit. Bits below the next digit's place can no longer reach the result.
  for (genvar d = 0; d < Digits; d++) begin : gen_digit
    logic [BITS-1:0]        u;
    logic signed [BITS+1:0] lower, sum_q;

    if (d == 0) begin : gen_first
      assign u     = fresh_i;
      assign lower = '0;
    end else begin : gen_later
      pqg_delay #(.WIDTH(BITS)) u_u (.clk_i, .clear_i, .enable_i(1'b1), .data_i(gen_digit[d-1].u), .data_o(u));
      assign lower = gen_digit[d-1].sum_q >>> (place_of(d) - place_of(d - 1));
    end

    always_ff @(posedge clk_i) begin
      if (clear_i) sum_q <= '0;
      else sum_q <= Plus[place_of(d)] ? lower + (BITS + 2)'(u) : lower - (BITS + 2)'(u);
    end
  end

  assign mask_o = W'(gen_digit[Digits-1].sum_q >>> (BITS - place_of(Digits - 1)));
endmodule
