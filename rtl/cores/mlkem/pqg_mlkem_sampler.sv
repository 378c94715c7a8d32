// SPDX-License-Identifier: Apache-2.0
// Rejection sampling: keeps the 12-bit candidates below 3329, in order, and gives them by halves of a row of LANES.
// With the 256th it raises full_o, and drops the rest. It counts them ahead of the sieve, so the parser soon goes on.
// Timing: LANES / 2 candidates a cycle. A half comes SamplerLatency cycles after the piece that completes it, and
//         full_o CountLatency cycles after the last piece. No piece may come in the two cycles after full_o.
// Stalls: none.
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
  localparam int Draining = pqg_mlkem_pkg::SamplerLatency - pqg_mlkem_pkg::CountLatency;

  logic [Half-1:0]     keep, keep_q;
  logic [8:0]          count_q;
  logic [Draining-1:0] draining_q;
  logic                valid, second_q;

  for (genvar i = 0; i < Half; i++) begin : gen_keep
    assign keep[i] = valid_i && pqg_mlkem_pkg::is_reduced(candidates_i[i]);
  end

  assign half_valid_o = {valid && second_q, valid && !second_q};
  assign full_o       = count_q[8];

  pqg_sieve #(.COUNT(Half), .WIDTH(pqg_mlkem_pkg::KeyBits)) u_sieve (
    .clk_i, .clear_i(clear_i || draining_q[Draining-1]), .keep_i(keep), .items_i(candidates_i), .valid_o(valid),
    .items_o(half_o)
  );

  // A table maps to plain gates, and $countones to a chain of adders.
  function automatic logic [15:0][3:0] ones();
    logic [15:0][3:0] entries;
    for (int i = 0; i < 16; i++) entries[i] = 4'($countones(i));
    return entries;
  endfunction

  // In two steps, since Yosys takes a longer table for a ROM and moves that in front of the register of its index.
  localparam logic [3:0][3:0][3:0] Ones = ones();

  logic [1:0][1:0] kept;
  assign kept = 4'(keep_q);

  always_ff @(posedge clk_i) begin
    if (clear_i || full_o) begin
      keep_q  <= '0;
      count_q <= '0;
    end else begin
      keep_q  <= keep;
      count_q <= count_q + 9'(Ones[kept[1]][kept[0]]);
    end
    draining_q <= clear_i ? '0 : {draining_q[Draining-2:0], full_o};
    second_q   <= !clear_i && second_q != valid;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && draining_q != '0) no_piece_is_lost : assert (!valid_i);
    if (!clear_i && draining_q[Draining-1]) latency_is_known : assert (half_valid_o[1]);
  end
`endif
endmodule
