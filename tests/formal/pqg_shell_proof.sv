// SPDX-License-Identifier: Apache-2.0
// pqg_shell, whatever the core inside it and the integrator outside it do:
//   - each command gets exactly one status, and no status comes without a command (a reset cancels both);
//   - before it, a known command has consumed exactly its packets, and an unknown one nothing;
//   - the status is the core's, UNKNOWN_COMMAND, or ABORTED after a zeroise; it holds under stall, and is zero otherwise;
//   - after a malformed beat it is NO_KEY, REJECTED or BAD_LENGTH, and no result begins;
//   - it comes at the latest two cycles after the core and all its packets are done, or right after the wipe;
//   - no beat crosses outside a command, and pdo and sdo are zero while they are not valid;
//   - the wipe goes on while zeroize_i is held, ends only after a whole lap, and no command starts during it.
module pqg_shell_proof #(
  parameter logic [31:0] COMMANDS    = 32'hFFFF_FFFE,
  parameter bit          BY_OFFERS   = 1'b1,  // a table with every number of packets that OFFERS can declare
  parameter int          WIPE_CYCLES = 5,
  parameter int          SETS        = 3
) (
  input logic             clk_i, rst_ni, zeroize_i, cmd_valid_i, status_ready_i,
  input logic [7:0]       cmd_data_i, pdi_keep_i, sdi_keep_i, rdi_keep_i,
  input logic [63:0]      pdi_data_i, sdi_data_i, rdi_data_i, public_out_i, secret_out_i,
  input logic             pdi_last_i, pdi_valid_i, sdi_last_i, sdi_valid_i, rdi_last_i, rdi_valid_i,
  input logic             rdi_req_ready_i, pdo_ready_i, sdo_ready_i,
  input logic             finish_i, ask_i, public_ready_i, secret_ready_i, random_ready_i,
  input logic             public_out_valid_i, secret_out_valid_i,
  input pqg_pkg::status_e result_i,
  input pqg_pkg::length_t public_length_i, secret_length_i, ask_length_i, public_out_length_i, secret_out_length_i
);
  localparam int WipeW = pqg_size_pkg::index_bits(WIPE_CYCLES);

  logic             idle_o, cmd_ready_o, status_valid_o, pdi_ready_o, sdi_ready_o, rdi_ready_o, rdi_req_valid_o;
  logic             pdo_last_o, pdo_valid_o, sdo_last_o, sdo_valid_o, clear_o, start_o;
  logic             public_valid_o, secret_valid_o, random_valid_o, public_out_ready_o, secret_out_ready_o;
  logic [7:0]       status_data_o, pdo_keep_o, sdo_keep_o;
  logic [31:0]      rdi_req_data_o;
  logic [63:0]      pdo_data_o, sdo_data_o;
  logic [WipeW-1:0] wipe_addr_o;
  pqg_pkg::cmd_e    command_o;
  pqg_pkg::beat_t   public_o, secret_o, random_o;

  // Each code spells its own offer: 0 to 7 packets on pdi, 0 to 3 on sdi, and a verdict if its parity is odd.
  function automatic pqg_pkg::offers_t every_offer();
    pqg_pkg::offers_t offers = '0;
    for (logic [7:0] c = 0; c < 32; c++) begin
      if (COMMANDS[c[4:0]]) offers |= pqg_pkg::offer(pqg_pkg::cmd_e'(c), .pdi(c[2:0]), .sdi(c[4:3]), .verdict(^c));
    end
    return offers;
  endfunction

  localparam pqg_pkg::offers_t Offers = BY_OFFERS ? every_offer() : pqg_pkg::usual_offers(COMMANDS);

  logic       started_q = 1'b0;
  logic       reset, wipe, taken, known, complete, draining, pdi_taken, sdi_taken, rdi_taken;
  logic       owed_q, working_q, complete_q, rdi_due_q, verifies_q, malformed_q, sent_q, both_held_q;
  logic [2:0] pdi_due_q;
  logic [1:0] sdi_due_q;
  logic [4:0] code;
  logic [7:0] verdict_q, status, wipe_left_q;

  function automatic logic malformed(logic [7:0] keep, logic last);
    return last ? (keep & (keep + 8'd1)) != 8'd0 : keep != 8'hFF;
  endfunction

  logic has_a_set;

  assign reset     = !rst_ni || !started_q;
  assign wipe      = reset || zeroize_i;
  assign taken     = cmd_valid_i && cmd_ready_o;
  assign pdi_taken = pdi_valid_i && pdi_ready_o;
  assign sdi_taken = sdi_valid_i && sdi_ready_o;
  assign rdi_taken = rdi_valid_i && rdi_ready_o;
  assign draining  = 2'(u_shell.state_q) == 2'd2;
  assign code      = cmd_data_i[4:0];
  assign has_a_set = code inside {5'd1, 5'd2, 5'd3, 5'd10, 5'd19, 5'd26};
  assign known     = COMMANDS[code] && 32'(cmd_data_i[7:5]) <= (has_a_set ? SETS : 0);
  assign complete  = owed_q && !working_q && {pdi_due_q, sdi_due_q} == '0 && !rdi_due_q && !rdi_req_valid_o;
  assign status    = !malformed_q || verdict_q == 8'h02 ? verdict_q : verifies_q ? 8'h5A : 8'h03;

  pqg_shell #(.OFFERS(Offers), .WIPE_CYCLES(WIPE_CYCLES), .SETS(SETS)) u_shell (
    .*, .rst_ni(!reset), .zeroize_i(zeroize_i && started_q)
  );

  pqg_hold_check #(.WIDTH(8)) u_status (
    .clk_i, .clear_i(wipe), .valid_i(status_valid_o), .ready_i(status_ready_i), .data_i(status_data_o)
  );
  pqg_hold_check #(.WIDTH(32)) u_request (
    .clk_i, .clear_i(wipe), .valid_i(rdi_req_valid_o), .ready_i(rdi_req_ready_i), .data_i(rdi_req_data_o)
  );

  // The contract, restated from the ports alone.
  always_ff @(posedge clk_i) begin
    started_q  <= 1'b1;
    owed_q     <= !reset && (taken || (owed_q && !(status_valid_o && status_ready_i)));
    complete_q <= complete && !wipe && !(status_valid_o && status_ready_i);
    both_held_q <= reset && zeroize_i && started_q;
    if (wipe_left_q != 8'd0) wipe_left_q <= wipe_left_q - 8'd1;
    if (reset ? !(zeroize_i && started_q) : both_held_q) wipe_left_q <= 8'(WIPE_CYCLES);
    else if (zeroize_i && wipe_left_q <= 8'd1) wipe_left_q <= 8'(WIPE_CYCLES);
    if (pdo_valid_o || sdo_valid_o) sent_q <= 1'b1;
    if (pdi_taken && malformed(pdi_keep_i, pdi_last_i)) malformed_q <= 1'b1;
    if (sdi_taken && malformed(sdi_keep_i, sdi_last_i)) malformed_q <= 1'b1;
    if (rdi_taken && malformed(rdi_keep_i, rdi_last_i)) malformed_q <= 1'b1;
    if (pdi_taken && pdi_last_i) pdi_due_q <= pdi_due_q - 3'd1;
    if (sdi_taken && sdi_last_i) sdi_due_q <= sdi_due_q - 2'd1;
    if (rdi_taken && rdi_last_i) rdi_due_q <= 1'b0;
    if (rdi_req_valid_o && rdi_req_ready_i) rdi_due_q <= 1'b1;
    if (working_q && finish_i) {working_q, verdict_q} <= {1'b0, result_i};
    if (taken) begin
      {malformed_q, sent_q} <= '0;
      working_q <= known;
      verdict_q <= pqg_pkg::StatusUnknownCommand;
      if (BY_OFFERS) begin
        {verifies_q, sdi_due_q, pdi_due_q} <= {^code, code};
      end else begin
        verifies_q <= code inside {5'd5, 5'd12};
        pdi_due_q  <= code inside {5'd5, 5'd12} ? 3'd2
                      : code inside {5'd1, 5'd4, 5'd7, 5'd9, 5'd11, 5'd16, 5'd17, 5'd23} ? 3'd1 : 3'd0;
        sdi_due_q  <= code inside {5'd2, 5'd8, 5'd10, 5'd16, 5'd26} ? 2'd1 : 2'd0;
      end
      if (!known) {pdi_due_q, sdi_due_q} <= '0;
    end
    if (wipe) begin
      {working_q, pdi_due_q, sdi_due_q, rdi_due_q, malformed_q} <= '0;
      verdict_q <= pqg_pkg::StatusAborted;
    end
  end

  always_comb begin
    if (started_q) begin
      if (ask_i) assume (!rdi_req_valid_o && !rdi_due_q);  // the core's one duty

      assert (clear_o == (wipe_left_q != 8'd0));
      assert (idle_o == (!owed_q && !clear_o) && cmd_ready_o == idle_o);
      if (clear_o) assert (8'(wipe_addr_o) == 8'(WIPE_CYCLES) - wipe_left_q && !status_valid_o && !working_q);
      if (status_valid_o) assert (complete);
      assert (status_data_o == (status_valid_o ? status : 8'd0));
      if (malformed_q && !sent_q) assert (!pdo_valid_o && !sdo_valid_o);
      if (complete_q && !clear_o) assert (status_valid_o);
      if (pdi_ready_o) assert (pdi_due_q != '0);
      if (sdi_ready_o) assert (sdi_due_q != '0);
      if (rdi_ready_o) assert (rdi_due_q);
      if (public_valid_o || secret_valid_o || random_valid_o) assert (working_q && !start_o);
      if (!working_q) assert ({pdi_ready_o, sdi_ready_o, rdi_ready_o} == {|pdi_due_q, |sdi_due_q, rdi_due_q});
      if (start_o || pdo_valid_o || sdo_valid_o) assert (working_q);
      if (!pdo_valid_o) assert ({pdo_data_o, pdo_keep_o, pdo_last_o} == '0);
      if (!sdo_valid_o) assert ({sdo_data_o, sdo_keep_o, sdo_last_o} == '0);

      // For the induction: how the shell's registers match the restatement.
      assert (pdi_due_q == u_shell.pdi_left_q && sdi_due_q == u_shell.sdi_left_q);
      assert (rdi_due_q == u_shell.rdi_open_q && both_held_q == u_shell.u_wipe.unanchored_q);
      assert (working_q == u_shell.running && owed_q == (2'(u_shell.state_q) != 2'd0));
      assert (wipe_left_q <= 8'(WIPE_CYCLES) && !(rdi_req_valid_o && rdi_due_q));
      if (!clear_o) assert (wipe_addr_o == '0 && !both_held_q);
      if (owed_q) assert (malformed_q == u_shell.malformed_q);
      if (working_q) assert (sent_q == u_shell.sending_q);
      if (!owed_q) assert (!u_shell.sending_q);
      if (working_q || draining) assert (verifies_q == u_shell.verdict_q);
      if (clear_o) assert (!draining && !malformed_q && verdict_q == pqg_pkg::StatusAborted);
      if (clear_o) assert (u_shell.status_q == verdict_q);
      if (draining) assert (u_shell.status_q == verdict_q || u_shell.status_q == status);
      if (!owed_q || clear_o) assert ({pdi_due_q, sdi_due_q} == '0 && !rdi_due_q && !rdi_req_valid_o);
      if (complete_q) assert (complete);
    end
  end
endmodule
