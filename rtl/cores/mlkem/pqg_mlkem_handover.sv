// SPDX-License-Identifier: Apache-2.0
// Hands a unit's words to a taker whose ready comes too late in the cycle to steer that unit.
// With two lanes words are few, so the unit holds each for a cycle after it was taken. That saves pqg_skid's 64 LUTs.
// Timing: one word a cycle and latency 1; with two lanes, one word in two cycles and latency 0.
// Secrets: clear_i wipes it in one cycle.
module pqg_mlkem_handover #(
  parameter int LANES = 8
) (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic [63:0] in_data_i,
  input  logic        in_valid_i,
  output logic        in_ready_o,  // from a register
  output logic [63:0] out_data_o,
  output logic        out_valid_o,
  input  logic        out_ready_i,
  output logic        drained_o    // no word is left after this cycle
);
  if (LANES == 2) begin : gen_held
    assign out_data_o  = in_data_i;
    assign out_valid_o = in_valid_i && !in_ready_o;
    assign drained_o   = !in_valid_i;

    always_ff @(posedge clk_i) in_ready_o <= !clear_i && out_valid_o && out_ready_i;
  end else begin : gen_skid
    assign drained_o = !in_valid_i && in_ready_o && (!out_valid_o || out_ready_i);

    pqg_skid #(.WIDTH(64)) u_skid (.*);
  end
endmodule
