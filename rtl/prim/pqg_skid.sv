// SPDX-License-Identifier: Apache-2.0
// Pipeline register for a stream that cuts every combinational path, ready included.
// Timing: one word a cycle, latency 1. It holds two words when stalled.
// Secrets: clear_i drops and wipes both in one cycle.
module pqg_skid #(
  parameter int WIDTH = 8
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic [WIDTH-1:0] in_data_i,
  input  logic             in_valid_i,
  output logic             in_ready_o,
  output logic [WIDTH-1:0] out_data_o,
  output logic             out_valid_o,
  input  logic             out_ready_i
);
  logic [WIDTH-1:0] spare_q;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      in_ready_o  <= 1'b1;
      out_valid_o <= 1'b0;
      out_data_o  <= '0;
      spare_q     <= '0;
    end else if (!out_valid_o || out_ready_i) begin
      in_ready_o  <= 1'b1;
      out_valid_o <= in_valid_i || !in_ready_o;
      if (in_valid_i || !in_ready_o) out_data_o <= in_ready_o ? in_data_i : spare_q;
    end else if (in_valid_i && in_ready_o) begin
      in_ready_o <= 1'b0;
      spare_q    <= in_data_i;
    end
  end
endmodule
