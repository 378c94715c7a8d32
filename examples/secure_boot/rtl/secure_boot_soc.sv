// SPDX-License-Identifier: Apache-2.0
// A PicoRV32 that starts in its boot ROM, with RAM, a UART, a DMA engine and a verifier: any signature core, exported
// for Wishbone under that name. The public key is in one-time-programmable memory and the image in flash. Both are
// outside, and answer the address of 8 bytes in the next cycle. So is the version floor, a counter that must survive
// power loss and never fall. Only the ROM can raise it, and only until the firmware starts.
// software/soc.h has the memory map. Addresses are decoded in full: outside it, loads give 0 and stores do nothing.
module secure_boot_soc #(
  parameter int RAM_BYTES      = 128 * 1024,
  parameter int CYCLES_PER_BIT = 434  // 115,200 baud at 50 MHz
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  output logic [11:3] otp_addr_o,
  input  logic [63:0] otp_data_i,
  output logic [23:3] flash_addr_o,
  input  logic [63:0] flash_data_i,
  input  logic [31:0] floor_i,
  output logic        raise_floor_o,
  output logic [31:0] new_floor_o,
  output logic        uart_tx_o,
  output logic        halted_o
);
  localparam int RamW = $clog2(RAM_BYTES);

  // A region's number is the top digit of its addresses.
  typedef enum logic [3:0] {Rom, Ram, Otp, Flash, Uart, Verifier, Dma, Floor, Unmapped} region_e;

  function automatic region_e region_of(logic [31:0] address);
    logic inside_region;
    case (address[31:28])
      Rom:           inside_region = address[27:13] == '0;
      Ram:           inside_region = address[27:0] < 28'(RAM_BYTES);
      Otp, Verifier: inside_region = address[27:12] == '0;
      Flash:         inside_region = address[27:24] == '0;
      Uart, Floor:   inside_region = address[27:2] == '0;
      Dma:           inside_region = address[27:3] == '0;
      default:       inside_region = 1'b0;
    endcase
    return inside_region ? region_e'(address[31:28]) : Unmapped;
  endfunction

  logic        valid, ready, is_fetch;
  logic [31:0] addr, wdata, rdata_q;
  logic [3:0]  wstrb;

  picorv32 #(.STACKADDR(32'h1000_0000 + RAM_BYTES), .BARREL_SHIFTER(1'b1), .ENABLE_COUNTERS64(1'b0)) u_cpu (
    .clk(clk_i), .resetn(rst_ni), .trap(halted_o),
    .mem_valid(valid), .mem_instr(is_fetch), .mem_ready(ready), .mem_addr(addr), .mem_wdata(wdata),
    .mem_wstrb(wstrb), .mem_rdata(rdata_q),
    .pcpi_wr(1'b0), .pcpi_rd('0), .pcpi_wait(1'b0), .pcpi_ready(1'b0), .irq('0)
  );

  // ---- The bus: a device answers in the cycle after it is asked, and a cycle later the CPU has the answer.

  region_e     region;
  logic        in_memory, asking, storing, answered_q, floor_locked_q, dma_busy, uart_idle;
  logic [31:0] rom_word, verifier_word;
  logic [63:0] memory_data;

  assign region        = region_of(addr);
  assign in_memory     = region == Ram || region == Otp || region == Flash;
  assign asking        = valid && !answered_q && !ready && !(in_memory && dma_busy);
  assign storing       = asking && wstrb != '0;
  assign raise_floor_o = rst_ni && !floor_locked_q && storing && region == Floor && wdata > floor_i;
  assign new_floor_o   = wdata;

  always_ff @(posedge clk_i) begin
    answered_q     <= rst_ni && asking;
    ready          <= rst_ni && answered_q;
    // Until a reset, so that a jump back into the ROM cannot borrow its store either.
    floor_locked_q <= rst_ni && (floor_locked_q || (valid && is_fetch && region != Rom));
    case (region)
      Rom:      rdata_q <= rom_word;
      Uart:     rdata_q <= 32'(uart_idle);
      Verifier: rdata_q <= verifier_word;
      Dma:      rdata_q <= 32'(dma_busy);
      Floor:    rdata_q <= floor_i;
      Unmapped: rdata_q <= '0;
      default:  rdata_q <= addr[2] ? memory_data[63:32] : memory_data[31:0];
    endcase
    if (is_fetch && region != Rom && region != Ram) rdata_q <= '0;  // an illegal instruction
  end

  secure_boot_rom u_rom (.clk_i, .addr_i(addr[12:2]), .data_o(rom_word));

  secure_boot_uart #(.CYCLES_PER_BIT(CYCLES_PER_BIT)) u_uart (
    .clk_i, .rst_ni, .send_i(storing && region == Uart), .byte_i(wdata[7:0]), .idle_o(uart_idle), .tx_o(uart_tx_o)
  );

  // ---- The memories. They are the DMA engine's while it runs, and the CPU waits.

  region_e     source_q;
  logic [31:3] read_addr, dma_read_addr, dma_source_q;
  logic [23:3] write_addr, dma_write_addr;
  logic [7:0]  strobes, dma_strobes, pdi_keep;
  logic [63:0] ram[RAM_BYTES/8], ram_data_q, write_data, pdi_data;
  logic        writes_ram, pdi_last, pdi_valid, pdi_ready;

  assign read_addr    = dma_busy ? dma_read_addr : addr[31:3];
  assign write_addr   = dma_busy ? dma_write_addr : addr[23:3];
  assign write_data   = dma_busy ? pdi_data : {2{wdata}};
  assign writes_ram   = dma_busy ? {1'b0, dma_write_addr, 3'd0} < 25'(RAM_BYTES) : asking && region == Ram;
  assign strobes      = !writes_ram ? '0 : dma_busy ? dma_strobes : 8'(wstrb) << {addr[2], 2'd0};
  assign otp_addr_o   = read_addr[11:3];
  assign flash_addr_o = read_addr[23:3];
  assign memory_data  = source_q == Ram ? ram_data_q : source_q == Otp ? otp_data_i : source_q == Flash ? flash_data_i : '0;

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < 8; i++) if (strobes[i]) ram[write_addr[RamW-1:3]][8*i+:8] <= write_data[8*i+:8];
    if (strobes == '0) ram_data_q <= ram[read_addr[RamW-1:3]];
    source_q <= region_of({read_addr, 3'd0});
    if (storing && region == Dma && !addr[2]) dma_source_q <= wdata[31:3];
  end

  secure_boot_dma u_dma (
    .clk_i, .rst_ni, .start_i(storing && region == Dma && addr[2]), .source_i(dma_source_q), .bytes_i(wdata[23:0]),
    .copy_i(wdata[31]), .busy_o(dma_busy), .read_addr_o(dma_read_addr), .read_data_i(memory_data),
    .write_addr_o(dma_write_addr), .write_strobes_o(dma_strobes),
    .data_o(pdi_data), .keep_o(pdi_keep), .last_o(pdi_last), .valid_o(pdi_valid), .ready_i(pdi_ready)
  );

  // ---- The verifier, which always answers in the next cycle. The driver sees a refused access in STATUS.
  // Verification has no secrets and needs no randomness. Bringing those streams out and tying them off saves
  // their FIFOs.

  verifier_wishbone #(.PUBLIC_STREAMS(1'b1), .SECRET_STREAMS(1'b1), .RANDOM_STREAMS(1'b1)) u_verifier (
    .clk_i, .rst_ni, .zeroize_i(1'b0), .flush_o(), .irq_o(),
    .s_wb_cyc(valid), .s_wb_stb(asking && region == Verifier), .s_wb_we(wstrb != '0), .s_wb_adr(addr[11:0]),
    .s_wb_dat_w(wdata), .s_wb_sel(wstrb), .s_wb_dat_r(verifier_word), .s_wb_ack(), .s_wb_err(), .s_wb_stall(),
    .s_axis_pdi_tdata(pdi_data), .s_axis_pdi_tkeep(pdi_keep), .s_axis_pdi_tlast(pdi_last),
    .s_axis_pdi_tvalid(pdi_valid), .s_axis_pdi_tready(pdi_ready),
    .s_axis_sdi_tdata('0), .s_axis_sdi_tkeep('0), .s_axis_sdi_tlast(1'b0), .s_axis_sdi_tvalid(1'b0),
    .s_axis_rdi_tdata('0), .s_axis_rdi_tkeep('0), .s_axis_rdi_tlast(1'b0), .s_axis_rdi_tvalid(1'b0),
    .m_axis_pdo_tready(1'b0), .m_axis_sdo_tready(1'b0), .m_axis_rdi_req_tready(1'b0)
  );
endmodule
