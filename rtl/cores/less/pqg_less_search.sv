// SPDX-License-Identifier: Apache-2.0
// Chooses the rows of the next two exchanges while a sweep's results go by.
// The first is, of the rows with a non-zero entry in the first visited slot and a later place, the one with the latest.
// The second is the latest of all other rows with a later place.
// Timing: first_o and any_later_o count a word ROWS cycles after it, second_o one cycle later.
module pqg_less_search #(
  parameter int ROWS = 1
) (
  input  logic                                 clk_i,
  input  logic                                 clear_i,  // also to begin a sweep
  input  pqg_less_pkg::index_t                 place_i,  // of the first visited slot
  input  logic                                 valid_i,
  input  pqg_less_pkg::index_t                 word_i,
  input  pqg_less_pkg::entry_t [ROWS-1:0][1:0] entries_i,
  input  pqg_less_pkg::label_t [ROWS-1:0]      labels_i,
  output pqg_less_pkg::candidate_t             first_o,
  output pqg_less_pkg::candidate_t             second_o,
  output logic                                 any_later_o
);
  typedef pqg_less_pkg::candidate_t candidate_t;

  candidate_t [ROWS-1:0] rows;
  logic [ROWS-1:0]       usable;
  candidate_t            contender, other, loser_q, other_q;
  logic                  contends, wins;

  for (genvar b = 0; b < ROWS; b++) begin : gen_row
    assign rows[b]   = '{found: valid_i && labels_i[b].place > place_i, word: word_i, bank: 1'(b),
                         entries: entries_i[b], label: labels_i[b]};
    assign usable[b] = rows[b].found && !pqg_less_pkg::is_zero(entries_i[b][0]);
  end

  if (ROWS == 1) begin : gen_one_row
    assign contender = rows[0];
    assign contends  = usable[0];
    assign other     = '0;
  end else begin : gen_two_rows
    logic upper;
    assign upper = usable[1] && (!usable[0] || labels_i[1].place > labels_i[0].place);

    always_ff @(posedge clk_i) begin
      contender <= clear_i ? '0 : rows[upper];
      other     <= clear_i ? '0 : rows[!upper];
      contends  <= !clear_i && usable != '0;
    end
  end

  logic loser_leads, other_leads;

  // A row that is found has a place above 0, so the cleared candidates lose to it.
  assign wins        = contends && contender.label.place > first_o.label.place;
  assign loser_leads = loser_q.found && loser_q.label.place > second_o.label.place;
  assign other_leads = other_q.found && other_q.label.place > second_o.label.place
                       && (!loser_q.found || other_q.label.place > loser_q.label.place);

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {first_o, second_o, loser_q, other_q, any_later_o} <= '0;
    end else begin
      if (wins) first_o <= contender;
      loser_q <= wins ? first_o : contender;
      other_q <= other;
      if (other_leads) second_o <= other_q;
      else if (loser_leads) second_o <= loser_q;
      if (contender.found || other.found) any_later_o <= 1'b1;
    end
  end
endmodule
