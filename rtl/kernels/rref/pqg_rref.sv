// The reduced row echelon form of any K x N matrix over GF(Q), on N of the LESS engine's lanes.
// `in` takes K rows, column 0 in the lowest bits; an entry of Q counts as 0. `out` gives the K rows of the result,
// fully reduced, each with its pivot column. Zero rows come last, with pivot N.
//
// Step i takes the leftmost non-zero entry of row i as the pivot, wherever that is, and clears its column in all
// other rows. That leaves the right rows in some order, which pqg_rref_order puts right as they leave. So no row
// is searched for or swapped, and a zero row makes its step add zero. A step reads row i, to have the lanes'
// shared operand, and then updates rows i + 1, ..., K - 1, 0, ..., i: the next pivot is found during the step.
//
// Timing: a row a cycle in; (K - 1) * Period + K + 21 cycles to the first row out, whatever the matrix,
//         where Period = max(K + 2, 13); then a row every second cycle.
// Stalls: in_ready_o and out_valid_o come from registers, and out_ready_i reaches no wide register.
// Secrets: out_row_o shows working values while it is not valid. One cycle of clear_i starts a wipe of all
//          registers and RAM, which ends K + 1 cycles after it, when in_ready_o rises. It is also the reset.
module pqg_rref #(
  parameter  int K        = 126,
  parameter  int N        = 252,
  parameter  int Q        = 127,   // 7, 31 or 127
  parameter  bit USE_DSP  = 1'b0,
  parameter  bit FAST_SIM = 1'b0,  // the same results and timing, in a form meant for simulators only
  localparam int W        = $clog2(Q),
  localparam int PivotW   = $clog2(N + 1)
) (
  input  logic                clk_i,
  input  logic                clear_i,
  input  logic                in_valid_i,
  output logic                in_ready_o,
  input  logic [N-1:0][W-1:0] in_row_i,
  output logic                out_valid_o,
  input  logic                out_ready_i,
  output logic [N-1:0][W-1:0] out_row_o,
  output logic [PivotW-1:0]   out_pivot_o,
  output logic                out_deficient_o,  // the rank is below K; the same on every row
  output logic                out_last_o
);
  if (!(Q inside {7, 31, 127}) || K < 1 || N < 1 || N > 1024) begin : gen_bad_parameters
    $error("pqg_rref: Q must be 7, 31 or 127, K at least 1, and N from 1 to 1024");
  end

  localparam int RowW    = pqg_size_pkg::index_bits(K);
  localparam int ColumnW = pqg_size_pkg::index_bits(N);

  // A row's stages, in cycles from its read address
  localparam int AtRam = 1, AtEntry = 4, AtLanes = 6, AtResult = 9;
  // The lanes need two cycles to change their shared operand, and the next pivot takes four from a result.
  localparam int Period = pqg_size_pkg::max(K + 2, AtResult + 4);
  localparam int SlotW  = $clog2(Period);

  typedef logic [N-1:0][W-1:0] row_t;
  typedef enum logic [2:0] {StWipe, StLoad, StSettle, StReduce, StDrain, StUnload} state_e;

  // What is to become of the row in a stage
  typedef struct packed {
    logic            peek;    // the pivot row, read for its pivot and as the shared operand
    logic            update;  // goes through the lanes and back to the RAM
    logic            next;    // the pivot row of the next step
    logic            own;     // the pivot row, to be scaled
    logic            last;    // of the load, or of the last step
    logic [RowW-1:0] row;
  } tag_t;

  // ---- Control
  state_e            state_q;
  tag_t [AtResult:0] tags_q;
  tag_t              issued, loaded;
  logic [RowW-1:0]   row_q, step_q;
  logic [SlotW-1:0]  slot_q;
  logic              flush_q, sweeping_q, settled_q, last_row, last_step, take;

  assign take      = in_valid_i && in_ready_o;
  assign last_row  = row_q == RowW'(K - 1);
  assign last_step = step_q == RowW'(K - 1);

  always_comb begin
    issued.peek   = state_q == StReduce && slot_q == SlotW'(0);
    issued.update = sweeping_q;
    issued.next   = slot_q == SlotW'(1);
    issued.own    = slot_q == SlotW'(K);
    issued.last   = issued.own && last_step;
    issued.row    = row_q;

    loaded        = '0;
    loaded.update = take;
    loaded.next   = take && row_q == '0;
    loaded.last   = take && last_row;
    loaded.row    = row_q;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q    <= StWipe;
      flush_q    <= 1'b1;
      in_ready_o <= 1'b0;
      sweeping_q <= 1'b0;
      row_q      <= '0;
      step_q     <= '0;
      slot_q     <= '0;
    end else begin
      // A step moves row_q on by K + 1, to the next step's pivot row.
      if (take || issued.peek || sweeping_q) row_q <= last_row ? '0 : row_q + 1'b1;

      unique case (state_q)
        // The first cycle zeroes the write data, and the others are a sweep.
        StWipe: begin
          sweeping_q <= !(sweeping_q && last_row);
          if (sweeping_q && last_row) {state_q, flush_q, in_ready_o} <= {StLoad, 2'b01};
        end
        StLoad:   if (loaded.last) {state_q, in_ready_o} <= {StSettle, 1'b0};
        StSettle: if (settled_q) state_q <= StReduce;
        StReduce: begin
          sweeping_q <= issued.peek || (sweeping_q && !issued.own);
          slot_q     <= slot_q + 1'b1;
          if (slot_q == SlotW'(Period - 1) || issued.last) begin
            slot_q <= '0;
            step_q <= last_step ? '0 : step_q + 1'b1;
          end
          if (issued.last) state_q <= StDrain;
        end
        StDrain: if (settled_q) state_q <= StUnload;
        default: if (out_valid_o && out_ready_i && out_last_o) {state_q, in_ready_o} <= {StLoad, 1'b1};
      endcase
    end

    if (clear_i || flush_q) begin
      tags_q    <= '0;
      settled_q <= 1'b0;
    end else begin
      // A cycle after the last write, which gives a matrix of one row the time to find its pivot.
      settled_q <= tags_q[AtResult].last;
      tags_q    <= {tags_q[AtResult-1:0], issued};
      if (in_ready_o) tags_q[AtLanes] <= loaded;
    end
  end

  // ---- The matrix. A row waits in five registers while its multiplier is picked out and divided by the pivot.
  row_t            stored, read_q, picked_q, waiting_q, addend_q, pivot_row_q, result;
  logic [RowW-1:0] unload_row;
  logic            unload_read;

  pqg_ram #(.WIDTH(N * W), .DEPTH(K)) u_matrix (
    .clk_i, .clear_i(flush_q),
    .we_i(!clear_i && (flush_q || tags_q[AtResult].update)), .waddr_i(flush_q ? row_q : tags_q[AtResult].row),
    .wdata_i(result),
    .re_i(!clear_i && (unload_read || tags_q[0].peek || tags_q[0].update)),
    .raddr_i(state_q == StUnload ? unload_row : tags_q[0].row), .rdata_o(stored)
  );

  always_ff @(posedge clk_i) begin
    if (flush_q) begin
      read_q      <= '0;
      picked_q    <= '0;
      waiting_q   <= '0;
      addend_q    <= '0;
      pivot_row_q <= '0;
    end else begin
      if (!out_valid_o) read_q <= stored;
      picked_q  <= out_row_o;
      waiting_q <= picked_q;
      addend_q  <= in_ready_o ? in_row_i : waiting_q;
      if (tags_q[AtLanes].peek) pivot_row_q <= addend_q;
    end
  end

  // The second of the five is also the output, so it drops the lanes' other code for zero.
  always_ff @(posedge clk_i) begin
    for (int j = 0; j < N; j++) begin
      if (flush_q || (!out_valid_o && &read_q[j])) out_row_o[j] <= '0;
      else if (!out_valid_o) out_row_o[j] <= read_q[j];
    end
  end

  // ---- The pivot, and each row's multiplier
  logic [ColumnW-1:0] lead, column_q;
  logic [W-1:0]       entry, inverse, inverse_q, own_factor_q, ratio;
  logic               found;

  pqg_rref_lead #(.W(W), .N(N)) u_lead (
    .clk_i, .clear_i(flush_q), .valid_i(tags_q[AtResult].next), .row_i(result), .found_o(found), .column_o(lead)
  );
  pqg_select #(.WIDTH(W), .COUNT(N), .FAST_SIM(FAST_SIM)) u_entry (
    .clk_i, .clear_i(flush_q), .valid_i(1'b1), .items_i(read_q), .index_i(column_q), .item_o(entry)
  );
  pqg_gf_reciprocal #(.W(W)) u_inverse (.x_i(entry), .y_o(inverse));
  pqg_gf_mul #(.W(W)) u_ratio (.clk_i, .clear_i(flush_q), .a_i(entry), .b_i(inverse_q), .y_o(ratio));

  always_ff @(posedge clk_i) begin
    // With an inverse of zero the lanes pass rows unchanged, which is how they are loaded.
    if (flush_q || state_q == StUnload) inverse_q <= '0;
    else if (tags_q[AtEntry].peek) inverse_q <= inverse;

    if (flush_q) begin
      column_q     <= '0;
      own_factor_q <= '0;
    end else begin
      if (tags_q[AtRam].peek) column_q <= lead;
      own_factor_q <= inverse_q - 1'b1;  // row + row * (1 / pivot - 1) = row / pivot
    end

    if (flush_q || in_ready_o) out_deficient_o <= 1'b0;
    else if (tags_q[AtRam].peek && !found) out_deficient_o <= 1'b1;
  end

  pqg_gf_axpy #(.W(W), .COUNT(N), .USE_DSP(USE_DSP), .FAST_SIM(FAST_SIM)) u_lanes (
    .clk_i, .clear_i(flush_q), .valid_i(tags_q[AtLanes].update), .a_i(addend_q), .b_i(pivot_row_q),
    .c_i(tags_q[AtLanes].own ? own_factor_q : ~ratio), .y_o(result)
  );

  // ---- Unloading: the order, the RAM, read_q and out_row_o move together whenever the output is empty.
  logic [2:0]             coming_q, ending_q;
  logic [1:0][PivotW-1:0] pivots_q;
  logic [PivotW-1:0]      unload_pivot;
  logic [RowW-1:0]        place_q;
  logic                   listing_q, last_place;

  assign unload_read = coming_q[0] && !out_valid_o;
  assign last_place  = place_q == RowW'(K - 1);

  pqg_rref_order #(.K(K), .KEY_W(PivotW)) u_order (
    .clk_i, .clear_i(clear_i || flush_q), .wipe_addr_i(row_q),
    .insert_i(tags_q[AtRam].peek), .row_i(tags_q[AtRam].row), .key_i(found ? PivotW'(lead) : PivotW'(N)),
    .read_i(listing_q && !out_valid_o), .place_i(place_q), .row_o(unload_row), .key_o(unload_pivot)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i || flush_q) begin
      listing_q   <= 1'b0;
      place_q     <= '0;
      coming_q    <= '0;
      ending_q    <= '0;
      pivots_q    <= '0;
      out_valid_o <= 1'b0;
      out_last_o  <= 1'b0;
      out_pivot_o <= '0;
    end else if (out_valid_o) begin
      out_valid_o <= !out_ready_i;
    end else begin
      listing_q <= listing_q ? !last_place : state_q == StDrain && settled_q;
      if (listing_q) place_q <= last_place ? '0 : place_q + 1'b1;
      {out_valid_o, coming_q} <= {coming_q, listing_q};
      {out_last_o, ending_q}  <= {ending_q, listing_q && last_place};
      {out_pivot_o, pivots_q} <= {pivots_q, unload_pivot};
    end
  end
endmodule
