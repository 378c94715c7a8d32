// SPDX-License-Identifier: Apache-2.0
// The first register of pqg_slhdsa_ring, and what goes into each of its lanes: the last stage's result, the next
// block, PK.seed and the address, the value of the hash before, and padding. The block has zeros where those go.
// Secrets: clear_i wipes it in one cycle.
module pqg_slhdsa_entry #(
  parameter int NODE_WORDS = 2,
  parameter bit LUT4       = 1'b0  // nothing but one XOR may follow χ
) (
  input  logic                           clk_i,
  input  logic                           clear_i,
  input  logic                           advance_i,
  input  logic                           passes_i,  // these five as in pqg_slhdsa_ring
  input  logic                           steps_i,
  input  logic                           absorbs_i,
  input  logic                           addressed_i,
  input  logic                           not_plain_i,
  input  logic                           empties_i,  // no hash takes the place
  input  logic                           single_i,   // a hash of one node begins
  input  logic                           pair_i,     // or one of two
  input  logic                           closes_i,
  input  pqg_keccak_pkg::lane_t          turned_i[25],  // zero without passes_i; its first row only with LUT4
  input  logic [NODE_WORDS-1:0][63:0]    value_i,
  input  pqg_keccak_pkg::lane_t          block_i[pqg_slhdsa_pkg::Rate],
  input  logic [NODE_WORDS-1:0][63:0]    seed_i,
  input  pqg_slhdsa_pkg::address_words_t address_i,
  output pqg_keccak_pkg::lane_t          state_o[25],
  output pqg_slhdsa_pkg::digest_lanes_t  digest_o
);
  localparam int Rate      = pqg_slhdsa_pkg::Rate;
  localparam int RowLanes  = 5;
  localparam int NodesLane = NODE_WORDS + pqg_slhdsa_pkg::AddressWords;

  typedef pqg_keccak_pkg::lane_t lane_t;

  for (genvar i = 0; i < 25; i++) begin : gen_lane
    lane_t lane_q, summed, entered;
`ifdef PQG_LUT4
    (* keep *)  // in a LUT of its own, it leaves χ's fourth input to add it
`endif
    lane_t added;

    assign summed = passes_i || LUT4 || i >= RowLanes ? turned_i[i] ^ added : added;

    if (i < NODE_WORDS) begin : gen_seed
      assign added = passes_i ? (not_plain_i ? block_i[i] : '0) : not_plain_i ? seed_i[i] : block_i[i];
    end else if (i < NodesLane) begin : gen_address
      assign added = (absorbs_i ? block_i[i] : '0) | (addressed_i ? address_i[i-NODE_WORDS] : '0);
    end else if (i < Rate) begin : gen_padded
      logic  has_suffix, has_end_bit;
      lane_t padding;

      assign has_suffix  = (i == NodesLane + NODE_WORDS && single_i) || (i == NodesLane + 2 * NODE_WORDS && pair_i);
      assign has_end_bit = i == Rate - 1 && (steps_i || (absorbs_i && closes_i));
      assign padding     = {has_end_bit, has_suffix ? 63'(pqg_xof_pkg::ShakeSuffix) : 63'd0};
      assign added       = (absorbs_i ? block_i[i] : '0) | padding;
    end else begin : gen_capacity
      assign added = '0;
    end

    if (i < NodesLane || i >= NodesLane + NODE_WORDS) begin : gen_plain
      assign {entered, state_o[i]} = {summed, lane_q};
    end else if (!LUT4) begin : gen_value_chosen
      assign {entered, state_o[i]} = {steps_i ? value_i[i-NodesLane] : summed, lane_q};
    end else begin : gen_value_apart  // in a register of its own, while lane_q is zero
      lane_t value_q;
      assign {entered, state_o[i]} = {summed, lane_q | value_q};

      always_ff @(posedge clk_i) begin
        if (clear_i || (advance_i && !steps_i)) value_q <= '0;
        else if (advance_i) value_q <= value_i[i-NodesLane];
      end
    end

    // The seed's lanes have no choice left for zero, so a place that stays empty resets them.
    always_ff @(posedge clk_i) begin
      if (clear_i || (i < NODE_WORDS && advance_i && empties_i)) lane_q <= '0;
      else if (advance_i) lane_q <= entered;
    end

    if (i < pqg_hypertree_pkg::DigestWords) begin : gen_digest
      assign digest_o[i] = lane_q;
    end
  end
endmodule
