// SPDX-License-Identifier: Apache-2.0
// The inverse of an element of GF(2^BITS), from a table in logic. Zero gives zero.
// The tower's GF(256) needs only the table of GF(16): an inverse is the conjugate over the norm, which lies there.
// Timing: combinational.
module pqg_gf_inverse #(
  parameter int BITS     = 8,
  parameter int ENCODING = 0  // see pqg_gf_pkg
) (
  input  logic [BITS-1:0] element_i,
  output logic [BITS-1:0] inverse_o
);
  localparam int TableW = ENCODING == pqg_gf_pkg::Tower ? 4 : BITS;

  logic [2**TableW-1:0][TableW-1:0] inverses;

  for (genvar a = 0; a < 2 ** TableW; a++) begin : gen_entry
    localparam logic [TableW-1:0] Inverse = TableW'(pqg_gf_pkg::invert(TableW, ENCODING, 8'(a)));
    assign inverses[a] = Inverse;
  end

  if (BITS == 4) begin : gen_table
    assign inverse_o = inverses[element_i];
  end else if (TableW == BITS) begin : gen_long_table
    logic [3:0][64*BITS-1:0] by_64;
    logic [3:0][16*BITS-1:0] by_16;
    logic [3:0][4*BITS-1:0]  by_4;
    logic [3:0][BITS-1:0]    by_1;

    // In steps, since Yosys takes a longer table for a ROM and moves that in front of the register of element_i.
    assign by_64     = inverses;
    assign by_16     = by_64[element_i[7:6]];
    assign by_4      = by_16[element_i[5:4]];
    assign by_1      = by_4[element_i[3:2]];
    assign inverse_o = by_1[element_i[1:0]];
  end else begin : gen_tower
    // Each sum is taken over the halves of its two arguments, so that a term and the sum are one four-input LUT each.
    logic [3:0] high, low, both, norm_terms[4], norm, factor, high_terms[4], low_terms[4];

    assign {high, low} = element_i;
    assign both        = high ^ low;
    assign norm        = norm_terms[0] ^ norm_terms[1] ^ norm_terms[2] ^ norm_terms[3];
    assign factor      = inverses[norm];
    assign inverse_o   = {high_terms[0] ^ high_terms[1] ^ high_terms[2] ^ high_terms[3],
                          low_terms[0] ^ low_terms[1] ^ low_terms[2] ^ low_terms[3]};

    for (genvar t = 0; t < 4; t++) begin : gen_term
      localparam logic [3:0] First = t % 2 == 0 ? 4'h3 : 4'hC, Second = t < 2 ? 4'h3 : 4'hC;

      logic [3:0] h, l, squares;
      assign h             = high & First;
      assign l             = low & Second;
      assign squares       = pqg_gf_pkg::tower_4(l, l) ^ pqg_gf_pkg::tower_4(pqg_gf_pkg::tower_4(h, h), 4'h8);
      assign norm_terms[t] = pqg_gf_pkg::tower_4(h, l) ^ (First == Second ? squares : '0);
      assign high_terms[t] = pqg_gf_pkg::tower_4(factor & First, high & Second);
      assign low_terms[t]  = pqg_gf_pkg::tower_4(factor & First, both & Second);
    end
  end
endmodule
