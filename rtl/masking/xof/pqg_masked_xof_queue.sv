// SPDX-License-Identifier: Apache-2.0
// The addresses of a RAM that holds the whole planned output of two hashes, so that no reader can hold up the ring.
// It fetches each block that is given, a lane a cycle, and offers the words of the older hash as they arrive.
// Timing: lane_o is fetched while fetches_o is high, from the cycle after give_i, and is written a cycle later.
module pqg_masked_xof_queue #(
  parameter  int WORDS  = 32,  // of a hash, at most
  localparam int IndexW = pqg_size_pkg::index_bits(WORDS)
) (
  input  logic            clk_i,
  input  logic            clear_i,
  output logic            room_o,
  input  logic            claim_i,  // a hash starts
  input  logic            give_i,   // a block of it is there
  input  logic [4:0]      words_i,
  input  logic            ends_i,
  output logic            fetches_o,
  output logic [4:0]      lane_o,
  output logic            writes_o,
  output logic [IndexW:0] write_address_o,
  output logic [IndexW:0] read_address_o,
  output logic            out_valid_o,
  input  logic            out_ready_i,
  output logic            out_dry_o,
  input  logic            release_i
);
  logic [4:0]      last_lane_q;
  logic [1:0]      held_q;      // halves that are claimed and not yet freed
  logic [1:0]      whole_q;     // by half: all its words are written
  logic            released_q;  // the older hash, before it was whole
  logic [IndexW:0] written_q[2], read_q;
  logic            write_half_q, read_half_q, ends_q, fetches_last, completes_q, caught_up, frees;

  assign fetches_last    = fetches_o && lane_o == last_lane_q;
  assign room_o          = !held_q[1];
  assign write_address_o = {write_half_q, written_q[write_half_q][IndexW-1:0]};
  assign read_address_o  = {read_half_q, read_q[IndexW-1:0]};
  assign caught_up       = read_q == written_q[read_half_q];
  assign out_valid_o     = !caught_up && !released_q;
  assign out_dry_o       = caught_up && whole_q[read_half_q] && !released_q;
  assign frees           = (release_i || released_q) && whole_q[read_half_q];

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {fetches_o, lane_o, last_lane_q, ends_q, writes_o, completes_q} <= '0;
      {held_q, whole_q, released_q, read_q, write_half_q, read_half_q} <= '0;
      written_q <= '{default: '0};
    end else begin
      fetches_o   <= give_i || (fetches_o && !fetches_last);
      lane_o      <= fetches_o && !fetches_last ? lane_o + 5'd1 : '0;
      writes_o    <= fetches_o;
      completes_q <= fetches_last && ends_q;
      held_q      <= held_q + 2'(claim_i) - 2'(frees);
      if (give_i) {last_lane_q, ends_q} <= {words_i - 5'd1, ends_i};
      if (writes_o) written_q[write_half_q] <= written_q[write_half_q] + 1'b1;
      if (completes_q) begin
        whole_q[write_half_q] <= 1'b1;
        write_half_q          <= !write_half_q;
      end
      if (out_valid_o && out_ready_i) read_q <= read_q + 1'b1;
      if (release_i) released_q <= 1'b1;
      if (frees) begin
        whole_q[read_half_q]   <= 1'b0;
        written_q[read_half_q] <= '0;
        released_q             <= 1'b0;
        read_q                 <= '0;
        read_half_q            <= !read_half_q;
      end
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (writes_o && !clear_i) plan_fits : assert (32'(written_q[write_half_q]) < WORDS);
`endif
endmodule
