// SPDX-License-Identifier: Apache-2.0
// The ML-KEM and the ML-DSA core as one, chosen by the key's kind, which also names the parameter set.
// A secret key that KEYGEN sends is dropped here. A shared secret waits in a FIFO, so that a program may read it after
// the ciphertext, whichever of them the core sends first.
// Timing: busy_o rises with the cycle after start_i or wipe_i, and falls once the status or the wipe has come.
// Secrets: wipe_i zeroises the cores that have run a command since the last one, and zeroize_i both.
module pqg_vault_cores
  import pqg_vault_pkg::*;
#(
  parameter int LANES  = 2,
  parameter int SLICES = 16
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic             zeroize_i,
  input  logic             wipe_i,
  output logic             idle_o,

  input  kind_t            kind_i,
  input  pqg_pkg::cmd_e    command_i,
  input  logic             start_i,  // one cycle, while not busy
  output logic             busy_o,
  output pqg_pkg::status_e status_o,

  input  place_e           to_i,
  input  logic [63:0]      word_i,
  input  logic [3:0]       bytes_i,
  input  logic             last_i,
  input  logic             valid_i,
  output logic             ready_o,

  output pqg_pkg::beat_t   public_o,  // an empty packet, if the command has ended without one
  output logic             public_valid_o,
  input  logic             public_ready_i,
  output pqg_pkg::beat_t   shared_o,
  output logic             shared_valid_o,
  input  logic             shared_ready_i
);
  localparam int Kem = 0, Signer = 1, SharedWords = SharedBytes / 8;

  logic [1:0][63:0] pdo_data, sdo_data;
  logic [1:0][31:0] unused_lengths;
  logic [1:0][7:0]  status, pdo_keep, unused_keep;
  logic [1:0]       chosen, used_q, zeroize, idle, cmd_ready, status_valid, pdi_ready, sdi_ready, rdi_ready;
  logic [1:0]       pdo_last, pdo_valid, sdo_last, sdo_valid, unused_requests;
  logic [7:0]       code_q, keep;
  logic             is_signer, offering_q, running_q, wiping_shared;

  assign is_signer = kind_i >= FirstSigner;
  assign chosen    = {is_signer, !is_signer};
  assign zeroize   = {2{zeroize_i}} | (wipe_i && rst_ni ? used_q : '0);
  assign idle_o    = idle == '1 && !wiping_shared;
  assign busy_o    = running_q || !idle_o;
  assign keep      = ~(8'hFF << bytes_i);
  assign ready_o   = to_i == CorePublic ? pdi_ready[is_signer]
                   : to_i == CoreSecret ? sdi_ready[is_signer] : rdi_ready[is_signer];

  assign public_valid_o = pdo_valid != '0 || !running_q;
  assign public_o       = '{
    data: pdo_data[Kem] | pdo_data[Signer], bytes: pqg_pkg::kept(pdo_keep[Kem] | pdo_keep[Signer]),
    last: pdo_last != '0 || !running_q, bad: 1'b0
  };

  logic [2:0] set;
  assign set = !pqg_pkg::chooses_set(command_i) ? '0 : is_signer ? kind_i - FirstSigner + 1'b1 : kind_i;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || zeroize_i || wipe_i) begin
      {used_q, offering_q, running_q, code_q} <= '0;
    end else if (start_i) begin
      used_q     <= used_q | chosen;
      code_q     <= {set, command_i[4:0]};
      offering_q <= 1'b1;
      running_q  <= 1'b1;
    end else begin
      if ((cmd_ready & chosen) != '0) offering_q <= 1'b0;
      if (status_valid != '0) running_q <= 1'b0;
    end
    if (wiping_shared) status_o <= pqg_pkg::StatusAborted;
    else if (running_q && status_valid != '0) status_o <= pqg_pkg::status_e'(status[Kem] | status[Signer]);
  end

  // The two differ only in their module, but a port list cannot be named.
  for (genvar c = Kem; c <= Signer; c++) begin : gen_core
    logic        cmd_ready_o, status_valid_o, pdi_ready_o, sdi_ready_o, rdi_ready_o, rdi_req_valid_o;
    logic        pdo_last_o, pdo_valid_o, sdo_last_o, sdo_valid_o, cmd_valid_i, pdi_valid_i, sdi_valid_i, rdi_valid_i;
    logic        pdi_last_i, sdi_last_i, rdi_last_i, status_ready_i, rdi_req_ready_i, pdo_ready_i, sdo_ready_i;
    logic [7:0]  cmd_data_i, status_data_o, pdi_keep_i, sdi_keep_i, rdi_keep_i, pdo_keep_o, sdo_keep_o;
    logic [31:0] rdi_req_data_o;
    logic [63:0] pdi_data_i, sdi_data_i, rdi_data_i, pdo_data_o, sdo_data_o;

    assign {pdi_data_i, pdi_keep_i, pdi_last_i} = {word_i, keep, last_i};
    assign {sdi_data_i, sdi_keep_i, sdi_last_i} = {word_i, keep, last_i};
    assign {rdi_data_i, rdi_keep_i, rdi_last_i} = {word_i, keep, last_i};
    assign {status_ready_i, rdi_req_ready_i, sdo_ready_i} = '1;

    assign cmd_data_i  = code_q;
    assign cmd_valid_i = chosen[c] && offering_q;
    assign pdi_valid_i = chosen[c] && valid_i && to_i == CorePublic;
    assign sdi_valid_i = chosen[c] && valid_i && to_i == CoreSecret;
    assign rdi_valid_i = chosen[c] && valid_i && to_i == CoreRandom;
    assign pdo_ready_i = public_ready_i;

    assign {cmd_ready[c], status_valid[c], status[c]}              = {cmd_ready_o, status_valid_o, status_data_o};
    assign {pdi_ready[c], sdi_ready[c], rdi_ready[c]}              = {pdi_ready_o, sdi_ready_o, rdi_ready_o};
    assign {pdo_data[c], pdo_keep[c], pdo_last[c], pdo_valid[c]}   = {pdo_data_o, pdo_keep_o, pdo_last_o, pdo_valid_o};
    assign {sdo_data[c], sdo_last[c], sdo_valid[c]}                = {sdo_data_o, sdo_last_o, sdo_valid_o};
    assign {unused_requests[c], unused_lengths[c], unused_keep[c]} = {rdi_req_valid_o, rdi_req_data_o, sdo_keep_o};

    if (c == Kem) begin : gen_kem
      pqg_mlkem #(.K(4), .ALL_SETS(1'b1), .LANES(LANES), .SLICES(SLICES)) u_core (
        .*, .zeroize_i(zeroize[c]), .idle_o(idle[c])
      );
    end else begin : gen_signer
      pqg_mldsa #(.SET(87), .ALL_SETS(1'b1), .LANES(LANES), .SLICES(SLICES)) u_core (
        .*, .zeroize_i(zeroize[c]), .idle_o(idle[c])
      );
    end
  end

  // ---- The shared secret

  logic [$clog2(SharedWords)-1:0] wipe_addr;
  logic [$clog2(SharedWords):0]   unused_level;
  logic                           shares, has_room, unused_secret_key;

  assign shares            = sdo_valid[Kem] && pqg_pkg::without_set(code_q) != pqg_pkg::CmdKeygen;
  assign unused_secret_key = ^{sdo_data[Signer], sdo_last[Signer], sdo_valid[Signer], has_room};
  assign shared_o.bytes    = 4'd8;
  assign shared_o.bad      = 1'b0;

  pqg_wipe_timer #(.CYCLES(SharedWords)) u_wipe (
    .clk_i, .rst_ni, .zeroize_i(zeroize_i || (rst_ni && wipe_i)), .clear_o(wiping_shared), .addr_o(wipe_addr)
  );

  pqg_fifo #(.WIDTH(65), .DEPTH(SharedWords)) u_shared (
    .clk_i, .clear_i(wiping_shared), .wipe_addr_i(wipe_addr), .in_data_i({sdo_last[Kem], sdo_data[Kem]}),
    .in_valid_i(shares), .in_ready_o(has_room), .out_data_o({shared_o.last, shared_o.data}),
    .out_valid_o(shared_valid_o), .out_ready_i(shared_ready_i), .level_o(unused_level)
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (shares && !wiping_shared) shared_secret_fits : assert (has_room);
`endif
endmodule
