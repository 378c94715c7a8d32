// SPDX-License-Identifier: Apache-2.0
// The stream cipher Trivium (De Cannière and Preneel), 64 steps a cycle, as a generator of masks. An LFSR would not do:
// its linear relations can cancel masks. seed_i is added to the bits that enter register A.
// Timing: bits_o, the earliest lowest, is a register. It is zero unless show_i was high in the cycle before.
// Secrets: clear_i sets the state of the all-zero key in one cycle.
module pqg_trivium (
  input  logic                                clk_i,
  input  logic                                clear_i,
  input  logic                                step_i,
  input  logic [63:0]                         seed_i,
  input  logic                                show_i,  // only with step_i
  (* masking = "fresh" *) output logic [63:0] bits_o
);
  localparam int Steps = 64;  // no tap is nearer than 66 places to a register's entry, so the steps are independent

  // New bits enter at place 1, which is the top. So place p in step s is what place p - s holds now, and a slice
  // that starts at p holds that place's bits for all steps, the earliest lowest.
  /* verilator lint_off LITENDIAN */
  logic [1:93]  a_q;
  logic [1:84]  b_q;
  logic [1:111] c_q;
  /* verilator lint_on LITENDIAN */
  logic [Steps-1:0] a, b, c, into_a, into_b, into_c;

  assign a = a_q[66-:Steps] ^ a_q[93-:Steps];
  assign b = b_q[69-:Steps] ^ b_q[84-:Steps];
  assign c = c_q[66-:Steps] ^ c_q[111-:Steps];

  assign into_b = a ^ (a_q[91-:Steps] & a_q[92-:Steps]) ^ b_q[78-:Steps];
  assign into_c = b ^ (b_q[82-:Steps] & b_q[83-:Steps]) ^ c_q[87-:Steps];
  assign into_a = c ^ (c_q[109-:Steps] & c_q[110-:Steps]) ^ a_q[69-:Steps] ^ seed_i;

  // Generators that start alike must not be merged.
  (* keep *) always_ff @(posedge clk_i) begin
    if (clear_i) begin
      a_q <= '0;
      b_q <= '0;
      c_q <= 111'b111;
    end else if (step_i) begin
      a_q <= {into_a, a_q[1:93-Steps]};
      b_q <= {into_b, b_q[1:84-Steps]};
      c_q <= {into_c, c_q[1:111-Steps]};
    end
    bits_o <= show_i && !clear_i ? a ^ b ^ c : '0;
  end
endmodule
