// SPDX-License-Identifier: Apache-2.0
// The units of the HQC core, on the bus of a pqg_mover. Beside the bus, a decryption flows from the product straight
// into the decoders, and positions from the sampler into the product.
// Secrets: clear_i wipes everything if held while wipe_addr_i visits every address, and for one cycle more.
//          When ends_o is raised, the only secrets left are a loaded key's y and σ. Nearly all the erasing hides
//          behind the work:
//            - the hash is wiped after its last word;
//            - the sampler and the decoders are scrubbed while the products run;
//            - the product's lists and the encoder's message are zeroed behind their last read;
//            - the program flushes those two units' registers, and overwrites the file.
module pqg_hqc_datapath #(
  parameter int LEVEL  = 1,
  parameter int LANES  = 512,
  parameter int WIPE_W = 14
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  input  logic [WIPE_W-1:0]           wipe_addr_i,
  input  logic                        start_i,
  input  pqg_hqc_plan_pkg::commands_t command_i,
  output logic                        ends_o,
  output logic                        ask_o,
  output logic [1:0]                  ask_final_word_o,

  output logic                        padded_o,    // s or u is being stored with a padding bit set
  output logic                        differs_o,   // a word of the ciphertext is not that of the encryption
  input  logic                        rejected_i,

  input  logic [63:0]                 in_data_i,
  input  logic                        in_valid_i,
  output logic                        in_ready_o,
  output logic [63:0]                 public_data_o,
  output logic                        public_valid_o,
  input  logic                        public_ready_i,
  output logic [63:0]                 secret_data_o,
  output logic                        secret_valid_o,
  input  logic                        secret_ready_i
);
  import pqg_hqc_plan_pkg::*;

  localparam int PositionW = pqg_hqc_pkg::position_bits(LEVEL);
  localparam int IndexW    = pqg_hqc_pkg::list_bits(LEVEL);
  localparam int ProductW  = product_addr_bits(LEVEL, LANES);
  localparam int OddBits   = 8 * pqg_hqc_pkg::odd_bytes(LEVEL);
  localparam int LastBits  = pqg_hqc_pkg::vector_bits(LEVEL) % 64;
  localparam int ScrubW    = IndexW + 2;  // the sampler's three lists are the deepest RAM that a scrub has to cover

  // The transform gets four lanes only where two would take half as long again as the product that feeds it.
  localparam int DecryptCycles = pqg_hqc_pkg::key_weight(LEVEL) * 64 * pqg_hqc_pkg::code_words(LEVEL) / LANES;
  localparam int Points        = 2 * 64 * pqg_hqc_pkg::symbols(LEVEL) > 3 * DecryptCycles ? 4 : 2;

  // ---- The mover. `move` and `tag` are a word's while it is read, and `bus_tag` while it is on the bus.

  /* verilator lint_off UNUSEDSIGNAL */  // each stage needs only some of the fields
  pqg_move_pkg::move_t next, move;
  pqg_move_pkg::tag_t  wide_bus_tag;
  tag_t                next_tag, tag, bus_tag;
  sources_t            from, offered, taken;
  /* verilator lint_on UNUSEDSIGNAL */
  sinks_t              to, sink_ready;
  logic [63:0]         word, bus;
  logic                next_ready, moves, bus_last, unused_bus_free, sampled;

  assign next_tag = next.tag[$bits(tag_t)-1:0];
  assign tag      = move.tag[$bits(tag_t)-1:0];
  assign bus_tag  = wide_bus_tag[$bits(tag_t)-1:0];
  assign from     = move.sources[$bits(sources_t)-1:0];

  pqg_hqc_program #(.LEVEL(LEVEL)) u_program (
    .clk_i, .clear_i, .start_i, .command_i, .next_o(next), .next_ready_i(next_ready)
  );
  pqg_mover #(
    .SOURCES($bits(sources_t)), .SINKS($bits(sinks_t)), .LONGEST(pqg_hqc_pkg::vector_words(LEVEL)),
    .JOINED(FromProduct | FromEncoder), .SLOW_SINKS(ToPdo | ToSdo | ToEncoder | ToSampler)
  ) u_mover (
    .clk_i, .clear_i, .drop_i(1'b0), .next_i(next), .next_ready_o(next_ready), .move_o(move), .moves_o(moves),
    .word_i(word), .last_i(sampled), .source_valid_i(offered), .source_ready_o(taken),
    .bus_o(bus), .bus_tag_o(wide_bus_tag), .bus_last_o(bus_last), .bus_free_o(unused_bus_free),
    .sink_valid_o(to), .sink_ready_i(sink_ready)
  );

  // An action travels over the bus like a word, and so it follows the words before it.
  logic samples, multiplies;

  assign ends_o           = to.action && bus_tag.action == ActFinish;
  assign ask_o            = to.action && bus_tag.action == ActAsk;
  assign samples          = to.action && bus_tag.action == ActSample;
  assign multiplies       = to.action && bus_tag.action == ActMultiply;
  assign ask_final_word_o = bus_tag.address[1:0];

  // ---- Erasing. The shell's wipe reaches the units through the same registers, a cycle late.

  logic              scrub_due_q, sampler_idle, scrubs;
  logic              scrub_q, forget_q, flush_q, hash_clear_q;
  logic [WIPE_W-1:0] wipe_addr_q;

  assign scrubs = scrub_due_q && sampler_idle;

  always_ff @(posedge clk_i) begin
    if (clear_i || (scrub_q && wipe_addr_q[ScrubW])) scrub_due_q <= 1'b0;
    else if (samples || (to.action && bus_tag.action == ActForget)) scrub_due_q <= 1'b1;

    scrub_q      <= clear_i || scrubs;
    forget_q     <= clear_i || (scrubs && command_i.load_pk);
    flush_q      <= clear_i || (to.action && bus_tag.action == ActFlush);
    hash_clear_q <= clear_i || (next_ready && from.hash);

    if (clear_i) wipe_addr_q <= wipe_addr_i;
    else wipe_addr_q <= scrubs && scrub_q ? WIPE_W'((ScrubW + 1)'(wipe_addr_q + 1'b1)) : '0;
  end

  // ---- The file of short values

  address_t          file_addr_q, read_addr, write_addr_q;
  logic [63:0]       file_word;
  logic [63:OddBits] salt_before_q;

  assign read_addr = tag.flags.chooses && rejected_i ? file_addr_q ^ AtShared ^ AtRejection : file_addr_q;

  // The bus is zero during a wipe.
  pqg_ram #(.WIDTH(64), .DEPTH(FileWords), .STYLE("distributed"), .LATENCY(0)) u_file (
    .clk_i, .clear_i, .we_i(clear_i || to.file), .waddr_i(write_addr_q), .wdata_i(bus),
    .re_i(1'b1), .raddr_i(read_addr), .rdata_o(file_word)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) file_addr_q <= '0;
    else if (moves) file_addr_q <= next_ready ? next_tag.address : file_addr_q + 1'b1;

    // The file takes a word in its first cycle on the bus.
    write_addr_q <= clear_i ? address_t'(wipe_addr_i) : file_addr_q;

    if (flush_q) salt_before_q <= '0;
    else if (taken.salt) salt_before_q <= file_word[63:OddBits];
  end

  // ---- The units

  logic [63:0]          hash_word, product_word, code_word, message_word;
  logic                 hash_valid, product_valid, code_valid, message_valid;
  logic                 hash_ready, store_ready, sampler_ready, encoder_ready, decoder_ready;
  logic                 put, symbol_valid, symbol_ready, decrypts;
  list_t                put_list;
  logic [IndexW-1:0]    put_index;
  logic [PositionW-1:0] put_position;
  logic [7:0]           symbol;
  job_e                 job;

  assign decrypts = job == JobDecrypt;

  pqg_hqc_hash #(.LEVEL(LEVEL)) u_hash (
    .clk_i, .clear_i(hash_clear_q), .in_data_i(bus), .in_hash_i(bus_tag.hash), .in_last_i(bus_last && bus_tag.ends_hash),
    .in_odd_i(bus_tag.flags.ends_odd), .in_valid_i(to.hash), .in_ready_o(hash_ready),
    .out_data_o(hash_word), .out_valid_o(hash_valid), .out_ready_i(taken.hash)
  );

  pqg_hqc_sampler #(.LEVEL(LEVEL), .WIPE_W(WIPE_W)) u_sampler (
    .clk_i, .clear_i(scrub_q), .wipe_addr_i(wipe_addr_q),
    .start_i(samples), .for_key_i(bus_tag.job == JobKey), .done_o(sampled), .idle_o(sampler_idle),
    .in_data_i(bus), .in_valid_i(to.sampler), .in_ready_o(sampler_ready),
    .put_o(put), .put_list_o(put_list), .put_index_o(put_index), .put_position_o(put_position)
  );

  pqg_hqc_product #(.LEVEL(LEVEL), .LANES(LANES)) u_product (
    .clk_i, .clear_i, .forget_i(forget_q), .flush_i(flush_q), .wipe_addr_i(wipe_addr_q[ProductW-1:0]),
    .dense_data_i(bus), .dense_slot_i(bus_tag.slot), .dense_valid_i(to.store), .dense_ready_o(store_ready),
    .put_i(put), .put_list_i(put_list), .put_index_i(put_index), .put_position_i(put_position),
    .start_i(multiplies), .job_i(bus_tag.job), .adds_dense_i(command_i.decaps), .drops_key_i(command_i.drops_key),
    .job_o(job),
    .out_data_o(product_word), .out_valid_o(product_valid), .out_ready_i(decrypts ? decoder_ready : taken.product)
  );

  pqg_hqc_encoder #(.LEVEL(LEVEL)) u_encoder (
    .clk_i, .clear_i(flush_q), .wipe_addr_i(wipe_addr_q[$clog2(pqg_hqc_pkg::message_bytes(LEVEL))-1:0]),
    .in_data_i(bus), .in_valid_i(to.encoder), .in_ready_o(encoder_ready),
    .out_data_o(code_word), .out_valid_o(code_valid), .out_ready_i(taken.encoder)
  );

  pqg_hqc_rm_decoder #(.LEVEL(LEVEL), .POINTS(Points)) u_rm_decoder (
    .clk_i, .clear_i(scrub_q), .wipe_addr_i(wipe_addr_q[3:0]),
    .in_data_i(product_word), .in_valid_i(product_valid && decrypts), .in_ready_o(decoder_ready),
    .out_data_o(symbol), .out_valid_o(symbol_valid), .out_ready_i(symbol_ready)
  );

  pqg_hqc_rs_decoder #(.LEVEL(LEVEL)) u_rs_decoder (
    .clk_i, .clear_i(scrub_q), .wipe_addr_i(wipe_addr_q[$clog2(2*pqg_hqc_pkg::correctable(LEVEL))-1:0]),
    .in_data_i(symbol), .in_valid_i(symbol_valid), .in_ready_o(symbol_ready),
    .out_data_o(message_word), .out_valid_o(message_valid), .out_ready_i(taken.decoder)
  );

  // ---- Sources. The sampler drops the word that ends its move, so that one need not wait for a permutation.

  assign in_ready_o = taken.packet && !tag.flags.peeks;

  assign offered = '{
    packet: in_valid_i,
    file: 1'b1,
    salt: 1'b1,
    hash: hash_valid || (move.endless && sampled),
    decoder: message_valid,
    product: product_valid,
    encoder: code_valid,
    erased: !scrub_due_q && !scrub_q && hash_ready
  };

  assign word = (from.packet ? in_data_i : '0) | (from.file ? file_word : '0)
                | (from.salt ? {file_word[OddBits-1:0], salt_before_q} : '0) | (from.hash ? hash_word : '0)
                | (from.decoder ? message_word : '0)
                | ((from.product ? product_word : '0) ^ (from.encoder ? code_word : '0));

  // ---- Sinks. The last word of u is partial, and waits for the first bytes of v.

  logic [OddBits-1:0] odd_bytes_q;  // of the ciphertext, that the previous word had no room for
  logic               at_odd_end, sent_q;

  assign at_odd_end = bus_last && bus_tag.flags.ends_odd;

  assign sink_ready = '{
    hash: hash_ready,
    store: store_ready,
    sampler: sampler_ready,
    encoder: encoder_ready,
    pdo: public_ready_i || at_odd_end,
    sdo: secret_ready_i,
    default: 1'b1
  };

  assign public_valid_o = to.pdo && !at_odd_end;
  assign public_data_o  = bus_tag.flags.follows ? {bus[63-OddBits:0], odd_bytes_q} : bus;
  assign secret_valid_o = to.sdo;
  assign secret_data_o  = bus;

  assign padded_o  = to.store && at_odd_end && bus_tag.slot != SlotV && bus[OddBits-1:LastBits] != '0;
  assign differs_o = to.check && bus != '0;

  always_ff @(posedge clk_i) begin
    sent_q <= to.pdo && sink_ready.pdo;  // a slow sink's word is still on the bus then

    if (flush_q) odd_bytes_q <= '0;
    else if (sent_q) odd_bytes_q <= bus_tag.flags.follows ? bus[63-:OddBits] : bus[OddBits-1:0];
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      verdict_is_final : assert (!(tag.flags.chooses && to.check));
      samples_after_the_scrub : assert (!(samples && (scrub_due_q || scrub_q)));
    end
  end
`endif
endmodule
