// SPDX-License-Identifier: Apache-2.0
// Which key a core holds. Connect it beside pqg_shell, to the signals of the same names.
// A key counts from the end of its load with DONE. It stops counting when KEYGEN or a load that replaces it starts,
// so a failed load leaves none. The core itself wipes what it evicts.
// Timing: missing_o follows command_i combinationally, so it holds from start_i to the command's end.
module pqg_loaded_key #(
  parameter bit HOLDS_BOTH = 1'b0  // a public and a secret key have places of their own, so neither evicts the other
) (
  input  logic             clk_i,
  input  logic             clear_i,  // drops both keys
  input  logic             start_i,
  input  pqg_pkg::cmd_e    command_i,
  input  logic             finish_i,
  input  pqg_pkg::status_e result_i,
  output logic             has_public_o,
  output logic             has_secret_o,
  output logic             missing_o  // the command needs a key that is not loaded
);
  pqg_pkg::cmd_e command;
  logic          loads_public, loads_secret, evicts_both, succeeds;

  assign command      = pqg_pkg::plain_twin(pqg_pkg::without_set(command_i));
  assign loads_public = command == pqg_pkg::CmdLoadPk;
  assign loads_secret = command == pqg_pkg::CmdLoadSk || command == pqg_pkg::CmdLoadSeed;
  assign evicts_both  = HOLDS_BOTH ? command == pqg_pkg::CmdKeygen : pqg_pkg::chooses_set(command);
  assign succeeds     = finish_i && result_i == pqg_pkg::StatusDone;

  always_comb begin
    case (command)
      pqg_pkg::CmdVerify, pqg_pkg::CmdVerifyMu, pqg_pkg::CmdEncaps, pqg_pkg::CmdEncrypt: missing_o = !has_public_o;
      pqg_pkg::CmdSign, pqg_pkg::CmdSignMu, pqg_pkg::CmdDecaps, pqg_pkg::CmdDecrypt, pqg_pkg::CmdDecode:
        missing_o = !has_secret_o;
      default: missing_o = 1'b0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || (start_i && (loads_public || evicts_both))) has_public_o <= 1'b0;
    else if (succeeds && loads_public) has_public_o <= 1'b1;

    if (clear_i || (start_i && (loads_secret || evicts_both))) has_secret_o <= 1'b0;
    else if (succeeds && loads_secret) has_secret_o <= 1'b1;
  end
endmodule
