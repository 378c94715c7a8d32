// SPDX-License-Identifier: Apache-2.0
// Takes the beats of the lanes' results. It compresses u, v and the message into Boolean shares, and it joins and
// packs what the command makes public: t, the ciphertext of ENCAPS, and the s of a KEYGEN that is not in shares.
// Timing: a beat a cycle. Its fields follow by pqg_mask_pkg::CompressLatency.
// Stalls: the gadgets have none, so room_o falls while the queue behind them still has room for all that they hold.
// Secrets: clear_i wipes the registers in one cycle, and the queue if it is held while scrub_address_i counts.
module pqg_mlkem_masked_emitter
  import pqg_mlkem_masked_pkg::*;
#(
  parameter  int K      = 3,
  localparam int FieldW = pqg_mlkem_pkg::u_bits(3'(K)),
  localparam int Queue  = 64
) (
  input  logic                                                clk_i,
  input  logic                                                clear_i,
  input  logic [$clog2(Queue)-1:0]                            scrub_address_i,
  input  mode_t [1:0]                                         mode_i,
  input  logic [1:0][pqg_mask_pkg::CompressFresh-1:0]         fresh_i,

  input  pqg_mlkem_pkg::result_e [1:0]                        result_i,  // holds until drained_o
  output logic                                                room_o,
  (* masking = "shares" *) input beat_t [1:0]                 beat_i,
  input  logic [1:0]                                          valid_i,
  output logic                                                drained_o,

  (* masking = "shares" *) output logic [1:0][1:0][FieldW-1:0] fields_o,  // by share; a shorter field is at the top
  output logic [1:0]                                          fields_valid_o,
  output logic [63:0]                                         word_o,
  output logic                                                word_valid_o,
  input  logic                                                word_ready_i
);
  localparam int Latency = pqg_mask_pkg::CompressLatency;
  localparam int KeyBits = pqg_mlkem_pkg::KeyBits, ShortW = pqg_mlkem_pkg::v_bits(3'(K));

  if (Latency + 4 > Queue / 2) begin : gen_short_queue
    $error("pqg_mlkem_masked_emitter: half of the queue must hold all beats that are under way");
  end

  logic [1:0][Latency-1:0] compressing_q;
  logic [1:0][3:0]         bits_q;  // of a field, or 0 for a key
  logic [1:0]              opens_key, opens_fields, key_opened;
  logic [1:0][FieldW-1:0]  fields;
  beat_t                   key;
  logic [2*KeyBits-1:0]    piece_q, queued;
  logic [$clog2(Queue):0]  level;
  logic [5:0]              filled;
  logic                    fields_opened, piece_valid_q, accepts, queued_valid, queued_ready, unused_outputs;

  assign room_o    = 32'(level) < Queue / 2;
  assign drained_o = compressing_q[0] == '0 && !fields_opened && key_opened == '0 && !piece_valid_q && !queued_valid
                     && filled == '0;

  for (genvar i = 0; i < 2; i++) begin : gen_copy
    logic is_secret_key, is_public_key, unused_mode;

    assign is_secret_key     = result_i[i] == pqg_mlkem_pkg::ResultSecretKey;
    assign is_public_key     = result_i[i] == pqg_mlkem_pkg::ResultPublicKey;
    assign fields_valid_o[i] = compressing_q[i][Latency-1];
    assign opens_fields[i]   = !clear_i && fields_valid_o[i] && mode_i[i].plain.encaps;
    assign opens_key[i]      = !clear_i && valid_i[i] && mode_i[i].plain.expands
                               && (is_public_key || (is_secret_key && mode_i[i].plain.exports && !mode_i[i].in_shares));
    assign unused_mode       = ^mode_i[i];

    always_ff @(posedge clk_i) begin
      compressing_q[i] <= clear_i ? '0 : {compressing_q[i][Latency-2:0], valid_i[i] && bits_q[i] != '0};
      bits_q[i]        <= clear_i || is_secret_key || is_public_key ? '0
                        : result_i[i] == pqg_mlkem_pkg::ResultU ? 4'(FieldW)
                        : result_i[i] == pqg_mlkem_pkg::ResultV ? 4'(ShortW) : 4'd1;
    end
  end

  for (genvar c = 0; c < 2; c++) begin : gen_coefficient
    logic [1:0][10:0] field;
    logic             unused_field;

    assign {fields_o[1][c], fields_o[0][c]} = {field[1][10-:FieldW], field[0][10-:FieldW]};
    assign unused_field                     = ^field;

    pqg_masked_compress u_compress (
      .clk_i, .clear_i, .bits_i(bits_q[c]), .r_i({beat_i[1][c], beat_i[0][c]}), .fresh_i(fresh_i[c]), .field_o(field)
    );

    pqg_masked_reveal #(.WIDTH(KeyBits), .MODULUS(pqg_mlkem_pkg::Q)) u_reveal_key (
      .clk_i, .open_i(opens_key), .x_i({beat_i[1][c], beat_i[0][c]}), .valid_o(key_opened[c]), .value_o(key[c])
    );
  end

  pqg_masked_reveal #(.WIDTH(2 * FieldW)) u_reveal_fields (
    .clk_i, .open_i(opens_fields), .x_i(fields_o), .valid_o(fields_opened), .value_o(fields)
  );

  // A Reveal that is shut gives zero.
  always_ff @(posedge clk_i) begin
    piece_valid_q <= !clear_i && (fields_opened || key_opened[0]);
    if (clear_i) piece_q <= '0;
    else if (bits_q[0] != 4'(ShortW)) piece_q <= key | (2 * KeyBits)'(fields);
    else piece_q <= (2 * KeyBits)'({fields[1][FieldW-1-:ShortW], fields[0][FieldW-1-:ShortW]});
  end

  pqg_fifo #(.WIDTH(2 * KeyBits), .DEPTH(Queue)) u_queue (
    .clk_i, .clear_i, .wipe_addr_i(scrub_address_i), .in_data_i(piece_q), .in_valid_i(piece_valid_q),
    .in_ready_o(accepts), .out_data_o(queued), .out_valid_o(queued_valid), .out_ready_i(queued_ready), .level_o(level)
  );

  // A grain is a bit of each of a beat's two fields. A polynomial fills whole words, so no piece is the last.
  pqg_packer #(.GRAIN(2), .IN(KeyBits), .OUT(64 / 2)) u_packer (
    .clk_i, .clear_i, .in_data_i(queued), .in_count_i(bits_q[0] == '0 ? 4'(KeyBits) : bits_q[0]), .in_last_i(1'b0),
    .in_valid_i(queued_valid), .in_ready_o(queued_ready), .out_data_o(word_o), .out_count_o(filled),
    .out_last_o(unused_outputs), .out_valid_o(word_valid_o), .out_ready_i(word_ready_i)
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i && piece_valid_q) no_overflow : assert (accepts);
`endif
endmodule
