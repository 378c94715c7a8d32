// SPDX-License-Identifier: Apache-2.0
// The RAM of pqg_mlkem_store. What overruns one block RAM goes into a tail in LUTs, which cost less than a second
// block. ML-KEM-1024 has four words more than the longest tail, and they get a RAM of their own.
// Timing: word_o follows re_i by two cycles, and is zero at other times. With ONE_PORT, the tail may not be written
//         in the cycle after a read of it.
// Secrets: clear_i wipes the registers in one cycle. The contents are the caller's to wipe.
module pqg_mlkem_memory #(
  parameter  int WORDS    = 512,   // addresses; those from 772 on repeat the four before
  parameter  bit ONE_PORT = 1'b0,  // for the tail, which then needs no multiplexer and a quarter fewer LUTs
  localparam int AddrW    = $clog2(WORDS)
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic             we_i,
  input  logic [AddrW-1:0] waddr_i,
  input  logic [63:0]      wdata_i,
  input  logic             re_i,
  input  logic [AddrW-1:0] raddr_i,
  output logic [63:0]      word_o,
  output logic [63:0]      block_word_o  // the same with less logic before it, for a word of the block
);
  localparam int BlockWords = pqg_size_pkg::min(WORDS, pqg_mlkem_pkg::BlockWords);
  localparam int TailWords  = pqg_size_pkg::min(WORDS - BlockWords, 256);
  localparam int RestWords  = WORDS > BlockWords + TailWords ? 4 : 0;
  localparam int BlockW     = $clog2(BlockWords);

  typedef struct packed {
    logic block;
    logic tail;
    logic rest;
  } part_t;

  function automatic part_t part_of(logic [AddrW-1:0] address);
    logic beyond = TailWords > 0 && address[AddrW-1], rest = RestWords > 0 && beyond && address[AddrW-2];
    return '{block: !beyond, tail: beyond && !rest, rest: rest};
  endfunction

  part_t       writes, reads, reads_q;
  logic [63:0] from_block, tail_word, rest_word;
  logic        unused_parts;

  assign writes       = we_i ? part_of(waddr_i) : '0;
  assign reads        = re_i ? part_of(raddr_i) : '0;
  assign word_o       = block_word_o | tail_word | rest_word;
  assign unused_parts = ^{writes, reads_q};

  pqg_ram #(.WIDTH(64), .DEPTH(BlockWords), .STYLE("block")) u_block (
    .clk_i, .clear_i, .we_i(writes.block), .waddr_i(BlockW'(waddr_i)), .wdata_i, .re_i(reads.block),
    .raddr_i(BlockW'(raddr_i)), .rdata_o(from_block)
  );

  always_ff @(posedge clk_i) begin
    reads_q <= clear_i ? '0 : reads;
    if (clear_i || !reads_q.block) block_word_o <= '0;
    else block_word_o <= from_block;
  end

  if (TailWords > 0) begin : gen_tail
    localparam int TailW = $clog2(TailWords);

    logic [TailW-1:0] address_q, shared;
    logic [63:0]      from_tail;

    assign shared = reads_q.tail && !clear_i ? address_q : TailW'(waddr_i);

    pqg_ram #(.WIDTH(64), .DEPTH(TailWords), .STYLE("distributed"), .LATENCY(0)) u_tail (
      .clk_i, .clear_i, .we_i(writes.tail), .waddr_i(ONE_PORT ? shared : TailW'(waddr_i)), .wdata_i,
      .re_i(reads_q.tail), .raddr_i(ONE_PORT ? shared : address_q), .rdata_o(from_tail)
    );

    always_ff @(posedge clk_i) begin
      address_q <= clear_i ? '0 : TailW'(raddr_i);
      if (clear_i || !reads_q.tail) tail_word <= '0;
      else tail_word <= from_tail;
    end

`ifndef SYNTHESIS
    always @(posedge clk_i) if (ONE_PORT && !clear_i) one_access : assert (!(reads_q.tail && writes.tail));
`endif
  end else begin : gen_no_tail
    assign tail_word = '0;
  end

  if (RestWords > 0) begin : gen_rest
    logic [1:0]  address_q;
    logic [63:0] from_rest;
    logic        reads_rest_q;

    assign rest_word = reads_rest_q ? from_rest : '0;

    pqg_ram #(.WIDTH(64), .DEPTH(RestWords), .STYLE("distributed"), .LATENCY(0)) u_rest (
      .clk_i, .clear_i, .we_i(writes.rest), .waddr_i(waddr_i[1:0]), .wdata_i, .re_i(reads_rest_q), .raddr_i(address_q),
      .rdata_o(from_rest)
    );

    always_ff @(posedge clk_i) {reads_rest_q, address_q} <= clear_i ? '0 : {reads_q.rest, gen_tail.address_q[1:0]};
  end else begin : gen_no_rest
    assign rest_word = '0;
  end
endmodule
