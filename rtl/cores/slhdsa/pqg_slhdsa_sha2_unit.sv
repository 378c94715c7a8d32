// SPDX-License-Identifier: Apache-2.0
// One job of SLH-DSA at a time, on SHA-256 (WIDTH = 32) or SHA-512 (WIDTH = 64).
// The framer feeds a job's first hash. With SHA-256 the unit then goes on by itself, to the end of a chain or from a
// FORS secret to its leaf. The address fills such a block's first five words, and the last result is there by then.
// Timing: 65 or 81 cycles a block, with no gap between hashes or jobs.
// Stalls: a block's last word waits until the result before it has been taken.
// Secrets: clear_i wipes it in one cycle.
module pqg_slhdsa_sha2_unit #(
  parameter int WIDTH      = 32,
  parameter int NODE_WORDS = 2,
  parameter int LEAF_BITS  = 3,  // how many bits of these two fields of an address can be set
  parameter int INDEX_BITS = 12
) (
  input  logic                          clk_i,
  input  logic                          clear_i,
  output logic                          busy_o,
  input  logic [4:0]                    layer_i,
  input  logic [63:0]                   tree_i,
  input  logic [8*WIDTH-1:0]            saved_i,

  output logic                          vacant_o,  // it can take a job's first word
  input  logic                          opens_i,   // and does, with its tag
  input  pqg_slhdsa_sha2_pkg::tag_t     tag_i,
  output logic                          fed_o,     // the words that follow are this unit's
  input  logic [WIDTH-1:0]              word_i,
  input  logic                          closes_i,  // read with a block's last word
  input  logic                          valid_i,
  output logic                          ready_o,

  output logic [8*WIDTH-1:0]            result_o,  // the first byte is the highest
  output pqg_slhdsa_sha2_pkg::outcome_t outcome_o,
  output logic                          saves_o,
  output logic                          result_valid_o,
  input  logic                          result_taken_i
);
  localparam logic [8*WIDTH-1:0] InitialValue = (8 * WIDTH)'(pqg_sha2_pkg::initial_value(WIDTH));

  pqg_slhdsa_sha2_pkg::tag_t tag_q;
  logic [8*WIDTH-1:0]        unused_chained;
  logic [WIDTH-1:0]          word;
  logic [3:0]                index;
  logic                      stepping_q, owes_q, saves_q, wanted, compressed, accepts, takes, ends, goes_on, shows;

  if (WIDTH == 32) begin : gen_steps
    localparam int          NodeBits = 64 * NODE_WORDS;
    localparam int          StepBits = 8 * pqg_slhdsa_sha2_pkg::AddressBytes + NodeBits;
    localparam logic [63:0] Length   = 64'(StepBits) + 64'd512;  // with the midstate's block

    logic [15:0][31:0] step;  // the block of a hash of the last result, word 0 highest

    assign step = {
      pqg_slhdsa_sha2_pkg::address_bytes(layer_i, tree_i, tag_q.address, LEAF_BITS, INDEX_BITS),
      result_o[8*WIDTH-1-:NodeBits], pqg_slhdsa_sha2_pkg::Mark, (504 - StepBits)'(Length)
    };
    assign word = stepping_q ? step[4'(~index)] : word_i;
  end else begin : gen_no_steps
    logic unused_position;

    assign unused_position = ^{layer_i, tree_i};
    assign word            = word_i;
  end

  assign accepts = wanted && !(owes_q && index == '1);
  assign takes   = opens_i || (accepts && (stepping_q || (fed_o && valid_i)));
  assign ends    = wanted && !owes_q && index == '1 && (stepping_q || (fed_o && valid_i && closes_i));
  assign goes_on = WIDTH == 32 && pqg_hypertree_pkg::goes_on(tag_q.address);
  assign shows   = tag_q.route.shown_after == '0;

  assign busy_o         = fed_o || stepping_q || owes_q;
  assign vacant_o       = wanted && !fed_o && !stepping_q;
  assign ready_o        = fed_o && accepts;
  assign result_valid_o = owes_q && compressed;
  assign saves_o        = result_valid_o && saves_q;

  pqg_sha2_compress #(.WIDTH(WIDTH)) u_compress (
    .clk_i, .clear_i, .in_data_i(word), .in_start_i(!fed_o), .in_valid_i(takes),
    .in_ready_o(wanted), .index_o(index), .state_i(tag_q.fresh ? InitialValue : saved_i), .digest_o(result_o),
    .chained_o(unused_chained), .digest_valid_o(compressed)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      tag_q      <= '0;
      outcome_o  <= '0;
      fed_o      <= 1'b0;
      stepping_q <= 1'b0;
      owes_q     <= 1'b0;
      saves_q    <= 1'b0;
    end else begin
      if (result_taken_i) owes_q <= 1'b0;
      if (opens_i) fed_o <= 1'b1;
      if (ends) begin
        fed_o               <= 1'b0;
        stepping_q          <= goes_on;
        owes_q              <= !goes_on || shows;
        saves_q             <= tag_q.saves;
        outcome_o.to_digest <= !tag_q.saves && tag_q.route.to_digest;
        outcome_o.stores    <= !tag_q.saves && !tag_q.route.to_digest && !goes_on;
        outcome_o.store_at  <= tag_q.route.to;
        outcome_o.shows     <= shows;
        outcome_o.show_at   <= tag_q.route.shown_at;
      end

      if (opens_i) begin
        tag_q <= tag_i;
      end else if (ends && goes_on) begin
        tag_q.address           <= pqg_hypertree_pkg::next_address(tag_q.address);
        tag_q.route.shown_after <= tag_q.route.shown_after - 5'd1;
      end
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && opens_i) opens_a_vacant_unit : assert (vacant_o && valid_i && index == '0);
    if (!clear_i && stepping_q && wanted && index == 4'(pqg_slhdsa_sha2_pkg::AddressBytes / 4)) begin
      result_is_in_time : assert (compressed);
    end
  end
`endif
endmodule
