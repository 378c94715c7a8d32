// SPDX-License-Identifier: Apache-2.0
// Feeds one arithmetic unit a case a cycle, from a counter, and counts the results that differ from plain `*` and `%`.
module pqg_int_bench #(
  parameter int UNIT = 0  // 0 butterfly, 1 LUT multiplier, 2 LAMP's reducer, 3 squarer
) (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic        forward_i,
  input  logic [31:0] stride_i,  // 1 visits every case
  output logic [31:0] checked_o,
  output logic [31:0] wrong_o
);
  localparam longint Q = 12289;
  localparam int Latency = UNIT == 0 ? pqg_ntt_pkg::butterfly_latency(1'b1) : UNIT == 2 ? 5 : 4;

  logic [31:0] case_q;
  logic [4:0]  at_q;
  logic [27:0] expected, actual, expected_q[32];
  logic        filled_q;

  if (UNIT == 0) begin : gen_butterfly
    // The multiplier's operands take every pair of values, and u changes from case to case.
    longint      factor, twiddle, u, v, t;
    logic [13:0] twiddle_q;

    assign factor   = longint'(case_q) % Q;
    assign twiddle  = longint'(case_q) / Q % Q;
    assign u        = (factor * 5 + twiddle * 3) % Q;
    assign v        = forward_i ? factor : (u + factor) % Q;
    assign t        = factor * twiddle * (Q - 9) % Q;
    assign expected = forward_i ? {14'((u + t) % Q), 14'((u + Q - t) % Q)} : {14'((u + v) % Q), 14'((Q - t) % Q)};

    always_ff @(posedge clk_i) twiddle_q <= 14'(twiddle);

    pqg_ntt_butterfly u_unit (
      .clk_i, .clear_i, .u_i(14'(u)), .v_i(14'(v)), .inverse_i(!forward_i), .late_u_o(), .twiddle_i(twiddle_q),
      .forward_i, .top_o(actual[27:14]), .bottom_o(actual[13:0])
    );
  end else if (UNIT == 1) begin : gen_multiplier
    assign expected = 28'(case_q[13:0]) * 28'(case_q[27:14]);

    pqg_int_mul #(.USE_DSP(1'b0)) u_unit (
      .clk_i, .clear_i, .enable_i(1'b1), .a_i(case_q[13:0]), .b_i(case_q[27:14]), .product_o(actual)
    );
  end else if (UNIT == 2) begin : gen_reducer
    // The low 14 bits and the four tables meet only in one sum. Two sweeps of 2^24 cases: every setting of the tables'
    // inputs under the largest low part, and every low part under 1024 scattered settings.
    logic [37:0] value;

    assign value    = case_q[24] ? {24'(32'(case_q[23:14]) * 32'h9E3779), case_q[13:0]} : {case_q[23:0], 14'h3FFF};
    assign expected = 28'(longint'(value) % Q);
    assign actual[27:14] = '0;

    pqg_lamp_reduce u_unit (.clk_i, .clear_i, .enable_i(1'b1), .value_i(value), .residue_o(actual[13:0]));
  end else begin : gen_squarer
    assign expected      = 28'(case_q[12:0]) * 28'(case_q[12:0]);
    assign actual[27:26] = '0;

    pqg_falcon_square u_unit (.clk_i, .value_i(case_q[12:0]), .square_o(actual[25:0]));
  end

  always_ff @(posedge clk_i) begin
    expected_q[at_q] <= expected;
    if (clear_i) begin
      {case_q, at_q, filled_q, checked_o, wrong_o} <= '0;
    end else begin
      case_q <= case_q + stride_i;
      at_q   <= at_q + 5'd1;
      if (at_q == 5'(Latency - 1)) filled_q <= 1'b1;
      if (filled_q) checked_o <= checked_o + 1;
      if (filled_q && actual != expected_q[5'(at_q-5'(Latency))]) wrong_o <= wrong_o + 1;
    end
  end
endmodule
