// SPDX-License-Identifier: Apache-2.0
// All that happens to polynomials once they are back from the transform: rounding, the rules R1 to R3, and hints.
// It keeps the low part of w between a round's two halves, and gives the packer the fields of w1, z, t1 and t0.
// Timing: WIDTH coefficients a cycle, whatever their values are.
// Stalls: advance_o is low while y or the hints of a row are missing; the stages after that point never stall.
// Secrets: flush_i stops it, and zeros at its inputs then wipe its registers. w is erased behind the
//          hints, which read it last, and wipe_i overwrites it.
module pqg_mldsa_rounding
  import pqg_mldsa_pkg::*;
#(
  parameter bit SIGNS   = 1'b1,
  parameter int WIDTH   = 2,
  parameter int ROWS    = 4,     // of the largest set
  parameter bit ADDS_S2 = 1'b0,  // to t. Its fields come as y's do
  parameter bit KEEPS_E = 1'b1   // or else {w1 is zero, e} comes as y does, for each product with t0
) (
  input  logic                     clk_i,
  input  logic                     flush_i,
  input  logic                     wipe_i,
  input  logic [10:0]              wipe_addr_i,
  input  set_t                     set_i,
  output logic                     busy_o,
  output logic                     discard_o,

  input  result_e                  result_i,  // ResultVector stands for no value
  input  coefficient_t [WIDTH-1:0] values_i,
  output logic                     advance_o,

  input  logic [WIDTH-1:0][19:0]   y_i,
  input  logic                     y_valid_i,
  output logic                     y_ready_o,

  input  logic [WIDTH-1:0]         given_hints_i,
  input  logic                     given_hints_valid_i,
  output logic                     given_hints_ready_o,

  output logic [WIDTH-1:0]         hints_o,
  output logic                     hints_valid_o,

  output logic [WIDTH-1:0][18:0]   lows_o,  // of w
  output logic                     lows_valid_o,

  output result_e                  fields_of_o,  // ResultVector stands for none
  output logic [WIDTH-1:0][19:0]   fields_o
);
  localparam int Rescaling = 7;
  localparam int IndexW    = $clog2(256 / WIDTH);

  result_e [Rescaling:1]  rescaling_q;
  result_e [6:1]          stages_q;  // after the point where y and the hints join
  result_e                joining;
  logic [WIDTH-1:0][23:0] values;
  logic [WIDTH-1:0][18:0] lows;
  logic [WIDTH-1:0][5:0]  highs;
  logic [WIDTH-1:0]       high_is_zero;
  logic [3:1][WIDTH-1:0]  given_hints_q;
  logic                   keep_sign_q;

  function automatic logic takes_s2(result_e result);
    return ADDS_S2 && result inside {ResultT1, ResultT0};
  endfunction

  assign lows_o       = lows;
  assign lows_valid_o = stages_q[3] == ResultW;

  assign joining   = rescaling_q[Rescaling];
  assign advance_o = flush_i || !((y_ready_o && !y_valid_i) || (given_hints_ready_o && !given_hints_valid_i));
  assign busy_o    = rescaling_q != '0 || stages_q != '0;

  always_ff @(posedge clk_i) begin
    if (flush_i) begin
      rescaling_q         <= '0;
      stages_q            <= '0;
      given_hints_ready_o <= 1'b0;
      keep_sign_q         <= 1'b0;
    end else begin
      stages_q <= {stages_q[5:1], advance_o ? joining : ResultVector};
      if (advance_o) begin
        rescaling_q         <= {rescaling_q[Rescaling-1:1], SIGNS ? result_i : result_e'(result_i == ResultWApprox)};
        given_hints_ready_o <= rescaling_q[Rescaling-1] == ResultWApprox;
        keep_sign_q         <= (SIGNS && rescaling_q[Rescaling-2] inside {ResultCs, ResultCt0})
                               || takes_s2(rescaling_q[Rescaling-2]);
      end
    end
    given_hints_q <= {given_hints_q[2:1], given_hints_ready_o ? given_hints_i : '0};
  end

  for (genvar i = 0; i < WIDTH; i++) begin : gen_lane
    pqg_mldsa_rescale u_rescale (
      .clk_i, .enable_i(advance_o), .value_i(values_i[i]), .keep_sign_i(keep_sign_q), .value_o(values[i])
    );
    pqg_mldsa_decompose u_decompose (
      .clk_i, .set_i, .value_i(values[i][22:0]), .hint_i(given_hints_q[3][i]), .low_o(lows[i]),
      .high_is_zero_o(high_is_zero[i]), .high_o(highs[i])
    );
  end

  if (SIGNS) begin : gen_signer
    localparam int Words = ROWS << IndexW;
    localparam int AddrW = $clog2(Words);
    localparam by_set_t LastPlace = (Rows << IndexW) - One;
    localparam by_set_t LastOfZ   = (Columns << IndexW) - One;

    typedef struct packed {
      logic               w1_is_zero;
      logic signed [18:0] low;  // low(w), and later e
    } kept_t;

    kept_t [WIDTH-1:0]           found, found_q, responses, kept_q;
    logic [WIDTH-1:0][19:0]      z, fields_q;
    logic [WIDTH-1:0][22:0]      t_q;
    logic [WIDTH-1:0]            z_is_large, e_is_large, ct0_is_large;
    logic [AddrW-1:0]            place_q, write_at_q;
    logic [4:1]                  has_z_q;
    logic [WIDTH-1:0][23:0]      centred_q;
    logic [WIDTH-1:0][22:0]      reduced_q;
    logic                        joins, writes, past_z_q, past_z, unused_bits;
    logic                        reject_response_bound, reject_low_bound, reject_ct0_bound;

    // z has fewer polynomials than e in the larger sets.
    assign joins  = advance_o && joining != ResultVector;
    assign writes = stages_q[4] inside {ResultW, ResultCs, ResultCt0};
    assign past_z = place_q != AddrW'(LastPlace[set_i]) && (past_z_q || place_q == AddrW'(LastOfZ[set_i]));

    assign reject_response_bound = has_z_q[4] && z_is_large != '0;                 // R1
    assign reject_low_bound      = stages_q[4] == ResultCs && e_is_large != '0;     // R2
    assign reject_ct0_bound      = stages_q[4] == ResultCt0 && ct0_is_large != '0;  // R3

    assign hints_valid_o = stages_q[4] == ResultCt0;
    assign fields_of_o   = stages_q[4] == ResultCt0 || (stages_q[4] == ResultCs && !has_z_q[4]) ? ResultVector
                                                                                              : stages_q[4];

    always_comb begin
      unused_bits = ^wipe_addr_i;
      for (int i = 0; i < WIDTH; i++) begin
        fields_o[i] = stages_q[4] inside {ResultW, ResultWApprox} ? 20'(highs[i]) : fields_q[i];
      end
    end

    always_ff @(posedge clk_i) begin
      if (flush_i) begin
        {place_q, write_at_q, past_z_q, has_z_q, y_ready_o, discard_o} <= '0;
      end else begin
        if (joins) begin
          place_q  <= place_q == AddrW'(LastPlace[set_i]) ? '0 : place_q + 1'b1;
          past_z_q <= past_z;
        end
        if (advance_o) begin
          y_ready_o <= (rescaling_q[Rescaling-1] == ResultCs && !(joins ? past_z : past_z_q))
                       || takes_s2(rescaling_q[Rescaling-1]) || (!KEEPS_E && rescaling_q[Rescaling-1] == ResultCt0);
        end
        if (writes) write_at_q <= write_at_q == AddrW'(LastPlace[set_i]) ? '0 : write_at_q + 1'b1;
        has_z_q   <= {has_z_q[3:1], KEEPS_E && y_ready_o && y_valid_i && !takes_s2(joining)};
        discard_o <= reject_response_bound || reject_low_bound || reject_ct0_bound;
      end

      found_q <= found;
      for (int i = 0; i < WIDTH; i++) begin
        centred_q[i] <= values[i] + (ADDS_S2 ? 24'(signed'(4'(Eta[set_i]) - y_i[i][3:0])) : '0);
        reduced_q[i] <= centred_q[i][22:0] + (ADDS_S2 && centred_q[i][23] ? 23'(Q) : '0);
        // With t + 4095 = 8192·t1 + r, the field 4096 - t0 is 8191 - r.
        t_q[i] <= reduced_q[i] + 23'((1 << (T0Bits - 1)) - 1);
        if (stages_q[3] == ResultT1) fields_q[i] <= 20'(t_q[i][22:T0Bits]);
        else fields_q[i] <= stages_q[3] == ResultT0 ? {7'd0, ~t_q[i][T0Bits-1:0]} : z[i];
        if (stages_q[3] == ResultCt0) kept_q[i] <= '0;
        else kept_q[i] <= stages_q[3] == ResultW ? {high_is_zero[i], lows[i]} : responses[i];
      end
    end

    for (genvar i = 0; i < WIDTH; i++) begin : gen_response
      pqg_mldsa_response u_response (
        .clk_i, .set_i, .is_ct0_i(joining == ResultCt0), .product_i(values[i][19:0]), .y_i(y_i[i]),
        .low_i(found_q[i].low), .w1_is_zero_i(found_q[i].w1_is_zero), .z_o(z[i]), .e_o(responses[i].low),
        .w1_is_zero_o(responses[i].w1_is_zero), .z_is_large_o(z_is_large[i]), .e_is_large_o(e_is_large[i]),
        .ct0_is_large_o(ct0_is_large[i]), .hint_o(hints_o[i])
      );
    end

    if (KEEPS_E) begin : gen_kept
      pqg_wiped_ram #(.WIDTH($bits(kept_q)), .DEPTH(Words), .STYLE("block")) u_w (
        .clk_i, .clear_i(wipe_i), .wipe_addr_i(AddrW'(wipe_addr_i)), .we_i(writes), .waddr_i(write_at_q),
        .wdata_i(kept_q), .re_i(joining inside {ResultCs, ResultCt0}), .raddr_i(place_q), .rdata_o(found)
      );
    end else begin : gen_given
      logic unused_kept;

      assign unused_kept = ^{wipe_i, kept_q};
      always_ff @(posedge clk_i) found <= y_i;
    end
  end else begin : gen_verifier
    logic unused_by_verifier;

    assign {y_ready_o, discard_o, hints_o, hints_valid_o} = '0;
    assign fields_of_o        = stages_q[4];
    assign unused_by_verifier = ^{wipe_i, wipe_addr_i, y_i, high_is_zero, values};
    always_comb for (int i = 0; i < WIDTH; i++) fields_o[i] = 20'(highs[i]);
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    for (int i = 0; i < WIDTH; i++) begin
      if (!flush_i) begin
        if (joining == ResultCs) begin
          assert (is_within(int'(signed'(values[i][10:0])), Beta[set_i])) else $error("c·s1 is beyond β");
          assert (is_within(int'(signed'(values[i])), 2049 * Beta[set_i])) else $error("c·s2 is beyond β");
        end else if (joining == ResultCt0) begin
          assert (is_within(int'(signed'(values[i])), Tau[set_i] << (T0Bits - 1))) else $error("c·t0 is too large");
        end else if (joining != ResultVector && !takes_s2(joining)) begin
          assert (values[i] < 24'(Q)) else $error("a rescaled value is not reduced");
        end
        if (stages_q[3] inside {ResultW, ResultWApprox}) begin
          assert (is_within(int'(signed'(lows[i])), Gamma2[set_i])) else $error("a low part is beyond γ2");
        end
        if (stages_q[4] inside {ResultW, ResultWApprox}) begin
          assert (highs[i] < 6'(Highs[set_i])) else $error("a high part is too large");
        end
      end
    end
  end
`endif
endmodule
