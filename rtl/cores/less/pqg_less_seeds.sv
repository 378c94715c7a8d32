// SPDX-License-Identifier: Apache-2.0
// The word RAM that holds the seeds, the digest and a signature under test, and feeds the XOF that expands them.
//   Capture  writes `words` words from the input stream at `at`
//   Emit     sends them to the output stream, one in two cycles, so that its ready ends in a register
//   Expand   starts the XOF on them; its output then flows until the next Expand or Derive
//   Derive   hashes them, between the salt and the node's number if `salted`, passes over `skip` seeds of the
//            output, and keeps the next as the derived seed
// done_o is a pulse. cancel_i ends a capture whose packet was too short.
module pqg_less_seeds #(
  parameter int SEED_WORDS = 2,
  parameter int DEPTH      = 64
) (
  input  logic                         clk_i,
  input  logic                         clear_i,
  input  pqg_less_pkg::address_t       wipe_addr_i,
  input  logic [2:0]                   digest_shift_i,  // bytes by which a signature's digest is off a word boundary
  input  pqg_less_pkg::seeds_request_t request_i,
  input  logic                         cancel_i,
  output logic                         done_o,
  input  logic [63:0]                  in_data_i,
  input  logic                         in_valid_i,
  output logic                         in_ready_o,
  output logic [63:0]                  out_data_o,
  output logic                         out_valid_o,
  input  logic                         out_ready_i,
  output logic [63:0]                  xof_data_o,
  output logic                         xof_valid_o,
  input  logic                         xof_ready_i,

  // The XOF's sponge
  output logic                         restart_o,
  output pqg_less_pkg::hash_word_t     absorbed_o,
  input  logic                         absorb_ready_i,
  input  logic [63:0]                  squeezed_i,
  input  logic                         squeezed_valid_i,
  output logic                         squeezed_ready_o
);
  typedef pqg_less_pkg::address_t address_t;
  typedef enum logic [2:0] {StIdle, StCapture, StSalt, StRead, StNumber, StFlush, StSkip, StKeep} state_e;
  typedef struct packed {
    logic valid;
    logic last;
    logic is_number;
  } tag_t;

  state_e                       state_q;
  pqg_less_pkg::seeds_request_t request_q;  // `at`, `words` and `skip` count along
  logic [2:0]                   count_q;    // words of the salt, or of a seed
  logic                         priming_q, emitted_q;
  tag_t                         read_q, held_q, word_q;
  logic [63:0]                  read, current_q, previous_q;
  logic                         hashing, advances, reads, ends, writes, seed_ends, is_shifted;
  logic [4:0]                   unused_level;

  assign hashing     = request_q.op != pqg_less_pkg::SeedsEmit;
  assign advances    = !word_q.valid || (hashing ? absorb_ready_i : emitted_q);
  assign reads       = advances && (state_q == StSalt || state_q == StRead);
  assign ends        = request_q.words == 13'd1 && !priming_q;
  assign seed_ends   = count_q == 3'(SEED_WORDS - 1);
  assign is_shifted  = request_q.shifted && digest_shift_i != '0;
  assign in_ready_o  = state_q == StCapture;
  assign out_valid_o = word_q.valid && !hashing && !emitted_q;
  assign absorbed_o  = '{valid: word_q.valid && hashing, last: word_q.last, bytes: word_q.is_number ? 4'd4 : 4'd8,
                         data: out_data_o};
  assign writes      = state_q == StCapture ? in_valid_i : state_q == StKeep && xof_valid_o;

  always_ff @(posedge clk_i) begin
    if (clear_i || cancel_i) begin
      state_q <= StIdle;
      {request_q, count_q, restart_o, priming_q, done_o} <= '0;
    end else if (request_i.op != pqg_less_pkg::SeedsNone) begin
      state_q   <= request_i.op == pqg_less_pkg::SeedsCapture ? StCapture : request_i.salted ? StSalt : StRead;
      request_q <= request_i;
      count_q   <= '0;
      restart_o <= request_i.op == pqg_less_pkg::SeedsExpand || request_i.op == pqg_less_pkg::SeedsDerive;
      priming_q <= request_i.shifted && digest_shift_i != '0;  // one more word is read than is sent
      done_o    <= 1'b0;
    end else begin
      restart_o <= 1'b0;
      done_o    <= 1'b0;
      if (state_q == StCapture ? in_valid_i : state_q == StRead && advances) begin
        request_q.at <= request_q.at + 13'd1;
        priming_q    <= 1'b0;
        if (!priming_q) request_q.words <= request_q.words - 13'd1;
      end

      unique case (state_q)
        StIdle: ;
        StCapture: if (in_valid_i && ends) {state_q, done_o} <= {StIdle, 1'b1};
        StSalt: begin
          if (advances) count_q <= count_q + 3'd1;
          if (advances && count_q == 3'(2 * SEED_WORDS - 1)) state_q <= StRead;
        end
        StRead:   if (advances && ends) state_q <= request_q.salted ? StNumber : StFlush;
        StNumber: if (advances) state_q <= StFlush;
        StFlush: begin
          count_q <= '0;
          if (word_q.valid && word_q.last && advances) begin
            if (request_q.op == pqg_less_pkg::SeedsDerive) state_q <= request_q.skip == '0 ? StKeep : StSkip;
            else {state_q, done_o} <= {StIdle, 1'b1};
          end
        end
        StSkip, StKeep: begin
          if (xof_valid_o) count_q <= seed_ends ? '0 : count_q + 3'd1;
          if (xof_valid_o && seed_ends) begin
            request_q.skip <= request_q.skip - 3'd1;
            if (state_q == StKeep) {state_q, done_o} <= {StIdle, 1'b1};
            else if (request_q.skip == 3'd1) state_q <= StKeep;
          end
        end
      endcase
    end
  end

  always_ff @(posedge clk_i) emitted_q <= !clear_i && out_valid_o && out_ready_i;

  // Reading has three stages, which stall together. The second keeps the choice among block RAMs apart from the shift.
  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {read_q, held_q, word_q, current_q, previous_q, out_data_o} <= '0;
    end else if (advances) begin
      read_q.valid            <= (reads && !priming_q) || state_q == StNumber;
      read_q.last             <= state_q == StNumber || (state_q == StRead && ends && !request_q.salted);
      read_q.is_number        <= state_q == StNumber;
      {held_q, word_q}        <= {read_q, held_q};
      {current_q, previous_q} <= {read, current_q};
      if (held_q.is_number) out_data_o <= {51'd0, request_q.node - 13'd1};  // the specification's root is node 0
      else if (is_shifted) out_data_o <= 64'({current_q, previous_q} >> 8 * digest_shift_i);
      else out_data_o <= current_q;
    end
  end

  pqg_less_table #(.WIDTH(64), .DEPTH(DEPTH), .LATENCY(1), .ADDR_W($bits(address_t))) u_words (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(writes),
    .waddr_i(state_q == StKeep ? address_t'(pqg_less_pkg::AtDerived * SEED_WORDS) + 13'(count_q) : request_q.at),
    .wdata_i(state_q == StKeep ? xof_data_o : in_data_i), .re_i(reads),
    .raddr_i(state_q == StSalt ? address_t'(pqg_less_pkg::AtSignature * SEED_WORDS) + 13'(count_q) : request_q.at),
    .rdata_o(read)
  );
  // The queue keeps the samplers busy during a permutation.
  pqg_fifo #(.WIDTH(64), .DEPTH(16)) u_squeezed (
    .clk_i, .clear_i(clear_i || restart_o), .wipe_addr_i(wipe_addr_i[3:0]), .in_data_i(squeezed_i),
    .in_valid_i(squeezed_valid_i), .in_ready_o(squeezed_ready_o), .out_data_o(xof_data_o), .out_valid_o(xof_valid_o),
    .out_ready_i(xof_ready_i || state_q == StSkip || state_q == StKeep), .level_o(unused_level)
  );
endmodule
