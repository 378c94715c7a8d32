// SPDX-License-Identifier: Apache-2.0
// Gives one of a wrapper's AXI4-Stream ports its width. One side is the core's, of 64 bits.
// At any width, bytes come in only while the core has their packet open, and have all left before its status.
module pqg_bus_width #(
  parameter int IN_BITS  = 32,
  parameter int OUT_BITS = 64,
  parameter bit USED     = 1'b1  // 0 for a stream that stays behind the registers
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic [IN_BITS-1:0]    in_data_i,
  input  logic [IN_BITS/8-1:0]  in_keep_i,
  input  logic                  in_last_i,
  input  logic                  in_valid_i,
  output logic                  in_ready_o,
  output logic [OUT_BITS-1:0]   out_data_o,
  output logic [OUT_BITS/8-1:0] out_keep_o,
  output logic                  out_last_o,
  output logic                  out_valid_o,
  input  logic                  out_ready_i
);
  if (IN_BITS == OUT_BITS) begin : gen_wires
    logic unused_clock;
    assign unused_clock = clk_i || clear_i;
    assign {out_data_o, out_keep_o, out_last_o, out_valid_o} = {in_data_i, in_keep_i, in_last_i, in_valid_i};
    assign in_ready_o                                        = out_ready_i;
  end else if (USED && OUT_BITS == 64) begin : gen_to_core
    pqg_stream_adapter #(.IN_BITS(IN_BITS), .OUT_BITS(OUT_BITS), .TO_CORE(1'b1)) u_adapter (.*);
  end else if (USED) begin : gen_from_core
    pqg_bus_splitter #(.OUT_BITS(OUT_BITS)) u_splitter (.*);
  end else begin : gen_unused
    logic unused_inputs;
    assign unused_inputs = ^{clk_i, clear_i, in_data_i, in_keep_i, in_last_i, in_valid_i, out_ready_i};
    assign {out_data_o, out_keep_o, out_last_o, out_valid_o, in_ready_o} = '0;
  end
endmodule
