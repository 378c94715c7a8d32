// Reads a reduced table row by row, four entries a cycle, with the slots in a stored order, and scales each entry
// by its row's factor and its column's divisor. In a round, a column's divisor is its topmost non-zero entry,
// found on the way; for a key it is given with the order.
// Timing: latency 15, no stalls. Each row borrows the matrix RAM's read port for one cycle.
module pqg_less_gather #(
  parameter  int K        = 26,
  parameter  int ROWS     = 2,
  parameter  bit FAST_SIM = 1'b0,
  localparam int GroupW   = $clog2(K) - 2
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

  output pqg_less_pkg::access_t        access_o,
  input  pqg_less_pkg::entry_t [K-1:0] fetched_i,

  output logic                         out_valid_o,
  output logic [GroupW-1:0]            out_group_o,
  output logic [2:0]                   out_digit_o,
  output pqg_less_pkg::entry_t [3:0]   out_entries_o  // fully reduced, and zero past the end of the row
);
  localparam int SlotW  = $clog2(K);
  localparam int Groups = pqg_size_pkg::ceil_div(K, 4);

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

  token_t [15:1]         token_q;  // by cycles since the request
  entry_t [8:2]          factor_q;
  logic [3:0][SlotW-1:0] order;
  entry_t [3:0]          stored_divisors, divisors;
  logic [3:0]            order_lanes;
  logic [15:1]           in_flight_q;
  logic                  fetches, unused_upper_bits;

  assign fetches           = token_q[1].valid && !token_q[1].past_end && token_q[1].group == '0;
  assign order_lanes       = 4'(order_i.valid) << order_i.position[1:0];
  assign busy_o            = in_flight_q != '0;
  assign out_valid_o       = token_q[15].valid;
  assign out_group_o       = token_q[15].group;
  assign out_digit_o       = token_q[15].digit;
  assign unused_upper_bits = ^{order_i.position, order_i.slot};

  always_comb for (int i = 1; i <= 15; i++) in_flight_q[i] = token_q[i].valid;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {token_q, factor_q, access_o} <= '0;
    end else begin
      token_q[1]    <= {in_valid_i, in_rank_i == '0, in_rank_i >= index_t'(K), in_rank_i[0], in_digit_i, in_group_i};
      token_q[15:2] <= token_q[14:1];
      factor_q      <= {factor_q[7:2], row_factor_i};
      // The row arrives at cycle 6, just as its first group needs it.
      access_o.kind <= fetches ? pqg_less_pkg::AccessFetch : pqg_less_pkg::AccessNone;
      access_o.read <= base_i + (11'(row_i) >> (ROWS - 1));
      access_o.bank <= ROWS == 2 && row_i[0];
    end
  end

  pqg_less_table #(.WIDTH(4 * SlotW), .DEPTH(Groups), .LATENCY(1), .SLICES(4), .ADDR_W(GroupW)) u_order (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(order_lanes), .waddr_i(order_i.position[2+:GroupW]),
    .wdata_i({4{SlotW'(order_i.slot)}}), .re_i(token_q[5].valid), .raddr_i(token_q[5].group), .rdata_o(order)
  );
  pqg_less_table #(.WIDTH(28), .DEPTH(Groups), .SLICES(4), .ADDR_W(GroupW)) u_divisors (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(keyed_i ? order_lanes : {4{token_q[10].valid}}),
    .waddr_i(keyed_i ? order_i.position[2+:GroupW] : token_q[10].group), .wdata_i(keyed_i ? {4{divisor_i}} : divisors),
    .re_i(token_q[10].valid), .raddr_i(token_q[10].group), .rdata_o(stored_divisors)
  );

  for (genvar lane = 0; lane < 4; lane++) begin : gen_lane
    entry_t         picked, scaled, divisor_q, inverse, inverse_q, normalised;
    entry_t [12:11] scaled_q;
    logic [13:0]    number;

    assign number         = 14'({token_q[14].group, 2'(lane)});
    assign divisors[lane] = !keyed_i && (token_q[10].topmost || pqg_less_pkg::is_zero(stored_divisors[lane]))
                            ? scaled : stored_divisors[lane];

    pqg_select #(.COUNT(K), .FAST_SIM(FAST_SIM)) u_pick (
      .clk_i, .clear_i, .valid_i(token_q[6].valid), .items_i(fetched_i),
      .index_i(ordered_i ? order[lane] : {token_q[6].group, 2'(lane)}), .item_o(picked)
    );
    pqg_gf_mul u_by_row (.clk_i, .clear_i, .a_i(picked), .b_i(factor_q[8]), .y_o(scaled));
    pqg_gf_reciprocal u_inverse (.x_i(divisor_q), .y_o(inverse));
    pqg_gf_mul u_by_column (.clk_i, .clear_i, .a_i(scaled_q[12]), .b_i(inverse_q), .y_o(normalised));

    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        {scaled_q, divisor_q, inverse_q, out_entries_o[lane]} <= '0;
      end else begin
        scaled_q  <= {scaled_q[11], scaled};
        divisor_q <= divisors[lane];
        inverse_q <= inverse;
        if (token_q[14].past_end) out_entries_o[lane] <= token_q[14].odd ? number[6:0] : number[13:7];
        else out_entries_o[lane] <= normalised == '1 || number >= 14'(K) ? '0 : normalised;
      end
    end
  end
endmodule
