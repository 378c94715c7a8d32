// SPDX-License-Identifier: Apache-2.0
// Rainbow as submitted to NIST's round 1, with two layers of OIL variables each: signing and verification, SHA-256
// included. Rainbow is broken; never protect real data with it.
// With PREHASHED the host hashes: the message packet is the target, a signature has no salt, and SIGN is one attempt.
// Commands: LOAD_PK, LOAD_SK, SIGN and VERIFY. One RAM holds either key, so each load evicts the other.
// Timing: signing depends only on the message's length and on how often the specification redraws vinegar or salt.
// Secrets: reset and zeroize_i wipe everything, in a cycle for each line of the key RAM.
module pqg_rainbow #(
  parameter int BITS      = 4,    // 4 for GF(16), 8 for GF(256)
  parameter int VINEGAR   = 32,   // v1
  parameter int OIL       = 32,   // o1 and o2
  parameter int LANES     = OIL,  // rows of OIL multipliers: up to OIL, or with PREHASHED also 2 OIL
  parameter bit PREHASHED = 1'b0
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

  if (LANES > OIL && !(PREHASHED && LANES == 2 * OIL)) begin : gen_bad_lanes
    $error("pqg_rainbow: LANES must be at most OIL, or with PREHASHED exactly 2 OIL");
  end

  localparam bit Twin  = LANES > OIL;  // see pqg_mq_twin_engine
  localparam int Lanes = Twin ? OIL : LANES;

  // ---- Layout of the keys; see pqg_mq_pkg.
  // The variables are 1, x and the target z. With the constant 1 among them, linear terms need no pass of their own.

  localparam pqg_mq_pkg::grid_t Grid = pqg_mq_pkg::aligned_grid(Lanes, 1 + VINEGAR);

  localparam int EntryBytes = OIL * BITS / 8;
  localparam int NBytes     = N * BITS / 8;
  localparam int Variables  = 1 + N + M;
  localparam int Rows1      = 1 + VINEGAR;
  localparam int Rows2      = Rows1 + OIL;
  localparam int Groups     = pqg_size_pkg::ceil_div(OIL, Lanes);
  localparam int TParts     = pqg_size_pkg::ceil_div(N, OIL);
  localparam int SLines     = pqg_mq_pkg::chunks(1 + N, M, Grid);
  localparam int HalfLines  = pqg_mq_pkg::triangle_lines(1 + N, Grid);
  localparam int AtEarlyT   = 0;  // the columns of all variables but the second oil
  localparam int AtLateT    = AtEarlyT + TParts * pqg_mq_pkg::chunks(1, N - OIL, Grid);
  localparam int AtS        = AtLateT + TParts * pqg_mq_pkg::chunks(Rows2, OIL, Grid);
  localparam int AtMatrix1  = AtS + 2 * SLines;
  localparam int AtMatrix2  = AtMatrix1 + Rows1 * Groups;
  localparam int AtSquare1  = AtMatrix2 + Rows2 * Groups;
  localparam int AtSquare2  = AtSquare1 + pqg_mq_pkg::triangle_lines(Rows1, Grid);
  localparam int Lines      = pqg_size_pkg::max(2 * HalfLines, AtSquare2 + pqg_mq_pkg::triangle_lines(Rows2, Grid));

  // Such a key would leave most of each block RAM empty. With the hash we accept that, since LUT RAM suits few families.
  localparam bit LutRam = PREHASHED && Lines <= 192;

  localparam int SignatureBytes = NBytes + (PREHASHED ? 0 : 16);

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
    if (index >= (of_secret ? 15 : 3)) return pqg_mq_pkg::end_of_key();
    if (!of_secret) return pqg_mq_pkg::in_parts(quadratic(index, 0, N), 2 * EntryBytes, HalfLines);
    if (index == 0) return pqg_mq_pkg::columns(AtEarlyT, 1, N - OIL, NBytes, EntryBytes, Grid);
    if (index == 1) return pqg_mq_pkg::columns(AtLateT, Rows2, OIL, NBytes, EntryBytes, Grid);
    if (index == 2) return pqg_mq_pkg::extra(0, NBytes, EntryBytes);
    if (index == 3) return pqg_mq_pkg::columns(AtS, 1 + N, M, 2 * EntryBytes, EntryBytes, Grid);
    if (index == 4) return pqg_mq_pkg::extra(TParts, 2 * EntryBytes, EntryBytes);
    if (index < 10) return layer(index - 5, AtMatrix1, AtSquare1, VINEGAR);
    return layer(index - 10, AtMatrix2, AtSquare2, VINEGAR + OIL);
  endfunction

  localparam pqg_mq_pkg::pass_t FirstHalf  = pqg_mq_pkg::triangle_pass(0, 0, HalfLines, Grid, pqg_mq_pkg::Fresh);
  localparam pqg_mq_pkg::pass_t SecondHalf = pqg_mq_pkg::triangle_pass(HalfLines, 0, HalfLines, Grid, pqg_mq_pkg::Fresh);
  localparam pqg_mq_pkg::pass_t FinalPass  =
      pqg_mq_pkg::linear_pass(AtLateT, TParts, Rows2, OIL, Grid, pqg_mq_pkg::Fresh, 1'b1);

  // ---- Units

  pqg_mq_pkg::section_t [31:0]         sections;
  pqg_mq_pkg::pass_t                   pass;
  pqg_mq_pkg::drawn_t                  drawn;
  pqg_pkg::cmd_e                       command;
  pqg_pkg::status_e                    result, cause;
  pqg_pkg::beat_t                      public_beat, secret_beat, random_beat;
  pqg_pkg::length_t                    public_length, ask_length;
  logic [$clog2(Lines+1)-1:0]          wipe_addr;
  logic [(TParts+2)*OIL-1:0][BITS-1:0] extras;
  logic [N-1:0][BITS-1:0]              x, t;
  logic [1:0][OIL*BITS-1:0]            target;
  logic [127:0]                        salt;
  logic [63:0]                         out_word;
  logic [1:0]                          accept;
  logic clear, start, finish, public_valid, public_ready, secret_valid, secret_ready, out_valid, out_ready;
  logic signs, found, give_up, ask, ask_salt, random_valid, random_ready, hashing, message_ready, salt_valid;
  logic target_valid, target_bad, pass_valid, pass_ready, solve_valid, solve_ready, solving, solved, singular;
  logic forget_q, unused_ready, unused_extras;

  for (genvar i = 0; i < 32; i++) begin : gen_sections
    localparam pqg_mq_pkg::section_t Section = key_section(i >= 16, i % 16);
    assign sections[i] = Section;
  end

  for (genvar e = 0; e < N; e++) begin : gen_t
    localparam int Place = pqg_mq_pkg::place(e, N, OIL);
    assign t[e] = extras[Place];
  end

  assign unused_extras = ^extras;
  assign ask_length    = ask_salt ? pqg_pkg::length_of(16) : pqg_pkg::length_of(VINEGAR * BITS / 8);

  always_comb begin
    if (command == pqg_pkg::CmdLoadPk) public_length = pqg_pkg::length_of(PkBytes);
    else if (PREHASHED && hashing) public_length = pqg_pkg::length_of(2 * EntryBytes);
    else public_length = pqg_pkg::length_of(SignatureBytes);
  end

  pqg_shell #(
    .OFFERS(pqg_mq_pkg::Offers), .LONGEST(pqg_size_pkg::max(PkBytes, SkBytes)), .WIPE_CYCLES(Lines + 1)
  ) u_shell (
    .clear_o(clear), .wipe_addr_o(wipe_addr), .start_o(start), .command_o(command), .finish_i(finish), .result_i(result),
    .public_length_i(public_length),
    .public_o(public_beat), .public_valid_o(public_valid), .public_ready_i(public_ready),
    .secret_length_i(pqg_pkg::length_of(SkBytes)), .secret_o(secret_beat), .secret_valid_o(secret_valid),
    .secret_ready_i(secret_ready), .ask_i(ask), .ask_length_i(ask_length),
    .random_o(random_beat), .random_valid_o(random_valid), .random_ready_i(random_ready),
    .public_out_length_i(pqg_pkg::length_of(SignatureBytes)), .public_out_i(out_word), .public_out_valid_i(out_valid),
    .public_out_ready_o(out_ready), .secret_out_length_i('0), .secret_out_i('0), .secret_out_valid_i(1'b0),
    .secret_out_ready_o(unused_ready), .*
  );

  pqg_mq_core #(
    .BITS(BITS), .ENCODING(pqg_gf_pkg::Tower), .SIZE(OIL), .LAYERS(2), .VINEGAR(VINEGAR), .LANES(Lanes), .PAD(Grid.pad),
    .LINES(Lines), .VARIABLES(Variables), .ROWS(1 + N), .BANKS(PREHASHED ? 1 : 2), .EXTRAS(TParts + 2),
    .GRAIN(pqg_mq_pkg::grain(EntryBytes | NBytes)), .LUT_RAM(LutRam), .SALTED(!PREHASHED),
    .TWIN_AT(AtMatrix1), .TWIN_STOP(Twin ? AtSquare1 : AtMatrix1)
  ) u_core (
    .clk_i, .clear_i(clear), .wipe_addr_i(wipe_addr), .start_i(start), .command_i(command), .finish_o(finish),
    .result_o(result), .public_i(public_beat), .public_valid_i(public_valid), .public_ready_o(public_ready),
    .secret_i(secret_beat), .secret_valid_i(secret_valid), .secret_ready_o(secret_ready),
    .out_word_o(out_word), .out_valid_o(out_valid), .out_ready_i(out_ready),
    .sections_i(sections), .public_passes_i({SecondHalf, FirstHalf}), .final_pass_i(FinalPass), .extras_o(extras),
    .x_o(x), .variables_i({target, x, BITS'(1)}), .offsets_i({extras[TParts*OIL+:M], t, BITS'(0)}), .initial_sum_i('0),
    .hashing_o(hashing), .message_ready_i(message_ready), .salt_o(salt), .salt_valid_o(salt_valid), .drop_salt_i(ask),
    .target_i(target), .target_valid_i(target_valid), .target_bad_i(target_bad),
    .sign_o(signs), .give_up_i(give_up), .cause_i(cause), .drawn_i(drawn), .drawn_valid_i(random_valid && random_ready),
    .pass_i(pass), .pass_valid_i(pass_valid), .pass_ready_o(pass_ready), .solve_valid_i(solve_valid),
    .solve_ready_o(solve_ready), .solving_o(solving), .solved_o(solved), .singular_o(singular), .accept_i(accept),
    .found_i(found)
  );

  pqg_rainbow_search #(
    .VINEGAR(VINEGAR), .OIL(OIL), .LANES(Lanes), .PAD(Grid.pad), .PREHASHED(PREHASHED), .AT_MATRIX1(AtMatrix1),
    .AT_MATRIX2(AtMatrix2), .AT_SQUARE1(AtSquare1), .AT_SQUARE2(AtSquare2), .AT_TARGET1(AtS), .AT_TARGET2(AtS + SLines),
    .AT_EARLY_T(AtEarlyT), .TWIN(Twin)
  ) u_search (
    .clk_i, .clear_i(clear || finish), .start_i(signs), .give_up_o(give_up), .cause_o(cause),
    .ask_o(ask), .ask_salt_o(ask_salt), .random_i(random_beat), .random_valid_i(random_valid),
    .random_ready_o(random_ready), .drawn_o(drawn), .target_valid_i(target_valid), .target_bad_i(target_bad),
    .pass_o(pass), .pass_valid_o(pass_valid), .pass_ready_i(pass_ready), .solve_valid_o(solve_valid),
    .solve_ready_i(solve_ready), .solving_i(solving), .solved_i(solved), .singular_i(singular), .accept_o(accept),
    .found_o(found)
  );

  always_ff @(posedge clk_i) forget_q <= clear || finish;

  if (PREHASHED) begin : gen_prehashed
    logic unused_salt;
    assign unused_salt = ^{salt, salt_valid};

    pqg_rainbow_target #(.BYTES(2 * EntryBytes)) u_target (
      .clk_i, .clear_i(forget_q), .message_i(public_beat), .message_valid_i(public_valid && hashing),
      .message_ready_o(message_ready), .target_o(target), .target_valid_o(target_valid), .target_bad_o(target_bad)
    );
  end else begin : gen_hash
    assign target_bad = 1'b0;

    pqg_rainbow_hash #(.BYTES(2 * EntryBytes)) u_hash (
      .clk_i, .clear_i(forget_q), .message_i(public_beat), .message_valid_i(public_valid && hashing),
      .message_ready_o(message_ready), .salt_i(salt), .salt_valid_i(salt_valid), .target_o(target),
      .target_valid_o(target_valid)
    );
  end
endmodule
