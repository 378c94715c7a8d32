// SPDX-License-Identifier: Apache-2.0
// pqg_spm as a transposed filter of LANES ternary taps. Every lane sees the same dense coefficient, and adds it,
// subtracts it or passes it by. Half of LAC's taps are zero, but a lane costs so much less than one of pqg_spm_sparse,
// with its RAM and its shifter, that this is the smaller design for its speed.
// An exponent that is repeated with one sign counts once, and raises repeated_o.
// Timing: N * N / LANES + LANES + 8 cycles from start to the last coefficient, whatever the data. The product comes in
//         the last N of them. After a short product, start no other for N cycles.
// Stalls: a stalled product holds the whole pipeline, from a register.
// Secrets: no address in a product depends on an operand. The wipe is that of pqg_spm.
module pqg_spm_dense #(
  parameter  int N      = 512,
  parameter  int H      = 256,
  parameter  int LANES  = 128,
  parameter  int SHORT  = N,
  localparam int IndexW = $clog2(N)
) (
  input  logic              clk_i,
  input  logic              clear_i,
  input  logic              short_i,  // held throughout a product: it ends after SHORT coefficients
  output logic              repeated_o,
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
  if (N != 1 << IndexW || N < 64 || H < 2 || H > N || H % 2 != 0) begin : gen_bad_size
    $error("pqg_spm: N must be a power of two from 64, and H even and at most N");
  end
  if (LANES != 1 << $clog2(LANES) || LANES < 16 || LANES > pqg_size_pkg::min(N / 2, 512)) begin : gen_bad_lanes
    $error("pqg_spm: the filter's lanes must be a power of two from 16 to min(N / 2, 512)");
  end

  localparam int Passes = N / LANES;
  localparam int PassW  = $clog2(Passes);

  typedef enum logic [1:0] {StLoad, StWipe, StMultiply} state_e;

  // ---- Control

  state_e            state_q, state_d;
  logic [IndexW-1:0] count_q;
  logic              loading, wiping, multiplying, take_dense, start, advance, live, taps_ready, taps_whole;

  assign loading        = state_q == StLoad;
  assign wiping         = state_q == StWipe;
  assign multiplying    = state_q == StMultiply;
  assign dense_ready_o  = loading;
  assign sparse_ready_o = loading && taps_ready;
  assign start_ready_o  = loading && !dense_valid_i && !sparse_valid_i && count_q == '0 && taps_whole;
  assign start          = start_valid_i && start_ready_o;
  assign take_dense     = wiping || (loading && dense_valid_i);

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      StWipe:     if (&count_q) state_d = StLoad;
      StLoad:     if (start) state_d = StMultiply;
      StMultiply: if (product_valid_o && product_ready_i && product_last_o) state_d = StLoad;
      default:    state_d = StWipe;
    endcase
  end

  always_ff @(posedge clk_i) begin
    state_q <= clear_i ? StWipe : state_d;
    if (clear_i) count_q <= '0;
    else if (take_dense) count_q <= count_q + 1'b1;
  end

  // ---- The stream: a dense coefficient with the sign of its index, and its negative. Both are at most 251.

  logic [IndexW:0]       index;
  logic [IndexW-1:0]     addr_q;
  logic [PassW-1:0]      pass;
  logic [2:1][PassW-1:0] pass_q;   // so many steps later
  logic [2:1]            negate_q;
  logic [7:0]            byte_q, stored, stored_q;
  logic [1:0][7:0]       terms_q;  // by the bit of a tap
  logic                  write_q;

  function automatic logic [7:0] with_sign(logic [7:0] value, logic negate);
    return (value ^ {8{negate}}) + (negate ? 8'd252 : 8'd0);
  endfunction

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      write_q  <= 1'b0;
      byte_q   <= '0;
      addr_q   <= '0;
      pass_q   <= '0;
      negate_q <= '0;
    end else begin
      write_q <= take_dense;
      // 251 itself stands for zero as it is.
      if (loading && dense_valid_i) byte_q <= &dense_coeff_i[7:2] ? 8'(dense_coeff_i[1:0]) + 8'd1 : dense_coeff_i;
      if (advance) begin
        addr_q   <= multiplying ? index[IndexW-1:0] : count_q;
        pass_q   <= {pass_q[1], pass};
        negate_q <= {negate_q[1], index[IndexW]};
      end
    end

    if (clear_i || !multiplying) stored_q <= '0;
    else if (advance) stored_q <= stored;

    if (clear_i || (advance && !live)) terms_q <= '0;
    else if (advance) terms_q <= {with_sign(stored_q, !negate_q[2]), with_sign(stored_q, negate_q[2])};
  end

  pqg_ram #(.WIDTH(8), .DEPTH(N), .STYLE("distributed"), .LATENCY(0)) u_dense (
    .clk_i, .clear_i, .we_i(write_q), .waddr_i(addr_q), .wdata_i(byte_q),
    .re_i(multiplying), .raddr_i(addr_q), .rdata_o(stored)
  );

  // ---- The chain. Its sums grow, and are reduced once at its end.

  logic [LANES-1:0][1:0] taps;
  logic [7:0]            entry, coeff;
  logic                  coeff_valid, coeff_last;

  pqg_spm_taps #(.N(N), .H(H), .LANES(LANES)) u_taps (
    .clk_i, .clear_i, .wipe_i(wiping), .put_i(sparse_valid_i && sparse_ready_o), .position_i(sparse_position_i),
    .ready_o(taps_ready), .whole_o(taps_whole), .repeated_o, .read_i(advance), .row_i(pass_q[2]), .taps_o(taps)
  );

  for (genvar l = 0; l < LANES; l++) begin : gen_lane
    localparam int SumW = $clog2(256 + 251 * (l + 1));

    logic [1:0]      tap;
    logic [7:0]      term;
    logic [SumW-1:0] so_far, sum_q;

    assign tap  = taps[LANES-1-l];
    assign term = tap == 2'b01 ? terms_q[0] : tap == 2'b10 ? terms_q[1] : '0;

    if (l == 0) begin : gen_first
      assign so_far = SumW'(entry);
    end else begin : gen_next
      assign so_far = SumW'(gen_lane[l-1].sum_q);
    end

    // so_far + term. As a subtraction it keeps its operand order, so that the choice shares the adder's LUT.
    always_ff @(posedge clk_i) begin
      if (clear_i) sum_q <= '0;
      else if (advance) sum_q <= SumW'(({so_far, 1'b0} - {~SumW'(term), 1'b1}) >> 1);
    end
  end

  pqg_spm_reduce u_reduce (
    .clk_i, .clear_i, .advance_i(advance), .value_i(17'(gen_lane[LANES-1].sum_q)), .residue_o(coeff)
  );
  pqg_filter_loop #(.N(N), .PASSES(Passes), .STAGES(LANES), .LEAD(3), .LAG(3), .SHORT(SHORT)) u_loop (
    .clk_i, .clear_i, .advance_i(advance), .start_i(start), .short_i, .pass_o(pass), .index_o(index), .live_o(live),
    .entry_o(entry), .sum_i(coeff), .valid_o(coeff_valid), .last_o(coeff_last)
  );
  pqg_skid #(.WIDTH(9)) u_product (
    .clk_i, .clear_i, .in_data_i({coeff_last, coeff}), .in_valid_i(coeff_valid), .in_ready_o(advance),
    .out_data_o({product_last_o, product_coeff_o}), .out_valid_o(product_valid_o), .out_ready_i(product_ready_i)
  );
endmodule
