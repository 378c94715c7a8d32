// SPDX-License-Identifier: Apache-2.0
// Adds up the squares of s2 and of s1 = c - w, centred, and compares the sum with Falcon's bound.
// Timing: PLACES coefficients of s2 or BEAT of s1 a cycle, with no stalls. s2 comes first, on the same squarers.
module pqg_falcon_norm #(
  parameter int N      = 512,
  parameter int BEAT   = 4,
  parameter int PLACES = 2
) (
  input  logic                    clk_i,
  input  logic                    clear_i,
  input  logic [PLACES-1:0][10:0] s2_magnitude_i,  // zero in an empty place
  input  logic                    s2_valid_i,
  input  logic [BEAT-1:0][13:0]   c_i,
  input  logic [BEAT-1:0][13:0]   w_i,
  input  logic                    s1_valid_i,
  input  logic                    s1_last_i,
  output logic                    ended_o,  // one cycle, in which rejected_o is final
  output logic                    rejected_o
);
  localparam int Bound = N == 512 ? 34034726 : 70265242;  // inclusive
  // A sum within the bound plus four squares of 6144 is below 2^28, so the excess is seen before any overflow.
  localparam int SumW  = 28;
  localparam int ToSum = 4 + $clog2(BEAT);  // cycles from the magnitudes to the sum of their squares

  logic [BEAT-1:0][25:0] squares;
  logic [SumW-1:0]       sum, norm_q;
  logic [1:0]            s1_valid_q;
  logic                  sum_valid, reject_n1;

  for (genvar l = 0; l < BEAT; l++) begin : gen_lane
    logic [14:0] difference_q;
    logic [13:0] s1_q;
    logic [12:0] magnitude_q;
    logic        is_negative;

    assign is_negative = s1_q[13] || (s1_q[12:11] == '1 && s1_q[10:0] != '0);  // above 6144

    always_ff @(posedge clk_i) begin
      difference_q <= 15'(c_i[l]) - 15'(w_i[l]);
      s1_q         <= pqg_mod12289_pkg::from_signed(difference_q);
      if (!s1_valid_q[1]) magnitude_q <= l < PLACES ? 13'(s2_magnitude_i[l%PLACES]) : '0;
      else magnitude_q <= 13'(is_negative ? 14'(pqg_mod12289_pkg::Q) - s1_q : s1_q);
    end

    pqg_falcon_square u_square (.clk_i, .value_i(magnitude_q), .square_o(squares[l]));
  end

  pqg_int_tree #(.COUNT(BEAT), .IN_W(26), .OUT_W(SumW)) u_tree (
    .clk_i, .clear_i(1'b0), .enable_i(1'b1), .terms_i(squares), .sum_o(sum)
  );
  pqg_delay #(.CYCLES(1 + ToSum)) u_sum_valid (
    .clk_i, .clear_i, .enable_i(1'b1), .data_i(s1_valid_q[1] || s2_valid_i), .data_o(sum_valid)
  );
  pqg_delay #(.CYCLES(3 + ToSum + 2)) u_ended (
    .clk_i, .clear_i, .enable_i(1'b1), .data_i(s1_valid_i && s1_last_i), .data_o(ended_o)
  );

  assign reject_n1 = norm_q > SumW'(Bound);

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      s1_valid_q <= '0;
      norm_q     <= '0;
      rejected_o <= '0;
    end else begin
      s1_valid_q <= {s1_valid_q[0], s1_valid_i};
      if (sum_valid) norm_q <= norm_q + sum;
      if (reject_n1) rejected_o <= 1'b1;
    end
  end
endmodule
