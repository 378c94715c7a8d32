// SPDX-License-Identifier: Apache-2.0
// Holds Â between its sampler and the engine, in the engine's order: of 2·LANES coefficients, first the even ones.
// A core that signs keeps it whole for every round. A verifier reads it once, so a short queue is enough.
// Timing: values_o follows read_i by two cycles.
// Stalls: a word may be read while available_o is high. room_o falls while a queue still has room for all that
//         its sampler has under way.
module pqg_mldsa_matrix #(
  parameter  int LANES      = 8,
  parameter  int CANDIDATES = 4,
  parameter  bit WHOLE      = 1'b1,
  parameter  int WORDS      = 512,  // a power of two unless WHOLE
  localparam int AddrW      = $clog2(WORDS)
) (
  input  logic                        clk_i,
  input  logic                        wipe_i,
  input  logic [AddrW-1:0]            wipe_addr_i,
  input  logic                        flush_i,  // reading starts from the first word again
  input  logic                        start_i,  // another matrix comes
  input  logic                        valid_i,
  input  logic [CANDIDATES-1:0][22:0] values_i,
  output logic                        room_o,
  output logic                        available_o,
  input  logic                        read_i,
  output logic [LANES-1:0][22:0]      values_o
);
  localparam int Groups = 2 * LANES / CANDIDATES;
  localparam int GroupW = $clog2(Groups);
  localparam int Spare  = 16;  // words

  logic [2*LANES-1:0][22:0] gathered_q;
  logic [LANES-1:0][22:0]   evens, odds_q, word;
  logic [GroupW-1:0]        group_q;
  logic [AddrW:0]           write_at_q, read_at_q, next_read_q, level;
  logic                     evens_due_q, odds_due_q;

  assign level = write_at_q - read_at_q;

  always_comb for (int i = 0; i < LANES; i++) evens[i] = gathered_q[2*i];

  always_ff @(posedge clk_i) begin
    for (int g = 0; g < Groups; g++) begin
      if (wipe_i) gathered_q[g*CANDIDATES+:CANDIDATES] <= '0;
      else if (valid_i && group_q == GroupW'(g)) gathered_q[g*CANDIDATES+:CANDIDATES] <= values_i;
    end
    for (int i = 0; i < LANES; i++) odds_q[i] <= gathered_q[2*i+1];

    if (flush_i) begin
      group_q     <= '0;
      evens_due_q <= 1'b0;
      odds_due_q  <= 1'b0;
    end else begin
      if (valid_i) group_q <= group_q + 1'b1;
      evens_due_q <= valid_i && &group_q;
      odds_due_q  <= evens_due_q;
    end

    if (wipe_i || start_i) write_at_q <= '0;
    else if (evens_due_q || odds_due_q) write_at_q <= write_at_q + 1'b1;

    if (flush_i) {read_at_q, next_read_q} <= {(AddrW + 1)'(0), (AddrW + 1)'(1)};
    else if (read_i) {read_at_q, next_read_q} <= {next_read_q, next_read_q + 1'b1};

    if (flush_i || start_i) available_o <= 1'b0;
    else available_o <= read_i ? next_read_q != write_at_q : read_at_q != write_at_q;

    room_o   <= WHOLE || level < (AddrW + 1)'(WORDS - Spare);
    values_o <= word;
  end

  pqg_wiped_ram #(.WIDTH(23 * LANES), .DEPTH(WORDS), .STYLE(WHOLE ? "block" : "auto")) u_words (
    .clk_i, .clear_i(wipe_i), .wipe_addr_i,
    .we_i((evens_due_q || odds_due_q) && !flush_i), .waddr_i(AddrW'(write_at_q)), .wdata_i(odds_due_q ? odds_q : evens),
    .re_i(available_o && !flush_i), .raddr_i(AddrW'(read_at_q)), .rdata_o(word)
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!flush_i) begin
      if (read_i) word_is_there : assert (available_o);
      if (evens_due_q || odds_due_q) word_has_room : assert ((WHOLE ? write_at_q : level) < (AddrW + 1)'(WORDS));
      for (int i = 0; i < CANDIDATES; i++) assert (!valid_i || values_i[i] < 23'(pqg_mldsa_pkg::Q));
    end
  end
`endif
endmodule
