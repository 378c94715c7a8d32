// Collects COUNT pieces into a beat, the first in the lowest bits.
// Timing: latency 1. A beat is valid for one cycle, and cannot be stalled.
module pqg_falcon_gather #(
  parameter int WIDTH = 14,
  parameter int COUNT = 4
) (
  input  logic                   clk_i,
  input  logic                   clear_i,
  input  logic [WIDTH-1:0]       in_data_i,
  input  logic                   in_valid_i,
  output logic [COUNT*WIDTH-1:0] out_data_o,
  output logic                   out_valid_o
);
  logic [COUNT-1:0] turn_q;  // one-hot

  always_ff @(posedge clk_i) begin
    if (in_valid_i) out_data_o <= (COUNT * WIDTH)'({in_data_i, out_data_o} >> WIDTH);
    if (clear_i) begin
      turn_q      <= COUNT'(1);
      out_valid_o <= 1'b0;
    end else begin
      if (in_valid_i) turn_q <= COUNT'({turn_q, turn_q[COUNT-1]});
      out_valid_o <= in_valid_i && turn_q[COUNT-1];
    end
  end
endmodule
