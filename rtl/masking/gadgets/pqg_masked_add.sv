// SPDX-License-Identifier: Apache-2.0
// From shares modulo 2^WIDTH to Boolean shares: the top KEPT bits of x[0] + x[1].
// The carry ripples through one And a bit. For bits a and b it becomes a ^ (a ^ b) & (a ^ carry), and (a, b) is
// already a sharing of a ^ b.
// Timing: latency WIDTH.
module pqg_masked_add #(
  parameter  int WIDTH = 8,
  parameter  int KEPT  = WIDTH,
  localparam int Fresh = pqg_mask_pkg::add_fresh(WIDTH)
) (
  input  logic                                                               clk_i,
  input  logic                                                               clear_i,
  (* masking = "shares", modulus = 2 ** WIDTH *) input logic [1:0][WIDTH-1:0] x_i,
  (* masking = "fresh" *)  input  logic [Fresh-1:0]                          fresh_i,
  (* masking = "shares" *) output logic [1:0][KEPT-1:0]                      sum_o
);
  if (WIDTH < 2 || WIDTH > 30 || KEPT < 1 || KEPT > WIDTH) begin : gen_bad_width
    $error("pqg_masked_add: WIDTH must be from 2 to 30, and KEPT from 1 to WIDTH");
  end

  logic [1:0] carry[WIDTH];  // into bit k, k cycles after the input

  assign carry[0] = '0;

  for (genvar k = 0; k < WIDTH; k++) begin : gen_bit
    logic [1:0] x;

    for (genvar i = 0; i < 2; i++) begin : gen_share
      if (k == 0) begin : gen_at_once
        assign x[i] = x_i[i][k];
      end else begin : gen_late
        pqg_delay #(.CYCLES(k)) u_operand (.clk_i, .clear_i, .enable_i(1'b1), .data_i(x_i[i][k]), .data_o(x[i]));
      end

      if (k >= WIDTH - KEPT) begin : gen_kept
        pqg_delay #(.CYCLES(WIDTH - k)) u_sum (
          .clk_i, .clear_i, .enable_i(1'b1), .data_i(x[i] ^ carry[k][i]), .data_o(sum_o[i][k-(WIDTH-KEPT)])
        );
      end
    end

    if (k < WIDTH - 1) begin : gen_carry
      pqg_masked_and u_carry (
        .clk_i, .clear_i, .a_i(x), .b_i(carry[k] ^ {1'b0, x[0]}), .w_i({1'b0, x[0]}), .fresh_i(fresh_i[2*k+:2]),
        .z_o(carry[k+1])
      );
    end
  end
endmodule
