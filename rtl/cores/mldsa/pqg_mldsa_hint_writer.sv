// SPDX-License-Identifier: Apache-2.0
// Collects a round's hints, applies R4, and after the last row spells them as the end of a signature, in whole words.
// Timing: WIDTH bits a cycle in, then a byte a cycle out, for a time that does not depend on the hints.
// Secrets: clear_i zeroes the registers, and wipe_i the lists, where the hints of a discarded round can outlast it.
module pqg_mldsa_hint_writer
  import pqg_mldsa_pkg::*;
#(
  parameter int WIDTH = 2
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic             wipe_i,
  input  logic [6:0]       wipe_addr_i,
  input  set_t             set_i,
  input  logic             valid_i,
  input  logic [WIDTH-1:0] hints_i,
  output logic             discard_o,
  output logic             busy_o,  // spelling
  output logic             valid_o,
  output logic [7:0]       byte_o
);
  localparam int      BankW    = WIDTH - 1;  // the list lies in WIDTH banks, so that it can grow by as many at once
  localparam by_set_t LastByte = 8 * HintWords - One;
  localparam by_set_t CountsTo = Omega + Rows;

  logic [WIDTH-1:0][7:0] listed;
  logic [7:0]            place_q;
  logic [6:0]            count_q, at_q, row_count;
  logic [2:0]            row_q;
  logic                  row_ended_q, spelling_q, in_counts, reject_hint_total, unused_wipe_addr;

  assign busy_o            = spelling_q || valid_o;
  assign reject_hint_total = count_q > 7'(Omega[set_i]);  // R4
  assign in_counts         = at_q >= 7'(Omega[set_i]) && at_q < 7'(CountsTo[set_i]);
  assign unused_wipe_addr  = ^wipe_addr_i;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {place_q, count_q, at_q, row_q, row_ended_q, spelling_q, discard_o, valid_o, byte_o} <= '0;
    end else begin
      discard_o   <= reject_hint_total;
      row_ended_q <= valid_i && place_q == 8'(256 - WIDTH);
      if (valid_i) begin
        place_q <= place_q + 8'(WIDTH);
        count_q <= count_q + {5'd0, WIDTH == 2 && &hints_i, ^hints_i};
      end
      if (row_ended_q && row_q == 3'(LastRow[set_i])) {spelling_q, row_q} <= {1'b1, 3'd0};
      else if (row_ended_q || (spelling_q && in_counts)) row_q <= row_q + 1'b1;

      valid_o <= spelling_q;
      byte_o  <= in_counts ? 8'(row_count) : at_q < count_q ? listed[WIDTH==2 && at_q[0]] : '0;
      if (spelling_q) at_q <= at_q + 1'b1;
      if (at_q == 7'(LastByte[set_i])) spelling_q <= 1'b0;
    end
  end

  for (genvar bank = 0; bank < WIDTH; bank++) begin : gen_bank
    logic       is_next;  // of two hints in one cycle, this bank takes the first
    logic [6:0] entry;

    assign is_next = WIDTH == 1 || count_q[0] == 1'(bank);
    assign entry   = count_q + 7'(!is_next);

    pqg_wiped_ram #(.WIDTH(8), .DEPTH(128 / WIDTH), .STYLE("distributed"), .LATENCY(0)) u_places (
      .clk_i, .clear_i(wipe_i), .wipe_addr_i(wipe_addr_i[6-BankW:0]),
      .we_i(valid_i && (is_next ? |hints_i : &hints_i)), .waddr_i((7 - BankW)'(entry >> BankW)),
      .wdata_i(place_q | 8'(!is_next || !hints_i[0])), .re_i(1'b1), .raddr_i(at_q[6:BankW]), .rdata_o(listed[bank])
    );
  end

  pqg_wiped_ram #(.WIDTH(7), .DEPTH(8), .STYLE("distributed"), .LATENCY(0)) u_counts (
    .clk_i, .clear_i(wipe_i), .wipe_addr_i(wipe_addr_i[2:0]), .we_i(row_ended_q), .waddr_i(row_q), .wdata_i(count_q),
    .re_i(1'b1), .raddr_i(row_q), .rdata_o(row_count)
  );
endmodule
