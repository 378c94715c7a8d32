// SPDX-License-Identifier: Apache-2.0
// For simulation: the SoC with its memories, its version floor and a terminal on its UART. The first three are
// programmed through streams, as a rule while run_i holds the SoC in reset.
module secure_boot_board #(
  parameter int RAM_BYTES = 2 * 1024 * 1024
) (
  input  logic        clk_i,
  input  logic        run_i,
  output logic        halted_o,
  input  logic        otp_valid_i,
  output logic        otp_ready_o,
  input  logic [8:0]  otp_addr_i,
  input  logic [63:0] otp_word_i,
  input  logic        flash_valid_i,
  output logic        flash_ready_o,
  input  logic [18:0] flash_addr_i,
  input  logic [63:0] flash_word_i,
  input  logic        floor_valid_i,
  output logic        floor_ready_o,
  input  logic [31:0] floor_word_i,
  output logic [31:0] version_floor_o,
  output logic        terminal_valid_o,
  input  logic        terminal_ready_i,
  output logic [7:0]  terminal_byte_o
);
  localparam int CyclesPerBit = 4;

  logic [63:0] otp[2**9], flash[2**19], otp_data, flash_data;
  logic [11:3] otp_addr;
  logic [23:3] flash_addr;
  logic [31:0] new_floor;
  logic        raise_floor, tx;
  int          elapsed;  // cycles since the start bit began; 0 while the line is idle

  secure_boot_soc #(.RAM_BYTES(RAM_BYTES), .CYCLES_PER_BIT(CyclesPerBit)) u_soc (
    .clk_i, .rst_ni(run_i), .otp_addr_o(otp_addr), .otp_data_i(otp_data), .flash_addr_o(flash_addr),
    .flash_data_i(flash_data), .floor_i(version_floor_o), .raise_floor_o(raise_floor), .new_floor_o(new_floor),
    .uart_tx_o(tx), .halted_o
  );

  assign otp_ready_o   = 1'b1;
  assign flash_ready_o = 1'b1;
  assign floor_ready_o = 1'b1;

  always_ff @(posedge clk_i) begin
    if (otp_valid_i) otp[otp_addr_i] <= otp_word_i;
    if (flash_valid_i) flash[flash_addr_i] <= flash_word_i;
    if (floor_valid_i) version_floor_o <= floor_word_i;
    else if (raise_floor && run_i) version_floor_o <= new_floor;
    otp_data   <= otp[otp_addr];
    flash_data <= flash[flash_addr[21:3]];
  end

  always_ff @(posedge clk_i) begin
    if (terminal_ready_i) terminal_valid_o <= 1'b0;
    if (!run_i) begin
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
