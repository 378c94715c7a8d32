// SPDX-License-Identifier: Apache-2.0
// Takes a reduced table from the reducer and sends out its normal form: rows by place, columns scaled to start
// with 1 and sorted. For a key it orders rows and columns by place, and sends them when send_key_i says so.
// Timing: sorting looks at five rows, and at four more only while some columns still tie. That depends on the
// set of columns alone, which is the round's commitment and which every verifier learns.
module pqg_less_normaliser #(
  parameter int N        = 52,
  parameter int ROWS     = 1,
  parameter int PARTS    = 1,
  parameter int GATHER   = 4,
  parameter int PASSES   = 4,
  parameter int MATRICES = 2,
  parameter int WINDOW   = 9,
  parameter bit FAST_SIM = 1'b0
) (
  input  logic                           clk_i,
  input  logic                           clear_i,
  input  pqg_less_pkg::address_t         wipe_addr_i,

  input  pqg_less_pkg::job_e             job_kind_i,
  input  logic                           job_half_i,
  input  logic                           job_valid_i,
  output logic                           job_ready_o,
  input  logic                           send_key_i,

  output logic                           half_o,
  output logic                           listing_key_o,
  output pqg_less_pkg::index_t           ask_o,
  input  pqg_less_pkg::label_t           label_i,
  input  pqg_less_pkg::column_t          column_i,
  output logic                           borrows_o,
  output pqg_less_pkg::access_t          access_o,
  input  pqg_less_pkg::entry_t [N/2-1:0] fetched_i,

  input  pqg_less_pkg::index_t           flag_place_i,  // as in pqg_less_lister
  output logic                           flag_o,
  output logic [2*WINDOW-1:0]            window_o,
  output logic                           window_valid_o,  // for rounds only

  input  logic                           room_i,  // for 32 more pieces
  output pqg_less_pkg::piece_t           piece_o
);
  localparam int K      = N / 2;
  localparam int GroupW = $clog2(K) - $clog2(GATHER);
  localparam int Groups = pqg_size_pkg::ceil_div(K, GATHER);
  localparam int Words  = K / ROWS * PARTS;
  localparam int Digits = 5;
  localparam int LastBits = 7 * (K - GATHER * (Groups - 1));

  typedef pqg_less_pkg::index_t index_t;
  typedef enum logic [2:0] {StIdle, StKeys, StKeysDrain, StSort, StSend, StDrain} state_e;

  state_e                    state_q;
  pqg_less_pkg::job_e        kind_q;
  index_t                    rank_q, listed, row;
  logic [GroupW-1:0]         group_q, out_group;
  logic [2:0]                digit_q, out_digit;
  logic [1:0]                rest_q;  // cycles until the next row, whose words replace this one's one by one
  logic                      refine_q, available_q, sending, accepts, issues, row_ends, keyed;
  logic                      listing, gathering, gathered, sorted, tied, window_valid;
  pqg_less_pkg::entry_t      row_factor, slot_factor;
  pqg_less_pkg::order_t      key_order, sorted_order;

  pqg_less_pkg::entry_t [GATHER-1:0] entries;

  assign job_ready_o    = state_q == StIdle;
  assign accepts        = job_valid_i && job_ready_o;
  assign keyed          = kind_q == pqg_less_pkg::JobKey;
  assign sending        = state_q == StSend || state_q == StDrain;
  assign issues         = rest_q == '0 && ((state_q == StKeys && available_q) || (state_q == StSend && room_i));
  assign row_ends       = group_q == GroupW'(Groups - 1);
  assign window_valid_o = window_valid && kind_q == pqg_less_pkg::JobRound;
  assign piece_o        = '{valid: gathered && sending, bits: 6'(out_group == GroupW'(Groups - 1) ? LastBits : 7 * GATHER),
                            data: 56'(entries)};

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q <= StIdle;
      kind_q  <= pqg_less_pkg::JobRound;
      {half_o, listing_key_o, rank_q, group_q, digit_q, rest_q, refine_q, available_q} <= '0;
    end else begin
      listing_key_o <= listing && keyed;

      // The first rows are listed long before the last, and the listing is over before the first sort.
      available_q <= state_q != StIdle && listed >= index_t'(Digits);

      if (PARTS == 1 || (issues && row_ends)) rest_q <= 2'(PARTS - 1);
      else if (rest_q != '0) rest_q <= rest_q - 2'd1;

      if (issues) begin
        group_q <= row_ends ? '0 : group_q + 1'b1;
        if (row_ends) begin
          rank_q  <= rank_q + 10'd1;
          digit_q <= digit_q + 3'd1;
        end
      end

      unique case (state_q)
        StIdle: begin
          {rank_q, digit_q, refine_q} <= '0;
          if (accepts) begin
            state_q <= job_kind_i == pqg_less_pkg::JobRound ? StKeys : StDrain;
            kind_q  <= job_kind_i;
            half_o  <= job_half_i;
          end else if (send_key_i) begin
            state_q <= StSend;
          end
        end
        StKeys:      if (issues && row_ends && digit_q == 3'(Digits - 1)) state_q <= StKeysDrain;
        StKeysDrain: if (!gathering) state_q <= StSort;
        StSort: begin
          if (sorted) begin
            state_q  <= tied ? StKeys : StSend;
            refine_q <= 1'b1;
            digit_q  <= 3'd1;
            if (!tied) rank_q <= '0;
          end
        end
        StSend:  if (issues && row_ends && rank_q == index_t'(K - 1)) state_q <= StDrain;
        default: if (!gathering && !listing) state_q <= StIdle;
      endcase
    end
  end

  pqg_less_lister #(.N(N), .WINDOW(WINDOW)) u_lister (
    .clk_i, .clear_i, .wipe_addr_i, .start_i(accepts), .with_slots_i(keyed), .busy_o(listing), .ask_o, .label_i,
    .column_i, .listed_o(listed), .row_read_i(issues && rank_q < index_t'(K)), .row_rank_i(rank_q), .row_o(row),
    .row_factor_o(row_factor), .order_o(key_order), .slot_factor_o(slot_factor), .flag_place_i, .flag_o, .window_o,
    .window_valid_o(window_valid)
  );
  pqg_less_gather #(.K(K), .ROWS(ROWS), .PARTS(PARTS), .WIDTH(GATHER), .FAST_SIM(FAST_SIM)) u_gather (
    .clk_i, .clear_i, .wipe_addr_i, .base_i(half_o ? 13'((MATRICES + 1) * Words) : 13'(MATRICES * Words)),
    .ordered_i(sending), .keyed_i(keyed), .busy_o(gathering), .order_i(keyed ? key_order : sorted_order),
    .divisor_i(slot_factor), .in_valid_i(issues), .in_rank_i(rank_q), .in_group_i(group_q), .in_digit_i(digit_q),
    .row_i(row), .row_factor_i(row_factor), .borrows_o, .access_o, .fetched_i, .out_valid_o(gathered),
    .out_group_o(out_group), .out_digit_o(out_digit), .out_entries_o(entries)
  );
  pqg_less_sorter #(.K(K), .DIGITS(Digits), .WIDTH(GATHER), .PASSES(PASSES)) u_sorter (
    .clk_i, .clear_i, .wipe_addr_i, .key_valid_i(gathered && !sending), .key_group_i(out_group),
    .key_digit_i(out_digit), .key_entries_i(entries), .start_i(state_q == StKeysDrain && !gathering),
    .refine_i(refine_q), .done_o(sorted), .tied_o(tied), .order_o(sorted_order)
  );
endmodule
