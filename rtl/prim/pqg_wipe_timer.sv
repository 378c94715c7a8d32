// SPDX-License-Identifier: Apache-2.0
// Times the wipe that follows reset and zeroise: clear_o is high while addr_o counts from 0 to CYCLES - 1.
// The count does not wait for zeroize_i to fall, since a tamper sensor may hold it for good. It goes round for as
// long as the pin is high, even during reset, and clear_o falls at the end of the lap in which it was released.
// Reset alone holds the count at 0, because that is all that defines it at power-up.
module pqg_wipe_timer #(
  parameter  int CYCLES = 2,
  localparam int AddrW  = pqg_size_pkg::index_bits(CYCLES)
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic             zeroize_i,
  output logic             clear_o,
  output logic [AddrW-1:0] addr_o
);
  logic unanchored_q;  // the count ran during reset, so it may have begun anywhere
  logic restart, lap_ends;

  assign restart  = rst_ni ? unanchored_q : !zeroize_i;
  assign lap_ends = int'(addr_o) >= CYCLES - 1;

  always_ff @(posedge clk_i) begin
    unanchored_q <= !rst_ni && zeroize_i;
    clear_o      <= zeroize_i || restart || (clear_o && !lap_ends);
    if (restart || !clear_o || lap_ends) addr_o <= '0;
    else addr_o <= addr_o + 1'b1;
  end
endmodule
