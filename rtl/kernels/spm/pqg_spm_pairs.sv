// SPDX-License-Identifier: Apache-2.0
// pqg_spm's dense operand for two coefficients a lane, in one dual-port block RAM for every two lanes.
// Entry i holds coefficients i - 1 and i, so that any offset is one read. Indices run modulo 2N, and a
// coefficient in the upper half is complemented.
// Timing: terms_o follows index_i by two reads. A write goes to index_i; after the last, index_i must be 0.
// Secrets: clear_i wipes the registers; the contents are the caller's to overwrite.
module pqg_spm_pairs #(
  parameter  int N      = 512,
  parameter  int LANES  = 2,
  localparam int IndexW = $clog2(N)
) (
  input  logic                       clk_i,
  input  logic                       clear_i,
  input  logic                       write_i,
  input  logic                       write_last_i,
  input  logic [7:0]                 coeff_i,
  input  logic                       read_i,
  input  logic [LANES-1:0][IndexW:0] index_i,
  output logic [LANES-1:0][1:0][7:0] terms_o
);
  logic [7:0] previous_q;
  logic       wrapping_q;  // entry 0 gets its lower half, the negated last coefficient, a cycle after the rest
  logic [1:0] halves;

  assign halves = clear_i ? '0 : {write_i, write_i || wrapping_q};

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      previous_q <= '0;
      wrapping_q <= 1'b0;
    end else begin
      if (write_i) previous_q <= write_last_i ? ~coeff_i : coeff_i;
      wrapping_q <= write_last_i;
    end
  end

  for (genvar p = 0; p < LANES; p += 2) begin : gen_ram
    logic [1:0][15:0] pairs, pairs_q;
    logic [1:0]       negate_early_q, negate_q;

    pqg_ram #(.WIDTH(16), .DEPTH(N), .STYLE("block"), .SLICES(2), .READS(2), .SHARED_PORT(1'b1)) u_ram (
      .clk_i, .clear_i, .we_i(halves), .waddr_i(index_i[p][IndexW-1:0]), .wdata_i({coeff_i, previous_q}),
      .re_i({2{read_i && halves == '0}}), .raddr_i({index_i[p+1][IndexW-1:0], index_i[p][IndexW-1:0]}),
      .rdata_o(pairs)
    );

    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        pairs_q        <= '0;
        negate_early_q <= '0;
        negate_q       <= '0;
      end else if (read_i) begin
        pairs_q        <= pairs;
        negate_early_q <= {index_i[p+1][IndexW], index_i[p][IndexW]};
        negate_q       <= negate_early_q;
      end
    end

    assign terms_o[p+:2] = pairs_q ^ {{16{negate_q[1]}}, {16{negate_q[0]}}};
  end
endmodule
