// SPDX-License-Identifier: Apache-2.0
// Holds Â between its samplers and the engine, in the engine's order: of 2·LANES coefficients, first the even ones.
// A core that signs keeps it whole for every round. A verifier reads it once, so a short queue is enough.
// Two sponges fill alternate entries (see entries_e), and take turns at the RAM's write port.
// Timing: values_o follows read_i by two cycles. Each of two sponges may give two groups in three cycles.
// Stalls: a word may be read while available_o is high. room_o falls while a queue still has room for all that
//         its sampler has under way.
module pqg_mldsa_matrix #(
  parameter  int LANES      = 8,
  parameter  int CANDIDATES = 4,
  parameter  bit WHOLE      = 1'b1,
  parameter  int WORDS      = 512,  // a power of two unless WHOLE
  parameter  int HASHES     = 1,
  localparam int AddrW      = $clog2(WORDS)
) (
  input  logic                                    clk_i,
  input  logic                                    wipe_i,
  input  logic [AddrW-1:0]                        wipe_addr_i,
  input  logic                                    flush_i,
  input  logic                                    rewind_i,  // as with flush_i, reading starts from the first word
  input  logic                                    start_i,   // another matrix comes
  input  logic [HASHES-1:0]                       valid_i,
  input  logic [HASHES-1:0][CANDIDATES-1:0][22:0] values_i,
  output logic [HASHES-1:0]                       room_o,
  output logic                                    available_o,
  input  logic                                    read_i,
  input  logic                                    ones_i,  // a cycle after a read would come: give ones instead
  output logic [LANES-1:0][22:0]                  values_o
);
  localparam int Groups = 2 * LANES / CANDIDATES;
  localparam int GroupW = $clog2(Groups);
  localparam int EntryW = $clog2(256 / LANES);
  localparam int Spare  = 16;  // words

  // A deep matrix lies in parts, each with a register of its own, since a block RAM leaves no time for a choice.
  localparam int PartAddrW = pqg_size_pkg::min(AddrW, 11);
  localparam int Parts     = pqg_size_pkg::ceil_div(WORDS, 1 << PartAddrW);
  localparam int PartW     = pqg_size_pkg::index_bits(Parts);

  typedef logic [LANES-1:0][22:0] word_t;

  function automatic logic [PartW-1:0] part_of(logic [AddrW-1:0] at);
    return PartW'(at >> PartAddrW);
  endfunction

  // ---- Writing. A word gets its turn a cycle before it is written.

  word_t [HASHES-1:0][1:0] gathered;  // the evens and the odds
  logic [AddrW:0]          due_at[HASHES], read_at_q, next_read_q;
  logic [AddrW-1:0]        write_at_q;
  logic [HASHES-1:0]       wants, is_odd, read_is_due, next_is_due;
  logic                    turn, turn_q, odd_q, writes_q, wipes_q;

  assign turn = HASHES == 2 && !wants[0];

  for (genvar hash = 0; hash < HASHES; hash++) begin : gen_hash
    logic [2*LANES-1:0][22:0] groups_q, pair;
    logic [LANES-1:0][22:0]   early_q;  // the first groups, which the next ones overwrite too soon
    logic [AddrW:0]           due_at_q, level;
    logic [GroupW-1:0]        group_q;
    logic [1:0]               owed_q;
    logic                     completes, has_turn, skips;

    assign completes    = valid_i[hash] && &group_q;
    assign wants[hash]  = completes || owed_q != '0;
    assign is_odd[hash] = owed_q[0];
    assign has_turn     = wants[hash] && turn == 1'(hash);
    assign skips        = HASHES == 2 && &due_at_q[EntryW-1:0] && (hash == 0 || 1'(due_at_q >> EntryW));
    assign pair         = {groups_q[2*LANES-1:LANES], early_q};
    assign level        = due_at_q - read_at_q;

    assign due_at[hash]      = due_at_q;
    assign read_is_due[hash] = read_at_q == due_at_q;
    assign next_is_due[hash] = next_read_q == due_at_q;

    for (genvar i = 0; i < 2 * LANES; i++) begin : gen_place
      assign gathered[hash][i%2][i/2] = pair[i];
    end

    always_ff @(posedge clk_i) begin
      for (int g = 0; g < Groups; g++) begin
        if (wipe_i) groups_q[g*CANDIDATES+:CANDIDATES] <= '0;
        else if (valid_i[hash] && group_q == GroupW'(g)) groups_q[g*CANDIDATES+:CANDIDATES] <= values_i[hash];
      end
      if (wipe_i) early_q <= '0;
      else if (completes) early_q <= groups_q[LANES-1:0];

      group_q <= flush_i ? '0 : group_q + GroupW'(valid_i[hash]);
      owed_q  <= flush_i ? '0 : (completes ? 2'd2 : owed_q) - 2'(has_turn);

      if (wipe_i || start_i) due_at_q <= HASHES == 2 && hash == 0 ? (AddrW + 1)'(2 << EntryW) : '0;
      else if (has_turn) due_at_q <= due_at_q + (skips ? (AddrW + 1)'((1 << EntryW) + 1) : (AddrW + 1)'(1));

      room_o[hash] <= WHOLE || level < (AddrW + 1)'(WORDS - Spare);
    end

`ifndef SYNTHESIS
    always @(posedge clk_i) begin
      if (!flush_i) begin
        if (has_turn) word_has_room : assert ((WHOLE ? due_at_q : level) < (AddrW + 1)'(WORDS));
        if (valid_i[hash] && 32'(group_q) >= Groups / 2) words_have_had_their_turns : assert (owed_q == '0);
        for (int i = 0; i < CANDIDATES; i++) assert (!valid_i[hash] || values_i[hash][i] < 23'(pqg_mldsa_pkg::Q));
      end
    end
`endif
  end

  always_ff @(posedge clk_i) begin
    {turn_q, odd_q} <= {turn, is_odd[turn]};
    writes_q        <= wants != '0 && !flush_i;
    wipes_q         <= wipe_i;
    write_at_q      <= wipe_i ? wipe_addr_i : AddrW'(due_at[turn]);
  end

  // ---- Reading. A word is there unless it is the next that a sponge owes.

  word_t [Parts-1:0]     words_q;
  logic [1:0][PartW-1:0] part_q;
  logic                  unused_part;

  assign unused_part = ^part_q;

  always_comb begin
    values_o = words_q[0];
    for (int part = 1; part < Parts; part++) if (part_q[1] == PartW'(part)) values_o = words_q[part];
  end

  always_ff @(posedge clk_i) begin
    if (flush_i || rewind_i) {read_at_q, next_read_q} <= {(AddrW + 1)'(0), (AddrW + 1)'(1)};
    else if (read_i) {read_at_q, next_read_q} <= {next_read_q, next_read_q + 1'b1};

    if (flush_i || rewind_i || start_i) available_o <= 1'b0;
    else available_o <= read_i ? next_is_due == '0 : read_is_due == '0;

    part_q <= {part_q[0], part_of(AddrW'(read_at_q))};
  end

  for (genvar part = 0; part < Parts; part++) begin : gen_part
    localparam int Depth  = pqg_size_pkg::min(WORDS - (part << PartAddrW), 1 << PartAddrW);
    localparam int DepthW = $clog2(Depth);

    word_t word;

    always_ff @(posedge clk_i) words_q[part] <= ones_i ? {LANES{23'd1}} : word;

    pqg_ram #(.WIDTH(23 * LANES), .DEPTH(Depth), .STYLE(WHOLE ? "block" : "auto")) u_words (
      .clk_i, .clear_i(wipe_i),
      .we_i(wipes_q ? 32'(DepthW'(write_at_q)) < Depth : writes_q && part_of(write_at_q) == PartW'(part)),
      .waddr_i(DepthW'(write_at_q)), .wdata_i(gathered[turn_q][odd_q]),
      .re_i(available_o && !flush_i && part_of(AddrW'(read_at_q)) == PartW'(part)), .raddr_i(DepthW'(read_at_q)),
      .rdata_o(word)
    );
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!flush_i && read_i) word_is_there : assert (available_o);
`endif
endmodule
