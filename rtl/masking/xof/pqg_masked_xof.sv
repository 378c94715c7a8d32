// SPDX-License-Identifier: Apache-2.0
// SHAKE and SHA-3 for a queue of secret and public hashes. A secret hash is in two Boolean shares throughout.
// ITS KECCAK ROUND IS OUR OWN, AND HAS HAD NO OUTSIDE REVIEW: see pqg_masked_chi.
//
// The round's two stages form a ring with two places, one for a secret hash and one for a public hash.
//
//   in -> collector -> χ, ι -> θ, ρ, π -+     χ's registers -> lanes, refreshed -> a RAM a share -> secret
//                       ^---------------+     χ's registers -> copy -> Reveal    -> RAM           -> public
//
// The protocol is pqg_xof's, with these differences:
//   - in_secret_i goes with every word. A public word, in a hash of either kind, is share 0 with share 1 zero.
//   - Each kind has an output of its own, which holds the whole planned output of two hashes. A hash waits for room
//     before it starts, and so do the hashes behind it. A reader that follows the order of the inputs never deadlocks.
//   - No request is Endless. After again_i a hash gives as many blocks more as it planned, and may be dry again, up
//     to 15 times. Either again_i drops the hashes of both kinds.
//   - A hash whose next block is late stops the ring, and so the other kind too.
//
// Timing: 48 cycles a block in each place, and two more for each hash. A secret block takes 25 cycles to collect, and
//         the ring stands while a secret block of output is fetched, for a cycle a word and one more.
// Stalls: in_ready_o, and each valid and dry, come from registers alone. fresh_i must be new in every cycle.
// Secrets: clear_i wipes the registers in two cycles, and the RAMs if it is held while wipe_addr_i then visits every
//          address. Nothing else erases a hash.
module pqg_masked_xof #(
  parameter  int                  LANE             = 64,  // or fewer bits, for Keccak-f[25 LANE] in a leakage test
  parameter  pqg_xof_pkg::rates_t RATES            = pqg_xof_pkg::offer(pqg_xof_pkg::Shake256)
                                                     | pqg_xof_pkg::offer(pqg_xof_pkg::Shake128)
                                                     | pqg_xof_pkg::offer(pqg_xof_pkg::Sha3_512),
  parameter  int                  IN_WORDS         = 17,  // of a block; at a higher rate, the input must end by then
  parameter  int                  SECRET_OUT_WORDS = 16,  // that are given of a block
  parameter  int                  PUBLIC_OUT_WORDS = 21,
  parameter  int                  SECRET_BLOCKS    = 1,   // that a hash may plan
  parameter  int                  PUBLIC_BLOCKS    = 3,
  localparam int                  SecretW          = 1 + pqg_size_pkg::index_bits(SECRET_BLOCKS * SECRET_OUT_WORDS),
  localparam int                  PublicW          = 1 + pqg_size_pkg::index_bits(PUBLIC_BLOCKS * PUBLIC_OUT_WORDS),
  localparam int                  WipeW            = pqg_size_pkg::max(SecretW, PublicW)
) (
  input  logic                                          clk_i,
  input  logic                                          clear_i,
  input  logic [WipeW-1:0]                              wipe_addr_i,
  (* masking = "fresh" *)  input  logic [LANE-1:0]      fresh_i,
  (* masking = "shares" *) input  logic [1:0][LANE-1:0] in_data_i,
  input  logic                                          in_secret_i,
  input  logic                                          in_last_i,
  input  pqg_xof_pkg::request_t                         in_request_i,
  input  logic                                          in_valid_i,
  output logic                                          in_ready_o,
  (* masking = "shares" *) output logic [1:0][LANE-1:0] secret_data_o,
  output logic                                          secret_valid_o,
  input  logic                                          secret_ready_i,
  output logic                                          secret_dry_o,
  input  logic                                          release_secret_i,
  input  logic                                          again_secret_i,
  output logic [LANE-1:0]                               public_data_o,
  output logic                                          public_valid_o,
  input  logic                                          public_ready_i,
  output logic                                          public_dry_o,
  input  logic                                          release_public_i,
  input  logic                                          again_public_i
);
  if (!(LANE inside {8, 16, 32, 64})) begin : gen_bad_lane
    $error("pqg_masked_xof: LANE must be 8, 16, 32 or 64");
  end
  if (RATES == '0 || RATES[2:0] != '0 || RATES[31:25] != '0) begin : gen_bad_rates
    $error("pqg_masked_xof: RATES must offer a rate, and only rates of 3 to 24 words");
  end
  if (!(IN_WORDS inside {[1:24]} && SECRET_OUT_WORDS inside {[1:24]} && PUBLIC_OUT_WORDS inside {[1:24]}))
  begin : gen_bad_words
    $error("pqg_masked_xof: IN_WORDS, SECRET_OUT_WORDS and PUBLIC_OUT_WORDS must be from 1 to 24");
  end

  localparam int Rounds = 12 + 2 * $clog2(LANE);

  typedef logic [LANE-1:0] lane_t;

  // What a place does in a lap.
  typedef struct packed {
    logic       feeds;
    logic       gives;
    logic       ends;
    logic [4:0] words;
    logic [6:0] constant;
  } lap_t;

  // Each of these reaches a thousand flip-flops or more, so it is worked out a cycle ahead.
  typedef struct packed {
    logic steps;
    logic guards;
    logic feeds;
    logic empties;   // the collector
    logic restarts;  // the place that passes θ becomes zero
    logic copies;    // the public place, from χ's registers
    logic wipes;
  } strobes_t;

  // ---- The laps. In a lap's first cycle the public place passes χ and the secret one θ, and in its second the other
  // way round. The ring stands only between laps, with the secret in χ's registers. In θ's, the path that holds a bit
  // would show it beside its own two registers of χ.

  lap_t                  secret_lap, public_lap, secret_lap_q, public_lap_q;
  strobes_t              now_q;
  pqg_xof_pkg::request_t request;
  logic [6:0]            constant_q;
  logic                  drop, laps, first_q, second_q, full, is_secret, closes, awaits_fetch_q, unused_lap;
  logic                  secret_busy, secret_starts, secret_waits, secret_room, secret_fetches;
  logic                  public_busy, public_starts, public_waits, public_room, public_fetches;

  assign drop       = clear_i || again_secret_i || again_public_i;
  assign laps       = (secret_busy || secret_starts || public_busy || public_starts)
                      && !(first_q || awaits_fetch_q || secret_fetches || secret_waits || public_waits);
  assign unused_lap = ^{public_lap_q.feeds, public_lap_q.constant};

  always_ff @(posedge clk_i) begin
    if (drop) begin
      {first_q, second_q, awaits_fetch_q, secret_lap_q, public_lap_q, constant_q} <= '0;
      now_q <= '{steps: 1'b1, empties: 1'b1, restarts: 1'b1, wipes: 1'b1, default: 1'b0};
    end else begin
      first_q        <= laps;
      second_q       <= first_q;
      awaits_fetch_q <= first_q && secret_lap_q.gives;
      constant_q     <= first_q ? secret_lap_q.constant : public_lap.constant;
      if (laps) {secret_lap_q, public_lap_q} <= {secret_lap, public_lap};
      now_q <= '{
        steps:    laps || first_q,
        guards:   first_q,
        feeds:    first_q ? secret_lap_q.feeds : laps && public_lap.feeds,
        empties:  first_q ? secret_lap_q.feeds : laps && public_lap.feeds,
        restarts: first_q ? !public_busy : laps && !secret_busy,
        copies:   first_q && public_lap_q.gives,
        wipes:    1'b0
      };
    end
  end

  pqg_masked_xof_place #(.ROUNDS(Rounds), .OUT_WORDS(SECRET_OUT_WORDS)) u_secret_place (
    .clk_i, .clear_i, .drop_i(drop), .again_i(again_secret_i), .release_i(release_secret_i),
    .block_i(full && is_secret), .closes_i(closes), .request_i(request), .room_i(secret_room), .lap_i(laps),
    .busy_o(secret_busy), .starts_o(secret_starts), .waits_o(secret_waits), .feeds_o(secret_lap.feeds),
    .gives_o(secret_lap.gives), .ends_o(secret_lap.ends), .words_o(secret_lap.words), .constant_o(secret_lap.constant)
  );
  pqg_masked_xof_place #(.ROUNDS(Rounds), .OUT_WORDS(PUBLIC_OUT_WORDS)) u_public_place (
    .clk_i, .clear_i, .drop_i(drop), .again_i(again_public_i), .release_i(release_public_i),
    .block_i(full && !is_secret), .closes_i(closes), .request_i(request), .room_i(public_room), .lap_i(laps),
    .busy_o(public_busy), .starts_o(public_starts), .waits_o(public_waits), .feeds_o(public_lap.feeds),
    .gives_o(public_lap.gives), .ends_o(public_lap.ends), .words_o(public_lap.words), .constant_o(public_lap.constant)
  );

  // ---- The ring

  lane_t [1:0][24:0] block, state, own, crossed;

  pqg_masked_xof_collector #(.LANE(LANE), .RATES(RATES), .IN_WORDS(IN_WORDS)) u_collector (
    .clk_i, .clear_i(drop), .in_data_i, .in_secret_i, .in_last_i, .in_request_i, .in_valid_i, .in_ready_o,
    .pause_i(secret_fetches), .fresh_i, .full_o(full), .secret_o(is_secret), .closes_o(closes), .request_o(request),
    .block_o(block), .empty_i(now_q.empties)
  );

  pqg_masked_chi #(.LANE(LANE)) u_chi (
    .clk_i, .clear_i(now_q.wipes), .step_i(now_q.steps), .guard_i(now_q.guards), .constant_i(constant_q),
    .state_i(state), .feed_i(now_q.feeds), .block_i(block), .own_o(own), .cross_o(crossed)
  );

  for (genvar i = 0; i < 2; i++) begin : gen_theta
    pqg_masked_theta #(.LANE(LANE), .PUBLIC(i == 0)) u_theta (
      .clk_i, .clear_i(now_q.restarts), .step_i(now_q.steps), .public_i(now_q.guards || now_q.wipes), .own_i(own[i]),
      .cross_i(crossed[i]), .state_o(state[i])
    );
  end

  // ---- Secret output. Choosing a lane mixes no slices, so it may come before the two registers of χ are summed.

  lane_t [1:0]        secret_lane, secret_word;
  logic [SecretW-1:0] secret_write_address, secret_read_address;
  logic [4:0]         secret_index;
  logic               secret_writes;

  pqg_masked_xof_queue #(.WORDS(SECRET_BLOCKS * SECRET_OUT_WORDS)) u_secret_queue (
    .clk_i, .clear_i(drop), .room_o(secret_room), .claim_i(laps && secret_starts),
    .give_i(second_q && secret_lap_q.gives), .words_i(secret_lap_q.words), .ends_i(secret_lap_q.ends),
    .fetches_o(secret_fetches), .lane_o(secret_index), .writes_o(secret_writes),
    .write_address_o(secret_write_address), .read_address_o(secret_read_address), .out_valid_o(secret_valid_o),
    .out_ready_i(secret_ready_i), .out_dry_o(secret_dry_o), .release_i(release_secret_i)
  );

  for (genvar i = 0; i < 2; i++) begin : gen_secret
    logic [2*LANE-1:0] lanes[SECRET_OUT_WORDS], chosen;

    for (genvar n = 0; n < SECRET_OUT_WORDS; n++) begin : gen_lane
      assign lanes[n] = {own[i][n], crossed[i][n]};
    end

    pqg_keccak_read #(.LANES(SECRET_OUT_WORDS), .WIDTH(2 * LANE)) u_read (
      .lanes_i(lanes), .index_i(secret_index), .lane_o(chosen)
    );

    assign secret_lane[i] = chosen[LANE+:LANE] ^ chosen[0+:LANE];

    pqg_regfile #(.WIDTH(LANE), .DEPTH(1 << SecretW), .STYLE("distributed")) u_words (
      .clk_i, .we_i(secret_writes || clear_i), .waddr_i(clear_i ? wipe_addr_i[SecretW-1:0] : secret_write_address),
      .wdata_i(secret_word[i]), .raddr_i(secret_read_address), .rdata_o(secret_data_o[i])
    );
  end

  pqg_masked_refresh #(.WIDTH(LANE)) u_refresh (
    .clk_i, .clear_i(clear_i || !secret_fetches), .x_i(secret_lane), .fresh_i(secret_fetches ? fresh_i : '0),
    .y_o(secret_word)
  );

  // ---- Public output. The ring cannot stand with the public place in χ's registers, so that is copied.

  lane_t              copy[PUBLIC_OUT_WORDS], public_lane, public_word;
  logic [PublicW-1:0] public_write_address, public_read_address;
  logic [4:0]         public_index;
  logic               public_writes, unused_opened;

  pqg_masked_xof_queue #(.WORDS(PUBLIC_BLOCKS * PUBLIC_OUT_WORDS)) u_public_queue (
    .clk_i, .clear_i(drop), .room_o(public_room), .claim_i(laps && public_starts), .give_i(now_q.copies),
    .words_i(public_lap_q.words), .ends_i(public_lap_q.ends), .fetches_o(public_fetches), .lane_o(public_index),
    .writes_o(public_writes), .write_address_o(public_write_address), .read_address_o(public_read_address),
    .out_valid_o(public_valid_o), .out_ready_i(public_ready_i), .out_dry_o(public_dry_o), .release_i(release_public_i)
  );

  for (genvar n = 0; n < PUBLIC_OUT_WORDS; n++) begin : gen_copy
    lane_t copy_q;

    assign copy[n] = copy_q;

    (* keep *) always_ff @(posedge clk_i) begin
      if (now_q.wipes) copy_q <= '0;
      else if (now_q.copies) copy_q <= own[0][n];
    end
  end

  pqg_keccak_read #(.LANES(PUBLIC_OUT_WORDS), .WIDTH(LANE)) u_read (
    .lanes_i(copy), .index_i(public_index), .lane_o(public_lane)
  );

  // Share 1 never comes here, so not even a copy out of turn can show a secret.
  pqg_masked_reveal #(.WIDTH(LANE)) u_reveal (
    .clk_i, .open_i({2{public_fetches && !clear_i}}), .x_i({lane_t'(0), public_lane}), .valid_o(unused_opened),
    .value_o(public_word)
  );

  pqg_regfile #(.WIDTH(LANE), .DEPTH(1 << PublicW), .STYLE("distributed")) u_public_words (
    .clk_i, .we_i(public_writes || clear_i), .waddr_i(clear_i ? wipe_addr_i[PublicW-1:0] : public_write_address),
    .wdata_i(public_word), .raddr_i(public_read_address), .rdata_o(public_data_o)
  );
endmodule
