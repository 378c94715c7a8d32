// SPDX-License-Identifier: Apache-2.0
// ML-KEM's compression of x to bits_i bits, from reduced shares of r = -2^12 x modulo 3329 to Boolean shares.
// With one bit it decodes the message. The field is at the top of field_o, and both shares are zero below it.
//
// 2^12 x + r is Q times the ceiling of 2^12 x / Q, so that ceiling is r / Q = 769 r modulo 2^12. The shares' sum is r
// or r + Q, which makes 769 (r[0] + r[1]) one too large in the second case. The low half of a 24-bit sum carries
// into the high half in just the first, and a constant turns the result into the floor plus half the last place kept.
// Timing: latency pqg_mask_pkg::CompressLatency.
module pqg_masked_compress #(
  localparam int Q      = 3329,
  localparam int FieldW = 11
) (
  input  logic                                                clk_i,
  input  logic                                                clear_i,
  input  logic [3:0]                                          bits_i,  // 1 to 11; 0 gives zero
  (* masking = "shares", modulus = Q *) input logic [1:0][11:0] r_i,
  (* masking = "fresh" *)  input  logic [pqg_mask_pkg::CompressFresh-1:0] fresh_i,
  (* masking = "shares" *) output logic [1:0][FieldW-1:0]     field_o
);
  localparam logic [11:0] InverseQ = 12'd769;

  if (12'(Q) * InverseQ != 12'd1) begin : gen_bad_inverse
    $error("pqg_masked_compress: InverseQ must be the inverse of Q modulo 2^12");
  end

  logic [1:0][11:0]       quotient;
  logic [1:0][FieldW-1:0] sum;
  logic [11:0]            rounding;
  logic [3:0]             late_bits;

  always_comb begin
    rounding = '0;
    for (int d = 1; d <= FieldW; d++) if (bits_i == 4'(d)) rounding = 12'((1 << (FieldW - d)) - 2);
  end

  for (genvar i = 0; i < 2; i++) begin : gen_share
    logic [3:0] thrice;  // InverseQ is 3 * 2^8 + 1. As logic, the product takes no carry chain of its own
    logic [3:0] low;

    assign low         = r_i[i][3:0];
    assign thrice      = {low[3] ^ low[2] ^ (low[1] & (low[2] | low[0])), low[2] ^ (low[1] & ~low[0]),
                          ^low[1:0], low[0]};
    assign quotient[i] = r_i[i] + {thrice, 8'd0};
    assign field_o[i]  = sum[i] & ~({FieldW{1'b1}} >> late_bits);
  end

  pqg_masked_add #(.WIDTH(pqg_mask_pkg::CompressWidth), .KEPT(FieldW)) u_add (
    .clk_i, .clear_i, .x_i({quotient[1], ~r_i[1], quotient[0] + rounding, 12'(Q) - r_i[0]}), .fresh_i, .sum_o(sum)
  );

  pqg_delay #(.WIDTH(4), .CYCLES(pqg_mask_pkg::CompressLatency)) u_bits (
    .clk_i, .clear_i, .enable_i(1'b1), .data_i(bits_i), .data_o(late_bits)
  );
endmodule
