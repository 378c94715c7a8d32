// SPDX-License-Identifier: Apache-2.0
// The matrix RAM and the multiply-add lanes. Row i of a table lives in bank i mod ROWS. A row is PARTS words, to which
// its groups of eight entries are dealt in turn. It takes one access a cycle, of these kinds:
//   Sweep  word[write] = word[read] + operand 0 * scale 0 + operand 1 * scale 1, in every bank
//   Pivot  operand `term` = one bank's word at `read`
//   Fetch  row_o = the same
//   Store  one bank's word at `write` = operand 0
// Timing, in cycles after the access: the RAM is addressed at 2; scales_i is due at 3; an operand and row_o change
// at the end of 3; the lanes read the operands from 4 to 7; the RAM is written at 8; entries_o shows slots_i of the
// result at 10, counted from a row's last word. A patch acts at the end of the next cycle. With several PARTS, the
// operands change a cycle later.
// Secrets: clear_i wipes the registers, and the RAM and the operands up to two cycles behind wipe_addr_i.
module pqg_less_matrix #(
  parameter  int K        = 26,
  parameter  int ROWS     = 1,
  parameter  int PARTS    = 1,
  parameter  int DEPTH    = 104,
  parameter  bit USE_DSP  = 1'b0,
  parameter  bit FAST_SIM = 1'b0,
  localparam int SlotW    = $clog2(K)
) (
  input  logic                                 clk_i,
  input  logic                                 clear_i,
  input  pqg_less_pkg::address_t               wipe_addr_i,
  input  pqg_less_pkg::access_t                access_i,
  input  pqg_less_pkg::entry_t [ROWS-1:0][1:0] scales_i,
  input  pqg_less_pkg::patch_t                 patch_i,
  input  logic [1:0][SlotW-1:0]                slots_i,
  output pqg_less_pkg::entry_t [ROWS-1:0][1:0] entries_o,
  output pqg_less_pkg::entry_t [K-1:0]         row_o
);
  localparam int AddrW  = $clog2(DEPTH);
  localparam int Groups = pqg_size_pkg::ceil_div(K, 8 * PARTS);
  localparam int Lanes  = PARTS == 1 ? K : 8 * Groups;
  localparam int LaneW  = $clog2(Lanes);
  localparam int PartW  = pqg_size_pkg::index_bits(PARTS);

  typedef pqg_less_pkg::entry_t entry_t;
  typedef entry_t [Lanes-1:0] word_t;
  typedef logic [PartW-1:0] part_t;

  function automatic part_t part_of(int unsigned address_or_group);
    return PartW'(address_or_group % PARTS);
  endfunction

  pqg_less_pkg::access_t [7:1] access_q;
  entry_t [7:0]                patch_entries_q;
  logic [7:0]                  patch_lanes_q;
  logic [Groups-1:0]           patch_group, patch_group_q;
  logic [1:0][Groups-1:0]      operand_we_q;
  logic [PARTS-1:0]            fetch_q;
  part_t                       operand_part_q, part_q, result_part_q;
  logic [ROWS-1:0]             we_q;
  logic [AddrW-1:0]            waddr_q;
  logic                        read_q, zero_q, store_q, lanes_q, swept_q, patches;
  word_t                       read[ROWS], operand;

  assign patch_group = Groups'(1) << (32'(patch_i.group) / PARTS);
  assign patches     = patch_i.loads || part_of(32'(patch_i.group)) == part_of(32'(access_q[2].read));

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {access_q, patch_entries_q, patch_lanes_q, patch_group_q, fetch_q, part_q, result_part_q} <= '0;
      {read_q, zero_q, store_q, lanes_q, swept_q} <= '0;
      // The lanes and the RAM put out zero from now on.
      we_q           <= {ROWS{32'(wipe_addr_i) < DEPTH}};
      waddr_q        <= AddrW'(wipe_addr_i);
      operand_we_q   <= '1;
      operand_part_q <= part_of(32'(wipe_addr_i));
    end else begin
      access_q        <= {access_q[6:1], access_i};
      patch_entries_q <= patch_i.entries;
      patch_lanes_q   <= patches ? patch_i.lanes : '0;
      patch_group_q   <= patch_group;
      read_q          <= access_q[1].kind != pqg_less_pkg::AccessNone && access_q[1].kind != pqg_less_pkg::AccessStore;
      zero_q          <= access_q[1].kind == pqg_less_pkg::AccessStore;
      fetch_q         <= PARTS'(access_q[2].kind == pqg_less_pkg::AccessFetch) << part_of(32'(access_q[2].read));
      store_q         <= zero_q;
      lanes_q         <= zero_q || access_q[2].kind == pqg_less_pkg::AccessSweep;
      part_q          <= part_of(32'(access_q[2].write));
      swept_q         <= access_q[7].kind == pqg_less_pkg::AccessSweep;
      result_part_q   <= part_of(32'(access_q[7].write));
      waddr_q         <= AddrW'(access_q[7].write);
      for (int b = 0; b < ROWS; b++) begin
        we_q[b] <= access_q[7].kind == pqg_less_pkg::AccessSweep
                   || (access_q[7].kind == pqg_less_pkg::AccessStore && access_q[7].bank == 1'(b));
      end

      operand_we_q   <= '0;
      operand_part_q <= part_of(patch_i.loads ? 32'(patch_i.group) : 32'(access_q[2].read));
      if (patch_i.loads) operand_we_q[0] <= patch_group;
      if (access_q[2].kind == pqg_less_pkg::AccessPivot) operand_we_q[access_q[2].term] <= '1;
    end
  end

  always_comb begin
    operand = access_q[3].bank ? read[ROWS-1] : read[0];
    if (!FAST_SIM || patch_lanes_q != '0) begin
      for (int j = 0; j < Lanes; j++) if (patch_group_q[j/8] && patch_lanes_q[j%8]) operand[j] = patch_entries_q[j%8];
    end
  end

  // It takes the operands' value, so that one LUT for each bit serves them all.
  always_ff @(posedge clk_i) begin
    if (clear_i) row_o <= '0;
    else if (fetch_q != '0) for (int j = 0; j < K; j++) if (fetch_q[j/8%PARTS]) row_o[j] <= operand[j/8/PARTS*8+j%8];
  end

  // With several parts the operands are LUT RAMs, spread over the lanes. A word is not needed in the very next cycle
  // then, so a register can stand on the way from the block RAM.
  logic [1:0][Groups-1:0] store_we;
  part_t                  store_part;
  word_t                  stored;

  if (PARTS == 1) begin : gen_direct
    assign {store_we, store_part, stored} = {operand_we_q, operand_part_q, operand};
  end else begin : gen_registered
    always_ff @(posedge clk_i) {store_we, store_part, stored} <= {operand_we_q, operand_part_q, operand};
  end

  // Those RAMs' address has many loads, so each half of the lanes gets its own.
  localparam int Shares = PARTS > 1 && !USE_DSP && Groups % 2 == 0 ? 2 : 1;
  localparam int Share  = Lanes / Shares, ShareGroups = Groups / Shares;

  for (genvar b = 0; b < ROWS; b++) begin : gen_bank
    word_t result;

    // A store goes through the lanes as 0 + operand * 1, which saves a multiplexer before the RAM.
    pqg_ram #(.WIDTH($bits(word_t)), .DEPTH(DEPTH), .STYLE("block")) u_rows (
      .clk_i, .clear_i(clear_i || zero_q), .we_i(we_q[b]), .waddr_i(waddr_q), .wdata_i(result),
      .re_i(read_q), .raddr_i(AddrW'(access_q[2].read)), .rdata_o(read[b])
    );

    for (genvar s = 0; s < Shares; s++) begin : gen_share
      pqg_mersenne_dot #(.COUNT(Share), .WORDS(PARTS), .SLICE(8), .USE_DSP(USE_DSP), .FAST_SIM(FAST_SIM)) u_lanes (
        .clk_i, .clear_i, .store_i({store_we[1][s*ShareGroups+:ShareGroups], store_we[0][s*ShareGroups+:ShareGroups]}),
        .store_word_i(store_part), .store_row_i(stored[s*Share+:Share]), .valid_i(lanes_q),
        .a_i(read[b][s*Share+:Share]), .word_i(part_q), .c_i(store_q ? {7'd0, 7'd1} : scales_i[b]),
        .y_o(result[s*Share+:Share])
      );
    end

    for (genvar v = 0; v < 2; v++) begin : gen_slot
      pqg_select #(.COUNT(Lanes), .FAST_SIM(FAST_SIM)) u_column (
        .clk_i, .clear_i, .valid_i(swept_q && result_part_q == part_of(32'(slots_i[v]) / 8)), .items_i(result),
        .index_i(LaneW'(32'(slots_i[v]) / (8 * PARTS) * 8 + 32'(slots_i[v][2:0]))), .item_o(entries_o[b][v])
      );
    end
  end
endmodule
