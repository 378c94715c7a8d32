// SPDX-License-Identifier: Apache-2.0
// Keccak-f[1600] on a state in LUT RAM, SLICES bits of every lane at a time. Those bits of a lane are a piece.
//
// The RAM holds the state after θ. A pass over the pieces does ρ, π, χ and ι of one round, and θ of the next. The pass
// between two permutations is the joint: it shows the result on result_o, adds a block, and begins the next one.
// The 23 passes between two joints run by themselves.
//
// ρ only delays a bit by a whole number of pieces, so bits with the same delay share a RAM. Each new piece takes the
// place of the one just read. A RAM therefore has a single port, and its addresses drift by its delay in each pass.
// θ of slice 0 needs the parity of slice 63, which comes last. That term is added when slice 0 is next read.
//
// Timing: a pass takes 64 / SLICES cycles, from the cycle after absorb_i or squeeze_i. It cannot stall.
// Secrets: clear_i starts a pass that writes and shows zeros, and that ends with last_piece_o. While clear_i is held
//          the state is wiped too, in a pass and a cycle.
module pqg_keccak_slices #(
  parameter int SLICES = 16
) (
  input  logic              clk_i,
  input  logic              clear_i,
  output logic              aligns_o,      // at each edge of clear_i: the pieces count from 0, whatever came before
  output logic              at_joint_o,    // absorb_i or squeeze_i may come
  input  logic              absorb_i,      // starts a joint that adds block_i
  input  logic              squeeze_i,     // starts one that adds nothing
  input  logic              restart_i,     // at any time: the next joint after this cycle is one of the zero state
  output logic              last_piece_o,  // of block_i and result_o, which start with their lowest
  input  logic [SLICES-1:0] block_i [25],
  output logic [SLICES-1:0] result_o[25]   // with the block added
);
  if (!(SLICES inside {8, 16})) begin : gen_bad_slices
    $error("pqg_keccak_slices: SLICES must be 8 or 16");
  end

  localparam int         Pieces    = 64 / SLICES;
  localparam logic [4:0] LastRound = 5'd23;

  typedef logic [SLICES-1:0]         piece_t;
  typedef logic [$clog2(Pieces)-1:0] index_t;

  // ρ moves a piece's low bits up by `shift` and delays them. Its `shift` high bits come out a piece later still.
  function automatic int shift_of(int lane);
    return int'(pqg_keccak_pkg::RhoOffsets[lane]) % SLICES;
  endfunction

  function automatic int delay_of(int lane);
    return int'(pqg_keccak_pkg::RhoOffsets[lane]) / SLICES;
  endfunction

  // How many bits the lanes before `lane` keep in the RAM of this delay.
  function automatic int bits_before(int lane, int delay);
    int bits = 0;
    for (int i = 0; i < lane; i++) begin
      if (delay_of(i) == delay) bits += SLICES - shift_of(i);
      if ((delay_of(i) + 1) % Pieces == delay) bits += shift_of(i);
    end
    return bits;
  endfunction

  // ---- The passes ----
  logic [4:0] round_q;                  // that the next pass ends
  logic       joint_q, zero_q;          // the next pass is a joint; and of the zero state
  logic       running_q, absorbing_q, from_zero_q, cleared_q;
  logic [6:0] constant_q;
  index_t     piece;
  logic       between, starts;

  assign between    = !running_q || last_piece_o;
  assign at_joint_o = between && joint_q;
  assign starts     = absorb_i || squeeze_i || (between && !joint_q);
  assign aligns_o   = clear_i != cleared_q;  // the addresses must go on counting while clear_i is held

  always_ff @(posedge clk_i) begin
    cleared_q    <= clear_i;
    last_piece_o <= !clear_i && !cleared_q && piece == index_t'(Pieces - 2);

    if (clear_i || restart_i) begin
      round_q <= LastRound;
      joint_q <= 1'b1;
      zero_q  <= 1'b1;
    end else if (starts) begin
      round_q <= joint_q ? '0 : round_q + 5'd1;
      joint_q <= round_q == LastRound - 5'd1;
      zero_q  <= 1'b0;
    end

    if (clear_i) begin
      running_q   <= 1'b1;
      absorbing_q <= 1'b0;
      from_zero_q <= 1'b1;
      constant_q  <= '0;
    end else if (between) begin
      running_q   <= starts;
      absorbing_q <= absorb_i;
      from_zero_q <= zero_q;
      constant_q  <= zero_q ? '0 : pqg_keccak_pkg::RoundConstants[round_q][6:0];
    end
  end

  // ---- The state ----
  for (genvar d = 0; d < Pieces; d++) begin : gen_delay
    localparam int Width = bits_before(25, d);

    logic [Width-1:0] written, read;
    index_t           place_q = '0;  // any value will do, but without one Yosys gives the RAM a second port

    always_ff @(posedge clk_i) begin
      if (aligns_o) place_q <= '0;
      else if (running_q) place_q <= place_q + (last_piece_o ? index_t'(1 - d) : index_t'(1));
    end

    pqg_regfile #(.WIDTH(Width), .DEPTH(Pieces), .STYLE("distributed")) u_ram (
      .clk_i, .we_i(running_q), .waddr_i(place_q), .wdata_i(written), .raddr_i(place_q), .rdata_o(read)
    );
  end

  assign piece = gen_delay[0].place_q;

  // ---- One piece of a round ----
  piece_t                moved[25], parity[5];
  logic [4:0]            top_parity, carried_q, wrapped_q;  // by column: of this piece, the one before, and slice 63
  pqg_keccak_pkg::lane_t iota;

  always_comb begin
    iota = '0;
    for (int j = 0; j < 7; j++) iota[(1<<j)-1] = constant_q[j];
  end

  always_ff @(posedge clk_i) begin
    carried_q <= between ? '0 : top_parity;
    if (clear_i) wrapped_q <= '0;
    else if (last_piece_o) wrapped_q <= top_parity;
  end

  for (genvar x = 0; x < 5; x++) begin : gen_parity
    assign parity[x]     = result_o[x] ^ result_o[x+5] ^ result_o[x+10] ^ result_o[x+15] ^ result_o[x+20];
    assign top_parity[x] = parity[x][SLICES-1];
  end

  for (genvar i = 0; i < 25; i++) begin : gen_lane
    localparam int X = i % 5, Y = i / 5, Left = (X + 4) % 5, Right = (X + 1) % 5;
    localparam int Shift = shift_of(i), Delay = delay_of(i), Low = SLICES - Shift, LowAt = bits_before(i, Delay);

    piece_t chi, mixed, rotated;
    logic   late_term;

    assign chi         = moved[i] ^ (~moved[5*Y+(X+1)%5] & moved[5*Y+(X+2)%5]);
    assign result_o[i] = (from_zero_q ? '0 : chi) ^ (absorbing_q ? block_i[i] : '0)
                         ^ (i == 0 ? iota[piece*SLICES+:SLICES] : '0);
    assign mixed       = result_o[i] ^ parity[Left] ^ {parity[Right][SLICES-2:0], carried_q[Right]};

    assign gen_delay[Delay].written[LowAt+:Low] = mixed[Low-1:0];
    assign late_term                            = wrapped_q[Right] && piece == index_t'(Delay);
    assign rotated[SLICES-1:Shift]              = gen_delay[Delay].read[LowAt+:Low] ^ Low'(late_term);

    if (Shift > 0) begin : gen_high
      localparam int Later = (Delay + 1) % Pieces, HighAt = bits_before(i, Later);
      assign gen_delay[Later].written[HighAt+:Shift] = mixed[SLICES-1:Low];
      assign rotated[Shift-1:0]                      = gen_delay[Later].read[HighAt+:Shift];
    end

    assign moved[Y+5*((2*X+3*Y)%5)] = rotated;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && (absorb_i || squeeze_i)) starts_at_a_joint : assert (at_joint_o);
  end
`endif
endmodule
