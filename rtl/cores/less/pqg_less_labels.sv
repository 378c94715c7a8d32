// SPDX-License-Identifier: Apache-2.0
// Turns a walk over a monomial into the reducer's starting labels: one for each row, and a list of the slots by
// rising place. There are two sets of tables, so that the next job is labelled while this one runs.
// It also knows, for each matrix of the public key, which columns are rows of its table and which are slots.
// Timing: one step a cycle; done_o comes three cycles after the last.
module pqg_less_labels #(
  parameter int N        = 52,
  parameter int ROWS     = 2,
  parameter int MATRICES = 2
) (
  input  logic                            clk_i,
  input  logic                            clear_i,
  input  pqg_less_pkg::address_t          wipe_addr_i,

  // From pqg_less_key_reader: column role_column_i of matrix role_matrix_i is this row or slot.
  input  logic                            role_valid_i,
  input  pqg_less_pkg::matrix_t           role_matrix_i,
  input  pqg_less_pkg::index_t            role_column_i,
  input  logic                            role_is_row_i,
  input  pqg_less_pkg::index_t            role_index_i,

  input  pqg_less_pkg::step_t             step_i,
  input  pqg_less_pkg::matrix_t           matrix_i,
  input  logic                            dividing_i,  // the monomial divides by its factors, as a key's does
  output logic                            done_o,
  input  logic                            swap_i,      // the reducer takes what was labelled last

  input  pqg_less_pkg::index_t            word_i,
  output pqg_less_pkg::label_t [ROWS-1:0] rows_o,
  input  pqg_less_pkg::index_t            visit_i,
  output pqg_less_pkg::column_t           column_o,    // a cycle later
  input  logic                            evict_i,     // never during a walk
  input  pqg_less_pkg::column_t           evicted_i
);
  localparam int K       = N / 2;
  localparam int ColumnW = $clog2(N);
  localparam int RowW    = $clog2(K);
  localparam int WordW   = $clog2(K / ROWS);

  typedef pqg_less_pkg::index_t index_t;
  typedef struct packed {
    logic            is_row;
    logic [RowW-1:0] index;
  } role_t;

  logic                 filling_q;
  pqg_less_pkg::step_t  step_q;
  pqg_less_pkg::entry_t inverse, inverse_q;
  pqg_less_pkg::label_t label_q, label;
  role_t                stored_role, role_q;
  logic                 valid_q, last_q, adds_slot;
  logic [RowW-1:0]      listed_q, visit_q;
  logic                 unused_upper_bits;

  assign unused_upper_bits = ^{role_column_i, role_index_i, word_i, visit_i};
  assign adds_slot         = valid_q && !role_q.is_row;
  assign label             = '{place: label_q.place, factor: dividing_i ? label_q.factor : inverse_q};

  pqg_less_table #(
    .WIDTH($bits(role_t)), .DEPTH((MATRICES - 1) << ColumnW), .LATENCY(1), .ADDR_W(3 + ColumnW)
  ) u_roles (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(role_valid_i), .waddr_i({role_matrix_i - 3'd1, ColumnW'(role_column_i)}),
    .wdata_i({role_is_row_i, RowW'(role_index_i)}), .re_i(step_i.valid && matrix_i != '0),
    .raddr_i({matrix_i - 3'd1, ColumnW'(step_i.column)}), .rdata_o(stored_role)
  );
  pqg_mersenne_reciprocal u_inverse (.x_i(step_q.factor), .y_o(inverse));

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {filling_q, step_q, inverse_q, label_q, role_q, valid_q, last_q, listed_q, visit_q, done_o} <= '0;
    end else begin
      step_q    <= step_i;
      valid_q   <= step_q.valid;
      last_q    <= step_q.valid && step_q.last;
      done_o    <= last_q;
      visit_q   <= RowW'(visit_i);
      label_q   <= {step_q.place, step_q.factor};
      inverse_q <= inverse;  // with no gate between, or Yosys moves the table in front of step_q
      if (matrix_i != '0) role_q <= stored_role;
      else if (step_q.column < index_t'(K)) role_q <= {1'b1, RowW'(step_q.column)};
      else role_q <= {1'b0, RowW'(step_q.column - index_t'(K))};

      if (done_o) listed_q <= '0;
      else if (adds_slot) listed_q <= listed_q + 1'b1;
      if (swap_i) filling_q <= !filling_q;
    end
  end

  for (genvar b = 0; b < ROWS; b++) begin : gen_bank
    pqg_less_table #(.WIDTH($bits(label_q)), .DEPTH(2 << WordW), .ADDR_W(WordW + 1)) u_rows (
      .clk_i, .clear_i, .wipe_addr_i, .we_i(valid_q && role_q.is_row && (ROWS == 1 || role_q.index[0] == 1'(b))),
      .waddr_i({filling_q, role_q.index[RowW-1-:WordW]}), .wdata_i(label),
      .re_i(1'b1), .raddr_i({!filling_q, WordW'(word_i)}), .rdata_o(rows_o[b])
    );
  end

  pqg_less_table #(.WIDTH($bits(column_o)), .DEPTH(2 << RowW), .STYLE("distributed"), .ADDR_W(RowW + 1)) u_slots (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(adds_slot || evict_i),
    .waddr_i(adds_slot ? {filling_q, listed_q} : {!filling_q, visit_q - RowW'(2)}),
    .wdata_i(adds_slot ? {index_t'(role_q.index), label} : evicted_i),
    .re_i(1'b1), .raddr_i({!filling_q, visit_q}), .rdata_o(column_o)
  );
endmodule
