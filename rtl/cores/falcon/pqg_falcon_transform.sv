// SPDX-License-Identifier: Apache-2.0
// pqg_falcon's product by NTT, which gives w = s2 * h beside the hashed point c.
// The key's transform outlasts its command: it runs on while the next signature is decoded into the queue.
// Timing: h and s2 cannot be stalled. Then BEAT coefficients of c and w a cycle, as far as c has come.
module pqg_falcon_transform #(
  parameter  int N       = 512,
  parameter  int LANES   = 8,
  parameter  bit USE_DSP = 1'b1,
  parameter  int PLACES  = 2,
  localparam int Beat    = pqg_ntt_pkg::beat_length(LANES)
) (
  input  logic                    clk_i,
  input  logic                    clear_i,  // drops the key
  input  logic                    rest_i,   // abandons all but a whole key
  input  logic                    loading_i,
  input  logic [Beat-1:0][13:0]   h_i,
  input  logic                    h_valid_i,
  output logic                    key_stored_o,
  input  logic [PLACES-1:0][13:0] s2_i,
  input  logic                    s2_valid_i,
  input  logic [13:0]             hashed_i,
  input  logic                    hashed_valid_i,
  output logic                    hashed_ready_o,
  output logic [Beat-1:0][13:0]   c_o,
  output logic [Beat-1:0][13:0]   w_o,
  output logic                    valid_o,
  output logic                    last_o
);
  // Wider than a beat, so that an operand which has waited in the queue catches up.
  localparam int Word  = pqg_size_pkg::min(LANES, 8);
  localparam int Parts = Word / Beat;

  logic [Parts-1:0][Beat-1:0][13:0] word, w;
  logic                             operand_valid, operand_sent, offered, b_ready, g_ready, busy, transforming_q;
  logic                             point_valid, w_valid, w_last, part_q, last_part;

  // Clearing the NTT would spoil a transform, so no operand that might have to be abandoned enters during one.
  assign offered      = operand_valid && !transforming_q;
  assign key_stored_o = transforming_q && operand_sent;

  always_ff @(posedge clk_i) begin
    if (clear_i) transforming_q <= 1'b0;
    else if (loading_i && operand_sent) transforming_q <= 1'b1;
    else if (!busy) transforming_q <= 1'b0;
  end

  pqg_falcon_queue #(.N(N), .BEAT(Beat), .PLACES(PLACES), .WORD(Word)) u_queue (
    .clk_i, .clear_i(rest_i), .h_i, .h_valid_i, .s2_i, .s2_valid_i,
    .c_i(hashed_i), .c_valid_i(hashed_valid_i), .c_ready_o(hashed_ready_o), .word_o(word),
    .operand_valid_o(operand_valid), .operand_ready_i(!transforming_q), .operand_sent_o(operand_sent),
    .point_valid_o(point_valid), .point_ready_i(w_valid && last_part)
  );
  pqg_ntt #(.N(N), .LANES(LANES), .USE_DSP(USE_DSP), .BEAT(Word)) u_ntt (
    .clk_i, .clear_i(rest_i && !transforming_q), .busy_o(busy),
    .b_valid_i(offered && loading_i), .b_ready_o(b_ready), .b_data_i(word),
    .g_valid_i(offered && !loading_i), .g_ready_o(g_ready), .g_data_i(word),
    .w_valid_o(w_valid), .w_ready_i(point_valid && last_part), .w_data_o(w), .w_last_o(w_last)
  );

  assign last_part = Parts == 1 || part_q;
  assign c_o       = part_q ? word[Parts-1] : word[0];
  assign w_o       = part_q ? w[Parts-1] : w[0];
  assign valid_o   = point_valid && w_valid;
  assign last_o    = w_last && last_part;

  always_ff @(posedge clk_i) part_q <= !rest_i && (valid_o ? !last_part : part_q);

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (offered && !rest_i && !clear_i) multiplier_keeps_up : assert (loading_i ? b_ready : g_ready);
  end
`endif
endmodule
