// SPDX-License-Identifier: Apache-2.0
// Checks a signature's hints (V2 to V4), and offers them row by row as bits, WIDTH at a time.
// Timing: two cycles for each byte. A row is prepared as soon as the one before it has been taken.
// Stalls: valid_o stays high through a row.
// Secrets: for a signer that reads its own hints, wipe_i, with clear_i, overwrites all that it holds.
module pqg_mldsa_hint_reader
  import pqg_mldsa_pkg::*;
#(
  parameter int WIDTH = 2
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic             wipe_i,
  input  logic [7:0]       wipe_addr_i,
  input  set_t             set_i,
  input  logic             push_i,
  input  logic [63:0]      word_i,
  output logic             refuse_o,
  output logic [WIDTH-1:0] hints_o,
  output logic             valid_o,
  input  logic             ready_i
);
  localparam int      IndexW      = $clog2(256 / WIDTH);
  localparam by_set_t LastCountAt = Omega + Rows - One;

  typedef enum logic [2:0] {StClear, StLoad, StTotal, StPadding, StCount, StPlaces, StOffer, StEnd} state_e;

  state_e            state_q;
  logic [7:0][7:0]   word;
  logic [7:0]        byte_q, previous_q;
  logic [6:0]        at, place_at_q, count_at_q, end_q;
  logic [3:0]        words_q;
  logic [IndexW-1:0] index_q;
  logic              fetched_q, is_first_q, has_more_q, marks, erases, unused_wipe_addr;
  logic              reject_hint_count, reject_hint_order, reject_hint_padding;

  assign at      = state_q inside {StTotal, StCount} ? count_at_q : place_at_q;
  assign valid_o = state_q == StOffer;
  assign marks   = state_q == StPlaces && fetched_q && has_more_q;
  assign erases  = state_q == StClear || (valid_o && ready_i);

  assign unused_wipe_addr = ^wipe_addr_i;

  assign reject_hint_count = state_q == StCount && fetched_q
                             && (byte_q < 8'(place_at_q) || byte_q > 8'(Omega[set_i]));  // V2
  assign reject_hint_order   = marks && !is_first_q && byte_q <= previous_q;  // V3
  assign reject_hint_padding = state_q == StPadding && fetched_q && has_more_q && byte_q != '0;  // V4

  // A state that reads a byte spends one cycle fetching it, and acts in the next.
  always_ff @(posedge clk_i) begin
    byte_q     <= word[at[2:0]];
    has_more_q <= place_at_q < end_q;
    fetched_q  <= !fetched_q && state_q inside {StTotal, StPadding, StCount, StPlaces};
    refuse_o   <= reject_hint_count || reject_hint_order || reject_hint_padding;
    if (push_i) words_q <= words_q + 1'b1;
    if (erases) index_q <= index_q + 1'b1;
    if (marks) {previous_q, is_first_q} <= {byte_q, 1'b0};

    unique case (state_q)
      StClear: if (&index_q) state_q <= StLoad;
      StLoad: begin
        count_at_q <= 7'(LastCountAt[set_i]);
        end_q      <= 7'(Omega[set_i]);
        if (words_q == 4'(HintWords[set_i])) state_q <= StTotal;
      end
      StTotal: if (fetched_q) {state_q, place_at_q, count_at_q} <= {StPadding, byte_q[6:0], 7'(Omega[set_i])};
      StPadding: begin
        if (fetched_q && has_more_q) place_at_q <= place_at_q + 1'b1;
        else if (fetched_q) {state_q, place_at_q} <= {StCount, 7'd0};
      end
      StCount: if (fetched_q) {state_q, end_q, is_first_q} <= {StPlaces, byte_q[6:0], 1'b1};
      StPlaces: begin
        if (marks) place_at_q <= place_at_q + 1'b1;
        else if (fetched_q) state_q <= StOffer;
      end
      StOffer: begin
        if (ready_i && &index_q) begin
          count_at_q <= count_at_q + 1'b1;
          state_q    <= count_at_q == 7'(LastCountAt[set_i]) ? StEnd : StCount;
        end
      end
      StEnd: ;
    endcase

    if (clear_i) begin
      state_q <= StClear;
      {words_q, index_q, fetched_q, refuse_o, place_at_q} <= '0;
    end
    if (wipe_i) {byte_q, previous_q, count_at_q, end_q, is_first_q} <= '0;
  end

  pqg_wiped_ram #(.WIDTH(64), .DEPTH(16), .STYLE("distributed"), .LATENCY(0)) u_bytes (
    .clk_i, .clear_i(wipe_i), .wipe_addr_i(wipe_addr_i[3:0]), .we_i(push_i), .waddr_i(words_q), .wdata_i(word_i),
    .re_i(1'b1), .raddr_i(at[6:3]), .rdata_o(word)
  );

  for (genvar i = 0; i < WIDTH; i++) begin : gen_bits
    pqg_wiped_ram #(.WIDTH(1), .DEPTH(1 << IndexW), .STYLE("distributed"), .LATENCY(0)) u_bits (
      .clk_i, .clear_i(wipe_i), .wipe_addr_i(wipe_addr_i[IndexW-1:0]),
      .we_i(erases || (marks && int'(byte_q) % WIDTH == i)),
      .waddr_i(marks ? byte_q[7-:IndexW] : index_q), .wdata_i(marks),
      .re_i(1'b1), .raddr_i(index_q), .rdata_o(hints_o[i])
    );
  end
endmodule
