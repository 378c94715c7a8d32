// For simulation: the SoC with its two memories and a terminal on its UART. The memories are programmed
// through the otp and flash streams while run_i holds the SoC in reset.
module secure_boot_board (
  input  logic        clk_i,
  input  logic        run_i,
  output logic        halted_o,
  input  logic        otp_valid_i,
  output logic        otp_ready_o,
  input  logic [7:0]  otp_addr_i,
  input  logic [31:0] otp_word_i,
  input  logic        flash_valid_i,
  output logic        flash_ready_o,
  input  logic [13:0] flash_addr_i,
  input  logic [31:0] flash_word_i,
  output logic        terminal_valid_o,
  input  logic        terminal_ready_i,
  output logic [7:0]  terminal_byte_o
);
  localparam int CyclesPerBit = 4;

  logic [31:0] otp[256], flash[16384], otp_data, flash_data;
  logic [7:0]  otp_addr;
  logic [13:0] flash_addr;
  logic        tx;
  int          elapsed;  // cycles since the start bit began; 0 while the line is idle

  secure_boot_soc #(.CYCLES_PER_BIT(CyclesPerBit)) u_soc (
    .clk_i, .rst_ni(run_i), .otp_addr_o(otp_addr), .otp_data_i(otp_data), .flash_addr_o(flash_addr),
    .flash_data_i(flash_data), .uart_tx_o(tx), .halted_o
  );

  assign otp_ready_o   = 1'b1;
  assign flash_ready_o = 1'b1;

  always_ff @(posedge clk_i) begin
    if (otp_valid_i) otp[otp_addr_i] <= otp_word_i;
    if (flash_valid_i) flash[flash_addr_i] <= flash_word_i;
    otp_data   <= otp[otp_addr];
    flash_data <= flash[flash_addr];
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
