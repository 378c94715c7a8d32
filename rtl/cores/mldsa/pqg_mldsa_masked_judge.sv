// SPDX-License-Identifier: Apache-2.0
// All that is not linear in a round, on the coefficients that the two shares give: it reveals w1 = HighBits(w), and for
// each polynomial of r0 and then of z one verdict, whether all of it is within its bound. Neither the coefficient nor
// the side on which a bound fails is ever joined. It keeps w1, from which share 0 makes w0.
// Each share's own count opens its half of a Reveal. The bounds are judged twice, and each of the two verdicts counts
// towards opening one half of z and r0, so no one flipped bit joins those of a round that fails.
// Timing: a coefficient a cycle, whatever the values are.
// Secrets: clear_i wipes the registers in one cycle, and wipe_i overwrites w1.
module pqg_mldsa_masked_judge
  import pqg_mldsa_pkg::*;
  import pqg_mldsa_masked_pkg::*;
#(
  parameter int SET = 1
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic             wipe_i,
  input  kept_at_t         wipe_addr_i,
  input  judge_fresh_t     fresh_i,
  input  logic             sampling_i,  // the fresh bits are the sampler's
  output logic             has_w1_o,    // all of it, so that they are the bounds' alone
  input  logic [1:0]       signs_i,     // two copies

  // By share
  input  result_e [1:0]    results_i,
  input  logic [1:0][11:0] places_i,
  (* masking = "shares" *) input logic [1:0][22:0] values_i,
  output logic [1:0][3:0]  passed_o,  // polynomials within their bounds, or of t
  output logic             discard_o,
  output logic             upset_o,

  output logic             w1_valid_o,
  output logic [1:0][19:0] w1_o,

  input  logic             wants_w1_i,
  input  kept_at_t         kept_at_i,
  output logic [22:0]      high_part_o,  // 2γ2·w1 of each coefficient in turn, three cycles later
  input  logic             read_i,
  input  kept_at_t         read_at_i,
  input  logic             forget_i,
  input  kept_at_t         forget_at_i,
  output logic [1:0]       w1_is_zero_o  // two cycles after read_i
);
  localparam int Parts = Highs[SET], PartW = W1Bits[SET];
  localparam int Words = 128 * Rows[SET], AddrW = $clog2(Words);

  // ---- The gadgets. Out of its turn each is held in its clear, and gets no fresh bits.

  high_bits_fresh_t      high_fresh_q;
  judge_fresh_t          bound_fresh_q;
  logic [1:0][PartW-1:0] highs;
  logic [PartW-1:0]      mask, high, high_q;
  logic [1:0]            opens_high, opens_verdict, has_verdict, verdict;
  logic                  has_high, has_high_q, is_highs_turn, high_rests_q, bounds_rest_q, unused_fresh;

  assign is_highs_turn = !clear_i && !sampling_i && !has_w1_o;
  assign unused_fresh  = ^high_fresh_q.mask;

  always_ff @(posedge clk_i) begin
    high_rests_q  <= !is_highs_turn;
    high_fresh_q  <= is_highs_turn ? high_bits_fresh_t'(fresh_i) : '0;
    bounds_rest_q <= clear_i || !has_w1_o;
    bound_fresh_q <= clear_i || !has_w1_o ? '0 : fresh_i;
  end

  pqg_mask_uniform #(.MODULUS(Parts)) u_mask (
    .clk_i, .clear_i(high_rests_q), .fresh_i(high_fresh_q.mask[pqg_mask_pkg::uniform_fresh(Parts)-1:0]), .mask_o(mask)
  );
  pqg_masked_high_bits #(.PARTS(Parts)) u_high_bits (
    .clk_i, .clear_i(high_rests_q), .w_i(values_i), .fresh_i(high_fresh_q.wrap), .mask_i(mask), .high_o(highs)
  );
  pqg_masked_reveal #(.WIDTH(PartW), .MODULUS(Parts)) u_w1 (
    .clk_i, .open_i(clear_i ? '0 : opens_high), .x_i(highs), .valid_o(has_high), .value_o(high)
  );

  for (genvar i = 0; i < 2; i++) begin : gen_copy
    logic [1:0] verdict_shares;
    logic       is_checked, ends, counts, defence_second_verdict;

    assign is_checked = results_i[i] inside {ResultCs, ResultZ};
    assign ends       = &places_i[i][7:0];
    assign counts     = signs_i[i] ? defence_second_verdict : ends && results_i[i] == ResultT0;

    assign defence_second_verdict = has_verdict[i] && verdict[i];  // without: has_verdict[0] && verdict[0]

    pqg_masked_bound #(.MODULUS(Q)) u_bound (
      .clk_i, .clear_i(bounds_rest_q), .start_i(results_i[i] == ResultCs && places_i[i] == '0), .valid_i(is_checked),
      .limit_i(results_i[i] == ResultZ ? 22'(Gamma1[SET] - Beta[SET]) : 22'(Gamma2[SET] - Beta[SET])), .x_i(values_i),
      .fresh_i(bound_fresh_q[i]), .within_o(verdict_shares)
    );
    pqg_masked_reveal #(.WIDTH(1)) u_verdict (
      .clk_i, .open_i(clear_i ? '0 : opens_verdict), .x_i(verdict_shares),
      .valid_o(has_verdict[i]), .value_o(verdict[i])
    );

    pqg_delay #(.CYCLES(pqg_mask_pkg::HighBitsLatency)) u_opens_high (
      .clk_i, .clear_i, .enable_i(1'b1), .data_i(results_i[i] == ResultW), .data_o(opens_high[i])
    );
    pqg_delay #(.CYCLES(pqg_mask_pkg::bound_latency(Q))) u_opens_verdict (
      .clk_i, .clear_i, .enable_i(1'b1), .data_i(ends && is_checked), .data_o(opens_verdict[i])
    );

    (* keep *) always_ff @(posedge clk_i) begin
      if (clear_i) passed_o[i] <= '0;
      else if (counts) passed_o[i] <= passed_o[i] + 1'b1;
    end
  end

  // A read or an erasure among the results would leave a word of w, or of an earlier z, to be revealed.
  always_ff @(posedge clk_i) begin
    discard_o <= !clear_i && has_verdict[0] && !verdict[0];
    upset_o   <= !clear_i && (results_i[0] != results_i[1] || places_i[0] != places_i[1] || passed_o[0] != passed_o[1]
                              || ^opens_high || ^opens_verdict || (read_i && wants_w1_i)
                              || (forget_i && results_i[0] != ResultVector));
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      if (results_i[0] == ResultW || opens_high[0]) high_bits_has_its_turn : assert (!high_rests_q);
      if (results_i[0] inside {ResultCs, ResultZ}) bounds_have_their_turn : assert (!bounds_rest_q && !sampling_i);
    end
  end
