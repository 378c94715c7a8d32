// SPDX-License-Identifier: Apache-2.0
// What each command of pqg_mldsa_masked does with polynomials, as a list of the passes that an engine makes.
// Each share has one of its own. A flipped bit so spoils one share, and cannot make both compute some other secret.
// A routine is a run of parts, and a part is some rows. A row is a transform, or a sum of products and its inverse.
// Timing: a pass is ready long before the one ahead of it ends. A key's slot must first have been refreshed.
module pqg_mldsa_masked_routines
  import pqg_mldsa_pkg::*;
  import pqg_mldsa_masked_pkg::*;
#(
  parameter int SET      = 1,
  parameter bit INVERTED = 1'b0  // how it keeps its place
) (
  input  logic     clk_i,
  input  logic     clear_i,
  input  routine_e start_i,
  input  logic     refreshing_i,
  input  slot_t    refreshed_to_i,
  output logic     busy_o,
  output pass_t    pass_o,
  output logic     valid_o,
  input  logic     ready_i
);
  localparam int K = Rows[SET], L = Columns[SET];

  // With Own, a row adds its own polynomial of the vector, as a product with ones.
  typedef enum logic [1:0] {NoMatrix, Matrix, Own} matrix_e;

  typedef struct packed {
    op_e        op;  // of each row's last pass
    logic [3:0] last_row;
    logic       times_c;
    slot_t      slot;  // of row 0: where it is put, or what ĉ multiplies
    matrix_e    matrix;
    slot_t      columns;  // the slot that column 0 multiplies
    result_e    result;
    logic       ends;
  } part_t;

  /* verilator lint_off UNUSEDSIGNAL */  // slots come as integers
  function automatic part_t forward(op_e op, int rows, int slot, logic ends = 1'b0);
    return '{op, 4'(rows - 1), 1'b0, slot_t'(slot), NoMatrix, '0, ResultVector, ends};
  endfunction

  function automatic part_t sums(result_e result, int c_slot, matrix_e matrix, int columns = 0);
    logic ends = result inside {ResultWApprox, ResultT0};
    return '{OpInverse, 4'((matrix == Own ? L : K) - 1), result != ResultW, slot_t'(c_slot), matrix, slot_t'(columns),
             result, ends};
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  localparam int LoadPk = 0, LoadSk = 1, Verify = 2, Keygen = 5, Sign = 9;

  typedef struct packed {
    logic       running;
    logic [4:0] part;
    logic [3:0] row;
    logic [3:0] piece;  // 0 for the product with ĉ, then the columns, and then the row's last pass
  } place_t;

  place_t place, place_d, place_q;
  part_t  part, part_q;
  pass_t  pass;
  slot_t  slot;
  logic   fetched_q, settled_q, blocked_q, is_last_piece, exists, steps;

  assign place         = INVERTED ? ~place_q : place_q;
  assign busy_o        = place.running || valid_o;
  assign slot          = part_q.slot + slot_t'(place.row);
  assign is_last_piece = place.piece == 4'(L + 1);

  always_comb begin
    case (int'(place.part))
      LoadPk:     part = forward(OpForward, K, T1Slot[SET], 1'b1);
      LoadSk:     part = forward(OpForward, 2 * K, T1Slot[SET], 1'b1);
      Verify + 1: part = forward(OpForward, L, 0);
      Verify + 2: part = sums(ResultWApprox, T1Slot[SET], Matrix);
      Keygen + 1: part = forward(OpForward, L, S1Slot[SET]);
      Keygen + 2: part = forward(OpForward, K, S2Slot[SET]);
      Keygen + 3: part = sums(ResultT0, S2Slot[SET], Matrix, S1Slot[SET]);
      Sign + 0:   part = forward(OpForward, L, 0);
      Sign + 1:   part = sums(ResultW, 0, Matrix);
      Sign + 3:   part = sums(ResultCs, S2Slot[SET], NoMatrix);
      Sign + 4:   part = sums(ResultZ, S1Slot[SET], Own);
      Sign + 5:   part = forward(OpForward, L, 0);  // z, which is public from here on
      Sign + 6:   part = sums(ResultCt0, T0Slot[SET], NoMatrix);
      Sign + 8:   part = sums(ResultWApprox, T1Slot[SET], Matrix);
      default:    part = forward(OpForwardChallenge, 1, 0);  // Verify + 0, Keygen + 0, Sign + 2 and Sign + 7
    endcase
  end

  always_comb begin
    pass   = '{op: part_q.op, accumulates: 1'b0, slot: slot, result: part_q.result};
    exists = 1'b1;
    if (place.piece == '0) begin
      pass.op = OpTimesChallenge;
      exists  = part_q.times_c;
    end else if (!is_last_piece) begin
      pass.op          = OpTimesMatrix;
      pass.accumulates = part_q.times_c || place.piece != 4'd1;
      pass.slot        = part_q.matrix == Own ? slot_t'(place.row) : part_q.columns + slot_t'(place.piece) - 1'b1;
      exists           = part_q.matrix == Matrix || (part_q.matrix == Own && place.piece == 4'd1);
    end
  end

  assign steps = place.running && settled_q && !valid_o && !blocked_q;

  always_comb begin
    place_d = place;
    if (clear_i || start_i != RoutineNone) begin
      place_d = '{running: !clear_i, default: '0};
      case (clear_i ? RoutineNone : start_i)
        RoutineLoadSk: place_d.part = 5'(LoadSk);
        RoutineVerify: place_d.part = 5'(Verify);
        RoutineKeygen: place_d.part = 5'(Keygen);
        RoutineSign:   place_d.part = 5'(Sign);
        default:       place_d.part = 5'(LoadPk);
      endcase
    end else if (steps && !is_last_piece) begin
      place_d.piece = place.piece + 1'b1;
    end else if (steps && place.row != part_q.last_row) begin
      {place_d.row, place_d.piece} = {place.row + 1'b1, 4'd0};
    end else if (steps) begin
      place_d = '{running: !part_q.ends, part: place.part + 1'b1, default: '0};
    end
  end

  (* keep *) always_ff @(posedge clk_i) begin
    place_q   <= INVERTED ? ~place_d : place_d;
    part_q    <= part;
    fetched_q <= place.running && !(steps && is_last_piece);
    settled_q <= fetched_q && !steps && !clear_i;
    blocked_q <= refreshing_i && part_q.times_c && slot >= refreshed_to_i;
    if (clear_i) {valid_o, pass_o} <= '0;
    else if (steps) {valid_o, pass_o} <= {exists, pass};
    else if (ready_i) valid_o <= 1'b0;
  end
endmodule
