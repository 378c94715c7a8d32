// SPDX-License-Identifier: Apache-2.0
// Drives the write port of pqg_hypertree's RAM, with hash values, with input packets and with zeros.
// A value may be stored for later hashes, shown in the signature, or both, in that order.
// Timing: a value takes NODE_WORDS cycles for each of its places. Its first word is written two cycles after it
//         arrives. Input words must not come while a value is being written.
// Secrets: while clear_i is high it writes zero at wipe_addr_i, one cycle late. scrub_i erases the last value.
module pqg_hypertree_writer #(
  parameter int NODE_WORDS = 2,
  parameter int ADDR_W     = 10
) (
  input  logic                        clk_i,
  input  logic                        clear_i,
  input  logic [ADDR_W-1:0]           wipe_addr_i,
  input  logic                        scrub_i,

  input  logic [NODE_WORDS-1:0][63:0] value_i,
  input  logic                        stores_i,
  input  pqg_hypertree_pkg::place_t   store_at_i,
  input  logic                        shows_i,
  input  pqg_hypertree_pkg::place_t   show_at_i,
  output logic                        value_ready_o,  // from a register

  input  logic                        seek_i,      // the words that are put from this cycle on go to seek_at_i
  input  pqg_hypertree_pkg::place_t   seek_at_i,
  input  logic                        put_i,
  input  logic [63:0]                 put_word_i,  // zero while erase_i is high

  input  logic                        erase_i,  // it gives way to the values
  input  logic [ADDR_W-1:0]           erase_addr_i,
  output logic                        erases_o,

  output logic                        we_o,
  output logic [ADDR_W-1:0]           waddr_o,
  output logic [63:0]                 wdata_o
);
  localparam int WordW = $clog2(NODE_WORDS);

  logic [NODE_WORDS-1:0][63:0] value_q;
  pqg_hypertree_pkg::place_t   store_at_q, show_at_q, place;
  logic [WordW-1:0]            word_q;
  logic                        storing_q, showing_q, writing, arrives;

  assign arrives  = value_ready_o && (stores_i || shows_i);
  assign writing  = storing_q || showing_q;
  assign erases_o = erase_i && !writing;
  assign place    = storing_q ? store_at_q : showing_q ? show_at_q : seek_at_i;

  always_ff @(posedge clk_i) begin
    if (clear_i || scrub_i) begin
      value_q    <= '0;
      store_at_q <= '0;
      show_at_q  <= '0;
    end else if (arrives) begin
      value_q    <= value_i;
      store_at_q <= store_at_i;
      show_at_q  <= show_at_i;
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      word_q        <= '0;
      storing_q     <= 1'b0;
      showing_q     <= 1'b0;
      value_ready_o <= 1'b1;
      we_o          <= 1'b1;
      waddr_o       <= wipe_addr_i;
      wdata_o       <= '0;
    end else begin
      we_o    <= writing || put_i || erase_i;
      wdata_o <= writing ? value_q[word_q] : put_word_i;
      if (seek_i || (writing && word_q == '0)) waddr_o <= ADDR_W'(pqg_hypertree_pkg::first_word(place, NODE_WORDS));
      else if (erases_o) waddr_o <= erase_addr_i;
      else if (we_o) waddr_o <= waddr_o + 1'b1;

      if (writing) begin
        word_q <= word_q + 1'b1;
        if (word_q == WordW'(NODE_WORDS - 2) && !(storing_q && showing_q)) value_ready_o <= 1'b1;
        if (word_q == WordW'(NODE_WORDS - 1)) begin
          word_q    <= '0;
          storing_q <= 1'b0;
          showing_q <= storing_q && showing_q;
        end
      end
      if (arrives) begin
        storing_q     <= stores_i;
        showing_q     <= shows_i;
        value_ready_o <= 1'b0;
      end
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i) begin
      input_comes_alone : assert (!(seek_i || put_i) || !(writing || erase_i));
      erases_with_zeros : assert (!erase_i || put_word_i == '0);
    end
  end
`endif
endmodule
