// SPDX-License-Identifier: Apache-2.0
// The smallest core that uses every stream of pqg_shell, for testing the shell and the Python side.
//   LOAD_SK  keeps an 8-byte key.
//   KEYGEN   asks for 8 random bytes, and sends 19 bytes of copies of them on pdo and 8 on sdo.
//   SIGN     sends the sum of the key and the message's words. It takes one beat a cycle.
// LEAKY leaves the sum out of the wipe and signs a cycle later with an odd key, for tests to find.
module pqg_checksum_core #(
  parameter bit LEAKY = 1'b0
) (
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
  typedef enum logic [2:0] {StIdle, StLoad, StDraw, StSum, StDelay, StPublic, StSecret, StFinish} state_e;

  state_e           state_q;
  pqg_pkg::status_e result_q;
  pqg_pkg::cmd_e    command;
  pqg_pkg::beat_t   message, secret, random;
  logic [63:0]      key_q, sum_q;
  logic             loaded_q, clear, start, message_valid, secret_valid, random_valid, public_taken, secret_taken;

  pqg_shell #(
    .COMMANDS(pqg_pkg::supports(pqg_pkg::CmdLoadSk) | pqg_pkg::supports(pqg_pkg::CmdKeygen)
              | pqg_pkg::supports(pqg_pkg::CmdSign)),
    .LONGEST(19), .WIPE_CYCLES(5)
  ) u_shell (
    .*, .clear_o(clear), .wipe_addr_o(), .start_o(start), .command_o(command),
    .finish_i(state_q == StFinish), .result_i(result_q),
    .public_length_i('0), .public_o(message), .public_valid_o(message_valid), .public_ready_i(state_q == StSum),
    .secret_length_i(pqg_pkg::length_of(8)), .secret_o(secret), .secret_valid_o(secret_valid),
    .secret_ready_i(state_q == StLoad),
    .ask_i(start && command == pqg_pkg::CmdKeygen), .ask_length_i(pqg_pkg::length_of(8)),
    .random_o(random), .random_valid_o(random_valid), .random_ready_i(state_q == StDraw),
    .public_out_length_i(command == pqg_pkg::CmdKeygen ? pqg_pkg::length_of(19) : pqg_pkg::length_of(8)),
    .public_out_i(sum_q), .public_out_valid_i(state_q == StPublic), .public_out_ready_o(public_taken),
    .secret_out_length_i(pqg_pkg::length_of(8)), .secret_out_i(sum_q), .secret_out_valid_i(state_q == StSecret),
    .secret_out_ready_o(secret_taken)
  );

  always_ff @(posedge clk_i) begin
    if (clear) begin
      state_q  <= StIdle;
      result_q <= pqg_pkg::StatusDone;
      loaded_q <= 1'b0;
      key_q    <= '0;
      if (!LEAKY) sum_q <= '0;
    end else begin
      case (state_q)
        StIdle: if (start) begin
          result_q <= command == pqg_pkg::CmdSign && !loaded_q ? pqg_pkg::StatusNoKey : pqg_pkg::StatusDone;
          sum_q    <= key_q;
          loaded_q <= loaded_q && command == pqg_pkg::CmdSign;
          if (command == pqg_pkg::CmdSign) state_q <= loaded_q ? StSum : StFinish;
          else state_q <= command == pqg_pkg::CmdKeygen ? StDraw : StLoad;
        end
        StLoad: if (secret_valid) begin
          key_q    <= secret.data;
          loaded_q <= !secret.bad;
          if (secret.bad) result_q <= pqg_pkg::StatusBadLength;
          state_q <= StFinish;
        end
        StDraw: if (random_valid) begin
          sum_q <= random.data;
          if (random.bad) result_q <= pqg_pkg::StatusBadLength;
          state_q <= random.bad ? StFinish : StPublic;
        end
        StSum: if (message_valid) begin
          sum_q <= sum_q + message.data;
          if (message.last) state_q <= LEAKY && key_q[0] ? StDelay : StPublic;
        end
        StDelay: state_q <= StPublic;
        StPublic: if (public_taken && pdo_last_o) state_q <= command == pqg_pkg::CmdKeygen ? StSecret : StFinish;
        StSecret: if (secret_taken) state_q <= StFinish;
        default: state_q <= StIdle;
      endcase
    end
  end
endmodule
