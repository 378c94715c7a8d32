// SPDX-License-Identifier: Apache-2.0
// The polynomials of pqg_rblwe. It writes the bytes of a packet, and streams out the operand that a step needs.
// Timing: a byte a cycle in, a coefficient a cycle out. Each step begins with one cycle of restart_i.
// Secrets: clear_i wipes everything if held while wipe_addr_i visits every address. StScrub wipes the binary
//          polynomials, which are all the secrets.
module pqg_rblwe_store #(
  parameter  int N      = 256,
  localparam int IndexW = $clog2(N)
) (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  logic [IndexW:0]      wipe_addr_i,
  input  pqg_rblwe_pkg::step_e step_i,
  input  logic                 restart_i,
  input  logic                 negate_i,  // StLoadFirst gives -a
  input  logic [7:0][7:0]      in_data_i,
  input  logic                 in_valid_i,
  output logic                 in_ready_o,
  input  logic                 fetch_i,     // this step reads
  output logic [7:0]           out_data_o,  // a coefficient of x is in bit 7
  output logic                 out_last_o,
  output logic                 out_valid_o,
  input  logic                 out_ready_i
);
  // The binary polynomials lie side by side, so one read gives both addends of c2.
  localparam int X = 0, Noise = 1, E3 = 2, Message = 3;

  // The noise of coefficient k has the mean k - N/2 + 3/2. Taking that off and adding a quarter turn puts the
  // 128 likeliest values in 0..127, which leaves the message in bit 7.
  localparam logic [7:0] DecodingOffset = 8'(N / 2 + 62);

  logic [IndexW:0]   count_q;
  logic [IndexW-4:0] bits_addr;
  logic [3:0]        writes_bits, bits_q;
  logic [3:0][7:0]   bits_word;
  logic [7:0]        in_byte, stored, stored_q, addend, addend_q;
  logic [1:0]        valid_q, last_q;
  logic              writes, writes_pair, advance, fetching_q, fetches, scrubs, second, reads_pair, negates;

  assign writes      = in_valid_i && !restart_i;
  assign in_ready_o  = count_q[2:0] == '1 && !restart_i;
  assign in_byte     = writes ? in_data_i[count_q[2:0]] : '0;
  assign writes_pair = writes && step_i inside {pqg_rblwe_pkg::StTakePair, pqg_rblwe_pkg::StDrawA};

  // A cycle late, which restart_i covers.
  always_ff @(posedge clk_i) fetching_q <= fetch_i && !clear_i;

  assign advance    = !out_valid_o || out_ready_i;
  assign fetches    = fetching_q && advance && !restart_i && !count_q[IndexW];
  assign scrubs     = step_i == pqg_rblwe_pkg::StScrub;
  assign second     = step_i inside {pqg_rblwe_pkg::StLoadSecond, pqg_rblwe_pkg::StSendMessage};
  assign reads_pair = second || step_i inside {pqg_rblwe_pkg::StLoadFirst, pqg_rblwe_pkg::StSendA};
  assign negates    = negate_i && step_i == pqg_rblwe_pkg::StLoadFirst;

  assign bits_addr = clear_i ? wipe_addr_i[IndexW-4:0] : fetching_q ? count_q[IndexW-1:3] : count_q[IndexW-4:0];

  always_comb begin
    writes_bits[X]       = step_i inside {pqg_rblwe_pkg::StTakeSk, pqg_rblwe_pkg::StDrawR2, pqg_rblwe_pkg::StDrawE1};
    writes_bits[Noise]   = step_i inside {pqg_rblwe_pkg::StDrawR1, pqg_rblwe_pkg::StDrawE2};
    writes_bits[E3]      = step_i == pqg_rblwe_pkg::StDrawE3;
    writes_bits[Message] = step_i == pqg_rblwe_pkg::StTakeMessage;
  end

  pqg_wiped_ram #(.WIDTH(8), .DEPTH(2 * N), .STYLE("block")) u_pair (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(writes_pair), .waddr_i(count_q), .wdata_i(in_byte),
    .re_i(fetches && reads_pair), .raddr_i({second, count_q[IndexW-1:0]}), .rdata_o(stored)
  );
  for (genvar p = 0; p < 4; p++) begin : gen_binary
    pqg_ram #(.WIDTH(8), .DEPTH(N / 8), .STYLE("distributed"), .LATENCY(0)) u_ram (
      .clk_i, .clear_i, .we_i(clear_i || scrubs || (writes && writes_bits[p])), .waddr_i(bits_addr),
      .wdata_i(clear_i ? '0 : in_byte), .re_i(fetches), .raddr_i(bits_addr), .rdata_o(bits_word[p])
    );
  end

  // Every operand is a stored byte, or none, plus an addend. -a is ~a + 1.
  always_comb begin
    case (step_i)
      pqg_rblwe_pkg::StLoadX, pqg_rblwe_pkg::StSendSk: addend = {bits_q[X], 7'd0};
      pqg_rblwe_pkg::StSendP, pqg_rblwe_pkg::StSendC1: addend = {7'd0, bits_q[Noise]};
      pqg_rblwe_pkg::StSendC2:      addend = {bits_q[Message], 6'd0, bits_q[E3]};
      pqg_rblwe_pkg::StSendMessage: addend = DecodingOffset + 8'd1 - count_q[7:0];  // the count is one ahead
      default:                      addend = 8'(negates);
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || restart_i) begin
      {count_q, bits_q, stored_q, addend_q, valid_q, last_q, out_data_o, out_last_o, out_valid_o} <= '0;
    end else begin
      if (writes || fetches) count_q <= count_q + 1'b1;
      if (advance && fetching_q) begin
        for (int p = 0; p < 4; p++) bits_q[p] <= bits_word[p][count_q[2:0]];
        stored_q   <= reads_pair ? stored ^ {8{negates}} : '0;
        addend_q   <= addend;
        out_data_o <= stored_q + addend_q;
        {out_valid_o, valid_q} <= {valid_q, fetches};
        {out_last_o, last_q}   <= {last_q, count_q[IndexW-1:0] == '1};
      end
    end
  end
endmodule
