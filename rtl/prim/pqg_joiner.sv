// SPDX-License-Identifier: Apache-2.0
// Joins pieces of 0 to 8 bytes into the sponge's words, since a message follows its prefix at any offset.
// A piece marked last has 8 bytes. It completes one word, and its remainder, which is zeros, is dropped.
// Timing: one piece a cycle, latency 1.
// Stalls: out_ready_i reaches ready_o combinationally.
// Secrets: clear_i wipes it in one cycle.
module pqg_joiner (
  input  logic            clk_i,
  input  logic            clear_i,
  input  logic            push_i,
  input  logic [7:0][7:0] data_i,
  input  logic [3:0]      bytes_i,
  input  logic            last_i,
  output logic            ready_o,
  output logic [7:0][7:0] out_data_o,
  output logic            out_last_o,
  output logic            out_valid_o,
  input  logic            out_ready_i
);
  logic [7:0][7:0] turned, turned_q, held_q;
  logic [7:0]      is_held_q, stores_q;
  logic [2:0]      fill_q;
  logic [3:0]      total;

  assign ready_o = !out_valid_o || out_ready_i;
  assign total   = 4'(fill_q) + bytes_i;

  always_comb begin
    turned = data_i;
    for (int b = 0; b < 3; b++) if (fill_q[b]) turned = (turned << (8 << b)) | (turned >> (64 - (8 << b)));
  end

  for (genvar b = 0; b < 8; b++) begin : gen_byte
    assign out_data_o[b] = b < 7 && is_held_q[b] ? held_q[b] : turned_q[b];

    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        is_held_q[b] <= 1'b0;
        stores_q[b]  <= 1'b0;
        held_q[b]    <= '0;
      end else if (ready_o) begin
        is_held_q[b] <= 4'(fill_q) > 4'(b);
        stores_q[b]  <= push_i && (total[3] || 4'(fill_q) < 4'(b + 1));
        if (stores_q[b]) held_q[b] <= turned_q[b];
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      fill_q      <= '0;
      turned_q    <= '0;
      out_valid_o <= 1'b0;
      out_last_o  <= 1'b0;
    end else if (ready_o) begin
      if (push_i) fill_q <= last_i ? '0 : total[2:0];
      turned_q    <= turned;
      out_valid_o <= push_i && total[3];
      out_last_o  <= last_i;
    end
  end
endmodule
