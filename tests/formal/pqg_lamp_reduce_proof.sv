// SPDX-License-Identifier: Apache-2.0
// pqg_lamp_reduce gives its input modulo 12289 for all 2^38 inputs, which are too many to try.
// A solver cannot divide 38 bits, so the reference reduces each group of six high bits, at its weight, by itself,
// adds the parts without overflow, and divides that sum.
module pqg_lamp_reduce_proof (
  input logic        clk_i,
  input logic [37:0] value_i
);
  localparam logic [16:0] Q = 17'd12289;

  logic [4:0]       filled_q = '0;
  logic [3:0][16:0] parts_q;
  logic [1:0][16:0] pairs_q;
  logic [2:0][13:0] low_q;
  logic [16:0]      high_q, total_q, expected_q;
  logic [13:0]      residue_o;

  pqg_lamp_reduce u_unit (.*, .clear_i(1'b0), .enable_i(1'b1));

  always_ff @(posedge clk_i) begin
    filled_q <= {filled_q[3:0], 1'b1};
    low_q    <= {low_q[1:0], value_i[13:0]};
    for (int g = 0; g < 4; g++) begin
      for (longint d = 0; d < 64; d++) if (value_i[14+6*g+:6] == 6'(d)) parts_q[g] <= 17'((d << (14 + 6 * g)) % 64'(Q));
    end
    pairs_q    <= {parts_q[2] + parts_q[3], parts_q[0] + parts_q[1]};
    high_q     <= pairs_q[0] + pairs_q[1];
    total_q    <= high_q + 17'(low_q[2]);
    expected_q <= total_q % Q;
  end

  always_comb begin
    if (filled_q[4]) assert (17'(residue_o) == expected_q);

    // For the induction: the stages agree one by one.
    assert ((filled_q & (filled_q + 5'd1)) == '0);
    for (int g = 0; g < 4; g++) if (filled_q[0]) assert (parts_q[g] == 17'(u_unit.groups_q[g]) && parts_q[g] < Q);
    if (filled_q[1]) begin
      assert (pairs_q[0] == 17'(u_unit.u_groups.gen_level[1].gen_node[0].sum) && pairs_q[0] <= 2 * (Q - 17'd1));
      assert (pairs_q[1] == 17'(u_unit.u_groups.gen_level[1].gen_node[1].sum) && pairs_q[1] <= 2 * (Q - 17'd1));
    end
    if (filled_q[2]) assert (high_q == 17'(u_unit.groups_sum) && high_q <= 4 * (Q - 17'd1) && low_q[2] == u_unit.low);
    if (filled_q[3]) assert (total_q == 17'(u_unit.folded_q));
  end
endmodule
