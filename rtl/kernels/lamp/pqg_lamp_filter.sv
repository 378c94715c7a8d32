// SPDX-License-Identifier: Apache-2.0
// pqg_lamp for a binary B and many lanes: W = G * B + D modulo 256, in a transposed filter of LANES / 2 adders.
// Each adder has two taps, b[k] and b[k + N/2]. They pick nothing, one of two coefficients of G, or their sum, which
// is formed once for all adders. That choice and the addition fit one 6-input LUT a bit.
// Timing: N * N / LANES + LANES / 2 + 6 cycles, whatever the operands are. W comes in the last N of them.
// Stalls: the filter waits on a register. w_ready_i reaches d_ready_o combinationally.
// Secrets: clear_i wipes the registers in one cycle. Loading zeros wipes B and G, and the partial sums with them.
module pqg_lamp_filter #(
  parameter int N     = 256,
  parameter int LANES = 64
) (
  input  logic       clk_i,
  input  logic       clear_i,
  output logic       busy_o,
  input  logic       b_valid_i,
  output logic       b_ready_o,
  input  logic       b_data_i,
  input  logic       g_valid_i,
  output logic       g_ready_o,
  input  logic [7:0] g_data_i,
  input  logic       d_valid_i,
  output logic       d_ready_o,
  input  logic [7:0] d_data_i,
  output logic       w_valid_o,
  input  logic       w_ready_i,
  output logic [7:0] w_data_o,
  output logic       w_last_o
);
  localparam int IndexW = $clog2(N);
  localparam int Adders = LANES / 2;
  localparam int Passes = N / LANES;
  localparam int PassW  = $clog2(Passes);
  localparam int Lead   = 4;

  typedef struct packed {
    logic       last;
    logic [7:0] value;
  } result_t;

  // ---- Loading. Both RAMs keep the two halves of their operand side by side.

  logic                   put_b, put_g, last_beat, start, multiplying_q, advance, live;
  logic [IndexW-1:0]      beat;
  logic [IndexW:0]        index;
  logic [PassW-1:0]       pass, row_q;
  logic [IndexW-2:0]      addr_q;
  logic [1:0]             write_b_q, write_g_q;  // by half
  logic [7:0]             new_q;
  logic [1:0][7:0]        halves;
  logic [1:0][Adders-1:0] row, row_moved;
  logic [2:1][PassW-1:0]  pass_q;  // so many steps later

  assign start  = put_g && last_beat;
  assign busy_o = multiplying_q || write_b_q != '0;

  pqg_operand_loader #(.BEATS(N)) u_loader (
    .clk_i, .clear_i, .open_i(!multiplying_q), .b_valid_i, .b_ready_o, .g_valid_i, .g_ready_o,
    .put_b_o(put_b), .put_g_o(put_g), .index_o(beat), .last_o(last_beat)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      multiplying_q <= 1'b0;
      write_b_q     <= '0;
      write_g_q     <= '0;
      new_q         <= '0;
      addr_q        <= '0;
      pass_q        <= '0;
      row_q         <= '0;
    end else begin
      multiplying_q <= start || (multiplying_q && !(w_valid_o && w_ready_i && w_last_o));
      write_b_q     <= 2'(put_b) << beat[IndexW-1];
      write_g_q     <= 2'(put_g) << beat[IndexW-1];
      if (put_b || put_g) new_q <= put_g ? g_data_i : 8'(b_data_i);
      if (advance) begin
        addr_q <= multiplying_q ? index[IndexW-2:0] : beat[IndexW-2:0];
        pass_q <= {pass_q[1], pass};
        row_q  <= multiplying_q ? pass_q[2] : beat[IndexW-2-:PassW];
      end
    end
  end

  // A row of B is filled by shifting, so that its bits need no write enables of their own.
  for (genvar half = 0; half < 2; half++) begin : gen_half
    assign row_moved[half] = {row[half][Adders-2:0], new_q[0]};
  end

  pqg_ram #(.WIDTH(LANES), .DEPTH(Passes), .STYLE("distributed"), .LATENCY(0), .SLICES(2)) u_b (
    .clk_i, .clear_i, .we_i(write_b_q), .waddr_i(row_q), .wdata_i(row_moved),
    .re_i(multiplying_q), .raddr_i(row_q), .rdata_o(row)
  );
  pqg_ram #(.WIDTH(16), .DEPTH(N / 2), .STYLE("distributed"), .LATENCY(0), .SLICES(2)) u_g (
    .clk_i, .clear_i, .we_i(write_g_q), .waddr_i(addr_q), .wdata_i({2{new_q}}),
    .re_i(multiplying_q), .raddr_i(addr_q), .rdata_o(halves)
  );

  // ---- The stream: g[index] and g[index - N/2], with their signs, and their sum

  logic [2:1][1:0]        quadrant_q;  // of the index, so many steps later
  logic [1:0][7:0]        halves_q, signed_q;
  logic [3:1][7:0]        choices_q;   // by the two taps
  logic [1:0][Adders-1:0] taps_q;
  logic                   swapped;
  logic [1:0]             negated;

  function automatic logic [7:0] with_sign(logic [7:0] value, logic negate);
    return (value ^ {8{negate}}) + 8'(negate);
  endfunction

  assign swapped = quadrant_q[2][0];
  assign negated = {quadrant_q[2][1] == swapped, quadrant_q[2][1]};

  always_ff @(posedge clk_i) begin
    if (clear_i || !multiplying_q) begin
      quadrant_q <= '0;
      halves_q   <= '0;
      signed_q   <= '0;
      taps_q     <= '0;
    end else if (advance) begin
      quadrant_q <= {quadrant_q[1], index[IndexW-:2]};
      halves_q   <= halves;
      taps_q     <= row;
      signed_q   <= {with_sign(halves_q[!swapped], negated[1]), with_sign(halves_q[swapped], negated[0])};
    end

    if (clear_i || (advance && !live)) choices_q <= '0;
    else if (advance) choices_q <= {signed_q[1] + signed_q[0], signed_q};
  end

  // ---- The chain

  logic [Adders:0][7:0] sums;
  result_t              finished, result;
  logic                 finished_valid, result_valid, result_taken;

  for (genvar l = 0; l < Adders; l++) begin : gen_adder
    logic [7:0] term, sum_q;

    assign term      = taps_q[1][l] ? (taps_q[0][l] ? choices_q[3] : choices_q[2]) : (taps_q[0][l] ? choices_q[1] : '0);
    assign sums[l+1] = sum_q;

    // sums[l] + term. As a subtraction it keeps its operand order, so that the choice shares the adder's LUT.
    always_ff @(posedge clk_i) begin
      if (clear_i) sum_q <= '0;
      else if (advance) sum_q <= 8'(({sums[l], 1'b0} - {~term, 1'b1}) >> 1);
    end
  end

  assign finished.value = sums[Adders];

  pqg_filter_loop #(.N(N), .PASSES(Passes), .STAGES(Adders), .LEAD(Lead)) u_loop (
    .clk_i, .clear_i, .advance_i(advance), .start_i(start), .short_i(1'b0), .pass_o(pass), .index_o(index),
    .live_o(live), .entry_o(sums[0]), .sum_i(sums[Adders]), .valid_o(finished_valid), .last_o(finished.last)
  );

  // ---- Results

  assign d_ready_o    = result_valid && (!w_valid_o || w_ready_i);
  assign result_taken = d_valid_i && d_ready_o;

  pqg_skid #(.WIDTH($bits(result_t))) u_result (
    .clk_i, .clear_i(clear_i || !multiplying_q), .in_data_i(finished), .in_valid_i(finished_valid),
    .in_ready_o(advance), .out_data_o(result), .out_valid_o(result_valid), .out_ready_i(result_taken)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i || (w_valid_o && w_ready_i && !result_taken)) begin
      w_data_o  <= '0;
      w_valid_o <= 1'b0;
      w_last_o  <= 1'b0;
    end else if (result_taken) begin
      w_data_o  <= result.value + d_data_i;
      w_valid_o <= 1'b1;
      w_last_o  <= result.last;
    end
  end
endmodule
