// SPDX-License-Identifier: Apache-2.0
// Decodes the body of a Falcon signature in the CT format: N numbers of 12 bits in two's complement, and nothing more.
// It has the timing and the outputs of pqg_falcon_decompress, but a latency of 1.
module pqg_falcon_fixed #(
  parameter int N     = 512,
  parameter int BYTES = 2
) (
  input  logic                   clk_i,
  input  logic                   clear_i,
  input  logic [BYTES-1:0][7:0]  body_i,
  input  logic [BYTES-1:0]       body_valid_i,
  input  logic                   ended_i,
  output logic [BYTES-1:0]       s2_negative_o,
  output logic [BYTES-1:0][10:0] s2_magnitude_o,
  output logic [BYTES-1:0]       s2_valid_o,
  output logic                   done_o,
  output logic                   rejected_o
);
  // Three bytes hold two numbers: the second byte closes one, and the third the other.
  typedef enum logic [1:0] {First, Second, Third} place_e;

  logic [$clog2(N)-1:0] pairs_q;
  logic [7:0]           previous_q;
  logic [BYTES:0][7:0]  bytes;
  place_e               place_q, next_place;
  logic [BYTES-1:0]     closes, is_third, surplus, lowest;
  logic                 complete, reject_c1, reject_c2;

  assign complete = pairs_q[$clog2(N)-1];
  assign bytes    = {body_i, previous_q};

  always_comb begin : follow
    logic past_end;

    next_place = place_q;
    past_end   = complete;
    for (int i = 0; i < BYTES; i++) begin
      is_third[i] = next_place == Third;
      surplus[i]  = body_valid_i[i] && past_end;
      closes[i]   = body_valid_i[i] && !past_end && next_place != First;
      if (closes[i] && is_third[i] && &pairs_q[$clog2(N)-2:0]) past_end = 1'b1;
      if (body_valid_i[i]) next_place = is_third[i] ? First : next_place == First ? Second : Third;
    end
  end

  for (genvar i = 0; i < BYTES; i++) begin : gen_place
    logic [11:0] value;

    assign value     = is_third[i] ? {bytes[i][3:0], bytes[i+1]} : {bytes[i], bytes[i+1][7:4]};
    assign lowest[i] = s2_negative_o[i] && s2_magnitude_o[i] == '0;  // what becomes of -2048

    always_ff @(posedge clk_i) begin
      if (clear_i || !closes[i]) begin
        s2_negative_o[i]  <= 1'b0;
        s2_magnitude_o[i] <= '0;
      end else begin
        s2_negative_o[i]  <= value[11];
        s2_magnitude_o[i] <= (value[10:0] ^ {11{value[11]}}) + 11'(value[11]);
      end
    end
  end

  assign reject_c1 = surplus != '0 || (ended_i && !complete);
  assign reject_c2 = lowest != '0;

  always_ff @(posedge clk_i) begin
    if (body_valid_i != '0) previous_q <= bytes[BYTES];

    if (clear_i) begin
      pairs_q    <= '0;
      place_q    <= First;
      s2_valid_o <= '0;
      done_o     <= 1'b0;
      rejected_o <= 1'b0;
    end else begin
      if ((closes & is_third) != '0) pairs_q <= pairs_q + 1'b1;
      place_q    <= next_place;
      s2_valid_o <= closes;
      done_o     <= ended_i && complete;
      if (reject_c1 || reject_c2) rejected_o <= 1'b1;
    end
  end
endmodule
