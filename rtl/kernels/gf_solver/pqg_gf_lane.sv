// SPDX-License-Identifier: Apache-2.0
// One lane of pqg_gf_array: SIZE multiply-add cells, and the GROUPS rows of the matrix that they work on.
//   row[group_i] <= (fresh_i ? 0 : shift_i ? the row moved down one column : the row) + left_i * right_i * operand_i
// Vectors are bit planes, as in pqg_gf_scale.
// Timing: the outputs are combinational.
// Secrets: clear_i wipes a single row. Several rows are a RAM, which the parent overwrites with zero products.
module pqg_gf_lane #(
  parameter  int BITS     = 8,
  parameter  int ENCODING = 0,
  parameter  int SIZE     = 4,
  parameter  int GROUPS   = 1,
  localparam int GroupW   = pqg_size_pkg::index_bits(GROUPS)
) (
  input  logic                      clk_i,
  input  logic                      clear_i,
  input  logic [BITS-1:0]           left_i,
  input  logic [BITS-1:0]           right_i,
  input  logic [BITS-1:0][SIZE-1:0] operand_i,
  output logic [BITS-1:0][SIZE-1:0] product_o,
  input  logic [GroupW-1:0]         group_i,
  input  logic                      write_i,
  input  logic                      fresh_i,
  input  logic                      shift_i,
  input  logic [BITS-1:0]           entering_i,  // what a shift brings into the last column
  output logic [BITS-1:0][SIZE-1:0] row_o,
  output logic [BITS-1:0]           lead_o       // column 0 of the row being written
);
  logic [BITS-1:0]           scalar;
  logic [BITS-1:0][SIZE-1:0] updated;

  pqg_gf_scale #(.BITS(BITS), .ENCODING(ENCODING), .LENGTH(1)) u_scalar (
    .scalar_i(right_i), .vector_i(left_i), .product_o(scalar)
  );
  pqg_gf_scale #(.BITS(BITS), .ENCODING(ENCODING), .LENGTH(SIZE)) u_cells (
    .scalar_i(scalar), .vector_i(operand_i), .product_o
  );

  for (genvar k = 0; k < BITS; k++) begin : gen_plane
    assign updated[k] = product_o[k] ^ (fresh_i ? '0 : shift_i ? {entering_i[k], row_o[k][SIZE-1:1]} : row_o[k]);
    assign lead_o[k]  = updated[k][0];
  end

  if (GROUPS == 1) begin : gen_register
    logic unused_group;
    assign unused_group = ^group_i;

    always_ff @(posedge clk_i) begin
      if (clear_i) row_o <= '0;
      else if (write_i) row_o <= updated;
    end
  end else begin : gen_ram
    pqg_ram #(.WIDTH(BITS * SIZE), .DEPTH(GROUPS), .STYLE("distributed"), .LATENCY(0)) u_rows (
      .clk_i, .clear_i, .we_i(write_i), .waddr_i(group_i), .wdata_i(updated),
      .re_i(1'b1), .raddr_i(group_i), .rdata_o(row_o)
    );
  end
endmodule
