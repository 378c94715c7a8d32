// SPDX-License-Identifier: Apache-2.0
// The jobs of verification: from a signature in RAM to the FORS key, or through one layer to its root.
// Results overwrite the signature. The FORS trees are climbed side by side, a height at a time, so that no hash
// waits for the one before it.
// Timing: two cycles pass between one job and the next, and a chain without steps takes three.
module pqg_hypertree_climber #(
  parameter  int NODE_WORDS  = 2,
  parameter  int HEIGHT      = 3,
  parameter  int FORS_TREES  = 33,
  parameter  int FORS_HEIGHT = 6,
  localparam int ForsTreeW   = $clog2(FORS_TREES)
) (
  input  logic                    clk_i,
  input  logic                    clear_i,
  input  logic                    start_i,
  input  logic                    fors_i,  // holds while busy; the FORS trees come first, then each layer in turn
  output logic                    busy_o,  // until the last job is accepted

  input  logic [8:0]              leaf_i,  // pqg_hypertree_digest
  output logic [ForsTreeW-1:0]    fors_tree_o,
  input  logic [FORS_HEIGHT-1:0]  fors_leaf_i,
  output logic                    next_chain_o,
  input  logic [6:0]              chain_i,
  input  logic                    last_chain_i,
  input  logic [3:0]              digit_i,

  output pqg_hypertree_pkg::job_t job_o,
  output logic                    job_valid_o,
  input  logic                    job_accepted_i
);
  localparam int Chains = pqg_hypertree_pkg::chains(NODE_WORDS);

  typedef pqg_hypertree_pkg::place_t place_t;
  typedef enum logic [2:0] {StIdle, StForsLeaves, StForsKey, StChains, StLeaf, StClimb} state_e;

  state_e      state_q, state_d;
  place_t      own_q;     // where this tree's part of the signature starts, and where its latest node goes
  logic [6:0]  offset_q;  // of the next node of that part
  place_t      next_q;    // their sum
  logic [3:0]  height_q;
  logic [1:0]  settled_q;
  logic        on_right_q, skips_q;
  logic [18:0] under;
  logic [15:0] sides;
  logic        moves, last_tree, at_top;

  assign under        = fors_i ? 19'({fors_tree_o, fors_leaf_i}) : 19'(leaf_i);
  assign sides        = 16'(under << 1);
  assign last_tree    = !fors_i || fors_tree_o == ForsTreeW'(FORS_TREES - 1);
  assign at_top       = height_q == 4'(fors_i ? FORS_HEIGHT : HEIGHT);
  assign job_valid_o  = settled_q[1] && !skips_q;
  assign moves        = settled_q[1] && (skips_q || job_accepted_i);
  assign next_chain_o = moves && state_q == StChains;

  always_comb begin
    state_d        = state_q;
    job_o          = pqg_hypertree_pkg::job_on(pqg_hypertree_pkg::SinkOne, next_q, 1);
    job_o.leaf     = leaf_i;
    job_o.height   = height_q;
    job_o.second   = on_right_q ? own_q : next_q;
    job_o.route.to = own_q;

    unique case (state_q)
      StForsLeaves: begin
        job_o.kind  = pqg_hypertree_pkg::KindForsNode;
        job_o.under = under;
        if (moves && last_tree) state_d = StClimb;
      end
      StForsKey: begin
        job_o.sink            = pqg_hypertree_pkg::SinkMany;
        job_o.kind            = pqg_hypertree_pkg::KindForsKey;
        job_o.waits           = 1'b1;
        job_o.first           = pqg_hypertree_pkg::AtParts;
        job_o.count           = 9'(FORS_TREES);
        job_o.route.to_digest = 1'b1;
        if (moves) state_d = StIdle;
      end
      StChains: begin
        job_o.kind     = pqg_hypertree_pkg::KindChainStep;
        job_o.chain    = chain_i;
        job_o.under    = 19'(digit_i);
        job_o.route.to = next_q;
        if (moves && last_chain_i) state_d = StLeaf;
      end
      StLeaf: begin
        job_o.sink  = pqg_hypertree_pkg::SinkMany;
        job_o.kind  = pqg_hypertree_pkg::KindLeaf;
        job_o.waits = 1'b1;
        job_o.first = own_q;
        job_o.count = 9'(Chains);
        if (moves) state_d = StClimb;
      end
      StClimb: begin
        job_o.sink  = pqg_hypertree_pkg::SinkPair;
        job_o.kind  = fors_i ? pqg_hypertree_pkg::KindForsNode : pqg_hypertree_pkg::KindXmssNode;
        job_o.waits = fors_tree_o == '0;
        job_o.first = on_right_q ? next_q : own_q;
        job_o.jumps = 1'b1;
        job_o.count = 9'd2;
        job_o.under = under;
        if (!fors_i) job_o.leaf = '0;
        // The FORS roots gather in a row, over nodes that have been read by then.
        if (at_top) job_o.route.to = pqg_hypertree_pkg::AtParts + place_t'(fors_tree_o);
        job_o.route.to_digest = at_top && !fors_i;
        if (moves && last_tree && at_top) state_d = fors_i ? StForsKey : StIdle;
      end
      default: if (start_i) state_d = fors_i ? StForsLeaves : StChains;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q     <= StIdle;
      busy_o      <= 1'b0;
      own_q       <= '0;
      offset_q    <= '0;
      next_q      <= '0;
      height_q    <= '0;
      fors_tree_o <= '0;
      settled_q   <= '0;
      on_right_q  <= 1'b0;
      skips_q     <= 1'b0;
    end else begin
      state_q    <= state_d;
      busy_o     <= state_d != StIdle;
      settled_q  <= busy_o && !moves ? {settled_q[0], 1'b1} : '0;
      next_q     <= own_q + place_t'(offset_q);
      on_right_q <= sides[height_q];
      skips_q    <= state_q == StChains && digit_i == 4'(pqg_hypertree_pkg::ChainSteps);

      if (!busy_o && start_i) begin
        own_q    <= fors_i ? pqg_hypertree_pkg::AtParts : next_q;
        offset_q <= '0;
      end else if (moves && state_q == StChains) begin
        offset_q <= offset_q + 7'd1;
      end else if (moves && state_q == StLeaf) begin
        height_q <= 4'd1;
      end else if (moves && state_q != StForsKey) begin
        if (last_tree) begin
          fors_tree_o <= '0;
          offset_q    <= offset_q + 7'd1;
          height_q    <= at_top ? '0 : height_q + 4'd1;
          if (fors_i && !at_top) own_q <= pqg_hypertree_pkg::AtParts;
        end else begin
          fors_tree_o <= fors_tree_o + 1'b1;
          own_q       <= own_q + place_t'(FORS_HEIGHT + 1);
        end
      end
    end
  end
endmodule
