// SPDX-License-Identifier: Apache-2.0
// LAC's polynomial product behind the common interface: pqg_spm with its operands as packets.
// MULTIPLY takes H exponents of 16 bits on sdi and N coefficients on pdi, in either order or side by side,
// and gives N coefficients on sdo. MULTIPLY_SHORT stops after those that carry a message in LAC's set of this size.
// An exponent of N or more ends in BAD_KEY, and so, with DENSE, does one that is repeated with one sign.
// Timing: N cycles to load, then pqg_spm's, whatever the data. A failed command first wipes its operands.
// Secrets: the operands stay in the multiplier until the next command, reset or zeroise.
module pqg_lac #(
  parameter int N         = 512,
  parameter int H         = 256,
  parameter int POSITIONS = 16,
  parameter int COEFFS    = 2,
  parameter bit DENSE     = 1'b0
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        zeroize_i,
  output logic        idle_o,

  input  logic [7:0]  cmd_data_i,
  input  logic        cmd_valid_i,
  output logic        cmd_ready_o,
  output logic [7:0]  status_data_o,
  output logic        status_valid_o,
  input  logic        status_ready_i,

  input  logic [63:0] pdi_data_i,
  input  logic [7:0]  pdi_keep_i,
  input  logic        pdi_last_i,
  input  logic        pdi_valid_i,
  output logic        pdi_ready_o,
  input  logic [63:0] sdi_data_i,
  input  logic [7:0]  sdi_keep_i,
  input  logic        sdi_last_i,
  input  logic        sdi_valid_i,
  output logic        sdi_ready_o,

  output logic [31:0] rdi_req_data_o,
  output logic        rdi_req_valid_o,
  input  logic        rdi_req_ready_i,
  input  logic [63:0] rdi_data_i,
  input  logic [7:0]  rdi_keep_i,
  input  logic        rdi_last_i,
  input  logic        rdi_valid_i,
  output logic        rdi_ready_o,

  output logic [63:0] pdo_data_o,
  output logic [7:0]  pdo_keep_o,
  output logic        pdo_last_o,
  output logic        pdo_valid_o,
  input  logic        pdo_ready_i,
  output logic [63:0] sdo_data_o,
  output logic [7:0]  sdo_keep_o,
  output logic        sdo_last_o,
  output logic        sdo_valid_o,
  input  logic        sdo_ready_i
);
  if (N % 8 != 0 || H % 4 != 0) begin : gen_bad_size
    $error("pqg_lac: both operands must fill whole beats");
  end

  localparam int IndexW     = $clog2(N);
  localparam int WipeCycles = N + 6;  // a cycle to see the wipe begin, one to clear the kernel, and its own N + 4

  // Two coefficients for each bit of the BCH code word.
  localparam int Short = N == 512 && H == 256 ? 384 : N == 1024 && H == 256 ? 656 : N == 1024 && H == 384 ? 880 : N;

  typedef enum logic [2:0] {StIdle, StLoad, StStart, StMultiply, StDiscard, StWipe} state_e;

  state_e                        state_q, state_d;
  pqg_pkg::cmd_e                 command;
  logic                          clear, start, finish, clear_kernel_q, kernel_idle, short_q;
  logic [$clog2(WipeCycles)-1:0] wipe_addr;
  pqg_pkg::beat_t                dense, sparse;
  logic                          dense_offered, sparse_offered, dense_valid, sparse_valid, start_valid, start_ready;
  logic                          dense_done_q, sparse_done_q, bad_length_q, bad_key_q, repeated;
  logic [2:0]                    dense_byte_q, product_byte_q;
  logic [1:0]                    sparse_half_q;
  logic [15:0]                   position;
  logic [7:0]                    coeff, product;
  logic                          product_valid, product_last, word_ready, word_valid_q, word_last_q;
  logic [63:0]                   word_q;
  logic                          reject_dense_length, reject_sparse_length, reject_position, reject_repeat;
  logic                          unused_counts, unused_sparse_ready;

  assign dense_valid   = state_q == StLoad && dense_offered;
  assign sparse_valid  = state_q == StLoad && sparse_offered;
  assign coeff         = dense.data[8*dense_byte_q+:8];
  assign position      = sparse.data[16*sparse_half_q+:16];
  assign unused_counts = ^{dense.bytes, sparse.bytes};

  assign reject_dense_length = dense_valid && dense.bad;
  assign reject_sparse_length = sparse_valid && sparse.bad;
  assign reject_position = sparse_valid && position[15:IndexW] != '0;
  assign reject_repeat = repeated;

  always_comb begin
    state_d     = state_q;
    start_valid = 1'b0;
    finish      = 1'b0;
    unique case (state_q)
      StIdle: if (start) state_d = StLoad;
      StLoad: begin
        if (bad_length_q) state_d = StDiscard;
        else if (dense_done_q && sparse_done_q) state_d = StStart;
      end
      // A bad exponent is acted on only here, so that the time does not tell which it was.
      StStart: begin
        start_valid = !bad_key_q;
        if (start_ready) state_d = bad_key_q ? StDiscard : StMultiply;
      end
      StMultiply: finish = word_valid_q && word_ready && word_last_q;
      StDiscard:  if (clear_kernel_q) state_d = StWipe;
      StWipe:     finish = kernel_idle;
      default:    state_d = StDiscard;
    endcase
    if (finish) state_d = StIdle;
  end

  always_ff @(posedge clk_i) begin
    state_q <= clear ? StIdle : state_d;

    // The kernel wipes itself once its clear_i falls, so it gets a pulse.
    clear_kernel_q <= clear ? wipe_addr == '0 : state_q == StDiscard && !clear_kernel_q;

    if (clear || finish) begin
      short_q       <= 1'b0;
      dense_done_q  <= 1'b0;
      sparse_done_q <= 1'b0;
      bad_length_q  <= 1'b0;
      bad_key_q     <= 1'b0;
      dense_byte_q  <= '0;
      sparse_half_q <= '0;
    end else begin
      if (start) short_q <= command == pqg_pkg::CmdMultiplyShort;
      if (dense_valid) dense_byte_q <= dense_byte_q + 1'b1;
      if (sparse_valid) sparse_half_q <= sparse_half_q + 1'b1;
      if (dense_valid && &dense_byte_q && dense.last) dense_done_q <= 1'b1;
      if (sparse_valid && &sparse_half_q && sparse.last) sparse_done_q <= 1'b1;
      if (reject_dense_length || reject_sparse_length) bad_length_q <= 1'b1;
      if (reject_position || reject_repeat) bad_key_q <= 1'b1;
    end

    if (clear) begin
      word_q         <= '0;
      word_valid_q   <= 1'b0;
      word_last_q    <= 1'b0;
      product_byte_q <= '0;
    end else if (word_valid_q) begin
      if (word_ready) word_valid_q <= 1'b0;
    end else if (product_valid && state_q == StMultiply) begin
      word_q         <= {product, word_q[63:8]};
      word_valid_q   <= &product_byte_q;
      word_last_q    <= product_last;
      product_byte_q <= product_byte_q + 1'b1;
    end
  end

  // In StLoad the kernel is idle, so it takes all of an operand of the right length as it is offered.
  if (DENSE) begin : gen_dense
    pqg_spm_dense #(.N(N), .H(H), .LANES(pqg_spm_pkg::filter_lanes(N, POSITIONS, COEFFS)), .SHORT(Short)) u_spm (
      .clk_i, .clear_i(clear_kernel_q), .short_i(short_q), .repeated_o(repeated),
      .dense_valid_i(dense_valid), .dense_ready_o(kernel_idle), .dense_coeff_i(coeff),
      .sparse_valid_i(sparse_valid), .sparse_ready_o(unused_sparse_ready), .sparse_position_i(position[IndexW-1:0]),
      .start_valid_i(start_valid), .start_ready_o(start_ready), .product_valid_o(product_valid),
      .product_ready_i(!word_valid_q), .product_coeff_o(product), .product_last_o(product_last)
    );
  end else begin : gen_sparse
    assign repeated = 1'b0;

    pqg_spm_sparse #(.N(N), .H(H), .POSITIONS(POSITIONS), .COEFFS(COEFFS), .SHORT(Short)) u_spm (
      .clk_i, .clear_i(clear_kernel_q), .short_i(short_q),
      .dense_valid_i(dense_valid), .dense_ready_o(kernel_idle), .dense_coeff_i(coeff),
      .sparse_valid_i(sparse_valid), .sparse_ready_o(unused_sparse_ready), .sparse_position_i(position[IndexW-1:0]),
      .start_valid_i(start_valid), .start_ready_o(start_ready), .product_valid_o(product_valid),
      .product_ready_i(!word_valid_q), .product_coeff_o(product), .product_last_o(product_last)
    );
  end

  /* verilator lint_off PINCONNECTEMPTY */  // this core has no randomness and no public result
  pqg_shell #(
    .OFFERS(pqg_pkg::offer(pqg_pkg::CmdMultiply, .pdi(1), .sdi(1))
            | pqg_pkg::offer(pqg_pkg::CmdMultiplyShort, .pdi(1), .sdi(1))),
    .LONGEST(pqg_size_pkg::max(N, 2 * H)), .WIPE_CYCLES(WipeCycles)
  ) u_shell (
    .clear_o(clear), .wipe_addr_o(wipe_addr), .start_o(start), .command_o(command), .finish_i(finish),
    .result_i(bad_length_q ? pqg_pkg::StatusBadLength : bad_key_q ? pqg_pkg::StatusBadKey : pqg_pkg::StatusDone),
    .public_length_i(pqg_pkg::length_of(N)), .public_o(dense), .public_valid_o(dense_offered),
    .public_ready_i(&dense_byte_q),
    .secret_length_i(pqg_pkg::length_of(2 * H)), .secret_o(sparse), .secret_valid_o(sparse_offered),
    .secret_ready_i(&sparse_half_q),
    .ask_i(1'b0), .ask_length_i('0), .random_o(), .random_valid_o(), .random_ready_i(1'b0),
    .public_out_length_i('0), .public_out_i('0), .public_out_valid_i(1'b0), .public_out_ready_o(),
    .secret_out_length_i(short_q ? pqg_pkg::length_of(Short) : pqg_pkg::length_of(N)), .secret_out_i(word_q),
    .secret_out_valid_i(word_valid_q), .secret_out_ready_o(word_ready),
    .*
  );
  /* verilator lint_on PINCONNECTEMPTY */
endmodule
