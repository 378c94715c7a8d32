// SPDX-License-Identifier: Apache-2.0
// Ends a string of bytes with its suffix, as pqg_xof wants it. The suffix shares a last word that is short, and
// follows a full one in a word of its own.
// Timing: combinational, and one cycle for a suffix that has its own word.
// Stalls: out_ready_i reaches in_ready_o, and in_valid_i reaches out_valid_o.
// Secrets: it stores no data.
module pqg_xof_padder #(
  parameter int SUFFIX_BYTES = 1  // more, for a scheme's own domain bytes in front of FIPS 202's; they must fit the word
) (
  input  logic                      clk_i,
  input  logic                      clear_i,
  input  logic [63:0]               in_data_i,    // zero beyond in_bytes_i
  input  logic [3:0]                in_bytes_i,   // 8, or 0 to 8 in the last word
  input  logic                      in_last_i,
  input  logic [8*SUFFIX_BYTES-1:0] in_suffix_i,  // counts with the last word
  input  pqg_xof_pkg::request_t     in_request_i,
  input  logic                      in_valid_i,
  output logic                      in_ready_o,
  output logic [63:0]               out_data_o,
  output logic                      out_last_o,
  output pqg_xof_pkg::request_t     out_request_o,
  output logic                      out_valid_o,
  input  logic                      out_ready_i
);
  pqg_xof_pkg::request_t     request_q;
  logic [8*SUFFIX_BYTES-1:0] suffix_q;
  logic                      suffix_due_q, shares_word;

  assign shares_word   = in_last_i && !in_bytes_i[3];
  assign in_ready_o    = out_ready_i && !suffix_due_q;
  assign out_valid_o   = in_valid_i || suffix_due_q;
  assign out_last_o    = shares_word || suffix_due_q;
  assign out_request_o = suffix_due_q ? request_q : in_request_i;

  always_comb begin
    if (suffix_due_q) out_data_o = 64'(suffix_q);
    else out_data_o = in_data_i | (shares_word ? 64'(in_suffix_i) << {in_bytes_i[2:0], 3'd0} : '0);
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) suffix_due_q <= 1'b0;
    else if (out_ready_i) suffix_due_q <= in_valid_i && in_last_i && !out_last_o;

    if (!suffix_due_q) begin
      suffix_q  <= in_suffix_i;
      request_q <= in_request_i;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && in_valid_i && shares_word) suffix_fits : assert (32'(in_bytes_i) + SUFFIX_BYTES <= 8);
  end
`endif
endmodule
