// SPDX-License-Identifier: Apache-2.0
// The jobs of key generation and signing: they build all the FORS trees and their key, or one XMSS tree.
// Each hash is made once. A value that the signature shows is marked, and lands in its place from AtParts on.
//
// Leaves are pushed on a stack in batches of 2^BATCH_BITS, and each batch is reduced in place, a height at a time.
// So only the first hash of a height waits for a result. Above the batch, the top two nodes merge while they are
// siblings. The FORS trees are one forest, whose roots are all that is left on the stack.
// An XMSS leaf is hashed after the chains of the next leaf have started. Its own have ended by then.
// Timing: the jobs and their order depend on no data.
module pqg_hypertree_builder #(
  parameter  int NODE_WORDS    = 2,
  parameter  int HEIGHT        = 3,
  parameter  int FORS_TREES    = 33,
  parameter  int FORS_HEIGHT   = 6,
  parameter  int BATCH_BITS    = 8,
  parameter  int AT_XMSS_STACK = 43,
  parameter  int AT_ENDS       = 51,  // above that stack: the chains' ends of an odd leaf, and then of an even one
  parameter  int AT_FORS_STACK = 236,
  parameter  int FORS_END      = 531,
  localparam int ForsTreeW     = $clog2(FORS_TREES)
) (
  input  logic                    clk_i,
  input  logic                    clear_i,
  input  logic                    start_i,
  input  logic                    fors_i,       // holds while busy
  input  logic                    signs_i,      // holds while busy; otherwise the root is a new key's
  output logic                    busy_o,       // until the last job is accepted
  output logic                    last_leaf_o,  // its job is accepted, so those before it have been read

  input  logic [8:0]              leaf_i,  // pqg_hypertree_digest
  output logic [ForsTreeW-1:0]    fors_tree_o,
  input  logic [FORS_HEIGHT-1:0]  fors_leaf_i,
  output logic                    next_chain_o,
  input  logic [6:0]              chain_i,
  input  logic                    last_chain_i,
  input  logic [3:0]              digit_i,

  output pqg_hypertree_pkg::job_t job_o,  // valid while busy
  input  logic                    job_accepted_i
);
  localparam int Chains   = pqg_hypertree_pkg::chains(NODE_WORDS);
  localparam int TallestW = pqg_size_pkg::max(HEIGHT, FORS_HEIGHT);
  localparam int ReachW   = pqg_size_pkg::max(ForsTreeW + FORS_HEIGHT, HEIGHT + 1);

  localparam logic [ReachW-1:0] InBatch = ReachW'((1 << BATCH_BITS) - 1);

  typedef pqg_hypertree_pkg::place_t place_t;
  typedef enum logic [2:0] {StIdle, StChains, StLeaves, StNodes, StForsKey} state_e;

  state_e              state_q, state_d, next_leaf;
  logic [HEIGHT:0]     ahead_q;  // the leaf whose chains come next
  logic [ReachW-1:0]   reach_q;  // the last leaf under this node
  logic [3:0]          height_q;
  logic [TallestW-1:0] below_q;  // 2^height - 1
  logic [TallestW:0]   below_parent;
  place_t              base_q, from_q, to_q, parent_base, stack;
  logic                waits_q, all_chained, accepted, makes_node;

  // These follow the registers above by one or two cycles, which is before the job can be accepted.
  logic                ends_trees_q, ends_height_q, climbs_q, at_top_q, merges_q;
  logic [TallestW-1:0] apart;  // the bits in which this node's leaves differ from the signing leaf
  logic                is_signer_q, is_sibling_q;
  place_t              shown_part_q;
  logic [6:0]          shown_offset_q;

  // Where each FORS tree's part of the signature starts, as a table: one LUT a bit.
  typedef place_t [2**ForsTreeW-1:0] parts_t;

  function automatic parts_t fors_parts();
    parts_t parts = '0;
    for (int t = 0; t < FORS_TREES; t++) parts[t] = pqg_hypertree_pkg::AtParts + place_t'(t * (FORS_HEIGHT + 1));
    return parts;
  endfunction

  localparam parts_t ForsParts = fors_parts();

  function automatic place_t ends_of(logic odd_leaf);
    return place_t'(odd_leaf ? AT_ENDS : AT_ENDS + Chains);
  endfunction

  assign accepted     = busy_o && job_accepted_i;
  assign makes_node   = state_q == StLeaves || state_q == StNodes;
  assign next_chain_o = job_accepted_i && state_q == StChains;
  assign last_leaf_o  = accepted && state_q == StLeaves && ends_trees_q;
  assign fors_tree_o  = ForsTreeW'(reach_q >> FORS_HEIGHT);
  assign all_chained  = ahead_q[HEIGHT];
  assign next_leaf    = fors_i || all_chained ? StLeaves : StChains;
  assign below_parent = {below_q, 1'b1};
  assign stack        = place_t'(fors_i ? AT_FORS_STACK : AT_XMSS_STACK);
  assign parent_base  = base_q - place_t'(merges_q);
  assign apart        = fors_i ? TallestW'(reach_q[FORS_HEIGHT-1:0]) ^ TallestW'(fors_leaf_i)
                               : TallestW'(reach_q[HEIGHT-1:0]) ^ TallestW'(leaf_i[HEIGHT-1:0]);

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      StChains: if (accepted && last_chain_i && ahead_q != '0) state_d = StLeaves;
      StLeaves, StNodes: begin
        if (accepted) begin
          if (!ends_height_q) state_d = state_q == StNodes ? StNodes : next_leaf;
          else if (climbs_q) state_d = StNodes;
          else if (!ends_trees_q) state_d = next_leaf;
          else state_d = fors_i ? StForsKey : StIdle;
        end
      end
      StForsKey: if (accepted) state_d = StIdle;
      default: if (start_i) state_d = fors_i ? StLeaves : StChains;
    endcase
  end

  always_comb begin
    job_o                = pqg_hypertree_pkg::job_on(pqg_hypertree_pkg::SinkOne, pqg_hypertree_pkg::AtSecretSeed, 1);
    job_o.waits          = waits_q;
    job_o.leaf           = leaf_i;
    job_o.height         = height_q;
    job_o.route.to       = to_q;
    job_o.route.shown_at = shown_part_q + place_t'(shown_offset_q);

    unique case (state_q)
      StChains: begin
        job_o.kind     = pqg_hypertree_pkg::KindChainSecret;
        job_o.leaf     = 9'(ahead_q[HEIGHT-1:0]);
        job_o.chain    = chain_i;
        job_o.route.to = ends_of(ahead_q[0]) + place_t'(chain_i);
        if (is_signer_q) job_o.route.shown_after = 5'(digit_i);
      end
      StLeaves: begin
        if (fors_i) begin
          job_o.kind  = pqg_hypertree_pkg::KindForsSecret;
          job_o.under = 19'(reach_q);
          if (is_signer_q || is_sibling_q) job_o.route.shown_after = 5'(is_sibling_q);
        end else begin
          job_o.sink  = pqg_hypertree_pkg::SinkMany;
          job_o.kind  = pqg_hypertree_pkg::KindLeaf;
          job_o.first = ends_of(reach_q[0]);
          job_o.count = 9'(Chains);
          job_o.leaf  = 9'(reach_q[HEIGHT-1:0]);
          if (is_sibling_q) job_o.route.shown_after = '0;
        end
      end
      StNodes: begin
        job_o.sink  = pqg_hypertree_pkg::SinkPair;
        job_o.kind  = fors_i ? pqg_hypertree_pkg::KindForsNode : pqg_hypertree_pkg::KindXmssNode;
        job_o.first = from_q;
        job_o.count = 9'd2;
        job_o.under = 19'(reach_q);
        if (!fors_i) job_o.leaf = '0;
        if (is_sibling_q) job_o.route.shown_after = '0;
        if (at_top_q && !signs_i) job_o.route.to = pqg_hypertree_pkg::AtRoot;
        job_o.route.to_digest = at_top_q && signs_i && !fors_i;
      end
      default: begin
        job_o.sink            = pqg_hypertree_pkg::SinkMany;
        job_o.kind            = pqg_hypertree_pkg::KindForsKey;
        job_o.waits           = 1'b1;
        job_o.first           = place_t'(AT_FORS_STACK);
        job_o.count           = 9'(FORS_TREES);
        job_o.route.to_digest = 1'b1;
      end
    endcase
  end

  always_ff @(posedge clk_i) begin
    state_q <= clear_i ? StIdle : state_d;
    busy_o  <= !clear_i && state_d != StIdle;

    if (!busy_o) begin
      ahead_q  <= '0;
      reach_q  <= '0;
      height_q <= '0;
      below_q  <= '0;
      base_q   <= stack;
      from_q   <= stack;
      to_q     <= stack;
      waits_q  <= 1'b0;
    end else if (next_chain_o) begin
      if (last_chain_i) ahead_q <= ahead_q + 1'b1;
    end else if (accepted && makes_node) begin
      if (ends_height_q && climbs_q) begin
        reach_q  <= (reach_q & ~InBatch) | ReachW'(below_parent);
        height_q <= height_q + 4'd1;
        below_q  <= TallestW'(below_parent);
        base_q   <= parent_base;
        from_q   <= parent_base;
        to_q     <= parent_base;
        waits_q  <= 1'b1;
      end else begin
        reach_q <= reach_q + (ends_height_q ? '0 : ReachW'(below_q)) + 1'b1;
        from_q  <= from_q + place_t'(2);
        to_q    <= to_q + 1'b1;
        waits_q <= all_chained && (ends_height_q || state_q == StLeaves);  // the last leaf has no chains behind it
        if (ends_height_q) begin
          height_q <= '0;
          below_q  <= '0;
          base_q   <= to_q + 1'b1;
        end
      end
    end
  end

  always_ff @(posedge clk_i) begin
    ends_trees_q  <= reach_q == ReachW'((fors_i ? FORS_TREES << FORS_HEIGHT : 1 << HEIGHT) - 1);
    ends_height_q <= ends_trees_q || (reach_q & InBatch) == InBatch;
    at_top_q      <= height_q == 4'(fors_i ? FORS_HEIGHT : HEIGHT);
    climbs_q      <= !at_top_q && (reach_q & ReachW'(below_parent)) == ReachW'(below_parent);
    merges_q      <= height_q >= 4'(BATCH_BITS);

    is_sibling_q <= signs_i && {1'b0, apart | below_q} == below_parent;
    is_signer_q  <= fors_i ? apart == '0 && height_q == '0 : signs_i && ahead_q[HEIGHT-1:0] == HEIGHT'(leaf_i);
    shown_part_q <= fors_i ? ForsParts[fors_tree_o] : pqg_hypertree_pkg::AtParts;
    if (fors_i) shown_offset_q <= is_signer_q ? '0 : 7'(height_q) + 7'd1;
    else shown_offset_q <= state_q == StChains ? chain_i : 7'(Chains) + 7'(height_q);
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && accepted && makes_node) begin
      stack_fits : assert (to_q >= stack && to_q < place_t'(fors_i ? FORS_END : AT_ENDS));
    end
  end
`endif
endmodule
