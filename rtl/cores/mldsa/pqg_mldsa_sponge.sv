// SPDX-License-Identifier: Apache-2.0
// SHAKE with a buffer on each side, for many streams from one seed.
// The input's last block stays in its buffer. Each stream is that block with a nonce in it, and next_i ends a stream.
// The sponge expects a stream to need planned_i blocks and then begins the next, without waiting to hear that they
// were enough. If they were not, it computes the stream again and passes over the blocks that it has given.
// Timing: 24 cycles a block in and out, and 2 more for each stream.
// Stalls: in_ready_o and out_valid_o come from registers alone.
// Secrets: clear_i wipes it in one cycle, and makes it ready for another input.
module pqg_mldsa_sponge (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic [63:0] in_data_i,
  input  logic        in_last_i,  // this word has the suffix
  input  logic        in_valid_i,
  output logic        in_ready_o,
  // These hold from the second cycle after the last word. Several streams need an input of one block.
  input  logic        shake128_i,     // with a seed of 32 bytes, where SHAKE256 has its nonce after 64
  input  logic [2:0]  planned_i,
  input  logic [15:0] nonce_i,        // follows ahead_o and next_i within a cycle
  output logic        ahead_o,        // the permutation is at the stream after the one that is being read
  input  logic        next_i,
  output logic [63:0] out_data_o,
  output logic        out_valid_o,
  input  logic        out_ready_i
);
  localparam int NarrowRate = 17, WideRate = 21;

  typedef pqg_keccak_pkg::lane_t lane_t;

  lane_t      absorbed[WideRate], squeezed[WideRate], state[25], word;
  logic [4:0] in_lane_q, out_lane_q;
  logic [3:0] made_q, given_q;  // blocks of a stream; FIPS 204 would allow a limit of 6
  logic       in_full_q, closed_q, squeezing_q, renew_q, copy_q, out_full_q, passes_over_q, is_planned_q;
  logic       put, absorb, busy, ending, completes, loads, at_end, starved;
  logic       in_full_d, squeezing_d, renew_d, passes_over_d, out_full_d, ahead_d;
  logic       may_absorb_q, finish_q;  // these reach every bit of the state, so they are worked out a cycle early

  assign in_ready_o = !in_full_q && !closed_q;
  assign put        = in_valid_i && in_ready_o;
  assign absorb     = may_absorb_q && (!busy || ending);
  assign completes  = ending && finish_q;
  assign loads      = !out_valid_o || out_ready_i;
  assign at_end     = out_lane_q == (shake128_i ? 5'(WideRate - 1) : 5'(NarrowRate - 1));
  assign starved    = ahead_o && !copy_q && !out_full_q && !out_valid_o;

  always_comb begin
    in_full_d     = !clear_i && (closed_q || (!absorb && (in_full_q || (put && in_lane_q[4] && !in_last_i))));
    squeezing_d   = !clear_i && !renew_q && (absorb ? closed_q : squeezing_q);
    passes_over_d = !ahead_o && !next_i && made_q < given_q;
    if (clear_i || next_i) begin
      {renew_d, ahead_d, out_full_d} = {!clear_i && !ahead_o, 2'b00};
    end else begin
      renew_d    = starved || (completes && is_planned_q);
      ahead_d    = ahead_o ? !starved : completes && is_planned_q;
      out_full_d = copy_q || (out_full_q && !(loads && at_end));
    end
  end

  always_ff @(posedge clk_i) begin
    {in_full_q, squeezing_q, passes_over_q} <= {in_full_d, squeezing_d, passes_over_d};
    {renew_q, ahead_o, out_full_q}          <= {renew_d, ahead_d, out_full_d};
    may_absorb_q <= in_full_d && !squeezing_d && !renew_d;
    finish_q     <= squeezing_d && !renew_d && (passes_over_d || !(out_full_d || ahead_d));
    // It has a permutation's time to settle.
    is_planned_q <= made_q + 1'b1 >= 4'(planned_i) && !passes_over_q;

    if (clear_i || (absorb && !closed_q)) begin
      in_lane_q <= '0;
      closed_q  <= 1'b0;
    end else if (put) begin
      in_lane_q <= in_lane_q + 1'b1;
      closed_q  <= in_last_i;
    end

    if (clear_i || renew_q) made_q <= '0;
    else if (completes) made_q <= made_q + 1'b1;

    if (clear_i || next_i) begin
      copy_q      <= 1'b0;
      given_q     <= '0;
      out_lane_q  <= '0;
      out_valid_o <= 1'b0;
    end else begin
      copy_q <= completes && !passes_over_q;
      if (copy_q) begin
        given_q    <= given_q + 1'b1;
        out_lane_q <= '0;
      end else if (loads && out_full_q && !at_end) begin
        out_lane_q <= out_lane_q + 1'b1;
      end
      if (loads) out_valid_o <= out_full_q;
    end

    if (clear_i) out_data_o <= '0;
    else if (loads) out_data_o <= word;
  end

  for (genvar i = 0; i < WideRate; i++) begin : gen_lane
    lane_t out_q, block_q, added;

    if (i < NarrowRate) begin : gen_input
      always_ff @(posedge clk_i) begin
        if (clear_i || (absorb && !closed_q)) block_q <= '0;
        else if (put && in_lane_q == 5'(i)) block_q <= in_data_i;
      end
    end else begin : gen_no_input
      assign block_q = '0;
    end

    always_comb begin
      added = '0;
      if (i == (shake128_i ? 4 : 8)) added[15:0] = nonce_i;
      if (i == (shake128_i ? WideRate : NarrowRate) - 1) added[63] = closed_q;
    end

    always_ff @(posedge clk_i) begin
      if (clear_i) out_q <= '0;
      else if (copy_q) out_q <= state[i];
    end

    assign absorbed[i] = block_q | added;
    assign squeezed[i] = out_q;
  end

  pqg_keccak_f #(.LANES(WideRate)) u_permutation (
    .clk_i, .clear_i(clear_i || renew_q), .stop_i(1'b0), .lanes_i(absorbed), .write_i('0), .flip_i('0),
    .start_i(completes && !is_planned_q), .absorb_i(absorb), .finish_i(finish_q), .busy_o(busy), .ending_o(ending),
    .state_o(state)
  );

  pqg_keccak_read #(.LANES(WideRate)) u_read (.lanes_i(squeezed), .index_i(out_lane_q), .lane_o(word));
endmodule
