// SPDX-License-Identifier: Apache-2.0
// The butterflies with their two banks of RAM and their twiddles. They carry out pqg_mlkem_schedule's steps.
// Timing: a step reads the banks in its cycle 0, its operands in cycle 1, its factors in cycle 2 and what it adds in
//         cycle 8. It writes in cycle 10. Nothing stalls.
// Secrets: clear_i wipes the data in one cycle. After that, or after the last step, wipe_i wipes the RAMs. With
//          RUNS_OUT, clear_i must last until the steps under way have left.
module pqg_mlkem_lanes #(
  parameter  int LANES    = 8,
  parameter  int MAX_RANK = 4,
  parameter  bit USE_DSP  = 1'b1,
  parameter  bit RUNS_OUT = 1'b0,  // clear_i spares the steps, so that a LUT can hold what eight flip-flops would
  localparam int Half     = LANES / 2,
  localparam int RowW     = pqg_mlkem_pkg::row_bits(LANES),
  localparam int BankW    = $clog2(MAX_RANK + 1) + RowW - 1
) (
  input  logic                                   clk_i,
  input  logic                                   clear_i,
  input  pqg_mlkem_pkg::wipe_t                   wipe_i,
  input  pqg_mlkem_pkg::step_t                   step_i,
  input  logic [1:0][BankW-1:0]                  bank_address_i,
  input  logic [RowW-1:0]                        operand_address_i,

  output logic [RowW-1:0]                        operand_address_o,
  input  pqg_mlkem_pkg::coeff_t [1:0][LANES-1:0] operands_i,
  output logic                                   operand_free_o,
  output logic                                   factor_free_o,
  input  pqg_mlkem_pkg::coeff_t [LANES-1:0]      commons_i,
  input  pqg_mlkem_pkg::coeff_t [LANES-1:0]      factors_i,

  output logic [1:0]                             result_we_o,  // by bank, like the next two
  output logic [1:0][RowW-2:0]                   result_address_o,
  output pqg_mlkem_pkg::coeff_t [1:0][LANES-1:0] result_o,
  output logic                                   result_next_o,
  output logic                                   result_last_o
);
  typedef pqg_mlkem_pkg::coeff_t coeff_t;
  typedef coeff_t [1:0] pair_t;

  localparam int BlockW = 7 - $clog2(Half);
  localparam int Depth  = (MAX_RANK + 1) << (RowW - 1);
  localparam int Adding = 8, Writing = 10;

  // Operands come from a RAM, and so late. They join the rows where a LUT has inputs to spare, and otherwise last.
`ifdef PQG_LUT4
  localparam bit OperandsLast = 1'b1;
`else
  localparam bit OperandsLast = 1'b0;
