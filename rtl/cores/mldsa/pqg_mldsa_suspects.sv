// SPDX-License-Identifier: Apache-2.0
// Lists the coefficients of y, or of the low part of w, that lie within β of their bound: only those can break it.
// There is a list for each lane, in two banks, since the next round's y passes before this round's has been screened.
// A list that is full drops what comes; see pqg_mldsa_screen.
// Timing: two coefficients a cycle, whatever their values are. After take_i the outputs need two cycles.
// Secrets: clear_i zeroes the registers, and wipe_i, with clear_i, the lists.
module pqg_mldsa_suspects
  import pqg_mldsa_pkg::*;
#(
  parameter by_set_t POLYNOMIALS = Columns,
  parameter by_set_t BOUND       = Gamma1 - Beta,
  parameter int      WIDTH       = 21
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic                  wipe_i,
  input  logic [4:0]            wipe_addr_i,
  input  set_t                  set_i,

  input  logic                  valid_i,
  input  logic [1:0][WIDTH-1:0] values_i,  // signed
  output logic                  ended_o,   // the round's last coefficients have come

  output logic                  any_o,
  output suspect_t              suspect_o,
  input  logic                  take_i,
  input  logic                  next_round_i
);
  localparam by_set_t LastPolynomial = POLYNOMIALS - One;
  localparam by_set_t Near           = BOUND - Beta;
  localparam by_set_t MinusNear      = by_set(-Near[1], -Near[2], -Near[3]);

  suspect_t [1:0] tops;
  logic [2:0]     polynomial_q;
  logic [6:0]     pair_q;
  logic [1:0]     has_any;
  logic           valid_q, write_bank_q, read_bank_q;

  assign ended_o   = valid_q && &pair_q && polynomial_q == 3'(LastPolynomial[set_i]);
  assign any_o     = has_any != '0;
  assign suspect_o = has_any[1] ? tops[1] : tops[0];

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {valid_q, polynomial_q, pair_q, write_bank_q, read_bank_q} <= '0;
    end else begin
      valid_q <= valid_i;
      if (ended_o) {write_bank_q, polynomial_q, pair_q} <= {!write_bank_q, 10'd0};
      else if (valid_q) {polynomial_q, pair_q} <= {polynomial_q, pair_q} + 1'b1;
      if (next_round_i) read_bank_q <= !read_bank_q;
    end
  end

  for (genvar lane = 0; lane < 2; lane++) begin : gen_lane
    logic signed [WIDTH-1:0] value;
    logic [1:0][4:0]         counts_q;  // by bank, up to 16
    logic [MarginW:0]        kept_q;
    logic [4:0]              write_at;
    logic [3:0]              top_q;
    logic                    is_near_q, any_q, lists;

    assign value               = values_i[lane];
    assign lists               = is_near_q && !counts_q[write_bank_q][4];
    assign write_at            = wipe_i ? wipe_addr_i : {write_bank_q, counts_q[write_bank_q][3:0]};
    assign has_any[lane]       = any_q;
    assign tops[lane].place[0] = 1'(lane);

    always_ff @(posedge clk_i) begin
      is_near_q <= !clear_i && valid_i
                   && (value >= signed'(WIDTH'(Near[set_i])) || value <= signed'(WIDTH'(MinusNear[set_i])));
      kept_q    <= clear_i ? '0 : {value[WIDTH-1], value[MarginW-1:0]};
      top_q     <= counts_q[read_bank_q][3:0] - 1'b1;
      any_q     <= counts_q[read_bank_q] != '0;
      for (int bank = 0; bank < 2; bank++) begin
        if (clear_i || (next_round_i && read_bank_q == 1'(bank))) counts_q[bank] <= '0;
        else if (lists && write_bank_q == 1'(bank)) counts_q[bank] <= counts_q[bank] + 1'b1;
        else if (take_i && has_any >> lane == 2'b01 && read_bank_q == 1'(bank)) counts_q[bank] <= {1'b0, top_q};
      end
    end

    pqg_ram #(.WIDTH($bits(suspect_t) - 1), .DEPTH(32), .STYLE("distributed"), .LATENCY(0)) u_list (
      .clk_i, .clear_i, .we_i(wipe_i || lists), .waddr_i(write_at), .wdata_i({kept_q, polynomial_q, pair_q}),
      .re_i(1'b1), .raddr_i({read_bank_q, top_q}), .rdata_o(tops[lane][$bits(suspect_t)-1:1])
    );
  end
endmodule
