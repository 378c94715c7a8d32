// SPDX-License-Identifier: Apache-2.0
// A set of positions, as one bit of RAM for each. Marking a position also tells whether it was marked already.
// Timing: one position a cycle, latency 2, whatever the positions.
// Secrets: clear_i wipes the registers in one cycle, and the set if held while wipe_addr_i visits every address.
module pqg_hqc_seen #(
  parameter  int POSITIONS = 17669,
  parameter  int PIECE_W   = 14,  // the set is in pieces of 2^PIECE_W bits, which are wiped side by side
  localparam int PositionW = $clog2(POSITIONS)
) (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  logic [PIECE_W-1:0]   wipe_addr_i,
  input  logic                 valid_i,
  input  logic                 mark_i,  // or else erase, which gives no answer
  input  logic [PositionW-1:0] position_i,
  output logic                 valid_o,
  output logic [PositionW-1:0] position_o,
  output logic                 seen_o
);
  localparam int Pieces = pqg_size_pkg::ceil_div(POSITIONS, 1 << PIECE_W);

  logic                 write_q, mark_q, repeated;
  logic [PositionW-1:0] position_q;
  logic [2:1]           repeated_q, marked_before_q;
  logic [Pieces-1:0]    read, read_q;

  // A position that is being written cannot be read, but its answer is known.
  assign repeated = write_q && position_i == position_q;
  assign seen_o   = repeated_q[2] ? marked_before_q[2] : read_q != '0;

  for (genvar p = 0; p < Pieces; p++) begin : gen_piece
    localparam int Depth = pqg_size_pkg::min(POSITIONS - (p << PIECE_W), 1 << PIECE_W);
    localparam int AddrW = $clog2(Depth);

    logic written;
    assign written = 32'(position_q) >> PIECE_W == p;

    pqg_wiped_ram #(.WIDTH(1), .DEPTH(Depth)) u_bits (
      .clk_i, .clear_i, .wipe_addr_i(wipe_addr_i[AddrW-1:0]),
      .we_i(write_q && written), .waddr_i(position_q[AddrW-1:0]), .wdata_i(mark_q),
      .re_i(valid_i && !repeated && 32'(position_i) >> PIECE_W == p), .raddr_i(position_i[AddrW-1:0]), .rdata_o(read[p])
    );

    always_ff @(posedge clk_i) read_q[p] <= clear_i || !written ? 1'b0 : read[p];
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      write_q         <= 1'b0;
      mark_q          <= 1'b0;
      position_q      <= '0;
      repeated_q      <= '0;
      marked_before_q <= '0;
      valid_o         <= 1'b0;
      position_o      <= '0;
    end else begin
      write_q         <= valid_i;
      mark_q          <= mark_i;
      position_q      <= position_i;
      repeated_q      <= {repeated_q[1], repeated};
      marked_before_q <= {marked_before_q[1], mark_q};
      valid_o         <= write_q && mark_q;
      position_o      <= position_q;
    end
  end
endmodule
