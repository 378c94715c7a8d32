// SPDX-License-Identifier: Apache-2.0
// Every kind of flip-flop that Yosys infers, a RAM with write slices, a table and some arithmetic.
module pqg_odd_cells (
  input  logic        clk_i,
  input  logic [3:0]  control_i,
  input  logic [7:0]  data_i,
  output logic [63:0] state_o
);
  logic [7:0][7:0] q;
  logic [7:0]      read;
  logic            first;

  assign state_o = q;
  assign first   = &control_i;

  pqg_regfile #(.WIDTH(8), .DEPTH(4), .SLICES(2)) u_ram (
    .clk_i, .we_i(control_i[1:0]), .waddr_i(data_i[1:0]), .wdata_i(data_i), .raddr_i(data_i[7:6]), .rdata_o(read)
  );

  always_ff @(posedge clk_i) begin
    q[0] <= data_i;
    if (control_i[0]) q[1] <= q[0] * data_i;
    if (!control_i[1]) q[2] <= q[1] - q[0];
    q[3] <= control_i[2] ? 8'h5A : q[2];
    if (!control_i[3]) q[4] <= 8'hC3;
    else if (control_i[0]) q[4] <= q[3] ^ read;
    if (control_i[1]) q[5] <= control_i[2] ? 8'h0F : q[4] >> data_i[2:0];
    if (first || q[0][0]) q[6] <= q[5];
    q[7] <= q[6][0] ? '0 : 8'(q[6] < q[0]) + 8'(64'h0123456789ABCDEF >> 8 * q[0][2:0]);
  end
endmodule
