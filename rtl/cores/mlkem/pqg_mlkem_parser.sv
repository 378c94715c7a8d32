// SPDX-License-Identifier: Apache-2.0
// Walks the job list for the sponge's output and the store's. It cuts their words into pieces for the sampler and for
// pqg_mlkem_operands, and hands whole words to the mover. A piece is up to 12 grains of LANES / 2 bits.
// Timing: one piece or word a cycle, and a cycle between jobs. A job for the sampler ends when that is full.
// Stalls: a piece is begun only when there is room for it, and appears two cycles later.
// Secrets: clear_i wipes it in one cycle.
module pqg_mlkem_parser #(
  parameter int LANES = 8
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  pqg_mlkem_pkg::mode_t  mode_i,
  input  pqg_mlkem_pkg::rank_t  rank_i,

  input  pqg_mlkem_pkg::word_t  hashed_i,
  input  logic                  hashed_valid_i,
  output logic                  hashed_ready_o,
  input  logic                  hashed_dry_i,
  output logic                  hashed_release_o,
  output logic                  again_o,  // three blocks were too few for job_o
  output pqg_mlkem_pkg::job_t   job_o,
  input  pqg_mlkem_pkg::word_t  stored_i,
  input  logic                  stored_valid_i,
  output logic                  stored_ready_o,

  output pqg_mlkem_pkg::word_t  word_o,
  output logic                  word_valid_o,
  input  logic                  word_ready_i,
  output logic [6*LANES-1:0]    piece_o,  // a shorter one is at the top
  output pqg_mlkem_pkg::piece_t holds_o,  // zero if there is none
  input  logic                  operand_room_i,
  output logic                  operand_claim_o,
  input  logic                  factor_room_i,
  input  logic                  sampler_full_i
);
  localparam int Grain  = LANES / 2;
  localparam int PlaceW = $clog2(64 / Grain);
  localparam int Rows   = 256 / LANES;
  localparam int CountW = $clog2(2 * Rows);

  typedef struct packed {
    logic                  hashed;  // from the sponge, not the store
    logic                  words;   // for the mover
    pqg_mlkem_pkg::piece_t holds;
    logic [3:0]            grains;
  } work_t;

  work_t                 work_d, work_q;
  pqg_mlkem_pkg::word_t  word_q;
  pqg_mlkem_pkg::piece_t cutting_q;
  logic [CountW-1:0]     left_d, left_q;  // pieces or words, less one
  logic [PlaceW:0]       next_end_q;      // the next piece's last grain; the top bit says that it is in a new word
  logic [PlaceW-1:0]     end_q;
  logic [11*Grain-1:0]   before_q;        // the top of the word before word_q
  logic [11*Grain+63:0]  window;
  logic [2:0]            recent_q;        // pieces that the sampler has not yet counted
  logic                  active_q, cuts_q, last_q, release_q, whole_q, whole_ready;
  logic                  has_work, is_operand, begins, room, new_word, takes, ends;

  always_comb begin
    work_d = '0;
    left_d = CountW'(2 * Rows - 1);
    case (job_o.kind)
      pqg_mlkem_pkg::JobSeeds, pqg_mlkem_pkg::JobDigest: begin
        work_d.hashed = 1'b1;
        work_d.words  = 1'b1;
        left_d        = job_o.kind == pqg_mlkem_pkg::JobSeeds ? CountW'(7) : CountW'(3);
      end
      pqg_mlkem_pkg::JobExport: begin
        work_d.words = 1'b1;
        left_d       = CountW'(47);
      end
      pqg_mlkem_pkg::JobSecret, pqg_mlkem_pkg::JobError, pqg_mlkem_pkg::JobBlind, pqg_mlkem_pkg::JobRowNoise,
      pqg_mlkem_pkg::JobLastNoise: begin
        work_d.hashed           = 1'b1;
        work_d.holds.noise      = 1'b1;
        work_d.holds.scaled     = !mode_i.expands;
        work_d.holds.message    = job_o.kind == pqg_mlkem_pkg::JobLastNoise;
        work_d.holds.wide_noise = pqg_mlkem_pkg::has_wide_noise(job_o.kind, rank_i);
        work_d.grains           = work_d.holds.wide_noise ? 4'd12 : 4'd8;
        left_d                  = CountW'(Rows - 1);
      end
      pqg_mlkem_pkg::JobMatrix, pqg_mlkem_pkg::JobPublicKey, pqg_mlkem_pkg::JobSecretKey: begin
        work_d.hashed           = job_o.kind == pqg_mlkem_pkg::JobMatrix;
        work_d.holds.candidates = 1'b1;
        work_d.grains           = 4'd12;
      end
      pqg_mlkem_pkg::JobU: begin
        work_d.holds.rounded = 1'b1;
        work_d.grains        = rank_i == 3'd4 ? 4'd11 : 4'd10;
      end
      pqg_mlkem_pkg::JobV: begin
        work_d.holds.rounded    = 1'b1;
        work_d.holds.short_form = 1'b1;
        work_d.grains           = rank_i == 3'd4 ? 4'd5 : 4'd4;
      end
      default: ;
    endcase
  end

  // The long shifts come first, so that each stage is narrower than the last.
  always_comb begin
    window = {word_q, before_q};
    for (int b = PlaceW - 1; b >= 0; b--) if (end_q[b]) window = window >> (Grain << b);
  end

  assign is_operand = work_d.holds.noise || work_d.holds.rounded;
  assign has_work   = is_operand || work_d.words || work_d.holds.candidates;
  assign begins     = !active_q && has_work && !whole_q && (operand_room_i || !is_operand);
  assign room       = cuts_q && (work_q.holds.candidates ? factor_room_i : !whole_q || whole_ready);
  assign new_word   = next_end_q[PlaceW];
  assign takes      = room && (!new_word || (work_q.hashed ? hashed_valid_i : stored_valid_i));
  assign ends       = active_q ? sampler_full_i || !(cuts_q || work_q.holds.candidates) : !has_work;

  assign hashed_ready_o   = room && new_word && work_q.hashed;
  assign stored_ready_o   = room && new_word && !work_q.hashed;
  assign hashed_release_o = work_q.hashed && (sampler_full_i || release_q);

  always_ff @(posedge clk_i) begin
    if (clear_i || sampler_full_i) begin
      cutting_q <= '0;
      holds_o   <= '0;
      recent_q  <= '0;
    end else begin
      cutting_q <= takes ? work_q.holds : '0;
      holds_o   <= cutting_q;
      recent_q  <= {recent_q[1:0], takes};
    end

    if (clear_i) begin
      job_o           <= '{kind: pqg_mlkem_pkg::JobBegin, default: '0};
      work_q          <= '0;
      left_q          <= '0;
      next_end_q      <= '0;
      end_q           <= '0;
      before_q        <= '0;
      word_q          <= '0;
      piece_o         <= '0;
      active_q        <= 1'b0;
      cuts_q          <= 1'b0;
      last_q          <= 1'b0;
      release_q       <= 1'b0;
      whole_q         <= 1'b0;
      again_o         <= 1'b0;
      operand_claim_o <= 1'b0;
    end else begin
      piece_o         <= window[12*Grain-1:0];
      whole_q         <= (takes && work_q.words) || (whole_q && !whole_ready);
      operand_claim_o <= begins && is_operand;
      release_q       <= takes && last_q && !work_q.holds.candidates;
      again_o         <= cuts_q && work_q.hashed && hashed_dry_i && new_word && recent_q == '0 && !sampler_full_i
                         && !again_o;

      if (takes && new_word) begin
        word_q   <= work_q.hashed ? hashed_i : stored_i;
        before_q <= word_q[63-:11*Grain];
      end
      if (!active_q) begin
        work_q     <= work_d;
        left_q     <= left_d;
        last_q     <= 1'b0;
        next_end_q <= {1'b1, PlaceW'(4'(work_d.grains - 4'd1))};
      end else if (takes) begin
        left_q     <= left_q - 1'b1;
        last_q     <= left_q == CountW'(1) && !(work_q.hashed && work_q.holds.candidates);
        end_q      <= next_end_q[PlaceW-1:0];
        next_end_q <= {work_q.words, next_end_q[PlaceW-1:0]} + (PlaceW + 1)'(work_q.grains);
      end

      active_q <= begins || (active_q && !ends);
      cuts_q   <= begins || (cuts_q && !(takes && last_q) && !sampler_full_i);
      if (ends) job_o <= pqg_mlkem_pkg::next_job(job_o, mode_i, rank_i);
    end
  end

  // The mover's ready comes too late to steer the cutting.
  pqg_skid #(.WIDTH(64)) u_words (
    .clk_i, .clear_i, .in_data_i(word_q), .in_valid_i(whole_q), .in_ready_o(whole_ready), .out_data_o(word_o),
    .out_valid_o(word_valid_o), .out_ready_i(word_ready_i)
  );
endmodule
