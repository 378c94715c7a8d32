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

  if (TableW == BITS) begin : gen_table
    assign inverse_o = inverses[element_i];
  end else begin : gen_tower
    logic [3:0] high, low, norm;

    assign {high, low} = element_i;
    assign norm        = pqg_gf_pkg::tower_4(low, high ^ low) ^ pqg_gf_pkg::tower_4(pqg_gf_pkg::tower_4(high, high), 4'h8);
    assign inverse_o   = {pqg_gf_pkg::tower_4(inverses[norm], high), pqg_gf_pkg::tower_4(inverses[norm], high ^ low)};
  end
endmodule
