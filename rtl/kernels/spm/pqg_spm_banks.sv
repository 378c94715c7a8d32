// SPDX-License-Identifier: Apache-2.0
// pqg_spm's dense operand for four or eight coefficients a lane, in LUT RAM. Each lane has a copy in COEFFS
// banks, with coefficient i in bank i mod COEFFS, so that any COEFFS neighbours are one read and a rotation.
// Indices run modulo 2N, and a coefficient in the upper half is complemented.
// Timing: terms_o, from coefficient index_i upwards, follows index_i by two reads. A write goes to index_i.
// Secrets: clear_i wipes the registers; the contents are the caller's to overwrite.
module pqg_spm_banks #(
  parameter  int N      = 512,
  parameter  int LANES  = 2,
  parameter  int COEFFS = 8,
  localparam int IndexW = $clog2(N)
) (
  input  logic                              clk_i,
  input  logic                              clear_i,
  input  logic                              write_i,
  input  logic [7:0]                        coeff_i,
  input  logic                              read_i,
  input  logic [LANES-1:0][IndexW:0]        index_i,
  output logic [LANES-1:0][COEFFS-1:0][7:0] terms_o
);
  localparam int BankW = $clog2(COEFFS);
  localparam int RowW  = IndexW - BankW;

  logic [COEFFS-1:0] write;

  assign write = COEFFS'(write_i && !clear_i) << index_i[0][BankW-1:0];

  for (genvar p = 0; p < LANES; p++) begin : gen_lane
    logic [COEFFS-1:0][7:0] read, turned, turned_q;
    logic [COEFFS-1:0]      upper, negate, negate_q;
    logic [1:0]             row_signs_q;  // of the window's second and first row
    logic [BankW-1:0]       offset, offset_q;
    logic                   odd_q;

    assign offset = index_i[p][BankW-1:0];

    for (genvar c = 0; c < COEFFS; c++) begin : gen_bank
      logic [RowW-1:0]          row;
      logic [COEFFS/2-1:0][7:0] choices;

      /* verilator lint_off CMPCONST */  // the last bank never wraps
      assign {upper[c], row} = index_i[p][IndexW:BankW] + (RowW + 1)'(32'(offset) > c);
      /* verilator lint_on CMPCONST */

      pqg_ram #(.WIDTH(8), .DEPTH(N / COEFFS), .STYLE("distributed"), .SHARED_PORT(1'b1)) u_ram (
        .clk_i, .clear_i, .we_i(write[c]), .waddr_i(row), .wdata_i(coeff_i),
        .re_i(read_i && !write_i), .raddr_i(row), .rdata_o(read[c])
      );

      // The rotation by one place waits until after the register, where it shares a LUT with the lane's adder.
      for (genvar k = 0; k < COEFFS / 2; k++) begin : gen_choice
        assign choices[k] = read[(c+2*k)%COEFFS];
      end
      assign turned[c]     = choices[offset_q[BankW-1:1]];
      assign negate[c]     = row_signs_q[32'(offset_q)>=COEFFS-c];
      assign terms_o[p][c] = (odd_q ? turned_q[(c+1)%COEFFS] : turned_q[c]) ^ {8{negate_q[c]}};
    end

    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        offset_q    <= '0;
        row_signs_q <= '0;
        turned_q    <= '0;
        negate_q    <= '0;
        odd_q       <= 1'b0;
      end else if (read_i) begin
        offset_q    <= offset;
        row_signs_q <= {upper[0], upper[COEFFS-1]};
        turned_q    <= turned;
        negate_q    <= negate;
        odd_q       <= offset_q[0];
      end
    end
  end
endmodule
