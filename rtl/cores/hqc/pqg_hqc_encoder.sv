// SPDX-License-Identifier: Apache-2.0
// Encodes a message: Reed-Solomon, then each byte as its repeated Reed-Muller codeword.
// It takes the k bytes of a message, and later gives all the words of the codeword.
// Timing: a cycle for each byte in, then k * (2δ + 1) cycles with one multiplier, whatever the message.
//         Output has a gap of one cycle before each Reed-Solomon byte.
// Secrets: clear_i wipes it if held for 2δ + 1 cycles while wipe_addr_i visits every address. Bytes are erased as they
//          are sent, so after a whole codeword one cycle is enough.
module pqg_hqc_encoder #(
  parameter  int LEVEL = 1,
  localparam int ByteW = $clog2(pqg_hqc_pkg::message_bytes(LEVEL))
) (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic [ByteW-1:0] wipe_addr_i,
  input  logic [63:0]      in_data_i,
  input  logic             in_valid_i,
  output logic             in_ready_o,
  output logic [63:0]      out_data_o,
  output logic             out_valid_o,
  input  logic             out_ready_i
);
  localparam int Bytes  = pqg_hqc_pkg::message_bytes(LEVEL);
  localparam int Checks = 2 * pqg_hqc_pkg::correctable(LEVEL);
  localparam int Words  = 2 * pqg_hqc_pkg::copies(LEVEL);  // for each byte

  localparam logic [63:0][7:0] Generator = pqg_hqc_pkg::generator(LEVEL);

  typedef enum logic [1:0] {StLoad, StDivide, StSendChecks, StSendMessage} state_e;

  state_e                 state_q, state_d;
  logic [ByteW-1:0]       byte_q;
  logic [5:0]             step_q;
  logic [Checks-1:0][7:0] rest_q;  // turns once for each byte of the message
  logic [7:0]             message, quotient_q, factor_q, carry_q, product, symbol;
  logic                   loads, dividing, round_ends, sends, last_byte, byte_moves;

  assign loads      = state_q == StLoad && in_valid_i;
  assign in_ready_o = state_q == StLoad && byte_q[2:0] == 3'd7;
  assign dividing   = state_q == StDivide && step_q != '0;
  assign sends      = (state_q == StSendChecks || state_q == StSendMessage) && !out_valid_o;
  assign round_ends = state_q == StDivide ? step_q == 6'(Checks) : sends && step_q == 6'(Checks - 1);
  assign last_byte  = byte_q == ByteW'(Bytes - 1);
  assign byte_moves = state_q == StDivide ? round_ends && byte_q != '0
                                          : (loads && !last_byte) || (state_q == StSendMessage && sends);
  assign symbol     = state_q == StSendChecks ? rest_q[0] : message;

  pqg_wiped_ram #(.WIDTH(8), .DEPTH(1 << ByteW), .STYLE("distributed"), .LATENCY(0)) u_message (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(loads || (state_q == StSendMessage && sends)), .waddr_i(byte_q),
    .wdata_i(state_q == StLoad ? in_data_i[8*byte_q[2:0]+:8] : '0), .re_i(1'b1), .raddr_i(byte_q), .rdata_o(message)
  );

  pqg_gf_scale #(.BITS(8), .ENCODING(pqg_hqc_pkg::Field)) u_scale (
    .scalar_i(quotient_q), .vector_i(factor_q), .product_o(product)
  );

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      StLoad: if (loads && last_byte) state_d = StDivide;
      StDivide: if (round_ends && byte_q == '0) state_d = StSendChecks;
      StSendChecks: if (round_ends) state_d = StSendMessage;
      StSendMessage: if (sends && last_byte) state_d = StLoad;
    endcase
  end

  always_ff @(posedge clk_i) begin
    state_q  <= clear_i ? StLoad : state_d;
    factor_q <= Generator[step_q];

    if (clear_i || round_ends) step_q <= '0;
    else if (state_q == StDivide || (state_q == StSendChecks && sends)) step_q <= step_q + 6'd1;

    // Up while loading, down while dividing, and up again while sending.
    if (clear_i || (state_q == StSendMessage && sends && last_byte)) byte_q <= '0;
    else if (byte_moves) byte_q <= byte_q + {{(ByteW - 1){state_q == StDivide}}, 1'b1};

    // Outside a round both are zero, so the remainder fills with zeros as it is sent or wiped.
    if (clear_i || round_ends) quotient_q <= '0;
    else if (state_q == StDivide && !dividing) quotient_q <= message ^ rest_q[Checks-1];
    carry_q <= clear_i || round_ends || !dividing ? '0 : rest_q[0];

    // Only the ends have a reset. They become flip-flops, and the rest shift-register LUTs, which are slow.
    if (clear_i || dividing || (state_q == StSendChecks && sends)) rest_q <= {carry_q ^ product, rest_q[Checks-1:1]};
    if (clear_i) {rest_q[Checks-1], rest_q[0]} <= '0;
  end

  // ---- Reed-Muller. A bit of a word is the sum of a term for its place in a byte and one for that byte.

  logic [7:0] by_bit_q, by_byte_q;
  logic       by_word_q;
  logic [3:0] word_q;

  for (genvar i = 0; i < 8; i++) begin : gen_byte
    assign out_data_o[8*i+:8] = by_bit_q ^ {8{by_byte_q[i]}};
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      out_valid_o <= 1'b0;
      by_bit_q    <= '0;
      by_byte_q   <= '0;
      by_word_q   <= 1'b0;
    end else if (sends) begin
      out_valid_o <= 1'b1;
      by_word_q   <= symbol[6];
      for (int i = 0; i < 8; i++) begin
        by_bit_q[i]  <= ^(symbol[2:0] & 3'(i ^ pqg_hqc_pkg::BitOrder));
        by_byte_q[i] <= symbol[7] ^ (^(symbol[5:3] & 3'(i)));
      end
    end else if (out_valid_o && out_ready_i) begin
      out_valid_o <= word_q != 4'(Words - 1);
      by_byte_q   <= by_byte_q ^ {8{by_word_q}};
    end

    if (!out_valid_o) word_q <= '0;
    else if (out_ready_i) word_q <= word_q + 4'd1;
  end
endmodule
