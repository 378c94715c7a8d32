// SPDX-License-Identifier: Apache-2.0
// Holds ξ, ρ′ or ρ″, and K in Boolean shares, a RAM for each share. A word is refreshed after it has been loaded, and
// whenever it has been read. It takes seeds from a packet, in shares or in the clear, and sends ξ in shares.
// Timing: reads are combinational.
// Secrets: wipe_i overwrites the word at wipe_addr_i, but spares K unless wipes_key_i is high. It needs clear_i.
module pqg_mldsa_masked_seeds
  import pqg_mldsa_pkg::*;
  import pqg_mldsa_masked_pkg::*;
(
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic             wipe_i,
  input  logic             wipes_key_i,
  input  logic [3:0]       wipe_addr_i,
  input  logic [63:0]      fresh_i,
  input  logic             has_turn_i,  // at the fresh bits
  output logic             busy_o,

  input  logic             shared_i,
  input  logic             loads_key_i,  // and not ξ
  input  logic [63:0]      word_i,
  input  logic             take_i,

  input  logic             send_i,
  output logic [63:0]      out_data_o,
  output logic             out_valid_o,
  input  logic             out_ready_i,

  input  logic             read_i,
  input  logic [3:0]       read_at_i,
  output logic [1:0][63:0] words_o,

  input  logic             write_i,
  input  logic [3:0]       write_at_i,
  input  logic [1:0][63:0] words_i
);
  logic [1:0][63:0] loaded, refreshed;
  logic [63:0]      fresh_q;
  logic [3:0]       read_at, refreshed_at_q, write_at;
  logic [1:0]       loads, load_index, sent_index, swept_q, page, unused_reads;
  logic             loads_last, sending, sweeps_q, refreshes_q, wipes;

  assign page    = loads_key_i ? 2'(KeyAt / KeyWords) : 2'(XiAt / KeyWords);
  assign read_at = sweeps_q ? {page, swept_q} : sending ? {2'(XiAt / KeyWords), sent_index} : read_at_i;
  assign wipes   = wipe_i && (wipes_key_i || wipe_addr_i < 4'(KeyAt));
  assign busy_o  = loads != '0 || sweeps_q || refreshes_q || send_i || sending;

  always_comb begin
    if (wipe_i) write_at = wipe_addr_i;
    else if (refreshes_q) write_at = refreshed_at_q;
    else write_at = write_i ? write_at_i : {page, load_index};
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {fresh_q, sweeps_q, swept_q, refreshes_q, refreshed_at_q} <= '0;
    end else begin
      fresh_q        <= has_turn_i ? fresh_i : '0;
      sweeps_q       <= (shared_i ? loads_last : loads[0] && &load_index) || (sweeps_q && !(&swept_q));
      swept_q        <= swept_q + 2'(sweeps_q);
      refreshes_q    <= read_i || sweeps_q;
      refreshed_at_q <= read_at;
    end
  end

  // A seed in the clear is share 0 alone, beside the zeros of the last wipe.
  pqg_shares_in #(.WORDS(KeyWords)) u_in (
    .clk_i, .clear_i, .last_index_i(2'(KeyWords - 1)), .word_i, .take_i, .words_o(loaded), .valid_o(loads),
    .index_o(load_index), .last_o(loads_last)
  );

  pqg_shares_out #(.WORDS(KeyWords)) u_out (
    .clk_i, .clear_i, .start_i(send_i), .last_index_i(2'(KeyWords - 1)), .busy_o(sending), .index_o(sent_index),
    .reads_o(unused_reads), .words_i(words_o), .out_data_o, .out_valid_o, .out_ready_i
  );

  pqg_masked_refresh #(.WIDTH(64)) u_refresh (
    .clk_i, .clear_i(clear_i || !(read_i || sweeps_q)), .x_i(words_o), .fresh_i(fresh_q), .y_o(refreshed)
  );

  for (genvar i = 0; i < 2; i++) begin : gen_share
    pqg_regfile #(.WIDTH(64), .DEPTH(16), .STYLE("distributed")) u_words (
      .clk_i, .we_i(wipe_i ? wipes : refreshes_q || write_i || loads[i]), .waddr_i(write_at),
      .wdata_i(loaded[i] | refreshed[i] | (write_i ? words_i[i] : '0)), .raddr_i(read_at), .rdata_o(words_o[i])
    );
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) writers_take_turns : assert ($onehot0({refreshes_q, write_i, loads != '0}));
  always @(posedge clk_i) if (!clear_i && (read_i || sweeps_q)) refreshes_in_its_turn : assert (has_turn_i);
`endif
endmodule
