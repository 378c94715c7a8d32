// SPDX-License-Identifier: Apache-2.0
// Decodes repeated Reed-Muller codewords: 2 * copies words in, one byte out. The byte is the place of the Hadamard
// transform's greatest magnitude, the lowest on a tie, with the value's sign on top.
// Timing: a codeword each 128 / POINTS cycles, whatever the data. The transform works in frames of that length,
//         and pushes the last codewords out with empty frames.
// Stalls: the transform stops if a byte is due while the one before still waits.
// Secrets: clear_i wipes it if held for 128 / POINTS cycles while wipe_addr_i visits every address.
module pqg_hqc_rm_decoder #(
  parameter int LEVEL  = 1,
  parameter int POINTS = 2  // 2 or 4
) (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic [3:0]  wipe_addr_i,
  input  logic [63:0] in_data_i,
  input  logic        in_valid_i,
  output logic        in_ready_o,
  output logic [7:0]  out_data_o,
  output logic        out_valid_o,
  input  logic        out_ready_i
);
  localparam int Copies     = pqg_hqc_pkg::copies(LEVEL);
  localparam int LaneW      = $clog2(POINTS);
  localparam int TimeW      = 7 - LaneW;
  localparam int MagnitudeW = $clog2(64 * Copies + 1);
  localparam int Lag        = 7 + 1 + LaneW;  // beyond a frame: the transform, the magnitudes and their tournament

  typedef struct packed {
    logic [MagnitudeW-1:0] magnitude;
    logic                  negative;
    logic [LaneW-1:0]      lane;
  } peak_t;

  logic [TimeW-1:0]                        time_q, group, best_group_q;
  logic [2:0]                              filled_q;  // whether this frame and the two before it have a codeword
  logic                                    counted, advance;
  logic                                    opens_q, restarts_q;  // a frame of votes, and one of results
  logic [POINTS-1:0][$clog2(Copies+1)-1:0] votes;
  logic [POINTS-1:0][MagnitudeW:0]         values;
  peak_t [2*POINTS-1:1]                    peak_q;  // a tournament: entry i is the better of 2i and 2i + 1
  peak_t                                   best_q;

  assign advance = (!opens_q || counted || filled_q[1:0] != '0) && !(restarts_q && out_valid_o);
  assign group   = time_q - TimeW'(Lag);

  pqg_hqc_votes #(.COPIES(Copies), .POINTS(POINTS)) u_votes (
    .clk_i, .clear_i, .wipe_addr_i, .in_data_i, .in_valid_i, .in_ready_o,
    .counted_o(counted), .group_i(time_q), .votes_o(votes), .release_i(advance && time_q == '1 && filled_q[0])
  );

  pqg_hqc_hadamard #(.COPIES(Copies), .POINTS(POINTS)) u_hadamard (
    .clk_i, .clear_i, .advance_i(advance), .time_i(time_q), .votes_i(votes), .values_o(values)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      time_q       <= '0;
      opens_q      <= 1'b1;
      restarts_q   <= 1'b0;
      filled_q     <= '0;
      peak_q       <= '0;
      best_q       <= '0;
      best_group_q <= '0;
      out_data_o   <= '0;
    end else if (advance) begin
      time_q     <= time_q + 1'b1;
      opens_q    <= time_q == '1;
      restarts_q <= time_q == TimeW'(Lag - 1);
      if (opens_q) filled_q <= {filled_q[1:0], counted};

      for (int lane = 0; lane < POINTS; lane++) begin
        peak_q[POINTS+lane] <= '{
          magnitude: (values[lane][MagnitudeW-1:0] ^ {MagnitudeW{values[lane][MagnitudeW]}})
                     + MagnitudeW'(values[lane][MagnitudeW]),
          negative: values[lane][MagnitudeW],
          lane: LaneW'(lane)
        };
      end
      for (int i = 1; i < POINTS; i++) begin
        peak_q[i] <= peak_q[2*i+1].magnitude > peak_q[2*i].magnitude ? peak_q[2*i+1] : peak_q[2*i];
      end
      if (restarts_q || peak_q[1].magnitude > best_q.magnitude) begin
        best_q       <= peak_q[1];
        best_group_q <= group;
      end
      if (restarts_q) out_data_o <= {best_q.negative == ^best_group_q, best_group_q, best_q.lane};
    end

    if (clear_i) out_valid_o <= 1'b0;
    else out_valid_o <= out_valid_o ? !out_ready_i : restarts_q && filled_q[2];
  end
endmodule
