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

  logic [COEFFS-1:0] write_q;
  logic [7:0]        coeff_q;

  always_ff @(posedge clk_i) begin
    write_q <= clear_i ? '0 : COEFFS'(write_i) << index_i[0][BankW-1:0];
    coeff_q <= clear_i ? '0 : coeff_i;
  end

  for (genvar p = 0; p < LANES; p++) begin : gen_lane
    logic [COEFFS-1:0][RowW:0] rows, rows_q;
    logic [COEFFS-1:0][7:0]    read, turned, turned_q;
    logic [COEFFS-1:0]         negate, negate_q;
    logic [BankW-1:0]          offset_q;
    logic                      odd_q;

    for (genvar c = 0; c < COEFFS; c++) begin : gen_bank
      pqg_ram #(.WIDTH(8), .DEPTH(N / COEFFS), .STYLE("distributed"), .LATENCY(0)) u_ram (
        .clk_i, .clear_i, .we_i(write_q[c]), .waddr_i(rows_q[c][RowW-1:0]), .wdata_i(coeff_q),
        .re_i(read_i), .raddr_i(rows_q[c][RowW-1:0]), .rdata_o(read[c])
      );

      assign rows[c] = index_i[p][IndexW:BankW] + (RowW + 1)'(32'(index_i[p][BankW-1:0]) > c);
      // The last bank is always in the window's first row, and bank 0 in its second if there is one.
      assign negate[c] = 32'(offset_q) >= COEFFS - c ? rows_q[0][RowW] : rows_q[COEFFS-1][RowW];
      // The rotation by one place waits until after the register, where it shares a LUT with the lane's adder.
      assign terms_o[p][c] = (odd_q ? turned_q[(c+1)%COEFFS] : turned_q[c]) ^ {8{negate_q[c]}};
    end

    assign turned = (8 * COEFFS)'({read, read} >> {offset_q[BankW-1:1], 4'd0});

    always_ff @(posedge clk_i) begin
      if (clear_i) rows_q <= '0;
      else if (read_i || write_i) rows_q <= rows;

      if (clear_i) begin
        offset_q <= '0;
        turned_q <= '0;
        negate_q <= '0;
        odd_q    <= 1'b0;
      end else if (read_i) begin
        offset_q <= index_i[p][BankW-1:0];
        turned_q <= turned;
        negate_q <= negate;
        odd_q    <= offset_q[0];
      end
    end
  end
endmodule
