// SPDX-License-Identifier: Apache-2.0
// One small masked circuit of several, by KIND, and with FLAWED a mistake in it that has been made before.
// Not every kind uses every input.
/* verilator lint_off UNUSEDSIGNAL */
module pqg_flawed_gadgets #(
  parameter int KIND   = 0,
  parameter bit FLAWED = 1'b0
) (
  input  logic                                     clk_i,
  input  logic                                     clear_i,
  (* masking = "shares" *) input  logic [1:0][2:0] x_i,
  (* masking = "fresh" *)  input  logic [7:0]      fresh_i,
  output logic [1:0][3:0]                          y_o
);
  localparam int NoFreshBit = 0, NoRegisters = 1, Dependent = 2, Add = 3, Word = 4, Loop = 5, OneWire = 6;

  logic [1:0] a, b;

  assign a = {x_i[1][0], x_i[0][0]};
  assign b = KIND == Dependent && FLAWED ? a : {x_i[1][1], x_i[0][1]};

  if (KIND inside {NoFreshBit, NoRegisters, Dependent}) begin : gen_domain_oriented
    for (genvar i = 0; i < 2; i++) begin : gen_share
      logic [1:0] terms, terms_q;

      assign terms = {a[i] & b[i], (a[i] & b[1-i]) ^ (fresh_i[0] && !(KIND == NoFreshBit && FLAWED))};

      always_ff @(posedge clk_i) begin
        terms_q <= terms;
        y_o[i]  <= {3'b0, KIND == NoRegisters && FLAWED ? ^terms : ^terms_q};
      end
    end
  end else if (KIND == Add) begin : gen_add
    logic [1:0][2:0] sum;

    pqg_masked_add #(.WIDTH(3)) u_add (
      .clk_i, .clear_i, .x_i, .fresh_i(fresh_i[3:0] & {3'b111, !FLAWED}), .sum_o(sum)
    );
    assign y_o = {4'(sum[1]), 4'(sum[0])};
  end else if (KIND == Word) begin : gen_word
    pqg_masked_word #(.BITS(3)) u_word (.clk_i, .clear_i, .x_i, .fresh_i(fresh_i & {4'hF, {4{!FLAWED}}}), .y_o);
  end else if (KIND == Loop) begin : gen_loop
    logic [1:0] z, z_q;

    always_ff @(posedge clk_i) z_q <= clear_i ? '0 : z;

    pqg_masked_and u_and (
      .clk_i, .clear_i, .a_i(a), .b_i(FLAWED ? z : z_q), .w_i(b), .fresh_i(fresh_i[1:0]), .z_o(z)
    );
    assign y_o = {4'(z[1]), 4'(z[0])};
  end else if (KIND == OneWire) begin : gen_one_wire
    // Each share waits in a register that is zero out of turn. A cycle of neither keeps them apart on the wire.
    logic [1:0] turn_q, waiting_q;
    logic       wire_q;

    always_ff @(posedge clk_i) begin
      turn_q    <= clear_i ? '0 : turn_q + 1'b1;
      waiting_q <= a & {turn_q == (FLAWED ? 2'd1 : 2'd2), turn_q == 2'd0};
      wire_q    <= |waiting_q;
    end
    assign y_o = 8'(wire_q);
  end
endmodule
