// SPDX-License-Identifier: Apache-2.0
// The part of every core that speaks the common interface. It takes a command, lets through exactly
// that command's packets, checks their lengths, frames the results, discards the input that a failed
// command left unread, and sends one status. It also runs the wipe after reset and zeroise.
//
// A malformed packet (see pqg_packet_in) needs nothing of the core: the shell takes the results in the
// outside's place, and turns any status but NO_KEY into REJECTED or BAD_LENGTH.
//
// A core connects the outer ports with `.*`, waits for start_o, and raises finish_i for one cycle
// once its last output word has been taken. It may finish early, at any point of its input.
// Timing: start_o comes one cycle after the command, the status two cycles after finish_i at best.
// Stalls: input beats pass through a register; ready, and the outputs, pass through combinationally.
// Secrets: clear_o is high for WIPE_CYCLES cycles after reset or zeroise, while wipe_addr_o counts from 0.
//          A held zeroize_i repeats that; see pqg_wipe_timer.
module pqg_shell #(
  parameter  logic [31:0]      COMMANDS    = '0,  // pqg_pkg::supports() of each command, if OFFERS is not given
  parameter  int               LONGEST     = 64,  // bytes of the longest packet other than a message
  parameter  int               WIPE_CYCLES = 2,
  parameter  pqg_pkg::offers_t OFFERS      = pqg_pkg::usual_offers(COMMANDS),  // pqg_pkg::offer() of each command
  parameter  int               SETS        = 0,   // the highest pqg_pkg::set_of() that a command may have
  localparam int               WipeW       = pqg_size_pkg::index_bits(WIPE_CYCLES)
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
  output pqg_pkg::cmd_e    command_o,  // with its set's bits; holds from start_o until the next command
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

  state_e           state_q, state_d;  // during a wipe, StStatus if ABORTED is owed and else StIdle
  logic [7:0]       status_q, status_d;
  logic             verdict_q, malformed_q, sending_q;
  logic [2:0]       pdi_left_q;
  logic [1:0]       sdi_left_q;
  logic             rdi_open_q;
  pqg_pkg::length_t asked_q;
  pqg_pkg::offer_t  offer;
  logic             running, accepted, supported, drained, withheld;
  logic             pdi_ended, sdi_ended, rdi_ended, pdi_malformed, sdi_malformed, rdi_malformed;

  assign running        = state_q == StRun;
  assign idle_o         = state_q == StIdle && !clear_o;
  assign cmd_ready_o    = idle_o;
  assign status_valid_o = state_q == StStatus && !clear_o;
  assign status_data_o  = status_valid_o ? status_q : '0;
  assign accepted       = cmd_valid_i && cmd_ready_o;
  assign offer          = OFFERS[cmd_data_i[4:0]];
  assign supported      = offer.offered && pqg_pkg::set_of(cmd_data_i)
                          <= (pqg_pkg::chooses_set(pqg_pkg::without_set(cmd_data_i)) ? 3'(SETS) : 3'd0);
  assign drained        = pdi_left_q == '0 && sdi_left_q == '0 && !rdi_open_q && !rdi_req_valid_o;

  // A result that has begun goes on, since a valid may not be withdrawn. Only a random packet can come so late.
  assign withheld           = malformed_q && !sending_q;
  assign pdo_valid_o        = public_out_valid_i && running && !withheld;
  assign sdo_valid_o        = secret_out_valid_i && running && !withheld;
  assign public_out_ready_o = pdo_ready_i || withheld;
  assign secret_out_ready_o = sdo_ready_i || withheld;

  assign rdi_req_data_o = rdi_req_valid_o ? {5'd0, asked_q.final_beat, 3'd0} + 32'(pqg_pkg::kept(asked_q.final_keep)) : '0;

  always_comb begin
    state_d  = state_q;
    status_d = status_q;
    unique case (state_q)
      StIdle: begin
        if (accepted) begin
          state_d  = supported ? StRun : StStatus;
          status_d = pqg_pkg::StatusUnknownCommand;
        end
      end
      StRun: begin
        if (finish_i) begin
          state_d  = StDrain;
          status_d = result_i;
        end
      end
      StDrain: begin
        if (drained) state_d = StStatus;
        if (malformed_q && status_q != pqg_pkg::StatusNoKey) begin
          status_d = verdict_q ? pqg_pkg::StatusRejected : pqg_pkg::StatusBadLength;
        end
      end
      StStatus: if (status_valid_o && status_ready_i) state_d = StIdle;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni || zeroize_i) begin
      // A status that is taken in this very cycle has ended its command; any other is replaced.
      state_q         <= rst_ni && state_d != StIdle ? StStatus : StIdle;
      status_q        <= pqg_pkg::StatusAborted;
      start_o         <= 1'b0;
      command_o       <= pqg_pkg::CmdLoadPk;
      verdict_q       <= 1'b0;
      malformed_q     <= 1'b0;
      sending_q       <= 1'b0;
      pdi_left_q      <= '0;
      sdi_left_q      <= '0;
      rdi_open_q      <= 1'b0;
      rdi_req_valid_o <= 1'b0;
      asked_q         <= '0;
    end else begin
      state_q     <= state_d;
      status_q    <= status_d;
      start_o     <= accepted && supported;
      malformed_q <= !idle_o && (malformed_q || pdi_malformed || sdi_malformed || rdi_malformed);
      sending_q   <= running && (sending_q || pdo_valid_o || sdo_valid_o);
      if (pdi_ended) pdi_left_q <= pdi_left_q - 1'b1;
      if (sdi_ended) sdi_left_q <= sdi_left_q - 1'b1;
      if (rdi_ended) rdi_open_q <= 1'b0;
      if (accepted && supported) begin
        command_o  <= pqg_pkg::cmd_e'(cmd_data_i);
        verdict_q  <= offer.verdict;
        pdi_left_q <= offer.pdi;
        sdi_left_q <= offer.sdi;
      end
      if (rdi_req_valid_o && rdi_req_ready_i) begin
        rdi_req_valid_o <= 1'b0;
        rdi_open_q      <= 1'b1;
      end
      if (ask_i && running) begin
        rdi_req_valid_o <= 1'b1;
        asked_q         <= ask_length_i;
      end
    end
  end

  pqg_wipe_timer #(.CYCLES(WIPE_CYCLES)) u_wipe (.clk_i, .rst_ni, .zeroize_i, .clear_o, .addr_o(wipe_addr_o));

  pqg_packet_in #(.BEAT_W(BeatW)) u_pdi (
    .clk_i, .discard_i(!running), .open_i(pdi_left_q != '0), .length_i(public_length_i), .data_i(pdi_data_i),
    .keep_i(pdi_keep_i), .last_i(pdi_last_i), .valid_i(pdi_valid_i), .ready_o(pdi_ready_o), .ended_o(pdi_ended),
    .malformed_o(pdi_malformed), .beat_o(public_o), .beat_valid_o(public_valid_o), .beat_ready_i(public_ready_i)
  );
  pqg_packet_in #(.BEAT_W(BeatW)) u_sdi (
    .clk_i, .discard_i(!running), .open_i(sdi_left_q != '0), .length_i(secret_length_i), .data_i(sdi_data_i),
    .keep_i(sdi_keep_i), .last_i(sdi_last_i), .valid_i(sdi_valid_i), .ready_o(sdi_ready_o), .ended_o(sdi_ended),
    .malformed_o(sdi_malformed), .beat_o(secret_o), .beat_valid_o(secret_valid_o), .beat_ready_i(secret_ready_i)
  );
  pqg_packet_in #(.BEAT_W(BeatW)) u_rdi (
    .clk_i, .discard_i(!running), .open_i(rdi_open_q), .length_i(asked_q), .data_i(rdi_data_i),
    .keep_i(rdi_keep_i), .last_i(rdi_last_i), .valid_i(rdi_valid_i), .ready_o(rdi_ready_o), .ended_o(rdi_ended),
    .malformed_o(rdi_malformed), .beat_o(random_o), .beat_valid_o(random_valid_o), .beat_ready_i(random_ready_i)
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
