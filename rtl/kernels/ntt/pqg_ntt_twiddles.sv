// SPDX-License-Identifier: Apache-2.0
// The twiddles of one step of pqg_ntt, from tables that are computed at elaboration.
// Butterfly j = LANES * step + lane of stage s needs zeta[2^s + j mod 2^s], where zeta[k] is the root of
// x^N + 1 to the power of k with its bits reversed.
// Timing: latency 3.
module pqg_ntt_twiddles #(
  parameter  int N     = 512,
  parameter  int LANES = 8,
  localparam int RowW  = $clog2(N / LANES)
) (
  input  logic                   clk_i,
  input  logic [3:0]             stage_i,
  input  logic [RowW-2:0]        step_i,
  output logic [LANES-1:0][13:0] twiddles_o
);
  localparam int LaneStages = $clog2(LANES);  // these first stages have fewer twiddles than there are lanes
  localparam int Rows       = N / LANES;
  localparam int Root       = pqg_mod12289_pkg::root(N);
  localparam int Scale      = pqg_mod12289_pkg::inverse(pqg_ntt_pkg::reducer_factor());

  function automatic logic [13:0] zeta(int k);
    int value = Scale, factor = Root;
    for (int b = $clog2(N) - 1; b >= 0; b--) begin
      if (k[b]) value = value * factor % pqg_mod12289_pkg::Q;
      factor = factor * factor % pqg_mod12289_pkg::Q;
    end
    return 14'(value);
  endfunction

  // Stored bit by bit, so that each bit of a twiddle is a plain truth table of the row.
  function automatic logic [13:0][Rows-1:0] late_table(int lane);
    logic [13:0][Rows-1:0] planes;
    logic [13:0] entry;
    for (int row = 0; row < Rows; row++) begin
      entry = zeta(LANES * row + lane);
      for (int b = 0; b < 14; b++) planes[b][row] = entry[b];
    end
    return planes;
  endfunction

  function automatic logic [3:0][15:0] early_table(int lane);
    logic [3:0][15:0] entries = '0;
    for (int s = 0; s < LaneStages; s++) entries[s] = 16'(zeta((1 << s) + lane % (1 << s)));
    return entries;
  endfunction

  typedef struct packed {
    logic [RowW-1:0] row;
    logic            early;
    logic [1:0]      early_stage;
  } place_t;

  logic [RowW-1:0] first_row, row_mask;
  place_t          found_q, place_q;

  assign first_row = RowW'((16'd1 << stage_i) >> LaneStages);
  assign row_mask  = RowW'(~(16'hFFFF << stage_i) >> LaneStages);

  // Two registers, because synthesis may move a ROM's address register behind the ROM.
  always_ff @(posedge clk_i) begin
    found_q <= '{row: first_row | (RowW'(step_i) & row_mask), early: first_row == '0, early_stage: stage_i[1:0]};
    place_q <= found_q;
  end

  for (genvar l = 0; l < LANES; l++) begin : gen_lane
    localparam logic [13:0][Rows-1:0] Late  = late_table(l);
    localparam logic [3:0][15:0]      Early = early_table(l);

    logic [13:0] late;

    for (genvar b = 0; b < 14; b++) begin : gen_bit
      localparam logic [Rows-1:0] Plane = Late[b];
      assign late[b] = Plane[place_q.row];
    end

    always_ff @(posedge clk_i) twiddles_o[l] <= place_q.early ? Early[place_q.early_stage][13:0] : late;
  end
endmodule
