// SPDX-License-Identifier: Apache-2.0
// The RAM for one level and the keys. It is written a beat or a word at a time, and read a word at a time.
// It has banks of one block RAM each, with a register behind each word, since a block RAM's own delay leaves no
// time for a multiplexer. All of these registers but one are zero.
// Timing: word_o follows read_i by two cycles of advance_i, and is zero where nothing was read.
module pqg_lms_store (
  input  logic                  clk_i,
  input  logic [1:0]            write_i,  // for each word of the beat
  input  logic [10:0]           write_at_i,
  input  logic [63:0]           beat_i,
  input  logic                  advance_i,
  input  logic                  read_i,
  input  pqg_lms_pkg::address_t read_at_i,
  output pqg_lms_pkg::word_t    word_o
);
  localparam int Beats = (pqg_lms_pkg::KeysAt + pqg_lms_pkg::Keys) / 2;
  localparam int BankBeats = 512, Banks = pqg_size_pkg::ceil_div(Beats, BankBeats);

  pqg_lms_pkg::word_t words[2*Banks];

  for (genvar b = 0; b < Banks; b++) begin : gen_bank
    localparam int Depth = pqg_size_pkg::min(BankBeats, Beats - b * BankBeats), AddrW = $clog2(Depth);

    pqg_lms_pkg::word_t [1:0] beat;
    logic                     reads;

    assign reads = read_i && read_at_i[11:10] == 2'(b);

    pqg_ram #(.WIDTH(64), .DEPTH(Depth), .STYLE("block"), .SLICES(2)) u_ram (
      .clk_i, .clear_i(1'b0), .we_i(write_at_i[10:9] == 2'(b) ? write_i : '0), .waddr_i(write_at_i[AddrW-1:0]),
      .wdata_i(beat_i), .re_i(advance_i && reads), .raddr_i(read_at_i[AddrW:1]), .rdata_o(beat)
    );

    for (genvar half = 0; half < 2; half++) begin : gen_half
      pqg_lms_pkg::word_t word_q;
      logic               chosen_q;

      assign words[2*b+half] = word_q;

      always_ff @(posedge clk_i) begin
        if (advance_i) chosen_q <= reads && read_at_i[0] == 1'(half);
        if (advance_i && !chosen_q) word_q <= '0;
        else if (advance_i) word_q <= beat[half];
      end
    end
  end

  always_comb begin
    word_o = '0;
    for (int i = 0; i < 2 * Banks; i++) word_o |= words[i];
  end
endmodule
