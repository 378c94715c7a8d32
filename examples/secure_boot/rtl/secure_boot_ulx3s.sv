// SPDX-License-Identifier: Apache-2.0
// The SoC on a ULX3S with an LFE5U-85F. NEVER TRIED ON A BOARD. The UART is the board's USB serial port, at 115,200
// baud, and the PWR button boots again. ROMs stand in for the fuses and one slot of flash, and a register for the
// version floor, so all three come with the bitstream: this shows the boot, takes no update, and protects nothing.
module secure_boot_ulx3s #(
  parameter int unsigned FLOOR = 0
) (
  input  logic clk_25mhz_i,
  input  logic button_ni,
  output logic uart_tx_o,
  output logic halted_led_o,
  output logic stay_configured_o  // keeps the board's ESP32 from reloading the FPGA
);
  logic [1:0]  released_q = '0;
  logic [7:0]  settled_q  = '0;
  logic [31:0] floor_q    = FLOOR;
  logic [31:0] new_floor;
  logic [6:3]  fuse_addr;
  logic [22:3] flash_addr;
  logic [63:0] fuse_data, flash_data;
  logic        raise_floor;

  assign stay_configured_o = 1'b1;

  always_ff @(posedge clk_25mhz_i) begin
    released_q <= {released_q[0], button_ni};
    settled_q  <= released_q[1] ? settled_q + 8'(!settled_q[7]) : '0;
    if (raise_floor && settled_q[7]) floor_q <= new_floor;
  end

  secure_boot_fuses u_fuses (.clk_i(clk_25mhz_i), .addr_i(fuse_addr), .data_o(fuse_data));
  secure_boot_flash u_flash (.clk_i(clk_25mhz_i), .addr_i(flash_addr), .data_o(flash_data));

  secure_boot_soc #(.CYCLES_PER_BIT(25_000_000 / 115_200)) u_soc (
    .clk_i(clk_25mhz_i), .rst_ni(settled_q[7]), .fuse_addr_o(fuse_addr), .fuse_data_i(fuse_data), .revoked_i('0),
    .floor_i(floor_q), .raise_floor_o(raise_floor), .new_floor_o(new_floor), .flash_addr_o(flash_addr),
    .flash_data_i(flash_data), .flash_busy_i(1'b0), .link_valid_i(1'b0), .link_word_i('0), .uart_tx_o,
    .halted_o(halted_led_o)
  );
endmodule
