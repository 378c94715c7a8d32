// SPDX-License-Identifier: Apache-2.0
// A second copy of μ and of a round's signature, so that what leaves is what was verified, for the μ that was given.
// It copies μ as it arrives, and c̃, z and the hints as the round and its verification read them. Once the round is
// kept it expects the same words again: μ as it is verified, and then the signature as it is offered.
// Timing: agrees_o is combinational. The first word may come two cycles after kept_i, and then one a cycle.
// Secrets: each word is erased once it has been fetched. wipe_i overwrites the one at wipe_addr_i.
module pqg_mldsa_masked_witness
  import pqg_mldsa_pkg::*;
#(
  parameter  int SET   = 1,
  localparam int Words = DigestWords + CommitmentWords[SET] + ZWords[SET] + HintWords[SET],
  localparam int AddrW = $clog2(Words + 3)
) (
  input  logic        clk_i,
  input  logic        clear_i,  // between commands
  input  logic        wipe_i,
  input  logic [12:0] wipe_addr_i,
  input  logic        round_i,  // each for one cycle
  input  logic        kept_i,

  input  logic [63:0] given_i,  // μ, straight from the port
  input  logic        given_valid_i,
  input  logic [63:0] word_i,
  input  logic        word_valid_i,

  output logic        expects_o,
  output logic        agrees_o,
  output logic        in_signature_o,  // of the word that it expects, and so is the next
  output logic        is_last_o,
  output logic        is_sent_o
);
  localparam int Ahead = 2;  // words that have been fetched beyond those that have come

  logic [63:0]      fetched, expected_q, written;
  logic [AddrW-1:0] write_at_q, read_at_q;
  logic             kept_q, erases_q, fetches, takes_given, writes, unused_wipe_addr;

  assign fetches          = kept_i || kept_q || (expects_o && word_valid_i);
  assign takes_given      = given_valid_i && write_at_q < AddrW'(DigestWords);
  assign writes           = expects_o ? erases_q : takes_given || word_valid_i;
  assign written          = expects_o ? '0 : given_valid_i ? given_i : word_i;
  assign agrees_o         = word_i == expected_q;
  assign unused_wipe_addr = ^wipe_addr_i;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {expected_q, write_at_q, read_at_q, kept_q, erases_q, expects_o, in_signature_o, is_last_o, is_sent_o} <= '0;
    end else begin
      {kept_q, erases_q} <= {kept_i, fetches};
      if (kept_i) {expects_o, write_at_q} <= {1'b1, AddrW'(0)};
      else if (round_i) write_at_q <= AddrW'(DigestWords);
      else if (writes) write_at_q <= write_at_q + 1'b1;

      if (fetches) begin
        expected_q     <= fetched;
        read_at_q      <= read_at_q + 1'b1;
        in_signature_o <= read_at_q == AddrW'(DigestWords + Ahead - 1) || (in_signature_o && !is_last_o);
        is_last_o      <= read_at_q == AddrW'(Words + Ahead - 2);
        is_sent_o      <= is_last_o;
      end
    end
  end

  pqg_wiped_ram #(.WIDTH(64), .DEPTH(1 << AddrW), .STYLE("block")) u_words (
    .clk_i, .clear_i(wipe_i), .wipe_addr_i(wipe_addr_i[AddrW-1:0]), .we_i(writes), .waddr_i(write_at_q),
    .wdata_i(written), .re_i(fetches), .raddr_i(read_at_q), .rdata_o(fetched)
  );
endmodule
