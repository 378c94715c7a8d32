// SPDX-License-Identifier: Apache-2.0
// The interface that every core shares: command and status codes, and how packets are declared and measured.
package pqg_pkg;
  typedef enum logic [7:0] {
    CmdLoadPk         = 8'd1,
    CmdLoadSk         = 8'd2,
    CmdKeygen         = 8'd3,
    CmdSign           = 8'd4,
    CmdVerify         = 8'd5,
    CmdEncaps         = 8'd6,
    CmdDecaps         = 8'd7,
    CmdEncrypt        = 8'd8,
    CmdDecrypt        = 8'd9,
    CmdLoadSeed       = 8'd10,
    CmdSignMu         = 8'd11,
    CmdVerifyMu       = 8'd12,
    CmdSeedMasks      = 8'd13,
    CmdProvision      = 8'd14,
    CmdExtend         = 8'd15,
    CmdMultiply       = 8'd16,
    CmdDecode         = 8'd17,
    CmdMultiplyShort  = 8'd18,
    CmdKeygenShared   = 8'd19,
    CmdDerive         = 8'd20,
    CmdGenerate       = 8'd21,
    CmdEncapsShared   = 8'd22,
    CmdDecapsShared   = 8'd23,
    CmdLock           = 8'd24,
    CmdPublicKey      = 8'd25,
    CmdLoadSeedShared = 8'd26,
    CmdErase          = 8'd27,
    CmdQuote          = 8'd28,
    CmdDigest         = 8'd29,
    CmdRandom         = 8'd30,
    CmdSelfTest       = 8'd31
  } cmd_e;

  // The three verdicts are at least four bit flips apart.
  typedef enum logic [7:0] {
    StatusUnknownCommand = 8'h01,
    StatusNoKey          = 8'h02,
    StatusBadLength      = 8'h03,
    StatusBadKey         = 8'h04,
    StatusFailed         = 8'h05,
    StatusAborted        = 8'h06,
    StatusNoMasks        = 8'h07,
    StatusFault          = 8'h08,
    StatusBadSlot        = 8'h09,
    StatusBadKind        = 8'h0A,
    StatusBadRules       = 8'h0B,
    StatusBadLabel       = 8'h0C,
    StatusForbidden      = 8'h0D,
    StatusLocked         = 8'h0E,
    StatusNoSecret       = 8'h0F,
    StatusProvisioned    = 8'h10,
    StatusDone           = 8'h3C,
    StatusRejected       = 8'h5A,
    StatusAccepted       = 8'hA5
  } status_e;

  // One beat of an input packet, as pqg_shell hands it to a core.
  typedef struct packed {
    logic [63:0] data;   // zero beyond `bytes`
    logic [3:0]  bytes;  // 0 to 8
    logic        last;
    logic        bad;    // this beat shows that the packet is not of the expected length
  } beat_t;

  // A packet's length in the form that needs no arithmetic to check.
  typedef struct packed {
    logic [23:0] final_beat;
    logic [7:0]  final_keep;
  } length_t;

  // Requires bytes >= 1. Call it on constants and select among the results.
  function automatic length_t length_of(int bytes);
    return {24'((bytes - 1) >> 3), 8'hFF >> (-bytes & 7)};
  endfunction

  // The number of bytes in a beat.
  function automatic logic [3:0] kept(logic [7:0] keep);
    logic [3:0] bytes = 4'd0;
    for (int i = 0; i < 8; i++) if (keep[i]) bytes = 4'(i + 1);
    return bytes;
  endfunction

  // What a core declares of one command, and of all, by code.
  typedef struct packed {
    logic       offered;
    logic       verdict;  // it ends in ACCEPTED or REJECTED, so a malformed packet gives REJECTED
    logic [2:0] pdi;      // the number of packets that it takes
    logic [1:0] sdi;
  } offer_t;
  typedef offer_t [31:0] offers_t;

  // OR these together for pqg_shell's OFFERS.
  function automatic offers_t offer(cmd_e command, logic [2:0] pdi = 0, logic [1:0] sdi = 0, logic verdict = 0);
    offer_t entry = '{offered: 1'b1, verdict: verdict, pdi: pdi, sdi: sdi};
    return offers_t'(entry) << ($bits(offer_t) * 32'(command));
  endfunction

  // OR these together for pqg_shell's COMMANDS, the short form for commands that take their usual packets.
  function automatic logic [31:0] supports(cmd_e command);
    return 32'd1 << command;
  endfunction

  function automatic logic [1:0] pdi_packets(logic [7:0] command);
    case (command)
      CmdVerify, CmdVerifyMu: return 2'd2;
      CmdLoadPk, CmdSign, CmdSignMu, CmdDecaps, CmdDecapsShared, CmdDecrypt, CmdMultiply, CmdDecode: return 2'd1;
      default: return 2'd0;
    endcase
  endfunction

  function automatic logic has_sdi_packet(logic [7:0] command);
    return command == CmdLoadSk || command == CmdLoadSeed || command == CmdLoadSeedShared || command == CmdEncrypt
           || command == CmdMultiply;
  endfunction

  function automatic offers_t usual_offers(logic [31:0] commands);
    offers_t offers = '0;
    for (logic [7:0] code = 0; code < 32; code++) begin
      if (commands[code[4:0]]) begin
        offers |= offer(cmd_e'(code), 3'(pdi_packets(code)), 2'(has_sdi_packet(code)),
                        code == CmdVerify || code == CmdVerifyMu);
      end
    end
    return offers;
  endfunction

  // On a core that serves several parameter sets, bits 7:5 of the commands that make or load a key choose one:
  // from 1 for the smallest, or 0 for the core's own.
  function automatic logic [2:0] set_of(logic [7:0] command);
    return 3'(command >> 5);
  endfunction

  function automatic cmd_e without_set(logic [7:0] command);
    return cmd_e'(command & 8'h1F);
  endfunction

  // A command in shares has the code of its plain twin, plus 16. Any other command is its own twin.
  function automatic logic in_shares(cmd_e command);
    return command == CmdKeygenShared || command == CmdEncapsShared || command == CmdDecapsShared
           || command == CmdLoadSeedShared;
  endfunction

  function automatic cmd_e plain_twin(cmd_e command);
    return in_shares(command) ? cmd_e'(command & 8'h0F) : command;
  endfunction

  // The commands that make or load a key.
  function automatic logic chooses_set(cmd_e command);
    return command == CmdKeygen || command == CmdLoadPk || command == CmdLoadSk || command == CmdLoadSeed
           || command == CmdKeygenShared || command == CmdLoadSeedShared;
  endfunction
endpackage
