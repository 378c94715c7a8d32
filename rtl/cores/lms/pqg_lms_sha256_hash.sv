// SPDX-License-Identifier: Apache-2.0
// The hash unit of pqg_lms_verifier for SHA-256. It completes the padding, and keeps the result, which a node's hash
// still reads after its own first block has ended. pqg_sha2_padder would want a step's number and the first bytes of
// its node in one 64-bit word, a cycle before the node is known.
// Timing: 65 cycles a block with no gap between hashes. A result is in time for word 5 of the next hash.
module pqg_lms_sha256_hash (
  input  logic                clk_i,
  input  logic                clear_i,
  input  pqg_lms_pkg::input_t in_i,
  input  logic                in_valid_i,
  output logic                in_ready_o,
  output pqg_lms_pkg::node_t  result_o,
  output logic                done_o  // result_o is new in the next cycle
);
  localparam logic [255:0] InitialValue = 256'(pqg_sha2_pkg::initial_value(32));

  typedef enum logic [1:0] {StInput, StZeros, StLengthHigh, StLengthLow} phase_e;

  phase_e           phase_q, phase_d;
  logic [7:0][31:0] digest, unused_chained;
  logic [54:0]      blocks_q;
  logic [5:0]       last_bytes_q;  // of input in its last block
  logic [63:0]      length;
  logic [31:0]      word;
  logic [3:0]       index;
  logic             starts_q, closing_q, valid, ready, compressed, unused_step;

  assign unused_step = in_i.is_step;
  assign length      = {blocks_q, last_bytes_q, 3'd0};
  assign in_ready_o  = ready && phase_q == StInput;
  assign valid       = in_valid_i || phase_q != StInput;
  assign done_o      = closing_q && compressed;

  always_comb begin
    phase_d = index == 4'd13 ? StLengthHigh : StZeros;
    word    = '0;
    unique case (phase_q)
      StInput: begin
        word = pqg_lms_pkg::swap_bytes(in_i.data);
        if (!in_i.last) phase_d = StInput;
      end
      StZeros:      ;
      StLengthHigh: {phase_d, word} = {StLengthLow, length[63:32]};
      StLengthLow:  {phase_d, word} = {StInput, length[31:0]};
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      phase_q  <= StInput;
      starts_q <= 1'b1;
    end else if (valid && ready) begin
      phase_q  <= phase_d;
      starts_q <= phase_q == StLengthLow;
    end

    if (starts_q) blocks_q <= '0;
    else if (in_valid_i && in_ready_o && !in_i.last && index == '1) blocks_q <= blocks_q + 1'b1;
    if (phase_q == StInput) last_bytes_q <= {index, in_i.bytes};

    closing_q <= !clear_i && (phase_q == StLengthLow || (closing_q && !compressed));
    for (int i = 0; i < 8; i++) if (done_o) result_o[i] <= pqg_lms_pkg::swap_bytes(digest[7-i]);
  end

  pqg_sha2_compress #(.WIDTH(32)) u_compress (
    .clk_i, .clear_i, .in_data_i(word), .in_start_i(starts_q), .in_valid_i(valid), .in_ready_o(ready), .index_o(index),
    .state_i(InitialValue), .digest_o(digest), .chained_o(unused_chained), .digest_valid_o(compressed)
  );
endmodule
