// SPDX-License-Identifier: Apache-2.0
// The form of pqg_xof that computes SLICES bits of every lane a cycle, with the state and both buffers in LUT RAM.
// A block is collected and another is read while the state is permuted.
// Timing: in steps of 64 / SLICES cycles: one for a word, 24 for a block, and one more for each hash.
// Secrets: in_ready_o is high again a step and a cycle after clear_i.
module pqg_xof_narrow #(
  parameter int                  SLICES    = 16,
  parameter pqg_xof_pkg::rates_t RATES     = pqg_xof_pkg::offer(pqg_xof_pkg::Shake256),
  parameter int                  IN_WORDS  = 17,
  parameter int                  OUT_WORDS = 17
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic [63:0]           in_data_i,
  input  logic                  in_last_i,
  input  pqg_xof_pkg::request_t in_request_i,
  input  logic                  in_valid_i,
  output logic                  in_ready_o,
  output logic [63:0]           out_data_o,
  output logic                  out_valid_o,
  input  logic                  out_ready_i,
  output logic                  out_dry_o,
  input  logic                  release_i,
  input  logic                  again_i
);
  logic [SLICES-1:0]     block[25], result[25];
  pqg_xof_pkg::request_t collected, request_q;  // request_q counts its planned blocks down
  logic                  closed_q;              // the input has ended
  logic                  repeats_q;             // this is the hash that again_i asked for
  logic                  aligns, full, closes, at_joint, last_piece, free, has_last;
  logic                  drops, absorbs, squeezes, skips, is_last, restarts;

  assign drops    = clear_i || again_i;
  assign skips    = repeats_q && request_q.blocks != '0;
  assign is_last  = !repeats_q && request_q.blocks == 3'd1;
  assign absorbs  = at_joint && !closed_q && full;
  assign squeezes = at_joint && closed_q && free;
  assign restarts = (squeezes && is_last) || (release_i && !has_last);  // after the last, it has restarted already

  always_ff @(posedge clk_i) begin
    if (drops || restarts) closed_q <= 1'b0;
    else if (absorbs) closed_q <= closes;

    if (!closed_q) request_q <= collected;
    else if (squeezes && request_q.blocks != '0) request_q.blocks <= request_q.blocks - 3'd1;

    repeats_q <= !clear_i && (again_i || (repeats_q && !release_i));
  end

  pqg_xof_collector #(.SLICES(SLICES), .RATES(RATES), .IN_WORDS(IN_WORDS)) u_collector (
    .clk_i, .clear_i(drops), .align_i(aligns), .in_data_i, .in_last_i, .in_request_i, .in_valid_i, .in_ready_o,
    .full_o(full), .closes_o(closes), .request_o(collected), .show_i(absorbs), .last_piece_i(last_piece),
    .block_o(block)
  );

  pqg_keccak_slices #(.SLICES(SLICES)) u_keccak (
    .clk_i, .clear_i(drops), .aligns_o(aligns), .at_joint_o(at_joint), .absorb_i(absorbs), .squeeze_i(squeezes),
    .restart_i(restarts), .last_piece_o(last_piece), .block_i(block), .result_o(result)
  );

  pqg_xof_reader #(.SLICES(SLICES), .RATES(RATES), .OUT_WORDS(OUT_WORDS)) u_reader (
    .clk_i, .clear_i(drops), .align_i(aligns), .free_o(free), .copy_i(squeezes && !skips), .rate_i(request_q.rate),
    .last_i(is_last), .has_last_o(has_last), .last_piece_i(last_piece), .block_i(result), .out_data_o, .out_valid_o,
    .out_ready_i, .out_dry_o, .release_i
  );
endmodule
