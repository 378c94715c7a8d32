// SPDX-License-Identifier: Apache-2.0
// Whether two words differ. One LUT compares three bits of each, and a register follows it.
// Timing: unequal_o follows valid_i by a cycle, whatever the words are.
// Secrets: a cycle without valid_i wipes it.
module pqg_mlkem_unequal (
  input  logic        clk_i,
  input  logic        valid_i,
  input  logic [63:0] one_i,
  input  logic [63:0] other_i,
  output logic        unequal_o
);
  localparam int GroupW = 3;
  localparam int Groups = pqg_size_pkg::ceil_div(64, GroupW);

  logic [Groups-1:0][GroupW-1:0] difference;
  logic [Groups-1:0]             unequal_q;

  assign difference = (Groups * GroupW)'({one_i ^ other_i});
  assign unequal_o  = unequal_q != '0;

  always_ff @(posedge clk_i) begin
    if (!valid_i) unequal_q <= '0;
    else for (int i = 0; i < Groups; i++) unequal_q[i] <= difference[i] != '0;
  end
endmodule
