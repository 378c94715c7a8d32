// SPDX-License-Identifier: Apache-2.0
// Joins pieces of 0 to 8 bytes into 64-bit words, first byte lowest, as a hash needs when a message follows a prefix.
//
// The piece marked last is the hash's suffix. It completes the word under way, whatever in_bytes_i says, and the next
// piece starts a new one. So it must be zero beyond its own bytes, and those must fit that word: one byte always does.
// Other pieces may hold anything beyond their length. pqg_packer also counts the last word's bytes, and is larger.
//
// Timing: one piece a cycle, latency 1, whatever the bytes are.
// Stalls: out_ready_i reaches in_ready_o combinationally.
// Secrets: clear_i wipes it in one cycle. Once the last word is taken, it holds only that piece and in_data_i.
module pqg_joiner (
  input  logic            clk_i,
  input  logic            clear_i,
  input  logic [7:0][7:0] in_data_i,
  input  logic [3:0]      in_bytes_i,
  input  logic            in_last_i,
  input  logic            in_valid_i,
  output logic            in_ready_o,
  output logic [7:0][7:0] out_data_o,
  output logic            out_last_o,
  output logic            out_valid_o,
  input  logic            out_ready_i
);
  logic [7:0][7:0] rotated, rotated_q;  // a piece, with each byte at its place in a word
  logic [7:0][7:0] held_q;              // the bytes that wait for their word to fill
  logic [7:0]      is_held_q, stores_q;
  logic [2:0]      fill_q;
  logic [3:0]      total;
  logic            completes;

  assign in_ready_o = !out_valid_o || out_ready_i;
  assign total      = 4'(fill_q) + in_bytes_i;
  assign completes  = total[3] || in_last_i;

  always_comb begin
    rotated = in_data_i;
    for (int b = 0; b < 3; b++) if (fill_q[b]) rotated = (rotated << (8 << b)) | (rotated >> (64 - (8 << b)));
  end

  for (genvar b = 0; b < 8; b++) begin : gen_byte
    assign out_data_o[b] = b < 7 && is_held_q[b] ? held_q[b] : rotated_q[b];

    // When a word leaves, the bytes that were rotated past its end start the next one.
    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        is_held_q[b] <= 1'b0;
        stores_q[b]  <= 1'b0;
        held_q[b]    <= '0;
      end else if (in_ready_o) begin
        is_held_q[b] <= 4'(fill_q) > 4'(b);
        stores_q[b]  <= in_valid_i && (completes || 4'(fill_q) < 4'(b + 1));
        if (stores_q[b]) held_q[b] <= rotated_q[b];
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      fill_q      <= '0;
      rotated_q   <= '0;
      out_valid_o <= 1'b0;
      out_last_o  <= 1'b0;
    end else if (in_ready_o) begin
      if (in_valid_i) fill_q <= in_last_i ? '0 : total[2:0];
      rotated_q   <= rotated;
      out_valid_o <= in_valid_i && completes;
      out_last_o  <= in_last_i;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && in_valid_i && in_ready_o) begin
      if (in_last_i) suffix_fits : assert (in_data_i >> (64 - 8 * int'(fill_q)) == '0);
      if (!in_last_i) piece_fits : assert (in_bytes_i <= 4'd8);
    end
  end
`endif
endmodule
