// SPDX-License-Identifier: Apache-2.0
// Ranks K columns by counting, for each, the columns with a smaller key. A key is the column's first DIGITS
// entries, of which the first is 0 or 1. To refine the order until no two tie, the previous rank takes that one's place,
// and further rows give the others.
// One key in PASSES waits in a comparator cell while all K pass by, and that is done PASSES times.
// Timing: PASSES K + (PASSES + 1) ceil(K / PASSES) + 5 cycles, whatever the keys are.
module pqg_less_sorter #(
  parameter  int K      = 26,
  parameter  int DIGITS = 5,
  parameter  int WIDTH  = 4,  // entries in a group of keys
  parameter  int PASSES = 4,  // a power of two, below K
  localparam int GroupW = $clog2(K) - $clog2(WIDTH)
) (
  input  logic                       clk_i,
  input  logic                       clear_i,
  input  pqg_less_pkg::address_t     wipe_addr_i,

  input  logic                       key_valid_i,
  input  logic [GroupW-1:0]          key_group_i,
  input  logic [2:0]                 key_digit_i,  // 0 is the most significant
  input  pqg_less_pkg::entry_t [WIDTH-1:0] key_entries_i,

  input  logic                       start_i,
  input  logic                       refine_i,     // use the previous ranks; holds while busy
  output logic                       done_o,
  output logic                       tied_o,       // with done_o: the order has gaps, so refine it
  output pqg_less_pkg::order_t       order_o
);
  localparam int RankW  = $clog2(K);
  localparam int LaneW  = $clog2(WIDTH);
  localparam int PassW  = $clog2(PASSES);
  localparam int CellW  = RankW - PassW;
  localparam int Cells  = pqg_size_pkg::ceil_div(K, PASSES);
  localparam int KeyW   = RankW + 7 * (DIGITS - 1);
  localparam int Pairs  = K * (K - 1) / 2;

  // Loading a pass's keys into the cells also unloads the counts of the one before; one more pass only unloads.
  typedef struct packed {
    logic             loads;
    logic             counts;
    logic             last;    // of its phase
    logic [PassW:0]   pass;
    logic [RankW-1:0] column;  // whose key is read
  } token_t;

  token_t [3:0]                      token_q;  // by cycles since the read
  logic                              half_q, ending_q;
  logic [RankW-1:0]                  rank;
  logic [DIGITS-1:1][WIDTH-1:0][6:0] digits;
  logic [WIDTH-1:0]                  tops, key_tops;
  logic [KeyW-1:0]                   key, passing_q;
  logic [Cells-1:0][KeyW-1:0]        cells_q;
  logic [Cells-1:0]                  smaller_q;
  logic [Cells-1:0][RankW-1:0]       counts_q;
  logic [$clog2(Pairs+1)-1:0]        sum_q;
  logic [RankW-1:0]                  unloaded;
  logic [PassW:0]                    next_pass;
  logic                              reads, ends;

  assign reads    = token_q[0].loads || token_q[0].counts;
  assign ends     = token_q[0].loads ? token_q[0].column[PassW+:CellW] == CellW'(Cells - 1)
                                     : token_q[0].column == RankW'(K - 1);
  assign unloaded = {token_q[3].column[PassW+:CellW], PassW'(token_q[3].pass - 1'b1)};
  assign tied_o   = 32'(sum_q) != Pairs;  // the ranks add up to the number of unequal pairs

  assign next_pass = token_q[0].pass + 1'b1;

  always_comb begin
    key[KeyW-1-:RankW] = refine_i ? rank : RankW'(tops[token_q[1].column[LaneW-1:0]]);
    for (int d = 1; d < DIGITS; d++) key[7*(DIGITS-1-d)+:7] = digits[d][token_q[1].column[LaneW-1:0]];
    for (int lane = 0; lane < WIDTH; lane++) key_tops[lane] = key_entries_i[lane][0];
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {token_q, half_q, ending_q, done_o, passing_q, order_o, sum_q} <= '0;
    end else begin
      if (start_i) begin
        token_q[0] <= '{loads: 1'b1, counts: 1'b0, last: 1'b0, pass: '0, column: '0};
        half_q     <= !half_q;
      end else if (reads && !ends) begin
        token_q[0].column <= token_q[0].column + RankW'(token_q[0].loads ? PASSES : 1);
      end else if (token_q[0].loads) begin
        token_q[0] <= '{loads: 1'b0, counts: !token_q[0].pass[PassW], last: 1'b0, pass: token_q[0].pass, column: '0};
      end else if (token_q[0].counts) begin
        token_q[0] <= '{loads: 1'b1, counts: 1'b0, last: 1'b0, pass: next_pass, column: RankW'(next_pass[PassW-1:0])};
      end
      token_q[1]      <= token_q[0];
      token_q[1].last <= ends;
      token_q[2]      <= token_q[1];
      token_q[3]      <= token_q[2];
      passing_q       <= key;

      order_o.valid <= token_q[3].loads && token_q[3].pass != '0 && 32'(unloaded) < K;
      order_o.slot  <= pqg_less_pkg::index_t'(unloaded);
      if (token_q[3].loads) order_o.position <= pqg_less_pkg::index_t'(counts_q[token_q[3].column[PassW+:CellW]]);
      ending_q <= token_q[3].loads && token_q[3].last && token_q[3].pass[PassW];
      done_o   <= ending_q;
      if (start_i) sum_q <= '0;
      else if (order_o.valid) sum_q <= sum_q + $bits(sum_q)'(order_o.position);
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      cells_q   <= '0;
      smaller_q <= '0;
    end else if (token_q[2].loads) begin
      cells_q <= {passing_q, cells_q[Cells-1:1]};
    end else if (token_q[2].counts) begin
      for (int g = 0; g < Cells; g++) smaller_q[g] <= passing_q < cells_q[g];
    end

    if (clear_i || (token_q[3].loads && token_q[3].last)) begin
      counts_q <= '0;
    end else if (token_q[3].counts) begin
      for (int g = 0; g < Cells; g++) if (smaller_q[g]) counts_q[g] <= counts_q[g] + 1'b1;
    end
  end

  pqg_less_table #(.WIDTH(WIDTH), .DEPTH(1 << GroupW), .LATENCY(1), .ADDR_W(GroupW)) u_tops (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(key_valid_i && key_digit_i == '0), .waddr_i(key_group_i), .wdata_i(key_tops),
    .re_i(reads), .raddr_i(token_q[0].column[LaneW+:GroupW]), .rdata_o(tops)
  );
  pqg_less_table #(
    .WIDTH($bits(digits)), .DEPTH(1 << GroupW), .LATENCY(1), .STYLE("distributed"), .SLICES(DIGITS - 1), .ADDR_W(GroupW)
  ) u_digits (
    .clk_i, .clear_i, .wipe_addr_i, .we_i((DIGITS - 1)'((DIGITS'(key_valid_i) << key_digit_i) >> 1)), .waddr_i(key_group_i),
    .wdata_i({(DIGITS - 1){key_entries_i}}), .re_i(reads), .raddr_i(token_q[0].column[LaneW+:GroupW]), .rdata_o(digits)
  );
  pqg_less_table #(.WIDTH(RankW), .DEPTH(2 << RankW), .LATENCY(1), .ADDR_W(RankW + 1)) u_ranks (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(order_o.valid), .waddr_i({half_q, RankW'(order_o.slot)}),
    .wdata_i(RankW'(order_o.position)), .re_i(reads), .raddr_i({!half_q, token_q[0].column}), .rdata_o(rank)
  );
endmodule
