// SPDX-License-Identifier: Apache-2.0
// All that Rainbow and UOV have in common behind pqg_shell: the key, the engine and the variables, and with them the
// loads, verification and the end of signing. The scheme brings its key's layout, its hash, and the search for the
// variables: from sign_o on it has the engine, until it has found them or gives up.
// Timing: nothing depends on a secret. Verification stops after the first half of the polynomials that differs.
// Stalls: only the output stream, and the wait for the target. The scheme may not give up within a solve;
//         finish_o follows give_up_i by a cycle, in which the scheme is not heeded.
// Secrets: hold clear_i as pqg_mq_key asks. The variables and the salt are also cleared after each command.
module pqg_mq_core #(
  parameter  int BITS       = 8,
  parameter  int ENCODING   = 0,
  parameter  int SIZE       = 8,     // oil variables, and equations, in a layer
  parameter  int LAYERS     = 1,     // 1 or 2; verification takes a pass for each
  parameter  int VINEGAR    = 8,
  parameter  int LANES      = 4,
  parameter  int PAD        = 0,     // see pqg_mq_pkg
  parameter  int LINES      = 16,
  parameter  int VARIABLES  = 16,    // these four as in pqg_mq_engine
  parameter  int ROWS       = 16,
  parameter  bit TRANSPOSED = 1'b0,
  parameter  int BANKS      = 1,
  parameter  int EXTRAS     = 1,     // these three as in pqg_mq_key
  parameter  int GRAIN      = 1,
  parameter  bit LUT_RAM    = 1'b0,
  parameter  bit IN_PLACE   = 1'b0,  // these two as in pqg_mq_signature
  parameter  bit SALTED     = 1'b1,
  parameter  int TWIN_AT    = 0,     // unless these are equal, pqg_mq_twin_engine has LANES more lanes for these lines
  parameter  int TWIN_STOP  = 0,
  parameter  bit DEEP       = 1'b0,  // more stages, for a faster clock on few lanes; see pqg_mq_engine and pqg_mq_key
  localparam int Count      = VINEGAR + LAYERS * SIZE,
  localparam int WipeW      = pqg_size_pkg::index_bits(LINES + 1)
) (
  input  logic                             clk_i,
  input  logic                             clear_i,
  input  logic [WipeW-1:0]                 wipe_addr_i,

  // Towards the shell
  input  logic                             start_i,
  input  pqg_pkg::cmd_e                    command_i,
  output logic                             finish_o,
  output pqg_pkg::status_e                 result_o,
  input  pqg_pkg::beat_t                   public_i,
  input  logic                             public_valid_i,
  output logic                             public_ready_o,
  input  pqg_pkg::beat_t                   secret_i,
  input  logic                             secret_valid_i,
  output logic                             secret_ready_o,
  output logic [63:0]                      out_word_o,
  output logic                             out_valid_o,
  input  logic                             out_ready_i,

  // The scheme's layout, and what its passes multiply
  input  pqg_mq_pkg::section_t [31:0]      sections_i,  // from 0 the public key's, and from 16 the secret key's
  input  pqg_mq_pkg::pass_t [LAYERS-1:0]   public_passes_i,
  input  pqg_mq_pkg::pass_t                final_pass_i,
  output logic [EXTRAS*SIZE-1:0][BITS-1:0] extras_o,
  output logic [Count-1:0][BITS-1:0]       x_o,
  input  logic [VARIABLES-1:0][BITS-1:0]   variables_i,
  input  logic [VARIABLES-1:0][BITS-1:0]   offsets_i,
  input  logic [SIZE-1:0][BITS-1:0]        initial_sum_i,

  // The scheme's hash
  output logic                             hashing_o,  // public_i is the message
  input  logic                             message_ready_i,
  output logic [127:0]                     salt_o,
  output logic                             salt_valid_o,
  input  logic                             drop_salt_i,
  input  logic [LAYERS-1:0][SIZE*BITS-1:0] target_i,
  input  logic                             target_valid_i,
  input  logic                             target_bad_i,  // with target_valid_i: it came with a wrong length

  // The scheme's search
  output logic                             sign_o,
  input  logic                             give_up_i,
  input  pqg_pkg::status_e                 cause_i,
  input  pqg_mq_pkg::drawn_t               drawn_i,
  input  logic                             drawn_valid_i,
  input  pqg_mq_pkg::pass_t                pass_i,
  input  logic                             pass_valid_i,
  output logic                             pass_ready_o,
  input  logic                             solve_valid_i,
  output logic                             solve_ready_o,
  output logic                             solving_o,
  output logic                             solved_o,
  output logic                             singular_o,
  input  logic [LAYERS-1:0]                accept_i,   // with solved_o: the solution is this layer's oil
  input  logic                             found_i     // with the last accept_i or later: the search is over
);
  localparam int AddrW = pqg_size_pkg::index_bits(LINES);
  localparam int RowW  = pqg_mq_pkg::row_bits(ROWS, LANES);
  localparam int PartW = pqg_mq_pkg::part_bits(IN_PLACE ? VINEGAR : Count, SIZE);

  // The sum is compared with the target in pieces. If they are short, the last gates stand behind the register.
  localparam int PieceW = DEEP ? 16 : SIZE * BITS;
  localparam int Pieces = pqg_size_pkg::ceil_div(SIZE * BITS, PieceW);

  typedef enum logic [2:0] {StIdle, StSearch, StOil, StTransform, StSend, StSignature, StPublic, StCompare} state_e;

  state_e                        state_q, state_d;
  logic                          second_q, second_d, compared_q, bad_signature_q;
  logic [Pieces-1:0]             differs_q;
  logic [Pieces-1:0][PieceW-1:0] difference;
  logic [LAYERS-1:0]             accepted_q;
  pqg_pkg::status_e              key_result, result;
  pqg_mq_pkg::pass_t             pass;
  logic [SIZE-1:0][BITS-1:0]     sum, target;
  logic key_finish, verifies, pass_valid, settled, oil_last, out_complete, out_last, mapping, in_signature, second;
  logic ends, reject_signature_length, reject_target_length, reject_mismatch, rejected;

  assign second         = LAYERS > 1 && second_q;
  assign target         = second ? target_i[LAYERS-1] : target_i[0];
  assign mapping        = state_q == StTransform || state_q == StSend;
  assign in_signature   = state_q == StSignature;
  assign difference     = (Pieces * PieceW)'(target) ^ (Pieces * PieceW)'(sum);
  assign public_ready_o = secret_ready_o || in_signature || (hashing_o && message_ready_i);
  assign out_valid_o    = mapping && out_complete;

  assign reject_signature_length = public_i.bad;
  assign reject_target_length    = target_bad_i;
  assign reject_mismatch         = differs_q != '0;
  assign rejected                = reject_target_length || reject_mismatch;

  always_comb begin
    state_d    = state_q;
    second_d   = second_q;
    ends       = 1'b0;
    result     = pqg_pkg::StatusDone;
    pass       = pass_i;
    pass_valid = 1'b0;

    unique case (state_q)
      StIdle: begin
        ends     = key_finish;
        result   = key_result;
        second_d = 1'b0;
        if (sign_o) state_d = StSearch;
        else if (verifies) state_d = StSignature;
      end

      StSearch: begin
        ends       = give_up_i;
        result     = cause_i;
        pass_valid = pass_valid_i;
        if (found_i) state_d = TRANSPOSED ? StOil : StTransform;
      end
      StOil: if (oil_last) state_d = StTransform;
      StTransform: begin
        pass           = final_pass_i;
        pass.completes = 1'b1;
        pass_valid     = 1'b1;
        if (pass_ready_o) state_d = StSend;
      end
      StSend: ends = out_ready_i && out_last;

      StSignature: if (public_valid_i && public_i.last) state_d = StPublic;
      StPublic: begin
        pass       = second ? public_passes_i[LAYERS-1] : public_passes_i[0];
        pass_valid = 1'b1;
        if (pass_ready_o) state_d = StCompare;
      end
      StCompare: begin
        result = rejected ? pqg_pkg::StatusRejected : pqg_pkg::StatusAccepted;
        if (compared_q) begin
          ends     = rejected || second || LAYERS == 1;
          second_d = 1'b1;
          state_d  = StPublic;
        end
      end
    endcase

    // A cycle late, since the check of the length is a long path.
    if (bad_signature_q) begin
      ends   = 1'b1;
      result = pqg_pkg::StatusRejected;
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || ends) begin
      state_q         <= StIdle;
      hashing_o       <= 1'b0;
      second_q        <= 1'b0;
      accepted_q      <= '0;
      bad_signature_q <= 1'b0;
    end else begin
      state_q         <= state_d;
      hashing_o       <= state_d != StIdle && state_d != StSignature;
      second_q        <= second_d;
      accepted_q      <= accept_i;
      bad_signature_q <= in_signature && public_valid_i && reject_signature_length;
    end
    finish_o   <= ends && !clear_i;
    result_o   <= result;
    compared_q <= state_q == StCompare && settled && target_valid_i;
    for (int i = 0; i < Pieces; i++) differs_q[i] <= state_q != StCompare || difference[i] != '0;
  end

  // ---- Units

  logic [4:0]                section_index;
  logic [WipeW-1:0]          wipe_addr;
  logic [AddrW-1:0]          address, written_line;
  logic [BITS-1:0][SIZE-1:0] line[LANES], written;
  logic [LANES-1:0]          write;
  logic [SIZE-1:0][BITS-1:0] solution;
  logic [$clog2(SIZE)-1:0]   oil_index;
  logic [BITS-1:0]           oil;
  logic [RowW-1:0]           summed_row;
  logic                      wipe, read, row_summed, completes, oil_valid, unused_bits;

  assign unused_bits = ^{wipe_addr, summed_row};

  pqg_mq_key #(
    .BITS(BITS), .SIZE(SIZE), .LANES(LANES), .PAD(PAD), .LINES(LINES), .VARIABLES(VARIABLES), .EXTRAS(EXTRAS),
    .GRAIN(GRAIN), .LUT_RAM(LUT_RAM), .DEEP(DEEP)
  ) u_key (
    .clk_i, .clear_i, .wipe_addr_i, .wipe_o(wipe), .wipe_addr_o(wipe_addr),
    .start_i, .command_i, .finish_o(key_finish), .result_o(key_result), .sign_o, .verify_o(verifies),
    .section_index_o(section_index), .section_i(sections_i[section_index]),
    .public_i, .secret_i, .beat_valid_i(secret_valid_i || public_valid_i), .beat_ready_o(secret_ready_o),
    .read_i(read), .address_i(address), .line_o(line), .extras_o,
    .write_o(write), .written_line_o(written_line), .written_o(written)
  );

  if (TWIN_AT == TWIN_STOP) begin : gen_engine
    localparam int MatrixW = pqg_size_pkg::index_bits(BANKS * pqg_size_pkg::ceil_div(SIZE, LANES));

    logic unused_writes;
    assign unused_writes = ^{write, written_line, written};

    pqg_mq_engine #(
      .BITS(BITS), .ENCODING(ENCODING), .SIZE(SIZE), .LANES(LANES), .PAD(PAD), .TRANSPOSED(TRANSPOSED), .BANKS(BANKS),
      .LINES(LINES), .VARIABLES(VARIABLES), .ROWS(ROWS), .DEEP(DEEP)
    ) u_engine (
      .*, .clear_i(wipe), .wipe_addr_i(wipe_addr[MatrixW-1:0]), .read_o(read), .address_o(address), .line_i(line),
      .pass_i(pass), .pass_valid_i(pass_valid), .sum_o(sum), .row_summed_o(row_summed), .summed_row_o(summed_row),
      .completes_o(completes), .settled_o(settled), .solve_valid_i(solve_valid_i && state_q == StSearch),
      .solution_o(solution), .emit_i(TRANSPOSED && accept_i != '0), .solution_index_o(oil_index),
      .solution_value_o(oil), .solution_last_o(oil_last), .solution_valid_o(oil_valid)
    );
  end else begin : gen_twin
    if (TRANSPOSED || DEEP || BANKS != 1 || LANES != SIZE) begin : gen_bad_twin
      $error("pqg_mq_core: the twin engine needs a plain and shallow system, one bank and a lane for each row");
    end

    assign {oil_index, oil, oil_last, oil_valid} = '0;

    pqg_mq_twin_engine #(
      .BITS(BITS), .ENCODING(ENCODING), .SIZE(SIZE), .PAD(PAD), .LINES(LINES), .VARIABLES(VARIABLES), .ROWS(ROWS),
      .MATRIX_AT(TWIN_AT), .MATRIX_STOP(TWIN_STOP)
    ) u_engine (
      .*, .clear_i(wipe), .stop_i(state_q == StIdle), .read_o(read), .address_o(address), .line_i(line),
      .write_i(write), .written_line_i(written_line), .written_i(written), .pass_i(pass), .pass_valid_i(pass_valid),
      .sum_o(sum), .row_summed_o(row_summed), .summed_row_o(summed_row), .completes_o(completes), .settled_o(settled),
      .solve_valid_i(solve_valid_i && state_q == StSearch), .solution_o(solution)
    );
  end

  pqg_mq_pkg::drawn_t offered, word;
  logic               offered_valid, word_valid;

  assign offered       = in_signature ? {pqg_mq_pkg::ToSignature, public_i.data, public_i.last} : drawn_i;
  assign offered_valid = in_signature ? public_valid_i : drawn_valid_i;

  // The last word is still in time, since a pass reads its first variables a cycle after it begins.
  if (DEEP) begin : gen_word_later
    always_ff @(posedge clk_i) {word, word_valid} <= {offered, offered_valid};
  end else begin : gen_word_at_once
    assign {word, word_valid} = {offered, offered_valid};
  end

  // A transposed system gives its solution an element a cycle, and a plain one all at once.
  pqg_mq_signature #(
    .BITS(BITS), .VINEGAR(VINEGAR), .SIZE(SIZE), .LAYERS(LAYERS), .IN_PLACE(IN_PLACE), .SALTED(SALTED)
  ) u_signature (
    .clk_i, .clear_i(clear_i || state_q == StIdle),
    .destination_i(word.destination), .word_i(word.data), .word_last_i(word.last), .word_valid_i(word_valid),
    .oil_index_i(oil_index), .oil_i(oil), .oil_valid_i(TRANSPOSED && oil_valid),
    .layer_i(solution), .layer_valid_i(TRANSPOSED ? '0 : accepted_q),
    .part_i(sum), .part_index_i(PartW'(summed_row)), .part_completes_i(completes), .part_valid_i(row_summed),
    .variables_o(x_o), .salt_o, .salt_valid_o, .drop_salt_i,
    .out_word_o, .out_complete_o(out_complete), .out_last_o(out_last), .out_taken_i(out_valid_o && out_ready_i)
  );
endmodule
