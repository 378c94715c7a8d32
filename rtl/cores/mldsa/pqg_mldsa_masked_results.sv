// SPDX-License-Identifier: Apache-2.0
// Reveals what the two shares keep, once it is public: t, or z and r0 when every polynomial of both has passed.
// It checks the bound of r0 again, in the clear; pqg_mldsa_feeder does that for z.
// Timing: two coefficients a cycle, latency 5. It waits for each polynomial of t, and while the shares use their RAMs.
// Stalls: only the queued results can stall.
// Secrets: clear_i zeroes the registers, and the queue as wipe_addr_i visits every address.
module pqg_mldsa_masked_results
  import pqg_mldsa_pkg::*;
  import pqg_mldsa_masked_pkg::*;
#(
  parameter int SET = 1
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic [3:0]            wipe_addr_i,
  input  logic [1:0]            signs_i,  // two copies, and so is the next
  input  logic [1:0][3:0]       passed_i,
  input  reveal_e               start_i,
  input  logic                  forgets_i,  // with start_i
  input  logic                  keeping_i,
  output logic                  busy_o,
  output logic                  r0_is_large_o,

  output logic                  read_o,
  output kept_at_t              read_at_o,
  output logic                  forget_o,
  output kept_at_t              forget_at_o,
  input  logic [1:0][1:0][22:0] kept_i,  // by share, two cycles after the read
  input  logic [1:0]            w1_is_zero_i,

  output result_e               fields_of_o,  // ResultVector stands for none
  output logic [1:0][19:0]      fields_o,

  output logic [1:0][23:0]      queued_o,  // -t, or {w1 is zero, r0} in the low 20 bits
  output logic                  queued_valid_o,
  input  logic                  queued_ready_i
);
  localparam int K = Rows[SET], L = Columns[SET], LowBound = Gamma2[SET] - Beta[SET];

  reveal_e           what_q;
  logic [1:0][23:0]  pushed, popped;
  logic [5:3][1:0]   w1_is_zero_q;
  logic [5:1]        valid_q;
  logic [4:0]        level;
  logic [1:0]        opens, is_large;
  logic              active_q, forgets_q, may_read_q, is_queued, has_popped, pops, unused_ready;

  // A read is decided a cycle ahead, so it rests for a cycle after each polynomial.
  assign read_o    = active_q && may_read_q;
  assign is_queued = what_q inside {RevealR0, RevealT};
  assign busy_o    = active_q || valid_q != '0 || has_popped || queued_valid_o;

  always_comb begin
    for (int i = 0; i < 2; i++) opens[i] = valid_q[2] && !clear_i && (!signs_i[i] || passed_i[i] == 4'(K + L));
    if (!valid_q[5] || is_queued) fields_of_o = ResultVector;
    else fields_of_o = what_q == RevealZ ? ResultCs : what_q == RevealT1 ? ResultT1 : ResultT0;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      what_q <= RevealNothing;
      {active_q, forgets_q, may_read_q, read_at_o, forget_o, forget_at_o, valid_q, w1_is_zero_q, r0_is_large_o} <= '0;
    end else begin
      may_read_q    <= active_q && read_at_o.polynomial < passed_i[0] && !(read_o && &read_at_o.pair) && !keeping_i
                       && level < 5'd8;
      forget_o      <= read_o && forgets_q;
      forget_at_o   <= read_at_o;
      valid_q       <= {valid_q[4:1], read_o};
      w1_is_zero_q  <= {w1_is_zero_q[4:3], w1_is_zero_i};
      r0_is_large_o <= valid_q[5] && what_q == RevealR0 && is_large != '0;
      if (start_i != RevealNothing) begin
        what_q                <= start_i;
        {active_q, forgets_q} <= {1'b1, forgets_i};
        read_at_o             <= '{polynomial: start_i == RevealZ ? 4'(K) : '0, pair: '0};
      end else if (read_o) begin
        read_at_o <= read_at_o + 1'b1;
        active_q  <= !(&read_at_o.pair && read_at_o.polynomial == (what_q == RevealZ ? 4'(K + L - 1) : 4'(K - 1)));
      end
    end
  end

  // Each result is a constant less the value. For t1 and t0 that is the inverse of t + 4095 = 8192·t1 + 8191 - field.
  for (genvar lane = 0; lane < 2; lane++) begin : gen_lane
    logic [22:0]        value, value_q;
    logic signed [23:0] minuend, result_q;
    logic               unused_valid;

    always_comb begin
      case (what_q)
        RevealZ:  minuend = value_q[22] ? 24'(Q + Gamma1[SET]) : 24'(Gamma1[SET]);
        RevealR0: minuend = value_q[22] ? 24'(Q) : '0;
        RevealT:  minuend = '0;
        default:  minuend = 24'(-(1 << (T0Bits - 1)));
      endcase
    end

    assign fields_o[lane] = what_q == RevealT1 ? {10'd0, ~result_q[22:T0Bits]} : result_q[19:0];
    assign pushed[lane]   = what_q == RevealR0 ? {result_q[23:20], w1_is_zero_q[5][lane], result_q[18:0]} : result_q;
    assign is_large[lane] = result_q >= 24'(LowBound) || result_q <= 24'(-LowBound);

    always_ff @(posedge clk_i) begin
      value_q  <= value;
      result_q <= clear_i ? '0 : minuend - 24'(value_q);
    end

    pqg_masked_reveal #(.WIDTH(23), .MODULUS(Q)) u_reveal (
      .clk_i, .open_i(opens), .x_i({kept_i[1][lane], kept_i[0][lane]}), .valid_o(unused_valid), .value_o(value)
    );
  end

  pqg_fifo #(.WIDTH(2 * 24), .DEPTH(16)) u_queue (
    .clk_i, .clear_i, .wipe_addr_i, .in_data_i(pushed), .in_valid_i(valid_q[5] && is_queued), .in_ready_o(unused_ready),
    .out_data_o(popped), .out_valid_o(has_popped), .out_ready_i(pops), .level_o(level)
  );

  assign pops = !queued_valid_o || queued_ready_i;

  always_ff @(posedge clk_i) begin
    if (clear_i) {queued_valid_o, queued_o} <= '0;
    else if (pops) {queued_valid_o, queued_o} <= {has_popped, popped};
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i && valid_q[5] && is_queued) queue_has_room : assert (level < 5'd16);
`endif
endmodule
