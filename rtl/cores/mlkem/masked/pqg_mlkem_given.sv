// SPDX-License-Identifier: Apache-2.0
// Cuts what the masked core was given in the clear into beats: the stored ciphertext, to compare with, or the s of
// LOAD_SK as it arrives.
// Timing: a word in four cycles from the store. A beat of s follows its cut by a cycle, and the fields of a
//         ciphertext come out with those of the re-encryption whose beat was taken with them.
// Secrets: clear_i wipes it in one cycle.
module pqg_mlkem_given #(
  parameter  int K      = 3,
  localparam int FieldW = pqg_mlkem_pkg::u_bits(3'(K))
) (
  input  logic                        clk_i,
  input  logic                        clear_i,

  input  logic                        loads_i,
  input  logic                        cuts_key_i,    // there are masks for s
  input  logic [63:0]                 key_i,
  input  logic                        key_valid_i,
  output logic                        key_ready_o,
  output pqg_mlkem_masked_pkg::beat_t beat_o,        // zero while it is not valid
  output logic                        beat_valid_o,

  input  logic                        compares_i,    // the whole ciphertext is in the store
  output logic                        reads_o,
  input  logic [63:0]                 stored_i,      // two cycles after reads_o
  input  logic                        short_form_i,  // the fields are v's, not u's
  output logic                        has_fields_o,
  input  logic                        take_i,
  output logic [1:0][FieldW-1:0]      fields_o       // a shorter field is at the top
);
  localparam int KeyBits = pqg_mlkem_pkg::KeyBits, ShortW = pqg_mlkem_pkg::v_bits(3'(K));

  logic [63:0]            word_q;
  logic [2*KeyBits-1:0]   piece;
  logic [1:0][FieldW-1:0] fields;
  logic [3:0]             grains_q;
  logic [1:0]             reading_q;
  logic                   holds_q, cutter_ready, cuts_key;

  assign key_ready_o = !holds_q;
  assign cuts_key    = cuts_key_i && has_fields_o && !clear_i;

  always_comb begin
    fields = piece[2*FieldW-1:0];
    if (short_form_i) for (int c = 0; c < 2; c++) fields[c] = {piece[ShortW*c+:ShortW], (FieldW - ShortW)'(0)};
  end

  always_ff @(posedge clk_i) begin
    beat_o       <= cuts_key ? piece : '0;
    beat_valid_o <= cuts_key;
    if (clear_i) begin
      {word_q, holds_q, reads_o, reading_q, grains_q} <= '0;
    end else begin
      if (!holds_q) word_q <= loads_i ? key_i : stored_i;
      holds_q   <= holds_q ? !cutter_ready : key_valid_i || reading_q[1];
      reads_o   <= compares_i && (!holds_q || cutter_ready) && !reads_o && reading_q == '0;
      reading_q <= {reading_q[0], reads_o};
      grains_q  <= loads_i ? 4'(KeyBits) : short_form_i ? 4'(ShortW) : 4'(FieldW);
    end
  end

  pqg_unpacker #(.GRAIN(2), .IN(64 / 2), .OUT(KeyBits)) u_cutter (
    .clk_i, .clear_i, .in_data_i(word_q), .in_valid_i(holds_q), .in_ready_o(cutter_ready),
    .take_i(grains_q), .out_data_o(piece), .out_valid_o(has_fields_o), .out_ready_i(cuts_key_i || take_i)
  );

  // Zeros flush it, so that it can be shift-register cells.
  pqg_delay #(.WIDTH(2 * FieldW), .CYCLES(1 + pqg_mask_pkg::CompressLatency)) u_fields (
    .clk_i, .clear_i(1'b0), .enable_i(1'b1), .data_i(take_i && !clear_i ? fields : '0), .data_o(fields_o)
  );
endmodule
