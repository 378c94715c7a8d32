// SPDX-License-Identifier: Apache-2.0
// The first half of a move: gives the bytes of any place one at a time, and then a mark for their end.
// It checks packets as they pass: their framing, their length where it is fixed, a label's bytes and a prefix's form.
// Timing: a byte a cycle, whatever the bytes are.
// Stalls: ready_i reaches the sources' ready combinationally.
// Secrets: no byte stays after a move's end.
module pqg_vault_reader
  import pqg_vault_pkg::*;
(
  input  logic             clk_i,
  input  logic             clear_i,
  input  move_t            move_i,
  input  logic             start_i,
  input  length_t          length_i,  // read with start_i
  output logic             fails_o,   // until clear_i
  output pqg_pkg::status_e failure_o,
  input  logic             gives_verdict_i,

  input  pqg_pkg::beat_t   pdi_i,
  input  logic             pdi_malformed_i,
  input  pqg_pkg::beat_t   sdi_i,
  input  pqg_pkg::beat_t   rdi_i,
  input  pqg_pkg::beat_t   core_i,
  input  pqg_pkg::beat_t   shared_i,
  input  logic [4:0]       beat_valid_i,  // of those five, from bit 0
  output logic [4:0]       beat_ready_o,
  input  logic [511:0]     digest_i,
  input  logic             digest_valid_i,
  input  kind_t            kind_i,
  input  rules_t           rules_i,

  output logic             read_o,
  output length_t          index_o,
  input  logic [7:0]       stored_i,
  input  logic [7:0]       compared_i,

  output logic [7:0]       byte_o,
  output logic             end_o,
  output logic             valid_o,
  input  logic             ready_i
);
  pqg_pkg::beat_t [4:0] beats;
  logic [4:0]           streams_q;  // which of them this move reads, if any
  length_t              length_q;
  logic [7:0]           next_byte, byte_q;
  logic [3:0]           beat_bytes;
  logic [2:0]           lane;
  logic                 active_q, drained_q, is_last, is_bad, offered, at_length, at_end, advances, leaves_beat;

  logic unused_move;
  assign unused_move = ^{move_i.bytes, move_i.ends};

  assign beats = {shared_i, core_i, rdi_i, sdi_i, pdi_i};
  assign lane  = index_o[2:0];

  always_comb begin
    {beat_bytes, is_last, is_bad} = '0;
    case (move_i.from)
      Hash:        next_byte = digest_i[8*index_o[5:0]+:8];
      Request:     next_byte = index_o[0] ? 8'(rules_i) : 8'(kind_i);
      Ramp:        next_byte = index_o[7:0];
      QuotePrefix: next_byte = 8'({QuotePrefixText, 8'd0} >> {~index_o[3:0], 3'd0});
      Expected:    next_byte = ExpectedDigest[{~index_o[5:0], 3'd0}+:8];
      default:     next_byte = '0;
    endcase
    for (int s = 0; s < 5; s++) begin
      if (streams_q[s]) begin
        next_byte  |= beats[s].data[8*lane+:8];
        beat_bytes |= beats[s].bytes;
        is_last    |= beats[s].last;
        is_bad     |= beats[s].bad;
      end
    end
  end

  assign at_length = index_o == length_q;
  assign at_end    = streams_q != '0 ? drained_q : at_length;
  assign offered   = streams_q != '0 ? (beat_valid_i & streams_q) != '0 : move_i.from != Hash || digest_valid_i;
  assign advances  = active_q && !fails_o && (!valid_o || ready_i) && (at_end || offered);

  assign leaves_beat  = advances && !at_end && 4'(lane) + 4'd1 >= beat_bytes;
  assign beat_ready_o = leaves_beat ? streams_q : '0;
  assign read_o       = advances && !at_end && (streams_q == '0 || beat_bytes != '0);

  // ---- Checks

  logic takes_beat, is_label, is_prefix, wrong_length, zero_in_label, wrong_prefix, differs;

  assign takes_beat    = advances && !at_end && streams_q != '0;
  assign is_label      = move_i.from == Pdi && move_i.to == Label;
  assign is_prefix     = move_i.from == PdiPrefix;
  assign wrong_length  = (takes_beat && streams_q[0] && pdi_malformed_i) || (read_o && is_label && at_length)
                         || (takes_beat && is_bad && (!streams_q[0] || move_i.to == Request));
  assign zero_in_label = read_o && is_label && next_byte == '0;
  assign wrong_prefix  = is_prefix && (read_o ? at_length || (index_o == '0 && next_byte != '0)
                                              : advances && at_end && !at_length);
  assign differs       = move_i.compares && valid_o && !end_o && byte_o != compared_i;

  assign byte_o = (byte_q | stored_i) ^ move_i.mask;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {active_q, drained_q, streams_q, index_o, length_q, byte_q, valid_o, end_o, fails_o} <= '0;
      failure_o <= pqg_pkg::StatusFault;
    end else if (start_i) begin
      active_q  <= 1'b1;
      drained_q <= 1'b0;
      index_o   <= '0;
      length_q  <= length_i;
      streams_q <= {move_i.from == CoreSecret, move_i.from == CorePublic, move_i.from == Rdi, move_i.from == Sdi,
                    move_i.from == Pdi || is_prefix};
    end else begin
      if (advances && at_end) active_q <= 1'b0;
      if (leaves_beat && is_last) drained_q <= 1'b1;
      if (read_o) index_o <= index_o + 1'b1;
      if (read_o && is_prefix && index_o == 1) length_q <= length_t'(next_byte) + 2;

      if (!valid_o || ready_i) begin
        valid_o <= (read_o || (advances && at_end)) && !wrong_length && !wrong_prefix;
        end_o   <= at_end;
        byte_q  <= read_o ? next_byte : '0;
      end

      if (!fails_o) begin
        fails_o <= wrong_length || zero_in_label || wrong_prefix || differs;
        if (wrong_length) failure_o <= pqg_pkg::StatusBadLength;
        else if (zero_in_label) failure_o <= pqg_pkg::StatusBadLabel;
        else if (wrong_prefix) failure_o <= gives_verdict_i ? pqg_pkg::StatusRejected : pqg_pkg::StatusBadLength;
      end
    end
  end
endmodule
