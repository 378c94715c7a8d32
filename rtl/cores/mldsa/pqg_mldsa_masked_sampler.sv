// SPDX-License-Identifier: Apache-2.0
// Samples y, or s1 and s2, from Boolean shares of the XOF's words to shares modulo q, for the two inboxes.
// Only whether each nibble was dropped is revealed, and it tries no nibble beyond those that a polynomial needs.
// For KEYGEN, which sends the secret key in the clear, it reveals the fields too.
// Timing: a field or a nibble a cycle. A polynomial starts once an inbox has room for it, since no gadget can stall.
// Secrets: clear_i wipes it in one cycle.
module pqg_mldsa_masked_sampler
  import pqg_mldsa_pkg::*;
  import pqg_mldsa_masked_pkg::*;
#(
  parameter int SET = 1
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  sampler_fresh_t        fresh_i,  // taken only while busy_o
  input  logic [1:0]            signs_i,  // two copies, and so is the next
  input  logic [1:0]            sends_sk_i,
  input  logic                  start_i,
  output logic                  busy_o,

  input  logic [1:0][63:0]      words_i,
  input  logic                  words_valid_i,
  output logic                  words_ready_o,
  output logic                  starves_o,
  output logic                  enough_o,

  input  logic                  inbox_ready_i,
  output logic                  pairs_valid_o,
  output logic [1:0][1:0][22:0] pairs_o,  // by share; zero unless valid

  output logic                  secrets_valid_o,
  output logic [31:0]           secrets_o  // eight fields, packed
);
  localparam int FieldW = ZBits[SET], SmallW = SBits[SET];
  localparam int Grain  = FieldW % 4 == 0 ? 4 : 2;
  localparam int TakeW  = $clog2(FieldW / Grain + 1);
  localparam int Tested = 1 + pqg_mask_pkg::NibbleLatency;  // cycles from taking a nibble to its test

  (* masking = "shares" *) logic [1:0][FieldW-1:0] piece_q, field_q;

  sampler_fresh_t                      fresh_q;
  logic [1:0][FieldW-1:0]              piece;
  logic [1:0][3:0]                     nibbles, smalls, smalls_q;
  logic [1:0][22:0]                    values, evens_q;
  logic [22:0]                         mask;
  logic [pqg_mask_pkg::FieldLatency:0] converting_q;
  logic [Tested:1]                     testing_q;
  logic [8:0]                          owed_q;  // coefficients that are neither kept nor being tested
  logic [7:0]                          kept_q;
  logic [3:0]                          left_q, revealed;
  logic [$clog2(SecretsInGroup)-1:0]   gathered_q;
  logic [1:0]                          wants_word, has_piece, keeps;
  logic                                active_q, odd_q, takes, is_tested, is_kept, chosen, has_revealed, unused_bits;

  assign takes         = owed_q != '0 && has_piece[0];
  assign words_ready_o = active_q && wants_word[0];
  assign starves_o     = owed_q != '0 && !has_piece[0];
  assign chosen        = signs_i[0] ? testing_q[1] : is_tested && is_kept;
  assign busy_o        = left_q != '0 || converting_q != '0 || pairs_valid_o;
  assign unused_bits   = ^{wants_word[1], has_piece[1], fresh_q.field, revealed};

  always_ff @(posedge clk_i) fresh_q <= busy_o && !clear_i ? fresh_i : '0;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {left_q, active_q, owed_q, kept_q, enough_o, testing_q, converting_q, odd_q, pairs_valid_o} <= '0;
      {gathered_q, secrets_valid_o, secrets_o}                                                   <= '0;
    end else begin
      testing_q     <= {testing_q[Tested-1:1], takes};
      converting_q  <= {converting_q[pqg_mask_pkg::FieldLatency-1:0], chosen};
      odd_q         <= odd_q ^ converting_q[pqg_mask_pkg::FieldLatency];
      pairs_valid_o <= odd_q && converting_q[pqg_mask_pkg::FieldLatency];
      kept_q        <= kept_q + 8'(chosen);
      enough_o      <= chosen && &kept_q;
      owed_q        <= owed_q + {{8{takes && !(is_tested && !is_kept)}}, takes != (is_tested && !is_kept)};

      if (start_i) left_q <= signs_i[0] ? 4'(Columns[SET]) : 4'(Columns[SET] + Rows[SET]);
      else if (enough_o) {left_q, active_q} <= {left_q - 1'b1, 1'b0};
      else if (left_q != '0 && !active_q && converting_q == '0 && !pairs_valid_o && inbox_ready_i) begin
        {active_q, owed_q} <= {1'b1, 9'd256};
      end

      secrets_valid_o <= has_revealed && &gathered_q;
      if (has_revealed) begin
        gathered_q <= gathered_q + 1'b1;
        secrets_o  <= 32'({revealed[SmallW-1:0], secrets_o[SecretsInGroup*SmallW-1:SmallW]});
      end
    end
  end

  for (genvar i = 0; i < 2; i++) begin : gen_share
    assign nibbles[i] = signs_i[i] ? '0 : piece_q[i][3:0];

    pqg_unpacker #(.GRAIN(Grain), .IN(64 / Grain), .OUT(FieldW / Grain)) u_pieces (
      .clk_i, .clear_i(clear_i || !active_q), .in_data_i(words_i[i]), .in_valid_i(words_valid_i),
      .in_ready_o(wants_word[i]), .take_i(signs_i[0] ? TakeW'(FieldW / Grain) : TakeW'(4 / Grain)),
      .out_data_o(piece[i]), .out_valid_o(has_piece[i]), .out_ready_i(owed_q != '0)
    );

    (* keep *) always_ff @(posedge clk_i) begin
      piece_q[i]  <= takes && !clear_i ? piece[i] : '0;
      smalls_q[i] <= clear_i ? '0 : smalls[i];
      field_q[i]  <= clear_i ? '0 : signs_i[0] ? piece_q[i] : FieldW'(smalls_q[i]);
      pairs_o[i]  <= odd_q && converting_q[pqg_mask_pkg::FieldLatency] && !clear_i ? {values[i], evens_q[i]} : '0;
      if (clear_i) evens_q[i] <= '0;
      else if (!odd_q) evens_q[i] <= values[i];
    end
  end

  pqg_masked_nibble u_nibble (
    .clk_i, .clear_i, .wide_i(Eta[SET] == 4), .bits_i(nibbles), .fresh_i(fresh_q.nibble), .kept_o(keeps),
    .value_o(smalls)
  );
  pqg_masked_reveal #(.WIDTH(1)) u_kept (
    .clk_i, .open_i(testing_q[Tested] && !clear_i ? ~signs_i : '0), .x_i(keeps), .valid_o(is_tested), .value_o(is_kept)
  );
  pqg_masked_reveal #(.WIDTH(4)) u_small (
    .clk_i, .open_i(chosen && !clear_i ? sends_sk_i : '0), .x_i(smalls_q), .valid_o(has_revealed), .value_o(revealed)
  );

  pqg_mask_uniform #(.MODULUS(Q)) u_mask (.clk_i, .clear_i, .fresh_i(fresh_q.field_mask), .mask_o(mask));

  pqg_masked_field #(.BITS(FieldW), .MODULUS(Q)) u_field (
    .clk_i, .clear_i, .offset_i(signs_i[0] ? FieldW'(Gamma1[SET]) : FieldW'(Eta[SET])), .x_i(field_q),
    .fresh_i(fresh_q.field[2*FieldW+1:0]), .mask_i(mask), .y_o(values)
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (pairs_valid_o && !clear_i) inbox_has_room : assert (inbox_ready_i);
`endif
endmodule
