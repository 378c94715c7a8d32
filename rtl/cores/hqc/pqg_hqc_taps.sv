// SPDX-License-Identifier: Apache-2.0
// Holds the sparse vectors, and turns a job into taps: for each block of the result, one window of the dense vector
// for each position of the factor. A tap also carries one position of the term to add, which has as many.
// A dense term, u or v, is one more tap at the block's end. It waits until its words of v have been written.
// Timing: TAPS taps each time that advance_i is high, whatever the positions. Latency 4.
// Secrets: clear_i wipes the registers in one cycle, and forget_i the lists if held while wipe_addr_i visits every
//          address. A job's last block zeroes each position behind its read, unless a later job needs that list.
module pqg_hqc_taps #(
  parameter  int LEVEL     = 1,
  parameter  int WINDOW    = 8,  // words of a block
  parameter  int TAPS      = 1,  // 1 or 2
  localparam int PositionW = pqg_hqc_pkg::position_bits(LEVEL),
  localparam int IndexW    = pqg_hqc_pkg::list_bits(LEVEL),
  localparam int StepW     = IndexW - $clog2(TAPS),
  localparam int BitW      = $clog2(64 * WINDOW)
) (
  input  logic                                          clk_i,
  input  logic                                          clear_i,
  input  logic                                          forget_i,
  input  logic [StepW:0]                                wipe_addr_i,
  input  logic                                          advance_i,

  input  logic                                          put_i,
  input  pqg_hqc_plan_pkg::list_t                       put_list_i,
  input  logic [IndexW-1:0]                             put_index_i,
  input  logic [PositionW-1:0]                          put_position_i,

  input  logic                                          start_i,
  input  pqg_hqc_plan_pkg::job_e                        job_i,         // from the cycle after start_i on
  input  logic                                          adds_dense_i,  // likewise
  input  logic                                          drops_key_i,   // likewise
  input  logic [pqg_hqc_plan_pkg::word_bits(LEVEL)-1:0] v_written_i,

  output logic [TAPS-1:0]                               tap_o,
  output pqg_hqc_plan_pkg::slot_e                       tap_slot_o[TAPS],
  output logic [TAPS-1:0][PositionW-1:0]                tap_start_o,
  output logic [TAPS-1:0]                               flip_o,
  output logic [TAPS-1:0][BitW-1:0]                     flip_bit_o,
  output logic                                          last_o  // of a block
);
  import pqg_hqc_plan_pkg::*;

  localparam int BlockW = PositionW - BitW;

  logic  is_noise, is_cut;
  slot_e factor_slot;

  assign is_noise    = job_i == JobU || job_i == JobV;
  assign is_cut      = job_i == JobDecrypt || job_i == JobV;
  assign factor_slot = job_i == JobDecrypt ? SlotU : job_i == JobV ? SlotS : SlotH;

  // ---- How a block ends: when its last step comes, and what each tap does in it.

  typedef struct packed {
    logic [StepW-1:0] step_before;
    logic [TAPS-1:0]  sparse;
    logic [TAPS-1:0]  dense;
  } ending_t;

  function automatic ending_t ending_of(int weight, int dense_terms);
    int last = (weight + dense_terms - 1) / TAPS;
    int sparse = weight - last * TAPS;
    return '{step_before: StepW'(last - 1), sparse: TAPS'((1 << sparse) - 1), dense: TAPS'(dense_terms << sparse)};
  endfunction

  localparam int KeyWeight   = pqg_hqc_pkg::key_weight(LEVEL);
  localparam int NoiseWeight = pqg_hqc_pkg::noise_weight(LEVEL);
  localparam int LastBlock   = (pqg_hqc_pkg::vector_words(LEVEL) - 1) / WINDOW;
  localparam int LastCut     = (pqg_hqc_pkg::code_words(LEVEL) - 1) / WINDOW;

  ending_t           ending;
  logic [StepW-1:0]  step_q;
  logic [BlockW-1:0] block_q;
  logic              running_q, term_written_q, ends_q, issues, in_last_block;

  assign ending        = is_noise ? (adds_dense_i ? ending_of(NoiseWeight, 1) : ending_of(NoiseWeight, 0))
                                  : (adds_dense_i ? ending_of(KeyWeight, 1) : ending_of(KeyWeight, 0));
  assign in_last_block = block_q == BlockW'(is_cut ? LastCut : LastBlock);
  assign issues        = advance_i && running_q && (!ends_q || term_written_q);

  always_ff @(posedge clk_i) begin
    if (clear_i || (issues && ends_q)) begin
      step_q <= '0;
      ends_q <= 1'b0;
    end else if (issues) begin
      step_q <= step_q + 1'b1;
      ends_q <= step_q == ending.step_before;
    end

    if (clear_i || start_i) begin
      running_q <= !clear_i;
      block_q   <= '0;
    end else if (issues && ends_q) begin
      running_q <= !in_last_block;
      block_q   <= block_q + 1'b1;
    end

    // A cycle late, which is harmless: a block's end is many cycles after its start.
    term_written_q <= !adds_dense_i || 32'(v_written_i) / WINDOW > 32'(block_q);
  end

  // ---- The lists' writes. A term is used once. The factor r2 serves JobU and then JobV, and y every decryption.

  logic [1:0]          erases_q, second;  // the factor's list and the term's
  logic [StepW-1:0]    read_step_q;
  logic [1:0][StepW:0] write_addr;

  assign second = {job_i == JobV, is_noise};

  always_ff @(posedge clk_i) begin
    erases_q[0] <= !clear_i && issues && in_last_block && (job_i == JobV || (job_i == JobKey && drops_key_i));
    erases_q[1] <= !clear_i && issues && in_last_block;
    read_step_q <= step_q;
  end

  for (genvar term = 0; term < 2; term++) begin : gen_write
    assign write_addr[term] = forget_i ? wipe_addr_i
                              : put_i ? {put_list_i.second, put_index_i[IndexW-1-:StepW]} : {second[term], read_step_q};
  end

  // ---- The pipeline: the lists' read, its register, a subtraction and its correction.

  logic [4:1]             last_q;
  logic [2:1][BlockW-1:0] origin_q;

  assign last_o = last_q[4];

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      last_q   <= '0;
      origin_q <= '0;
    end else if (advance_i) begin
      last_q   <= {last_q[3:1], issues && ends_q};
      origin_q <= {origin_q[1], block_q};
    end
  end

  for (genvar t = 0; t < TAPS; t++) begin : gen_tap
    logic                      sparse;
    logic [4:1]                sparse_q, dense_q;
    logic [1:0][PositionW-1:0] listed;  // the factor's position and the term's
    logic [PositionW-1:0]      position_q, term_q, start_q;
    logic [PositionW:0]        difference_q;
    logic [4:3]                flip_q;
    logic [4:3][BitW-1:0]      flip_bit_q;
    logic [BitW-1:0]           skew;

    assign sparse = issues && (!ends_q || ending.sparse[t]);
    assign skew   = dense_q[2] && is_cut ? BitW'(8 * pqg_hqc_pkg::odd_bytes(LEVEL)) : '0;

    for (genvar term = 0; term < 2; term++) begin : gen_list
      pqg_ram #(.WIDTH(PositionW), .DEPTH(2 << StepW), .STYLE("distributed")) u_positions (
        .clk_i, .clear_i,
        .we_i(forget_i || erases_q[term] || (put_i && put_list_i.term == 1'(term) && 32'(put_index_i) % TAPS == t)),
        .waddr_i(write_addr[term]), .wdata_i(put_i && !forget_i ? put_position_i : '0),
        .re_i(sparse), .raddr_i({second[term], step_q}), .rdata_o(listed[term])
      );
    end

    always_ff @(posedge clk_i) begin
      if (clear_i || (advance_i && !sparse_q[1])) position_q <= '0;
      else if (advance_i) position_q <= listed[0];

      if (clear_i) begin
        sparse_q     <= '0;
        dense_q      <= '0;
        term_q       <= '0;
        difference_q <= '0;
        start_q      <= '0;
        flip_q       <= '0;
        flip_bit_q   <= '0;
      end else if (advance_i) begin
        sparse_q     <= {sparse_q[3:1], sparse};
        dense_q      <= {dense_q[3:1], issues && ends_q && ending.dense[t]};
        term_q       <= listed[1];
        difference_q <= {1'b0, origin_q[2], skew} - {1'b0, position_q};
        start_q      <= difference_q[PositionW-1:0]
                        + (difference_q[PositionW] ? PositionW'(pqg_hqc_pkg::vector_bits(LEVEL)) : '0);
        flip_q       <= {flip_q[3], sparse_q[2] && job_i != JobDecrypt && term_q[PositionW-1:BitW] == origin_q[2]};
        flip_bit_q   <= {flip_bit_q[3], term_q[BitW-1:0]};
      end
    end

    assign tap_o[t]       = sparse_q[4] || dense_q[4];
    assign tap_slot_o[t]  = !dense_q[4] ? factor_slot : is_cut ? SlotV : SlotU;
    assign tap_start_o[t] = start_q;
    assign flip_o[t]      = flip_q[4];
    assign flip_bit_o[t]  = flip_bit_q[4];
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) puts_between_jobs : assert (!put_i || erases_q == '0);
`endif
endmodule
