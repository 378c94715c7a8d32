// SPDX-License-Identifier: Apache-2.0
// LMS and HSS signature verification with SHA-256 (SP 800-208): every type, and up to eight levels, at run time.
// Commands: LOAD_PK and VERIFY, on keys and signatures in the HSS form.
// Timing: 65 cycles a block of the hash, and a cycle for each beat of the signature.
// Stalls: pdi waits while a level is checked.
// Secrets: there are none. Reset and zeroise drop the key.
module pqg_lms_sha256 (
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
  pqg_lms_pkg::types_t types;
  pqg_lms_pkg::input_t word;
  pqg_lms_pkg::node_t  result;
  pqg_pkg::cmd_e       command;
  pqg_pkg::status_e    status;
  pqg_pkg::beat_t      beat;
  logic                clear, start, finish, beat_valid, beat_ready, rests, word_valid, word_ready, done, unused_types;

  /* verilator lint_off PINCONNECTEMPTY */  // a verifier uses only pdi
  pqg_shell #(.COMMANDS(pqg_pkg::supports(pqg_pkg::CmdLoadPk) | pqg_pkg::supports(pqg_pkg::CmdVerify))) u_shell (
    .*, .clear_o(clear), .wipe_addr_o(), .start_o(start), .command_o(command), .finish_i(finish), .result_i(status),
    .public_length_i('0), .public_o(beat), .public_valid_o(beat_valid), .public_ready_i(beat_ready),
    .secret_length_i('0), .secret_o(), .secret_valid_o(), .secret_ready_i(1'b0),
    .ask_i(1'b0), .ask_length_i('0), .random_o(), .random_valid_o(), .random_ready_i(1'b0),
    .public_out_length_i('0), .public_out_i('0), .public_out_valid_i(1'b0), .public_out_ready_o(),
    .secret_out_length_i('0), .secret_out_i('0), .secret_out_valid_i(1'b0), .secret_out_ready_o()
  );
  /* verilator lint_on PINCONNECTEMPTY */

  pqg_lms_verifier #(.FIRST_TREE_TYPE(5), .FIRST_CHAIN_TYPE(1), .PADDING(8'h80)) u_verifier (
    .clk_i, .clear_i(clear), .start_i(start), .command_i(command), .finish_o(finish), .status_o(status),
    .reported_i(status_data_o), .beat_i(beat), .beat_valid_i(beat_valid), .beat_ready_o(beat_ready), .rests_o(rests),
    .types_o(types), .hash_o(word), .hash_valid_o(word_valid), .hash_ready_i(word_ready), .result_i(result),
    .result_done_i(done)
  );

  assign unused_types = ^types;

  pqg_lms_sha256_hash u_hash (
    .clk_i, .clear_i(rests), .in_i(word), .in_valid_i(word_valid), .in_ready_o(word_ready), .result_o(result),
    .done_o(done)
  );
endmodule
