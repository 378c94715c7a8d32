// SPDX-License-Identifier: Apache-2.0
// The Q-decoder's key memory, and the sequencer that turns it into the taps of one pass.
// Timing: one tap a cycle from 3 cycles after start_i, with each vector's words from the highest down: four at a
//         time in a binary pass. The order depends on the parameter set alone.
// Secrets: the positions. While wipe_i is high they are overwritten at wipe_addr_i.
module pqg_qdecoder_taps #(
  parameter  int P         = 15013,
  parameter  int LANES     = 64,
  localparam int Words     = pqg_ledacrypt_pkg::words(P, LANES),
  localparam int WordW     = $clog2(Words),
  localparam int SlotW     = $clog2(pqg_ledacrypt_pkg::blocks(P)),
  localparam int PositionW = $clog2(P),
  localparam int Positions = pqg_ledacrypt_pkg::key_positions(P),
  localparam int KeyW      = $clog2(Positions)
) (
  input  logic                      clk_i,
  input  logic                      clear_i,
  input  logic                      wipe_i,
  input  logic [KeyW-1:0]           wipe_addr_i,

  input  logic                      key_i,  // stores the next position
  input  logic [PositionW-1:0]      key_position_i,

  input  logic                      start_i,
  input  pqg_ledacrypt_pkg::phase_e phase_i,
  input  logic                      binary_i,
  input  logic                      one_block_i,

  output logic                      tap_o,
  output logic [SlotW-1:0]          tap_slot_o,
  output logic [WordW-1:0]          tap_word_o,
  output logic [PositionW-1:0]      tap_position_o,
  output logic                      tap_last_o
);
  localparam int IndexW = $clog2(pqg_ledacrypt_pkg::taps(P));

  pqg_ledacrypt_pkg::tap_t schedule[2**IndexW];
  logic [IndexW-1:0]       first_taps[16];

  for (genvar index = 0; index < 2 ** IndexW; index++) begin : gen_schedule
    localparam pqg_ledacrypt_pkg::tap_t Tap = pqg_ledacrypt_pkg::tap(P, index);
    assign schedule[index] = Tap;
  end
  for (genvar pass = 0; pass < 16; pass++) begin : gen_first_taps
    localparam int First = pqg_ledacrypt_pkg::first_tap(P, pqg_ledacrypt_pkg::phase_e'(pass / 2), 1'(pass % 2));
    assign first_taps[pass] = IndexW'(First);
  end

  /* verilator lint_off UNUSEDSIGNAL */  // its fields are as wide as the largest set needs
  pqg_ledacrypt_pkg::tap_t tap, tap_q;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [IndexW-1:0]    index_q, loop_q, following;
  logic [WordW-1:0]     word_q, tap_word_q, stride;
  logic [PositionW-1:0] position;
  logic [KeyW-1:0]      stored_q;
  logic                 running_q, reading_q, final_word_q;

  assign tap            = schedule[index_q];
  assign following      = start_i ? first_taps[{phase_i, one_block_i}] : index_q + 1'b1;
  assign stride         = binary_i ? WordW'(4) : WordW'(1);
  assign tap_position_o = phase_i == pqg_ledacrypt_pkg::PhaseSpread ? '0 : position;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      running_q    <= 1'b0;
      index_q      <= '0;
      loop_q       <= '0;
      word_q       <= '0;
      final_word_q <= 1'b0;
    end else if (start_i || (running_q && tap.ends_word && final_word_q)) begin
      running_q    <= start_i || !tap.ends_pass;
      index_q      <= following;
      loop_q       <= following;
      word_q       <= binary_i ? WordW'(Words - 4) : WordW'(Words - 1);
      final_word_q <= 1'b0;
    end else if (running_q && tap.ends_word) begin
      index_q      <= loop_q;
      word_q       <= word_q - stride;
      final_word_q <= word_q == stride;
    end else if (running_q) begin
      index_q <= following;
    end

    if (clear_i) begin
      reading_q  <= 1'b0;
      tap_q      <= '0;
      tap_word_q <= '0;
      tap_o      <= 1'b0;
      tap_slot_o <= '0;
      tap_word_o <= '0;
      tap_last_o <= 1'b0;
    end else begin
      reading_q  <= running_q;
      tap_q      <= tap;
      tap_word_q <= word_q;
      tap_o      <= reading_q;
      tap_slot_o <= tap_q.slot[SlotW-1:0];
      tap_word_o <= tap_word_q;
      tap_last_o <= tap_q.ends_word;
    end

    if (clear_i || (key_i && stored_q == KeyW'(Positions - 1))) stored_q <= '0;
    else if (key_i) stored_q <= stored_q + 1'b1;
  end

  pqg_wiped_ram #(.WIDTH(PositionW), .DEPTH(Positions), .STYLE("distributed")) u_key (
    .clk_i, .clear_i(wipe_i), .wipe_addr_i, .we_i(key_i), .waddr_i(stored_q), .wdata_i(key_position_i),
    .re_i(reading_q), .raddr_i(tap_q.key_index[KeyW-1:0]), .rdata_o(position)
  );
endmodule
