// SPDX-License-Identifier: Apache-2.0
// The one buffer of pqg_falcon's NTT form. An operand passes through it into the NTT, h or s2, and then it holds the
// hashed point c. So a signature can be decoded while the key is being transformed, and hashed beside the product.
// It is no pqg_fifo, because its entries arrive BEAT, PLACES or one at a time and leave WORD at a time.
// Timing: h and s2 cannot be stalled. c is let in once s2 has left. A word can leave while later ones are coming in.
module pqg_falcon_queue #(
  parameter int N      = 512,
  parameter int BEAT   = 4,  // coefficients of h in a cycle
  parameter int PLACES = 2,  // of s2
  parameter int WORD   = 8   // of a word that leaves; each of the three is a power of two, and none is wider than this
) (
  input  logic                    clk_i,
  input  logic                    clear_i,
  input  logic [BEAT-1:0][13:0]   h_i,
  input  logic                    h_valid_i,
  input  logic [PLACES-1:0][13:0] s2_i,
  input  logic                    s2_valid_i,
  input  logic [13:0]             c_i,
  input  logic                    c_valid_i,
  output logic                    c_ready_o,
  output logic [WORD-1:0][13:0]   word_o,
  output logic                    operand_valid_o,
  input  logic                    operand_ready_i,
  output logic                    operand_sent_o,
  output logic                    point_valid_o,
  input  logic                    point_ready_i
);
  localparam int IndexW = $clog2(N);
  localparam int PlaceW = $clog2(WORD);
  localparam int AddrW  = IndexW - PlaceW;

  // Both count on through the operand and the point.
  logic [IndexW+1:0] written_q;  // coefficients
  logic [AddrW+1:0]  read_q;     // words

  logic [WORD-1:0][13:0] arriving;
  logic [WORD-1:0]       writes;
  logic                  puts_c, advance, reads, past_operand;

  assign past_operand   = read_q[AddrW+:2] != '0;
  assign c_ready_o      = past_operand && !written_q[IndexW+1];
  assign puts_c         = c_valid_i && c_ready_o;
  assign operand_sent_o = past_operand && !operand_valid_o;
  assign advance        = operand_valid_o ? operand_ready_i : !point_valid_o || point_ready_i;
  assign reads          = advance && read_q != written_q[IndexW+1:PlaceW] && !clear_i;

  for (genvar k = 0; k < WORD; k++) begin : gen_place
    logic [IndexW+1:0] next;

    assign next        = written_q & (IndexW + 2)'(WORD - 1);
    assign arriving[k] = h_valid_i ? h_i[k%BEAT] : s2_valid_i ? s2_i[k%PLACES] : c_i;
    assign writes[k]   = (h_valid_i && 32'(next) / BEAT == k / BEAT) || (s2_valid_i && 32'(next) / PLACES == k / PLACES)
                         || (puts_c && 32'(next) == k);
  end

  pqg_ram #(.WIDTH(14 * WORD), .DEPTH(N / WORD), .STYLE(WORD < 4 ? "block" : "distributed"), .SLICES(WORD)) u_ram (
    .clk_i, .clear_i(1'b0), .we_i(writes), .waddr_i(written_q[IndexW-1:PlaceW]), .wdata_i(arriving),
    .re_i(reads), .raddr_i(read_q[AddrW-1:0]), .rdata_o(word_o)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      written_q       <= '0;
      read_q          <= '0;
      operand_valid_o <= 1'b0;
      point_valid_o   <= 1'b0;
    end else begin
      if (h_valid_i || s2_valid_i || puts_c) begin
        written_q <= written_q + (IndexW + 2)'(h_valid_i ? BEAT : s2_valid_i ? PLACES : 1);
      end
      if (reads) read_q <= read_q + 1'b1;
      if (advance) operand_valid_o <= reads && !past_operand;
      if (advance) point_valid_o <= reads && past_operand;
    end
  end
endmodule
