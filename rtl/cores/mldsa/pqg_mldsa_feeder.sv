// SPDX-License-Identifier: Apache-2.0
// Turns packed words into coefficients for the inbox, and checks the ranges of z, s1 and s2.
// It takes whole polynomials. feed_i holds from start_i until busy_o has fallen.
// Timing: WIDTH coefficients a cycle, latency 6, whatever their values are.
// Stalls: every stage holds together. ready_o is a register.
// Secrets: clear_i zeroes the registers, and wipe_i, with clear_i, what was set aside of the loaded key's s1.
module pqg_mldsa_feeder
  import pqg_mldsa_pkg::*;
#(
  parameter bit SIGNS   = 1'b1,
  parameter int WIDTH   = 2,
  parameter int COLUMNS = 4  // of the largest set
) (
  input  logic                   clk_i,
  input  logic                   clear_i,
  input  logic                   wipe_i,
  input  logic [10:0]            wipe_addr_i,
  input  set_t                   set_i,
  input  logic                   start_i,
  input  feed_e                  feed_i,
  output logic                   busy_o,
  output logic                   bad_key_o,
  output logic                   refuse_o,

  input  logic                   valid_i,  // not before the cycle after start_i
  input  logic [63:0]            word_i,
  output logic                   ready_o,

  output logic [WIDTH-1:0][23:0] values_o,  // signed
  output logic                   values_valid_o,
  input  logic                   values_ready_i,

  output logic [WIDTH-1:0][19:0] y_o,  // as fields; or s2, with FeedAddend
  output logic                   y_valid_o,
  input  logic                   y_ready_i,

  output logic [WIDTH-1:0][20:0] passing_o,  // signed, for pqg_mldsa_screen
  output logic                   s_passes_o,  // in the first cycle that it is shown
  output logic                   y_passes_o
);
  localparam int      PieceW   = 20 * WIDTH;
  localparam int      Grain    = SIGNS && WIDTH == 1 ? 1 : 2;  // only a lone field of a secret key has an odd length
  localparam int      TakeW    = $clog2(PieceW / Grain + 1);
  localparam by_set_t ZCeiling = 2 * Gamma1 - Beta;

  logic [63:0]            queued;
  logic [PieceW-1:0]      piece, piece_q;
  logic [WIDTH-1:0][19:0] fields, fields_q;
  logic [WIDTH-1:0][20:0] signed_q;  // y can be +γ1
  logic [WIDTH-1:0][23:0] placed;
  logic [WIDTH-1:0][3:0]  s1_q;
  logic [WIDTH-1:0]       z_is_large, s_is_large;
  logic [5:0]             width;
  logic [TakeW-1:0]       grains_q;
  logic [19:0]            offset;
  logic                   has_queued, wants_word, arrived_q, working_q;
  logic                   has_piece, piece_valid_q, fields_valid_q, signed_valid_q, advance;
  logic                   is_t1, is_z, is_t0, is_s, to_rounding, sets_aside, pairs, reject_z_bound, reject_s_range;

  assign is_t1       = feed_i == FeedT1;
  assign is_t0       = SIGNS && feed_i == FeedT0;
  assign is_s        = SIGNS && feed_i inside {FeedS, FeedS1, FeedS2, FeedAddend};
  assign is_z        = !is_t1 && !is_t0 && !is_s;
  assign to_rounding = SIGNS && feed_i inside {FeedYAgain, FeedAddend};
  assign sets_aside  = SIGNS && feed_i == FeedS1;
  assign pairs       = SIGNS && feed_i == FeedS2;

  assign passing_o = signed_q;

  assign y_o     = fields_q;
  assign advance = y_valid_o ? y_ready_i : !values_valid_o || values_ready_i;
  assign busy_o  = has_queued || working_q;

  pqg_skid #(.WIDTH(64)) u_queue (
    .clk_i, .clear_i, .in_data_i(word_i), .in_valid_i(valid_i), .in_ready_o(ready_o), .out_data_o(queued),
    .out_valid_o(has_queued), .out_ready_i(wants_word)
  );

  pqg_unpacker #(.GRAIN(Grain), .IN(64 / Grain), .OUT(PieceW / Grain)) u_pieces (
    .clk_i, .clear_i, .in_data_i(queued), .in_valid_i(has_queued), .in_ready_o(wants_word), .take_i(grains_q),
    .out_data_o(piece), .out_valid_o(has_piece), .out_ready_i(advance)
  );

  function automatic logic [19:0] cut(logic [PieceW-1:0] all, int place, int bits);
    return 20'(all >> (place * bits)) & ~(20'hFFFFF << bits);
  endfunction

  always_comb begin
    if (is_t1) {width, offset} = {6'(T1Bits * WIDTH), 20'd0};
    else if (is_t0) {width, offset} = {6'(T0Bits * WIDTH), 20'(1 << (T0Bits - 1))};
    else if (is_s) {width, offset} = {6'(SBits[set_i]) << (WIDTH - 1), 20'(Eta[set_i])};
    else {width, offset} = {6'(ZBits[set_i]) << (WIDTH - 1), 20'(Gamma1[set_i])};

    for (int i = 0; i < WIDTH; i++) begin
      if (is_z) fields[i] = ZBits[set_i] == 18 ? cut(piece_q, i, 18) : cut(piece_q, i, 20);
      else if (is_s) fields[i] = SBits[set_i] == 3 ? cut(piece_q, i, 3) : cut(piece_q, i, 4);
      else fields[i] = is_t0 ? cut(piece_q, i, T0Bits) : cut(piece_q, i, T1Bits);
      z_is_large[i] = fields_q[i] <= 20'(Beta[set_i]) || fields_q[i] >= 20'(ZCeiling[set_i]);
      s_is_large[i] = fields_q[i][3:0] > 4'(2 * Eta[set_i]);
    end
  end

  // t1 comes as -8192·t1. Where s1 is negative, its bits borrow one from s2's.
  always_comb begin
    for (int i = 0; i < WIDTH; i++) begin
      if (is_t1) placed[i] = {signed_q[i][10:0], 13'd0};
      else if (pairs) placed[i] = {13'(signed'(signed_q[i][3:0] - 4'(s1_q[i][3]))), 11'(signed'(s1_q[i]))};
      else placed[i] = 24'(signed'(signed_q[i]));
    end
  end

  assign reject_z_bound = fields_valid_q && feed_i == FeedZ && z_is_large != '0;  // V5
  assign reject_s_range = fields_valid_q && is_s && s_is_large != '0;

  always_ff @(posedge clk_i) begin
    if (clear_i || start_i) grains_q <= TakeW'(width / 6'(Grain));
    arrived_q <= !clear_i && has_queued;  // stands in for has_piece, which comes late in the cycle
    working_q <= !clear_i && (has_queued || arrived_q || piece_valid_q || fields_valid_q || signed_valid_q || !advance);

    s_passes_o <= !clear_i && advance && fields_valid_q && (sets_aside || pairs);
    y_passes_o <= !clear_i && advance && fields_valid_q && feed_i == FeedY;

    if (clear_i) begin
      {piece_valid_q, fields_valid_q, y_valid_o, signed_valid_q, values_valid_o} <= '0;
      {piece_q, fields_q, values_o}                                              <= '0;
      signed_q                                                                   <= '0;
    end else if (advance) begin
      piece_valid_q  <= has_piece;
      fields_valid_q <= piece_valid_q && !to_rounding;
      y_valid_o      <= piece_valid_q && to_rounding;
      signed_valid_q <= fields_valid_q;
      values_valid_o <= signed_valid_q && !sets_aside;
      piece_q        <= piece;
      fields_q       <= fields;
      values_o       <= placed;
      for (int i = 0; i < WIDTH; i++) signed_q[i] <= 21'(offset) - 21'(fields_q[i]);
    end

    refuse_o  <= !clear_i && reject_z_bound;
    bad_key_o <= !clear_i && reject_s_range;
  end

  if (SIGNS) begin : gen_s1
    localparam int Words = COLUMNS * 256 / WIDTH;
    localparam int AddrW = $clog2(Words);
    localparam int IndexW = $clog2(256 / WIDTH);

    logic [WIDTH-1:0][3:0] written_q, found;
    logic [IndexW+2:0]     at_q;  // of fields_q
    logic [AddrW-1:0]      signed_at_q, written_at_q;
    logic                  writes_q, has_s1, unused_wipe_addr;

    // s2 may have more polynomials than s1.
    assign has_s1           = at_q[IndexW+:3] <= 3'(LastColumn[set_i]);
    assign unused_wipe_addr = ^wipe_addr_i;

    always_ff @(posedge clk_i) begin
      if (clear_i || start_i) at_q <= '0;
      else if (advance && fields_valid_q) at_q <= at_q + 1'b1;
      signed_at_q  <= AddrW'(at_q);
      written_at_q <= wipe_i ? AddrW'(wipe_addr_i) : signed_at_q;
      writes_q     <= wipe_i ? 32'(AddrW'(wipe_addr_i)) < Words : signed_valid_q && sets_aside;
      for (int i = 0; i < WIDTH; i++) written_q[i] <= clear_i ? '0 : signed_q[i][3:0];
      if (clear_i || (advance && !has_s1)) s1_q <= '0;
      else if (advance) s1_q <= found;
    end

    pqg_ram #(.WIDTH(4 * WIDTH), .DEPTH(Words), .STYLE("distributed"), .LATENCY(0)) u_s1 (
      .clk_i, .clear_i, .we_i(writes_q), .waddr_i(written_at_q), .wdata_i(written_q),
      .re_i(fields_valid_q && pairs && has_s1), .raddr_i(AddrW'(at_q)), .rdata_o(found)
    );
  end else begin : gen_no_s1
    logic unused_wipe;
    assign unused_wipe = wipe_i ^ (^wipe_addr_i);
    assign s1_q        = '0;
  end
endmodule
