// SPDX-License-Identifier: Apache-2.0
// Keccak-f[1600] as in FIPS 202. Lane x + 5y of the state is word x + 5y of a block.
package pqg_keccak_pkg;
  typedef logic [63:0] lane_t;
  typedef lane_t [24:0] state_t;

  // The rotation of each lane, by the walk of FIPS 202, algorithm 2.
  function automatic logic [24:0][5:0] rho_offsets();
    logic [24:0][5:0] offsets = '0;
    int x = 1, y = 0, next_y;
    for (int t = 0; t < 24; t++) begin
      offsets[x+5*y] = 6'((t + 1) * (t + 2) / 2);
      next_y         = (2 * x + 3 * y) % 5;
      x              = y;
      y              = next_y;
    end
    return offsets;
  endfunction

  // Bit j of an entry is bit 2^j - 1 of that round's constant; its other bits are zero (algorithms 5 and 6).
  function automatic logic [31:0][7:0] round_constants();
    logic [31:0][7:0] constants = '0;
    logic [7:0] lfsr = 8'd1;
    for (int round = 0; round < 24; round++) begin
      for (int j = 0; j < 7; j++) begin
        constants[round][j] = lfsr[0];
        lfsr                = {lfsr[6:0], 1'b0} ^ (lfsr[7] ? 8'h71 : 8'h00);
      end
    end
    return constants;
  endfunction

  localparam logic [24:0][5:0] RhoOffsets = rho_offsets();
  /* verilator lint_off UNUSEDPARAM */  // a bare round is given its constant
  localparam logic [31:0][7:0] RoundConstants = round_constants();
  /* verilator lint_on UNUSEDPARAM */

  function automatic lane_t rotate(lane_t lane, logic [5:0] places);
    return (lane << places) | (lane >> (7'd64 - 7'(places)));
  endfunction
endpackage
