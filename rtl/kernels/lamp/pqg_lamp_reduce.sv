// SPDX-License-Identifier: Apache-2.0
// The residue modulo 12289 of a 38-bit sum of products. It is exact: there is no factor to remove afterwards.
// Each group of high bits is replaced by its residue from a table, which is one LUT for each bit of the result.
// Timing: one value a cycle, latency 5 enabled cycles; residue_o is one short addition after the last register.
// Secrets: clear_i wipes it in one cycle.
module pqg_lamp_reduce (
  input  logic                      clk_i,
  input  logic                      clear_i,
  input  logic                      enable_i,
  input  logic [37:0]               value_i,
  output pqg_mod12289_pkg::residue_t residue_o
);
  localparam int Groups = 4;

  // Entry d is d * 2^position mod Q, plus the offset.
  function automatic logic [63:0][15:0] residues(int position, int offset);
    logic [63:0][15:0] entries = '0;
    int weight = pqg_mod12289_pkg::power(2, position);
    for (int d = 0; d < 64; d++) entries[d] = 16'(d * weight % pqg_mod12289_pkg::Q + offset);
    return entries;
  endfunction

  localparam logic [63:0][15:0] TopResidues = residues(13, -pqg_mod12289_pkg::Q);

  logic [Groups-1:0][13:0] looked_up, groups_q;
  logic [13:0]             low;
  logic [15:0]             groups_sum, folded_q;
  logic [14:0]             rest_q;

  for (genvar g = 0; g < Groups; g++) begin : gen_group
    localparam logic [63:0][15:0] Residues = residues(14 + 6 * g, 0);
    assign looked_up[g] = Residues[value_i[14+6*g+:6]][13:0];
  end

  pqg_int_tree #(.COUNT(Groups), .IN_W(14), .OUT_W(16)) u_groups (
    .clk_i, .clear_i, .enable_i, .terms_i(groups_q), .sum_o(groups_sum)
  );
  pqg_delay #(.WIDTH(14), .CYCLES(3)) u_low (.clk_i, .clear_i, .enable_i, .data_i(value_i[13:0]), .data_o(low));

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      groups_q <= '0;
      folded_q <= '0;
      rest_q   <= '0;
    end else if (enable_i) begin
      groups_q <= looked_up;
      folded_q <= groups_sum + 16'(low);  // at most 4 * 12288 + 2^14 - 1 = 2^16 - 1
      rest_q   <= 15'(folded_q[12:0]) + TopResidues[6'(folded_q[15:13])][14:0];  // in -Q..2^13 - 1
    end
  end

  assign residue_o = pqg_mod12289_pkg::from_signed(rest_q);
endmodule
