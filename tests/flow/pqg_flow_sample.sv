// SPDX-License-Identifier: Apache-2.0
// One of each resource that the flow counts: block RAM, single-port LUT RAM, a multiplier and a queue.
module pqg_flow_sample #(
  parameter int DEPTH         = 512,
  parameter bit PRODUCT_DELAY = 1'b1  // the second register behind the multiplier
) (
  input  logic                     clk_i,
  input  logic                     clear_i,
  input  logic                     write_i,
  input  logic [$clog2(DEPTH)-1:0] waddr_i,
  input  logic [$clog2(DEPTH)-1:0] raddr_i,
  input  logic [8:0]               a_i,
  input  logic [8:0]               b_i,
  output logic [17:0]              product_o,
  output logic                     flag_o,
  output logic [1:0][5:0]          queued_o
);
  logic [8:0]  word;
  logic [17:0] product_q, delayed_q;

  pqg_ram #(.WIDTH(9), .DEPTH(DEPTH), .STYLE("block")) u_block (
    .clk_i, .clear_i, .we_i(write_i), .waddr_i, .wdata_i(a_i), .re_i(1'b1), .raddr_i, .rdata_o(word)
  );
  pqg_ram #(.WIDTH(1), .DEPTH(128), .STYLE("distributed"), .LATENCY(0)) u_flags (
    .clk_i, .clear_i, .we_i(write_i), .waddr_i(a_i[6:0]), .wdata_i(b_i[0]), .re_i(1'b1), .raddr_i(a_i[6:0]),
    .rdata_o(flag_o)
  );
  for (genvar q = 0; q < 2; q++) begin : gen_queue
    pqg_fifo #(.WIDTH(6), .DEPTH(16)) u_fifo (
      .clk_i, .clear_i, .wipe_addr_i(waddr_i[3:0]), .in_data_i(b_i[5:0]), .in_valid_i(a_i[q]), .in_ready_o(),
      .out_data_o(queued_o[q]), .out_valid_o(), .out_ready_i(b_i[q+6]), .level_o()
    );
  end

  always_ff @(posedge clk_i) begin
    product_q <= word * b_i;
    delayed_q <= product_q;
  end
  assign product_o = PRODUCT_DELAY ? delayed_q : product_q;
endmodule
