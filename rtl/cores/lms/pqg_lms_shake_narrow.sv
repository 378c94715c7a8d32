// SPDX-License-Identifier: Apache-2.0
// The hash unit of pqg_lms_verifier for SHAKE256 on a narrow pqg_xof. It pairs the words, and collects the result.
// Timing: that of pqg_xof. result_o starts to change four words before done_o.
module pqg_lms_shake_narrow #(
  parameter int SLICES = 16
) (
  input  logic                clk_i,
  input  logic                clear_i,
  input  pqg_lms_pkg::input_t in_i,
  input  logic                in_valid_i,
  output logic                in_ready_o,
  output pqg_lms_pkg::node_t  result_o,
  output logic                done_o  // result_o is new in the next cycle
);
  localparam int                    Lanes   = pqg_lms_pkg::LongNode / 2;
  localparam pqg_xof_pkg::request_t Request = '{rate: pqg_xof_pkg::Shake256, blocks: 3'd1};

  pqg_lms_pkg::word_t [1:0] pair_q, lane;
  logic [1:0]               lanes_read_q;
  logic                     has_low_q, full_q, last_q, ready, lane_valid, unused_dry, unused_fields;

  assign unused_fields = ^{in_i.bytes, in_i.is_step};
  assign in_ready_o    = !full_q;
  assign done_o        = lane_valid && lanes_read_q == 2'(Lanes - 1);

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {has_low_q, full_q, lanes_read_q} <= '0;
    end else begin
      full_q <= full_q ? !ready : in_valid_i && (has_low_q || in_i.last);
      if (in_valid_i && in_ready_o) has_low_q <= !has_low_q && !in_i.last;
      if (lane_valid) lanes_read_q <= lanes_read_q + 1'b1;
    end

    if (!full_q) begin
      last_q    <= in_i.last;
      pair_q[1] <= has_low_q ? in_i.data : '0;
      if (!has_low_q) pair_q[0] <= in_i.data;
    end
    if (lane_valid) result_o <= {lane, result_o[pqg_lms_pkg::LongNode-1:2]};
  end

  pqg_xof #(.SLICES(SLICES), .OUT_WORDS(Lanes)) u_xof (
    .clk_i, .clear_i, .in_data_i(pair_q), .in_last_i(last_q), .in_request_i(Request), .in_valid_i(full_q),
    .in_ready_o(ready), .out_data_o(lane), .out_valid_o(lane_valid), .out_ready_i(1'b1), .out_dry_o(unused_dry),
    .release_i(done_o), .again_i(1'b0)
  );
endmodule
