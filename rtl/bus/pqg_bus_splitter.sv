// SPDX-License-Identifier: Apache-2.0
// Sends a core's beats on in narrower pieces. It takes a beat only with its last piece, so a command's status follows
// the whole of its result, as on the core's own ports. Requires the cores' framing, with a byte in every beat.
// Timing: one piece a cycle, latency 0.
// Stalls: ready and the data pass through combinationally.
// Secrets: it stores no data, and its outputs are zero where the core's are.
module pqg_bus_splitter #(
  parameter  int OUT_BITS = 32,  // 8, 16 or 32
  localparam int OutBytes = OUT_BITS / 8
) (
  input  logic                clk_i,
  input  logic                clear_i,
  input  logic [63:0]         in_data_i,
  input  logic [7:0]          in_keep_i,
  input  logic                in_last_i,
  input  logic                in_valid_i,
  output logic                in_ready_o,
  output logic [OUT_BITS-1:0] out_data_o,
  output logic [OutBytes-1:0] out_keep_o,
  output logic                out_last_o,
  output logic                out_valid_o,
  input  logic                out_ready_i
);
  if (!(OUT_BITS inside {8, 16, 32})) begin : gen_bad_width
    $error("pqg_bus_splitter: OUT_BITS must be 8, 16 or 32");
  end

  logic [$clog2(64/OUT_BITS)-1:0] piece_q;
  logic [7:0]                     keep_after;
  logic                           ends_beat;

  assign keep_after  = in_keep_i >> OutBytes;
  assign ends_beat   = !keep_after[OutBytes*piece_q];
  assign out_data_o  = in_data_i[OUT_BITS*piece_q+:OUT_BITS];
  assign out_keep_o  = in_keep_i[OutBytes*piece_q+:OutBytes];
  assign out_last_o  = in_last_i && ends_beat;
  assign out_valid_o = in_valid_i;
  assign in_ready_o  = out_ready_i && ends_beat;

  always_ff @(posedge clk_i) begin
    if (clear_i) piece_q <= '0;
    else if (out_valid_o && out_ready_i) piece_q <= ends_beat ? '0 : piece_q + 1'b1;
  end
endmodule
