// SPDX-License-Identifier: Apache-2.0
// All gadgets side by side, on the same inputs. unit_i chooses whose result is recorded, in every cycle of input.
module pqg_gadgets_bench (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic [4:0]  unit_i,
  input  logic        in_valid_i,
  output logic        in_ready_o,
  input  logic [31:0] in_x0_i,
  input  logic [31:0] in_x1_i,
  input  logic [23:0] in_public_i,
  input  logic [63:0] in_fresh_i,
  input  logic [22:0] in_mask_i,
  output logic        out_valid_o,
  input  logic        out_ready_i,
  output logic [31:0] out_y0_o,
  output logic [31:0] out_y1_o
);
  localparam int Q = 3329, Scale = -4096, WideQ = 8380417;

  logic [31:0]      x0, x1;
  logic [1:0][31:0] y[32];
  logic             opened;

  assign {x1, x0}             = {in_x1_i, in_x0_i};
  assign in_ready_o           = 1'b1;
  assign out_valid_o          = in_valid_i;
  assign {out_y1_o, out_y0_o} = y[unit_i];

  `define SHARES(low, bits) {x1[low+:bits], x0[low+:bits]}
  `define RESULT(unit, name, bits) logic [1:0][bits-1:0] name; assign y[unit] = {32'(name[1]), 32'(name[0])};

  `RESULT(0, anded, 1)
  pqg_masked_and u_and (
    .*, .a_i(`SHARES(0, 1)), .b_i(`SHARES(1, 1)), .w_i(`SHARES(2, 1)), .fresh_i(in_fresh_i[1:0]), .z_o(anded)
  );

  `RESULT(1, added, 4)
  pqg_masked_add #(.WIDTH(4)) u_add (.*, .x_i(`SHARES(0, 4)), .fresh_i(in_fresh_i[5:0]), .sum_o(added));

  `RESULT(2, field, 11)
  pqg_masked_compress u_compress (
    .*, .bits_i(in_public_i[3:0]), .r_i(`SHARES(0, 12)), .fresh_i(in_fresh_i[45:0]), .field_o(field)
  );

  `RESULT(3, equal, 1)
  pqg_masked_equal u_equal (
    .*, .start_i(in_public_i[12]), .valid_i(in_public_i[11]), .value_i(`SHARES(0, 11)), .expected_i(in_public_i[10:0]),
    .fresh_i(in_fresh_i[23:0]), .equal_o(equal)
  );

  `RESULT(4, gained, 12)
  pqg_masked_bit #(.WEIGHT(1665), .SCALE(Scale)) u_bit (
    .*, .scaled_i(in_public_i[0]), .x_i(`SHARES(0, 12)), .b_i(`SHARES(12, 1)), .y_o(gained)
  );

  `RESULT(5, lifted, 12)
  pqg_masked_lift #(.OFFSET(-3), .SCALE(Scale)) u_lift (
    .*, .scaled_i(in_public_i[0]), .x_i(`SHARES(0, 4)), .mask_i(in_mask_i[11:0]), .y_o(lifted)
  );

  `RESULT(6, wide, 23)
  pqg_masked_field #(.BITS(20), .MODULUS(WideQ)) u_field (
    .*, .offset_i(in_public_i[19:0]), .x_i(`SHARES(0, 20)), .fresh_i(in_fresh_i[41:0]), .mask_i(in_mask_i), .y_o(wide)
  );

  for (genvar eta = 2; eta <= 3; eta++) begin : gen_noise
    `RESULT(5 + eta, noise, 12)
    pqg_masked_noise #(.ETA(eta), .SCALE(Scale)) u_noise (
      .*, .scaled_i(in_public_i[0]), .bits_i(`SHARES(1, 2 * eta)), .message_i(`SHARES(0, 1)), .fresh_i(in_fresh_i[3:0]),
      .mask_i(in_mask_i[11:0]), .noise_o(noise)
    );
  end

  `RESULT(9, word, 4)
  pqg_masked_word #(.BITS(3)) u_word (.*, .x_i(`SHARES(0, 3)), .fresh_i(in_fresh_i[7:0]), .y_o(word));

  `RESULT(10, refreshed, 4)
  pqg_masked_refresh #(.WIDTH(4)) u_refresh (.*, .x_i(`SHARES(0, 4)), .fresh_i(in_fresh_i[3:0]), .y_o(refreshed));

  `RESULT(11, moved, 12)
  pqg_masked_refresh_mod u_refresh_mod (.*, .x_i(`SHARES(0, 12)), .mask_i(in_mask_i[11:0]), .y_o(moved));

  `RESULT(12, revealed, 12)
  pqg_masked_reveal u_boolean (.*, .open_i(in_public_i[1:0]), .x_i(`SHARES(0, 12)), .valid_o(), .value_o(revealed[0]));
  pqg_masked_reveal #(.MODULUS(Q)) u_arithmetic (
    .*, .open_i(in_public_i[1:0]), .x_i(`SHARES(0, 12)), .valid_o(opened), .value_o(revealed[1])
  );
  assign y[13] = 64'(opened);

  `RESULT(14, uniform, 23)
  pqg_mask_uniform u_uniform (.*, .fresh_i(in_fresh_i[31:0]), .mask_o(uniform[0][11:0]));
  pqg_mask_uniform #(.MODULUS(WideQ)) u_wide_uniform (.*, .fresh_i(in_fresh_i[42:0]), .mask_o(uniform[1]));
  assign uniform[0][22:12] = '0;

  `RESULT(15, coarse, 12)
  pqg_mask_uniform #(.BITS(16)) u_coarse (.*, .fresh_i(in_fresh_i[15:0]), .mask_o(coarse[0]));
  assign coarse[1] = '0;

  // Its fresh bits are more than a word, and for its result it does not matter that some are used twice.
  `RESULT(16, bounded, 1)
  pqg_masked_bound u_bound (
    .*, .start_i(in_public_i[23]), .valid_i(in_public_i[22]), .limit_i(in_public_i[21:0]), .x_i(`SHARES(0, 23)),
    .fresh_i({in_fresh_i[31:0], in_fresh_i}), .within_o(bounded)
  );

  `RESULT(17, nibble, 5)
  logic [1:0]      kept;
  logic [1:0][3:0] value;
  pqg_masked_nibble u_nibble (
    .*, .wide_i(in_public_i[0]), .bits_i(`SHARES(0, 4)), .fresh_i(in_fresh_i[21:0]), .kept_o(kept), .value_o(value)
  );
  assign nibble = {kept[1], value[1], kept[0], value[0]};

  for (genvar k = 0; k < 2; k++) begin : gen_high_bits
    localparam int Parts = k == 0 ? 16 : 44, PartW = $clog2(Parts);

    `RESULT(18 + k, high, PartW)
    pqg_masked_high_bits #(.PARTS(Parts)) u_high_bits (
      .*, .w_i(`SHARES(0, 23)), .fresh_i(in_fresh_i[45:0]), .mask_i(in_mask_i[PartW-1:0]), .high_o(high)
    );
  end

  for (genvar unit = 20; unit < 32; unit++) begin : gen_none
    assign y[unit] = '0;
  end

  `undef SHARES
  `undef RESULT
endmodule
