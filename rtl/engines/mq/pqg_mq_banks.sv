// SPDX-License-Identifier: Apache-2.0
// A RAM that is many block RAMs deep, for one lane of pqg_mq_key. The banks lie far apart, and a block RAM's output is
// slow, so each has a register of its own before they are joined.
// Timing: rdata_o follows re_i by three cycles, and is otherwise zero.
// Secrets: clear_i drops a read, and no register keeps a word. The contents are the caller's to wipe.
module pqg_mq_banks #(
  parameter  int WIDTH = 8,
  parameter  int DEPTH = 16,
  localparam int AddrW = pqg_size_pkg::index_bits(DEPTH)
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic             we_i,
  input  logic [AddrW-1:0] waddr_i,
  input  logic [WIDTH-1:0] wdata_i,
  input  logic             re_i,
  input  logic [AddrW-1:0] raddr_i,
  output logic [WIDTH-1:0] rdata_o
);
  localparam int BankW = pqg_size_pkg::min(AddrW, 10);  // 1024 words fill a block RAM of either 18 or 36 kbit
  localparam int Banks = pqg_size_pkg::ceil_div(DEPTH, 2 ** BankW);

  logic [Banks-1:0][WIDTH-1:0] words;
  logic [BankW-1:0]            raddr_q;

  always_ff @(posedge clk_i) raddr_q <= BankW'(raddr_i);

  for (genvar b = 0; b < Banks; b++) begin : gen_bank
    localparam int Depth = pqg_size_pkg::min(DEPTH - b * 2 ** BankW, 2 ** BankW);
    localparam int OwnW  = pqg_size_pkg::index_bits(Depth);

    logic [WIDTH-1:0] word, word_q;
    logic             read_q;

    assign words[b] = word_q;

    always_ff @(posedge clk_i) begin
      read_q <= !clear_i && re_i && 32'(raddr_i) >> BankW == b;
      word_q <= word;
    end

    pqg_ram #(.WIDTH(WIDTH), .DEPTH(Depth), .STYLE("block")) u_ram (
      .clk_i, .clear_i(!read_q), .we_i(we_i && 32'(waddr_i) >> BankW == b), .waddr_i(OwnW'(waddr_i)), .wdata_i,
      .re_i(read_q), .raddr_i(OwnW'(raddr_q)), .rdata_o(word)
    );
  end

  always_comb begin
    rdata_o = '0;
    for (int b = 0; b < Banks; b++) rdata_o |= words[b];
  end
endmodule
