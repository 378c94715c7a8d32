// SPDX-License-Identifier: Apache-2.0
// Cuts a hash's output into draws, and turns each into a position.
//   exact:    3 bytes c give c mod n, unless c is past the last multiple of n.
//   bounded:  4 bytes c give i + floor(c * (n - i) / 2^32), where i counts the draws of a vector.
// Timing: one draw a cycle, latency 6, whatever the data.
// Stalls: draws_o follows wanted_i combinationally, and so does in_ready_o.
// Secrets: clear_i wipes it within three cycles.
module pqg_hqc_draws #(
  parameter  int LEVEL     = 1,
  localparam int PositionW = pqg_hqc_pkg::position_bits(LEVEL),
  localparam int IndexW    = pqg_hqc_pkg::list_bits(LEVEL)
) (
  input  logic                 clk_i,
  input  logic                 clear_i,  // also between two hashes
  input  logic                 exact_i,  // held from the last cycle of clear_i on
  input  logic [63:0]          in_data_i,
  input  logic                 in_valid_i,
  output logic                 in_ready_o,
  input  logic                 wanted_i,
  output logic                 draws_o,  // a draw is made in this cycle

  output logic                 valid_o,
  output logic                 in_range_o,
  output logic [IndexW-1:0]    index_o,  // i; zero for an exact draw
  output logic [PositionW-1:0] position_o
);
  localparam int N       = pqg_hqc_pkg::vector_bits(LEVEL);
  localparam int Limit   = (1 << 24) / N * N;
  localparam int Latency = 6;
  localparam int LowW    = PositionW - 1;  // so many bits are always below n

  localparam logic [IndexW-1:0] LastIndex = IndexW'(pqg_hqc_pkg::noise_weight(LEVEL) - 1);

  // Entry j is j * 2^shift mod n.
  function automatic logic [63:0][15:0] residues(int shift);
    logic [63:0][15:0] entries = '0;
    for (int j = 0; j < 64; j++) entries[j] = 16'((j << shift) % N);
    return entries;
  endfunction

  localparam logic [63:0][15:0] HighResidues = residues(18);
  localparam logic [63:0][15:0] LowResidues  = residues(LowW);

  logic [31:0]                  bytes;
  logic                         has_bytes;
  logic [31:0]                  draw_q;  // an exact draw is its top three bytes
  logic [Latency:1]             valid_q;
  logic [Latency:2]             in_range_q;
  logic [Latency:0][IndexW-1:0] index_q;
  logic [PositionW-1:0]         span_q, high_q, residue_q;
  logic [5:4][PositionW-1:0]    scaled_q;
  logic [17:0]                  low_q;
  logic [18:0]                  folded_q;
  logic [PositionW:0]           refolded_q, reduced;
  logic [1:0][PositionW+15:0]   partial_q, product_q;  // by halves of the draw, as a DSP block takes them

  pqg_unpacker #(.GRAIN(8), .IN(8), .OUT(4)) u_unpacker (
    .clk_i, .clear_i, .in_data_i, .in_valid_i, .in_ready_o, .take_i(exact_i ? 3'd3 : 3'd4),
    .out_data_o(bytes), .out_valid_o(has_bytes), .out_ready_i(wanted_i)
  );

  assign draws_o    = wanted_i && has_bytes;
  assign reduced    = refolded_q - (PositionW + 1)'(N);
  assign valid_o    = valid_q[Latency];
  assign in_range_o = in_range_q[Latency];
  assign index_o    = index_q[Latency];

  always_ff @(posedge clk_i) begin
    if (clear_i) draw_q <= '0;
    else if (draws_o) draw_q <= {exact_i ? bytes[23:0] : bytes[31:8], bytes[7:0]};

    if (clear_i || exact_i || (draws_o && index_q[0] == LastIndex)) index_q[0] <= '0;
    else if (draws_o) index_q[0] <= index_q[0] + 1'b1;

    for (int half = 0; half < 2; half++) partial_q[half] <= draw_q[16*half+:16] * span_q;
    product_q <= partial_q;

    if (clear_i) begin
      valid_q            <= '0;
      in_range_q         <= '0;
      index_q[Latency:1] <= '0;
      span_q             <= '0;
      scaled_q           <= '0;
      high_q             <= '0;
      low_q              <= '0;
      folded_q           <= '0;
      refolded_q         <= '0;
      residue_q          <= '0;
      position_o         <= '0;
    end else begin
      valid_q            <= {valid_q[Latency-1:1], draws_o};
      in_range_q         <= {in_range_q[Latency-1:2], draw_q[31:8] < 24'(Limit)};
      index_q[Latency:1] <= index_q[Latency-1:0];
      span_q             <= PositionW'(N) - PositionW'(index_q[0]);
      scaled_q           <= {scaled_q[4], PositionW'((product_q[1] + (product_q[0] >> 16)) >> 16)};
      high_q             <= PositionW'(HighResidues[draw_q[31:26]]);
      low_q              <= draw_q[25:8];
      folded_q           <= 19'(low_q) + 19'(high_q);
      refolded_q         <= (PositionW + 1)'(folded_q[LowW-1:0]) + (PositionW + 1)'(LowResidues[6'(folded_q[18:LowW])]);
      residue_q          <= reduced[PositionW] ? refolded_q[PositionW-1:0] : reduced[PositionW-1:0];
      position_o         <= (exact_i ? residue_q : scaled_q[5]) + PositionW'(index_q[Latency-1]);
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i && valid_o) position_in_range : assert (32'(position_o) < N);
`endif
endmodule
