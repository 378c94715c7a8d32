// SPDX-License-Identifier: Apache-2.0
// Sparse polynomial multiplier: dense * sparse in Z_251[x]/(x^N + 1), with additions only.
// `dense` takes N bytes, constant term first, each read modulo 251. `sparse` takes H exponents: first those
// of the +1 terms, then as many of -1 terms. Both stay loaded until replaced. `start` is taken between whole
// operands, and `product` then gives N fully reduced coefficients, constant term first.
//
// Timing: that of pqg_spm_sparse or, with DENSE, of pqg_spm_dense, whatever the data. The operands load side by side,
//         a value a cycle.
// Stalls: a stalled product holds the whole pipeline, from a register. An operand on offer lowers start_ready_o.
// Secrets: the exponents drive RAM addresses; with DENSE, only as they are loaded. One cycle of clear_i zeroes the
//          registers, and the N + 4 cycles after it falls the RAMs, so pulse it; no input is taken in the first N.
//          It is also the reset.
module pqg_spm #(
  parameter  int N         = 512,
  parameter  int H         = 256,
  parameter  int POSITIONS = 16,
  parameter  int COEFFS    = 2,     // 2 keeps the dense operand in block RAM; 4 and 8 in LUT RAM
  parameter  bit DENSE     = 1'b0,  // a filter, in which an exponent that is repeated with one sign counts once
  localparam int IndexW    = $clog2(N)
) (
  input  logic              clk_i,
  input  logic              clear_i,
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
  if (DENSE) begin : gen_dense
    logic unused_repeated;

    pqg_spm_dense #(.N(N), .H(H), .LANES(pqg_spm_pkg::filter_lanes(N, POSITIONS, COEFFS))) u_dense (
      .*, .short_i(1'b0), .repeated_o(unused_repeated)
    );
  end else begin : gen_sparse
    pqg_spm_sparse #(.N(N), .H(H), .POSITIONS(POSITIONS), .COEFFS(COEFFS)) u_sparse (.*, .short_i(1'b0));
  end
endmodule
