// SPDX-License-Identifier: Apache-2.0
// UOV with expanded keys, in N variables and M equations: signing and verification, SHAKE256 included.
// Commands: LOAD_PK, LOAD_SK, SIGN and VERIFY. One RAM holds either key, so each load evicts the other.
// Timing: signing depends only on the message's length and on how often the specification redraws the vinegar.
// Secrets: reset and zeroize_i wipe everything, in a cycle for each line of the key RAM.
module pqg_uov #(
  parameter int BITS  = 8,  // 4 for GF(16), 8 for GF(256)
  parameter int N     = 119,
  parameter int M     = 45,
  parameter int LANES = 15  // rows of M multipliers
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

  localparam pqg_mq_pkg::grid_t Grid = pqg_mq_pkg::aligned_grid(LANES, V);

  localparam int EntryBytes = M * BITS / 8;
  localparam int VBytes     = V * BITS / 8;
  localparam int Groups     = pqg_size_pkg::ceil_div(M, LANES);
  localparam int OParts     = pqg_size_pkg::ceil_div(V, M);
  localparam int SeedParts  = pqg_size_pkg::ceil_div(32, EntryBytes);
  localparam int AtS        = pqg_mq_pkg::triangle_lines(V, Grid);
  localparam int AtO        = AtS + V * Groups;
  localparam int PkLines    = pqg_mq_pkg::triangle_lines(N, Grid);
  localparam int Lines      = pqg_size_pkg::max(PkLines, AtO + OParts * Groups);

  // With so many groups a cycle more in each step costs little, and the key RAM is many block RAMs deep.
  localparam bit Deep = Groups >= 8;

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
    if (index == 1) return pqg_mq_pkg::columns(AtO, V, M, VBytes, EntryBytes, Grid);
    if (index == 2) return upper_triangle(0, V - 1);
    if (index == 3) return S;
    return pqg_mq_pkg::end_of_key();
  endfunction

  localparam pqg_mq_pkg::pass_t MatrixPass = pqg_mq_pkg::matrix_pass(AtS, 0, V, Groups, 1'b0);
  localparam pqg_mq_pkg::pass_t SquarePass = pqg_mq_pkg::triangle_pass(0, 0, AtS, Grid, pqg_mq_pkg::Fresh);
  localparam pqg_mq_pkg::pass_t PublicPass = pqg_mq_pkg::triangle_pass(0, 0, PkLines, Grid, pqg_mq_pkg::Fresh);
  localparam pqg_mq_pkg::pass_t FinalPass  = pqg_mq_pkg::linear_pass(AtO, OParts, V, M, Grid, pqg_mq_pkg::Fresh, 1'b0);

  // ---- The search for the variables; pqg_mq_core does the rest

  typedef enum logic [2:0] {StIdle, StSalt, StVinegar, StMatrix, StSquare, StSolve, StEliminate} state_e;

  localparam logic [7:0] LastCtr = 8'd254;

  state_e             state_q, state_d;
  pqg_pkg::status_e   cause;
  pqg_pkg::beat_t     random_beat;
  pqg_mq_pkg::drawn_t drawn;
  logic [63:0]        vinegar;
  logic [7:0]         ctr;
  logic clear, finish, signs, give_up, ask, random_valid, vinegar_valid, vinegar_last, target_valid, drawn_valid;
  logic pass_valid, pass_ready, solve_ready, solved, singular, accept, retry;

  assign drawn.destination = state_q == StSalt ? pqg_mq_pkg::ToSalt : pqg_mq_pkg::ToVinegar;
  assign drawn.data        = state_q == StSalt ? random_beat.data : vinegar;
  assign drawn.last        = state_q == StSalt ? random_beat.last : vinegar_last;
  assign drawn_valid       = state_q == StSalt ? random_valid : vinegar_valid;

  always_comb begin
    state_d    = state_q;
    give_up    = 1'b0;
    cause      = pqg_pkg::StatusBadLength;
    ask        = 1'b0;
    pass_valid = 1'b0;
    accept     = 1'b0;
    retry      = 1'b0;

    case (state_q)
      StIdle: begin
        ask = signs;
        if (signs) state_d = StSalt;
      end
      StSalt: begin
        give_up = random_valid && random_beat.bad;
        if (random_valid && random_beat.last) state_d = StVinegar;
      end
      StVinegar: if (vinegar_valid && vinegar_last) state_d = StMatrix;
      // The matrix comes first, which gives the target's hash time to finish.
      StMatrix: begin
        pass_valid = 1'b1;
        if (pass_ready) state_d = StSquare;
      end
      StSquare: begin
        pass_valid = target_valid;
        if (pass_valid && pass_ready) state_d = StSolve;
      end
      StSolve: if (solve_ready) state_d = StEliminate;
      StEliminate: begin
        retry   = solved && singular;
        accept  = solved && !singular;
        give_up = retry && ctr == LastCtr;
        cause   = pqg_pkg::StatusFailed;
        if (solved) state_d = singular ? StVinegar : StIdle;
      end
      default: state_d = StIdle;
    endcase
  end

  always_ff @(posedge clk_i) state_q <= clear || finish ? StIdle : state_d;

  // ---- Units

  pqg_mq_pkg::section_t [31:0]      sections;
  pqg_pkg::cmd_e                    command;
  pqg_pkg::status_e                 result;
  pqg_pkg::beat_t                   public_beat, secret_beat;
  logic [$clog2(Lines+1)-1:0]       wipe_addr;
  logic [SeedParts*M-1:0][BITS-1:0] extras;
  logic [256/BITS-1:0][BITS-1:0]    seed;
  logic [N-1:0][BITS-1:0]           x;
  logic [M*BITS-1:0]                target;
  logic [127:0]                     salt;
  logic [63:0]                      out_word;
  logic start, public_valid, public_ready, secret_valid, secret_ready, out_valid, out_ready;
  logic hashing, message_ready, salt_valid, unused_ready, unused_solving, unused_bits;

  for (genvar i = 0; i < 32; i++) begin : gen_sections
    localparam pqg_mq_pkg::section_t Section = i >= 16 ? secret_section(i - 16) : public_section(i);
    assign sections[i] = Section;
  end

  for (genvar e = 0; e < 256 / BITS; e++) begin : gen_seed
    localparam int Place = pqg_mq_pkg::place(e, 256 / BITS, M);
    assign seed[e] = extras[Place];
  end

  assign unused_bits = ^{extras, random_beat.bytes};

  pqg_shell #(
    .OFFERS(pqg_mq_pkg::Offers), .LONGEST(pqg_size_pkg::max(PkBytes, SkBytes)), .WIPE_CYCLES(Lines + 1)
  ) u_shell (
    .clear_o(clear), .wipe_addr_o(wipe_addr), .start_o(start), .command_o(command), .finish_i(finish),
    .result_i(result),
    .public_length_i(command == pqg_pkg::CmdLoadPk ? pqg_pkg::length_of(PkBytes) : pqg_pkg::length_of(SignatureBytes)),
    .public_o(public_beat), .public_valid_o(public_valid), .public_ready_i(public_ready),
    .secret_length_i(pqg_pkg::length_of(SkBytes)), .secret_o(secret_beat), .secret_valid_o(secret_valid),
    .secret_ready_i(secret_ready), .ask_i(ask), .ask_length_i(pqg_pkg::length_of(16)),
    .random_o(random_beat), .random_valid_o(random_valid), .random_ready_i(state_q == StSalt),
    .public_out_length_i(pqg_pkg::length_of(SignatureBytes)), .public_out_i(out_word), .public_out_valid_i(out_valid),
    .public_out_ready_o(out_ready), .secret_out_length_i('0), .secret_out_i('0), .secret_out_valid_i(1'b0),
    .secret_out_ready_o(unused_ready), .*
  );

  // An entry of S feeds a column of the system, hence TRANSPOSED. The sum over P1 starts from the target.
  pqg_mq_core #(
    .BITS(BITS), .ENCODING(pqg_gf_pkg::Aes), .SIZE(M), .VINEGAR(V), .LANES(LANES), .PAD(Grid.pad), .LINES(Lines),
    .VARIABLES(N), .ROWS(N), .TRANSPOSED(1'b1), .EXTRAS(SeedParts), .GRAIN(pqg_mq_pkg::grain(EntryBytes | VBytes)),
    .IN_PLACE(1'b1), .DEEP(Deep)
  ) u_core (
    .clk_i, .clear_i(clear), .wipe_addr_i(wipe_addr), .start_i(start), .command_i(command), .finish_o(finish),
    .result_o(result), .public_i(public_beat), .public_valid_i(public_valid), .public_ready_o(public_ready),
    .secret_i(secret_beat), .secret_valid_i(secret_valid), .secret_ready_o(secret_ready),
    .out_word_o(out_word), .out_valid_o(out_valid), .out_ready_i(out_ready),
    .sections_i(sections), .public_passes_i(PublicPass), .final_pass_i(FinalPass), .extras_o(extras),
    .x_o(x), .variables_i(x), .offsets_i('0), .initial_sum_i(state_q != StIdle ? target : '0),
    .hashing_o(hashing), .message_ready_i(message_ready), .salt_o(salt), .salt_valid_o(salt_valid), .drop_salt_i(1'b0),
    .target_i(target), .target_valid_i(target_valid), .target_bad_i(1'b0),
    .sign_o(signs), .give_up_i(give_up), .cause_i(cause), .drawn_i(drawn), .drawn_valid_i(drawn_valid),
    .pass_i(state_q == StSquare ? SquarePass : MatrixPass), .pass_valid_i(pass_valid), .pass_ready_o(pass_ready),
    .solve_valid_i(state_q == StSolve), .solve_ready_o(solve_ready), .solving_o(unused_solving), .solved_o(solved),
    .singular_o(singular), .accept_i(accept), .found_i(accept)
  );

  pqg_pkg::beat_t beat;
  logic           beat_valid, beat_ready;

  if (Deep) begin : gen_buffered
    pqg_skid #(.WIDTH($bits(beat))) u_message (
      .clk_i, .clear_i(!hashing), .in_data_i(public_beat), .in_valid_i(public_valid), .in_ready_o(message_ready),
      .out_data_o(beat), .out_valid_o(beat_valid), .out_ready_i(beat_ready)
    );
  end else begin : gen_direct
    assign {beat, beat_valid, message_ready} = {public_beat, public_valid, beat_ready};
  end

  pqg_uov_hash #(.VINEGAR_BYTES(VBytes), .TARGET_BYTES(EntryBytes)) u_hash (
    .clk_i, .clear_i(!hashing), .signing_i(command == pqg_pkg::CmdSign), .message_i(beat),
    .message_valid_i(beat_valid), .message_ready_o(beat_ready), .salt_i(salt), .salt_valid_i(salt_valid),
    .seed_i(seed), .retry_i(retry), .ctr_o(ctr), .vinegar_o(vinegar), .vinegar_last_o(vinegar_last),
    .vinegar_valid_o(vinegar_valid), .target_o(target), .target_valid_o(target_valid)
  );
endmodule
