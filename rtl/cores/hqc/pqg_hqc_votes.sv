// SPDX-License-Identifier: Apache-2.0
// Counts, for each of the 128 points of a Reed-Muller codeword, the copies in which its bit is set.
// It holds two codewords: one is counted while the other is read.
// Timing: 16 bits a cycle in. votes_o is combinational.
// Secrets: clear_i wipes it if held while wipe_addr_i visits every address.
module pqg_hqc_votes #(
  parameter  int COPIES = 3,
  parameter  int POINTS = 2,  // read at a time: 2 or 4
  localparam int VoteW  = $clog2(COPIES + 1),
  localparam int GroupW = $clog2(128 / POINTS)
) (
  input  logic                         clk_i,
  input  logic                         clear_i,
  input  logic [3:0]                   wipe_addr_i,
  input  logic [63:0]                  in_data_i,
  input  logic                         in_valid_i,
  output logic                         in_ready_o,

  output logic                         counted_o,  // a codeword can be read
  input  logic [GroupW-1:0]            group_i,
  output logic [POINTS-1:0][VoteW-1:0] votes_o,
  input  logic                         release_i   // it has been read
);
  logic [2:0]                                  row_q, copy_q;
  logic                                        write_side_q, read_side_q;
  logic [1:0]                                  full_q;
  logic                                        counts, completes;
  logic [15:0]                                 bits;
  logic [15:0][VoteW-1:0]                      so_far, updated;
  logic [16/POINTS-1:0][POINTS-1:0][VoteW-1:0] groups;

  assign counts     = in_valid_i && !full_q[write_side_q];
  assign in_ready_o = !full_q[write_side_q] && row_q[1:0] == 2'd3;
  assign completes  = counts && row_q == 3'd7 && copy_q == 3'(COPIES - 1);
  assign bits       = in_data_i[16*row_q[1:0]+:16];
  assign counted_o  = full_q[read_side_q];
  assign votes_o    = groups[group_i[GroupW-4:0]];

  // An increment, written out so that it takes one LUT a bit and no carry chain.
  for (genvar j = 0; j < 16; j++) begin : gen_point
    logic [VoteW-1:0] kept;
    logic [VoteW:0]   addends;
    assign kept    = copy_q == '0 ? '0 : so_far[j];
    assign addends = {kept, bits[j^pqg_hqc_pkg::BitOrder]};
    for (genvar b = 0; b < VoteW; b++) begin : gen_bit
      assign updated[j][b] = addends[b+1] ^ (&addends[b:0]);
    end
  end

  pqg_ram #(.WIDTH(16 * VoteW), .DEPTH(16), .STYLE("distributed"), .LATENCY(0), .READS(2)) u_votes (
    .clk_i, .clear_i, .we_i(counts || clear_i), .waddr_i(clear_i ? wipe_addr_i : {write_side_q, row_q}),
    .wdata_i(clear_i ? '0 : updated),
    .re_i(2'b11), .raddr_i({{read_side_q, group_i[GroupW-1-:3]}, clear_i ? wipe_addr_i : {write_side_q, row_q}}),
    .rdata_o({groups, so_far})
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      row_q        <= '0;
      copy_q       <= '0;
      write_side_q <= 1'b0;
      read_side_q  <= 1'b0;
      full_q       <= '0;
    end else begin
      if (counts) row_q <= row_q + 3'd1;
      if (counts && row_q == 3'd7) copy_q <= completes ? '0 : copy_q + 3'd1;
      if (completes) begin
        full_q[write_side_q] <= 1'b1;
        write_side_q         <= !write_side_q;
      end
      if (release_i) begin
        full_q[read_side_q] <= 1'b0;
        read_side_q         <= !read_side_q;
      end
    end
  end
endmodule
