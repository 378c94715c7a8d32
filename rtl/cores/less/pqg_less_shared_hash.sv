// SPDX-License-Identifier: Apache-2.0
// The two hashes of LESS on one sponge, for the settings with few lanes, whose rounds leave the time for it.
// The XOF has the sponge while xof_wanted_i is high, and the digest otherwise. A digest that is under way waits in a
// small RAM meanwhile: its state is read out and put back a word at a time, by absorbing at a rate of 0.
// Timing: a block takes 24 cycles and two for each word; parking takes 34 cycles, and coming back up to 52.
module pqg_less_shared_hash #(
  parameter int SEED_WORDS = 2
) (
  input  logic                     clk_i,
  input  logic                     clear_i,
  input  logic [4:0]               wipe_addr_i,
  input  logic                     xof_wanted_i,  // from before xof_restart_i until the last word has been read
  input  logic                     xof_restart_i,
  input  pqg_less_pkg::hash_word_t xof_in_i,
  output logic                     xof_in_ready_o,
  output logic [63:0]              xof_data_o,
  output logic                     xof_valid_o,
  input  logic                     xof_ready_i,
  input  logic                     digest_restart_i,
  input  pqg_less_pkg::hash_word_t digest_in_i,
  output logic                     digest_in_ready_o,
  output logic [63:0]              digest_data_o,
  output logic                     digest_valid_o,
  input  logic                     digest_ready_i
);
  localparam int DigestRate = pqg_less_pkg::digest_rate(SEED_WORDS);

  // The two states that hand the sponge over restart it.
  typedef enum logic [2:0] {StDigest, StPark, StToXof, StXof, StFromXof, StUnpark, StRewind} state_e;

  state_e                   state_q, state_d;
  pqg_less_pkg::hash_word_t offered, word_q;
  logic [63:0]              squeezed, parked;
  logic [4:0]               place_q, lane_q, rate_q;  // the digest's place in its block, and the sponge's while it is swapped
  logic                     expands_q, digests_q, swaps_q, unparks_q;  // who feeds the sponge
  logic                     under_way_q, restart_q, ready, swapped, squeezed_valid, squeezed_ready, out_valid;
  logic                     swaps, digest_taken_q, unused_handed, unused_last;

  assign swapped           = swaps_q && ready && (unparks_q ? lane_q == '1 : lane_q + 5'd1 == place_q);
  assign swaps             = state_q inside {StPark, StUnpark, StRewind} && !swapped;
  assign digest_in_ready_o = digests_q && !word_q.valid;
  assign digest_valid_o    = digests_q && out_valid && !digest_taken_q;
  assign xof_in_ready_o    = expands_q && !word_q.valid;
  assign xof_valid_o       = expands_q && out_valid;
  assign xof_data_o        = digest_data_o;

  always_comb begin
    offered       = expands_q ? xof_in_i : digest_in_i;
    offered.valid = expands_q ? xof_in_i.valid : digests_q && digest_in_i.valid;
  end

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      StDigest:  if (xof_wanted_i && !digests_q && !word_q.valid) state_d = under_way_q ? StPark : StToXof;
      StPark:    if (swapped) state_d = StToXof;
      StToXof:   state_d = StXof;
      StXof:     if (!xof_wanted_i) state_d = StFromXof;
      StFromXof: state_d = under_way_q ? StUnpark : StDigest;
      StUnpark:  if (swapped) state_d = place_q == '0 ? StDigest : StRewind;
      default:   if (swapped) state_d = StDigest;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || digest_restart_i) begin
      state_q   <= StDigest;
      restart_q <= 1'b1;
      {rate_q, place_q, lane_q, under_way_q, expands_q, digests_q, swaps_q, unparks_q, digest_taken_q} <= '0;
    end else begin
      state_q   <= state_d;
      restart_q <= state_d == StToXof || state_d == StFromXof || (expands_q && xof_restart_i);
      expands_q <= state_q == StToXof || (expands_q && xof_wanted_i);
      digests_q <= state_q == StDigest && !xof_wanted_i;
      swaps_q   <= swaps;
      unparks_q <= state_q == StUnpark;

      digest_taken_q <= digest_valid_o && digest_ready_i;

      if (state_q == StDigest) rate_q <= 5'(DigestRate);
      else rate_q <= state_q inside {StToXof, StXof} ? 5'(pqg_less_pkg::xof_rate(SEED_WORDS)) : '0;

      if (state_q == StDigest) lane_q <= place_q;
      else if (state_q == StFromXof) lane_q <= '0;
      else if (swaps_q && ready) lane_q <= lane_q + 5'd1;

      if (state_q == StDigest && word_q.valid && ready) begin
        place_q     <= place_q == 5'(DigestRate - 1) ? '0 : place_q + 5'd1;
        under_way_q <= !word_q.last;
      end
    end
  end

  // The sponge is far from its users on a chip, so words pass a register each way. The sponge's valid reaches every
  // lane, so it comes straight from that register, during a swap too.
  always_ff @(posedge clk_i) begin
    if (restart_q) begin
      word_q <= '0;
    end else begin
      if (offered.valid && !word_q.valid) word_q <= offered;
      word_q.valid <= swaps || (word_q.valid ? !ready : offered.valid);
    end
  end

  pqg_skid #(.WIDTH(64)) u_out (
    .clk_i, .clear_i(restart_q || xof_restart_i), .in_data_i(squeezed), .in_valid_i(squeezed_valid),
    .in_ready_o(squeezed_ready), .out_data_o(digest_data_o), .out_valid_o(out_valid),
    .out_ready_i(expands_q ? xof_ready_i : digest_taken_q)
  );

  // A restarted sponge puts out zero, which is what the wipe writes.
  pqg_ram #(.WIDTH(64), .DEPTH(32), .STYLE("distributed"), .LATENCY(0)) u_parked (
    .clk_i, .clear_i, .we_i(clear_i || state_q == StPark), .waddr_i(clear_i ? wipe_addr_i : lane_q),
    .wdata_i(squeezed), .re_i(unparks_q), .raddr_i(lane_q), .rdata_o(parked)
  );
  // Parking adds the last word again, which is harmless: each lane has been read by then. A restart zeroes that word.
  pqg_multi_sponge #(.MAX_RATE(25)) u_sponge (
    .clk_i, .clear_i(restart_q), .restart_i(1'b0), .flush_i(1'b0), .save_i(1'b0), .restore_i(1'b0), .rate_i(rate_q),
    .suffix_i(expands_q ? 8'h1F : 8'h06), .in_data_i(unparks_q ? parked : word_q.data), .in_bytes_i(word_q.bytes),
    .in_last_i(word_q.last), .in_valid_i(word_q.valid), .in_ready_o(ready), .handed_o(unused_handed),
    .out_data_o(squeezed), .out_last_o(unused_last), .out_valid_o(squeezed_valid), .out_ready_i(squeezed_ready)
  );
endmodule
