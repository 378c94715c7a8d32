// SPDX-License-Identifier: Apache-2.0
// The moves of each command, in order: which words pqg_mlkem_mover takes from where, and who gets them.
// Timing: move_o is the next move, and take_i steps on.
module pqg_mlkem_program (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  pqg_mlkem_pkg::mode_t coming_mode_i,  // in the last cycle of clear_i, what mode_i is about to be
  input  pqg_mlkem_pkg::mode_t mode_i,
  input  pqg_mlkem_pkg::rank_t rank_i,
  input  logic                 differs_i,      // the re-encryption is not the ciphertext
  input  logic                 again_i,        // go back to the hash of this job
  input  pqg_mlkem_pkg::job_t  again_job_i,
  output pqg_mlkem_pkg::move_t move_o,
  input  logic                 take_i
);
  localparam logic [7:0] Sha3 = 8'h06, Shake = 8'h1F;

  typedef enum logic [4:0] {
    StSeed, StSeedEnd, StKeepZ, StTakeRho,                    // G(d, k)
    StMixZ, StCiphertext, StCiphertextEnd, StTakeRejection,   // J(z, c)
    StMessage, StMixHash, StMessageEnd, StTakeShared,         // G(m, h)
    StTakeCoins, StSample, StSampleEnd,                       // the noise and the matrix
    StAwait, StSendShared,
    StSecretVector, StPublicVector, StRho, StKeyEnd,          // H(ek)
    StTakeHash, StSendZ, StLoadHash, StCheckHash,
    StEnd
  } state_e;

  state_e               state_q, state_d;
  pqg_mlkem_pkg::job_t  job_q, job_d;
  pqg_mlkem_pkg::slot_e rho, hash;
  logic [7:0]           row, column, nonce;
  logic                 is_matrix, of_peer, unused_fields;

  assign of_peer   = mode_i.load_pk || mode_i.encaps;
  assign rho       = of_peer ? pqg_mlkem_pkg::SlotPeerRho : pqg_mlkem_pkg::SlotOwnRho;
  assign hash      = of_peer ? pqg_mlkem_pkg::SlotPeerHash : pqg_mlkem_pkg::SlotOwnHash;
  assign is_matrix = job_q.kind == pqg_mlkem_pkg::JobMatrix;
  assign row       = 8'(job_q.row);
  assign column    = 8'(job_q.column);

  assign unused_fields = ^{coming_mode_i, again_job_i.kind};

  always_comb begin
    job_d = pqg_mlkem_pkg::next_job(job_q, mode_i, rank_i);
    if (job_d.kind == pqg_mlkem_pkg::JobPublicKey) job_d.kind = pqg_mlkem_pkg::JobLastNoise;  // it needs no hash

    case (job_q.kind)
      pqg_mlkem_pkg::JobSecret, pqg_mlkem_pkg::JobBlind: nonce = column;
      pqg_mlkem_pkg::JobLastNoise: nonce = 8'({rank_i, 1'b0});
      default: nonce = 8'(3'(rank_i + 3'(job_q.row)));
    endcase
  end

  always_comb begin
    move_o           = '0;
    move_o.last_word = 8'd3;

    unique case (state_q)
      StSeed: begin
        move_o.from_input = 1'b1;
        move_o.to_sponge  = 1'b1;
        state_d           = StSeedEnd;
      end
      StSeedEnd: begin
        move_o.closes = 1'b1;
        move_o.hash   = pqg_mlkem_pkg::HashSeeds;
        move_o.suffix = 24'({Sha3, 8'(rank_i)});
        state_d       = StKeepZ;
      end
      StKeepZ: begin
        move_o.from_input = 1'b1;
        move_o.to_slot    = 1'b1;
        move_o.write_slot = pqg_mlkem_pkg::SlotZ;
        state_d           = mode_i.load_sk ? StCheckHash : StTakeRho;
      end
      StTakeRho: begin
        move_o.from_parser = 1'b1;
        move_o.to_slot     = 1'b1;
        move_o.write_slot  = rho;
        state_d            = StTakeCoins;
      end

      StMixZ: begin
        move_o.from_slot = 1'b1;
        move_o.read_slot = pqg_mlkem_pkg::SlotZ;
        move_o.to_sponge = 1'b1;
        state_d          = StCiphertext;
      end
      StCiphertext: begin
        move_o.from_input = 1'b1;
        move_o.last_word  = rank_i == 3'd2 ? 8'd95 : rank_i == 3'd3 ? 8'd135 : 8'd195;
        move_o.to_sponge  = 1'b1;
        move_o.to_store   = 1'b1;
        state_d           = StCiphertextEnd;
      end
      StCiphertextEnd: begin
        move_o.closes = 1'b1;
        move_o.hash   = pqg_mlkem_pkg::HashOneBlock;
        move_o.suffix = 24'(Shake);
        state_d       = StTakeRejection;
      end
      StTakeRejection: begin
        move_o.from_parser = 1'b1;
        move_o.to_slot     = 1'b1;
        move_o.write_slot  = pqg_mlkem_pkg::SlotRejection;
        state_d            = StMessage;
      end

      StMessage: begin
        move_o.from_input   = !mode_i.decaps;
        move_o.from_emitter = mode_i.decaps;
        move_o.to_sponge    = 1'b1;
        move_o.to_message   = 1'b1;
        state_d             = StMixHash;
      end
      StMixHash: begin
        move_o.from_slot = 1'b1;
        move_o.read_slot = hash;
        move_o.to_sponge = 1'b1;
        state_d          = StMessageEnd;
      end
      StMessageEnd: begin
        move_o.closes = 1'b1;
        move_o.hash   = pqg_mlkem_pkg::HashSeeds;
        move_o.suffix = 24'(Sha3);
        state_d       = StTakeShared;
      end
      StTakeShared: begin
        move_o.from_parser = 1'b1;
        move_o.to_slot     = 1'b1;
        move_o.write_slot  = pqg_mlkem_pkg::SlotShared;
        state_d            = StTakeCoins;
      end

      StTakeCoins: begin  // and begin the first noise with them
        move_o.from_parser = 1'b1;
        move_o.to_slot     = 1'b1;
        move_o.write_slot  = pqg_mlkem_pkg::SlotCoins;
        move_o.to_sponge   = 1'b1;
        state_d            = StSampleEnd;
      end
      StSample: begin
        move_o.from_slot = 1'b1;
        move_o.read_slot = is_matrix ? rho : pqg_mlkem_pkg::SlotCoins;
        move_o.to_sponge = 1'b1;
        state_d          = StSampleEnd;
      end
      StSampleEnd: begin
        move_o.closes = 1'b1;
        if (is_matrix) begin
          move_o.hash   = pqg_mlkem_pkg::HashMatrix;
          move_o.suffix = mode_i.expands ? {Shake, row, column} : {Shake, column, row};
        end else begin
          move_o.hash   = pqg_mlkem_pkg::has_wide_noise(job_q.kind, rank_i) ? pqg_mlkem_pkg::HashTwoBlocks
                                                                            : pqg_mlkem_pkg::HashOneBlock;
          move_o.suffix = 24'({Shake, nonce});
        end
        state_d = job_d.kind == pqg_mlkem_pkg::JobExport ? StPublicVector
                : job_d.kind == pqg_mlkem_pkg::JobEnd ? StAwait : StSample;
      end

      StAwait: begin
        move_o.awaits_ciphertext = 1'b1;
        move_o.last_word         = '0;
        state_d                  = StSendShared;
      end
      StSendShared: begin
        move_o.from_slot = 1'b1;
        move_o.read_slot = differs_i ? pqg_mlkem_pkg::SlotRejection : pqg_mlkem_pkg::SlotShared;
        move_o.to_secret = 1'b1;
        state_d          = StEnd;
      end

      StSecretVector, StPublicVector: begin
        move_o.from_input  = !mode_i.expands;
        move_o.from_parser = mode_i.expands;
        move_o.last_word   = rank_i == 3'd2 ? 8'd95 : rank_i == 3'd3 ? 8'd143 : 8'd191;
        move_o.to_store    = !mode_i.expands;
        move_o.to_sponge   = state_q == StPublicVector;
        move_o.to_public   = mode_i.exports;
        move_o.to_secret   = mode_i.exports;
        state_d            = state_q == StPublicVector ? StRho : StPublicVector;
      end
      StRho: begin
        move_o.from_input = !mode_i.expands;
        move_o.from_slot  = mode_i.expands;
        move_o.read_slot  = rho;
        move_o.to_slot    = !mode_i.expands;
        move_o.write_slot = rho;
        move_o.to_sponge  = 1'b1;
        move_o.to_public  = mode_i.exports;
        move_o.to_secret  = mode_i.exports;
        state_d           = StKeyEnd;
      end
      StKeyEnd: begin
        move_o.closes = 1'b1;
        move_o.hash   = pqg_mlkem_pkg::HashOneBlock;
        move_o.suffix = 24'(Sha3);
        state_d       = mode_i.load_sk ? StLoadHash : StTakeHash;
      end
      StTakeHash: begin
        move_o.from_parser = 1'b1;
        move_o.to_slot     = 1'b1;
        move_o.write_slot  = hash;
        move_o.to_secret   = mode_i.exports;
        state_d            = mode_i.exports ? StSendZ : StEnd;
      end
      StSendZ: begin
        move_o.from_slot = 1'b1;
        move_o.read_slot = pqg_mlkem_pkg::SlotZ;
        move_o.to_secret = 1'b1;
        state_d          = StEnd;
      end
      StLoadHash: begin
        move_o.from_input = 1'b1;
        move_o.to_slot    = 1'b1;
        move_o.write_slot = hash;
        state_d           = StKeepZ;
      end
      StCheckHash: begin  // and overwrite the coins, which may be those that the last key was made from
        move_o.from_parser = 1'b1;
        move_o.checks_hash = 1'b1;
        move_o.read_slot   = hash;
        move_o.to_slot     = 1'b1;
        move_o.write_slot  = pqg_mlkem_pkg::SlotCoins;
        state_d            = StEnd;
      end

      default: begin
        move_o.stops = 1'b1;
        state_d      = StEnd;
      end
    endcase

    if (move_o.closes) begin
      move_o.to_sponge = 1'b1;
      move_o.last_word = '0;
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q <= coming_mode_i.expands ? StSeed : coming_mode_i.decaps ? StMixZ : coming_mode_i.encaps ? StMessage
               : coming_mode_i.load_pk ? StPublicVector : StSecretVector;
      job_q   <= '{kind: coming_mode_i.expands ? pqg_mlkem_pkg::JobSecret : pqg_mlkem_pkg::JobBlind, default: '0};
    end else if (again_i) begin
      state_q <= StSample;
      job_q   <= '{kind: pqg_mlkem_pkg::JobMatrix, row: again_job_i.row, column: again_job_i.column};
    end else if (take_i) begin
      state_q <= state_d;
      if (state_q == StSampleEnd) job_q <= job_d;
    end
  end
endmodule
