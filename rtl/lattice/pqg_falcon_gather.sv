// Collects single coefficients into beats of BEAT, the first in the lowest bits.
// Timing: latency 1. A beat is valid for one cycle, and cannot be stalled.
module pqg_falcon_gather #(
  parameter int BEAT = 4
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic [13:0]           in_data_i,
  input  logic                  in_valid_i,
  output logic [BEAT-1:0][13:0] out_data_o,
  output logic                  out_valid_o
);
  logic [BEAT-1:0] turn_q;  // one-hot

  always_ff @(posedge clk_i) begin
    if (in_valid_i) out_data_o <= (14 * BEAT)'({in_data_i, out_data_o} >> 14);
    if (clear_i) begin
      turn_q      <= BEAT'(1);
      out_valid_o <= 1'b0;
    end else begin
      if (in_valid_i) turn_q <= BEAT'({turn_q, turn_q[BEAT-1]});
      out_valid_o <= in_valid_i && turn_q[BEAT-1];
    end
  end
endmodule
