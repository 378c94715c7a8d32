// SPDX-License-Identifier: Apache-2.0
// SHAKE256 for SLH-DSA: STAGES rounds of Keccak in a ring, with a register and a hash of its own before each.
// A hash goes round 24 / STAGES times. In the cycle of its last round, the entry replaces it by one of:
//   - the next step of its chain, or the leaf of its FORS secret, made of the result with no help from outside;
//   - itself with its next block absorbed;
//   - the first block of a new job, with PK.seed and the address put in.
// So a permutation takes 24 cycles of one stage, and no cycle lies between two of them.
// Stalls: the whole ring holds while a hash waits for its next block, or a result for value_ready_i.
// Secrets: a hash that ends leaves zeros behind, and clear_i wipes every stage in one cycle.
module pqg_slhdsa_ring #(
  parameter int NODE_WORDS = 2,
  parameter int LEAF_BITS  = 3,   // how many bits of these two fields of an address can be set
  parameter int INDEX_BITS = 12,
  parameter int STAGES     = 1
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  input  logic [NODE_WORDS-1:0][63:0] seed_i,  // these three hold while busy_o is high
  input  logic [4:0]                  layer_i,
  input  logic [63:0]                 tree_i,
  output logic                        busy_o,

  input  pqg_keccak_pkg::lane_t       block_i[pqg_slhdsa_pkg::Rate],  // pqg_slhdsa_block
  input  pqg_slhdsa_pkg::header_t     header_i,
  input  logic                        opens_i,
  input  logic                        closes_i,
  input  logic                        full_i,
  output logic                        take_o,

  output logic [6:0][63:0]            digest_o,
  output logic                        digest_valid_o,  // in the cycle after the last round of a signed_next job

  output logic [NODE_WORDS-1:0][63:0] value_o,  // in the cycle of the last round
  output logic                        stores_o,
  output pqg_slhdsa_pkg::place_t      store_at_o,
  output logic                        shows_o,
  output pqg_slhdsa_pkg::place_t      show_at_o,
  input  logic                        value_ready_i
);
  localparam int Rate      = pqg_slhdsa_pkg::Rate;
  localparam int Laps      = 24 / STAGES;
  localparam int LapW      = $clog2(Laps);
  localparam int Last      = STAGES - 1;
  localparam int NodesLane = NODE_WORDS + 4;

  typedef pqg_keccak_pkg::lane_t lane_t;

  // What travels with a hash.
  typedef struct packed {
    logic                     busy;
    logic                     unfinished;  // more blocks follow
    logic [LapW-1:0]          lap;
    pqg_slhdsa_pkg::address_t address;
    pqg_slhdsa_pkg::fate_t    fate;
  } tag_t;

  tag_t [STAGES-1:0] tag_q, tag_d;
  tag_t              leaving, coming, entering;
  lane_t             turned[STAGES][25], supplied[Rate];
  logic [3:0][63:0]  address;
  logic              advance, opens, addressed, single, pair, ending, ends, yields, continues;

  // What the entry does with the hash in the last stage. It is decided a cycle early, for a wide fan-out.
  logic passes_q;   // its state goes on to the first stage
  logic hungry_q;   // it absorbs its next block
  logic steps_q;    // its result starts the next hash
  logic lingers_q;  // it ends, but passes to be read from the register, which spares a LUT for each bit of a digest
  logic vacant_q;   // a new job may take its place

  assign leaving   = tag_q[Last];
  assign advance   = hungry_q ? full_i : value_ready_i || !(stores_o || shows_o);
  assign take_o    = full_i && advance && (opens_i ? vacant_q : hungry_q);
  assign opens     = full_i && opens_i && vacant_q;
  assign addressed = steps_q || (opens && header_i.sink != pqg_slhdsa_pkg::SinkMessage);
  assign single    = steps_q || (opens && header_i.sink == pqg_slhdsa_pkg::SinkOne);
  assign pair      = opens && header_i.sink == pqg_slhdsa_pkg::SinkPair;

  assign store_at_o = leaving.fate.to;
  assign show_at_o  = leaving.fate.shown_at;
  for (genvar i = 0; i < NODE_WORDS; i++) begin : gen_value
    assign value_o[i] = turned[Last][i];
  end

  always_comb begin
    busy_o = 1'b0;
    for (int s = 0; s < STAGES; s++) busy_o |= tag_q[s].busy;
  end

  always_comb begin
    entering      = leaving;
    entering.busy = vacant_q ? opens : !lingers_q;
    entering.lap  = passes_q && !hungry_q ? leaving.lap + 1'b1 : '0;
    if (hungry_q || vacant_q) entering.unfinished = !closes_i;
    if (vacant_q) begin
      entering.address = header_i.address;
      entering.fate    = header_i.fate;
    end else if (steps_q) begin
      entering.fate.shown_after = leaving.fate.shown_after - 5'd1;
      unique case (leaving.address.kind)
        pqg_slhdsa_pkg::KindForsSecret:  entering.address.kind = pqg_slhdsa_pkg::KindForsNode;
        pqg_slhdsa_pkg::KindChainSecret: entering.address.kind = pqg_slhdsa_pkg::KindChainStep;
        default:                         entering.address.index[3:0] = leaving.address.index[3:0] + 4'd1;
      endcase
    end
  end

  // The last stage gets its hash from the one before it or, where it is the only one, from itself.
  assign coming    = tag_q[pqg_size_pkg::max(Last - 1, 0)];
  assign ending    = coming.busy && coming.lap == LapW'(STAGES == 1 ? Laps - 2 : Laps - 1);
  assign ends      = ending && !coming.unfinished;
  assign yields    = ends && !coming.fate.signed_next;
  assign continues = coming.address.kind == pqg_slhdsa_pkg::KindChainStep ? coming.address.index[3:0] != 4'd14
                   : coming.address.kind inside {pqg_slhdsa_pkg::KindChainSecret, pqg_slhdsa_pkg::KindForsSecret};

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      passes_q  <= 1'b0;
      hungry_q  <= 1'b0;
      steps_q   <= 1'b0;
      lingers_q <= 1'b0;
      vacant_q  <= 1'b1;
      stores_o  <= 1'b0;
      shows_o   <= 1'b0;
    end else if (advance) begin
      passes_q  <= tag_d[Last].busy && !yields;
      hungry_q  <= ending && coming.unfinished;
      steps_q   <= yields && continues;
      lingers_q <= ends && coming.fate.signed_next;
      vacant_q  <= !tag_d[Last].busy || (yields && !continues);
      stores_o  <= yields && !continues;
      shows_o   <= yields && coming.fate.shown_after == '0;
    end
    digest_valid_o <= lingers_q;
  end

  assign address = {
    32'(layer_i), 96'(tree_i), 32'(entering.address.kind), 32'(entering.address.leaf[LEAF_BITS-1:0]),
    32'(entering.address.middle), 32'(entering.address.index[INDEX_BITS-1:0])
  };

  // The part of a block that does not pass through the block buffer.
  for (genvar i = 0; i < Rate; i++) begin : gen_supplied
    lane_t content, padding;

    if (i < NODE_WORDS) begin : gen_seed
      assign content = addressed ? seed_i[i] : '0;
    end else if (i < NodesLane) begin : gen_address
      assign content = addressed ? pqg_slhdsa_pkg::swap_bytes(address[NodesLane-1-i]) : '0;
    end else if (i < NodesLane + NODE_WORDS) begin : gen_result
      assign content = steps_q ? value_o[i-NodesLane] : '0;
    end else begin : gen_nothing
      assign content = '0;
    end

    assign padding = {
      i == Rate - 1 && (steps_q || ((opens || hungry_q) && closes_i)), 58'd0,
      {5{(i == NodesLane + NODE_WORDS && single) || (i == NodesLane + 2 * NODE_WORDS && pair)}}
    };
    assign supplied[i] = content | padding;
  end

  for (genvar s = 0; s < STAGES; s++) begin : gen_stage
    lane_t      state_q[25];
    logic [6:0] constant_q;

    pqg_keccak_round #(.SPARE(s == Last ? 3 : 0)) u_round (
      .state_i(state_q), .constant_i(constant_q), .state_o(turned[s])
    );

    if (s == 0) begin : gen_entry
      logic absorbs;

      assign tag_d[s] = entering;
      assign absorbs  = opens || hungry_q;
      for (genvar i = 0; i < 7; i++) begin : gen_digest
        assign digest_o[i] = state_q[i];
      end

      for (genvar i = 0; i < Rate; i++) begin : gen_rate
        lane_t passed;
        assign passed = passes_q ? turned[Last][i] : '0;

        always_ff @(posedge clk_i) begin
          if (clear_i) state_q[i] <= '0;
          else if (advance) state_q[i] <= passed ^ (absorbs ? block_i[i] : '0) ^ supplied[i];
        end
      end
      for (genvar i = Rate; i < 25; i++) begin : gen_capacity
        always_ff @(posedge clk_i) begin
          if (clear_i || (advance && !passes_q)) state_q[i] <= '0;
          else if (advance) state_q[i] <= turned[Last][i];
        end
      end
    end else begin : gen_plain
      assign tag_d[s] = tag_q[s-1];

      for (genvar i = 0; i < 25; i++) begin : gen_lane
        always_ff @(posedge clk_i) begin
          if (clear_i) state_q[i] <= '0;
          else if (advance) state_q[i] <= turned[s-1][i];
        end
      end
    end

    // An empty stage has no constant, so that its zeros stay zeros.
    always_ff @(posedge clk_i) begin
      if (clear_i) tag_q[s] <= '0;
      else if (advance) tag_q[s] <= tag_d[s];

      if (clear_i || (advance && !tag_d[s].busy)) constant_q <= '0;
      else if (advance) constant_q <= pqg_keccak_pkg::RoundConstants[32'(tag_d[s].lap)*STAGES+s][6:0];
    end
  end
endmodule
