// SPDX-License-Identifier: Apache-2.0
// A row of multiply-add lanes that share one scalar: y[j] = a[j] + b[j] * c in GF(2^W - 1).
// Zero has two codes, all zeros and all ones, in operands and results alike. To subtract, pass ~c.
// Timing: one row a cycle, latency 3. a_i and c_i are registered at once, so a_i may come straight from
//         a block RAM. b_i is not: it holds from the cycle of valid_i through the next two.
//         y_o keeps its value until the next result.
// Secrets: clear_i wipes every stage in one cycle.
module pqg_gf_axpy #(
  parameter int W        = 7,  // 3, 5 or 7
  parameter int COUNT    = 8,
  parameter bit USE_DSP  = 1'b0,
  parameter bit FAST_SIM = 1'b0  // the same results and timing, in a form meant for simulators only
) (
  input  logic                    clk_i,
  input  logic                    clear_i,
  input  logic                    valid_i,
  input  logic [COUNT-1:0][W-1:0] a_i,
  input  logic [COUNT-1:0][W-1:0] b_i,
  input  logic [W-1:0]            c_i,
  output logic [COUNT-1:0][W-1:0] y_o
);
  if (W != 3 && W != 5 && W != 7) begin : gen_bad_field
    $error("pqg_gf_axpy: W must be 3, 5 or 7");
  end

  // x modulo 2^W - 1, for x < 4^W. Only x = 0 gives the code of all zeros.
  function automatic logic [W-1:0] fold(logic [2*W-1:0] x);
    logic [W:0] sum = {1'b0, x[W-1:0]} + {1'b0, x[2*W-1:W]};
    return sum[W-1:0] + W'(sum[W]);
  endfunction

  logic [1:0]              valid_q;
  logic [COUNT-1:0][W-1:0] a_q;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      valid_q <= '0;
      a_q     <= '0;
    end else begin
      valid_q <= {valid_q[0], valid_i};
      if (valid_i) a_q <= a_i;
    end
  end

  if (FAST_SIM) begin : gen_fast
    // Eight lanes at once: the even ones in one machine word and the odd ones in another, 2W bits each.
    localparam int Chunks = pqg_size_pkg::ceil_div(COUNT, 8);
    localparam logic [8*W-1:0] Even = {4{{W{1'b0}}, {W{1'b1}}}};

    logic [W-1:0]               c_q;
    logic [Chunks-1:0][8*W-1:0] a, b;
    /* verilator lint_off UNUSEDSIGNAL */  // the last chunk may be partial
    logic [Chunks-1:0][8*W-1:0] sum_q;
    /* verilator lint_on UNUSEDSIGNAL */

    function automatic logic [8*W-1:0] four_lanes(logic [8*W-1:0] addend, logic [8*W-1:0] factor, logic [W-1:0] c);
      logic [8*W-1:0] x = (addend & Even) + (factor & Even) * (8 * W)'(c);
      x = (x & Even) + ((x >> W) & Even);
      return (x & Even) + ((x >> W) & Even);
    endfunction

    assign a = (Chunks * 8 * W)'(a_q);
    assign b = (Chunks * 8 * W)'(b_i);

    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        c_q   <= '0;
        sum_q <= '0;
        y_o   <= '0;
      end else begin
        if (valid_q[1]) y_o <= (COUNT * W)'(sum_q);
        if (valid_q[0]) begin
          for (int i = 0; i < Chunks; i++) begin
            sum_q[i] <= four_lanes(a[i], b[i], c_q) | (four_lanes(a[i] >> W, b[i] >> W, c_q) << W);
          end
        end
        if (valid_i) c_q <= c_i;
      end
    end

  end else if (USE_DSP) begin : gen_dsp
    for (genvar j = 0; j < COUNT; j++) begin : gen_lane
      logic [2*W-1:0] product_q, sum_q;

      always_ff @(posedge clk_i) begin
        if (clear_i) begin
          product_q <= '0;
          sum_q     <= '0;
          y_o[j]    <= '0;
        end else begin
          product_q <= b_i[j] * c_i;
          sum_q     <= product_q + (2 * W)'(a_q[j]);
          if (valid_q[1]) y_o[j] <= fold(sum_q);
        end
      end
    end

  end else begin : gen_lut
    logic [1:0][W-1:0] c_q, triple_q;

    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        c_q      <= '0;
        triple_q <= '0;
      end else begin
        c_q      <= {c_q[0], c_i};
        triple_q <= {triple_q[0], fold({c_i, c_i[W-2:0], c_i[W-1]})};
      end
    end

    for (genvar j = 0; j < COUNT; j++) begin : gen_lane
      pqg_gf_axpy_lane #(.W(W)) u_lane (
        .clk_i, .clear_i, .enable_i(valid_q), .a_i(a_q[j]), .b_i(b_i[j]), .c_i(c_q[0]), .triple_i(triple_q[0]),
        .late_c_i(c_q[1]), .late_triple_i(triple_q[1]), .y_o(y_o[j])
      );
    end
  end
endmodule
