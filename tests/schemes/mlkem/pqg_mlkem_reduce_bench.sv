// SPDX-License-Identifier: Apache-2.0
// Gives pqg_mlkem_reduce every signed 26-bit value, one a cycle, and counts the residues that are right.
module pqg_mlkem_reduce_bench (
  input  logic        clk_i,
  input  logic        clear_i,
  output logic        done_o,
  output logic [31:0] right_o
);
  localparam int Q = pqg_mlkem_pkg::Q;
  localparam int First = -(1 << 25), End = 1 << 25, Latency = 4;

  int                    value_q, due;
  pqg_mlkem_pkg::coeff_t residue;

  assign due    = value_q - Latency;
  assign done_o = due == End;

  pqg_mlkem_reduce u_reduce (.clk_i, .clear_i, .value_i(value_q[25:0]), .residue_o(residue));

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      value_q <= First;
      right_o <= '0;
    end else if (!done_o) begin
      value_q <= value_q + 1;
      if (due >= First && int'(residue) == (due % Q + Q) % Q) right_o <= right_o + 1;
    end
  end
endmodule
