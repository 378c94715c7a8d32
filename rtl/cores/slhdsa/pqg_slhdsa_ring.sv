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
  input  pqg_hypertree_pkg::header_t  header_i,
  input  logic                        opens_i,
  input  logic                        closes_i,
  input  logic                        fills_i,
  input  logic                        full_i,
  output logic                        take_o,

  output pqg_slhdsa_pkg::digest_lanes_t digest_o,
  output logic                          digest_valid_o,  // in the cycle after the last round of a to_digest job

  output logic [NODE_WORDS-1:0][63:0] value_o,  // in the cycle of the last round
  output logic                        stores_o,
  output pqg_hypertree_pkg::place_t   store_at_o,
  output logic                        shows_o,
  output pqg_hypertree_pkg::place_t   show_at_o,
  input  logic                        value_ready_i
);
  localparam int Laps      = 24 / STAGES;
  localparam int LapW      = $clog2(Laps);
  localparam int Last      = STAGES - 1;
  localparam int EndingLap = STAGES == 1 ? Laps - 2 : Laps - 1;  // a hash's lap, a cycle before its last round

`ifdef PQG_LUT4
  localparam bit Lut4 = 1'b1;
`else
  localparam bit Lut4 = 1'b0;
`endif

  typedef pqg_keccak_pkg::lane_t lane_t;

  // A stage's next round constant, by {the hash goes on, its lap in the stage before}. So the first stage's need not
  // wait for the new lap, and no multiplexer follows the table, which would let Yosys move it before its address.
  typedef logic [2*2**LapW-1:0][6:0] constants_t;

  function automatic constants_t constants_of(int stage);
    int first = stage == 0 ? STAGES : stage;
    constants_t constants = {(2 * 2 ** LapW) {pqg_keccak_pkg::RoundConstants[stage][6:0]}};
    for (int lap = 0; lap < Laps; lap++) begin
      constants[2**LapW+lap] = pqg_keccak_pkg::RoundConstants[(first+STAGES*lap)%24][6:0];
    end
    return constants;
  endfunction

  // What travels with a hash.
  typedef struct packed {
    logic                        busy;
    logic                        unfinished;  // more blocks follow
    logic [LapW-1:0]             lap;
    logic                        ending;      // lap is EndingLap
    logic                        continues;   // after its first lap: its result starts the next hash
    pqg_hypertree_pkg::address_t address;
    pqg_hypertree_pkg::route_t   route;
  } tag_t;

  tag_t [STAGES-1:0] tag_q, tag_d;
  tag_t              leaving, coming, entering;
  lane_t             states[STAGES][25], turned[STAGES][25];
  logic              advance, goes_round, single, pair, ends, yields;
  logic              needs_block_d, steps_d, vacant_d, opens_d, addressed_d, unused;

  pqg_slhdsa_pkg::address_words_t address;

  // What the entry does with the hash in the last stage. It is decided a cycle early, for a wide fan-out.
  logic passes_q;       // its state goes on to the first stage
  logic needs_block_q;  // it absorbs its next block
  logic steps_q;        // its result starts the next hash
  logic is_digest_q;    // it ends, but passes to be read from the register, which spares a LUT for each bit of a digest
  logic vacant_q;       // a new job may take its place
  logic opens_q;        // and does
  logic absorbs_q;      // a first block or a later one
  logic addressed_q;    // PK.seed and the address are put in
  logic not_plain_q;    // it needs a block or is addressed; with passes_q, this chooses for the seed's lanes in one LUT

  assign leaving = tag_q[Last];
  assign advance = needs_block_q ? full_i : value_ready_i || !(stores_o || shows_o);
  assign take_o  = absorbs_q && advance;
  assign single  = steps_q || (opens_q && header_i.sink == pqg_hypertree_pkg::SinkOne);
  assign pair    = opens_q && header_i.sink == pqg_hypertree_pkg::SinkPair;

  assign goes_round = passes_q && !needs_block_q;
  assign store_at_o = leaving.route.to;
  assign show_at_o  = leaving.route.shown_at;

  always_comb begin
    busy_o = 1'b0;
    for (int s = 0; s < STAGES; s++) busy_o |= tag_q[s].busy;
  end

  always_comb begin
    entering           = leaving;
    entering.busy      = vacant_q ? opens_q : !is_digest_q;
    entering.lap       = goes_round ? leaving.lap + 1'b1 : '0;
    entering.ending    = goes_round && leaving.lap == LapW'(EndingLap - 1);
    entering.continues = pqg_hypertree_pkg::goes_on(leaving.address);
    if (needs_block_q || vacant_q) entering.unfinished = !closes_i;
    if (vacant_q) begin
      entering.address = header_i.address;
      entering.route   = header_i.route;
    end else if (steps_q) begin
      entering.route.shown_after = leaving.route.shown_after - 5'd1;
      entering.address           = pqg_hypertree_pkg::next_address(leaving.address);
    end
  end

  // The last stage gets its hash from the one before it or, where it is the only one, from itself.
  assign coming = tag_q[pqg_size_pkg::max(Last - 1, 0)];
  assign ends   = coming.ending && !coming.unfinished;
  assign yields = ends && !coming.route.to_digest;
  assign unused = ^coming;

  assign needs_block_d = advance ? coming.ending && coming.unfinished : needs_block_q;
  assign steps_d       = advance ? yields && coming.continues : steps_q;
  assign vacant_d      = advance ? !tag_d[Last].busy || (yields && !coming.continues) : vacant_q;
  assign opens_d       = vacant_d && opens_i && !take_o && (full_i || fills_i);
  assign addressed_d   = steps_d || (opens_d && !pqg_hypertree_pkg::takes_message(header_i.sink));

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      passes_q      <= 1'b0;
      needs_block_q <= 1'b0;
      steps_q       <= 1'b0;
      is_digest_q   <= 1'b0;
      vacant_q      <= 1'b1;
      opens_q       <= 1'b0;
      absorbs_q     <= 1'b0;
      addressed_q   <= 1'b0;
      not_plain_q   <= 1'b0;
      stores_o      <= 1'b0;
      shows_o       <= 1'b0;
    end else begin
      needs_block_q <= needs_block_d;
      steps_q       <= steps_d;
      vacant_q      <= vacant_d;
      opens_q       <= opens_d;
      absorbs_q     <= opens_d || needs_block_d;
      addressed_q   <= addressed_d;
      not_plain_q   <= needs_block_d || addressed_d;
      if (advance) begin
        passes_q    <= tag_d[Last].busy && !yields;
        is_digest_q <= ends && coming.route.to_digest;
        stores_o    <= yields && !coming.continues;
        shows_o     <= yields && coming.route.shown_after == '0;
      end
    end
    digest_valid_o <= is_digest_q;
  end

  // A hash that does not pass leaves only its value, which lies in the first row. So that row is gated after χ, or
  // with four-input LUTs, where nothing may follow χ, it is made twice.
  logic [4:0][4:0] passing_rows;

  for (genvar x = 0; x < 5; x++) begin : gen_column
    logic busy_q, passing_q;
    assign passing_rows[x] = {{4{passing_q}}, Lut4 ? passing_q : busy_q};

    (* keep *) always_ff @(posedge clk_i) begin
      if (clear_i) {busy_q, passing_q} <= '0;
      else if (advance) {busy_q, passing_q} <= {tag_d[Last].busy, tag_d[Last].busy && !yields};
    end
  end

  if (Lut4) begin : gen_own_value
    logic [4:0][4:0] first_row;
    lane_t           valued[25];

    for (genvar x = 0; x < 5; x++) begin : gen_row
      assign first_row[x] = 5'(gen_column[x].busy_q);
    end
    always_comb for (int i = 0; i < NODE_WORDS; i++) value_o[i] = valued[i];

    pqg_keccak_round u_round (
      .state_i(states[Last]), .constant_i(gen_stage[Last].constant_q), .rows_i(first_row), .state_o(valued)
    );
  end else begin : gen_shared_value
    always_comb for (int i = 0; i < NODE_WORDS; i++) value_o[i] = turned[Last][i];
  end

  assign address = pqg_slhdsa_pkg::address_words(layer_i, tree_i, entering.address, LEAF_BITS, INDEX_BITS);

  pqg_slhdsa_entry #(.NODE_WORDS(NODE_WORDS), .LUT4(Lut4)) u_entry (
    .clk_i, .clear_i, .advance_i(advance), .passes_i(passes_q), .steps_i(steps_q), .absorbs_i(absorbs_q),
    .addressed_i(addressed_q), .not_plain_i(not_plain_q), .empties_i(vacant_q && !opens_q), .single_i(single),
    .pair_i(pair), .closes_i, .turned_i(turned[Last]), .value_i(value_o), .block_i, .seed_i, .address_i(address),
    .state_o(states[0]), .digest_o
  );

  for (genvar s = 0; s < STAGES; s++) begin : gen_stage
    localparam constants_t Constants = constants_of(s);
    localparam int         Before    = s == 0 ? Last : s - 1;

    logic [6:0] constant_q;

    pqg_keccak_round #(.SPARE(s == Last ? 3 : 0)) u_round (
      .state_i(states[s]), .constant_i(Lut4 && s == Last && !passes_q ? '0 : constant_q),
      .rows_i(s == Last ? passing_rows : '1), .state_o(turned[s])
    );

    if (s == 0) begin : gen_first
      assign tag_d[s] = entering;
    end else begin : gen_later
      assign tag_d[s] = tag_q[s-1];

      for (genvar i = 0; i < 25; i++) begin : gen_lane
        lane_t lane_q;
        assign states[s][i] = lane_q;

        always_ff @(posedge clk_i) begin
          if (clear_i) lane_q <= '0;
          else if (advance) lane_q <= turned[s-1][i];
        end
      end
    end

    // An empty stage has no constant, so that its zeros stay zeros.
    always_ff @(posedge clk_i) begin
      if (clear_i) tag_q[s] <= '0;
      else if (advance) tag_q[s] <= tag_d[s];

      if (clear_i || (advance && !tag_d[s].busy)) constant_q <= '0;
      else if (advance) constant_q <= Constants[{s > 0 || goes_round, tag_q[Before].lap}];
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i) opens_as_foreseen : assert (opens_q == (vacant_q && full_i && opens_i));
  end
`endif
endmodule
