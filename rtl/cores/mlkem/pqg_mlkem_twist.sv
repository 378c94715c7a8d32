// SPDX-License-Identifier: Apache-2.0
// root * odd - even for PAIRS neighbouring pairs, in LUTs; index_i counts such groups. The root is what X^2 is reduced
// to in pair i, 17^(2 rev(i) + 1). That of an odd pair is the negative of the one before, so two pairs share a table.
// Each stage adds the multiple that one digit of the root picks, which is one LUT for each bit of the sum. The digits
// are to base 4 and go from -1 to 2, so that no multiple needs an adder.
// Timing: one group a cycle, latency 11.
// Secrets: clear_i wipes it in one cycle.
module pqg_mlkem_twist #(
  parameter  int PAIRS  = 1,  // 1 or 2
  localparam int Groups = 128 / PAIRS
) (
  input  logic                              clk_i,
  input  logic                              clear_i,
  input  logic [$clog2(Groups)-1:0]         index_i,
  input  pqg_mlkem_pkg::coeff_t [PAIRS-1:0] even_i,
  input  pqg_mlkem_pkg::coeff_t [PAIRS-1:0] odd_i,
  output pqg_mlkem_pkg::coeff_t [PAIRS-1:0] product_o
);
  localparam int Digits = 6;
  localparam int SumW   = 15;  // above its finished bits a sum is less than 8 Q / 3 + Q / 4 from zero

  // With one added to each digit, a root is a plain binary number.
  localparam int OneInEach = (4 ** Digits - 1) / 3;

  function automatic logic [Groups-1:0][15:0] roots();
    logic [Groups-1:0][15:0] entries;
    for (int i = 0; i < Groups; i++) begin
      int root = pqg_mlkem_pkg::root_power(2 * pqg_mlkem_pkg::reversed(PAIRS * i) + 1);
      entries[i] = 16'(pqg_mlkem_pkg::residue(root + OneInEach));
    end
    return entries;
  endfunction

  localparam logic [Groups-1:0][15:0] Roots = roots();

  logic [Digits-1:0][Digits-1:0][1:0] root_q;  // by stage, each of which reads one digit
  logic                               unused_digits;

  assign unused_digits = ^root_q[Digits-1];

  always_ff @(posedge clk_i) root_q <= clear_i ? '0 : {root_q[Digits-2:0], Roots[index_i][2*Digits-1:0]};

  for (genvar p = 0; p < PAIRS; p++) begin : gen_pair
    pqg_mlkem_pkg::coeff_t [Digits-1:0] odd_q;
    pqg_mlkem_pkg::coeff_t              start_q;

    always_ff @(posedge clk_i) begin
      start_q <= clear_i ? '0 : 12'(pqg_mlkem_pkg::Q) - even_i[p];
      odd_q   <= clear_i ? '0 : {odd_q[Digits-2:0], odd_i[p]};
    end

    for (genvar s = 0; s < Digits; s++) begin : gen_stage
      logic [SumW:0]        once, twice, upper;  // with a borrow below them, since a - ~b - 1 is a + b
      logic [3:0][SumW:0]   subtrahends;
      logic [2*s+SumW-1:0]  given, sum_d, sum_q;
      logic                 unused_borrow;

      if (s == 0) begin : gen_first
        assign given = SumW'(start_q);
      end else begin : gen_later
        assign given = (2 * s + SumW)'($signed(gen_stage[s-1].sum_q));
      end

      assign once          = (SumW + 1)'({odd_q[s], 1'b0});
      assign twice         = once << 1;
      assign subtrahends   = p == 0 ? {~twice, ~once, (SumW + 1)'(0), once} : {twice, once, (SumW + 1)'(0), ~once};
      assign upper         = {given[2*s+:SumW], 1'b0} - subtrahends[root_q[s][s]];
      assign unused_borrow = upper[0];

      always_comb begin
        sum_d            = given;
        sum_d[2*s+:SumW] = upper[SumW:1];
      end

      always_ff @(posedge clk_i) sum_q <= clear_i ? '0 : sum_d;
    end

    pqg_mlkem_reduce #(.SIGNED(1'b1)) u_reduce (
      .clk_i, .clear_i, .value_i(gen_stage[Digits-1].sum_q), .residue_o(product_o[p])
    );
  end
endmodule
