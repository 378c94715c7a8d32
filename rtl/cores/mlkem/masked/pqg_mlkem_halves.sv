// SPDX-License-Identifier: Apache-2.0
// Collects one share's beats into the half rows that the lanes' queues take.
// Timing: a half is valid a cycle after its last beat.
// Secrets: half_o is zero while it is not valid. clear_i wipes it in one cycle.
module pqg_mlkem_halves #(
  parameter  int LANES = 8,  // 4 or 8
  localparam int Half  = LANES / 2
) (
  input  logic                             clk_i,
  input  logic                             clear_i,
  input  pqg_mlkem_masked_pkg::beat_t      beat_i,
  input  logic                             valid_i,
  output pqg_mlkem_pkg::coeff_t [Half-1:0] half_o,
  output logic [1:0]                       half_valid_o  // it is the first, or the second, of its row
);
  localparam int CountW = $clog2(Half);

  pqg_mlkem_masked_pkg::beat_t earlier_q;
  logic [CountW-1:0]           count_q;
  logic                        completes;

  assign completes = valid_i && !clear_i && (LANES == 4 || count_q[0]);

  always_ff @(posedge clk_i) begin
    half_o       <= completes ? (12 * Half)'({beat_i, earlier_q} >> 12 * (4 - Half)) : '0;
    half_valid_o <= completes ? {count_q[CountW-1], !count_q[CountW-1]} : '0;
    if (clear_i) {earlier_q, count_q} <= '0;
    else if (valid_i) {earlier_q, count_q} <= {beat_i, count_q + 1'b1};
  end
endmodule
