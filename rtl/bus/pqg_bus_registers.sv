// SPDX-License-Identifier: Apache-2.0
// The registers of pqg_registers.rdl in front of any core, for any bus. The ports named core_* go to the core.
// Each *_STREAMS parameter takes a pair of streams away from the registers and gives it to the AXI4-Stream
// ports; otherwise those ports' inputs are ignored and their outputs are zero.
// Timing: no access ever waits for the core: one that cannot be done at once is refused, and does nothing.
// Stalls: response_o comes from registers alone; the AXI4-Stream ports are the core's own wires.
// Secrets: input registers cannot be read. The FIFOs take data only during a command, and are wiped when it
//          ends and on zeroise, in FIFO_WORDS cycles, even while zeroize_i stays high. So nothing of one command
//          can reach the next. Zeroise also blanks a secret word that the bus has read and not yet taken.
module pqg_bus_registers #(
  parameter logic [31:0] DESIGN         = '0,  // shown in the register of that name
  parameter bit          PUBLIC_STREAMS = 1'b0,
  parameter bit          SECRET_STREAMS = 1'b0,
  parameter bit          RANDOM_STREAMS = SECRET_STREAMS,  // whoever supplies KEYGEN's seed knows the key
  parameter int          FIFO_WORDS     = 16,  // a power of two from 2 to 1024
  parameter logic [2:0]  TRAITS         = '0,  // shown in CONFIG: {DRAWS_PK_SEED, SIGNS_TWICE, PREFIXED}
  parameter bit          MASKED_CORE    = '0   // shown in CONFIG
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        zeroize_i,
  output logic        flush_o,  // the core is being zeroised: drop whatever is queued for its streams
  output logic        irq_o,

  input  pqg_bus_pkg::request_t  request_i,
  output pqg_bus_pkg::response_t response_o,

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
    $error("pqg_bus_registers: FIFO_WORDS must be a power of two from 2 to 1024");
  end

  localparam int         AddrW      = $clog2(FIFO_WORDS);
  localparam int         Pdi        = 0, Sdi = 1, Rdi = 2;
  localparam int         Pdo        = 0, Sdo = 1;
  localparam logic [2:0] BroughtOut = {RANDOM_STREAMS, SECRET_STREAMS, PUBLIC_STREAMS};

  typedef enum logic [1:0] {StIdle, StRun, StWipe} state_e;

  typedef struct packed {
    logic        valid;
    logic        last;
    logic [7:0]  keep;
    logic [63:0] data;
  } beat_t;

  state_e           state_q, state_d;
  logic             wiping, ends_packet;
  logic [AddrW-1:0] wipe_addr;
  logic [2:0]       open, push;
  logic [1:0]       pop;

  // ---- Streams: through a FIFO, or straight out

  beat_t                 outer_in[3], core_in[3], core_out[2], outer_out[2];
  logic [2:0]            outer_in_ready, core_in_ready;
  logic [1:0]            core_out_ready, outer_out_ready;
  logic [2:0][AddrW:0]   room;
  logic [1:0][31:0]      result_word;
  logic [1:0][AddrW+2:0] level;

  assign outer_in[Pdi] = {s_axis_pdi_tvalid, s_axis_pdi_tlast, s_axis_pdi_tkeep, s_axis_pdi_tdata};
  assign outer_in[Sdi] = {s_axis_sdi_tvalid, s_axis_sdi_tlast, s_axis_sdi_tkeep, s_axis_sdi_tdata};
  assign outer_in[Rdi] = {s_axis_rdi_tvalid, s_axis_rdi_tlast, s_axis_rdi_tkeep, s_axis_rdi_tdata};
  assign core_out[Pdo] = {core_pdo_valid_i, core_pdo_last_i, core_pdo_keep_i, core_pdo_data_i};
  assign core_out[Sdo] = {core_sdo_valid_i, core_sdo_last_i, core_sdo_keep_i, core_sdo_data_i};

  assign {core_pdi_valid_o, core_pdi_last_o, core_pdi_keep_o, core_pdi_data_o}     = core_in[Pdi];
  assign {core_sdi_valid_o, core_sdi_last_o, core_sdi_keep_o, core_sdi_data_o}     = core_in[Sdi];
  assign {core_rdi_valid_o, core_rdi_last_o, core_rdi_keep_o, core_rdi_data_o}     = core_in[Rdi];
  assign {m_axis_pdo_tvalid, m_axis_pdo_tlast, m_axis_pdo_tkeep, m_axis_pdo_tdata} = outer_out[Pdo];
  assign {m_axis_sdo_tvalid, m_axis_sdo_tlast, m_axis_sdo_tkeep, m_axis_sdo_tdata} = outer_out[Sdo];

  assign core_in_ready   = {core_rdi_ready_i, core_sdi_ready_i, core_pdi_ready_i};
  assign outer_out_ready = {m_axis_sdo_tready, m_axis_pdo_tready};
  assign {s_axis_rdi_tready, s_axis_sdi_tready, s_axis_pdi_tready} = outer_in_ready;
  assign {core_sdo_ready_o, core_pdo_ready_o}                      = core_out_ready;

  // The first write of a random packet answers the request.
  assign m_axis_rdi_req_tdata  = RANDOM_STREAMS ? core_rdi_req_data_i : '0;
  assign m_axis_rdi_req_tvalid = RANDOM_STREAMS && core_rdi_req_valid_i;
  assign core_rdi_req_ready_o  = RANDOM_STREAMS ? m_axis_rdi_req_tready : push[Rdi];

  for (genvar s = 0; s < 3; s++) begin : gen_input
    if (BroughtOut[s]) begin : gen_stream
      logic unused_registers;
      assign unused_registers  = ^{open[s], push[s], request_i.write_word, wipe_addr};
      assign core_in[s]        = outer_in[s];
      assign outer_in_ready[s] = core_in_ready[s];
      assign room[s]           = '0;
    end else begin : gen_fifo
      logic [AddrW:0] free;
      logic           unused_stream;
      assign unused_stream     = ^outer_in[s];
      assign outer_in_ready[s] = 1'b0;
      assign room[s]           = open[s] ? free : '0;

      pqg_bus_source #(.DEPTH(FIFO_WORDS)) u_source (
        .clk_i, .clear_i(wiping), .wipe_addr_i(wipe_addr), .write_i(push[s]), .end_i(ends_packet),
        .word_i(request_i.write_word), .room_o(free), .data_o(core_in[s].data), .keep_o(core_in[s].keep),
        .last_o(core_in[s].last), .valid_o(core_in[s].valid), .ready_i(core_in_ready[s])
      );
    end
  end

  for (genvar s = 0; s < 2; s++) begin : gen_output
    if (BroughtOut[s]) begin : gen_stream
      logic unused_registers;
      assign unused_registers  = pop[s];
      assign outer_out[s]      = core_out[s];
      assign core_out_ready[s] = outer_out_ready[s];
      assign result_word[s]    = '0;
      assign level[s]          = '0;
    end else begin : gen_fifo
      logic unused_stream;
      assign unused_stream = outer_out_ready[s] || core_out[s].last;
      assign outer_out[s]  = '0;

      pqg_bus_sink #(.DEPTH(FIFO_WORDS)) u_sink (
        .clk_i, .clear_i(wiping), .wipe_addr_i(wipe_addr), .data_i(core_out[s].data), .keep_i(core_out[s].keep),
        .valid_i(core_out[s].valid), .ready_o(core_out_ready[s]), .read_i(pop[s]), .word_o(result_word[s]),
        .bytes_o(level[s])
      );
    end
  end

  // ---- Reads

  pqg_axil_pkg::irq_enable_t enabled_q, pending;
  pqg_axil_pkg::status_t     status;
  pqg_axil_pkg::started_t    started_q;
  pqg_axil_pkg::version_t    version;
  pqg_axil_pkg::config_t     setup;

  logic        done_q, fault_q, rdi_open_q, running, readable;
  logic [7:0]  code_q;
  logic [31:0] cycles_q, read_word;

  // Half a FIFO, so that each interrupt moves many words while the core still has work.
  assign pending = '{
    done:     done_q,
    random:   !RANDOM_STREAMS && core_rdi_req_valid_i,
    result:   level != '0,
    pdi_room: room[Pdi][AddrW-:2] != '0,
    sdi_room: room[Sdi][AddrW-:2] != '0,
    rdi_room: room[Rdi][AddrW-:2] != '0
  };

  assign version = '{major: pqg_axil_pkg::Major, minor: pqg_axil_pkg::Minor};

  assign status = '{
    code:   state_q == StIdle ? code_q : 8'd0,
    busy:   state_q != StIdle,
    ready:  state_q == StIdle && core_idle_i && !wiping && !core_zeroize_o,
    random: pending.random,
    result: pending.result,
    fault:  fault_q
  };

  assign setup = '{
    public_streams: PUBLIC_STREAMS,
    secret_streams: SECRET_STREAMS,
    random_streams: RANDOM_STREAMS,
    prefixed:       TRAITS[0],
    signs_twice:    TRAITS[1],
    draws_pk_seed:  TRAITS[2],
    masked:         MASKED_CORE,
    fifo_words:     16'(FIFO_WORDS),
    default:        '0
  };

  // Room is shown only once the core has taken the command, so an unknown one never invites a write.
  assign running   = state_q == StRun && !wiping && !core_cmd_valid_o && !core_status_valid_i;
  assign open[Pdi] = running;
  assign open[Sdi] = running;
  assign open[Rdi] = running && (core_rdi_req_valid_i || rdi_open_q);

  assign pop[Pdo] = request_i.read && request_i.read_offset == pqg_axil_pkg::RegPdoData;
  assign pop[Sdo] = request_i.read && request_i.read_offset == pqg_axil_pkg::RegSdoData;

  always_comb begin
    readable  = 1'b1;
    read_word = '0;
    case (request_i.read_offset)
      pqg_axil_pkg::RegId:         read_word = pqg_axil_pkg::Magic;
      pqg_axil_pkg::RegVersion:    read_word = version;
      pqg_axil_pkg::RegDesign:     read_word = DESIGN;
      pqg_axil_pkg::RegConfig:     read_word = setup;
      pqg_axil_pkg::RegStatus:     read_word = 32'(status);
      pqg_axil_pkg::RegIrqEnable:  read_word = 32'(enabled_q);
      pqg_axil_pkg::RegIrqPending: read_word = 32'(pending);
      pqg_axil_pkg::RegCycles:     read_word = cycles_q;
      pqg_axil_pkg::RegStarted:    read_word = 32'(started_q);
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

  // ---- Writes

  pqg_axil_pkg::irq_enable_t written_events;
  pqg_axil_pkg::command_t    written_command;

  logic [11:0] target;
  logic [2:0]  addressed;
  logic        writing, writable, written, starting, zeroizing;

  assign target      = request_i.write_offset;
  assign ends_packet = target == pqg_axil_pkg::RegPdiEnd || target == pqg_axil_pkg::RegSdiEnd
                       || target == pqg_axil_pkg::RegRdiEnd;

  always_comb begin
    writable  = 1'b0;
    addressed = '0;
    case (target)
      pqg_axil_pkg::RegCommand: writable = status.ready;
      pqg_axil_pkg::RegIrqEnable, pqg_axil_pkg::RegIrqPending, pqg_axil_pkg::RegZeroize: writable = 1'b1;
      pqg_axil_pkg::RegPdiData, pqg_axil_pkg::RegPdiEnd: {addressed[Pdi], writable} = {1'b1, room[Pdi] != '0};
      pqg_axil_pkg::RegSdiData, pqg_axil_pkg::RegSdiEnd: {addressed[Sdi], writable} = {1'b1, room[Sdi] != '0};
      pqg_axil_pkg::RegRdiData, pqg_axil_pkg::RegRdiEnd: {addressed[Rdi], writable} = {1'b1, room[Rdi] != '0};
      default: ;
    endcase
    // Part of a word would be a guess at what was meant, except for the one write that must never be refused.
    if (request_i.strobes != 4'hF && target != pqg_axil_pkg::RegZeroize) writable = 1'b0;
  end

  // A width converter pads a store with a write of no bytes to the neighbouring word. That is no access at all.
  assign writing         = request_i.write && request_i.strobes != '0;
  assign written         = writing && writable;
  assign push            = written ? addressed : '0;
  assign starting        = written && target == pqg_axil_pkg::RegCommand;
  assign zeroizing       = written && target == pqg_axil_pkg::RegZeroize;
  assign written_command = request_i.write_word[$bits(written_command)-1:0];
  assign written_events  = request_i.write_word[$bits(written_events)-1:0];

  // ---- Responses and interrupts

  logic read_secret_q, zeroized_q;  // zeroized_q catches a word that was read in the very cycle of the zeroise

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      response_o    <= '0;
      read_secret_q <= 1'b0;
      zeroized_q    <= 1'b0;
      fault_q       <= 1'b0;
      enabled_q     <= '0;
      irq_o         <= 1'b0;
    end else begin
      zeroized_q <= core_zeroize_o;
      if (request_i.write) response_o.write_refused <= writing && !writable;
      if (request_i.read) begin
        response_o.read_refused <= !readable;
        response_o.read_word    <= readable ? read_word : '0;
        read_secret_q           <= pop[Sdo];
      end else if (request_i.read_ends || (read_secret_q && (core_zeroize_o || zeroized_q))) begin
        response_o.read_word <= '0;
      end
      fault_q <= (fault_q && !starting) || (writing && !writable) || (request_i.read && !readable);
      if (written && target == pqg_axil_pkg::RegIrqEnable) enabled_q <= written_events;
      irq_o <= (pending & enabled_q) != '0;
    end
  end

  // ---- The course of a command

  logic zeroize_q, ended, withdrawn, counting_q;

  // During reset the pin goes straight through, so that a tamper sensor which also holds the reset still wipes.
  assign core_zeroize_o = rst_ni ? zeroize_q : zeroize_i;
  assign flush_o        = core_zeroize_o;

  // The status waits for the results to be read, so that it comes last here as on the core's ports.
  assign core_status_ready_o = !pending.result;
  assign core_cmd_data_o     = started_q.code;
  assign ended               = core_status_valid_i && core_status_ready_o;
  assign withdrawn           = core_zeroize_o && core_cmd_valid_o && !core_cmd_ready_i;  // the core owes no status

  pqg_wipe_timer #(.CYCLES(FIFO_WORDS)) u_wipe (
    .clk_i, .rst_ni, .zeroize_i(core_zeroize_o || (rst_ni && ended)), .clear_o(wiping), .addr_o(wipe_addr)
  );

  always_comb begin
    state_d = state_q;
    case (state_q)
      StRun:   if (ended || withdrawn) state_d = StWipe;
      StWipe:  if (!wiping) state_d = StIdle;
      default: if (starting) state_d = StRun;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      state_q          <= StIdle;
      started_q        <= '0;
      code_q           <= '0;
      done_q           <= 1'b0;
      zeroize_q        <= 1'b0;
      core_cmd_valid_o <= 1'b0;
    end else begin
      state_q          <= state_d;
      zeroize_q        <= zeroize_i || zeroizing;
      core_cmd_valid_o <= starting || (core_cmd_valid_o && !core_cmd_ready_i && !withdrawn);

      if (starting) begin
        started_q.code     <= written_command.code;
        started_q.commands <= started_q.commands + 1'b1;
      end
      if (zeroizing) started_q.zeroizes <= started_q.zeroizes + 1'b1;

      // A zeroise that comes while the status is on its way to software aborts the command all the same.
      if (core_zeroize_o) code_q <= state_q == StIdle ? 8'd0 : pqg_pkg::StatusAborted;
      else if (ended) code_q <= core_status_data_i;

      if (state_q == StWipe && state_d == StIdle) done_q <= 1'b1;
      else if (starting || (written && target == pqg_axil_pkg::RegIrqPending && written_events.done)) done_q <= 1'b0;
    end

    if (!rst_ni || core_zeroize_o || starting) begin
      counting_q <= 1'b0;
      cycles_q   <= '0;
    end else begin
      counting_q <= (core_cmd_valid_o && core_cmd_ready_i) || (counting_q && !core_status_valid_i);
      if (counting_q && cycles_q != '1) cycles_q <= cycles_q + 1'b1;
    end

    if (wiping) rdi_open_q <= 1'b0;
    else if (push[Rdi]) rdi_open_q <= !ends_packet;
  end
endmodule
