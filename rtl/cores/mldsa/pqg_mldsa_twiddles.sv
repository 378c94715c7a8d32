// SPDX-License-Identifier: Apache-2.0
// The twiddles of one word of a layer, each as 2^25 times its value modulo q, nearest to zero.
// In the layers that pair different words all lanes share one. In the others each lane has a table of its own.
// The inverse uses the forward twiddles in mirrored order.
// Timing: latency 2. twiddles_o is zero without needed_i.
module pqg_mldsa_twiddles
  import pqg_mldsa_pkg::*;
#(
  parameter  int LANES = 8,
  localparam int WordW = 7 - $clog2(LANES)
) (
  input  logic                   clk_i,
  input  logic                   needed_i,
  input  logic [2:0]             bit_i,  // of the index, in which the layer's pairs differ
  input  logic [WordW-1:0]       word_i,
  input  logic                   inverse_i,
  output logic [LANES-1:0][22:0] twiddles_o
);
  localparam int LaneW = $clog2(LANES);
  localparam int Words = 1 << WordW;
  localparam int OwnW  = $clog2(LaneW * Words);

  function automatic logic [31:0] twiddle(int index);
    longint value = 64'd1 << 25, power = 1753;
    for (int place = 7; place >= 0; place--) begin
      if ((index >> place) % 2 == 1) value = value * power % 64'(Q);
      power = power * power % 64'(Q);
    end
    value = value % 64'(Q);
    return 32'(2 * value > 64'(Q) ? value - 64'(Q) : value);
  endfunction

  function automatic logic [2*Words-1:0][31:0] shared_table();
    for (int i = 0; i < 2 * Words; i++) shared_table[i] = twiddle(i);
  endfunction

  // Each layer turns the lanes by one bit, so the low bits of a lane's number are the low bits of its block's.
  function automatic logic [(1<<OwnW)-1:0][31:0] own_table(int lane);
    for (int i = 0; i < 1 << OwnW; i++) begin
      int turns = LaneW - pqg_size_pkg::min(i / Words, LaneW - 1);
      own_table[i] = twiddle(((Words + i % Words) << turns) + lane % (1 << turns));
    end
  endfunction

  localparam logic [2*Words-1:0][31:0] Shared = shared_table();

  logic [WordW-1:0]       mirrored;
  logic [WordW:0]         shared_at_q;
  logic [OwnW-1:0]        own_at_q;
  logic [22:0]            shared_q;
  logic [LANES-1:0][22:0] own_q;
  logic [1:0]             inverse_q;
  logic                   is_shared_q, is_own_q;

  assign mirrored = inverse_i ? ~word_i : word_i;

  // What is not needed is zero, so that one gate can join the tables, and the engine's vector too.
  always_ff @(posedge clk_i) begin
    shared_at_q <= {1'b1, mirrored} >> (bit_i - 3'(LaneW));
    own_at_q    <= OwnW'({bit_i, mirrored});
    is_shared_q <= needed_i && bit_i >= 3'(LaneW);
    is_own_q    <= needed_i && bit_i < 3'(LaneW);
    inverse_q   <= {inverse_q[0], inverse_i};
    shared_q    <= is_shared_q ? Shared[shared_at_q][22:0] : '0;
  end

  for (genvar lane = 0; lane < LANES; lane++) begin : gen_lane
    localparam logic [(1<<OwnW)-1:0][31:0] Own = own_table(lane);

    always_ff @(posedge clk_i) own_q[lane] <= is_own_q ? Own[own_at_q][22:0] : '0;
    assign twiddles_o[lane] = shared_q | (inverse_q[1] ? own_q[LANES-1-lane] : own_q[lane]);
  end
endmodule
