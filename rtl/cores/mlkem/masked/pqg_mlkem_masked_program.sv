// SPDX-License-Identifier: Apache-2.0
// One copy of the masked core's program: the moves of each command, for pqg_mlkem_masked_bus.
// The sponge runs a secret and a public hash side by side, and has room for the output of two of each. So the noise
// and the matrix are not hashed in a fixed order, but each as soon as there is room for it.
// Timing: move_o is the next move, and take_i steps on. The order depends on the matrix's seed and on stalls.
module pqg_mlkem_masked_program
  import pqg_mlkem_masked_pkg::*;
#(
  parameter int K        = 3,
  parameter bit INVERTED = 1'b0  // holds its state inverted, so that no tool merges it with the other copy
) (
  input  logic                clk_i,
  input  logic                clear_i,
  input  mode_t               mode_i,
  input  progress_t           progress_i,
  input  logic                again_i,  // the sponge has dropped its hashes: go back to those that are still unread
  output nonce_t              nonce_o,  // of the next noise
  output pqg_move_pkg::move_t move_o,
  input  logic                take_i
);
  typedef pqg_move_pkg::move_t move_t;

  localparam logic [7:0] Sha3 = pqg_xof_pkg::Sha3Suffix, Shake = pqg_xof_pkg::ShakeSuffix;

  localparam int SlotWords       = pqg_mlkem_pkg::SlotWords;
  localparam int VectorWords     = pqg_mlkem_pkg::vector_words(3'(K));
  localparam int CiphertextWords = pqg_mlkem_pkg::ciphertext_words(3'(K));

  localparam sources_t Packet   = '{packet: 1'b1, default: 1'b0};
  localparam sources_t Parser   = '{parser: 1'b1, default: 1'b0};
  localparam sources_t Port     = '{port: 1'b1, default: 1'b0};
  localparam sources_t Hashed   = '{hashed: 1'b1, default: 1'b0};
  localparam sources_t Gathered = '{gathered: 1'b1, default: 1'b0};
  localparam sources_t Sent     = '{sent: 1'b1, default: 1'b0};

  localparam sinks_t Nowhere = '0;
  localparam sinks_t Sponge  = '{sponge: 1'b1, default: 1'b0};
  localparam sinks_t Store   = '{store: 1'b1, default: 1'b0};
  localparam sinks_t Key     = '{key: 1'b1, default: 1'b0};
  localparam sinks_t Pdo     = '{pdo: 1'b1, default: 1'b0};
  localparam sinks_t Sdo     = '{sdo: 1'b1, default: 1'b0};

  // ---- The parts that moves are ORed together from

  function automatic move_t move(sources_t sources, sinks_t sinks, int words = SlotWords);
    return pqg_move_pkg::move(sources, pqg_move_pkg::sinks_t'(sinks), words);
  endfunction

  function automatic move_t tagged_with(tag_t tag);
    return pqg_move_pkg::with_tag(pqg_move_pkg::tag_t'(tag));
  endfunction

  function automatic move_t from(slot_t slot, sources_t source = '{slot: 1'b1, default: 1'b0});
    tag_t tag = '0;
    tag.read_slot = slot;
    return move(source, Nowhere, 1) | tagged_with(tag);
  endfunction

  function automatic move_t into(slot_t slot, sinks_t sink = '{slot: 1'b1, default: 1'b0});
    tag_t tag = '0;
    tag.write_slot = slot;
    return move('0, sink, 1) | tagged_with(tag);
  endfunction

  function automatic move_t from_public(slot_t slot, sinks_t sinks);
    return move('0, sinks) | from(slot, '{public_slot: 1'b1, default: 1'b0});
  endfunction

  function automatic move_t into_public(slot_t slot);
    return into(slot, '{public_slot: 1'b1, default: 1'b0});
  endfunction

  function automatic move_t opened_into(slot_t slot);
    return into(slot, '{opened: 1'b1, default: 1'b0});
  endfunction

  function automatic move_t close(pqg_mlkem_pkg::hash_e hash, logic [23:0] suffix);
    tag_t tag = '0;
    {tag.closes, tag.hash, tag.suffix} = {1'b1, hash, suffix};
    return move('0, Sponge, 1) | tagged_with(tag);
  endfunction

  localparam tag_t Secret     = '{secret: 1'b1, hash: pqg_mlkem_pkg::HashOneBlock, default: '0};
  localparam tag_t Releases   = '{releases: 1'b1, hash: pqg_mlkem_pkg::HashOneBlock, default: '0};
  localparam tag_t Chooses    = '{chooses: 1'b1, hash: pqg_mlkem_pkg::HashOneBlock, default: '0};
  localparam tag_t ChecksHash = '{checks_hash: 1'b1, hash: pqg_mlkem_pkg::HashOneBlock, default: '0};
  localparam tag_t Stops      = '{stops: 1'b1, hash: pqg_mlkem_pkg::HashOneBlock, default: '0};

  // ---- The program

  typedef enum logic [5:0] {
    StBegin, StFirstShare, StSecondShare,
    StSeed, StSeedEnd, StOpenRho,                                         // G(d, k)
    StMixZ, StCiphertext, StCiphertextEnd, StTakeRejection,               // J(z, c)
    StGather, StMessage, StMixHash, StMessageEnd, StTakeShared,           // G(m, h)
    StTakeCoins, StDispatch, StNoise, StNoiseEnd, StEntry, StEntryEnd,    // the noise and the matrix
    StAwait, StChoose, StSendShares, StOpen, StPause, StSendOpened,
    StSecretVector, StPublicVector, StRho, StKeyEnd, StTakeHash,          // H(ek)
    StLoadHash, StCheckHash, StEnd
  } state_e;

  typedef struct packed {
    state_e     state;
    logic       has_coins;
    nonce_t     nonce;
    logic [2:0] row;     // of the next entry; K after the last
    logic [1:0] column;
    logic [1:0] unread;  // entries in the sponge
  } counters_t;

  counters_t                    now, next;
  logic [$bits(counters_t)-1:0] counters_q;
  pqg_mlkem_pkg::mode_t         mode;
  state_e                       following, sending;
  slot_t                        rho, hash, given, result;
  sinks_t                       key_sinks;
  move_t                        given_words, secretly;
  nonce_t                       noises;
  logic                         of_peer, wide_noise, noise_fits, entry_fits, sends_seed;

  assign now     = counters_t'(counters_q ^ {$bits(counters_t){INVERTED}});
  assign nonce_o = now.nonce;

  assign mode        = mode_i.plain;
  assign of_peer     = mode.load_pk || mode.encaps;
  assign rho         = of_peer ? SlotPeerRho : SlotOwnRho;
  assign hash        = of_peer ? SlotPeerHash : SlotOwnHash;
  assign given       = mode.encaps ? SlotMessage : SlotZ;
  assign given_words = mode.expands ? move(Port, Nowhere, 2 * SlotWords) : move(Port, Nowhere);
  assign result      = mode.expands ? SlotZ : SlotShared;
  assign sends_seed  = mode.exports && mode_i.in_shares;
  assign sending     = mode_i.in_shares ? StSendShares : StOpen;
  assign key_sinks   = sends_seed ? Pdo : mode.exports ? Sponge | Pdo | Sdo : Sponge;
  assign secretly    = tagged_with(Secret);

  assign noises     = mode.expands ? nonce_t'(2 * K) : nonce_t'(2 * K + 1);
  assign wide_noise = K == 2 && (mode.expands || now.nonce < nonce_t'(K));
  assign noise_fits = now.nonce != noises && now.nonce[1:0] - progress_i.noise_read[1:0] < 2'd2;
  assign entry_fits = now.row != 3'(K) && now.unread < 2'd2;

  always_comb begin
    unique case (now.state)
      StFirstShare:  move_o = given_words | into(given);
      StSecondShare: move_o = given_words | from(given) | into(given);

      StSeed:    move_o = move('0, Sponge) | from(SlotSeed) | secretly;
      StSeedEnd: move_o = close(pqg_mlkem_pkg::HashSeeds, 24'({Sha3, 8'(K)})) | secretly;
      StOpenRho: move_o = move(Hashed, Nowhere) | opened_into(SlotOwnRho);

      StMixZ:          move_o = move('0, Sponge) | from(SlotZ) | into(SlotZ) | secretly;
      StCiphertext:    move_o = move(Packet, Sponge | Store, CiphertextWords) | secretly;
      StCiphertextEnd: move_o = close(pqg_mlkem_pkg::HashOneBlock, 24'(Shake)) | secretly;
      StTakeRejection: move_o = move(Hashed, Nowhere) | into(SlotRejection) | tagged_with(Releases);

      StGather:     move_o = move(Gathered, Nowhere) | into(SlotMessage);
      StMessage:    move_o = move('0, Sponge) | from(SlotMessage) | secretly;
      StMixHash:    move_o = from_public(hash, Sponge) | secretly;
      StMessageEnd: move_o = close(pqg_mlkem_pkg::HashSeeds, 24'(Sha3)) | secretly;
      // Decapsulation keeps the difference of its two secrets, and adds that to the rejection secret or does not.
      StTakeShared: move_o = move(Hashed, Nowhere) | into(SlotShared) | (mode.decaps ? from(SlotRejection) : '0);
      StChoose:     move_o = move(Gathered, Nowhere) | from(SlotRejection) | into(SlotShared) | tagged_with(Chooses);

      StTakeCoins: move_o = move(Hashed, Nowhere) | into(SlotCoins) | tagged_with(Releases);
      StNoise:     move_o = move('0, Sponge) | from(SlotCoins) | secretly;
      StNoiseEnd: begin
        move_o = close(wide_noise ? pqg_mlkem_pkg::HashTwoBlocks : pqg_mlkem_pkg::HashOneBlock,
                       24'({Shake, 8'(now.nonce)})) | secretly;
      end
      StEntry: move_o = from_public(rho, Sponge);
      StEntryEnd: begin
        move_o = close(pqg_mlkem_pkg::HashMatrix, mode.expands ? {Shake, 8'(now.row), 8'(now.column)}
                                                               : {Shake, 8'(now.column), 8'(now.row)});
      end

      StSendShares: move_o = from(result, Sent);
      StOpen:       move_o = move('0, Nowhere) | from(result) | opened_into(SlotOpened);
      StSendOpened: move_o = from_public(SlotOpened, Sdo);

      StSecretVector: move_o = move(Packet, Key, VectorWords);
      StPublicVector: move_o = mode.expands ? move(Parser, key_sinks, VectorWords)
                                            : move(Packet, Sponge | Store, VectorWords);
      StRho:       move_o = mode.expands ? from_public(rho, key_sinks) : move(Packet, Sponge) | into_public(rho);
      StKeyEnd:    move_o = close(pqg_mlkem_pkg::HashOneBlock, 24'(Sha3));
      StTakeHash:  move_o = mode.exports ? move(Parser, Sdo) : move(Parser, Nowhere) | into_public(hash);
      StLoadHash:  move_o = move(Packet, Nowhere) | into_public(SlotOwnHash);
      StCheckHash: move_o = move(Parser, Nowhere) | from(SlotOwnHash, '0) | tagged_with(ChecksHash);

      StEnd:   move_o = tagged_with(Stops);
      default: move_o = '0;
    endcase
  end

  always_comb begin
    unique case (now.state)
      StBegin: begin
        following = mode.decaps ? StMixZ : mode.load_pk ? StPublicVector : mode.load_sk ? StSecretVector : StFirstShare;
      end
      StFirstShare, StSecondShare: begin
        if (mode_i.in_shares && now.state == StFirstShare) following = StSecondShare;
        else following = mode.expands ? StSeed : mode.encaps ? StMessage : StCheckHash;
      end

      StSeed:    following = StSeedEnd;
      StSeedEnd: following = StOpenRho;
      StOpenRho: following = StTakeCoins;

      StMixZ:          following = StCiphertext;
      StCiphertext:    following = StCiphertextEnd;
      StCiphertextEnd: following = StEntry;
      StTakeRejection: following = StGather;

      StGather:     following = StMessage;
      StMessage:    following = StMixHash;
      StMixHash:    following = StMessageEnd;
      StMessageEnd: following = mode.encaps ? StEntry : StTakeShared;
      StTakeShared: following = StTakeCoins;

      // The matrix needs no coins, so it starts early: with one entry beside G, or with two during the decryption.
      StTakeCoins, StNoiseEnd, StEntryEnd: following = StDispatch;
      StDispatch: begin
        if (!now.has_coins) following = mode.encaps ? StTakeShared : entry_fits ? StEntry : StTakeRejection;
        else if (noise_fits) following = StNoise;
        else if (entry_fits) following = StEntry;
        else if (!progress_i.sampled || now.nonce != noises) following = StDispatch;
        else following = mode.expands ? StPublicVector : StAwait;
      end
      StNoise: following = StNoiseEnd;
      StEntry: following = StEntryEnd;

      StAwait:  following = !progress_i.finished ? StAwait : mode.decaps ? StChoose : sending;
      StChoose: following = sending;
      StOpen:   following = StPause;
      StPause:  following = StSendOpened;

      StSecretVector: following = StPublicVector;
      StPublicVector: following = StRho;
      StRho:          following = sends_seed ? StSendShares : StKeyEnd;
      StKeyEnd:       following = mode.load_sk ? StLoadHash : StTakeHash;
      StTakeHash:     following = mode.exports ? StOpen : StEnd;
      StLoadHash:     following = StFirstShare;
      default:        following = StEnd;
    endcase
  end

  always_comb begin
    next = now;
    if (take_i) begin
      next.state = following;
      if (now.state == StTakeCoins) next.has_coins = 1'b1;
      if (now.state == StNoiseEnd) next.nonce = now.nonce + 1'b1;
      if (now.state == StEntryEnd) begin
        next.row    = now.row + 3'(now.column == 2'(K - 1));
        next.column = now.column == 2'(K - 1) ? '0 : now.column + 2'd1;
      end
    end
    next.unread = now.unread + 2'(take_i && now.state == StEntryEnd) - 2'(progress_i.entry_read);

    if (again_i) begin
      next = '{state: StDispatch, has_coins: 1'b1, nonce: progress_i.noise_read, row: 3'(progress_i.row),
               column: progress_i.column, unread: '0};
    end
    if (clear_i) next = '{state: StBegin, default: '0};
  end

  always_ff @(posedge clk_i) counters_q <= next ^ {$bits(counters_t){INVERTED}};
endmodule
