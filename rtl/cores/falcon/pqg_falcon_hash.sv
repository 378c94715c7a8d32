// SPDX-License-Identifier: Apache-2.0
// Falcon's hash to point: SHAKE256 of the input, read as big-endian 16-bit words. Words below 5Q give the
// coefficients, modulo Q, and the others are dropped. The coefficients never end; clear_i starts the next hash.
// Timing: a word a cycle, and 24 idle cycles after every 68 words while the sponge permutes.
// Stalls: c_ready_i holds all three stages. in_ready_o comes from registers alone.
module pqg_falcon_hash (
  input  logic                      clk_i,
  input  logic                      clear_i,
  input  logic [63:0]               in_data_i,
  input  logic [3:0]                in_bytes_i,
  input  logic                      in_last_i,
  input  logic                      in_valid_i,
  output logic                      in_ready_o,
  output pqg_mod12289_pkg::residue_t c_data_o,
  output logic                      c_valid_o,
  input  logic                      c_ready_i
);
  localparam int Multiples = (1 << 16) / pqg_mod12289_pkg::Q;  // of Q that fit in a word

  localparam pqg_xof_pkg::request_t Request = '{rate: pqg_xof_pkg::Shake256, blocks: pqg_xof_pkg::Endless};

  // ---- The XOF. Its valid and ready reach a thousand flip-flops, so both come from registers.

  pqg_xof_pkg::request_t request;
  logic [63:0]           padded, input_q;
  logic [3:0][15:0]      lane;
  logic [15:0]           piece, last_piece_q;  // of a lane, which is taken from the XOF while this piece is offered
  logic [1:0]            piece_q;
  logic                  padded_last, padded_valid, has_room, input_last_q, input_valid_q, xof_ready, unused_dry;
  logic                  lane_valid, lane_taken_q, piece_valid, advance;

  assign has_room    = !input_valid_q || xof_ready;
  assign piece_valid = lane_valid || piece_q == 2'd3;
  assign piece       = piece_q == 2'd3 ? last_piece_q : lane[piece_q];

  pqg_xof_padder u_padder (
    .clk_i, .clear_i, .in_data_i, .in_bytes_i, .in_last_i, .in_suffix_i(pqg_xof_pkg::ShakeSuffix),
    .in_request_i(Request), .in_valid_i, .in_ready_o, .out_data_o(padded), .out_last_o(padded_last),
    .out_request_o(request), .out_valid_o(padded_valid), .out_ready_i(has_room)
  );
  pqg_xof_ring u_xof (
    .clk_i, .clear_i, .in_data_i(input_q), .in_last_i(input_last_q), .in_request_i(request),
    .in_valid_i(input_valid_q), .in_ready_o(xof_ready), .out_data_o(lane), .out_valid_o(lane_valid),
    .out_ready_i(lane_taken_q), .out_dry_o(unused_dry), .release_i(1'b0), .again_i(1'b0)
  );

  always_ff @(posedge clk_i) begin
    if (has_room) {input_q, input_last_q} <= {padded, padded_last};
    if (piece_q == 2'd2) last_piece_q <= lane[3];

    if (clear_i) begin
      input_valid_q <= 1'b0;
      piece_q       <= '0;
      lane_taken_q  <= 1'b0;
    end else begin
      if (has_room) input_valid_q <= padded_valid;
      if (piece_valid && advance) piece_q <= piece_q + 2'd1;
      lane_taken_q <= piece_valid && advance && piece_q == 2'd2;
    end
  end

  // ---- The reduction

  logic [15:0] word_q;
  logic [13:0] low_q, multiple, multiple_q;
  logic        word_valid_q, kept_q;

  assign advance = !c_valid_o || c_ready_i;

  // The remainder is below 2^14, so only 14 bits of the word and of the multiple matter.
  always_comb begin
    multiple = '0;
    for (int k = 1; k < Multiples; k++) begin
      if (word_q >= 16'(k * pqg_mod12289_pkg::Q)) multiple = 14'(k * pqg_mod12289_pkg::Q);
    end
  end

  always_ff @(posedge clk_i) begin
    if (advance) begin
      word_q     <= {piece[7:0], piece[15:8]};
      low_q      <= word_q[13:0];
      multiple_q <= multiple;
      c_data_o   <= low_q - multiple_q;
    end
    if (clear_i) begin
      word_valid_q <= 1'b0;
      kept_q       <= 1'b0;
      c_valid_o    <= 1'b0;
    end else if (advance) begin
      word_valid_q <= piece_valid;
      kept_q       <= word_valid_q && word_q < 16'(Multiples * pqg_mod12289_pkg::Q);
      c_valid_o    <= kept_q;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i && c_valid_o) reduced : assert (c_data_o < 14'(pqg_mod12289_pkg::Q));
`endif
endmodule
