// SPDX-License-Identifier: Apache-2.0
// Decodes a Falcon public key: a header byte, then N coefficients of 14 bits, most significant bit first.
// A malformed key is read to its end, so that a wrong length is always reported as such.
// Timing: BEAT coefficients a cycle, which the reader must take at once.
module pqg_falcon_key #(
  parameter int N    = 512,
  parameter int BEAT = 4  // 1, 2 or 4
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  pqg_pkg::beat_t        in_beat_i,
  input  logic                  in_valid_i,
  output logic                  in_ready_o,
  output logic [BEAT-1:0][13:0] h_o,
  output logic                  h_valid_o,
  output logic                  ended_o,  // this and the next two hold until clear_i
  output logic                  malformed_o,
  output logic                  wrong_length_o
);
  localparam int Grain  = 2 * BEAT;  // a piece is then 7 grains, and the header a whole number of them
  localparam int CountW = $clog2(N / BEAT) + 1;

  logic [63:0]           in_order;
  logic [14*BEAT-1:0]    piece;
  logic [BEAT-1:0][13:0] coefficients;
  logic [BEAT-1:0]       too_large;
  logic [CountW-1:0]     count_q;
  logic                  piece_valid, takes, past_header_q, header_valid_q;
  logic                  reject_k1, reject_k2, reject_k3, unused_framing;

  // The unpacker works from bit 0 upwards, so each byte is mirrored going in and each number coming out.
  for (genvar b = 0; b < 64; b++) begin : gen_mirror_in
    assign in_order[b] = in_beat_i.data[b^7];
  end
  for (genvar c = 0; c < BEAT; c++) begin : gen_coefficient
    for (genvar b = 0; b < 14; b++) begin : gen_mirror_out
      assign coefficients[c][13-b] = piece[14*c+b];
    end
    assign too_large[c] = h_o[c] >= 14'(pqg_mod12289_pkg::Q);
  end

  pqg_unpacker #(.GRAIN(Grain), .IN(64 / Grain), .OUT(7)) u_unpacker (
    .clk_i, .clear_i, .in_data_i(in_order), .in_valid_i, .in_ready_o, .take_i(past_header_q ? 3'd7 : 3'(8 / Grain)),
    .out_data_o(piece), .out_valid_o(piece_valid), .out_ready_i(1'b1)
  );

  assign takes          = piece_valid && !count_q[CountW-1];
  assign unused_framing = ^{in_beat_i.bytes, in_beat_i.last};  // `bad` covers both

  assign reject_k1 = in_valid_i && in_beat_i.bad;
  assign reject_k2 = header_valid_q && h_o[0][13:6] != 8'($clog2(N));
  assign reject_k3 = h_valid_o && too_large != '0;

  always_ff @(posedge clk_i) begin
    h_o <= coefficients;
    if (clear_i) begin
      count_q        <= '0;
      past_header_q  <= '0;
      header_valid_q <= '0;
      h_valid_o      <= '0;
      ended_o        <= '0;
      malformed_o    <= '0;
      wrong_length_o <= '0;
    end else begin
      header_valid_q <= takes && !past_header_q;
      h_valid_o      <= takes && past_header_q;
      ended_o        <= count_q[CountW-1];
      if (takes) past_header_q <= 1'b1;
      if (takes && past_header_q) count_q <= count_q + 1'b1;
      if (reject_k1) wrong_length_o <= 1'b1;
      if (reject_k2 || reject_k3) malformed_o <= 1'b1;
    end
  end
endmodule
