// SPDX-License-Identifier: Apache-2.0
// The block RAM: a ciphertext, the secret key's s and t, and the public key's t, packed as they travel.
// That is the order in which every command needs them, so one pointer writes and one reads. Decapsulation also
// compares each word of its new ciphertext with the stored one.
// Timing: one word a cycle in and out. A comparison takes the read port for a cycle, and five to its verdict.
// Secrets: clear_i wipes the registers, differs_o among them, in one cycle, and wipe_i then the RAMs.
module pqg_mlkem_store #(
  parameter int MAX_RANK = 4
) (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  pqg_mlkem_pkg::wipe_t wipe_i,
  input  pqg_mlkem_pkg::wipe_t scrub_i,  // wipes only the words that were read ahead
  input  pqg_mlkem_pkg::mode_t mode_i,
  input  pqg_mlkem_pkg::rank_t rank_i,
  input  logic                 loaded_valid_i,
  input  pqg_mlkem_pkg::word_t loaded_i,
  input  logic                 made_write_i,
  input  logic                 made_compare_i,
  input  pqg_mlkem_pkg::word_t made_i,
  output logic                 comparing_o,
  output logic                 differs_o,
  output pqg_mlkem_pkg::word_t word_o,
  output logic                 valid_o,
  input  logic                 ready_i
);
  typedef pqg_mlkem_pkg::word_t word_t;

  localparam int Words  = pqg_mlkem_pkg::store_words(3'(MAX_RANK));
  localparam int AddrW  = $clog2(Words);
  localparam int AheadW = $clog2(pqg_mlkem_pkg::ReadAhead);
  // ML-KEM-768 overruns one block RAM by 64 words, which go into LUTs rather than into a second block.
  localparam int TailWords  = Words == 512 + 64 ? 64 : 0;
  localparam int BlockWords = Words - TailWords;
  localparam int BlockW     = $clog2(BlockWords);

  // The address that follows the ciphertext and so many vectors.
  function automatic logic [AddrW-1:0] start_of(pqg_mlkem_pkg::rank_t rank, int vectors);
    logic [AddrW-1:0] start = '0;
    for (int k = 2; k <= 4; k++) begin
      if (rank == 3'(k)) begin
        start = AddrW'(pqg_mlkem_pkg::ciphertext_words(3'(k)) + vectors * pqg_mlkem_pkg::vector_words(3'(k)));
      end
    end
    return start;
  endfunction

  word_t [2:0]      written_q;  // the first goes to the RAM, and the last meets the word that was read for it
  word_t            from_block, block_q, tail_q;
  logic [AddrW-1:0] write_q, read_q, write_address;
  logic [7:0]       compared_q;
  logic [AheadW:0]  asked_q, arrived_q, taken_q;
  logic [3:0]       compares_q;
  logic [1:0]       reads_q;
  logic [21:0]      unequal_q;
  logic [65:0]      unequal;
  logic             started_q, complete_q, writes_q, in_tail_q, reads, writes, reject_ciphertext;
  logic             unused_mode;

  assign unused_mode   = ^mode_i;
  assign write_address = wipe_i.on ? AddrW'(wipe_i.address) : write_q;
  assign writes        = wipe_i.on ? 32'(wipe_i.address) < Words : writes_q;
  assign reads         = started_q && (complete_q || read_q < write_q) && !compares_q[0]
                         && asked_q != {!taken_q[AheadW], taken_q[AheadW-1:0]};
  assign valid_o       = arrived_q != taken_q;
  assign comparing_o   = compares_q != '0;
  assign unequal       = {2'd0, block_q ^ written_q[2]};

  assign reject_ciphertext = compares_q[3] && unequal_q != '0;

  always_ff @(posedge clk_i) begin
    if (clear_i || !started_q) begin
      write_q <= mode_i.decaps ? '0 : mode_i.load_pk ? start_of(rank_i, 2) : start_of(rank_i, 0);
      read_q  <= mode_i.decaps ? '0 : mode_i.encaps ? start_of(rank_i, 2) : mode_i.expands ? start_of(rank_i, 1) : '1;
    end else begin
      if (writes_q) write_q <= write_q + 1'b1;
      if (reads) read_q <= read_q + 1'b1;
    end

    if (clear_i || in_tail_q) block_q <= '0;
    else block_q <= from_block;

    if (clear_i) begin
      written_q  <= '0;
      compared_q <= '0;
      asked_q    <= '0;
      arrived_q  <= '0;
      taken_q    <= '0;
      compares_q <= '0;
      reads_q    <= '0;
      unequal_q  <= '0;
      started_q  <= 1'b0;
      complete_q <= 1'b0;
      writes_q   <= 1'b0;
      in_tail_q  <= 1'b0;
      differs_o  <= 1'b0;
    end else begin
      started_q  <= 1'b1;
      written_q  <= {written_q[1:0], loaded_valid_i ? loaded_i : made_i};
      writes_q   <= loaded_valid_i || made_write_i;
      compares_q <= {compares_q[2:0], made_compare_i};
      reads_q    <= {reads_q[0], reads};
      in_tail_q  <= TailWords != 0 && !compares_q[0] && read_q[AddrW-1];
      if (started_q && (mode_i.encaps || (mode_i.decaps && write_q == start_of(rank_i, 0)))) complete_q <= 1'b1;
      if (compares_q[0]) compared_q <= compared_q + 1'b1;
      if (reads) asked_q <= asked_q + 1'b1;
      if (reads_q[1]) arrived_q <= arrived_q + 1'b1;
      if (valid_o && ready_i) taken_q <= taken_q + 1'b1;
      for (int i = 0; i < 22; i++) unequal_q[i] <= unequal[3*i+:3] != '0;
      if (reject_ciphertext) differs_o <= 1'b1;
    end
  end

  pqg_ram #(.WIDTH(64), .DEPTH(BlockWords), .STYLE("block")) u_block (
    .clk_i, .clear_i, .we_i(writes && !(TailWords != 0 && write_address[AddrW-1])), .waddr_i(BlockW'(write_address)),
    .wdata_i(written_q[0]), .re_i(compares_q[0] || (reads && !(TailWords != 0 && read_q[AddrW-1]))),
    .raddr_i(compares_q[0] ? BlockW'(compared_q) : BlockW'(read_q)), .rdata_o(from_block)
  );

  if (TailWords != 0) begin : gen_tail
    logic [5:0] address_q;
    word_t      from_tail;

    pqg_ram #(.WIDTH(64), .DEPTH(TailWords), .STYLE("distributed"), .LATENCY(0)) u_tail (
      .clk_i, .clear_i, .we_i(writes && write_address[AddrW-1]), .waddr_i(write_address[5:0]), .wdata_i(written_q[0]),
      .re_i(1'b0), .raddr_i(address_q), .rdata_o(from_tail)
    );

    always_ff @(posedge clk_i) begin
      address_q <= read_q[5:0];
      if (clear_i || !in_tail_q) tail_q <= '0;
      else tail_q <= from_tail;
    end
  end else begin : gen_no_tail
    assign tail_q = '0;
  end

  pqg_mlkem_scratch #(.WIDTH(64), .DEPTH(pqg_mlkem_pkg::ReadAhead)) u_ahead (
    .clk_i, .wipe_i(scrub_i), .we_i(reads_q[1]), .waddr_i(arrived_q[AheadW-1:0]), .wdata_i(block_q | tail_q),
    .raddr_i(taken_q[AheadW-1:0]), .rdata_o(word_o)
  );
endmodule
