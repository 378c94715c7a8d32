// Rainbow as submitted to NIST's round 1, with two layers of OIL variables each: signing and verification, SHA-256
// included. Rainbow is broken; never protect real data with it.
// Commands: LOAD_PK, LOAD_SK, SIGN and VERIFY. One RAM holds either key, so each load evicts the other.
// Timing: signing depends only on the message's length and on how often the specification redraws vinegar or salt.
// Secrets: reset and zeroize_i wipe everything, in a cycle for each line of the key RAM.
module pqg_rainbow #(
  parameter int BITS    = 4,   // 4 for GF(16), 8 for GF(256)
  parameter int VINEGAR = 32,  // v1
  parameter int OIL     = 32,  // o1 and o2
  parameter int LANES   = OIL  // rows of OIL multipliers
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
  localparam int M = 2 * OIL;
  localparam int N = VINEGAR + M;

  if (VINEGAR < 4 || VINEGAR * BITS % 8 != 0 || OIL * BITS % 8 != 0 || M * BITS > 512) begin : gen_bad_sizes
    $error("pqg_rainbow: VINEGAR must be at least 4, OIL at most 32 bytes, and both whole bytes");
  end

  // ---- Layout of the keys; see pqg_mq_pkg.
  // The variables are 1, x and the target z. With the constant 1 among them, linear terms need no pass of their own.

  localparam int EntryBytes = OIL * BITS / 8;
  localparam int NBytes     = N * BITS / 8;
  localparam int Variables  = 1 + N + M;
  localparam int Rows1      = 1 + VINEGAR;
  localparam int Rows2      = Rows1 + OIL;
  localparam int Groups     = pqg_size_pkg::ceil_div(OIL, LANES);
  localparam int TParts     = pqg_size_pkg::ceil_div(N, OIL);
  localparam int SLines     = pqg_mq_pkg::chunks(1 + N, M, LANES);
  localparam int HalfLines  = pqg_mq_pkg::triangle_lines(1 + N, LANES);
  localparam int AtT        = 0;
  localparam int AtS        = AtT + TParts * pqg_mq_pkg::chunks(1, N, LANES);
  localparam int AtMatrix1  = AtS + 2 * SLines;
  localparam int AtMatrix2  = AtMatrix1 + Rows1 * Groups;
  localparam int AtSquare1  = AtMatrix2 + Rows2 * Groups;
  localparam int AtSquare2  = AtSquare1 + pqg_mq_pkg::triangle_lines(Rows1, LANES);
  localparam int Lines      = pqg_size_pkg::max(2 * HalfLines, AtSquare2 + pqg_mq_pkg::triangle_lines(Rows2, LANES));

  localparam int PkBytes = (N + 1) * (N + 2) * EntryBytes + 1;
  localparam int SkBytes = (N + 1) * NBytes + (M + 1) * 2 * EntryBytes + 1
                           + (OIL * (Rows1 + Rows2) + (Rows1 * (Rows1 + 1) + Rows2 * (Rows2 + 1)) / 2) * EntryBytes;

  // A quadratic block in `count` variables has its linear terms first, then its products, then its constant.
  function automatic pqg_mq_pkg::section_t quadratic(int step, int base, int count);
    return pqg_mq_pkg::entries(pqg_mq_pkg::Triangle, step == 1 ? pqg_mq_pkg::ByRowToDiagonal : pqg_mq_pkg::ByRow, base,
                               step == 2 ? 0 : 1, step == 2 ? 0 : count, step == 1 ? 1 : 0, 0, EntryBytes);
  endfunction

  // A layer has its oil terms, its vinegar-oil terms, and a quadratic block in its vinegar.
  function automatic pqg_mq_pkg::section_t layer(int step, int at_matrix, int at_square, int vinegar);
    if (step >= 2) return quadratic(step - 2, at_square, vinegar);
    return pqg_mq_pkg::entries(pqg_mq_pkg::Matrix, pqg_mq_pkg::BySpread, at_matrix, 0, OIL - 1, step, step * vinegar,
                               EntryBytes);
  endfunction

  function automatic pqg_mq_pkg::section_t key_section(bit of_secret, int index);
    if (index >= (of_secret ? 14 : 3)) return pqg_mq_pkg::end_of_key();
    if (!of_secret) return pqg_mq_pkg::in_parts(quadratic(index, 0, N), 2 * EntryBytes, HalfLines);
    if (index == 0) return pqg_mq_pkg::columns(AtT, 1, N, NBytes, EntryBytes, LANES);
    if (index == 1) return pqg_mq_pkg::extra(0, NBytes, EntryBytes);
    if (index == 2) return pqg_mq_pkg::columns(AtS, 1 + N, M, 2 * EntryBytes, EntryBytes, LANES);
    if (index == 3) return pqg_mq_pkg::extra(TParts, 2 * EntryBytes, EntryBytes);
    if (index < 9) return layer(index - 4, AtMatrix1, AtSquare1, VINEGAR);
    return layer(index - 9, AtMatrix2, AtSquare2, VINEGAR + OIL);
  endfunction

  // Index 1 of each pair is for the second layer, or the second half of the public polynomials.
  localparam pqg_mq_pkg::pass_t [1:0] SquarePass = {pqg_mq_pkg::row_pass(pqg_mq_pkg::Triangle, AtSquare2, Rows2),
                                                    pqg_mq_pkg::row_pass(pqg_mq_pkg::Triangle, AtSquare1, Rows1)};
  localparam pqg_mq_pkg::pass_t [1:0] MatrixPass = {pqg_mq_pkg::row_pass(pqg_mq_pkg::Matrix, AtMatrix2, Rows2),
                                                    pqg_mq_pkg::row_pass(pqg_mq_pkg::Matrix, AtMatrix1, Rows1)};
  localparam pqg_mq_pkg::pass_t [1:0] PublicPass = {pqg_mq_pkg::row_pass(pqg_mq_pkg::Triangle, HalfLines, 1 + N),
                                                    pqg_mq_pkg::row_pass(pqg_mq_pkg::Triangle, 0, 1 + N)};
  localparam pqg_mq_pkg::pass_t [1:0] TargetPass = {
    pqg_mq_pkg::linear_pass(AtS + SLines, 1, 1 + N, M, LANES, 1'b0, 1'b1),
    pqg_mq_pkg::linear_pass(AtS, 1, 1 + N, M, LANES, 1'b0, 1'b1)
  };
  localparam pqg_mq_pkg::pass_t FinalPass = pqg_mq_pkg::linear_pass(AtT, TParts, 1, N, LANES, 1'b1, 1'b1);

  // ---- Control

  typedef enum logic [3:0] {
    StIdle, StVinegar, StSalt, StSquare, StMatrix, StTarget, StSolve, StEliminate, StOil, StTransform, StCollect,
    StSend, StSignature, StPublic, StCompare
  } state_e;

  localparam int WipeW  = pqg_size_pkg::index_bits(Lines + 1);
  localparam int IndexW = pqg_size_pkg::index_bits(N);

  state_e                    state_q, state_d;
  logic                      second_q, second_d, oil_second_q;
  logic [8:0]                draws_q;
  pqg_pkg::cmd_e             command;
  pqg_pkg::status_e          result, key_result;
  pqg_pkg::beat_t            public_beat, secret_beat, random_beat;
  pqg_mq_pkg::pass_t         pass;
  logic [OIL-1:0][BITS-1:0]  sum;
  logic [1:0][OIL*BITS-1:0]  target;
  logic clear, wipe, start, finish, ask, public_valid, secret_valid, random_valid, out_ready, out_last;
  logic key_ready, key_finish, signs, verifies;
  logic pass_valid, pass_ready, row_summed, settled, solve_ready, solved, singular, emit, oil_valid, oil_last;
  logic drawing, hashing, message_ready, salt_valid, target_valid, last_part, reject_signature_length, reject_mismatch;

  assign drawing                 = state_q == StVinegar || state_q == StSalt;
  assign hashing                 = state_q != StIdle && state_q != StSignature;
  assign reject_signature_length = public_beat.bad;
  assign reject_mismatch         = sum != target[second_q];

  always_comb begin
    state_d    = state_q;
    second_d   = second_q;
    finish     = 1'b0;
    result     = pqg_pkg::StatusDone;
    ask        = 1'b0;
    emit       = 1'b0;
    pass       = MatrixPass[second_q];
    pass_valid = 1'b0;

    case (state_q)
      StIdle: begin
        finish = key_finish;
        result = key_result;
        ask    = signs;
        if (signs || verifies) state_d = signs ? StVinegar : StSignature;
      end

      // The salt may be drawn only once the first layer is known to be solvable, so that layer is eliminated
      // twice: first without a right-hand side, and again after the hash.
      StVinegar, StSalt: begin
        finish = random_valid && random_beat.bad;
        result = pqg_pkg::StatusBadLength;
        if (random_valid && random_beat.last) state_d = state_q == StVinegar ? StMatrix : StSquare;
      end
      // The second layer starts while the first one's oil still arrives: row i needs no variable beyond i.
      StSquare: begin
        pass       = SquarePass[second_q];
        pass_valid = 1'b1;
        if (pass_ready) state_d = StMatrix;
      end
      StMatrix: begin
        pass_valid = 1'b1;
        if (pass_ready) state_d = salt_valid ? StTarget : StSolve;
      end
      StTarget: begin
        pass       = TargetPass[second_q];
        pass_valid = target_valid;
        if (pass_valid && pass_ready) state_d = StSolve;
      end
      StSolve: if (solve_ready) state_d = StEliminate;
      StEliminate: begin
        result = pqg_pkg::StatusFailed;
        if (solved && draws_q[8]) begin
          finish = 1'b1;
        end else if (solved && (singular || !salt_valid)) begin
          ask      = 1'b1;
          second_d = 1'b0;
          state_d  = singular && !salt_valid ? StVinegar : StSalt;
        end else if (solved) begin
          emit     = 1'b1;
          second_d = 1'b1;
          state_d  = second_q ? StOil : StSquare;
        end
      end
      StOil: if (oil_last) state_d = StTransform;
      StTransform, StCollect: begin
        pass       = FinalPass;
        pass_valid = state_q == StTransform;
        if (pass_valid && pass_ready) state_d = StCollect;
        if (row_summed && last_part) state_d = StSend;
      end
      StSend: finish = out_ready && out_last;

      StSignature: begin
        finish = public_valid && reject_signature_length;
        result = pqg_pkg::StatusRejected;
        if (public_valid && public_beat.last) state_d = StPublic;
      end
      StPublic: begin
        pass       = PublicPass[second_q];
        pass_valid = 1'b1;
        if (pass_ready) state_d = StCompare;
      end
      StCompare: begin
        result = reject_mismatch ? pqg_pkg::StatusRejected : pqg_pkg::StatusAccepted;
        if (settled && target_valid) begin
          finish   = second_q || reject_mismatch;
          second_d = 1'b1;
          state_d  = StPublic;
        end
      end
      default: state_d = StIdle;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear || finish) begin
      state_q      <= StIdle;
      second_q     <= 1'b0;
      oil_second_q <= 1'b0;
      draws_q      <= '0;
    end else begin
      state_q  <= state_d;
      second_q <= second_d;
      if (emit) oil_second_q <= second_q;
      if (ask) draws_q <= draws_q + 1'b1;  // the specification fails at 256, counting vinegar and salts together
    end
  end

  // ---- Units

  pqg_mq_pkg::section_t [31:0]         sections;
  pqg_pkg::beat_t                      word;
  logic [4:0]                          section_index;
  logic [WipeW-1:0]                    shell_wipe_addr, wipe_addr;
  logic [$clog2(Lines)-1:0]            address;
  logic [BITS-1:0][OIL-1:0]            line[LANES];
  logic [(TParts+2)*OIL-1:0][BITS-1:0] extras;
  logic [N-1:0][BITS-1:0]              x, t;
  logic [127:0]                        salt;
  logic [63:0]                         out_word;
  logic [$clog2(OIL)-1:0]              oil_index;
  logic [BITS-1:0]                     oil;
  logic                                read, unused_ready, unused_bits;

  for (genvar i = 0; i < 32; i++) begin : gen_sections
    localparam pqg_mq_pkg::section_t Section = key_section(i >= 16, i % 16);
    assign sections[i] = Section;
  end

  for (genvar e = 0; e < N; e++) begin : gen_t
    localparam int Place = pqg_mq_pkg::place(e, N, OIL);
    assign t[e] = extras[Place];
  end

  assign word        = drawing ? random_beat : public_beat;
  assign unused_bits = ^{wipe_addr, extras, word};

  pqg_shell #(
    .OFFERS(pqg_pkg::offer(pqg_pkg::CmdLoadPk, .pdi(1))
            | pqg_pkg::offer(pqg_pkg::CmdLoadSk, .sdi(1))
            | pqg_pkg::offer(pqg_pkg::CmdSign, .pdi(1))
            | pqg_pkg::offer(pqg_pkg::CmdVerify, .pdi(2), .verdict(1))),
    .LONGEST(pqg_size_pkg::max(PkBytes, SkBytes)), .WIPE_CYCLES(Lines + 1)
  ) u_shell (
    .clear_o(clear), .wipe_addr_o(shell_wipe_addr), .start_o(start), .command_o(command), .finish_i(finish),
    .result_i(result),
    .public_length_i(command == pqg_pkg::CmdLoadPk ? pqg_pkg::length_of(PkBytes) : pqg_pkg::length_of(NBytes + 16)),
    .public_o(public_beat), .public_valid_o(public_valid),
    .public_ready_i(key_ready || state_q == StSignature || (hashing && message_ready)),
    .secret_length_i(pqg_pkg::length_of(SkBytes)), .secret_o(secret_beat), .secret_valid_o(secret_valid),
    .secret_ready_i(key_ready),
    .ask_i(ask), .ask_length_i(state_d == StSalt ? pqg_pkg::length_of(16) : pqg_pkg::length_of(VINEGAR * BITS / 8)),
    .random_o(random_beat), .random_valid_o(random_valid), .random_ready_i(drawing),
    .public_out_length_i(pqg_pkg::length_of(NBytes + 16)), .public_out_i(out_word),
    .public_out_valid_i(state_q == StSend), .public_out_ready_o(out_ready),
    .secret_out_length_i('0), .secret_out_i('0), .secret_out_valid_i(1'b0), .secret_out_ready_o(unused_ready), .*
  );

  pqg_mq_key #(
    .BITS(BITS), .SIZE(OIL), .LANES(LANES), .LINES(Lines), .VARIABLES(Variables), .EXTRAS(TParts + 2),
    .GRAIN(pqg_mq_pkg::grain(EntryBytes | NBytes))
  ) u_key (
    .clk_i, .clear_i(clear), .wipe_addr_i(shell_wipe_addr), .wipe_o(wipe), .wipe_addr_o(wipe_addr),
    .start_i(start), .command_i(command), .finish_o(key_finish), .result_o(key_result), .sign_o(signs),
    .verify_o(verifies), .section_index_o(section_index), .section_i(sections[section_index]),
    .public_i(public_beat), .secret_i(secret_beat), .beat_valid_i(secret_valid || public_valid),
    .beat_ready_o(key_ready), .read_i(read), .address_i(address), .line_o(line), .extras_o(extras)
  );

  pqg_mq_engine #(
    .BITS(BITS), .ENCODING(pqg_gf_pkg::Tower), .SIZE(OIL), .LANES(LANES), .LINES(Lines), .VARIABLES(Variables),
    .ROWS(1 + N)
  ) u_engine (
    .clk_i, .clear_i(wipe), .wipe_addr_i(wipe_addr[pqg_size_pkg::index_bits(Groups)-1:0]),
    .read_o(read), .address_o(address), .line_i(line),
    .variables_i({target, x, BITS'(1)}), .offsets_i({extras[TParts*OIL+:M], t, BITS'(0)}), .initial_sum_i('0),
    .pass_i(pass), .pass_valid_i(pass_valid), .pass_ready_o(pass_ready), .sum_o(sum), .row_summed_o(row_summed),
    .settled_o(settled), .solve_valid_i(state_q == StSolve), .solve_ready_o(solve_ready), .solved_o(solved),
    .singular_o(singular), .emit_i(emit), .solution_index_o(oil_index), .solution_value_o(oil),
    .solution_last_o(oil_last), .solution_valid_o(oil_valid)
  );

  pqg_mq_signature #(.BITS(BITS), .COUNT(N), .VINEGAR(VINEGAR), .SIZE(OIL)) u_signature (
    .clk_i, .clear_i(clear || state_q == StIdle),
    .destination_i(state_q == StVinegar ? pqg_mq_pkg::ToVinegar
                                        : state_q == StSalt ? pqg_mq_pkg::ToSalt : pqg_mq_pkg::ToSignature),
    .word_i(word.data), .word_last_i(word.last),
    .word_valid_i(drawing ? random_valid : state_q == StSignature && public_valid),
    .oil_index_i(IndexW'(oil_second_q ? VINEGAR + OIL : VINEGAR) + IndexW'(oil_index)), .oil_i(oil),
    .oil_valid_i(oil_valid), .part_i(sum), .part_last_o(last_part),
    .part_valid_i(row_summed && (state_q == StTransform || state_q == StCollect)),
    .variables_o(x), .salt_o(salt), .salt_valid_o(salt_valid), .drop_salt_i(ask),
    .out_word_o(out_word), .out_last_o(out_last), .out_taken_i(state_q == StSend && out_ready)
  );

  pqg_rainbow_hash #(.BYTES(2 * EntryBytes)) u_hash (
    .clk_i, .clear_i(clear || !hashing), .message_i(public_beat), .message_valid_i(public_valid),
    .message_ready_o(message_ready), .salt_i(salt), .salt_valid_i(salt_valid), .target_o(target),
    .target_valid_o(target_valid)
  );
endmodule
