// SPDX-License-Identifier: Apache-2.0
// Erases what a command would leave behind, while the command finishes, and says when nothing is left.
//
// Most is erased behind its last read, by the unit that holds it: the vector by the last products, the factors by
// their queue, a new key by the store, and the slots by the program. That leaves
//   the sponge, which is cleared as soon as the parser has read the last hash, and
//   the accumulator, the operands, the emitter's copy and the store's queue. None is deeper than a polynomial has
//   rows. They are scrubbed once the lanes have written their last row, after which the lanes put out zeros.
// The emitter is still reading then, so its turn is the second half of the scrub, which waits for it.
//
// Timing: 256 / LANES cycles. With eight lanes they pass while the results are sent.
module pqg_mlkem_eraser
  import pqg_mlkem_pkg::*;
#(
  parameter int LANES = 8
) (
  input  logic  clk_i,
  input  logic  coming_clear_i,
  input  logic  clear_i,
  input  wipe_t wipe_i,         // passes to both scrubs, a cycle later
  input  logic  hashes_read_i,  // each of these four stays high until clear_i
  input  logic  store_read_i,
  input  logic  lanes_done_i,
  input  logic  emitter_read_i,
  output logic  xof_clear_o,    // from a register, since it reaches over a thousand flip-flops
  input  logic  xof_ready_i,
  output logic  xof_erased_o,
  output wipe_t scrub_o,
  output wipe_t emitter_scrub_o,
  output logic  scrubbed_o
);
  localparam int RowW = row_bits(LANES);

  logic [RowW:0] row_q;
  logic          hashes_read_q, emitter_on_q, scrubs, waits;

  assign xof_erased_o    = hashes_read_q && !xof_clear_o && xof_ready_i;
  assign scrubs          = !clear_i && lanes_done_i && store_read_i;
  assign waits           = row_q[RowW-1] && !emitter_read_i;
  assign scrubbed_o      = row_q[RowW];
  assign emitter_scrub_o = '{on: emitter_on_q, address: scrub_o.address};

  always_ff @(posedge clk_i) begin
    hashes_read_q <= !clear_i && hashes_read_i;
    xof_clear_o   <= coming_clear_i || (!clear_i && hashes_read_i && !hashes_read_q);

    if (clear_i) row_q <= '0;
    else if (scrubs && !waits && !scrubbed_o) row_q <= row_q + 1'b1;

    scrub_o.on      <= wipe_i.on || scrubs;
    scrub_o.address <= wipe_i.on ? wipe_i.address : clear_i ? '0 : WipeW'(row_q[RowW-1:0]);
    emitter_on_q    <= wipe_i.on || (scrubs && emitter_read_i);
  end
endmodule
