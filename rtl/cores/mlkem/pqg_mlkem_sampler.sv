// SPDX-License-Identifier: Apache-2.0
// Rejection sampling: keeps the 12-bit candidates below 3329, in order, and gives them by halves of a row of LANES.
// After 256 it raises full_o, drops what is under way and starts again.
// Timing: LANES / 2 candidates a cycle. A half comes SamplerLatency cycles after the candidate that completes it,
//         and full_o with the last half. It cannot be stalled.
// Secrets: clear_i wipes it in one cycle.
module pqg_mlkem_sampler #(
  parameter  int LANES = 8,
  localparam int Half  = LANES / 2
) (
  input  logic                             clk_i,
  input  logic                             clear_i,
  input  logic                             valid_i,
  input  pqg_mlkem_pkg::coeff_t [Half-1:0] candidates_i,
  output pqg_mlkem_pkg::coeff_t [Half-1:0] half_o,
  output logic [1:0]                       half_valid_o,  // it is the first, or the second, of its row
  output logic                             full_o
);
  localparam int Halves = 256 / Half;

  logic [$clog2(Halves)-1:0] count_q;
  logic [Half-1:0]           keep;
  logic                      valid, at_last_q;

  for (genvar i = 0; i < Half; i++) begin : gen_keep
    assign keep[i] = valid_i && pqg_mlkem_pkg::is_reduced(candidates_i[i]);
  end

  assign half_valid_o = {valid && count_q[0], valid && !count_q[0]};
  assign full_o       = valid && at_last_q;

  pqg_sieve #(.COUNT(Half), .WIDTH(pqg_mlkem_pkg::KeyBits)) u_sieve (
    .clk_i, .clear_i(clear_i || full_o), .keep_i(keep), .items_i(candidates_i), .valid_o(valid), .items_o(half_o)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      count_q   <= '0;
      at_last_q <= 1'b0;
    end else if (valid) begin
      count_q   <= count_q + 1'b1;
      at_last_q <= 32'(count_q) == Halves - 2;
    end
  end

`ifndef SYNTHESIS
  logic [pqg_mlkem_pkg::SamplerLatency-1:0] offered_q;

  always @(posedge clk_i) begin
    offered_q <= {offered_q[pqg_mlkem_pkg::SamplerLatency-2:0], valid_i};
    if (!clear_i && valid) latency_is_known : assert (offered_q[pqg_mlkem_pkg::SamplerLatency-1]);
  end
`endif
endmodule
