// SPDX-License-Identifier: Apache-2.0
// Multiplies a dense vector by a sparse one modulo X^n - 1, and adds a sparse term, a dense one or both.
// It finishes one block of the result after the other, so the result leaves in order and needs no memory.
// Timing: LANES bit additions a cycle, whatever the positions. Start a job once the one before has been taken.
// Stalls: a finished block waits in a register, and the whole pipeline stops if the next one is finished too.
// Secrets: flush_i wipes the registers in one cycle. A job erases the positions that no later one needs, and forget_i
//          wipes them all if held while wipe_addr_i visits every address. The dense vectors are public; clear_i wipes
//          them in the same way.
module pqg_hqc_product #(
  parameter  int LEVEL     = 1,
  parameter  int LANES     = 512,
  localparam int PositionW = pqg_hqc_pkg::position_bits(LEVEL),
  localparam int IndexW    = pqg_hqc_pkg::list_bits(LEVEL),
  localparam int WipeW     = pqg_hqc_plan_pkg::product_addr_bits(LEVEL, LANES)
) (
  input  logic                    clk_i,
  input  logic                    clear_i,
  input  logic                    forget_i,  // this and the next are high throughout a wipe too
  input  logic                    flush_i,
  input  logic [WipeW-1:0]        wipe_addr_i,

  input  logic [63:0]             dense_data_i,
  input  pqg_hqc_plan_pkg::slot_e dense_slot_i,
  input  logic                    dense_valid_i,
  output logic                    dense_ready_o,

  input  logic                    put_i,
  input  pqg_hqc_plan_pkg::list_t put_list_i,
  input  logic [IndexW-1:0]       put_index_i,
  input  logic [PositionW-1:0]    put_position_i,

  input  logic                    start_i,
  input  pqg_hqc_plan_pkg::job_e  job_i,
  input  logic                    adds_dense_i,  // add v to a result that is cut, and u to another
  input  logic                    drops_key_i,   // held through a JobKey whose y is not needed again
  output pqg_hqc_plan_pkg::job_e  job_o,         // the latest

  output logic [63:0]             out_data_o,  // zero from bit n on
  output logic                    out_valid_o,
  input  logic                    out_ready_i
);
  localparam int Window   = pqg_hqc_plan_pkg::window_words(LANES);
  localparam int Bits     = 64 * Window;
  localparam int Taps     = LANES / Bits;
  localparam int RowW     = pqg_hqc_plan_pkg::row_bits(LEVEL, Window);
  localparam int ListW    = IndexW + 1 - $clog2(Taps);
  localparam int WordW    = pqg_hqc_plan_pkg::word_bits(LEVEL);
  localparam int LastBits = pqg_hqc_pkg::vector_bits(LEVEL) % 64;
  localparam int Latency  = 9;  // of pqg_hqc_window

  logic [Window:0]  write_banks;
  logic [RowW+1:0]  write_addr;
  logic [63:0]      write_data;
  logic [WordW-1:0] v_written;

  pqg_hqc_writer #(.LEVEL(LEVEL), .WINDOW(Window)) u_writer (
    .clk_i, .clear_i, .wipe_addr_i(wipe_addr_i[RowW+1:0]),
    .in_data_i(dense_data_i), .in_slot_i(dense_slot_i), .in_valid_i(dense_valid_i), .in_ready_o(dense_ready_o),
    .write_banks_o(write_banks), .write_addr_o(write_addr), .write_data_o(write_data), .v_written_o(v_written)
  );

  // ---- Taps, windows and their sum

  logic                              adds_dense_q, busy_q, advance_q, full_q, last_tap;
  logic [Latency:1]                  last_q;
  logic [Taps-1:0]                   tap, flip;
  pqg_hqc_plan_pkg::slot_e           tap_slot[Taps];
  logic [Taps-1:0][PositionW-1:0]    tap_start;
  logic [Taps-1:0][$clog2(Bits)-1:0] flip_bit;
  logic [Bits-1:0]                   sum_q, sum;
  logic [Window-1:0][63:0]           block_q;
  logic                              last_next, completes_q;

  pqg_hqc_taps #(.LEVEL(LEVEL), .WINDOW(Window), .TAPS(Taps)) u_taps (
    .clk_i, .clear_i(flush_i), .forget_i, .wipe_addr_i(wipe_addr_i[ListW-1:0]), .advance_i(advance_q),
    .put_i, .put_list_i, .put_index_i, .put_position_i,
    .start_i, .job_i(job_o), .adds_dense_i(adds_dense_q), .drops_key_i, .v_written_i(v_written),
    .tap_o(tap), .tap_slot_o(tap_slot), .tap_start_o(tap_start), .flip_o(flip), .flip_bit_o(flip_bit), .last_o(last_tap)
  );

  for (genvar t = 0; t < Taps; t++) begin : gen_tap
    logic [Bits-1:0] window;
    (* keep *) logic [Bits-1:0] so_far;

    pqg_hqc_window #(.LEVEL(LEVEL), .WINDOW(Window)) u_window (
      .clk_i, .clear_i(flush_i), .advance_i(advance_q),
      .write_banks_i(write_banks), .write_addr_i(write_addr), .write_data_i(write_data),
      .tap_i(tap[t]), .tap_slot_i(tap_slot[t]), .tap_start_i(tap_start[t]), .flip_i(flip[t]), .flip_bit_i(flip_bit[t]),
      .window_o(window)
    );

    if (t == 0) begin : gen_first
      assign so_far = sum_q ^ window;
    end else begin : gen_later
      assign so_far = gen_tap[t-1].so_far ^ window;
    end
  end

  assign sum       = gen_tap[Taps-1].so_far;
  assign last_next = advance_q ? last_q[Latency-1] : last_q[Latency];

  always_ff @(posedge clk_i) begin
    if (flush_i) begin
      job_o        <= pqg_hqc_plan_pkg::JobKey;
      adds_dense_q <= 1'b0;
      advance_q    <= 1'b0;
      completes_q  <= 1'b0;
      last_q       <= '0;
      block_q      <= '0;
    end else begin
      if (start_i) begin
        job_o        <= job_i;
        adds_dense_q <= adds_dense_i;
      end
      // Decided a cycle ahead, since they enable every register of the pipeline.
      advance_q   <= busy_q && !(full_q && last_next);
      completes_q <= last_next && !full_q;
      if (advance_q) last_q <= {last_q[Latency-1:1], last_tap};
      if (completes_q) block_q <= sum;
    end

    if (flush_i || completes_q) sum_q <= '0;
    else if (advance_q) sum_q <= sum;
  end

  // ---- A block leaves word by word, in every other cycle, so that out_ready_i reaches only one register.

  logic [WordW-1:0] word_q;
  logic             is_cut, is_last, sends;
  logic [63:0]      word;

  assign is_cut  = job_o == pqg_hqc_plan_pkg::JobDecrypt || job_o == pqg_hqc_plan_pkg::JobV;
  assign is_last = word_q == WordW'((is_cut ? pqg_hqc_pkg::code_words(LEVEL) : pqg_hqc_pkg::vector_words(LEVEL)) - 1);
  assign sends   = full_q && !out_valid_o;
  assign word    = block_q[32'(word_q)%Window];

  always_ff @(posedge clk_i) begin
    if (flush_i || (sends && is_last)) begin
      busy_q <= 1'b0;
      full_q <= 1'b0;
      word_q <= '0;
    end else begin
      if (start_i) busy_q <= 1'b1;
      if (completes_q) full_q <= 1'b1;
      else if (sends && 32'(word_q) % Window == Window - 1) full_q <= 1'b0;
      if (sends) word_q <= word_q + 1'b1;
    end

    if (flush_i) out_valid_o <= 1'b0;
    else out_valid_o <= out_valid_o ? !out_ready_i : full_q;

    if (flush_i) out_data_o[LastBits-1:0] <= '0;
    else if (sends) out_data_o[LastBits-1:0] <= word[LastBits-1:0];
    if (flush_i || (sends && is_last && !is_cut)) out_data_o[63:LastBits] <= '0;
    else if (sends) out_data_o[63:LastBits] <= word[63:LastBits];
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!flush_i) begin
      starts_when_idle : assert (!start_i || !(busy_q || out_valid_o));
      never_overruns : assert (!(completes_q && full_q));
    end
  end
`endif
endmodule
