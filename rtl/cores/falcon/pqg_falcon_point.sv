// Holds the N coefficients of the hashed point in a block RAM, so that hashing runs beside the transforms.
// Timing: a coefficient a cycle in, a beat a cycle out. A beat can leave while later ones are still coming in.
module pqg_falcon_point #(
  parameter int N    = 512,
  parameter int BEAT = 4
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic [13:0]           in_data_i,
  input  logic                  in_valid_i,
  output logic                  in_ready_o,  // falls once the RAM is full
  output logic [BEAT-1:0][13:0] out_data_o,
  output logic                  out_valid_o,
  input  logic                  out_ready_i
);
  localparam int AddrW = $clog2(N / BEAT);

  logic [BEAT-1:0][13:0] gathered, fetched;
  logic [AddrW:0]        written_q, read_q;
  logic                  gathered_valid, fetched_valid_q, advance, writes, reads;

  assign in_ready_o = !written_q[AddrW];
  assign writes     = gathered_valid && in_ready_o && !clear_i;
  assign advance    = !out_valid_o || out_ready_i;
  assign reads      = advance && read_q != written_q;

  pqg_falcon_gather #(.COUNT(BEAT)) u_gather (
    .clk_i, .clear_i, .in_data_i, .in_valid_i(in_valid_i && in_ready_o), .out_data_o(gathered),
    .out_valid_o(gathered_valid)
  );
  pqg_ram #(.WIDTH(14 * BEAT), .DEPTH(N / BEAT), .STYLE("block")) u_ram (
    .clk_i, .clear_i(1'b0), .we_i(writes), .waddr_i(written_q[AddrW-1:0]), .wdata_i(gathered),
    .re_i(reads), .raddr_i(read_q[AddrW-1:0]), .rdata_o(fetched)
  );

  always_ff @(posedge clk_i) begin
    if (advance) out_data_o <= fetched;
    if (clear_i) begin
      {written_q, read_q, fetched_valid_q, out_valid_o} <= '0;
    end else begin
      if (writes) written_q <= written_q + 1'b1;
      if (reads) read_q <= read_q + 1'b1;
      if (advance) {out_valid_o, fetched_valid_q} <= {fetched_valid_q, reads};
    end
  end
endmodule
