// SPDX-License-Identifier: Apache-2.0
// Decodes the body of a Falcon signature into N signed coefficients, and checks what follows them.
// A coefficient is a head (sign and seven low bits), a zero for each 128 of its magnitude, and a closing one.
// That is at least nine bits, so each byte closes at most one coefficient, and the only thing that one byte
// passes to the next at full speed is where its head ends.
// Timing: BYTES bytes a cycle, latency 3, with no stalls. Output i is the coefficient that byte i closed.
module pqg_falcon_decompress #(
  parameter int N     = 512,
  parameter int BYTES = 2
) (
  input  logic                   clk_i,
  input  logic                   clear_i,
  input  logic [BYTES-1:0][7:0]  body_i,
  input  logic [BYTES-1:0]       body_valid_i,  // all or none, except around the body's first and last byte
  input  logic                   ended_i,
  input  logic                   unpadded_i,
  output logic [BYTES-1:0]       s2_negative_o,
  output logic [BYTES-1:0][10:0] s2_magnitude_o,  // zero unless valid
  output logic [BYTES-1:0]       s2_valid_o,
  output logic                   done_o,     // the body has ended with all N coefficients
  output logic                   rejected_o  // final two cycles after done_o; both hold until clear_i
);
  if (BYTES != 1 && BYTES != 2) begin : gen_bad_bytes
    $error("pqg_falcon_decompress: BYTES must be 1 or 2");
  end

  localparam int CountW = $clog2(N) + 1;

  // ---- Stage 1: find the closing ones. A byte's mask covers its bits that come after a head.

  // A head that starts after a closing one ends at the same position of the next byte.
  function automatic logic [7:0] next_mask(logic [7:0] data, logic [7:0] mask);
    logic [7:0] after_one = '0;
    for (int b = 6; b >= 0; b--) after_one[b] = after_one[b+1] || (data[b+1] && mask[b+1]);
    return (data & mask) == '0 ? '1 : after_one;
  endfunction

  logic [BYTES:0][7:0] masks, masks_q;  // the last is that of the next byte to come
  logic [BYTES:0][7:0] bytes_q;         // entry 0 is the byte before these
  logic [BYTES-1:0]    found_valid_q;

  always_comb begin : follow
    logic [7:0] mask;

    mask     = masks_q[BYTES];
    masks[0] = mask;
    for (int i = 0; i < BYTES; i++) begin
      if (body_valid_i[i]) mask = next_mask(body_i[i], mask);
      masks[i+1] = mask;
    end
  end

  always_ff @(posedge clk_i) begin
    if (body_valid_i != '0) bytes_q <= {body_i, bytes_q[BYTES]};
    masks_q       <= clear_i ? '0 : masks;
    found_valid_q <= clear_i ? '0 : body_valid_i;
  end

  // ---- Stage 2: cut each byte into its fields

  // The ones in a mask that has at most seven, all at the low end.
  function automatic logic [2:0] mask_bits(logic [6:0] mask);
    return {mask[3], mask[5] || (mask[1] && !mask[3]), ^mask};
  endfunction

  typedef struct packed {
    logic       ends_head, closes, ones_follow, is_zero;
    logic [7:0] head;
    logic [3:0] zeros;
  } fields_t;

  fields_t [BYTES-1:0] fields_q;
  logic    [BYTES-1:0] fields_valid_q;

  for (genvar i = 0; i < BYTES; i++) begin : gen_fields
    logic [2:0] after_head, after_one;  // how many bits of the byte follow each
    logic       ends_head, closes;

    assign ends_head  = !masks_q[i][7];
    assign closes     = !masks_q[i+1][7];
    assign after_head = mask_bits(masks_q[i][6:0]);
    assign after_one  = mask_bits(masks_q[i+1][6:0]);

    always_ff @(posedge clk_i) begin
      fields_q[i].ends_head   <= ends_head;
      fields_q[i].closes      <= closes;
      fields_q[i].ones_follow <= (bytes_q[i+1] & masks_q[i+1]) != '0;
      fields_q[i].is_zero     <= bytes_q[i+1] == '0;
      fields_q[i].head        <= 8'({bytes_q[i][6:0], bytes_q[i+1]} >> after_head);
      fields_q[i].zeros       <= (ends_head ? 4'(after_head) : 4'd8) + (closes ? ~4'(after_one) : 4'd0);
    end
  end

  // ---- Stage 3: put the coefficients together, and count them

  logic [CountW-1:0]     count_q;
  logic [7:0]            head_q;
  logic [3:0]            zeros_q;
  logic [1:0]            ended_q;
  logic                  has_padding_q, complete;
  logic [BYTES-1:0][7:0] heads;
  logic [BYTES-1:0][4:0] zeros;
  logic [3:0]            zeros_left;
  logic [BYTES-1:0]      decodes, closes, too_long, stray_ones, padding, stray_byte, minus_zero;
  logic                  reject_s3, reject_s4, reject_s5, reject_s6, reject_s7, reject_s8;

  assign complete = count_q[CountW-1];

  always_comb begin : assemble
    logic       past_end, is_final;
    logic [7:0] head;

    past_end   = complete;
    is_final   = count_q[CountW-2:0] == '1;
    head       = head_q;
    zeros_left = zeros_q;
    for (int i = 0; i < BYTES; i++) begin
      decodes[i]    = fields_valid_q[i] && !past_end;
      padding[i]    = fields_valid_q[i] && past_end;
      closes[i]     = decodes[i] && fields_q[i].closes;
      heads[i]      = fields_q[i].ends_head ? fields_q[i].head : head;
      zeros[i]      = 5'(zeros_left) + 5'(fields_q[i].zeros);
      too_long[i]   = decodes[i] && zeros[i][4];
      stray_ones[i] = closes[i] && is_final && fields_q[i].ones_follow;
      stray_byte[i] = padding[i] && !fields_q[i].is_zero;
      minus_zero[i] = s2_negative_o[i] && s2_magnitude_o[i] == '0;

      head       = heads[i];
      zeros_left = fields_q[i].closes || !fields_valid_q[i] ? '0 : zeros[i][3:0];
      past_end   = past_end || (closes[i] && is_final);
      if (closes[i]) is_final = count_q[CountW-2:0] == (CountW - 1)'(N - 2);
    end
  end

  assign reject_s3 = ended_q[1] && !complete;
  assign reject_s4 = too_long != '0;
  assign reject_s5 = minus_zero != '0;
  assign reject_s6 = stray_ones != '0;
  assign reject_s7 = has_padding_q && unpadded_i;
  assign reject_s8 = stray_byte != '0;

  always_ff @(posedge clk_i) begin
    if (fields_valid_q != '0) head_q <= heads[BYTES-1];
    for (int i = 0; i < BYTES; i++) begin
      {s2_negative_o[i], s2_magnitude_o[i]} <= closes[i] && !clear_i ? {heads[i][7], zeros[i][3:0], heads[i][6:0]} : '0;
    end

    if (clear_i) begin
      fields_valid_q <= '0;
      count_q        <= '0;
      zeros_q        <= '0;
      ended_q        <= '0;
      has_padding_q  <= '0;
      s2_valid_o     <= '0;
      done_o         <= '0;
      rejected_o     <= '0;
    end else begin
      fields_valid_q <= found_valid_q;
      ended_q        <= {ended_q[0], ended_i};
      count_q        <= count_q + CountW'($countones(closes));
      s2_valid_o     <= closes;
      done_o         <= ended_q[1] && complete;
      if (fields_valid_q != '0) zeros_q <= zeros_left;
      if (padding != '0) has_padding_q <= 1'b1;
      if (reject_s3 || reject_s4 || reject_s5 || reject_s6 || reject_s7 || reject_s8) rejected_o <= 1'b1;
    end
  end
endmodule
