// SPDX-License-Identifier: Apache-2.0
// Yosys has no timing for single-port LUT RAMs. For sta alone, after the area is counted, this techmap
// puts in their place the dual-port RAMs of the same depth, with both ports on the one address.
module RAM32X1S (output O, input A0, A1, A2, A3, A4, D, WCLK, WE);
  parameter INIT = 0, IS_WCLK_INVERTED = 0;
  RAM32X1D _TECHMAP_REPLACE_ (
    .SPO(O), .D(D), .WCLK(WCLK), .WE(WE), .A0(A0), .A1(A1), .A2(A2), .A3(A3), .A4(A4),
    .DPRA0(A0), .DPRA1(A1), .DPRA2(A2), .DPRA3(A3), .DPRA4(A4)
  );
endmodule

module RAM64X1S (output O, input A0, A1, A2, A3, A4, A5, D, WCLK, WE);
  parameter INIT = 0, IS_WCLK_INVERTED = 0;
  RAM64X1D _TECHMAP_REPLACE_ (
    .SPO(O), .D(D), .WCLK(WCLK), .WE(WE), .A0(A0), .A1(A1), .A2(A2), .A3(A3), .A4(A4), .A5(A5),
    .DPRA0(A0), .DPRA1(A1), .DPRA2(A2), .DPRA3(A3), .DPRA4(A4), .DPRA5(A5)
  );
endmodule

module RAM128X1S (output O, input A0, A1, A2, A3, A4, A5, A6, D, WCLK, WE);
  parameter INIT = 0, IS_WCLK_INVERTED = 0;
  wire [6:0] a = {A6, A5, A4, A3, A2, A1, A0};
  RAM128X1D _TECHMAP_REPLACE_ (.SPO(O), .D(D), .WCLK(WCLK), .WE(WE), .A(a), .DPRA(a));
endmodule

// Two halves behind a MUXF8. They would be equally slow, so one stands for both.
module RAM256X1S (output O, input [7:0] A, input D, WCLK, WE);
  parameter INIT = 0, IS_WCLK_INVERTED = 0;
  wire half;
  RAM128X1D _TECHMAP_REPLACE_ (.SPO(half), .D(D), .WCLK(WCLK), .WE(WE), .A(A[6:0]), .DPRA(A[6:0]));
  MUXF8 _TECHMAP_REPLACE_.select (.O(O), .I0(half), .I1(half), .S(A[7]));
endmodule
