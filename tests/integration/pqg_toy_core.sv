// SPDX-License-Identifier: Apache-2.0
// A core with every command and no cryptography, for testing the wrapper and the driver. toy.py is its model.
// Each command folds its packets into a hash, and sends words that count up from the hash in steps of the salt,
// which is the hash of its random packet. Its packets outgrow the wrapper's FIFOs and end in partial words.
module pqg_toy_core (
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
  localparam int PublicBytes = 150, SecretBytes = 77, RandomBytes = 99;

  typedef enum logic [2:0] {StIdle, StRandom, StSecret, StSignature, StPublic, StPdo, StSdo, StFinish} state_e;

  state_e           state_q;
  pqg_pkg::status_e result_q;
  pqg_pkg::cmd_e    command;
  pqg_pkg::beat_t   public_in, secret_in, random_in;
  logic [63:0]      key_q, hash_q, salt_q, claimed_q;
  logic             loaded_q, first_q, clear, start, public_valid, secret_valid, random_valid, pdo_taken, sdo_taken;
  logic             loads, draws, needs_key, sends_public, sends_secret;

  assign loads        = command == pqg_pkg::CmdLoadPk || command == pqg_pkg::CmdLoadSk;
  assign draws        = command == pqg_pkg::CmdKeygen || command == pqg_pkg::CmdSign || command == pqg_pkg::CmdEncrypt;
  assign needs_key    = !loads && command != pqg_pkg::CmdKeygen && command != pqg_pkg::CmdMultiply;
  assign sends_public = draws;
  assign sends_secret = !loads && command != pqg_pkg::CmdVerify && (!draws || command == pqg_pkg::CmdKeygen);

  function automatic logic [63:0] fold(logic [63:0] hash, pqg_pkg::beat_t beat);
    logic unused_flags = beat.last || beat.bad;
    return {hash[56:0], hash[63:57]} + beat.data + 64'(beat.bytes);
  endfunction

  task automatic give_up(pqg_pkg::status_e status);
    result_q <= status;
    state_q  <= StFinish;
  endtask

  logic [5:0] unused_wipe_addr;

  pqg_shell #(.COMMANDS(32'h0003_033E), .LONGEST(PublicBytes), .WIPE_CYCLES(40)) u_shell (
    .*, .clear_o(clear), .wipe_addr_o(unused_wipe_addr), .start_o(start), .command_o(command),
    .finish_i(state_q == StFinish),
    .result_i(result_q != pqg_pkg::StatusRejected || claimed_q != hash_q ? result_q : pqg_pkg::StatusAccepted),
    .public_length_i(pqg_pkg::length_of(PublicBytes)), .public_o(public_in), .public_valid_o(public_valid),
    .public_ready_i(state_q == StSignature || (state_q == StPublic && pqg_pkg::pdi_packets(command) != 2'd0)),
    .secret_length_i(pqg_pkg::length_of(SecretBytes)), .secret_o(secret_in), .secret_valid_o(secret_valid),
    .secret_ready_i(state_q == StSecret),
    .ask_i(start && draws && (loaded_q || !needs_key)), .ask_length_i(pqg_pkg::length_of(RandomBytes)),
    .random_o(random_in), .random_valid_o(random_valid), .random_ready_i(state_q == StRandom),
    .public_out_length_i(pqg_pkg::length_of(PublicBytes)), .public_out_i(hash_q),
    .public_out_valid_i(state_q == StPdo && sends_public), .public_out_ready_o(pdo_taken),
    .secret_out_length_i(pqg_pkg::length_of(SecretBytes)), .secret_out_i(hash_q),
    .secret_out_valid_i(state_q == StSdo && sends_secret), .secret_out_ready_o(sdo_taken)
  );

  always_ff @(posedge clk_i) begin
    if (clear) begin
      state_q  <= StIdle;
      result_q <= pqg_pkg::StatusDone;
      {loaded_q, first_q, key_q, hash_q, salt_q, claimed_q} <= '0;
    end else begin
      case (state_q)
        StIdle: if (start) begin
          result_q <= command == pqg_pkg::CmdVerify ? pqg_pkg::StatusRejected : pqg_pkg::StatusDone;
          hash_q   <= needs_key ? key_q : '0;
          salt_q   <= 64'd1;
          first_q  <= 1'b1;
          loaded_q <= loaded_q && !loads && command != pqg_pkg::CmdKeygen;
          state_q  <= StRandom;
          if (needs_key && !loaded_q) give_up(pqg_pkg::StatusNoKey);
        end
        StRandom: begin
          if (random_valid) salt_q <= fold(salt_q, random_in);
          if (random_valid && command == pqg_pkg::CmdKeygen) hash_q <= fold(salt_q, random_in);
          if (!draws || (random_valid && random_in.last)) state_q <= StSecret;
          if (random_valid && random_in.bad) give_up(pqg_pkg::StatusBadLength);
        end
        StSecret: begin
          if (secret_valid) hash_q <= fold(hash_q, secret_in);
          if (!pqg_pkg::has_sdi_packet(command) || (secret_valid && secret_in.last)) begin
            state_q <= command == pqg_pkg::CmdVerify ? StSignature : StPublic;
          end
        end
        StSignature: if (public_valid) begin
          first_q <= 1'b0;
          if (first_q || public_in.bad) claimed_q <= public_in.bad ? ~hash_q : public_in.data;
          if (public_in.last || public_in.bad) state_q <= public_in.bad ? StFinish : StPublic;
        end
        StPublic: begin
          if (public_valid) hash_q <= fold(hash_q, public_in);
          if (pqg_pkg::pdi_packets(command) == 2'd0 || (public_valid && public_in.last)) state_q <= StPdo;
        end
        StPdo: begin
          if (sends_public && pdo_taken) hash_q <= pdo_last_o ? salt_q : hash_q + salt_q;
          if (!sends_public || (pdo_taken && pdo_last_o)) state_q <= StSdo;
        end
        StSdo: begin
          if (sends_secret && sdo_taken) hash_q <= hash_q + salt_q;
          if (!sends_secret || (sdo_taken && sdo_last_o)) state_q <= StFinish;
        end
        default: begin
          loaded_q <= loaded_q || (loads && result_q == pqg_pkg::StatusDone);
          state_q  <= StIdle;
        end
      endcase

      // A key is the first word of its packet, which is the same in both halves of a pair.
      if (loads && ((state_q == StPublic && public_valid) || (state_q == StSecret && secret_valid))) begin
        first_q <= 1'b0;
        if (first_q) key_q <= public_valid ? public_in.data : secret_in.data;
        if (public_valid ? public_in.bad : secret_in.bad) give_up(pqg_pkg::StatusBadLength);
      end
    end
  end
endmodule
