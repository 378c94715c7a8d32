// The variables and the salt of a multivariate core. They arrive as a signature to verify, or as vinegar, salt and
// oil; the last linear map then arrives in parts of SIZE elements, and the signature leaves word by word.
// Timing: one word, oil element or part a cycle, and never two of them at once.
// Secrets: clear_i wipes in one cycle. out_word_o shows secrets until the last part has arrived.
module pqg_mq_signature #(
  parameter  int BITS     = 8,
  parameter  int COUNT    = 16,    // variables
  parameter  int VINEGAR  = 8,
  parameter  int SIZE     = 8,
  parameter  bit IN_PLACE = 1'b0,  // the parts are added to the vinegar (UOV), or are the whole signature (Rainbow)
  localparam int IndexW   = pqg_size_pkg::index_bits(COUNT)
) (
  input  logic                       clk_i,
  input  logic                       clear_i,
  input  pqg_mq_pkg::destination_e   destination_i,
  input  logic [63:0]                word_i,
  input  logic                       word_last_i,
  input  logic                       word_valid_i,
  input  logic [IndexW-1:0]          oil_index_i,  // among all variables
  input  logic [BITS-1:0]            oil_i,
  input  logic                       oil_valid_i,
  input  logic [SIZE-1:0][BITS-1:0]  part_i,
  input  logic                       part_valid_i,
  output logic                       part_last_o,
  output logic [COUNT-1:0][BITS-1:0] variables_o,
  output logic [127:0]               salt_o,
  output logic                       salt_valid_o,
  input  logic                       drop_salt_i,
  output logic [63:0]                out_word_o,
  output logic                       out_last_o,
  input  logic                       out_taken_i
);
  localparam int PerWord = 64 / BITS;
  localparam int Salt    = 128 / BITS;
  localparam int Words   = pqg_size_pkg::ceil_div(COUNT + Salt, PerWord);
  localparam int WordW   = pqg_size_pkg::index_bits(Words);
  localparam int Mapped  = IN_PLACE ? VINEGAR : COUNT;
  localparam int Parts   = pqg_size_pkg::ceil_div(Mapped, SIZE);

  logic [WordW-1:0]             word_q;
  logic [Parts-1:0]             part_q;  // one-hot
  logic [PerWord-1:0][BITS-1:0] incoming;
  logic [COUNT-1:0][BITS-1:0]   result;
  logic [Words-1:0][63:0]       words;
  logic                         to_signature, to_vinegar, to_salt;

  assign to_signature = word_valid_i && destination_i == pqg_mq_pkg::ToSignature;
  assign to_vinegar   = word_valid_i && destination_i == pqg_mq_pkg::ToVinegar;
  assign to_salt      = word_valid_i && destination_i == pqg_mq_pkg::ToSalt;
  assign part_last_o  = part_q[Parts-1];
  assign words        = (64 * Words)'({salt_o, result});
  assign out_word_o   = words[word_q];
  assign out_last_o   = word_q == WordW'(Words - 1);

  // Oil takes the words' way in, so that an element needs an enable and no multiplexer.
  assign incoming = oil_valid_i ? {PerWord{oil_i}} : word_i;

  always_ff @(posedge clk_i) begin
    if (clear_i || (word_valid_i && word_last_i) || (out_taken_i && out_last_o)) word_q <= '0;
    else if (word_valid_i || out_taken_i) word_q <= word_q + 1'b1;

    if (clear_i) part_q <= Parts'(1);
    else if (part_valid_i) part_q <= part_q << 1;

    if (clear_i || drop_salt_i) salt_valid_o <= 1'b0;
    else if ((to_signature || to_salt) && word_last_i) salt_valid_o <= 1'b1;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      variables_o <= '0;
      salt_o      <= '0;
    end else if (word_valid_i || oil_valid_i || part_valid_i) begin
      for (int e = 0; e < COUNT; e++) begin
        if (IN_PLACE && e < VINEGAR && part_valid_i) begin
          if (part_q[e%Mapped/SIZE]) variables_o[e] <= variables_o[e] ^ part_i[pqg_mq_pkg::place(e, Mapped, SIZE)%SIZE];
        end else if (((to_signature || (to_vinegar && e < VINEGAR)) && word_q == WordW'(e / PerWord))
                     || (oil_valid_i && e >= VINEGAR && oil_index_i == IndexW'(e))) begin
          variables_o[e] <= incoming[e%PerWord];
        end
      end
      for (int e = 0; e < Salt; e++) begin
        if (to_salt ? word_q == WordW'(e / PerWord) : to_signature && word_q == WordW'((COUNT + e) / PerWord)) begin
          salt_o[BITS*e+:BITS] <= to_salt ? incoming[e%PerWord] : incoming[(COUNT+e)%PerWord];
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
        for (int e = 0; e < COUNT; e++) if (part_q[e/SIZE]) result[e] <= part_i[pqg_mq_pkg::place(e, COUNT, SIZE)%SIZE];
      end
    end
  end
endmodule
