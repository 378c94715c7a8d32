// The sponge for all of ML-KEM's hashes. It has three under way: one being collected, one being permuted, and one
// being read. An input ends in a word that holds its suffix. Only a hash at rate 17 may be longer than a block.
// A block is added in the last round of the permutation before it, or in a round on the zero state.
//
// An entry of the matrix gets three blocks, and the next hash starts before anyone knows that they were enough.
// If they were not, again_i drops everything. The same input is then due once more, and its output goes on from
// the fourth block until release_i.
// Timing: 24 cycles a block, and two more for each hash.
// Stalls: in_ready_o and out_valid_o are registers.
// Secrets: clear_i wipes it in two cycles.
module pqg_mlkem_sponge (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  pqg_mlkem_pkg::word_t in_data_i,
  input  logic                 in_last_i,
  input  pqg_mlkem_pkg::hash_e in_hash_i,  // with the last word
  input  logic                 in_valid_i,
  output logic                 in_ready_o,
  output pqg_mlkem_pkg::word_t out_data_o,
  output logic                 out_valid_o,
  input  logic                 out_ready_i,
  output logic                 out_dry_o,  // the hash's last word has been taken
  input  logic                 release_i,  // in a hash's last block: no more of it is needed
  input  logic                 again_i
);
  typedef pqg_keccak_pkg::lane_t lane_t;

  lane_t block[17], state[25], rounded[25], copy[21];

  logic [16:0]          lane_q;  // one-hot, and zero while the block waits
  logic                 closes_q;
  pqg_mlkem_pkg::hash_e hash_q;

  logic [4:0] round_q;  // the one that the next step computes
  logic [6:0] constant_q;
  logic [1:0] blocks_q;  // of output after the next; while `extending`, those still to be passed over
  logic [2:0] padding_q;  // the last bit of a block of 21, 17 or 9 lanes
  logic       hungry_q, fed_q, running_q, closed_q, wide_q, done_q, more_q, extending_q, abandon_q;

  logic [4:0] index_q;
  logic       out_held_q, out_last_q, out_wide_q;

  logic drop, feeds, copies, finishes, steps, last_round;

  assign drop       = clear_i || again_i;
  assign copies     = done_q && !out_held_q;
  assign finishes   = copies && !more_q;
  assign feeds      = !in_ready_o && (hungry_q || finishes);
  assign steps      = running_q || fed_q || copies;
  assign last_round = round_q == 5'd23;
  assign out_dry_o  = out_held_q && !out_valid_o;

  always_ff @(posedge clk_i) begin
    if (drop || feeds) begin
      lane_q     <= 17'd1;
      in_ready_o <= 1'b1;
      closes_q   <= 1'b0;
      hash_q     <= pqg_mlkem_pkg::HashSeeds;
    end else if (in_valid_i && in_ready_o) begin
      lane_q     <= in_last_i ? '0 : lane_q << 1;
      in_ready_o <= !in_last_i && !lane_q[16];
      closes_q   <= in_last_i;
      hash_q     <= in_hash_i;
    end

    if (!feeds || !closes_q) padding_q <= '0;
    else if (hash_q == pqg_mlkem_pkg::HashMatrix) padding_q <= 3'b100;
    else padding_q <= hash_q == pqg_mlkem_pkg::HashSeeds ? 3'b001 : 3'b010;
  end

  for (genvar i = 0; i < 17; i++) begin : gen_block
    lane_t collected_q, block_q;

    assign block[i] = block_q ^ {i == 8 ? padding_q[0] : i == 16 && padding_q[1], 63'd0};

    always_ff @(posedge clk_i) begin
      if (drop || feeds) collected_q <= '0;
      else if (lane_q[i]) collected_q <= in_data_i;
      block_q <= feeds ? collected_q : '0;
    end
  end

  pqg_mlkem_round u_round (.state_i(state), .constant_i(constant_q), .block_i(block), .state_o(rounded));

  for (genvar i = 0; i < 25; i++) begin : gen_state
    lane_t state_q;

    assign state[i] = state_q;

    always_ff @(posedge clk_i) begin
      if (drop || abandon_q || finishes) state_q <= '0;
      else if (steps) state_q <= rounded[i] ^ {i == 20 && padding_q[2], 63'd0};
    end
  end

  always_ff @(posedge clk_i) begin
    if (drop || abandon_q || finishes) begin
      round_q    <= 5'd23;
      constant_q <= '0;
      running_q  <= 1'b0;
      done_q     <= 1'b0;
    end else if (steps) begin
      round_q    <= last_round ? '0 : round_q + 5'd1;
      constant_q <= pqg_keccak_pkg::RoundConstants[last_round ? 5'd0 : round_q + 5'd1][6:0];
      running_q  <= last_round ? fed_q : round_q != 5'd22 || closed_q;
      done_q     <= last_round && !fed_q;
    end

    if (drop) begin
      hungry_q    <= 1'b1;
      fed_q       <= 1'b0;
      closed_q    <= 1'b0;
      wide_q      <= 1'b0;
      blocks_q    <= '0;
      more_q      <= 1'b0;
      extending_q <= !clear_i;
      abandon_q   <= 1'b0;
    end else begin
      hungry_q  <= !feeds && (hungry_q || finishes || abandon_q || (round_q == 5'd21 && !closed_q));
      fed_q     <= feeds;
      more_q    <= blocks_q != '0 || extending_q;
      abandon_q <= release_i && extending_q;
      if (abandon_q) extending_q <= 1'b0;
      if (feeds) begin
        closed_q <= closes_q;
        wide_q   <= hash_q == pqg_mlkem_pkg::HashMatrix;
        blocks_q <= hash_q == pqg_mlkem_pkg::HashMatrix ? {1'b1, extending_q}
                                                        : 2'(hash_q == pqg_mlkem_pkg::HashTwoBlocks);
      end else if (copies && blocks_q != '0) begin
        blocks_q <= blocks_q - 2'd1;
      end
    end

    if (drop || abandon_q || release_i) begin
      out_held_q  <= 1'b0;
      out_valid_o <= 1'b0;
      out_last_q  <= 1'b0;
      out_wide_q  <= 1'b0;
    end else if (copies && !(extending_q && blocks_q != '0)) begin
      out_held_q  <= 1'b1;
      out_valid_o <= 1'b1;
      out_last_q  <= !more_q;
      out_wide_q  <= wide_q;
    end else if (out_valid_o && out_ready_i && index_q[4] && (index_q[2] || !out_wide_q)) begin
      out_held_q  <= out_last_q;
      out_valid_o <= 1'b0;
    end

    if (!out_valid_o) index_q <= '0;
    else if (out_ready_i) index_q <= index_q + 5'd1;
  end

  for (genvar i = 0; i < 21; i++) begin : gen_copy
    lane_t copy_q;

    assign copy[i] = copy_q;

    always_ff @(posedge clk_i) begin
      if (clear_i) copy_q <= '0;
      else if (copies) copy_q <= state[i];
    end
  end

  pqg_keccak_read #(.LANES(21)) u_read (.lanes_i(copy), .index_i(index_q), .lane_o(out_data_o));
endmodule
