// SPDX-License-Identifier: Apache-2.0
// Collects the next block of a hash, a word a cycle, while the ring works on earlier ones. Lanes that no word was
// written to are zero: the ring itself supplies PK.seed and the address, and pads the hashes of one or two nodes.
// Stalls: with OVERLAP the next block can start in the cycle that takes this one, so take_i reaches in_ready_o.
// Secrets: the block is wiped when it is taken, and by clear_i.
module pqg_slhdsa_block #(
  parameter int NODE_WORDS = 2,
  parameter bit OVERLAP    = 1'b0
) (
  input  logic                       clk_i,
  input  logic                       clear_i,
  input  logic [63:0]                in_word_i,
  input  logic                       in_opens_i,
  input  logic                       in_closes_i,
  input  pqg_hypertree_pkg::header_t in_header_i,  // with in_opens_i
  input  logic                       in_valid_i,
  output logic                       in_ready_o,

  output pqg_keccak_pkg::lane_t      block_o[pqg_slhdsa_pkg::Rate],
  output pqg_hypertree_pkg::header_t header_o,
  output logic                       opens_o,   // the first block of a job
  output logic                       closes_o,  // its last block
  output logic                       fills_o,   // with this cycle's word; a job's header_o has come before
  output logic                       full_o,
  input  logic                       take_i
);
  localparam int Rate      = pqg_slhdsa_pkg::Rate;
  localparam int NodesLane = NODE_WORDS + pqg_slhdsa_pkg::AddressWords;

  logic [Rate-1:0] lane_q, first_lane, lane;  // one-hot; lane_q is zero between jobs
  logic            writes;

  assign in_ready_o = !full_o || (OVERLAP && take_i);
  assign writes     = in_valid_i && in_ready_o;
  assign fills_o    = writes && (in_closes_i || lane[Rate-1]);
  assign first_lane = pqg_hypertree_pkg::takes_message(in_header_i.sink) ? Rate'(1) : Rate'(1) << NodesLane;
  assign lane       = lane_q | (in_opens_i ? first_lane : '0);

  for (genvar i = 0; i < Rate; i++) begin : gen_lane
    // A block starts in one of two lanes.
    localparam bit MayStart = OVERLAP && (i == 0 || i == NodesLane);

    always_ff @(posedge clk_i) begin
      if (clear_i || (take_i && !(MayStart && writes && lane[i]))) block_o[i] <= '0;
      else if (writes && lane[i]) block_o[i] <= in_word_i;
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      lane_q   <= '0;
      header_o <= '0;
      opens_o  <= 1'b0;
      closes_o <= 1'b0;
      full_o   <= 1'b0;
    end else begin
      if (take_i) begin
        opens_o <= 1'b0;
        full_o  <= 1'b0;
      end
      if (writes) begin
        lane_q   <= in_closes_i ? '0 : {lane[Rate-2:0], lane[Rate-1]};
        closes_o <= in_closes_i;
        full_o   <= fills_o;
        if (in_opens_i) begin
          header_o <= in_header_i;
          opens_o  <= 1'b1;
        end
      end
    end
  end
endmodule
