// SPDX-License-Identifier: Apache-2.0
// The two hashes of LESS on one sponge, for the settings with few lanes, whose rounds leave the time for it.
// The XOF has the sponge while xof_wanted_i is high, and the digest otherwise. A digest that is under way waits in a
// small RAM meanwhile: its state is read out and put back a word at a time, by absorbing at a rate of 0.
// Timing: a block takes 24 cycles and one for each word; parking takes 32 cycles, and coming back up to 48.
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
  pqg_less_pkg::hash_word_t word;
  logic [63:0]              squeezed, parked;
  logic [4:0]               place_q, lane_q, rate_q;  // the digest's place in its block, and the sponge's while it is swapped
  logic                     under_way_q, restart_q, ready, valid, digests, moves, swapping, unused_handed, unused_last;

  assign digests           = state_q == StDigest && !xof_wanted_i && !restart_q;
  assign swapping          = state_q == StPark || state_q == StUnpark || (state_q == StRewind && lane_q != place_q);
  assign moves             = swapping && ready;
  assign digest_in_ready_o = digests && ready;
  assign digest_valid_o    = digests && valid;
  assign digest_data_o     = squeezed;
  assign xof_in_ready_o    = state_q == StXof && ready;
  assign xof_valid_o       = state_q == StXof && valid;
  assign xof_data_o        = squeezed;

  always_comb begin
    word = '{valid: swapping, last: 1'b0, bytes: 4'd8, data: state_q == StUnpark ? parked : '0};
    if (state_q == StXof) word = xof_in_i;
    if (state_q == StDigest) word = digest_in_i;
    if (state_q == StDigest && !digests) word.valid = 1'b0;
  end

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      StDigest:  if (xof_wanted_i) state_d = under_way_q ? StPark : StToXof;
      StPark:    if (moves && lane_q + 5'd1 == place_q) state_d = StToXof;
      StToXof:   state_d = StXof;
      StXof:     if (!xof_wanted_i) state_d = StFromXof;
      StFromXof: state_d = under_way_q ? StUnpark : StDigest;
      StUnpark:  if (lane_q == '1) state_d = StRewind;
      default:   if (!swapping) state_d = StDigest;
    endcase
    if (digest_restart_i) state_d = StDigest;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q <= StDigest;
      rate_q  <= 5'(DigestRate);
      {place_q, lane_q, under_way_q, restart_q} <= '0;
    end else begin
      state_q   <= state_d;
      restart_q <= digest_restart_i || state_d == StToXof || state_d == StFromXof;
      rate_q    <= state_d == StDigest ? 5'(DigestRate) : state_d == StXof ? 5'(pqg_less_pkg::xof_rate(SEED_WORDS)) : '0;

      if (state_q == StDigest) lane_q <= place_q;
      else if (state_q == StFromXof) lane_q <= '0;
      else if (moves) lane_q <= lane_q + 5'd1;

      if (digest_restart_i) begin
        {place_q, under_way_q} <= '0;
      end else if (digest_in_i.valid && digest_in_ready_o) begin
        place_q     <= place_q == 5'(DigestRate - 1) ? '0 : place_q + 5'd1;
        under_way_q <= !digest_in_i.last;
      end
    end
  end

  // A cleared sponge puts out zero, which is what the wipe writes.
  pqg_ram #(.WIDTH(64), .DEPTH(32), .STYLE("distributed"), .LATENCY(0)) u_parked (
    .clk_i, .clear_i, .we_i(clear_i || (state_q == StPark && ready)), .waddr_i(clear_i ? wipe_addr_i : lane_q),
    .wdata_i(squeezed), .re_i(state_q == StUnpark), .raddr_i(lane_q), .rdata_o(parked)
  );
  pqg_multi_sponge #(.MAX_RATE(25)) u_sponge (
    .clk_i, .clear_i, .restart_i(restart_q || (state_q == StXof && xof_restart_i)), .flush_i(1'b0), .save_i(1'b0),
    .restore_i(1'b0), .rate_i(rate_q), .suffix_i(state_q == StXof ? 8'h1F : 8'h06), .in_data_i(word.data),
    .in_bytes_i(word.bytes), .in_last_i(word.last), .in_valid_i(word.valid), .in_ready_o(ready), .handed_o(unused_handed),
    .out_data_o(squeezed), .out_last_o(unused_last), .out_valid_o(valid),
    .out_ready_i(state_q == StXof ? xof_ready_i : digests && digest_ready_i)
  );
endmodule
