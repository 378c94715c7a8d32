// SPDX-License-Identifier: Apache-2.0
// A core's fresh bits, 64 a cycle from each of GENERATORS, and the command SEED_MASKS that seeds them.
// Connect it beside pqg_shell. With start_i the core asks for length_o on rdi, and hands that packet on.
//
// Each generator takes three words of the seed, on top of its state, and then runs for Trivium's 1,152 steps. All of
// them step with every word, so two that are given the same words still differ. Three zero words end in BAD_KEY,
// since that is what a dead source gives. A seeding that fails leaves no masks.
// Timing: fresh_o is new in each cycle that follows one with run_i, and zero in any other, or while not seeded.
//         finish_o comes 19 cycles after the seed's last word, or a cycle after a beat that is bad.
// Secrets: clear_i wipes it in one cycle. Raise it only for a reset or a zeroise.
module pqg_mask_source #(
  parameter int GENERATORS = 1
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic             start_i,  // of SEED_MASKS
  output pqg_pkg::length_t length_o,
  input  pqg_pkg::beat_t   seed_beat_i,
  input  logic             seed_valid_i,
  output logic             seed_ready_o,
  output logic             finish_o,
  output pqg_pkg::status_e result_o,
  output logic             seeded_o,
  input  logic             run_i,
  (* masking = "fresh" *) output logic [64*GENERATORS-1:0] fresh_o
);
  if (GENERATORS < 1) begin : gen_bad_generators
    $error("pqg_mask_source: GENERATORS must be at least 1");
  end

  localparam int SeedWords  = pqg_mask_pkg::SeedWords;
  localparam int WarmCycles = 4 * 288 / 64;  // four times the state

  typedef enum logic [1:0] {StIdle, StTake, StWarm} state_e;

  state_e                        state_q;
  logic [GENERATORS-1:0]         turn_q;  // one-hot while the seed is taken
  logic [$clog2(WarmCycles)-1:0] count_q;
  logic                          takes, ends_turn, warm, blank_q, blank, dead_q, shows, unused_framing;

  assign length_o       = pqg_pkg::length_of(8 * SeedWords * GENERATORS);
  assign seed_ready_o   = state_q == StTake;
  assign takes          = seed_valid_i && seed_ready_o;
  assign ends_turn      = 32'(count_q) == SeedWords - 1;
  assign warm           = 32'(count_q) == WarmCycles - 1;
  assign blank          = (count_q == '0 || blank_q) && seed_beat_i.data == '0;
  assign shows          = run_i && seeded_o;
  assign unused_framing = ^{seed_beat_i.bytes, seed_beat_i.last};  // `bad` checks both

  always_ff @(posedge clk_i) begin
    finish_o <= 1'b0;
    if (clear_i || start_i) begin
      state_q  <= clear_i ? StIdle : StTake;
      turn_q   <= GENERATORS'(!clear_i);
      result_o <= pqg_pkg::StatusBadLength;
      {count_q, blank_q, dead_q, seeded_o} <= '0;
    end else if (takes && seed_beat_i.bad) begin
      state_q  <= StIdle;
      finish_o <= 1'b1;
      {turn_q, count_q, blank_q, dead_q} <= '0;
    end else if (takes) begin
      count_q <= ends_turn ? '0 : count_q + 1'b1;
      blank_q <= blank && !ends_turn;
      if (ends_turn) begin
        turn_q <= turn_q << 1;
        dead_q <= dead_q || blank;
        if (turn_q[GENERATORS-1]) state_q <= StWarm;
      end
    end else if (state_q == StWarm) begin
      count_q <= warm ? '0 : count_q + 1'b1;
      if (warm) begin
        state_q  <= StIdle;
        finish_o <= 1'b1;
        result_o <= dead_q ? pqg_pkg::StatusBadKey : pqg_pkg::StatusDone;
        seeded_o <= !dead_q;
      end
    end
  end

  for (genvar g = 0; g < GENERATORS; g++) begin : gen_generator
    pqg_trivium u_trivium (
      .clk_i, .clear_i, .step_i(takes || state_q == StWarm || shows), .seed_i(turn_q[g] ? seed_beat_i.data : '0),
      .show_i(shows), .bits_o(fresh_o[64*g+:64])
    );
  end
endmodule
