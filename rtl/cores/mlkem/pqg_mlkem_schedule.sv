// SPDX-License-Identifier: Apache-2.0
// Walks the job list for the lanes, and issues one step a cycle whenever its input has arrived.
//
// Polynomials lie in slots: the accumulator, then one for each entry of the vector. A row's bank is the parity of
// its address, turned over for the accumulator, so the two rows of any step are in different banks.
// A transform works in place. Layer n pairs the rows whose addresses differ in one bit, taken in turn from the
// top, and interleaves the results, which moves an index bit from the lanes into the address. A transformed row
// therefore lies at its number rotated to the right, by the bits that number the pairs of lanes.
// A product takes two rows in three steps, with no gap: the first reads both rows of the vector and writes nothing.
// The others write only one bank, so the vector's last use erases it through the other.
// Timing: a transform is 896 / LANES steps, with one pause of three cycles for eight lanes; a product 384 / LANES.
module pqg_mlkem_schedule #(
  parameter  int LANES        = 8,
  parameter  int MAX_RANK     = 4,
  parameter  int FACTOR_POLYS = 2,
  localparam int RowW         = pqg_mlkem_pkg::row_bits(LANES),
  localparam int SlotW        = $clog2(MAX_RANK + 1),
  localparam int FactorW      = RowW + $clog2(FACTOR_POLYS)
) (
  input  logic                       clk_i,
  input  logic                       clear_i,
  input  pqg_mlkem_pkg::mode_t       mode_i,
  input  pqg_mlkem_pkg::rank_t       rank_i,
  input  logic                       operands_arrive_i,  // for one more step of a first layer
  input  logic                       factors_arrive_i,   // for three more steps of a product
  input  logic                       emitter_busy_i,
  output logic                       done_o,  // the last step has been issued
  output logic                       emitter_claim_o,
  output pqg_mlkem_pkg::result_e     result_o,
  output pqg_mlkem_pkg::step_t       step_o,
  output logic [1:0][SlotW+RowW-2:0] bank_address_o,
  output logic [RowW-1:0]            operand_address_o,
  output logic [FactorW-1:0]         factor_address_o  // two cycles after its step
);
  localparam int PairW = $clog2(LANES) - 1;
  localparam int StepW = RowW - 1;

  localparam logic [SlotW-1:0] Accumulator = '0;

  typedef logic [RowW-1:0] row_t;

  typedef struct packed {
    logic                   any;        // of the next three
    logic                   forward;
    logic                   inverse;
    logic                   product;
    logic                   fresh;      // the sum starts from zero
    logic                   subtracts;
    logic                   erases;     // a product's entry of the vector is not needed again
    logic                   in_vector;  // a forward transform's result goes to `entry`, not to the accumulator
    logic [SlotW-1:0]       entry;      // the slot of the job's column
    logic                   emits;
    pqg_mlkem_pkg::result_e result;
  } work_t;

  function automatic int paired_bit(int layer);
    return RowW - 1 - layer % RowW;
  endfunction

  // A row takes 11 cycles to come back, and a layer of eight lanes only 16. So there each layer visits its rows in
  // nearly the order of the layer before: these are the address bits that its step count drives, lowest first. Only
  // the second layer still has to wait. pqg_mlkem_lanes asserts that no row is read too early.
  localparam int EightLaneOrder[7][4] = '{
      '{0, 1, 2, 3}, '{0, 1, 2, 4}, '{0, 1, 3, 4}, '{0, 3, 2, 4}, '{1, 3, 4, 2}, '{1, 3, 0, 2}, '{1, 4, 0, 2}
  };

  function automatic int driven_bit(int layer, int step_bit);
    if (LANES == 8) return EightLaneOrder[layer][step_bit];
    return step_bit < paired_bit(layer) ? step_bit : step_bit + 1;
  endfunction

  function automatic row_t rotated_right(row_t row, int places);
    return RowW'({row, row} >> places);
  endfunction

  pqg_mlkem_pkg::job_t   job_q;  // the one after work_q
  pqg_mlkem_pkg::step_t  step_d;
  work_t                 work_q, work_d;
  logic [2:0]            layer_q, pause_q;  // a product has one layer
  logic [StepW-1:0]      count_q;
  logic [1:0]            rows_q;  // one-hot: the row that a product's step is for, or zero for their common terms
  logic [FactorW-RowW:0] factor_poly_q;
  logic                  operand_poly_q, owns_emitter_q;

  logic [7:0][RowW-1:0]  layer_row;
  logic [7:0][StepW-1:0] layer_mask;
  logic [7:0][6:0]       layer_block;
  row_t                  product_row, x_row, other_row;
  logic [StepW-1:0]      y_place;  // in its bank
  logic [SlotW-1:0]      x_slot, y_slot;
  logic unused_place, is_common, x_in_vector, emits, has_operands, has_factors, may_write;
  logic transforms, issues, counts, layer_ends, ends;

  // What layer_q and count_q say, in a bit each, since most registers here wait for `ends`.
  logic last_layer_q, takes_operands_q, last_count_q;

  always_comb begin
    work_d = '{entry: SlotW'(job_q.column) + 1'b1, result: pqg_mlkem_pkg::ResultSecretKey, default: 1'b0};
    case (job_q.kind)
      pqg_mlkem_pkg::JobSecret, pqg_mlkem_pkg::JobBlind, pqg_mlkem_pkg::JobU: begin
        work_d.forward   = 1'b1;
        work_d.in_vector = 1'b1;
        work_d.emits     = mode_i.expands;
      end
      pqg_mlkem_pkg::JobError: work_d.forward = 1'b1;
      pqg_mlkem_pkg::JobMatrix, pqg_mlkem_pkg::JobPublicKey, pqg_mlkem_pkg::JobSecretKey: begin
        work_d.product   = 1'b1;
        work_d.fresh     = job_q.column == '0 && !mode_i.expands;
        work_d.subtracts = job_q.kind == pqg_mlkem_pkg::JobSecretKey;
        work_d.erases    = mode_i.expands ? job_q.row == 2'(rank_i - 3'd1) : job_q.kind == pqg_mlkem_pkg::JobPublicKey;
        work_d.emits     = job_q.column == 2'(rank_i - 3'd1) && mode_i.expands;
        work_d.result    = pqg_mlkem_pkg::ResultPublicKey;
      end
      pqg_mlkem_pkg::JobRowNoise, pqg_mlkem_pkg::JobLastNoise, pqg_mlkem_pkg::JobDecrypt: begin
        work_d.inverse = 1'b1;
        work_d.emits   = 1'b1;
        work_d.result  = job_q.kind == pqg_mlkem_pkg::JobRowNoise ? pqg_mlkem_pkg::ResultU
                       : job_q.kind == pqg_mlkem_pkg::JobLastNoise ? pqg_mlkem_pkg::ResultV
                       : pqg_mlkem_pkg::ResultMessage;
      end
      default: ;
    endcase
    work_d.any = work_d.forward || work_d.inverse || work_d.product;
  end

  for (genvar n = 0; n < 8; n++) begin : gen_layer
    localparam int Layer = pqg_size_pkg::min(n, 6);
    row_t row;

    assign row[paired_bit(Layer)] = 1'b0;
    for (genvar b = 0; b < StepW; b++) begin : gen_bit
      assign row[driven_bit(Layer, b)] = count_q[b];
    end
    assign layer_row[n]   = row;
    assign layer_mask[n]  = StepW'((1 << paired_bit(Layer)) >> 1);
    assign layer_block[n] = 7'(8'({1'b1, rotated_right(row, RowW - PairW)}) >> (7 - Layer));
  end

  assign is_common   = work_q.product && rows_q == '0;
  assign product_row = {count_q, rows_q[1]};
  assign x_row       = work_q.product ? rotated_right(product_row, PairW) : layer_row[layer_q];
  assign other_row   = rotated_right({count_q, !rows_q[0]}, PairW);
  assign y_place     = work_q.product ? StepW'(other_row >> 1) : x_row[RowW-1:1] | layer_mask[layer_q];
  assign x_in_vector = work_q.in_vector || is_common;
  assign x_slot      = x_in_vector ? work_q.entry : Accumulator;
  assign y_slot      = work_q.in_vector || work_q.product ? work_q.entry : Accumulator;

  assign unused_place = x_row[0];  // its bank says that

  assign emits      = work_q.emits && last_layer_q;
  assign may_write  = !emits || owns_emitter_q;
  assign transforms = work_q.any && !work_q.product && !pause_q[0] && (!takes_operands_q || has_operands) && may_write;
  assign issues     = transforms || rows_q != '0 || (work_q.product && has_factors && may_write);
  assign counts     = transforms || rows_q[1];

  // A layer's last step can wait only for its operands.
  assign layer_ends = last_count_q && (work_q.product ? rows_q[1] : !takes_operands_q || has_operands);
  assign ends       = (layer_ends && last_layer_q) || !work_q.any;

  assign done_o          = !work_q.any && job_q.kind == pqg_mlkem_pkg::JobEnd;
  assign emitter_claim_o = work_q.emits && !owns_emitter_q && !emitter_busy_i;
  assign result_o        = work_q.result;

  always_comb begin
    step_d.takes_x        = !work_q.fresh || is_common;
    step_d.takes_y        = 1'b1;
    step_d.take           = is_common ? pqg_mlkem_pkg::TakePairs : work_q.product ? pqg_mlkem_pkg::TakeCrosswise
                          : work_q.inverse ? pqg_mlkem_pkg::TakeDealt : pqg_mlkem_pkg::TakeRows;
    step_d.from_operands  = takes_operands_q && work_q.forward;
    step_d.x_bank         = ^count_q ^ rows_q[1] ^ !x_in_vector;  // x_row has those bits, in another order
    step_d.inverse        = work_q.inverse;
    step_d.first_layer    = layer_q == '0;
    step_d.block          = layer_block[layer_q];
    step_d.factor         = !work_q.product ? pqg_mlkem_pkg::ByTwiddle : is_common ? pqg_mlkem_pkg::ByCommon
                          : rows_q[0] ? pqg_mlkem_pkg::ByFirstRow : pqg_mlkem_pkg::BySecondRow;
    step_d.adds_operands  = takes_operands_q && work_q.inverse;
    step_d.frees_operands = takes_operands_q && last_count_q;
    step_d.writes         = !work_q.product ? 2'b11 : is_common ? 2'b00 : {step_d.x_bank, !step_d.x_bank};
    step_d.erases         = work_q.erases && !is_common;
    step_d.interleaves    = work_q.forward;
    step_d.top_bank       = step_d.x_bank ^ work_q.subtracts;
    step_d.emits          = emits && !is_common;
    step_d.emits_next     = step_d.emits && !work_q.forward;
    step_d.emits_last     = emits && last_count_q && (!work_q.product || rows_q[1]);
  end

  pqg_mlkem_stock #(.MOST(2 << StepW)) u_operands (
    .clk_i, .clear_i, .add_i(operands_arrive_i), .take_i(transforms && takes_operands_q), .any_o(has_operands)
  );
  pqg_mlkem_stock #(.MOST(FACTOR_POLYS << StepW)) u_factors (
    .clk_i, .clear_i, .add_i(factors_arrive_i), .take_i(rows_q[0]), .any_o(has_factors)
  );

  pqg_delay #(.WIDTH(FactorW), .CYCLES(3)) u_factor_address (
    .clk_i, .clear_i, .enable_i(1'b1), .data_i(FactorW'({factor_poly_q, product_row})), .data_o(factor_address_o)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i || !issues) step_o <= '0;
    else step_o <= step_d;

    if (clear_i) begin
      job_q             <= '{kind: pqg_mlkem_pkg::JobBegin, default: '0};
      work_q            <= '0;
      layer_q           <= '0;
      count_q           <= '0;
      last_layer_q      <= 1'b0;
      takes_operands_q  <= 1'b0;
      last_count_q      <= 1'b0;
      rows_q            <= '0;
      pause_q           <= '0;
      operand_poly_q    <= 1'b0;
      factor_poly_q     <= '0;
      owns_emitter_q    <= 1'b0;
      bank_address_o    <= '0;
      operand_address_o <= '0;
    end else begin
      bank_address_o    <= step_d.x_bank ? {x_slot, x_row[RowW-1:1], y_slot, y_place}
                                         : {y_slot, y_place, x_slot, x_row[RowW-1:1]};
      operand_address_o <= {operand_poly_q, count_q};

      pause_q <= pause_q >> 1;
      rows_q  <= {rows_q[0], issues && is_common};
      if (counts) {count_q, last_count_q} <= {count_q + 1'b1, count_q == ~StepW'(1)};
      if (emitter_claim_o) owns_emitter_q <= 1'b1;
      if (layer_ends) begin
        layer_q          <= work_q.inverse ? layer_q - 3'd1 : layer_q + 3'd1;
        last_layer_q     <= layer_q == (work_q.inverse ? 3'd1 : 3'd5);
        takes_operands_q <= work_q.inverse && layer_q == 3'd1;
        if (LANES == 8 && !work_q.product && layer_q == 3'(work_q.inverse)) pause_q <= '1;
        if (takes_operands_q) operand_poly_q <= !operand_poly_q;
        if (work_q.product) factor_poly_q <= factor_poly_q + 1'b1;
      end
      if (ends) begin
        job_q            <= pqg_mlkem_pkg::next_job(job_q, mode_i, rank_i);
        work_q           <= work_d;
        layer_q          <= work_d.inverse ? 3'd6 : 3'd0;
        last_layer_q     <= work_d.product;
        takes_operands_q <= work_d.forward;
        owns_emitter_q   <= 1'b0;
      end
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) ends_with_a_step : assert (layer_ends == (counts && last_count_q));
`endif
endmodule
