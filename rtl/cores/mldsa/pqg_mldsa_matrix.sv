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
  input  logic                        flush_i,
  input  logic                        rewind_i,  // as with flush_i, reading starts from the first word again
  input  logic                        start_i,   // another matrix comes
  input  logic                        valid_i,
  input  logic [CANDIDATES-1:0][22:0] values_i,
  output logic                        room_o,
  output logic                        available_o,
  input  logic                        read_i,
  input  logic                        ones_i,  // a cycle after a read would come: give ones instead
  output logic [LANES-1:0][22:0]      values_o
);
  localparam int Groups = 2 * LANES / CANDIDATES;
  localparam int GroupW = $clog2(Groups);
  localparam int Spare  = 16;  // words

  // A deep matrix lies in parts, each with a register of its own, since a block RAM leaves no time for a choice.
  localparam int PartAddrW = pqg_size_pkg::min(AddrW, 11);
  localparam int Parts     = pqg_size_pkg::ceil_div(WORDS, 1 << PartAddrW);
  localparam int PartW     = pqg_size_pkg::index_bits(Parts);

  logic [Parts-1:0][LANES-1:0][22:0] words_q;

  logic [2*LANES-1:0][22:0] gathered_q;
  logic [LANES-1:0][22:0]   evens, odds_q;
  logic [1:0][PartW-1:0]   part_q;
  logic [GroupW-1:0]        group_q;
  logic [AddrW:0]           write_at_q, read_at_q, next_read_q, level;
  logic                     evens_due_q, odds_due_q, unused_bits;

  function automatic logic [PartW-1:0] part_of(logic [AddrW-1:0] at);
    return PartW'(at >> PartAddrW);
  endfunction

  assign unused_bits = ^{wipe_addr_i, part_q};
  assign level       = write_at_q - read_at_q;

  always_comb begin
    values_o = words_q[0];
    for (int part = 1; part < Parts; part++) if (part_q[1] == PartW'(part)) values_o = words_q[part];
  end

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

    if (flush_i || rewind_i) {read_at_q, next_read_q} <= {(AddrW + 1)'(0), (AddrW + 1)'(1)};
    else if (read_i) {read_at_q, next_read_q} <= {next_read_q, next_read_q + 1'b1};

    if (flush_i || rewind_i || start_i) available_o <= 1'b0;
    else available_o <= read_i ? next_read_q != write_at_q : read_at_q != write_at_q;

    room_o <= WHOLE || level < (AddrW + 1)'(WORDS - Spare);
    part_q <= {part_q[0], part_of(AddrW'(read_at_q))};
  end

  for (genvar part = 0; part < Parts; part++) begin : gen_part
    localparam int Depth  = pqg_size_pkg::min(WORDS - (part << PartAddrW), 1 << PartAddrW);
    localparam int DepthW = $clog2(Depth);

    logic [LANES-1:0][22:0] word;

    always_ff @(posedge clk_i) words_q[part] <= ones_i ? {LANES{23'd1}} : word;

    pqg_wiped_ram #(.WIDTH(23 * LANES), .DEPTH(Depth), .STYLE(WHOLE ? "block" : "auto")) u_words (
      .clk_i, .clear_i(wipe_i), .wipe_addr_i(DepthW'(wipe_addr_i)),
      .we_i((evens_due_q || odds_due_q) && !flush_i && part_of(AddrW'(write_at_q)) == PartW'(part)),
      .waddr_i(DepthW'(write_at_q)), .wdata_i(odds_due_q ? odds_q : evens),
      .re_i(available_o && !flush_i && part_of(AddrW'(read_at_q)) == PartW'(part)), .raddr_i(DepthW'(read_at_q)),
      .rdata_o(word)
    );
  end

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
