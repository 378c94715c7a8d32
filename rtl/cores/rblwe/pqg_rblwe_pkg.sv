// SPDX-License-Identifier: Apache-2.0
// The steps of pqg_rblwe, and the order in which each command takes them.
package pqg_rblwe_pkg;
  // A step moves one polynomial, or for StTakePair two. x is the binary factor of the products: r2 or e1.
  // The pair is the public key (a, p) or, while a secret key is loaded, the ciphertext (c1, c2).
  typedef enum logic [4:0] {
    StIdle,
    StTakePair, StTakeSk, StTakeMessage,                        // from pdi and sdi
    StDrawA, StDrawR1, StDrawR2, StDrawE1, StDrawE2, StDrawE3,  // from rdi
    StLoadX, StLoadFirst, StLoadSecond, StScrub,                // into the multiplier
    StSendP, StSendC1, StSendC2, StSendMessage,                 // out of the multiplier
    StSendA, StSendSk,                                          // out of the store
    StFinish
  } step_e;

  localparam int Fresh = 8 + 2 * 7;  // bits in a cycle of pqg_rblwe_masked_lamp: a byte's mask, and the Ands of its sum

  function automatic step_e first_step(pqg_pkg::cmd_e command);
    case (command)
      pqg_pkg::CmdKeygen:  return StDrawA;
      pqg_pkg::CmdLoadSk:  return StTakeSk;
      pqg_pkg::CmdEncrypt: return StTakeMessage;
      default:             return StTakePair;
    endcase
  endfunction

  // Every input is taken before any output begins, so a wrong length never leaves half a packet behind.
  // A masked core takes a new sharing of its key for each decryption, and scrubs the key as it came.
  function automatic step_e next_step(pqg_pkg::cmd_e command, step_e step, bit masked);
    case (step)
      StTakePair:    return command != pqg_pkg::CmdDecrypt ? StScrub : masked ? StLoadX : StLoadFirst;
      StTakeSk:      return StLoadX;
      StTakeMessage: return StDrawE1;
      StDrawA:       return StDrawR1;
      StDrawR1:      return StDrawR2;
      StDrawR2:      return StSendA;
      StDrawE1:      return StDrawE2;
      StDrawE2:      return StDrawE3;
      StDrawE3:      return StLoadX;
      StSendA:       return StLoadX;
      StLoadX:       return command != pqg_pkg::CmdLoadSk ? StLoadFirst : masked ? StScrub : StFinish;
      StLoadFirst:   return command == pqg_pkg::CmdKeygen  ? StSendP
                          : command == pqg_pkg::CmdEncrypt ? StSendC1 : StSendMessage;
      StSendP:       return StSendSk;
      StSendC1:      return StLoadSecond;
      StLoadSecond:  return StSendC2;
      StSendC2:      return StScrub;
      StSendSk:      return StScrub;
      default:       return StFinish;
    endcase
  endfunction
endpackage
