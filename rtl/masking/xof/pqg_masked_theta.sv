// SPDX-License-Identifier: Apache-2.0
// The stage θ, ρ and π of Keccak-f for one share, from the two registers of pqg_masked_chi whose sum that share is.
// No LUT is spent on summing the two bit by bit: a column's parity takes two LUTs, and each bit one more.
//
// The ring stands with the public state here, a cycle after the secret one has left for χ. The path that holds a bit
// then shows its old value a beside all that it reads. If that includes a's own registers of χ, the three add up to
// b_i c, with c unshared. Such a lane has no enable, and takes the public state from a copy. At 64 bits it is lane 0.
// Timing: latency 1, in steps. It may stand only after a step with public_i.
module pqg_masked_theta #(
  parameter int LANE   = 64,
  parameter bit PUBLIC = 1'b1  // whether this share carries the public state, or is zero in it
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic                  step_i,
  input  logic                  public_i,  // this step takes the public state
  input  logic [24:0][LANE-1:0] own_i,
  input  logic [24:0][LANE-1:0] cross_i,
  output logic [24:0][LANE-1:0] state_o
);
  typedef logic [LANE-1:0] lane_t;

  function automatic lane_t rotated(lane_t lane, int places);
    return (lane << places) | (lane >> (LANE - places));
  endfunction

  lane_t parity[5], apart;

  // A mapper would give the sum of a bit's two parities a third LUT in each column. A gate between them stops that. It
  // is open whenever the result is used, and free in a LUT of more than four inputs.
`ifdef PQG_LUT4
  assign apart = '1;
`else
  assign apart = {LANE{step_i}};
`endif

  for (genvar x = 0; x < 5; x++) begin : gen_column
    (* keep *) lane_t of_own;
    lane_t            of_cross;

    assign of_own    = own_i[x] ^ own_i[x+5] ^ own_i[x+10] ^ own_i[x+15] ^ own_i[x+20];
    assign of_cross  = cross_i[x] ^ cross_i[x+5] ^ cross_i[x+10] ^ cross_i[x+15] ^ cross_i[x+20];
    assign parity[x] = of_own ^ of_cross;
  end

  for (genvar n = 0; n < 25; n++) begin : gen_lane
    localparam int X = n % 5, Y = n / 5, Places = 32'(pqg_keccak_pkg::RhoOffsets[n]) % LANE;
    localparam int To = Y + 5 * ((2 * X + 3 * Y) % 5);
    localparam bit ReadsItself = Places == 0 ? To == n || Y == (X + 4) % 5 : Places == LANE - 1 && Y == (X + 1) % 5;

    lane_t mixed, moved_q;

    assign mixed       = (apart & (own_i[n] ^ parity[(X+4)%5])) ^ (cross_i[n] ^ rotated(parity[(X+1)%5], 1));
    assign state_o[To] = moved_q;

    if (!ReadsItself) begin : gen_held
      (* keep *) always_ff @(posedge clk_i) begin
        if (clear_i) moved_q <= '0;
        else if (step_i) moved_q <= rotated(mixed, Places);
      end
    end else if (PUBLIC) begin : gen_copied
      lane_t moved_d, public_q;

      assign moved_d = step_i ? rotated(mixed, Places) : public_q;

      (* keep *) always_ff @(posedge clk_i) begin
        moved_q <= clear_i ? '0 : moved_d;
        if (public_i) public_q <= clear_i ? '0 : moved_d;
      end
    end else begin : gen_cleared
      logic unused_public;

      assign unused_public = public_i;

      (* keep *) always_ff @(posedge clk_i) moved_q <= clear_i || !step_i ? '0 : rotated(mixed, Places);
    end
  end
endmodule
