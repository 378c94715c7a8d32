// SPDX-License-Identifier: Apache-2.0
// What each command of pqg_mldsa does with polynomials, as a list of the engine's passes.
//   LOAD_PK  KeyT                                 LOAD_SK  KeyS, KeyT
//   VERIFY   Challenge, Vector, Rows              KEYGEN   Challenge, Vector, KeyT, Rows
//   a round of SIGN   Vector, Rows, Challenge, Respond, Hint
// With SCREENS, Vector and Rows repeat until RoutineRespond starts the rest. With ADDS_S2, KEYGEN is Vector and Rows.
// Timing: the next pass is offered two cycles after one is taken; ready_i must be low in between.
module pqg_mldsa_routines
  import pqg_mldsa_pkg::*;
#(
  parameter bit SIGNS   = 1'b1,
  parameter bit SCREENS = 1'b0,
  parameter bit ADDS_S2 = 1'b0
) (
  input  logic     clk_i,
  input  logic     clear_i,
  input  set_t     set_i,
  input  routine_e start_i,
  output pass_t    pass_o,
  output logic     valid_o,
  input  logic     ready_i
);
  typedef enum logic [2:0] {
    StIdle,
    StKeyT,       // transform k polynomials: t1, t0, or s2 in key generation
    StChallenge,  // transform c
    StVector,     // transform l polynomials: y, z, or s1 in key generation
    StRows,       // for each row: Â ∘ the vector, plus ĉ ∘ t̂ unless signing, and back
    StKeyS,       // transform k pairs of s1 and s2
    StRespond,    // for each row: ĉ ∘ the pair, and back
    StHint        // for each row: ĉ ∘ t̂0, and back
  } state_e;

  // The parts of a row, in their order.
  typedef enum logic [1:0] {PartChallenge, PartMatrix, PartInverse} part_e;

  state_e     state_q, next_state;
  part_e      part_q;
  logic [2:0] row_q, column_q;
  logic       signs_q, makes_key_q, taken_q, column_is_last, row_ends, matrix_only;

  assign matrix_only    = signs_q || (ADDS_S2 && makes_key_q);
  assign valid_o        = state_q != StIdle;
  assign column_is_last = column_q == 3'(LastColumn[set_i]);

  always_comb begin
    pass_o = '{op: OpForward, accumulates: 1'b0, slot: slot_t'(TSlot[set_i]) + slot_t'(row_q), result: ResultVector};

    row_ends   = 1'b1;
    next_state = StIdle;
    if (SIGNS && state_q inside {StKeyS, StRespond}) pass_o.slot = slot_t'(SSlot[set_i]) + slot_t'(row_q);

    unique case (state_q)
      StKeyS: next_state = StKeyT;
      StKeyT: next_state = makes_key_q ? StRows : StIdle;
      StChallenge: begin
        pass_o.op  = OpForwardChallenge;
        next_state = signs_q ? StRespond : StVector;
      end
      StVector: begin
        pass_o.slot = slot_t'(column_q);
        next_state  = makes_key_q && !ADDS_S2 ? StKeyT : StRows;
      end
      StRows: begin
        pass_o.result = signs_q ? ResultW : makes_key_q ? ResultT1 : ResultWApprox;
        next_state    = !signs_q ? StIdle : SCREENS ? StVector : StChallenge;
      end
      StRespond: {pass_o.result, next_state} = {ResultCs, StHint};
      StHint:    pass_o.result = ResultCt0;
      default: ;
    endcase

    if (pass_o.result != ResultVector) begin
      row_ends  = part_q == PartInverse;
      pass_o.op = row_ends ? OpInverse : OpTimesChallenge;
      if (part_q == PartMatrix) begin
        pass_o.op          = OpTimesMatrix;
        pass_o.slot        = slot_t'(column_q);
        pass_o.accumulates = !matrix_only || column_q != '0;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    taken_q <= valid_o && ready_i && !clear_i && start_i == RoutineNone;

    if (clear_i || start_i != RoutineNone) begin
      signs_q     <= SIGNS && !clear_i && start_i inside {RoutineSign, RoutineRespond};
      makes_key_q <= SIGNS && !clear_i && start_i == RoutineKeygen;
      part_q      <= PartChallenge;
      row_q       <= '0;
      column_q    <= '0;
      if (clear_i) state_q <= StIdle;
      else if (start_i == RoutineLoadPk) state_q <= StKeyT;
      else if (SIGNS && start_i == RoutineLoadSk) state_q <= StKeyS;
      else if (ADDS_S2 && start_i == RoutineKeygen) state_q <= StVector;
      else state_q <= SIGNS && start_i == RoutineSign ? StVector : StChallenge;
    end else if (taken_q) begin
      if (state_q == StChallenge) begin
        state_q <= next_state;
        part_q  <= PartChallenge;
      end else if (state_q == StVector || (state_q == StRows && part_q == PartMatrix)) begin
        column_q <= column_is_last ? '0 : column_q + 1'b1;
        if (column_is_last && state_q == StRows) part_q <= PartInverse;
        else if (column_is_last) {state_q, part_q} <= {next_state, matrix_only ? PartMatrix : PartChallenge};
      end else if (!row_ends) begin
        part_q <= state_q == StRows ? PartMatrix : PartInverse;
      end else begin
        part_q <= state_q == StRows && matrix_only ? PartMatrix : PartChallenge;
        row_q  <= row_q + 1'b1;
        if (row_q == 3'(LastRow[set_i])) {state_q, row_q} <= {next_state, 3'd0};
      end
    end
  end
endmodule
