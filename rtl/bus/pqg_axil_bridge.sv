// Puts any core on an AXI4-Lite bus, with the registers of pqg_axil_pkg. The ports named core_* go to the core.
// Each *_STREAMS parameter takes a pair of streams away from the registers and gives it to the AXI4-Stream
// ports; otherwise those ports' inputs are ignored and their outputs are zero.
// Timing: one write and one read every two cycles. No access ever waits for the core: one that cannot be
//         done at once does nothing and gets SLVERR.
// Stalls: the AXI4-Lite outputs come from registers alone; the AXI4-Stream ports are the core's own wires.
// Secrets: input registers cannot be read. The FIFOs take data only during a command, and are wiped when it
//          ends and on zeroise, in FIFO_WORDS cycles. So nothing of one command can reach the next.
module pqg_axil_bridge #(
  parameter logic [31:0] DESIGN         = '0,  // shown in the register of that name
  parameter bit          PUBLIC_STREAMS = 1'b0,
  parameter bit          SECRET_STREAMS = 1'b0,
  parameter bit          RANDOM_STREAMS = 1'b0,
  parameter int          FIFO_WORDS     = 16  // a power of two from 2 to 1024
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        zeroize_i,
  output logic        flush_o,  // the core is being zeroised: drop whatever is queued for its streams
  output logic        irq_o,

  input  logic [11:0] s_axi_awaddr,
  input  logic        s_axi_awvalid,
  output logic        s_axi_awready,
  input  logic [31:0] s_axi_wdata,
  input  logic [3:0]  s_axi_wstrb,
  input  logic        s_axi_wvalid,
  output logic        s_axi_wready,
  output logic [1:0]  s_axi_bresp,
  output logic        s_axi_bvalid,
  input  logic        s_axi_bready,
  input  logic [11:0] s_axi_araddr,
  input  logic        s_axi_arvalid,
  output logic        s_axi_arready,
  output logic [31:0] s_axi_rdata,
  output logic [1:0]  s_axi_rresp,
  output logic        s_axi_rvalid,
  input  logic        s_axi_rready,

  input  logic [63:0] s_axis_pdi_tdata,
  input  logic [7:0]  s_axis_pdi_tkeep,
  input  logic        s_axis_pdi_tlast,
  input  logic        s_axis_pdi_tvalid,
  output logic        s_axis_pdi_tready,
  output logic [63:0] m_axis_pdo_tdata,
  output logic [7:0]  m_axis_pdo_tkeep,
  output logic        m_axis_pdo_tlast,
  output logic        m_axis_pdo_tvalid,
  input  logic        m_axis_pdo_tready,

  input  logic [63:0] s_axis_sdi_tdata,
  input  logic [7:0]  s_axis_sdi_tkeep,
  input  logic        s_axis_sdi_tlast,
  input  logic        s_axis_sdi_tvalid,
  output logic        s_axis_sdi_tready,
  output logic [63:0] m_axis_sdo_tdata,
  output logic [7:0]  m_axis_sdo_tkeep,
  output logic        m_axis_sdo_tlast,
  output logic        m_axis_sdo_tvalid,
  input  logic        m_axis_sdo_tready,

  output logic [31:0] m_axis_rdi_req_tdata,
  output logic        m_axis_rdi_req_tvalid,
  input  logic        m_axis_rdi_req_tready,
  input  logic [63:0] s_axis_rdi_tdata,
  input  logic [7:0]  s_axis_rdi_tkeep,
  input  logic        s_axis_rdi_tlast,
  input  logic        s_axis_rdi_tvalid,
  output logic        s_axis_rdi_tready,

  output logic        core_zeroize_o,
  input  logic        core_idle_i,
  output logic [7:0]  core_cmd_data_o,
  output logic        core_cmd_valid_o,
  input  logic        core_cmd_ready_i,
  input  logic [7:0]  core_status_data_i,
  input  logic        core_status_valid_i,
  output logic        core_status_ready_o,
  output logic [63:0] core_pdi_data_o,
  output logic [7:0]  core_pdi_keep_o,
  output logic        core_pdi_last_o,
  output logic        core_pdi_valid_o,
  input  logic        core_pdi_ready_i,
  output logic [63:0] core_sdi_data_o,
  output logic [7:0]  core_sdi_keep_o,
  output logic        core_sdi_last_o,
  output logic        core_sdi_valid_o,
  input  logic        core_sdi_ready_i,
  input  logic [31:0] core_rdi_req_data_i,
  input  logic        core_rdi_req_valid_i,
  output logic        core_rdi_req_ready_o,
  output logic [63:0] core_rdi_data_o,
  output logic [7:0]  core_rdi_keep_o,
  output logic        core_rdi_last_o,
  output logic        core_rdi_valid_o,
  input  logic        core_rdi_ready_i,
  input  logic [63:0] core_pdo_data_i,
  input  logic [7:0]  core_pdo_keep_i,
  input  logic        core_pdo_last_i,
  input  logic        core_pdo_valid_i,
  output logic        core_pdo_ready_o,
  input  logic [63:0] core_sdo_data_i,
  input  logic [7:0]  core_sdo_keep_i,
  input  logic        core_sdo_last_i,
  input  logic        core_sdo_valid_i,
  output logic        core_sdo_ready_o
);
  if (FIFO_WORDS < 2 || FIFO_WORDS > 1024 || FIFO_WORDS != 1 << $clog2(FIFO_WORDS)) begin : gen_bad_depth
    $error("pqg_axil_bridge: FIFO_WORDS must be a power of two from 2 to 1024");
  end

  localparam int         AddrW      = $clog2(FIFO_WORDS);
  localparam int         Pdi        = 0, Sdi = 1, Rdi = 2;
  localparam int         Pdo        = 0, Sdo = 1;
  localparam logic [2:0] BroughtOut = {RANDOM_STREAMS, SECRET_STREAMS, PUBLIC_STREAMS};
  localparam logic [1:0] Okay       = 2'b00, SlaveError = 2'b10;

  typedef enum logic [1:0] {StIdle, StRun, StWipe} state_e;

  state_e                    state_q;
  logic                      wiping_q, counting_q, done_q, fault_q, rdi_open_q;
  logic [AddrW-1:0]          wipe_addr_q;
  logic [7:0]                code_q;
  logic [31:0]               cycles_q;
  pqg_axil_pkg::irq_enable_t enabled_q, pending, written_events;
  pqg_axil_pkg::status_t     status;
  pqg_axil_pkg::version_t    version;
  pqg_axil_pkg::config_t     setup;
  pqg_axil_pkg::command_t    command;

  logic        running, reading, readable, writable, written, starting, ended, ends_packet;
  logic [31:0] read_word;
  logic [2:0]  open, push;
  logic [1:0]  pop;

  // ---- Streams: through a FIFO, or straight out

  logic [2:0][73:0]      outer_beat, core_beat;  // {valid, last, keep, data}
  logic [2:0]            core_ready, outer_ready;
  logic [2:0][AddrW:0]   room;
  logic [1:0][73:0]      result_beat, outer_result;
  logic [1:0]            outer_result_ready, result_ready;
  logic [1:0][31:0]      result_word;
  logic [1:0][AddrW+2:0] level;

  assign outer_beat[Pdi] = {s_axis_pdi_tvalid, s_axis_pdi_tlast, s_axis_pdi_tkeep, s_axis_pdi_tdata};
  assign outer_beat[Sdi] = {s_axis_sdi_tvalid, s_axis_sdi_tlast, s_axis_sdi_tkeep, s_axis_sdi_tdata};
  assign outer_beat[Rdi] = {s_axis_rdi_tvalid, s_axis_rdi_tlast, s_axis_rdi_tkeep, s_axis_rdi_tdata};
  assign core_ready      = {core_rdi_ready_i, core_sdi_ready_i, core_pdi_ready_i};
  assign {core_pdi_valid_o, core_pdi_last_o, core_pdi_keep_o, core_pdi_data_o} = core_beat[Pdi];
  assign {core_sdi_valid_o, core_sdi_last_o, core_sdi_keep_o, core_sdi_data_o} = core_beat[Sdi];
  assign {core_rdi_valid_o, core_rdi_last_o, core_rdi_keep_o, core_rdi_data_o} = core_beat[Rdi];
  assign {s_axis_rdi_tready, s_axis_sdi_tready, s_axis_pdi_tready}             = outer_ready;

  assign result_beat[Pdo]   = {core_pdo_valid_i, core_pdo_last_i, core_pdo_keep_i, core_pdo_data_i};
  assign result_beat[Sdo]   = {core_sdo_valid_i, core_sdo_last_i, core_sdo_keep_i, core_sdo_data_i};
  assign outer_result_ready = {m_axis_sdo_tready, m_axis_pdo_tready};
  assign {m_axis_pdo_tvalid, m_axis_pdo_tlast, m_axis_pdo_tkeep, m_axis_pdo_tdata} = outer_result[Pdo];
  assign {m_axis_sdo_tvalid, m_axis_sdo_tlast, m_axis_sdo_tkeep, m_axis_sdo_tdata} = outer_result[Sdo];
  assign {core_sdo_ready_o, core_pdo_ready_o}                                      = result_ready;

  // The first write of a random packet answers the request.
  assign m_axis_rdi_req_tdata  = RANDOM_STREAMS ? core_rdi_req_data_i : '0;
  assign m_axis_rdi_req_tvalid = RANDOM_STREAMS && core_rdi_req_valid_i;
  assign core_rdi_req_ready_o  = RANDOM_STREAMS ? m_axis_rdi_req_tready : push[Rdi];

  for (genvar s = 0; s < 3; s++) begin : gen_input
    if (BroughtOut[s]) begin : gen_stream
      logic unused_registers;
      assign unused_registers = ^{open[s], push[s], s_axi_wdata};
      assign core_beat[s]     = outer_beat[s];
      assign outer_ready[s]   = core_ready[s];
      assign room[s]          = '0;
    end else begin : gen_fifo
      logic [AddrW:0] free;
      logic           unused_stream;
      assign unused_stream  = ^outer_beat[s];
      assign outer_ready[s] = 1'b0;
      assign room[s]        = open[s] ? free : '0;

      pqg_axil_source #(.DEPTH(FIFO_WORDS)) u_source (
        .clk_i, .clear_i(wiping_q), .wipe_addr_i(wipe_addr_q), .write_i(push[s]), .end_i(ends_packet),
        .word_i(s_axi_wdata), .room_o(free), .data_o(core_beat[s][63:0]), .keep_o(core_beat[s][71:64]),
        .last_o(core_beat[s][72]), .valid_o(core_beat[s][73]), .ready_i(core_ready[s])
      );
    end
  end

  for (genvar s = 0; s < 2; s++) begin : gen_output
    if (BroughtOut[s]) begin : gen_stream
      logic unused_registers;
      assign unused_registers = pop[s];
      assign outer_result[s]  = result_beat[s];
      assign result_ready[s]  = outer_result_ready[s];
      assign result_word[s]   = '0;
      assign level[s]         = '0;
    end else begin : gen_fifo
      logic unused_stream;
      assign unused_stream   = outer_result_ready[s] || result_beat[s][72];
      assign outer_result[s] = '0;

      pqg_axil_sink #(.DEPTH(FIFO_WORDS)) u_sink (
        .clk_i, .clear_i(wiping_q), .wipe_addr_i(wipe_addr_q), .data_i(result_beat[s][63:0]),
        .keep_i(result_beat[s][71:64]), .valid_i(result_beat[s][73]), .ready_o(result_ready[s]),
        .read_i(pop[s]), .word_o(result_word[s]), .bytes_o(level[s])
      );
    end
  end

  // ---- Registers

  always_comb begin
    pending.done   = done_q;
    pending.random = !RANDOM_STREAMS && core_rdi_req_valid_i;
    pending.result = level != '0;

    status.code   = state_q == StIdle ? code_q : '0;
    status.busy   = state_q != StIdle;
    status.ready  = state_q == StIdle && core_idle_i && !wiping_q && !core_zeroize_o;
    status.random = pending.random;
    status.result = pending.result;
    status.fault  = fault_q;

    version.major = pqg_axil_pkg::Major;
    version.minor = pqg_axil_pkg::Minor;

    setup                = '0;
    setup.public_streams = PUBLIC_STREAMS;
    setup.secret_streams = SECRET_STREAMS;
    setup.random_streams = RANDOM_STREAMS;
    setup.fifo_words     = 16'(FIFO_WORDS);
  end

  // Room is shown only once the core has taken the command, so an unknown one never invites a write.
  assign running   = state_q == StRun && !wiping_q && !core_cmd_valid_o && !core_status_valid_i;
  assign open[Pdi] = running;
  assign open[Sdi] = running;
  assign open[Rdi] = running && (core_rdi_req_valid_i || rdi_open_q);

  assign s_axi_arready = !s_axi_rvalid;
  assign reading       = s_axi_arvalid && s_axi_arready;
  assign pop[Pdo]      = reading && s_axi_araddr == pqg_axil_pkg::RegPdoData;
  assign pop[Sdo]      = reading && s_axi_araddr == pqg_axil_pkg::RegSdoData;

  always_comb begin
    readable  = 1'b1;
    read_word = '0;
    case (s_axi_araddr)
      pqg_axil_pkg::RegId:         read_word = pqg_axil_pkg::Magic;
      pqg_axil_pkg::RegVersion:    read_word = version;
      pqg_axil_pkg::RegDesign:     read_word = DESIGN;
      pqg_axil_pkg::RegConfig:     read_word = setup;
      pqg_axil_pkg::RegStatus:     read_word = 32'(status);
      pqg_axil_pkg::RegIrqEnable:  read_word = 32'(enabled_q);
      pqg_axil_pkg::RegIrqPending: read_word = 32'(pending);
      pqg_axil_pkg::RegCycles:     read_word = cycles_q;
      pqg_axil_pkg::RegPdiRoom:    read_word = 32'(room[Pdi]);
      pqg_axil_pkg::RegSdiRoom:    read_word = 32'(room[Sdi]);
      pqg_axil_pkg::RegRdiRoom:    read_word = 32'(room[Rdi]);
      pqg_axil_pkg::RegRdiRequest: read_word = pending.random ? core_rdi_req_data_i : '0;
      pqg_axil_pkg::RegPdoLevel:   read_word = 32'(level[Pdo]);
      pqg_axil_pkg::RegSdoLevel:   read_word = 32'(level[Sdo]);
      pqg_axil_pkg::RegPdoData:    {readable, read_word} = {level[Pdo] != '0, result_word[Pdo]};
      pqg_axil_pkg::RegSdoData:    {readable, read_word} = {level[Sdo] != '0, result_word[Sdo]};
      default:                     readable = 1'b0;
    endcase
  end

  logic [2:0] addressed;

  assign ends_packet = s_axi_awaddr == pqg_axil_pkg::RegPdiEnd || s_axi_awaddr == pqg_axil_pkg::RegSdiEnd
                       || s_axi_awaddr == pqg_axil_pkg::RegRdiEnd;

  always_comb begin
    writable  = 1'b0;
    addressed = '0;
    case (s_axi_awaddr)
      pqg_axil_pkg::RegCommand: writable = status.ready;
      pqg_axil_pkg::RegIrqEnable, pqg_axil_pkg::RegIrqPending, pqg_axil_pkg::RegZeroize: writable = 1'b1;
      pqg_axil_pkg::RegPdiData, pqg_axil_pkg::RegPdiEnd: {addressed[Pdi], writable} = {1'b1, room[Pdi] != '0};
      pqg_axil_pkg::RegSdiData, pqg_axil_pkg::RegSdiEnd: {addressed[Sdi], writable} = {1'b1, room[Sdi] != '0};
      pqg_axil_pkg::RegRdiData, pqg_axil_pkg::RegRdiEnd: {addressed[Rdi], writable} = {1'b1, room[Rdi] != '0};
      default: ;
    endcase
    // Part of a word would be a guess at what was meant, except for the one write that must never be refused.
    if (s_axi_wstrb != 4'hF && s_axi_awaddr != pqg_axil_pkg::RegZeroize) writable = 1'b0;
  end

  // Ready rises only after both valids, and they hold until then, so ready alone marks the transfer.
  assign s_axi_wready   = s_axi_awready;
  assign written        = s_axi_awready && writable;
  assign push           = written ? addressed : '0;
  assign starting       = written && s_axi_awaddr == pqg_axil_pkg::RegCommand;
  assign command        = s_axi_wdata[$bits(command)-1:0];
  assign written_events = s_axi_wdata[$bits(written_events)-1:0];

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      s_axi_awready <= 1'b0;
      s_axi_bvalid  <= 1'b0;
      s_axi_bresp   <= Okay;
      s_axi_rvalid  <= 1'b0;
      s_axi_rresp   <= Okay;
      fault_q       <= 1'b0;
      enabled_q     <= '0;
      irq_o         <= 1'b0;
    end else begin
      s_axi_awready <= s_axi_awvalid && s_axi_wvalid && !s_axi_awready && (!s_axi_bvalid || s_axi_bready);
      s_axi_bvalid  <= s_axi_awready || (s_axi_bvalid && !s_axi_bready);
      s_axi_rvalid  <= reading || (s_axi_rvalid && !s_axi_rready);
      if (s_axi_awready) s_axi_bresp <= writable ? Okay : SlaveError;
      if (reading) s_axi_rresp <= readable ? Okay : SlaveError;
      fault_q <= (fault_q && !starting) || (s_axi_awready && !writable) || (reading && !readable);
      if (written && s_axi_awaddr == pqg_axil_pkg::RegIrqEnable) enabled_q <= written_events;
      irq_o <= (pending & enabled_q) != '0;
    end

    // A secret result stays here only until it is taken.
    if (!rst_ni || (s_axi_rvalid && s_axi_rready)) s_axi_rdata <= '0;
    else if (reading && readable) s_axi_rdata <= read_word;
  end

  // ---- The course of a command

  // The status waits for the results to be read, so that it comes last here as on the core's ports.
  assign core_status_ready_o = !pending.result;
  assign ended               = core_status_valid_i && core_status_ready_o;
  assign flush_o             = core_zeroize_o;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      state_q          <= StIdle;
      done_q           <= 1'b0;
      core_zeroize_o   <= 1'b0;
      core_cmd_valid_o <= 1'b0;
      core_cmd_data_o  <= '0;
    end else begin
      core_zeroize_o <= zeroize_i || (written && s_axi_awaddr == pqg_axil_pkg::RegZeroize);
      if (core_cmd_ready_i) core_cmd_valid_o <= 1'b0;
      if (written && s_axi_awaddr == pqg_axil_pkg::RegIrqPending && written_events.done) done_q <= 1'b0;

      case (state_q)
        StRun: if (ended) state_q <= StWipe;
        StWipe: begin
          if (!wiping_q) begin
            state_q <= StIdle;
            done_q  <= 1'b1;
          end
        end
        default: begin
          if (starting) begin
            state_q          <= StRun;
            done_q           <= 1'b0;
            core_cmd_valid_o <= 1'b1;
            core_cmd_data_o  <= command.code;
          end
        end
      endcase
    end

    if (!rst_ni || core_zeroize_o || ended) begin
      wiping_q    <= 1'b1;
      wipe_addr_q <= '0;
    end else if (wiping_q) begin
      wiping_q    <= wipe_addr_q != '1;
      wipe_addr_q <= wipe_addr_q + 1'b1;
    end

    // A zeroise that comes while the status is on its way to software aborts the command all the same.
    if (!rst_ni) code_q <= '0;
    else if (core_zeroize_o) code_q <= state_q == StIdle ? '0 : pqg_pkg::StatusAborted;
    else if (ended) code_q <= core_status_data_i;

    if (!rst_ni || core_zeroize_o || starting) begin
      counting_q <= 1'b0;
      cycles_q   <= '0;
    end else begin
      counting_q <= (core_cmd_valid_o && core_cmd_ready_i) || (counting_q && !core_status_valid_i);
      if (counting_q && cycles_q != '1) cycles_q <= cycles_q + 1'b1;
    end

    if (wiping_q) rdi_open_q <= 1'b0;
    else if (push[Rdi]) rdi_open_q <= !ends_packet;
  end
endmodule
