// SPDX-License-Identifier: Apache-2.0
// A PicoRV32 that starts in its boot ROM, with RAM, a UART, a link that brings updates, a DMA engine, SHA-256 for the
// keys, and a socket for the verifier. What outlasts the power is outside, behind secure_boot_guard:
// - The fuses with the keys' hashes, and the flash. Both answer the address of 8 bytes in the next cycle.
// - A bit for each key that revokes it for good.
// - The version floor. A rise that loses power must leave the old value or the new one.
// software/soc.h has the memory map. Addresses are decoded in full: outside it, loads give 0 and stores do nothing.
module secure_boot_soc #(
  parameter int          RAM_BYTES      = 128 * 1024,
  parameter int          CYCLES_PER_BIT = 434,         // 115,200 baud at 50 MHz
  parameter int unsigned TRIAL_CYCLES   = 500_000_000  // for an update to confirm itself
) (
  input  logic        clk_i,
  input  logic        rst_ni,

  output logic [6:3]  fuse_addr_o,
  input  logic [63:0] fuse_data_i,
  input  logic [3:0]  revoked_i,
  output logic [3:0]  revoke_o,
  input  logic [31:0] floor_i,
  output logic        raise_floor_o,
  output logic [31:0] new_floor_o,

  output logic [22:3] flash_addr_o,
  input  logic [63:0] flash_data_i,
  output logic        flash_erase_o,    // sets the 4 KiB around flash_write_addr_o to ones
  output logic        flash_program_o,  // clears the bits that are 0 in flash_word_o
  output logic [22:2] flash_write_addr_o,
  output logic [31:0] flash_word_o,
  input  logic        flash_busy_i,

  input  logic        link_valid_i,
  output logic        link_ready_o,
  input  logic [31:0] link_word_i,
  output logic        uart_tx_o,
  output logic        started_o,  // the CPU has left the ROM
  output logic        halted_o    // for good
);
  localparam int RamW = $clog2(RAM_BYTES);

  // A region's number is the top digit of its addresses.
  typedef enum logic [3:0] {Rom, Ram, Fuses, Flash, Uart, Core, Dma, Guard, Digest, Link, Unmapped} region_e;

  function automatic region_e region_of(logic [31:0] address);
    logic inside_region;
    case (address[31:28])
      Rom:           inside_region = address[27:14] == '0;
      Ram:           inside_region = address[27:0] < 28'(RAM_BYTES);
      Fuses:         inside_region = address[27:7] == '0;
      Flash:         inside_region = address[27:23] == '0;
      Uart:          inside_region = address[27:2] == '0;
      Core:          inside_region = address[27:16] == '0;
      Dma, Link:     inside_region = address[27:3] == '0;
      Guard, Digest: inside_region = address[27:5] == '0;
      default:       inside_region = 1'b0;
    endcase
    return inside_region ? region_e'(address[31:28]) : Unmapped;
  endfunction

  logic        valid, ready, is_fetch, trapped;
  logic [31:0] addr, wdata, rdata_q;
  logic [3:0]  wstrb;

  // ---- A restart resets all but the UART, which finishes its byte. The lock opens only together with the CPU's reset.

  logic [3:0] released_q;
  logic       run, restart, on_trial, reenters_rom;

  assign run          = rst_ni && released_q[3];
  assign reenters_rom = started_o && valid && is_fetch && addr == '0;  // as a call through a null pointer does
  assign halted_o     = run && trapped && !on_trial;

  always_ff @(posedge clk_i) begin
    released_q <= !rst_ni || (run && (restart || reenters_rom)) ? '0 : {released_q[2:0], 1'b1};
  end

  picorv32 #(.STACKADDR(32'h1000_0000 + RAM_BYTES), .BARREL_SHIFTER(1'b1), .ENABLE_COUNTERS64(1'b0)) u_cpu (
    .clk(clk_i), .resetn(run), .trap(trapped),
    .mem_valid(valid), .mem_instr(is_fetch), .mem_ready(ready), .mem_addr(addr), .mem_wdata(wdata),
    .mem_wstrb(wstrb), .mem_rdata(rdata_q),
    .pcpi_wr(1'b0), .pcpi_rd('0), .pcpi_wait(1'b0), .pcpi_ready(1'b0), .irq('0)
  );

  // ---- The bus: a device answers in the cycle after it is asked, and a cycle later the CPU has the answer.

  region_e          region;
  logic             in_memory, asking, storing, answered_q, dma_busy, hashing, uart_idle;
  logic [31:0]      rom_word, core_word, guard_word, link_word_q;
  logic [63:0]      memory_data;
  logic [7:0][31:0] digest;

  assign region       = region_of(addr);
  assign in_memory    = region == Ram || region == Fuses || region == Flash;
  assign asking       = run && valid && !answered_q && !ready && !(in_memory && dma_busy);
  assign storing      = asking && wstrb != '0;
  assign link_ready_o = asking && wstrb == '0 && region == Link && addr[2];

  always_ff @(posedge clk_i) begin
    answered_q  <= asking;
    ready       <= run && answered_q;
    link_word_q <= addr[2] && link_valid_i ? link_word_i : 32'(link_valid_i);
    case (region)
      Rom:      rdata_q <= rom_word;
      Uart:     rdata_q <= 32'(uart_idle);
      Core:     rdata_q <= core_word;
      Dma:      rdata_q <= 32'(dma_busy || hashing);
      Guard:    rdata_q <= guard_word;
      Digest:   rdata_q <= digest[addr[4:2]];
      Link:     rdata_q <= link_word_q;
      Unmapped: rdata_q <= '0;
      default:  rdata_q <= addr[2] ? memory_data[63:32] : memory_data[31:0];
    endcase
    if (is_fetch && region != Rom && region != Ram) rdata_q <= '0;  // an illegal instruction
  end

  secure_boot_rom u_rom (.clk_i, .addr_i(addr[13:2]), .data_o(rom_word));

  secure_boot_uart #(.CYCLES_PER_BIT(CYCLES_PER_BIT)) u_uart (
    .clk_i, .rst_ni, .send_i(storing && region == Uart), .byte_i(wdata[7:0]), .idle_o(uart_idle), .tx_o(uart_tx_o)
  );

  secure_boot_guard #(.TRIAL_CYCLES(TRIAL_CYCLES)) u_guard (
    .clk_i, .rst_ni(run), .left_rom_i(valid && is_fetch && region != Rom), .halted_i(trapped), .locked_o(started_o),
    .on_trial_o(on_trial), .restart_o(restart),
    .store_i(asking && wstrb == '1 && region == Guard), .addr_i(addr[4:2]), .wdata_i(wdata), .rdata_o(guard_word),
    .floor_i, .raise_floor_o, .new_floor_o, .revoked_i, .revoke_o,
    .flash_erase_o, .flash_program_o, .flash_addr_o(flash_write_addr_o), .flash_word_o, .flash_busy_i
  );

  // ---- The memories. They are the DMA engine's while it runs, and the CPU waits.

  region_e     source_q;
  logic [31:3] read_addr, dma_read_addr, dma_source_q;
  logic [23:3] write_addr, dma_write_addr;
  logic [7:0]  strobes, dma_strobes, dma_keep;
  logic [63:0] ram[RAM_BYTES/8], ram_data_q, write_data, dma_data;
  logic        writes_ram, dma_start, dma_last, dma_valid, dma_ready;

  assign read_addr    = dma_busy ? dma_read_addr : addr[31:3];
  assign write_addr   = dma_busy ? dma_write_addr : addr[23:3];
  assign write_data   = dma_busy ? dma_data : {2{wdata}};
  assign writes_ram   = dma_busy ? {1'b0, dma_write_addr, 3'd0} < 25'(RAM_BYTES) : asking && region == Ram;
  assign strobes      = !writes_ram ? '0 : dma_busy ? dma_strobes : 8'(wstrb) << {addr[2], 2'd0};
  assign fuse_addr_o  = read_addr[6:3];
  assign flash_addr_o = read_addr[22:3];
  assign dma_start    = storing && region == Dma && addr[2] && !dma_busy;

  always_comb begin
    case (source_q)
      Ram:     memory_data = ram_data_q;
      Fuses:   memory_data = fuse_data_i;
      Flash:   memory_data = flash_data_i;
      default: memory_data = '0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < 8; i++) if (strobes[i]) ram[write_addr[RamW-1:3]][8*i+:8] <= write_data[8*i+:8];
    if (strobes == '0) ram_data_q <= ram[read_addr[RamW-1:3]];
    source_q <= region_of({read_addr, 3'd0});
    if (storing && region == Dma && !addr[2]) dma_source_q <= wdata[31:3];
  end

  secure_boot_dma u_dma (
    .clk_i, .rst_ni(run), .start_i(dma_start), .source_i(dma_source_q), .bytes_i(wdata[23:0]),
    .copy_i(wdata[31]), .busy_o(dma_busy), .read_addr_o(dma_read_addr), .read_data_i(memory_data),
    .write_addr_o(dma_write_addr), .write_strobes_o(dma_strobes),
    .data_o(dma_data), .keep_o(dma_keep), .last_o(dma_last), .valid_o(dma_valid), .ready_i(dma_ready)
  );

  // ---- A packet goes to the core or to SHA-256.

  logic        to_hash_q, hash_ready, hashed, core_ready;
  logic [63:0] kept_data;

  assign dma_ready = to_hash_q ? hash_ready : core_ready;
  assign hashing   = to_hash_q && !hashed;
  for (genvar i = 0; i < 8; i++) begin : gen_kept
    assign kept_data[8*i+:8] = dma_keep[i] ? dma_data[8*i+:8] : '0;
  end

  always_ff @(posedge clk_i) to_hash_q <= run && (dma_start ? wdata[30] : to_hash_q);

  pqg_sha256 u_hash (
    .clk_i, .clear_i(!run || dma_start), .in_data_i(kept_data), .in_bytes_i(4'($countones(dma_keep))),
    .in_last_i(dma_last), .in_valid_i(dma_valid && to_hash_q), .in_ready_o(hash_ready), .digest_o(digest),
    .digest_valid_o(hashed)
  );

  secure_boot_core u_core (
    .clk_i, .rst_ni(run), .cyc_i(valid), .stb_i(asking && region == Core), .addr_i(addr[15:0]), .wstrb_i(wstrb),
    .wdata_i(wdata), .rdata_o(core_word), .dma_data_i(dma_data), .dma_keep_i(dma_keep), .dma_last_i(dma_last),
    .dma_valid_i(dma_valid && !to_hash_q), .dma_ready_o(core_ready)
  );
endmodule
