// Finds the leftmost non-zero entry of a row over GF(2^W - 1), where all zeros and all ones both mean zero.
// Timing: latency 4 for any row; the result holds until the next. column_o is below N even if none is found.
// Secrets: clear_i wipes in one cycle.
module pqg_rref_lead #(
  parameter  int W       = 7,
  parameter  int N       = 32,  // at most 1024
  localparam int ColumnW = pqg_size_pkg::index_bits(N)
) (
  input  logic                clk_i,
  input  logic                clear_i,
  input  logic                valid_i,
  input  logic [N-1:0][W-1:0] row_i,
  output logic                found_o,
  output logic [ColumnW-1:0]  column_o
);
  localparam int Groups = pqg_size_pkg::ceil_div(N, 16);
  localparam int GroupW = pqg_size_pkg::index_bits(Groups);

  logic [2:0]              valid_q;
  logic [N-1:0]            nonzero_q;
  logic [Groups-1:0][15:0] groups;
  logic [Groups-1:0]       any_q;
  logic [Groups-1:0][3:0]  first_q;
  logic [GroupW-1:0]       group_q;

  // The index of the lowest set bit, or 0
  function automatic logic [1:0] lowest_of_4(logic [3:0] bits);
    return bits[0] ? 2'd0 : bits[1] ? 2'd1 : bits[2] ? 2'd2 : {2{bits[3]}};
  endfunction

  function automatic logic [3:0] lowest_of_16(logic [3:0][3:0] bits);
    logic [1:0] part = lowest_of_4({|bits[3], |bits[2], |bits[1], |bits[0]});
    return {part, lowest_of_4(bits[part])};
  endfunction

  function automatic logic [5:0] lowest_of_64(logic [3:0][15:0] bits);
    logic [1:0]      part = lowest_of_4({|bits[3], |bits[2], |bits[1], |bits[0]});
    logic [3:0][3:0] places;
    for (int i = 0; i < 4; i++) places[i] = lowest_of_16(bits[i]);
    return {part, places[part]};
  endfunction

  assign groups = (16 * Groups)'(nonzero_q);

  always_ff @(posedge clk_i) begin
    if (clear_i) nonzero_q <= '0;
    else if (valid_i) for (int j = 0; j < N; j++) nonzero_q[j] <= |row_i[j] && !(&row_i[j]);
  end

  for (genvar g = 0; g < Groups; g++) begin : gen_group
    always_ff @(posedge clk_i) begin
      if (clear_i) {any_q[g], first_q[g]} <= '0;
      else if (valid_q[0]) {any_q[g], first_q[g]} <= {|groups[g], lowest_of_16(groups[g])};
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      valid_q  <= '0;
      group_q  <= '0;
      found_o  <= 1'b0;
      column_o <= '0;
    end else begin
      valid_q <= {valid_q[1:0], valid_i};
      if (valid_q[1]) group_q <= GroupW'(lowest_of_64(64'(any_q)));
      if (valid_q[2]) {found_o, column_o} <= {|any_q, ColumnW'({group_q, first_q[group_q]})};
    end
  end
endmodule
