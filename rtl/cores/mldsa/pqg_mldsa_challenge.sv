// SPDX-License-Identifier: Apache-2.0
// Samples c from the XOF's bytes (SampleInBall), straight into the inbox, which must have a free buffer.
// It reads back from a copy of its own, which keeps it off the inbox's read port.
// Timing: 128 / LANES cycles to zero the buffer, then two cycles for a byte that is kept and one for any other.
// Secrets: clear_i wipes the registers in one cycle, and wipe_i the copy.
module pqg_mldsa_challenge
  import pqg_mldsa_pkg::*;
#(
  parameter int LANES = 8
) (
  input  logic            clk_i,
  input  logic            clear_i,
  input  logic            wipe_i,
  input  logic [5:0]      wipe_addr_i,
  input  set_t            set_i,
  input  logic            start_i,
  input  logic            start_one_i,  // make c = 1, from no bytes
  output logic            busy_o,

  input  logic [7:0][7:0] word_i,
  input  logic            word_valid_i,
  output logic            word_ready_o,
  output challenge_t      challenge_o
);
  localparam by_set_t FirstIndex = 256 * One - Tau;
  localparam int      LaneW      = $clog2(LANES);

  typedef enum logic [2:0] {StIdle, StZero, StSigns, StDraw, StPlace, StEnd} state_e;

  state_e      state_q;
  logic [63:0] signs_q;
  logic [7:0]  byte_q, index_q, place_q;
  logic [5:0]  step_q;
  logic [2:0]  next_byte_q;
  logic [1:0]  value_q;
  logic        is_one_q, has_byte_q, fetches, zeroes, write_q;

  assign challenge_o  = '{done: state_q == StEnd, zeroes: zeroes, write: write_q, place: place_q, value: value_q};
  assign zeroes       = state_q == StZero;
  assign fetches      = state_q == StDraw || (state_q == StPlace && !has_byte_q);
  assign word_ready_o = state_q == StSigns || (fetches && &next_byte_q);

  logic [2*LANES-1:0][1:0] row;
  logic [LaneW:0]          column;
  logic                    unused_wipe_addr;

  assign column           = {place_q[7], place_q[LaneW-1:0]};
  assign unused_wipe_addr = ^wipe_addr_i;

  pqg_wiped_ram #(
    .WIDTH(4 * LANES), .DEPTH(128 / LANES), .STYLE("distributed"), .LATENCY(0), .SLICES(2 * LANES)
  ) u_copy (
    .clk_i, .clear_i(wipe_i), .wipe_addr_i(wipe_addr_i[6-LaneW:0]),
    .we_i(zeroes ? '1 : (2 * LANES)'(write_q) << column),
    .waddr_i(place_q[6:LaneW]), .wdata_i({2 * LANES{value_q}}), .re_i(state_q == StPlace), .raddr_i(place_q[6:LaneW]),
    .rdata_o(row)
  );

  always_ff @(posedge clk_i) begin
    if (fetches) begin
      byte_q     <= word_i[next_byte_q];
      has_byte_q <= word_valid_i;
      if (word_valid_i) next_byte_q <= next_byte_q + 1'b1;
    end

    unique case (state_q)
      StIdle: begin
        is_one_q    <= start_one_i;
        write_q     <= start_i || start_one_i;
        place_q     <= '0;
        value_q     <= '0;
        index_q     <= 8'(FirstIndex[set_i]);
        step_q      <= '0;
        next_byte_q <= '0;
        has_byte_q  <= 1'b0;
        busy_o      <= start_i || start_one_i;
        if (start_i || start_one_i) state_q <= StZero;
      end
      StZero: begin
        place_q <= {1'b0, place_q[6:0] + 7'(LANES)};
        if (place_q[6:0] == 7'(128 - LANES)) begin
          write_q <= is_one_q;
          value_q <= 2'b01;
          state_q <= is_one_q ? StEnd : StSigns;
        end
      end
      StSigns: begin
        signs_q <= word_i;
        if (word_valid_i) state_q <= StDraw;
      end
      StDraw: begin
        write_q <= has_byte_q && byte_q <= index_q;
        place_q <= byte_q;
        value_q <= {signs_q[step_q], 1'b1};
        if (has_byte_q && byte_q <= index_q) state_q <= StPlace;
      end
      // The sign is being written over c[j]. What was there moves to c[i] in the next cycle, unless j = i.
      StPlace: begin
        write_q <= place_q != index_q;
        place_q <= index_q;
        value_q <= row[column];
        index_q <= index_q + 1'b1;
        step_q  <= step_q + 1'b1;
        state_q <= &index_q ? StEnd : StDraw;
      end
      default: begin
        write_q <= 1'b0;
        busy_o  <= 1'b0;
        state_q <= StIdle;
      end
    endcase

    if (clear_i) begin
      state_q <= StIdle;
      busy_o  <= 1'b0;
      write_q <= 1'b0;
      signs_q <= '0;
      byte_q  <= '0;
    end
  end
endmodule
