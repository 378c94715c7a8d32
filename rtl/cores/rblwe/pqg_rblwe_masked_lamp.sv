// SPDX-License-Identifier: Apache-2.0
// W = G * B + D modulo 256, on the streams of pqg_lamp, with the binary B in two shares. G and D are public.
//
//   B -> refresh -+-> LAMP, share 0, + D -+-> Add -> Reveal: bit 7 alone, with decodes_i
//          ^      +-> LAMP, share 1 ------+--------> Reveal: the byte, otherwise
//          +------+-- a RAM a share
//
// The product is linear in shares modulo 256, which are bytes. So each LAMP multiplies where the plain one selects.
// Decoding joins no bit of W but the top one: the others are the noise, which is linear in the key.
// Timing: that of pqg_lamp_channels and 10 cycles more. Results leave one at a time, at most every 11 cycles.
// Stalls: no ready reaches any output. fresh_i must be new in every cycle.
// Secrets: as for pqg_lamp. A B that is loaded with drops_b_i or wipe_i is zero in both shares.
module pqg_rblwe_masked_lamp #(
  parameter  int N     = 256,
  parameter  int LANES = 16,
  localparam int Fresh = pqg_rblwe_pkg::Fresh
) (
  input  logic       clk_i,
  input  logic       clear_i,
  input  logic       wipe_i,     // G then follows B without a gap
  output logic       busy_o,
  (* masking = "fresh" *) input logic [Fresh-1:0] fresh_i,
  input  logic       keeps_b_i,  // each beat of B is the one that was loaded last, in a new sharing
  input  logic       drops_b_i,
  input  logic       decodes_i,
  input  logic       b_valid_i,
  output logic       b_ready_o,
  input  logic       b_data_i,
  input  logic       g_valid_i,
  output logic       g_ready_o,
  input  logic [7:0] g_data_i,
  input  logic       d_valid_i,
  output logic       d_ready_o,
  input  logic [7:0] d_data_i,
  output logic       w_valid_o,
  input  logic       w_ready_i,
  output logic [7:0] w_data_o,
  output logic       w_last_o
);
  localparam int IndexW = $clog2(N), SumLatency = 8;

  if (N / LANES < SumLatency + 3) begin : gen_bad_lanes
    $error("pqg_rblwe_masked_lamp: LANES must leave 11 cycles for each result");
  end

  // ---- B, and the two products. Both LAMPs take the same steps, so the first speaks for both.

  (* masking = "shares" *) logic [1:0][7:0] stored, b, w;

  logic [IndexW-1:0] read_q, write_q;
  logic [1:0]        busy, b_ready, g_ready, d_ready, valid, last;
  logic              takes_b, refreshed_q, opens, unused_twin;

  assign {b_ready_o, g_ready_o, d_ready_o} = {b_ready[0], g_ready[0], d_ready[0]};
  assign takes_b     = b_valid_i && b_ready_o;
  assign unused_twin = ^{busy[1], b_ready[1], g_ready[1], d_ready[1], valid[1], last[1]};

  always_ff @(posedge clk_i) begin
    refreshed_q <= takes_b && !clear_i;
    read_q      <= clear_i ? '0 : read_q + IndexW'(takes_b);
    write_q     <= clear_i ? '0 : read_q;
  end

  pqg_masked_refresh_mod #(.MODULUS(256)) u_refresh (
    .clk_i, .clear_i(wipe_i || drops_b_i || !takes_b), .x_i(keeps_b_i ? stored : 16'(b_data_i)), .mask_i(fresh_i[7:0]),
    .y_o(b)
  );

  for (genvar i = 0; i < 2; i++) begin : gen_share
    pqg_regfile #(.WIDTH(8), .DEPTH(N), .STYLE("distributed")) u_key (
      .clk_i, .we_i(refreshed_q), .waddr_i(write_q), .wdata_i(b[i]), .raddr_i(read_q), .rdata_o(stored[i])
    );

    pqg_lamp_channels #(.N(N), .Q(256), .LANES(LANES), .USE_DSP(1'b0), .BINARY(1'b0)) u_lamp (
      .clk_i, .clear_i, .busy_o(busy[i]),
      .b_valid_i(wipe_i ? b_valid_i : refreshed_q), .b_ready_o(b_ready[i]), .b_data_i(b[i]),
      .g_valid_i, .g_ready_o(g_ready[i]), .g_data_i,
      .d_valid_i, .d_ready_o(d_ready[i]), .d_data_i(i == 0 ? d_data_i : '0),
      .w_valid_o(valid[i]), .w_ready_i(opens), .w_data_o(w[i]), .w_last_o(last[i])
    );
  end

  // ---- A result stays in its LAMP until its sum is there, and is opened only when w_data_o has room for it.

  logic [SumLatency:1] age_q;  // one-hot
  logic [1:0]          top;
  logic [7:0]          joined;
  logic                top_bit, has_bit, has_byte, under_way;

  assign opens     = age_q[SumLatency];
  assign under_way = age_q != '0 || has_bit || has_byte || w_valid_o;
  assign busy_o    = busy[0] || refreshed_q || under_way;

  pqg_masked_add #(.WIDTH(8), .KEPT(1)) u_sum (.clk_i, .clear_i, .x_i(w), .fresh_i(fresh_i[Fresh-1:8]), .sum_o(top));

  pqg_masked_reveal #(.WIDTH(1)) u_bit (
    .clk_i, .open_i({2{opens && decodes_i && !clear_i}}), .x_i(top), .valid_o(has_bit), .value_o(top_bit)
  );
  pqg_masked_reveal #(.WIDTH(8), .MODULUS(256)) u_byte (
    .clk_i, .open_i({2{opens && !decodes_i && !clear_i}}), .x_i(w), .valid_o(has_byte), .value_o(joined)
  );

  always_ff @(posedge clk_i) begin
    age_q <= clear_i ? '0 : {age_q[SumLatency-1:1], valid[0] && !under_way};

    if (clear_i || (w_valid_o && w_ready_i)) begin
      {w_valid_o, w_data_o, w_last_o} <= '0;
    end else if (opens) begin
      w_last_o <= last[0];
    end else if (has_bit || has_byte) begin
      w_valid_o <= 1'b1;
      w_data_o  <= joined | {top_bit, 7'd0};
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (refreshed_q && !clear_i && !wipe_i) b_is_taken : assert (b_ready == '1);
`endif
endmodule
