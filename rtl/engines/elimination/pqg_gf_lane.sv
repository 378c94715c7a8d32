// SPDX-License-Identifier: Apache-2.0
// One lane of pqg_gf_array: SIZE multiply-add cells, and the rows of the matrices that they work on.
//   row[address_i] <= base_i + scalar_i * operand_i
// With one group the row is a register, and a second bank is another, with which it changes places on swap_i.
// Vectors are bit planes, as in pqg_gf_scale.
// Timing: the outputs are combinational. With READ_AHEAD, row_o is a register that read_i fills a cycle before.
// Secrets: the parent overwrites the rows with zero products. clear_i wipes row_o at once, where it is a register.
module pqg_gf_lane #(
  parameter  int BITS       = 8,
  parameter  int ENCODING   = 0,
  parameter  int SIZE       = 4,
  parameter  int GROUPS     = 1,
  parameter  int BANKS      = 1,
  parameter  bit READ_AHEAD = 1'b0,
  localparam int AddrW      = pqg_size_pkg::index_bits(BANKS * GROUPS)
) (
  input  logic                      clk_i,
  input  logic                      clear_i,
  input  logic [BITS-1:0]           scalar_i,
  input  logic [BITS-1:0][SIZE-1:0] operand_i,
  output logic [BITS-1:0][SIZE-1:0] product_o,
  input  logic [AddrW-1:0]          address_i,
  input  logic                      read_i,
  input  logic [AddrW-1:0]          next_address_i,
  input  logic                      write_i,
  input  logic                      swap_i,
  input  pqg_gf_lane_pkg::base_e    base_i,
  input  logic [BITS-1:0]           entering_i,  // what a shift brings into the last column
  output logic [BITS-1:0][SIZE-1:0] row_o,
  output logic [BITS-1:0]           lead_o       // column 0 of the row being written
);
  logic [BITS-1:0][SIZE-1:0] other, updated;

  pqg_gf_scale #(.BITS(BITS), .ENCODING(ENCODING), .LENGTH(SIZE)) u_cells (.scalar_i, .vector_i(operand_i), .product_o);

  for (genvar k = 0; k < BITS; k++) begin : gen_plane
    logic [SIZE-1:0] base;

    always_comb begin
      unique case (base_i)
        pqg_gf_lane_pkg::Zero:       base = '0;
        pqg_gf_lane_pkg::Row:        base = row_o[k];
        pqg_gf_lane_pkg::ShiftedRow: base = {entering_i[k], row_o[k][SIZE-1:1]};
        pqg_gf_lane_pkg::OtherBank:  base = other[k];
      endcase
    end

    assign updated[k] = product_o[k] ^ base;
    assign lead_o[k]  = updated[k][0];
  end

  if (GROUPS == 1) begin : gen_registers
    logic unused_address;
    assign unused_address = ^{address_i, read_i, next_address_i};

    always_ff @(posedge clk_i) begin
      if (clear_i) row_o <= '0;
      else if (write_i) row_o <= updated;

      if (BANKS == 1) other <= '0;
      else if (swap_i) other <= row_o;
    end
  end else begin : gen_ram
    logic unused_swap;
    assign unused_swap = swap_i;
    assign other       = '0;

    pqg_ram #(.WIDTH(BITS * SIZE), .DEPTH(BANKS * GROUPS), .STYLE("distributed"), .LATENCY(int'(READ_AHEAD))) u_rows (
      .clk_i, .clear_i, .we_i(write_i), .waddr_i(address_i), .wdata_i(updated),
      .re_i(!READ_AHEAD || read_i), .raddr_i(READ_AHEAD ? next_address_i : address_i), .rdata_o(row_o)
    );
  end
endmodule
