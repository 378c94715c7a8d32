// SPDX-License-Identifier: Apache-2.0
// pqg_spm by adding up the dense operand at the places that the exponents name. Repeated exponents add up.
//
// COEFFS neighbouring coefficients of the product are summed at a time, over POSITIONS terms a cycle, in a
// chain of lanes that each run a cycle behind the one before. So the product needs no RAM, and one reducer
// serves all. A coefficient a is stored as a + 2, whose complement 253 - a stands for -a in the same way.
//
// Timing: N * H / (POSITIONS * COEFFS) + POSITIONS + COEFFS + 10 cycles from start to the last coefficient,
//         whatever the data.
// Stalls and secrets: as for pqg_spm.
module pqg_spm_sparse #(
  parameter  int N         = 512,
  parameter  int H         = 256,
  parameter  int POSITIONS = 16,
  parameter  int COEFFS    = 2,
  parameter  int SHORT     = N,  // a multiple of COEFFS
  localparam int IndexW    = $clog2(N)
) (
  input  logic              clk_i,
  input  logic              clear_i,
  input  logic              short_i,  // held throughout a product: it ends after SHORT coefficients
  input  logic              dense_valid_i,
  output logic              dense_ready_o,
  input  logic [7:0]        dense_coeff_i,
  input  logic              sparse_valid_i,
  output logic              sparse_ready_o,
  input  logic [IndexW-1:0] sparse_position_i,
  input  logic              start_valid_i,
  output logic              start_ready_o,
  output logic              product_valid_o,
  input  logic              product_ready_i,
  output logic [7:0]        product_coeff_o,
  output logic              product_last_o
);
  localparam int Slots = H / POSITIONS;  // exponents in each lane, and cycles for each group of coefficients

  if (!(POSITIONS inside {2, 4, 8, 16}) || !(COEFFS inside {2, 4, 8})) begin : gen_bad_width
    $error("pqg_spm: POSITIONS must be 2, 4, 8 or 16, and COEFFS 2, 4 or 8");
  end
  if (N != 1 << IndexW || H > N || H > 511 || H % POSITIONS != 0 || Slots < POSITIONS || Slots <= COEFFS)
  begin : gen_bad_size
    $error("pqg_spm: N must be a power of two, H <= min(N, 511), and H / POSITIONS whole, >= POSITIONS and > COEFFS");
  end

  localparam int SlotW  = $clog2(Slots);
  localparam int ChainW = 8 + $clog2(POSITIONS);
  localparam int Lag    = POSITIONS + 4;  // from a slot's turn to its place in the sum at the end of the chain
  localparam bit Paired = COEFFS == 2;

  // ---- Control. The same two counters address the loads, the wipe and the multiplication.

  // Each bit of the state is a flag that fans out widely.
  typedef enum logic [2:0] {StLoad = 3'b000, StWipe = 3'b001, StDrain = 3'b010, StIssue = 3'b110} state_e;

  state_e               state_q, state_d;
  logic                 wiping, busy, issuing;
  logic [IndexW-1:0]    count_q;
  logic [SlotW-1:0]     slot_q;
  logic [POSITIONS-1:0] filling_q;  // one-hot: the lane that takes the next exponent
  logic [Lag-1:0]       open_q, closing_q;
  logic                 advance, run, start, finish, take_dense, take_sparse, last_slot, last_group, last_coeff;

  assign wiping  = state_q[0];
  assign busy    = state_q[1];
  assign issuing = state_q[2];

  assign dense_ready_o  = !wiping && !busy;
  assign sparse_ready_o = dense_ready_o;
  assign start_ready_o  = dense_ready_o && !dense_valid_i && !sparse_valid_i
                          && count_q == '0 && slot_q == '0 && filling_q[0];

  assign run         = busy && advance;
  assign start       = start_valid_i && start_ready_o;
  assign finish      = product_valid_o && product_ready_i && product_last_o;
  assign take_dense  = wiping || (dense_valid_i && !busy);
  assign take_sparse = wiping || (sparse_valid_i && !busy);
  assign last_slot   = slot_q == SlotW'(Slots - 1);
  assign last_group  = count_q == (short_i ? IndexW'(SHORT - COEFFS) : IndexW'(N - COEFFS));
  assign last_coeff  = &count_q;

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      StWipe:  if (last_coeff) state_d = StLoad;
      StLoad:  if (start) state_d = StIssue;
      StIssue: if (run && last_slot && last_group) state_d = StDrain;
      StDrain: if (finish) state_d = StLoad;
      default: state_d = StWipe;
    endcase
  end

  always_ff @(posedge clk_i) begin
    state_q <= clear_i ? StWipe : state_d;

    if (clear_i || finish || (wiping && last_coeff)) begin
      count_q   <= '0;
      slot_q    <= '0;
      filling_q <= POSITIONS'(1);
    end else begin
      if (take_dense || (run && last_slot)) count_q <= count_q + (busy ? IndexW'(COEFFS) : IndexW'(1));
      if (take_sparse || run) slot_q <= last_slot && Slots != 1 << SlotW ? '0 : slot_q + 1'b1;
      if (take_sparse && last_slot) filling_q <= {filling_q[POSITIONS-2:0], filling_q[POSITIONS-1]};
    end

    if (clear_i) begin
      open_q    <= '0;
      closing_q <= '0;
    end else if (advance) begin
      open_q    <= {open_q[Lag-2:0], issuing};
      closing_q <= {closing_q[Lag-2:0], issuing && last_slot};
    end
  end

  // ---- The dense operand. Its write address goes through the lanes, so a coefficient waits two cycles too.
  logic [1:0]                             write_q, write_last_q;
  logic [7:0]                             byte_q, stored_q;
  logic [POSITIONS-1:0][IndexW:0]         index;  // modulo 2N, because x^N = -1
  logic [POSITIONS-1:0][COEFFS-1:0][7:0]  terms;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      write_q      <= '0;
      write_last_q <= '0;
      byte_q       <= '0;
      stored_q     <= '0;
    end else begin
      write_q      <= {write_q[0], take_dense};
      write_last_q <= {write_last_q[0], take_dense && last_coeff};
      if (dense_valid_i && dense_ready_o) byte_q <= dense_coeff_i;
      // 254 and 255 would overflow; they stand for 3 and 4.
      stored_q <= &byte_q[7:1] ? (byte_q[0] ? 8'd6 : 8'd5) : byte_q + 8'd2;
    end
  end

  if (Paired) begin : gen_pairs
    pqg_spm_pairs #(.N(N), .LANES(POSITIONS)) u_dense (
      .clk_i, .clear_i, .write_i(write_q[1]), .write_last_i(write_last_q[1]), .coeff_i(stored_q),
      .read_i(run), .index_i(index), .terms_o(terms)
    );
  end else begin : gen_banks
    logic unused_last;
    assign unused_last = write_last_q[1];
    pqg_spm_banks #(.N(N), .LANES(POSITIONS), .COEFFS(COEFFS)) u_dense (
      .clk_i, .clear_i, .write_i(write_q[1]), .coeff_i(stored_q),
      .read_i(run), .index_i(index), .terms_o(terms)
    );
  end

  // ---- The lanes. All read the same slot: a late lane starts its round of the slots in the middle.
  for (genvar p = 0; p < POSITIONS; p++) begin : gen_lane
    localparam int SumW     = 8 + $clog2(p + 1);
    localparam bit Negative = p >= POSITIONS / 2;

    logic [IndexW-1:0]           position, base_q;
    logic [IndexW:0]             index_q;
    logic [COEFFS-1:0][SumW-1:0] sums, sums_q;

    // The position reads as zero between multiplications, which makes index_q the write address.
    pqg_ram #(.WIDTH(IndexW), .DEPTH(Slots), .STYLE("distributed")) u_positions (
      .clk_i, .clear_i(clear_i || !busy), .we_i(take_sparse && filling_q[p] && !clear_i), .waddr_i(slot_q),
      .wdata_i(wiping ? '0 : sparse_position_i), .re_i(run), .raddr_i(slot_q), .rdata_o(position)
    );

    for (genvar c = 0; c < COEFFS; c++) begin : gen_sum
      if (p == 0) begin : gen_first
        assign sums[c] = terms[p][c];
      end else begin : gen_next
        // Adds the term and 1. As a subtraction it fixes which operand feeds the carry chain directly, and that
        // lets the term's sign and rotation share the adder's LUT.
        assign sums[c] = SumW'(gen_lane[p-1].sums_q[c]) - ~SumW'(terms[p][c]);
      end
    end

    assign index[p] = index_q;

    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        base_q  <= '0;
        index_q <= '0;
        sums_q  <= '0;
      end else begin
        // A pair is addressed by its upper coefficient.
        if (!busy || (advance && slot_q == SlotW'(p))) base_q <= count_q | IndexW'(Paired && busy);
        if (advance) index_q <= {Negative, base_q} - {1'b0, position};
        if (run) sums_q <= sums;
      end
    end
  end

  // ---- The product
  logic [7:0] coeff;
  logic       coeff_valid, coeff_last;

  // Each stored term brings 2 too many, and each adder of the chain 1.
  pqg_spm_accumulator #(.H(H), .EXCESS(3 * H - Slots), .COEFFS(COEFFS), .WIDTH(ChainW)) u_accumulator (
    .clk_i, .clear_i, .advance_i(advance), .open_i(open_q[Lag-1]), .close_i(closing_q[Lag-1]),
    .sums_i(gen_lane[POSITIONS-1].sums_q), .valid_o(coeff_valid), .last_o(coeff_last), .coeff_o(coeff)
  );

  pqg_skid #(.WIDTH(9)) u_product (
    .clk_i, .clear_i, .in_data_i({coeff_last, coeff}), .in_valid_i(coeff_valid), .in_ready_o(advance),
    .out_data_o({product_last_o, product_coeff_o}), .out_valid_o(product_valid_o), .out_ready_i(product_ready_i)
  );
endmodule
