// SPDX-License-Identifier: Apache-2.0
// The RAM of pqg_hypertree, of 64-bit words, with one write port and one read port.
// It is cut into banks whose depths are powers of two, so that any size takes the fewest block RAMs and no
// multiplexer lies between a block RAM and its output register.
// Timing: a word appears after two cycles of advance_i. Where nothing was read, the output is zero.
// Secrets: clear_i zeroes the read registers. The contents are the writer's to wipe.
module pqg_hypertree_store #(
  parameter  int WORDS = 1024,
  localparam int AddrW = pqg_size_pkg::max($clog2(WORDS), 9)
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic             we_i,
  input  logic [AddrW-1:0] waddr_i,
  input  logic [63:0]      wdata_i,
  input  logic             advance_i,
  input  logic             re_i,
  input  logic [AddrW-1:0] raddr_i,
  output logic [63:0]      rdata_o
);
  localparam int BlockW = 9;  // address bits of a block RAM of 64-bit words
  localparam int Blocks = pqg_size_pkg::ceil_div(WORDS, 1 << BlockW);
  localparam int Banks  = 4;

  if (Blocks >= 1 << Banks) begin : gen_bad_size
    $error("pqg_hypertree_store: WORDS must not exceed 7680");
  end

  logic [63:0] words[Banks];

  assign rdata_o = words[0] | words[1] | words[2] | words[3];

  // There is a bank for each set bit of Blocks, the largest first.
  for (genvar b = 0; b < Banks; b++) begin : gen_bank
    if ((Blocks >> b) % 2 == 1) begin : gen_present
      localparam int Inside = BlockW + b;
      localparam int Number = (Blocks >> b) - 1;
      localparam int SliceW = 64 >> b;

      logic [63:0] read, word_q;
      logic        writes, reads, was_read_q;

      assign writes   = we_i && 32'(waddr_i) >> Inside == Number;
      assign reads    = re_i && 32'(raddr_i) >> Inside == Number;
      assign words[b] = word_q;

      for (genvar s = 0; s < 64; s += SliceW) begin : gen_slice
        pqg_ram #(.WIDTH(SliceW), .DEPTH(1 << Inside), .STYLE("block")) u_ram (
          .clk_i, .clear_i, .we_i(writes), .waddr_i(Inside'(waddr_i)), .wdata_i(wdata_i[s+:SliceW]),
          .re_i(reads && advance_i), .raddr_i(Inside'(raddr_i)), .rdata_o(read[s+:SliceW])
        );
      end

      always_ff @(posedge clk_i) begin
        if (clear_i) was_read_q <= 1'b0;
        else if (advance_i) was_read_q <= reads;

        if (clear_i || (advance_i && !was_read_q)) word_q <= '0;
        else if (advance_i) word_q <= read;
      end
    end else begin : gen_absent
      assign words[b] = '0;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && re_i) reads_inside : assert (32'(raddr_i) < WORDS);
  end
`endif
endmodule