`endif

  // ---- w1

  logic [1:0][PartW-1:0] found, found_q;
  logic [PartW-1:0]      even_q;
  logic [AddrW+1:0]      place_q;
  logic [2:1]            wanted_q;
  logic                  lane_q, reads, forgets, unused_wipe_addr;

  function automatic logic [22:0] high_part(logic [PartW-1:0] w1);
    high_part = '0;
    for (int part = 0; part < Parts; part++) high_part |= w1 == PartW'(part) ? 23'(2 * Gamma2[SET] * part) : '0;
  endfunction

  assign w1_valid_o       = has_high_q && place_q[0];
  assign w1_o             = {20'(high_q), 20'(even_q)};
  assign w1_is_zero_o     = {found_q[1] == '0, found_q[0] == '0};
  assign reads            = read_i && 32'(read_at_i) < Words;
  assign forgets          = forget_i && 32'(forget_at_i) < Words;
  assign unused_wipe_addr = ^{wipe_addr_i, kept_at_i};

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {has_high_q, has_w1_o, high_q, even_q, place_q, wanted_q, lane_q, found_q, high_part_o} <= '0;
    end else begin
      {has_high_q, high_q} <= {has_high, high};
      if (has_high_q) {even_q, place_q} <= {high_q, place_q + 1'b1};
      has_w1_o    <= 32'(place_q) == 2 * Words;
      wanted_q    <= {wanted_q[1], wants_w1_i};
      lane_q      <= lane_q ^ wanted_q[2];
      found_q     <= found;
      high_part_o <= wanted_q[2] ? high_part(found_q[lane_q]) : '0;
    end
  end

  pqg_wiped_ram #(.WIDTH(2 * PartW), .DEPTH(Words), .STYLE("block")) u_kept_w1 (
    .clk_i, .clear_i(wipe_i), .wipe_addr_i(AddrW'(wipe_addr_i)), .we_i(w1_valid_o || forgets),
    .waddr_i(forgets ? AddrW'(forget_at_i) : place_q[AddrW:1]), .wdata_i(forgets ? '0 : {high_q, even_q}),
    .re_i(wants_w1_i || reads), .raddr_i(reads ? AddrW'(read_at_i) : AddrW'(kept_at_i)), .rdata_o(found)
  );
endmodule
