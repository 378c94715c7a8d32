// SPDX-License-Identifier: Apache-2.0
// For simulation: the SoC with its fuses, its flash, its version floor and a terminal on its UART. The first three keep
// their contents while power_i is low, and are programmed through streams, as a rule then.
// The flash is NOR flash that takes its time, so a write that loses power is left half done.
module secure_boot_board #(
  parameter int          RAM_BYTES    = 2 * 1024 * 1024,
  parameter int unsigned TRIAL_CYCLES = 500_000
) (
  input  logic        clk_i,
  input  logic        power_i,
  output logic        started_o,  // firmware has run since the power came
  output logic        halted_o,
  output logic        decided_o,  // either of those
  output logic        writing_o,  // to something that outlasts the power

  input  logic        fuse_valid_i,
  output logic        fuse_ready_o,
  input  logic [3:0]  fuse_addr_i,
  input  logic [63:0] fuse_word_i,
  input  logic        flash_valid_i,
  output logic        flash_ready_o,
  input  logic [19:0] flash_addr_i,
  input  logic [63:0] flash_word_i,
  input  logic        state_valid_i,
  output logic        state_ready_o,
  input  logic [31:0] state_floor_i,
  input  logic [3:0]  state_revoked_i,
  output logic [31:0] version_floor_o,
  output logic [3:0]  revoked_o,

  input  logic        link_valid_i,
  output logic        link_ready_o,
  input  logic [31:0] link_word_i,
  output logic        terminal_valid_o,
  input  logic        terminal_ready_i,
  output logic [7:0]  terminal_byte_o
);
  localparam int CyclesPerBit = 4, SectorWords = 4096 / 8;

  logic [63:0] fuses[2**4], flash[2**20], fuse_data, flash_data;
  logic [6:3]  fuse_addr;
  logic [22:3] flash_addr;
  logic [22:2] write_addr, target_q;
  logic [31:0] new_floor, word, word_q;
  logic [3:0]  revoke;
  logic        raise_floor, erase, program_word, erasing_q, busy_q, started, tx;
  int          step_q;   // of a write to the flash
  int          elapsed;  // cycles since the start bit began; 0 while the line is idle

  secure_boot_soc #(.RAM_BYTES(RAM_BYTES), .CYCLES_PER_BIT(CyclesPerBit), .TRIAL_CYCLES(TRIAL_CYCLES)) u_soc (
    .clk_i, .rst_ni(power_i), .fuse_addr_o(fuse_addr), .fuse_data_i(fuse_data), .revoked_i(revoked_o),
    .revoke_o(revoke), .floor_i(version_floor_o), .raise_floor_o(raise_floor), .new_floor_o(new_floor),
    .flash_addr_o(flash_addr), .flash_data_i(flash_data), .flash_erase_o(erase), .flash_program_o(program_word),
    .flash_write_addr_o(write_addr), .flash_word_o(word), .flash_busy_i(busy_q),
    .link_valid_i, .link_ready_o, .link_word_i, .uart_tx_o(tx), .started_o(started), .halted_o
  );

  assign fuse_ready_o  = 1'b1;
  assign flash_ready_o = 1'b1;
  assign state_ready_o = 1'b1;
  assign decided_o     = started_o || halted_o;
  assign writing_o     = busy_q || raise_floor || revoke != '0;

  always_ff @(posedge clk_i) begin
    started_o <= power_i && (started_o || started);
    if (fuse_valid_i) fuses[fuse_addr_i] <= fuse_word_i;
    if (raise_floor) version_floor_o <= new_floor;
    revoked_o <= revoked_o | revoke;
    if (state_valid_i) {version_floor_o, revoked_o} <= {state_floor_i, state_revoked_i};
    fuse_data <= fuses[fuse_addr];
  end

  logic [63:0] cleared;
  assign cleared = {56'd0, ~word_q[8*step_q[1:0]+:8]} << {target_q[2], step_q[1:0], 3'd0};

  // An erase sets 8 bytes a cycle, from the sector's end, and programming clears the bits of one byte a cycle.
  always_ff @(posedge clk_i) begin
    if (flash_valid_i) flash[flash_addr_i] <= flash_word_i;
    if (!power_i) begin
      busy_q <= 1'b0;
    end else if (!busy_q) begin
      busy_q    <= erase || program_word;
      erasing_q <= erase;
      step_q    <= erase ? SectorWords - 1 : 3;
      target_q  <= write_addr;
      word_q    <= word;
    end else begin
      if (erasing_q) flash[{target_q[22:12], step_q[8:0]}] <= '1;
      else flash[target_q[22:3]] <= flash[target_q[22:3]] & ~cleared;
      busy_q <= step_q != 0;
      step_q <= step_q - 1;
    end
    flash_data <= flash[flash_addr];
  end

  always_ff @(posedge clk_i) begin
    if (terminal_ready_i) terminal_valid_o <= 1'b0;
    if (!power_i) begin
      elapsed          <= 0;
      terminal_valid_o <= 1'b0;
    end else if (elapsed == 9 * CyclesPerBit + CyclesPerBit / 2) begin
      elapsed          <= 0;
      terminal_valid_o <= tx;  // the stop bit
    end else if (elapsed != 0 || !tx) begin
      elapsed <= elapsed + 1;
      if (elapsed % CyclesPerBit == CyclesPerBit / 2) terminal_byte_o <= {tx, terminal_byte_o[7:1]};
    end
  end
endmodule
