// SPDX-License-Identifier: Apache-2.0
// The variables and the salt of a multivariate core. They arrive as a signature to verify, or as vinegar, salt and
// oil; the last linear map then arrives in parts of SIZE elements, and the signature leaves word by word.
// Unless IN_PLACE, a part comes in two shares: one at any time before, and the one that completes it.
// Timing: one word, oil element, layer or share a cycle. Only a first share may come together with another of them.
// Secrets: clear_i wipes in one cycle. out_word_o shows secrets until out_complete_o.
module pqg_mq_signature #(
  parameter  int BITS     = 8,
  parameter  int VINEGAR  = 8,
  parameter  int SIZE     = 8,     // oil variables in a layer
  parameter  int LAYERS   = 1,
  parameter  bit IN_PLACE = 1'b0,  // the parts are added to the vinegar (UOV), or are the whole signature (Rainbow)
  parameter  bit SALTED   = 1'b1,  // a signature ends in 16 bytes of salt
  localparam int Count    = VINEGAR + LAYERS * SIZE,
  localparam int IndexW   = pqg_size_pkg::index_bits(SIZE),
  localparam int Mapped   = IN_PLACE ? VINEGAR : Count,
  localparam int Parts    = pqg_size_pkg::ceil_div(Mapped, SIZE),
  localparam int PartW    = pqg_mq_pkg::part_bits(Mapped, SIZE)
) (
  input  logic                       clk_i,
  input  logic                       clear_i,
  input  pqg_mq_pkg::destination_e   destination_i,
  input  logic [63:0]                word_i,
  input  logic                       word_last_i,
  input  logic                       word_valid_i,
  input  logic [IndexW-1:0]          oil_index_i,  // in the first layer
  input  logic [BITS-1:0]            oil_i,
  input  logic                       oil_valid_i,
  input  logic [SIZE-1:0][BITS-1:0]  layer_i,
  input  logic [LAYERS-1:0]          layer_valid_i,
  input  logic [SIZE-1:0][BITS-1:0]  part_i,
  input  logic [PartW-1:0]           part_index_i,
  input  logic                       part_completes_i,
  input  logic                       part_valid_i,
  output logic [Count-1:0][BITS-1:0] variables_o,
  output logic [127:0]               salt_o,
  output logic                       salt_valid_o,
  input  logic                       drop_salt_i,
  output logic [63:0]                out_word_o,
  output logic                       out_complete_o,  // the word's parts have all arrived
  output logic                       out_last_o,      // and it is the last
  input  logic                       out_taken_i
);
  localparam int PerWord = 64 / BITS;
  localparam int Salt    = SALTED ? 128 / BITS : 0;
  localparam int Words   = pqg_size_pkg::ceil_div(Count + Salt, PerWord);
  localparam int WordW   = pqg_size_pkg::index_bits(Words);

  logic [WordW-1:0]             word_q;
  logic [Parts-1:0]             arrived_q, this_part;
  logic [Words-1:0]             complete;
  logic [PerWord-1:0][BITS-1:0] incoming;
  logic [Count-1:0][BITS-1:0]   result;
  logic [Words-1:0][63:0]       words;
  logic                         to_signature, to_vinegar, to_salt;

  assign to_signature = word_valid_i && destination_i == pqg_mq_pkg::ToSignature;
  assign to_vinegar   = word_valid_i && destination_i == pqg_mq_pkg::ToVinegar;
  assign to_salt      = word_valid_i && destination_i == pqg_mq_pkg::ToSalt;
  assign this_part    = Parts'(1) << part_index_i;
  assign words        = (64 * Words)'({salt_o, result});
  assign out_word_o   = words[word_q];
  assign out_last_o   = word_q == WordW'(Words - 1) && complete[Words-1];

  for (genvar w = 0; w < Words; w++) begin : gen_complete
    localparam int LastPart = pqg_size_pkg::min(((w + 1) * PerWord - 1) / SIZE, Parts - 1);
    assign complete[w] = arrived_q[LastPart];
  end
  assign out_complete_o = complete[word_q];

  // Single oil elements take the words' way in, so that an element needs an enable and no multiplexer.
  assign incoming = oil_valid_i ? {PerWord{oil_i}} : word_i;

  always_ff @(posedge clk_i) begin
    if (clear_i || (word_valid_i && word_last_i) || (out_taken_i && out_last_o)) word_q <= '0;
    else if (word_valid_i || out_taken_i) word_q <= word_q + 1'b1;

    if (clear_i) arrived_q <= '0;
    else if (part_valid_i && part_completes_i) arrived_q <= arrived_q | this_part;

    if (clear_i || drop_salt_i) salt_valid_o <= 1'b0;
    else if ((to_signature || to_salt) && word_last_i) salt_valid_o <= 1'b1;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      variables_o <= '0;
      salt_o      <= '0;
    end else if (word_valid_i || oil_valid_i || layer_valid_i != '0 || part_valid_i) begin
      for (int e = 0; e < Count; e++) begin
        if (IN_PLACE && e < VINEGAR && part_valid_i) begin
          if (this_part[e%Mapped/SIZE]) begin
            variables_o[e] <= variables_o[e] ^ part_i[pqg_mq_pkg::place(e, Mapped, SIZE)%SIZE];
          end
        end else if (((to_signature || (to_vinegar && e < VINEGAR)) && word_q == WordW'(e / PerWord))
                     || (oil_valid_i && e >= VINEGAR && 32'(oil_index_i) == e - VINEGAR)) begin
          variables_o[e] <= incoming[e%PerWord];
        end
      end
      for (int l = 0; l < LAYERS; l++) if (layer_valid_i[l]) variables_o[VINEGAR+l*SIZE+:SIZE] <= layer_i;
      for (int e = 0; e < Salt; e++) begin
        if (to_salt ? word_q == WordW'(e / PerWord) : to_signature && word_q == WordW'((Count + e) / PerWord)) begin
          salt_o[BITS*e+:BITS] <= to_salt ? incoming[e%PerWord] : incoming[(Count+e)%PerWord];
        end
      end
    end
  end

  if (IN_PLACE) begin : gen_in_place
    assign result = variables_o;
  end else begin : gen_apart
    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        result <= '0;
      end else if (part_valid_i) begin
        for (int e = 0; e < Count; e++) begin
          if (this_part[e/SIZE]) begin
            result[e] <= (part_completes_i ? result[e] : '0) ^ part_i[pqg_mq_pkg::place(e, Count, SIZE)%SIZE];
          end
        end
      end
    end
  end
endmodule
