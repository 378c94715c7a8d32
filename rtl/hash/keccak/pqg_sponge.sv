// SPDX-License-Identifier: Apache-2.0
// Keccak sponge for one SHAKE or SHA-3 function, one round a cycle. It absorbs 64-bit words up to one marked
// last, pads, and then offers output words without end, until clear_i starts the next hash.
// Timing: a block takes 24 cycles plus one for each of its RATE words. With BUFFERED the next block is
//         collected during the permutation, and absorbing takes 24 cycles a block.
//         The next block of output is computed as soon as the last word of this one is taken.
// Stalls: in_ready_o and out_valid_o come from registers alone.
// Secrets: one cycle of clear_i wipes the state; the snapshot is overwritten by save_i after that.
//          With BUFFERED that wipe is complete when in_ready_o is high again.
module pqg_sponge #(
  parameter int         RATE     = 17,     // words in a block: 21 for SHAKE128, 17 for SHAKE256 and SHA3-256
  parameter logic [7:0] SUFFIX   = 8'h1F,  // domain bits and the first padding bit: 1F for SHAKE, 06 for SHA-3
  parameter bit         BUFFERED = 1'b0,
  parameter bit         SNAPSHOT = 1'b0    // enables save_i and restore_i; excludes BUFFERED
) (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic        save_i,      // while in_ready_o is high: remember all that was absorbed before this cycle
  input  logic        restore_i,   // go back to that point, for inputs with a common prefix
  input  logic [63:0] in_data_i,   // zero beyond in_bytes_i
  input  logic [3:0]  in_bytes_i,  // 8, or 0 to 8 in the last word
  input  logic        in_last_i,
  input  logic        in_valid_i,
  output logic        in_ready_o,
  output logic [63:0] out_data_o,
  output logic        out_valid_o,
  input  logic        out_ready_i
);
  if (RATE < 2 || RATE > 21 || (BUFFERED && SNAPSHOT)) begin : gen_bad_parameters
    $error("pqg_sponge: RATE must be 2 to 21, and BUFFERED excludes SNAPSHOT");
  end

  localparam pqg_xof_pkg::rates_t   Rates   = pqg_xof_pkg::offer(5'(RATE));
  localparam pqg_xof_pkg::request_t Request = '{rate: 5'(RATE), blocks: pqg_xof_pkg::Endless};

  pqg_xof_pkg::request_t request;
  logic [63:0]           word;
  logic                  last, valid, ready, restores;

  assign restores = SNAPSHOT && restore_i;

  pqg_xof_padder u_padder (
    .clk_i, .clear_i(clear_i || restores), .in_data_i, .in_bytes_i, .in_last_i, .in_suffix_i(SUFFIX),
    .in_request_i(Request), .in_valid_i, .in_ready_o,
    .out_data_o(word), .out_last_o(last), .out_request_o(request), .out_valid_o(valid), .out_ready_i(ready)
  );

  if (BUFFERED) begin : gen_buffered
    logic closed_q;  // the XOF would go on to collect the next hash
    logic has_room, unused_dry, unused_save;

    assign ready       = has_room && !closed_q;
    assign unused_save = save_i;

    always_ff @(posedge clk_i) closed_q <= !clear_i && (closed_q || (valid && ready && last));

    pqg_xof_wide #(.RATES(Rates), .IN_WORDS(RATE), .OUT_WORDS(RATE)) u_xof (
      .clk_i, .clear_i, .in_data_i(word), .in_last_i(last), .in_request_i(request), .in_valid_i(valid && !closed_q),
      .in_ready_o(has_room), .out_data_o, .out_valid_o, .out_ready_i, .out_dry_o(unused_dry), .release_i(1'b0),
      .again_i(1'b0)
    );
  end else begin : gen_unbuffered
    // Synthesis removes a snapshot that is never restored.
    pqg_xof_snapshot #(.RATES(Rates)) u_xof (
      .clk_i, .clear_i, .save_i(SNAPSHOT && save_i), .restore_i(restores), .in_data_i(word), .in_last_i(last),
      .in_request_i(request), .in_valid_i(valid), .in_ready_o(ready), .out_data_o, .out_valid_o, .out_ready_i
    );
  end
endmodule
