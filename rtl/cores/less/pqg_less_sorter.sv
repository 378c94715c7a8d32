// Ranks K columns by counting, for each, the columns with a smaller key. A key is the column's previous rank
// followed by its next DIGITS entries, so repeating this on further rows refines the order until no two tie.
// A quarter of the keys wait in comparator cells while all K pass by, and that is done four times.
// Timing: 4K + 5 ceil(K/4) + 5 cycles, whatever the keys are.
module pqg_less_sorter #(
  parameter  int K      = 26,
  parameter  int DIGITS = 5,
  localparam int GroupW = $clog2(K) - 2
) (
  input  logic                       clk_i,
  input  logic                       clear_i,
  input  pqg_less_pkg::address_t     wipe_addr_i,

  input  logic                       key_valid_i,
  input  logic [GroupW-1:0]          key_group_i,
  input  logic [2:0]                 key_digit_i,  // 0 is the most significant
  input  pqg_less_pkg::entry_t [3:0] key_entries_i,

  input  logic                       start_i,
  input  logic                       refine_i,     // use the previous ranks; holds while busy
  output logic                       done_o,
  output logic                       tied_o,       // with done_o: the order has gaps, so refine it
  output pqg_less_pkg::order_t       order_o
);
  localparam int RankW  = $clog2(K);
  localparam int Groups = pqg_size_pkg::ceil_div(K, 4);
  localparam int KeyW   = RankW + 7 * DIGITS;
  localparam int Pairs  = K * (K - 1) / 2;

  // Loading a lane's keys into the cells also unloads the counts of the lane before; "lane 4" only unloads.
  typedef struct packed {
    logic             loads;
    logic             counts;
    logic             last;    // of its phase
    logic [2:0]       lane;    // in the cells
    logic [RankW-1:0] column;  // whose key is read
  } token_t;

  token_t [3:0]                        token_q;  // by cycles since the read
  logic                                half_q, ending_q;
  logic [3:0][RankW-1:0]               ranks;
  logic [DIGITS-1:0][3:0][6:0]         digits;
  logic [KeyW-1:0]                     key, passing_q;
  logic [Groups-1:0][KeyW-1:0]         cells_q;
  logic [Groups-1:0]                   smaller_q;
  logic [Groups-1:0][RankW-1:0]        counts_q;
  logic [$clog2(Pairs+1)-1:0]          sum_q;
  logic [RankW-1:0]                    unloaded;
  logic                                reads, ends;

  assign reads    = token_q[0].loads || token_q[0].counts;
  assign ends     = token_q[0].loads ? token_q[0].column[2+:GroupW] == GroupW'(Groups - 1)
                                     : token_q[0].column == RankW'(K - 1);
  assign unloaded = {token_q[3].column[2+:GroupW], 2'(token_q[3].lane - 3'd1)};
  assign tied_o   = 32'(sum_q) != Pairs;  // the ranks add up to the number of unequal pairs

  always_comb begin
    key[KeyW-1-:RankW] = refine_i ? ranks[token_q[1].column[1:0]] : '0;
    for (int d = 0; d < DIGITS; d++) key[7*d+:7] = digits[DIGITS-1-d][token_q[1].column[1:0]];
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {token_q, half_q, ending_q, done_o, passing_q, order_o, sum_q} <= '0;
    end else begin
      if (start_i) begin
        token_q[0] <= {3'b100, 3'd0, RankW'(0)};
        half_q     <= !half_q;
      end else if (reads && !ends) begin
        token_q[0].column <= token_q[0].column + RankW'(token_q[0].loads ? 4 : 1);
      end else if (token_q[0].loads) begin
        token_q[0] <= {1'b0, !token_q[0].lane[2], 1'b0, token_q[0].lane, RankW'(0)};
      end else if (token_q[0].counts) begin
        token_q[0] <= {3'b100, token_q[0].lane + 3'd1, GroupW'(0), token_q[0].lane[1:0] + 2'd1};
      end
      token_q[1]      <= token_q[0];
      token_q[1].last <= ends;
      token_q[2]      <= token_q[1];
      token_q[3]      <= token_q[2];
      passing_q       <= key;

      order_o.valid <= token_q[3].loads && token_q[3].lane != '0 && 32'(unloaded) < K;
      order_o.slot  <= pqg_less_pkg::index_t'(unloaded);
      if (token_q[3].loads) order_o.position <= pqg_less_pkg::index_t'(counts_q[token_q[3].column[2+:GroupW]]);
      ending_q <= token_q[3].loads && token_q[3].last && token_q[3].lane[2];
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
      cells_q <= {passing_q, cells_q[Groups-1:1]};
    end else if (token_q[2].counts) begin
      for (int g = 0; g < Groups; g++) smaller_q[g] <= passing_q < cells_q[g];
    end

    if (clear_i || (token_q[3].loads && token_q[3].last)) begin
      counts_q <= '0;
    end else if (token_q[3].counts) begin
      for (int g = 0; g < Groups; g++) if (smaller_q[g]) counts_q[g] <= counts_q[g] + 1'b1;
    end
  end

  pqg_less_table #(.WIDTH(28 * DIGITS), .DEPTH(Groups), .LATENCY(1), .SLICES(DIGITS), .ADDR_W(GroupW)) u_digits (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(DIGITS'(key_valid_i) << key_digit_i), .waddr_i(key_group_i),
    .wdata_i({DIGITS{key_entries_i}}), .re_i(reads), .raddr_i(token_q[0].column[2+:GroupW]), .rdata_o(digits)
  );
  pqg_less_table #(.WIDTH(4 * RankW), .DEPTH(2 << GroupW), .LATENCY(1), .SLICES(4), .ADDR_W(GroupW + 1)) u_ranks (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(4'(order_o.valid) << order_o.slot[1:0]),
    .waddr_i({half_q, order_o.slot[2+:GroupW]}), .wdata_i({4{RankW'(order_o.position)}}),
    .re_i(reads), .raddr_i({!half_q, token_q[0].column[2+:GroupW]}), .rdata_o(ranks)
  );
endmodule
