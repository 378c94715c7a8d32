// SPDX-License-Identifier: Apache-2.0
// One pqg_xof, and the streams that a job needs of it: one for a digest or the challenge, and one for each polynomial
// of Â, of s1 and s2, or of y. A job starts with the last word of its input, and the next job waits for its end.
//
// The input passes straight to the XOF, and a small RAM keeps a copy. Where there are several streams that input is a
// seed and a suffix with two bytes free, and it is sent again for each stream with the next nonce. The sender runs
// ahead of the reader. If a stream's planned blocks prove too few, the sender goes back to that stream.
//
// Timing: that of pqg_xof. It depends on where the reader ends each stream, and never on the words.
// Stalls: in_ready_o and out_valid_o come from registers alone.
// Secrets: clear_i, held for 18 cycles, wipes all but the copy. wipe_i, with clear_i, writes in_data_i over that.
module pqg_mldsa_streams
  import pqg_mldsa_pkg::*;
#(
  parameter bit    SIGNS  = 1'b1,
  parameter int    SLICES = 64,
  parameter entries_e PART   = OfAll
) (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic        wipe_i,
  input  logic [3:0]  wipe_addr_i,
  input  logic        restart_wipe_i,  // lifts a narrow XOF's clear for this cycle
  input  set_t        set_i,
  input  job_e        job_i,  // from two cycles before the input's last word
  input  logic [12:0] first_mask_i,

  input  logic [63:0] in_data_i,
  input  logic        in_last_i,
  input  logic        in_valid_i,
  output logic        in_ready_o,

  output logic [63:0] out_data_o,
  output logic        out_valid_o,
  input  logic        out_ready_i,
  input  logic        waits_i,  // the reader has room, so what is in its pipeline comes out
  input  logic        next_i,   // it has had enough of this stream; a word offered in this cycle is void
  output logic        is_last_o  // this stream is the job's last
);
  localparam int ReaderCycles = 7;  // that a reader may need to say next_i, after it has taken a word

  localparam by_set_t LastSecret = Rows + Columns - One;

  // The blocks that are planned for a stream. y never needs more, and the others all but never.
  localparam int MatrixBlocks = pqg_size_pkg::ceil_div(3 * 256, 8 * int'(pqg_xof_pkg::Shake128));
  localparam int MaskBlocks   = pqg_size_pkg::ceil_div(4 * ZBits[1], int'(pqg_xof_pkg::Shake256));
  localparam int SecretBlocks = 2;  // 544 nibbles, of which at least 9 in 16 are kept

  if (4 * ZBits[3] > MaskBlocks * int'(pqg_xof_pkg::Shake256)) begin : gen_bad_plan
    $error("pqg_mldsa_streams: y must take as many blocks in every set");
  end

  localparam pqg_xof_pkg::rates_t Rates =
      pqg_xof_pkg::offer(pqg_xof_pkg::Shake128) | (PART == OfSecond ? '0 : pqg_xof_pkg::offer(pqg_xof_pkg::Shake256));

  // Only Â has rows. OfFirst counts from entry 0 like the others, and so is always a stream behind its nonce.
  typedef struct packed {
    logic [2:0] row;
    logic [3:0] column;
  } stream_t;

  job_e                  job_q;
  stream_t               read_q, sent_q, entry;
  pqg_xof_pkg::request_t request;
  logic [63:0]           kept, word, hashed;
  logic [15:0]           nonce_q;
  logic [3:0]            index_q;
  logic [2:0]            dry_cycles_q;
  logic                  running_q, sending_q, sends_suffix_q, sends_last_q, again_q;
  logic                  is_matrix, is_mask, is_secrets, is_suffix, xof_ready, takes, hashed_valid, hashed_ready, dry;

  assign is_matrix  = PART == OfSecond || job_q == JobMatrix;
  assign is_mask    = SIGNS && job_q == JobMask;
  assign is_secrets = SIGNS && job_q == JobSecrets;

  function automatic stream_t following(stream_t stream);
    if (is_matrix && PART != OfAll && !(PART == OfSecond && stream == '0)) begin
      if (stream.column == 4'(LastColumn[set_i])) return '{row: stream.row + 1'b1, column: 4'd1};
      if (stream.column == 4'(LastColumn[set_i] - 1)) return '{row: stream.row + 1'b1, column: '0};
      return '{row: stream.row, column: stream.column + 4'd2};
    end
    if (is_matrix && stream.column == 4'(LastColumn[set_i])) return '{row: stream.row + 1'b1, column: '0};
    return '{row: stream.row, column: stream.column + 1'b1};
  endfunction

  function automatic logic ends_job(stream_t stream);
    if (is_matrix) return stream == {3'(LastRow[set_i]), 4'(LastColumn[set_i] - (PART == OfFirst ? 3 : 0))};
    if (is_secrets) return stream.column == 4'(LastSecret[set_i]);
    return !is_mask || stream.column == 4'(LastColumn[set_i]);
  endfunction

  assign entry      = PART == OfFirst ? following(sent_q) : sent_q;
  assign in_ready_o = xof_ready && !running_q;
  assign takes      = xof_ready && (running_q ? sending_q : in_valid_i);
  assign is_suffix  = running_q ? sends_suffix_q : in_last_i;
  assign word       = (running_q ? kept : in_data_i) | (is_suffix ? 64'(nonce_q) : '0);

  always_comb begin
    request.rate = is_matrix && is_suffix ? pqg_xof_pkg::Shake128 : pqg_xof_pkg::Shake256;
    if (is_matrix) request.blocks = 3'(MatrixBlocks);
    else if (is_mask) request.blocks = 3'(MaskBlocks);
    else if (is_secrets) request.blocks = 3'(SecretBlocks);
    else request.blocks = job_q == JobChallenge ? pqg_xof_pkg::Endless : 3'd1;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || !running_q) job_q <= job_i;
    sends_last_q <= ends_job(sent_q);
    is_last_o    <= ends_job(read_q);

    if (is_matrix) nonce_q <= {8'(entry.row), 8'(entry.column)};
    else if (is_mask || is_secrets) nonce_q <= {3'd0, first_mask_i + 13'(sent_q.column)};
    else nonce_q <= '0;

    if (clear_i || (next_i && is_last_o)) begin
      running_q <= 1'b0;
      sending_q <= 1'b0;
      read_q    <= '0;
      sent_q    <= '0;
    end else begin
      if (next_i) read_q <= following(read_q);
      if (again_q) begin
        sending_q <= 1'b1;
        sent_q    <= read_q;
      end else if (takes && is_suffix) begin
        running_q <= 1'b1;
        sending_q <= running_q ? !sends_last_q : is_matrix || is_mask || is_secrets;
        sent_q    <= following(sent_q);
      end
    end

    if (clear_i || again_q || (takes && is_suffix)) begin
      index_q        <= wipe_i ? wipe_addr_i : '0;
      sends_suffix_q <= 1'b0;
    end else if (takes) begin
      index_q        <= index_q + 1'b1;
      sends_suffix_q <= index_q == (is_matrix ? 4'(RhoWords - 1) : 4'(SeedWords - 1));
    end

    // The plan was too short only if the reader still waits when the last planned word has passed through it.
    dry_cycles_q <= !clear_i && dry && waits_i && !out_valid_o && !next_i && !again_q ? dry_cycles_q + 1'b1 : '0;
    again_q      <= !clear_i && !next_i && waits_i && dry_cycles_q == 3'(ReaderCycles);
  end

  pqg_ram #(.WIDTH(64), .DEPTH(16), .STYLE("distributed"), .LATENCY(0)) u_seed (
    .clk_i, .clear_i(1'b0), .we_i(!running_q && (in_valid_i || wipe_i)), .waddr_i(index_q), .wdata_i(in_data_i),
    .re_i(sending_q), .raddr_i(index_q), .rdata_o(kept)
  );

  pqg_xof #(
    .SLICES(SLICES), .RATES(Rates), .IN_WORDS(PART == OfSecond ? RhoWords + 1 : int'(pqg_xof_pkg::Shake256)),
    .OUT_WORDS(int'(pqg_xof_pkg::Shake128))
  ) u_xof (
    .clk_i, .clear_i(clear_i && !(SLICES < 64 && restart_wipe_i)), .in_data_i(word), .in_last_i(is_suffix),
    .in_request_i(request), .in_valid_i(running_q ? sending_q : in_valid_i), .in_ready_o(xof_ready),
    .out_data_o(hashed), .out_valid_o(hashed_valid), .out_ready_i(hashed_ready), .out_dry_o(dry),
    .release_i(next_i), .again_i(again_q)
  );

  pqg_skid #(.WIDTH(64)) u_words (
    .clk_i, .clear_i(clear_i || next_i), .in_data_i(hashed), .in_valid_i(hashed_valid), .in_ready_o(hashed_ready),
    .out_data_o, .out_valid_o, .out_ready_i
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!clear_i && again_q) only_a_sampler_runs_dry : assert ((is_matrix || is_secrets) && !next_i);
    if (!clear_i && next_i && is_last_o) every_stream_was_sent : assert (!sending_q);
  end
`endif
endmodule
