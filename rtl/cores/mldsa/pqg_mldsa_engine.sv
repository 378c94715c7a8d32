// SPDX-License-Identifier: Apache-2.0
// Transforms and multiplies polynomials on LANES butterflies, in place in two banks of a small register file.
// A word is a row of each bank: the x and the y of every lane.
//   - While a layer's pairs are LANES or more apart, a row holds consecutive coefficients and lies in the bank of its
//     number's parity, so that the two rows of a word never share a bank.
//   - Closer pairs lie in one word. Each layer then writes its results turned by one bit of their places.
//   - So a transformed word has its even coefficients in bank 0 and its odd ones in bank 1. Products work on one
//     such half a cycle, and the vectors and the matrix are kept in that order.
// Every layer halves, and a product divides by 2^26. With c scaled by 256, all that comes back from the inverse is
// 2^-34 times its value, which pqg_mldsa_rescale undoes.
// Timing: 1024 / LANES cycles for a transform (3 more with 8 lanes) and 256 / LANES for a product, whatever the data.
// Secrets: wipe_i overwrites the banks; it has to last 16 cycles longer than they are deep.
module pqg_mldsa_engine
  import pqg_mldsa_pkg::*;
#(
  parameter  int LANES   = 8,
  parameter  bit USE_DSP = 1'b1,
  localparam int WordW   = 7 - $clog2(LANES)
) (
  input  logic                        clk_i,
  input  logic                        flush_i,
  input  logic                        wipe_i,
  input  logic [WordW:0]              wipe_addr_i,
  output logic                        busy_o,

  input  pass_t                       pass_i,
  input  logic                        pass_valid_i,
  output logic                        pass_ready_o,

  input  logic                        inbox_full_i,
  output logic [WordW-1:0]            inbox_word_o,
  input  logic [1:0][LANES-1:0][23:0] inbox_i,  // a cycle later
  output logic                        inbox_release_o,

  input  logic                        matrix_available_i,
  output logic                        matrix_read_o,
  input  logic [LANES-1:0][22:0]      matrix_i,  // two cycles after the read

  output logic                        vector_read_o,
  output slot_t                       vector_slot_o,
  output logic [WordW:0]              vector_half_o,
  input  coefficient_t [LANES-1:0]    vector_i,  // two cycles after the read, and else zero

  input  logic                        outbox_free_i,
  output logic                        outbox_claim_o,  // for slot_o and result_o
  output slot_t                       slot_o,
  output result_e                     result_o,
  output logic                        outbox_write_o,
  output logic [WordW-1:0]            outbox_word_o,
  output coefficient_t [2*LANES-1:0]  outbox_o
);
  localparam int LaneW      = $clog2(LANES);
  localparam int WriteDelay = 10;  // an operand register, and the butterfly

  typedef enum logic [1:0] {TakeBank0, TakeBank1, TakeInbox, TakeOther} take_e;  // other: zero for x, Â for y
  typedef enum logic [1:0] {PutStraight, PutSwapped, PutTurnedLeft, PutTurnedRight} put_e;

  // The upper half of each bank is for ĉ.
  typedef struct packed {
    logic [1:0][WordW:0] rows;
    take_e               x;
    take_e               y;
    logic                inverse;
    logic                product;
  } read_t;

  typedef struct packed {
    logic [1:0][WordW:0] rows;
    put_e                put;
  } write_t;

  typedef struct packed {
    logic       outbox;
    logic [1:0] banks;
  } targets_t;

  // ---- Which word is next

  pass_t          pass;
  logic [2:0]     layer_bit, bit_q;
  logic [WordW:0] count, count_q;
  op_e            op_q;
  logic           scheduling, issue, issued_q, accumulates_q;

  pqg_mldsa_schedule #(.LANES(LANES), .LATENCY(WriteDelay + 1)) u_schedule (
    .clk_i, .clear_i(flush_i), .pass_i, .pass_valid_i, .pass_ready_o, .inbox_full_i, .matrix_available_i,
    .outbox_free_i, .outbox_claim_o, .busy_o(scheduling), .issue_o(issue), .pass_o(pass), .bit_o(layer_bit),
    .count_o(count)
  );

  assign matrix_read_o = issue && pass.op == OpTimesMatrix;
  assign slot_o        = pass.slot;
  assign result_o      = pass.result;
  assign vector_half_o = count_q;

  // ---- Where it lies

  read_t                   read, read_q;
  write_t                  write, write_q;
  write_t [WriteDelay-1:0] writes_q;
  targets_t                targets;
  targets_t [WriteDelay:0] targets_q;
  logic [WordW-1:0]        word, x_row, y_row;
  logic [WordW:0]          stride;
  logic                    of_challenge, swapped, inverse_q, product_q, unused_stride;

  always_comb begin
    word         = count_q[WordW-1:0];
    of_challenge = op_q == OpForwardChallenge;
    swapped      = bit_q >= 3'(LaneW) && ^word;

    // The rows' numbers are the word's with a 0 or a 1 put in at the layer's bit. Their last bit is not in an address.
    stride = 1;
    for (int b = 1; b <= WordW; b++) if (bit_q == 3'(LaneW + b)) stride = (WordW + 1)'(1 << b);
    for (int b = 0; b < WordW; b++) begin
      x_row[b] = bit_q <= 3'(LaneW + b) ? word[b] : !stride[b+1] && 1'(word >> (b + 1));
    end
    y_row = x_row | stride[WordW:1];

    read = '{
      rows: {of_challenge, swapped ? x_row : y_row, of_challenge, swapped ? y_row : x_row},
      x: swapped ? TakeBank1 : TakeBank0,
      y: swapped ? TakeBank0 : TakeBank1,
      inverse: op_q == OpInverse,
      product: op_q inside {OpTimesChallenge, OpTimesMatrix}
    };
    write   = '{rows: read.rows, put: swapped ? PutSwapped : PutStraight};
    targets = '{outbox: 1'b0, banks: 2'b11};

    if (read.product) begin
      read.rows     = {2{op_q == OpTimesChallenge, count_q[WordW:1]}};
      read.x        = !accumulates_q ? TakeOther : count_q[0] ? TakeBank1 : TakeBank0;
      read.y        = op_q == OpTimesMatrix ? TakeOther : count_q[0] ? TakeBank1 : TakeBank0;
      write         = '{rows: {2{1'b0, count_q[WordW:1]}}, put: count_q[0] ? PutSwapped : PutStraight};
      targets.banks = {count_q[0], !count_q[0]};
    end else if (read.inverse) begin
      if (bit_q <= 3'(LaneW)) {read.x, read.y} = {TakeBank0, TakeBank1};
      write.put = bit_q < 3'(LaneW) ? PutTurnedRight : swapped ? PutStraight : PutSwapped;  // see the butterfly
      if (bit_q == 3'd7) begin
        write.rows[0] = {1'b0, word};
        targets       = '{outbox: 1'b1, banks: 2'b00};
      end
    end else begin
      if (bit_q == 3'd7) {read.x, read.y} = {TakeInbox, TakeInbox};
      if (bit_q != 3'd0 && bit_q <= 3'(LaneW)) write.put = PutTurnedLeft;
      if (bit_q == 3'd0 && !of_challenge) targets = '{outbox: 1'b1, banks: 2'b00};
    end
  end

  assign unused_stride  = stride[0];
  assign busy_o         = scheduling || issued_q || targets_q != '0;
  assign inbox_word_o   = word;
  assign outbox_write_o = targets_q[WriteDelay].outbox;
  assign outbox_word_o  = write_q.rows[0][WordW-1:0];

  always_ff @(posedge clk_i) begin
    issued_q      <= issue && !flush_i;
    vector_read_o <= issue && !flush_i && pass.op inside {OpTimesChallenge, OpTimesMatrix};
    vector_slot_o <= pass.slot;
    op_q          <= pass.op;
    accumulates_q <= pass.accumulates;
    bit_q         <= layer_bit;
    count_q       <= count;

    read_q          <= read;
    inbox_release_o <= issued_q && read.x == TakeInbox && &word && !flush_i;
    inverse_q       <= read_q.inverse;
    product_q       <= read_q.product;

    writes_q  <= {writes_q[WriteDelay-2:0], write};
    write_q   <= writes_q[WriteDelay-1];
    targets_q <= flush_i ? '0 : {targets_q[WriteDelay-1:0], issued_q ? targets : 3'd0};
    if (wipe_i) begin
      write_q.rows          <= {2{wipe_addr_i}};
      targets_q[WriteDelay] <= '1;
    end
  end

  // ---- The data

  coefficient_t [1:0][LANES-1:0] banks;
  coefficient_t [2*LANES-1:0]    results, written;
  logic [LANES-1:0][22:0]        twiddles;

  assign outbox_o = results;

  pqg_mldsa_twiddles #(.LANES(LANES)) u_twiddles (
    .clk_i, .needed_i(!read.product), .bit_i(bit_q), .word_i(word), .inverse_i(read.inverse), .twiddles_o(twiddles)
  );

  for (genvar lane = 0; lane < LANES; lane++) begin : gen_lane
    coefficient_t x_q, y_q, z_q;

    always_ff @(posedge clk_i) begin
      if (flush_i || read_q.x == TakeOther) x_q <= '0;
      else if (read_q.x[1]) x_q <= coefficient_t'(signed'(inbox_i[0][lane]));
      else x_q <= banks[read_q.x[0]][lane];

      if (flush_i) y_q <= '0;
      else if (!read_q.y[1]) y_q <= banks[read_q.y[0]][lane];
      else y_q <= read_q.y[0] ? coefficient_t'(matrix_i[lane]) : coefficient_t'(signed'(inbox_i[1][lane]));

      z_q <= vector_i[lane] | coefficient_t'(signed'(twiddles[lane]));
    end

    pqg_mldsa_butterfly #(.USE_DSP(USE_DSP)) u_butterfly (
      .clk_i, .inverse_i(inverse_q), .product_i(product_q), .x_i(x_q), .y_i(y_q), .z_i(z_q),
      .x_o(results[lane]), .y_o(results[LANES+lane])
    );
  end

  for (genvar place = 0; place < 2 * LANES; place++) begin : gen_place
    always_comb begin
      unique case (write_q.put)
        PutStraight:    written[place] = results[place];
        PutSwapped:     written[place] = results[place^LANES];
        PutTurnedLeft:  written[place] = results[place/2+place%2*LANES];
        PutTurnedRight: written[place] = results[(place%LANES*2+place/LANES)^LANES];
      endcase
    end
  end

  for (genvar bank = 0; bank < 2; bank++) begin : gen_bank
    pqg_ram #(.WIDTH(LANES * CoefficientW), .DEPTH(2 << WordW), .STYLE("distributed"), .LATENCY(0)) u_rows (
      .clk_i, .clear_i(1'b0), .we_i(targets_q[WriteDelay].banks[bank]), .waddr_i(write_q.rows[bank]),
      .wdata_i(written[bank*LANES+:LANES]), .re_i(1'b1), .raddr_i(read_q.rows[bank]), .rdata_o(banks[bank])
    );
  end

`ifndef SYNTHESIS
  // The bounds of pqg_mldsa_butterfly, on every result that is kept.
  localparam int ForwardBound = Q / 100 * 115;
  localparam int SumBound     = Q / 100 * 167;

  logic [WriteDelay:0] was_forward_q;

  always @(posedge clk_i) begin
    was_forward_q <= flush_i ? '0 : {was_forward_q[WriteDelay-1:0], !read.inverse && !read.product};
    for (int place = 0; place < 2 * LANES; place++) begin
      if (!flush_i && (outbox_write_o || targets_q[WriteDelay].banks[place/LANES])) begin
        assert (is_within(int'(written[place]), was_forward_q[WriteDelay] ? ForwardBound : SumBound))
          else $error("a butterfly's result is out of bounds");
      end
    end
  end
`endif
endmodule
