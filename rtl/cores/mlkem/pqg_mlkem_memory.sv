// SPDX-License-Identifier: Apache-2.0
// The RAM of pqg_mlkem_store. ML-KEM-768 overruns one block RAM by 64 words, which go into LUTs rather than into a
// second block.
// Timing: word_o follows re_i by two cycles, and is zero at other times.
// Secrets: clear_i wipes the registers in one cycle. The contents are the caller's to wipe.
module pqg_mlkem_memory #(
  parameter  int WORDS = 512,
  localparam int AddrW = $clog2(WORDS)
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic             we_i,
  input  logic [AddrW-1:0] waddr_i,
  input  logic [63:0]      wdata_i,
  input  logic             re_i,
  input  logic [AddrW-1:0] raddr_i,
  output logic [63:0]      word_o,
  output logic [63:0]      block_word_o  // the same with less logic before it, for a word that is not in the tail
);
  localparam int OneBlock   = 512;
  localparam int TailWords  = 64;
  localparam bit HasTail    = WORDS == OneBlock + TailWords;
  localparam int BlockWords = HasTail ? OneBlock : WORDS;
  localparam int BlockW     = $clog2(BlockWords);
  localparam int TailW      = $clog2(TailWords);

  logic [63:0] from_block;
  logic        writes_tail, reads_tail, in_block_q;

  assign writes_tail = HasTail && waddr_i[AddrW-1];
  assign reads_tail  = HasTail && raddr_i[AddrW-1];

  pqg_ram #(.WIDTH(64), .DEPTH(BlockWords), .STYLE("block")) u_block (
    .clk_i, .clear_i, .we_i(we_i && !writes_tail), .waddr_i(BlockW'(waddr_i)), .wdata_i, .re_i(re_i && !reads_tail),
    .raddr_i(BlockW'(raddr_i)), .rdata_o(from_block)
  );

  always_ff @(posedge clk_i) begin
    in_block_q <= !clear_i && re_i && !reads_tail;
    if (clear_i || !in_block_q) block_word_o <= '0;
    else block_word_o <= from_block;
  end

  if (HasTail) begin : gen_tail
    logic [TailW-1:0] address_q;
    logic [63:0]      from_tail, tail_q;
    logic             in_tail_q;

    assign word_o = block_word_o | tail_q;

    pqg_ram #(.WIDTH(64), .DEPTH(TailWords), .STYLE("distributed"), .LATENCY(0)) u_tail (
      .clk_i, .clear_i, .we_i(we_i && writes_tail), .waddr_i(TailW'(waddr_i)), .wdata_i, .re_i(in_tail_q),
      .raddr_i(address_q), .rdata_o(from_tail)
    );

    always_ff @(posedge clk_i) begin
      in_tail_q <= !clear_i && re_i && reads_tail;
      address_q <= clear_i ? '0 : TailW'(raddr_i);
      if (clear_i || !in_tail_q) tail_q <= '0;
      else tail_q <= from_tail;
    end
  end else begin : gen_no_tail
    assign word_o = block_word_o;
  end
endmodule
