// SPDX-License-Identifier: Apache-2.0
// Drops the candidates that a sampler rejects, and closes the gaps: COUNT candidates in, COUNT kept items out.
// The caller judges the candidates, and keeps none in a cycle that has none. Items leave in their order, in whole
// groups, so up to COUNT - 1 wait for more. Clear it between polynomials.
// Timing: one group a cycle, latency 4. When a group leaves depends on keep_i alone.
// Stalls: none. A caller that can run out of room stops its candidates four cycles ahead.
// Secrets: clear_i drops and wipes what is held in one cycle.
module pqg_sieve #(
  parameter int COUNT = 4,  // a power of two
  parameter int WIDTH = 23
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  input  logic [COUNT-1:0]            keep_i,
  input  logic [COUNT-1:0][WIDTH-1:0] items_i,
  output logic                        valid_o,
  output logic [COUNT-1:0][WIDTH-1:0] items_o
);
  if (COUNT < 1 || COUNT != 1 << $clog2(COUNT)) begin : gen_bad_count
    $error("pqg_sieve: COUNT must be a power of two");
  end

  localparam int IndexW = pqg_size_pkg::index_bits(COUNT);

  typedef logic [IndexW-1:0] index_t;

  logic [COUNT-1:0][WIDTH-1:0] ranked_q, chosen_q, placed_q, held_q;
  index_t [COUNT-1:0]          of_rank, of_rank_q, rank_at, of_place_q;
  logic [IndexW:0]             kept, kept_q;
  index_t                      fill_q, fill_before_q, held_count_q;
  logic                        overflows_q, completes_q;

  // A count in one-hot form, which maps to plain gates and not to a chain of adders.
  always_comb begin
    logic [COUNT:0] seen;
    seen    = 1;
    of_rank = '0;
    kept    = '0;
    for (int i = 0; i < COUNT; i++) begin
      for (int rank = 0; rank <= i; rank++) if (keep_i[i] && seen[rank]) of_rank[rank] |= index_t'(i);
      if (keep_i[i]) seen = seen << 1;
    end
    for (int count = 0; count <= COUNT; count++) if (seen[count]) kept |= (IndexW + 1)'(count);
  end

  always_comb for (int place = 0; place < COUNT; place++) rank_at[place] = index_t'(place) - fill_q;

  always_ff @(posedge clk_i) begin
    ranked_q  <= items_i;
    of_rank_q <= of_rank;
    kept_q    <= kept;

    chosen_q              <= ranked_q;
    fill_before_q         <= fill_q;
    {overflows_q, fill_q} <= COUNT == 1 ? kept_q << 1 : (IndexW + 1)'(fill_q) + kept_q;
    for (int place = 0; place < COUNT; place++) of_place_q[place] <= COUNT == 1 ? '0 : of_rank_q[rank_at[place]];

    held_count_q <= fill_before_q;
    completes_q  <= overflows_q;
    for (int place = 0; place < COUNT; place++) placed_q[place] <= chosen_q[of_place_q[place]];

    // Places past the kept items hold rubbish, which later items overwrite.
    valid_o <= completes_q;
    for (int place = 0; place < COUNT; place++) begin
      items_o[place] <= place < int'(held_count_q) ? held_q[place] : placed_q[place];
      if (completes_q || place >= int'(held_count_q)) held_q[place] <= placed_q[place];
    end

    if (clear_i) begin
      {ranked_q, chosen_q, placed_q, held_q, items_o} <= '0;
      {of_rank_q, of_place_q, kept_q}                 <= '0;
      {fill_q, fill_before_q, held_count_q}           <= '0;
      {overflows_q, completes_q, valid_o}             <= '0;
    end
  end
endmodule
