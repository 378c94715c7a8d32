// SPDX-License-Identifier: Apache-2.0
// Rejection sampling from the XOF. A draw cuts words into fields, keeps those below a bound until it has enough,
// and drops the rest of its last word. G0 is K draws of K entries. A monomial is a draw of N values below 126,
// then one of N column numbers.
// Timing: a field a cycle, or a whole word of G0's entries if none of them is rejected.
module pqg_less_draw #(
  parameter int N = 52
) (
  input  logic                       clk_i,
  input  logic                       clear_i,
  input  logic                       start_matrix_i,
  input  logic                       start_monomial_i,
  input  logic [63:0]                in_data_i,
  input  logic                       in_valid_i,
  output logic                       in_ready_o,
  output pqg_less_pkg::entry_t [8:0] out_data_o,  // past the end of a row, further entries may follow the count
  output logic [3:0]                 out_count_o,
  output logic                       out_last_o,  // of a draw
  output logic                       out_valid_o,
  input  logic                       out_ready_i
);
  localparam int K      = N / 2;
  localparam int IndexW = $clog2(N + 1);

  typedef pqg_less_pkg::index_t index_t;
  typedef enum logic [1:0] {StIdle, StRows, StFactors, StColumns} state_e;

  state_e            state_q;
  logic [63:0]       word_q;
  logic [3:0]        fields_q;
  index_t            wanted_q, rows_q;
  logic              whole_q, whole, steps, keeps, ends, word_ends;
  logic [IndexW-1:0] column;

  assign column     = word_q[IndexW-1:0];
  assign steps      = fields_q != '0 && (!out_valid_o || out_ready_i);
  assign keeps      = state_q == StColumns ? column < IndexW'(N) : word_q[6:0] < (state_q == StRows ? 7'd127 : 7'd126);
  assign ends       = whole_q ? wanted_q <= 10'd9 : keeps && wanted_q == 10'd1;
  assign word_ends  = whole_q || fields_q == 4'd1;
  assign in_ready_o = state_q != StIdle && (fields_q == '0 || (steps && whole_q && wanted_q > 10'd9));

  always_comb begin
    whole = state_q == StRows;
    for (int i = 0; i < 9; i++) if (in_data_i[7*i+:7] == '1) whole = 1'b0;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q <= StIdle;
      {word_q, fields_q, wanted_q, rows_q, whole_q, out_data_o, out_count_o, out_last_o, out_valid_o} <= '0;
    end else begin
      if (out_ready_i) out_valid_o <= 1'b0;
      if (steps) begin
        out_valid_o <= keeps;
        out_last_o  <= ends;
        out_count_o <= !whole_q ? 4'd1 : ends ? wanted_q[3:0] : 4'd9;
        out_data_o  <= whole_q ? word_q[62:0] : state_q == StColumns ? 63'(column) : 63'(word_q[6:0]);
        word_q      <= state_q == StColumns ? word_q >> IndexW : word_q >> 7;
        fields_q    <= ends || word_ends ? '0 : fields_q - 4'd1;
        if (keeps) wanted_q <= wanted_q - (whole_q ? 10'd9 : 10'd1);
        if (ends) begin
          wanted_q <= index_t'(state_q == StRows ? K : N);
          rows_q   <= rows_q + 10'd1;
          if (state_q == StFactors) state_q <= StColumns;
          else if (state_q == StColumns || rows_q == index_t'(K - 1)) state_q <= StIdle;
        end
      end
      if (in_valid_i && in_ready_o) begin
        word_q   <= in_data_i;
        fields_q <= 4'(state_q == StColumns ? 64 / IndexW : 9);
        whole_q  <= whole;
      end
      if (start_matrix_i || start_monomial_i) begin
        state_q  <= start_matrix_i ? StRows : StFactors;
        wanted_q <= index_t'(start_matrix_i ? K : N);
        rows_q   <= '0;
      end
    end
  end
endmodule
