// SPDX-License-Identifier: Apache-2.0
// Stores a packet in shares, and sends it back once it is whole.
module pqg_shares_bench #(
  parameter int WIDTH = 8
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic [1:0]       last_index_i,
  input  logic [WIDTH-1:0] in_data_i,
  input  logic             in_valid_i,
  output logic             in_ready_o,
  output logic [WIDTH-1:0] out_data_o,
  output logic             out_valid_o,
  input  logic             out_ready_i
);
  logic [1:0][WIDTH-1:0] entering, stored;
  logic [1:0]            writes, write_index, read_index;
  logic                  whole, sending;

  assign in_ready_o = !whole && !sending;

  pqg_shares_in #(.WIDTH(WIDTH), .WORDS(4)) u_in (
    .*, .word_i(in_data_i), .take_i(in_valid_i && in_ready_o), .words_o(entering), .valid_o(writes),
    .index_o(write_index), .last_o(whole)
  );

  for (genvar i = 0; i < 2; i++) begin : gen_share
    pqg_regfile #(.WIDTH(WIDTH), .DEPTH(4)) u_store (
      .clk_i, .we_i(writes[i]), .waddr_i(write_index), .wdata_i(entering[i]), .raddr_i(read_index), .rdata_o(stored[i])
    );

    always @(posedge clk_i) if (!writes[i]) zero_out_of_turn : assert (entering[i] == '0);
  end

  pqg_shares_out #(.WIDTH(WIDTH), .WORDS(4)) u_out (
    .*, .start_i(whole), .busy_o(sending), .index_o(read_index), .reads_o(), .words_i(stored)
  );
endmodule
