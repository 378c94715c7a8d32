// SPDX-License-Identifier: Apache-2.0
// Works out the multiples of a block's PIVOTS pivot rows that clear a row's entries in their pivot columns.
// A pivot row is zero in the pivot columns of those before it, but not in the later ones, so this is a forward
// substitution. A pivot row of the block itself passes own_i, and is then scaled to a pivot of 1 instead.
// It holds two blocks. They are learnt from probes, which show the entry of pivot row probe_row_i in the pivot column
// of probe_column_i: for each column first the earlier rows, and then its own. An unprobed pivot's factor is 0.
// Timing: a row a cycle, latency 3 PIVOTS. A probe counts for the rows that come 4 cycles after it.
// Secrets: clear_i wipes in one cycle.
module pqg_rref_factors #(
  parameter  int W      = 7,
  parameter  int PIVOTS = 2,
  localparam int IndexW = $clog2(PIVOTS)
) (
  input  logic                     clk_i,
  input  logic                     clear_i,
  input  logic [1:0]               forget_i,  // the pivots of a block, two cycles later
  input  logic [PIVOTS-1:0][W-1:0] entries_i,
  input  logic                     block_i,
  input  logic [PIVOTS-1:0]        own_i,
  input  logic                     probe_i,
  input  logic [IndexW-1:0]        probe_row_i,
  input  logic [IndexW-1:0]        probe_column_i,  // holds until 3 cycles after its last probe, as does probe_block_i
  input  logic                     probe_block_i,
  output logic [PIVOTS-1:0][W-1:0] factors_o
);
  typedef logic [W-1:0] entry_t;

  entry_t [1:0][PIVOTS-1:0]  inverses_q;
  entry_t                    probed_q, row_inverse_q, inverse, inverse_q, ratio;
  logic [1:0]                forgets_q;
  logic [3:1]                probe_q;
  logic [3:1][IndexW-1:0]    probe_row_q;
  logic [3*PIVOTS-3:1]       block_q;
  logic [3*PIVOTS-3:0]       blocks;  // by cycles since block_i

  assign blocks = {block_q, block_i};

  pqg_mersenne_reciprocal #(.W(W)) u_inverse (.x_i(probed_q), .y_o(inverse));
  pqg_mersenne_mul #(.W(W)) u_ratio (.clk_i, .clear_i, .a_i(probed_q), .b_i(row_inverse_q), .y_o(ratio));

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {probed_q, inverse_q, row_inverse_q, forgets_q, probe_q, probe_row_q, block_q} <= '0;
    end else begin
      probed_q      <= entries_i[probe_column_i];
      inverse_q     <= inverse;  // with no gate between, or Yosys moves the table in front of probed_q
      row_inverse_q <= inverses_q[probe_block_i][probe_row_i];
      forgets_q     <= forget_i;
      probe_q       <= {probe_q[2:1], probe_i};
      probe_row_q   <= {probe_row_q[2:1], probe_row_i};
      block_q       <= blocks[3*PIVOTS-4:0];
    end

    for (int b = 0; b < 2; b++) begin
      for (int p = 0; p < PIVOTS; p++) begin
        if (clear_i || forgets_q[b]) inverses_q[b][p] <= '0;
        else if (probe_q[2] && probe_block_i == 1'(b) && probe_row_q[2] == IndexW'(p)
                 && probe_column_i == IndexW'(p)) inverses_q[b][p] <= inverse_q;
      end
    end
  end

  // Level s, 3s + 1 cycles in, has what the earlier pivot rows leave of the entries in column s and after it.
  for (genvar s = 0; s < PIVOTS; s++) begin : gen_level
    entry_t quotient, pivot_inverse_q;

    always_ff @(posedge clk_i) pivot_inverse_q <= clear_i ? '0 : inverses_q[blocks[3*s]][s];

    for (genvar p = s; p < PIVOTS; p++) begin : gen_column
      entry_t left;

      if (s == 0) begin : gen_entry
        // row - row * (pivot - 1) / pivot = row / pivot
        pqg_mersenne_sum #(.W(W)) u_own (
          .clk_i, .clear_i, .a_i(entries_i[p]), .b_i(own_i[p] ? ~W'(1) : '0), .y_o(left)
        );
      end else begin : gen_substituted
        entry_t [1:0] ratios_q, waiting_q;  // entry p of pivot row s - 1 over its pivot, for each block
        entry_t       ratio_q, product;

        always_ff @(posedge clk_i) begin
          waiting_q <= clear_i ? '0 : {waiting_q[0], gen_level[s-1].gen_column[p].left};
          ratio_q   <= clear_i ? '0 : ratios_q[blocks[3*(s-1)]];
          for (int b = 0; b < 2; b++) begin
            if (clear_i) ratios_q[b] <= '0;
            else if (probe_q[3] && probe_block_i == 1'(b) && probe_row_q[3] == IndexW'(s - 1)
                     && probe_column_i == IndexW'(p)) ratios_q[b] <= ratio;
          end
        end

        pqg_mersenne_mul #(.W(W)) u_product (
          .clk_i, .clear_i, .a_i(gen_level[s-1].gen_column[s-1].left), .b_i(ratio_q), .y_o(product)
        );
        pqg_mersenne_sum #(.W(W)) u_left (.clk_i, .clear_i, .a_i(waiting_q[1]), .b_i(~product), .y_o(left));
      end
    end

    pqg_mersenne_mul #(.W(W)) u_quotient (
      .clk_i, .clear_i, .a_i(~gen_column[s].left), .b_i(pivot_inverse_q), .y_o(quotient)
    );

    if (s == PIVOTS - 1) begin : gen_last
      assign factors_o[s] = quotient;
    end else begin : gen_early
      localparam int Waits = 3 * (PIVOTS - 1 - s);

      entry_t [Waits-1:0] waiting_q;
      always_ff @(posedge clk_i) waiting_q <= clear_i ? '0 : {waiting_q[Waits-2:0], quotient};
      assign factors_o[s] = waiting_q[Waits-1];
    end
  end
endmodule
