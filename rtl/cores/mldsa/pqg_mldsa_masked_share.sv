// SPDX-License-Identifier: Apache-2.0
// The linear work on one share: the plain core's inbox, engine and outbox, the vectors, and a RAM of results.
// Public polynomials are share 0 beside a share 1 of zero, so both shares always make the same passes.
//
// A secret result leaves the engine a coefficient a cycle, is reduced, and is kept: w, z, t, or c·s2 - w0 = -r0 in the
// place of w. Each share counts for itself where it is, and so opens its own half of each Reveal.
// Timing: value_o follows the outbox by ten cycles, and kept_o follows read_i by two.
// Secrets: flush_i zeroes the registers. With it, erase_i overwrites the RAMs, but the key only with wipes_key_i.
module pqg_mldsa_masked_share
  import pqg_mldsa_pkg::*;
  import pqg_mldsa_masked_pkg::*;
#(
  parameter int SET     = 1,
  parameter int SLOTS   = 12,
  parameter bit USE_DSP = 1'b1
) (
  input  logic                     clk_i,
  input  logic                     flush_i,
  input  erase_t                   erase_i,
  input  logic                     wipes_key_i,
  output logic                     busy_o,

  input  logic [1:0][23:0]         fed_i,
  input  logic                     fed_valid_i,
  output logic                     fed_ready_o,
  input  logic                     challenge_busy_i,
  input  challenge_t               challenge_i,

  input  pass_t                    pass_i,
  input  logic                     pass_valid_i,
  output logic                     pass_ready_o,
  output logic                     wants_ones_o,  // in the place of Â
  input  logic                     matrix_available_i,
  output logic                     matrix_read_o,
  input  logic [Lanes-1:0][22:0]   matrix_i,

  // For pqg_mldsa_masked_refresher
  output logic                     may_read_o,
  input  logic                     key_read_i,
  input  vector_at_t               key_read_at_i,
  output coefficient_t [Lanes-1:0] key_o,
  output logic                     may_write_o,
  input  logic                     key_write_i,
  input  vector_at_t               key_write_at_i,
  input  logic [Lanes-1:0][22:0]   key_i,

  input  logic                     advance_i,
  output result_e                  public_o,  // ResultVector stands for none, here and below
  output coefficient_t [1:0]       public_values_o,

  output logic                     keeping_o,
  output logic                     wants_w1_o,  // at kept_at_o
  output kept_at_t                 kept_at_o,
  input  logic [22:0]              high_part_i,  // 2γ2·w1, three cycles later, for share 0
  output result_e                  result_o,
  output logic [11:0]              place_o,
  output logic [22:0]              value_o,

  input  logic                     read_i,
  input  kept_at_t                 read_at_i,
  input  logic                     forget_i,
  input  kept_at_t                 forget_at_i,
  output logic [1:0][22:0]         kept_o
);
  localparam int WordW       = 7 - $clog2(Lanes);
  localparam int VectorWords = SLOTS * SlotWords;
  localparam int VectorW     = $clog2(VectorWords);
  localparam int KeptWords   = 128 * (Rows[SET] + Columns[SET]);
  localparam int KeptW       = $clog2(KeptWords);

  // ---- The engine

  result_e                     result, streamed;
  slot_t                       slot, vector_slot, drained_slot;
  logic [1:0][Lanes-1:0][23:0] inbox;
  coefficient_t [Lanes-1:0]    vector_q, drained;
  coefficient_t [2*Lanes-1:0]  transformed;
  logic [WordW-1:0]            inbox_word, outbox_word;
  logic [WordW:0]              vector_half, drained_half;
  logic                        engine_busy, outbox_busy, inbox_full, inbox_release, vector_read, drains;
  logic                        outbox_free, outbox_claim, outbox_write, is_secret, lane_q;

  assign busy_o       = engine_busy || outbox_busy || keeping_o;
  assign wants_ones_o = result == ResultZ;
  assign is_secret    = streamed inside {ResultW, ResultCs, ResultZ, ResultT0};
  assign public_o     = streamed == ResultWApprox ? ResultWApprox : streamed == ResultCt0 ? ResultCt0 : ResultVector;

  pqg_mldsa_inbox #(.LANES(Lanes)) u_inbox (
    .clk_i, .flush_i, .wipe_i(erase_i.work), .wipe_addr_i(erase_i.at[5:0]),
    .values_i(fed_i), .values_valid_i(fed_valid_i), .values_ready_o(fed_ready_o), .challenge_busy_i, .challenge_i,
    .full_o(inbox_full), .word_i(inbox_word), .halves_o(inbox), .release_i(inbox_release)
  );

  pqg_mldsa_engine #(.LANES(Lanes), .USE_DSP(USE_DSP)) u_engine (
    .clk_i, .flush_i, .wipe_i(erase_i.work), .wipe_addr_i(erase_i.at[WordW:0]), .busy_o(engine_busy),
    .pass_i, .pass_valid_i, .pass_ready_o,
    .inbox_full_i(inbox_full), .inbox_word_o(inbox_word), .inbox_i(inbox), .inbox_release_o(inbox_release),
    .matrix_available_i, .matrix_read_o, .matrix_i,
    .vector_read_o(vector_read), .vector_slot_o(vector_slot), .vector_half_o(vector_half), .vector_i(vector_q),
    .outbox_free_i(outbox_free), .outbox_claim_o(outbox_claim), .slot_o(slot), .result_o(result),
    .outbox_write_o(outbox_write), .outbox_word_o(outbox_word), .outbox_o(transformed)
  );

  pqg_mldsa_outbox #(.LANES(Lanes)) u_outbox (
    .clk_i, .flush_i, .busy_o(outbox_busy), .free_o(outbox_free), .claim_i(outbox_claim), .slot_i(slot),
    .result_i(result), .write_i(outbox_write), .word_i(outbox_word), .values_i(transformed),
    .vector_write_o(drains), .vector_slot_o(drained_slot), .vector_half_o(drained_half), .vector_o(drained),
    .advance_i(is_secret ? lane_q : advance_i), .result_o(streamed), .values_o(public_values_o)
  );

  // ---- The vectors. Share 1 lacks the public slots, and its products with them are not used.

  coefficient_t [Lanes-1:0] written;
  vector_at_t               read_at, write_at, wipe_at_q;
  logic                     wipes_q, vector_read_q, unused_erase;

  assign may_read_o   = !vector_read;
  assign may_write_o  = !drains;
  assign read_at      = vector_read ? {vector_slot, vector_half} : key_read_at_i;
  assign write_at     = wipes_q ? wipe_at_q : drains ? {drained_slot, drained_half} : key_write_at_i;
  assign unused_erase = ^erase_i;

  always_comb for (int i = 0; i < Lanes; i++) written[i] = drains ? drained[i] : coefficient_t'(key_i[i]);

  always_ff @(posedge clk_i) begin
    wipes_q       <= erase_i.vectors && (wipes_key_i || 32'(erase_i.at) < S2Slot[SET] * SlotWords);
    wipe_at_q     <= vector_at_t'(erase_i.at);
    vector_read_q <= vector_read;
    vector_q      <= vector_read_q ? key_o : '0;
  end

  pqg_ram #(.WIDTH(Lanes * CoefficientW), .DEPTH(VectorWords), .STYLE("block")) u_vectors (
    .clk_i, .clear_i(flush_i), .we_i((wipes_q || drains || key_write_i) && 32'(write_at) < VectorWords),
    .waddr_i(VectorW'(write_at)), .wdata_i(written), .re_i((vector_read || key_read_i) && 32'(read_at) < VectorWords),
    .raddr_i(VectorW'(read_at)), .rdata_o(key_o)
  );

  // ---- Secret results. A name's number is the cycle in which it holds its value.

  result_e [10:1]  results_q;
  coefficient_t    scaled_1;
  logic [1:0][22:0] found;
  logic [23:0]     value_8;
  logic [22:0]     w_6, w0_8;
  logic [11:0]     place_3;
  logic [5:4]      lanes_q;
  logic            ends_w, reads, read_q, unused_bits;

  assign result_o    = results_q[10];
  assign keeping_o   = results_q != '0;
  assign wants_w1_o  = results_q[3] == ResultCs;
  assign reads       = wants_w1_o || read_i;
  assign kept_at_o   = place_3[11:1];
  assign ends_w      = results_q[3] == ResultW && 32'(place_3) == 256 * Rows[SET] - 1;
  assign unused_bits = ^{value_8[23], read_at_i, forget_at_i};

  always_ff @(posedge clk_i) begin
    lane_q    <= !flush_i && is_secret && !lane_q;
    results_q <= flush_i ? '0 : {results_q[9:1], is_secret ? streamed : ResultVector};
    scaled_1  <= is_secret && !flush_i ? public_values_o[lane_q] : '0;
    place_3   <= flush_i || ends_w ? '0 : place_3 + 12'(results_q[3] != ResultVector);
    lanes_q   <= {lanes_q[4], place_3[0]};
    read_q    <= reads && !flush_i;
    kept_o    <= read_q ? found : '0;  // or a Reveal that opens too soon would find the last w
    w_6       <= results_q[5] == ResultCs ? kept_o[lanes_q[5]] : '0;
  end

  pqg_mldsa_rescale u_rescale (.clk_i, .enable_i(1'b1), .value_i(scaled_1), .keep_sign_i(1'b0), .value_o(value_8));

  pqg_mldsa_difference u_w0 (.clk_i, .clear_i(flush_i), .a_i(w_6), .b_i(high_part_i), .difference_o(w0_8));
  pqg_mldsa_difference u_value (.clk_i, .clear_i(flush_i), .a_i(value_8[22:0]), .b_i(w0_8), .difference_o(value_o));

  pqg_delay #(.WIDTH(12), .CYCLES(7)) u_place (
    .clk_i, .clear_i(flush_i), .enable_i(1'b1), .data_i(place_3), .data_o(place_o)
  );

  // A word is forgotten only while no result comes, when value_o is zero.
  for (genvar lane = 0; lane < 2; lane++) begin : gen_lane
    pqg_wiped_ram #(.WIDTH(23), .DEPTH(KeptWords), .STYLE("block")) u_kept (
      .clk_i, .clear_i(erase_i.work), .wipe_addr_i(KeptW'(erase_i.at)),
      .we_i(forget_i || (result_o != ResultVector && place_o[0] == 1'(lane))),
      .waddr_i(forget_i ? KeptW'(forget_at_i) : KeptW'(place_o[11:1])), .wdata_i(value_o),
      .re_i(reads), .raddr_i(read_i ? KeptW'(read_at_i) : KeptW'(kept_at_o)), .rdata_o(found[lane])
    );
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (forget_i && !flush_i) forgets_with_zero : assert (value_o == '0);
`endif
endmodule
