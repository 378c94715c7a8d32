// SPDX-License-Identifier: Apache-2.0
// A masked round of Keccak-f[200]: the library's, or with FALLBACK the domain-oriented one, with or without FRESH bits.
/* verilator lint_off UNUSEDSIGNAL */
module pqg_small_round #(
  parameter bit FALLBACK = 1'b0,
  parameter bit FRESH    = 1'b1
) (
  input  logic                                                    clk_i,
  input  logic                                                    clear_i,
  (* masking = "shares", uniform *) input  logic [1:0][24:0][7:0] state_i,
  (* masking = "fresh" *)           input  logic [24:0][7:0]      fresh_i,
  output logic [1:0][24:0][7:0]                                   state_o
);
  logic [1:0][24:0][7:0] own, crossed;

  if (FALLBACK) begin : gen_fallback
    for (genvar n = 0; n < 25; n++) begin : gen_lane
      localparam int B = n - n % 5 + (n + 1) % 5, C = n - n % 5 + (n + 2) % 5;

      logic [1:0][7:0] b;

      assign b = {state_i[1][B], ~state_i[0][B]};

      for (genvar i = 0; i < 2; i++) begin : gen_share
        always_ff @(posedge clk_i) begin
          own[i][n]     <= state_i[i][n] ^ (b[i] & state_i[i][C]);
          crossed[i][n] <= (b[i] & state_i[1-i][C]) ^ (FRESH ? fresh_i[n] : '0);
        end
      end
    end
  end else begin : gen_guarded
    pqg_masked_chi #(.LANE(8)) u_chi (
      .clk_i, .clear_i, .step_i(1'b1), .guard_i(1'b1), .constant_i('0), .state_i, .feed_i(1'b0), .block_i('0),
      .own_o(own), .cross_o(crossed)
    );
  end

  for (genvar i = 0; i < 2; i++) begin : gen_theta
    pqg_masked_theta #(.LANE(8), .PUBLIC(1'b0)) u_theta (
      .clk_i, .clear_i, .step_i(1'b1), .public_i(1'b0), .own_i(own[i]), .cross_i(crossed[i]), .state_o(state_o[i])
    );
  end
endmodule
