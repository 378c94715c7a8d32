// SPDX-License-Identifier: Apache-2.0
// The RAM for seeds, hashes and packed polynomials; pqg_mldsa_pkg has its map. A move reads or writes a run of words
// from at_i on, or does both and so erases behind its reading. pqg_mldsa_packer writes too, and goes first.
// Timing: one word a cycle. The first is offered two cycles after reading_i rises.
// Stalls: out_ready_i reaches the RAM's enable combinationally.
// Secrets: clear_i zeroes the registers, and wipe_i the word at wipe_addr_i.
module pqg_mldsa_store #(
  parameter int ADDR_W = 9
) (
  input  logic              clk_i,
  input  logic              clear_i,
  input  logic              wipe_i,
  input  logic [ADDR_W-1:0] wipe_addr_i,

  input  logic              launch_i,
  input  logic [ADDR_W-1:0] at_i,
  input  logic              reading_i,  // low for a cycle between moves, which drops the words that were read ahead
  input  logic              follows_i,  // the packer is still writing this run

  output logic [63:0]       out_data_o,  // zero from the cycle after reading_i has fallen
  output logic              out_valid_o,
  input  logic              out_ready_i,

  input  logic [63:0]       in_data_i,
  input  logic              in_valid_i,
  input  logic              erase_valid_i,  // as in_valid_i, but writes zero
  output logic              in_ready_o,

  input  logic              packed_valid_i,
  input  logic [ADDR_W-1:0] packed_at_i,
  input  logic [63:0]       packed_i,
  input  logic [ADDR_W-1:0] written_to_i  // the word that a move which follows must not read yet
);
  logic [ADDR_W-1:0] read_at_q, write_at_q, write_at;
  logic [63:0]       stored, written;
  logic              read_q, advance, reads, writes;

  assign advance    = !out_valid_o || out_ready_i;
  assign reads      = reading_i && !(follows_i && read_at_q == written_to_i);
  assign in_ready_o = !packed_valid_i;

  always_ff @(posedge clk_i) begin
    if (clear_i || launch_i) begin
      read_at_q  <= clear_i ? '0 : at_i;
      write_at_q <= clear_i ? '0 : at_i;
    end else begin
      if (advance && reads) read_at_q <= read_at_q + 1'b1;
      if ((in_valid_i || erase_valid_i) && in_ready_o) write_at_q <= write_at_q + 1'b1;
    end

    if (clear_i || !reading_i) begin
      read_q      <= 1'b0;
      out_valid_o <= 1'b0;
      out_data_o  <= '0;
    end else if (advance) begin
      read_q      <= reads;
      out_valid_o <= read_q;
      out_data_o  <= stored;
    end
  end

  always_comb begin
    writes   = wipe_i || packed_valid_i || in_valid_i || erase_valid_i;
    write_at = wipe_i ? wipe_addr_i : packed_valid_i ? packed_at_i : write_at_q;
    if (wipe_i) written = '0;
    else if (packed_valid_i) written = packed_i;
    else written = erase_valid_i ? '0 : in_data_i;
  end

  pqg_ram #(.WIDTH(64), .DEPTH(1 << ADDR_W), .STYLE("block")) u_words (
    .clk_i, .clear_i, .we_i(writes), .waddr_i(write_at), .wdata_i(written),
    .re_i(advance && reads), .raddr_i(read_at_q), .rdata_o(stored)
  );
endmodule
