// SPDX-License-Identifier: Apache-2.0
// LAMP: schoolbook multiplication in Z_Q[x]/(x^N + 1), with LANES coefficient products in a cycle.
//   Q = 12289 (Falcon): W = G * B. The d stream is not used.
//   Q = 256 (RBLWE):    W = G * B + D with a binary B. One beat of d is taken for each beat of w.
// Every stream carries one coefficient a beat, the constant term first. B stays loaded for any number of
// products. The last beat of G starts a product, which uses G up.
//
// Timing: a product takes N * N / LANES cycles and at most 39 more, whatever the operands are.
// Stalls: the whole pipeline waits while a result has nowhere to go. b_valid_i reaches g_ready_o combinationally,
//         and w_ready_i may reach d_ready_o.
// Secrets: clear_i abandons a product or a load, and wipes the registers in one cycle. It keeps the RAMs, and with
//          them a B that was whole; to wipe those, load zeros.
module pqg_lamp #(
  parameter  int N       = 512,    // 256, 512 or 1024
  parameter  int Q       = 12289,  // 12289 or 256
  parameter  int LANES   = 8,      // a power of two, 1 to 64
  parameter  bit USE_DSP = 1'b1,   // no effect with Q = 256, which needs no multiplier
  localparam bit Binary  = Q == 256,
  localparam int GW      = $clog2(Q),
  localparam int BW      = Binary ? 1 : GW
) (
  input  logic          clk_i,
  input  logic          clear_i,  // synchronous; raise it once after power-up
  output logic          busy_o,   // from the last beat of G to the last of W, and while a beat of B is being stored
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
  if (!(N == 256 || N == 512 || N == 1024) || !(Binary || Q == pqg_mod12289_pkg::Q)) begin : gen_bad_ring
    $error("pqg_lamp: N must be 256, 512 or 1024, and Q must be 256 or 12289");
  end
  if (LANES < 1 || LANES > 64 || (LANES & (LANES - 1)) != 0) begin : gen_bad_lanes
    $error("pqg_lamp: LANES must be a power of two from 1 to 64");
  end

  // The filter's lanes are the cheaper, but it has a third RAM, and deeper ones that lower its clock.
  if (Binary && LANES >= 32) begin : gen_filter
    pqg_lamp_filter #(.N(N), .LANES(LANES)) u_filter (.*);
  end else begin : gen_channels
    pqg_lamp_channels #(.N(N), .Q(Q), .LANES(LANES), .USE_DSP(USE_DSP)) u_channels (.*);
  end
endmodule
