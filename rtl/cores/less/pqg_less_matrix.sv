// The matrix RAM and the multiply-add lanes. Row i of a table lives in bank i mod ROWS, and each bank has K lanes.
// It takes one access a cycle, of these kinds:
//   Sweep  word[write] = word[read] + operand * scale, in every bank
//   Pivot  operand = one bank's row at `read`
//   Fetch  row_o = the same
//   Store  one bank's row at `write` = operand
// Timing, in cycles after the access: the RAM is addressed at 2; scale_i is due at 3; operand and row_o change
// at the end of 3; the lanes read the operand from 3 to 5; the RAM is written at 6; entries_o shows slot_i
// of the result at 8. A patch changes the operand at the end of the next cycle, and overrides a Pivot there.
// Secrets: clear_i wipes the registers, and the RAM one cycle behind wipe_addr_i.
module pqg_less_matrix #(
  parameter int K        = 26,
  parameter int ROWS     = 2,
  parameter int DEPTH    = 52,
  parameter bit USE_DSP  = 1'b0,
  parameter bit FAST_SIM = 1'b0
) (
  input  logic                            clk_i,
  input  logic                            clear_i,
  input  pqg_less_pkg::address_t          wipe_addr_i,
  input  pqg_less_pkg::access_t           access_i,
  input  pqg_less_pkg::entry_t [ROWS-1:0] scale_i,
  input  pqg_less_pkg::patch_t            patch_i,
  input  logic [$clog2(K)-1:0]            slot_i,
  output pqg_less_pkg::entry_t [ROWS-1:0] entries_o,
  output pqg_less_pkg::entry_t [K-1:0]    row_o
);
  localparam int AddrW  = $clog2(DEPTH);
  localparam int Groups = pqg_size_pkg::ceil_div(K, 8);

  typedef pqg_less_pkg::entry_t [K-1:0] row_t;

  pqg_less_pkg::access_t [5:1] access_q;
  pqg_less_pkg::entry_t [7:0]  patch_entries_q;
  logic [7:0]                  patch_lanes_q;
  logic [Groups-1:0]           patch_group_q;
  logic [ROWS-1:0]             we_q;
  logic [AddrW-1:0]            waddr_q;
  logic                        read_q, zero_q, pivot_q, fetch_q, store_q, lanes_q, swept_q;
  row_t                        operand_q;
  row_t                        read[ROWS];

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      access_q        <= '0;
      patch_entries_q <= '0;
      patch_lanes_q   <= '0;
      patch_group_q   <= '0;
      we_q            <= {ROWS{32'(wipe_addr_i) < DEPTH}};  // the lanes put out zero from now on
      waddr_q         <= AddrW'(wipe_addr_i);
      {read_q, zero_q, pivot_q, fetch_q, store_q, lanes_q, swept_q} <= '0;
    end else begin
      access_q        <= {access_q[4:1], access_i};
      patch_entries_q <= patch_i.entries;
      patch_lanes_q   <= patch_i.lanes;
      patch_group_q   <= Groups'(1) << patch_i.group;
      read_q          <= access_q[1].kind != pqg_less_pkg::AccessNone && access_q[1].kind != pqg_less_pkg::AccessStore;
      zero_q          <= access_q[1].kind == pqg_less_pkg::AccessStore;
      pivot_q         <= access_q[2].kind == pqg_less_pkg::AccessPivot;
      fetch_q         <= access_q[2].kind == pqg_less_pkg::AccessFetch;
      store_q         <= zero_q;
      lanes_q         <= zero_q || access_q[2].kind == pqg_less_pkg::AccessSweep;
      swept_q         <= access_q[5].kind == pqg_less_pkg::AccessSweep;
      waddr_q         <= AddrW'(access_q[5].write);
      for (int b = 0; b < ROWS; b++) begin
        we_q[b] <= access_q[5].kind == pqg_less_pkg::AccessSweep
                   || (access_q[5].kind == pqg_less_pkg::AccessStore && access_q[5].bank == 1'(b));
      end
    end
  end

  // Both registers take the same value, so that one LUT for each bit serves them both.
  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      operand_q <= '0;
      row_o     <= '0;
    end else if (pivot_q || fetch_q || patch_lanes_q != '0) begin
      for (int j = 0; j < K; j++) begin : each_entry
        logic                 patched;
        pqg_less_pkg::entry_t value;
        patched = patch_group_q[j/8] && patch_lanes_q[j%8];
        value   = patched ? patch_entries_q[j%8] : access_q[3].bank ? read[ROWS-1][j] : read[0][j];
        if (pivot_q || patched) operand_q[j] <= value;
        if (fetch_q) row_o[j] <= value;
      end
    end
  end

  for (genvar b = 0; b < ROWS; b++) begin : gen_bank
    row_t result;

    // A store goes through the lanes as 0 + operand * 1, which saves a multiplexer before the RAM.
    pqg_ram #(.WIDTH($bits(row_t)), .DEPTH(DEPTH), .STYLE("block")) u_rows (
      .clk_i, .clear_i(clear_i || zero_q), .we_i(we_q[b]), .waddr_i(waddr_q), .wdata_i(result),
      .re_i(read_q), .raddr_i(AddrW'(access_q[2].read)), .rdata_o(read[b])
    );
    pqg_gf_axpy #(.COUNT(K), .USE_DSP(USE_DSP), .FAST_SIM(FAST_SIM)) u_lanes (
      .clk_i, .clear_i, .valid_i(lanes_q), .a_i(read[b]), .b_i(operand_q), .c_i(store_q ? 7'd1 : scale_i[b]),
      .y_o(result)
    );
    pqg_select #(.COUNT(K), .FAST_SIM(FAST_SIM)) u_column (
      .clk_i, .clear_i, .valid_i(swept_q), .items_i(result), .index_i(slot_i), .item_o(entries_o[b])
    );
  end
endmodule
