// SPDX-License-Identifier: Apache-2.0
// ML-KEM's side of pqg_mover: the sources and sinks of pqg_mlkem_program's moves, the slots that keep the 32-byte
// values, and the checks of a key as it passes.
// Timing and stalls: pqg_mover's.
// Secrets: clear_i wipes the registers in one cycle, and wipe_i then the slots. The program erases single slots.
module pqg_mlkem_bus
  import pqg_mlkem_pkg::*;
#(
  parameter int MAX_RANK = 4
) (
  input  logic                clk_i,
  input  logic                clear_i,
  input  wipe_t               wipe_i,
  input  logic                again_i,  // drop the move under way
  input  pqg_move_pkg::move_t move_i,
  output logic                move_take_o,
  output logic                done_o,
  output logic                bad_key_o,  // with done_o, if what went to the store was a key

  input  word_t               input_i,
  input  logic                input_valid_i,
  output logic                input_ready_o,
  input  word_t               parsed_i,
  input  logic                parsed_valid_i,
  output logic                parsed_ready_o,
  input  word_t               emitted_i,
  input  logic                emitted_valid_i,
  output logic                emitted_ready_o,
  input  logic                sampled_i,
  input  logic                ciphertext_done_i,

  output word_t               bus_o,
  output logic                store_valid_o,
  output logic                message_valid_o,
  output logic                sponge_last_o,
  output hash_e               sponge_hash_o,
  output logic                sponge_valid_o,
  input  logic                sponge_ready_i,
  output logic                public_valid_o,
  input  logic                public_ready_i,
  output logic                secret_valid_o,
  input  logic                secret_ready_i
);
  localparam int Longest = pqg_size_pkg::max(vector_words(3'(MAX_RANK)), ciphertext_words(3'(MAX_RANK)));

  pqg_move_pkg::move_t move;
  pqg_move_pkg::tag_t  bus_tag_bits;
  tag_t                tag, bus_tag;
  sources_t            from, source_valid, source_ready;
  sinks_t              sink_valid, sink_ready;
  word_t               kept, word;
  logic [4:0]          slot_address_q;
  logic                too_large, other_hash, reject_coefficient, reject_hash, moves, last, free, unused_mover;

  assign from    = sources_t'(move.sources);
  assign tag     = tag_t'(move.tag);
  assign bus_tag = tag_t'(bus_tag_bits);

  assign source_valid = '{
    packet: input_valid_i, parser: parsed_valid_i, emitter: emitted_valid_i, slot: 1'b1, sampled: sampled_i,
    ciphertext_done: ciphertext_done_i
  };
  assign sink_ready = '{sponge: sponge_ready_i, pdo: public_ready_i, sdo: secret_ready_i, default: 1'b1};

  // No word has gone to a port before these two are read, so they need not wait for the ports' ready.
  assign input_ready_o   = from.packet && (sponge_ready_i || !sponge_valid_o);
  assign emitted_ready_o = from.emitter && (sponge_ready_i || !sponge_valid_o);

  assign parsed_ready_o  = source_ready.parser;
  assign store_valid_o   = sink_valid.store;
  assign message_valid_o = sink_valid.message;
  assign sponge_valid_o  = sink_valid.sponge;
  assign public_valid_o  = sink_valid.pdo;
  assign secret_valid_o  = sink_valid.sdo;
  assign sponge_last_o   = bus_tag.closes;
  assign sponge_hash_o   = bus_tag.hash;
  assign done_o          = bus_tag.stops;
  assign unused_mover    = ^{move, bus_tag_bits, tag, bus_tag, from, source_ready, moves, last, free};

  // Two LUTs for each bit, the three input streams included. `keep` holds synthesis to that.
  (* keep *) word_t      outer;
  (* keep *) logic [1:0] choice;

  assign outer  = from.emitter ? emitted_i : input_i;
  assign choice = {from.parser || from.slot, from.packet || from.emitter || from.slot};

  always_comb begin
    unique case (choice)
      2'b00: word = 64'(tag.suffix);
      2'b01: word = outer;
      2'b10: word = parsed_i;
      2'b11: word = kept;
    endcase
  end

  pqg_mover #(.SOURCES($bits(sources_t)), .SINKS($bits(sinks_t)), .LONGEST(Longest)) u_mover (
    .clk_i, .clear_i, .drop_i(again_i), .next_i(move_i), .next_ready_o(move_take_o), .move_o(move), .moves_o(moves),
    .word_i(word), .last_i(1'b0), .source_valid_i(source_valid), .source_ready_o(source_ready),
    .bus_o, .bus_tag_o(bus_tag_bits), .bus_last_o(last), .bus_free_o(free), .sink_valid_o(sink_valid),
    .sink_ready_i(sink_ready)
  );

  // The count of words addresses a slot from the top. A longer move to a slot also covers the slots above it.
  pqg_mlkem_scratch #(.WIDTH(64), .DEPTH(SlotWords << $bits(slot_e))) u_slots (
    .clk_i, .wipe_i, .we_i(sink_valid.slot), .waddr_i(slot_address_q), .wdata_i(bus_o),
    .raddr_i({tag.read_slot, move.left[1:0]}), .rdata_o(kept)
  );

  pqg_mlkem_range u_range (.clk_i, .clear_i, .valid_i(store_valid_o), .word_i(bus_o), .too_large_o(too_large));

  pqg_mlkem_unequal u_hash_check (
    .clk_i, .valid_i(!clear_i && tag.checks_hash && parsed_valid_i), .one_i(parsed_i), .other_i(kept),
    .unequal_o(other_hash)
  );

  assign reject_coefficient = too_large;
  assign reject_hash = other_hash;

  always_ff @(posedge clk_i) begin
    slot_address_q <= clear_i ? '0 : {tag.write_slot, 2'd0} | 5'(move.left[3:0]);
    bad_key_o      <= !clear_i && (bad_key_o || reject_coefficient || reject_hash);
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i) ports_rest : assert ({input_ready_o, emitted_ready_o} == {source_ready.packet, source_ready.emitter});
  end
`endif
endmodule
