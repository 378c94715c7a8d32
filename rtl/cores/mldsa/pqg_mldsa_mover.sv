// SPDX-License-Identifier: Apache-2.0
// Carries out the moves of pqg_mldsa_program: words from one source to any of the sinks, over one bus.
// It owns the store, which holds seeds, hashes and packed polynomials, and which pqg_mldsa_packer also writes.
// Timing: one word a cycle, latency 1, or 3 from the store.
// Stalls: a word moves when all its sinks are ready; that reaches the sources' ready combinationally.
// Secrets: halt_i zeroes the registers, and wipe_i the store.
module pqg_mldsa_mover
  import pqg_mldsa_pkg::*;
#(
  parameter bit SIGNS  = 1'b1,
  parameter int ADDR_W = 9  // of the store
) (
  input  logic              clk_i,
  input  logic              halt_i,
  input  logic              wipe_i,
  input  logic [ADDR_W-1:0] wipe_addr_i,
  input  set_t              set_i,

  input  logic              launch_i,
  input  move_t             move_i,
  input  logic              follows_i,  // from the cycle after launch_i, like job_i
  input  job_e              job_i,
  output logic              busy_o,
  output logic              ask_o,
  output logic              wrong_length_o,
  output logic              differs_o,

  input  pqg_pkg::beat_t    public_i,
  input  logic              public_valid_i,
  output logic              public_ready_o,
  input  logic [63:0]       secret_i,
  input  logic              secret_bad_i,
  input  logic              secret_valid_i,
  output logic              secret_ready_o,
  input  logic [63:0]       random_i,
  input  logic              random_bad_i,
  input  logic              random_valid_i,
  output logic              random_ready_o,
  input  logic [63:0]       digest_i,
  input  logic              digest_valid_i,
  output logic              digest_ready_o,

  output logic [63:0]       word_o,
  output logic [3:0]        bytes_o,
  output logic              is_suffix_o,
  output logic              hash_push_o,
  input  logic              hash_ready_i,
  output logic              feeder_push_o,
  input  logic              feeder_ready_i,
  output logic              hints_push_o,
  output logic              pdo_valid_o,
  input  logic              pdo_ready_i,
  output logic              sdo_valid_o,
  input  logic              sdo_ready_i,

  input  logic              packed_valid_i,
  input  logic [ADDR_W-1:0] packed_at_i,
  input  logic [63:0]       packed_i,
  input  logic [ADDR_W-1:0] written_to_i  // the word that a move which follows must not read yet
);
  // The source, decoded, since each bit of the bus is an XOR of those that are switched on.
  typedef struct packed {
    logic store;
    logic pdi;
    logic message;
    logic hash;
    logic suffix;
    logic sdi;
    logic rdi;
  } from_t;

  from_t             from_q;
  sinks_t            to_q;
  address_t          left_q;
  logic [ADDR_W-1:0] read_at_q, write_at_q, write_at;
  logic [63:0]       stored, stored_q, written, suffix;
  logic              more_q, read_q, fetched_q, valid_q;
  logic              inner_ready, push, advance, reads, arrives, issues, writes, reject_commitment;

  assign inner_ready = (!to_q.hash || hash_ready_i) && (!to_q.feeder || feeder_ready_i)
                       && !(to_q.store && packed_valid_i);
  assign push        = valid_q && inner_ready && (!to_q.pdo || pdo_ready_i) && (!to_q.sdo || sdo_ready_i);
  assign advance     = !valid_q || push;

  // The hash's and the store's readiness cannot fall while the outside stalls, so a valid beat holds.
  assign pdo_valid_o   = valid_q && to_q.pdo && inner_ready;
  assign sdo_valid_o   = valid_q && to_q.sdo && inner_ready;
  assign hash_push_o   = push && to_q.hash;
  assign feeder_push_o = push && to_q.feeder;
  assign hints_push_o  = valid_q && to_q.hints;
  assign is_suffix_o   = from_q.suffix;
  assign busy_o        = more_q || read_q || fetched_q || valid_q;

  assign public_ready_o = advance && more_q && from_q.pdi;
  assign secret_ready_o = advance && more_q && from_q.sdi;
  assign random_ready_o = advance && more_q && from_q.rdi;
  assign digest_ready_o = advance && from_q.hash && (from_q.store ? fetched_q : more_q);

  // A comparison waits for its digest's first word; the others then come without a gap.
  assign reads   = more_q && from_q.store && !(follows_i && read_at_q == written_to_i)
                   && !(from_q.hash && !digest_valid_i);
  assign arrives = more_q && (from_q.suffix || (from_q.pdi && public_valid_i) || (from_q.sdi && secret_valid_i)
                              || (from_q.rdi && random_valid_i) || (from_q.hash && !from_q.store && digest_valid_i));
  assign issues  = advance && (reads || arrives);

  assign reject_commitment = valid_q && from_q.store && from_q.hash && word_o != '0;  // V6

  // Two bytes come before SHAKE's suffix where a job has a nonce, which the sponge fills in.
  always_comb begin
    case (job_i)
      JobDigest, JobCommitment, JobChallenge: suffix = 64'h1F;
      JobSeeds:                               suffix = 64'({8'h1F, 8'(Columns[set_i]), 8'(Rows[set_i])});
      default:                                suffix = 64'h1F_00_00;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (halt_i) begin
      from_q     <= '0;
      to_q       <= '0;
      read_at_q  <= '0;
      write_at_q <= '0;
      left_q     <= '0;
      more_q     <= 1'b0;
    end else if (launch_i) begin
      from_q <= '{
        store: move_i.source inside {FromStore, FromDifference},
        pdi: move_i.source inside {FromPublic, FromMessage},
        message: move_i.source == FromMessage,
        hash: move_i.source inside {FromHash, FromDifference},
        suffix: move_i.source == FromSuffix,
        sdi: SIGNS && move_i.source == FromSecret,
        rdi: SIGNS && move_i.source == FromRandom
      };
      to_q       <= move_i.sinks;
      read_at_q  <= ADDR_W'(move_i.at);
      write_at_q <= ADDR_W'(move_i.at);
      left_q     <= move_i.words;
      more_q     <= move_i.words != '0;
    end else begin
      if (issues) begin
        read_at_q <= read_at_q + 1'b1;
        left_q    <= left_q - 1'b1;
        more_q    <= from_q.message ? !public_i.last : left_q != address_t'(1);
      end
      if (push) write_at_q <= write_at_q + 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (halt_i) begin
      read_q    <= 1'b0;
      fetched_q <= 1'b0;
      valid_q   <= 1'b0;
      stored_q  <= '0;
      word_o    <= '0;
      bytes_o   <= '0;
    end else if (advance) begin
      read_q    <= reads;
      fetched_q <= read_q;
      valid_q   <= fetched_q || arrives;
      stored_q  <= stored;
      bytes_o   <= from_q.message ? public_i.bytes : 4'd8;
      word_o    <= (from_q.store ? stored_q : '0) ^ (from_q.pdi ? public_i.data : '0) ^ (from_q.hash ? digest_i : '0)
                   ^ (from_q.sdi ? secret_i : '0) ^ (from_q.rdi ? random_i : '0) ^ (from_q.suffix ? suffix : '0);
    end

    ask_o          <= !halt_i && launch_i && SIGNS && move_i.source == FromRandom;
    differs_o      <= !halt_i && reject_commitment;
    wrong_length_o <= !halt_i && ((public_ready_o && public_valid_i && public_i.bad && !from_q.message)
                                  || (secret_ready_o && secret_valid_i && secret_bad_i)
                                  || (random_ready_o && random_valid_i && random_bad_i));
  end

  always_comb begin
    writes   = wipe_i || packed_valid_i || (valid_q && to_q.store);
    write_at = wipe_i ? wipe_addr_i : packed_valid_i ? packed_at_i : write_at_q;
    if (wipe_i) written = '0;
    else if (packed_valid_i) written = packed_i;
    else written = SIGNS && from_q.store ? '0 : word_o;
  end

  pqg_ram #(.WIDTH(64), .DEPTH(1 << ADDR_W), .STYLE("block")) u_store (
    .clk_i, .clear_i(halt_i), .we_i(writes), .waddr_i(write_at), .wdata_i(written),
    .re_i(advance && reads), .raddr_i(read_at_q), .rdata_o(stored)
  );
endmodule
