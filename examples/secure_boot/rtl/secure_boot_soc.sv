// A PicoRV32 that starts in its boot ROM, with 32 KiB of RAM, a UART and the Falcon-512 verifier.
// The public key is in one-time-programmable memory and the firmware in flash. Both are outside, and answer
// a word address in the next cycle. software/soc.h has the memory map.
module secure_boot_soc #(
  parameter int CYCLES_PER_BIT = 434  // 115,200 baud at 50 MHz
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  output logic [7:0]  otp_addr_o,
  input  logic [31:0] otp_data_i,
  output logic [13:0] flash_addr_o,
  input  logic [31:0] flash_data_i,
  output logic        uart_tx_o,
  output logic        halted_o
);
  typedef enum logic [2:0] {Rom, Ram, Otp, Flash, Uart, Falcon} region_e;

  logic        valid, ready, is_fetch, answered_q, falcon_ready, uart_idle;
  logic [31:0] addr, wdata, rdata_q, rom_word, ram_word_q, falcon_word;
  logic [3:0]  wstrb;
  logic [2:0]  region;

  picorv32 #(.STACKADDR(32'h1000_8000), .BARREL_SHIFTER(1'b1), .ENABLE_COUNTERS64(1'b0)) u_cpu (
    .clk(clk_i), .resetn(rst_ni), .trap(halted_o),
    .mem_valid(valid), .mem_instr(is_fetch), .mem_ready(ready), .mem_addr(addr), .mem_wdata(wdata),
    .mem_wstrb(wstrb), .mem_rdata(rdata_q),
    .pcpi_wr(1'b0), .pcpi_rd('0), .pcpi_wait(1'b0), .pcpi_ready(1'b0), .irq('0)
  );

  // ---- The bus: a device answers, and a cycle later the CPU has the answer. Only ROM and RAM hold code.

  logic asking, answer;

  assign region       = addr[30:28];
  assign asking       = valid && !answered_q && !ready;
  assign answer       = region == Falcon ? falcon_ready : answered_q;
  assign otp_addr_o   = addr[9:2];
  assign flash_addr_o = addr[15:2];

  always_ff @(posedge clk_i) begin
    answered_q <= rst_ni && asking && region != Falcon;
    ready      <= rst_ni && answer;
    case (region)
      Rom:     rdata_q <= rom_word;
      Ram:     rdata_q <= ram_word_q;
      Otp:     rdata_q <= otp_data_i;
      Flash:   rdata_q <= flash_data_i;
      Uart:    rdata_q <= 32'(uart_idle);
      Falcon:  rdata_q <= falcon_word;
      default: rdata_q <= '0;
    endcase
    if (is_fetch && region != Rom && region != Ram) rdata_q <= '0;  // an illegal instruction
  end

  secure_boot_rom u_rom (.clk_i, .addr_i(addr[12:2]), .data_o(rom_word));

  logic [31:0] ram[8192];

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < 4; i++) begin
      if (asking && region == Ram && wstrb[i]) ram[addr[14:2]][8*i+:8] <= wdata[8*i+:8];
    end
    if (wstrb == '0) ram_word_q <= ram[addr[14:2]];
  end

  secure_boot_uart #(.CYCLES_PER_BIT(CYCLES_PER_BIT)) u_uart (
    .clk_i, .rst_ni, .send_i(asking && region == Uart && wstrb[0]), .byte_i(wdata[7:0]), .idle_o(uart_idle),
    .tx_o(uart_tx_o)
  );

  // ---- The verifier. PicoRV32 ignores error responses; the driver sees them in STATUS.

  logic [31:0] awaddr, araddr, axi_wdata, axi_rdata;
  logic [3:0]  axi_wstrb;
  logic        awvalid, awready, wvalid, wready, bvalid, bready, arvalid, arready, rvalid, rready;

  picorv32_axi_adapter u_to_axi (
    .clk(clk_i), .resetn(rst_ni),
    .mem_valid(valid && !ready && region == Falcon), .mem_instr(is_fetch), .mem_ready(falcon_ready),
    .mem_addr(addr), .mem_wdata(wdata), .mem_wstrb(wstrb), .mem_rdata(falcon_word),
    .mem_axi_awaddr(awaddr), .mem_axi_awvalid(awvalid), .mem_axi_awready(awready),
    .mem_axi_wdata(axi_wdata), .mem_axi_wstrb(axi_wstrb), .mem_axi_wvalid(wvalid), .mem_axi_wready(wready),
    .mem_axi_bvalid(bvalid), .mem_axi_bready(bready),
    .mem_axi_araddr(araddr), .mem_axi_arvalid(arvalid), .mem_axi_arready(arready),
    .mem_axi_rdata(axi_rdata), .mem_axi_rvalid(rvalid), .mem_axi_rready(rready)
  );

  // Verification has no secrets and needs no randomness. Bringing those streams out and tying them off saves
  // their FIFOs.
  pqg_falcon_512_axi #(.SECRET_STREAMS(1'b1), .RANDOM_STREAMS(1'b1)) u_falcon (
    .clk_i, .rst_ni, .zeroize_i(1'b0), .flush_o(), .irq_o(),
    .s_axi_awaddr(awaddr[11:0]), .s_axi_awvalid(awvalid), .s_axi_awready(awready),
    .s_axi_wdata(axi_wdata), .s_axi_wstrb(axi_wstrb), .s_axi_wvalid(wvalid), .s_axi_wready(wready),
    .s_axi_bresp(), .s_axi_bvalid(bvalid), .s_axi_bready(bready),
    .s_axi_araddr(araddr[11:0]), .s_axi_arvalid(arvalid), .s_axi_arready(arready),
    .s_axi_rdata(axi_rdata), .s_axi_rresp(), .s_axi_rvalid(rvalid), .s_axi_rready(rready),
    .s_axis_pdi_tdata('0), .s_axis_pdi_tkeep('0), .s_axis_pdi_tlast(1'b0), .s_axis_pdi_tvalid(1'b0),
    .s_axis_sdi_tdata('0), .s_axis_sdi_tkeep('0), .s_axis_sdi_tlast(1'b0), .s_axis_sdi_tvalid(1'b0),
    .s_axis_rdi_tdata('0), .s_axis_rdi_tkeep('0), .s_axis_rdi_tlast(1'b0), .s_axis_rdi_tvalid(1'b0),
    .m_axis_pdo_tready(1'b0), .m_axis_sdo_tready(1'b0), .m_axis_rdi_req_tready(1'b0)
  );
endmodule