`endif

  // The inverse butterfly halves its sum, so its twiddle is 1 / 2z.
  function automatic coeff_t twiddle(int index, logic inverse);
    int exponent = pqg_mlkem_pkg::reversed(index);
    if (!inverse) return coeff_t'(pqg_mlkem_pkg::root_power(exponent));
    return coeff_t'(pqg_mlkem_pkg::root_power(256 - exponent) * ((pqg_mlkem_pkg::Q + 1) / 2) % pqg_mlkem_pkg::Q);
  endfunction

  // A pair of lanes' table, by direction and block. Block 0 is the last layer with fewer blocks than there are pairs.
  // The upper half is for the first layer. With a multiplexer after the table, Yosys would move the table a cycle up.
  function automatic logic [(4<<BlockW)-1:0][15:0] twiddles(int pair);
    logic [(4<<BlockW)-1:0][15:0] entries;
    for (int i = 0; i < 4 << BlockW; i++) begin
      int block = i % (1 << BlockW);
      entries[i] = 16'(twiddle(i[BlockW+1] ? 1 : block == 0 ? pair | Half / 2 : block * Half + pair, i[BlockW]));
    end
    return entries;
  endfunction

  pqg_mlkem_pkg::step_t [Writing:1]   steps_q;
  logic [Writing-1:1][1:0][BankW-1:0] bank_address_q;
  logic [Adding-1:1][RowW-1:0]        operand_address_q;
  logic [7:0]                         inverse;
  pair_t [1:0][Half-1:0]              banks, banks_q, rows, dealt, results, interleaved;
  pair_t [Half-1:0]                   x_q, y_q, paired_x, paired_y;
  pair_t [LANES-1:0]                  joined;
  /* verilator lint_off UNUSEDSIGNAL */  // each stage reads its own fields of a step
  pqg_mlkem_pkg::step_t               choosing, writing;
  /* verilator lint_on UNUSEDSIGNAL */
  logic                               unused_step;

  assign choosing       = steps_q[1];
  assign writing        = steps_q[Writing];
  assign unused_step    = ^{writing, wipe_i};
  assign factor_free_o  = steps_q[2].factor inside {pqg_mlkem_pkg::ByFirstRow, pqg_mlkem_pkg::BySecondRow};
  assign operand_free_o = steps_q[Adding].frees_operands;
  assign rows           = !OperandsLast && choosing.from_operands ? operands_i
                        : choosing.x_bank ? {banks_q[0], banks_q[1]} : banks_q;
  assign joined         = rows;
  assign result_we_o    = writing.emits ? writing.writes : '0;
  assign result_next_o  = writing.emits_next;
  assign result_last_o  = writing.emits_last;

  for (genvar n = 0; n < 8; n++) begin : gen_inverse
    assign inverse[n] = steps_q[n+2].inverse;
  end

  always_ff @(posedge clk_i) begin
    steps_q           <= {steps_q[Writing-1:1], step_i};
    bank_address_q    <= {bank_address_q[Writing-2:1], bank_address_i};
    operand_address_q <= {operand_address_q[Adding-2:1], operand_address_i};
    operand_address_o <= steps_q[Adding-1].adds_operands ? operand_address_q[Adding-1] : operand_address_i;
    banks_q           <= clear_i ? '0 : banks;
    if (clear_i && !RUNS_OUT) {steps_q, bank_address_q, operand_address_q} <= '0;

    if (clear_i || !choosing.takes_x) x_q <= '0;
    else if (OperandsLast && choosing.from_operands) x_q <= operands_i[0];
    else if (choosing.take == pqg_mlkem_pkg::TakeDealt) x_q <= dealt[0];
    else if (choosing.take == pqg_mlkem_pkg::TakePairs) x_q <= paired_x;
    else x_q <= rows[0];

    if (clear_i || !choosing.takes_y) y_q <= '0;
    else if (OperandsLast && choosing.from_operands) y_q <= operands_i[1];
    else if (choosing.take == pqg_mlkem_pkg::TakeDealt) y_q <= dealt[1];
    else if (choosing.take inside {pqg_mlkem_pkg::TakePairs, pqg_mlkem_pkg::TakeCrosswise}) y_q <= paired_y;
    else y_q <= rows[1];
  end

  for (genvar p = 0; p < Half; p++) begin : gen_pair
    localparam logic [(4<<BlockW)-1:0][15:0] Twiddles = twiddles(p);

    coeff_t                 twiddle_q;
    logic [1:0][24:0]       products;
    logic [24:0]            second_common_q;
    (* keep *) logic [24:0] common;  // or each lane gets a multiplexer of its own

    // (a0, a1) (b0, b1) is a0 (b0 + b1) in both places, plus ((root a1 - a0) b1, (a1 - a0) b0). In the first step
    // each lane sums the pair of one row, and in the other two they take a row's pair crosswise.
    assign paired_x[p] = {rows[1][p][1], rows[0][p][0]};
    assign paired_y[p] = {rows[1][p][0], choosing.take == pqg_mlkem_pkg::TakePairs ? rows[0][p][1] : rows[1][p][1]};
    assign common      = steps_q[4].factor == pqg_mlkem_pkg::ByFirstRow ? products[0]
                       : steps_q[4].factor == pqg_mlkem_pkg::BySecondRow ? second_common_q
                       : steps_q[4].inverse ? pqg_mlkem_pkg::InverseBias : '0;

    always_ff @(posedge clk_i) begin
      twiddle_q <= Twiddles[{LANES == 8 && choosing.first_layer, choosing.inverse, choosing.block[BlockW-1:0]}][11:0];
      second_common_q <= clear_i ? '0 : products[1];
    end

    for (genvar i = 0; i < 2; i++) begin : gen_lane
      coeff_t w;

      assign dealt[i][p]                               = joined[2*p+i];
      assign interleaved[(2*p+i)/Half][(2*p+i)%Half] = results[i][p];

      assign w = steps_q[2].factor == pqg_mlkem_pkg::ByTwiddle ? twiddle_q
               : steps_q[2].factor == pqg_mlkem_pkg::ByCommon ? commons_i[Half*i+p] : factors_i[2*p+i];

      pqg_mlkem_butterfly #(.USE_DSP(USE_DSP)) u_butterfly (
        .clk_i, .clear_i, .inverse_i(inverse), .x_i(x_q[p][i]), .y_i(y_q[p][i]), .w_i(w),
        .sums_i(steps_q[2].factor == pqg_mlkem_pkg::ByCommon), .common_i(common), .product_o(products[i]),
        .adds_i(steps_q[Adding].adds_operands), .a_i(operands_i[0][2*p+i]), .b_i(operands_i[1][2*p+i]),
        .erases_i(steps_q[Writing-1].erases), .top_o(results[0][p][i]), .bottom_o(results[1][p][i])
      );
    end
  end

  for (genvar b = 0; b < 2; b++) begin : gen_bank
    logic [BankW-1:0] address_q;
    logic             gets_bottom, writes_q;

    assign gets_bottom         = writing.top_bank != 1'(b);
    assign result_address_o[b] = address_q[RowW-2:0];
    assign result_o[b]         = writing.interleaves ? interleaved[gets_bottom] : results[gets_bottom];

    // The write port is wide, so even a wipe steers it from registers. The results are zero then.
    always_ff @(posedge clk_i) begin
      address_q <= wipe_i.on ? BankW'(wipe_i.address) : bank_address_q[Writing-1][b];
      writes_q  <= wipe_i.on ? 32'(BankW'(wipe_i.address)) < Depth
                             : !clear_i && (steps_q[Writing-1].writes[b] || steps_q[Writing-1].erases);
    end

    pqg_ram #(.WIDTH(12 * LANES), .DEPTH(Depth), .STYLE("distributed"), .LATENCY(0)) u_rows (
      .clk_i, .clear_i, .we_i(writes_q), .waddr_i(address_q), .wdata_i(result_o[b]), .re_i(1'b0),
      .raddr_i(bank_address_i[b]), .rdata_o(banks[b])
    );

`ifndef SYNTHESIS
    always @(posedge clk_i) begin
      if (!clear_i && step_i.takes_x && !step_i.from_operands) begin
        logic [Writing:1][BankW-1:0] pending;
        for (int n = 1; n < Writing; n++) pending[n] = bank_address_q[n][b];
        pending[Writing] = address_q;
        for (int n = 1; n <= Writing; n++) begin
          assert (!steps_q[n].writes[b] || pending[n] != bank_address_i[b])
          else $error("a row is read before its last result has been written");
        end
      end
    end
`endif
  end
endmodule
