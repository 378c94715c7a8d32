// SPDX-License-Identifier: Apache-2.0
// z = a & b ^ w in Boolean shares, for WIDTH bits side by side. This is the gadget HPC3 of Knichel and Moradi.
// Its inputs may depend on each other, which those of the cheaper domain-oriented AND may not.
// Timing: latency 1. z_o is one gate behind the registers.
(* masking = "gadget" *)
module pqg_masked_and #(
  parameter int WIDTH = 1
) (
  input  logic                                         clk_i,
  input  logic                                         clear_i,
  (* masking = "shares" *) input  logic [1:0][WIDTH-1:0] a_i,
  (* masking = "shares" *) input  logic [1:0][WIDTH-1:0] b_i,
  (* masking = "shares" *) input  logic [1:0][WIDTH-1:0] w_i,
  (* masking = "fresh" *)  input  logic [2*WIDTH-1:0]    fresh_i,
  (* masking = "shares" *) output logic [1:0][WIDTH-1:0] z_o
);
  logic [WIDTH-1:0] r, s;  // r hides b as it crosses to the other share, and s hides the result

  assign {s, r} = fresh_i;

  for (genvar i = 0; i < 2; i++) begin : gen_share
    logic [WIDTH-1:0] own_q, crossed_q, a_q;

    assign z_o[i] = own_q ^ (a_q & crossed_q);

    (* keep *) always_ff @(posedge clk_i) begin
      if (clear_i) begin
        {own_q, crossed_q, a_q} <= '0;
      end else begin
        own_q     <= (a_i[i] & (b_i[i] ^ r)) ^ s ^ w_i[i];
        crossed_q <= b_i[1-i] ^ r;
        a_q       <= a_i[i];
      end
    end
  end
endmodule
