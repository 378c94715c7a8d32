// SPDX-License-Identifier: Apache-2.0
// The second half of a move to a stream: collects its bytes in the one word that every stream sees.
// Bytes that do not fill a word wait for the next move, which must be to the same place.
// It is a tenth of pqg_packer's size, because it takes no byte while a word waits.
// Timing: nine cycles a word.
// Stalls: every output but done_o is a register.
// Secrets: a word leaves no trace once taken.
module pqg_vault_writer (
  input  logic            clk_i,
  input  logic            clear_i,
  input  logic            packs_i,  // the move is to a stream; otherwise its bytes only pass
  input  logic            ends_i,   // and ends the packet
  input  logic [7:0]      byte_i,
  input  logic            end_i,
  input  logic            valid_i,
  output logic            ready_o,
  output logic            done_o,

  output logic [7:0][7:0] word_o,
  output logic [3:0]      bytes_o,  // 8, or 0 to 7 in the last word
  output logic            last_o,
  output logic            valid_o,
  input  logic            ready_i
);
  logic takes, empties, closing_q;

  assign ready_o = !valid_o;
  assign takes   = valid_i && ready_o;
  assign empties = clear_i || (valid_o && ready_i);
  assign done_o  = closing_q && !valid_o;

  always_ff @(posedge clk_i) begin
    closing_q <= !clear_i && (closing_q ? valid_o : takes && end_i);

    if (empties) begin
      {bytes_o, last_o, valid_o} <= '0;
    end else if (takes && packs_i) begin
      if (!end_i) bytes_o <= bytes_o + 1'b1;
      last_o  <= end_i && ends_i;
      valid_o <= end_i ? ends_i : bytes_o == 4'd7;
    end

    for (int i = 0; i < 8; i++) begin
      if (empties) word_o[i] <= '0;
      else if (takes && packs_i && !end_i && bytes_o == 4'(i)) word_o[i] <= byte_i;
    end
  end
endmodule
