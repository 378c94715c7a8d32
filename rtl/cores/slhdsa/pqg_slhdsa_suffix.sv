// SPDX-License-Identifier: Apache-2.0
// Appends to a job's nodes what SHAKE256 hashes behind them: a prefix and a message if it takes one, and the suffix.
// A hash of one node or two is left without, since a chain's later steps need their suffix too and do not pass here.
// Timing: a word a cycle. The nodes pass combinationally, and so does out_ready_i.
module pqg_slhdsa_suffix (
  input  logic                     clk_i,
  input  logic                     clear_i,
  output logic                     busy_o,

  input  logic [63:0]              word_i,
  input  logic                     first_i,
  input  logic                     last_i,
  input  pqg_hypertree_pkg::sink_e sink_i,
  input  logic                     valid_i,
  output logic                     ready_o,

  input  logic [63:0]              message_data_i,
  input  logic [3:0]               message_bytes_i,
  input  logic                     message_last_i,
  input  logic                     message_valid_i,
  output logic                     message_ready_o,

  output logic [63:0]              out_word_o,
  output logic                     out_opens_o,   // the first word of a hash
  output logic                     out_closes_o,  // its last
  output logic                     out_valid_o,
  input  logic                     out_ready_i
);
  localparam logic [63:0] Suffix = 64'(pqg_xof_pkg::ShakeSuffix);

  // The streams on both sides wait for the state, so what they need of it is a bit each. Only `joins` steers data.
  typedef enum logic [5:0] {
    StNodes      = 6'b1000_00,
    StSuffix     = 6'b0100_00,
    StPrefix     = 6'b0011_00,
    StMessage    = 6'b0011_01,
    StJoinSuffix = 6'b0001_10,
    StDrain      = 6'b0001_00
  } state_e;

  state_e      state_q, state_d, after_nodes;
  logic [63:0] joined;
  logic        in_nodes, in_suffix, in_packet, joins, joins_suffix;
  logic        joiner_ready, joined_last, joined_valid, packet_ends;

  assign {in_nodes, in_suffix, in_packet, joins, joins_suffix} = state_q[5:1];

  assign packet_ends = message_valid_i && message_last_i && joiner_ready;
  assign after_nodes = pqg_hypertree_pkg::takes_message(sink_i) ? StPrefix
                     : sink_i == pqg_hypertree_pkg::SinkMany ? StSuffix : StNodes;

  assign busy_o          = !in_nodes;
  assign ready_o         = in_nodes && out_ready_i;
  assign message_ready_o = in_packet && joiner_ready;
  assign out_word_o      = joins ? joined : in_suffix ? Suffix : word_i;
  assign out_opens_o     = in_nodes && first_i;
  assign out_closes_o    = in_nodes ? last_i && after_nodes == StNodes : in_suffix || joined_last;
  assign out_valid_o     = (in_nodes && valid_i) || in_suffix || joined_valid;

  always_comb begin
    state_d = state_q;
    case (state_q)
      StNodes:      if (valid_i && last_i && out_ready_i) state_d = after_nodes;
      StPrefix:     if (packet_ends) state_d = StMessage;
      StMessage:    if (packet_ends) state_d = StJoinSuffix;
      StJoinSuffix: if (joiner_ready) state_d = StDrain;
      default:      if (out_ready_i) state_d = StNodes;
    endcase
  end

  always_ff @(posedge clk_i) state_q <= clear_i ? StNodes : state_d;

  pqg_joiner u_joiner (
    .clk_i, .clear_i, .in_data_i(joins_suffix ? Suffix : message_data_i), .in_bytes_i(message_bytes_i),
    .in_last_i(joins_suffix), .in_valid_i(joins_suffix || (in_packet && message_valid_i)), .in_ready_o(joiner_ready),
    .out_data_o(joined), .out_last_o(joined_last), .out_valid_o(joined_valid), .out_ready_i
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && !joins) joiner_is_drained : assert (!joined_valid);
  end
`endif
endmodule
