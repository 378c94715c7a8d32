// SPDX-License-Identifier: Apache-2.0
// Changes the width of an AXI4-Stream of packets, and drops its null bytes, wherever `keep` has them. What leaves
// obeys the cores' framing: only the last beat is partial, with its bytes at the low end, and it may have none.
// With TO_CORE it takes none of a packet until out_ready_i has shown that the core has opened it. Otherwise what a slow
// source still sends after a zeroise, or for an unknown command, would wait here and begin the next command's packet.
// Timing: one beat a cycle on the narrower side, latency 1, and one idle cycle after each packet.
// Stalls: out_ready_i reaches in_ready_o combinationally. A sink whose ready waits for valid needs TO_CORE = 0.
// Secrets: the outputs are zero while not valid, a beat leaves no trace once taken, and clear_i wipes in one cycle.
module pqg_stream_adapter #(
  parameter  int IN_BITS  = 32,  // each of 8, 16, 32 and 64
  parameter  int OUT_BITS = 64,
  parameter  bit TO_CORE  = OUT_BITS == 64,
  localparam int InBytes  = IN_BITS / 8,
  localparam int OutBytes = OUT_BITS / 8
) (
  input  logic                clk_i,
  input  logic                clear_i,  // raise it with the core's reset and zeroise
  input  logic [IN_BITS-1:0]  in_data_i,
  input  logic [InBytes-1:0]  in_keep_i,
  input  logic                in_last_i,
  input  logic                in_valid_i,
  output logic                in_ready_o,
  output logic [OUT_BITS-1:0] out_data_o,
  output logic [OutBytes-1:0] out_keep_o,
  output logic                out_last_o,
  output logic                out_valid_o,
  input  logic                out_ready_i
);
  if (!(IN_BITS inside {8, 16, 32, 64}) || !(OUT_BITS inside {8, 16, 32, 64})) begin : gen_bad_width
    $error("pqg_stream_adapter: IN_BITS and OUT_BITS must each be 8, 16, 32 or 64");
  end

  localparam int InCountW = $clog2(InBytes + 1), OutCountW = $clog2(OutBytes + 1);

  logic [IN_BITS-1:0]   kept;
  logic [InCountW-1:0]  kept_bytes;
  logic [OUT_BITS-1:0]  word;
  logic [OutCountW-1:0] word_bytes;
  logic                 open, opened_q, has_room;

  // A core's ready may fall again, and wait for valid, but its packet stays open until the last beat or a zeroise.
  assign open       = !TO_CORE || opened_q || out_ready_i;
  assign in_ready_o = open && has_room;

  always_ff @(posedge clk_i) opened_q <= !clear_i && open && !(out_valid_o && out_ready_i && out_last_o);

  // From the top down, each kept byte pushes the later ones up by one place.
  always_comb begin
    kept       = '0;
    kept_bytes = '0;
    for (int i = InBytes - 1; i >= 0; i--) begin
      if (in_keep_i[i]) kept = IN_BITS'({kept, in_data_i[8*i+:8]});
      kept_bytes += InCountW'(in_keep_i[i]);
    end
  end

  pqg_packer #(.GRAIN(8), .IN(InBytes), .OUT(OutBytes)) u_packer (
    .clk_i, .clear_i, .in_data_i(kept), .in_count_i(kept_bytes), .in_last_i, .in_valid_i(in_valid_i && open),
    .in_ready_o(has_room), .out_data_o(word), .out_count_o(word_bytes), .out_last_o, .out_valid_o, .out_ready_i
  );

  assign out_data_o = out_valid_o ? word : '0;
  assign out_keep_o = out_valid_o ? ~({OutBytes{1'b1}} << word_bytes) : '0;
endmodule
