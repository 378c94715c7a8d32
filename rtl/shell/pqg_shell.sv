// The part of every core that speaks the common interface. It takes a command, lets through exactly
// that command's packets, checks their lengths, frames the results, discards the input that a failed
// command left unread, and sends one status. It also runs the wipe after reset and zeroise.
//
// A core connects the outer ports with `.*`, waits for start_o, and raises finish_i for one cycle
// once its last output word has been taken. It may finish early, at any point of its input.
// Timing: start_o comes one cycle after the command, the status two cycles after finish_i at best.
// Stalls: valid and ready pass through combinationally.
// Secrets: clear_o is high for WIPE_CYCLES cycles after reset or zeroise, while wipe_addr_o counts from 0.
module pqg_shell #(
  parameter  logic [31:0] COMMANDS    = '0,  // pqg_pkg::supports() of each command of this core
  parameter  int          LONGEST     = 64,  // bytes of the longest packet other than a message
  parameter  int          WIPE_CYCLES = 2,
  localparam int          WipeW       = pqg_size_pkg::index_bits(WIPE_CYCLES)
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        zeroize_i,
  output logic        idle_o,

  input  logic [7:0]  cmd_data_i,
  input  logic        cmd_valid_i,
  output logic        cmd_ready_o,
  output logic [7:0]  status_data_o,
  output logic        status_valid_o,
  input  logic        status_ready_i,

  input  logic [63:0] pdi_data_i,
  input  logic [7:0]  pdi_keep_i,
  input  logic        pdi_last_i,
  input  logic        pdi_valid_i,
  output logic        pdi_ready_o,
  input  logic [63:0] sdi_data_i,
  input  logic [7:0]  sdi_keep_i,
  input  logic        sdi_last_i,
  input  logic        sdi_valid_i,
  output logic        sdi_ready_o,

  output logic [31:0] rdi_req_data_o,
  output logic        rdi_req_valid_o,
  input  logic        rdi_req_ready_i,
  input  logic [63:0] rdi_data_i,
  input  logic [7:0]  rdi_keep_i,
  input  logic        rdi_last_i,
  input  logic        rdi_valid_i,
  output logic        rdi_ready_o,

  output logic [63:0] pdo_data_o,
  output logic [7:0]  pdo_keep_o,
  output logic        pdo_last_o,
  output logic        pdo_valid_o,
  input  logic        pdo_ready_i,
  output logic [63:0] sdo_data_o,
  output logic [7:0]  sdo_keep_o,
  output logic        sdo_last_o,
  output logic        sdo_valid_o,
  input  logic        sdo_ready_i,

  // Towards the core
  output logic             clear_o,
  output logic [WipeW-1:0] wipe_addr_o,
  output logic             start_o,
  output pqg_pkg::cmd_e    command_o,  // holds from start_o until the next command
  input  logic             finish_i,
  input  pqg_pkg::status_e result_i,

  input  pqg_pkg::length_t public_length_i,  // of the packet under way; for a message, ignore `bad`
  output pqg_pkg::beat_t   public_o,
  output logic             public_valid_o,
  input  logic             public_ready_i,
  input  pqg_pkg::length_t secret_length_i,
  output pqg_pkg::beat_t   secret_o,
  output logic             secret_valid_o,
  input  logic             secret_ready_i,

  input  logic             ask_i,  // one cycle, once the previous random packet has ended
  input  pqg_pkg::length_t ask_length_i,
  output pqg_pkg::beat_t   random_o,
  output logic             random_valid_o,
  input  logic             random_ready_i,

  input  pqg_pkg::length_t public_out_length_i,
  input  logic [63:0]      public_out_i,
  input  logic             public_out_valid_i,
  output logic             public_out_ready_o,
  input  pqg_pkg::length_t secret_out_length_i,
  input  logic [63:0]      secret_out_i,
  input  logic             secret_out_valid_i,
  output logic             secret_out_ready_o
);
  localparam int BeatW = pqg_size_pkg::index_bits(pqg_size_pkg::ceil_div(LONGEST, 8));

  typedef enum logic [1:0] {StIdle, StRun, StDrain, StStatus} state_e;

  state_e           state_q;  // StIdle throughout a wipe
  logic             abort_owed_q;
  logic [1:0]       pdi_left_q;
  logic             sdi_open_q, rdi_open_q;
  pqg_pkg::length_t asked_q;
  logic             running, draining, accepted, supported;
  logic             pdi_taken, sdi_taken, rdi_taken;

  assign running        = state_q == StRun;
  assign draining       = state_q == StDrain;
  assign idle_o         = state_q == StIdle && !clear_o;
  assign cmd_ready_o    = idle_o;
  assign status_valid_o = state_q == StStatus;
  assign accepted       = cmd_valid_i && cmd_ready_o;
  assign supported      = cmd_data_i[7:5] == 3'd0 && COMMANDS[cmd_data_i[4:0]];

  // The core sees no input in the cycle of start_o, in which it is still idle.
  assign public_valid_o = pdi_valid_i && pdi_left_q != 2'd0 && running && !start_o;
  assign secret_valid_o = sdi_valid_i && sdi_open_q && running && !start_o;
  assign random_valid_o = rdi_valid_i && rdi_open_q && running;
  assign pdi_ready_o    = pdi_left_q != 2'd0 && (draining || (public_ready_i && !start_o));
  assign sdi_ready_o    = sdi_open_q && (draining || (secret_ready_i && !start_o));
  assign rdi_ready_o    = rdi_open_q && (draining || random_ready_i);
  assign pdi_taken      = pdi_valid_i && pdi_ready_o;
  assign sdi_taken      = sdi_valid_i && sdi_ready_o;
  assign rdi_taken      = rdi_valid_i && rdi_ready_o;

  assign pdo_valid_o        = public_out_valid_i && running;
  assign sdo_valid_o        = secret_out_valid_i && running;
  assign public_out_ready_o = pdo_ready_i;
  assign secret_out_ready_o = sdo_ready_i;

  assign rdi_req_data_o = rdi_req_valid_o ? {5'd0, asked_q.final_beat, 3'd0} + 32'(pqg_pkg::kept(asked_q.final_keep)) : '0;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || zeroize_i) begin
      state_q         <= StIdle;
      clear_o         <= 1'b1;
      wipe_addr_o     <= '0;
      start_o         <= 1'b0;
      command_o       <= pqg_pkg::CmdLoadPk;
      status_data_o   <= pqg_pkg::StatusAborted;
      pdi_left_q      <= 2'd0;
      sdi_open_q      <= 1'b0;
      rdi_open_q      <= 1'b0;
      rdi_req_valid_o <= 1'b0;
      asked_q         <= '0;
      // A status that is taken in this very cycle has ended its command; any other is replaced.
      abort_owed_q    <= rst_ni && (abort_owed_q || accepted || running || draining
                                    || (status_valid_o && !status_ready_i));
    end else begin
      start_o <= accepted && supported;
      if (pdi_taken && pdi_last_i) pdi_left_q <= pdi_left_q - 2'd1;
      if (sdi_taken && sdi_last_i) sdi_open_q <= 1'b0;
      if (rdi_taken && rdi_last_i) rdi_open_q <= 1'b0;
      if (rdi_req_valid_o && rdi_req_ready_i) begin
        rdi_req_valid_o <= 1'b0;
        rdi_open_q      <= 1'b1;
      end
      if (ask_i && running) begin
        rdi_req_valid_o <= 1'b1;
        asked_q         <= ask_length_i;
      end

      unique case (state_q)
        StIdle: begin
          if (clear_o) begin
            wipe_addr_o <= wipe_addr_o + 1'b1;
            if (wipe_addr_o == WipeW'(WIPE_CYCLES - 1)) begin
              wipe_addr_o  <= '0;
              clear_o      <= 1'b0;
              abort_owed_q <= 1'b0;
              if (abort_owed_q) state_q <= StStatus;
            end
          end else if (accepted && supported) begin
            state_q    <= StRun;
            command_o  <= pqg_pkg::cmd_e'(cmd_data_i);
            pdi_left_q <= pqg_pkg::pdi_packets(cmd_data_i);
            sdi_open_q <= pqg_pkg::has_sdi_packet(cmd_data_i);
          end else if (accepted) begin
            state_q       <= StStatus;
            status_data_o <= pqg_pkg::StatusUnknownCommand;
          end
        end
        StRun: begin
          if (finish_i) begin
            state_q       <= StDrain;
            status_data_o <= result_i;
          end
        end
        StDrain: if (pdi_left_q == 2'd0 && !sdi_open_q && !rdi_open_q && !rdi_req_valid_o) state_q <= StStatus;
        StStatus: if (status_ready_i) state_q <= StIdle;
      endcase
    end
  end

  pqg_packet_in #(.BEAT_W(BeatW)) u_pdi (
    .clk_i, .clear_i(clear_o), .length_i(public_length_i), .data_i(pdi_data_i), .keep_i(pdi_keep_i),
    .last_i(pdi_last_i), .taken_i(pdi_taken), .beat_o(public_o)
  );
  pqg_packet_in #(.BEAT_W(BeatW)) u_sdi (
    .clk_i, .clear_i(clear_o), .length_i(secret_length_i), .data_i(sdi_data_i), .keep_i(sdi_keep_i),
    .last_i(sdi_last_i), .taken_i(sdi_taken), .beat_o(secret_o)
  );
  pqg_packet_in #(.BEAT_W(BeatW)) u_rdi (
    .clk_i, .clear_i(clear_o), .length_i(asked_q), .data_i(rdi_data_i), .keep_i(rdi_keep_i),
    .last_i(rdi_last_i), .taken_i(rdi_taken), .beat_o(random_o)
  );
  pqg_packet_out #(.BEAT_W(BeatW)) u_pdo (
    .clk_i, .clear_i(clear_o), .length_i(public_out_length_i), .word_i(public_out_i), .valid_i(pdo_valid_o),
    .ready_i(pdo_ready_i), .data_o(pdo_data_o), .keep_o(pdo_keep_o), .last_o(pdo_last_o)
  );
  pqg_packet_out #(.BEAT_W(BeatW)) u_sdo (
    .clk_i, .clear_i(clear_o), .length_i(secret_out_length_i), .word_i(secret_out_i), .valid_i(sdo_valid_o),
    .ready_i(sdo_ready_i), .data_o(sdo_data_o), .keep_o(sdo_keep_o), .last_o(sdo_last_o)
  );
endmodule
