// SPDX-License-Identifier: Apache-2.0
// Gives pqg_mlkem_reduce every 25-bit value, one a cycle, and counts those that are right both unsigned and signed.
module pqg_mlkem_reduce_bench (
  input  logic        clk_i,
  input  logic        clear_i,
  output logic        done_o,
  output logic [31:0] right_o
);
  localparam int Q = pqg_mlkem_pkg::Q;
  localparam int End = 1 << 25, Latency = 4;

  int                    value_q, due, signed_due;
  pqg_mlkem_pkg::coeff_t residue, of_signed;

  assign due        = value_q - Latency;
  assign signed_due = int'($signed(due[24:0]));
  assign done_o     = due == End;

  pqg_mlkem_reduce u_reduce (.clk_i, .clear_i, .value_i(value_q[24:0]), .residue_o(residue));
  pqg_mlkem_reduce #(.SIGNED(1'b1)) u_signed (.clk_i, .clear_i, .value_i(value_q[24:0]), .residue_o(of_signed));

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      value_q <= 0;
      right_o <= '0;
    end else if (!done_o) begin
      value_q <= value_q + 1;
      if (due >= 0 && int'(residue) == due % Q && int'(of_signed) == (signed_due % Q + Q) % Q) right_o <= right_o + 1;
    end
  end
endmodule
