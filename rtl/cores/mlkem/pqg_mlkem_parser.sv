// SPDX-License-Identifier: Apache-2.0
// Walks the job list for the sponge's output and the store's. It cuts their words into pieces for the sampler and for
// pqg_mlkem_operands, and hands whole words to the bus. A piece is up to 12 grains of LANES / 2 bits.
// Timing: one piece or word a cycle, and a cycle between jobs. A job for the sampler ends when that is full.
// Stalls: a piece is cut only when there is room for it, and appears a cycle later.
// Secrets: clear_i wipes it in one cycle.
module pqg_mlkem_parser
  import pqg_mlkem_pkg::*;
#(
  parameter int LANES = 8
) (
  input  logic               clk_i,
  input  logic               clear_i,
  input  mode_t              mode_i,
  input  rank_t              rank_i,
  input  logic [1:0]         early_i,  // early_entries()
  input  logic               skips_i,  // job_o is another unit's

  input  word_t              hashed_i,
  input  logic               hashed_valid_i,
  output logic               hashed_ready_o,
  input  logic               hashed_dry_i,
  output logic               hashed_release_o,
  output logic               again_o,  // three blocks were too few for job_o
  output job_t               job_o,
  input  word_t              stored_i,
  input  logic               stored_valid_i,
  output logic               stored_ready_o,

  output word_t              word_o,
  output logic               word_valid_o,
  input  logic               word_ready_i,
  output logic [6*LANES-1:0] piece_o,
  output piece_t             holds_o,  // zero if there is none
  input  logic               operand_room_i,
  output logic               operand_claim_o,
  input  logic               factor_room_i,
  input  logic               sampler_full_i,

  // How far the command has come. Each stays high until clear_i.
  output logic               sampled_o,  // no more candidates will come
  output logic               store_read_o,
  output logic               hashes_read_o
);
  localparam int Grain  = LANES / 2;
  localparam int CountW = $clog2(polynomial_words(KeyBits));

  typedef struct packed {
    logic       hashed;  // from the sponge, not the store
    logic       whole;   // words, for the bus
    piece_t     holds;
    logic [3:0] grains;  // of a piece: the bits of a field, or twice those of a noise value
  } work_t;

  work_t                     work_d, work_q;
  word_t                     hashed;
  logic [6*LANES-1:0]        piece;
  logic [CountW-1:0]         left_d, left_q;  // words, less one; the matrix takes as many as it needs
  logic [CountLatency-1:0]   recent_q;        // pieces that sampler_full_i does not yet count
  logic active_q, reading_q, release_q, has_work, is_operand, is_matrix, begins, ends;
  logic has_hashed, offered, wanted, reads, reads_last, cutter_ready, has_piece, room, cuts;

  function automatic logic [CountW-1:0] last_word(int bits);
    return CountW'(polynomial_words(bits) - 1);
  endfunction

  always_comb begin
    work_d = '{grains: 4'(KeyBits), default: '0};
    left_d = last_word(KeyBits);
    case (job_o.kind)
      JobSeeds, JobDigest: begin
        work_d.hashed = 1'b1;
        work_d.whole  = 1'b1;
        left_d        = job_o.kind == JobSeeds ? CountW'(2 * SlotWords - 1) : CountW'(SlotWords - 1);
      end
      JobExport: work_d.whole = 1'b1;
      JobSecret, JobError, JobBlind, JobRowNoise, JobLastNoise: begin
        work_d.hashed           = 1'b1;
        work_d.holds.noise      = 1'b1;
        work_d.holds.scaled     = !mode_i.expands;
        work_d.holds.message    = job_o.kind == JobLastNoise;
        work_d.holds.wide_noise = has_wide_noise(job_o.kind, rank_i);
        work_d.grains           = work_d.holds.wide_noise ? 4'(2 * WideNoiseBits) : 4'(2 * NoiseBits);
        left_d                  = work_d.holds.wide_noise ? last_word(WideNoiseBits) : last_word(NoiseBits);
      end
      JobMatrix, JobPublicKey, JobSecretKey: begin
        work_d.hashed           = job_o.kind == JobMatrix;
        work_d.holds.candidates = 1'b1;
      end
      JobU: begin
        work_d.holds.rounded = 1'b1;
        work_d.grains        = 4'(u_bits(rank_i));
        left_d               = last_word(u_bits(rank_i));
      end
      JobV: begin
        work_d.holds.rounded    = 1'b1;
        work_d.holds.short_form = 1'b1;
        work_d.grains           = 4'(v_bits(rank_i));
        left_d                  = last_word(v_bits(rank_i));
      end
      default: ;
    endcase
  end

  assign is_operand = work_d.holds.noise || work_d.holds.rounded;
  assign has_work   = (is_operand || work_d.whole || work_d.holds.candidates) && !skips_i;
  assign begins     = !active_q && has_work && (operand_room_i || !is_operand);
  assign ends       = !active_q ? !has_work : work_q.holds.candidates ? sampler_full_i : !reading_q && !has_piece;

  assign is_matrix  = work_q.hashed && work_q.holds.candidates;
  assign offered    = reading_q && (work_q.hashed ? has_hashed : stored_valid_i);
  assign wanted     = reading_q && (work_q.whole ? word_ready_i : cutter_ready);
  assign reads      = offered && wanted;
  assign reads_last = reads && left_q == '0 && !is_matrix;
  assign room       = factor_room_i || !work_q.holds.candidates;
  assign cuts       = active_q && has_piece && room;

  assign word_o           = work_q.hashed ? hashed : stored_i;
  assign word_valid_o     = offered && work_q.whole;
  assign stored_ready_o   = wanted && !work_q.hashed;
  assign hashed_release_o = (work_q.hashed && sampler_full_i) || release_q;
  assign hashes_read_o    = job_o.kind == JobEnd;

  pqg_mlkem_prefetch u_prefetch (
    .clk_i, .clear_i, .drop_i(hashed_release_o), .in_data_i(hashed_i), .in_valid_i(hashed_valid_i),
    .in_ready_o(hashed_ready_o), .out_data_o(hashed), .out_valid_o(has_hashed), .out_ready_i(wanted && work_q.hashed)
  );

  // Only an entry of the matrix ends within a word.
  pqg_unpacker #(.GRAIN(Grain), .IN(64 / Grain), .OUT(KeyBits)) u_cutter (
    .clk_i, .clear_i(clear_i || !active_q), .in_data_i(word_o), .in_valid_i(offered && !work_q.whole),
    .in_ready_o(cutter_ready), .take_i(work_q.grains), .out_data_o(piece), .out_valid_o(has_piece), .out_ready_i(room)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i || sampler_full_i) begin
      holds_o   <= '0;
      recent_q  <= '0;
      reading_q <= 1'b0;
    end else begin
      holds_o   <= cuts ? work_q.holds : '0;
      recent_q  <= {recent_q[CountLatency-2:0], cuts};
      reading_q <= begins || (reading_q && !reads_last);
    end

    if (clear_i) begin
      job_o           <= '{kind: JobBegin, default: '0};
      work_q          <= '0;
      left_q          <= '0;
      piece_o         <= '0;
      active_q        <= 1'b0;
      release_q       <= 1'b0;
      again_o         <= 1'b0;
      sampled_o       <= 1'b0;
      store_read_o    <= 1'b0;
      operand_claim_o <= 1'b0;
    end else begin
      piece_o         <= piece;
      operand_claim_o <= begins && is_operand;
      release_q       <= reads_last && work_q.hashed;
      again_o         <= reading_q && is_matrix && hashed_dry_i && !has_hashed && !has_piece && recent_q == '0
                         && !sampler_full_i && !again_o;
      active_q        <= begins || (active_q && !ends);

      if (!active_q) begin
        work_q <= work_d;
        left_q <= left_d;
      end else if (reads) begin
        left_q <= left_q - 1'b1;
      end

      if (ends) job_o <= next_job(job_o, mode_i, rank_i, early_i);
      if (job_o.kind inside {JobExport, JobLastNoise}) sampled_o <= 1'b1;
      if (sampled_o && job_o.kind != JobExport) store_read_o <= 1'b1;
    end
  end
endmodule
