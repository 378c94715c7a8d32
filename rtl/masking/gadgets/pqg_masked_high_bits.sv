// SPDX-License-Identifier: Apache-2.0
// ML-DSA's HighBits, from shares of w modulo Q to uniform shares modulo PARTS, which is (Q - 1) / 2γ2.
// HighBits(w) is the floor of (PARTS w + (Q - 1) / 2) / Q, modulo PARTS, and that covers the standard's corner case.
// Each share divides its own term by Q. The result is the two quotients, and one more if the remainders wrap.
// Timing: latency pqg_mask_pkg::HighBitsLatency. mask_i is used in every cycle, as fresh_i is.
module pqg_masked_high_bits #(
  parameter  int PARTS = 16,
  localparam int W     = 23,
  localparam int Fold  = 13,
  localparam int Q     = (1 << W) - (1 << Fold) + 1,
  localparam int PartW = $clog2(PARTS),
  localparam int Fresh = pqg_mask_pkg::wrap_fresh(Q)
) (
  input  logic                                                            clk_i,
  input  logic                                                            clear_i,
  (* masking = "shares", modulus = Q *)     input  logic [1:0][W-1:0]     w_i,
  (* masking = "fresh" *)                   input  logic [Fresh-1:0]      fresh_i,
  (* masking = "fresh", modulus = PARTS *)  input  logic [PartW-1:0]      mask_i,
  (* masking = "shares", modulus = PARTS *) output logic [1:0][PartW-1:0] high_o
);
  if (!(PARTS inside {16, 44})) begin : gen_bad_parts
    $error("pqg_masked_high_bits: PARTS must be 16 or 44");
  end

  localparam int TermW = W + PartW + 1, Gap = (1 << W) - Q;

  logic [1:0][W-1:0]     remainders;
  logic [1:0][PartW-1:0] quotients, masked;
  logic [1:0]            wraps;

  for (genvar i = 0; i < 2; i++) begin : gen_share
    logic [TermW-1:0] w, most_q, rest_q, term_q;
    logic [PartW:0]   top, estimate_q, quotient_q;
    logic [W:0]       folded_q;
    logic [W-1:0]     remainder_q;

    // 2^W is Q + Gap, so the top of the term is its quotient or one less. folded_q is what remains, plus Gap, and so
    // reaches 2^W just when that is Q or more. {top, ~top} is (top + 1) Gap.
    assign w             = TermW'(w_i[i]);
    assign top           = term_q[TermW-1:W];
    assign remainders[i] = remainder_q;

    (* keep *) always_ff @(posedge clk_i) begin
      if (clear_i) begin
        {most_q, rest_q, term_q, estimate_q, folded_q, quotient_q, remainder_q} <= '0;
      end else begin
        most_q      <= (w << PartW - (PARTS == 16 ? 0 : 1)) + TermW'(i == 0 ? (Q - 1) / 2 : 0);
        rest_q      <= PARTS == 16 ? '0 : (w << 3) + (w << 2);
        term_q      <= most_q + rest_q;
        estimate_q  <= top;
        folded_q    <= (W + 1)'(term_q[W-1:0]) + (W + 1)'({top, ~Fold'(top)});
        quotient_q  <= estimate_q + (PartW + 1)'(folded_q[W]);
        remainder_q <= folded_q[W-1:0] - (folded_q[W] ? '0 : W'(Gap));
      end
    end

    pqg_masked_delay #(.WIDTH(PartW), .CYCLES(pqg_mask_pkg::wrap_latency(Q) - 1)) u_quotient (
      .clk_i, .clear_i, .data_i(32'(quotient_q) == PARTS ? '0 : quotient_q[PartW-1:0]),
      .data_o(quotients[i])
    );
  end

  pqg_masked_wrap #(.MODULUS(Q)) u_wrap (.clk_i, .clear_i, .x_i(remainders), .fresh_i, .wrap_o(wraps));

  pqg_masked_refresh_mod #(.MODULUS(PARTS)) u_mask (.clk_i, .clear_i, .x_i(quotients), .mask_i, .y_o(masked));

  pqg_masked_bit #(.MODULUS(PARTS)) u_carry (
    .clk_i, .clear_i, .scaled_i(1'b0), .x_i(masked), .b_i(wraps), .y_o(high_o)
  );
endmodule
