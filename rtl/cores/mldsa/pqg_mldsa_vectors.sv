// SPDX-License-Identifier: Apache-2.0
// The transformed polynomials of the key and of y or z, one to a slot, LANES coefficients to a word.
// Sixteen slots fill whole block RAMs. The few beyond them are in LUT RAM, which costs less than as many blocks again.
// They hold only a key, which no command both writes and reads, so one port serves them.
// Timing: values_o follows read_i by two cycles, and is zero at other times.
// Secrets: a cycle after wipe_i, by when values_i must be zero, it is written to wipe_addr_i. The slots beyond sixteen
//          need wipe_all_i too. flush_i zeroes the registers in two cycles.
module pqg_mldsa_vectors
  import pqg_mldsa_pkg::*;
#(
  parameter  int LANES = 8,
  parameter  int SLOTS = 12,
  localparam int HalfW = 8 - $clog2(LANES)
) (
  input  logic                     clk_i,
  input  logic                     flush_i,
  input  logic                     wipe_i,
  input  logic                     wipe_all_i,
  input  logic [HalfW+3:0]         wipe_addr_i,
  input  logic                     write_i,
  input  slot_t                    write_slot_i,
  input  logic [HalfW-1:0]         write_half_i,
  input  coefficient_t [LANES-1:0] values_i,
  input  logic                     read_i,
  input  slot_t                    read_slot_i,
  input  logic [HalfW-1:0]         read_half_i,
  output coefficient_t [LANES-1:0] values_o
);
  localparam int Parts = SLOTS > 16 ? 2 : 1;

  coefficient_t [Parts-1:0][LANES-1:0] words_q;
  logic [HalfW+3:0]                    write_at, read_at, wipe_at_q;
  logic [1:0]                          wipes_q;
  logic                                unused_top_bits;

  assign write_at        = wipes_q[0] ? wipe_at_q : {write_slot_i[3:0], write_half_i};
  assign read_at         = {read_slot_i[3:0], read_half_i};
  assign values_o        = words_q[0] | words_q[Parts-1];
  assign unused_top_bits = ^{write_at[HalfW+3], read_at[HalfW+3], wipes_q[1], write_slot_i[5], read_slot_i[5]};

  always_ff @(posedge clk_i) begin
    wipes_q   <= {wipe_all_i, wipe_i};
    wipe_at_q <= wipe_addr_i;
  end

  for (genvar part = 0; part < Parts; part++) begin : gen_part
    localparam int Words = (part == 0 ? pqg_size_pkg::min(SLOTS, 16) : SLOTS - 16) << HalfW;
    localparam int AddrW = $clog2(Words);

    coefficient_t [LANES-1:0] word;
    logic                     writes, reads, read_q;

    assign writes = wipes_q[part] ? 32'(AddrW'(write_at)) < Words : write_i && write_slot_i[4] == 1'(part);
    assign reads  = read_i && read_slot_i[4] == 1'(part);

    always_ff @(posedge clk_i) begin
      read_q        <= reads && !flush_i;
      words_q[part] <= read_q ? word : '0;
    end

    if (part == 0) begin : gen_blocks
      pqg_ram #(.WIDTH(LANES * CoefficientW), .DEPTH(Words), .STYLE("block")) u_words (
        .clk_i, .clear_i(flush_i), .we_i(writes), .waddr_i(AddrW'(write_at)), .wdata_i(values_i),
        .re_i(reads), .raddr_i(AddrW'(read_at)), .rdata_o(word)
      );
    end else begin : gen_luts
      logic [AddrW-1:0] read_at_q, at;

      assign at = read_q ? read_at_q : AddrW'(write_at);

      always_ff @(posedge clk_i) read_at_q <= AddrW'(read_at);

      pqg_ram #(.WIDTH(LANES * CoefficientW), .DEPTH(Words), .STYLE("distributed"), .LATENCY(0)) u_words (
        .clk_i, .clear_i(flush_i), .we_i(writes), .waddr_i(at), .wdata_i(values_i),
        .re_i(read_q), .raddr_i(at), .rdata_o(word)
      );

`ifndef SYNTHESIS
      always @(posedge clk_i) if (!flush_i) port_is_free : assert (!(writes && read_q));
`endif
    end
  end
endmodule
