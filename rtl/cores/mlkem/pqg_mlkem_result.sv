// SPDX-License-Identifier: Apache-2.0
// Takes a copy of a finished polynomial as the lanes write it, and offers its rows in order.
// Timing: a row a cycle, from the cycle after it was written. row_o is combinational.
// Secrets: clear_i empties it, and wipe_i wipes the RAMs while rows_i is zero.
module pqg_mlkem_result #(
  parameter  int LANES = 8,
  localparam int RowW  = pqg_mlkem_pkg::row_bits(LANES)
) (
  input  logic                                   clk_i,
  input  logic                                   clear_i,
  input  pqg_mlkem_pkg::wipe_t                   wipe_i,
  input  logic                                   claim_i,
  input  pqg_mlkem_pkg::result_e                 result_i,
  input  logic [1:0]                             we_i,
  input  logic [1:0][RowW-2:0]                   address_i,
  input  pqg_mlkem_pkg::coeff_t [1:0][LANES-1:0] rows_i,
  input  logic                                   next_i,      // one more row, in order, is being written
  input  logic                                   last_i,      // the last of all rows is
  output pqg_mlkem_pkg::result_e                 result_o,
  output logic                                   has_all_o,   // rows, since claim_i
  output logic                                   read_all_o,  // of them
  output pqg_mlkem_pkg::coeff_t [LANES-1:0]      row_o,
  output logic                                   valid_o,
  input  logic                                   ready_i
);
  localparam int PairW = $clog2(LANES / 2);

  pqg_mlkem_pkg::coeff_t [1:0][LANES-1:0] banks;
  logic [RowW:0]                          written_q, row_q, next_row;
  logic [RowW-2:0]                        address_q;
  logic                                   bank_q, is_key;

  assign is_key     = result_o == pqg_mlkem_pkg::ResultSecretKey || result_o == pqg_mlkem_pkg::ResultPublicKey;
  assign next_row   = row_q + 1'b1;
  assign row_o      = banks[bank_q];
  assign has_all_o  = written_q[RowW];
  assign read_all_o = row_q[RowW];

  always_ff @(posedge clk_i) begin
    if (clear_i) result_o <= pqg_mlkem_pkg::ResultSecretKey;
    else if (claim_i) result_o <= result_i;

    if (clear_i || claim_i) begin
      valid_o   <= 1'b0;
      written_q <= '0;
      row_q     <= '0;
      address_q <= '0;
      bank_q    <= clear_i || result_i != pqg_mlkem_pkg::ResultSecretKey;
    end else begin
      if (last_i) written_q <= {1'b1, RowW'(0)};
      else if (next_i) written_q <= written_q + 1'b1;
      if (last_i || next_i) valid_o <= 1'b1;
      else if (ready_i && next_row == written_q) valid_o <= 1'b0;
      if (valid_o && ready_i) begin
        row_q     <= next_row;
        address_q <= (RowW - 1)'((is_key ? RowW'({2{next_row[RowW-1:0]}} >> PairW) : next_row[RowW-1:0]) >> 1);
        bank_q    <= ^next_row[RowW-1:0] == (result_o == pqg_mlkem_pkg::ResultSecretKey);
      end
    end
  end

  for (genvar b = 0; b < 2; b++) begin : gen_bank
    pqg_mlkem_scratch #(.WIDTH(12 * LANES), .DEPTH(1 << (RowW - 1))) u_rows (
      .clk_i, .wipe_i, .we_i(we_i[b]), .waddr_i(address_i[b]), .wdata_i(rows_i[b]), .raddr_i(address_q),
      .rdata_o(banks[b])
    );
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) offers_what_it_has : assert (valid_o == (row_q != written_q));
`endif
endmodule
