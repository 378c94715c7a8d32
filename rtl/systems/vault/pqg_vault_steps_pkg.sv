// SPDX-License-Identifier: Apache-2.0
// The words in which pqg_vault_program is written. pqg_vault_sequencer carries them out.
package pqg_vault_steps_pkg;
  import pqg_vault_pkg::*;

  localparam int LongestRoutine = 16;
  typedef step_t [LongestRoutine-1:0] routine_t;

  function automatic step_t step(op_e op, logic [7:0] value = '0, place_e from = Nowhere, place_e to = Nowhere,
                                 int bytes = 0, logic ends = 1'b0, logic compares = 1'b0);
    logic unused_bits = ^bytes;
    return {op, Always, from, to, 7'(bytes), value, ends, compares};
  endfunction

  function automatic step_t when(condition_e condition, step_t then);
    logic unused_condition = ^then.condition;
    return {then.op, condition, then.move};
  endfunction

  // ---- Bytes. `move` ends a packet or a message; `append` and `fill` leave it open.

  function automatic step_t move(place_e from, place_e to, int bytes = 0, logic [7:0] mask = '0);
    return step(OpMove, mask, from, to, bytes, 1'b1);
  endfunction

  function automatic step_t append(place_e from, place_e to, int bytes = 0, logic [7:0] mask = '0);
    return step(OpMove, mask, from, to, bytes);
  endfunction

  function automatic step_t fill(place_e to, logic [7:0] value, int bytes = 0);
    return step(OpMove, value, Zeros, to, bytes);
  endfunction

  // Shuts the vault unless the two agree.
  function automatic step_t compare(place_e from, place_e to);
    return step(OpMove, '0, from, to, 0, 1'b0, 1'b1);
  endfunction

  // ---- The core of the key's kind

  function automatic step_t start(pqg_pkg::cmd_e command);
    return step(OpStart, command);
  endfunction

  // Any other status ends the vault's command, or shuts the vault if the core was under test.
  function automatic step_t await(pqg_pkg::status_e status = pqg_pkg::StatusDone);
    return step(OpAwait, status);
  endfunction

  // ---- Control

  function automatic step_t call(routine_e routine, place_e argument = Nowhere);
    return step(OpCall, 8'(routine), argument);
  endfunction

  function automatic step_t jump(routine_e routine);
    return step(OpJump, 8'(routine));
  endfunction

  function automatic step_t act(action_e action);
    return step(OpAct, 8'(action));
  endfunction

  // Notes the status, and goes to DoCleanUp.
  function automatic step_t finish(pqg_pkg::status_e status = pqg_pkg::StatusDone);
    return step(OpFinish, status);
  endfunction

  localparam step_t Return = step(OpReturn);
  localparam step_t Admit  = step(OpAdmit);   // goes to the command's routine, or finishes with the rules' refusal
  localparam step_t Report = step(OpReport);  // sends the status, once the cores are wiped

  function automatic routine_t steps(step_t a, step_t b = '0, step_t c = '0, step_t d = '0, step_t e = '0,
                                     step_t f = '0, step_t g = '0, step_t h = '0, step_t i = '0, step_t j = '0,
                                     step_t k = '0, step_t l = '0, step_t m = '0, step_t n = '0, step_t o = '0,
                                     step_t p = '0);
    return {p, o, n, m, l, k, j, i, h, g, f, e, d, c, b, a};
  endfunction
endpackage
