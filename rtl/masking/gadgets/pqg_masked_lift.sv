// SPDX-License-Identifier: Apache-2.0
// From shares of x < 2^BITS modulo 2^(BITS + 1) to shares of x + OFFSET modulo MODULUS, times SCALE while scaled_i is
// high. The shares' low BITS bits add up to x or to x + 2^BITS, and their top bits are a Boolean sharing of which.
// Timing: latency pqg_mask_pkg::LiftLatency.
(* masking = "gadget" *)
module pqg_masked_lift #(
  parameter  int BITS    = 3,
  parameter  int MODULUS = 3329,
  parameter  int OFFSET  = 0,
  parameter  int SCALE   = 1,
  localparam int W       = $clog2(MODULUS)
) (
  input  logic                                                                   clk_i,
  input  logic                                                                   clear_i,
  input  logic                                                                   scaled_i,
  (* masking = "shares", modulus = 2 ** (BITS + 1) *) input  logic [1:0][BITS:0] x_i,
  (* masking = "fresh", modulus = MODULUS *)          input  logic [W-1:0]       mask_i,
  (* masking = "shares", modulus = MODULUS *)         output logic [1:0][W-1:0]  y_o
);
  localparam int TableBits = 5;  // with scaled_i, the inputs of a LUT
  localparam bit Tabled    = BITS <= TableBits;

  // That OFFSET makes the term of share 0 its inverse, which takes no adder.
  if (BITS < 1 || (!Tabled && (SCALE != 1 || OFFSET != 1 - (1 << BITS) || 1 << BITS > MODULUS)))
  begin : gen_bad_parameters
    $error("pqg_masked_lift: above 5 BITS, SCALE must be 1, OFFSET 1 - 2^BITS, and MODULUS 2^BITS or more");
  end

  logic [W-1:0]      minus_low0, low1;  // each share's low bits, as a term modulo MODULUS
  logic [1:0][W-1:0] masked, masked_q;
  logic [1:0]        wrapped_q;
  logic              scaled_q;

  if (Tabled) begin : gen_table
    // As comparisons: Yosys takes an indexed table for a ROM, and may move that in front of the caller's register.
    always_comb begin
      {minus_low0, low1} = '0;
      for (int scaled = 0; scaled < 2; scaled++) begin
        for (int low = 0; low < 1 << BITS; low++) begin
          minus_low0 |= {W{{scaled_i, x_i[0][BITS-1:0]} == {1'(scaled), BITS'(low)}}} & term(-low - OFFSET, 1'(scaled));
          low1       |= {W{{scaled_i, x_i[1][BITS-1:0]} == {1'(scaled), BITS'(low)}}} & term(low, 1'(scaled));
        end
      end
    end

    function automatic logic [W-1:0] term(int value, logic scaled);
      return W'(pqg_mask_pkg::residue(longint'(value) * (scaled ? longint'(SCALE) : 1), MODULUS));
    endfunction
  end else begin : gen_plain
    assign minus_low0 = W'({~x_i[0][BITS-1:0]});
    assign low1       = W'(x_i[1][BITS-1:0]);
  end

  pqg_mod_sub #(.MODULUS(MODULUS), .FAST(1'b1)) u_mask0 (.a_i(mask_i), .b_i(minus_low0), .difference_o(masked[0]));
  pqg_mod_sub #(.MODULUS(MODULUS), .FAST(1'b1)) u_mask1 (.a_i(low1), .b_i(mask_i), .difference_o(masked[1]));

  always_ff @(posedge clk_i) scaled_q <= !clear_i && scaled_i;

  (* keep *) always_ff @(posedge clk_i) begin
    masked_q  <= clear_i ? '0 : masked;
    wrapped_q <= clear_i ? '0 : {x_i[1][BITS], x_i[0][BITS]};
  end

  pqg_masked_bit #(.MODULUS(MODULUS), .WEIGHT(-(1 << BITS)), .SCALE(SCALE)) u_unwrap (
    .clk_i, .clear_i, .scaled_i(scaled_q), .x_i(masked_q), .b_i(wrapped_q), .y_o
  );
endmodule
