// SPDX-License-Identifier: Apache-2.0
// The two hashes of LESS on one sponge, for the settings with few lanes, whose rounds leave the time for it.
// The XOF has the sponge while xof_wanted_i is high, and the digest otherwise. A digest that is under way waits in a
// small RAM meanwhile: the state shifts through that RAM, a lane a cycle. The ring's lanes shift the same way when
// they turn, so this costs them nothing. Two whole XOFs, or a snapshot in flip-flops, would take far more.
// Timing: that of pqg_keccak_ring. Parking takes about 30 cycles, and so does coming back.
// Secrets: clear_i wipes it if held while wipe_addr_i visits every address, from its third cycle on.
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
  localparam int Lanes = 25;

  localparam pqg_xof_pkg::rate_t XofRate    = 5'(pqg_less_pkg::xof_rate(SEED_WORDS));
  localparam pqg_xof_pkg::rate_t DigestRate = 5'(pqg_less_pkg::digest_rate(SEED_WORDS));

  typedef enum logic [2:0] {StDigest, StPark, StToXof, StXof, StFromXof, StUnpark} state_e;

  // ---- Who has the sponge

  state_e     state_q, state_d;
  logic [4:0] lane_q, place, parked_place_q;
  logic       expands_q, digests_q, swaps_q;  // who feeds the sponge
  logic       under_way_q, restart_q, swapped, drained;
  logic       padded_valid, word_valid, word_last, ready;

  assign swapped = lane_q == 5'(Lanes - 1);
  assign drained = !digests_q && !padded_valid && !word_valid;

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      StDigest:  if (xof_wanted_i && drained && (ready || !under_way_q)) state_d = under_way_q ? StPark : StToXof;
      StPark:    if (swapped) state_d = StToXof;
      StToXof:   state_d = StXof;
      StXof:     if (!xof_wanted_i) state_d = StFromXof;
      StFromXof: state_d = under_way_q ? StUnpark : StDigest;
      default:   if (swapped) state_d = StDigest;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || digest_restart_i) begin
      state_q   <= StDigest;
      restart_q <= 1'b1;
      {lane_q, parked_place_q, under_way_q, expands_q, digests_q, swaps_q} <= '0;
    end else begin
      state_q   <= state_d;
      restart_q <= state_d == StToXof || state_d == StFromXof || (expands_q && xof_restart_i);
      expands_q <= state_d == StXof;
      digests_q <= state_q == StDigest && !xof_wanted_i;
      swaps_q   <= state_d == StPark || state_d == StUnpark;
      lane_q    <= swaps_q && !swapped ? lane_q + 5'd1 : '0;

      if (state_q == StDigest) parked_place_q <= place;
      if (state_q == StDigest && word_valid && ready) under_way_q <= !word_last;
    end
  end

  // ---- The words. The sponge is far from its users on a chip, so they pass a register each way.

  pqg_less_pkg::hash_word_t offered;
  pqg_xof_pkg::request_t    request;
  logic [63:0]              padded, word, squeezed;
  logic                     offered_ready, padded_last, padded_ready, squeezed_valid, squeezed_ready, out_valid;
  logic                     digest_taken_q, unused_plan;

  assign digest_in_ready_o = digests_q && offered_ready;
  assign digest_valid_o    = digests_q && out_valid && !digest_taken_q;
  assign xof_in_ready_o    = expands_q && offered_ready;
  assign xof_valid_o       = expands_q && out_valid && !restart_q;
  assign xof_data_o        = digest_data_o;
  assign unused_plan       = ^request.blocks;

  always_comb begin
    offered       = expands_q ? xof_in_i : digest_in_i;
    offered.valid = expands_q ? xof_in_i.valid : digests_q && digest_in_i.valid;
  end

  always_ff @(posedge clk_i) digest_taken_q <= !restart_q && digest_valid_o && digest_ready_i;

  pqg_xof_padder u_padder (
    .clk_i, .clear_i(restart_q), .in_data_i(offered.data), .in_bytes_i(offered.bytes), .in_last_i(offered.last),
    .in_suffix_i(expands_q ? pqg_xof_pkg::ShakeSuffix : pqg_xof_pkg::Sha3Suffix),
    .in_request_i('{rate: expands_q ? XofRate : DigestRate, blocks: pqg_xof_pkg::Endless}),
    .in_valid_i(offered.valid), .in_ready_o(offered_ready), .out_data_o(padded), .out_last_o(padded_last),
    .out_request_o(request), .out_valid_o(padded_valid), .out_ready_i(padded_ready)
  );
  pqg_skid #(.WIDTH(64 + 1)) u_in (
    .clk_i, .clear_i(restart_q), .in_data_i({padded_last, padded}), .in_valid_i(padded_valid),
    .in_ready_o(padded_ready), .out_data_o({word_last, word}), .out_valid_o(word_valid), .out_ready_i(ready)
  );
  pqg_skid #(.WIDTH(64)) u_out (
    .clk_i, .clear_i(restart_q), .in_data_i(squeezed), .in_valid_i(squeezed_valid),
    .in_ready_o(squeezed_ready), .out_data_o(digest_data_o), .out_valid_o(out_valid),
    .out_ready_i(expands_q ? xof_ready_i : digest_taken_q)
  );

  // ---- The state. Parking and coming back are the same exchange with the RAM.

  pqg_keccak_pkg::lane_t state[Lanes], shifted[Lanes], parked;

  for (genvar i = 0; i < Lanes; i++) begin : gen_shift
    assign shifted[i] = i == Lanes - 1 ? parked : state[(i+1)%Lanes];
  end

  // A restarted sponge puts out zero, which is what the wipe writes.
  pqg_ram #(.WIDTH(64), .DEPTH(32), .STYLE("distributed"), .LATENCY(0)) u_parked (
    .clk_i, .clear_i, .we_i(clear_i || swaps_q), .waddr_i(clear_i ? wipe_addr_i : lane_q), .wdata_i(squeezed),
    .re_i(swaps_q), .raddr_i(clear_i ? wipe_addr_i : lane_q), .rdata_o(parked)
  );
  pqg_keccak_ring #(.RATES(pqg_xof_pkg::offer(XofRate) | pqg_xof_pkg::offer(DigestRate))) u_ring (
    .clk_i, .clear_i(restart_q), .in_data_i(word), .in_last_i(word_last), .in_rate_i(request.rate),
    .in_valid_i(word_valid), .in_ready_o(ready), .out_data_o(squeezed), .out_valid_o(squeezed_valid),
    .out_ready_i(squeezed_ready),
    .state_o(state), .place_o(place), .load_i(swaps_q), .state_i(shifted), .place_i(parked_place_q)
  );
endmodule
