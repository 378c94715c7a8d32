// SPDX-License-Identifier: Apache-2.0
// First-in first-out queue in LUT RAM.
// Timing: one word a cycle in and out; a word is offered the cycle after it was taken.
// Stalls: in_ready_o and out_valid_o come from registers alone.
// Secrets: clear_i empties it at once, and wipes it if held while wipe_addr_i visits every address.
module pqg_fifo #(
  parameter  int WIDTH = 8,
  parameter  int DEPTH = 4,  // a power of two, at least 2
  localparam int AddrW = $clog2(DEPTH)
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic [AddrW-1:0] wipe_addr_i,
  input  logic [WIDTH-1:0] in_data_i,
  input  logic             in_valid_i,
  output logic             in_ready_o,
  output logic [WIDTH-1:0] out_data_o,
  output logic             out_valid_o,
  input  logic             out_ready_i,
  output logic [AddrW:0]   level_o
);
  if (DEPTH < 2 || DEPTH != 1 << AddrW) begin : gen_bad_depth
    $error("pqg_fifo: DEPTH must be a power of two, at least 2");
  end

  logic [AddrW-1:0] head_q, tail_q;
  logic             push, pop;

  assign in_ready_o  = !level_o[AddrW];
  assign out_valid_o = level_o != '0;
  assign push        = in_valid_i && in_ready_o;
  assign pop         = out_valid_o && out_ready_i;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      head_q  <= '0;
      tail_q  <= '0;
      level_o <= '0;
    end else begin
      if (push) tail_q <= tail_q + 1'b1;
      if (pop) head_q <= head_q + 1'b1;
      if (push != pop) level_o <= push ? level_o + 1'b1 : level_o - 1'b1;
    end
  end

  pqg_wiped_ram #(.WIDTH(WIDTH), .DEPTH(DEPTH), .STYLE("distributed"), .LATENCY(0)) u_words (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(push), .waddr_i(tail_q), .wdata_i(in_data_i),
    .re_i(out_valid_o), .raddr_i(head_q), .rdata_o(out_data_o)
  );
endmodule
