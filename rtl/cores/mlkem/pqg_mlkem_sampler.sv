// SPDX-License-Identifier: Apache-2.0
// Rejection sampling: keeps the 12-bit candidates below 3329, in order, and gathers them in a row of LANES.
// After 256 it raises full_o, drops what is under way and starts again.
// Timing: LANES / 2 candidates a cycle. A half of the row is announced two cycles after the candidate that
//         completes it, and holds for that one cycle; full_o comes with the last half. It cannot be stalled.
// Secrets: clear_i wipes it in one cycle.
module pqg_mlkem_sampler #(
  parameter  int LANES = 8,
  localparam int Half  = LANES / 2
) (
  input  logic                              clk_i,
  input  logic                              clear_i,
  input  logic                              valid_i,
  input  pqg_mlkem_pkg::coeff_t [Half-1:0]  candidates_i,
  output pqg_mlkem_pkg::coeff_t [LANES-1:0] row_o,
  output logic [1:0]                        half_valid_o,
  output logic                              full_o
);
  localparam int PlaceW = $clog2(LANES);
  localparam int PickW  = pqg_size_pkg::index_bits(Half);

  pqg_mlkem_pkg::coeff_t [Half-1:0] candidates_q, routed;
  logic [Half-1:0][PickW-1:0]       order_d, order_q;  // which candidates are kept, from the first
  logic [PlaceW-1:0]                kept_d, kept_q, place_q, place_d;
  logic [7-PlaceW:0]                rows_q;
  logic                             crosses;

  always_comb begin
    order_d = '0;
    kept_d  = '0;
    for (int i = Half - 1; i >= 0; i--) begin
      if (pqg_mlkem_pkg::is_reduced(candidates_i[i])) begin
        order_d = (Half * PickW)'({order_d, PickW'(i)});
        for (int n = Half - 1; n >= 0; n--) if (kept_d == PlaceW'(n)) kept_d = PlaceW'(n + 1);
      end
    end
  end

  assign place_d = place_q + kept_q;
  assign crosses = place_d[PlaceW-1] != place_q[PlaceW-1];

  for (genvar i = 0; i < Half; i++) begin : gen_route
    logic [PickW-1:0] position;
    assign position  = PickW'((i - 32'(place_q)) & (Half - 1));
    assign routed[i] = candidates_q[order_q[position]];
  end

  // The half a row from place_q on is always written. What lies beyond the kept candidates is overwritten later.
  for (genvar i = 0; i < LANES; i++) begin : gen_row
    logic [LANES-1:0] written_from;
    for (genvar p = 0; p < LANES; p++) begin : gen_place
      assign written_from[p] = (i - p + LANES) % LANES < Half;
    end

    always_ff @(posedge clk_i) begin
      if (clear_i) row_o[i] <= '0;
      else if (written_from[place_q]) row_o[i] <= routed[i%Half];
    end
  end

  always_ff @(posedge clk_i) begin
    candidates_q <= clear_i ? '0 : candidates_i;
    order_q      <= clear_i ? '0 : order_d;
    kept_q       <= clear_i || full_o || !valid_i ? '0 : kept_d;

    if (clear_i || full_o) begin
      place_q      <= '0;
      rows_q       <= '0;
      half_valid_o <= '0;
      full_o       <= 1'b0;
    end else begin
      place_q      <= place_d;
      half_valid_o <= {crosses && place_q[PlaceW-1], crosses && !place_q[PlaceW-1]};
      full_o       <= crosses && place_q[PlaceW-1] && &rows_q;
      if (crosses && place_q[PlaceW-1]) rows_q <= rows_q + 1'b1;
    end
  end
endmodule
