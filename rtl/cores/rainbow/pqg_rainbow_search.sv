// SPDX-License-Identifier: Apache-2.0
// Rainbow's search for the variables, on pqg_mq_core: it draws vinegar and salt, and runs the passes and solves of
// both layers from a table. A pass that needs neither the matrix nor the solution runs between the steps of a solve.
//
// With the hash, the salt may be drawn only once the first layer is known to be regular. So that layer is eliminated
// twice: as a check, and again with its right-hand side. All that needs only the vinegar runs beside the hash or
// within those two solves, and the second layer's share waits in the engine's other bank and parked sum.
// PREHASHED makes one attempt at a given target, and fails if either layer is singular.
//
// Timing: depends only on the target's arrival and on which systems are singular.
// Secrets: it holds none. clear_i stops it.
module pqg_rainbow_search #(
  parameter int VINEGAR    = 8,
  parameter int OIL        = 4,
  parameter int LANES      = 4,
  parameter int PAD        = 3,  // see pqg_mq_pkg
  parameter bit PREHASHED  = 1'b0,
  parameter bit TWIN       = 1'b0,  // a matrix is built beside the passes that follow it
  parameter int AT_MATRIX1 = 0,  // the first lines of each layer's matrix and quadratic block
  parameter int AT_MATRIX2 = 0,
  parameter int AT_SQUARE1 = 0,
  parameter int AT_SQUARE2 = 0,
  parameter int AT_TARGET1 = 0,  // and of its half of S^-1
  parameter int AT_TARGET2 = 0,
  parameter int AT_EARLY_T = 0   // the columns of T^-1 for all but the second oil
) (
  input  logic               clk_i,
  input  logic               clear_i,
  input  logic               start_i,
  output logic               give_up_o,
  output pqg_pkg::status_e   cause_o,

  output logic               ask_o,
  output logic               ask_salt_o,  // with ask_o; otherwise it is for vinegar
  input  pqg_pkg::beat_t     random_i,
  input  logic               random_valid_i,
  output logic               random_ready_o,
  output pqg_mq_pkg::drawn_t drawn_o,
  input  logic               target_valid_i,
  input  logic               target_bad_i,

  output pqg_mq_pkg::pass_t  pass_o,
  output logic               pass_valid_o,
  input  logic               pass_ready_i,
  output logic               solve_valid_o,
  input  logic               solve_ready_i,
  input  logic               solving_i,
  input  logic               solved_i,
  input  logic               singular_i,
  output logic [1:0]         accept_o,
  output logic               found_o
);
  localparam pqg_mq_pkg::grid_t Grid = pqg_mq_pkg::grid_of(LANES, PAD);

  localparam int Rows1       = 1 + VINEGAR;
  localparam int Rows2       = Rows1 + OIL;
  localparam int Lines1      = pqg_mq_pkg::triangle_lines(Rows1, Grid);  // a quadratic block's, in the vinegar alone
  localparam int Lines2      = pqg_mq_pkg::triangle_lines(Rows2, Grid);
  localparam int TargetLines = pqg_mq_pkg::chunks(Rows2 + OIL, 2 * OIL, Grid);
  // The second block leaves as many lines for later as fit into the first layer's solve beside the target.
  localparam int Early       = pqg_size_pkg::max(1, Lines1 - pqg_size_pkg::max(1, OIL - TargetLines));

  typedef enum logic [1:0] {NoSolve, Check, FirstLayer, SecondLayer} solve_e;
  typedef struct packed {
    pqg_mq_pkg::pass_t pass;
    logic              needs_target;
    logic              awaits_solver;
    solve_e            then_solve;
  } step_t;

  // These two take the lines, or the rows, from `first` up to, but not including, `stop`.
  function automatic step_t square(int base, int first, int stop, pqg_mq_pkg::start_e start);
    step_t step = '0;
    step.pass          = pqg_mq_pkg::triangle_pass(base, first, stop, Grid, start);
    step.awaits_solver = stop > Lines1;
    return step;
  endfunction

  function automatic step_t matrix(int base, int first, int stop, logic bank, solve_e then_solve);
    step_t step = '0;
    step.pass          = pqg_mq_pkg::matrix_pass(base, first, stop, pqg_size_pkg::ceil_div(OIL, LANES), bank);
    step.awaits_solver = 1'b1;
    step.then_solve    = then_solve;
    return step;
  endfunction

  function automatic step_t target(int base, pqg_mq_pkg::start_e start, solve_e then_solve);
    step_t step = '0;
    step.pass         = pqg_mq_pkg::linear_pass(base, 1, Rows2 + OIL, 2 * OIL, Grid, start, 1'b1);
    step.needs_target = 1'b1;
    step.then_solve   = then_solve;
    return step;
  endfunction

  function automatic step_t early_t();
    step_t step = '0;
    step.pass = pqg_mq_pkg::linear_pass(AT_EARLY_T, pqg_size_pkg::ceil_div(VINEGAR + 2 * OIL, OIL), 1, VINEGAR + OIL,
                                        Grid, pqg_mq_pkg::Fresh, 1'b1);
    return step;
  endfunction

  function automatic step_t with_hash(int index);
    case (index)
      0:       return matrix(AT_MATRIX1, 0, Rows1, 1'b0, Check);
      1:       return square(AT_SQUARE1, 0, Lines1, pqg_mq_pkg::Fresh);
      2:       return square(AT_SQUARE2, 0, Early, pqg_mq_pkg::Fresh);
      3:       return matrix(AT_MATRIX2, 0, Rows1, 1'b1, NoSolve);
      4:       return matrix(AT_MATRIX1, 0, Rows1, 1'b0, NoSolve);
      5:       return target(AT_TARGET1, pqg_mq_pkg::Resumed, FirstLayer);
      6:       return square(AT_SQUARE2, Early, Lines1, pqg_mq_pkg::Resumed);
      7:       return target(AT_TARGET2, pqg_mq_pkg::Continued, NoSolve);
      8:       return square(AT_SQUARE2, Lines1, Lines2, pqg_mq_pkg::Continued);
      9:       return matrix(AT_MATRIX2, Rows1, Rows2, 1'b1, SecondLayer);
      default: return early_t();
    endcase
  endfunction

  function automatic step_t without_hash(int index);
    case (index)
      0:       return square(AT_SQUARE1, 0, Lines1, pqg_mq_pkg::Fresh);
      1:       return target(AT_TARGET1, pqg_mq_pkg::Continued, NoSolve);
      2:       return matrix(AT_MATRIX1, 0, Rows1, 1'b0, FirstLayer);
      3:       return square(AT_SQUARE2, 0, Lines1, pqg_mq_pkg::Fresh);
      4:       return target(AT_TARGET2, pqg_mq_pkg::Continued, NoSolve);
      5:       return square(AT_SQUARE2, Lines1, Lines2, pqg_mq_pkg::Continued);
      6:       return matrix(AT_MATRIX2, 0, Rows2, 1'b0, SecondLayer);
      default: return early_t();
    endcase
  endfunction

  // The same steps, with each matrix started before the sums that run beside it.
  function automatic step_t side_by_side(int index);
    step_t step;
    case (index)
      0:       step = without_hash(2);
      1, 2:    step = without_hash(index - 1);
      5:       step = without_hash(6);
      6:       step = without_hash(5);
      default: step = without_hash(index);
    endcase
    step.then_solve = index == 2 ? FirstLayer : index == 6 ? SecondLayer : NoSolve;
    return step;
  endfunction

  localparam logic [3:0] NewSalt  = 4'd1;  // a new salt keeps the vinegar, and needs no new check
  localparam logic [3:0] LastStep = PREHASHED ? 4'd7 : 4'd10;

  typedef enum logic [2:0] {StIdle, StVinegar, StPass, StSolve, StRestart, StEnd} state_e;

  state_e       state_q, state_d;
  step_t [15:0] steps;
  step_t        step_q, following;
  solve_e       solve_q;
  logic [3:0]   index_q;
  logic [8:0]   draws_q;  // the specification fails at 256, counting vinegar and salts together
  logic         salting_q, salt_bad_q, refused, passed, unused_bytes;

  for (genvar i = 0; i < 16; i++) begin : gen_steps
    localparam step_t Step = TWIN ? side_by_side(i) : PREHASHED ? without_hash(i) : with_hash(i);
    assign steps[i] = Step;
  end

  // Not an indexed table, which Yosys would make a ROM and move in front of index_q.
  always_comb begin
    following = steps[1];
    for (int i = 1; i < 32'(LastStep); i++) if (index_q == 4'(i)) following = steps[i+1];
  end

  assign refused        = salt_bad_q || target_bad_i;
  assign pass_o         = step_q.pass;
  assign pass_valid_o   = state_q == StPass && !(step_q.awaits_solver && solving_i)
                          && (!step_q.needs_target || (target_valid_i && !refused));
  assign passed         = pass_valid_o && pass_ready_i;
  assign solve_valid_o  = state_q == StSolve;
  assign random_ready_o = state_q == StVinegar || salting_q;
  assign unused_bytes   = ^random_i.bytes;

  assign drawn_o.destination = salting_q ? pqg_mq_pkg::ToSalt : pqg_mq_pkg::ToVinegar;
  assign drawn_o.data        = random_i.data;
  assign drawn_o.last        = random_i.last;

  always_comb begin
    state_d    = state_q;
    give_up_o  = 1'b0;
    cause_o    = solved_i ? pqg_pkg::StatusFailed : pqg_pkg::StatusBadLength;
    ask_o      = 1'b0;
    ask_salt_o = 1'b0;
    accept_o   = '0;
    found_o    = 1'b0;

    case (state_q)
      StIdle: begin
        ask_o = start_i;
        if (start_i) state_d = StVinegar;
      end
      StVinegar: begin
        give_up_o = random_valid_i && random_i.bad;
        if (random_valid_i && random_i.last) state_d = StPass;
      end
      StPass: begin
        give_up_o = step_q.needs_target && refused;
        if (passed) begin
          if (step_q.then_solve != NoSolve) state_d = StSolve;
          else if (index_q == LastStep) state_d = StEnd;
        end
      end
      StSolve: if (solve_ready_i) state_d = StPass;
      StRestart: state_d = StPass;
      StEnd: begin
        found_o = !solving_i || (solved_i && !singular_i);
        if (found_o) state_d = StIdle;
      end
      default: state_d = StIdle;
    endcase

    // A pass may be running when a solve ends. A retry leaves StPass, which drops that pass.
    if (solved_i) begin
      if (PREHASHED ? singular_i : draws_q[8]) begin
        give_up_o = 1'b1;
      end else if (!PREHASHED && solve_q == Check) begin
        ask_o      = 1'b1;
        ask_salt_o = !singular_i;
        if (singular_i) state_d = StVinegar;
      end else if (!PREHASHED && singular_i) begin
        ask_o      = 1'b1;
        ask_salt_o = 1'b1;
        state_d    = StRestart;
      end else begin
        accept_o[solve_q == SecondLayer] = 1'b1;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (state_q == StIdle || state_q == StVinegar) {index_q, step_q} <= {4'd0, steps[0]};
    else if (state_q == StRestart) {index_q, step_q} <= {NewSalt, steps[NewSalt]};
    else if (passed) {index_q, step_q} <= {index_q + 4'd1, following};
  end

  // The salt arrives while passes run, so a wrong length waits for the step that needs the target.
  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q    <= StIdle;
      solve_q    <= NoSolve;
      draws_q    <= '0;
      salting_q  <= 1'b0;
      salt_bad_q <= 1'b0;
    end else begin
      state_q <= state_d;
      if (passed && step_q.then_solve != NoSolve) solve_q <= step_q.then_solve;
      if (ask_o) draws_q <= draws_q + 1'b1;
      if (ask_salt_o) salting_q <= 1'b1;
      if (salting_q && random_valid_i) begin
        salting_q  <= !random_i.last && !random_i.bad;
        salt_bad_q <= random_i.bad;
      end
    end
  end
endmodule
