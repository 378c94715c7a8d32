// SPDX-License-Identifier: Apache-2.0
// Sends bytes as 8N1. A byte that comes while idle_o is low is dropped.
module secure_boot_uart #(
  parameter int CYCLES_PER_BIT = 434
) (
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       send_i,
  input  logic [7:0] byte_i,
  output logic       idle_o,
  output logic       tx_o
);
  localparam int TimerW = $clog2(CYCLES_PER_BIT);

  logic [8:0]        bits_q;
  logic [3:0]        left_q;
  logic [TimerW-1:0] timer_q;

  assign idle_o = left_q == '0;
  assign tx_o   = bits_q[0];

  always_ff @(posedge clk_i) begin
    timer_q <= idle_o || timer_q == '0 ? TimerW'(CYCLES_PER_BIT - 1) : timer_q - 1'b1;
    if (!rst_ni) begin
      bits_q <= '1;
      left_q <= '0;
    end else if (idle_o && send_i) begin
      bits_q <= {byte_i, 1'b0};
      left_q <= 4'd10;
    end else if (!idle_o && timer_q == '0) begin
      bits_q <= {1'b1, bits_q[8:1]};
      left_q <= left_q - 1'b1;
    end
  end
endmodule
