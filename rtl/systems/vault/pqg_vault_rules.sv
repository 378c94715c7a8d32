// SPDX-License-Identifier: Apache-2.0
// Everything that decides what the vault may do: the lock, the slots' kinds and rules, and the error state.
// It admits or refuses each command, and then checks each move of its program: none may take a secret to a public
// place, or touch a key that the command has no right to. tests/formal/pqg_vault_rules_proof.sv proves both.
// Timing: refusal_o and allowed_o are combinational.
// Secrets: it holds none. clear_i empties the slots, and only a reset undoes anything else.
module pqg_vault_rules
  import pqg_vault_pkg::*;
#(
  parameter  int SLOTS = 8,
  localparam int SlotW = pqg_size_pkg::index_bits(SLOTS)
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic             clear_i,
  input  logic             start_i,  // of a command, which has no rights until it is admitted
  input  logic             shut_i,
  input  action_e          action_i,

  input  pqg_pkg::cmd_e    command_i,
  input  logic [31:0]      request_i,  // a request in the top three bytes, or the count of RANDOM
  input  logic             admit_i,
  output logic             has_request_o,
  output pqg_pkg::status_e refusal_o,  // DONE if there is none

  input  place_e           from_i,
  input  place_e           to_i,
  output logic             allowed_o,

  output logic [SlotW-1:0] slot_o,  // these three are of the admitted command, or of the self-test
  output kind_t            kind_o,
  output rules_t           rules_o,
  output logic             shut_o,
  output logic             testing_o,
  output logic             tested_o,
  output logic             extended_o,  // the measurement is no longer zero
  output logic             side_o       // which of its two pages holds it, so that it changes in one cycle
);
  logic               provisioned_q, has_secret_q, locked_q, admitted_q;
  logic   [SLOTS-1:0] full_q, fixed_q;
  kind_t  [SLOTS-1:0] kinds_q;
  rules_t [SLOTS-1:0] rules_q;
  pqg_pkg::cmd_e      command_q;

  function automatic logic fills_slot(pqg_pkg::cmd_e command);
    return command == pqg_pkg::CmdDerive || command == pqg_pkg::CmdGenerate;
  endfunction

  function automatic logic changes_slot(pqg_pkg::cmd_e command);
    return fills_slot(command) || command == pqg_pkg::CmdErase;
  endfunction

  function automatic logic uses_slot(pqg_pkg::cmd_e command);
    return command inside {pqg_pkg::CmdPublicKey, pqg_pkg::CmdSign, pqg_pkg::CmdQuote, pqg_pkg::CmdDecaps};
  endfunction

  // ---- Commands

  request_t         request;
  logic [SlotW-1:0] slot;
  kind_t            kind;
  rules_t           offered;
  logic             provisions, derives, uses, with_peer, keyed, is_kem, is_signer, kind_fits;
  logic             reject_count, reject_slot, reject_locked, reject_fixed, reject_provisioned, reject_no_secret;
  logic             reject_no_key, reject_other_kind, reject_kind, reject_rules, reject_forbidden;

  assign request       = request_i[31:8];
  assign slot          = 32'(request.slot) < SLOTS ? SlotW'(request.slot) : '0;
  assign provisions    = command_i == pqg_pkg::CmdProvision;
  assign derives       = command_i == pqg_pkg::CmdDerive;
  assign uses          = uses_slot(command_i);
  assign with_peer     = command_i == pqg_pkg::CmdEncaps || command_i == pqg_pkg::CmdVerify;
  assign keyed         = uses || with_peer || changes_slot(command_i);
  assign has_request_o = keyed || command_i == pqg_pkg::CmdRandom;
  assign kind          = uses ? kinds_q[slot] : kind_t'(request.kind);
  assign is_kem        = kind >= FirstKem && kind < FirstSigner;
  assign is_signer     = kind >= FirstSigner && kind <= LastSigner;

  always_comb begin
    case (command_i)
      pqg_pkg::CmdEncaps, pqg_pkg::CmdDecaps:                  kind_fits = is_kem;
      pqg_pkg::CmdSign, pqg_pkg::CmdQuote, pqg_pkg::CmdVerify: kind_fits = is_signer;
      pqg_pkg::CmdErase:                                       kind_fits = kind == '0;
      default:                                                 kind_fits = is_kem || is_signer;
    endcase
    offered = '0;
    if (fills_slot(command_i) || command_i == pqg_pkg::CmdEncaps) begin
      offered = '{to_host: is_kem, bound: derives, quote_only: is_signer};
    end
  end

  assign reject_count       = command_i == pqg_pkg::CmdRandom && (request_i == '0 || request_i > 32'(LongestRandom));
  assign reject_slot        = keyed && 32'(request.slot) >= (with_peer ? 1 : SLOTS);
  assign reject_locked      = (provisions || derives) && locked_q;
  assign reject_fixed       = changes_slot(command_i) && fixed_q[slot];
  assign reject_provisioned = provisions && provisioned_q;
  assign reject_no_secret   = derives && !has_secret_q;
  assign reject_no_key      = uses && !full_q[slot];
  assign reject_other_kind  = keyed && request.kind != 8'(kind) && !(uses && request.kind == '0);
  assign reject_kind        = keyed && !kind_fits;
  assign reject_rules       = keyed && (request.rules & ~8'(offered)) != '0;
  assign reject_forbidden   = command_i == (rules_q[slot].quote_only ? pqg_pkg::CmdSign : pqg_pkg::CmdQuote);

  always_comb begin
    if (shut_o || !tested_o) refusal_o = pqg_pkg::StatusFault;
    else if (reject_count) refusal_o = pqg_pkg::StatusBadLength;
    else if (reject_slot) refusal_o = pqg_pkg::StatusBadSlot;
    else if (reject_locked || reject_fixed) refusal_o = pqg_pkg::StatusLocked;
    else if (reject_provisioned) refusal_o = pqg_pkg::StatusProvisioned;
    else if (reject_no_secret) refusal_o = pqg_pkg::StatusNoSecret;
    else if (reject_no_key) refusal_o = pqg_pkg::StatusNoKey;
    else if (reject_other_kind || reject_kind) refusal_o = pqg_pkg::StatusBadKind;
    else if (reject_rules) refusal_o = pqg_pkg::StatusBadRules;
    else if (reject_forbidden) refusal_o = pqg_pkg::StatusForbidden;
    else refusal_o = pqg_pkg::StatusDone;
  end

  // ---- Moves

  logic hashes_in_public, from_secret, to_secret, is_released, may_read, may_write;

  assign hashes_in_public = command_q == pqg_pkg::CmdExtend || command_q == pqg_pkg::CmdDigest;
  assign from_secret      = in_secret_ram(from_i) || from_i inside {Sdi, Rdi, CoreSecret}
                            || (from_i == Hash && !hashes_in_public);
  assign to_secret        = in_secret_ram(to_i) || to_i inside {Nowhere, CoreSecret, CoreRandom}
                            || (to_i == Hash && !hashes_in_public);
  assign is_released      = command_q == pqg_pkg::CmdRandom ? from_i == DrbgValue && to_i == Pdo
                            : from_i == CoreSecret && to_i == (rules_o.to_host ? Pdo : Sdo) && !fills_slot(command_q);

  always_comb begin
    case (from_i)
      DeviceSecret:        may_read = command_q == pqg_pkg::CmdDerive;
      Slot:                may_read = uses_slot(command_q);
      Scratch, AllSecrets: may_read = 1'b0;
      default:             may_read = 1'b1;
    endcase
    case (to_i)
      DeviceSecret:            may_write = command_q == pqg_pkg::CmdProvision || from_i == Zeros;
      Slot:                    may_write = changes_slot(command_q);
      NextMeasurement:         may_write = command_q == pqg_pkg::CmdExtend && from_i == Hash;
      Sdo:                     may_write = from_i == CoreSecret;
      Measurement, AllSecrets: may_write = 1'b0;
      default:                 may_write = 1'b1;
    endcase

    // The self-test has its own device secret and generator, and touches nothing else that lasts.
    if (from_i == Zeros && (to_i == Scratch || (to_i == AllSecrets && shut_o))) allowed_o = 1'b1;
    else if (shut_o) allowed_o = 1'b0;
    else if (testing_o) begin
      allowed_o = !(from_i inside {Slot, AllSecrets, Sdi, Rdi})
                  && !(to_i inside {Slot, AllSecrets, Measurement, NextMeasurement, Pdo, Sdo});
    end else if (!admitted_q) allowed_o = from_i == Pdi && to_i == Request;
    else allowed_o = may_read && may_write && (!from_secret || to_secret || is_released);
  end

  // ---- State

  logic commits;
  assign commits = action_i == ActCommit && admitted_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {shut_o, tested_o, provisioned_q, locked_q, extended_o, side_o, fixed_q} <= '0;
    end else if (!clear_i) begin
      if (shut_i) shut_o <= 1'b1;
      if (action_i == ActTestKem) tested_o <= 1'b0;
      if (action_i == ActPassTests && testing_o) tested_o <= 1'b1;
      if (commits && command_q == pqg_pkg::CmdProvision) provisioned_q <= 1'b1;
      if (commits && command_q == pqg_pkg::CmdExtend) {extended_o, side_o} <= {1'b1, !side_o};
      if (commits && command_q == pqg_pkg::CmdLock) {locked_q, fixed_q} <= {1'b1, fixed_q | full_q};
    end

    if (!rst_ni || clear_i || shut_i || shut_o) begin
      {has_secret_q, full_q, kinds_q, rules_q, admitted_q, testing_o} <= '0;
    end else begin
      if (commits && command_q == pqg_pkg::CmdProvision) has_secret_q <= 1'b1;
      if (commits && command_q == pqg_pkg::CmdLock) has_secret_q <= 1'b0;
      for (int each = 0; each < SLOTS; each++) begin
        if (commits && changes_slot(command_q) && slot_o == SlotW'(each)) begin
          full_q[each]  <= fills_slot(command_q);
          kinds_q[each] <= kind_o;
          rules_q[each] <= rules_o;
        end
      end

      if (start_i || action_i == ActTestKem) admitted_q <= 1'b0;
      else if (admit_i && !admitted_q) admitted_q <= refusal_o == pqg_pkg::StatusDone;
      if (action_i == ActTestKem) testing_o <= 1'b1;
      else if (start_i || action_i == ActPassTests) testing_o <= 1'b0;
    end

    if (action_i == ActTestKem) begin
      kind_o  <= FirstKem;
      rules_o <= '{bound: 1'b1, default: 1'b0};
    end else if (testing_o) begin
      if (action_i == ActTestSigner) kind_o <= FirstSigner;
    end else if (!admitted_q) begin
      command_q <= command_i;
      slot_o    <= slot;
      kind_o    <= kind;
      rules_o   <= uses ? rules_q[slot] : rules_t'(request.rules);
    end
  end
endmodule
