// SPDX-License-Identifier: Apache-2.0
// Multiplies stored vectors of P elements by sparse circulant matrices, LANES elements at a time. It knows no scheme.
//
// It holds SLOTS binary vectors and SLOTS vectors of WIDTH-bit integers. A tap adds one rotated word of one of them
// to the accumulators: lane k gets element (LANES * word + k - position) mod P, or + position if transposed.
// After a tap marked last the sums come out, modulo 2^SUM_W, and the accumulators restart. Plane 0 of the sums
// is the product over GF(2). Wide ports are bit planes: [b][k] is bit b of lane k.
//
// A vector has the words 0 to ceil(P / LANES), one more than its elements fill: past element P - 1 it starts again
// from element 0, for at least LANES - 1 elements, so that no read wraps. Sums have this form by themselves.
//
// Timing: one tap and one write a cycle, whatever the data. The sums follow the last tap by
//         8 + floor((log2(LANES) - 1) / 2) cycles, and hold until the next sums.
// Stalls: none. A tap reads its vector 4 cycles after it is given; do not write that vector meanwhile.
// Secrets: clear_i drops the taps in flight, and every register has flushed 10 cycles later.
//          To wipe a vector, write it.
module pqg_sparse_circulant #(
  parameter  int P     = 15013,  // not a multiple of LANES
  parameter  int LANES = 64,     // a power of two, at least 8
  parameter  int SLOTS = 2,
  parameter  int WIDTH = 4,
  parameter  int SUM_W = 7,
  localparam int Words = pqg_size_pkg::ceil_div(P, LANES) + 1,
  localparam int WordW = $clog2(Words),
  localparam int SlotW = pqg_size_pkg::index_bits(SLOTS),
  localparam int PositionW = $clog2(P)
) (
  input  logic                        clk_i,
  input  logic                        clear_i,

  input  logic                        write_i,
  input  logic                        write_integer_i,  // a binary vector takes plane 0 alone
  input  logic [SlotW-1:0]            write_slot_i,
  input  logic [WordW-1:0]            write_word_i,
  input  logic [WIDTH-1:0][LANES-1:0] write_data_i,

  input  logic                        tap_i,
  input  logic                        tap_integer_i,
  input  logic [SlotW-1:0]            tap_slot_i,
  input  logic [WordW-1:0]            tap_word_i,      // of the result
  input  logic [PositionW-1:0]        tap_position_i,  // below P
  input  logic                        tap_transposed_i,
  input  logic                        tap_last_i,

  output logic                        sum_o,  // for one cycle
  output logic [SUM_W-1:0][LANES-1:0] sum_data_o
);
  localparam int LaneW = $clog2(LANES);

  if (LANES < 8 || LANES != 1 << LaneW || P < 2 * LANES || P % LANES == 0) begin : gen_bad_lanes
    $error("pqg_sparse_circulant: LANES must be a power of two from 8 to P / 2 that does not divide P");
  end
  if (SLOTS < 1 || WIDTH < 1 || SUM_W < WIDTH) begin : gen_bad_sizes
    $error("pqg_sparse_circulant: SLOTS and WIDTH must be at least 1, and SUM_W at least WIDTH");
  end

  // Stages, counted from the tap.
  localparam int AtStart   = 3;
  localparam int AtAddress = 4;
  localparam int AtRead    = 5;
  localparam int AtAdd     = 7 + (LaneW - 1) / 2;

  logic [AtAdd:1]              tap_q, last_q;
  logic [AtRead:1]             integer_q;
  logic [AtStart:1][SlotW-1:0] slot_q;

  // ---- Where the window starts

  logic [PositionW-1:0] origin, start;
  logic [LaneW:0]       offset_q;

  assign origin = tap_word_i == WordW'(Words - 1) ? PositionW'(LANES - P % LANES) : PositionW'(tap_word_i) << LaneW;

  pqg_ring_start #(.P(P)) u_start (
    .clk_i, .clear_i, .valid_i(tap_i), .origin_i(origin), .position_i(tap_position_i), .transposed_i(tap_transposed_i),
    .start_o(start)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      tap_q     <= '0;
      last_q    <= '0;
      integer_q <= '0;
      slot_q    <= '0;
    end else begin
      tap_q     <= {tap_q[AtAdd-1:1], tap_i};
      last_q    <= {last_q[AtAdd-1:1], tap_i && tap_last_i};
      integer_q <= {integer_q[AtRead-1:1], tap_i && tap_integer_i};
      if (tap_i) slot_q[1] <= tap_slot_i;
      slot_q[AtStart:2] <= slot_q[AtStart-1:1];
    end
    offset_q <= start[LaneW:0];
  end

  // ---- Even and odd words lie in two banks, which together hold any window.

  logic [WIDTH-1:0][2*LANES-1:0] ring_q;

  for (genvar bank = 0; bank < 2; bank++) begin : gen_bank
    localparam int Depth = (Words + 1 - bank) / 2 * SLOTS;
    localparam int AddrW = pqg_size_pkg::index_bits(Depth);

    // row * SLOTS + slot, in shifts so that it never takes a multiplier.
    function automatic logic [AddrW-1:0] address(logic [WordW-1:0] word, logic [SlotW-1:0] slot);
      logic [AddrW-1:0] row = AddrW'(32'(word) >> 1);
      logic [AddrW-1:0] sum = AddrW'(slot);
      for (int b = 0; b <= SlotW; b++) begin
        if (SLOTS == 1 << b) sum |= row << b;
        else if (SLOTS[b]) sum += row << b;
      end
      return sum;
    endfunction

    logic [AddrW-1:0] read_addr_q, write_addr;
    logic             write;
    logic [LANES-1:0] low_plane;

    assign write      = write_i && write_word_i[0] == 1'(bank);
    assign write_addr = address(write_word_i, write_slot_i);

    always_ff @(posedge clk_i) begin
      read_addr_q <= address(WordW'(start >> LaneW) + WordW'(1 - bank), slot_q[AtStart]);
      ring_q[0][bank*LANES+:LANES] <= low_plane;
    end

    pqg_ram #(.WIDTH(LANES), .DEPTH(2 * Depth), .STYLE("block")) u_low_plane (
      .clk_i, .clear_i, .we_i(write), .waddr_i({write_addr, write_integer_i}), .wdata_i(write_data_i[0]),
      .re_i(tap_q[AtAddress]), .raddr_i({read_addr_q, integer_q[AtAddress]}), .rdata_o(low_plane)
    );

    if (WIDTH > 1) begin : gen_integers
      logic [WIDTH-1:1][LANES-1:0] high_planes;

      pqg_ram #(.WIDTH((WIDTH - 1) * LANES), .DEPTH(Depth), .STYLE("block")) u_high_planes (
        .clk_i, .clear_i, .we_i(write && write_integer_i), .waddr_i(write_addr), .wdata_i(write_data_i[WIDTH-1:1]),
        .re_i(integer_q[AtAddress]), .raddr_i(read_addr_q), .rdata_o(high_planes)
      );

      always_ff @(posedge clk_i) begin
        for (int b = 1; b < WIDTH; b++) ring_q[b][bank*LANES+:LANES] <= integer_q[AtRead] ? high_planes[b] : '0;
      end
    end
  end

  logic [WIDTH-1:0][LANES-1:0] window;

  pqg_ring_window #(.LANES(LANES), .PLANES(WIDTH)) u_window (
    .clk_i, .clear_i, .offset_i(offset_q), .ring_i(ring_q), .window_o(window)
  );

  // ---- The accumulators restart by their synchronous reset, which leaves the adders without a multiplexer.

  logic restart;
  assign restart = clear_i || last_q[AtAdd];

  always_ff @(posedge clk_i) sum_o <= !clear_i && last_q[AtAdd];

  for (genvar k = 0; k < LANES; k++) begin : gen_lane
    logic [WIDTH-1:0] element;
    logic [SUM_W-1:0] total_q, total;

    for (genvar b = 0; b < WIDTH; b++) begin : gen_bit
      assign element[b] = window[b][k];
    end
    // total_q + element. As a subtraction it keeps its operand order, so that the carry chain's second input is the
    // register, and the window's last choice needs no LUT of its own.
    assign total = SUM_W'(({total_q, 1'b0} - {~SUM_W'(element), 1'b1}) >> 1);

    always_ff @(posedge clk_i) begin
      if (restart) total_q <= '0;
      else if (tap_q[AtAdd]) total_q <= total;

      if (restart) for (int b = 0; b < SUM_W; b++) sum_data_o[b][k] <= clear_i ? 1'b0 : total[b];
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (tap_i && !clear_i) begin
      tap_in_range : assert (32'(tap_position_i) < P && 32'(tap_word_i) < Words && 32'(tap_slot_i) < SLOTS);
    end
  end
`endif
endmodule
