// SPDX-License-Identifier: Apache-2.0
// Regroups blocks of P bits from words of IN bits into words of OUT bits. A block comes from its highest word down,
// so it is its first word that may be partly filled. Joining pads that word with zeros; cutting drops empty pieces.
// Timing: one word of the narrower side a cycle, latency 0.
// Stalls: valid and ready pass through combinationally.
// Secrets: clear_i wipes what is held, and returns to the start of a block.
module pqg_ledacrypt_gearbox #(
  parameter int P   = 15013,
  parameter int IN  = 64,  // both are powers of two
  parameter int OUT = 8
) (
  /* verilator lint_off UNUSEDSIGNAL */  // equal widths need no state
  input  logic           clk_i,
  input  logic           clear_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic           in_valid_i,
  output logic           in_ready_o,
  input  logic [IN-1:0]  in_data_i,
  output logic           out_valid_o,
  input  logic           out_ready_i,
  output logic [OUT-1:0] out_data_o
);
  if (IN == OUT) begin : gen_equal
    assign {out_valid_o, in_ready_o, out_data_o} = {in_valid_i, out_ready_i, in_data_i};
  end else begin : gen_regroup
    localparam int Pieces = pqg_size_pkg::ceil_div(P, IN < OUT ? IN : OUT);
    localparam int PieceW = $clog2(Pieces);
    localparam int RatioW = $clog2(IN < OUT ? OUT / IN : IN / OUT);

    logic [PieceW-1:0] piece_q;
    logic              lowest, moved;

    assign lowest = piece_q[RatioW-1:0] == '0;

    always_ff @(posedge clk_i) begin
      if (clear_i || (moved && piece_q == '0)) piece_q <= PieceW'(Pieces - 1);
      else if (moved) piece_q <= piece_q - 1'b1;
    end

    if (IN > OUT) begin : gen_cut
      assign out_valid_o = in_valid_i;
      assign out_data_o  = in_data_i[OUT*piece_q[RatioW-1:0]+:OUT];
      assign in_ready_o  = out_ready_i && lowest;
      assign moved       = out_valid_o && out_ready_i;
    end else begin : gen_join
      logic [OUT-IN-1:0] held_q;

      assign out_valid_o = in_valid_i && lowest;
      assign out_data_o  = {held_q, in_data_i};
      assign in_ready_o  = out_ready_i || !lowest;
      assign moved       = in_valid_i && in_ready_o;

      always_ff @(posedge clk_i) begin
        if (clear_i || (moved && lowest)) held_q <= '0;
        else if (moved) held_q <= out_data_o[OUT-IN-1:0];
      end
    end
  end
endmodule
