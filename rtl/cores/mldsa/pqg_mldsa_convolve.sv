// SPDX-License-Identifier: Apache-2.0
// Sixteen terms a cycle of one coefficient of c·s, for pqg_mldsa_screen. It holds c, and the even or the odd
// coefficients of s1 and s2. With s[16e + r] in lane e, the sum is that of s[16e + r]·c[d - 16e], where d is the
// coefficient's place less r. So one row of c serves all lanes, turned by d / 16. An index of c counts modulo 512,
// with the sign changed from 256 on, since X^256 = -1.
// Timing: sum_o follows distance_i by five cycles and read_at_i by three, whatever the values are.
// Secrets: the writes are the caller's to wipe with. Once c is zero, so are the registers.
module pqg_mldsa_convolve #(
  parameter  int POLYNOMIALS = 8,
  parameter  int S_BITS      = 3,
  localparam int AddrW       = $clog2(8 * POLYNOMIALS)
) (
  input  logic                     clk_i,
  input  logic [15:0]              c_write_i,  // by lane
  input  logic [3:0]               c_at_i,
  input  logic [1:0]               c_i,        // {negative, not zero}
  input  logic [15:0]              s_write_i,
  input  logic [AddrW-1:0]         s_at_i,     // {polynomial, r / 2}
  input  logic [S_BITS-1:0]        s_i,        // signed

  input  logic [8:0]               distance_i,
  input  logic [AddrW-1:0]         read_at_i,
  output logic signed [S_BITS+3:0] sum_o
);
  typedef logic [15:0][1:0] row_t;

  localparam row_t Signs = {16{2'b10}};

  // Lane e gets what was in lane e + places.
  function automatic row_t turned(row_t row, int places);
    return row_t'({row ^ Signs, row} >> (2 * places));
  endfunction

  row_t                     row, row_q, fine, coarse_q;
  row_t [3:0]               fines, coarses;
  logic [15:0][S_BITS-1:0]  s;
  logic [15:0][S_BITS-1:0]  products_q;
  logic [7:0][S_BITS:0]     pairs;
  logic [3:0][S_BITS+1:0]   quads_q;
  logic [1:0][S_BITS+2:0]   eights;
  logic [3:0]               turn_q;

  for (genvar step = 0; step < 4; step++) begin : gen_turn
    assign fines[step]   = turned(row_q, step);
    assign coarses[step] = turned(fine, 4 * step);
  end

  assign fine = fines[turn_q[1:0]];

  for (genvar e = 0; e < 16; e++) begin : gen_lane
    logic [1:0]        c;
    logic [S_BITS-1:0] flips;

    // Negating flips the bits above the lowest one, which as logic takes no carry chain.
    always_comb for (int b = 0; b < S_BITS; b++) flips[b] = S_BITS'(s[e] << (S_BITS - b)) != '0;

    assign c = e == 0 ? coarse_q[0] : coarse_q[(16-e)%16] ^ 2'b10;

    always_ff @(posedge clk_i) products_q[e] <= !c[0] ? '0 : c[1] ? s[e] ^ flips : s[e];

    pqg_ram #(.WIDTH(2), .DEPTH(16), .STYLE("distributed"), .LATENCY(0)) u_c (
      .clk_i, .clear_i(1'b0), .we_i(c_write_i[e]), .waddr_i(c_at_i), .wdata_i(c_i),
      .re_i(1'b1), .raddr_i(distance_i[3:0]), .rdata_o(row[e])
    );
    pqg_ram #(.WIDTH(S_BITS), .DEPTH(8 * POLYNOMIALS), .STYLE("distributed"), .LATENCY(0)) u_s (
      .clk_i, .clear_i(1'b0), .we_i(s_write_i[e]), .waddr_i(s_at_i), .wdata_i(s_i),
      .re_i(1'b0), .raddr_i(read_at_i), .rdata_o(s[e])
    );
  end

  always_comb begin
    for (int i = 0; i < 8; i++) begin
      pairs[i] = (S_BITS + 1)'(signed'(products_q[2*i])) + (S_BITS + 1)'(signed'(products_q[2*i+1]));
    end
    for (int i = 0; i < 2; i++) begin
      eights[i] = (S_BITS + 3)'(signed'(quads_q[2*i])) + (S_BITS + 3)'(signed'(quads_q[2*i+1]));
    end
  end

  always_ff @(posedge clk_i) begin
    row_q    <= distance_i[8] ? row ^ Signs : row;
    turn_q   <= distance_i[7:4];
    coarse_q <= coarses[turn_q[3:2]];
    for (int i = 0; i < 4; i++) begin
      quads_q[i] <= (S_BITS + 2)'(signed'(pairs[2*i])) + (S_BITS + 2)'(signed'(pairs[2*i+1]));
    end
    sum_o <= (S_BITS + 4)'(signed'(eights[0])) + (S_BITS + 4)'(signed'(eights[1]));
  end
endmodule
