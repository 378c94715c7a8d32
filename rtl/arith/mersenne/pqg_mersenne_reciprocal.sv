// SPDX-License-Identifier: Apache-2.0
// The inverse in GF(2^W - 1), from a table computed at elaboration. Both codes of zero give 0.
// Timing: combinational; two LUTs for each bit.
module pqg_mersenne_reciprocal #(
  parameter int W = 7  // 3, 5 or 7
) (
  input  logic [W-1:0] x_i,
  output logic [W-1:0] y_o
);
  localparam int Q = (1 << W) - 1;

  // 3 generates the multiplicative group of all three fields, and 3^-1 = (2Q + 1) / 3.
  function automatic logic [Q:0][7:0] inverses();
    logic [Q:0][7:0] entries = '0;
    int power = 1, inverse = 1;
    for (int i = 1; i < Q; i++) begin
      entries[power] = 8'(inverse);
      power          = power * 3 % Q;
      inverse        = inverse * ((2 * Q + 1) / 3) % Q;
    end
    return entries;
  endfunction

  localparam logic [Q:0][7:0] Inverses = inverses();

  assign y_o = Inverses[x_i][W-1:0];
endmodule
