// SPDX-License-Identifier: Apache-2.0
// The moves of each command, in order: which words pqg_mlkem_bus takes from where, and who gets them.
// Timing: move_o is the next move, and take_i steps on.
module pqg_mlkem_program
  import pqg_mlkem_pkg::*;
(
  input  logic                clk_i,
  input  logic                clear_i,
  input  mode_t               coming_mode_i,  // in the last cycle of clear_i, what mode_i is about to be
  input  mode_t               mode_i,
  input  rank_t               rank_i,
  input  logic [1:0]          early_i,        // early_entries()
  input  logic                differs_i,      // the re-encryption is not the ciphertext
  input  logic                again_i,        // go back to the hash of this job
  input  job_t                again_job_i,
  output pqg_move_pkg::move_t move_o,
  input  logic                take_i
);
  typedef pqg_move_pkg::move_t move_t;

  localparam logic [7:0] Sha3 = pqg_xof_pkg::Sha3Suffix, Shake = pqg_xof_pkg::ShakeSuffix;

  localparam sources_t Suffix         = '0;  // or zero, where the move has none
  localparam sources_t Packet         = '{packet: 1'b1, default: 1'b0};
  localparam sources_t Parser         = '{parser: 1'b1, default: 1'b0};
  localparam sources_t Emitter        = '{emitter: 1'b1, default: 1'b0};
  localparam sources_t Sampled        = '{sampled: 1'b1, default: 1'b0};
  localparam sources_t CiphertextDone = '{ciphertext_done: 1'b1, default: 1'b0};

  localparam sinks_t Nowhere = '0;
  localparam sinks_t Sponge  = '{sponge: 1'b1, default: 1'b0};
  localparam sinks_t Store   = '{store: 1'b1, default: 1'b0};
  localparam sinks_t Message = '{message: 1'b1, default: 1'b0};
  localparam sinks_t Pdo     = '{pdo: 1'b1, default: 1'b0};
  localparam sinks_t Sdo     = '{sdo: 1'b1, default: 1'b0};

  // ---- The parts that moves are ORed together from

  function automatic move_t move(sources_t sources, sinks_t sinks, int words = SlotWords);
    return pqg_move_pkg::move(pqg_move_pkg::sources_t'(sources), pqg_move_pkg::sinks_t'(sinks), words);
  endfunction

  function automatic move_t with_tag(tag_t tag);
    return pqg_move_pkg::with_tag(pqg_move_pkg::tag_t'(tag));
  endfunction

  function automatic move_t reading(slot_e slot, sinks_t sinks);
    tag_t tag = '0;
    tag.read_slot = slot;
    return move('{slot: 1'b1, default: 1'b0}, sinks) | with_tag(tag);
  endfunction

  function automatic move_t kept_in(slot_e slot);
    tag_t tag = '0;
    tag.write_slot = slot;
    return move(Suffix, '{slot: 1'b1, default: 1'b0}, 1) | with_tag(tag);
  endfunction

  function automatic move_t erase(slot_e first, slot_e last, sources_t once = '0);
    return move(once, Nowhere, SlotWords * (int'(last) - int'(first) + 1)) | kept_in(first);
  endfunction

  function automatic move_t close(hash_e hash, logic [23:0] suffix);
    tag_t tag = '0;
    tag.closes = 1'b1;
    tag.hash   = hash;
    tag.suffix = suffix;
    return move(Suffix, Sponge, 1) | with_tag(tag);
  endfunction

  // ---- The program

  typedef enum logic [4:0] {
    StSeed, StSeedEnd, StKeepZ, StTakeRho,                    // G(d, k)
    StMixZ, StCiphertext, StCiphertextEnd, StTakeRejection,   // J(z, c)
    StMessage, StMixHash, StMessageEnd, StTakeShared,         // G(m, h)
    StTakeCoins, StSample, StSampleEnd, StEraseCoins,         // the noise and the matrix
    StAwait, StSendShared, StEraseShared,
    StSecretVector, StPublicVector, StRho, StKeyEnd,          // H(ek)
    StTakeHash, StSendZ, StEraseZ, StLoadHash, StCheckHash,
    StEnd
  } state_e;

  (* fsm_encoding = "none" *) state_e state_q, after_sample_q;  // so that the late take_i stays an enable

  state_e     state_d;
  job_t       job_q, job_d;
  slot_e      rho, hash;
  sinks_t     new_keys;
  move_t      whole_vector, whole_ciphertext;  // only their lengths
  tag_t       flags;
  logic [7:0] row, column, nonce;
  logic       is_matrix, of_peer, repeats_q, unused_fields;

  assign of_peer   = mode_i.load_pk || mode_i.encaps;
  assign rho       = of_peer ? SlotPeerRho : SlotOwnRho;
  assign hash      = of_peer ? SlotPeerHash : SlotOwnHash;
  assign new_keys  = mode_i.exports ? Pdo | Sdo : Nowhere;
  assign is_matrix = job_q.kind == JobMatrix;
  assign row       = 8'(job_q.row);
  assign column    = 8'(job_q.column);

  assign unused_fields = ^{coming_mode_i, again_job_i.kind};

  always_comb begin
    {whole_vector, whole_ciphertext} = '0;
    for (int k = 2; k <= 4; k++) begin
      if (rank_i == 3'(k)) begin
        whole_vector     = move(Suffix, Nowhere, vector_words(3'(k)));
        whole_ciphertext = move(Suffix, Nowhere, ciphertext_words(3'(k)));
      end
    end
  end

  always_comb begin
    job_d = next_job(job_q, mode_i, rank_i, early_i);
    if (job_d.kind == JobPublicKey) job_d.kind = JobLastNoise;  // it needs no hash

    case (job_q.kind)
      JobSecret, JobBlind: nonce = column;
      JobLastNoise:        nonce = 8'({rank_i, 1'b0});
      default:             nonce = 8'(3'(rank_i + 3'(job_q.row)));
    endcase
  end

  always_comb begin
    flags = '0;
    unique case (state_q)
      StSeed:    move_o = move(Packet, Sponge);
      StSeedEnd: move_o = close(HashSeeds, 24'({Sha3, 8'(rank_i)}));
      StKeepZ:   move_o = move(Packet, Nowhere) | kept_in(SlotZ);
      StTakeRho: move_o = move(Parser, Nowhere) | kept_in(SlotOwnRho);

      StMixZ:          move_o = reading(SlotZ, Sponge);
      StCiphertext:    move_o = move(Packet, Sponge | Store, 1) | whole_ciphertext;
      StCiphertextEnd: move_o = close(HashOneBlock, 24'(Shake));
      StTakeRejection: move_o = move(Parser, Nowhere) | kept_in(SlotRejection);

      StMessage:    move_o = move(mode_i.decaps ? Emitter : Packet, Sponge | Message);
      StMixHash:    move_o = reading(hash, Sponge);
      StMessageEnd: move_o = close(HashSeeds, 24'(Sha3));
      StTakeShared: move_o = move(Parser, Nowhere) | kept_in(SlotShared);

      StTakeCoins: move_o = move(Parser, Sponge) | kept_in(SlotCoins);  // and begin the first noise with them
      StSample:    move_o = reading(is_matrix ? rho : SlotCoins, Sponge);
      StSampleEnd: begin
        if (is_matrix) move_o = close(HashMatrix, mode_i.expands ? {Shake, row, column} : {Shake, column, row});
        else move_o = close(has_wide_noise(job_q.kind, rank_i) ? HashTwoBlocks : HashOneBlock, 24'({Shake, nonce}));
      end
      // Not before the whole matrix is sampled, since again_i would need the coins.
      StEraseCoins: move_o = mode_i.exports ? erase(SlotCoins, SlotOwnHash, Sampled)
                                            : erase(SlotCoins, SlotCoins, Sampled);

      StAwait:       move_o = move(CiphertextDone, Nowhere, 1);
      StSendShared:  move_o = reading(differs_i ? SlotRejection : SlotShared, Sdo);
      StEraseShared: begin
        move_o = move(Suffix, Message)
                 | (mode_i.decaps ? erase(SlotShared, SlotRejection) : erase(SlotShared, SlotShared));
      end

      StSecretVector: move_o = move(Packet, Store, 1) | whole_vector;
      StPublicVector: move_o = (mode_i.expands ? move(Parser, Sponge | new_keys, 1) : move(Packet, Sponge | Store, 1))
                               | whole_vector;
      StRho:      move_o = mode_i.expands ? reading(rho, Sponge | new_keys) : move(Packet, Sponge) | kept_in(rho);
      StKeyEnd:   move_o = close(HashOneBlock, 24'(Sha3));
      StTakeHash: move_o = mode_i.exports ? move(Parser, Sdo) : move(Parser, Nowhere) | kept_in(hash);
      StSendZ:    move_o = reading(SlotZ, Sdo);
      StEraseZ:   move_o = erase(SlotZ, SlotZ);
      StLoadHash: move_o = move(Packet, Nowhere) | kept_in(SlotOwnHash);
      StCheckHash: begin
        flags.checks_hash = 1'b1;
        flags.read_slot   = SlotOwnHash;
        move_o            = move(Parser, Nowhere) | with_tag(flags);
      end

      default: begin
        flags.stops = 1'b1;
        move_o      = with_tag(flags);
      end
    endcase
  end

  always_comb begin
    unique case (state_q)
      StSeed:    state_d = StSeedEnd;
      StSeedEnd: state_d = StKeepZ;
      StKeepZ:   state_d = mode_i.load_sk ? StCheckHash : StTakeRho;
      StTakeRho: state_d = StTakeCoins;

      StMixZ:          state_d = StCiphertext;
      StCiphertext:    state_d = StCiphertextEnd;
      StCiphertextEnd: state_d = early_i != '0 ? StSample : StTakeRejection;
      StTakeRejection: state_d = StMessage;

      StMessage:    state_d = StMixHash;
      StMixHash:    state_d = StMessageEnd;
      StMessageEnd: state_d = StTakeShared;
      StTakeShared: state_d = StTakeCoins;

      StTakeCoins, StSample: state_d = StSampleEnd;
      StSampleEnd:  state_d = after_sample_q;
      StEraseCoins: state_d = mode_i.expands ? StTakeHash : StAwait;

      StAwait:      state_d = StSendShared;
      StSendShared: state_d = StEraseShared;

      StSecretVector: state_d = StPublicVector;
      StPublicVector: state_d = StRho;
      StRho:          state_d = StKeyEnd;
      StKeyEnd:       state_d = mode_i.load_sk ? StLoadHash : mode_i.expands ? StEraseCoins : StTakeHash;
      StTakeHash:     state_d = mode_i.exports ? StSendZ : StEnd;
      StSendZ:        state_d = StEraseZ;
      StLoadHash:     state_d = StKeepZ;
      default:        state_d = StEnd;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q <= coming_mode_i.expands ? StSeed : coming_mode_i.decaps ? StMixZ : coming_mode_i.encaps ? StMessage
               : coming_mode_i.load_pk ? StPublicVector : StSecretVector;
      job_q   <= '{kind: JobMatrix, default: '0};
    end else if (again_i) begin
      state_q <= StSample;
      job_q   <= '{kind: JobMatrix, row: again_job_i.row, column: again_job_i.column};
    end else if (take_i) begin
      state_q <= state_d;
      if (state_q == StSampleEnd) job_q <= job_d;
      if (state_q == StTakeCoins) job_q.kind <= mode_i.expands ? JobSecret : JobBlind;
    end

    // A seed's four words leave time for this.
    case (job_d.kind)
      JobSeeds:  after_sample_q <= repeats_q ? StMessage : StTakeRejection;  // J is read before any entry can run dry
      JobExport: after_sample_q <= StPublicVector;
      JobEnd:    after_sample_q <= StEraseCoins;
      default:   after_sample_q <= StSample;
    endcase

    repeats_q <= !clear_i && (repeats_q || again_i);
  end
endmodule
