// SPDX-License-Identifier: Apache-2.0
// The output buffer of pqg_xof_narrow: copies a block, a piece of every lane at a time, and gives it word by word.
// Timing: 64 / SLICES cycles a word.
// Secrets: clear_i copies a block too, which must be zero, up to last_piece_i.
module pqg_xof_reader #(
  parameter int                  SLICES    = 16,
  parameter pqg_xof_pkg::rates_t RATES     = pqg_xof_pkg::offer(pqg_xof_pkg::Shake256),
  parameter int                  OUT_WORDS = 17
) (
  input  logic               clk_i,
  input  logic               clear_i,
  input  logic               align_i,       // pqg_keccak_slices
  output logic               free_o,
  input  logic               copy_i,        // the pieces follow from the next cycle on
  input  pqg_xof_pkg::rate_t rate_i,        // with copy_i
  input  logic               last_i,        // with copy_i: no more blocks are planned
  output logic               has_last_o,
  input  logic               last_piece_i,
  input  logic [SLICES-1:0]  block_i[25],
  output logic [63:0]        out_data_o,
  output logic               out_valid_o,
  input  logic               out_ready_i,
  output logic               out_dry_o,
  input  logic               release_i
);
  localparam int Pieces = 64 / SLICES, PieceW = $clog2(Pieces);

  typedef enum logic [1:0] {StFree, StCopy, StRead, StSpent} state_e;

  state_e             state_q;
  pqg_xof_pkg::rate_t rate_q;
  logic [4:0]         lane_q;
  logic [PieceW-1:0]  piece_q = '0;  // any value will do, but without one Yosys gives the RAMs a second port
  logic [SLICES-1:0]  stored[OUT_WORDS], piece;
  logic [24:0]        ends_rate;  // by the lane that ends each rate
  logic               copying_q, last_lane_q, shifts, word_ends;

  assign free_o    = state_q == StFree;
  assign out_dry_o = state_q == StSpent && !out_valid_o;
  assign shifts    = state_q == StRead && (!out_valid_o || out_ready_i);
  assign word_ends = piece_q == '1;  // the word before has been taken by then, so this piece never waits

  always_ff @(posedge clk_i) begin
    if (clear_i || release_i) begin
      state_q     <= StFree;
      out_valid_o <= 1'b0;
    end else begin
      out_valid_o <= (state_q == StRead && word_ends) || (out_valid_o && !out_ready_i);
      case (state_q)
        StFree:  if (copy_i) state_q <= StCopy;
        StCopy:  if (last_piece_i) state_q <= StRead;
        StRead:  if (word_ends && last_lane_q) state_q <= has_last_o ? StSpent : StFree;
        default: ;
      endcase
    end

    if (clear_i) begin
      rate_q     <= '0;
      has_last_o <= 1'b0;
    end else if (copy_i) begin
      rate_q     <= rate_i;
      has_last_o <= last_i;
    end

    copying_q   <= clear_i || copy_i || (copying_q && !last_piece_i);
    last_lane_q <= ends_rate != '0;

    if (align_i || (copying_q ? last_piece_i : free_o)) piece_q <= '0;
    else if (copying_q || shifts) piece_q <= piece_q + 1'b1;

    if (copying_q) lane_q <= '0;
    else if (word_ends) lane_q <= lane_q + 5'd1;

    if (clear_i) out_data_o <= '0;
    else if (shifts) out_data_o <= {piece, out_data_o[63:SLICES]};
  end

  for (genvar i = 0; i < 25; i++) begin : gen_lane
    assign ends_rate[i] = RATES[i+1] && rate_q == 5'(i + 1) && lane_q == 5'(i);

    if (i < OUT_WORDS) begin : gen_output
      pqg_regfile #(.WIDTH(SLICES), .DEPTH(Pieces), .STYLE("distributed")) u_ram (
        .clk_i, .we_i(copying_q), .waddr_i(piece_q), .wdata_i(block_i[i]), .raddr_i(piece_q), .rdata_o(stored[i])
      );
    end
  end

  pqg_keccak_read #(.LANES(OUT_WORDS), .WIDTH(SLICES)) u_read (.lanes_i(stored), .index_i(lane_q), .lane_o(piece));
endmodule
