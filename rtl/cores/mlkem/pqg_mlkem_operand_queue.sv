// SPDX-License-Identifier: Apache-2.0
// Queues POLYS polynomials for the lanes, which read a row of each half of one at a time.
// Timing: arrives_o comes as a row is written that has its partner. A read is combinational.
// Stalls: none. The writer claims room for a whole polynomial before its first row.
// Secrets: clear_i empties it, and wipe_i wipes the RAMs while row_i is zero.
module pqg_mlkem_operand_queue #(
  parameter  int LANES = 8,
  parameter  int POLYS = 2,  // 1 or 2
  localparam int RowW  = pqg_mlkem_pkg::row_bits(LANES)
) (
  input  logic                                   clk_i,
  input  logic                                   clear_i,
  input  pqg_mlkem_pkg::wipe_t                   wipe_i,
  output logic                                   room_o,
  input  logic                                   claim_i,
  input  logic [1:0]                             halves_i,   // of row_i, to be written
  input  pqg_mlkem_pkg::coeff_t [LANES-1:0]      row_i,
  output logic                                   arrives_o,  // one more row of each half
  input  logic [RowW-1:0]                        address_i,  // the polynomial, and a row of its first half
  output pqg_mlkem_pkg::coeff_t [1:0][LANES-1:0] rows_o,     // that row of each half
  input  logic                                   free_i      // the oldest polynomial is no longer needed
);
  localparam int AddrW = RowW - 1 + $clog2(POLYS);

  logic [RowW:0] written_q;  // rows
  logic [1:0]    held_q;
  logic          unused_address;

  assign room_o         = !held_q[POLYS-1];
  assign arrives_o      = halves_i[1] && written_q[RowW-1];
  assign unused_address = ^address_i;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      held_q    <= '0;
      written_q <= '0;
    end else begin
      if (claim_i != free_i) held_q <= held_q + {free_i, 1'b1};
      if (halves_i[1]) written_q <= written_q + 1'b1;
    end
  end

  for (genvar h = 0; h < 2; h++) begin : gen_half
    pqg_mlkem_scratch #(.WIDTH(12 * LANES), .DEPTH(1 << AddrW), .SLICES(2)) u_rows (
      .clk_i, .wipe_i, .we_i(written_q[RowW-1] == 1'(h) ? halves_i : '0),
      .waddr_i(AddrW'({written_q[RowW], written_q[RowW-2:0]})), .wdata_i(row_i), .raddr_i(AddrW'(address_i)),
      .rdata_o(rows_o[h])
    );
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) no_overflow : assert (32'(held_q) <= POLYS);
`endif
endmodule
