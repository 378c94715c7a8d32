// SPDX-License-Identifier: Apache-2.0
// pqg_vault_rules keeps the vault's rules, whatever the commands, the zeroises and the program's steps are.
module pqg_vault_rules_proof
  import pqg_vault_pkg::*;
#(
  parameter  int SLOTS = 8,
  localparam int SlotW = pqg_size_pkg::index_bits(SLOTS)
) (
  input logic          clk_i,
  input logic          rst_ni,
  input logic          clear_i,
  input logic          start_i,
  input logic          shut_i,
  input action_e       action_i,
  input pqg_pkg::cmd_e command_i,
  input logic [31:0]   request_i,
  input logic          admit_i,
  input place_e        from_i,
  input place_e        to_i
);
  pqg_pkg::status_e refusal_o;
  pqg_pkg::cmd_e    command;
  logic [SlotW-1:0] slot_o;
  kind_t            kind_o;
  rules_t           rules_o;
  logic             started_q = 1'b0;
  logic             has_request_o, allowed_o, shut_o, testing_o, tested_o, extended_o, side_o;

  always_ff @(posedge clk_i) started_q <= 1'b1;

  pqg_vault_rules #(.SLOTS(SLOTS)) u_cell (.*, .rst_ni(rst_ni && started_q));

  struct packed {
    logic               locked, provisioned, has_secret, shut, extended, side, extending;
    logic   [SLOTS-1:0] full, fixed;
    kind_t  [SLOTS-1:0] kinds;
    rules_t [SLOTS-1:0] rules;
  } now, before_q;

  logic follows_q, cleared_q, admitted, changes, uses, live, from_secret, hashes_in_public;

  assign command  = u_cell.command_q;
  assign admitted = u_cell.admitted_q;
  assign changes  = command inside {pqg_pkg::CmdDerive, pqg_pkg::CmdGenerate, pqg_pkg::CmdErase};
  assign uses     = command inside {pqg_pkg::CmdPublicKey, pqg_pkg::CmdSign, pqg_pkg::CmdQuote, pqg_pkg::CmdDecaps};
  assign live     = allowed_o && !testing_o;

  assign hashes_in_public = command == pqg_pkg::CmdExtend || command == pqg_pkg::CmdDigest;
  assign from_secret = from_i inside {Sdi, Rdi, CoreSecret, Inner, Seed, Noise, Scratch, DeviceSecret, DrbgKey,
                                      DrbgValue, Slot, AllSecrets} || (from_i == Hash && !hashes_in_public);

  assign now = {u_cell.locked_q, u_cell.provisioned_q, u_cell.has_secret_q, shut_o, extended_o, side_o,
                admitted && command == pqg_pkg::CmdExtend, u_cell.full_q, u_cell.fixed_q, u_cell.kinds_q,
                u_cell.rules_q};

  always_ff @(posedge clk_i) begin
    before_q  <= now;
    follows_q <= rst_ni && started_q;
    cleared_q <= clear_i;
  end

  always_comb begin
    if (started_q) begin
      // The lock, and the error state.
      if (now.locked) assert (!now.has_secret);
      if (now.has_secret) assert (now.provisioned);
      if (now.fixed != '0) assert (now.locked);
      if (shut_o) assert (!now.has_secret && now.full == '0 && !admitted && refusal_o == pqg_pkg::StatusFault);
      if (shut_o && allowed_o) assert (from_i == Zeros && to_i inside {Scratch, AllSecrets});

      // What an admitted command is entitled to.
      if (testing_o) assert (!tested_o);
      if (admitted) assert (tested_o && 32'(slot_o) < SLOTS);
      if (admitted && command == pqg_pkg::CmdProvision) assert (!now.locked && now.provisioned == now.has_secret);
      if (admitted && command == pqg_pkg::CmdDerive) assert (now.has_secret);
      if (admitted && changes) assert (!now.fixed[slot_o]);
      if (admitted && uses) assert (now.full[slot_o] && kind_o == now.kinds[slot_o] && rules_o == now.rules[slot_o]);
      if (admitted && command == pqg_pkg::CmdSign) assert (!rules_o.quote_only && kind_o >= FirstSigner);
      if (admitted && command == pqg_pkg::CmdQuote) assert (rules_o.quote_only && kind_o >= FirstSigner);

      // Moves.
      if (live && from_i == DeviceSecret) assert (admitted && command == pqg_pkg::CmdDerive && !now.locked);
      if (live && to_i == DeviceSecret && from_i != Zeros) assert (admitted && command == pqg_pkg::CmdProvision);
      if (allowed_o && from_i == Slot) assert (admitted && uses);
      if (allowed_o && to_i == Slot) assert (admitted && changes);
      if (allowed_o) assert (to_i != Measurement && (to_i != NextMeasurement || (now.extending && from_i == Hash)));
      if (allowed_o && to_i == Sdo) assert (admitted && from_i == CoreSecret);
      if (allowed_o && to_i == Pdo && from_secret) begin
        assert (admitted && (from_i == CoreSecret ? rules_o.to_host
                                                  : from_i == DrbgValue && command == pqg_pkg::CmdRandom));
      end
      if (live && from_secret) begin
        assert (!(to_i inside {CorePublic, Request, NextMeasurement, Label, PublicKey, Result}));
        assert (to_i != Hash || !hashes_in_public);
      end
    end

    // From one cycle to the next, without a reset.
    if (started_q && follows_q) begin
      assert (now.locked >= before_q.locked && now.provisioned >= before_q.provisioned && now.shut >= before_q.shut);
      assert (now.extended >= before_q.extended && (now.fixed & before_q.fixed) == before_q.fixed);
      if (now.has_secret && !before_q.has_secret) assert (!before_q.provisioned && !before_q.locked);
      if (now.side != before_q.side || now.extended != before_q.extended) assert (before_q.extending);
      if (now.locked && !before_q.locked) assert ((before_q.full & ~now.fixed) == '0);
      if (cleared_q) assert (!now.has_secret && now.full == '0 && !admitted);
      for (int slot = 0; slot < SLOTS; slot++) begin
        if (before_q.fixed[slot] && now.full[slot]) begin
          assert (before_q.full[slot] && now.kinds[slot] == before_q.kinds[slot]);
          assert (now.rules[slot] == before_q.rules[slot]);
        end
        if (before_q.fixed[slot] && before_q.full[slot] && !now.full[slot]) assert (cleared_q || now.shut);
      end
    end
  end
endmodule
