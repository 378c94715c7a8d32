// SPDX-License-Identifier: Apache-2.0
// ML-KEM (FIPS 203): its sizes and constants, and the list of jobs that the core's units work through.
package pqg_mlkem_pkg;
  localparam int Q = 3329;

  typedef logic [11:0] coeff_t;
  typedef logic [63:0] word_t;
  typedef logic [2:0] rank_t;  // the standard's k: 2, 3 or 4

  function automatic int residue(int value);
    return (value % Q + Q) % Q;
  endfunction

  // Polynomials that are rounded, and all that is added to them, are held multiplied by -2^12. Compression and
  // decompression then need no multiplier; see pqg_mlkem_compress and pqg_mlkem_expand.
  function automatic int scaled(int value);
    return residue(-4096 * value);
  endfunction

  // A multiple of Q that lifts an inverse butterfly's product above zero.
  localparam logic [24:0] InverseBias = 25'(Q * Q);

  // 17^exponent; 17 has order 256.
  function automatic int root_power(int exponent);
    int power = 1, square = 17;
    for (int b = 0; b < 8; b++) begin
      if (exponent[b]) power = power * square % Q;
      square = square * square % Q;
    end
    return power;
  endfunction

  function automatic int reversed(int index);
    int result = 0;
    for (int b = 0; b < 7; b++) result = 2 * result + (index >> b) % 2;
    return result;
  endfunction

  // The residue of a value from -Q to Q - 1.
  function automatic coeff_t lifted(logic [12:0] value);
    return value[11:0] + (value[12] ? coeff_t'(Q) : '0);
  endfunction

  // Q is D01 in hexadecimal. Spelt out, the comparison takes no carry chain.
  function automatic logic is_reduced(coeff_t value);
    return !(&value[11:10] && (value[9] || (value[8] && value[7:0] != '0)));
  endfunction

  // The bits of a coefficient in a key, in the noise's source, and in a ciphertext: the standard's 12, 2η, du and dv.
  localparam int KeyBits = $bits(coeff_t), NoiseBits = 2 * 2, WideNoiseBits = 2 * 3;

  function automatic int u_bits(rank_t rank);
    return rank == 3'd4 ? 11 : 10;
  endfunction

  function automatic int v_bits(rank_t rank);
    return rank == 3'd4 ? 5 : 4;
  endfunction

  // The 64-bit words of a seed or digest, of a packed polynomial or vector, of the keys, and of a ciphertext.
  localparam int SlotWords = 4;

  function automatic int polynomial_words(int bits);
    return 256 * bits / 64;
  endfunction

  function automatic int vector_words(rank_t rank);
    return int'(rank) * polynomial_words(KeyBits);
  endfunction

  function automatic int public_key_words(rank_t rank);  // t and ρ
    return vector_words(rank) + SlotWords;
  endfunction

  function automatic int secret_key_words(rank_t rank);  // s, the public key, its hash and z
    return vector_words(rank) + public_key_words(rank) + 2 * SlotWords;
  endfunction

  function automatic int ciphertext_words(rank_t rank);
    return int'(rank) * polynomial_words(u_bits(rank)) + polynomial_words(v_bits(rank));
  endfunction

  // The cycles that pqg_mlkem_sampler takes to count a piece, and to give it on. The second is pqg_sieve's.
  localparam int CountLatency = 2, SamplerLatency = 4;

  // How far pqg_mlkem_store reads ahead of need. The comparison takes most of its cycles while t is read, and
  // ML-KEM-1024 has no time to spare for that.
  function automatic int read_ahead(rank_t rank);
    return rank == 3'd4 ? 32 : 8;
  endfunction

  localparam int BlockWords = 512;  // of one block RAM

  function automatic int store_words(rank_t rank, logic holds_s = 1'b1);
    return ciphertext_words(rank) + (holds_s ? 3 : 2) * vector_words(rank) + read_ahead(rank);
  endfunction

  // A polynomial is cut into rows of one coefficient for each lane. These bits number them.
  function automatic int row_bits(int lanes);
    return 8 - $clog2(lanes);
  endfunction

  // The command under way.
  typedef struct packed {
    logic load_pk;
    logic load_sk;
    logic expands;  // KEYGEN or LOAD_SEED
    logic exports;  // KEYGEN
    logic encaps;
    logic decaps;
  } mode_t;

  localparam logic [31:0] Commands = pqg_pkg::supports(pqg_pkg::CmdKeygen) | pqg_pkg::supports(pqg_pkg::CmdLoadPk)
                                     | pqg_pkg::supports(pqg_pkg::CmdLoadSk) | pqg_pkg::supports(pqg_pkg::CmdLoadSeed)
                                     | pqg_pkg::supports(pqg_pkg::CmdEncaps) | pqg_pkg::supports(pqg_pkg::CmdDecaps);

  function automatic mode_t mode_of(pqg_pkg::cmd_e command);
    return '{
      load_pk: command == pqg_pkg::CmdLoadPk,
      load_sk: command == pqg_pkg::CmdLoadSk,
      expands: command == pqg_pkg::CmdKeygen || command == pqg_pkg::CmdLoadSeed,
      exports: command == pqg_pkg::CmdKeygen,
      encaps:  command == pqg_pkg::CmdEncaps,
      decaps:  command == pqg_pkg::CmdDecaps
    };
  endfunction

  localparam int WipeW = $clog2(store_words(3'd4));

  typedef struct packed {
    logic             on;
    logic [WipeW-1:0] address;
  } wipe_t;

  // What the sponge needs to know of a hash: its rate, and how many blocks of output.
  typedef enum logic [1:0] {
    HashOneBlock,   // SHA3-256 or SHAKE256. It is the default, because only its inputs are longer than a block
    HashSeeds,      // SHA3-512
    HashTwoBlocks,  // SHAKE256
    HashMatrix      // SHAKE128, three blocks
  } hash_e;

  localparam pqg_xof_pkg::rates_t Rates = pqg_xof_pkg::offer(pqg_xof_pkg::Sha3_512)
                                          | pqg_xof_pkg::offer(pqg_xof_pkg::Shake256)
                                          | pqg_xof_pkg::offer(pqg_xof_pkg::Shake128);

  function automatic pqg_xof_pkg::request_t request_of(hash_e hash);
    case (hash)
      HashSeeds:     return '{rate: pqg_xof_pkg::Sha3_512, blocks: 3'd1};
      HashOneBlock:  return '{rate: pqg_xof_pkg::Shake256, blocks: 3'd1};
      HashTwoBlocks: return '{rate: pqg_xof_pkg::Shake256, blocks: 3'd2};
      default:       return '{rate: pqg_xof_pkg::Shake128, blocks: 3'd3};
    endcase
  endfunction

  // A job brings in one polynomial or digest, and does one thing with it in the lanes.
  typedef enum logic [3:0] {
    JobBegin,
    JobSeeds,      // the 64 bytes of G
    JobDigest,     // the 32 bytes of H or J
    JobExport,     // a polynomial of a new public key, on its way to H
    JobSecret,     // s[column], transformed and packed
    JobError,      // e[row], transformed into the accumulator
    JobBlind,      // y[column], transformed
    JobMatrix,     // an entry of the matrix, times s[column] or y[column]
    JobRowNoise,   // e1[row], added to the accumulator's inverse transform: u[row]
    JobPublicKey,  // t[column], times y[column]
    JobLastNoise,  // e2 and the message, added likewise: v
    JobU,          // u[column] of a ciphertext, transformed
    JobV,          // v of a ciphertext, which waits for JobDecrypt
    JobSecretKey,  // s[column], times u[column]
    JobDecrypt,    // v less the accumulator's inverse transform: the message
    JobEnd
  } job_e;

  typedef struct packed {
    job_e       kind;
    logic [1:0] row;
    logic [1:0] column;
  } job_t;

  // The matrix needs no coins, so DECAPS samples its first entries while it decrypts. That takes a queue with room for
  // them, and pays only where the parser has more to do than the lanes.
  function automatic logic [1:0] early_entries(mode_t mode, rank_t rank, int lanes);
    logic unused_mode = ^mode;
    return mode.decaps && lanes == 8 ? 2'(rank - 3'd2) : '0;
  endfunction

  // The program, the parser and the lanes each walk this list at their own pace, and pass over what is not theirs.
  // In an encryption's first row each entry follows its y, so that the lanes soon make room for more entries.
  // The program and the parser take `early` of those entries before JobSeeds.
  function automatic job_t next_job(job_t job, mode_t mode, rank_t rank, logic [1:0] early = '0);
    job_t next = job;
    logic last_row = job.row == 2'(rank - 3'd1), last_column = job.column == 2'(rank - 3'd1);
    logic by_column = 1'b1, unused_mode = ^mode;
    logic [1:0] next_column = job.column + 2'd1;
    job_e after = JobEnd;

    unique case (job.kind)
      JobSecret:    after = JobError;
      JobMatrix:    after = !mode.expands ? JobRowNoise : last_row ? JobExport : JobError;
      JobExport:    after = JobDigest;
      JobPublicKey: after = JobLastNoise;
      JobU:         after = JobV;
      JobSecretKey: after = JobDecrypt;
      default:      by_column = 1'b0;
    endcase
    case (job.kind)
      JobBegin:    after = mode.load_pk || mode.load_sk ? JobDigest : mode.decaps ? JobU : JobSeeds;
      JobSeeds:    after = mode.expands ? JobSecret : JobBlind;
      JobDigest:   after = !mode.decaps ? JobEnd : early != '0 ? JobMatrix : JobSeeds;
      JobError:    after = JobMatrix;
      JobRowNoise: after = last_row ? JobPublicKey : JobMatrix;
      JobV:        after = JobSecretKey;
      JobDecrypt:  after = JobDigest;
      default:     ;
    endcase

    if (job.kind == JobBlind) begin
      if (job.column < early) next.column = next_column;
      else next.kind = JobMatrix;
    end else if (by_column && !last_column) begin
      next.column = next_column;
      if (job.kind == JobMatrix && job.row == '0 && !mode.expands) begin
        if (next_column > early) next.kind = JobBlind;
        if (next_column == early) next = '{kind: JobSeeds, default: '0};
      end
    end else begin
      next.kind   = after;
      next.column = '0;
      if (job.kind == (mode.expands ? JobMatrix : JobRowNoise)) next.row = job.row + 2'd1;
    end
    return next;
  endfunction

  // Whether η is 3.
  function automatic logic has_wide_noise(job_e kind, rank_t rank);
    return rank == 3'd2 && (kind == JobSecret || kind == JobError || kind == JobBlind);
  endfunction

  // The 32-byte values that pqg_mlkem_bus keeps. The standard calls the coins σ or r. Slots that one move erases
  // are neighbours, and the first of them is at a multiple of four.
  typedef enum logic [2:0] {
    SlotCoins, SlotOwnRho, SlotOwnHash, SlotZ, SlotShared, SlotRejection, SlotPeerRho, SlotPeerHash
  } slot_e;

  // The sources, the sinks and the tag of a move; see pqg_move_pkg. Without a source of data, a word is the suffix.
  typedef struct packed {
    logic packet;           // whichever input stream is open
    logic parser;
    logic emitter;
    logic slot;
    logic sampled;          // no data: waits until the whole matrix is sampled
    logic ciphertext_done;  // no data: waits until the whole ciphertext is out, or compared
  } sources_t;

  typedef struct packed {
    logic sponge;
    logic slot;
    logic store;
    logic message;
    logic pdo;
    logic sdo;
  } sinks_t;

  typedef struct packed {
    slot_e       read_slot;
    slot_e       write_slot;
    logic [23:0] suffix;
    logic        closes;       // the word ends the input of `hash`
    hash_e       hash;
    logic        checks_hash;  // against read_slot
    logic        stops;        // the command is over
  } tag_t;

  // What a piece from pqg_mlkem_parser holds.
  typedef struct packed {
    logic candidates;  // 12-bit numbers
    logic noise;
    logic wide_noise;  // of six bits, not four
    logic scaled;      // noise to be held as scaled() has it
    logic message;     // noise to which the message is added
    logic rounded;     // fields of a ciphertext
    logic short_form;  // those of v, not u
  } piece_t;

  // What a polynomial that leaves the lanes is.
  typedef enum logic [2:0] {ResultSecretKey, ResultPublicKey, ResultU, ResultV, ResultMessage} result_e;

  // One step of all lanes, from pqg_mlkem_schedule. A bubble is all zero.
  // A product takes three steps for two rows: the term that is common to each pair of both, and then each row.
  typedef enum logic [1:0] {TakeRows, TakeDealt, TakeCrosswise, TakePairs} take_e;  // how the lanes get the two rows
  typedef enum logic [1:0] {ByTwiddle, ByCommon, ByFirstRow, BySecondRow} factor_e;

  typedef struct packed {
    logic       takes_x;
    logic       takes_y;
    take_e      take;
    logic       from_operands;  // the rows, and not from the banks
    logic       x_bank;
    logic       inverse;
    logic       first_layer;
    logic [6:0] block;          // the twiddle's index, less the bits that a lane's number gives
    factor_e    factor;
    logic       adds_operands;
    logic       frees_operands;
    logic [1:0] writes;         // by bank
    logic       erases;         // a product's last use of this row of the vector, which gets zero
    logic       interleaves;
    logic       top_bank;
    logic       emits;
    logic       emits_next;     // the next row of the result, in order
    logic       emits_last;
  } step_t;
endpackage
