// SPDX-License-Identifier: Apache-2.0
// Holds two polynomials of s2 for key generation, and gives each twice: pqg_mldsa_rounding adds it to both passes of t.
// Timing: a polynomial is offered once all of it has come, and then WIDTH coefficients a cycle.
// Secrets: clear_i zeroes the registers, and wipe_i the polynomials: both at once, to fit into the shortest scrub.
module pqg_mldsa_addend #(
  parameter  int WIDTH  = 2,
  localparam int IndexW = $clog2(256 / WIDTH)
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic                  wipe_i,
  input  logic [IndexW-1:0]     wipe_addr_i,
  input  logic [WIDTH-1:0][3:0] in_data_i,
  input  logic                  in_valid_i,
  output logic                  in_ready_o,
  output logic [WIDTH-1:0][3:0] out_data_o,
  output logic                  out_valid_o,
  input  logic                  out_ready_i
);
  logic [WIDTH-1:0][3:0] stored[2];
  logic [IndexW-1:0]     write_at_q, read_at_q;
  logic [1:0]            full_q;
  logic                  filling_q, reading_q, again_q, writes, reads;

  assign in_ready_o = !full_q[filling_q];
  assign writes     = in_valid_i && in_ready_o;
  assign reads      = full_q[reading_q] && (!out_valid_o || out_ready_i);

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {write_at_q, read_at_q, full_q, filling_q, reading_q, again_q, out_valid_o, out_data_o} <= '0;
    end else begin
      if (writes) {filling_q, write_at_q} <= {filling_q, write_at_q} + 1'b1;
      if (writes && &write_at_q) full_q[filling_q] <= 1'b1;
      if (reads) {reading_q, again_q, read_at_q} <= {reading_q, again_q, read_at_q} + 1'b1;
      if (reads && again_q && &read_at_q) full_q[reading_q] <= 1'b0;
      if (!out_valid_o || out_ready_i) {out_valid_o, out_data_o} <= {reads, stored[reading_q]};
    end
  end

  for (genvar p = 0; p < 2; p++) begin : gen_polynomial
    pqg_wiped_ram #(.WIDTH(4 * WIDTH), .DEPTH(1 << IndexW), .STYLE("distributed"), .LATENCY(0)) u_fields (
      .clk_i, .clear_i(wipe_i), .wipe_addr_i, .we_i(writes && filling_q == 1'(p)), .waddr_i(write_at_q),
      .wdata_i(in_data_i), .re_i(reads && reading_q == 1'(p)), .raddr_i(read_at_q), .rdata_o(stored[p])
    );
  end
endmodule
