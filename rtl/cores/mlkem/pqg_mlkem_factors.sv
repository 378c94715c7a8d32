// SPDX-License-Identifier: Apache-2.0
// The queue of polynomials that the lanes multiply by: entries of the matrix, and those of a key. Beside each pair
// (a0, a1) it keeps a1 times the pair's root, so that a product takes the lanes two steps for each row.
// Timing: a row may be read once written_o has passed it, and its twisted half 11 cycles later.
//         A read takes a cycle.
// Stalls: room_o falls early enough for all that the parser and the sampler have under way.
// Secrets: clear_i wipes the registers in one cycle, and wipe_i then the RAMs. After the last polynomial, flush_i
//          queues zeros behind it, so that each row is erased as soon as it has been read.
module pqg_mlkem_factors #(
  parameter  int LANES = 8,
  parameter  int POLYS = 2,  // a power of two
  localparam int Half  = LANES / 2,
  localparam int RowW  = pqg_mlkem_pkg::row_bits(LANES),
  localparam int AddrW = RowW + $clog2(POLYS)
) (
  input  logic                              clk_i,
  input  logic                              clear_i,
  input  pqg_mlkem_pkg::wipe_t              wipe_i,
  input  pqg_mlkem_pkg::coeff_t [Half-1:0]  half_i,
  input  logic [1:0]                        half_valid_i,
  input  logic                              flush_i,    // half_i is zero
  output logic                              flushed_o,  // once no row is left to read: the RAMs hold only zeros
  output logic                              room_o,
  output logic [AddrW:0]                    written_o,  // rows
  input  pqg_mlkem_pkg::factor_e            read_i,     // reading a row's odd factors frees it
  input  logic [AddrW-1:0]                  address_i,
  output pqg_mlkem_pkg::coeff_t [LANES-1:0] row_o,
  output pqg_mlkem_pkg::coeff_t [Half-1:0]  twisted_o
);
  localparam int Depth        = 1 << AddrW;
  localparam int Twists       = pqg_size_pkg::max(LANES / 4, 1);
  localparam int Turns        = Half / Twists;  // for each row; with two lanes, only its second half has a pair
  localparam int TwistLatency = 11;

  pqg_mlkem_pkg::coeff_t [Twists-1:0] products;
  logic [AddrW:0]                     level_q;
  logic [AddrW-1:0]                   twisted_q;
  logic [Turns-1:0]                   twisted_valid;
  logic [1:0]                         halves;
  logic                               frees, full;

  assign frees     = read_i == pqg_mlkem_pkg::ByOddFactors;
  assign full      = level_q[AddrW];
  assign halves    = half_valid_i | {2{flush_i && !full}};
  assign flushed_o = full && twisted_q == written_o[AddrW-1:0];

  for (genvar t = 0; t < Twists; t++) begin : gen_twist
    logic second;
    assign second = Turns == 2 && halves[1];

    pqg_mlkem_twist #(.FIRST(t), .STRIDE(Twists)) u_twist (
      .clk_i, .clear_i, .index_i((RowW + Turns - 1)'({written_o[RowW-1:0], second} >> (2 - Turns))),
      .value_i(half_i[(2*t+1)%Half]), .product_o(products[t])
    );
  end

  pqg_delay #(.WIDTH(Turns), .CYCLES(TwistLatency)) u_twisted_valid (
    .clk_i, .clear_i, .enable_i(1'b1), .data_i(halves[1-:Turns]), .data_o(twisted_valid)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      written_o <= '0;
      twisted_q <= '0;
      level_q   <= '0;
      room_o    <= 1'b0;
    end else begin
      if (halves[1]) written_o <= written_o + 1'b1;
      if (twisted_valid[Turns-1]) twisted_q <= twisted_q + 1'b1;
      if (halves[1] != frees) level_q <= level_q + {{AddrW{frees}}, 1'b1};
      room_o <= !full && !(&level_q[AddrW-1:2]);  // four rows, for six halves that may be under way
    end
  end

  // What feeds the RAMs is zero during a wipe.
  pqg_ram #(.WIDTH(12 * LANES), .DEPTH(Depth), .STYLE("distributed"), .SLICES(2)) u_rows (
    .clk_i, .clear_i, .we_i(halves | {2{wipe_i.on}}),
    .waddr_i(wipe_i.on ? AddrW'(wipe_i.address) : written_o[AddrW-1:0]), .wdata_i({2{half_i}}),
    .re_i(read_i != pqg_mlkem_pkg::ByTwiddle), .raddr_i(address_i), .rdata_o(row_o)
  );
  pqg_ram #(.WIDTH(12 * Half), .DEPTH(Depth), .STYLE("distributed"), .SLICES(Turns)) u_twisted (
    .clk_i, .clear_i, .we_i(twisted_valid | {Turns{wipe_i.on}}),
    .waddr_i(wipe_i.on ? AddrW'(wipe_i.address) : twisted_q), .wdata_i({Turns{products}}),
    .re_i(frees), .raddr_i(address_i), .rdata_o(twisted_o)
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i && halves != '0) no_overflow : assert (!full);
`endif
endmodule
