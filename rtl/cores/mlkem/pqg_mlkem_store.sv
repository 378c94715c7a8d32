// SPDX-License-Identifier: Apache-2.0
// Keeps a ciphertext, the secret key's s and t, and the public key's t, packed as they travel.
// That is the order in which every command needs them, so one pointer writes and one reads.
// Timing: one word a cycle in and out, less the cycles that a comparison takes. Two lanes need a word only every
//         five cycles. They get one in three, without a queue, and a comparison withdraws valid_o for a cycle.
// Secrets: clear_i wipes the registers in one cycle, and wipe_i then the RAM. KEYGEN keeps no key: it writes zeros
//          for s, and erases t behind the reads.
module pqg_mlkem_store
  import pqg_mlkem_pkg::*;
#(
  parameter int MAX_RANK = 4,
  parameter int LANES    = 8,
  parameter bit HOLDS_S  = 1'b1  // the masked core keeps s elsewhere
) (
  input  logic  clk_i,
  input  logic  clear_i,
  input  wipe_t wipe_i,
  input  wipe_t scrub_i,  // ends the reading, and overwrites what was read ahead with zeros or with the ciphertext
  input  mode_t mode_i,
  input  rank_t rank_i,
  output logic  erasing_o,

  input  logic  loaded_valid_i,
  input  word_t loaded_i,
  input  logic  made_write_i,
  input  logic  made_blank_i,  // zero takes the word's place
  input  word_t made_i,
  output word_t made_o,        // a cycle later

  output logic  complete_o,    // nothing more will be written
  input  logic  check_read_i,  // the ciphertext's next word, for its comparison
  output word_t check_word_o,  // two cycles later

  output word_t word_o,
  output logic  valid_o,
  input  logic  ready_i
);
  localparam int Words = store_words(3'(MAX_RANK), HOLDS_S);
  localparam int AddrW = $clog2(Words);

  // In such a tail of pqg_mlkem_memory, new words go before reads, and reads before erasing.
  localparam bit OnePort = Words > BlockWords + 64;

  typedef logic [AddrW-1:0] address_t;
  typedef enum int {SecretS, SecretT, PublicT} vector_e;

  function automatic address_t start_of(rank_t rank, vector_e vector, int offset = 0);
    address_t start = '0;
    int       place = HOLDS_S || vector == SecretS ? int'(vector) : int'(vector) - 1;
    for (int k = 2; k <= 4; k++) begin
      if (rank == 3'(k)) start = AddrW'(ciphertext_words(3'(k)) + place * vector_words(3'(k)) + offset);
    end
    return start;
  endfunction

  word_t      written_q, fetched;
  address_t   write_q, read_q, erased_q, next_erased;
  logic [7:0] check_q;
  logic [1:0] reads_q;
  logic       started_q, writes_q, erases_q;
  logic       has_room, contends, reads, steps_on, restarts, arrives, erases, unused_fields;

  assign unused_fields = ^{mode_i, scrub_i, wipe_i};

  assign arrives     = loaded_valid_i || made_write_i;
  assign contends    = OnePort && read_q[AddrW-1];
  assign reads       = started_q && (complete_o || read_q < write_q) && has_room && !check_read_i && !scrub_i.on
                       && !(contends && arrives);
  assign next_erased = erased_q + 1'b1;
  assign erases      = started_q && mode_i.exports && next_erased != read_q && !arrives && !(contends && reads);
  assign erasing_o   = erases_q;
  assign made_o      = written_q;

  always_ff @(posedge clk_i) begin
    if (clear_i || !started_q) begin
      write_q  <= mode_i.decaps ? '0 : mode_i.load_pk ? start_of(rank_i, PublicT) : start_of(rank_i, SecretS);
      read_q   <= mode_i.decaps ? '0 : mode_i.encaps ? start_of(rank_i, PublicT)
                : mode_i.expands ? start_of(rank_i, SecretT) : '1;
      erased_q <= start_of(rank_i, SecretT, -1);
    end else begin
      if (writes_q && !erases_q) write_q <= write_q + 1'b1;
      if (steps_on) read_q <= read_q + 1'b1;
      if (erases) erased_q <= next_erased;
    end

    if (clear_i || made_blank_i || (mode_i.exports && !arrives)) written_q <= '0;
    else written_q <= loaded_valid_i ? loaded_i : made_i;

    if (clear_i) begin
      started_q  <= 1'b0;
      complete_o <= 1'b0;
      check_q    <= '0;
      writes_q   <= 1'b0;
      erases_q   <= 1'b0;
      reads_q    <= '0;
    end else begin
      started_q <= 1'b1;
      writes_q  <= arrives || erases;
      erases_q  <= erases;
      reads_q   <= restarts ? '0 : {reads_q[0], reads};
      if (started_q && (mode_i.encaps || (mode_i.decaps && write_q == start_of(rank_i, SecretS)))) complete_o <= 1'b1;
      if (check_read_i) check_q <= check_q + 1'b1;
    end
  end

  pqg_mlkem_memory #(.WORDS(Words), .ONE_PORT(OnePort)) u_memory (
    .clk_i, .clear_i, .we_i(wipe_i.on ? 32'(wipe_i.address) < Words : writes_q),
    .waddr_i(wipe_i.on ? AddrW'(wipe_i.address) : erases_q ? erased_q : write_q), .wdata_i(written_q),
    .re_i(reads || check_read_i), .raddr_i(check_read_i ? AddrW'(check_q) : read_q), .word_o(fetched),
    .block_word_o(check_word_o)
  );

  if (LANES == 2) begin : gen_reread  // one address is read again and again, until its word is taken
    assign has_room = 1'b1;
    assign word_o   = fetched;
    assign valid_o  = reads_q[1];
    assign steps_on = valid_o && ready_i;
    assign restarts = steps_on;
  end else begin : gen_queue  // not pqg_fifo, whose wipe takes a gate for each bit
    localparam int ReadAhead = read_ahead(3'(MAX_RANK)), AheadW = $clog2(ReadAhead);

    logic [AheadW-1:0] head_q, tail_q;
    logic              leaves;

    assign steps_on = reads;
    assign restarts = 1'b0;
    assign leaves   = valid_o && ready_i;

    pqg_mlkem_stock #(.MOST(ReadAhead)) u_words (
      .clk_i, .clear_i, .add_i(reads_q[1]), .take_i(leaves), .any_o(valid_o)
    );
    pqg_mlkem_stock #(.MOST(ReadAhead), .FULL(1'b1)) u_places (
      .clk_i, .clear_i, .add_i(leaves), .take_i(reads), .any_o(has_room)
    );
    pqg_mlkem_scratch #(.WIDTH(64), .DEPTH(ReadAhead)) u_ahead (
      .clk_i, .wipe_i(scrub_i), .we_i(reads_q[1]), .waddr_i(tail_q), .wdata_i(fetched), .raddr_i(head_q),
      .rdata_o(word_o)
    );

    always_ff @(posedge clk_i) begin
      head_q <= clear_i ? '0 : head_q + AheadW'(leaves);
      tail_q <= clear_i ? '0 : tail_q + AheadW'(reads_q[1]);
    end
  end
endmodule
