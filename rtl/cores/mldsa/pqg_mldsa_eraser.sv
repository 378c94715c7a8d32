// SPDX-License-Identifier: Apache-2.0
// Decides which memories of a signer are overwritten, and counts through their addresses.
//
//   after                      what is overwritten                         for as many cycles as
//   a command that succeeds    the working memories (a scrub)              its slots of the vectors have words
//   a signature that fails     those, and the store but for K and tr       the deepest RAM has words
//   any other failure, an      everything                                  the same
//   eviction, reset, zeroise
//
// A scrub runs while the command sends its result. It leaves out the store and w, which are deeper, and which a command
// that succeeds erases behind its last reading. All else is no deeper than a scrub is long.
// Timing: erase_o reaches all over the core, so it is a register, a cycle behind clear_i. No time depends on data.
module pqg_mldsa_eraser
  import pqg_mldsa_pkg::*;
#(
  parameter int      STORE_WORDS      = 512,
  parameter int      WIPE_CYCLES      = 512,
  parameter by_set_t SCRUB_CYCLES     = 32 * TSlot,
  parameter by_set_t KEY_SCRUB_CYCLES = 32 * SSlot   // after KEYGEN
) (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic [12:0] clear_addr_i,
  input  set_t        set_i,
  input  logic        makes_key_i,  // the command is KEYGEN, whose s2 is in slots that otherwise hold a key's t
  input  logic        keeps_key_i,  // the command is a signature

  input  logic        scrub_i,      // for one cycle. The scrub waits until spelling_i is low
  input  logic        spelling_i,   // the hints are still on their way to the store
  input  logic        wipe_i,       // for one cycle
  output logic        busy_o,
  output logic        scrubbing_o,
  output erase_t      erase_o
);
  localparam int      StoreW         = $clog2(STORE_WORDS);
  localparam by_set_t LastWordOfY    = SCRUB_CYCLES - One;
  localparam by_set_t LastWordOfKeys = KEY_SCRUB_CYCLES - One;

  // An XOF counts for as long as it is cleared, and the core clears it whenever it rests. So reset and zeroise restart
  // that count, which would otherwise show when the last command ended. They wait until all else has been flushed.
  localparam int XofRestartsAt = 4;

  logic [12:0] count_q;
  logic        scrub_due_q, wiping_q, wipes_key, at_key;

  assign busy_o    = scrub_due_q || scrubbing_o || wiping_q;
  assign wipes_key = clear_i || (wiping_q && !keeps_key_i);
  assign at_key    = count_q[StoreW-1:0] inside {[StoreW'(KeyAt) : StoreW'(TrAt + DigestWords - 1)]};

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      count_q     <= '0;
      scrub_due_q <= 1'b0;
      scrubbing_o <= 1'b0;
      wiping_q    <= 1'b0;
    end else begin
      count_q     <= wiping_q || scrubbing_o ? count_q + 1'b1 : '0;
      scrub_due_q <= scrub_i || (scrub_due_q && spelling_i);
      if (wipe_i || (scrub_due_q && !spelling_i)) scrubbing_o <= 1'b1;
      else if (count_q == 13'(makes_key_i ? LastWordOfKeys[set_i] : LastWordOfY[set_i])) scrubbing_o <= 1'b0;
      if (wipe_i) wiping_q <= 1'b1;
      else if (count_q == 13'(WIPE_CYCLES - 1)) wiping_q <= 1'b0;
    end

    erase_o <= '{
      work: clear_i || wiping_q || scrubbing_o,
      vectors: wipes_key || scrubbing_o,
      store: wipes_key || (wiping_q && !at_key),
      key: wipes_key,
      xof: clear_i && clear_addr_i == 13'(XofRestartsAt),
      at: clear_i ? clear_addr_i : count_q
    };
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i && (wipe_i || scrub_i)) counts_from_zero : assert (!busy_o);
`endif
endmodule
