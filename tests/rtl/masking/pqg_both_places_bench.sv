// SPDX-License-Identifier: Apache-2.0
// For the leakage checker: the masked XOF with lanes of 8 bits, whose public hashes take public words.
module pqg_both_places_bench (
  input  logic                                     clk_i,
  input  logic                                     clear_i,
  (* masking = "fresh" *)  input  logic [7:0]      fresh_i,
  (* masking = "shares" *) input  logic [1:0][7:0] secret_i,
  input  logic [7:0]                               public_i,
  input  logic                                     in_secret_i,
  input  logic                                     in_last_i,
  input  logic                                     in_valid_i,
  (* masking = "shares" *) output logic [1:0][7:0] secret_data_o,
  output logic [7:0]                               public_data_o
);
  pqg_masked_xof #(
    .LANE(8), .RATES(pqg_xof_pkg::offer(5'd4)), .IN_WORDS(4), .SECRET_OUT_WORDS(4), .PUBLIC_OUT_WORDS(4)
  ) u_xof (
    .*, .wipe_addr_i('0), .in_data_i(in_secret_i ? secret_i : 16'(public_i)),
    .in_request_i({5'd4, in_secret_i ? 3'd1 : 3'd2}),
    .in_ready_o(), .secret_valid_o(), .secret_ready_i(1'b1), .secret_dry_o(), .release_secret_i(1'b0),
    .again_secret_i(1'b0), .public_valid_o(), .public_ready_i(1'b1), .public_dry_o(), .release_public_i(1'b0),
    .again_public_i(1'b0)
  );
endmodule
