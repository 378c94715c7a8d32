// SPDX-License-Identifier: Apache-2.0
// Keccak sponge whose rate and suffix are chosen at run time. It absorbs 64-bit words up to one marked last, pads,
// and then offers output words without end, until restart_i begins the next hash.
// Timing: a block takes 24 cycles plus one for each of its words. With IN_BUFFER the next block is collected during
//         the permutation, and with OUT_BUFFER the last one is read out during it: 24 cycles a block.
//         The output buffer outlives restart_i, so the next hash can run while the last block is read.
// Without buffers and with MAX_RATE 25, a rate of 0 lets a caller swap the state out and in: no block ends then, the
// words go round 32 places, and out_data_o shows the lane that the next word is added to.
// Stalls: in_ready_o and out_valid_o come from registers alone.
// Secrets: clear_i wipes everything in one cycle, but for the snapshot, which save_i overwrites after that.
module pqg_multi_sponge #(
  parameter int MAX_RATE   = 21,
  parameter int OUT_WORDS  = MAX_RATE,  // of a block that can be read; a digest needs fewer
  parameter bit IN_BUFFER  = 1'b0,
  parameter bit OUT_BUFFER = 1'b0,
  parameter bit SNAPSHOT   = 1'b0       // enables save_i and restore_i; excludes IN_BUFFER
) (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic        restart_i,   // wipes the state and the input buffer; a word taken in this cycle is lost
  input  logic        flush_i,     // wipes the output buffer
  input  logic        save_i,      // while in_ready_o is high: remember all that was absorbed before this cycle
  input  logic        restore_i,   // go back to that point, for inputs with a common prefix
  // Both hold still from a hash's first word to its restart_i.
  input  logic [4:0]  rate_i,      // words in a block: 21 for SHAKE128, 17 for SHAKE256 and SHA3-256, 9 for SHA3-512
  input  logic [7:0]  suffix_i,    // domain bits and the first padding bit: 1F for SHAKE, 06 for SHA-3
  input  logic [63:0] in_data_i,   // zero beyond in_bytes_i
  input  logic [3:0]  in_bytes_i,  // 8, or 0 to 8 in the last word
  input  logic        in_last_i,
  input  logic        in_valid_i,
  output logic        in_ready_o,
  output logic        handed_o,    // a block enters the output buffer; restart_i in this cycle does not stop that
  output logic [63:0] out_data_o,
  output logic        out_last_o,  // of a block
  output logic        out_valid_o,
  input  logic        out_ready_i
);
  if (MAX_RATE < 2 || MAX_RATE > 25 || (IN_BUFFER && SNAPSHOT)) begin : gen_bad_parameters
    $error("pqg_multi_sponge: MAX_RATE must be 2 to 25, and IN_BUFFER excludes SNAPSHOT");
  end

  localparam int Lanes = SNAPSHOT ? 25 : MAX_RATE;

  localparam logic [Lanes-1:0] Reachable = Lanes'(2 ** MAX_RATE - 1);

  typedef pqg_keccak_pkg::lane_t lane_t;
  typedef enum logic [1:0] {StAbsorb, StPadAlone, StSqueeze} phase_e;

  phase_e           phase_q;
  logic [4:0]       word_q, first_word, final_word, read_word;
  logic             wipe, restore, busy, ending, block_waits, squeezing, has_room, put, closes, at_end;
  logic             absorb, advances, squeezes;
  logic [Lanes-1:0] put_lane, pad_lane;
  (* keep *) lane_t word;
  lane_t            lanes[Lanes], state[25], shown[OUT_WORDS];

  // `closes` marks the word that holds the suffix. A full last word leaves it to a word of its own.
  assign wipe       = clear_i || restart_i;
  assign restore    = SNAPSHOT && restore_i && !wipe;
  assign final_word = rate_i - 5'd1;
  assign has_room   = IN_BUFFER ? !block_waits : !busy;
  assign in_ready_o = phase_q == StAbsorb && has_room;
  assign put        = has_room && (phase_q == StPadAlone || (phase_q == StAbsorb && in_valid_i));
  assign closes     = phase_q == StPadAlone || (in_last_i && !in_bytes_i[3]);
  assign at_end     = word_q == final_word && (MAX_RATE < 25 || rate_i != '0);
  assign squeezing  = phase_q == StSqueeze && !block_waits;

  always_comb begin
    if (phase_q == StPadAlone) word = 64'(suffix_i);
    else word = in_data_i | (closes ? 64'(suffix_i) << {in_bytes_i[2:0], 3'd0} : 64'd0);
  end

  assign put_lane = Reachable & Lanes'(put) << word_q;
  assign pad_lane = Reachable & Lanes'(put && closes) << final_word;

  always_ff @(posedge clk_i) begin
    if (wipe || restore) begin
      phase_q <= StAbsorb;
      word_q  <= wipe ? '0 : first_word;
    end else if (put) begin
      word_q <= at_end || closes ? '0 : word_q + 5'd1;
      if (closes) phase_q <= StSqueeze;
      else if (in_last_i) phase_q <= StPadAlone;
    end else if (advances) begin
      word_q <= at_end ? '0 : word_q + 5'd1;
    end
  end

  // ---- The way in

  assign absorb = block_waits && (ending || !busy);

  if (IN_BUFFER) begin : gen_in_buffer
    always_ff @(posedge clk_i) begin
      if (wipe || absorb) block_waits <= 1'b0;
      else if (put) block_waits <= at_end || closes;
    end

    for (genvar i = 0; i < Lanes; i++) begin : gen_lane
      lane_t lane_q;
      assign lanes[i] = lane_q;

      always_ff @(posedge clk_i) begin
        if (wipe || absorb) begin
          lane_q <= '0;
        end else begin
          if (put_lane[i]) lane_q <= word;
          if (pad_lane[i]) lane_q[63] <= !(put_lane[i] && word[63]);
        end
      end
    end
  end else begin : gen_in_place
    assign block_waits = 1'b0;

    for (genvar i = 0; i < Lanes; i++) begin : gen_lane
      lane_t saved_q;
      always_ff @(posedge clk_i) if (!SNAPSHOT || save_i) saved_q <= SNAPSHOT ? state[i] : '0;
      assign lanes[i] = restore || i >= MAX_RATE ? saved_q : state[i] ^ word;
    end
  end

  always_ff @(posedge clk_i) if (!SNAPSHOT || save_i) first_word <= SNAPSHOT ? word_q : '0;

  pqg_keccak_f #(.LANES(Lanes)) u_permutation (
    .clk_i, .clear_i(wipe), .stop_i(restore), .lanes_i(lanes), .write_i(IN_BUFFER ? '0 : restore ? '1 : put_lane),
    .flip_i(IN_BUFFER || restore ? '0 : pad_lane), .start_i(squeezes || (!IN_BUFFER && put && (at_end || closes))),
    .absorb_i(absorb), .finish_i(!IN_BUFFER || squeezing), .busy_o(busy), .ending_o(ending), .state_o(state)
  );

  // ---- The way out

  if (OUT_BUFFER) begin : gen_out_buffer
    logic [4:0] final_read_q;

    // The copy is made during the first round of the next permutation, which so follows without a gap.
    assign squeezes   = squeezing && (ending || !busy) && !out_valid_o && !handed_o;
    assign advances   = 1'b0;
    assign out_last_o = read_word == final_read_q;

    always_ff @(posedge clk_i) begin
      handed_o <= squeezes && !wipe && !restore;
      if (clear_i || flush_i) begin
        out_valid_o  <= 1'b0;
        read_word    <= '0;
        final_read_q <= '0;
      end else if (handed_o) begin
        out_valid_o  <= 1'b1;
        final_read_q <= final_word;
      end else if (out_valid_o && out_ready_i) begin
        out_valid_o <= !out_last_o;
        read_word   <= out_last_o ? '0 : read_word + 5'd1;
      end
    end

    for (genvar i = 0; i < OUT_WORDS; i++) begin : gen_lane
      lane_t lane_q;
      assign shown[i] = lane_q;

      always_ff @(posedge clk_i) begin
        if (clear_i || flush_i) lane_q <= '0;
        else if (handed_o) lane_q <= state[i];
      end
    end
  end else begin : gen_from_state
    logic unused_flush;
    assign unused_flush = flush_i;
    assign out_valid_o  = squeezing && !busy;
    assign out_last_o   = at_end;
    assign advances     = out_valid_o && out_ready_i;
    assign squeezes     = advances && at_end;
    assign handed_o     = 1'b0;
    assign read_word    = word_q;

    for (genvar i = 0; i < OUT_WORDS; i++) begin : gen_lane
      assign shown[i] = state[i];
    end
  end

  pqg_keccak_read #(.LANES(OUT_WORDS)) u_read (.lanes_i(shown), .index_i(read_word), .lane_o(out_data_o));
endmodule
