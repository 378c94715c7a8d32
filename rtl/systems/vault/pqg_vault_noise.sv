// SPDX-License-Identifier: Apache-2.0
// Says when the generator needs noise and how much, and runs the health tests of SP 800-90B 4.4 on every byte of it.
// The source is cold until 1,024 bytes have passed, and again after an alarm. A second alarm in a row is a failure.
// Timing: a byte a cycle. ended_i comes at least one cycle after a packet's last byte.
// Secrets: it keeps two bytes of noise, which clear_i wipes. Only a reset forgets an alarm.
module pqg_vault_noise
  import pqg_vault_pkg::*;
#(
  parameter int ENTROPY = 1  // bits of min-entropy in each byte
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic             clear_i,
  input  action_e          action_i,
  output logic             seeded_o,
  output logic             stale_o,  // a reseed is due
  output logic             warm_o,
  output logic             failed_o,

  output pqg_pkg::length_t length_o,  // of the next packet
  input  logic             ask_i,
  input  logic [7:0]       byte_i,
  input  logic             byte_valid_i,
  input  logic             ended_i,
  input  logic             cut_short_i  // the packet was of the wrong length
);
  localparam int StartupBytes = 1024, Window = 512, ReseedBits = 256, ReseedInterval = 1024, FalseAlarmBits = 20;

  // The second is from table 2 of SP 800-90B.
  localparam int RunCutoff  = 1 + pqg_size_pkg::ceil_div(FalseAlarmBits, ENTROPY);
  localparam int HitsCutoff = ENTROPY == 1 ? 311 : ENTROPY == 2 ? 177 : ENTROPY == 4 ? 62 : 13;

  logic [7:0]                        latest_q, first_q;
  logic [$clog2(RunCutoff + 1)-1:0]  run_q;
  logic [$clog2(HitsCutoff + 1)-1:0] hits_q;
  logic [$clog2(Window)-1:0]         position_q;
  logic [$clog2(ReseedInterval):0]   requests_q;
  logic                              alarm, alarm_q, warned_q, reject_repetition, reject_proportion;

  assign reject_repetition = int'(run_q) == RunCutoff;
  assign reject_proportion = int'(hits_q) == HitsCutoff;
  assign alarm             = alarm_q || reject_repetition || reject_proportion;
  assign stale_o           = int'(requests_q) == ReseedInterval;

  assign length_o = !warm_o  ? pqg_pkg::length_of(StartupBytes)
                  : seeded_o ? pqg_pkg::length_of(ReseedBits / ENTROPY) : pqg_pkg::length_of(LongestNoise / ENTROPY);

  always_ff @(posedge clk_i) begin
    if (clear_i || (ask_i && !warm_o)) begin
      {latest_q, first_q, run_q, hits_q, position_q, alarm_q} <= '0;
    end else begin
      alarm_q <= alarm;
      if (byte_valid_i) begin
        latest_q   <= byte_i;
        position_q <= position_q + 1'b1;
        run_q      <= byte_i == latest_q ? run_q + 1'b1 : 1;
        if (position_q == '0) first_q <= byte_i;
        if (position_q == '0) hits_q <= 1;
        else if (byte_i == first_q) hits_q <= hits_q + 1'b1;
      end
    end

    if (clear_i || cut_short_i) warm_o <= 1'b0;
    else if (ended_i) warm_o <= !alarm;

    if (!rst_ni) begin
      {warned_q, failed_o} <= '0;
    end else if (ended_i && !clear_i) begin
      if (alarm || warm_o) warned_q <= alarm;
      if (alarm && warned_q) failed_o <= 1'b1;
    end

    if (clear_i || action_i == ActSeeded) begin
      seeded_o   <= !clear_i;
      requests_q <= '0;
    end else if (action_i == ActCountRequest) begin
      requests_q <= requests_q + 1'b1;
    end
  end
endmodule
