// SPDX-License-Identifier: Apache-2.0
// The input buffer of pqg_xof_narrow: takes a block word by word, and shows it padded, a piece of every lane at a time.
// A word is written to its lane and to all that follow, and zeros follow the last. So no lane needs a decoder.
// Timing: 64 / SLICES cycles a word, and as many again for each block.
// Secrets: a block is overwritten with zeros as it is shown. clear_i does the same, and waits for last_piece_i.
module pqg_xof_collector #(
  parameter int                  SLICES   = 16,
  parameter pqg_xof_pkg::rates_t RATES    = pqg_xof_pkg::offer(pqg_xof_pkg::Shake256),
  parameter int                  IN_WORDS = 17
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic                  align_i,       // pqg_keccak_slices
  input  logic [63:0]           in_data_i,
  input  logic                  in_last_i,
  input  pqg_xof_pkg::request_t in_request_i,
  input  logic                  in_valid_i,
  output logic                  in_ready_o,
  output logic                  full_o,
  output logic                  closes_o,      // the block is the last of its hash
  output pqg_xof_pkg::request_t request_o,
  input  logic                  show_i,        // the pieces follow from the next cycle on
  input  logic                  last_piece_i,
  output logic [SLICES-1:0]     block_o[25]
);
  localparam int Pieces = 64 / SLICES, PieceW = $clog2(Pieces);

  typedef enum logic [2:0] {StWait, StWrite, StZeroRest, StFull, StShow} state_e;

  state_e              state_q, state_d;
  logic [63:0]         word_q;        // zero unless it is being written
  logic [SLICES-1:0]   piece;
  logic [PieceW-1:0]   piece_q = '0;  // any value will do, but without one Yosys gives the RAMs a second port
  logic [IN_WORDS-1:0] open_q;        // the word's lane and those that follow
  logic [24:0]         ends_rate;     // by the lane that ends each rate
  logic                takes, word_ends, penultimate;

  assign full_o      = state_q == StFull;
  assign takes       = in_valid_i && in_ready_o;
  assign word_ends   = piece_q == '1;
  assign penultimate = piece_q == PieceW'(Pieces - 2);
  assign piece       = word_q[piece_q*SLICES+:SLICES];

  always_comb begin
    state_d = state_q;
    case (state_q)
      StWait:     if (in_valid_i) state_d = StWrite;
      StWrite:    if (word_ends && !takes) state_d = in_ready_o ? StWait : StZeroRest;
      StZeroRest: if (word_ends) state_d = StFull;
      StFull:     if (show_i) state_d = StShow;
      default:    if (last_piece_i) state_d = StWait;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q    <= StShow;
      in_ready_o <= 1'b0;
      closes_o   <= 1'b0;
      request_o  <= '0;
    end else begin
      state_q    <= state_d;
      in_ready_o <= state_d == StWait || (state_q == StWrite && penultimate && !closes_o && ends_rate == '0);
      if (takes) begin
        closes_o  <= in_last_i;
        request_o <= in_request_i;
      end
    end

    if (clear_i || (word_ends && !takes)) word_q <= '0;
    else if (takes) word_q <= in_data_i;

    if (align_i || state_q == StWait || full_o || (state_q == StShow && last_piece_i)) piece_q <= '0;
    else piece_q <= piece_q + 1'b1;

    if (clear_i || show_i) open_q <= '1;
    else if (state_q == StWrite && word_ends) open_q <= open_q << 1;
  end

  for (genvar i = 0; i < 25; i++) begin : gen_lane
    localparam pqg_xof_pkg::rate_t Rate = 5'(i + 1);  // whose last lane this is

    logic [SLICES-1:0] stored;
    logic              has_rate, pads_q;

    assign has_rate   = RATES[Rate] && request_o.rate == Rate;
    assign block_o[i] = stored ^ {pads_q, (SLICES - 1)'(0)};

    always_ff @(posedge clk_i) pads_q <= has_rate && closes_o && penultimate;

    if (i < IN_WORDS) begin : gen_input
      assign ends_rate[i] = has_rate && open_q[i] && !open_q[pqg_size_pkg::max(i-1, 0)];

      pqg_regfile #(.WIDTH(SLICES), .DEPTH(Pieces), .STYLE("distributed")) u_ram (
        .clk_i, .we_i(open_q[i]), .waddr_i(piece_q), .wdata_i(piece), .raddr_i(piece_q), .rdata_o(stored)
      );
    end else begin : gen_no_input
      assign ends_rate[i] = 1'b0;
      assign stored       = '0;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && state_q == StWrite) input_fits : assert (open_q != '0);
  end
`endif
endmodule
