// SPDX-License-Identifier: Apache-2.0
// Draws the challenge from the XOF, and works out which nodes of the seed tree it hides and reveals.
// Nodes count from 1 at the root, so the children of j are 2j and 2j + 1. All of this is public.
// Timing: about 3 cycles a node. Afterwards node_o answers lookup_i with found_o, and holds.
module pqg_less_challenge #(
  parameter int ROUNDS     = 8,  // these two are the most of any set
  parameter int MATRICES   = 2,
  parameter int SEED_WORDS = 2
) (
  input  logic                      clk_i,
  input  logic                      clear_i,
  input  pqg_less_pkg::address_t    wipe_addr_i,
  input  pqg_less_sets_pkg::sizes_t sizes_i,
  input  logic                      start_i,
  input  logic [63:0]               xof_data_i,
  input  logic                      xof_valid_i,
  output logic                      xof_ready_o,
  output logic                      done_o,
  output logic [10:0]               path_words_o,  // the length of the path
  input  logic                      lookup_i,
  input  pqg_less_pkg::address_t    lookup_node_i,
  output logic                      found_o,
  output pqg_less_pkg::node_t       node_o
);
  localparam int Leaves = 1 << $clog2(ROUNDS + 1);
  localparam int ValueW = $clog2(MATRICES);

  typedef pqg_less_pkg::address_t address_t;
  typedef enum logic [2:0] {StIdle, StErase, StDraw, StTry, StHide, StParent, StChild} state_e;

  state_e              state_q;
  address_t            node_q, round, last_leaf;
  logic [15:0]         draw;
  logic [1:0]          quarter_q;  // of the XOF's word
  logic [2:0]          reading_q;  // StTry, StParent and StChild read node_q, and act when it has arrived
  logic [6:0]          drawn_q;
  logic [ValueW-1:0]   value, value_q;
  logic                usable_q, arrived, reveals, last_node, unused_sizes;
  pqg_less_pkg::node_t read, written;

  assign unused_sizes   = ^sizes_i;
  assign draw           = xof_data_i[16*quarter_q+:16];
  assign value          = draw[ValueW-1:0] & ~({ValueW{1'b1}} << sizes_i.value_bits);
  assign round          = address_t'(draw >> sizes_i.value_bits) & sizes_i.round_mask;
  assign last_leaf      = (sizes_i.leaves << 1) - 13'd1;
  assign xof_ready_o    = state_q == StDraw && quarter_q == 2'd3;
  assign last_node      = node_q == (state_q == StChild ? last_leaf : last_leaf >> 1);
  assign arrived        = reading_q[2];
  assign found_o        = arrived;
  assign reveals        = state_q == StChild && arrived && !node_o.hidden;
  assign written        = {state_q == StHide, reveals, reveals ? path_words_o : 11'(value_q)};

  pqg_less_table #(.WIDTH($bits(read)), .DEPTH(2 * Leaves), .LATENCY(1), .ADDR_W($bits(address_t))) u_nodes (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(state_q == StErase || state_q == StHide || reveals), .waddr_i(node_q),
    .wdata_i(written), .re_i(reading_q[0]), .raddr_i(node_q), .rdata_o(read)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q <= StIdle;
      {node_q, quarter_q, reading_q, drawn_q, value_q, usable_q, done_o, path_words_o, node_o} <= '0;
    end else begin
      reading_q <= reading_q << 1;
      node_o    <= read;
      done_o    <= 1'b0;

      unique case (state_q)
        StIdle: begin
          if (start_i) {state_q, node_q, quarter_q, drawn_q, path_words_o} <= {StErase, last_leaf, 20'd0};
          else if (lookup_i) {node_q, reading_q} <= {lookup_node_i, 3'd1};
        end
        StErase: begin
          node_q <= node_q - 13'd1;
          if (node_q == 13'd1) state_q <= StDraw;
        end
        StDraw: begin
          node_q   <= sizes_i.leaves | round;
          value_q  <= value;
          usable_q <= value != '0 && 3'(value) <= sizes_i.last_matrix && round < sizes_i.rounds;
          if (xof_valid_i) {state_q, reading_q, quarter_q} <= {StTry, 3'd1, quarter_q + 2'd1};
        end
        StTry: if (arrived) state_q <= usable_q && !node_o.hidden ? StHide : StDraw;
        StHide: begin
          if (node_q != 13'd1) node_q <= node_q >> 1;
          else if (drawn_q != sizes_i.last_challenge) {state_q, drawn_q} <= {StDraw, drawn_q + 7'd1};
          else {state_q, reading_q} <= {StParent, 3'd1};
        end
        default: begin
          if (reveals) path_words_o <= path_words_o + 11'(SEED_WORDS);
          if (arrived) begin
            reading_q <= 3'd1;
            if (state_q == StParent && node_o.hidden) {state_q, node_q} <= {StChild, node_q << 1};
            else if (state_q == StChild && !node_q[0]) node_q[0] <= 1'b1;
            else if (last_node) {state_q, reading_q, done_o} <= {StIdle, 3'd0, 1'b1};
            else {state_q, node_q} <= {StParent, (state_q == StChild ? node_q >> 1 : node_q) + 13'd1};
          end
        end
      endcase
    end
  end
endmodule
