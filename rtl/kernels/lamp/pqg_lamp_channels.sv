// SPDX-License-Identifier: Apache-2.0
// pqg_lamp with the N terms of a coefficient spread over LANES channels, and a tree that joins them.
//
// Pass k reads both RAMs once, LANES coefficients a cycle. The G RAM holds G backwards, and each word is
// written back one lane further on, so that position i shows g[k - i], negated if the index has wrapped.
// Timing: a product takes N * N / LANES cycles and at most 19 more, whatever the operands are.
// Stalls: the whole pipeline waits while a result has nowhere to go. b_valid_i reaches g_ready_o combinationally.
// Secrets: as for pqg_lamp.
module pqg_lamp_channels #(
  parameter  int N       = 512,
  parameter  int Q       = 12289,
  parameter  int LANES   = 8,
  parameter  bit USE_DSP = 1'b1,
  parameter  bit BINARY  = Q == 256,  // B is; a share of a binary B is not
  localparam int GW      = $clog2(Q),
  localparam int BW      = BINARY ? 1 : GW
) (
  input  logic          clk_i,
  input  logic          clear_i,
  output logic          busy_o,
  input  logic          b_valid_i,
  output logic          b_ready_o,
  input  logic [BW-1:0] b_data_i,
  input  logic          g_valid_i,
  output logic          g_ready_o,
  input  logic [GW-1:0] g_data_i,  // below Q
  input  logic          d_valid_i,
  output logic          d_ready_o,
  input  logic [GW-1:0] d_data_i,
  output logic          w_valid_o,
  input  logic          w_ready_i,
  output logic [GW-1:0] w_data_o,
  output logic          w_last_o
);
  localparam bit Bytes  = Q == 256;
  localparam int IndexW = $clog2(N);
  localparam int Words  = N / LANES;
  localparam int AddrW  = $clog2(Words);
  localparam int TermW  = Bytes ? GW : 2 * GW;
  localparam int SumW   = Bytes ? GW : TermW + $clog2(LANES);
  localparam int TotalW = Bytes ? GW : TermW + IndexW;
  // Cycles from reading a word to its sum, and from the end of a pass's accumulation to its residue.
  localparam int ToSum     = 1 + (BINARY ? 0 : pqg_int_pkg::mul_latency(BW, USE_DSP)) + $clog2(LANES);
  localparam int ToResidue = Bytes ? 0 : 5;
  localparam int ToResult  = ToSum + 1 + ToResidue;

  typedef logic [GW-1:0] coefficient_t;

  // Modulo 12289 this turns 0 into Q, which is as good an operand and turns back into 0.
  function automatic coefficient_t negated(coefficient_t value);
    return GW'(Q) - value;
  endfunction

  // ---- Loading, and the walk through the RAMs

  logic              put_b, put_g, last_beat;
  logic [IndexW-1:0] index, pass_q;
  logic [AddrW-1:0]  addr_q;
  logic              write_b_q, write_g_q, multiplying_q, starting_q, stepping_q, wrapping_q, advance_q;
  logic              step, pass_ends, product_ends;
  logic [BW-1:0]     new_b_q;
  coefficient_t      carry_q, wrap_q;

  coefficient_t [LANES-1:0]         g_word, g_moved;
  logic         [LANES-1:0][BW-1:0] b_word;

  assign busy_o       = multiplying_q || write_b_q;
  assign step         = stepping_q && advance_q;
  assign pass_ends    = stepping_q && addr_q == '1;
  assign product_ends = pass_ends && pass_q == '1;

  pqg_operand_loader #(.BEATS(N)) u_loader (
    .clk_i, .clear_i, .open_i(!multiplying_q), .b_valid_i, .b_ready_o, .g_valid_i, .g_ready_o,
    .put_b_o(put_b), .put_g_o(put_g), .index_o(index), .last_o(last_beat)
  );

  // Loading pushes G in by the same move, and B by the opposite one, so only this lane needs a multiplexer.
  always_comb begin
    g_moved    = g_word << GW;
    g_moved[0] = wrapping_q ? negated(wrap_q) : carry_q;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      write_b_q     <= '0;
      write_g_q     <= '0;
      multiplying_q <= '0;
      starting_q    <= '0;
      stepping_q    <= '0;
      wrapping_q    <= '0;
      addr_q        <= '0;
      pass_q        <= '0;
      new_b_q       <= '0;
      carry_q       <= '0;
      wrap_q        <= '0;
    end else begin
      write_b_q  <= put_b;
      write_g_q  <= put_g;
      starting_q <= put_g && last_beat;
      if (put_g && last_beat) multiplying_q <= 1'b1;
      else if (w_valid_o && w_ready_i && w_last_o) multiplying_q <= 1'b0;

      if (!multiplying_q) begin
        // The last word of G goes to address 0, where the first pass begins.
        addr_q  <= index[IndexW-1-:AddrW] ^ {AddrW{put_g}};
        new_b_q <= put_b ? b_data_i : '0;
        carry_q <= put_g ? negated(g_data_i) : '0;
        if (put_g && index == '0) wrap_q <= negated(g_data_i);
      end else if (starting_q) begin
        stepping_q <= 1'b1;
        wrapping_q <= 1'b1;
      end else if (step) begin
        addr_q     <= addr_q + 1'b1;
        carry_q    <= g_word[LANES-1];
        wrap_q     <= g_moved[LANES-1];
        stepping_q <= !product_ends;
        wrapping_q <= pass_ends && !product_ends;
        if (pass_ends) pass_q <= pass_q + 1'b1;
      end
    end
  end

  pqg_ram #(.WIDTH(LANES * GW), .DEPTH(Words), .STYLE("distributed"), .LATENCY(0)) u_g (
    .clk_i, .clear_i, .we_i(write_g_q || step), .waddr_i(addr_q), .wdata_i(g_moved),
    .re_i(step), .raddr_i(addr_q), .rdata_o(g_word)
  );
  pqg_ram #(.WIDTH(LANES * BW), .DEPTH(Words), .STYLE("distributed"), .LATENCY(0)) u_b (
    .clk_i, .clear_i, .we_i(write_b_q), .waddr_i(addr_q), .wdata_i((LANES * BW)'({new_b_q, b_word} >> BW)),
    .re_i(step), .raddr_i(addr_q), .rdata_o(b_word)
  );

  // ---- The channels, their tree and one accumulator. Between products the channels carry zeros.

  logic [LANES-1:0][TermW-1:0] terms;
  logic [SumW-1:0]             sum;
  logic [TotalW-1:0]           total_q;
  logic [ToResult:1]           pass_ends_q, product_ends_q;  // bit s belongs to the data s stages on
  coefficient_t                residue;

  for (genvar l = 0; l < LANES; l++) begin : gen_channel
    coefficient_t g_q;

    // A binary product is this register's synchronous reset.
    always_ff @(posedge clk_i) begin
      if (clear_i || (advance_q && (!stepping_q || (BINARY && !b_word[l][0])))) g_q <= '0;
      else if (advance_q) g_q <= g_moved[l];
    end

    if (BINARY) begin : gen_and
      assign terms[l] = g_q;
    end else begin : gen_multiplier
      coefficient_t    b_q;
      logic [2*GW-1:0] product;
      logic            unused_high;

      assign terms[l]    = TermW'(product);
      assign unused_high = ^product;

      always_ff @(posedge clk_i) begin
        if (clear_i || (advance_q && !stepping_q)) b_q <= '0;
        else if (advance_q) b_q <= b_word[l];
      end

      pqg_int_mul #(.A_W(GW), .B_W(BW), .USE_DSP(USE_DSP)) u_mul (
        .clk_i, .clear_i, .enable_i(advance_q), .a_i(g_q), .b_i(b_q), .product_o(product)
      );
    end
  end

  pqg_int_tree #(.COUNT(LANES), .IN_W(TermW), .OUT_W(SumW)) u_tree (
    .clk_i, .clear_i, .enable_i(advance_q), .terms_i(terms), .sum_o(sum)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      total_q        <= '0;
      pass_ends_q    <= '0;
      product_ends_q <= '0;
    end else if (advance_q) begin
      total_q        <= (pass_ends_q[ToSum+1] ? '0 : total_q) + TotalW'(sum);
      pass_ends_q    <= {pass_ends_q[ToResult-1:1], pass_ends};
      product_ends_q <= {product_ends_q[ToResult-1:1], product_ends};
    end
  end

  // ---- Results

  coefficient_t result_q;
  logic         result_valid_q, result_last_q, result_taken;

  // Results are at least four cycles apart, so the stall can be decided a cycle early and come from a register.
  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      result_q       <= '0;
      result_valid_q <= '0;
      result_last_q  <= '0;
      advance_q      <= 1'b1;
    end else begin
      advance_q <= !result_valid_q || (advance_q && !pass_ends_q[ToResult-1]);
      if (advance_q && pass_ends_q[ToResult]) begin
        result_q       <= residue;
        result_valid_q <= 1'b1;
        result_last_q  <= product_ends_q[ToResult];
      end else if (result_taken) begin
        result_valid_q <= 1'b0;
      end
    end
  end

  if (Bytes) begin : gen_add_d
    assign residue      = total_q;
    assign d_ready_o    = result_valid_q && !w_valid_o;
    assign result_taken = d_valid_i && d_ready_o;

    always_ff @(posedge clk_i) begin
      if (clear_i || (w_valid_o && w_ready_i)) begin
        w_data_o  <= '0;
        w_valid_o <= '0;
        w_last_o  <= '0;
      end else if (result_taken) begin
        w_data_o  <= result_q + d_data_i;
        w_valid_o <= 1'b1;
        w_last_o  <= result_last_q;
      end
    end
  end else begin : gen_reduce
    logic unused_d;

    pqg_lamp_reduce u_reduce (.clk_i, .clear_i, .enable_i(advance_q), .value_i(38'(total_q)), .residue_o(residue));

    assign unused_d     = ^{d_valid_i, d_data_i};
    assign d_ready_o    = 1'b0;
    assign result_taken = w_ready_i;
    assign w_data_o     = result_q;
    assign w_valid_o    = result_valid_q;
    assign w_last_o     = result_last_q;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (put_g && !clear_i) g_is_reduced : assert (32'(g_data_i) < Q);
  end
`endif
endmodule
