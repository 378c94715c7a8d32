// SPDX-License-Identifier: Apache-2.0
// Holds what SLH-DSA signs next, and reads it as the trees need it. At first that is the message's digest, which
// names a leaf of each FORS tree and a position in the hypertree. Then it is the FORS key, and then each layer's root,
// whose digits say how far along each chain the signature lies.
// Timing: digit_o and fors_leaf_o follow chain_o and fors_tree_i by a cycle. next_chain_i must wait for digit_o.
module pqg_hypertree_digest #(
  parameter  int NODE_WORDS  = 2,
  parameter  int LAYERS      = 22,
  parameter  int HEIGHT      = 3,
  parameter  int FORS_TREES  = 33,
  parameter  int FORS_HEIGHT = 6,
  localparam int ForsTreeW   = $clog2(FORS_TREES)
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  input  pqg_hypertree_pkg::digest_t  hash_i,
  input  logic                        load_i,
  input  logic                        of_message_i,  // the hash is a message's, and also sets the position
  output logic [NODE_WORDS-1:0][63:0] node_o,

  input  logic                        to_start_i,  // tree 0, leaf 0
  input  logic                        next_layer_i,
  output logic [63:0]                 tree_o,
  output logic [8:0]                  leaf_o,

  input  logic [ForsTreeW-1:0]        fors_tree_i,
  output logic [FORS_HEIGHT-1:0]      fors_leaf_o,

  input  logic                        next_chain_i,  // after the last comes the first again
  output logic [6:0]                  chain_o,
  output logic                        last_chain_o,
  output logic [3:0]                  digit_o
);
  localparam int DigitBits      = pqg_hypertree_pkg::DigitBits;
  localparam int ChecksumDigits = pqg_hypertree_pkg::ChecksumDigits;
  localparam int Digits         = 64 * NODE_WORDS / DigitBits;  // of a node
  localparam int Chains         = pqg_hypertree_pkg::chains(NODE_WORDS);
  localparam int ChainW         = $clog2(Chains);
  localparam int ChecksumW      = $clog2(pqg_hypertree_pkg::ChainSteps * Digits + 1);
  localparam int TreeW          = (LAYERS - 1) * HEIGHT;

  // Where the digest's fields end, in bits from its start.
  localparam int TreeEnd = 8 * pqg_hypertree_pkg::digest_bytes(FORS_TREES * FORS_HEIGHT, TreeW, 0);
  localparam int LeafEnd = 8 * pqg_hypertree_pkg::digest_bytes(FORS_TREES * FORS_HEIGHT, TreeW, HEIGHT);
  localparam int HashW   = $bits(hash_i);
  localparam int HeldW   = pqg_size_pkg::max(FORS_TREES * FORS_HEIGHT, 64 * NODE_WORDS);

  if (LeafEnd > HashW || ChecksumW > DigitBits * ChecksumDigits) begin : gen_bad_sizes
    $error("pqg_hypertree_digest: the digest or the checksum is longer than any of FIPS 205");
  end

  // Both tables have entry 0 highest. Trees past the last repeat earlier ones, which makes the multiplexer smallest.
  localparam int DigitW   = $clog2(Digits);
  localparam int ForsBits = FORS_TREES * FORS_HEIGHT;
  localparam int ForsSpan = FORS_HEIGHT << ForsTreeW;

  logic [HeldW-1:0]                         held_q;  // as one big-endian number
  logic [TreeW+HEIGHT-1:0]                  position_q, position;
  logic [ChainW-1:0]                        chain_q;
  logic [ChecksumW-1:0]                     checksum_q;
  logic [2**ForsTreeW-1:0][FORS_HEIGHT-1:0] fors_leaves;
  logic [2**DigitW-1:0][DigitBits-1:0]      node_digits;
  logic [3:0][DigitBits-1:0]                checksum_digits;
  logic [DigitBits-1:0]                     digit;
  logic                                     in_node, unused_hash;

  for (genvar i = 0; i < NODE_WORDS; i++) begin : gen_word
    assign node_o[i] = pqg_hypertree_pkg::swap_bytes(held_q[HeldW-1-64*i-:64]);
  end

  if (ForsBits == ForsSpan) begin : gen_whole_forest
    assign fors_leaves = held_q[HeldW-1-:ForsBits];
  end else begin : gen_repeated_trees
    assign fors_leaves = {held_q[HeldW-1-:ForsBits], held_q[HeldW-1-ForsBits+ForsSpan/2-:ForsSpan-ForsBits]};
  end

  assign node_digits     = {held_q[HeldW-1-:64*NODE_WORDS], {(DigitBits * (2 ** DigitW - Digits)) {1'b0}}};
  assign checksum_digits = {(DigitBits * ChecksumDigits)'(checksum_q), checksum_q[DigitBits-1:0]};
  assign in_node         = chain_q < ChainW'(Digits);
  assign digit           = in_node ? node_digits[DigitW'(~chain_q)] : checksum_digits[2'(~chain_q)];

  assign unused_hash = ^hash_i;
  assign position    = {hash_i[HashW-TreeEnd+:TreeW], hash_i[HashW-LeafEnd+:HEIGHT]};
  assign tree_o      = 64'(position_q[HEIGHT+:TreeW]);
  assign leaf_o      = 9'(position_q[HEIGHT-1:0]);
  assign chain_o     = 7'(chain_q);

  always_ff @(posedge clk_i) begin
    if (clear_i) held_q <= '0;
    else if (load_i) held_q <= hash_i[HashW-1-:HeldW];

    if (clear_i || to_start_i) position_q <= '0;
    else if (of_message_i ? load_i : next_layer_i) position_q <= of_message_i ? position : position_q >> HEIGHT;

    if (clear_i || (next_chain_i && last_chain_o)) begin
      chain_q      <= '0;
      last_chain_o <= 1'b0;
      checksum_q   <= '0;
    end else if (next_chain_i) begin
      chain_q      <= chain_q + 1'b1;
      last_chain_o <= chain_q == ChainW'(Chains - 2);
      if (in_node) checksum_q <= checksum_q + {(ChecksumW - DigitBits)'(0), ~digit_o};
    end

    digit_o     <= clear_i ? '0 : digit;
    fors_leaf_o <= clear_i ? '0 : fors_leaves[ForsTreeW'(~fors_tree_i)];
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && next_chain_i) digit_has_settled : assert (digit_o == digit);
  end
`endif
endmodule
