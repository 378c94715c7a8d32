// SPDX-License-Identifier: Apache-2.0
// The transformed polynomials of the key and of y or z, one to a slot, LANES coefficients to a word.
// Sixteen slots fill whole block RAMs. The few beyond them are in LUT RAM, which costs less than as many blocks again.
// Timing: values_o follows read_i by three cycles.
// Secrets: a cycle after wipe_i, by when values_i must be zero, it is written to wipe_addr_i. The slots beyond sixteen
//          hold only a key, and need wipe_all_i too. flush_i zeroes the registers in three cycles.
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

  coefficient_t [1:0][LANES-1:0] words_q;
  logic [HalfW+3:0]              write_at, read_at, wipe_at_q;
  logic [1:0]                    part_q, wipes_q;
  logic                          unused_top_bits;

  assign write_at        = wipes_q[0] ? wipe_at_q : {write_slot_i[3:0], write_half_i};
  assign read_at         = {read_slot_i[3:0], read_half_i};
  assign unused_top_bits = ^{write_at[HalfW+3], read_at[HalfW+3], wipes_q[1], write_slot_i[5], read_slot_i[5]};

  always_ff @(posedge clk_i) begin
    wipes_q   <= {wipe_all_i, wipe_i};
    wipe_at_q <= wipe_addr_i;
    part_q    <= {part_q[0], read_slot_i[4]};
    values_o  <= words_q[Parts > 1 && part_q[1]];
  end

  for (genvar part = 0; part < 2; part++) begin : gen_part
    if (part < Parts) begin : gen_used
      localparam int Words = (part == 0 ? pqg_size_pkg::min(SLOTS, 16) : SLOTS - 16) << HalfW;
      localparam int AddrW = $clog2(Words);

      coefficient_t [LANES-1:0] word;
      logic                     writes;

      assign writes = wipes_q[part] ? 32'(AddrW'(write_at)) < Words : write_i && write_slot_i[4] == 1'(part);

      always_ff @(posedge clk_i) words_q[part] <= word;

      pqg_ram #(.WIDTH(LANES * CoefficientW), .DEPTH(Words), .STYLE(part == 0 ? "block" : "distributed")) u_words (
        .clk_i, .clear_i(flush_i), .we_i(writes), .waddr_i(AddrW'(write_at)), .wdata_i(values_i),
        .re_i(read_i && read_slot_i[4] == 1'(part)), .raddr_i(AddrW'(read_at)), .rdata_o(word)
      );
    end else begin : gen_absent
      always_ff @(posedge clk_i) words_q[part] <= '0;
    end
  end
endmodule
