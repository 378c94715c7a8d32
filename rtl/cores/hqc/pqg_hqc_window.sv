// SPDX-License-Identifier: Apache-2.0
// Holds the dense vectors, and gives WINDOW words of one of them from any bit on, with one bit inverted on request.
// WINDOW + 1 banks each give one word of the window. Together they are a ring, which five stages of one LUT a bit
// turn into place: three by bits, one by three words, and one by single words. The last is combinational, and leaves
// an input of its LUTs for the caller's accumulator.
// Timing: one window each time that advance_i is high, whatever the data. Latency 9. Without a tap the window is zero.
// Secrets: clear_i wipes every register in one cycle. The banks are the writer's to wipe.
module pqg_hqc_window #(
  parameter  int LEVEL     = 1,
  parameter  int WINDOW    = 8,  // words: 1, 2, 4 or 8
  localparam int Bits      = 64 * WINDOW,
  localparam int PositionW = pqg_hqc_pkg::position_bits(LEVEL),
  localparam int RowW      = pqg_hqc_plan_pkg::row_bits(LEVEL, WINDOW)
) (
  input  logic                    clk_i,
  input  logic                    clear_i,
  input  logic                    advance_i,

  input  logic [WINDOW:0]         write_banks_i,
  input  logic [RowW+1:0]         write_addr_i,
  input  logic [63:0]             write_data_i,

  input  logic                    tap_i,
  input  pqg_hqc_plan_pkg::slot_e tap_slot_i,
  input  logic [PositionW-1:0]    tap_start_i,
  input  logic                    flip_i,
  input  logic [$clog2(Bits)-1:0] flip_bit_i,
  output logic [Bits-1:0]         window_o
);
  localparam int Banks = WINDOW + 1;
  localparam int Ring  = 64 * Banks;

  // The stages, counted from the tap. A register at one stage is made from those at the stage before.
  localparam int AtPlace   = 2;
  localparam int AtAddress = 3;
  localparam int AtRing    = 5;
  localparam int AtFine    = 8;
  localparam int AtCoarse  = 9;

  localparam logic [1:0] NoTap = 2'd3;  // in the last stage's choice

  typedef struct packed {
    logic [2:0][1:0] bits;
    logic [1:0]      triples;
    logic [1:0]      words;
  } turn_t;

  typedef struct packed {
    logic       valid;
    logic [3:0] word;
    logic [2:0] in_byte;
    logic [2:0] at_bit;
  } flip_t;

  // By `steps` times `distance` bits. Written as two two-way choices, neighbours would share the first of them.
  function automatic logic [Ring-1:0] turned(logic [Ring-1:0] ring, logic [1:0] steps, int distance, int choices);
    logic [Ring-1:0] chosen = '0;
    for (int k = 0; k < choices; k++) begin
      chosen |= (ring >> (k * distance) | ring << (Ring - k * distance)) & {Ring{steps == 2'(k)}};
    end
    return chosen;
  endfunction

  // ---- Where the window lies

  logic [RowW-1:0]       row;
  logic [3:0]            bank;
  logic [AtPlace:1][5:0] offset_q;
  logic [AtPlace:1][1:0] slot_q;
  logic [AtAddress:1]    tap_q;
  turn_t                 turn;
  flip_t                 flip;
  /* verilator lint_off UNUSEDSIGNAL */  // later stages need fewer fields
  turn_t [AtCoarse:AtAddress] turn_q;
  flip_t [AtFine-2:1]         flip_q;
  /* verilator lint_on UNUSEDSIGNAL */

  pqg_hqc_place #(.BANKS(Banks), .WORD_W(PositionW - 6), .ROW_W(RowW)) u_place (
    .clk_i, .clear_i, .advance_i, .word_i(tap_start_i[PositionW-1:6]), .row_o(row), .bank_o(bank)
  );

  always_comb begin
    turn = '{bits: offset_q[AtPlace], triples: 2'd0, words: NoTap};
    for (int b = 0; b < Banks; b++) begin
      if (tap_q[AtPlace] && bank == 4'(b)) {turn.triples, turn.words} = {2'(b / 3), 2'(b % 3)};
    end
    flip = '{valid: flip_i, word: 4'(32'(flip_bit_i) >> 6), in_byte: flip_bit_i[5:3], at_bit: flip_bit_i[2:0]};
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      offset_q <= '0;
      slot_q   <= '0;
      tap_q    <= '0;
      turn_q   <= '0;
      flip_q   <= '0;
    end else if (advance_i) begin
      offset_q <= {offset_q[1], tap_start_i[5:0]};
      slot_q   <= {slot_q[1], tap_slot_i};
      tap_q    <= {tap_q[AtPlace:1], tap_i};
      turn_q   <= {turn_q[AtCoarse-1:AtAddress], turn};
      flip_q   <= {flip_q[AtFine-3:1], flip};
    end
  end

  // ---- The banks. Those before the window's first word are read one row further on.

  logic [Banks-1:0][63:0] read;
  logic [RowW-1:0]        next_row;

  assign next_row = row + 1'b1;

  for (genvar b = 0; b < Banks; b++) begin : gen_bank
    logic [RowW+1:0] addr_q;

    always_ff @(posedge clk_i) begin
      if (clear_i) addr_q <= '0;
      else if (advance_i) addr_q <= {slot_q[AtPlace], b < WINDOW && bank > 4'(b) ? next_row : row};
    end

    pqg_ram #(.WIDTH(64), .DEPTH(4 << RowW), .STYLE("block")) u_words (
      .clk_i, .clear_i, .we_i(write_banks_i[b]), .waddr_i(write_addr_i), .wdata_i(write_data_i),
      .re_i(advance_i && tap_q[AtAddress]), .raddr_i(addr_q), .rdata_o(read[b])
    );
  end

  // ---- The bit to invert, in two levels of registers whose resets do the decoding. It is placed where the last
  // stage's turn will take it from.

  logic [7:0][7:0]        column_q;
  logic [Banks-1:0][63:0] inverted_q;
  logic [Banks-1:0]       flip_word_q;

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < 8; i++) begin
      if (clear_i || (advance_i && flip_q[AtFine-2].in_byte != 3'(i))) column_q[i] <= '0;
      else if (advance_i) column_q[i] <= 8'd1 << flip_q[AtFine-2].at_bit;
    end
    for (int b = 0; b < Banks; b++) begin
      if (clear_i) begin
        flip_word_q[b] <= 1'b0;
      end else if (advance_i) begin
        flip_word_q[b] <= 1'b0;
        for (int k = 0; k < pqg_size_pkg::min(Banks, 3); k++) begin
          if (turn_q[AtFine-2].words == 2'(k) && flip_q[AtFine-2].word == 4'((b + Banks - k) % Banks)) begin
            flip_word_q[b] <= flip_q[AtFine-2].valid;
          end
        end
      end
      if (clear_i || (advance_i && !flip_word_q[b])) inverted_q[b] <= '0;
      else if (advance_i) inverted_q[b] <= column_q;
    end
  end

  // ---- The turn

  logic [AtCoarse:AtRing][Ring-1:0] ring_q;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      ring_q <= '0;
    end else if (advance_i) begin
      ring_q[AtRing] <= read;
      for (int s = 0; s < 3; s++) begin
        ring_q[AtRing+s+1] <= turned(ring_q[AtRing+s], turn_q[AtRing+s].bits[s], 1 << 2 * s, 4);
      end
      ring_q[AtCoarse] <= turned(ring_q[AtFine], turn_q[AtFine].triples, 3 * 64, WINDOW / 3 + 1) ^ inverted_q;
    end
  end

  assign window_o = Bits'(turned(ring_q[AtCoarse], turn_q[AtCoarse].words, 64, pqg_size_pkg::min(Banks, 3)));
endmodule
