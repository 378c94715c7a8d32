// SPDX-License-Identifier: Apache-2.0
// Walks over the entries of a key in their official order, and gives the length, the line and the lane of each; see
// pqg_mq_pkg. The parent describes the sections, one for each value of section_index_o.
// Timing: an entry a cycle, with a pause between sections.
// Stalls: the outputs hold until next_i.
// Secrets: it holds none. clear_i starts over.
module pqg_mq_placer #(
  parameter  int SIZE      = 8,  // elements in an entry
  parameter  int BITS      = 8,
  parameter  int LANES     = 4,
  parameter  int PAD       = 0,
  parameter  int VARIABLES = 8,  // bounds every row and spread index
  localparam int LaneW     = pqg_size_pkg::index_bits(LANES)
) (
  input  logic                 clk_i,
  input  logic                 clear_i,
  output logic [3:0]           section_index_o,
  input  pqg_mq_pkg::section_t section_i,
  output pqg_mq_pkg::cut_t     cut_o,
  output pqg_mq_pkg::line_t    origin_o,  // the entry's line is the sum of these two, which the parent has time for
  output pqg_mq_pkg::line_t    line_o,
  output logic [LaneW-1:0]     lane_o,
  output logic                 is_extra_o,
  input  logic                 next_i
);
  localparam pqg_mq_pkg::grid_t Grid = pqg_mq_pkg::grid_of(LANES, PAD);

  localparam int IndexW = pqg_size_pkg::index_bits(VARIABLES);

  typedef logic [IndexW-1:0] index_t;

  // ---- Walking

  pqg_mq_pkg::section_t section_q;
  pqg_mq_pkg::line_t    origin_q;
  pqg_mq_pkg::index_t   part_q;
  index_t               outer_q, inner_q, inner_last_q;
  logic                 open_q, last_part, last_inner, last_entry, key_ends, advances;

  assign last_part  = part_q == section_q.last_part;
  assign last_inner = inner_q == inner_last_q;
  assign last_entry = last_part && last_inner && outer_q == index_t'(section_q.outer_last);
  assign key_ends   = section_q.shape == pqg_mq_pkg::EndOfKey;
  assign advances   = !cut_o.valid || next_i;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      section_index_o <= '0;
      section_q       <= '0;
      open_q          <= 1'b0;
      origin_q        <= '0;
      part_q          <= '0;
      outer_q         <= '0;
      inner_q         <= '0;
      inner_last_q    <= '0;
    end else if (!open_q) begin
      section_q    <= section_i;
      open_q       <= 1'b1;
      origin_q     <= section_i.base;
      outer_q      <= index_t'(section_i.outer_first);
      inner_q      <= index_t'(section_i.inner_first);
      inner_last_q <= index_t'(section_i.order == pqg_mq_pkg::ByRowToDiagonal ? section_i.outer_first
                                                                              : section_i.inner_last);
    end else if (advances && !key_ends) begin
      part_q   <= last_part ? '0 : part_q + 1'b1;
      origin_q <= last_part ? section_q.base : origin_q + section_q.stride;
      if (last_entry) begin
        section_index_o <= section_index_o + 1'b1;
        open_q          <= 1'b0;
      end else if (last_part && last_inner) begin
        outer_q <= outer_q + 1'b1;
        inner_q <= section_q.order == pqg_mq_pkg::BySpreadFromDiagonal ? outer_q + 1'b1
                                                                       : index_t'(section_q.inner_first);
        if (section_q.order == pqg_mq_pkg::ByRowToDiagonal) inner_last_q <= outer_q + 1'b1;
      end else if (last_part) begin
        inner_q <= inner_q + 1'b1;
      end
    end
  end

  // ---- Looking up. Small tables stand for the divisions.

  pqg_mq_pkg::line_t [2**IndexW-1:0] chunk_of, chunk_start, diagonal_start, matrix_start, group_of;
  logic [2**IndexW-1:0][LaneW-1:0]   lane_of, matrix_lane_of;
  index_t                            row, spread;
  logic                              by_row, unused_section;

  for (genvar i = 0; i < 2 ** IndexW; i++) begin : gen_tables
    localparam int Chunk         = pqg_mq_pkg::chunk_of(i, Grid);
    localparam int ChunkStart    = pqg_mq_pkg::lines_before(Chunk, Grid);
    localparam int DiagonalStart = ChunkStart + pqg_mq_pkg::variables_before(Chunk, Grid);
    assign chunk_of[i]       = 16'(Chunk);
    assign lane_of[i]        = LaneW'((i + PAD) % LANES);
    assign chunk_start[i]    = 16'(ChunkStart);
    assign diagonal_start[i] = 16'(DiagonalStart);
    assign matrix_start[i]   = 16'(i * pqg_size_pkg::ceil_div(SIZE, LANES));
    assign group_of[i]       = 16'(i / LANES);
    assign matrix_lane_of[i] = LaneW'(i % LANES);
  end

  assign by_row         = section_q.order == pqg_mq_pkg::ByRow || section_q.order == pqg_mq_pkg::ByRowToDiagonal;
  assign row            = by_row ? outer_q : inner_q;
  assign spread         = by_row ? inner_q : outer_q;
  assign unused_section = ^section_q;

  pqg_mq_pkg::line_t base_q, offset_q, diagonal_q;
  logic [LaneW-1:0]  lane_q, spread_lane_q, distance_q;
  logic              on_diagonal_q;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      cut_o         <= '0;
      is_extra_o    <= 1'b0;
      on_diagonal_q <= 1'b0;
      origin_o      <= '0;
      base_q        <= '0;
      offset_q      <= '0;
      diagonal_q    <= '0;
      lane_q        <= '0;
      spread_lane_q <= '0;
      distance_q    <= '0;
    end else if (advances) begin
      cut_o.valid     <= open_q && !key_ends;
      cut_o.key_ends  <= key_ends;
      cut_o.last_byte <= last_part ? section_q.last_byte : 9'(SIZE * BITS / 8 - 1);
      is_extra_o      <= section_q.shape == pqg_mq_pkg::Extra;
      on_diagonal_q   <= section_q.shape == pqg_mq_pkg::Triangle && chunk_of[row] == chunk_of[spread];
      origin_o        <= origin_q;
      diagonal_q      <= diagonal_start[row];
      spread_lane_q   <= lane_of[spread];
      distance_q      <= LaneW'(row - spread);
      case (section_q.shape)
        pqg_mq_pkg::Triangle: {base_q, offset_q, lane_q} <= {16'(spread), chunk_start[row], lane_of[row]};
        pqg_mq_pkg::Matrix: begin
          {base_q, offset_q, lane_q} <= {group_of[spread], matrix_start[row], matrix_lane_of[spread]};
        end
        default: {base_q, offset_q, lane_q} <= {chunk_of[spread], 16'd0, lane_of[spread]};
      endcase
    end
  end

  // ---- Placing. On a diagonal, the entry lies with the variable from which the way round to the other is shorter.

  logic [LaneW-1:0] way;
  logic             forwards;

  assign forwards = 32'(distance_q) <= LANES / 2;
  assign way      = forwards ? distance_q : LaneW'(LANES) - distance_q;
  assign line_o   = (on_diagonal_q ? diagonal_q : base_q) + (on_diagonal_q ? 16'(way) : offset_q);
  assign lane_o   = on_diagonal_q && forwards ? spread_lane_q : lane_q;
endmodule
