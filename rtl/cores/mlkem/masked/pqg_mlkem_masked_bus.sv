// SPDX-License-Identifier: Apache-2.0
// Carries out the masked core's moves. Each share has a pqg_mover and slots of its own, and a third register and RAM
// take the public words. A secret comes in as share 0, to which the packet's second half, if any, adds share 1.
// Timing and stalls: pqg_mover's. A slot can be read three cycles after the move that writes it.
// Secrets: clear_i wipes the registers in one cycle. scrub_i then wipes the slots but for the keys', and wipe_i all.
module pqg_mlkem_masked_bus
  import pqg_mlkem_masked_pkg::*;
#(
  parameter int K = 3
) (
  input  logic                      clk_i,
  input  logic                      clear_i,
  input  pqg_mlkem_pkg::wipe_t      scrub_i,
  input  logic                      wipe_i,
  input  logic                      again_i,        // drop the move under way
  input  logic                      long_shares_i,  // a share at the ports has eight words, not four
  input  logic [63:0]               fresh_i,
  input  pqg_move_pkg::move_t [1:0] move_i,
  output logic [1:0]                move_take_o,
  output logic                      done_o,
  output logic                      bad_key_o,      // with done_o, if what went to the stores was a key
  output logic                      mismatch_o,

  input  logic [63:0]               input_i,
  input  logic                      input_valid_i,
  output logic                      input_ready_o,
  input  logic [63:0]               parsed_i,
  input  logic                      parsed_valid_i,
  output logic                      parsed_ready_o,
  (* masking = "shares" *) input logic [1:0][63:0] hashed_i,
  input  logic                      hashed_valid_i,
  output logic                      hashed_ready_o,
  output logic                      hashed_release_o,

  // Two bits at a time: of the message or of the choice, which are gathered into words, and of a slot.
  output logic                      gathers_o,
  output logic                      chooses_o,
  (* masking = "shares" *) input logic [1:0][1:0] bits_i,
  input  logic                      bits_valid_i,
  input  logic [BeatW-1:0]          beat_i,
  (* masking = "shares" *) output logic [1:0][1:0] bits_o,  // in the same cycle

  output logic [63:0]               public_o,  // zero in a move of shares, and the other way round
  (* masking = "shares" *) output logic [1:0][63:0] shares_o,
  output tag_t                      tag_o,
  output sinks_t                    valid_o,
  input  logic                      sponge_ready_i,
  input  logic                      key_ready_i,
  input  logic                      pdo_ready_i,
  input  logic                      sdo_ready_i,
  output logic [63:0]               sent_o,
  output logic                      sent_valid_o
);
  localparam int SlotWords = pqg_mlkem_pkg::SlotWords;
  localparam int AddrW     = $bits(slot_t) + $clog2(SlotWords);
  localparam int Longest   = pqg_size_pkg::max(pqg_mlkem_pkg::vector_words(3'(K)),
                                               pqg_mlkem_pkg::ciphertext_words(3'(K)));

  localparam sources_t Joined = '{port: 1'b1, hashed: 1'b1, gathered: 1'b1, slot: 1'b1, default: 1'b0};

  // A slot's words are numbered from the top, as a move counts them. A longer move also covers the slot above.
  function automatic logic [AddrW-1:0] address(slot_t slot, logic [2:0] left);
    return {slot, 2'd0} | AddrW'(left);
  endfunction

  (* masking = "shares" *) logic [1:0][63:0] entered, refreshed, serial_words;

  pqg_move_pkg::move_t [1:0] move;
  sources_t [1:0]            from, source_ready;
  sources_t                  source_valid;
  sinks_t [1:0]              sink_valid;
  sinks_t                    sink_ready;
  tag_t [1:0]                tag, bus_tag;
  logic [1:0][AddrW-1:0]     write_address_q;
  logic [1:0]                last, free, entered_valid, unused_moves, unused_reads;
  logic [2:0]                last_index, sent_index, unused_index;
  logic [4:0]                gathered_count_q;
  logic [AddrW-1:0]          scrubbed, opened_address_q;
  logic [63:0]               kept, opened;
  logic gathered_q, sending_q, sends, opened_valid, too_large, other_hash, reject_coefficient, reject_hash;
  logic starts_sending, unused_last, unused_fields;

  assign source_valid = '{
    packet: input_valid_i, parser: parsed_valid_i, port: entered_valid != '0, hashed: hashed_valid_i,
    gathered: gathered_q, sent: sending_q && !sends, default: 1'b1
  };
  assign sink_ready = '{sponge: sponge_ready_i, key: key_ready_i, pdo: pdo_ready_i, sdo: sdo_ready_i, default: 1'b1};

  assign input_ready_o    = source_ready[0].packet || source_ready[0].port;
  assign parsed_ready_o   = source_ready[0].parser;
  assign hashed_ready_o   = source_ready[0].hashed;
  assign hashed_release_o = sink_valid[0].slot && last[0] && bus_tag[0].releases;
  assign gathers_o        = from[0].gathered && !tag[0].chooses;
  assign chooses_o        = tag[0].chooses;
  assign tag_o            = bus_tag[0];
  assign valid_o          = sink_valid[0];
  assign done_o           = bus_tag[0].stops;
  assign last_index       = long_shares_i ? 3'(2 * SlotWords - 1) : 3'(SlotWords - 1);
  assign starts_sending   = from[0].sent && !sending_q && free[0];  // public_o is zero from then on
  assign scrubbed         = AddrW'(scrub_i.address);
  assign unused_fields    = ^{from, source_ready, tag, last, free, scrub_i};

  // ---- The shares

  for (genvar i = 0; i < 2; i++) begin : gen_share
    pqg_move_pkg::tag_t bus_tag_bits;
    logic [63:0]        slot_word, gathered_bits_q;
    logic [AddrW-1:0]   word_address, serial_address, refreshed_address_q;
    logic               writes_q, unused_tag;

    assign from[i]    = sources_t'(move[i].sources);
    assign tag[i]     = tag_t'(move[i].tag);
    assign bus_tag[i] = tag_t'(bus_tag_bits);
    assign unused_tag = ^bus_tag_bits;
    assign bits_o[i]  = serial_words[i][{beat_i[4:0], 1'b0}+:2];

    assign word_address   = address(from[i].slot ? tag[i].read_slot : SlotZero, move[i].left[2:0]);
    assign serial_address = from[i].sent ? address(tag[i].read_slot, ~sent_index & last_index)
                          : {tag[i].chooses ? SlotShared : SlotMessage, ~beat_i[6:5]};

    pqg_mover #(.SOURCES($bits(sources_t)), .SINKS($bits(sinks_t)), .LONGEST(Longest), .JOINED(Joined)) u_mover (
      .clk_i, .clear_i, .drop_i(again_i), .next_i(move_i[i]), .next_ready_o(move_take_o[i]), .move_o(move[i]),
      .moves_o(unused_moves[i]), .last_i(1'b0), .source_valid_i(source_valid), .source_ready_o(source_ready[i]),
      .word_i((entered[i] ^ (from[i].hashed ? hashed_i[i] : '0))
              ^ (slot_word ^ (from[i].gathered ? gathered_bits_q : '0))),
      .bus_o(shares_o[i]), .bus_tag_o(bus_tag_bits), .bus_last_o(last[i]), .bus_free_o(free[i]),
      .sink_valid_o(sink_valid[i]), .sink_ready_i(sink_ready)
    );

    pqg_ram #(.WIDTH(64), .DEPTH(1 << AddrW), .STYLE("distributed"), .LATENCY(0), .READS(2)) u_slots (
      .clk_i, .clear_i, .we_i(scrub_i.on ? wipe_i || scrubbed[AddrW-1:2] != SlotZ : writes_q),
      .waddr_i(scrub_i.on ? scrubbed : refreshed_address_q), .wdata_i(refreshed[i]), .re_i('0),
      .raddr_i({serial_address, word_address}), .rdata_o({serial_words[i], slot_word})
    );

    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        {write_address_q[i], refreshed_address_q, writes_q, gathered_bits_q} <= '0;
      end else begin
        write_address_q[i]  <= address(tag[i].write_slot, move[i].left[2:0]);
        refreshed_address_q <= write_address_q[i];
        writes_q            <= sink_valid[i].slot;
        if (bits_valid_i) gathered_bits_q <= {bits_i[i], gathered_bits_q[63:2]};
      end
    end
  end

  pqg_masked_refresh u_refresh (
    .clk_i, .clear_i(clear_i || !sink_valid[0].slot), .x_i(shares_o), .fresh_i, .y_o(refreshed)
  );

  pqg_shares_in u_shares_in (
    .clk_i, .clear_i, .last_index_i(last_index), .word_i(input_i), .take_i(input_valid_i && source_ready[0].port),
    .words_o(entered), .valid_o(entered_valid), .index_o(unused_index), .last_o(unused_last)
  );

  pqg_shares_out u_shares_out (
    .clk_i, .clear_i, .start_i(starts_sending), .last_index_i(last_index), .busy_o(sends),
    .index_o(sent_index), .reads_o(unused_reads), .words_i(serial_words), .out_data_o(sent_o),
    .out_valid_o(sent_valid_o), .out_ready_i(sdo_ready_i)
  );

  pqg_masked_reveal #(.WIDTH(64)) u_reveal (
    .clk_i, .open_i(clear_i ? '0 : {sink_valid[1].opened, sink_valid[0].opened}), .x_i(shares_o),
    .valid_o(opened_valid), .value_o(opened)
  );

  // ---- The public words

  pqg_ram #(.WIDTH(64), .DEPTH(1 << AddrW), .STYLE("distributed"), .LATENCY(0)) u_public_slots (
    .clk_i, .clear_i,
    .we_i(scrub_i.on ? wipe_i || scrubbed[AddrW-1:2] >= SlotOpened : sink_valid[0].public_slot || opened_valid),
    .waddr_i(scrub_i.on ? scrubbed : opened_valid ? opened_address_q : write_address_q[0]),
    .wdata_i(public_o | opened), .re_i(1'b0), .raddr_i(address(tag[0].read_slot, move[0].left[2:0])), .rdata_o(kept)
  );

  pqg_mlkem_range u_range (
    .clk_i, .clear_i, .valid_i(valid_o.store || (valid_o.key && key_ready_i)), .word_i(public_o),
    .too_large_o(too_large)
  );

  pqg_mlkem_unequal u_hash_check (
    .clk_i, .valid_i(!clear_i && tag[0].checks_hash && parsed_valid_i), .one_i(parsed_i), .other_i(kept),
    .unequal_o(other_hash)
  );

  assign reject_coefficient = too_large;
  assign reject_hash = other_hash;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {public_o, opened_address_q, gathered_count_q, gathered_q, sending_q, bad_key_o, mismatch_o} <= '0;
    end else begin
      if (free[0]) begin
        public_o <= from[0].packet ? input_i : from[0].parser ? parsed_i : from[0].public_slot ? kept
                  : 64'(tag[0].suffix);
      end
      if (bits_valid_i) gathered_count_q <= gathered_count_q + 1'b1;
      opened_address_q <= write_address_q[0];
      gathered_q       <= bits_valid_i && &gathered_count_q;
      sending_q        <= from[0].sent && (sending_q || starts_sending);
      bad_key_o        <= bad_key_o || reject_coefficient || reject_hash;
      mismatch_o       <= {move[0], sink_valid[0], bus_tag[0]} != {move[1], sink_valid[1], bus_tag[1]};
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      no_word_is_missed : assert ((!gathered_q || source_ready[0].gathered)
                                  && (entered_valid == '0 || source_ready[0].port));
      opens_alone : assert (!opened_valid || public_o == '0);
    end
  end
`endif
endmodule
