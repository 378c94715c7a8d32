// SPDX-License-Identifier: Apache-2.0
// Carries out pqg_mlkem_program's moves on one 64-bit bus. It keeps the 32-byte values, and checks a key as it passes.
// Timing: one word a cycle, with no gap between moves, whatever the words are.
// Stalls: a word stays on the bus until the sponge and both outputs, where they are due to, have taken it.
// Secrets: clear_i wipes the registers in one cycle, and wipe_i then the RAM.
module pqg_mlkem_mover (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  pqg_mlkem_pkg::wipe_t wipe_i,
  input  logic                 again_i,  // drop the move under way
  input  pqg_mlkem_pkg::move_t move_i,
  output logic                 move_take_o,
  input  logic                 ciphertext_done_i,
  output logic                 done_o,
  output logic                 bad_key_o,  // with done_o, if what went to the store was a key

  input  pqg_mlkem_pkg::word_t input_i,
  input  logic                 input_valid_i,
  output logic                 input_ready_o,
  input  pqg_mlkem_pkg::word_t parsed_i,
  input  logic                 parsed_valid_i,
  output logic                 parsed_ready_o,
  input  pqg_mlkem_pkg::word_t emitted_i,
  input  logic                 emitted_valid_i,
  output logic                 emitted_ready_o,

  output pqg_mlkem_pkg::word_t bus_o,
  output logic                 store_valid_o,
  output logic                 message_valid_o,
  output logic                 sponge_last_o,
  output pqg_mlkem_pkg::hash_e sponge_hash_o,
  output logic                 sponge_valid_o,
  input  logic                 sponge_ready_i,
  output logic                 public_valid_o,
  input  logic                 public_ready_i,
  output logic                 secret_valid_o,
  input  logic                 secret_ready_i
);
  pqg_mlkem_pkg::move_t move_q;  // its last_word counts down, and the low bits address a slot's words
  pqg_mlkem_pkg::word_t kept, word;
  logic [4:0]           slot_address_q;
  logic [21:0]          unequal_q;
  logic [65:0]          unequal;
  logic                 more_q, slot_valid_q, free, offered, moves, too_large, reject_coefficient, reject_hash;

  assign free = (!sponge_valid_o || sponge_ready_i) && (!public_valid_o || public_ready_i)
                && (!secret_valid_o || secret_ready_i);
  assign offered = !((move_q.from_input && !input_valid_i) || (move_q.from_parser && !parsed_valid_i)
                     || (move_q.from_emitter && !emitted_valid_i) || (move_q.awaits_ciphertext && !ciphertext_done_i));
  assign moves   = free && offered;

  assign move_take_o     = moves && !more_q;
  assign input_ready_o   = free && move_q.from_input;
  assign parsed_ready_o  = free && move_q.from_parser;
  assign emitted_ready_o = free && move_q.from_emitter;
  assign unequal         = {2'd0, parsed_i ^ kept};

  assign word = (move_q.from_input ? input_i : '0) | (move_q.from_parser ? parsed_i : '0)
                | (move_q.from_emitter ? emitted_i : '0) | (move_q.from_slot ? kept : '0) | 64'(move_q.suffix);

  assign reject_coefficient = too_large;
  assign reject_hash = unequal_q != '0;

  always_ff @(posedge clk_i) begin
    if (clear_i || again_i) begin
      move_q          <= '0;
      more_q          <= 1'b0;
      sponge_valid_o  <= 1'b0;
      public_valid_o  <= 1'b0;
      secret_valid_o  <= 1'b0;
      store_valid_o   <= 1'b0;
      message_valid_o <= 1'b0;
      slot_valid_q    <= 1'b0;
    end else begin
      if (move_take_o) begin
        move_q <= move_i;
        more_q <= move_i.last_word[0];  // every move but one of a single word has an even length
      end else if (moves) begin
        move_q.last_word <= move_q.last_word - 8'd1;
        more_q           <= move_q.last_word != 8'd1;
      end
      sponge_valid_o  <= moves ? move_q.to_sponge : sponge_valid_o && !sponge_ready_i;
      public_valid_o  <= moves ? move_q.to_public : public_valid_o && !public_ready_i;
      secret_valid_o  <= moves ? move_q.to_secret : secret_valid_o && !secret_ready_i;
      store_valid_o   <= moves && move_q.to_store;
      message_valid_o <= moves && move_q.to_message;
      slot_valid_q    <= moves && move_q.to_slot;
    end

    if (clear_i) begin
      bus_o          <= '0;
      sponge_last_o  <= 1'b0;
      sponge_hash_o  <= pqg_mlkem_pkg::HashOneBlock;
      slot_address_q <= '0;
      done_o         <= 1'b0;
      bad_key_o      <= 1'b0;
    end else begin
      if (free) begin
        bus_o         <= word;
        sponge_last_o <= move_q.closes;
        sponge_hash_o <= move_q.hash;
      end
      slot_address_q <= {move_q.write_slot, move_q.last_word[1:0]};
      done_o         <= move_q.stops && free;
      if (reject_coefficient || reject_hash) bad_key_o <= 1'b1;
    end

    if (clear_i || !(move_q.checks_hash && parsed_valid_i)) unequal_q <= '0;
    else for (int i = 0; i < 22; i++) unequal_q[i] <= unequal[3*i+:3] != '0;
  end

  pqg_mlkem_range u_range (.clk_i, .clear_i, .valid_i(store_valid_o), .word_i(bus_o), .too_large_o(too_large));

  pqg_mlkem_scratch #(.WIDTH(64), .DEPTH(32)) u_slots (
    .clk_i, .wipe_i, .we_i(slot_valid_q), .waddr_i(slot_address_q), .wdata_i(bus_o),
    .raddr_i({move_q.read_slot, move_q.last_word[1:0]}), .rdata_o(kept)
  );
endmodule
