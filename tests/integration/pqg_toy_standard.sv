// SPDX-License-Identifier: Apache-2.0
// A core with the commands of NIST's standards and no cryptography, for testing the driver. toy.py is its model.
// It signs in two passes, and its results show every packet and every bit of the command that it was given.
module pqg_toy_standard (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        zeroize_i,
  output logic        idle_o,

  input  logic [7:0]  cmd_data_i,
  input  logic        cmd_valid_i,
  output logic        cmd_ready_o,
  output logic [7:0]  status_data_o,
  output logic        status_valid_o,
  input  logic        status_ready_i,

  input  logic [63:0] pdi_data_i,
  input  logic [7:0]  pdi_keep_i,
  input  logic        pdi_last_i,
  input  logic        pdi_valid_i,
  output logic        pdi_ready_o,
  input  logic [63:0] sdi_data_i,
  input  logic [7:0]  sdi_keep_i,
  input  logic        sdi_last_i,
  input  logic        sdi_valid_i,
  output logic        sdi_ready_o,

  output logic [31:0] rdi_req_data_o,
  output logic        rdi_req_valid_o,
  input  logic        rdi_req_ready_i,
  input  logic [63:0] rdi_data_i,
  input  logic [7:0]  rdi_keep_i,
  input  logic        rdi_last_i,
  input  logic        rdi_valid_i,
  output logic        rdi_ready_o,

  output logic [63:0] pdo_data_o,
  output logic [7:0]  pdo_keep_o,
  output logic        pdo_last_o,
  output logic        pdo_valid_o,
  input  logic        pdo_ready_i,
  output logic [63:0] sdo_data_o,
  output logic [7:0]  sdo_keep_o,
  output logic        sdo_last_o,
  output logic        sdo_valid_o,
  input  logic        sdo_ready_i
);
  localparam int PublicBytes = 70, SecretBytes = 32, RandomBytes = 16;

  localparam pqg_pkg::offers_t Offers =
      pqg_pkg::offer(pqg_pkg::CmdKeygen) | pqg_pkg::offer(pqg_pkg::CmdLoadPk, .pdi(1))
      | pqg_pkg::offer(pqg_pkg::CmdLoadSk, .sdi(1)) | pqg_pkg::offer(pqg_pkg::CmdLoadSeed, .sdi(1))
      | pqg_pkg::offer(pqg_pkg::CmdEncaps) | pqg_pkg::offer(pqg_pkg::CmdDecaps, .pdi(1))
      | pqg_pkg::offer(pqg_pkg::CmdSign, .pdi(4)) | pqg_pkg::offer(pqg_pkg::CmdVerify, .pdi(3), .verdict(1'b1))
      | pqg_pkg::offer(pqg_pkg::CmdSignMu, .pdi(1)) | pqg_pkg::offer(pqg_pkg::CmdVerifyMu, .pdi(2), .verdict(1'b1));

  typedef enum logic [2:0] {StIdle, StRandom, StPackets, StPdo, StSdo, StFinish} state_e;

  state_e           state_q;
  pqg_pkg::cmd_e    code, command;
  pqg_pkg::offer_t  offer;
  pqg_pkg::status_e result;
  pqg_pkg::beat_t   public_in, secret_in, random_in, beat;
  logic [63:0]      key_q, hash_q, salt_q, first_q;
  logic [2:0]       packet_q;
  logic             fresh_q, clear, start, public_valid, secret_valid, random_valid, pdo_taken, sdo_taken;
  logic             loads, signs, draws, sends_secret, unused;
  logic [5:0]       wipe_addr;

  assign command      = pqg_pkg::without_set(code);
  assign offer        = Offers[command[4:0]];
  assign loads        = pqg_pkg::chooses_set(command) && command != pqg_pkg::CmdKeygen;
  assign signs        = command == pqg_pkg::CmdSign || command == pqg_pkg::CmdSignMu;
  assign draws        = signs || command == pqg_pkg::CmdKeygen || command == pqg_pkg::CmdEncaps;
  assign sends_secret = (draws && !signs) || command == pqg_pkg::CmdDecaps;
  assign beat         = state_q == StRandom ? random_in : public_valid ? public_in : secret_in;
  assign unused       = ^{wipe_addr, offer.offered, beat.bad};

  always_comb begin
    if (offer.verdict) result = first_q == hash_q ? pqg_pkg::StatusAccepted : pqg_pkg::StatusRejected;
    else result = signs && key_q[15:8] == 8'hBD ? pqg_pkg::StatusBadKey : pqg_pkg::StatusDone;
  end

  function automatic logic [63:0] fold(logic [63:0] hash);
    return {hash[56:0], hash[63:57]} + beat.data + 64'(beat.bytes);
  endfunction

  pqg_shell #(.OFFERS(Offers), .SETS(3), .LONGEST(PublicBytes), .WIPE_CYCLES(40)) u_shell (
    .*, .clear_o(clear), .wipe_addr_o(wipe_addr), .start_o(start), .command_o(code),
    .finish_i(state_q == StFinish), .result_i(result),
    .public_length_i(pqg_pkg::length_of(PublicBytes)), .public_o(public_in), .public_valid_o(public_valid),
    .public_ready_i(state_q == StPackets),
    .secret_length_i(pqg_pkg::length_of(SecretBytes)), .secret_o(secret_in), .secret_valid_o(secret_valid),
    .secret_ready_i(state_q == StPackets),
    .ask_i(start && draws), .ask_length_i(pqg_pkg::length_of(RandomBytes)),
    .random_o(random_in), .random_valid_o(random_valid), .random_ready_i(state_q == StRandom),
    .public_out_length_i(pqg_pkg::length_of(PublicBytes)), .public_out_i(hash_q),
    .public_out_valid_i(state_q == StPdo && draws), .public_out_ready_o(pdo_taken),
    .secret_out_length_i(pqg_pkg::length_of(SecretBytes)), .secret_out_i(hash_q),
    .secret_out_valid_i(state_q == StSdo && sends_secret), .secret_out_ready_o(sdo_taken)
  );

  always_ff @(posedge clk_i) begin
    if (clear) begin
      state_q <= StIdle;
      {key_q, hash_q, salt_q, first_q, packet_q, fresh_q} <= '0;
    end else begin
      case (state_q)
        StIdle: if (start) begin
          {hash_q, salt_q, packet_q, fresh_q} <= {command == pqg_pkg::CmdKeygen ? 64'd0 : key_q, 64'(code), 3'd0, 1'b1};
          state_q <= draws ? StRandom : StPackets;
        end
        StRandom: if (random_valid) begin
          salt_q <= fold(salt_q);
          if (beat.last) state_q <= offer.pdi == '0 ? StPdo : StPackets;
        end
        StPackets: if (public_valid || secret_valid) begin
          fresh_q <= 1'b0;
          if (fresh_q) first_q <= beat.data;
          if (!offer.verdict || packet_q != '0) hash_q <= fold(hash_q);
          if (beat.last) begin
            packet_q <= packet_q + 1'b1;
            if (packet_q + 1'b1 == offer.pdi + 3'(offer.sdi)) state_q <= StPdo;
            if (command == pqg_pkg::CmdSign && packet_q == 3'd1) {hash_q, salt_q} <= {key_q, salt_q ^ fold(hash_q)};
          end
        end
        StPdo: begin
          if (draws && pdo_taken) hash_q <= hash_q + salt_q;
          if (!draws || (pdo_taken && pdo_last_o)) state_q <= StSdo;
        end
        StSdo: begin
          if (sends_secret && sdo_taken) hash_q <= hash_q + salt_q;
          if (!sends_secret || (sdo_taken && sdo_last_o)) state_q <= StFinish;
        end
        default: begin
          if (loads) key_q <= first_q ^ (64'(pqg_pkg::set_of(code)) << 56) ^ 64'(command == pqg_pkg::CmdLoadSeed);
          state_q <= StIdle;
        end
      endcase
    end
  end
endmodule
