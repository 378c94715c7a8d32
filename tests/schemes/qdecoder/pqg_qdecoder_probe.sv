// SPDX-License-Identifier: Apache-2.0
// pqg_qdecoder with a `probe` stream that shows each word of the syndrome and of the error as it is written.
module pqg_qdecoder_probe #(
  parameter int P          = 15013,
  parameter int LANES      = 64,
  parameter int ITERATIONS = 4
) (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  logic                 cancel_i,
  output logic [2:0]           phase_o,
  input  logic                 key_valid_i,
  output logic                 key_ready_o,
  input  logic [$clog2(P)-1:0] key_position_i,
  input  logic                 word_valid_i,
  output logic                 word_ready_o,
  input  logic [LANES-1:0]     word_data_i,
  input  logic                 word_last_i,
  output logic                 error_valid_o,
  input  logic                 error_ready_i,
  output logic [LANES-1:0]     error_data_o,
  output logic                 error_last_o,
  output logic                 error_converged_o,
  output logic                 error_weight_ok_o,

  output logic                 probe_valid_o,
  input  logic                 probe_ready_i,  // never stalled
  output logic [LANES-1:0]     probe_data_o,
  output logic [7:0]           probe_threshold_o
);
  pqg_qdecoder #(.P(P), .LANES(LANES), .ITERATIONS(ITERATIONS)) u_decoder (.*);

  always_ff @(posedge clk_i) probe_valid_o <= u_decoder.u_weigher.count_i && !clear_i;
  assign probe_data_o      = u_decoder.write_data_q;
  assign probe_threshold_o = 8'(u_decoder.threshold);
endmodule
