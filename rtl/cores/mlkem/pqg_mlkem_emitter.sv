// SPDX-License-Identifier: Apache-2.0
// Takes a copy of a finished polynomial as the lanes write it, and sends it on compressed and packed into words.
// Timing: it starts as soon as the first row is there, and does a row a cycle of v or the message, and half a row of
//         anything else. busy_o lasts from claim_i until the last word has been taken.
// Stalls: ready_i holds all its stages, a cycle later.
// Secrets: clear_i wipes the registers in one cycle. wipe_i wipes the RAMs while rows_i is zero.
module pqg_mlkem_emitter #(
  parameter  int LANES = 8,
  localparam int RowW  = pqg_mlkem_pkg::row_bits(LANES)
) (
  input  logic                                   clk_i,
  input  logic                                   clear_i,
  input  pqg_mlkem_pkg::wipe_t                   wipe_i,
  input  pqg_mlkem_pkg::rank_t                   rank_i,
  output logic                                   busy_o,
  output logic                                   has_all_o,   // rows, since claim_i
  output logic                                   read_all_o,  // of them
  input  logic                                   claim_i,
  input  pqg_mlkem_pkg::result_e                 result_i,
  input  logic [1:0]                             we_i,
  input  logic [1:0][RowW-2:0]                   address_i,
  input  pqg_mlkem_pkg::coeff_t [1:0][LANES-1:0] rows_i,
  input  logic                                   next_i,  // one more row, in order, is being written
  input  logic                                   last_i,  // the last of all rows is
  output pqg_mlkem_pkg::result_e                 result_o,
  output logic                                   coming_o,  // while ready_i is high: valid_o, as early as it is known
  output pqg_mlkem_pkg::word_t                   word_o,
  output logic                                   valid_o,
  input  logic                                   ready_i
);
  localparam int Half = LANES / 2;  // also the bits of a grain, in which pieces are measured

  // In this order, the top bit is what pqg_mlkem_compress subtracts from the low places, with no gate between.
  typedef enum logic [1:0] {FormV, FormMessage, FormKey, FormU} form_e;

  (* fsm_encoding = "none" *) form_e form_q;  // known long before the first row

  pqg_mlkem_pkg::coeff_t [LANES-1:0] row, coeffs_q;
  logic [LANES-1:0][11:0]            fields;
  logic [12*Half-1:0]                piece, piece_q;
  logic [3:0]                        rounded_bits, grains;
  logic [1:0]                        valid_q;
  logic                              second_q, whole_rows, reads, row_ends, advance;
  pqg_mlkem_pkg::word_t              packed_word;
  logic                              packed_valid, packed_ready, handed_over, unused_last;
  logic [$clog2(64/Half+1)-1:0]      unused_count;

  pqg_mlkem_result #(.LANES(LANES)) u_result (
    .clk_i, .clear_i, .wipe_i, .claim_i, .result_i, .we_i, .address_i, .rows_i, .next_i, .last_i, .result_o, .has_all_o,
    .read_all_o, .row_o(row), .valid_o(reads), .ready_i(advance && row_ends)
  );

  assign whole_rows = form_q == FormV || form_q == FormMessage;
  assign row_ends   = whole_rows || second_q;
  assign coming_o   = LANES == 2 ? valid_o : packed_valid;
  assign grains     = form_q == FormKey ? 4'(pqg_mlkem_pkg::KeyBits) : whole_rows ? rounded_bits << 1 : rounded_bits;

  assign rounded_bits = form_q == FormMessage ? 4'd1
                      : whole_rows ? 4'(pqg_mlkem_pkg::v_bits(rank_i)) : 4'(pqg_mlkem_pkg::u_bits(rank_i));

  always_comb begin
    piece = '0;
    unique case (form_q)
      FormKey:     piece = coeffs_q[Half-1:0];
      FormMessage: for (int i = 0; i < LANES; i++) piece[i] = fields[i][11];
      FormV: begin
        for (int i = 0; i < LANES; i++) begin
          if (rank_i == 3'd4) piece[5*i+:5] = fields[i][11-:5];
          else piece[4*i+:4] = fields[i][11-:4];
        end
      end
      FormU: begin
        for (int i = 0; i < Half; i++) begin
          if (rank_i == 3'd4) piece[11*i+:11] = fields[i][11-:11];
          else piece[10*i+:10] = fields[i][11-:10];
        end
      end
    endcase
  end

  for (genvar i = 0; i < LANES; i++) begin : gen_compress
    pqg_mlkem_compress u_compress (.bits_i(rounded_bits), .coeff_i(coeffs_q[i]), .field_o(fields[i]));
  end

  // A polynomial fills whole words, so no piece is the last.
  pqg_packer #(.GRAIN(Half), .IN(pqg_mlkem_pkg::KeyBits), .OUT(64 / Half)) u_packer (
    .clk_i, .clear_i, .in_data_i(piece_q), .in_count_i(grains), .in_last_i(1'b0), .in_valid_i(valid_q[1]),
    .in_ready_o(advance), .out_data_o(packed_word), .out_count_o(unused_count), .out_last_o(unused_last),
    .out_valid_o(packed_valid), .out_ready_i(packed_ready)
  );

  pqg_mlkem_handover #(.LANES(LANES)) u_words (
    .clk_i, .clear_i, .in_data_i(packed_word), .in_valid_i(packed_valid), .in_ready_o(packed_ready),
    .out_data_o(word_o), .out_valid_o(valid_o), .out_ready_i(ready_i), .drained_o(handed_over)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      form_q   <= FormKey;
      busy_o   <= 1'b0;
      second_q <= 1'b0;
      valid_q  <= '0;
      coeffs_q <= '0;
      piece_q  <= '0;
    end else begin
      form_q <= result_o == pqg_mlkem_pkg::ResultU ? FormU : result_o == pqg_mlkem_pkg::ResultV ? FormV
              : result_o == pqg_mlkem_pkg::ResultMessage ? FormMessage : FormKey;
      if (advance && reads) second_q <= !row_ends;
      busy_o <= claim_i || (busy_o && !(read_all_o && valid_q == '0 && handed_over));
      if (advance) begin
        valid_q  <= {valid_q[0], reads};
        coeffs_q <= {row[Half+:Half], second_q ? row[Half+:Half] : row[0+:Half]};
        piece_q  <= piece;
      end
    end
  end
endmodule
