// SPDX-License-Identifier: Apache-2.0
// The stage χ and ι of Keccak-f in two shares, with no fresh bits.
// THIS FORM IS OUR OWN, AND HAS HAD NO OUTSIDE REVIEW. Its evidence is `pqgates leakage`, and a count of a row's cases.
//
// For the bit a, with b the inverse of the next bit in its row and c the one after, χ gives a ^ b c. Share i keeps
// a_i ^ b_i c_i in own_o and one cross term in cross_o, and its share of the result is their sum.
//   - Both registers also hold a guard: share i of the bit two slices on. It hides the cross term from the next stage,
//     θ, whose every bit reads two adjacent slices and so none of their guards.
//   - The cross term is b_i c_j, but b_j c_i where x = 1. That exception makes χ a bijection on the masks of a row, so
//     a uniform sharing stays uniform.
// A public state has share 1 zero and no guards. Then share 1 stays zero, and share 0 of own_o is the whole result.
// Timing: latency 1, in steps.
(* masking = "gadget" *)
module pqg_masked_chi #(
  parameter int LANE = 64  // bits
) (
  input  logic                                                         clk_i,
  input  logic                                                         clear_i,
  input  logic                                                         step_i,
  input  logic                                                         guard_i,     // the state is a secret
  input  logic [6:0]                                                   constant_i,  // of pqg_keccak_pkg::RoundConstants
  (* masking = "shares", uniform *) input  logic [1:0][24:0][LANE-1:0] state_i,
  input  logic                                                         feed_i,      // add the block to the result
  (* masking = "shares" *)          input  logic [1:0][24:0][LANE-1:0] block_i,
  (* masking = "shares" *)          output logic [1:0][24:0][LANE-1:0] own_o,
  (* masking = "shares" *)          output logic [1:0][24:0][LANE-1:0] cross_o
);
  typedef logic [LANE-1:0] lane_t;

  lane_t iota;

  always_comb begin
    iota = '0;
    for (int j = 0; j <= $clog2(LANE); j++) iota[(1<<j)-1] = constant_i[j];
  end

  for (genvar n = 0; n < 25; n++) begin : gen_lane
    localparam int X = n % 5, B = n - X + (X + 1) % 5, C = n - X + (X + 2) % 5;

    lane_t [1:0] b, c;

    assign b = {state_i[1][B], ~state_i[0][B]};
    assign c = {state_i[1][C], state_i[0][C]};

    for (genvar i = 0; i < 2; i++) begin : gen_share
      lane_t a, guard, own_q, cross_q;

      assign a             = state_i[i][n];
      assign guard         = guard_i || i == 1 ? {a[1:0], a[LANE-1:2]} : '0;
      assign own_o[i][n]   = own_q;
      assign cross_o[i][n] = cross_q;

      // The block goes with the cross term, so that each register's logic fits a LUT of six inputs.
      (* keep *) always_ff @(posedge clk_i) begin
        if (clear_i) begin
          own_q   <= '0;
          cross_q <= '0;
        end else if (step_i) begin
          own_q   <= a ^ (b[i] & c[i]) ^ guard ^ (i == 0 && n == 0 ? iota : '0);
          cross_q <= (X == 1 ? b[1-i] & c[i] : b[i] & c[1-i]) ^ guard ^ (feed_i ? block_i[i][n] : '0);
        end
      end
    end
  end
endmodule
