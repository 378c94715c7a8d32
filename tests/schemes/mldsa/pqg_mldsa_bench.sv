// SPDX-License-Identifier: Apache-2.0
// Feeds one of ML-DSA's arithmetic units a case a cycle, and counts the results that differ from the standard's
// formulas, written here with plain `*`, `/` and `%`.
module pqg_mldsa_bench
  import pqg_mldsa_pkg::*;
(
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic [2:0]  unit_i,     // 0 rescale, 1 decompose, 2 response, 3 butterfly, 4 the secrets' sampler
  input  logic [1:0]  set_i,
  input  logic [2:0]  variant_i,
  input  logic [31:0] stride_i,   // 1 visits every case
  output logic [31:0] checked_o,
  output logic [31:0] notable_o,  // cases of the kind that a test must not miss
  output logic [31:0] wrong_o
);
  localparam longint Modulus = 64'(Q);

  longint gamma2, beta, case_q, noise_q;
  longint past[16], past_noise[16];  // entry n is from n + 1 cycles ago
  int     age_q;

  assign gamma2 = 64'(Gamma2[set_i]);
  assign beta   = 64'(Beta[set_i]);

  function automatic longint reduced(longint value);
    return (value % Modulus + Modulus) % Modulus;
  endfunction

  function automatic longint size(longint value);
    return value < 0 ? -value : value;
  endfunction

  function automatic longint high(longint r);
    return r >= Modulus - gamma2 ? 0 : (r + gamma2 - 1) / (2 * gamma2);
  endfunction

  function automatic longint low(longint r);
    return r >= Modulus - gamma2 ? r - Modulus : r - 2 * gamma2 * high(r);
  endfunction

  // A number within ±bound from some bits of the noise, and at one end in one case of four.
  function automatic longint drawn(longint noise, int from, longint bound);
    longint bits = (noise >> from) & 64'h3FFFFFF;
    return bits % 4 == 0 ? (bits % 8 == 0 ? bound : -bound) : bits / 4 % (2 * bound + 1) - bound;
  endfunction

  // ---- The response's inputs for w. Variants 0 to 5 aim low(w) - c·s2 + c·t0 at ±γ2 and next to it.

  function automatic longint cs2(longint noise);
    return drawn(noise, 8, beta);
  endfunction

  function automatic longint ct0(longint w, longint noise);
    longint aim = (variant_i < 3 ? gamma2 : -gamma2) + 64'(variant_i) % 3 - 1 - low(w) + cs2(noise);
    return variant_i < 6 && size(aim) < gamma2 ? aim : drawn(noise, 34, 4096 * 64'(Tau[set_i]));
  endfunction

  function automatic longint cs1(longint noise);
    return drawn(noise, 20, beta);
  endfunction

  function automatic longint y_field(longint w);
    return w % (2 * 64'(Gamma1[set_i]));
  endfunction

  // The butterfly's operands at the bounds that its header claims. Variants: forward, inverse, product.
  function automatic longint operand(longint noise, int which);
    longint percent = which == 2 && variant_i != 2 ? 50 : variant_i == 1 || (variant_i == 2 && which == 0) ? 167 : 115;
    longint quarter = drawn(noise * 64'h2545F4914F6CDD1D, 19 * which, Modulus * percent / 400);
    return 4 * quarter + (noise >> (40 + 2 * which)) % 4;
  endfunction

  // ---- The units

  logic signed [23:0] rescaled;
  logic signed [18:0] low_part, e, kept_low_q;
  logic [5:0]         high_part;
  logic [19:0]        z;
  logic [1:0]         sampled;
  logic [63:0]        nibbles[2];
  logic [19:0]        pair_q, ct0_q, y_q;
  logic               z_is_large, e_is_large, ct0_is_large, hint, kept_zero_q, w1_is_zero;
  coefficient_t       x_q, y_operand_q, z_q, x_result, y_result;

  pqg_mldsa_rescale u_rescale (
    .clk_i, .enable_i(1'b1), .value_i(25'(case_q)), .keep_sign_i(variant_i[0]), .value_o(rescaled)
  );
  pqg_mldsa_decompose u_decompose (
    .clk_i, .set_i, .value_i(23'(case_q)), .hint_i(variant_i[0]), .low_o(low_part), .high_is_zero_o(),
    .high_o(high_part)
  );
  pqg_mldsa_response u_first_visit (
    .clk_i, .set_i, .is_ct0_i(1'b0), .product_i(pair_q), .y_i(y_q), .low_i(kept_low_q), .w1_is_zero_i(kept_zero_q),
    .z_o(z), .e_o(e), .w1_is_zero_o(w1_is_zero), .z_is_large_o(z_is_large), .e_is_large_o(e_is_large),
    .ct0_is_large_o(), .hint_o()
  );
  pqg_mldsa_response u_second_visit (
    .clk_i, .set_i, .is_ct0_i(1'b1), .product_i(ct0_q), .y_i('0), .low_i(e), .w1_is_zero_i(w1_is_zero),
    .z_o(), .e_o(), .w1_is_zero_o(), .z_is_large_o(), .e_is_large_o(), .ct0_is_large_o(ct0_is_large), .hint_o(hint)
  );
  pqg_mldsa_butterfly u_butterfly (
    .clk_i, .inverse_i(variant_i == 3'd1), .product_i(variant_i == 3'd2), .x_i(x_q), .y_i(y_operand_q), .z_i(z_q),
    .x_o(x_result), .y_o(y_result)
  );

  for (genvar i = 0; i < 2; i++) begin : gen_sampler
    pqg_mldsa_small u_small (
      .clk_i, .clear_i, .set_i, .word_i(nibbles[i]), .word_valid_i(unit_i == 3'd4), .word_ready_o(),
      .valid_o(sampled[i]), .fields_o()
    );
  end

  // ---- The checks

  always_ff @(posedge clk_i) begin
    automatic logic wrong = 1'b0, notable = 1'b0;

    case (unit_i)
      3'd0: begin
        automatic longint wanted = reduced(64'(signed'(25'(past[6]))) * (64'd1 << 34));
        if (variant_i[0]) wrong = reduced(64'(rescaled)) != wanted || size(64'(rescaled)) > (1 << 22) + (1 << 18);
        else wrong = 64'(rescaled) != wanted;
      end
      3'd1: begin
        automatic longint highs = 64'(Highs[set_i]);
        automatic longint step = !variant_i[0] ? 0 : low(past[3]) > 0 ? 1 : -1;
        wrong = 64'(low_part) != low(past[2]) || 64'(high_part) != (high(past[3]) + step + highs) % highs;
      end
      3'd2: begin
        automatic longint z_4 = 64'(Gamma1[set_i]) - y_field(past[3]) + cs1(past_noise[3]);
        automatic longint z_5 = 64'(Gamma1[set_i]) - y_field(past[4]) + cs1(past_noise[4]);
        automatic longint r_5 = reduced(past[4] - cs2(past_noise[4]));
        automatic longint r_6 = reduced(past[5] - cs2(past_noise[5]));
        automatic longint t_6 = ct0(past[5], past_noise[5]);
        wrong = z != 20'(64'(Gamma1[set_i]) - z_4) || z_is_large != (size(z_5) >= 64'(Gamma1[set_i]) - beta)
                || e_is_large != (size(low(r_5)) >= gamma2 - beta) || ct0_is_large != (size(t_6) >= gamma2);
        if (size(low(r_6)) < gamma2 - beta && size(t_6) < gamma2) begin
          wrong |= hint != (high(reduced(r_6 + t_6)) != high(r_6));
          notable = low(r_6) + t_6 == -gamma2 && high(r_6) == 0;
        end
        pair_q      <= 20'(cs1(noise_q) + 2048 * cs2(noise_q));
        y_q         <= 20'(y_field(case_q));
        ct0_q       <= 20'(ct0(past[0], past_noise[0]));
        kept_low_q  <= 19'(low(past[1]));
        kept_zero_q <= high(past[1]) == 0;
      end
      3'd3: begin
        automatic longint x = operand(past_noise[9], 0), y = operand(past_noise[9], 1), t = operand(past_noise[9], 2);
        automatic longint up = 64'(x_result) << 26, down = 64'(y_result) << 26, bound = Modulus * 167 / 100 + 4;
        if (variant_i == 3'd0) wrong = reduced(up - (x << 25) - y * t) != 0 || reduced(down - (x << 25) + y * t) != 0;
        else if (variant_i == 3'd1) wrong = reduced(down - ((x + y) << 25)) != 0 || reduced(up - (y - x) * t) != 0;
        else wrong = reduced(up - (x << 26) - y * t) != 0;
        if (variant_i == 3'd0) bound = Modulus * 115 / 100;
        wrong |= size(64'(x_result)) > bound || (variant_i != 3'd2 && size(64'(y_result)) > bound);
        x_q         <= 25'(operand(noise_q, 0));
        y_operand_q <= 25'(operand(noise_q, 1));
        z_q         <= 25'(operand(past_noise[0], 2));
      end
      default: begin
        // The second sampler drops the same nibbles, but each that it keeps has another value.
        for (int i = 0; i < 16; i++) begin
          automatic logic [3:0] nibble = 4'(noise_q >> (4 * i)), kept = Eta[set_i] == 2 ? 4'd15 : 4'd9;
          nibbles[0][4*i+:4] <= nibble;
          nibbles[1][4*i+:4] <= nibble < kept ? (nibble + 4'd1) % kept : nibble;
        end
        wrong   = sampled[0] != sampled[1];
        notable = sampled[0];
      end
    endcase

    case_q  <= (case_q + 64'(stride_i)) % (unit_i == 3'd0 ? 64'd1 << 25 : Modulus);
    noise_q <= (noise_q ^ (noise_q >> 29)) * 64'h5851F42D4C957F2D + 64'd1;
    past[0] <= case_q;
    past_noise[0] <= noise_q;
    for (int i = 1; i < 16; i++) {past[i], past_noise[i]} <= {past[i-1], past_noise[i-1]};
    age_q <= age_q + 1;
    if (age_q >= 16) begin
      checked_o <= checked_o + 1'b1;
      notable_o <= notable_o + 32'(notable);
      wrong_o   <= wrong_o + 32'(wrong);
    end

    if (clear_i) begin
      {case_q, noise_q, age_q}        <= '0;
      {checked_o, notable_o, wrong_o} <= '0;
      nibbles                         <= '{default: '0};
    end
  end
endmodule
