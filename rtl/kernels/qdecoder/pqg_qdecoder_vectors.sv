// SPDX-License-Identifier: Apache-2.0
// The Q-decoder's vectors, and the window that reads 4 * LANES of their bits at any rotation.
//
// A row of RAM has 4 * LANES bits. It holds LANES counts, with their four low bits side by side, or four words of a
// binary vector. Either way the vector is one string of bits, so that one window serves both, and a binary pass is four
// times as fast as a pass over counts. Where counts have a fifth bit, that has a RAM and a window of its own.
// Past element P - 1 a vector starts again from element 0, so that no read wraps. Sums have this form by themselves.
//
// Timing: one tap and one write a cycle. A write's data comes a cycle after its address. A window follows its tap by
//         9 + floor((log2(LANES) - 1) / 2) cycles, and tap_form_i must hold until then.
// Secrets: clear_i drops the taps in flight, and every register has flushed 12 cycles later.
//          To wipe a vector, write it.
module pqg_qdecoder_vectors #(
  parameter  int P         = 15013,
  parameter  int LANES     = 64,
  localparam int Blocks    = pqg_ledacrypt_pkg::blocks(P),
  localparam int CountW    = pqg_ledacrypt_pkg::sigma_bits(P),
  localparam int Words     = pqg_ledacrypt_pkg::words(P, LANES),
  localparam int WordW     = $clog2(Words),
  localparam int SlotW     = $clog2(Blocks),
  localparam int PositionW = $clog2(P)
) (
  input  logic                         clk_i,
  input  logic                         clear_i,

  input  logic                         write_i,
  input  pqg_ledacrypt_pkg::form_e     write_form_i,
  input  logic [SlotW-1:0]             write_slot_i,
  input  logic [WordW-1:0]             write_word_i,
  input  logic [CountW-1:0][LANES-1:0] write_data_i,  // [b][k] is bit b of lane k; a binary vector takes [0] alone

  input  logic                         tap_i,
  input  pqg_ledacrypt_pkg::form_e     tap_form_i,
  input  logic [SlotW-1:0]             tap_slot_i,
  input  logic [WordW-1:0]             tap_word_i,    // the lowest word of the result
  input  logic [PositionW-1:0]         tap_position_i,
  input  logic                         tap_transposed_i,
  input  logic                         tap_last_i,

  output logic                         window_valid_o,
  output logic                         window_last_o,
  output logic [4*LANES-1:0]           window_o,
  output logic [LANES-1:0]             fifth_bits_o   // zero unless the window holds counts
);
  localparam int LaneW   = $clog2(LANES);
  localparam int RowBits = 4 * LANES;
  localparam int Filled  = pqg_size_pkg::ceil_div(P, LANES);  // words that hold an element below P

  // The side vectors follow the counts in one RAM if even the shallowest block RAM, of 512 rows, has room for both.
  localparam int SideRows = Words / 4;
  localparam bit OneRam   = (Words + SideRows + 1) / 2 * Blocks <= 512;
  localparam int SideBase = OneRam ? Words : 0;
  localparam int RowW     = $clog2(Words + SideRows);
  localparam int AddrW    = RowW - 1 + SlotW;

  // Stages, counted from the tap.
  localparam int AtRow     = 4;
  localparam int AtAddress = 5;
  localparam int AtWindow  = 9 + (LaneW - 1) / 2;

  typedef logic [RowW-1:0] row_t;

  // Of a word, in a vector of the given form.
  function automatic row_t row_of(row_t word, pqg_ledacrypt_pkg::form_e form);
    if (form == pqg_ledacrypt_pkg::FormCounts) return word;
    return (word >> 2) + (form == pqg_ledacrypt_pkg::FormSide ? RowW'(SideBase) : '0);
  endfunction

  // In its bank: row / 2 * Blocks + slot, in shifts so that it never takes a multiplier.
  function automatic logic [AddrW-1:0] address(row_t row, logic [SlotW-1:0] slot);
    logic [AddrW-1:0] pair = AddrW'(row) >> 1;
    return Blocks == 3 ? (pair << 1) + pair + AddrW'(slot) : pair << SlotW | AddrW'(slot);
  endfunction

  // ---- Writing

  row_t               write_row;
  logic [AddrW-1:0]   write_addr_q;
  logic [1:0][3:0]    write_quarters_q;  // by bank
  logic               write_counts_q, write_side_q;
  logic [RowBits-1:0] binary_row, counts_row;

  assign write_row  = row_of(RowW'(write_word_i), write_form_i);
  assign binary_row = {4{write_data_i[0]}};

  for (genvar i = 0; i < RowBits; i++) begin : gen_interleave
    assign counts_row[i] = write_data_i[i%4][i/4];
  end

  always_ff @(posedge clk_i) begin
    write_addr_q     <= address(write_row, write_slot_i);
    write_counts_q   <= write_form_i == pqg_ledacrypt_pkg::FormCounts;
    write_side_q     <= write_form_i == pqg_ledacrypt_pkg::FormSide && !OneRam;
    write_quarters_q <= '0;
    if (write_i && !clear_i) begin
      write_quarters_q[write_row[0]] <= write_form_i == pqg_ledacrypt_pkg::FormCounts ? '1 : 4'd1 << write_word_i[1:0];
    end
  end

  // ---- Where the window starts

  logic [AtWindow:1]         tap_q, last_q;
  logic [AtRow:1][SlotW-1:0] slot_q;
  logic [PositionW-1:0]      origin, start;
  logic [2:0]                spare_word;
  row_t                      row_q;
  logic [LaneW+1:0]          first_bit_q;
  logic [LaneW+2:0]          offset_q;
  logic                      reads_counts_q, reads_side_q;

  assign window_valid_o = tap_q[AtWindow];
  assign window_last_o  = last_q[AtWindow];

  // LANES * word mod P. At most seven spare words follow the filled ones.
  assign spare_word = tap_word_i[2:0] - 3'(Filled);
  assign origin     = tap_word_i >= WordW'(Filled) ? PositionW'({spare_word, LaneW'(-P)})
                                                   : PositionW'(tap_word_i) << LaneW;

  pqg_ring_start #(.P(P)) u_start (
    .clk_i, .clear_i, .valid_i(tap_i), .origin_i(origin), .position_i(tap_position_i), .transposed_i(tap_transposed_i),
    .start_o(start)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      tap_q  <= '0;
      last_q <= '0;
      slot_q <= '0;
    end else begin
      tap_q  <= {tap_q[AtWindow-1:1], tap_i};
      last_q <= {last_q[AtWindow-1:1], tap_i && tap_last_i};
      slot_q <= {slot_q[AtRow-1:1], tap_slot_i};
    end
    reads_counts_q <= tap_form_i == pqg_ledacrypt_pkg::FormCounts;
    reads_side_q   <= tap_form_i == pqg_ledacrypt_pkg::FormSide && !OneRam;
    row_q          <= row_of(RowW'(start[PositionW-1:LaneW]), tap_form_i);
    first_bit_q    <= reads_counts_q ? {start[LaneW-1:0], 2'b00} : start[LaneW+1:0];
    offset_q       <= {row_q[0], first_bit_q};
  end

  // ---- Even and odd rows lie in two banks, which together hold any window.

  logic [1:0][AddrW-1:0]   read_addr_q;
  logic [1:0][RowBits-1:0] ring_q;

  for (genvar bank = 0; bank < 2; bank++) begin : gen_bank
    localparam int SideDepth = (SideRows + 1 - bank) / 2 * Blocks;
    localparam int Depth     = Words / 2 * Blocks + (OneRam ? SideDepth : 0);
    localparam int DepthW    = $clog2(Depth);

    logic [RowBits-1:0] main_row, side_row;

    pqg_ram #(.WIDTH(RowBits), .DEPTH(Depth), .STYLE("block"), .SLICES(4)) u_main (
      .clk_i, .clear_i, .we_i(write_side_q ? '0 : write_quarters_q[bank]), .waddr_i(write_addr_q[DepthW-1:0]),
      .wdata_i(write_counts_q ? counts_row : binary_row), .re_i(tap_q[AtAddress] && !reads_side_q),
      .raddr_i(read_addr_q[bank][DepthW-1:0]), .rdata_o(main_row)
    );

    if (OneRam) begin : gen_no_side
      assign side_row = '0;
    end else begin : gen_side
      localparam int SideW = $clog2(SideDepth);

      // So few rows would leave three quarters of a block RAM empty.
      pqg_ram #(.WIDTH(RowBits), .DEPTH(SideDepth), .STYLE(SideDepth <= 128 ? "distributed" : "block"), .SLICES(4))
      u_side (
        .clk_i, .clear_i, .we_i(write_side_q ? write_quarters_q[bank] : '0), .waddr_i(write_addr_q[SideW-1:0]),
        .wdata_i(binary_row), .re_i(tap_q[AtAddress] && reads_side_q), .raddr_i(read_addr_q[bank][SideW-1:0]),
        .rdata_o(side_row)
      );
    end

    always_ff @(posedge clk_i) begin
      read_addr_q[bank] <= address(row_q + RowW'(1 - bank), slot_q[AtRow]);
      ring_q[bank]      <= reads_side_q ? side_row : main_row;
    end
  end

  pqg_ring_window #(.LANES(RowBits)) u_window (.clk_i, .clear_i, .offset_i(offset_q), .ring_i(ring_q), .window_o);

  logic unused_addresses;  // they are as wide as the deepest RAM could need
  assign unused_addresses = ^{write_addr_q, read_addr_q};

  // ---- The fifth bit. Its narrower window has one stage fewer, so it is read a cycle later.

  if (CountW == 4) begin : gen_four_bits
    assign fifth_bits_o = '0;
  end else begin : gen_five_bits
    localparam int Depth  = Words / 2 * Blocks;
    localparam int DepthW = $clog2(Depth);

    logic [1:0][DepthW-1:0] late_addr_q;
    logic [LaneW:0]         late_offset_q;
    logic [1:0][LANES-1:0]  rows, rows_q;

    for (genvar bank = 0; bank < 2; bank++) begin : gen_bank
      pqg_ram #(.WIDTH(LANES), .DEPTH(Depth), .STYLE("block")) u_ram (
        .clk_i, .clear_i, .we_i(write_quarters_q[bank][0] && write_counts_q), .waddr_i(write_addr_q[DepthW-1:0]),
        .wdata_i(write_data_i[4]), .re_i(tap_q[AtAddress+1] && reads_counts_q), .raddr_i(late_addr_q[bank]),
        .rdata_o(rows[bank])
      );

      always_ff @(posedge clk_i) late_addr_q[bank] <= read_addr_q[bank][DepthW-1:0];
    end

    always_ff @(posedge clk_i) begin
      late_offset_q <= offset_q[LaneW+2:2];
      rows_q        <= reads_counts_q ? rows : '0;
    end

    pqg_ring_window #(.LANES(LANES)) u_window (
      .clk_i, .clear_i, .offset_i(late_offset_q), .ring_i(rows_q), .window_o(fifth_bits_o)
    );
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (tap_i && !clear_i) tap_in_range : assert (32'(tap_position_i) < P && 32'(tap_word_i) < Words);
  end
`endif
endmodule
