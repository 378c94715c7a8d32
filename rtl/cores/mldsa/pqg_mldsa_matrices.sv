// SPDX-License-Identifier: Apache-2.0
// Â, as a pqg_mldsa_matrix for each sponge. The engine reads the entries in their order; see entries_e.
// Timing and stalls: those of pqg_mldsa_matrix.
module pqg_mldsa_matrices #(
  parameter int LANES      = 8,
  parameter int CANDIDATES = 4,
  parameter bit WHOLE      = 1'b1,
  parameter int WORDS      = 512,  // of the whole matrix, or of each queue
  parameter int HASHES     = 1
) (
  input  logic                                    clk_i,
  input  logic                                    wipe_i,
  input  logic [12:0]                             wipe_addr_i,
  input  logic                                    flush_i,
  input  logic                                    rewind_i,
  input  logic                                    start_i,
  input  logic [HASHES-1:0]                       valid_i,
  input  logic [HASHES-1:0][CANDIDATES-1:0][22:0] values_i,
  output logic [HASHES-1:0]                       room_o,
  output logic                                    available_o,
  input  logic                                    read_i,
  output logic [LANES-1:0][22:0]                  values_o
);
  localparam int EntryWords = 256 / LANES;

  logic [HASHES-1:0][LANES-1:0][22:0] values;
  logic [HASHES-1:0]                  available, reads;
  logic                               unused_wipe_addr;

  assign unused_wipe_addr = ^wipe_addr_i;

  if (HASHES == 2) begin : gen_two
    logic [$clog2(EntryWords)-1:0] word_q;
    logic [2:1]                    was_second_q;
    logic                          is_second_q, at_first_entry_q;

    assign available_o = available[is_second_q];
    assign reads       = 2'(read_i) << is_second_q;
    assign values_o    = values[was_second_q[2]];

    always_ff @(posedge clk_i) begin
      was_second_q <= {was_second_q[1], is_second_q};
      if (flush_i || rewind_i) begin
        word_q                          <= '0;
        {is_second_q, at_first_entry_q} <= '1;
      end else if (read_i) begin
        word_q <= word_q + 1'b1;
        if (&word_q) {is_second_q, at_first_entry_q} <= {at_first_entry_q || !is_second_q, 1'b0};
      end
    end
  end else begin : gen_one
    assign {available_o, reads, values_o} = {available, read_i, values};
  end

  for (genvar hash = 0; hash < HASHES; hash++) begin : gen_hash
    localparam int Words = WHOLE && HASHES == 2 ? WORDS / 2 + (2 * hash - 1) * EntryWords : WORDS;

    pqg_mldsa_matrix #(.LANES(LANES), .CANDIDATES(CANDIDATES), .WHOLE(WHOLE), .WORDS(Words)) u_part (
      .clk_i, .wipe_i, .wipe_addr_i(wipe_addr_i[$clog2(Words)-1:0]), .flush_i, .rewind_i, .start_i,
      .valid_i(valid_i[hash]), .values_i(values_i[hash]), .room_o(room_o[hash]), .available_o(available[hash]),
      .read_i(reads[hash]), .ones_i(1'b0), .values_o(values[hash])
    );
  end
endmodule
