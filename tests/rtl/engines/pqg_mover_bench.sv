// SPDX-License-Identifier: Apache-2.0
// pqg_mover between streams. Its word is the XOR of the sources a, b and c, of which the first two may be named
// together, and c ends an endless move. Its sinks are x, y, and the slow z.
module pqg_mover_bench #(
  parameter bit SPARE = 1'b0
) (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic        drop_i,
  input  logic [2:0]  move_sources_i,
  input  logic [2:0]  move_sinks_i,
  input  logic [4:0]  move_words_i,  // 0 for an endless move
  input  logic [7:0]  move_tag_i,
  input  logic        move_valid_i,
  output logic        move_ready_o,
  input  logic [63:0] a_data_i,
  input  logic        a_valid_i,
  output logic        a_ready_o,
  input  logic [63:0] b_data_i,
  input  logic        b_valid_i,
  output logic        b_ready_o,
  input  logic [63:0] c_data_i,
  input  logic        c_last_i,
  input  logic        c_valid_i,
  output logic        c_ready_o,
  output logic [63:0] x_data_o,
  output logic [7:0]  x_tag_o,
  output logic        x_last_o,
  output logic        x_valid_o,
  input  logic        x_ready_i,
  output logic [63:0] y_data_o,
  output logic        y_valid_o,
  input  logic        y_ready_i,
  output logic [63:0] z_data_o,
  output logic        z_valid_o,
  input  logic        z_ready_i
);
  import pqg_move_pkg::*;

  move_t       given, next, current;
  tag_t        tag;
  logic [63:0] word;
  logic        moves, free, unused;

  assign given    = move_words_i == '0 ? endless_move(sources_t'(move_sources_i), sinks_t'(move_sinks_i))
                                       : move(sources_t'(move_sources_i), sinks_t'(move_sinks_i), int'(move_words_i));
  assign next     = move_valid_i ? given | with_tag(tag_t'(move_tag_i)) : '0;
  assign word     = (current.sources[0] ? a_data_i : '0) ^ (current.sources[1] ? b_data_i : '0)
                    ^ (current.sources[2] ? c_data_i : '0);
  assign x_tag_o  = tag[7:0];
  assign y_data_o = x_data_o;
  assign z_data_o = x_data_o;
  assign unused   = ^{current, tag, moves, free};

  pqg_mover #(.SOURCES(3), .SINKS(3), .LONGEST(16), .JOINED('b011), .SPARE(SPARE), .SLOW_SINKS('b100)) u_mover (
    .clk_i, .clear_i, .drop_i, .next_i(next), .next_ready_o(move_ready_o), .move_o(current), .moves_o(moves),
    .word_i(word), .last_i(c_last_i), .source_valid_i({c_valid_i, b_valid_i, a_valid_i}),
    .source_ready_o({c_ready_o, b_ready_o, a_ready_o}),
    .bus_o(x_data_o), .bus_tag_o(tag), .bus_last_o(x_last_o), .bus_free_o(free),
    .sink_valid_o({z_valid_o, y_valid_o, x_valid_o}), .sink_ready_i({z_ready_i, y_ready_i, x_ready_i})
  );
endmodule
