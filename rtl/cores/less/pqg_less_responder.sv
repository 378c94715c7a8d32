// SPDX-License-Identifier: Apache-2.0
// Writes the responses of a signature and the pivot flags of a key, each from a walk over a monomial.
//   WalkKeyTable  over a key's monomial: note, for each column of G0, its column in the key's matrix and its factor
//   WalkColumns   over a round's monomial: for each pivot, that column
//   WalkFactors   the same, for the product of the two factors
//   WalkFlags     one bit for each place
// A round's pivots are the first K places but for a few near K, so a window of flags is kept for every round,
// which saves reducing the challenged ones again. A round that does not fit its window, with a probability of
// about 127^-(WINDOW + 1), is irregular: it is reduced again, and its flags come from the lister.
module pqg_less_responder #(
  parameter int N      = 52,
  parameter int ROUNDS = 8,
  parameter int WINDOW = 9
) (
  input  logic                   clk_i,
  input  logic                   clear_i,
  input  pqg_less_pkg::address_t wipe_addr_i,

  input  logic                   restart_i,
  input  logic [2*WINDOW-1:0]    window_i,
  input  logic                   window_valid_i,  // once for each round, in order
  input  logic                   recall_i,
  input  pqg_less_pkg::address_t round_i,
  output logic                   irregular_o,     // three cycles after recall_i

  input  pqg_less_pkg::walk_e    walk_i,
  input  pqg_less_pkg::step_t    step_i,
  input  logic                   listed_flag_i,   // the lister's, for step_i.place
  output pqg_less_pkg::piece_t   piece_o,
  output logic                   done_o
);
  localparam int K      = N / 2;
  localparam int IndexW = $clog2(N + 1);

  typedef pqg_less_pkg::index_t index_t;
  typedef struct packed {
    logic              valid;
    logic              last;
    logic              pivot;
    logic [IndexW-1:0] column;
  } token_t;

  pqg_less_pkg::address_t rounds_q;
  logic [2*WINDOW-1:0]    recalled, recalled_q, window_q;
  logic [IndexW-1:0]      key_column;
  pqg_less_pkg::entry_t   key_factor, key_factor_q, factor_q, product;
  token_t [3:1]           token_q;
  logic                   pivot, at_pivot;

  assign at_pivot = token_q[3].valid && token_q[3].pivot;

  always_comb begin
    if (walk_i == pqg_less_pkg::WalkFlags || irregular_o) pivot = listed_flag_i;
    else if (step_i.place < index_t'(K - WINDOW)) pivot = 1'b1;
    else pivot = window_q[0];
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {rounds_q, recalled_q, window_q, irregular_o, key_factor_q, factor_q, token_q, piece_o, done_o} <= '0;
    end else begin
      if (restart_i) rounds_q <= '0;
      else if (window_valid_i) rounds_q <= rounds_q + 13'd1;

      // Zeros follow the window out. It is refilled at the start of each walk.
      if (step_i.valid) window_q <= step_i.place < index_t'(K - WINDOW) ? recalled_q : window_q >> 1;
      recalled_q  <= recalled;
      irregular_o <= recalled_q == '0;

      key_factor_q <= key_factor;
      factor_q     <= step_i.factor;
      token_q      <= {token_q[2:1], step_i.valid, step_i.last, pivot, key_column};
      done_o       <= token_q[3].valid && token_q[3].last;

      unique case (walk_i)
        pqg_less_pkg::WalkColumns: piece_o <= '{valid: at_pivot, bits: 6'(IndexW), data: 56'(token_q[3].column)};
        pqg_less_pkg::WalkFactors: piece_o <= '{valid: at_pivot, bits: 6'd7, data: 56'(product)};
        pqg_less_pkg::WalkFlags:   piece_o <= '{valid: token_q[3].valid, bits: 6'd1, data: 56'(token_q[3].pivot)};
        default:                   piece_o <= '0;
      endcase
    end
  end

  pqg_less_table #(.WIDTH(2 * WINDOW), .DEPTH(ROUNDS), .LATENCY(1), .ADDR_W($bits(round_i))) u_windows (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(window_valid_i), .waddr_i(rounds_q), .wdata_i(window_i),
    .re_i(recall_i), .raddr_i(round_i), .rdata_o(recalled)
  );
  // Left to itself, synthesis pulls key_factor_q into a block RAM, which is too slow to feed the multiplier.
  pqg_less_table #(.WIDTH(IndexW + 7), .DEPTH(N), .STYLE("distributed")) u_key (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(step_i.valid && walk_i == pqg_less_pkg::WalkKeyTable),
    .waddr_i(step_i.column), .wdata_i({IndexW'(step_i.place), step_i.factor}),
    .re_i(step_i.valid), .raddr_i(step_i.column), .rdata_o({key_column, key_factor})
  );
  pqg_mersenne_mul u_product (.clk_i, .clear_i, .a_i(factor_q), .b_i(key_factor_q), .y_o(product));
endmodule
