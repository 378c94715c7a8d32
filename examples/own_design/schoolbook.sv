// SPDX-License-Identifier: Apache-2.0
// The plainest multiplier in Z_Q[x]/(x^N + 1): one product of coefficients a cycle, one result at a time.
// It takes N pairs of coefficients below Q, constant terms first, and gives the N of the product.
module schoolbook #(
  parameter  int N = 512,  // a power of two
  parameter  int Q = 12289,
  localparam int W = $clog2(Q)
) (
  input  logic         clk_i,
  input  logic         clear_i,
  input  logic         in_valid_i,
  output logic         in_ready_o,
  input  logic [W-1:0] in_g_i,
  input  logic [W-1:0] in_b_i,
  output logic         out_valid_o,
  input  logic         out_ready_i,
  output logic [W-1:0] out_w_o
);
  localparam int IndexW = $clog2(N);
  localparam int SumW   = 2 * W + IndexW;

  typedef enum logic [2:0] {StLoad, StSum, StDrain, StReduce, StSend} state_e;

  state_e            state_q, state_d;
  logic [W-1:0]      g[N], b[N];
  logic [W-1:0]      g_q, b_q, factor_q, other_q;
  logic [2*W-1:0]    product_q, term_q;
  logic [SumW-1:0]   sum_q, multiple_q;
  logic [IndexW-1:0] i_q, k_q;
  logic [3:0]        busy_q;  // a term in each stage
  logic              wraps_q;

  assign in_ready_o  = state_q == StLoad;
  assign out_valid_o = state_q == StSend;
  assign out_w_o     = W'(sum_q);

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      StLoad:   if (in_valid_i && i_q == '1) state_d = StSum;
      StSum:    if (i_q == '1) state_d = StDrain;
      StDrain:  if (busy_q == '0) state_d = StReduce;
      StReduce: if (multiple_q == SumW'(Q)) state_d = StSend;
      StSend:   if (out_ready_i) state_d = k_q == '1 ? StLoad : StSum;
      default:  state_d = StLoad;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (in_ready_o) begin
      g[i_q] <= in_g_i;
      b[i_q] <= in_b_i;
    end else begin
      g_q <= g[i_q];
      b_q <= b[IndexW'(k_q - i_q)];
    end
    wraps_q   <= i_q > k_q;
    factor_q  <= wraps_q ? W'(Q) - b_q : b_q;  // x^N = -1
    other_q   <= g_q;
    product_q <= factor_q * other_q;
    term_q    <= product_q;

    // Long division, one bit a cycle.
    multiple_q <= state_q == StReduce ? multiple_q >> 1 : SumW'(Q) << (SumW - W);
    if (in_ready_o || (out_valid_o && out_ready_i)) sum_q <= '0;
    else if (busy_q[3]) sum_q <= sum_q + SumW'(term_q);
    else if (state_q == StReduce && sum_q >= multiple_q) sum_q <= sum_q - multiple_q;

    if (clear_i) begin
      state_q <= StLoad;
      busy_q  <= '0;
      i_q     <= '0;
      k_q     <= '0;
    end else begin
      state_q <= state_d;
      busy_q  <= {busy_q[2:0], state_q == StSum};
      if (state_q == StSum || (in_valid_i && in_ready_o)) i_q <= i_q + 1'b1;
      if (out_valid_o && out_ready_i) k_q <= k_q + 1'b1;
    end
  end
endmodule
