// SPDX-License-Identifier: Apache-2.0
// Cuts a digest into digits of w bits, from the top of byte 0, and follows them with the digits of their checksum.
// Timing: writing a word of the digest starts it anew. A digit comes w + 1 cycles after the one before was taken.
module pqg_lms_digits (
  input  logic               clk_i,
  input  logic               long_nodes_i,
  input  logic [1:0]         log_w_i,
  input  logic               write_i,
  input  logic [2:0]         index_i,
  input  pqg_lms_pkg::word_t word_i,
  output logic [7:0]         digit_o,
  output logic               largest_o,  // the digit is 2^w - 1, so its chain needs no step
  output logic               last_o,
  output logic               valid_o,
  input  logic               ready_i
);
  localparam int SumBits = pqg_lms_pkg::checksum_bits(1'b1, pqg_lms_pkg::DigitWidths - 1);

  pqg_lms_pkg::word_t word;
  logic [SumBits-1:0] checksum_q;
  logic [7:0]         position_q, largest_digit, steps;
  logic [2:0]         within_digit;
  logic [3:0]         first_of_sum[2*pqg_lms_pkg::DigitWidths];
  logic               in_sum_q, adds_q, has_word_q, next_bit, ends_digest;

  for (genvar i = 0; i < 2 * pqg_lms_pkg::DigitWidths; i++) begin : gen_first_of_sum
    assign first_of_sum[i] = 4'(SumBits - pqg_lms_pkg::checksum_bits(1'(i / 4), i % 4));
  end

  assign largest_digit = pqg_lms_pkg::chain_end(log_w_i);
  assign within_digit  = {largest_digit[4], largest_digit[2:1]};
  assign steps         = digit_o ^ largest_digit;
  assign next_bit      = in_sum_q ? checksum_q[~position_q[3:0]] : word[{position_q[4:3], ~position_q[2:0]}];
  assign ends_digest   = position_q == 8'(32 * pqg_lms_pkg::node_words(long_nodes_i) - 1);

  // A word ends with a digit, so the next is read while that digit is offered.
  pqg_ram #(.WIDTH(32), .DEPTH(pqg_lms_pkg::LongNode), .STYLE("distributed")) u_digest (
    .clk_i, .clear_i(1'b0), .we_i(write_i), .waddr_i(index_i), .wdata_i(word_i), .re_i(!write_i),
    .raddr_i(position_q[7:5]), .rdata_o(word)
  );

  always_ff @(posedge clk_i) begin
    has_word_q <= !write_i;
    if (write_i || (valid_o && ready_i)) begin
      digit_o   <= '0;
      largest_o <= 1'b1;
      valid_o   <= 1'b0;
    end else if (has_word_q && !valid_o) begin
      digit_o   <= {digit_o[6:0], next_bit};
      largest_o <= largest_o && next_bit;
      valid_o   <= (position_q[2:0] & within_digit) == within_digit;
    end

    if (write_i) begin
      position_q <= '0;
      in_sum_q   <= 1'b0;
    end else if (has_word_q && !valid_o) begin
      position_q <= ends_digest ? 8'(first_of_sum[{long_nodes_i, log_w_i}]) : position_q + 1'b1;
      in_sum_q   <= in_sum_q || ends_digest;
      last_o     <= in_sum_q && position_q[3:0] == '1;
    end

    adds_q <= !write_i && has_word_q && !valid_o && !in_sum_q;
    if (write_i) checksum_q <= '0;
    else if (adds_q && valid_o) checksum_q <= checksum_q + SumBits'(steps);
  end
endmodule
