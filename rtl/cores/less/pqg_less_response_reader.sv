// SPDX-License-Identifier: Apache-2.0
// Turns one response of a signature into a monomial: its K columns with their factors, then all other columns,
// ascending and unscaled. It reads even a malformed response to the end; malformed_o then holds until restart_i.
// Timing: about 2K + N cycles.
module pqg_less_response_reader #(
  parameter int N = 52
) (
  input  logic                   clk_i,
  input  logic                   clear_i,
  input  pqg_less_pkg::address_t wipe_addr_i,
  input  logic                   restart_i,
  input  logic                   start_i,
  input  logic [2:0]             skip_i,      // bytes of the first word that come before the response
  input  logic [63:0]            in_data_i,
  input  logic                   in_valid_i,
  output logic                   in_ready_o,  // words beyond the response are dropped
  output pqg_less_pkg::index_t   place_o,
  output logic                   column_valid_o,
  output pqg_less_pkg::index_t   column_o,
  output logic                   factor_valid_o,
  output pqg_less_pkg::entry_t   factor_o,
  output logic                   done_o,
  output logic                   malformed_o
);
  localparam int K       = N / 2;
  localparam int IndexW  = $clog2(N + 1);
  localparam int Padding = -(K * (IndexW + 7)) & 7;

  typedef pqg_less_pkg::index_t index_t;
  typedef enum logic [2:0] {StIdle, StSkip, StColumns, StFactors, StPadding, StOthers} state_e;

  state_e     state_q, field_of_q;  // field_of_q is StIdle if no field was cut in the last cycle
  state_e     entry_of_q;           // the same a cycle later, with entry_q and used_q
  index_t     count_q, field_q, entry_q, window;
  logic [3:0] take_q;
  logic       parsing, cuts, field_valid, word_ready, ends, in_range, used, used_q, marks, marked_q;
  logic       reject_column_range, reject_column_repeat, reject_factor, reject_response_padding;

  assign parsing    = state_q != StIdle && state_q != StOthers;
  assign cuts       = parsing && field_valid;
  assign ends       = count_q == 10'd1;
  assign in_ready_o = word_ready || !parsing;
  assign in_range   = field_q < index_t'(N);
  assign marks      = field_of_q == StColumns && in_range;

  assign reject_column_range = field_of_q == StColumns && !in_range;
  assign reject_column_repeat = marked_q && used_q;
  assign reject_factor = field_of_q == StFactors && pqg_less_pkg::is_zero(field_q[6:0]);
  assign reject_response_padding = field_of_q == StPadding && field_q != '0;

  pqg_unpacker #(.OUT(10)) u_fields (
    .clk_i, .clear_i(clear_i || !parsing), .in_data_i, .in_valid_i, .in_ready_o(word_ready), .take_i(take_q),
    .out_data_o(window), .out_valid_o(field_valid), .out_ready_i(1'b1)
  );
  // StOthers erases the marks as it reads them, ready for the next response.
  pqg_less_table #(.WIDTH(1), .DEPTH(N)) u_used (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(marks || field_of_q == StOthers), .waddr_i(field_q), .wdata_i(marks),
    .re_i(marks || field_of_q == StOthers), .raddr_i(field_q), .rdata_o(used)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {state_q, field_of_q, entry_of_q} <= {StIdle, StIdle, StIdle};
      {count_q, field_q, take_q, entry_q, used_q, marked_q} <= '0;
    end else begin
      {entry_of_q, entry_q, used_q, marked_q} <= {field_of_q, field_q, used, marks};

      field_of_q <= cuts || state_q == StOthers ? state_q : StIdle;
      field_q    <= state_q == StOthers ? index_t'(N) - count_q : window & ~('1 << take_q);
      if (cuts || state_q == StOthers) count_q <= count_q - 10'd1;

      unique case (state_q)
        StIdle: begin
          if (start_i && skip_i != '0) {state_q, count_q, take_q} <= {StSkip, 10'(skip_i), 4'd8};
          else if (start_i) {state_q, count_q, take_q} <= {StColumns, 10'(K), 4'(IndexW)};
        end
        StSkip:    if (cuts && ends) {state_q, count_q, take_q} <= {StColumns, 10'(K), 4'(IndexW)};
        StColumns: if (cuts && ends) {state_q, count_q, take_q} <= {StFactors, 10'(K), 4'd7};
        StFactors: if (cuts && ends) {state_q, take_q} <= {StPadding, 4'(Padding)};
        StPadding: if (cuts) {state_q, count_q} <= {StOthers, 10'(N)};
        default:   if (ends) state_q <= StIdle;
      endcase
    end
  end

  index_t next_place_q;
  logic   appends;

  // A malformed response leaves more than K columns unused; the surplus is dropped.
  assign appends = entry_of_q == StOthers && !used_q && next_place_q != index_t'(N);

  always_ff @(posedge clk_i) begin
    if (clear_i || restart_i) begin
      {next_place_q, place_o, column_valid_o, column_o, factor_valid_o, factor_o, done_o, malformed_o} <= '0;
    end else begin
      place_o        <= next_place_q;
      column_o       <= entry_q;
      factor_o       <= entry_of_q == StOthers ? 7'd1 : entry_q[6:0];
      column_valid_o <= entry_of_q == StColumns || appends;
      factor_valid_o <= entry_of_q == StFactors || appends;
      done_o         <= entry_of_q == StOthers && field_of_q != StOthers;
      if (start_i || (entry_of_q == StColumns && next_place_q == index_t'(K - 1))) next_place_q <= '0;
      else if (entry_of_q == StColumns || entry_of_q == StFactors || appends) next_place_q <= next_place_q + 10'd1;
      if (reject_column_range || reject_column_repeat || reject_factor || reject_response_padding) malformed_o <= 1'b1;
    end
  end
endmodule
