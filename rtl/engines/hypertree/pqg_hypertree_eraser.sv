// SPDX-License-Identifier: Apache-2.0
// Erases what signing and key generation leave in RAM, from the top down, as soon as it is spent:
//
//   | keys | R | a layer's signature | XMSS stack | odd leaf's ends | even leaf's ends | the rest that FORS used |
//   0                          AT_XMSS_STACK   AT_ENDS                                                      WORK_END
//
// The FORS trees' room goes while the layers are built, and most of the last tree's while its results leave.
// Signing stops above the keys. Any other command skips the signature, where it wrote nothing, and erases the keys;
// LOAD_PK only the secret one.
// Timing: a word in each cycle that the writer has free.
module pqg_hypertree_eraser #(
  parameter int NODE_WORDS    = 2,
  parameter int ADDR_W        = 12,
  parameter int AT_XMSS_STACK = 43,
  parameter int AT_ENDS       = 51,
  parameter int WORK_END      = 531
) (
  input  logic                      clk_i,
  input  logic                      signs_i,
  input  logic                      loads_pk_i,
  input  pqg_hypertree_pkg::spent_e spent_i,
  input  logic                      scrub_i,  // unless it signs, SpentAll follows this cycle
  output logic                      erase_o,
  output logic [ADDR_W-1:0]         erase_addr_o,
  input  logic                      erases_i
);
  localparam int Chains = pqg_hypertree_pkg::chains(NODE_WORDS);

  typedef logic [ADDR_W-1:0] word_t;

  localparam word_t SecretsEnd = word_t'(NODE_WORDS * pqg_hypertree_pkg::AtPublicSeed);
  localparam word_t KeysEnd    = word_t'(NODE_WORDS * pqg_hypertree_pkg::AtRandomiser);
  localparam word_t AtStack    = word_t'(NODE_WORDS * AT_XMSS_STACK);
  localparam word_t AtEvenEnds = word_t'(NODE_WORDS * (AT_ENDS + Chains));
  localparam word_t XmssEnd    = word_t'(NODE_WORDS * (AT_ENDS + 2 * Chains));
  localparam word_t WorkEnd    = word_t'(NODE_WORDS * WORK_END);

  word_t erased_q;  // the lowest word that is done
  word_t bottom;

  // Whether erased_q is at each limit. These are found a cycle early, since the sequencer and the writer wait for them.
  logic at_xmss_end_q, at_even_ends_q, at_stack_q, at_bottom_q;

  assign erase_addr_o = erased_q - 1'b1;
  assign bottom       = signs_i ? KeysEnd : '0;

  always_comb begin
    case (spent_i)
      pqg_hypertree_pkg::SpentFors:     erase_o = !at_xmss_end_q;
      pqg_hypertree_pkg::SpentEvenEnds: erase_o = !at_even_ends_q;
      pqg_hypertree_pkg::SpentTrees:    erase_o = !at_stack_q;
      pqg_hypertree_pkg::SpentAll:      erase_o = !at_bottom_q;
      default:                          erase_o = 1'b0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (scrub_i && !signs_i) begin
      erased_q <= loads_pk_i ? SecretsEnd : KeysEnd;
      {at_xmss_end_q, at_even_ends_q, at_stack_q, at_bottom_q} <= '0;
    end else if (spent_i == pqg_hypertree_pkg::SpentNothing) begin
      erased_q      <= signs_i ? WorkEnd : XmssEnd;
      at_xmss_end_q <= !signs_i || WorkEnd == XmssEnd;
      {at_even_ends_q, at_stack_q, at_bottom_q} <= '0;
    end else if (erases_i) begin
      erased_q       <= erase_addr_o;
      at_xmss_end_q  <= erased_q == XmssEnd + 1'b1;
      at_even_ends_q <= erased_q == AtEvenEnds + 1'b1;
      at_stack_q     <= erased_q == AtStack + 1'b1;
      at_bottom_q    <= erased_q == (bottom | word_t'(1));  // both values are even
    end
  end
endmodule
