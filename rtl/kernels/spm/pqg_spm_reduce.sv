// SPDX-License-Identifier: Apache-2.0
// Full reduction modulo 251 without a multiplier. 256 = 5 (mod 251), so the bits above the low byte fold
// back onto it with a shift and an addition.
// Timing: one value a cycle, latency 3.
// Stalls: everything holds while advance_i is low.
// Secrets: clear_i wipes in one cycle.
module pqg_spm_reduce (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic        advance_i,
  input  logic [16:0] value_i,
  output logic [7:0]  residue_o
);
  logic [11:0] once_q;   // at most 255 + 5 * 511
  logic [8:0]  twice_q;  // at most 255 + 5 * 10, so one subtraction finishes the job

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      once_q    <= '0;
      twice_q   <= '0;
      residue_o <= '0;
    end else if (advance_i) begin
      once_q    <= 12'(value_i[7:0]) + 12'(value_i[16:8]) + 12'({value_i[16:8], 2'b00});
      twice_q   <= 9'(once_q[7:0]) + 9'(once_q[11:8]) + 9'({once_q[11:8], 2'b00});
      residue_o <= twice_q >= 9'd251 ? twice_q[7:0] + 8'd5 : twice_q[7:0];
    end
  end
endmodule
