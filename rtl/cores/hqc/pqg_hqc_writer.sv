// SPDX-License-Identifier: Apache-2.0
// Writes dense vectors into the banks of pqg_hqc_window, each from its first word to its last.
// Past bit n - 1 a vector starts again for the length of a window, so that no read has to wrap.
// SlotV is never rotated, and is written as it comes.
// Timing: a word a cycle, and one cycle more for each of a vector's first WINDOW words. Latency 3.
// Secrets: while clear_i is high it writes zero at wipe_addr_i in every bank.
module pqg_hqc_writer #(
  parameter  int LEVEL  = 1,
  parameter  int WINDOW = 8,  // words
  localparam int WordW  = pqg_hqc_plan_pkg::word_bits(LEVEL),
  localparam int RowW   = pqg_hqc_plan_pkg::row_bits(LEVEL, WINDOW)
) (
  input  logic                    clk_i,
  input  logic                    clear_i,
  input  logic [RowW+1:0]         wipe_addr_i,
  input  logic [63:0]             in_data_i,
  input  pqg_hqc_plan_pkg::slot_e in_slot_i,
  input  logic                    in_valid_i,
  output logic                    in_ready_o,

  output logic [WINDOW:0]         write_banks_o,
  output logic [RowW+1:0]         write_addr_o,
  output logic [63:0]             write_data_o,
  output logic [WordW-1:0]        v_written_o  // the latest word of SlotV, or all ones once it is complete
);
  localparam int Words    = pqg_hqc_pkg::vector_words(LEVEL);
  localparam int LastBits = pqg_hqc_pkg::vector_bits(LEVEL) % 64;
  localparam int Banks    = WINDOW + 1;

  typedef struct packed {
    logic [RowW-1:0]  row;
    logic [Banks-1:0] bank;  // one-hot
  } place_t;

  function automatic place_t place_of(int word);
    return '{row: RowW'(word / Banks), bank: Banks'(1 << word % Banks)};
  endfunction

  function automatic place_t after(place_t place);
    return '{row: place.row + RowW'(place.bank[WINDOW]), bank: {place.bank[WINDOW-1:0], place.bank[WINDOW]}};
  endfunction

  // A word is written to its own place. Words 1 to WINDOW are written again in the next cycle, past the vector's end.
  pqg_hqc_plan_pkg::slot_e slot_q;
  place_t                  own_place_q, again_place_q, place;
  logic [WordW-1:0]        next_q, index_q;
  logic [63:0]             word_q;
  logic [LastBits-1:0]     before_q;  // the top of the previous word
  logic [63:LastBits]      first_q;   // the bottom of the vector
  logic                    own_q, repeats_q, again_q, last_q;
  logic                    takes, to_v, is_last;

  assign in_ready_o = !repeats_q;
  assign takes      = in_valid_i && in_ready_o;
  assign to_v       = in_slot_i == pqg_hqc_plan_pkg::SlotV;
  assign is_last    = next_q == WordW'(to_v ? pqg_hqc_plan_pkg::slot_v_words(LEVEL) - 1 : Words - 1);
  assign place      = again_q ? again_place_q : own_place_q;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      slot_q    <= pqg_hqc_plan_pkg::SlotH;
      index_q   <= '0;
      word_q    <= '0;
      before_q  <= '0;
      first_q   <= '0;
      own_q     <= 1'b0;
      repeats_q <= 1'b0;
      again_q   <= 1'b0;
      last_q    <= 1'b0;
    end else begin
      own_q     <= takes;
      repeats_q <= takes && !to_v && next_q != '0 && next_q <= WordW'(WINDOW);
      again_q   <= repeats_q;
      if (takes) begin
        slot_q   <= in_slot_i;
        index_q  <= next_q;
        word_q   <= in_data_i;
        before_q <= word_q[63-:LastBits];
        last_q   <= is_last;
      end
      if (own_q && index_q == '0) first_q <= word_q[63-LastBits:0];
    end

    if (clear_i || (takes && is_last)) next_q <= '0;
    else if (takes) next_q <= next_q + 1'b1;

    if (clear_i || (own_q && last_q)) begin
      own_place_q   <= place_of(0);
      again_place_q <= place_of(Words);
    end else begin
      if (own_q) own_place_q <= after(own_place_q);
      if (again_q) again_place_q <= after(again_place_q);
    end

    if (clear_i) write_data_o <= '0;
    else if (again_q) write_data_o <= {word_q[63-LastBits:0], before_q};
    else if (last_q && slot_q != pqg_hqc_plan_pkg::SlotV) write_data_o <= {first_q, word_q[LastBits-1:0]};
    else write_data_o <= word_q;

    write_addr_o  <= clear_i ? wipe_addr_i : {slot_q, place.row};
    write_banks_o <= clear_i ? '1 : own_q || again_q ? place.bank : '0;

    if (slot_q != pqg_hqc_plan_pkg::SlotV) v_written_o <= '0;
    else v_written_o <= last_q ? '1 : index_q;
  end
endmodule
