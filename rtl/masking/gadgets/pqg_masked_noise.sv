// SPDX-License-Identifier: Apache-2.0
// A sample of the centred binomial distribution, from Boolean shares of its 2 ETA bits to shares modulo Q:
// the ones among the low ETA bits, less those among the others, plus (Q + 1) / 2 for a message bit. All of it is
// multiplied by SCALE while scaled_i is high. For a smaller η, or no message, give zeros for the bits not wanted.
// The bits are summed modulo 16, from a fresh sharing of ETA that keeps the sum from being negative, and then lifted.
// Timing: latency pqg_mask_pkg::noise_latency.
module pqg_masked_noise #(
  parameter  int ETA   = 2,
  parameter  int Q     = 3329,
  parameter  int SCALE = 1,
  localparam int W     = $clog2(Q),
  localparam int SumW  = pqg_mask_pkg::NoiseFresh
) (
  input  logic                                                        clk_i,
  input  logic                                                        clear_i,
  input  logic                                                        scaled_i,
  (* masking = "shares" *)              input  logic [1:0][2*ETA-1:0] bits_i,
  (* masking = "shares" *)              input  logic [1:0]            message_i,
  (* masking = "fresh" *)               input  logic [SumW-1:0]       fresh_i,
  (* masking = "fresh", modulus = Q *)  input  logic [W-1:0]          mask_i,
  (* masking = "shares", modulus = Q *) output logic [1:0][W-1:0]     noise_o
);
  if (ETA < 1 || 2 * ETA >= 1 << (SumW - 1)) begin : gen_bad_eta
    $error("pqg_masked_noise: ETA must be 1, 2 or 3");
  end

  localparam int SumLatency = 2 * ETA * pqg_mask_pkg::BitLatency;

  logic [1:0][SumW-1:0] sum[2*ETA+1];
  logic [1:0][W-1:0]    lifted;
  logic [1:0]           late_message;
  logic                 scales_sum, scales_message;

  assign sum[0] = {SumW'(ETA) - fresh_i, fresh_i};

  for (genvar k = 0; k < 2 * ETA; k++) begin : gen_bit
    logic [1:0] b;

    for (genvar i = 0; i < 2; i++) begin : gen_share
      if (k == 0) begin : gen_at_once
        assign b[i] = bits_i[i][k];
      end else begin : gen_late
        pqg_delay #(.CYCLES(k * pqg_mask_pkg::BitLatency)) u_bit (
          .clk_i, .clear_i, .enable_i(1'b1), .data_i(bits_i[i][k]), .data_o(b[i])
        );
      end
    end

    pqg_masked_bit #(.MODULUS(1 << SumW), .WEIGHT(k < ETA ? 1 : -1)) u_count (
      .clk_i, .clear_i, .scaled_i(1'b0), .x_i(sum[k]), .b_i(b), .y_o(sum[k+1])
    );
  end

  for (genvar i = 0; i < 2; i++) begin : gen_message
    pqg_masked_delay #(.CYCLES(SumLatency + pqg_mask_pkg::LiftLatency)) u_message (
      .clk_i, .clear_i, .data_i(message_i[i]), .data_o(late_message[i])
    );
  end

  pqg_masked_delay #(.CYCLES(SumLatency)) u_scales_sum (
    .clk_i, .clear_i, .data_i(scaled_i), .data_o(scales_sum)
  );
  pqg_masked_delay #(.CYCLES(pqg_mask_pkg::LiftLatency)) u_scales_message (
    .clk_i, .clear_i, .data_i(scales_sum), .data_o(scales_message)
  );

  pqg_masked_lift #(.BITS(SumW - 1), .MODULUS(Q), .OFFSET(-ETA), .SCALE(SCALE)) u_lift (
    .clk_i, .clear_i, .scaled_i(scales_sum), .x_i(sum[2*ETA]), .mask_i, .y_o(lifted)
  );
  pqg_masked_bit #(.MODULUS(Q), .WEIGHT((Q + 1) / 2), .SCALE(SCALE)) u_encode (
    .clk_i, .clear_i, .scaled_i(scales_message), .x_i(lifted), .b_i(late_message), .y_o(noise_o)
  );
endmodule
