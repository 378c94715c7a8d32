// SPDX-License-Identifier: Apache-2.0
// Ripple-carry adders, of three gates a bit. Yosys's own look-ahead has the same inputs behind each bit of a sum,
// so it would leak no differently, but it takes twice as long to simulate.

(* techmap_celltype = "$alu" *)
module _80_ripple (A, B, CI, BI, X, Y, CO);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  (* force_downto *) input [A_WIDTH-1:0] A;
  (* force_downto *) input [B_WIDTH-1:0] B;
  input CI, BI;
  (* force_downto *) output [Y_WIDTH-1:0] X, Y, CO;
  (* force_downto *) wire [Y_WIDTH-1:0] a, b;
  wire [Y_WIDTH:0] carry = {CO, CI};

  \$pos #(.A_SIGNED(A_SIGNED), .A_WIDTH(A_WIDTH), .Y_WIDTH(Y_WIDTH)) widen_a (.A(A), .Y(a));
  \$pos #(.A_SIGNED(B_SIGNED), .A_WIDTH(B_WIDTH), .Y_WIDTH(Y_WIDTH)) widen_b (.A(B), .Y(b));
  \$bwmux #(.WIDTH(Y_WIDTH)) carries (.A(a), .B(carry[Y_WIDTH-1:0]), .S(X), .Y(CO));
  assign X = a ^ b ^ {Y_WIDTH{BI}};
  assign Y = X ^ carry[Y_WIDTH-1:0];
endmodule

(* techmap_celltype = "$fa" *)
module _80_full_adder (A, B, C, X, Y);
  parameter WIDTH = 1;
  input [WIDTH-1:0] A, B, C;
  output [WIDTH-1:0] X, Y;
  wire [WIDTH-1:0] differ = A ^ B;

  \$bwmux #(.WIDTH(WIDTH)) carries (.A(A), .B(C), .S(differ), .Y(X));
  assign Y = differ ^ C;
endmodule
