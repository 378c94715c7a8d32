// SPDX-License-Identifier: Apache-2.0
// Reads a reduced table row by row, WIDTH entries a cycle, with the slots in a stored order, and scales each entry
// by its row's factor and its column's divisor. In a round, a column's divisor is its topmost non-zero entry,
// found on the way; for a key it is given with the order.
// Timing: latency PARTS + 17, no stalls. Each row borrows the matrix RAM's read port for PARTS cycles, and must begin
//         at least so many cycles after the last group of the one before.
module pqg_less_gather #(
  parameter  int K        = 26,
  parameter  int ROWS     = 1,
  parameter  int PARTS    = 1,
  parameter  int WIDTH    = 4,  // 2, 4 or 8
  parameter  bit FAST_SIM = 1'b0,
  localparam int GroupW   = $clog2(K) - $clog2(WIDTH)
) (
  input  logic                         clk_i,
  input  logic                         clear_i,
  input  pqg_less_pkg::address_t       wipe_addr_i,
  input  pqg_less_pkg::word_t          base_i,     // these three hold while busy
  input  logic                         ordered_i,  // otherwise the slots come as they are stored
  input  logic                         keyed_i,
  output logic                         busy_o,

  input  pqg_less_pkg::order_t         order_i,
  input  pqg_less_pkg::entry_t         divisor_i,  // written with the order, if keyed_i

  // Rows from K on do not exist. They read as the slot's number, seven bits to a row, to break ties in sorting.
  input  logic                         in_valid_i,
  input  pqg_less_pkg::index_t         in_rank_i,
  input  logic [GroupW-1:0]            in_group_i,
  input  logic [2:0]                   in_digit_i,  // passed through
  input  pqg_less_pkg::index_t         row_i,       // the row of that rank, one cycle later
  input  pqg_less_pkg::entry_t         row_factor_i,

  output logic                         borrows_o,  // pqg_less_pkg::Notice cycles before an access
  output pqg_less_pkg::access_t        access_o,
  input  pqg_less_pkg::entry_t [K-1:0] fetched_i,

  output logic                         out_valid_o,
  output logic [GroupW-1:0]            out_group_o,
  output logic [2:0]                   out_digit_o,
  output pqg_less_pkg::entry_t [WIDTH-1:0] out_entries_o  // fully reduced, and zero past the end of the row
);
  localparam int SlotW  = $clog2(K);
  localparam int LaneW  = $clog2(WIDTH);
  localparam int Groups = pqg_size_pkg::ceil_div(K, WIDTH);

  // A group's stages, in cycles from its request. A row's last word arrives just as its first group needs it.
  localparam int AtAccess = 2 + pqg_less_pkg::Notice, AtRow = AtAccess + PARTS + 3, AtScaled = AtRow + 4, AtOut = AtRow + 9;

  typedef pqg_less_pkg::entry_t entry_t;
  typedef pqg_less_pkg::index_t index_t;
  typedef struct packed {
    logic              valid;
    logic              topmost;
    logic              past_end;
    logic              odd;
    logic [2:0]        digit;
    logic [GroupW-1:0] group;
  } token_t;

  token_t                             token;
  token_t [AtOut:1]                   token_q;
  pqg_less_pkg::access_t [AtAccess:2] access_q;
  entry_t [AtRow+2:2]                 factor_q;
  logic [WIDTH-1:0][SlotW-1:0]        order;
  entry_t [WIDTH-1:0]                 stored_divisors, divisors;
  logic [WIDTH-1:0]                   order_lanes;
  logic [AtOut:1]                     in_flight;
  logic                               fetches, continues, unused_upper_bits;

  assign token             = '{valid: in_valid_i, topmost: in_rank_i == '0, past_end: in_rank_i >= index_t'(K),
                               odd: in_rank_i[0], digit: in_digit_i, group: in_group_i};
  assign fetches           = token_q[1].valid && !token_q[1].past_end && token_q[1].group == '0;
  assign borrows_o         = access_q[2].kind == pqg_less_pkg::AccessFetch;
  assign continues         = borrows_o && 32'(access_q[2].read) % PARTS != PARTS - 1;
  assign access_o          = access_q[AtAccess];
  assign order_lanes       = WIDTH'(order_i.valid) << order_i.position[LaneW-1:0];
  assign busy_o            = in_flight != '0;
  assign out_valid_o       = token_q[AtOut].valid;
  assign out_group_o       = token_q[AtOut].group;
  assign out_digit_o       = token_q[AtOut].digit;
  assign unused_upper_bits = ^{order_i.position, order_i.slot};

  always_comb for (int i = 1; i <= AtOut; i++) in_flight[i] = token_q[i].valid;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {token_q, factor_q, access_q} <= '0;
    end else begin
      token_q  <= {token_q[AtOut-1:1], token};
      factor_q <= {factor_q[AtRow+1:2], row_factor_i};

      access_q[AtAccess:3] <= access_q[AtAccess-1:2];
      if (continues) begin
        access_q[2].read[1:0] <= access_q[2].read[1:0] + 2'd1;
      end else begin
        access_q[2].kind <= fetches ? pqg_less_pkg::AccessFetch : pqg_less_pkg::AccessNone;
        access_q[2].read <= base_i + 13'(32'(row_i) / ROWS * PARTS);
        access_q[2].bank <= ROWS == 2 && row_i[0];
      end
    end
  end

  // Both are so shallow that they would waste a block RAM.
  pqg_less_table #(
    .WIDTH(WIDTH * SlotW), .DEPTH(Groups), .STYLE("distributed"), .SLICES(WIDTH), .ADDR_W(GroupW)
  ) u_order (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(order_lanes), .waddr_i(order_i.position[LaneW+:GroupW]),
    .wdata_i({WIDTH{SlotW'(order_i.slot)}}), .re_i(token_q[AtRow-1].valid), .raddr_i(token_q[AtRow-1].group),
    .rdata_o(order)
  );
  pqg_less_table #(.WIDTH(7 * WIDTH), .DEPTH(Groups), .STYLE("distributed"), .SLICES(WIDTH), .ADDR_W(GroupW)) u_divisors (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(keyed_i ? order_lanes : {WIDTH{token_q[AtScaled+1].valid}}),
    .waddr_i(keyed_i ? order_i.position[LaneW+:GroupW] : token_q[AtScaled+1].group),
    .wdata_i(keyed_i ? {WIDTH{divisor_i}} : divisors), .re_i(token_q[AtScaled].valid),
    .raddr_i(token_q[AtScaled].group), .rdata_o(stored_divisors)
  );

  for (genvar lane = 0; lane < WIDTH; lane++) begin : gen_lane
    entry_t           picked, scaled, divisor, divisor_q, inverse, inverse_q, normalised;
    entry_t [1:0]     scaled_q;
    logic [SlotW-1:0] slot_q;
    logic [13:0]      number;

    assign number         = 14'({token_q[AtOut-1].group, LaneW'(lane)});
    assign divisor        = !keyed_i && (token_q[AtScaled].topmost || pqg_less_pkg::is_zero(stored_divisors[lane]))
                            ? scaled : stored_divisors[lane];
    assign divisors[lane] = divisor_q;

    pqg_select #(.COUNT(K), .FAST_SIM(FAST_SIM)) u_pick (
      .clk_i, .clear_i, .valid_i(token_q[AtRow].valid), .items_i(fetched_i), .index_i(slot_q), .item_o(picked)
    );
    pqg_mersenne_mul u_by_row (.clk_i, .clear_i, .a_i(picked), .b_i(factor_q[AtRow+2]), .y_o(scaled));
    pqg_mersenne_reciprocal u_inverse (.x_i(divisor_q), .y_o(inverse));
    pqg_mersenne_mul u_by_column (.clk_i, .clear_i, .a_i(scaled_q[1]), .b_i(inverse_q), .y_o(normalised));

    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        {slot_q, scaled_q, divisor_q, inverse_q, out_entries_o[lane]} <= '0;
      end else begin
        slot_q    <= ordered_i ? order[lane] : {token_q[AtRow-1].group, LaneW'(lane)};
        scaled_q  <= {scaled_q[0], scaled};
        divisor_q <= divisor;
        inverse_q <= inverse;
        if (token_q[AtOut-1].past_end) out_entries_o[lane] <= token_q[AtOut-1].odd ? number[6:0] : number[13:7];
        else out_entries_o[lane] <= normalised == '1 || number >= 14'(K) ? '0 : normalised;
      end
    end
  end
endmodule
