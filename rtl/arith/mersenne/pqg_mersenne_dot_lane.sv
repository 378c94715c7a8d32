// SPDX-License-Identifier: Apache-2.0
// One lane of pqg_mersenne_dot in LUTs. It takes the terms in pairs, at W^2 LUTs for two products.
// The weights of a factor's bits add up to 2^W - 1 = 0, so each bit may count as +1/2 or -1/2 in place of 1 or 0. Bit k
// of the two factors then picks half the scalars' sum or half their difference, and a sign. Negating is an inversion,
// and scaling by 2^k / 2 a rotation. So the choice has four inputs, and with six it also holds a bit of the adder.
// Timing: two adders a stage. Each reads its bits of b_i and its choices_i in its own stage.
module pqg_mersenne_dot_lane #(
  parameter  int W      = 7,
  parameter  int TERMS  = 2,
  localparam int Adders = W * TERMS / 2,
  localparam int Stages = pqg_mersenne_dot_pkg::latency(W, TERMS) - 1
) (
  input  logic                          clk_i,
  input  logic                          clear_i,
  input  logic [Stages-1:0]             enable_i,
  input  logic [W-1:0]                  a_i,
  input  logic [TERMS-1:0][W-1:0]       b_i,
  input  logic [Adders-1:0][1:0][W-1:0] choices_i,  // the pair's sum in 0, and the first less the second in 1
  output logic [W-1:0]                  y_o
);
  for (genvar d = 0; d < 2 * Stages; d++) begin : gen_place
    logic [W:0] so_far, sum;

    if (d == 0) begin : gen_first
      assign so_far = {1'b0, a_i};
    end else if (d % 2 == 0) begin : gen_registered
      logic [W:0] so_far_q;
      assign so_far = so_far_q;

      always_ff @(posedge clk_i) begin
        if (clear_i) so_far_q <= '0;
        else if (enable_i[d/2-1]) so_far_q <= gen_place[d-1].sum;
      end
    end else begin : gen_chained
      assign so_far = gen_place[d-1].sum;
    end

    if (d < Adders) begin : gen_adder
      localparam int Pair = d / W, Bit = d % W, Turn = (Bit + W - 1) % W;

      logic [W-1:0] chosen, term;
      logic         first, second;

      assign first  = b_i[2*Pair][Bit];
      assign second = b_i[2*Pair+1][Bit];
      assign chosen = (first == second ? choices_i[d][0] : choices_i[d][1]) ^ {W{!first}};
      assign term   = W'({chosen, chosen} >> (W - Turn));

      pqg_mersenne_add_step #(.W(W)) u_add (.so_far_i(so_far), .term_i(term), .sum_o(sum));
    end else begin : gen_empty
      assign sum = so_far;
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) y_o <= '0;
    else if (enable_i[Stages-1]) y_o <= gen_place[2*Stages-1].sum[W-1:0] + W'(gen_place[2*Stages-1].sum[W]);
  end
endmodule
