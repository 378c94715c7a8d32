// UOV with expanded keys, in N variables and M equations: signing and verification, SHAKE256 included.
// Commands: LOAD_PK, LOAD_SK, SIGN and VERIFY. One RAM holds either key, so each load evicts the other.
// Timing: signing depends only on the message's length and on how often the specification redraws the vinegar.
// Secrets: reset and zeroize_i wipe everything, in a cycle for each line of the key RAM.
module pqg_uov #(
  parameter int BITS  = 8,  // 4 for GF(16), 8 for GF(256)
  parameter int N     = 119,
  parameter int M     = 45,
  parameter int LANES = 12  // rows of M multipliers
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
  localparam int V = N - M;

  if (V < M || M < 4 || V * BITS % 8 != 0 || M * BITS % 8 != 0) begin : gen_bad_sizes
    $error("pqg_uov: M must be at least 4, N at least 2 M, and both whole bytes");
  end

  // ---- Layout of the keys; see pqg_mq_pkg. P1, P2 and P3 join into one triangle, with column j as its row j.

  localparam int EntryBytes = M * BITS / 8;
  localparam int VBytes     = V * BITS / 8;
  localparam int Groups     = pqg_size_pkg::ceil_div(M, LANES);
  localparam int OParts     = pqg_size_pkg::ceil_div(V, M);
  localparam int SeedParts  = pqg_size_pkg::ceil_div(32, EntryBytes);
  localparam int AtS        = pqg_mq_pkg::triangle_lines(V, LANES);
  localparam int AtO        = AtS + V * Groups;
  localparam int Lines      = pqg_size_pkg::max(pqg_mq_pkg::triangle_lines(N, LANES),
                                           AtO + OParts * pqg_mq_pkg::chunks(V, M, LANES));

  localparam int PkBytes        = N * (N + 1) / 2 * EntryBytes;
  localparam int SkBytes        = 32 + M * VBytes + (V * (V + 1) / 2 + V * M) * EntryBytes;
  localparam int SignatureBytes = VBytes + EntryBytes + 16;

  localparam pqg_mq_pkg::section_t P2 =
      pqg_mq_pkg::entries(pqg_mq_pkg::Triangle, pqg_mq_pkg::BySpread, 0, 0, V - 1, V, N - 1, EntryBytes);
  localparam pqg_mq_pkg::section_t S =
      pqg_mq_pkg::entries(pqg_mq_pkg::Matrix, pqg_mq_pkg::ByRow, AtS, 0, V - 1, 0, M - 1, EntryBytes);

  function automatic pqg_mq_pkg::section_t upper_triangle(int first, int last);
    return pqg_mq_pkg::entries(pqg_mq_pkg::Triangle, pqg_mq_pkg::BySpreadFromDiagonal, 0, first, last, first, last,
                               EntryBytes);
  endfunction

  function automatic pqg_mq_pkg::section_t public_section(int index);
    if (index == 0) return upper_triangle(0, V - 1);
    if (index == 1) return P2;
    if (index == 2) return upper_triangle(V, N - 1);
    return pqg_mq_pkg::end_of_key();
  endfunction

  function automatic pqg_mq_pkg::section_t secret_section(int index);
    if (index == 0) return pqg_mq_pkg::extra(0, 32, EntryBytes);
    if (index == 1) return pqg_mq_pkg::columns(AtO, V, M, VBytes, EntryBytes, LANES);
    if (index == 2) return upper_triangle(0, V - 1);
    if (index == 3) return S;
    return pqg_mq_pkg::end_of_key();
  endfunction

  localparam pqg_mq_pkg::pass_t MatrixPass = pqg_mq_pkg::row_pass(pqg_mq_pkg::Matrix, AtS, V);
  localparam pqg_mq_pkg::pass_t SquarePass = pqg_mq_pkg::row_pass(pqg_mq_pkg::Triangle, 0, V);
  localparam pqg_mq_pkg::pass_t PublicPass = pqg_mq_pkg::row_pass(pqg_mq_pkg::Triangle, 0, N);
  localparam pqg_mq_pkg::pass_t FinalPass  = pqg_mq_pkg::linear_pass(AtO, OParts, V, M, LANES, 1'b1, 1'b0);

  // ---- Control

  typedef enum logic [3:0] {
    StIdle, StSalt, StVinegar, StMatrix, StSquare, StSolve, StEliminate, StOil, StTransform, StCollect, StSend,
    StSignature, StPublic, StCompare
  } state_e;

  localparam int         WipeW   = pqg_size_pkg::index_bits(Lines + 1);
  localparam int         IndexW  = pqg_size_pkg::index_bits(N);
  localparam logic [7:0] LastCtr = 8'd254;

  state_e                 state_q, state_d;
  pqg_pkg::cmd_e          command;
  pqg_pkg::status_e       result, key_result;
  pqg_pkg::beat_t         public_beat, secret_beat, random_beat;
  pqg_mq_pkg::pass_t      pass;
  logic [M-1:0][BITS-1:0] sum, target;
  logic [7:0]             ctr;
  logic clear, wipe, start, finish, ask, public_valid, secret_valid, random_valid, out_ready, out_last;
  logic key_ready, key_finish, signs, verifies;
  logic pass_valid, pass_ready, row_summed, settled, solve_ready, solved, singular, emit, oil_valid, oil_last;
  logic hashing, message_ready, salt_valid, vinegar_valid, vinegar_last, target_valid, retry, last_part;
  logic reject_signature_length, reject_mismatch;

  assign hashing                 = state_q != StIdle && state_q != StSignature;
  assign reject_signature_length = public_beat.bad;
  assign reject_mismatch         = sum != target;

  always_comb begin
    state_d    = state_q;
    finish     = 1'b0;
    result     = pqg_pkg::StatusDone;
    ask        = 1'b0;
    emit       = 1'b0;
    retry      = 1'b0;
    pass       = MatrixPass;
    pass_valid = 1'b0;

    case (state_q)
      StIdle: begin
        finish = key_finish;
        result = key_result;
        ask    = signs;
        if (signs || verifies) state_d = signs ? StSalt : StSignature;
      end

      StSalt: begin
        finish = random_valid && random_beat.bad;
        result = pqg_pkg::StatusBadLength;
        if (random_valid && random_beat.last) state_d = StVinegar;
      end
      StVinegar: if (vinegar_valid && vinegar_last) state_d = StMatrix;
      // The matrix comes first, which gives the target's hash time to finish.
      StMatrix: begin
        pass_valid = 1'b1;
        if (pass_ready) state_d = StSquare;
      end
      StSquare: begin
        pass       = SquarePass;
        pass_valid = target_valid;
        if (pass_valid && pass_ready) state_d = StSolve;
      end
      StSolve: if (solve_ready) state_d = StEliminate;
      StEliminate: begin
        result = pqg_pkg::StatusFailed;
        finish = solved && singular && ctr == LastCtr;
        retry  = solved && singular;
        emit   = solved && !singular;
        if (solved) state_d = singular ? StVinegar : StOil;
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
        pass       = PublicPass;
        pass_valid = 1'b1;
        if (pass_ready) state_d = StCompare;
      end
      StCompare: begin
        finish = settled && target_valid;
        result = reject_mismatch ? pqg_pkg::StatusRejected : pqg_pkg::StatusAccepted;
      end
      default: state_d = StIdle;
    endcase
  end

  always_ff @(posedge clk_i) state_q <= clear || finish ? StIdle : state_d;

  // ---- Units

  pqg_mq_pkg::section_t [31:0]      sections;
  logic [4:0]                       section_index;
  logic [WipeW-1:0]                 shell_wipe_addr, wipe_addr;
  logic [$clog2(Lines)-1:0]         address;
  logic [BITS-1:0][M-1:0]           line[LANES];
  logic [SeedParts*M-1:0][BITS-1:0] extras;
  logic [256/BITS-1:0][BITS-1:0]    seed;
  logic [N-1:0][BITS-1:0]           x;
  logic [127:0]                     salt;
  logic [63:0]                      vinegar, out_word;
  logic [$clog2(M)-1:0]             oil_index;
  logic [BITS-1:0]                  oil;
  logic                             read, unused_ready, unused_bits;

  for (genvar i = 0; i < 32; i++) begin : gen_sections
    localparam pqg_mq_pkg::section_t Section = i >= 16 ? secret_section(i - 16) : public_section(i);
    assign sections[i] = Section;
  end

  for (genvar e = 0; e < 256 / BITS; e++) begin : gen_seed
    localparam int Place = pqg_mq_pkg::place(e, 256 / BITS, M);
    assign seed[e] = extras[Place];
  end

  assign unused_bits = ^{wipe_addr, extras, random_beat.bytes};

  pqg_shell #(
    .OFFERS(pqg_pkg::offer(pqg_pkg::CmdLoadPk, .pdi(1))
            | pqg_pkg::offer(pqg_pkg::CmdLoadSk, .sdi(1))
            | pqg_pkg::offer(pqg_pkg::CmdSign, .pdi(1))
            | pqg_pkg::offer(pqg_pkg::CmdVerify, .pdi(2), .verdict(1))),
    .LONGEST(pqg_size_pkg::max(PkBytes, SkBytes)), .WIPE_CYCLES(Lines + 1)
  ) u_shell (
    .clear_o(clear), .wipe_addr_o(shell_wipe_addr), .start_o(start), .command_o(command), .finish_i(finish),
    .result_i(result),
    .public_length_i(command == pqg_pkg::CmdLoadPk ? pqg_pkg::length_of(PkBytes) : pqg_pkg::length_of(SignatureBytes)),
    .public_o(public_beat), .public_valid_o(public_valid),
    .public_ready_i(key_ready || state_q == StSignature || (hashing && message_ready)),
    .secret_length_i(pqg_pkg::length_of(SkBytes)), .secret_o(secret_beat), .secret_valid_o(secret_valid),
    .secret_ready_i(key_ready),
    .ask_i(ask), .ask_length_i(pqg_pkg::length_of(16)), .random_o(random_beat), .random_valid_o(random_valid),
    .random_ready_i(state_q == StSalt),
    .public_out_length_i(pqg_pkg::length_of(SignatureBytes)), .public_out_i(out_word),
    .public_out_valid_i(state_q == StSend), .public_out_ready_o(out_ready),
    .secret_out_length_i('0), .secret_out_i('0), .secret_out_valid_i(1'b0), .secret_out_ready_o(unused_ready), .*
  );

  pqg_mq_key #(
    .BITS(BITS), .SIZE(M), .LANES(LANES), .LINES(Lines), .VARIABLES(N), .EXTRAS(SeedParts),
    .GRAIN(pqg_mq_pkg::grain(EntryBytes | VBytes))
  ) u_key (
    .clk_i, .clear_i(clear), .wipe_addr_i(shell_wipe_addr), .wipe_o(wipe), .wipe_addr_o(wipe_addr),
    .start_i(start), .command_i(command), .finish_o(key_finish), .result_o(key_result), .sign_o(signs),
    .verify_o(verifies), .section_index_o(section_index), .section_i(sections[section_index]),
    .public_i(public_beat), .secret_i(secret_beat), .beat_valid_i(secret_valid || public_valid),
    .beat_ready_o(key_ready), .read_i(read), .address_i(address), .line_o(line), .extras_o(extras)
  );

  // An entry of S feeds a column of the system, hence TRANSPOSED. The sum over P1 starts from the target.
  pqg_mq_engine #(
    .BITS(BITS), .ENCODING(pqg_gf_pkg::Aes), .SIZE(M), .LANES(LANES), .TRANSPOSED(1'b1), .LINES(Lines), .VARIABLES(N),
    .ROWS(N)
  ) u_engine (
    .clk_i, .clear_i(wipe), .wipe_addr_i(wipe_addr[pqg_size_pkg::index_bits(Groups)-1:0]),
    .read_o(read), .address_o(address), .line_i(line),
    .variables_i(x), .offsets_i('0), .initial_sum_i(state_q == StSquare ? target : '0),
    .pass_i(pass), .pass_valid_i(pass_valid), .pass_ready_o(pass_ready), .sum_o(sum), .row_summed_o(row_summed),
    .settled_o(settled), .solve_valid_i(state_q == StSolve), .solve_ready_o(solve_ready), .solved_o(solved),
    .singular_o(singular), .emit_i(emit), .solution_index_o(oil_index), .solution_value_o(oil),
    .solution_last_o(oil_last), .solution_valid_o(oil_valid)
  );

  pqg_mq_signature #(.BITS(BITS), .COUNT(N), .VINEGAR(V), .SIZE(M), .IN_PLACE(1'b1)) u_signature (
    .clk_i, .clear_i(clear || state_q == StIdle),
    .destination_i(state_q == StVinegar ? pqg_mq_pkg::ToVinegar
                                        : state_q == StSalt ? pqg_mq_pkg::ToSalt : pqg_mq_pkg::ToSignature),
    .word_i      (state_q == StVinegar ? vinegar : state_q == StSalt ? random_beat.data : public_beat.data),
    .word_last_i (state_q == StVinegar ? vinegar_last : state_q == StSalt ? random_beat.last : public_beat.last),
    .word_valid_i(vinegar_valid || (state_q == StSalt && random_valid) || (state_q == StSignature && public_valid)),
    .oil_index_i(IndexW'(V) + IndexW'(oil_index)), .oil_i(oil), .oil_valid_i(oil_valid),
    .part_i(sum), .part_valid_i(row_summed), .part_last_o(last_part),
    .variables_o(x), .salt_o(salt), .salt_valid_o(salt_valid), .drop_salt_i(1'b0),
    .out_word_o(out_word), .out_last_o(out_last), .out_taken_i(state_q == StSend && out_ready)
  );

  pqg_uov_hash #(.VINEGAR_BYTES(VBytes), .TARGET_BYTES(EntryBytes)) u_hash (
    .clk_i, .clear_i(clear || !hashing), .signing_i(command == pqg_pkg::CmdSign), .message_i(public_beat),
    .message_valid_i(public_valid), .message_ready_o(message_ready), .salt_i(salt), .salt_valid_i(salt_valid),
    .seed_i(seed), .retry_i(retry), .ctr_o(ctr), .vinegar_o(vinegar), .vinegar_last_o(vinegar_last),
    .vinegar_valid_o(vinegar_valid), .target_o(target), .target_valid_o(target_valid)
  );
endmodule
