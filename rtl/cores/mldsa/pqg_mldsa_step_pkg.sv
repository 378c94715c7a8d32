// SPDX-License-Identifier: Apache-2.0
// The words in which ML-DSA's programs are written.
package pqg_mldsa_step_pkg;
  import pqg_mldsa_pkg::*;

  localparam sources_t FromStore  = '{store: 1'b1, default: 1'b0};
  localparam sources_t FromHash   = '{hash: 1'b1, default: 1'b0};
  localparam sources_t FromSuffix = '{suffix: 1'b1, default: 1'b0};
  localparam sources_t FromPdi    = '{pdi: 1'b1, default: 1'b0};
  localparam sources_t FromSdi    = '{sdi: 1'b1, default: 1'b0};
  localparam sources_t FromRdi    = '{rdi: 1'b1, default: 1'b0};

  localparam sinks_t Hash   = '{hash: 1'b1, default: 1'b0};
  localparam sinks_t Store  = '{store: 1'b1, default: 1'b0};
  localparam sinks_t Erased = '{eraser: 1'b1, default: 1'b0};
  localparam sinks_t Feeder = '{feeder: 1'b1, default: 1'b0};
  localparam sinks_t Hints  = '{hints: 1'b1, default: 1'b0};
  localparam sinks_t Pdo    = '{pdo: 1'b1, default: 1'b0};
  localparam sinks_t Sdo    = '{sdo: 1'b1, default: 1'b0};
  localparam sinks_t Second = '{second: 1'b1, default: 1'b0};

  function automatic step_t flagged(flags_t flags);
    flagged       = '0;
    flagged.flags = flags;
  endfunction

  // Steps are ORed together from the functions and the flags below.
  localparam step_t Nothing = '0;
  localparam step_t Follows = flagged('{follows: 1'b1, default: 1'b0});
  localparam step_t IsMu    = flagged('{is_mu: 1'b1, default: 1'b0});
  localparam step_t CIsOne  = flagged('{c_is_one: 1'b1, default: 1'b0});
  localparam step_t Scrubs  = flagged('{scrubs: 1'b1, default: 1'b0});
  localparam step_t Settles = flagged('{settles: 1'b1, default: 1'b0});
  localparam step_t Ends    = flagged('{ends: 1'b1, default: 1'b0});

  localparam step_t Ahead    = flagged('{ahead: 1'b1, default: 1'b0});
  localparam step_t Screened = flagged('{screened: 1'b1, default: 1'b0});

  /* verilator lint_off UNUSEDSIGNAL */  // an address comes as an integer
  function automatic step_t move(sources_t sources, sinks_t sinks, int words, int at = 0);
    move      = Nothing;
    move.move = pqg_move_pkg::move(pqg_move_pkg::sources_t'(sources), pqg_move_pkg::sinks_t'(sinks), words);
    move.at   = address_t'(at);
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  function automatic step_t absorb(int words, int at);
    return move(FromStore, Hash, words, at);
  endfunction

  function automatic step_t absorb_packet();
    absorb_packet      = Nothing;
    absorb_packet.move = pqg_move_pkg::endless_move(pqg_move_pkg::sources_t'(FromPdi), pqg_move_pkg::sinks_t'(Hash));
  endfunction

  function automatic step_t erase(int words, int at);
    return move('0, Erased, words, at);
  endfunction

  function automatic step_t close(job_e job);
    close     = move(FromSuffix, Hash, 1);
    close.job = job;
  endfunction

  function automatic step_t feed(feed_e kind);
    feed      = Nothing;
    feed.feed = kind;
  endfunction

  function automatic step_t start(routine_e routine);
    start         = Nothing;
    start.routine = routine;
  endfunction

  // The five steps that leave μ in the store.
  function automatic step_t mu(int part, logic given);
    if (given) return part == 0 ? move(FromPdi, Store, DigestWords, MuAt) | IsMu : Nothing;
    case (part)
      0:       return absorb(DigestWords, TrAt);
      1, 2:    return absorb_packet();  // the prefix, and the message
      3:       return close(JobDigest);
      default: return move(FromHash, Store, DigestWords, MuAt);
    endcase
  endfunction
endpackage
