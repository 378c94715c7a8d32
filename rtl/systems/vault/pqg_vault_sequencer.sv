// SPDX-License-Identifier: Apache-2.0
// Runs pqg_vault_program for one command. A refusal or a wrong packet leads to DoCleanUp with its status. A failed
// test, a move that the rules forbid and a step that does not exist all shut the vault.
// Timing: two cycles a step, and whatever its move or its core takes.
// Secrets: it holds none.
module pqg_vault_sequencer
  import pqg_vault_pkg::*;
(
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic             start_i,
  input  pqg_pkg::cmd_e    command_i,
  input  logic [15:0]      conditions_i,  // by condition_e
  output logic             finish_o,
  output pqg_pkg::status_e result_o,
  output action_e          action_o,
  output logic             shut_o,

  output logic             admit_o,
  input  pqg_pkg::status_e refusal_i,  // DONE if there is none
  input  logic             allowed_i,  // move_o

  output move_t            move_o,  // holds until moved_i or move_fails_i
  output logic             move_start_o,
  output logic             move_abandon_o,
  input  logic             moved_i,
  input  logic             move_fails_i,
  input  pqg_pkg::status_e move_failure_i,

  output pqg_pkg::cmd_e    core_command_o,
  output logic             core_start_o,
  input  logic             core_busy_i,  // with a command or a wipe
  input  pqg_pkg::status_e core_status_i
);
  localparam int Depth = 5;  // of calls, such as DoDraw, DoPrepare, DoReseed, DoNextValue and DoEndMac

  typedef enum logic [1:0] {StIdle, StFetch, StExecute, StMove} state_e;

  typedef struct packed {
    routine_e   routine;
    logic [3:0] index;
  } address_t;

  function automatic routine_e routine_of(pqg_pkg::cmd_e command);
    case (command)
      pqg_pkg::CmdProvision: return DoProvision;
      pqg_pkg::CmdExtend:    return DoExtend;
      pqg_pkg::CmdDigest:    return DoDigest;
      pqg_pkg::CmdLock:      return DoLock;
      pqg_pkg::CmdErase:     return DoErase;
      pqg_pkg::CmdDerive:    return DoDerive;
      pqg_pkg::CmdGenerate:  return DoGenerate;
      pqg_pkg::CmdPublicKey: return DoPublicKey;
      pqg_pkg::CmdSign:      return DoSign;
      pqg_pkg::CmdQuote:     return DoQuote;
      pqg_pkg::CmdVerify:    return DoVerify;
      pqg_pkg::CmdEncaps:    return DoEncaps;
      pqg_pkg::CmdDecaps:    return DoDecaps;
      pqg_pkg::CmdRandom:    return DoRandom;
      default:               return DoNothing;  // SELF_TEST, which DoBegin has run
    endcase
  endfunction

  state_e               state_q, state_d;
  address_t             next_q, next_d;
  address_t [Depth-1:0] stack_q;
  step_t                fetched, step_q;
  place_e               argument_q;
  pqg_pkg::status_e     status;
  logic                 calls, returns, ends, under_test;

  pqg_vault_program u_program (.routine_i(next_q.routine), .index_i(next_q.index), .step_o(fetched));

  assign move_o         = step_q.move;
  assign core_command_o = pqg_pkg::cmd_e'(step_q.move.mask);

  // These two commands use a core only for the pairwise test.
  assign under_test = conditions_i[IfTesting] || command_i == pqg_pkg::CmdDerive || command_i == pqg_pkg::CmdGenerate;

  always_comb begin
    state_d  = state_q;
    next_d   = next_q;
    status   = pqg_pkg::status_e'(step_q.move.mask);
    action_o = ActNone;
    {calls, returns, ends, shut_o, finish_o, admit_o, move_start_o, core_start_o} = '0;
    unique case (state_q)
      StIdle: begin
        next_d = {DoBegin, 4'd0};
        if (start_i) state_d = StFetch;
      end
      StFetch: begin
        next_d.index = next_q.index + 1'b1;
        state_d      = StExecute;
      end
      StExecute: begin
        state_d = StFetch;
        if (conditions_i[step_q.condition]) begin
          case (step_q.op)
            OpMove: begin
              move_start_o = allowed_i;
              shut_o       = !allowed_i;
              state_d      = StMove;
            end
            OpCall, OpJump: begin
              calls  = step_q.op == OpCall;
              next_d = {6'(step_q.move.mask), 4'd0};
            end
            OpReturn: begin
              returns = 1'b1;
              next_d  = stack_q[0];
            end
            OpAdmit: begin
              admit_o = 1'b1;
              next_d  = {routine_of(command_i), 4'd0};
              ends    = refusal_i != pqg_pkg::StatusDone;
              status  = refusal_i;
            end
            OpStart: core_start_o = 1'b1;
            OpAwait: begin
              if (core_busy_i) state_d = StExecute;
              else if (core_status_i != step_q.move.mask) {shut_o, ends} = {under_test, 1'b1};
              status = core_status_i;
            end
            OpAct:    action_o = action_e'(step_q.move.mask[$bits(action_e)-1:0]);
            OpFinish: ends = 1'b1;
            OpReport: begin
              finish_o = !core_busy_i;
              state_d  = core_busy_i ? StExecute : StIdle;
            end
            default: shut_o = 1'b1;
          endcase
        end
      end
      StMove: begin
        if (moved_i) state_d = StFetch;
        ends   = move_fails_i;
        shut_o = move_fails_i && move_failure_i == pqg_pkg::StatusFault;
        status = move_failure_i;
      end
    endcase
    if (ends || shut_o) begin
      state_d = StFetch;
      next_d  = {shut_o ? DoShut : DoCleanUp, 4'd0};
    end
  end

  always_ff @(posedge clk_i) begin
    next_q         <= next_d;
    move_abandon_o <= ends || shut_o;

    if (clear_i) begin
      state_q    <= StIdle;
      step_q     <= '0;
      stack_q    <= '0;
      argument_q <= Nowhere;
    end else begin
      state_q <= state_d;
      if (state_q == StFetch) begin
        step_q <= fetched;
        if (fetched.move.from == Argument) step_q.move.from <= argument_q;
      end
      if (calls && step_q.move.from != Nowhere) argument_q <= step_q.move.from;
      if (calls) stack_q <= {stack_q[Depth-2:0], next_q};
      else if (returns) stack_q[Depth-2:0] <= stack_q[Depth-1:1];
    end

    if (state_q == StIdle) result_o <= pqg_pkg::StatusFault;
    else if (ends) result_o <= status;
  end

`ifndef SYNTHESIS
  int open_calls_q;
  always @(posedge clk_i) begin
    if (clear_i || ends || shut_o) open_calls_q <= 0;
    else open_calls_q <= open_calls_q + int'(calls) - int'(returns);
    if (!clear_i) calls_fit : assert (open_calls_q >= 0 && open_calls_q <= Depth);
  end
`endif
endmodule
